"""The tool that adds a formula, or changes one."""

from __future__ import annotations

from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from centina_lab.core.editing.structure import destination, is_drawing
from centina_lab.core.model.geometry import WorldRect, rect_json
from centina_lab.core.model.values import Number
from centina_lab.core.tools.registry import Index, PageArg
from centina_lab.features.charts.formulas import FORMULA, MAX_LATEX_CHARACTERS, formula_markup
from centina_lab.features.charts.latex import only_formula
from centina_lab.features.importer.html import Imported, read_markup
from centina_lab.features.importer.insertion import insert
from centina_lab.plugins import Args, Call, Effect, NodeId, Record, ToolError, new_id, tool

_FOLLOWS_LATEX = ("attrs.aria-label", "attrs.viewBox", f"attrs.{FORMULA}", "layout.width", "layout.height")


class WriteFormula(Args):
    latex: Annotated[str, Field(min_length=1, max_length=MAX_LATEX_CHARACTERS)]
    node_id: str | None = Field(None, description="A formula to change. Default: add one.")
    display: bool | None = Field(None, description="False sets it compactly, for a line of text. Default: true.")
    parent_id: NodeId | None = Field(None, description="The box to add it to. Default: the canvas.")
    index: Index | None = None
    page: PageArg = None
    x: Number | None = None
    y: Number | None = None


class WrittenFormula(TypedDict):
    """The formula's node."""

    id: str
    ids: list[str]
    worldRect: WorldRect | None


@tool("charts", Effect.WRITE, method_returns="node")
async def write_formula(call: Call, args: WriteFormula) -> WrittenFormula:
    """Draw a formula from LaTeX, or change one. It takes the font size and the text colour that its node has or
    inherits. The node's aria-label holds the LaTeX.
    """
    formula = only_formula(args.latex)
    latex = formula.latex if formula else args.latex.strip()
    id = await (_add(call, args, latex) if args.node_id is None else _change(call, args.node_id, args, latex))
    return {"id": id, "ids": [id], "worldRect": rect_json((await call.rects([id]))[id])}


async def _drawn(call: Call, latex: str, display: bool) -> Imported:
    return await read_markup(call, await formula_markup(call, latex, display=display), salt=new_id())


async def _add(call: Call, args: WriteFormula, latex: str) -> str:
    parent = destination(call, args.parent_id, args.page, "parentId")
    if is_drawing(call.draft[parent]):
        raise ToolError("A formula cannot go inside a drawing.", fix="Add it to the box around it.", path="parentId")
    imported = await _drawn(call, latex, args.display is not False)
    await insert(call, imported, parent, args.index, args.x, args.y)
    return imported.roots[0]


async def _change(call: Call, id: str, args: WriteFormula, latex: str) -> str:
    draft = call.draft
    old = call.node(id, edit=True)
    if f"attrs.{FORMULA}" not in old:
        raise ToolError(f"{old['name']!r} is not a formula.", fix="Leave out nodeId to add one.", path="nodeId")
    if any(each is not None for each in (args.parent_id, args.index, args.page, args.x, args.y)):
        raise ToolError("A formula that is changed stays where it is.", fix="Move it with move_nodes.", path="nodeId")
    display = old[f"attrs.{FORMULA}"] == "display" if args.display is None else args.display
    imported = await _drawn(call, latex, display)
    [root] = imported.roots
    new = imported.nodes[root]
    for child in list(draft.children(id)):
        draft.delete(child)
    fields = {name: new.get(name) for name in _FOLLOWS_LATEX} | _size_by_hand(old, new)
    raw = {**old.get("style.rawCss", {}), "vertical-align": new["style.rawCss"]["vertical-align"]}
    draft.update(id, {**fields, "style.rawCss": raw})
    for child, record in imported.nodes.items():
        if child != root:
            draft.put(child, {**record, "place": [id, record["place"][1]]})
    return id


def _size_by_hand(old: Record, new: Record) -> Record:
    """Return the size at which a formula that was resized in pixels keeps the size of its letters."""
    before, after = ([float(side) for side in each["attrs.viewBox"].split()[2:]] for each in (old, new))
    sizes = (old.get(name, {}).get("value") for name in ("layout.width", "layout.height"))
    scales = [size / side for size, side in zip(sizes, before, strict=True) if isinstance(size, int | float) and side]
    if not scales:
        return {}
    width, height = ({"mode": "fixed", "value": round(side * min(scales), 2)} for side in after)
    return {"layout.width": width, "layout.height": height}
