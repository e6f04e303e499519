"""Sums each node up in a few sets, so that two subtrees can be compared without walking them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass

import orjson

from centina_lab.core.markup.mapping import is_shape, tag_of
from centina_lab.core.model.instances import is_own, stored_children, stored_members
from centina_lab.plugins import Record, Records

UNSEEN = frozenset({"place", "name", "source", "inApp", "slot"})
"""The fields of a node that make no difference to its picture."""
_LOOK_GROUPS = ("layout.", "flex.", "grid.", "style.", "textStyle.", "clipsContent")
_DEPTH = 3
"""How many levels below a node count towards its likeness. With a limit, the work is linear in the nodes."""

Kind = tuple[str, str, str]
"""A node's type, its tag, and the main of which it is an instance."""


@dataclass(frozen=True)
class Outline:
    """What a node and the layers in it are like."""

    kind: Kind
    children: tuple[Kind, ...]
    size: int
    """How many stored nodes it has."""
    inside: int
    """A hash of everything below it."""
    content: int
    """A hash of the node with everything below it."""
    kinds: tuple[frozenset[int], ...]
    """The kinds of node at each level, from its own down."""
    looks: tuple[frozenset[int], ...]
    """The styles at each level, from its own down."""

    @property
    def is_list(self) -> bool:
        """Whether it holds several nodes, all of one kind."""
        return len(self.children) > 1 and len(set(self.children)) == 1


Outlines = dict[str, Outline]


def outline(records: Records, tops: Iterable[str]) -> Outlines:
    """Outline the stored nodes of some subtrees. The result lists children before their parents."""
    found: Outlines = {}
    for top in tops:
        for id in reversed(stored_members(records, top)):
            if records[id]["kind"] == "node":
                found[id] = _outline_of(records[id], [found[each] for each in layers_in(records, id)])
    return found


def layers_in(records: Records, id: str) -> list[str]:
    """The stored nodes directly in a node. For an instance, they are listed slot by slot."""
    return sorted(stored_children(records, id), key=lambda each: slot_filled(records[each]))


def slot_filled(record: Record) -> str:
    """The main's layer for the slot that a node fills, if it fills one."""
    return str(record["place"][0].partition("~")[2])


def _outline_of(record: Record, children: list[Outline]) -> Outline:
    kind = (record["type"], tag_of(record), record.get("component", ""))
    seen = {name: value for name, value in record.items() if name not in UNSEEN}
    inside = hash(tuple(each.content for each in children))
    kinds = [frozenset({hash(kind)})]
    looks = [frozenset(hash((kind, each)) for each in _styles(record))]
    for level in range(_DEPTH):
        kinds.append(frozenset().union(*(each.kinds[level] for each in children)))
        looks.append(frozenset().union(*(each.looks[level] for each in children)))
    return Outline(
        kind=kind,
        children=tuple(each.kind for each in children),
        size=1 + sum(each.size for each in children),
        inside=inside,
        content=hash((orjson.dumps(seen, option=orjson.OPT_SORT_KEYS), inside)),
        kinds=tuple(kinds),
        looks=tuple(looks),
    )


def _styles(record: Record) -> Iterator[object]:
    """Each style twice, with and without its value, so that setting the same property is half a likeness."""
    if is_shape(record):
        return
    styles = {name: value for name, value in record.items() if name.startswith(_LOOK_GROUPS) and not is_own(name)}
    styles |= styles.pop("style.rawCss", {})
    for name, value in styles.items():
        yield name
        yield name, orjson.dumps(value)


def overlap(first: Iterable[Set[int]], second: Iterable[Set[int]]) -> float:
    """How much two rows of sets have in common, from 0 to 1. It is the Dice coefficient."""
    pairs = list(zip(first, second, strict=True))
    total = sum(len(one) + len(other) for one, other in pairs)
    return 2 * sum(len(one & other) for one, other in pairs) / total if total else 1
