"""Adds a clip's nodes to a document, at the landings that `landing` has found."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from centina_lab.core.editing import positioning
from centina_lab.core.editing.inheriting import keep_inherited
from centina_lab.core.editing.positioning import AXES, fixed, set_flowing, set_free, write_fields
from centina_lab.core.editing.structure import copy_attachments, is_drawing
from centina_lab.core.markup.editing import is_free
from centina_lab.core.markup.mapping import flow_of, is_shape
from centina_lab.core.model.document import Document, Draft
from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.geometry import Rect, rounded
from centina_lab.core.model.renames import Renames
from centina_lab.core.tools.arranging import delete_unlocked
from centina_lab.core.variables.adoption import adopt_variables
from centina_lab.core.workspace.call import Call
from centina_lab.features.assets.library import folder_of, store_asset
from centina_lab.features.assets.references import asset_ids
from centina_lab.features.assets.rules import adopt_rules
from centina_lab.features.assets.uploads import decode_base64
from centina_lab.features.clipboard.clips import MAX_ASSET_BYTES, Clip, on_a_page
from centina_lab.features.clipboard.components import add_copies
from centina_lab.features.clipboard.cuts import move_back
from centina_lab.features.clipboard.landing import Landing, Origin, Point
from centina_lab.plugins import MessageType, Record

_FREE_FLOWS = ("page", "absolute")

NOTHING_TO_ATTACH_TO = MessageType(
    "nothing-to-attach-to",
    agent="{name!r} was not pasted, because what it is attached to is not here. Copy them together.",
    person="“{name}” was not pasted, because what it is attached to is not here. Copy them together.",
)


async def paste(call: Call, clip: Clip, source: Document, landing: Landing, at: Point | None = None) -> list[str]:
    """Add a clip's nodes, and return the top ones. `at` is their corner in the parent, in place of the landing's."""
    draft = call.draft
    origins = {origin.id: origin for origin in clip.origins()}
    parents = {id: landing.parent or origin.parent for id, origin in origins.items()}
    if any(is_shape(source[id]) != is_drawing(draft[parent]) for id, parent in parents.items()):
        problem = "SVG shapes can be pasted only into an SVG, and nothing else can."
        raise ToolError(problem, fix="Copy the whole SVG, or choose another parent.", path="parentId")
    for asset in clip.assets:
        await store_asset(call, decode_base64(asset.data), asset.name)
    renames = adopt_variables(draft, clip.variables, clip.collections)
    follow = adopt_rules(draft, [renames.record(each) for each in clip.rules])
    id_map = await _add_nodes(call, clip, source, _places(draft, clip, parents, landing), renames, follow)
    roots = {id_map[root.id]: root for root in clip.roots if id_map[root.id] in draft}
    if left_out := [source[root.id]["name"] for root in clip.roots if id_map[root.id] not in roots]:
        if not roots:
            raise ToolError(NOTHING_TO_ATTACH_TO(name=left_out[0]), path="clip")
        draft.warnings += (NOTHING_TO_ATTACH_TO(name=name) for name in left_out)
    for id, root in roots.items():
        draft.update(id, {"locked": None})
        keep_inherited(call, id, renames.fields(root.inherited))
    pasted = [id for root in roots for id in draft.subtree(root)]
    draft.adopt({id: follow(draft[id]) for id in pasted})
    used = set(asset_ids(draft[id] for id in pasted))
    if lacking := [id for id in used if folder_of(call).find(id) is None]:
        fix = f"A clip carries {MAX_ASSET_BYTES >> 20} MiB of them: copy fewer nodes at a time."
        raise ToolError(f"{len(lacking)} of the images are neither in the clip nor here.", fix=fix, path="clip")
    boxes = {id: origins[root.id] for id, root in roots.items() if not is_shape(draft[id])}
    if boxes and (at or landing.corner):
        await _place_freely(call, {id: origin.rect for id, origin in boxes.items()}, landing.corner, at)
    elif landing.parent:
        _join_flow(call, boxes)
    if landing.replaces and landing.replaces in draft:
        delete_unlocked(call, landing.replaces, "selection")
    return list(roots)


def _places(draft: Draft, clip: Clip, parents: Mapping[str, str], landing: Landing) -> dict[str, list[str]]:
    """Return the place of each top node. One that comes back to its parent and follows no other gets its old place."""
    places: dict[str, list[str]] = {}
    after = set(landing.after)
    for parent in dict.fromkeys(parents.values()):
        ids = [id for id in parents if parents[id] == parent]
        index = max((number + 1 for number, id in enumerate(draft.children(parent)) if id in after), default=None)
        if index is None and landing.parent is None and not any(id in draft for id in ids):
            places |= {id: [parent, clip.nodes[id]["place"][1]] for id in ids}
        else:
            places |= zip(ids, draft.places(parent, landing.index if index is None else index, len(ids)), strict=True)
    return places


async def _add_nodes(
    call: Call,
    clip: Clip,
    source: Document,
    places: Mapping[str, list[str]],
    renames: Renames,
    follow: Callable[[Record], Record],
) -> dict[str, str]:
    """Move cut nodes back, or else add copies. Return the id that each of the clip's nodes has now."""
    roots = [root.id for root in clip.roots]
    if move_back(call, places, clip.nodes):
        renames.apply(call.draft, [id for id in clip.nodes if id in call.draft])
        return {id: id for id in clip.nodes}
    source.adopt({id: renames.fields(source[id]) for id in clip.nodes})
    originals_are_here = any(id in call.draft for id in roots)
    carried = on_a_page({id: follow(renames.fields(layer)) for id, layer in clip.components.items()})
    id_map = await add_copies(call, source, carried, {id: places[id] for id in roots})
    if not originals_are_here:
        copy_attachments(call.draft, clip.attached, id_map)
    return id_map


