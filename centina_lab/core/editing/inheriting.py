"""Works out what a node takes from its ancestors, and what it keeps when it leaves them."""

from __future__ import annotations

import math
from typing import Any

from centina_lab.core.editing.positioning import write_fields
from centina_lab.core.markup.longhands import overlaps
from centina_lab.core.model.document import Records
from centina_lab.core.model.records import Record, patched
from centina_lab.core.model.shared_styles import TEXT, style_fields, style_used, with_style_values
from centina_lab.core.model.values import tidy
from centina_lab.core.workspace.call import Call

INHERITED_RAW = ("--", "font", "color", "line-height", "letter-spacing", "text-align", "text-transform", "direction")
"""How the names of the raw properties start that a node hands down to those inside it."""


def inherited_type(records: Records, id: str) -> dict[str, Any]:
    """Return the text styles that a node's ancestors give it."""
    return {name: value for name, value in inherited_by(records, id).items() if name.startswith("textStyle.")}


def inherited_by(records: Records, id: str) -> dict[str, Any]:
    """Return the text styles and the raw CSS that a node's ancestors give it."""
    fields: dict[str, Any] = {}
    raw: dict[str, str] = {}
    for ancestor in (records[each] for each in reversed(records.lineage(id)[1:-1])):
        fields, raw = beneath_style(records, fields, raw, ancestor)
        fields |= {name: value for name, value in ancestor.items() if name.startswith("textStyle.")}
        raw |= {key: value for key, value in ancestor.get("style.rawCss", {}).items() if key.startswith(INHERITED_RAW)}
    fields, raw = beneath_style(records, fields, raw, records[id])
    return {**fields, "style.rawCss": raw}


def beneath_style(records: Records, fields: Record, raw: dict[str, str], node: Record) -> tuple[Record, dict[str, str]]:
    """Return the inherited fields and raw CSS that reach a node past its shared text style, if it has one.

    The rest would override that style, once the node held them itself.
    """
    style = style_used(records, node.get(TEXT.field))
    if style is None:
        return fields, raw
    reaching = patched(with_style_values(records, fields), dict.fromkeys([TEXT.field, *style_fields(style)]))
    hidden = [TEXT.parts[field] for field in style_fields(style)]
    return reaching, {name: value for name, value in raw.items() if not any(overlaps(name, each) for each in hidden)}


def own_type(node: Record) -> Record:
    """Return the text fields that a node sets itself, which win over any raw CSS that it used to inherit."""
    return {name: value for name, value in node.items() if name.startswith("textStyle.") and name != TEXT.field}


def inherited_rotation(records: Records, id: str) -> float:
    """Return the degrees by which a node's ancestors turn it."""
    return float(sum(records[up].get("layout.rotation", 0) for up in records.lineage(id)[1:]))


def turn_by(call: Call, id: str, degrees: float) -> None:
    """Add to a node's rotation, as when it leaves a turned parent and must look the same."""
    if degrees:
        angle = math.remainder(call.draft[id].get("layout.rotation", 0) + degrees, 360)
        call.draft.update(id, {"layout.rotation": tidy(round(angle, 4)) or None})


def keep_inherited(call: Call, id: str, inherited: dict[str, Any]) -> None:
    """Give a moved node what it needs of the fields that it used to inherit.

    On the page it keeps its text styles. In a box it takes the box's, and keeps only custom properties.
    """
    record = call.draft[id]
    offered = inherited_by(call.draft, id)["style.rawCss"]
    raw = {
        key: value
        for key, value in inherited.get("style.rawCss", {}).items()
        if key.startswith("--") and key not in offered
    }
    own = own_type(record)
    fields = {"style.rawCss": {**raw, **record.get("style.rawCss", {})} or None}
    if call.draft.is_root(id):
        typed = {name: value for name, value in inherited.items() if name.startswith("textStyle.")}
        call.draft.update(id, {**typed, "style.rawCss": inherited.get("style.rawCss") or None})
        write_fields(call, id, own)
        fields["style.rawCss"] = {**call.draft[id].get("style.rawCss", {}), **record.get("style.rawCss", {})} or None
    call.draft.update(id, fields)
