"""Tools that move, copy, delete and align nodes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from centina_lab.core.components.duplicating import as_instances
from centina_lab.core.editing import positioning
from centina_lab.core.editing.inheriting import inherited_by, inherited_rotation, keep_inherited, turn_by
from centina_lab.core.editing.positioning import Box, is_movable, move_by, pin, set_flowing
from centina_lab.core.editing.reordering import Reordering, Step
from centina_lab.core.editing.structure import copy_subtrees, default_slot, holds_children, is_drawing
from centina_lab.core.editing.styling import restyle, without_nulls
from centina_lab.core.markup.mapping import OUT_OF_FLOW, flow_of, is_shape
from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.geometry import Rect
from centina_lab.core.model.messages import MessageType
from centina_lab.core.model.values import Number
from centina_lab.core.tools.registry import Args, Effect, Ids, Index, tool
from centina_lab.core.tools.results import AffectedIds, MeasuredNodes, measured
from centina_lab.core.tools.vocabulary import NodeId
from centina_lab.core.workspace.call import Call
from centina_lab.core.workspace.placement import clear_spot

_FREE_FLOWS = ("page", "absolute")
_ALIGNMENTS = {"left": (0, 0), "center": (0, 0.5), "right": (0, 1), "top": (1, 0), "middle": (1, 0.5), "bottom": (1, 1)}
"""The axis of each alignment, and the share of the spare room that goes before the node."""

NOT_A_SIBLING = MessageType(
    "not-a-sibling",
    agent="{sibling} is not another child of {parent}.",
    fix="Name a sibling-to-be, or use index.",
    person="The layers have moved in the meantime. Drag “{name}” again.",
)
INSIDE_ITSELF = MessageType(
    "moved-inside-itself",
    agent="{name!r} would end up inside itself, a cycle.",
    fix="Choose a parent outside {id}.",
    person="“{name}” cannot go inside itself. Drop it on another layer.",
)
HOLDS_NO_CHILDREN = MessageType(
    "holds-no-children",
    agent="A node of type {type} holds no others.",
    fix="Choose a box.",
    person="“{name}” cannot hold other layers. Drop them on a frame.",
)
HOLDS_LOCKED = MessageType(
    "holds-locked",
    agent="It holds {name!r} ({id}), which is locked.",
    fix="Ask the person, or unlock it with set_locked.",
    person="It holds “{name}”, which is locked. Unlock it in Layers first.",
)
NOTHING_TO_ALIGN_WITH = MessageType(
    "nothing-to-align-with",
    agent="One top-level node has nothing to align with.",
    fix="Name two or more.",
    person="One top-level layer has nothing to align with. Select two or more.",
)
PLACED_BY_LAYOUT = MessageType(
    "placed-by-layout",
    agent="{name!r} is placed by its parent's layout.",
    fix="Set the parent's flex.align or flex.justify, or the node's layout.alignSelf.",
    person="“{name}” is placed by the layout of its frame. Select the frame, and change the alignment there.",
)


class Move(Args):
    """Where one node goes."""

    id: str
    x: Annotated[Number | None, Field(description="From the parent's corner.")] = None
    y: Number | None = None
    dx: Annotated[Number | None, Field(description="A distance, instead of x.")] = None
    dy: Number | None = None
    parent_id: Annotated[str | None, Field(description="A box, or the page's id for the top level.")] = None
    index: Index | None = None
    before: NodeId | None = None
    after: NodeId | None = None


class MoveNodes(Args):
    """The arguments of `move_nodes`."""

    moves: Annotated[list[Move], Field(min_length=1)]
    visible_order: Annotated[bool, Field(description="Reorder as shown, despite CSS order or grid cells.")] = False


@tool("core", Effect.WRITE)
async def move_nodes(call: Call, args: MoveNodes) -> MeasuredNodes:
    """Position nodes, move them to another parent, or reorder them by index or before/after a sibling. Ids stay.
    x, y, dx or dy frees a node from its parent's flow. The parent may be on another page.
    """
    with_paths = ((f"moves[{index}].", _into_slot(call, move)) for index, move in enumerate(args.moves))
    moves = [(path, move) for path, move in with_paths if _check_move(call, move, path)]
    reparented = [move.id for _, move in moves if move.parent_id or move.before or move.after]
    before = await positioning.boxes(call, reparented)
    inherited = {id: inherited_by(call.draft, id) for id in reparented}
    angles = {id: inherited_rotation(call.draft, id) for id in reparented}
    pinned: dict[str, Box] = {}
    distances: dict[str, tuple[float, float]] = {}
    old_pages = {move.id: call.draft.page_of(move.id) for _, move in moves}
    steps = {path: step for path, move in moves if (step := _step(call, move, args.visible_order))}
    reordering = await Reordering.begin(call, list(steps.values()))
    for path, move in moves:
        old_parent = call.draft.parent(move.id)
        if not _reorder(call, move, path, is_step=path in steps):
            continue
        distance = move.dx or 0, move.dy or 0
        parent = call.draft.parent(move.id)
        if parent == old_parent:
            if any(distance):
                distances[move.id] = distance
        elif _stays_free(call, move, parent):
            positioning.free_in_new_parent(call, move.id)
            turn_by(call, move.id, angles[move.id] - inherited_rotation(call.draft, move.id))
            if move.id in before and call.draft.page_of(move.id) == old_pages[move.id]:
                pinned[move.id] = positioning.moved(before[move.id], *distance)
        else:
            set_flowing(call, move.id)
        if parent != old_parent:
            keep_inherited(call, move.id, inherited[move.id])
    call.check()
    await reordering.finish(call, visibly=args.visible_order)
    await pin(call, pinned)
    await move_by(call, distances)
    await _land_on_new_pages(call, {id: box for id, box in before.items() if call.draft.page_of(id) != old_pages[id]})
    dropped = {}
    for path, move in moves:
        layout = without_nulls({"x": move.x, "y": move.y})
        if layout:
            dropped[move.id] = await restyle(call, move.id, {"layout": layout}, path)
    return await measured(call, (move.id for _, move in moves), dropped)


async def _land_on_new_pages(call: Call, arrivals: dict[str, Box]) -> None:
    """Put the nodes that came to the top level of another page clear of what is there, as far apart as they were."""
    draft = call.draft
    for page in {draft.parent(id) for id in arrivals if draft.is_root(id)}:
        boxes = {id: box for id, box in arrivals.items() if draft.parent(id) == page}
        area = Rect.around(box.rect for box in boxes.values())
        others = await call.rects(id for id in draft.children(page) if id not in boxes)
        taken = [rect for rect in others.values() if rect]
        left = area.x
        if any(map(area.overlaps, taken)):
            [(left, _)] = clear_spot([area], taken, None, None, area.y)
        await pin(call, {id: positioning.moved(box, left - area.x, 0) for id, box in boxes.items()})


def _check_move(call: Call, move: Move, path: str) -> bool:
    """Refuse what is wrong with the arguments of a move, and say whether it can go ahead."""
    problems = len(call.problems)
    given = {name for name, value in move.given().items() if value is not None} - {"id"}
    call.find(move.id, f"{path}id", edit=True)
    source_page = call.edited_page
    call.edited_page = None  # Where a node goes may be another page.
    if move.parent_id is not None:
        call.find(move.parent_id, f"{path}parentId", edit=True, pages=True)
    for name, sibling in (("before", move.before), ("after", move.after)):
        if sibling is not None and call.find(sibling, path + name):
            call.find(call.draft.parent(sibling), path + name, edit=True, pages=True)
    call.edited_page = source_page
    for rivals in ({"index", "before", "after"}, {"x", "dx"}, {"y", "dy"}):
        both = sorted(given & rivals)
        if len(both) > 1:
            call.refuse(path + both[1], f"{' and '.join(both)} say the same thing.", "Give one of them.")
    if not given:
        call.refuse(path.rstrip("."), "It says nothing to do.", "Give x, y, dx, dy, parentId, index, before or after.")
    return len(call.problems) == problems


def _step(call: Call, move: Move, visible_order: bool) -> Step | None:
    """Say where in a flow a move puts its node, if it does. In the visible order, a parent alone means its end."""
    sibling = move.before or move.after
    goes_last = visible_order and all(each is None for each in (move.index, move.x, move.y, move.dx, move.dy))
    if not (sibling or goes_last):
        return None
    return Step(move.id, move.parent_id or call.draft.parent(sibling or move.id), move.before, move.after)


def _into_slot(call: Call, move: Move) -> Move:
    """Send a move into an instance to its default slot."""
    slot = default_slot(call.draft, move.parent_id) if move.parent_id and move.parent_id in call.draft else None
    return move.model_copy(update={"parent_id": slot}) if slot else move


def _reorder(call: Call, move: Move, path: str, *, is_step: bool) -> bool:
    """Give a node its new parent and place, and say whether that was possible."""
    draft = call.draft
    sibling = move.before or move.after
    parent = move.parent_id or draft.parent(sibling or move.id)
    if not _check_new_parent(call, move, parent, path):
        return False
    siblings = draft.children(parent)
    index = len(siblings) if is_step else move.index
    if sibling:
        index = [id for id in siblings if id != move.id].index(sibling)
        if move.after:
            index += 1
    is_there = move.id in siblings and (index is None or siblings.index(move.id) == min(index, len(siblings) - 1))
    if not is_there:
        draft.update(move.id, {"place": draft.places(parent, index, without=[move.id])[0]})
    return True


def _check_new_parent(call: Call, move: Move, parent: str, path: str) -> bool:
    """Refuse a parent that cannot take the node, and say whether it can."""
    draft = call.draft
    node = draft[move.id]
    sibling = move.before or move.after
    if move.parent_id:
        path += "parentId"
    else:
        path += "before" if move.before else "after"
    if sibling == move.id or (sibling and draft.parent(sibling) != parent):
        call.refuse(path, NOT_A_SIBLING(id=move.id, name=node["name"], sibling=sibling, parent=parent))
    elif move.id in draft.lineage(parent):
        call.refuse(path, INSIDE_ITSELF(id=move.id, name=node["name"]))
    elif not holds_children(draft[parent]):
        call.refuse(path, HOLDS_NO_CHILDREN(id=parent, name=draft[parent]["name"], type=draft[parent]["type"]))
    elif parent != draft.parent(move.id) and is_shape(node) != is_drawing(draft[parent]):
        call.refuse(path, "Shapes belong in an SVG, and only shapes do.", "Move the whole SVG instead.")
    else:
        return True
    return False


def _stays_free(call: Call, move: Move, parent: str) -> bool:
    """Say whether a node stays out of its new parent's flow: there is none, or the move says where it goes."""
    placed = any(value is not None for value in (move.x, move.y, move.dx, move.dy))
    ordered = move.index is not None or move.before or move.after
    was_absolute = call.draft[move.id].get("layout.position") in OUT_OF_FLOW
    return flow_of(call.draft[parent]) in _FREE_FLOWS or placed or (was_absolute and not ordered)


