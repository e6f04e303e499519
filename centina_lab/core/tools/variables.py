"""Tools for variables and their modes."""

from __future__ import annotations

from typing import Annotated, Any, NotRequired

from pydantic import BeforeValidator, Field
from typing_extensions import TypedDict

from centina_lab.core.model import variables
from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.messages import MessageType
from centina_lab.core.model.records import Record
from centina_lab.core.model.renames import from_former_names
from centina_lab.core.tools.paging import Offset, Paged, fit_reply, next_offset
from centina_lab.core.tools.registry import Args, Effect, Ids, tool
from centina_lab.core.tools.results import MeasuredNodes, measured
from centina_lab.core.variables import bindings, editing, extraction
from centina_lab.core.variables.context import DesignContext, summarise
from centina_lab.core.variables.describing import CollectionRow, VariableRow, describe_collection, describe_variable
from centina_lab.core.variables.modes import set_modes
from centina_lab.core.variables.renaming import check_collection_name, check_variable_name
from centina_lab.core.workspace.call import Call

Label = Annotated[str, Field(min_length=1, max_length=100, coerce_numbers_to_str=True)]
MAX_MODES = 40
_MAX_LISTED = 200

WRONG_VARIABLE_TYPE = MessageType(
    "wrong-variable-type",
    agent="{name!r} is a {type}, and {field} takes a {wanted}.",
    person="“{name}” is a {type} variable. Choose a {wanted} variable for this field.",
)
WAS_RENAMED = MessageType(
    "variable-was-renamed",
    agent="{name!r} was renamed to {new!r}, so this made a new variable, which markup with the old name will use. If"
    " you meant {new!r}, undo this and give that name.",
    person="“{name}” was renamed to “{new}”, so this made a new variable. If you meant “{new}”, undo this.",
)


def _by_name(given: Any) -> Any:
    """Accept a list of variables with names too, which is the form that `get_variables` gives."""
    if isinstance(given, list) and all(isinstance(each, dict) and isinstance(each.get("name"), str) for each in given):
        return {each["name"]: {key: value for key, value in each.items() if key != "name"} for each in given}
    return given


class SetVariables(Args):
    """The arguments of `set_variables`."""

    variables: Annotated[dict[str, editing.Setting], BeforeValidator(_by_name), Field(min_length=1)]
    collection: Annotated[Label | None, Field(description="Default: the first.")] = None
    mode: Annotated[Label | None, Field(description="Default: the first. A new name adds a mode.")] = None


class WrittenVariable(TypedDict):
    """A variable that was written. `css` is how to use it."""

    name: str
    type: variables.VariableType
    css: str


class WrittenVariables(TypedDict):
    """The first 200 variables that were written, their number, and any new modes."""

    variables: list[WrittenVariable]
    count: int
    addedModes: NotRequired[list[str]]


@tool("core", Effect.WRITE)
async def set_variables(call: Call, args: SetVariables) -> WrittenVariables:
    """Create or change variables: {"color/bg": "#1e1e2e", "space": 16, "link": "var(--color-bg)"}. Use them as
    var(--color-bg) in HTML and typed fields. The long form is {value or values: {Light, Dark}, type (color, number,
    string, boolean), description, hidden, unitless}. Numbers are pixels, except fractions up to 4.
    """
    old_modes = set(_all_modes(call))
    renamed = from_former_names(call.draft).variables
    for name in args.variables:
        if new_name := renamed.get(variables.css_name(name)):
            call.draft.warnings.append(WAS_RENAMED(name=name, new=new_name))
    written = editing.write(call, args.variables, args.collection, args.mode)
    rows: list[WrittenVariable] = [
        {"name": each["name"], "type": each["type"], "css": variables.reference_to(each)}
        for each in written[:_MAX_LISTED]
    ]
    reply: WrittenVariables = {"variables": rows, "count": len(written)}
    added = [mode for collection, mode in _all_modes(call) if (collection, mode) not in old_modes]
    if added:
        reply["addedModes"] = added
    return reply


