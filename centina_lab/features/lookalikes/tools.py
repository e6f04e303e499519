"""The tools that find repeated structure and make components of it."""

from __future__ import annotations

from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from centina_lab.core.components.names import hyphenated, loose, tag_for
from centina_lab.core.components.values import describe_props, mains_by_name
from centina_lab.core.model.instances import slots_of
from centina_lab.core.model.messages import BAD_ARGUMENTS
from centina_lab.core.tools.nodes import Name
from centina_lab.core.tools.paging import Paged, fit_reply, next_offset
from centina_lab.core.tools.registry import LONG
from centina_lab.features.lookalikes.extracting import Extraction
from centina_lab.features.lookalikes.finding import Repeat, Survey
from centina_lab.features.lookalikes.naming import component_name
from centina_lab.plugins import Args, Call, Effect, MessageType, ToolError, tool

_MAX_COMPONENTS = 40
_MAX_LISTED_IDS = 500

CANNOT_REPEAT = MessageType(
    "cannot-be-an-instance",
    agent="{name!r} ({id}) cannot become an instance, since it {reason}.",
    fix="find_repeats lists the nodes that can.",
    person="“{name}” cannot become an instance, since it {reason}.",
)
NOTHING_SIMILAR = MessageType(
    "nothing-similar",
    agent="No other node on the page is like {name!r} ({id}).",
    fix="Name the nodes in `ids`, or use create_component for this one.",
    person="No other layer on this page is like “{name}”. Select the layers yourself, or use Create component.",
)
COMPONENT_NAME_TAKEN = MessageType(
    "component-name-taken",
    agent="A component is named {name!r} already.",
    fix="Choose another name.",
    person="A component is named “{name}” already. Choose another name.",
)
MORE_REPEATS = MessageType(
    "more-repeats",
    agent="One call makes {limit} components, and {count} more were found. Call again for those.",
    person="{limit} components were made, and {count} more were found. Run the command again for those.",
)

Within = Annotated[str | None, Field(description="A node or a page, for all that repeats in it.")]
Like = Annotated[str | None, Field(description="One node, for it and all on its page that are like it.")]
MinUses = Annotated[int, Field(ge=2, description="With nodeId: how often something must occur.")]


class FindRepeats(Args):
    """The arguments of `find_repeats`."""

    node_id: Within = None
    like: Like = None
    min_uses: MinUses = 2
    offset: Annotated[int, Field(ge=0)] = 0


class RepeatRow(TypedDict):
    """Similar nodes, with a name for their component. `ids` has the first 500, and `layers` is the smallest's size."""

    name: str
    count: int
    layers: int
    ids: list[str]


class Repeats(Paged):
    """What repeats, best first."""

    repeats: list[RepeatRow]


@tool("system", Effect.READ)
async def find_repeats(call: Call, args: FindRepeats) -> Repeats:
    """List the structure that repeats in a node or a page (by default the person's), such as cards, rows and buttons.
    What one component would stand for most layers comes first. extract_components makes the components.
    """
    draft = call.draft
    if args.like is None:
        top = args.node_id or call.page()
        call.node(top, pages=True)
        found = Survey(draft, top).repeats(args.min_uses)
    else:
        _check_one_of(nodeId=args.node_id, like=args.like)
        call.node(args.like, "like")
        survey = Survey(draft, draft.page_of(args.like))
        ids = [] if survey.obstacle(args.like) else survey.like(args.like)
        found = [Repeat(ids, min(survey.outlines[id].size for id in ids))] if len(ids) > 1 else []
    described = (
        RepeatRow(
            name=component_name(draft, each.ids),
            count=len(each.ids),
            layers=each.size,
            ids=each.ids[:_MAX_LISTED_IDS],
        )
        for each in found[args.offset :]
    )
    rows, more = fit_reply(call, described, next_offset(args.offset))
    return {"repeats": rows, **more}


class ExtractComponents(Args):
    """The arguments of `extract_components`."""

    node_id: Within = None
    like: Like = None
    ids: Annotated[list[str] | None, Field(min_length=2, description="Exactly these nodes.")] = None
    name: Annotated[Name | None, Field(description="With like or ids: the component's name.")] = None
    min_uses: MinUses = 2


class ExtractedComponent(TypedDict):
    """A new main, with the type of each prop. `instances` counts the nodes that became instances of it."""

    id: str
    name: str
    tag: str
    instances: int
    props: dict[str, str]
    slots: list[str]