class NodeIds(Args):
    """The arguments of a tool that takes only nodes."""

    ids: Ids


class DuplicateNodes(NodeIds):
    """The arguments of `duplicate_nodes`."""

    instances: Annotated[bool, Field(description="A main's copy is an instance.")] = False


class DuplicatedNodes(TypedDict):
    """The copies. `newIds` repeats `ids`, and `idMap` gives the copy of every node inside too."""

    ids: list[str]
    newIds: list[str]
    idMap: dict[str, str]


@tool("core", Effect.WRITE)
async def duplicate_nodes(call: Call, args: DuplicateNodes) -> DuplicatedNodes:
    """Copy nodes with everything in them. A copy follows its original; a top-level one lands clear to its right."""
    draft = call.draft
    ids = draft.outermost(call.nodes(args.ids))
    call.nodes([draft.parent(id) for id in args.ids], edit=True, pages=True)
    roots = [id for id in ids if draft.is_root(id)]
    rects = await call.rects(draft.children(draft.parent(roots[0])) if roots else ())
    id_map: dict[str, str] = {}
    for id in ids:
        parent = draft.parent(id)
        id_map |= copy_subtrees(draft, [id], draft, parent, draft.children(parent).index(id) + 1, call.new_node_id)
        draft.update(id_map[id], {"locked": None})
    if args.instances:
        id_map = as_instances(draft, id_map)
    drawn = {id: rect for id in roots if (rect := rects[id])}
    if drawn:
        area = Rect.around(drawn.values())
        [(left, _)] = clear_spot([area], [rect for rect in rects.values() if rect], area, None, area.y)
        await move_by(call, {id_map[id]: (left - area.x, 0) for id in drawn})
    copies = [id_map[id] for id in ids]
    return {"ids": copies, "newIds": copies, "idMap": id_map}


