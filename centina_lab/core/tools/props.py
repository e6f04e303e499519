"""Tools for the props, options and slots of components."""

from __future__ import annotations

from typing import Annotated, Any

from pydantic import Field
from typing_extensions import TypedDict

from centina_lab.core.components import grids, prop_editing
from centina_lab.core.components.binding import bind, field_for
from centina_lab.core.components.mains import why_not_an_instance
from centina_lab.core.components.names import spelling_of
from centina_lab.core.components.prop_editing import NAME_TAKEN, PropChange, write_stored
from centina_lab.core.components.shown_options import remember_choice
from centina_lab.core.components.values import (
    HAS_NO_OPTIONS,
    Given,
    PropInfo,
    as_text,
    describe_props,
    find_binding,
    find_option,
    find_prop,
    make_prop,
    set_values,
    shown_values,
    stored_value,
    stored_values,
)
from centina_lab.core.editing.structure import holds_children, is_drawing
from centina_lab.core.model import options
from centina_lab.core.model.derived import derive, derive_stored
from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.instances import is_derived, main_of, own_layers, slots_of, stored_form
from centina_lab.core.model.messages import MessageType
from centina_lab.core.model.props import (
    Prop,
    PropType,
    bindings_of,
    choices_of,
    default_of,
    parse_binding,
    plain,
    props_of,
    shown_on_canvas,
    values_of,
)
from centina_lab.core.model.records import PROPS, patched
from centina_lab.core.model.slots import DEFAULT_SLOT
from centina_lab.core.model.values import Strict
from centina_lab.core.tools.registry import Args, Effect, Ids, Index, tool, tool_keywords
from centina_lab.core.tools.results import AffectedIds, CreatedNode, created
from centina_lab.core.workspace.call import Call

GivenProps = dict[str, Given | None]

NOT_IN_A_MAIN = MessageType(
    "not-in-a-main",
    agent="{name!r} ({id}) is not a main component, or a layer of one.",
    fix="create_component makes one. For an instance, edit its main.",
    person="“{name}” is not part of a main component. Select the main component, or a layer in it.",
)
CANNOT_BE_A_SLOT = MessageType(
    "cannot-be-a-slot",
    agent="{name!r} cannot be a slot. A slot is a box inside a main component.",
    fix="Wrap the layers with group_nodes, and use that box.",
    person="“{name}” cannot be a slot. Choose a frame inside the component, or group some of its layers first.",
)

tool_keywords(
    set_props="instance variant option component property",
    add_prop="component variant option property switch choice",
    bind_prop="component property link text visibility icon",
    set_slot="component children content",
    show_option="component variant edit",
    show_option_grid="component variants all combinations",
)


class InstanceProps(Strict):
    id: str
    props: Annotated[GivenProps, Field(description="Values by name; null gives a prop its default again.")]


class SetProps(Args):
    """The arguments of `set_props`."""

    instances: Annotated[list[InstanceProps], Field(min_length=1)]


class PropsSet(AffectedIds):
    """The instances, and every value that each has now."""

    props: dict[str, dict[str, str | bool]]


@tool("system", Effect.WRITE)
async def set_props(call: Call, args: SetProps) -> PropsSet:
    """Set props of instances, nested ones too: an option of a choice, true or false for a switch, words for a text,
    an asset, file or address for an image, and a component's name or id for a swap.
    """
    draft = call.draft
    for index, each in enumerate(args.instances):
        path = f"instances[{index}]"
        record = call.node(each.id, f"{path}.id", edit=True)
        if problem := why_not_an_instance(draft, each.id):
            raise ToolError(problem, path=f"{path}.id")
        set_values(draft, each.id, await stored_values(call, draft[record["component"]], each.props, f"{path}.props"))
        if index + 1 < len(args.instances) and is_derived(args.instances[index + 1].id):
            derive(draft)
    derive(draft)
    ids = [id for id in dict.fromkeys(each.id for each in args.instances) if id in draft]
    return {"ids": ids, "props": {id: shown_values(draft, id) for id in ids}}


class OfMain(Args):
    """Names a main component."""

    node_id: Annotated[str, Field(description="The main component, or a layer of it.")]


class MainProps(TypedDict):
    """A main component, with its props in order and the names of its slots."""

    id: str
    props: dict[str, PropInfo]
    slots: list[str]


def _main_around(call: Call, id: str, path: str = "nodeId") -> str:
    record = call.node(id, path, edit=True)
    main = None if is_derived(id) else main_of(call.draft, id)
    if main is None:
        raise ToolError(NOT_IN_A_MAIN(id=id, name=record["name"]), path=path)
    return main


def _described(call: Call, main: str) -> MainProps:
    derive_stored(call.draft)
    return {"id": main, "props": describe_props(call.draft, main), "slots": list(slots_of(call.draft, main))}


class AddProp(OfMain):
    """The arguments of `add_prop`."""

    name: str
    type: PropType
    options: Annotated[list[str] | None, Field(description="Of a choice. The first is the default.")] = None
    default: Annotated[Given | None, Field(description="Default: what the bound layer has.")] = None
    bind: Annotated[bool, Field(description="Also bind the layer nodeId to the prop, as bind_prop does.")] = False


