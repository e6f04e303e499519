"""Everything that one host holds: open documents, callers and the browser."""

from __future__ import annotations

import asyncio
import os
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path

from centina_lab.core.model.errors import CentinaError, DocumentError, DocumentMovedError
from centina_lab.core.model.messages import MessageType
from centina_lab.core.render.browser import Browser
from centina_lab.core.store.disk import exists_as_spelled, real_path
from centina_lab.core.store.journal import Actor
from centina_lab.core.store.lock import DocumentLock, Owner, owner_of
from centina_lab.core.store.stored import StoredDocument
from centina_lab.core.workspace import branching
from centina_lab.core.workspace.callers import Caller, Session
from centina_lab.core.workspace.hooks import document_closing
from centina_lab.core.workspace.open_document import OpenDocument
from centina_lab.core.workspace.paths import SUFFIX, checked_path, documents_in, folders_in
from centina_lab.core.workspace.presence import Presence
from centina_lab.core.workspace.settings import Settings

AskToYield = Callable[[Path, Owner], None]

_UNUSED_SECONDS = 600
_HAND_OVER_SECONDS = 10
_MAX_SESSIONS = 1000

FILE_IS_MISSING = MessageType(
    "file-is-missing",
    agent="{name} has been deleted or moved.",
    fix="list_documents shows what there is.",
    person="{name} has been deleted or moved. Put it back, or open it where it is now.",
)
_TOOK_THE_NAME = "{name} was deleted, and this is another design of that name."


