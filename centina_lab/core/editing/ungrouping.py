"""Replaces a box by its children. They take over what the box did to their look, so that the picture stays."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from centina_lab.core.editing import positioning
from centina_lab.core.editing.auto_layout import ITEM_FIELDS, tell_what_moved
from centina_lab.core.editing.inheriting import INHERITED_RAW, beneath_style, own_type, turn_by
from centina_lab.core.editing.inside import rect_inside, revealed, size_of, turned_bounds
from centina_lab.core.editing.positioning import Box, is_movable, write_fields
from centina_lab.core.editing.stacks import Item, overlapping_pairs
from centina_lab.core.markup.css_text import length
from centina_lab.core.markup.hooks import node_css
from centina_lab.core.markup.mapping import is_shape
from centina_lab.core.model.geometry import Rect, rounded
from centina_lab.core.model.messages import MessageType, name_some
from centina_lab.core.model.records import Record, new_id
from centina_lab.core.model.values import as_color, as_number, tidy
from centina_lab.core.render.queries import COMPUTED, PropertyNames
from centina_lab.core.workspace.call import Call

_RAW = "style.rawCss"
_PAINT = {
    "style.fills": "fill",
    "style.border": "border",
    "style.shadows": "shadow",
    "style.effectStyle": "effect style",
    "style.backdropBlur": "background blur",
}
"""What a box draws by itself, and what a person calls it."""
_RAW_PAINT = ("background", "border", "outline", "box-shadow", "backdrop-filter")
_RAW_LAYOUT = ("align-", "justify-", "place-", "flex", "grid", "display", "isolation", "position", "margin", "padding")
_EFFECTS = {"style.opacity": "opacity", "style.blur": "blur", "style.blendMode": "blend mode"}
"""What a box applies to its contents as one picture."""
_TYPE: dict[str, tuple[str, Callable[[str], Any]]] = {
    "font-size": ("textStyle.fontSize", as_number),
    "font-weight": ("textStyle.fontWeight", as_number),
    "font-family": ("textStyle.fontFamily", str),
    "color": ("textStyle.color", as_color),
}
"""What can differ once it is set on a child and not inherited, as with a heading's size or one in `em`."""

NOT_KEPT = MessageType(
    "ungrouping-lost",
    agent="The children of {name!r} could not take over its {what}.",
    person="The layers of “{name}” could not take over its {what}. Undo brings the group back.",
)
OVERLAPS_DIFFER = MessageType(
    "ungrouping-overlaps",
    agent="Each child of {name!r} has its {what} now, so they look different where they overlap.",
    person="Each layer of “{name}” has its {what} now, so they look different where they overlap."
    " Undo brings the group back.",
)
CLIPPED_ALONE = MessageType(
    "ungrouping-clipped",
    agent="{name!r} cut off {names}. A clip-path in rawCss does that now.",
    person="“{name}” cut off {names}. To see the rest, remove clip-path under Other styles.",
)


async def ungroup(call: Call, group: str) -> str | None:
    """Put a box's children in its place. If its own paint stays, as a new box behind them, return that."""
    draft = call.draft
    record, parent, children = draft[group], draft.parent(group), list(draft.children(group))
    is_free = is_movable(call, group) or "layout.rotation" in record or all(is_movable(call, id) for id in children)
    free = [id for id in children if is_free or is_movable(call, id)]
    neighbours = [id for id in draft.children(parent) if id != group and not is_movable(call, group)]
    with revealed(call, [*draft.lineage(group), *(id for id in children if is_movable(call, id))]):
        before = await positioning.boxes(call, [group, *children, *neighbours])
        frame = before.pop(group, None)
        rects = {id: rect_inside(frame, before[id]) for id in children if frame and id in before}
        styles = await _type_of(call, children)
        lost = list(_never_kept(record))
        background = _add_background(call, group) if is_free and not is_shape(record) else None
        if background and frame:
            children.insert(0, background)
            free.append(background)
        else:
            lost += [word for name, word in _PAINT.items() if name in record]
            lost += [name for name in record.get(_RAW, ()) if name.startswith(_RAW_PAINT)]
        if frame and _clips(record):
            lost += _clip_each(call, record, frame, rects)
        _tell_of_overlaps(call, record, rects, has_background=background is not None)
        places = draft.places(parent, draft.children(parent).index(group), len(children))
        for id, place in zip(children, places, strict=True):
            lost += _hand_down(call, record, id)
            draft.update(id, {"place": place})
        draft.delete(group)
        for id in free:
            draft.update(id, dict.fromkeys(ITEM_FIELDS))
            positioning.free_in_new_parent(call, id)
        await _keep_type(call, styles)
        pinned = {**before, background: frame} if background and frame else before
        await positioning.pin(call, {id: pinned[id] for id in free if id in pinned})
        await tell_what_moved(call, {id: box for id, box in before.items() if id in draft})
    for id in children:
        if id in draft:
            _hand_down_hiding(call, record, id)
    if lost:
        draft.warnings.append(NOT_KEPT(name=record["name"], what=name_some(lost, quotes="")))
    return background


