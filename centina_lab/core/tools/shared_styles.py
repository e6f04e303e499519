"""Tools for shared text styles and effect styles."""

from __future__ import annotations

from functools import partial
from typing import Annotated, Any

from pydantic import BeforeValidator, Field
from typing_extensions import TypedDict

from centina_lab.core.editing.styling import restyle
from centina_lab.core.markup.bundled_fonts import without_bundled
from centina_lab.core.markup.lifting import Context, lift
from centina_lab.core.markup.shorthands import expand
from centina_lab.core.model import variables
from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.messages import MessageType
from centina_lab.core.model.records import Record, nested
from centina_lab.core.model.renames import from_former_names
from centina_lab.core.model.shared_styles import (
    EFFECT,
    SORTS,
    TEXT,
    StyleKind,
    StyleSort,
    declaration_for,
    shared_styles,
    sort_of,
    style_name,
)
from centina_lab.core.model.values import brief
from centina_lab.core.tools.paging import Offset, Paged, fit_reply, next_offset
from centina_lab.core.tools.registry import Args, Effect, Ids, tool, tool_keywords
from centina_lab.core.tools.results import MeasuredNodes, measured
from centina_lab.core.tools.styles import parse_declarations
from centina_lab.core.tools.variable_names import Renamed
from centina_lab.core.tools.variables import DeletedVariables
from centina_lab.core.variables import style_editing as editing
from centina_lab.core.variables.style_describing import StyleRow, count_uses, describe_style
from centina_lab.core.variables.style_detaching import detach
from centina_lab.core.variables.style_editing import EffectValues, TextValues
from centina_lab.core.variables.style_extraction import ExtractedStyle, extract_styles, values_shown
from centina_lab.core.variables.style_names import find_style
from centina_lab.core.variables.style_ranges import with_style
from centina_lab.core.workspace.call import Call

_MAX_LISTED = 200

KindIfNeeded = Annotated[StyleKind | None, Field(description="Needed only if both kinds have the name.")]

STYLE_WAS_RENAMED = MessageType(
    "style-was-renamed",
    agent="The style {name!r} was renamed to {new!r}, so this made a new one, which markup with the old name will use."
    " If you meant {new!r}, undo this and give that name.",
    person="The style “{name}” was renamed to “{new}”, so this made a new one. If you meant “{new}”, undo this.",
)
NO_EFFECTS = MessageType(
    "no-effects",
    agent="{name!r} has no shadow or blur that a style can hold.",
    fix="Give values to set_shared_styles.",
    person="“{name}” has no shadow or blur. Give it one first.",
)


def _from_css(sort: StyleSort, given: Any) -> Any:
    """Turn CSS text into a style's values."""
    if not isinstance(given, str):
        return given
    css = dict(part for each in parse_declarations(given).items() for part in expand(*each) or [each])
    # An import would leave these as raw CSS: a weight that is a variable, and a bundled font by its plain name.
    typed = {}
    if "font-family" in css:
        typed["textStyle.fontFamily"] = without_bundled(css.pop("font-family"))
    if "var(" in css.get("font-weight", ""):
        typed["textStyle.fontWeight"] = css.pop("font-weight")
    fields = lift(tuple(css.items()), Context()) | typed
    if others := [*fields.get("style.rawCss", ()), *(fields.keys() - {*sort.parts, "style.rawCss"})]:
        known = ", ".join(sort.parts.values())
        raise ValueError(f"{sort.kind} styles cannot hold that value of {others[0]}. They hold {known}.")
    return {field.partition(".")[2]: value for field, value in fields.items()}


TextSetting = Annotated[TextValues, BeforeValidator(partial(_from_css, TEXT), json_schema_input_type=TextValues | str)]
EffectSetting = Annotated[
    EffectValues, BeforeValidator(partial(_from_css, EFFECT), json_schema_input_type=EffectValues | str)
]


class SetSharedStyles(Args):
    """The arguments of `set_shared_styles`."""

    text: dict[str, TextSetting] | None = None
    effect: dict[str, EffectSetting] | None = None


class WrittenStyle(TypedDict):
    """A style that was written. `css` is the declaration that applies it."""

    kind: StyleKind
    name: str
    css: str


class WrittenStyles(TypedDict):
    """The first 200 styles that were written, and their number."""

    styles: list[WrittenStyle]
    count: int


def _written(style: Record) -> WrittenStyle:
    return {"kind": style["sharedStyle"], "name": style_name(style), "css": declaration_for(style)}