class DeletedNodes(AffectedIds):
    """The outermost nodes that were deleted, and how many nodes went in all."""

    deleted: int


@tool("core", Effect.WRITE, destructive=True)
async def delete_nodes(call: Call, args: NodeIds) -> DeletedNodes:
    """Delete nodes with everything in them."""
    ids = call.draft.outermost(call.nodes(args.ids, edit=True))
    deleted = sum(delete_unlocked(call, id, f"ids[{args.ids.index(id)}]") for id in ids)
    return {"ids": ids, "deleted": deleted}


def delete_unlocked(call: Call, id: str, path: str) -> int:
    """Delete a node or a page unless it holds a locked node, and count what went."""
    members = list(call.draft.subtree(id))
    locked = next((member for member in members if call.draft[member].get("locked")), None)
    if locked:
        call.refuse(path, HOLDS_LOCKED(id=locked, name=call.draft[locked]["name"]))
    call.draft.adopt(dict.fromkeys(members))
    return len(members)


class AlignNodes(Args):
    """The arguments of `align_nodes`."""

    ids: Ids
    align: Literal["left", "center", "right", "top", "middle", "bottom"] | None = None
    distribute: Literal["horizontal", "vertical"] | None = None


@tool("documents", Effect.WRITE)
async def align_nodes(call: Call, args: AlignNodes) -> MeasuredNodes:
    """Align nodes with each other, or one node in its parent, and/or space three or more evenly. They must be free:
    in a flex or grid parent, use its align and justify.
    """
    ids = call.draft.outermost(call.nodes(args.ids, edit=True))
    if not (args.align or args.distribute):
        raise ToolError("It says nothing to do.", fix="Give align, distribute or both.")
    if args.distribute and len(ids) < 3:
        raise ToolError("Spacing takes three nodes or more.", path="ids")
    if len(ids) == 1 and call.draft.is_root(ids[0]):
        raise ToolError(NOTHING_TO_ALIGN_WITH(), path="ids")
    found = await call.rects(ids if len(ids) > 1 else [*ids, call.draft.parent(ids[0])])
    for id in ids:
        if not is_movable(call, id):
            call.refuse(f"ids[{args.ids.index(id)}]", PLACED_BY_LAYOUT(id=id, name=call.draft[id]["name"]))
        elif found[id] is None:
            call.refuse(f"ids[{args.ids.index(id)}]", "It is hidden.", "Show it, or leave it out.")
    call.check()
    rects = {id: rect for id, rect in found.items() if rect}
    area = Rect.around(rects.values()) if len(ids) > 1 else rects[call.draft.parent(ids[0])]
    distances = {id: [0.0, 0.0] for id in ids}
    if args.align:
        axis, share = _ALIGNMENTS[args.align]
        for id in ids:
            spare = area[axis + 2] - rects[id][axis + 2]
            distances[id][axis] = area[axis] + spare * share - rects[id][axis]
    if args.distribute:
        axis = int(args.distribute == "vertical")
        for id, distance in _spread(ids, rects, area, axis):
            distances[id][axis] = distance
    await move_by(call, {id: (dx, dy) for id, (dx, dy) in distances.items()})
    return await measured(call, ids)


def _spread(ids: Sequence[str], rects: dict[str, Rect], area: Rect, axis: int) -> list[tuple[str, float]]:
    """Give the distance that each node must move along an axis, so that the gaps are equal."""
    gap = (area[axis + 2] - sum(rects[id][axis + 2] for id in ids)) / (len(ids) - 1)
    position, distances = area[axis], []
    for id in sorted(ids, key=lambda id: rects[id][axis]):
        distances.append((id, position - rects[id][axis]))
        position += rects[id][axis + 2] + gap
    return distances
