"""What differs between the file systems of Linux, macOS and Windows. Clients import it, so it stays light."""

from __future__ import annotations

import os
import re
import sys
import time
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path, PurePath
from typing import TypeVar

_T = TypeVar("_T")
IS_WINDOWS = sys.platform == "win32"
_RETRY_SECONDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4)
_RESERVED = re.compile(r"(?:CON|CONIN\$|CONOUT\$|PRN|AUX|NUL|(?:COM|LPT)[1-9¹²³]) *(?:\.|$)", re.IGNORECASE)
_FORBIDDEN_CHARACTER = re.compile(r'[<>:"|?*\x00-\x1f]')


def real_path(path: Path) -> Path:
    """Resolve a path, and spell each name that exists as the disk does.

    macOS finds a file whatever the case and the Unicode form of its name, and `resolve` keeps the spelling that it
    was given. One file would then be two documents, which lock each other out.
    """
    anchor, *names = path.resolve().parts
    real = anchor
    for name in names:
        real = os.path.join(real, _name_on_disk(real, name))
    return Path(real)


def _name_on_disk(folder: str, name: str) -> str:
    # A disk that tells the cases apart seldom has both, so its folders need not be listed.
    if not all(os.path.lexists(os.path.join(folder, each)) for each in (name.swapcase(), name)):
        return name
    try:
        names = os.listdir(folder)
    except OSError:
        return name
    if name in names:
        return name
    wanted = _folded(name)
    return next((each for each in names if _folded(each) == wanted), name)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFD", name).casefold()


def exists_as_spelled(path: Path) -> bool:
    """Whether a real path still exists. `exists` may not notice a rename that changed only the case."""
    return path.exists() and str(real_path(path)) == str(path)


def windows_fault(path: PurePath, root: PurePath) -> str | None:
    """Say why Windows would not take a path for an ordinary file. Ask before the path is touched."""
    if path.drive.startswith("\\\\") and path.drive.lower() != root.drive.lower():
        return "it names another computer, a pipe or a port"  # Even a look there would send it the user's login.
    for name in path.parts[1:] if path.anchor else path.parts:
        forbidden = _FORBIDDEN_CHARACTER.search(name)
        if forbidden:  # After a colon comes a hidden stream of the file before it.
            return f"Windows allows no {forbidden[0]!r} in a name"
        if _RESERVED.match(name):
            return f"Windows reserves the name {name.partition('.')[0]}"
        if name != ".." and name.endswith((".", " ")):
            return "Windows drops a dot or a space at the end of a name"
    return None


def with_retries(action: Callable[[], _T]) -> _T:
    """Do something to a file. On Windows, wait a moment for any program that has it open, such as a virus scanner."""
    for seconds in _RETRY_SECONDS if IS_WINDOWS else ():
        with suppress(PermissionError):
            return action()
        time.sleep(seconds)
    return action()


def replace(source: Path, target: Path) -> None:
    """Put a file in another's place, at once."""
    with_retries(lambda: source.replace(target))


def flush(descriptor: int) -> None:
    """Wait until a file's content is on the disk."""
    os.fsync(descriptor)
    if sys.platform == "darwin":  # There, fsync leaves it in the drive's cache.
        import fcntl

        with suppress(OSError):  # Network disks do not offer it.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def flush_folder(folder: Path) -> None:
    """Make a rename in a folder outlast a power cut. Windows and some network disks cannot be asked to."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
