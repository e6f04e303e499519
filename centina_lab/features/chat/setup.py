"""Choosing who answers in the chat, from the server's settings."""

from __future__ import annotations

import os
import shlex
import shutil
from importlib.util import find_spec
from typing import NamedTuple

from centina_lab.core.extras import install_extra
from centina_lab.core.workspace.settings import Settings
from centina_lab.features.chat.settings import ChatSettings
from centina_lab.plugins import ToolError


class Preset(NamedTuple):
    """An ACP agent that the setting can name, and the npm package that has its command."""

    name: str
    command: str
    package: str


PRESETS = {
    "claude-code": Preset("Claude Code", "claude-agent-acp", "@agentclientprotocol/claude-agent-acp"),
    "codex": Preset("Codex", "codex-acp", "@agentclientprotocol/codex-acp"),
    "gemini-cli": Preset("Gemini CLI", "gemini --acp", "@google/gemini-cli"),
    "opencode": Preset("OpenCode", "opencode acp", "opencode-ai"),
}
_SHORT_NAMES = {"claude": "claude-code", "gemini": "gemini-cli"}


class Provider(NamedTuple):
    """Who answers: an ACP agent's program, or the Anthropic API."""

    name: str
    command: list[str]
    """Empty for the API."""


def choose_provider(settings: Settings) -> Provider:
    """Return the provider that the settings name, or raise an error that says what it lacks."""
    chat = settings.section(ChatSettings)
    if not chat.agent:
        fix = f"Set CENTINA_CHAT to {', '.join(PRESETS)}, anthropic or an ACP agent's command, and restart Jupyter."
        raise ToolError("Chat is not set up.", fix=fix)
    if not settings.mcp:
        raise ToolError("Agents are turned off on this server.", fix="Its setting Centina.mcp turns them on.")
    name = "-".join(chat.agent.lower().split())
    if find_spec("anthropic" if name == "anthropic" else "acp") is None:
        fix = f"Run: {install_extra('chat')}"
        raise ToolError("Chat needs packages that are not installed.", fix=fix)
    if name == "anthropic":
        return _api(chat, offline=settings.offline)
    return _program(chat.agent, PRESETS.get(_SHORT_NAMES.get(name, name)))


def _api(chat: ChatSettings, *, offline: bool) -> Provider:
    if not chat.key:
        raise ToolError("The Anthropic API needs a key.", fix="Set ANTHROPIC_API_KEY and restart Jupyter.")
    if offline and not chat.url:
        raise ToolError("This server is set to stay offline.", fix="Turn Centina.offline off to use the Anthropic API.")
    return Provider("Claude", [])


def _program(text: str, preset: Preset | None) -> Provider:
    try:
        # On Windows a backslash is part of a path, and shlex then leaves the quotes on.
        words = shlex.split(preset.command if preset else text, posix=os.name != "nt")
    except ValueError as error:
        raise ToolError(f"The setting Centina.chat is not a command: {error}.", fix="Check its quotes.") from None
    program, *rest = (word.strip('"') if os.name == "nt" else word for word in words)
    found = shutil.which(os.path.expanduser(program))
    if found is None:
        fix = f"Set Centina.chat to {', '.join(PRESETS)}, anthropic or an ACP agent's command."
        fix = f"Run npm install -g {preset.package}." if preset else fix
        raise ToolError(f"The program {program} is not on the server's PATH.", fix=fix)
    return Provider(preset.name if preset else "Chat agent", [os.path.abspath(found), *rest])
