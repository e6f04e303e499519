"""Who calls: an actor's seat, which lasts across links, and one link's caller."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from centina_lab.model.errors import ToolError
from centina_lab.model.records import new_id
from centina_lab.store.journal import Actor

if TYPE_CHECKING:
    from centina_lab.workspace.transaction import Transaction
    from centina_lab.workspace.view import View

PERSON = Actor("person", "person", "the person")
IDLE_SECONDS = 120
_RUN_PAUSE_SECONDS = 30


class Run(NamedTuple):
    """An agent's writes that belong together."""

    id: str
    document: Path
    last_write: float


@dataclass(eq=False)
class Seat:
    actor: Actor
    opened: Path | None = None
    """The document that it chose."""
    current: Path | None = None
    """The document that it works on, chosen or not."""
    crafting: dict[Path, dict[str, None]] = field(default_factory=dict)
    linted: dict[tuple[Path, str | None], int] = field(default_factory=dict)
    """The revision of its last lint of each document, or of a node in one."""
    last_call: float = 0
    calls: set[asyncio.Task[Any]] = field(default_factory=set)
    ended: bool = False
    """The person ended its session, and no call has told it so yet."""
    _run: Run | None = None

    @property
    def idle(self) -> bool:
        return not self.calls and time.monotonic() - self.last_call > IDLE_SECONDS

    def run_on(self, document: Path) -> str:
        """The run that a write belongs to. A pause or another document starts a new one."""
        now = time.monotonic()
        run = self._run
        goes_on = run and run.document == document and now - run.last_write < _RUN_PAUSE_SECONDS
        self._run = Run(run.id if run and goes_on else new_id(), document, now)
        return self._run.id

    def end_run(self) -> Run | None:
        run, self._run = self._run, None
        return run


@dataclass(eq=False)
class Caller:
    seat: Seat
    send: Callable[[Mapping[str, Any]], None] = lambda message: None
    close: Callable[[int, str], None] = lambda code, reason: None
    supersede: Callable[[], None] = lambda: None
    """Another link now carries its view."""
    linked: bool = False
    """It holds a socket, rather than calling over HTTP."""
    folder: Path | None = None
    document: Path | None = None
    """The document that its hello named, or that it opened since."""
    notebook: str | None = None
    view: View | None = None
    watches: bool = False
    transactions: dict[str, Transaction] = field(default_factory=dict)
    state: dict[str, Any] = field(default_factory=dict)
    """For tools to keep what should go when the link does."""

    @property
    def actor(self) -> Actor:
        return self.seat.actor

    def transaction(self, id: str) -> Transaction:
        if id not in self.transactions:
            problem = "The transaction has ended, or was dropped when its link to the server was lost."
            raise ToolError(problem, fix="Nothing of it was applied; run it again.")
        return self.transactions[id]
