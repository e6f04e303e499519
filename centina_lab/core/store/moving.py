"""Says where `.centina/` keeps a document's history, and brings that along when the file is renamed or moved."""

from __future__ import annotations

import os
import shutil
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from centina_lab.core.store.disk import real_path
from centina_lab.core.store.journal import Journal
from centina_lab.core.store.lock import STATE_FOLDER, DocumentLock, state_folder

LOCK_WAIT_SECONDS = 1


class Origin(NamedTuple):
    """Where a file that was moved has come from."""

    path: Path
    has_history_come: bool


def journal_path(document: Path, id: str) -> Path:
    """The path of a document's journal. It has both the id and the file's name, so a copy starts its own."""
    return document.parent / STATE_FOLDER / f"{id}.{document.name}.sqlite"


def copied_branches_folder(document: Path, id: str) -> Path:
    """Where a copy keeps the journals of its branches, since they have the same ids as the original's."""
    return journal_path(document, id).with_suffix(".branches")


def branch_journal_path(document: Path, id: str, branch: str) -> Path:
    """The path of the journal of a branch of the document with this id."""
    own = copied_branches_folder(document, id)
    return (own if own.is_dir() else own.parent) / f"branch-{branch}.sqlite"


def state_files(document: Path, id: str) -> list[Path]:
    """All that `.centina/` keeps about a document, with its journal last."""
    journal = journal_path(document, id)
    prefix = f"{journal.stem}."
    alike = [file for file in journal.parent.glob(f"{id}.*") if file.name.startswith(prefix)]
    # The files of `a.centina.bak` start in the same way as those of `a.centina`.
    others = tuple(f"{file.stem}." for file in alike if file.suffix == journal.suffix and file != journal)
    own = [file for file in alike if not file.name.startswith(others)]
    return sorted(own, key=lambda file: file == journal)


def branch_files(document: Path, id: str, journal: Journal) -> list[Path]:
    """The journals of a document's branches and their write-ahead logs, unless they lie in a folder of their own."""
    if copied_branches_folder(document, id).is_dir():
        return []
    journals = [branch_journal_path(document, id, branch) for branch in journal.branches.with_journals()]
    return [file for each in journals for file in _with_log(each)]


def adopt_moved_state(document: Path, id: str, hash: str, other_folders: Iterable[Path]) -> Origin | None:
    """Take over the state of a file with this id that is gone.

    From another folder it comes only if this is the very file that the journal last wrote. That folder may be another
    clone of a repository, whose history must stay there.
    """
    origin = None
    for former in _former_paths(document, id, other_folders):
        origin = origin or Origin(former, False)
        if not os.access(former.parent / STATE_FOLDER, os.W_OK):
            continue
        lock = DocumentLock(former)
        if not lock.acquire(None, LOCK_WAIT_SECONDS):
            continue
        try:
            if former.parent == document.parent or _has_written(journal_path(former, id), hash):
                move_state(former, document, id)
                return Origin(former, True)
        finally:
            lock.release()
    return origin


def respell_state(document: Path, id: str) -> None:
    """Follow a rename that changed only the case, on a disk that ignores it. The caller holds the document's lock."""
    journal = journal_path(document, id)
    on_disk = real_path(journal)
    if on_disk.name != journal.name and not journal.is_symlink():
        move_state(document.with_name(on_disk.stem.removeprefix(f"{id}.")), document, id)


def move_state(former: Path, document: Path, id: str) -> None:
    """Move a document's history, branches and chat to its new path. The caller holds the lock of the former one."""
    files = state_files(former, id)
    if not files:
        return
    folder = state_folder(document)
    for stale in state_files(document, id):
        stale.rename(stale.with_name(f"replaced-{time.time_ns()}.{stale.name}"))
    if former.parent != document.parent:
        _move_branches(former, document, id)
    # The journal goes last: while it has not come, the next opening finishes the move.
    for file in files:
        shutil.move(file, folder / f"{id}.{document.name}{file.name.removeprefix(f'{id}.{former.name}')}")


def _move_branches(former: Path, document: Path, id: str) -> None:
    """Move the journals of branches to another folder, where a copy made with `cp -r` may have the same."""
    files = closed_branch_files(former, id)
    folder = state_folder(document)
    if any((folder / file.name).exists() for file in files):
        folder = copied_branches_folder(document, id)
        folder.mkdir()
    for file in files:
        shutil.move(file, folder / file.name)


def closed_branch_files(document: Path, id: str) -> list[Path]:
    """As `branch_files`, for a document that is not open. A damaged journal names no branches."""
    if journal_path(document, id).exists():
        with suppress(sqlite3.DatabaseError), closing(Journal(journal_path(document, id))) as journal:
            return branch_files(document, id, journal)
    return []


def move_journal(source: Path, target: Path) -> None:
    """Move a journal with its write-ahead log."""
    for file in _with_log(source):
        shutil.move(file, target.with_name(target.name + file.name.removeprefix(source.name)))


def copy_state(original: Path, original_id: str, copy: Path, id: str) -> None:
    """Give a copy the history and the branches of the original, to which nothing may write meanwhile."""
    state_folder(copy)
    _copy_journal(journal_path(original, original_id), journal_path(copy, id))
    branches = copied_branches_folder(copy, id)
    branches.mkdir()
    # Opening the copy sets a damaged journal aside, and says so.
    with suppress(sqlite3.DatabaseError), closing(Journal(journal_path(copy, id))) as journal:
        for user in list(journal.branches.users):
            journal.branches.move(user, None)
        for branch in journal.branches.with_journals():
            source = branch_journal_path(original, original_id, branch)
            _copy_journal(source, branches / source.name)


def has_had_history(document: Path) -> bool:
    """Whether any design has had a journal under this file's name."""
    journals = (document.parent / STATE_FOLDER).glob("*.sqlite")
    return any(journal.stem.partition(".")[2] == document.name for journal in journals)


def _copy_journal(source: Path, target: Path) -> None:
    for file in _with_log(source):
        shutil.copyfile(file, target.with_name(target.name + file.name.removeprefix(source.name)))


def _with_log(journal: Path) -> list[Path]:
    return [file for file in (journal.with_name(f"{journal.name}-wal"), journal) if file.exists()]


def _former_paths(document: Path, id: str, other_folders: Iterable[Path]) -> Iterator[Path]:
    """The paths that have a journal for this id and no longer a file, those in the document's own folder first."""
    for folders in ([document.parent], other_folders):
        for folder in folders:
            with suppress(PermissionError):
                names = [
                    journal.stem.removeprefix(f"{id}.") for journal in folder.glob(f"{STATE_FOLDER}/{id}.*.sqlite")
                ]
                yield from (folder / name for name in names if not (folder / name).exists())


def _has_written(path: Path, hash: str) -> bool:
    with suppress(sqlite3.DatabaseError), closing(Journal(path)) as journal:
        return journal.rev_of_file(hash) is not None
    return False
