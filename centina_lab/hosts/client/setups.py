"""How each common MCP client is told about Centina."""

from __future__ import annotations

import json
import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import Any, NamedTuple

from centina_lab.features.chat import gemini
from centina_lab.hosts.client.environment import NEEDED_VARIABLES, values_to_keep

NAME = "centina"
_DESKTOP_FILE = "Claude/claude_desktop_config.json"


class McpClient(NamedTuple):
    """An MCP client, and where it keeps its settings and skills."""

    id: str
    title: str
    user_file: Path
    project_file: str | None
    key: str = "mcpServers"
    user_skills: Path | None = None
    project_skills: str | None = None

    @property
    def is_installed(self) -> bool:
        own_folder = self.user_skills.parent if self.id == "claude-code" and self.user_skills else self.user_file.parent
        return self.user_file.exists() or own_folder.is_dir() or self._has_package()

    def _has_package(self) -> bool:
        """Whether its file lies in a Windows package, which has that folder even before its first start."""
        return self.id == "claude-desktop" and "LocalCache" in self.user_file.parts

    def remaining_step(self, folder: Path, scope: str) -> str | None:
        """What the person must still do before this client starts Centina in a folder."""
        if self.id == "gemini" and not gemini.is_trusted(folder):
            return f"it does not trust {folder}, so it has no Centina tools there. {gemini.HOW_TO_TRUST}"
        if self.id == "codex" and scope == "project":
            return "it reads a project's settings only once you have trusted the project, which it asks as it starts."
        return None

    def local_entry(self, command: list[str]) -> dict[str, Any]:
        """The entry that launches a command, with the environment by which that finds Jupyter and the browser."""
        return self._launching(command) | self._environment()

    def _environment(self) -> dict[str, Any]:
        if self.id == "codex":  # It passes on only the variables that it is told of.
            return {"env_vars": list(NEEDED_VARIABLES)}
        values = {} if self.id in ("claude-code", "gemini") else values_to_keep()  # Those two pass on their shell's.
        return {"env": values} if values else {}

    def _launching(self, command: list[str]) -> dict[str, Any]:
        kind = {"type": "stdio"} if self.id in ("claude-code", "vscode") else {}
        return {**kind, "command": command[0], "args": command[1:], **self._timeouts()}

    def remote_entry(self, url: str, token: str, command: list[str]) -> dict[str, Any]:
        """The entry for a server's URL. A client that can only launch programs is given `command`."""
        if self.id == "claude-desktop":
            return {
                **self._launching([*command, "--url", url]),
                **({"env": {"CENTINA_TOKEN": token}} if token else {}),
            }
        entry: dict[str, Any] = {"type": "http"} if self.id in ("claude-code", "vscode") else {}
        entry["httpUrl" if self.id == "gemini" else "url"] = url
        if token:
            entry["http_headers" if self.id == "codex" else "headers"] = {"Authorization": f"Bearer {token}"}
        return entry | self._timeouts()

    def _timeouts(self) -> dict[str, int]:
        return {"tool_timeout_sec": 600} if self.id == "codex" else {}  # It gives up after a minute; exports get ten.


def clients() -> list[McpClient]:
    """The clients that `centina install` knows, with their files on this machine."""
    home = Path.home()
    settings = {
        "darwin": home / "Library/Application Support",
        "win32": Path(os.environ.get("APPDATA") or home / "AppData/Roaming"),
    }.get(sys.platform, Path(os.environ.get("XDG_CONFIG_HOME") or home / ".config"))
    claude, codex = os.environ.get("CLAUDE_CONFIG_DIR"), Path(os.environ.get("CODEX_HOME") or home / ".codex")
    claude_file, claude_skills = Path(claude or home) / ".claude.json", Path(claude or home / ".claude") / "skills"
    key = "mcpServers"
    return [
        McpClient("claude-code", "Claude Code", claude_file, ".mcp.json", key, claude_skills, ".claude/skills"),
        McpClient("claude-desktop", "Claude Desktop", _desktop_file(settings), None),
        McpClient(
            "codex",
            "Codex",
            codex / "config.toml",
            ".codex/config.toml",
            "mcp_servers",
            home / ".agents/skills",
            ".agents/skills",
        ),
        McpClient(
            "cursor",
            "Cursor",
            home / ".cursor/mcp.json",
            ".cursor/mcp.json",
            key,
            home / ".cursor/skills",
            ".cursor/skills",
        ),
        McpClient(
            "vscode",
            "VS Code",
            settings / "Code/User/mcp.json",
            ".vscode/mcp.json",
            "servers",
            home / ".copilot/skills",
            ".github/skills",
        ),
        McpClient(
            "gemini",
            "Gemini CLI",
            gemini.settings_folder() / "settings.json",
            ".gemini/settings.json",
            key,
            gemini.settings_folder() / "skills",
            ".gemini/skills",
        ),
    ]


def _desktop_file(settings: Path) -> Path:
    """The file that Claude Desktop reads. Its MSIX build for Windows has a private copy of the settings folder."""
    usual = settings / _DESKTOP_FILE
    if sys.platform != "win32":
        return usual
    packages = Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData/Local", "Packages")
    private = [folder / "LocalCache/Roaming" / _DESKTOP_FILE for folder in sorted(packages.glob("Claude_*"))]
    # Windows shows the app the usual file until it has a private one, which would then hide the user's other servers.
    return next((file for file in (*private, usual) if file.exists()), private[0] if private else usual)


def _program() -> list[str]:
    """`centina` by an absolute path. Its environment is seldom on the PATH of a client, or of a new terminal."""
    script = shutil.which("centina", path=sysconfig.get_path("scripts"))
    return [script] if script else [sys.executable, "-m", "centina_lab.cli"]


def launch_command(*options: str) -> list[str]:
    """The command with which a client starts `centina mcp`."""
    return [*_program(), "mcp", *options]


def shell_command(*arguments: str) -> str:
    """A `centina` command that works in any terminal on this machine."""
    return _shell_line([*_program(), *arguments])


def _shell_line(words: list[str]) -> str:
    """Quote a command for this system's shell. cmd.exe takes single quotes as part of a word."""
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def claude_line(command: list[str]) -> str:
    """The shell command that adds Centina to Claude Code."""
    return _shell_line(["claude", "mcp", "add", NAME, "--", *command])


class Setup(NamedTuple):
    """The text that connects one client, and where it goes."""

    client: str
    where: str
    text: str


def setups(url: str, token: str) -> list[Setup]:
    """For each client, the text that connects it to the MCP endpoint at `url`, and where that text goes."""
    import tomlkit

    found = []
    for client in clients():
        settings = {client.key: {NAME: client.remote_entry(url, token, ["centina", "mcp"])}}
        if client.id == "claude-code":
            header = f"Authorization: Bearer {token}"
            line = _shell_line(["claude", "mcp", "add", "--transport", "http", NAME, url]) + f' --header "{header}"'
            found.append(Setup(client.title, "a terminal", line))
        else:
            text = tomlkit.dumps(settings) if client.id == "codex" else json.dumps(settings, indent=2)
            places = {
                "claude-desktop": "claude_desktop_config.json, with centina-lab installed",
                "vscode": ".vscode/mcp.json",
            }
            found.append(Setup(client.title, places.get(client.id, f"~/{client.project_file}"), text))
    return found