@tool("system", Effect.WRITE)
async def add_prop(call: Call, args: AddProp) -> MainProps:
    """Add a prop to a main component. Give options their looks after show_option, and link layers with bind_prop."""
    draft = call.draft
    main = _main_around(call, args.node_id)
    prop = await make_prop(call, args.name, args.type, args.options, args.default, "default")
    listed = [*props_of(draft[main]), prop]
    prop_editing.check_props(listed, "name")
    write_stored(draft, main, {**stored_form(draft[main]), "componentProps": listed})
    if args.bind:
        field = field_for(draft[args.node_id], prop)
        bind(draft, main, args.node_id, field, parse_binding(args.name), as_default=args.default is None)
    return _described(call, main)


class UpdateProp(OfMain):
    """The arguments of `update_prop`."""

    prop: str
    name: Annotated[str | None, Field(description="A new name.")] = None
    index: Annotated[Index | None, Field(description="A new position among the props.")] = None
    type: PropType | None = None
    default: Given | None = None
    rename_options: Annotated[dict[str, str] | None, Field(description="New names by old ones.")] = None
    options: Annotated[
        list[str] | None, Field(description="All the options of a choice, by their new names. Others are removed.")
    ] = None


@tool("system", Effect.WRITE)
async def update_prop(call: Call, args: UpdateProp) -> MainProps:
    """Rename, move or retype a main's prop, or change its default or its options. Instances follow a rename, and
    `warnings` names those whose value is gone. A switch's options are `true` and `false`.
    """
    draft = call.draft
    main = _main_around(call, args.node_id)
    old = find_prop(draft[main], args.prop, "prop")
    type = args.type or old["type"]
    names = [options.option_name(each) for each in choices_of(old)]
    as_choice: Prop = {**old, "options": names}
    renamed = {find_option(as_choice, name, "renameOptions"): new for name, new in (args.rename_options or {}).items()}
    if (old["type"], type) == ("choice", "switch") and not renamed and {*names} != {"true", "false"}:
        renamed = dict(zip(names, ("false", "true"), strict=False))
    listed, default = args.options, args.default
    if type == "choice" and listed is None:
        listed = [renamed.get(name, name) for name in names] or [as_text(plain(default_of(old) or "")) or "default"]
    new = await make_prop(call, args.name or old["name"], type, listed, default, "default")
    kept = PropChange(old, new, renamed).value(default_of(old))
    if default is None and kept is not None and "default" in new:
        new["default"] = kept
    new = prop_editing.with_past(new, old, renamed)
    others = [prop for prop in props_of(draft[main]) if prop is not old]
    prop_editing.check_props([*others, new], "name" if args.name else "options")
    prop_editing.change_prop(draft, main, PropChange(old, new, renamed))
    if args.index is not None:
        prop_editing.reorder_props(draft, main, [*others[: args.index], new, *others[args.index :]])
    if type == "swap" and default is not None:
        _set_default_swap(call, main, new["name"], await stored_value(call, new, default, "default"))
    return _described(call, main)


def _set_default_swap(call: Call, main: str, name: str, value: Any) -> None:
    """A swap's default is what the layers that are bound to it show."""
    for id in own_layers(call.draft, main):
        layer = stored_form(call.draft[id])
        bound = [field for field, binding in bindings_of(layer).items() if binding.prop == name]
        fields = {field: value for field in bound if field.startswith(PROPS)}
        fields |= {"component": value["component"]} if "component" in bound else {}
        write_stored(call.draft, id, layer | fields)


class RemoveProp(OfMain):
    """The arguments of `remove_prop`."""

    prop: str


@tool("system", Effect.WRITE, destructive=True)
async def remove_prop(call: Call, args: RemoveProp) -> MainProps:
    """Remove a prop of a main. Every instance then looks as its default did; `warnings` names those that had set it."""
    main = _main_around(call, args.node_id)
    prop_editing.change_prop(call.draft, main, PropChange(find_prop(call.draft[main], args.prop, "prop"), None))
    return _described(call, main)


class BindProp(Args):
    """The arguments of `bind_prop`."""

    node_id: Annotated[str, Field(description="A layer of a main component.")]
    prop: Annotated[
        str | None, Field(description="A prop, or a test such as '!badge' or 'tone=alert|warning'. Null unbinds.")
    ]
    field: Annotated[
        str | None,
        Field(
            description="text, visible, attrs.NAME, style.fills (its picture) or, on a nested instance, component or"
            " props.NAME. Default: the usual one for the prop, or every field when unbinding."
        ),
    ] = None


@tool("system", Effect.WRITE)
async def bind_prop(call: Call, args: BindProp) -> MainProps:
    """Make a main's layer take its words, picture, visibility, an attribute or its nested component from a prop."""
    draft, id = call.draft, args.node_id
    main = _main_around(call, id)
    if args.prop is None:
        bind(draft, main, id, args.field, None)
    else:
        binding = find_binding(draft[main], parse_binding(args.prop), "prop")
        usual = "visible" if binding.is_test else field_for(draft[id], find_prop(draft[main], binding.prop, "prop"))
        bind(draft, main, id, args.field or usual, binding)
    return _described(call, main)


