"""The frame beside a page that holds its new mains, each in a box that stands in for where it came from.

What a main inherits is on that box. On the main itself, it would reach the instances too.
"""

from __future__ import annotations

import math

from centina_lab.core.editing.inheriting import inherited_by
from centina_lab.core.markup.conditions import REM
from centina_lab.core.markup.mapping import flow_of, window_of
from centina_lab.core.model.records import patched
from centina_lab.core.render.queries import COMPUTED, PropertyNames
from centina_lab.plugins import Call, Record, Records, new_id

_SPACE = 24
_WHITE = [{"type": "solid", "color": "#ffffff"}]
_INHERITED = {
    "list-style-type": "disc",
    "white-space": "normal",
    "border-collapse": "separate",
    "border-spacing": "0px",
    REM: "16px",
}
"""Inherited properties that have no field, each with the value that need not be written."""
_SIZES = ("layout.width", "layout.maxWidth", "layout.minWidth")


def new_sheet(records: Records, id: str) -> Record:
    """The frame for the mains from a node's top-level frame. It is as wide, so the same breakpoints hold."""
    return {
        "kind": "node",
        "type": "box",
        "name": "Components",
        "layout.width": {"mode": "fixed", "value": window_of(records[records.root_of(id)])[0]},
        "layout.boxSizing": "content-box",
        "layout.padding": {"top": 0, "right": 2 * _SPACE, "bottom": 0, "left": 0},
        "layout.mode": "flex",
        "flex.align": "start",
        "flex.gap": _SPACE,
        "flex.wrap": True,
    }


def sheet_like(records: Records, page: str, sheet: Record) -> str | None:
    """The frame on a page that was made as this one is, if there is one to add to."""
    frames = (id for id in records.children(page) if "locked" not in records[id] and "component" not in records[id])
    return next((id for id in frames if sheet.items() <= records[id].items()), None)


async def stand_in(call: Call, id: str, name: str) -> tuple[str, Record]:
    """A new box with the width, the backdrop and the type that a node has around it, and that box's id."""
    draft = call.draft
    node, parent = draft[id], draft.parent(id)
    around = [draft[up] for up in draft.lineage(id)[1:-1]]
    inherited = inherited_by(draft, id)
    raw = dict(inherited["style.rawCss"])
    if around:
        names = PropertyNames(properties=[*_INHERITED, "font-size"])
        computed = (await call.ask_each(COMPUTED, [parent], names))[parent] or {}
        raw |= {name: value for name, value in computed.items() if value not in ("", _INHERITED.get(name))}
        if size := raw.pop("font-size", None):
            inherited["textStyle.fontSize"] = float(size.removesuffix("px"))
    is_share = any("%" in str(node.get(field, "")) for field in _SIZES) and around
    measured = parent if is_share else id
    rect = (await call.rects([measured]))[measured]
    if node.get("tag") == "tr":
        raw["display"] = "table"
    box = {
        **inherited,
        "kind": "node",
        "type": "box",
        "name": f"{name} backdrop",
        "layout.mode": "grid" if flow_of(draft[parent]) in ("row", "column", "grid") else None,
        "layout.width": {"mode": "fixed", "value": math.ceil(rect.width) + 2 * _SPACE} if rect else None,
        "layout.boxSizing": "border-box",
        "layout.padding": _SPACE,
        "style.fills": _backdrop(around),
        "style.rawCss": {**raw, "max-width": f"calc(100% + {2 * _SPACE}px)", "flex-shrink": "0"},
        "modes": {key: mode for each in (*reversed(around), node) for key, mode in each.get("modes", {}).items()}
        or None,
    }
    return new_id(), patched({}, box)


def _backdrop(around: list[Record]) -> list[Record]:
    """The fills of a node's ancestors, laid over each other, since the nearest may be translucent."""
    fills = [fill for each in reversed(around) for fill in each.get("style.fills", ()) if fill["type"] != "image"]
    return (_WHITE + fills)[-3:]