class CreateVariable(Args):
    """The arguments of `create_variable`."""

    name: str
    value: Annotated[str | float | bool, Field(description="As a person types it: 1a6cf0 is a colour.")]
    type: Annotated[variables.VariableType | None, Field(description="Default: as the value says.")] = None
    collection: Annotated[Label | None, Field(description="Default: the first.")] = None
    mode: Annotated[Label | None, Field(description="The mode that the value is for. The others start with it.")] = None


@tool("system", Effect.WRITE)
async def create_variable(call: Call, args: CreateVariable) -> WrittenVariable:
    """Add one variable. Unlike set_variables, it refuses a name that is taken."""
    name = check_variable_name(call.draft, args.name, "name")
    kind = args.type
    if kind is None and isinstance(args.value, str) and not args.value.startswith(("var(", "{")):
        kind = editing.type_of_typed(args.value)
    setting = editing.VariableSettings(value=args.value, type=kind)
    [made] = editing.write(call, {name: setting}, args.collection, args.mode)
    return {"name": made["name"], "type": made["type"], "css": variables.reference_to(made)}


def _all_modes(call: Call) -> list[tuple[str, str]]:
    return [(each["name"], mode) for each in variables.collections(call.draft) for mode in each["modes"]]


def _collections(call: Call, name: str | None) -> list[Record]:
    """Find the collection with this name, or else all of them."""
    return [editing.find_collection(call.draft, name)] if name else variables.collections(call.draft)


class SetVariableMode(Args):
    """The arguments of `set_variable_mode`."""

    mode: Annotated[Label | None, Field(description="null inherits again.")]
    collection: Annotated[Label | None, Field(description="Default: each that has the mode.")] = None
    node_id: Annotated[str | None, Field(description="Default: the whole document.")] = None


class ActiveModes(TypedDict):
    """The mode that now holds for each collection."""

    modes: dict[str, str]


@tool("system", Effect.WRITE)
async def set_variable_mode(call: Call, args: SetVariableMode) -> ActiveModes:
    """Choose the mode, such as Dark, that the document or one frame shows."""
    draft = call.draft
    if args.node_id is not None:
        call.node(args.node_id, edit=True)
    if args.mode is not None:
        editing.pick_modes(draft, args.node_id, editing.choose_modes(draft, args.mode, args.collection))
    else:
        among = _collections(call, args.collection)
        editing.pick_modes(draft, args.node_id, dict.fromkeys(each["name"] for each in among))
    return {"modes": variables.modes_at(draft, args.node_id)}


class GetDesignContext(Args):
    """The arguments of `get_design_context`."""

    node_id: Annotated[str | None, Field(description="A node or a page. Default: the whole document.")] = None


@tool("core", Effect.READ)
async def get_design_context(call: Call, args: GetDesignContext) -> DesignContext:
    """The variables, modes, styles, components, fonts, colours and sizes in use, with counts. Reuse them first."""
    if args.node_id is None:
        return summarise(call.draft, call.draft.pages(), None)
    call.node(args.node_id, pages=True)
    return summarise(call.draft, [args.node_id], args.node_id)


class GetVariables(Args):
    """The arguments of `get_variables`."""

    collection: Label | None = None
    node_id: Annotated[str | None, Field(description="Give each `value` as it holds at this node.")] = None
    offset: Offset = 0


class VariableList(Paged):
    """The collections and their variables."""

    collections: list[CollectionRow]
    variables: list[VariableRow]


@tool("system", Effect.READ)
async def get_variables(call: Call, args: GetVariables) -> VariableList:
    """The collections with their modes, and each variable with its values."""
    draft = call.draft
    if args.node_id is not None:
        call.node(args.node_id)
    modes = variables.modes_at(draft, args.node_id)
    collections = [describe_collection(each, modes) for each in _collections(call, args.collection)]
    listed = variables.variables(draft)
    if args.collection:
        listed = [each for each in listed if each["collection"] == collections[0]["name"]]
    described = (describe_variable(draft, each, modes) for each in listed[args.offset :])
    rows, more = fit_reply(call, described, next_offset(args.offset), beside={"collections": collections})
    return {"collections": collections, "variables": rows, **more}


