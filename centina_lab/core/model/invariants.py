"""Rules that involve several records at once, such as that nothing contains itself.

The gate refuses a commit that breaks one. An undo or a merge leaves out the part of its change that would.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import NamedTuple

from centina_lab.core.model import variables
from centina_lab.core.model.document import Draft, Records
from centina_lab.core.model.hooks import Hook
from centina_lab.core.model.instances import components_shown, is_derived, is_main, mains_around, stored_members
from centina_lab.core.model.merge_units import same
from centina_lab.core.model.messages import Message, MessageType
from centina_lab.core.model.records import Record
from centina_lab.core.model.references import Part

ALIAS_CYCLE = MessageType(
    "alias-cycle",
    agent="The aliases form a cycle: {chain}.",
    fix="Give one a value.",
    person="These variables would point at each other in a circle: {chain}. Give one of them a value.",
)
RECURSIVE_COMPONENT = MessageType(
    "recursive-component",
    agent="The component {name!r} would contain itself, a recursion.",
    fix="Put the instance outside that component.",
    person="The component “{name}” would contain itself. Put the instance outside it.",
)


class Violation(NamedTuple):
    """A broken rule, and the parts of records that break it together."""

    parts: list[Part]
    message: Message
    reason: str
    """Why a part of a merge was left out, such as "it would contain itself"."""


invariant: Hook[Callable[[Draft], Iterable[Violation]]] = Hook()
"""Gives the violations of one rule around the records that a draft has changed. It reads stored records only."""

derived_fields: Hook[Callable[[Records, Record], Iterable[str]]] = Hook()
"""Names the fields of a record that are worked out from other records. They never conflict, and no lock holds them."""

recompute: Hook[Callable[[Draft], None]] = Hook()
"""Brings derived fields that need no browser up to date with `draft.written`."""


def derived_in(records: Records, record: Record) -> set[str]:
    """The fields of a record that are worked out from other records."""
    return {name for fields_of in derived_fields for name in fields_of(records, record)}


def new_violations(draft: Draft) -> Iterator[Violation]:
    """The violations that a draft causes, each with only the parts that the draft has changed."""
    for check in invariant:
        for violation in check(draft):
            if changed := [part for part in violation.parts if _has_changed(draft, part)]:
                yield violation._replace(parts=changed)


def _has_changed(draft: Draft, part: Part) -> bool:
    old, new = draft.base.get(part.id), draft[part.id]
    if old is None:
        return True
    if part.field == "place":
        return bool(old["place"][0] != new["place"][0])
    if part.field == "component":
        return "component" not in old or components_shown(old) != components_shown(new)
    return not same(old.get(part.field), new.get(part.field))


def _cycle(starts: Iterable[str], edges_of: Callable[[str], Mapping[str, list[Part]]]) -> tuple[list[str], list[Part]]:
    """A cycle that can be reached from `starts`, and the parts that make its edges. Both are empty if there is none."""
    graph: dict[str, Mapping[str, list[Part]]] = {}
    waiting = list(starts)
    while waiting:
        id = waiting.pop()
        if id not in graph:
            graph[id] = edges_of(id)
            waiting += graph[id]
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        ids = error.args[1][::-1]
        return ids, [part for start, end in pairwise(ids) for part in graph[start][end]]
    return [], []


@invariant
def _no_alias_cycle(draft: Draft) -> Iterator[Violation]:
    def aliases(id: str) -> dict[str, list[Part]]:
        edges: dict[str, list[Part]] = {}
        for field, value in (draft.get(id) or {}).items():
            for name in variables.names_in({field: value}):
                edges.setdefault(variables.variable_id(name), []).append(Part(id, field))
        return edges

    changed = [id for id, record in draft.changed.items() if record and record["kind"] == "variable"]
    ids, parts = _cycle(changed, aliases)
    if ids:
        chain = " → ".join(draft[id]["name"] for id in ids)
        yield Violation(parts, ALIAS_CYCLE(chain=chain), "its aliases would form a cycle")


@invariant
def _no_recursive_component(draft: Draft) -> Iterator[Violation]:
    def uses(main: str) -> dict[str, list[Part]]:
        edges: dict[str, list[Part]] = {}
        for id in stored_members(draft, main) if is_main(draft.get(main)) else ():
            for shown in components_shown(draft[id]) if "component" in draft[id] else ():
                lineage = draft.lineage(id)
                places = [Part(up, "place") for up in lineage[: lineage.index(main)] if not is_derived(up)]
                edges.setdefault(shown, []).extend([Part(id, "component"), *places])
        return edges

    if not draft.count("instance"):
        return
    changed = (id for id in draft.changed if not is_derived(id))
    ids, parts = _cycle(sorted(mains_around(draft, changed, set())), uses)
    if ids:
        yield Violation(parts, RECURSIVE_COMPONENT(name=draft[ids[0]]["name"]), "a component would contain itself")