class SetSlot(Args):
    """The arguments of `set_slot`."""

    node_id: Annotated[str, Field(description="A box inside a main component.")]
    name: Annotated[str | None, Field(description="Null makes it an ordinary layer again.")] = DEFAULT_SLOT


@tool("system", Effect.WRITE)
async def set_slot(call: Call, args: SetSlot) -> MainProps:
    """Make a box of a main a slot, or rename one. In an instance it takes nodes as any box does, and shows its own
    children while it is empty. When a slot ends, its content moves out beside each instance.
    """
    draft, id = call.draft, args.node_id
    main = _main_around(call, id)
    record = draft[id]
    if args.name is not None:
        if id == main or "component" in record or not holds_children(record) or is_drawing(record):
            raise ToolError(CANNOT_BE_A_SLOT(id=id, name=record["name"]), path="nodeId")
        prop_editing.check_name(args.name, "slot", "name")
        taken = spelling_of(args.name, (name for name, layer in slots_of(draft, main).items() if layer != id))
        if taken:
            raise ToolError(NAME_TAKEN(noun="slot", name=taken), path="name")
    write_stored(draft, id, patched(stored_form(record), {"slot": args.name}))
    return _described(call, main)


class ShowOption(OfMain):
    """The arguments of `show_option`."""

    props: Annotated[GivenProps | None, Field(description="Options by prop. The others show their defaults.")] = None


class ShownOption(TypedDict):
    """A main component, and the option of each choice and switch that it shows."""

    id: str
    props: dict[str, str | bool]


async def _options_named(call: Call, main: str, given: GivenProps) -> dict[str, Any]:
    for name in given:
        if not choices_of(prop := find_prop(call.draft[main], name, f"props.{name}")):
            raise ToolError(HAS_NO_OPTIONS(prop=prop["name"]), path=f"props.{name}")
    return patched({}, await stored_values(call, call.draft[main], given, "props"))


@tool("system", Effect.WRITE)
async def show_option(call: Call, args: ShowOption) -> ShownOption:
    """Show an option, or a combination, on a main component. Every edit to the look of its layers then goes to that
    option alone, until you call this with no props. Instances keep their own options.
    """
    draft = call.draft
    main = _main_around(call, args.node_id)
    defaults = values_of(draft[main])
    named = await _options_named(call, main, args.props or {})
    chosen = {name: value for name, value in named.items() if value != defaults[name]}
    write_stored(draft, main, patched(stored_form(draft[main]), {"componentShows": chosen or None}))
    derive_stored(draft)
    remember_choice(call, main)
    shown = shown_on_canvas(draft[main])
    varied = (prop["name"] for prop in props_of(draft[main]) if choices_of(prop))
    return {"id": main, "props": {name: plain(shown[name]) for name in varied}}


class ResetOption(Args):
    """The arguments of `reset_option`."""

    ids: Annotated[Ids, Field(description="Mains, or layers in them.")]
    props: Annotated[GivenProps | None, Field(description="The option or combination. Default: the one shown.")] = None
    fields: Annotated[list[str] | None, Field(description="Only these, such as 'style.fills'.")] = None
    deep: Annotated[bool, Field(description="false leaves the layers inside them alone.")] = True


class ResetDifferences(AffectedIds):
    """The layers that were reset, and how many differences went."""

    reset: int


@tool("system", Effect.WRITE, destructive=True)
async def reset_option(call: Call, args: ResetOption) -> ResetDifferences:
    """Drop what one option or combination changes in some layers of a main, and in all inside them."""
    draft = call.draft
    ids = call.nodes(args.ids, edit=True)
    count = 0
    for index, id in enumerate(ids):
        main = _main_around(call, id, f"ids[{index}]")
        values = shown_on_canvas(draft[main]) if args.props is None else await _options_named(call, main, args.props)
        # A default has differences of its own if another option was the default first.
        exact = tuple(sorted((name, options.option_name(values[name])) for name in values if args.props))
        layers = own_layers(draft, id) if args.deep else [id]
        for condition in {options.condition_for(props_of(draft[main]), values), exact}:
            count += sum(prop_editing.reset_differences(draft, each, condition, args.fields) for each in layers)
    derive_stored(draft)
    return {"ids": ids, "reset": count}


@tool("system", Effect.WRITE, method_returns="node")
async def show_option_grid(call: Call, args: OfMain) -> CreatedNode:
    """Add a frame with an instance for every option of a main, or find the one that it has. An edit to one of those
    instances changes its option in the main. The frame follows the main's props; delete it when you are done.
    """
    main = _main_around(call, args.node_id)
    grid = grids.grid_of(call.draft, main)
    if grid is None:
        grid = grids.add_grid(call.draft, main)
        await call.place_roots([grid])
    else:
        grids.fill_grid(call.draft, grid)
    return await created(call, grid)
