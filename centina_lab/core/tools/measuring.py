"""Tools that read what the browser measured: styles, bounds, redlines and ink."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.geometry import Rect, WorldRect, rect_json, rounded
from centina_lab.core.render.queries import BOUNDS, COMPASS, COMPUTED, INK, UNKNOWN_PROPERTIES, PropertyNames, Redlines
from centina_lab.core.tools.paging import Offset, Paged, fit_reply, next_offset
from centina_lab.core.tools.registry import Effect, Ids, PageArg, ViewingArgs, tool
from centina_lab.core.workspace.call import Call
from centina_lab.core.workspace.protocol import GuideInfo
from centina_lab.core.workspace.view import guides_on

_MAX_BOUNDS = 2000
_MAX_LINES = 200
_BOUNDS_COLUMNS = ["id", "parent", "x", "y", "w", "h", "absX", "absY", "clip"]
_USUAL_PROPERTIES = [
    "display",
    "position",
    "width",
    "height",
    "padding",
    "margin",
    "gap",
    "flex-direction",
    "justify-content",
    "align-items",
    "grid-template-columns",
    "overflow",
    "color",
    "background-color",
    "background-image",
    "border",
    "border-radius",
    "box-shadow",
    "opacity",
    "font-family",
    "font-size",
    "font-weight",
    "line-height",
    "letter-spacing",
    "text-align",
]


class ComputedStyles(ViewingArgs):
    """The arguments of `get_computed_styles`."""

    ids: Ids
    properties: Annotated[list[str] | None, Field(max_length=500, description="Default: the usual ones.")] = None
    offset: Offset = 0


class ComputedValues(Paged):
    """The value of each property, by node."""

    styles: dict[str, dict[str, str]]


@tool("core", Effect.READ)
async def get_computed_styles(call: Call, args: ComputedStyles) -> ComputedValues:
    """The CSS values that the browser computed for some nodes."""
    ids = call.nodes(args.ids)[args.offset :]
    properties = args.properties or _USUAL_PROPERTIES
    unknown = await call.ask(UNKNOWN_PROPERTIES, properties) if args.properties else []
    for name in unknown:
        call.refuse(f"properties[{properties.index(name)}]", f"{name!r} is not a CSS property.")
    call.check()
    styles = await call.ask_each(COMPUTED, ids, PropertyNames(properties=properties))
    rows, more = fit_reply(call, ((id, style or {}) for id, style in styles.items()), next_offset(args.offset))
    return {"styles": dict(rows), **more}


class Bounds(ViewingArgs):
    """The arguments of `get_bounds`."""

    node_ids: Ids | None = None
    page: PageArg = None
    depth: Annotated[int | None, Field(ge=0, description="Levels below each node. Default: all.")] = None


_Pixels = float | None
BoundsRow = tuple[str, str | None, _Pixels, _Pixels, _Pixels, _Pixels, _Pixels, _Pixels, bool]


class BoundsTable(Paged):
    """A row for each node, with the columns id, parent, x, y, w, h, absX, absY and clip."""

    columns: list[str]
    rows: list[BoundsRow]


@tool("core", Effect.READ, method_first="nodeIds")
async def get_bounds(call: Call, args: Bounds) -> BoundsTable:
    """The measured boxes of whole subtrees (default: the page), as rows. x and y are from the parent's corner, absX
    and absY on the page. Past 2,000 rows, pass continueWith as ids.
    """
    draft = call.draft
    tops = call.nodes(args.node_ids, "nodeIds") if args.node_ids else draft.children(call.page(args.page))
    waiting = [(id, 0) for id in reversed(draft.outermost(tops) if args.depth is None else tops)]
    listed: dict[str, str | None] = {}
    while waiting and len(listed) < _MAX_BOUNDS:
        id, depth = waiting.pop()
        listed[id] = None if draft.is_root(id) else draft.parent(id)
        if args.depth is None or depth < args.depth:
            waiting += ((child, depth + 1) for child in reversed(draft.children(id)))
    boxes = await call.ask_each(BOUNDS, [*listed, *filter(None, listed.values())])
    rows: list[BoundsRow] = []
    for id, parent in listed.items():
        box = boxes[id]
        if box is None:
            rows.append((id, parent, None, None, None, None, None, None, False))
            continue
        x, y, width, height, clips = box
        parent_box = boxes[parent] if parent else None
        left, top = parent_box[:2] if parent_box else (0, 0)
        in_parent = rounded(x - left), rounded(y - top)
        rows.append((id, parent, *in_parent, rounded(width), rounded(height), rounded(x), rounded(y), clips))
    reply: BoundsTable = {"columns": _BOUNDS_COLUMNS, "rows": rows}
    if waiting:
        reply["truncated"] = True
        reply["continueWith"] = [id for id, _ in reversed(waiting)]
    return reply


class Compass(ViewingArgs):
    """The arguments of `get_compass_info`."""

    node_id: str
    offset: Offset = 0


class GuideDistances(GuideInfo):
    """A guide, and how far it is from a node's start, centre and end."""

    toStart: float
    toCenter: float
    toEnd: float