class ExtractedComponents(TypedDict):
    """The new components, inner ones first. `ids` has their mains."""

    ids: list[str]
    components: list[ExtractedComponent]


@tool("system", Effect.WRITE, seconds=LONG)
async def extract_components(call: Call, args: ExtractComponents) -> ExtractedComponents:
    """Turn repeated structure into main components and instances. It looks the same afterwards, and each node that
    becomes an instance keeps its id. What differs becomes props, slots or overrides. Give one of nodeId, like and ids.
    """
    _check_one_of(nodeId=args.node_id, like=args.like, ids=args.ids)
    draft = call.draft
    extraction = Extraction(call)
    if args.node_id is None:
        _check_name(call, args.name)
        ids = _similar(call, args.like) if args.like is not None else _chosen(call, args.ids or [], extraction)
        await extraction.extract(ids, args.name)
    elif args.name:
        raise ToolError(BAD_ARGUMENTS(problem="A name is for one component, so it goes with like or ids."), path="name")
    else:
        await _extract_all(call, args.node_id, args.min_uses, extraction)
    await extraction.finish()
    rows = [
        ExtractedComponent(
            id=main,
            name=draft[main]["name"],
            tag=tag_for(draft[main]["name"]),
            instances=len(instances),
            props={name: prop["type"] for name, prop in describe_props(draft, main).items()},
            slots=list(slots_of(draft, main)),
        )
        for main, instances in extraction.made.items()
    ]
    return {"ids": list(extraction.made), "components": rows}


def _check_one_of(**given: object) -> None:
    if sum(value is not None for value in given.values()) != 1:
        raise ToolError(BAD_ARGUMENTS(problem=f"Give exactly one of {', '.join(given)}."), path="nodeId")


def _check_name(call: Call, name: str | None) -> None:
    if name and not hyphenated(name):
        raise ToolError("The name gives no tag.", fix="Put a letter or a digit in it.", path="name")
    if name and loose(name) in mains_by_name(call.draft):
        raise ToolError(COMPONENT_NAME_TAKEN(name=name), path="name")


def _similar(call: Call, id: str) -> list[str]:
    name = call.node(id, "like", edit=True)["name"]
    survey = Survey(call.draft, call.draft.page_of(id))
    if reason := survey.obstacle(id):
        raise ToolError(CANNOT_REPEAT(id=id, name=name, reason=reason), path="like")
    ids = survey.like(id)
    if len(ids) < 2:
        raise ToolError(NOTHING_SIMILAR(id=id, name=name), path="like")
    return [id, *(each for each in ids if each != id)]


def _chosen(call: Call, given: list[str], extraction: Extraction) -> list[str]:
    """Those of some nodes that can be instances of one main. With fewer than two, the call is refused."""
    draft = call.draft
    ids = call.nodes(given)
    for index, id in enumerate(given):
        call.edits_page(draft.page_of(id), f"ids[{index}]")
    call.check()
    survey = Survey(draft, draft.page_of(ids[0]))
    outermost = set(draft.outermost(ids))
    usable: list[str] = []
    for id in ids:
        if reason := survey.obstacle(id):
            extraction.left_out[id] = reason
        elif id not in outermost:
            extraction.left_out[id] = "is inside another of the layers"
        elif usable and draft[id]["type"] != draft[usable[0]]["type"]:
            extraction.left_out[id] = "is another type of layer than the first"
        else:
            usable.append(id)
    if len(usable) < 2:
        id, reason = next(iter(extraction.left_out.items()), (ids[0], "is the only layer given"))
        raise ToolError(CANNOT_REPEAT(id=id, name=draft[id]["name"], reason=reason), path="ids")
    return usable


async def _extract_all(call: Call, top: str, min_uses: int, extraction: Extraction) -> None:
    call.node(top, edit=True, pages=True)
    survey = Survey(call.draft, top)
    found = survey.repeats(min_uses)
    if len(found) > _MAX_COMPONENTS:
        call.draft.warnings.append(MORE_REPEATS(limit=_MAX_COMPONENTS, count=len(found) - _MAX_COMPONENTS))
    # The small ones come first, so that a card's main gets an instance of the button.
    ordered = sorted(found[:_MAX_COMPONENTS], key=lambda each: max(survey.outlines[id].size for id in each.ids))
    for done, repeat in enumerate(ordered):
        await call.progress(done, len(ordered))
        await extraction.extract([id for id in repeat.ids if id in call.draft], None, min_uses)
