"""A notebook's data on the canvas: what agents may place, and what `Canvas` places, fills and repeats."""

from __future__ import annotations

from typing import Annotated, Any, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from centina_lab.core.components.shown_options import at_defaults
from centina_lab.core.components.values import checked_value, set_values
from centina_lab.core.editing.structure import destination, is_drawing, text_fields
from centina_lab.core.markup.editing import is_free
from centina_lab.core.model.geometry import Rect, WorldRect, rect_json
from centina_lab.core.model.values import Number, brief
from centina_lab.core.tools.paging import Offset, Paged, fit_reply
from centina_lab.core.tools.registry import INTERNAL, LONG, PageArg
from centina_lab.features.charts.formulas import latex_markup, markdown_markup
from centina_lab.features.charts.placing import Placement, earlier_chart, placed_markup, plan_chart
from centina_lab.features.charts.source import ChartSource, Look
from centina_lab.features.charts.theme import ChartTheme, chosen_theme
from centina_lab.features.importer.html import TailwindChoice, read_markup
from centina_lab.features.importer.losses import Loss
from centina_lab.features.live.filling import fill, logged_values, write_value
from centina_lab.features.live.layers import Layers, copies, lay_out, repeat_key
from centina_lab.features.live.memory import claim, forget_deleted_fills, key_for_cell
from centina_lab.features.live.rerun import Outcome, RerunConflicts
from centina_lab.features.live.table_data import Table
from centina_lab.features.live.tables import table_html
from centina_lab.features.live.writing import as_one_frame, write_imported, write_keyed
from centina_lab.plugins import Args, Call, Effect, NodeId, State, ToolError, tool

_offered: State[dict[str, Content]] = State(dict)
_ASK_TO_EXPOSE = "Ask the person to run canvas.expose(name=object) in a cell."
_SAMPLE_ROWS = 5
_SAMPLE_COLUMNS = 50
_SAMPLE_CHARACTERS = 80

Name = Annotated[str, Field(min_length=1, max_length=200)]
Side = Annotated[Number, Field(ge=1, le=100_000)]


class Content(Args):
    """An object as its kernel has written it out."""

    kind: str = "html"
    title: str = ""
    html: str | None = None
    table: Table | None = None
    chart: ChartSource | None = None
    latex: str | None = None
    markdown: str | None = None


class OfferData(Args):
    """The arguments of offer_notebook_data."""

    name: Name
    content: Content | None = None


class OfferedData(TypedDict):
    """There is nothing to report."""


@tool(INTERNAL, Effect.READ, needs_document=False)
async def offer_notebook_data(call: Call, args: OfferData) -> OfferedData:
    """Offer a copy of an object to agents for as long as the caller's link lasts; without content, take it back."""
    for caller in call.workspace.callers:
        # A cell that runs again makes a new canvas, whose offer replaces that of the old one.
        if caller.session is call.caller.session and caller.document == call.caller.document:
            _offered[caller].pop(args.name, None)
    if args.content:
        _offered[call.caller][args.name] = args.content
    return {}


def _offers(call: Call) -> dict[str, tuple[Content, str | None]]:
    """Return what is offered by name, with its notebook. Of two notebooks with one name, the newer link wins."""
    callers = call.document.callers()
    return {name: (each, caller.notebook) for caller in callers for name, each in _offered[caller].items()}


def offered(call: Call, name: str, path: str) -> Content:
    """Return what a notebook offers under a name, or refuse the argument at `path`."""
    offers = _offers(call)
    if name not in offers:
        known = ", ".join(map(brief, list(offers)[:40]))
        fix = f"It offers {known}." if offers else _ASK_TO_EXPOSE
        raise ToolError(f"The notebook offers nothing named {brief(name)}.", fix=fix, path=path)
    return offers[name][0]


class ListData(Args):
    """The arguments of list_notebook_data."""

    offset: Offset = 0


