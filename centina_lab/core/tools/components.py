"""Tools for components and their instances."""

from __future__ import annotations

from itertools import islice
from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from centina_lab.core.components import mains as components
from centina_lab.core.components.values import Given, shown_slots, shown_values, stored_values
from centina_lab.core.editing.inheriting import inherited_type
from centina_lab.core.editing.positioning import set_free
from centina_lab.core.editing.structure import destination, is_drawing
from centina_lab.core.markup.editing import is_free
from centina_lab.core.model.derived import derive, detach
from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.instances import is_derived, is_layer_of
from centina_lab.core.model.messages import MessageType
from centina_lab.core.model.records import PROPS, new_id, patched
from centina_lab.core.model.values import Number
from centina_lab.core.tools.documents import Listing
from centina_lab.core.tools.nodes import Name
from centina_lab.core.tools.paging import Paged, fit_reply, next_offset
from centina_lab.core.tools.registry import Args, Effect, Ids, Index, PageArg, tool
from centina_lab.core.tools.results import AffectedIds, CreatedNode, MeasuredNodes, created, measured
from centina_lab.core.workspace.call import Call

_MAX_NAMED = 200
_MAX_MAPPED = 600

INSTANCE_IN_SVG = MessageType(
    "instance-in-svg",
    agent="An SVG holds only shapes.",
    fix="Put the instance beside it.",
    person="An SVG holds only shapes. Select the frame around it, and add the instance there.",
)
INSIDE_AN_INSTANCE = MessageType(
    "inside-an-instance",
    agent="It is inside another instance.",
    fix="Detach {id} first.",
    person="It is inside the instance “{name}”. Detach that one first.",
)


class CreateComponent(Args):
    """The arguments of `create_component`."""

    node_id: str
    name: Name | None = None
    description: Annotated[str | None, Field(max_length=2000)] = None


class CreatedComponent(TypedDict):
    """A node that is now a main component. `ids` and `componentId` repeat `id`."""

    id: str
    ids: list[str]
    componentId: str
    componentKey: str
    name: str


@tool("system", Effect.WRITE)
async def create_component(call: Call, args: CreateComponent) -> CreatedComponent:
    """Make a node a main component, where it is. Its instances follow every edit to it. A main keeps its key."""
    id = args.node_id
    node = call.node(id, edit=True)
    if problem := components.why_not_a_main(call.draft, id):
        raise ToolError(problem, path="nodeId")
    name = args.name or node["name"]
    key = node.get("componentKey") or new_id()
    description = node.get("componentDescription") if args.description is None else args.description
    call.draft.update(id, {"componentKey": key, "name": name, "componentDescription": description})
    return {"id": id, "ids": [id], "componentId": id, "componentKey": key, "name": name}


class ComponentList(Paged):
    """The main components, by name."""

    components: list[components.ComponentRow]


@tool("system", Effect.READ)
async def get_components(call: Call, args: Listing) -> ComponentList:
    """Every component that can be used here, the document's own and those of enabled libraries."""
    described = islice(components.describe_mains(call.draft), args.offset, None)
    rows, more = fit_reply(call, described, next_offset(args.offset))
    return {"components": rows, **more}


class OfComponent(Args):
    """Names a main component."""

    component_id: str | None = None
    component_key: Annotated[str | None, Field(description="Instead of componentId. A unique name works too.")] = None


class CreateInstance(OfComponent):
    """The arguments of `create_instance`."""

    parent_id: str | None = None
    index: Index | None = None
    x: Number | None = None
    y: Number | None = None
    name: Name | None = None
    page: PageArg = None
    props: Annotated[dict[str, Given | None] | None, Field(description="Values by name, as set_props takes.")] = None


class InstanceValues(TypedDict):
    """The value of each of an instance's props, and the layer that takes each slot's content."""

    props: dict[str, str | bool]
    slots: dict[str, str]


class CreatedInstance(CreatedNode, InstanceValues):
    """A new instance. `named` gives the id of each of its layers by name."""

    componentId: str
    named: dict[str, str]


