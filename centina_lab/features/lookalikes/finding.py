"""Sorts nodes into sets of similar ones, and picks the sets that would make good components."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass

from centina_lab.core.components.mains import why_not_a_main
from centina_lab.core.model.instances import is_main, stored_children
from centina_lab.core.model.references import is_attached
from centina_lab.features.live.memory import used_by_cells
from centina_lab.features.lookalikes.matching import TooDifferentError, match
from centina_lab.features.lookalikes.naming import classes_of, has_surface
from centina_lab.features.lookalikes.outlines import Outline, Outlines, outline, overlap
from centina_lab.plugins import Record, Records

_MAX_COMPARED = 32
"""A node is compared with this many recent sets of its kind, which keeps the search linear."""
_MIN_STRUCTURE = 0.7
_MIN_LOOK = 0.7
_MIN_LOOK_RELATED = 0.45
"""For nodes that share a class, or of which one is disabled."""
_MAX_EXTRA_CHILDREN = 2
_MAX_CHILDREN = 16
_MIN_PLAIN_SIZE = 3
_FRAME_FIELDS = frozenset({"viewport", "breakpoints", "artboard", "template", "device", "optionGrid"})
"""Features keep these on a frame that they manage."""
_CONTROLS = ("button", "input", "select", "textarea")
_PARTS = ("td", "th", "thead", "tbody", "tfoot", "colgroup", "code", "pre")
"""These tags repeat because HTML has them, and seldom because a design does."""


@dataclass(frozen=True)
class Repeat:
    """Similar nodes, in the order of the document."""

    ids: list[str]
    size: int
    """How many layers the smallest has."""

    @property
    def saving(self) -> int:
        """About how many layers one main would stand for."""
        return (len(self.ids) - 1) * self.size


class Survey:
    """The stored nodes under a node or a page, and what keeps any of them from becoming an instance."""

    def __init__(self, records: Records, top: str) -> None:
        self._records = records
        self.outlines: Outlines = outline(records, [top])
        self._obstacles: dict[str, str] = {}
        for_cells = used_by_cells(records)
        held: dict[str, str] = {}
        for id in self.outlines:
            inner = next((held[each] for each in stored_children(records, id) if each in held), None)
            if own := _what_it_is(records[id], id in for_cells):
                held[id] = own
                self._obstacles[id] = f"is {own}"
            elif inner:
                held[id] = inner
                self._obstacles[id] = f"holds {inner}"
        closed = {up for up in records.lineage(top) if _is_closed(records[up])}
        for id in reversed(self.outlines):
            if records[id]["place"][0].partition("~")[0] in closed:
                self._obstacles.setdefault(id, "is inside a main component or a locked layer")
                closed.add(id)
            elif _is_closed(records[id]):
                closed.add(id)

    def obstacle(self, id: str) -> str | None:
        """Why a node cannot become an instance, if it cannot, as the end of a sentence about it."""
        if id not in self.outlines or "component" in self._records[id]:
            return "is an instance already, or part of one"
        if why_not_a_main(self._records, id):
            return "cannot stand on its own"
        return self._obstacles.get(id)

    def like(self, id: str) -> list[str]:
        """A node and those that are similar to it. Of two that nest, the outer one counts, unless the inner is it."""
        around = set(self._records.lineage(id)[1:])
        free = (each for each in self._free() if each not in around and self._key(each) == self._key(id))
        return self._records.outermost(each for each in free if self._are_similar(id, each))

    def repeats(self, min_uses: int) -> list[Repeat]:
        """The sets of similar nodes that are worth a component, the one that stands for most layers first."""
        sets = self._similar_sets()
        set_of = {id: number for number, ids in enumerate(sets) for id in ids}
        found = []
        for ids in sets:
            worthy = self._records.outermost(id for id in ids if self._is_worthy(id, set_of))
            if len(worthy) >= min_uses:
                found.append(Repeat(worthy, min(self.outlines[id].size for id in worthy)))
        return sorted(self._with_counterparts(self._without_parts(found)), key=lambda each: -each.saving)

    def _free(self) -> Iterable[str]:
        return (id for id in reversed(self.outlines) if not self.obstacle(id))

    def _key(self, id: str) -> Hashable:
        """Nodes can be similar only if this is equal. A drawing is like no other drawing."""
        each = self.outlines[id]
        return each.kind, each.inside if each.kind[0] == "svg" else bool(each.children)

    def _similar_sets(self) -> list[list[str]]:
        sets: dict[str, list[str]] = {}
        exact: dict[Hashable, str] = {}
        recent = defaultdict[Hashable, list[str]](list)
        for id in self._free():
            each, key = self.outlines[id], self._key(id)
            sketch, firsts = (key, each.children, each.kinds, each.looks), recent[key]
            first = exact.get(sketch) or next((other for other in firsts if self._are_similar(other, id)), id)
            exact[sketch] = first
            recent[key] = [first, *(other for other in firsts if other != first)][:_MAX_COMPARED]
            sets.setdefault(first, []).append(id)
        return list(sets.values())

    def _are_similar(self, id: str, other_id: str) -> bool:
        one, other = self.outlines[id], self.outlines[other_id]
        extra = abs(len(one.children) - len(other.children))
        if extra > (0 if _is_long_list(one) and _is_long_list(other) else _MAX_EXTRA_CHILDREN):
            return False
        first_class, other_class = (classes_of(self._records[each])[:1] for each in (id, other_id))
        is_one_disabled = ("attrs.disabled" in self._records[id]) != ("attrs.disabled" in self._records[other_id])
        is_related = first_class == other_class and (first_class or is_one_disabled)
        least = _MIN_LOOK_RELATED if is_related else _MIN_LOOK
        return (
            overlap(one.looks[:1], other.looks[:1]) >= least
            and overlap(one.kinds, other.kinds) >= _MIN_STRUCTURE
            and overlap(one.looks, other.looks) >= least
        )

    def _is_control(self, id: str) -> bool:
        """Whether a node is a small thing in its own right, as a button, a badge or an icon is."""
        record = self._records[id]
        if record.get("tag") in _CONTROLS or record["type"] == "svg":
            return True
        return has_surface(record) and (record["type"] == "text" or record.get("tag") == "a")

    def _is_worthy(self, id: str, set_of: dict[str, int]) -> bool:
        each, record = self.outlines[id], self._records[id]
        if record.get("tag") in _PARTS:
            return False
        if self._is_control(id):
            return True
        children = stored_children(self._records, id)
        if len(children) > _MAX_CHILDREN:
            return False
        # A box around several cards is their list, and the cards are what repeats.
        is_one_set = len(children) > 1 and len({set_of.get(child, child) for child in children}) == 1
        if is_one_set and record.get("tag") != "tr" and (_is_long_list(each) or each.size > 1 + len(children)):
            return False
        return each.size >= _MIN_PLAIN_SIZE or (has_surface(record) and each.size > 1)

    def _without_parts(self, found: list[Repeat]) -> list[Repeat]:
        """Drop each set that has just one node in each node of a larger set. It is a part of that component."""
        kept: list[Repeat] = []
        repeat_of: dict[str, int] = {}
        for repeat in sorted(found, key=lambda each: -each.size):
            owners = [next((up for up in self._records.lineage(id) if up in repeat_of), "") for id in repeat.ids]
            is_part = len(set(owners) - {""}) == len(owners) and len({repeat_of[each] for each in owners}) == 1
            if not is_part or self._is_control(repeat.ids[0]):
                repeat_of |= dict.fromkeys(repeat.ids, len(kept))
                kept.append(repeat)
        return kept

    def _with_counterparts(self, found: list[Repeat]) -> list[Repeat]:
        """Join the controls that have one place in a repeated node, whatever their looks, to make them one layer."""
        sets = {each.ids[0]: list(each.ids) for each in found}
        set_of = {id: first for first, ids in sets.items() for id in ids}
        for ids in (ids for each in found if each.size > 1 for ids in self._controls_in_one_place(each)):
            home = next((set_of[id] for id in ids if id in set_of), None)
            for id in ids:
                if home and set_of.get(id) != home:
                    joining = sets.pop(set_of[id]) if id in set_of else [id]
                    sets[home] += joining
                    set_of |= dict.fromkeys(joining, home)
        order = {id: index for index, id in enumerate(reversed(self.outlines))}
        joined = (self._records.outermost(sorted(ids, key=order.__getitem__)) for ids in sets.values())
        return [Repeat(ids, min(self.outlines[id].size for id in ids)) for ids in joined]

    def _controls_in_one_place(self, repeat: Repeat) -> Iterator[list[str]]:
        try:
            _, *layers = match(self._records, self.outlines, repeat.ids).walk()
        except TooDifferentError:
            return
        for layer in layers:
            ids = [id for id in layer.nodes.values() if not self.obstacle(id)]
            if all(map(self._is_control, ids)) and len(set(map(self._key, ids))) == 1:
                yield ids


def _is_long_list(each: Outline) -> bool:
    return each.is_list and len(each.children) > 2


def _is_closed(record: Record) -> bool:
    return is_main(record) or "locked" in record or "optionGrid" in record


def _what_it_is(record: Record, is_for_cell: bool) -> str | None:
    """What a node is, if it has to stay a stored node where it is."""
    if "locked" in record or any(name.endswith(":locked") for name in record):
        return "a locked layer"
    if is_main(record):
        return "a main component"
    if is_attached(record):
        return "a layer that is attached to others"
    if not _FRAME_FIELDS.isdisjoint(record):
        return "a frame with settings of its own"
    return "a layer that a notebook cell writes into" if is_for_cell else None
