"""Puts imported nodes in their place."""

from __future__ import annotations

import re

from centina_lab.core.markup.mapping import DEFAULT_WINDOW, OUT_OF_FLOW
from centina_lab.core.model.records import Record, patched
from centina_lab.core.model.values import tidy
from centina_lab.core.workspace.call import Call
from centina_lab.features.importer.html import Imported

_FULL_WIDTH_TAGS = ("section", "header", "main", "nav", "footer")


def as_top_level(record: Record) -> Record:
    """Return a node as it goes on the canvas itself, which has no width to offer. It gets no `x` and `y` here."""
    record = patched(record, dict.fromkeys(("layout.x", "layout.y", "layout.constraints", "spaceBefore")))
    if record.get("layout.position") in (*OUT_OF_FLOW, "sticky"):
        del record["layout.position"]
    if "component" in record or "layout.width" in record or "width" in record.get("style.rawCss", ()):
        return record
    if record["tag"] in _FULL_WIDTH_TAGS:
        record["layout.width"] = {"mode": "fixed", "value": DEFAULT_WINDOW[0]}
        if record.keys().isdisjoint(("layout.height", "layout.minHeight", "layout.maxWidth")):
            record["layout.boxSizing"] = "border-box"
        elif record.get("layout.boxSizing") != "border-box":
            record["layout.width"]["value"] -= _padding_across(record)
    elif record["tag"] == "svg" and record.keys().isdisjoint(("attrs.width", "attrs.height", "layout.height")):
        box = re.findall(r"-?\d{1,6}(?:\.\d+)?", record.get("attrs.viewBox", ""))
        if len(box) == 4:
            record["layout.width"] = {"mode": "fixed", "value": min(abs(tidy(float(box[2]))), DEFAULT_WINDOW[0])}
    return record


def _padding_across(record: Record) -> float:
    padding = record.get("layout.padding", 0)
    sides = [padding.get(side, 0) for side in ("left", "right")] if isinstance(padding, dict) else [padding] * 2
    return min(sum(side for side in sides if not isinstance(side, str)), DEFAULT_WINDOW[0])


async def insert(
    call: Call, imported: Imported, parent: str, index: int | None, x: float | None = None, y: float | None = None
) -> None:
    """Add the nodes to the draft, at `index` of a box or a page."""
    draft = call.draft
    holder = draft[parent]
    is_alone = holder["kind"] == "page" and len(imported.roots) == 1
    corner = await call.spot_for_any_size(parent, x, y) if is_alone else None
    tops = {}
    for id, place in zip(imported.roots, draft.places(parent, index, len(imported.roots)), strict=True):
        record = {**imported.nodes[id], "place": place}
        if holder["kind"] == "page":
            record = as_top_level(record)
        elif x is not None or y is not None:
            record = patched(record, {"layout.x": x, "layout.y": y, "layout.constraints": None})
            if holder.get("layout.mode") != "absolute" and record.get("layout.position") not in OUT_OF_FLOW:
                record["layout.position"] = "absolute"
                if holder.get("layout.position", "flow") == "flow":
                    draft.update(parent, {"layout.position": "relative"})
        tops[id] = record
    draft.add_subtrees(imported.nodes | tops)
    if holder["kind"] != "page":
        return
    written = {id: _written_position(imported.nodes[id]) for id in tops} if x is None and y is None else {}
    for id, position in written.items():
        draft.update(id, position)
    unplaced = [id for id in tops if not written.get(id)]
    if unplaced and corner:
        draft.update(unplaced[0], {"layout.x": corner[0], "layout.y": corner[1]})
    elif unplaced:
        await call.place_roots(unplaced, x=x, y=y)


def _written_position(record: Record) -> Record:
    """Return the place on the canvas that `position: absolute` gives with `left` and `top` in pixels."""
    position = {name: record.get(name) for name in ("layout.x", "layout.y")}
    in_pixels = all(type(each) in (int, float) for each in position.values())
    return position if in_pixels and record.get("layout.position") == "absolute" else {}