class NotebookDataRow(TypedDict):
    """An object that a notebook offers. Only a table has the keys from `columns` on."""

    name: str
    kind: str
    title: str
    notebook: str | None
    columns: NotRequired[list[str]]
    rows: NotRequired[int]
    firstRows: NotRequired[list[list[str]]]
    moreColumns: NotRequired[int]


class NotebookDataList(Paged):
    """What notebooks offer. If that is nothing, `hint` says what to do."""

    data: list[NotebookDataRow]
    hint: NotRequired[str]


@tool("notebook", Effect.READ)
async def list_notebook_data(call: Call, args: ListData) -> NotebookDataList:
    """The tables, figures and images that a notebook offers for this document: each one's name and kind, and for a
    table its columns, its number of rows and the first few. place_notebook_data puts one on the canvas.
    """
    offers = list(_offers(call).items())[args.offset :]
    rows = (_described(name, content, notebook) for name, (content, notebook) in offers)
    listed, more = fit_reply(call, rows, lambda count: {"offset": args.offset + count})
    reply: NotebookDataList = {"data": listed} if listed else {"data": [], "hint": _ASK_TO_EXPOSE}
    return {**reply, **more}


def describe_data(call: Call, names: list[str], rows: int) -> list[NotebookDataRow]:
    """Describe some of what is offered, with this many of a table's rows."""
    offers = _offers(call)
    return [_described(name, *offers[name], rows) for name in names if name in offers]


def _described(name: str, content: Content, notebook: str | None, rows: int = _SAMPLE_ROWS) -> NotebookDataRow:
    row: NotebookDataRow = {"name": name, "kind": content.kind, "title": content.title, "notebook": notebook}
    if not content.table:
        return row
    shown = [column for column in content.table["columns"] if column["shown"]]
    sample = [[cell[:_SAMPLE_CHARACTERS] for cell in each["cells"][:rows]] for each in shown[:_SAMPLE_COLUMNS]]
    row["columns"] = [column["name"][:_SAMPLE_CHARACTERS] for column in shown[:_SAMPLE_COLUMNS]]
    row["rows"] = content.table["totalRows"]
    row["firstRows"] = [list(cells) for cells in zip(*sample, strict=False)]
    if len(shown) > _SAMPLE_COLUMNS:
        row["moreColumns"] = len(shown) - _SAMPLE_COLUMNS
    return row


class Placing(Args):
    """The base for the arguments of a tool that places a notebook's content."""

    name: Name
    into: NodeId | None = Field(None, description="The box to put it in. Default: the canvas.")
    key: list[str] = Field([], description="The columns that tell a table's rows apart. Default: its index.")
    page: PageArg = None
    x: Number | None = None
    y: Number | None = None
    width: Side | None = Field(None, description="A chart's. Default: that of an empty `into`, or its own.")
    height: Side | None = None
    theme: ChartTheme | bool = Field(False, description="True gives a chart the design's font and colour variables.")


class PlaceData(Placing):
    """The arguments of place_notebook_data."""

    columns: Annotated[list[str], Field(min_length=1)] | None = Field(None, description="Show only these, in order.")
    limit: Annotated[int, Field(ge=0)] | None = Field(None, description="Show only the first rows.")
    layer_name: Name | None = Field(None, description="Default: name. Another one makes another copy.")


class PlacedContent(RerunConflicts):
    """The frame that holds the content."""

    id: str
    ids: list[str]
    worldRect: WorldRect | None
    warnings: list[str]


@tool("notebook", Effect.WRITE, seconds=LONG)
async def place_notebook_data(call: Call, args: PlaceData) -> PlacedContent:
    """Put something from list_notebook_data on the canvas as editable nodes. Placing it again updates the content, and
    keeps the position, the size and the styling that it was given since.
    """
    content = offered(call, args.name, "name")
    as_rows = bool(args.key or args.columns or args.limit is not None)
    html = content.html
    if content.table and (as_rows or html is None):
        html = table_html(content.table, key=args.key, columns=args.columns, limit=args.limit)
    elif as_rows:
        raise ToolError(f"{args.name!r} is not a table.", fix="Leave out key, columns and limit.")
    if content.chart is None and (args.width or args.height):
        raise _only_for_charts("width" if args.width else "height")
    return await _place(call, args, args.layer_name or args.name, content, html)