class CreateCollection(Args):
    """The arguments of `create_collection`."""

    name: Label
    modes: Annotated[list[Label], Field(min_length=1, max_length=MAX_MODES, description="The first is the default.")]
    must_be_new: Annotated[bool, Field(description="Refuse a name that is taken.")] = False


class WrittenCollection(TypedDict):
    """A collection with its modes."""

    name: str
    modes: list[str]


@tool("system", Effect.WRITE)
async def create_collection(call: Call, args: CreateCollection) -> WrittenCollection:
    """Add a collection of variables, or give one that exists exactly these modes."""
    if args.must_be_new:
        check_collection_name(call.draft, args.name, "name")
    call.entry.on_every_page = True
    collection = set_modes(call.draft, args.name, args.modes)
    return {"name": collection["name"], "modes": collection["modes"]}


class DeleteVariables(Args):
    """The arguments of `delete_variables`."""

    names: Annotated[list[str], Field(min_length=1)]
    force: Annotated[bool, Field(description="Also when other variables are aliases of them.")] = False


class DeletedVariables(TypedDict):
    """The variables that were deleted, and how many nodes and variables now hold a value instead."""

    deleted: list[str]
    detached: int


@tool("system", Effect.WRITE, destructive=True)
async def delete_variables(call: Call, args: DeleteVariables) -> DeletedVariables:
    """Delete variables. Whatever used one keeps its value."""
    return {"deleted": args.names, "detached": editing.delete(call, args.names, force=args.force)}


class BindVariable(Args):
    """The arguments of `bind_variable`."""

    ids: Ids
    field: bindings.Bindable
    variable: Annotated[str | None, Field(description="Its name. null detaches, and the nodes keep their value.")]


@tool("system", Effect.WRITE)
async def bind_variable(call: Call, args: BindVariable) -> MeasuredNodes:
    """Make a field of some nodes follow a variable."""
    ids = call.nodes(args.ids, edit=True)
    types = bindings.TARGETS[args.field].types
    variable = None if args.variable is None else editing.find_variable(call.draft, args.variable, "variable")
    if variable and variable["type"] not in types:
        problem = WRONG_VARIABLE_TYPE(
            name=variable["name"], type=variable["type"], field=args.field, wanted=" or a ".join(types)
        )
        raise ToolError(problem, path="variable")
    for index, id in enumerate(ids):
        if variable:
            await bindings.bind(call, id, args.field, variable, f"ids[{index}]")
        else:
            bindings.unbind(call, id, args.field)
    return await measured(call, ids)


class ExtractVariables(Args):
    """The arguments of `extract_variables`."""

    node_id: Annotated[str, Field(description="A node or a page.")]
    names: Annotated[dict[str, str] | None, Field(description='Names for some literals: {"#1e1e2e": "bg"}.')] = None
    min_uses: Annotated[int | None, Field(ge=1, description="Default: 1 for a colour, and 2 for a size.")] = None


class ExtractedVariables(TypedDict):
    """The first 200 variables that the design is now bound to, and their number."""

    variables: list[extraction.ExtractedVariable]
    count: int


@tool("system", Effect.WRITE)
async def extract_variables(call: Call, args: ExtractVariables) -> ExtractedVariables:
    """Turn a design's colours, and its repeated spacings, radii and font sizes, into variables that it is bound to.
    It looks the same afterwards. For a dark mode, follow with set_variables {mode: "Dark"} and set_variable_mode.
    """
    call.node(args.node_id, edit=True, pages=True)
    found = extraction.extract(call, args.node_id, args.names or {}, args.min_uses)
    return {"variables": found[:_MAX_LISTED], "count": len(found)}
