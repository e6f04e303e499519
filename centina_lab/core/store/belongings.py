"""Moves, copies and lists what belongs to a design's file: its assets and its history.

Each function runs after the file itself has been moved or copied, or before it is deleted.
"""

from __future__ import annotations

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from centina_lab.core.model.records import new_id
from centina_lab.core.store.asset_folders import assets_folder, copy_assets, is_shared, unused_folder
from centina_lab.core.store.file import Header, hash_of, peek_header, replace_file, with_header
from centina_lab.core.store.journal import Journal
from centina_lab.core.store.lock import DocumentLock
from centina_lab.core.store.moving import (
    LOCK_WAIT_SECONDS,
    branch_files,
    closed_branch_files,
    copy_state,
    journal_path,
    move_state,
    state_files,
)


def move_belongings(former: Path, document: Path) -> Path | None:
    """Bring the history and the assets of a closed design to its new path, and name the folder after it.

    Returns the path that the assets folder had, if it is no longer there.
    """
    header = peek_header(document)
    with _locked(former) as is_ours:
        if header is None or not is_ours:
            return None
        move_state(former, document, header.id)
        source = assets_folder(former, header)
        if not source.exists() and assets_folder(document, header).exists():
            return None  # The person has moved the folder already.
        target = unused_folder(document, own=source)
        # Paths on Windows are equal whatever their case, which git on another system minds.
        is_moved = str(source) != str(target) and source.is_dir() and not is_shared(source, document)
        if is_moved:
            shutil.move(source, target)
        else:
            copy_assets(source, target)
        # Where the folder is missing, its old name is what finds it again.
        if target.exists() or not _has_assets(document):
            _rewrite_header(document, header._replace(assets=target.name))
        return source if is_moved else None


def separate_copy(original: Path, copy: Path, *, with_history: bool = True) -> None:
    """Give a copy of a design's file an id and assets of its own, and perhaps a copy of the history."""
    header = peek_header(copy)
    if header is None:
        return
    id = new_id()
    if with_history and journal_path(original, header.id).exists():
        copy_state(original, header.id, copy, id)
    source = assets_folder(original, peek_header(original) or header)
    target = assets_folder(copy, header)
    has_come_along = original.name == copy.name and target.exists() and not is_shared(target, copy)
    if not has_come_along:
        beside, target = target, unused_folder(copy)
        if not with_history:  # An upload may have more assets than the original, and may have brought them.
            copy_assets(beside, target)
    copy_assets(source, target)
    _rewrite_header(copy, Header(id, target.name))


def belongings_of(document: Path, journal: Journal | None = None) -> list[Path]:
    """The files and folders that serve this design alone. `journal` is for a design that is open."""
    header = peek_header(document)
    if header is None:
        return []
    folder = assets_folder(document, header)
    assets = [folder] if folder.is_dir() and not is_shared(folder, document) else []
    if journal:
        return [*assets, *branch_files(document, header.id, journal), *state_files(document, header.id)]
    with _locked(document) as is_ours:
        # Another server's editors still need it all.
        return (
            [*assets, *closed_branch_files(document, header.id), *state_files(document, header.id)] if is_ours else []
        )


def _has_assets(document: Path) -> bool:
    return b'"asset"' in document.read_bytes()


def _rewrite_header(document: Path, header: Header) -> None:
    """Change a closed design's header, so that its journal still knows the file."""
    before = document.read_bytes()
    after = with_header(before, header)
    if after == before:
        return
    if journal_path(document, header.id).exists():
        with suppress(sqlite3.DatabaseError), closing(Journal(journal_path(document, header.id))) as journal:
            rev = journal.rev_of_file(hash_of(before))
            if rev is not None:
                journal.expect_file(hash_of(after), rev)
    replace_file(document, after)


@contextmanager
def _locked(document: Path) -> Iterator[bool]:
    """Hold a document's lock, and say whether that succeeded. It does not while another server has the document."""
    lock = DocumentLock(document)
    is_ours = lock.acquire(None, LOCK_WAIT_SECONDS)
    try:
        yield is_ours
    finally:
        if is_ours:
            lock.release()
