"""Lays similar subtrees over each other, to find which of their nodes are one layer of a component."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from centina_lab.features.lookalikes.naming import classes_of
from centina_lab.features.lookalikes.outlines import Outlines, layers_in, overlap, slot_filled
from centina_lab.plugins import Records, new_id

_MAX_MATCHED = 48
"""Matching two rows of children takes time that grows with the product of their lengths."""
_MAX_OPTIONAL = 2
"""A box in which more children than this come and go is a slot."""
_MIN_LIST = 3

Nodes = dict[str, str]
"""For each of the repeated nodes that has a layer, the node in it that is that layer."""


class TooDifferentError(Exception):
    """The nodes have too few layers in common to be one component."""


@dataclass
class Layer:
    """One layer of the main to be."""

    nodes: Nodes
    id: str = field(default_factory=new_id)
    children: list[Layer] = field(default_factory=list)
    is_slot: bool = False
    is_optional: bool = False
    """Whether some that have its parent do not have it."""

    @property
    def first(self) -> str:
        """The node that it takes its words from."""
        return next(iter(self.nodes.values()))

    def walk(self) -> Iterator[Layer]:
        """Yield it and the layers in it, parents first."""
        stack = [self]
        while stack:
            yield (layer := stack.pop())
            stack += reversed(layer.children)


def match(records: Records, outlines: Outlines, ids: list[str]) -> Layer:
    """The tree of layers that some nodes have between them."""
    top = Layer({id: id for id in ids})
    waiting = [top]
    while waiting:
        layer = waiting.pop()
        columns = _columns(records, outlines, layer.nodes)
        can_be_slot = layer is not top and records[layer.first]["type"] == "box"
        if can_be_slot and "component" not in records[layer.first] and _is_content(records, outlines, layer, columns):
            layer.is_slot = True
        elif columns is None:
            raise TooDifferentError
        else:
            layer.children = [Layer(nodes, is_optional=len(nodes) < len(layer.nodes)) for nodes in columns]
            waiting += layer.children
    return top


def _is_content(records: Records, outlines: Outlines, layer: Layer, columns: list[Nodes] | None) -> bool:
    """Whether what a box holds differs too much for props: a list, a drawing, or other layers each time."""
    boxes = [outlines[id] for id in layer.nodes.values()]
    if len({each.inside for each in boxes}) == 1:
        return False
    if columns is None:
        return True
    optional = sum(len(nodes) < len(boxes) for nodes in columns)
    firsts = [next(iter(nodes.values())) for nodes in columns]
    if len(columns) == 1:
        drawings = {outlines[id].inside for id in columns[0].values()}
        return records[firsts[0]]["type"] == "svg" and len(drawings) > 1
    is_list = len({records[id].get("component") or (outlines[id].kind, outlines[id].looks[0]) for id in firsts}) == 1
    is_list = is_list or records[layer.first].get("tag") in ("ul", "ol", "tbody", "select")
    if is_list and records[layer.first].get("tag") != "tr":
        return optional > 0 or len(columns) >= _MIN_LIST
    return optional > _MAX_OPTIONAL or optional == len(columns)


def _columns(records: Records, outlines: Outlines, parents: Nodes) -> list[Nodes] | None:
    """Put the children of some nodes into columns that keep their order, or give `None` if there are too many."""
    rows = {root: layers_in(records, id) for root, id in parents.items()}
    if len({tuple((outlines[id].kind, slot_filled(records[id])) for id in row) for row in rows.values()}) == 1:
        return [dict(zip(rows, column, strict=True)) for column in zip(*rows.values(), strict=True)]
    columns: list[Nodes] = []
    for root, row in rows.items():
        if len(row) > _MAX_MATCHED or len(columns) > _MAX_MATCHED:
            return None
        firsts = [next(iter(column.values())) for column in columns]
        weights = [[_likeness(records, outlines, first, id) for id in row] for first in firsts]
        merged = []
        for at, index in _best_pairs(weights, len(row)):
            merged.append({} if at is None else columns[at])
            if index is not None:
                merged[-1][root] = row[index]
        columns = merged
    return columns


def _likeness(records: Records, outlines: Outlines, id: str, other_id: str) -> float:
    """How well two nodes would do as one layer. It is 0 if they cannot be one."""
    one, other = outlines[id], outlines[other_id]
    if one.kind != other.kind or slot_filled(records[id]) != slot_filled(records[other_id]):
        return 0
    has_same_class = classes_of(records[id])[:1] == classes_of(records[other_id])[:1]
    return 0.1 + has_same_class + overlap(one.looks, other.looks) + overlap(one.kinds, other.kinds)


def _best_pairs(weights: list[list[float]], length: int) -> Iterator[tuple[int | None, int | None]]:
    """Pair two rows in order, for the greatest sum of weights. An index that has no partner comes with `None`."""
    best = [[0.0] * (length + 1) for _ in range(len(weights) + 1)]
    for at in reversed(range(len(weights))):
        for index in reversed(range(length)):
            paired = weights[at][index] + best[at + 1][index + 1]
            best[at][index] = max(paired, best[at + 1][index], best[at][index + 1])
    at = index = 0
    while at < len(weights) or index < length:
        weight = weights[at][index] if at < len(weights) and index < length else 0
        if weight and best[at][index] == weight + best[at + 1][index + 1]:
            yield at, index
            at, index = at + 1, index + 1
        elif at < len(weights) and best[at][index] == best[at + 1][index]:
            yield at, None
            at += 1
        else:
            yield None, index
            index += 1
