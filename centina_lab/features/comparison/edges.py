"""The edges that can be seen, in an order that shows where a page starts to leave its design.

A *tour* goes through the design's tree along one axis, and lists each mark's first edge, all that is inside it, and its
last edge. All that a wrong length pushes aside is off by the same distance. So the distance changes only at a few
places, the *breaks*, and a change to the page that removes breaks has found a cause.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from centina_lab.features.comparison.boxes import Box

_SIDES = ("left", "top", "right", "bottom")


class Edge(NamedTuple):
    """A side of a box of the design that has a partner."""

    box: Box
    side: int
    """Left, top, right or bottom. So it is the axis, plus 2 for the last edge."""

    @property
    def is_last(self) -> bool:
        return self.side >= 2

    @property
    def position(self) -> float:
        rect = self.box.rect
        return (rect.x, rect.y, rect.right, rect.bottom)[self.side]


class Break(NamedTuple):
    """A place where the page has more room between two edges than the design, or less."""

    axis: int
    before: Edge
    after: Edge
    excess: float


def _shows_side(box: Box, side: int) -> bool:
    if box.kind != "element" or box.is_filled:
        return True
    # A border shows its own side, and by its length the two that it ends at.
    return any(box.has_border(_SIDES[each]) for each in (side, (side + 1) % 4, (side + 3) % 4))


def _counts(box: Box, side: int) -> bool:
    partner = box.partner
    if partner is None or box.is_ignored:
        return False
    if box.kind == "window":
        return side < 2 or (box.fills_window and side == 3)
    if not (box.can_be_seen or partner.can_be_seen):
        return False
    if box.is_divided:
        # Only the first piece starts where the whole does, and across only if neither wraps.
        is_one_line = abs(box.rect.height - partner.rect.height) < 1
        return partner.partner is box and (side == 1 or (side == 0 and is_one_line))
    return all(
        each.is_mark
        and each.kind not in ("shape", "pseudo", "value")
        and not each.fills_window
        and _shows_side(each, side)
        for each in (box, partner)
    )


def tour(root: Box, axis: int) -> list[Edge]:
    """The edges of a part of the design along an axis: 0 across, or 1 down."""
    edges = []
    waiting = [Edge(root, axis)]
    while waiting:
        edge = waiting.pop()
        if _counts(*edge):
            edges.append(edge)
        if not edge.is_last:
            waiting.append(Edge(edge.box, axis + 2))
            waiting += (Edge(child, axis) for child in reversed(edge.box.children))
    return edges


def boxes_between(found: Break) -> Iterator[Box]:
    """The page's elements whose lengths can make the room at a break, the nearest first."""
    chains = [[box, *box.ancestors()] for box in (found.before.box.counterpart(), found.after.box.counterpart())]
    shared = next(box for box in chains[0] if box in chains[1])
    inner = [box for chain in chains for box in chain[: chain.index(shared)]]
    # A wrapper around both can make the room too, where nothing else in it is seen.
    outer = [shared, *shared.ancestors()][: 1 if inner and shared.children[1:] else 3]
    yield from (box for box in dict.fromkeys([*inner, *outer]) if box.kind in ("element", "picture", "field"))