@tool("system", Effect.WRITE)
async def set_shared_styles(call: Call, args: SetSharedStyles) -> WrittenStyles:
    """Create or change text styles and effect styles, by name: {text: {"Heading/H1": {fontSize: 32, fontWeight: 700}},
    effect: {"Card": "box-shadow: 0 1px 3px #0002"}}. Their users follow. null clears a value; omitted ones stay.
    Use one in any CSS as `text-style: Heading/H1` or `effect-style: Card`; later declarations override it.
    """
    if not args.text and not args.effect:
        raise ToolError("There are no styles to write.", fix="Give `text`, `effect` or both.", path="text")
    renamed = from_former_names(call.draft).variables
    written: dict[str, Record] = {}
    for sort, settings in ((TEXT, args.text), (EFFECT, args.effect)):
        for name, values in (settings or {}).items():
            path, id = f"{sort.kind}.{name[:80]}", editing.style_id(sort.kind, name)
            if id in written:
                call.refuse(path, f"CSS spells it as it does {style_name(written[id])!r}.", "Rename one of them.")
            if new := renamed.get(variables.css_name(sort.reference(name))):
                call.draft.warnings.append(STYLE_WAS_RENAMED(name=name, new=new.removeprefix(sort.stored_name(""))))
            try:
                written[id] = await editing.write_style(call, sort.kind, name, values, path)
            except ToolError as error:
                call.problems += error.problems
    return {"styles": [_written(each) for each in written.values()][:_MAX_LISTED], "count": len(written)}


class CreateSharedStyle(Args):
    """The arguments of `create_shared_style`."""

    kind: StyleKind
    name: str
    node_id: Annotated[str | None, Field(description="Default: start from plain values.")] = None
    overwrite: Annotated[bool, Field(description="Redefine the style that has this name.")] = False


_FIRST_VALUES: dict[str, Record] = {
    "text": {"textStyle.fontFamily": "Inter", "textStyle.fontSize": 16, "textStyle.fontWeight": 400},
    "effect": {"style.shadows": [{"x": 0, "y": 4, "blur": 12, "color": "#00000026"}]},
}


@tool("system", Effect.WRITE)
async def create_shared_style(call: Call, args: CreateSharedStyle) -> WrittenStyle:
    """Make a text style or an effect style from what a node shows. The node then uses it."""
    sort = SORTS[args.kind]
    if not args.overwrite:
        editing.free_name(call.draft, sort, args.name, "name")
    values = _FIRST_VALUES[args.kind]
    if args.node_id is not None:
        node = call.node(args.node_id, edit=True)
        values = await values_shown(call, sort, args.node_id)
        if not any(values.values()):
            raise ToolError(NO_EFFECTS(name=node["name"]), path="nodeId")
    style = await editing.write_style_fields(call, sort, args.name, values, "name", replace=True)
    if args.node_id is not None:
        # Raw CSS that no style can hold, such as a grey filter, stays on the node.
        held = {sort.parts[field] for field in values}
        raw = {
            name: value for name, value in call.draft[args.node_id].get("style.rawCss", {}).items() if name not in held
        }
        staying = {name: value for name, value in raw.items() if name in sort.parts.values()}
        edit = {sort.field: variables.reference_to(style)} | ({"style.rawCss": staying} if staying else {})
        await restyle(call, args.node_id, nested(edit), "nodeId.")
    return _written(style)


class GetSharedStyles(Args):
    """The arguments of `get_shared_styles`."""

    kind: StyleKind | None = None
    node_id: Annotated[str | None, Field(description="Give each `css` in the modes that hold at this node.")] = None
    offset: Offset = 0


class StyleList(Paged):
    """The shared styles."""

    styles: list[StyleRow]


@tool("system", Effect.READ)
async def get_shared_styles(call: Call, args: GetSharedStyles) -> StyleList:
    """The text styles and effect styles, with their values and how many nodes use each."""
    draft = call.draft
    if args.node_id is not None:
        call.node(args.node_id)
    styles = shared_styles(draft, args.kind)[args.offset :]
    modes = variables.modes_at(draft, args.node_id)
    uses = count_uses(draft[id] for id in (draft.ids("node") if styles else ()))
    described = (describe_style(draft, each, modes, uses) for each in styles)
    rows, more = fit_reply(call, described, next_offset(args.offset))
    return {"styles": rows, **more}


class ApplySharedStyle(Args):
    """The arguments of `apply_shared_style`."""

    ids: Ids
    name: Annotated[str | None, Field(description="null detaches, and the nodes keep their look.")]
    kind: Annotated[StyleKind | None, Field(description="Default: the kind that has the name; to detach, both.")] = None
    range: Annotated[
        Annotated[str, Field(min_length=1)] | Annotated[list[int], Field(min_length=2, max_length=2)] | None,
        Field(description="Only a part of a text: its words, or [start, end] in characters."),
    ] = None


