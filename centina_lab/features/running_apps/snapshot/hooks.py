"""Where other features join in a capture."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from centina_lab.core.model.hooks import Hook
from centina_lab.features.importer.dom import Element
from centina_lab.features.running_apps.snapshot.format import Snapshot
from centina_lab.features.running_apps.visit import Visit
from centina_lab.plugins import Call, Record


@dataclass(frozen=True)
class Captured:
    """The records that a snapshot became. They are not in the draft yet, and a hook may replace any of them."""

    call: Call
    snapshot: Snapshot
    nodes: dict[str, Record]
    """Parents first. The top node has an empty parent."""
    elements: dict[str, Element]
    """The element that each node was made of. Bare text has none."""
    named: dict[str, str]
    """The names that a rerun goes by, by id."""
    warnings: list[str]


snapshot_taken: Hook[Callable[[Visit, Snapshot], Awaitable[None]]] = Hook()
"""Adds to the facts of a snapshot while its page is still open."""

captured_nodes: Hook[Callable[[Captured], Awaitable[None]]] = Hook()
