"""Gemini CLI's trusted folders. In any other folder it starts no MCP server, and its model just has no tools."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

from centina_lab.core.store.lenient_json import loads

HOW_TO_TRUST = "Run gemini there once and choose “Trust folder”, or use its /permissions command."


def settings_folder() -> Path:
    """The folder of Gemini CLI's user settings."""
    return Path(os.environ.get("GEMINI_CLI_HOME") or Path.home()) / ".gemini"


def is_trusted(folder: Path) -> bool:
    """Whether Gemini CLI would start MCP servers in a folder, by its variable, its settings and its list of folders."""
    forced = os.environ.get("GEMINI_CLI_TRUST_WORKSPACE")
    if forced in ("true", "false"):
        return forced == "true"
    setting: Any = _read(settings_folder() / "settings.json")
    for key in ("security", "folderTrust", "enabled"):
        setting = setting.get(key) if isinstance(setting, dict) else None
    if setting is False:
        return True
    rules = _read(Path(os.environ.get("GEMINI_CLI_TRUSTED_FOLDERS_PATH") or settings_folder() / "trustedFolders.json"))
    for path in sorted(rules, key=len, reverse=True):  # The longest rule that covers the folder decides.
        covered = Path(path).parent if rules[path] == "TRUST_PARENT" else Path(path)
        if folder.resolve().is_relative_to(covered.resolve()):
            return rules[path] in ("TRUST_FOLDER", "TRUST_PARENT")
    return False


def _read(file: Path) -> dict[str, Any]:
    try:
        content = loads(file.read_bytes())
    except (OSError, ValueError):  # Gemini CLI reports a broken file itself.
        return {}
    return content if isinstance(content, dict) else {}