@tool("system", Effect.WRITE)
async def apply_shared_style(call: Call, args: ApplySharedStyle) -> MeasuredNodes:
    """Make nodes, or some words of a text, follow a shared style. It resets their overrides of it."""
    draft, ids = call.draft, call.nodes(args.ids, edit=True)
    if args.name is None:
        if args.range is not None:
            raise ToolError("A text is detached as a whole.", fix="Leave out `range`.", path="range")
        detach(draft, ids, {variables.css_name(each["name"]): each for each in shared_styles(draft, args.kind)})
        return await measured(call, ids)
    style = find_style(draft, args.name, "text" if args.range else args.kind, "name")
    reference = variables.reference_to(style)
    dropped = {}
    for index, id in enumerate(ids):
        if args.range is None:
            dropped[id] = await restyle(call, id, nested({sort_of(style).field: reference}), f"ids[{index}].")
        else:
            runs = draft[id].get("runs") or [{"text": draft[id].get("text", "")}]
            draft.update(id, {"runs": with_style(runs, *_span_of(draft[id], args.range), reference)})
    return await measured(call, ids, dropped)


def _span_of(node: Record, wanted: str | list[int]) -> tuple[int, int]:
    """Find where a range starts and ends in a node's text."""
    text = node.get("text", "")
    if node["type"] != "text":
        raise ToolError(f"{node['name']!r} is not a text.", fix="Name a text inside it.", path="range")
    if isinstance(wanted, str):
        if text.count(wanted) != 1:
            problem = f"{brief(wanted)} occurs {text.count(wanted)} times in {brief(text)}."
            raise ToolError(problem, fix="Give words that occur once, or [start, end].", path="range")
        return text.index(wanted), text.index(wanted) + len(wanted)
    start, end = wanted
    if not 0 <= start < end <= len(text):
        raise ToolError(f"{wanted} is no range in a text of {len(text)} characters.", path="range")
    return start, end


class RenameSharedStyle(Args):
    """The arguments of `rename_shared_style`."""

    name: str
    new_name: str
    kind: KindIfNeeded = None


@tool("system", Effect.WRITE)
async def rename_shared_style(call: Call, args: RenameSharedStyle) -> Renamed:
    """Rename a text style or an effect style. Its users follow, and so do branches when they merge."""
    style = find_style(call.draft, args.name, args.kind, "name")
    call.entry.on_every_page = True
    followed = editing.rename_style(call.draft, style, args.new_name)
    return {"name": style_name(call.draft[editing.style_id(style["sharedStyle"], args.new_name)]), "followed": followed}


class DeleteSharedStyles(Args):
    """The arguments of `delete_shared_styles`."""

    names: Annotated[list[str], Field(min_length=1)]
    kind: KindIfNeeded = None


@tool("system", Effect.WRITE, destructive=True)
async def delete_shared_styles(call: Call, args: DeleteSharedStyles) -> DeletedVariables:
    """Delete text styles or effect styles. Whatever used one keeps its look."""
    styles = [find_style(call.draft, name, args.kind, f"names[{index}]") for index, name in enumerate(args.names)]
    call.entry.on_every_page = True
    return {"deleted": [*map(style_name, styles)], "detached": editing.delete_styles(call.draft, styles)}


class ExtractSharedStyles(Args):
    """The arguments of `extract_shared_styles`."""

    node_id: Annotated[str, Field(description="A node or a page.")]
    min_uses: Annotated[int, Field(ge=1, description="How many nodes must share their values for a new style.")] = 2


class ExtractedStyles(TypedDict):
    """The first 200 styles that the design now uses, and their number."""

    styles: list[ExtractedStyle]
    count: int


@tool("system", Effect.WRITE)
async def extract_shared_styles(call: Call, args: ExtractSharedStyles) -> ExtractedStyles:
    """Turn the typography, shadows and blurs that a design repeats into shared styles. It looks the same afterwards."""
    call.node(args.node_id, edit=True, pages=True)
    found = await extract_styles(call, args.node_id, args.min_uses)
    return {"styles": found[:_MAX_LISTED], "count": len(found)}


tool_keywords(
    set_shared_styles="typography type scale elevation",
    create_shared_style="typography elevation save redefine",
    get_shared_styles="typography elevation",
    apply_shared_style="typography elevation unlink",
    extract_shared_styles="type scale elevation",
)
