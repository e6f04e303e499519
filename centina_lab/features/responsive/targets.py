"""The `breakpoint` argument, and what it means for each frame that a call names."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from centina_lab.core.markup.variant_order import WidthRange
from centina_lab.core.model.values import Number
from centina_lab.features.responsive.breakpoints import (
    BASE,
    Breakpoint,
    active_at,
    at_width,
    breakpoints_of,
    find_breakpoint,
    own_width,
    width_showing,
)
from centina_lab.plugins import Args, Call, Record, Records

Width = Annotated[Number, Field(ge=1, le=100_000)]
_NAMING_NODES = frozenset({"id", "ids", "nodeId", "parentId", "before", "after"})


class FrameView(Args):
    """How an editor shows a frame. `shift` is how far to the right of its own place it stands."""

    breakpoint: str
    width: Width | None = None
    shift: Number = 0


class AtBreakpoint(Args):
    """The argument that the tools which read and edit styles get."""

    breakpoint: Annotated[Width | str | dict[str, FrameView] | None, Field(description="Its name, or a width.")] = None


@dataclass(frozen=True)
class Target:
    """Where the edits to one frame go, and how the frame is shown meanwhile."""

    breakpoint: Breakpoint | None
    """`None` is the base."""
    holding: tuple[Breakpoint, ...]
    """The breakpoints that give the values to edit, with `breakpoint` last."""
    width: float
    shift: float = 0
    is_new: bool = False
    """The frame does not have the breakpoint yet."""

    @property
    def ranges(self) -> set[WidthRange]:
        return {each.widths for each in self.holding}

    def placing(self, frame: Record) -> dict[str, Any]:
        """Return the fields that show the frame as the caller sees it."""
        moved = {"layout.x": frame.get("layout.x", 0) + self.shift} if self.shift else {}
        return {**at_width(frame, self.width), **moved}


def nodes_named(records: Records, given: Any, names_nodes: bool = False) -> Iterator[str]:
    """Yield the nodes that some arguments name. The tool refuses the ids that are wrong."""
    if isinstance(given, dict):
        for name, value in given.items():
            yield from nodes_named(records, value, name in _NAMING_NODES)
    elif isinstance(given, list):
        for each in given:
            yield from nodes_named(records, each, names_nodes)
    elif names_nodes and isinstance(given, str) and (records.get(given) or {}).get("kind") == "node":
        yield given


def targets_of(call: Call, named: list[str], wanted: float | str | dict[str, FrameView]) -> dict[str, Target]:
    """Return the target of each frame that holds one of the `named` nodes."""
    frames = dict.fromkeys(map(call.draft.root_of, named))
    if isinstance(wanted, dict):
        return {frame: target_in(call.draft, frame, wanted[frame]) for frame in frames if frame in wanted}
    view = FrameView(breakpoint=wanted) if isinstance(wanted, str) else wanted
    return {frame: target_in(call.draft, frame, view) for frame in frames}


def target_in(records: Records, frame: str, view: FrameView | float) -> Target:
    """Return the target in one frame, for a named breakpoint or for whichever is active at a width."""
    record, known = records[frame], breakpoints_of(records, frame)
    if not isinstance(view, FrameView):
        return Target(active_at(known, view), tuple(each for each in known if each.widths.holds(view)), view)
    if view.breakpoint.strip().casefold() == BASE:
        return Target(None, (), view.width or own_width(record), view.shift)
    chosen = find_breakpoint(record, known, view.breakpoint, may_be_new=True)
    ranked = sorted({*known, chosen}, key=lambda each: each.widths.rank)
    width = view.width or width_showing(chosen, ranked, own_width(record))
    below = (each for each in ranked[: ranked.index(chosen)] if each.widths.holds(width))
    return Target(chosen, (*below, chosen), width, view.shift, is_new=chosen not in known)
