"""Runs the tools that read and edit styles at a breakpoint, with no code for that in any of them.

The tool works on a trial draft, in which the frame has the breakpoint's width and its nodes have the fields that
apply there. What the tool changes in that draft is then stored as the breakpoint's CSS.
"""

from __future__ import annotations

from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from typing import NotRequired

from typing_extensions import TypedDict

from centina_lab.core.editing.groups import follow_contents
from centina_lab.core.model.derived import derive
from centina_lab.core.tools.arranging import AlignNodes, MoveNodes
from centina_lab.core.tools.grouping import AddAutoLayout
from centina_lab.core.tools.measuring import Compass, ComputedStyles
from centina_lab.core.tools.node_info import NodeInfo
from centina_lab.core.tools.nodes import SetVisibility, UpdateStyles
from centina_lab.core.tools.reading import GetNodeInfo
from centina_lab.core.tools.registry import Tool
from centina_lab.core.tools.shared_styles import ApplySharedStyle, CreateSharedStyle
from centina_lab.core.tools.variables import BindVariable
from centina_lab.features.assets.cropping import CropImage
from centina_lab.features.assets.proportions import cover_what_was_stretched
from centina_lab.features.responsive.fields import flattened, holders_of, shown_at
from centina_lab.features.responsive.hiding import show_in_base, warn_of_hidden_edits
from centina_lab.features.responsive.storing import TrialEdit
from centina_lab.features.responsive.targets import AtBreakpoint, Target, nodes_named, targets_of
from centina_lab.plugins import Call, Draft, Record, Records, add_arguments, declare_keys

_STYLING_TOOLS = (BindVariable, CropImage, ApplySharedStyle, CreateSharedStyle)


@asynccontextmanager
async def editing_at(
    call: Call, named: list[str], targets: Mapping[str, Target], *, by_css: bool = False
) -> AsyncIterator[None]:
    """Store what a block changes in the breakpoints of `targets`. With `by_css`, that goes for a new order too."""
    with call.trial() as seen:
        seen.sets_props = False  # A prop has one value at every width.
        for id in _neighbours(seen.base, named):
            if target := targets.get(seen.root_of(id)):
                _flatten(seen, id, target, is_named=id in named)
        with call.trial() as edited:
            yield
            derive(edited)
            if any(target.breakpoint for target in targets.values()):
                await cover_what_was_stretched(call)
                await follow_contents(call)
                derive(edited)
    TrialEdit(call, seen, edited, targets).store(orders_by_css=by_css)


def _flatten(draft: Draft, id: str, target: Target, *, is_named: bool) -> None:
    stored = draft.base[id]
    record = flattened(draft.base, id, target.ranges, keeps_width=not is_named) if target.breakpoint else stored
    if draft.is_root(id):
        record = _placed(record, stored, target)
    if record != stored:
        draft.put(id, record)


def _placed(shown: Record, stored: Record, target: Target) -> Record:
    """Return a frame at the target's width and place. A width that its own breakpoint sets stays."""
    is_held = shown.get("layout.width") != stored.get("layout.width")
    return shown | target.placing(stored) | ({"layout.width": shown["layout.width"]} if is_held else {})


def _neighbours(records: Records, named: list[str]) -> dict[str, None]:
    """Return the nodes that an edit to some nodes can read or change: those in them, beside them and around them."""
    found: dict[str, None] = {}
    for id in records.outermost(named):
        found |= dict.fromkeys([*records.lineage(id)[:-1], *records.subtree(id)])
    for parent in {records.parent(id) for id in named if not records.is_root(id)}:
        found |= dict.fromkeys(records.children(parent))
    return found


@asynccontextmanager
async def _writing(call: Call, tool: Tool, args: AtBreakpoint) -> AsyncIterator[None]:
    given = args.given()
    named = list(nodes_named(call.draft, given))
    targets = {} if args.breakpoint is None else targets_of(call, named, args.breakpoint)
    if targets:
        async with editing_at(
            call, named, targets, by_css=tool.own_args is AddAutoLayout or bool(given.get("visibleOrder"))
        ):
            yield
    else:
        yield
    shown = named if tool.own_args is SetVisibility and given["visible"] else []
    show_in_base(call.draft, shown, targets)
    warn_of_hidden_edits(call.draft, targets, shown)


class BreakpointHolders(TypedDict):
    """What a node that is read at a breakpoint has besides its fields."""

    heldBy: NotRequired[dict[str, str]]
    """The name of the breakpoint that gives each field its value. The other fields have the base's."""


@contextmanager
def _reading(call: Call, tool: Tool, args: AtBreakpoint) -> Iterator[None]:
    if args.breakpoint is None:
        yield
        return
    named = list(nodes_named(call.draft, args.given()))
    targets = targets_of(call, named, args.breakpoint)
    with call.trial() as draft:
        stored = draft.base
        for id in named if tool.own_args is GetNodeInfo else ():
            target = targets.get(stored.root_of(id))
            if target and target.breakpoint:
                holders = {field: each.name for field, each in holders_of(stored, id, target.holding).items()}
                draft.put(id, shown_at(stored, id, target.ranges) | ({"heldBy": holders} if holders else {}))
        for frame, target in targets.items():
            draft.put(frame, _placed(draft[frame], stored[frame], target))
        # These are no edits, so they must not become an instance's overrides or end a binding.
        draft.written.clear()
        yield


declare_keys(NodeInfo, BreakpointHolders)
for writing in (UpdateStyles, MoveNodes, AlignNodes, AddAutoLayout, SetVisibility, *_STYLING_TOOLS):
    add_arguments(writing, AtBreakpoint, _writing)
for reading in (GetNodeInfo, ComputedStyles, Compass):
    add_arguments(reading, AtBreakpoint, _reading)