def _never_kept(group: Record) -> Iterator[str]:
    """Name what a box has that means something else, or nothing, on each of its children."""
    if "variants" in group:
        yield "states and breakpoints"
    if "attrs.href" in group:
        yield "link"
    for feature in node_css:
        yield from (name.partition(".")[0] for name in sorted(feature.fields) if name in group)
    handled = (*INHERITED_RAW, *_RAW_PAINT, *_RAW_LAYOUT, "filter", "overflow")
    yield from (name for name in group.get(_RAW, ()) if not name.startswith(handled))


def _add_background(call: Call, group: str) -> str | None:
    """Add a box that draws what the group draws by itself, if that is anything."""
    record = call.draft[group]
    raw = {name: value for name, value in record.get(_RAW, {}).items() if name.startswith(_RAW_PAINT)}
    if not raw and _PAINT.keys().isdisjoint(record):
        return None
    paint = {name: record[name] for name in (*_PAINT, "style.radius") if name in record}
    [place] = call.draft.places(group, 0)
    id = new_id()
    box = {"kind": "node", "type": "box", "name": f"{record['name']} background", "place": place}
    call.draft.put(id, {**box, "layout.mode": "absolute", "layout.boxSizing": "border-box", **paint})
    call.draft.update(id, {_RAW: raw or None})
    return id


def _hand_down(call: Call, group: Record, id: str) -> list[str]:
    """Give a child what its group did to it, and name what it cannot take."""
    child = call.draft[id]
    passed = {
        name: group[name] for name in group if name.startswith(("textStyle.", "style.blendMode", "layout.zIndex"))
    }
    passed, outer = beneath_style(call.draft, passed, group.get(_RAW, {}), child)
    fields: dict[str, Any] = {name: value for name, value in passed.items() if name not in child}
    turn_by(call, id, group.get("layout.rotation", 0))
    if "style.opacity" in group:
        fields["style.opacity"] = _product(group["style.opacity"], child.get("style.opacity", 1))
    if "style.blur" in group:
        fields["style.blur"] = _both_blurs(group["style.blur"], child.get("style.blur", 0))
    if "modes" in group:
        fields["modes"] = {**group["modes"], **child.get("modes", {})}
    own = child.get(_RAW, {})
    call.draft.update(id, fields)
    raw = {name: value for name, value in outer.items() if name.startswith(INHERITED_RAW)}
    if raw:
        # The child's own fields must still win over the raw CSS that it used to inherit.
        call.draft.update(id, {_RAW: raw})
        write_fields(call, id, own_type(child))
        own = {**call.draft[id].get(_RAW, {}), **own}
    if "filter" in outer:
        blur = f"blur({length(child['style.blur'])})" if "style.blur" in child else ""
        own = {**own, "filter": f"{own.get('filter', blur)} {outer['filter']}".strip()}
    call.draft.update(id, {_RAW: own or None})
    has_other_blend = "style.blendMode" in group and call.draft[id]["style.blendMode"] != group["style.blendMode"]
    return ["blend mode"] if has_other_blend else []