class NodeRedlines(Redlines):
    """A node with its measurements. A hidden node has none."""

    id: str
    name: str
    type: str


class CompassInfo(Paged):
    """The redlines of a subtree."""

    nodeId: str
    worldRect: WorldRect
    guides: list[GuideDistances]
    nodes: list[NodeRedlines]


@tool("core", Effect.READ)
async def get_compass_info(call: Call, args: Compass) -> CompassInfo:
    """Redlines of a subtree: measured padding, gaps, fills and borders; for text, font, cap height, x-height and
    characters per line; for each guide, its distance (guide - edge) to the root's start, centre and end.
    """
    call.node(args.node_id)
    ids = list(islice(call.draft.subtree(args.node_id), args.offset, args.offset + _MAX_BOUNDS))
    redlines = await call.ask_each(COMPASS, ids)
    rect = (await call.rects([args.node_id]))[args.node_id]
    if rect is None:
        raise ToolError("That node is hidden, so it has no measurements.", fix="Show it first.", path="nodeId")
    guides = [_with_distances(guide, rect) for guide in guides_on(call.draft, call.draft.page_of(args.node_id))]

    def nodes() -> Iterator[NodeRedlines]:
        hidden: Redlines = {"worldRect": None}
        for id, measured in redlines.items():
            node = call.draft[id]
            yield {"id": id, "name": node["name"], "type": node["type"], **(measured or hidden)}

    reply: CompassInfo = {"nodeId": args.node_id, "worldRect": rect.to_json(), "guides": guides, "nodes": []}
    reply["nodes"], more = fit_reply(call, nodes(), next_offset(args.offset), beside=reply)
    return {**reply, **more}


def _with_distances(guide: GuideInfo, rect: Rect) -> GuideDistances:
    start, length = (rect.x, rect.width) if guide["axis"] == "v" else (rect.y, rect.height)
    position = guide["position"]
    return {
        **guide,
        "toStart": rounded(position - start),
        "toCenter": rounded(position - (start + length / 2)),
        "toEnd": rounded(position - (start + length)),
    }


class MeasureElement(ViewingArgs):
    """The arguments of `measure_element`."""

    node_id: str


class MeasuredInk(TypedDict):
    """A node's box, and the bounds of its glyphs and of its first 200 lines."""

    id: str
    worldRect: WorldRect | None
    ink: WorldRect | None
    lineCount: int
    lines: list[WorldRect]


@tool("documents", Effect.READ)
async def measure_element(call: Call, args: MeasureElement) -> MeasuredInk:
    """A node's box, and for text the bounds of its ink (the glyphs themselves) and of each line, on the page."""
    call.node(args.node_id)
    rect = (await call.rects([args.node_id]))[args.node_id]
    answers = await call.ask_each(INK, [args.node_id])
    lines = [Rect(*line) for line in answers[args.node_id] or ()]
    ink = Rect.around(lines).to_json() if lines else None
    return {
        "id": args.node_id,
        "worldRect": rect_json(rect),
        "ink": ink,
        "lineCount": len(lines),
        "lines": [line.to_json() for line in lines[:_MAX_LINES]],
    }
