"""Which files a caller may name."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Callable, Collection, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from centina_lab.core.model.errors import ToolError
from centina_lab.core.store import disk
from centina_lab.core.store.assets import MIME_TYPES

SUFFIX = ".centina"
_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".svg", ".pdf", ".gif", ".mp4", ".webm")
_DOWNLOADS = (*_PICTURES, ".html", ".htm", ".jsx", ".tsx", ".css", ".zip", ".xliff", ".xlf")
_DESIGN_SYSTEMS = (".tokens", ".tokens.json", ".centinalib", "DESIGN.md")
_OTHER_DESIGN_FILES = (*MIME_TYPES, ".jfif", ".heic", ".heif", ".hif", ".m4v", ".xhtml", ".svgz", SUFFIX)
_MAX_STEM_BYTES = 100
_MAX_FOLDERS = 2000
_SKIPPED_FOLDERS = frozenset({"node_modules", "__pycache__", "site-packages"})


_ADDRESS = re.compile(r"\s*([a-z][a-z0-9+.-]+)://", re.IGNORECASE)
_FOR_OUTSIDE = "Name a file inside that folder, or use a server with another root: centina --root FOLDER."


def checked_path(root: Path, base: Path, text: str, suffixes: Collection[str] | None, *, path: str = "path") -> Path:
    """Resolve `text` against `base`. It must lie in the root, outside hidden folders, and have one of `suffixes`."""
    _check_no_address(root, text, path)
    try:
        check_no_tilde(base, text, path)
        fault = disk.windows_fault(base / text, root) if disk.IS_WINDOWS else None
        if fault:
            raise ToolError(f"{text[:200]!r} is not a usable path: {fault}.", fix="Choose another.", path=path)
        file = disk.real_path(base / text)
        file.exists()
    except (OSError, ValueError, RuntimeError) as error:
        raise ToolError(f"{text[:200]!r} is not a usable path: {str(error)[:80]}.", path=path) from None
    if not file.is_relative_to(root):
        raise ToolError(f"{text!r} is outside the root, {root}.", fix=_FOR_OUTSIDE, path=path)
    if any(part.startswith(".") for part in file.relative_to(root).parts):
        raise ToolError(f"{text!r} is hidden.", fix="Use a path with no name that starts with a dot.", path=path)
    if suffixes is not None and file.suffix.lower() not in suffixes:
        raise ToolError(f"{text!r} has the wrong suffix.", fix=f"Use {' or '.join(sorted(suffixes))}.", path=path)
    return file


def _check_no_address(root: Path, text: str, path: str) -> None:
    address = _ADDRESS.match(text)
    if address is None:
        return
    fix = "Give the path alone." if address[1].lower() == "file" else f"Give the path of a file in {root}."
    if address[1].lower() in ("http", "https"):
        fix += " To read what is on the web, download it there first."
    raise ToolError(f"{text[:200]!r} is a URL, not the path of a file.", fix=fix, path=path)


def check_no_tilde(base: Path, text: str, path: str = "path") -> None:
    """Refuse a path that would make a folder called `~` or `~name`. Whoever wrote it meant a home folder."""
    if not text.startswith("~"):
        return
    first, *rest = Path(text).parts
    is_folder = bool(rest) or not Path(first).suffix
    if is_folder and not (base / first).exists():
        problem = f"{text[:200]!r} starts with ~, which does not stand for the home folder here."
        raise ToolError(problem, fix=f"Give a full path, or one that is relative to {base}.", path=path)


def documents_in(root: Path) -> Iterator[Path]:
    """The documents under the root, nearest first. A huge tree is searched only in part."""
    return (Path(entry.path) for entry in _entries_in(root) if entry.name.endswith(SUFFIX) and not entry.is_dir())


def designs_at(place: Path) -> list[Path]:
    """The file itself, or the documents in the folder."""
    return list(documents_in(place)) if place.is_dir() else [place]


def folders_in(root: Path) -> Iterator[Path]:
    """The root and the folders under it, as far as `documents_in` looks."""
    yield root
    yield from islice((Path(entry.path) for entry in _entries_in(root) if entry.is_dir()), _MAX_FOLDERS)


def _entries_in(root: Path) -> Iterator[os.DirEntry[str]]:
    folders = [root]
    for folder in islice(folders, _MAX_FOLDERS):
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        except OSError:
            continue
        for entry in entries:
            if entry.name.startswith(".") or entry.name in _SKIPPED_FOLDERS or entry.is_symlink():
                continue
            if entry.is_dir():
                folders.append(Path(entry.path))
            yield entry


def is_download(file: Path) -> bool:
    """What tools write. An agent's token must not open the notebooks, code and data beside them, so CSV is left out."""
    return file.suffix.lower() in _DOWNLOADS or file.name.endswith(_DESIGN_SYSTEMS)


def is_design_file(file: Path) -> bool:
    """Whether a file's name alone shows that it belongs to a design, so that a tool may read it for any caller."""
    return is_download(file) or file.suffix.lower() in _OTHER_DESIGN_FILES


class FileSort(NamedTuple):
    """A sort of file that only its content tells apart from the user's data, as with translations in a CSV file."""

    name: str
    """With its article, such as `a sheet of translations`."""
    fault: Callable[[bytes], str | None]
    """Says why content is not of this sort, or returns `None` if it is. It must quote nothing of the content."""
    is_named: Callable[[Path], bool] = lambda file: False
    """Whether a file's name is enough to show that it is of this sort."""
    fix: str = "An agent may read no other file. Ask the person to import it."


def file_stem(name: str) -> str:
    """Turn a name into the stem of a file's name: letters and digits of any script, which every file system takes."""
    folded = unicodedata.normalize("NFKC", name).lower()
    words = "".join(each if unicodedata.category(each)[0] in "LNM" else " " for each in folded).split()
    return "-".join(words).encode()[:_MAX_STEM_BYTES].decode(errors="ignore").strip("-")