class Workspace:
    """The open documents, the callers and the browser of one host."""

    def __init__(self, settings: Settings, ask_to_yield: AskToYield) -> None:
        self.settings = settings
        self.root = real_path(settings.root)
        self.browser = Browser(settings.browser)
        self.documents: dict[Path, OpenDocument] = {}
        self.callers: list[Caller] = []
        self.presence = Presence(self.callers)
        self._ask_to_yield = ask_to_yield
        self._sessions: dict[str, Session] = {}
        self._opening: dict[Path, asyncio.Task[OpenDocument]] = {}
        self._yielded: dict[Path, float] = {}
        self._new_paths: dict[Path, Path] = {}
        """Where each document that has moved is now, by its former paths."""
        self._taken_names: set[Path] = set()
        """The paths at which editors still show a deleted design that has been closed."""
        self._pausing = asyncio.Lock()
        self._paused_places: Sequence[Path] = ()

    def sessions(self) -> list[Session]:
        """The sessions of all actors that have called lately."""
        return list(self._sessions.values())

    def session(self, actor: Actor) -> Session:
        """An actor's session, which is made if need be."""
        session = self._sessions.pop(actor.id) if actor.id in self._sessions else Session(actor)
        self._sessions[actor.id] = session
        session.actor = actor
        if len(self._sessions) > _MAX_SESSIONS:
            del self._sessions[next(iter(self._sessions))]
        return session

    def leave(self, caller: Caller) -> None:
        """Forget a caller whose link has closed."""
        if caller in self.callers:
            self.callers.remove(caller)
        if all(other.session is not caller.session for other in self.callers):
            caller.session.crafting.clear()
        for document in self.documents.values():
            self.presence.publish(document)
            document.tell_person()

    def folder_of(self, caller: Caller) -> Path:
        """The folder that a caller's relative paths start from."""
        return caller.folder if caller.folder and caller.folder.is_relative_to(self.root) else self.root

    def document_path(self, base: Path, text: str, *, path: str = "document") -> Path:
        """The checked path of a document that a caller names. The suffix may be left out."""
        return checked_path(self.root, base, text if Path(text).suffix else text + SUFFIX, [SUFFIX], path=path)

    def usual_document(self, caller: Caller, *, follow_person: bool = False) -> Path | None:
        """The document for a call that names none: the caller's own, else the person's, else the last modified."""
        session = caller.session
        if chosen := caller.document or session.opened:
            return chosen
        if session.current and not follow_person and session.current.exists():
            return session.current
        people = [(view.focused_at, path) for path, each in self.documents.items() if (view := each.person())]
        if people:
            session.current = max(people)[1]
        elif not (session.current and session.current.exists()):
            session.current = max(documents_in(self.root), key=lambda path: path.stat().st_mtime, default=None)
        return session.current

    async def enter(self, path: Path, *, may_create: bool = True) -> OpenDocument:
        """Open a document, or create it, and wait for a turn in its queue. The caller releases `queue`."""
        while True:
            if path not in self.documents and any(map(path.is_relative_to, self._paused_places)):
                async with self._pausing:
                    path = self.present_path(path)
            if path not in self.documents:
                await self._follow_any_to(path)
            if not (may_create or path in self.documents or path.exists()):
                raise DocumentError(FILE_IS_MISSING(name=path.name))
            document = self.documents.get(path) or await self._open_once(path)
            await document.queue.acquire()
            if not document.closed and (elsewhere := document.follow_disk(self.root)) is None:
                document.last_used = time.monotonic()
                return document
            try:
                if not document.closed and elsewhere:
                    await asyncio.shield(self._follow(document, elsewhere))
            finally:
                document.queue.release()
            path = self.present_path(path)

    def present_path(self, path: Path) -> Path:
        """Where the document that had this path is now, for a caller that has not heard of a move."""
        return self._new_paths[path] if path in self._new_paths and not exists_as_spelled(path) else path

    def redirect(self, new_paths: Mapping[Path, Path]) -> None:
        """Point every caller of a document that has moved at its new path."""
        self._new_paths = {old: new_paths.get(new, new) for old, new in self._new_paths.items()} | dict(new_paths)
        for caller in self.callers:
            if caller.document and caller.document in new_paths:
                caller.document = new_paths[caller.document]
                if not caller.view:
                    caller.send({"type": "moved", "document": str(caller.document)})
        for session in self._sessions.values():
            session.opened = session.opened and new_paths.get(session.opened, session.opened)
            session.current = session.current and new_paths.get(session.current, session.current)

    @asynccontextmanager
    async def paused(self, *places: Path) -> AsyncIterator[list[OpenDocument]]:
        """Save the open documents at or under some paths, and let no call reach any document there during the block."""
        async with self._pausing, AsyncExitStack() as queues:
            self._paused_places = places
            try:
                await asyncio.gather(*self._opening.values(), return_exceptions=True)
                documents = [each for each in self.documents.values() if any(map(each.path.is_relative_to, places))]
                for document in documents:
                    await queues.enter_async_context(document.queue)
                    await document.save(even_if_deleted=False)
                yield [each for each in documents if not each.closed]
            finally:
                self._paused_places = ()

    @asynccontextmanager
    async def closed(self, documents: Sequence[OpenDocument]) -> AsyncIterator[None]:
        """Close paused documents for a block. Those in use open again afterwards, wherever they are then.

        They stay listed meanwhile, so that their calls wait in order in their queues.
        """
        try:
            for document in documents:
                await self._shut(document)
            yield
        finally:
            shut = [each for each in documents if each.closed]
            for document in shut:
                with suppress(CentinaError):  # The next call on it hears why it does not open.
                    await self._reopen(document)
            for document in shut:
                if self.documents.get(document.path) is document:
                    del self.documents[document.path]

    async def forget_if_deleted(self, path: Path) -> None:
        """Close a document whose file has been deleted, so that a new design can have its path."""
        document = self.documents.get(path)
        if document is None or (document.stored.has_file and path.exists()):
            return
        async with document.queue:
            if document.closed:
                return
            elsewhere = document.follow_disk(self.root)
            if elsewhere:
                await asyncio.shield(self._follow(document, elsewhere))
            elif not (document.stored.has_file or document.stored.unsaved):
                await self._close(document)
                if any(document.views(on_any_branch=True)):
                    self._taken_names.add(path)

    async def reopen_if_replaced(self, path: Path) -> None:
        """Show the editors of a deleted design the new file that has its path."""
        await self.forget_if_deleted(path)
        if path in self._taken_names:
            with suppress(CentinaError):
                await self._open_once(path)

    async def give_up(self, path: Path) -> None:
        """Hand a document over to another server. Its clients find the new owner."""
        self._yielded[path] = time.monotonic()
        if document := self.documents.get(path):
            async with document.queue:
                await self._close(document)
            for caller in document.callers():
                if caller.view or caller.watches:
                    caller.send({"type": "failure", "error": self._moved(path).to_json()})

    async def maintain(self) -> None:
        """Do what is due with time alone: save, load changed files, and close what is not in use."""
        for caller in list(self.callers):
            if caller.session.idle:
                caller.session.crafting.clear()
                if not caller.linked:
                    self.callers.remove(caller)
        for document in list(self.documents.values()):
            self.presence.publish(document)
            document.save_soon()
            if document.queue.locked() or document.closed:
                continue
            async with document.queue:
                unused = time.monotonic() - document.last_used > _UNUSED_SECONDS and not document.callers()
                if elsewhere := document.follow_disk(self.root):
                    with suppress(CentinaError):  # The next call on it hears why it does not open.
                        await self._follow(document, elsewhere)
                elif unused and not document.stored.unsaved:
                    await self._close(document)
        await self.browser.close_if_idle()

    async def close(self) -> None:
        """Save and close every document, and the browser."""
        for document in list(self.documents.values()):
            await self._close(document)
        await self.browser.close()

    async def _close(self, document: OpenDocument) -> None:
        try:
            await self._shut(document)
        finally:
            if document.closed and self.documents.get(document.path) is document:
                del self.documents[document.path]

    async def _shut(self, document: OpenDocument) -> None:
        for close in document_closing:
            await close(document)
        if not document.closed:
            await document.close()

    async def _reopen(self, document: OpenDocument) -> None:
        path = self.present_path(document.path)
        if path.exists() and any(caller.document == path for caller in self.callers):
            await self._open_once(path)

    async def _follow_any_to(self, path: Path) -> None:
        """A file may be opened under its new name before its document has noticed the move."""
        for document in [each for each in self.documents.values() if each.stored.has_moved_to(path)]:
            async with document.queue:
                if not document.closed:
                    await asyncio.shield(self._follow(document, path))

    async def _follow(self, document: OpenDocument, path: Path) -> None:
        """Move everyone from a document to the file that it has become."""
        await self._close(document)
        if path != document.path:
            self.redirect({document.path: path})
        stored = (await self._open_once(path)).stored
        stored.notice = stored.notice or document.stored.notice

    async def _open_once(self, path: Path) -> OpenDocument:
        if (opening := self._opening.get(path)) is None:
            opening = self._opening[path] = asyncio.create_task(self._open(path))
            opening.add_done_callback(lambda _: self._opening.pop(path))
        return await asyncio.shield(opening)

    async def _open(self, path: Path) -> OpenDocument:
        if time.monotonic() - self._yielded.get(path, float("-inf")) < _HAND_OVER_SECONDS:
            raise self._moved(path)
        name = path.relative_to(self.root).as_posix()
        try:
            stored, lock = await asyncio.to_thread(self._take, path)
        except (OSError, sqlite3.Error) as error:
            fix = "Its folder must be writable and have free space. Otherwise copy it to one that is."
            raise DocumentError(f"{name} cannot be opened: {error}.", fix=fix) from error
        document = self.documents[path] = OpenDocument(stored, lock, name, lambda: self.callers)
        self._new_paths.pop(path, None)
        notice = _TOOK_THE_NAME.format(name=name) if path in self._taken_names else stored.notice
        self._taken_names.discard(path)
        for caller in document.callers():
            if caller.view and caller.view.showing:
                stored.notice = notice  # Each view takes it.
                branching.of_caller(document, caller).show(caller.view)
                caller.view.send(document.save_state())
        document.save_soon()
        return document

    def _take(self, path: Path) -> tuple[StoredDocument, DocumentLock]:
        lock, us = DocumentLock(path), Owner(os.getpid(), self.settings.url, self.settings.private)
        if not lock.acquire(us, 0.2):
            owner = owner_of(path)
            if self.settings.private or owner is None:
                raise self._moved(path)
            if owner.private:
                self._ask_to_yield(path, owner)
                if not lock.acquire(us, _HAND_OVER_SECONDS):
                    problem = f"{path.name} is open in a private server (pid {owner.pid}), which is not answering."
                    raise DocumentError(problem, fix="Resume that process, or end it: no finished edit is lost.")
            else:
                fix = "Work on it there, or stop that server."
                raise DocumentError(
                    f"{path.name} is open in the Jupyter server at {owner.url} (pid {owner.pid}).", fix=fix
                )
        try:
            return StoredDocument(path, folders_in(self.root)), lock
        except BaseException:
            lock.release()
            raise

    def _moved(self, path: Path) -> CentinaError:
        owner = owner_of(path)
        where = f"the server at {owner.url}" if owner else "another server"
        return DocumentMovedError(f"{path.name} now belongs to {where}.", fix="Call it there.")
