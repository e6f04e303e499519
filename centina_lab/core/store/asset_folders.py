"""Finds a document's assets folder, which it may share with others, and gives it a new one."""

from __future__ import annotations

import itertools
import re
import shutil
from collections.abc import Collection, Iterable
from pathlib import Path

from centina_lab.core.store import disk
from centina_lab.core.store.assets import AssetFolder
from centina_lab.core.store.file import Header, peek_header

_FOLDER_SUFFIX = ".assets"


def assets_folder(document: Path, header: Header) -> Path:
    """The folder that the header names, unless that was renamed along with the file, as by `git mv`."""
    named = document.with_name(header.assets)
    if named.exists():
        return named
    namesake = document.with_name(_stem_of(document) + _FOLDER_SUFFIX)
    return namesake if namesake.is_dir() else named


def is_shared(folder: Path, document: Path) -> bool:
    """Whether another design uses a document's folder, or it holds files that are not assets."""
    assets = AssetFolder(folder).files()
    others = set(folder.glob("[!.]*")).difference(assets)
    return bool(others) or folder.is_symlink() or folder in _folders_of_neighbours(folder.parent, document)


def unused_folder(document: Path, own: Path | None = None) -> Path:
    """A path for a document's assets that has its name, with a number if that is taken. It may keep its `own`."""
    stem = _stem_of(document)
    taken = _folders_of_neighbours(document.parent, document)
    stems = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    folders = (document.with_name(each + _FOLDER_SUFFIX) for each in stems)

    def is_free(folder: Path) -> bool:
        is_own = folder == own or (not folder.is_symlink() and disk.real_path(folder) == own)  # Case may not count.
        return is_own or not (folder.exists() or folder in taken)

    return next(filter(is_free, folders))


def copy_assets(source: Path, target: Path, ids: Collection[str] | None = None) -> int:
    """Copy those of a folder's assets that another lacks, or only some of them. Returns how many that was."""
    wanted = [file for file in AssetFolder(source).files() if ids is None or file.stem in ids]
    lacking = AssetFolder(target).lacks(file.stem for file in wanted)
    for file in wanted:
        if file.stem in lacking:
            target.mkdir(parents=True, exist_ok=True)
            partial = target / f".{file.name}.partial"
            shutil.copyfile(file, partial)
            disk.replace(partial, target / file.name)
    return len(lacking)


def copy_assets_along(former: Path, document: Path) -> None:
    """Copy a document's assets from beside the path that it was moved or copied from, and change nothing else."""
    header = peek_header(document)
    if header:
        copy_assets(assets_folder(former, header), assets_folder(document, header))


def fetch_missing(folder: Path, ids: Iterable[str], other_folders: Iterable[Path]) -> Path | None:
    """Copy missing assets from folders of the same name in `other_folders`. Returns the last one that had any."""
    lacking = AssetFolder(folder).lacks(ids)
    found = None
    for parent in other_folders if lacking else ():
        if copy_assets(parent / folder.name, folder, lacking):
            found = parent / folder.name
            lacking = AssetFolder(folder).lacks(lacking)
            if not lacking:
                break
    return found


def _folders_of_neighbours(parent: Path, document: Path) -> set[Path]:
    headers = {file: peek_header(file) for file in parent.glob("*.centina") if file != document}
    return {assets_folder(file, header) for file, header in headers.items() if header}


def _stem_of(document: Path) -> str:
    """The file's stem, without what a header may not have in the folder's name."""
    return re.sub(r"^[.:]|\\", "-", document.stem)
