"""Tools that group and ungroup nodes, and that lay a box out as it is drawn."""

from __future__ import annotations

from itertools import pairwise
from typing import Annotated, Any, Literal, NotRequired

from pydantic import Field

from centina_lab.core.editing import auto_layout, positioning
from centina_lab.core.editing.groups import fit_to_contents, is_group, make_group
from centina_lab.core.editing.inside import revealed
from centina_lab.core.editing.positioning import AXES, Box, fixed, free_in_new_parent, is_movable
from centina_lab.core.editing.rearranging import carrying_other_places, telling_of_lost_variables
from centina_lab.core.editing.structure import holds_children, is_drawing
from centina_lab.core.editing.ungrouping import ungroup
from centina_lab.core.markup.mapping import flow_of, is_shape
from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.geometry import Rect, rounded
from centina_lab.core.model.instances import is_derived
from centina_lab.core.model.messages import MessageType
from centina_lab.core.model.records import new_id
from centina_lab.core.model.schema import SIDES, LayoutMode
from centina_lab.core.render.queries import COMPUTED, PropertyNames
from centina_lab.core.tools.arranging import NodeIds
from centina_lab.core.tools.nodes import Name
from centina_lab.core.tools.registry import Args, Effect, Ids, tool, tool_keywords
from centina_lab.core.tools.results import AffectedIds, CreatedNode, MeasuredNodes, created, measured
from centina_lab.core.workspace.call import Call

DIFFERENT_PARENTS = MessageType(
    "different-parents",
    agent="The nodes have different parents.",
    fix="Move them into one with move_nodes first.",
    person="These layers are in different frames. Drag them into one in Layers first.",
)
NOT_A_GROUP = MessageType(
    "not-a-group",
    agent="{name!r} is not a box with children.",
    person="“{name}” holds no layers, so there is nothing to ungroup.",
)
IS_A_WINDOW = MessageType(
    "is-a-window",
    agent="That frame is a page's window.",
    fix="Move what you need out with move_nodes.",
    person="“{name}” is a whole web page, and cannot be ungrouped. Drag what you need out of it in Layers.",
)
TAKES_NO_LAYOUT = MessageType(
    "takes-no-layout",
    agent="{name!r} is not a box whose children can be laid out.",
    fix="Wrap it with group_nodes and layoutMode auto.",
    person="“{name}” holds no layers that could be laid out. Select a frame, or several layers.",
)
ARRANGED_BY_MAIN = MessageType(
    "arranged-by-main",
    agent="{name!r} is an instance or in one, so its main arranges its children.",
    fix="Change the main, or use detach_instance first.",
    person="The main component arranges the layers of “{name}”. Change that, or choose Detach instance first.",
)

tool_keywords(add_auto_layout="stack flex grid infer tidy row column responsive")


def _check_own_children(call: Call, id: str, path: str) -> bool:
    """Refuse a box whose children come from a component, and say whether they are its own."""
    is_own = not is_derived(id) and "component" not in call.draft[id]
    if not is_own:
        call.refuse(path, ARRANGED_BY_MAIN(id=id, name=call.draft[id]["name"]))
    return is_own


class GroupNodes(Args):
    """The arguments of `group_nodes`."""

    ids: Ids
    name: Name | None = None
    layout_mode: Annotated[
        LayoutMode | Literal["auto"] | None, Field(description="Default: whatever keeps the look.")
    ] = None


@tool("documents", Effect.WRITE)
async def group_nodes(call: Call, args: GroupNodes) -> CreatedNode:
    """Put siblings into a new box, where they are. Free nodes become a group: its size follows them, and resizing it
    scales them. With layoutMode absolute it is a plain frame. With flex, they line up in the direction and with the gap
    that they roughly had. With auto, they are laid out as by add_auto_layout.
    """
    draft = call.draft
    chosen = set(draft.outermost(call.nodes(args.ids, edit=True)))
    parents = {draft.parent(id) for id in chosen}
    if len(parents) > 1:
        raise ToolError(DIFFERENT_PARENTS(), path="ids")
    parent = parents.pop()
    if any(map(is_derived, chosen)):
        _check_own_children(call, parent, "ids")
    call.check()
    ids = [id for id in draft.children(parent) if id in chosen]
    free = [id for id in ids if is_movable(call, id)]
    mode = args.layout_mode
    if mode == "auto" and await _is_pile(call, ids):
        mode = "flex"
    with revealed(call, [*draft.lineage(parent), *(() if mode in ("flex", "auto") else free)]):
        if is_drawing(draft[parent]):
            group = _wrap(call, ids, {"tag": "g"}, at=ids[-1])
        elif mode in ("block", "flex", "grid"):
            group = await _wrap_in_flow(call, ids, mode)
        elif mode == "absolute" or free == ids:
            with carrying_other_places(call, free):
                group = await _wrap_where_drawn(call, ids)
        elif mode is None and flow_of(draft[parent]) == "block":
            group = _wrap(call, ids, {"layout.mode": "block"}, at=ids[0])
        else:
            group = await _wrap_flow_items(call, ids)
    draft.update(group, {"name": args.name or "Group"})
    if draft[group].get("layout.mode") == "absolute" and mode == "auto":
        await auto_layout.lay_out(call, group, "flex", hugs=True)
    elif draft[group].get("layout.mode") == "absolute" and mode is None:
        await make_group(call, group)
    return await created(call, group)


