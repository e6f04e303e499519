"""What the editor needs to keep an edit that waits for the host, and to show it meanwhile."""

import json
from typing import Any

from centina_lab.core.markup.field_css import CSS, FOUR_PARTS
from centina_lab.core.markup.paint_types import PaintNode
from centina_lab.core.markup.projection import Projection
from centina_lab.core.markup.typed_css import IMAGE_FITS, MAX_LINE_HEIGHT_MULTIPLE
from centina_lab.core.model.document import Document
from centina_lab.core.model.scene import Scene
from centina_lab.core.model.schema import STYLE_FIELDS
from centina_lab.core.model.shared_styles import STYLE_PROPERTIES
from centina_lab.core.tools.registry import Effect, all_tools
from centina_lab.core.workspace.placement import GAP

_CSS_TYPE = "{ property: string; syntax: string; spellings?: Record<string, string>; parts?: Record<string, string> }"


def files(catalog: dict[str, Any]) -> dict[str, str]:
    """Return the text of the generated module, by its path."""
    tools = sorted(all_tools().items())
    writes = [name for name, tool in tools if tool.effect is Effect.WRITE and not tool.on_main]
    root, hidden = _painted_root({}), _painted_root({"visible": False})
    constants = {
        "IMAGE_FITS: Record<string, string>": IMAGE_FITS,
        "MAX_LINE_HEIGHT_MULTIPLE": MAX_LINE_HEIGHT_MULTIPLE,
        "ROOT_GAP": GAP,
        "ROOT_CSS": root["css"],
        "ROOT_STAGE": root["stage"],
        "HIDDEN_CSS": hidden["css"].removeprefix(root["css"]),
    }
    lines = [
        "// Written by scripts/generate.py from the registry and centina_lab/core/markup. Do not edit.",
        "export const WRITING_TOOLS = new Set<string>([",
        *(f"  {json.dumps(name)}," for name in writes),
        "]);",
        *(f"export const {name} = {json.dumps(value)};" for name, value in constants.items()),
        f"export const FIELD_CSS: Record<string, {_CSS_TYPE}> = {{",
        *(f"  {json.dumps(field.name)}: {json.dumps(_row(field.name))}," for field in STYLE_FIELDS if field.css),
        "};",
    ]
    return {"widget/src/generated/provisional.ts": "\n".join(lines) + "\n"}


def _row(field: str) -> dict[str, Any]:
    css = CSS[field]
    parts = STYLE_PROPERTIES[css.property].parts if css.syntax == "shared-style" else FOUR_PARTS.get(field)
    row = {"property": css.property, "syntax": css.syntax, "spellings": css.spellings, "parts": parts}
    return {key: value for key, value in row.items() if value}


def _painted_root(fields: dict[str, Any]) -> PaintNode:
    """Paint a top-level box that has only these fields."""
    blank = Document.blank()
    [page] = blank.pages()
    box = {"kind": "node", "type": "box", "name": "Box", "place": [page, "a0"], **fields}
    [painted] = Projection(page).snapshot(Scene(Document({**blank.records, "box": box})))["put"]
    return painted
