"""Moves, copies and deletes designs together with a file manager, such as Jupyter's.

The file manager does the step on the file or folder itself, so its own checks and its trash apply. The documents rest
meanwhile, and their assets, history and callers follow.
"""

from __future__ import annotations

import asyncio
import logging
import shutil
import sqlite3
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from centina_lab.core.model.errors import CentinaError, DocumentError
from centina_lab.core.store import disk
from centina_lab.core.store.belongings import belongings_of, move_belongings, separate_copy
from centina_lab.core.store.file import peek_header
from centina_lab.core.store.lock import STATE_FOLDER, owner_of
from centina_lab.core.workspace import branching
from centina_lab.core.workspace.open_document import OpenDocument
from centina_lab.core.workspace.paths import designs_at, documents_in
from centina_lab.core.workspace.workspace import Workspace

log = logging.getLogger(__name__)

_DISK_FAILURES = OSError, sqlite3.Error


async def move(
    workspace: Workspace, source: Path, target: Path, do_move: Callable[[], Awaitable[object]]
) -> Path | None:
    """Move a design or a folder. Returns the former path of an assets folder that was moved along."""
    await _take_over(workspace, source)
    await workspace.forget_if_deleted(target)
    moved_assets = None
    async with workspace.paused(source, target) as documents:
        leaving = [each for each in documents if each.stored.has_file and each.path.is_relative_to(source)]
        paths = {*(each.path for each in leaving), *await asyncio.to_thread(designs_at, source)}
        async with workspace.closed(leaving):
            await do_move()
            workspace.redirect({path: target / path.relative_to(source) for path in paths})
            if target.is_file():
                with _logged(f"Moving what belongs to {target.name}"):  # Opening it brings the rest, or says why not.
                    moved_assets = await asyncio.to_thread(move_belongings, source, target)
    await workspace.reopen_if_replaced(target)
    return moved_assets


async def copy(workspace: Workspace, source: Path, do_copy: Callable[[], Awaitable[Path]]) -> None:
    """Copy a design or a folder, and make each copied design one of its own. `do_copy` gives the copy's path."""
    await _take_over(workspace, source)
    async with workspace.paused(source) as documents, workspace.closed(_in_the_way(documents, source)):
        target = await do_copy()

        def separate() -> None:
            copies = designs_at(target)
            for folder in {each.parent for each in copies} if target.is_dir() else ():
                shutil.rmtree(folder / STATE_FOLDER, ignore_errors=True)  # It is the originals'.
            for each in copies:
                separate_copy(source / each.relative_to(target), each)

        try:
            await asyncio.to_thread(separate)
        except _DISK_FAILURES as error:
            problem = f"{target.name} was made, but its images and history could not be copied: {error}."
            raise DocumentError(problem, fix="Delete it, free some space, and copy again.") from error
    await workspace.reopen_if_replaced(target)


async def add(workspace: Workspace, path: Path, do_write: Callable[[], Awaitable[object]]) -> None:
    """Write a new design's file. An upload of a design that is here already is a copy of it."""
    await do_write()
    header = peek_header(path)

    def find_original() -> Path | None:
        others = ((each, peek_header(each)) for each in documents_in(workspace.root) if each != path)
        return next((each for each, other in others if header and other and other.id == header.id), None)

    original = await asyncio.to_thread(find_original) if header else None
    if original:
        with _logged(f"Separating {path.name} from {original.name}"):
            await asyncio.to_thread(separate_copy, original, path, with_history=False)
    await workspace.reopen_if_replaced(path)


async def delete(workspace: Workspace, path: Path, do_delete: Callable[[list[Path]], Awaitable[object]]) -> None:
    """Delete a design or a folder. `do_delete` is given what must go the same way."""
    await _take_over(workspace, path)
    async with workspace.paused(path) as documents:
        in_the_way = _in_the_way(documents, path)
        in_use = {each.path: each for each in documents if each.callers() and each not in in_the_way}
        for document in in_use.values():
            await _keep_alive(document)
        async with workspace.closed([each for each in documents if each.path not in in_use]):
            belongings = []
            if path.is_file():
                journal = in_use[path].stored.journal if path in in_use else None
                with _logged(f"Finding what belongs to {path.name}"):
                    belongings = await asyncio.to_thread(belongings_of, path, journal)
            await do_delete(belongings)
        for document in in_use.values():
            document.follow_disk()


def _in_the_way(documents: list[OpenDocument], place: Path) -> list[OpenDocument]:
    """The documents that must close first. Windows neither copies nor deletes a folder with a locked file in it."""
    return [each for each in documents if each.stored.has_file] if disk.IS_WINDOWS and place.is_dir() else []


async def _keep_alive(document: OpenDocument) -> None:
    """Take hold of all that a document has on disk, so that those who have it open can save it again."""
    for id in document.branch_list.by_id:
        with suppress(CentinaError):
            branching.opened(document, id)
    with _logged(f"Keeping the assets of {document.name}"):
        await asyncio.to_thread(document.stored.keep_spare_assets)


async def _take_over(workspace: Workspace, place: Path) -> None:
    """Open the designs that a private server holds, so that it does not write while they move."""
    for path in await asyncio.to_thread(designs_at, place):
        if path not in workspace.documents and owner_of(path):
            with suppress(CentinaError):
                (await workspace.enter(path)).queue.release()


@contextmanager
def _logged(work: str) -> Iterator[None]:
    try:
        yield
    except (*_DISK_FAILURES, DocumentError):
        log.exception("%s failed", work)