def _join_flow(call: Call, origins: Mapping[str, Origin]) -> None:
    """Let the new parent place pasted nodes. One that was lifted out of a flow stays out of this one."""
    for id, origin in origins.items():
        if flow_of(call.draft[call.draft.parent(id)]) in _FREE_FLOWS:
            continue
        if origin.flow not in _FREE_FLOWS and is_free(call.scene, id):
            set_free(call, id)
        else:
            set_flowing(call, id)


async def _place_freely(call: Call, rects: Mapping[str, Rect], corner: Point | None, at: Point | None) -> None:
    """Give pasted nodes the sizes that they had, and keep their distances from one another."""
    draft = call.draft
    area = Rect.around(rects.values())
    for id, rect in rects.items():
        set_free(call, id)
        stretches = any(
            (positioning.anchor_of(draft[id], axis) or {}).get("mode") in ("both", "scale") for axis in AXES
        )
        if at or stretches or draft.is_root(id):
            x, y = at or (0, 0)
            spot = {"layout.x": rounded(x + rect.x - area.x), "layout.y": rounded(y + rect.y - area.y)}
            write_fields(call, id, {**spot, "layout.constraints": None})
    # The room that is left to the right of a text decides where it wraps, so the place comes before the size.
    if corner and not at:
        await _move_corner(call, rects, corner)
    for axis in AXES:
        for id, now in (await call.rects(rects)).items():
            copied = rects[id][axis.index_ + 2]
            # A rotated node's rectangle is not its size.
            is_turned = any("layout.rotation" in draft[up] for up in draft.lineage(id))
            if now and copied and abs(now[axis.index_ + 2] - copied) > 0.5 and not is_turned:
                write_fields(call, id, {"layout.boxSizing": "border-box", axis.size: fixed(copied)})
    if corner and not at:
        await _move_corner(call, rects, corner)


async def _move_corner(call: Call, rects: Mapping[str, Rect], corner: Point) -> None:
    area = Rect.around(rects.values())
    for id, box in (await positioning.boxes(call, rects)).items():
        wanted = rects[id].moved(corner[0] - area.x, corner[1] - area.y)
        positioning.shift(call, id, box, wanted.x - box.rect.x, wanted.y - box.rect.y)
