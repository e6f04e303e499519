"""Who calls: an actor's session, which lasts across links, and one link's caller."""

from __future__ import annotations

import asyncio
import re
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.records import new_id
from centina_lab.core.store.journal import Actor
from centina_lab.core.workspace.protocol import PersonInfo

if TYPE_CHECKING:
    from centina_lab.core.workspace.open_document import OpenDocument
    from centina_lab.core.workspace.transaction import Transaction
    from centina_lab.core.workspace.view import View

PERSON = Actor("person", "person", "the person")
"""Whoever sits at a view that does not say who."""
IDLE_SECONDS = 120
RUN_PAUSE_SECONDS = 30


def person_actor(person: PersonInfo | None) -> Actor:
    """The actor for one of Jupyter's users."""
    return Actor(f"{PERSON.id}:{person['username']}", "person", person["name"]) if person else PERSON


def lasting_id(person: Actor) -> str:
    """The id by which a browser keeps a person's unsent edits.

    A token or a password names nobody, so Jupyter makes up a user for each login. All of those count as one.
    """
    is_made_up = re.fullmatch(rf"{PERSON.id}:[0-9a-f]{{32}}", person.id) and person.name.startswith("Anonymous ")
    return PERSON.id if is_made_up else person.id


def is_persons_id(actor_id: str) -> bool:
    """Whether an actor's id is one of those that only people have."""
    return actor_id.partition(":")[0] == PERSON.id


class AgentRun(NamedTuple):
    """An agent's writes that belong together."""

    id: str
    document: OpenDocument


@dataclass(eq=False)
class Session:
    """What the host remembers about one actor, across its links."""

    actor: Actor
    opened: Path | None = None
    """The document that it chose."""
    current: Path | None = None
    """The document that it works on, chosen or not."""
    crafting: dict[Path, dict[str, None]] = field(default_factory=dict)
    last_call: float = 0
    calls: set[asyncio.Task[Any]] = field(default_factory=set)
    ended: bool = False
    """The person ended its session, and no call has told it so yet."""
    last_run: AgentRun | None = None
    _pause: asyncio.TimerHandle | None = None

    @property
    def idle(self) -> bool:
        """Whether it has made no call for a while."""
        return not self.calls and time.monotonic() - self.last_call > IDLE_SECONDS

    @property
    def user(self) -> str:
        """Its key in the list of who is on which branch."""
        return f"actor {self.actor.id}"

    @property
    def open_run(self) -> str | None:
        """The id of the run that its next write would join."""
        return self.last_run.id if self.last_run and self._pause else None

    def run_on(self, document: OpenDocument) -> str:
        """The run that a write belongs to. A pause or another document starts a new one."""
        if self.last_run and self.last_run.document is not document:
            self.end_run()
        self.last_run = AgentRun(self.open_run or new_id(), document)
        self.end_run(quietly=True)
        self._pause = asyncio.get_running_loop().call_later(RUN_PAUSE_SECONDS, self.end_run)
        return self.last_run.id

    def leave_for(self, document: Path) -> None:
        """End its run if that is on another document."""
        if self.last_run and self.last_run.document.path != document:
            self.end_run()

    def title_run(self, title: str) -> None:
        """Give its last run a title, even if a pause has ended that run already."""
        if (run := self.last_run) and not run.document.closed:
            run.document.stored.journal.runs.summarise(run.id, title)
            run.document.tell_all_views({"type": "history"})

    def end_run(self, *, quietly: bool = False) -> None:
        """End its run, and tell the views unless `quietly`."""
        pause, self._pause = self._pause, None
        if pause and self.last_run:
            pause.cancel()
            if not quietly:
                self.last_run.document.announce_run(self.last_run.id)


@dataclass(eq=False)
class Caller:
    """One link to the host, or one client that calls over HTTP."""

    session: Session
    send: Callable[[Mapping[str, Any]], None] = lambda message: None
    close: Callable[[int, str], None] = lambda code, reason: None
    supersede: Callable[[], None] = lambda: None
    """Another link now carries its view."""
    linked: bool = False
    """It holds a socket, rather than calling over HTTP."""
    folder: Path | None = None
    document: Path | None = None
    """The document that its hello named, or that it opened since."""
    has_seen_document: bool = False
    """Its view has shown that document, so a missing file has gone and is not yet to be made."""
    notebook: str | None = None
    view: View | None = None
    watches: bool = False
    transactions: dict[str, Transaction] = field(default_factory=dict)
    may_run_code: bool = False
    """Whether its link has the rights of Jupyter's user. An agent's token must not reach what can run code."""
    may_read_files: bool = False
    """Whether tools read any file in the root for it, and not only those that belong to a design."""
    is_command_line: bool = False
    """It acts as an agent, but writes the pictures of a reply to files, so they need not be small."""

    @property
    def actor(self) -> Actor:
        return self.session.actor

    @property
    def user(self) -> str:
        """Its key in the list of who is on which branch. Each of a person's views chooses for itself."""
        return f"view {self.view.id}" if self.view else self.session.user

    def transaction(self, id: str) -> Transaction:
        """One of its open transactions."""
        if id not in self.transactions:
            problem = "The transaction has ended, or was dropped when its link to the server was lost."
            raise ToolError(problem, fix="Nothing of it was applied; run it again.")
        return self.transactions[id]