@tool("system", Effect.WRITE, method_returns="node", method_first="componentId")
async def create_instance(call: Call, args: CreateInstance) -> CreatedInstance:
    """Add an instance of a component. Its layers have the ids `instanceId~mainNodeId`, listed in `named`. Edit them
    with the usual tools: each edit is an override, which outlasts changes to the main.
    """
    draft = call.draft
    main = components.find_main(draft, args.component_id, args.component_key)
    parent = destination(call, args.parent_id, args.page)
    if is_drawing(draft[parent]):
        raise ToolError(INSTANCE_IN_SVG(), path="parentId")
    record = {"kind": "node", "type": "instance", "name": args.name or draft[main]["name"], "component": main}
    values = await stored_values(call, draft[main], args.props or {}, "props")
    record = patched(record, {PROPS + name: value for name, value in values.items()})
    id = new_id()
    draft.put(id, {**record, "place": draft.places(parent, args.index)[0]})
    derive(draft)
    if draft.is_root(id):
        draft.put(id, {**inherited_type(draft, main), **components.screen_width(draft, main), **draft[id]})
        await call.place_roots([id], x=args.x, y=args.y)
    elif args.x is not None or args.y is not None or is_free(call.scene, id):
        set_free(call, id)
        draft.update(id, {"layout.x": args.x or 0, "layout.y": args.y or 0})
    elif components.positions_its_layers(draft, main):
        draft.put(id, patched(draft[id], {"layout.position": "relative"}))
    inside = list(islice(draft.subtree(id), 1, _MAX_NAMED))
    named = {draft[each]["name"]: each for each in reversed(inside)}
    described: InstanceValues = {"props": shown_values(draft, id), "slots": shown_slots(draft, id)}
    return {**await created(call, id), "componentId": main, "named": named, **described}


def _instances(call: Call, ids: list[str]) -> list[str]:
    """Check that the ids are instances that may be edited, and give each once."""
    ids = call.nodes(ids, edit=True)
    for index, id in enumerate(ids):
        if problem := components.why_not_an_instance(call.draft, id):
            call.refuse(f"ids[{index}]", problem)
    call.check()
    return ids


class SwapInstance(OfComponent):
    """The arguments of `swap_instance`."""

    ids: Ids


@tool("system", Effect.WRITE)
async def swap_instance(call: Call, args: SwapInstance) -> MeasuredNodes:
    """Make instances, nested ones too, show another component. Overrides go to the layers that correspond."""
    main = components.find_main(call.draft, args.component_id, args.component_key)
    chosen = _instances(call, args.ids)
    # What fills a slot stays when the instance around it is swapped.
    ids = [id for id in chosen if not any(is_layer_of(id, other) for other in chosen)]
    for id in ids:
        components.swap(call.draft, id, main)
    return await measured(call, ids)


class DetachInstance(Args):
    """The arguments of `detach_instance`."""

    ids: Ids


class DetachedInstances(AffectedIds):
    """Nodes that were instances, and the new id of each of their layers."""

    idMap: dict[str, str]


@tool("system", Effect.WRITE, destructive=True)
async def detach_instance(call: Call, args: DetachInstance) -> DetachedInstances:
    """Turn instances into ordinary nodes that look the same. `idMap` has the new ids of their layers."""
    ids = _instances(call, args.ids)
    nested = next(filter(is_derived, ids), None)
    if nested:
        outer = nested.partition("~")[0]
        raise ToolError(INSIDE_AN_INSTANCE(id=outer, name=call.draft[outer]["name"]), path="ids")
    id_map = {old: new for id in ids for old, new in detach(call.draft, id).items()}
    return {"ids": ids, "idMap": dict(islice(id_map.items(), _MAX_MAPPED))}


class ResetInstance(Args):
    """The arguments of `reset_instance`."""

    ids: Annotated[Ids, Field(description="Instances, or layers in them.")]
    fields: Annotated[list[str] | None, Field(description="Only these, such as 'text' or 'style.fills'.")] = None


class ResetOverrides(AffectedIds):
    """The nodes that were reset, and how many overrides went."""

    reset: int


@tool("system", Effect.WRITE, destructive=True)
async def reset_instance(call: Call, args: ResetInstance) -> ResetOverrides:
    """Drop overrides, so that the main component shows again."""
    ids = call.nodes(args.ids, edit=True)
    _instances(call, [id.partition("~")[0] for id in ids])
    return {"ids": ids, "reset": sum(components.reset(call.draft, id, args.fields) for id in ids)}