def _product(outer: float | str, own: float | str) -> float | str:
    if own == 1:
        return outer
    if isinstance(outer, str) or isinstance(own, str):
        return f"calc({outer} * {own})"
    return tidy(round(outer * own, 4))


def _both_blurs(outer: float | str, own: float | str) -> float | str:
    """Return the radius of one blur that does what two do in a row."""
    if not own:
        return outer
    if isinstance(outer, str) or isinstance(own, str):
        return f"calc(hypot({length(outer)}, {length(own)}))"
    return rounded(math.hypot(outer, own))


def _hand_down_hiding(call: Call, group: Record, id: str) -> None:
    """Let a child that shows be hidden whenever its group was. One that is hidden stays so."""
    child = call.draft[id]
    if "visible" not in child and ("visible" in group or "bindings.visible" not in child):
        call.draft.update(id, {name: group.get(name) for name in ("visible", "bindings.visible")})


async def _type_of(call: Call, ids: list[str]) -> dict[str, dict[str, str] | None]:
    return await call.ask_each(COMPUTED, ids, PropertyNames(properties=list(_TYPE)))


async def _keep_type(call: Call, before: Mapping[str, dict[str, str] | None]) -> None:
    for id, now in (await _type_of(call, list(before))).items():
        was = before[id]
        if was and now:
            changed = (name for name in _TYPE if was[name] and was[name] != now[name])
            write_fields(call, id, {_TYPE[name][0]: _TYPE[name][1](was[name]) for name in changed})


def _clips(group: Record) -> bool:
    raw = group.get(_RAW, {})
    return bool(group.get("clipsContent")) or any(raw[name] != "visible" for name in raw if name.startswith("overflow"))


def _clip_each(call: Call, group: Record, frame: Box, rects: Mapping[str, Rect]) -> list[str]:
    """Cut each child off where its group did. Name the loss if one cannot be."""
    width, height = size_of(frame)
    radius = group.get("style.radius", 0)
    clipped = []
    lost = []
    for id, rect in rects.items():
        child = call.draft[id]
        if not _is_cut(turned_bounds(rect, child), width, height, radius):
            continue
        raw = child.get(_RAW, {})
        if child.get("layout.rotation") or "clip-path" in raw or isinstance(radius, dict):
            lost.append("clipping")
            continue
        insets = (-rect.y, rect.right - width, rect.bottom - height, -rect.x)
        shape = " ".join(length(rounded(inset)) for inset in insets) + (f" round {length(radius)}" if radius else "")
        call.draft.update(id, {_RAW: {**raw, "clip-path": f"inset({shape})"}})
        clipped.append(id)
    if clipped:
        names = name_some(call.draft[id]["name"] for id in clipped)
        call.draft.warnings.append(CLIPPED_ALONE(id=clipped[0], name=group["name"], names=names))
    return lost


def _is_cut(rect: Rect, width: float, height: float, radius: Any) -> bool:
    """Return whether a rectangle reaches beyond a box of this size, or into one of its round corners."""
    radii = radius.values() if isinstance(radius, dict) else [radius]
    reach = min(max(math.inf if isinstance(each, str) else each for each in radii), width / 2, height / 2)
    across, down = min(rect.x, width - rect.right), min(rect.y, height - rect.bottom)
    in_corner = max(across, down) < reach and math.hypot(reach - across, reach - down) > reach + 0.5
    return min(across, down) < -0.5 or in_corner


def _tell_of_overlaps(call: Call, group: Record, rects: Mapping[str, Rect], *, has_background: bool) -> None:
    effects = [word for name, word in _EFFECTS.items() if group.get(name, 1) not in (1, "normal")]
    shown = [Item(id, turned_bounds(rect, call.draft[id])) for id, rect in rects.items()]
    if effects and shown and (has_background or any(overlapping_pairs(shown))):
        call.draft.warnings.append(OVERLAPS_DIFFER(name=group["name"], what=name_some(effects, quotes="")))