def _only_for_charts(argument: str) -> ToolError:
    fix = "Leave it out, and style the layer once it is placed."
    return ToolError(f"Only a chart takes a {argument}.", fix=fix, path=argument)


class PlaceContent(Placing):
    """The arguments of place_content."""

    content: Content
    tailwind: TailwindChoice = False
    cell: Name | None = Field(None, description="Who places it. `name` is then numbered if another cell has it.")


@tool(INTERNAL, Effect.WRITE, seconds=LONG)
async def place_content(call: Call, args: PlaceContent) -> PlacedContent:
    """Keep one frame of this name up to date with a cell's table or markup."""
    table = args.content.table
    html = args.content.html
    if html is None and table:
        html = table_html(table, key=args.key)
    name = _name_for(call, args)
    # For markup, the size is that of the window in which it is a page.
    window = {} if args.content.chart else {"width": args.width, "height": args.height}
    placed = await _place(call, args, name, args.content, html, tailwind=args.tailwind or None, **window)
    if args.cell:
        claim(call.draft, name, args.cell)
    return placed


class PlannedContent(TypedDict):
    """How to draw the chart."""

    look: Look


@tool(INTERNAL, Effect.READ)
async def plan_content(call: Call, args: PlaceContent) -> PlannedContent:
    """The size and the look that a chart will have when place_content gets these arguments, for its kernel to draw."""
    if args.content.chart is None:
        raise _only_for_charts("plan")
    plan = await plan_chart(call, args.content.chart, _placement(call, args, _name_for(call, args)))
    return {"look": plan.look}


def _name_for(call: Call, args: PlaceContent) -> str:
    return key_for_cell(call.draft, args.name, args.cell) if args.cell else args.name


def _placement(call: Call, args: Placing, name: str) -> Placement:
    parent = _body_of(call, destination(call, args.into, args.page, "into"))
    earlier = earlier_chart(call, name, parent, asked=args.into is not None or args.page is not None)
    return Placement(parent, chosen_theme(args.theme), args.width, args.height, earlier)


async def _markup_of(call: Call, content: Content, placement: Placement) -> tuple[str, list[str]]:
    """Return the markup of a chart, a formula or Markdown, and what it lacks."""
    if content.chart:
        markup = await placed_markup(call, content.chart, placement)
        return markup.html, markup.warnings
    if content.latex:
        return await latex_markup(call, content.latex)
    return await markdown_markup(call, content.markdown or "")


async def _place(
    call: Call, args: Placing, name: str, content: Content, html: str | None, **options: Any
) -> PlacedContent:
    placement = _placement(call, args, name)
    parent = placement.parent
    if placement.theme and content.chart is None:
        raise _only_for_charts("theme")
    html, notes = (html, []) if html is not None else await _markup_of(call, content, placement)
    imported = await read_markup(call, html, salt=name, in_drawing=is_drawing(call.draft[parent]), **options)
    if not imported.roots:
        raise ToolError(f"{name!r} has nothing to show.", fix=" ".join(imported.warnings))
    asked = args.into is not None or args.page is not None
    outcome = await write_imported(call, name, as_one_frame(imported, name), parent, None, args.x, args.y, asked=asked)
    [id] = outcome.roots
    rect = rect_json((await call.rects([id]))[id])
    losses = [warning for warning in imported.warnings if not warning.startswith(Loss.RAW)]
    return {"id": id, "ids": [id], "worldRect": rect, "warnings": notes + losses, **outcome.conflicts_json()}


