"""The environment variables that `centina mcp` needs, which some MCP clients do not pass on by themselves."""

from __future__ import annotations

import os
import re

_FOLDERS = (
    "JUPYTER_RUNTIME_DIR",
    "JUPYTER_DATA_DIR",
    "JUPYTER_CONFIG_DIR",
    "XDG_DATA_HOME",
    "XDG_CONFIG_HOME",
    "XDG_CACHE_HOME",
)
_SETTINGS = (
    "JUPYTER_CONFIG_PATH",
    "JUPYTER_PLATFORM_DIRS",
    "PLAYWRIGHT_BROWSERS_PATH",
    "CENTINA_ALLOWED_HOSTS",
    "CENTINA_BROWSER",
    "CENTINA_CHAT_MODEL",
    "CENTINA_IDLE_SECONDS",
    "CENTINA_MCP",
    "CENTINA_OFFLINE",
    "CENTINA_TEMPORARY_DISK",
)
_WRITTEN_IF_A_NAME = ("CENTINA_CHAT", "CENTINA_DEVTOOLS_URL")
"""A name such as `codex` or `auto` is harmless. A command or an address can hold a key."""
_NEVER_WRITTEN = (
    "CENTINA_CHAT_KEY",
    "CENTINA_CHAT_URL",
    "CENTINA_IN_CHAT",
    "CENTINA_TOKEN",
    "HTTP_PROXY",
    "HTTPS_PROXY",
    "NO_PROXY",
    "http_proxy",
    "https_proxy",
    "no_proxy",
)
"""Their values can hold a secret, or are true of one process or network only."""

NEEDED_VARIABLES = (*_FOLDERS, *_SETTINGS, *_WRITTEN_IF_A_NAME, *_NEVER_WRITTEN)


def values_to_keep() -> dict[str, str]:
    """The variables that are set here and may be written to a client's settings, for a client that no shell starts."""
    folders = {name: os.path.abspath(os.environ[name]) for name in _FOLDERS if os.environ.get(name)}
    settings = {name: os.environ[name] for name in _SETTINGS if os.environ.get(name)}
    names = {name: os.environ[name] for name in _WRITTEN_IF_A_NAME if re.fullmatch(r"[\w-]+", os.environ.get(name, ""))}
    return folders | settings | names