async def _is_pile(call: Call, ids: list[str]) -> bool:
    """Return whether siblings lie exactly on one another, as pasted copies do, so that there is no layout to keep."""
    rects = [rect for rect in (await call.rects(ids)).values() if rect]
    return len(rects) > 1 and len(set(rects)) == 1


def _wrap(call: Call, ids: list[str], fields: dict[str, Any], *, at: str) -> str:
    """Put siblings into a new box, which takes the place of the one `at` among them."""
    draft = call.draft
    parent = draft.parent(at)
    [place] = draft.places(parent, draft.children(parent).index(at))
    group = new_id()
    draft.put(group, {"kind": "node", "type": "box", "name": "Group", "place": place, **fields})
    for id, inner in zip(ids, draft.places(group, None, len(ids)), strict=True):
        draft.update(id, {"place": inner})
    return group


async def _move_to(call: Call, id: str, corner: Rect) -> None:
    if box := (await positioning.boxes(call, [id])).get(id):
        positioning.shift(call, id, box, corner.x - box.rect.x, corner.y - box.rect.y)


async def _wrap_where_drawn(call: Call, ids: list[str]) -> str:
    """Put siblings into a box that just holds them, and in which they are free."""
    before = await positioning.boxes(call, ids)
    is_free = all(is_movable(call, id) for id in ids)
    group = _wrap(call, ids, {"layout.mode": "absolute"}, at=ids[-1 if is_free else 0])
    for id in ids:
        free_in_new_parent(call, id)
    if is_free:
        free_in_new_parent(call, group)
    if not before:
        return group
    area = Rect.around(box.rect for box in before.values())
    # A pixel to spare keeps the last word of a text on its line, until the box is fitted.
    size = {"layout.width": fixed(area.width + is_free), "layout.height": fixed(area.height)}
    call.draft.update(group, {**size, "layout.boxSizing": "border-box"})
    if is_free:
        await _move_to(call, group, area)
    await positioning.pin(call, before)
    await fit_to_contents(call, group)
    return group


async def _wrap_in_flow(call: Call, ids: list[str], mode: str) -> str:
    """Put siblings into a box that places them by its own rules."""
    before = await positioning.boxes(call, ids)
    is_free = all(is_movable(call, id) for id in ids)
    fields: dict[str, Any] = {"layout.mode": mode, **({"grid.columns": "repeat(2, 1fr)"} if mode == "grid" else {})}
    at = ids[-1 if is_free else 0]
    if mode == "flex" and before:
        ids, flex = _lined_up(ids, before)
        fields |= flex
    group = _wrap(call, ids, fields, at=at)
    for id in ids:
        positioning.set_flowing(call, id)
    if is_free:
        free_in_new_parent(call, group)
    if is_free and before:
        await _move_to(call, group, Rect.around(box.rect for box in before.values()))
    return group


def _lined_up(ids: list[str], boxes: dict[str, Box]) -> tuple[list[str], dict[str, Any]]:
    """Return siblings in the order of the one row or column that they roughly make, and its flex fields."""
    rects = [box.rect for box in boxes.values()]
    area = Rect.around(rects)
    is_row = area.width - max(rect.width for rect in rects) >= area.height - max(rect.height for rect in rects)
    start, size = (0, 2) if is_row else (1, 3)
    gaps = [b[start] - a[start] - a[size] for a, b in pairwise(sorted(rects, key=lambda rect: rect[start]))]
    gap = max(0, round(sum(gaps) / len(gaps))) if gaps else 0
    are_even = len({round(rect.height if is_row else rect.width) for rect in rects}) == 1 and len(rects) > 1
    flex = {"flex.direction": "row" if is_row else "column", "flex.gap": gap}
    ordered = sorted(ids, key=lambda id: boxes[id].rect[start] if id in boxes else float("inf"))
    return ordered, flex if are_even else {**flex, "flex.align": "start"}


