"""What each kernel offers, and the runs that are under way."""

from __future__ import annotations

import asyncio
from collections import deque
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import Field

from centina_lab.core.workspace.callers import Caller
from centina_lab.plugins import Args, Call, State, new_id

MAX_SECONDS = 570
"""A call as a whole may take ten minutes."""
_REMEMBERED_NAMES = 200


class Offer(Args):
    """A function as its kernel describes it. The function itself never leaves the kernel."""

    name: Annotated[str, Field(min_length=1, max_length=100)]
    description: str
    input_schema: dict[str, Any]
    seconds: Annotated[float, Field(gt=0, le=MAX_SECONDS)]


class Outcome(Args):
    """How a run has ended."""

    result: Any = None
    data: list[str] = Field(default_factory=list, description="The names under which it exposed what it returned.")
    printed: str = ""
    problem: str | None = None
    path: str = ""


@dataclass
class Run:
    """One request to a kernel. The kernel must claim it before it runs, so one that was given up never does."""

    id: str = field(default_factory=new_id)
    started: asyncio.Event = field(default_factory=asyncio.Event)
    finished: asyncio.Event = field(default_factory=asyncio.Event)
    outcome: Outcome = field(default_factory=Outcome)


@dataclass
class Kernel:
    """What belongs to one kernel's link, and goes with it."""

    offers: dict[str, Offer] = field(default_factory=dict)
    runs: dict[str, Run] = field(default_factory=dict)
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)


kernels: State[Kernel] = State(Kernel)
"""By caller."""
once_offered: State[deque[tuple[object, str]]] = State(lambda: deque(maxlen=_REMEMBERED_NAMES))
"""By workspace: each function's document and name, to tell a kernel that has stopped from a wrong name."""


def offers_for(call: Call) -> dict[str, tuple[Offer, Caller]]:
    """What is offered for the call's document, by name. Of two notebooks with one name, the newer link wins."""
    return {name: (each, caller) for caller in call.document.callers() for name, each in kernels[caller].offers.items()}
