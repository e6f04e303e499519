"""The host: a workspace on a thread and event loop of its own, so that its work never holds up Jupyter's."""

from __future__ import annotations

import asyncio
import logging
import sys
import threading
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from centina_lab.core.store.journal import Actor
from centina_lab.core.tools.dispatch import answer
from centina_lab.core.workspace import filing
from centina_lab.core.workspace.call import Progress, Request
from centina_lab.core.workspace.callers import Caller
from centina_lab.core.workspace.protocol import ActorInfo, PersonInfo
from centina_lab.core.workspace.settings import Settings
from centina_lab.core.workspace.workspace import AskToYield, Workspace
from centina_lab.hosts.server.connection import Connection
from centina_lab.hosts.server.tuning import tuning
from centina_lab.loading import load_features

log = logging.getLogger(__name__)

_T = TypeVar("_T")
_MAINTENANCE_SECONDS = 0.5


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        # Jupyter's loop policy on Windows gives a loop that cannot start Playwright's process.
        return asyncio.ProactorEventLoop()
    return asyncio.SelectorEventLoop()


class Host:
    """Runs a workspace on a thread of its own. Every method may be called from any thread."""

    def __init__(self, settings: Settings, ask_to_yield: AskToYield) -> None:
        load_features()
        self._workspace = Workspace(settings, ask_to_yield)
        self._loop = _new_loop()
        self._stopping = asyncio.Event()
        self._thread = threading.Thread(target=self._serve, name="centina-host", daemon=True)
        self._thread.start()

    def connect(
        self,
        send: Callable[[bytes], None],
        close: Callable[[int, str], None],
        *,
        may_be_person: bool,
        chat_actor: str | None = None,
        person: PersonInfo | None = None,
    ) -> Connection:
        """Accept a new link. `send` and `close` are called on the host's thread."""
        return Connection(
            self._workspace, self._loop, send, close, may_be_person=may_be_person, chat_actor=chat_actor, person=person
        )

    async def call(self, actor: ActorInfo, tool: str, args: Any, progress: Progress | None = None) -> dict[str, Any]:
        """Run a call for an actor that holds no link. The reply has `error`, or `result` and perhaps `images`."""
        request = Request(tool, args, progress=progress) if progress else Request(tool, args)
        return await self._run(self._call(actor, request))

    async def move(self, source: Path, target: Path, do_move: Callable[[], Awaitable[object]]) -> Path | None:
        """See `filing.move`."""
        return await self._run(filing.move(self._workspace, source, target, do_move))

    async def copy(self, source: Path, do_copy: Callable[[], Awaitable[Path]]) -> None:
        """See `filing.copy`."""
        await self._run(filing.copy(self._workspace, source, do_copy))

    async def add(self, path: Path, do_write: Callable[[], Awaitable[object]]) -> None:
        """See `filing.add`."""
        await self._run(filing.add(self._workspace, path, do_write))

    async def delete(self, path: Path, do_delete: Callable[[list[Path]], Awaitable[object]]) -> None:
        """See `filing.delete`."""
        await self._run(filing.delete(self._workspace, path, do_delete))

    def forget(self, actor_id: str) -> None:
        """End the session of an actor that holds no link."""
        with suppress(RuntimeError):  # The host has stopped, and every session with it.
            self._loop.call_soon_threadsafe(self._forget, actor_id)

    def documents(self) -> list[Path]:
        return list(self._workspace.documents)

    def stop(self) -> None:
        """Save and close every document, and the browser."""
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._stopping.set)
            self._thread.join(60)

    async def _run(self, work: Coroutine[Any, Any, _T]) -> _T:
        """Run work on the host's loop, and wait for it on the caller's."""
        with tuning:
            return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, self._loop))

    def _serve(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            asyncio.set_event_loop(self._loop)
            runner.run(self._maintain_until_stopped())

    async def _maintain_until_stopped(self) -> None:
        stopping = asyncio.create_task(self._stopping.wait())
        while not (await asyncio.wait([stopping], timeout=_MAINTENANCE_SECONDS))[0]:
            try:
                await self._workspace.maintain()
            except Exception:
                log.exception("Maintaining the open documents failed")
        await self._workspace.close()

    def _forget(self, actor_id: str) -> None:
        caller = self._unlinked(actor_id)
        if caller:
            self._workspace.leave(caller)

    def _unlinked(self, actor_id: str) -> Caller | None:
        return next((each for each in self._workspace.callers if not each.linked and each.actor.id == actor_id), None)

    async def _call(self, actor: ActorInfo, request: Request) -> dict[str, Any]:
        caller = self._unlinked(actor["id"])
        if caller is None:
            caller = Caller(self._workspace.session(Actor(**actor)))
            self._workspace.callers.append(caller)
        return await answer(self._workspace, caller, request)
