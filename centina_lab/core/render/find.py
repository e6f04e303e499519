"""Where the browser is: by setting, then Playwright's own build, then the system's."""

from __future__ import annotations

import os
import shutil
import sys
from pathlib import Path

_PLAYWRIGHT_PROGRAMS = (
    "chromium_headless_shell-*/*/chrome-headless-shell",
    "chromium_headless_shell-*/*/chrome-headless-shell.exe",
    "chromium_headless_shell-*/*/headless_shell",
    "chromium_headless_shell-*/*/headless_shell.exe",
    "chromium-*/*/chrome",
    "chromium-*/*/chrome.exe",
    "chromium-*/*/*.app/Contents/MacOS/*",
)
_ON_PATH = (
    "chromium-headless-shell",
    "chrome-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "microsoft-edge",
    "microsoft-edge-stable",
    "chrome",
    "msedge",
)
_INSTALLED = (
    *(
        f"{folder}/{name}.app/Contents/MacOS/{name}"
        for name in ("Chromium", "Google Chrome", "Microsoft Edge")
        for folder in ("/Applications", "${HOME}/Applications")
    ),
    *(
        f"${{{folder}}}/{name}/Application/{program}.exe"
        for name, program in (("Chromium", "chrome"), ("Google/Chrome", "chrome"), ("Microsoft/Edge", "msedge"))
        for folder in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
    ),
)
_SNAP = "/snap/bin/chromium"
_LAUNCHER_BYTES = 4096


def find_browser(setting: str | None = None) -> str | None:
    """The path of the preferred Chromium-based browser."""
    return next(iter(find_browsers(setting)), None)


def find_browsers(setting: str | None = None) -> list[str]:
    """The paths of the Chromium-based browsers, the preferred one first. With a setting, no other is offered."""
    if setting:
        named = shutil.which(os.path.expanduser(setting))
        return [named] if named else []
    builds = (str(file) for glob in _PLAYWRIGHT_PROGRAMS for file in sorted(playwright_folder().glob(glob))[::-1])
    candidates = (*builds, *_ON_PATH, *map(os.path.expandvars, _INSTALLED))
    # Windows also looks in the current folder, which may be anyone's repository.
    found = [path for path in map(shutil.which, candidates) if path and os.path.isabs(path)]
    # A snap is slow to start and cannot run in a container, so it comes last.
    others = [path for path in found if not _starts_the_snap(path)]
    return list(dict.fromkeys([*others, *found])) if os.path.exists(_SNAP) else others


def playwright_folder() -> Path:
    """Where Playwright puts the browsers that it downloads."""
    chosen = os.environ.get("PLAYWRIGHT_BROWSERS_PATH")
    if chosen == "0":
        import playwright

        return Path(playwright.__file__).parent / "driver/package/.local-browsers"
    if chosen:
        return Path(chosen).absolute()
    caches = {
        "darwin": Path.home() / "Library/Caches",
        "win32": Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData/Local"),
    }
    return caches.get(sys.platform, Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")) / "ms-playwright"


def _starts_the_snap(program: str) -> bool:
    """Ubuntu's `chromium-browser` is a script that starts the snap, or only says that it is missing."""
    try:
        with open(program, "rb") as file:
            return program == _SNAP or _SNAP.encode() in file.read(_LAUNCHER_BYTES)
    except OSError:
        return False