async def _wrap_flow_items(call: Call, ids: list[str]) -> str:
    """Put items of a layout into a flex box that stands in for them there."""
    draft = call.draft
    if len(ids) == 1:
        return _wrap_one_item(call, ids[0])
    parent = draft.parent(ids[0])
    # What lies between the items would count as a gap.
    together = draft.places(parent, draft.children(parent).index(ids[0]) + 1, len(ids) - 1, without=ids[1:])
    for id, place in zip(ids[1:], together, strict=True):
        draft.update(id, {"place": place})
    before = await positioning.boxes(call, ids)
    margin = await _outer_margin(call, before)
    group = _wrap(call, ids, {"layout.mode": "flex"}, at=ids[0])
    draft.update(group, {"layout.margin": margin})
    if before:
        with telling_of_lost_variables(call, ids):
            await auto_layout.lay_out_as(call, group, _box_around(before), before, "flex", hugs=True)
        await auto_layout.tell_what_moved(call, before)
    return group


def _wrap_one_item(call: Call, id: str) -> str:
    record = call.draft[id]
    direction = "row" if flow_of(call.draft[call.draft.parent(id)]) == "row" else "column"
    taken_over = {name: record[name] for name in auto_layout.ITEM_FIELDS if name in record}
    filling = {axis.size: record[axis.size] for axis in AXES if record.get(axis.size) == {"mode": "fill"}}
    return _wrap(call, [id], {"layout.mode": "flex", "flex.direction": direction, **taken_over, **filling}, at=id)


def _box_around(boxes: dict[str, Box]) -> Box:
    """Return what a box that just holds these siblings would measure."""
    first = next(iter(boxes.values()))
    area = Rect.around(box.rect for box in boxes.values())
    across, down = first.spans
    return Box(area, (across._replace(size=area.width, trim=0), down._replace(size=area.height, trim=0)), first.axes)


async def _outer_margin(call: Call, boxes: dict[str, Box]) -> dict[str, float] | None:
    """Return the margins that some siblings have towards the outside, for the box that goes around them."""
    if not boxes:
        return None
    styles = await call.ask_each(COMPUTED, boxes, PropertyNames(properties=[f"margin-{side}" for side in SIDES]))
    margin = {}
    for side in SIDES:
        edge = {"top": "y", "left": "x"}.get(side, side)
        edges = {id: getattr(box.rect, edge) for id, box in boxes.items()}
        outermost = (min if side in ("top", "left") else max)(edges, key=edges.__getitem__)
        value = (styles[outermost] or {})[f"margin-{side}"]
        margin[side] = rounded(float(value.removesuffix("px"))) if value.endswith("px") else 0
    return margin if any(margin.values()) else None


class UngroupNodes(NodeIds):
    """The arguments of `ungroup_nodes`."""


class Ungrouped(AffectedIds):
    """The children that were set free."""

    backgrounds: NotRequired[list[str]]
    """The new boxes that keep the fills, borders and shadows of the ungrouped ones."""


@tool("documents", Effect.WRITE, destructive=True)
async def ungroup_nodes(call: Call, args: UngroupNodes) -> Ungrouped:
    """Replace boxes by their children, which keep their look: they take over the rotation, opacity, text style and the
    like. A box's own paint stays as a new box behind them. `warnings` says what could not be kept.
    """
    draft = call.draft
    freed: list[str] = []
    backgrounds: list[str] = []
    for index, group in enumerate(call.nodes(args.ids, edit=True)):
        path = f"ids[{index}]"
        if group not in draft:  # It has gone with an earlier one, to which it was attached.
            continue
        children = list(draft.children(group))
        if draft[group]["type"] != "box" or not children:
            call.refuse(path, NOT_A_GROUP(id=group, name=draft[group]["name"]))
        elif "viewport" in draft[group]:
            call.refuse(path, IS_A_WINDOW(id=group, name=draft[group]["name"]))
        elif _check_own_children(call, group, path) and all(call.find(id, path, edit=True) for id in children):
            with carrying_other_places(call, children):
                backgrounds += filter(None, [await ungroup(call, group)])
            freed += children
    reply: Ungrouped = {"ids": [id for id in freed if id in draft]}
    if backgrounds:
        reply["backgrounds"] = backgrounds
    return reply


class AddAutoLayout(Args):
    """The arguments of `add_auto_layout`."""

    ids: Ids
    mode: Annotated[Literal["flex", "grid"] | None, Field(description="Default: whichever fits.")] = None


@tool("documents", Effect.WRITE)
async def add_auto_layout(call: Call, args: AddAutoLayout) -> MeasuredNodes:
    """Give boxes the flex or grid layout that their children are drawn in: direction, order, gap, padding and
    alignment are measured. Rows within a column get a box of their own, and backgrounds stay free. `warnings` says if
    anything moved. To remove a layout and keep the picture, set layout.mode to absolute.
    """
    ids = call.nodes(args.ids, edit=True)
    for id in ids:
        record, path = call.draft[id], f"ids[{args.ids.index(id)}]"
        if record["type"] != "box" or is_shape(record) or not holds_children(record):
            call.refuse(path, TAKES_NO_LAYOUT(id=id, name=record["name"]))
        elif _check_own_children(call, id, path):
            await auto_layout.lay_out(call, id, args.mode, hugs=is_group(record))
    return await measured(call, ids)