def _body_of(call: Call, parent: str) -> str:
    """Return the `body` of a frame that shows a whole page, since content belongs there, or else the parent itself."""
    if "viewport" not in call.draft[parent]:
        return parent
    return next((id for id in call.draft.subtree(parent) if call.draft[id].get("tag") == "body"), parent)


class FillLayers(Args):
    """The arguments of fill_layers."""

    node_id: str
    values: dict[str, str]


class FilledLayers(RerunConflicts):
    """What the values replaced that was done by hand."""


@tool(INTERNAL, Effect.WRITE)
async def fill_layers(call: Call, args: FillLayers) -> FilledLayers:
    """Give the named layers inside a node their words or pictures."""
    call.node(args.node_id)
    layers = Layers(call.draft, args.node_id)
    outcome = Outcome()
    named = {name: layers.named(name) for name in args.values}
    logged = logged_values(call, [id for ids in named.values() for id in ids])
    for name, ids in named.items():
        takers = layers.props_named(name)
        if not ids and not takers:
            call.refuse("", layers.missing([name]))
        for instance, prop in takers:
            call.node(instance, edit=True)
            set_values(call.draft, instance, {prop["name"]: checked_value(call.draft, prop, args.values[name], name)})
        outcome.conflicts += fill(call, args.node_id, ids, args.values[name], name, logged)
    forget_deleted_fills(call.draft)
    return {**outcome.conflicts_json()}


class DriveText(Args):
    """The arguments of drive_text."""

    node_id: str
    text: str


@tool(INTERNAL, Effect.WRITE)
async def drive_text(call: Call, args: DriveText) -> FilledLayers:
    """Give a text the value of the widget that drives it, and keep the formatting of its words."""
    record = call.node(args.node_id, edit=True)
    if record["type"] != "text":
        raise ToolError(f"{record['name']!r} is not a text.", fix="Bind a text inside it.", path="nodeId")
    lost = write_value(call, args.node_id, text_fields(record, args.text))
    return {**Outcome(conflicts=lost).conflicts_json()}


class FindLayers(Args):
    """The arguments of find_layers."""

    node_id: str
    names: list[str]


class FoundLayerNames(TypedDict):
    """The names that a layer has."""

    names: list[str]


@tool(INTERNAL, Effect.READ)
async def find_layers(call: Call, args: FindLayers) -> FoundLayerNames:
    """Those of a table's columns that name a layer inside a node. At least one must."""
    call.node(args.node_id)
    layers = Layers(call.draft, args.node_id)
    found = [name for name in args.names if layers.named(name) or layers.props_named(name)]
    if not found:
        raise ToolError(layers.missing(args.names or [""]), fix="Name layers after the columns.", path="rows")
    return {"names": found}


class RepeatNode(Args):
    """The arguments of repeat_node."""

    node_id: str
    keys: list[str]
    columns: dict[str, list[str]]


class RepeatedNodes(RerunConflicts):
    """The copies, in the order of their keys."""

    ids: list[str]


@tool(INTERNAL, Effect.WRITE, seconds=LONG)
async def repeat_node(call: Call, args: RepeatNode) -> RepeatedNodes:
    """Keep one copy of a node for each key, with the layers that are named after columns filled."""
    draft = call.draft
    template = args.node_id
    call.node(template)
    if any(len(values) != len(args.keys) for values in args.columns.values()):
        call.refuse("columns", "Every column needs one value for each key.")
        call.check()
    with at_defaults(draft):
        cards = copies(draft, template, args.keys, args.columns)
        if is_free(call.scene, template):
            lay_out(cards, draft[template], (await call.rects([template]))[template] or Rect(0, 0, 0, 0))
        elif draft[template].get("visible", True):
            call.node(template, edit=True)
            draft.update(template, {"visible": False})
        parent = draft.parent(template)
        outcome = write_keyed(call, repeat_key(template), cards, parent, draft.children(parent).index(template) + 1)
    return {"ids": outcome.roots, **outcome.conflicts_json()}
