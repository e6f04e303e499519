"""The tools for previews: proposals that paint on the canvas, and enter the document only when they are kept."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, Literal, NotRequired

import orjson
from pydantic import Field
from typing_extensions import TypedDict

from centina_lab.core.editing.structure import text_fields
from centina_lab.core.history.past import apply_look
from centina_lab.core.markup import mapping
from centina_lab.core.model.derived import derive
from centina_lab.core.model.errors import ConflictError
from centina_lab.core.model.values import brief
from centina_lab.core.render.queries import COMPUTED, PropertyNames
from centina_lab.core.store.proposals import Proposal, Proposals
from centina_lab.core.store.proposals import State as ProposalState
from centina_lab.core.tools.registry import INTERNAL, LONG
from centina_lab.core.workspace.gate import check
from centina_lab.features.exporter.tree import own_style
from centina_lab.features.handoff import looks
from centina_lab.features.handoff.asking import agent_answering, hand_to_agent
from centina_lab.features.handoff.decisions import KEPT_PREVIEW
from centina_lab.features.handoff.looks import Position, Props, Variation
from centina_lab.features.handoff.proposing import propose
from centina_lab.features.handoff.selectors import node_for, selector_of
from centina_lab.plugins import Args, Call, Effect, MessageType, NoArgs, Role, ToolError, new_id, tool

_MAX_LOOKS = 10
_SHOWN_STYLES = ["color", "background-color", "font-family", "font-size", "font-weight", "line-height", "padding"]
_NEEDS = {
    "styles": ({"target", "variations"}, set[str]()),
    "insert": ({"html"}, {"anchor", "position"}),
    "update": ({"target"}, {"styles", "text", "html"}),
    "remove": ({"target"}, set[str]()),
}
"""The arguments that each action must have, and those that it may."""
Look = Annotated[int, Field(ge=1, le=_MAX_LOOKS)]


NO_SUCH_PREVIEW = MessageType(
    "no-such-preview",
    agent="There is no preview {given}.",
    fix="The newest 50 are kept.",
    person="That preview is gone. Ask the agent for another.",
)
PREVIEW_DECIDED = MessageType(
    "preview-decided",
    agent="That preview was {state} already.",
    fix="get_preview gives the active one.",
    person="That preview was {state} already.",
)


def _proposals(call: Call) -> Proposals:
    return call.document.stored.journal.proposals


class RequestVariations(Args):
    """The arguments of request_variations."""

    node_id: str
    count: Annotated[int, Field(ge=2, le=_MAX_LOOKS)] = 3
    comment: Annotated[str, Field(max_length=2000)] = ""
    start_agent: Annotated[bool, Field(description="Send it to the chat's agent, if one is set up.")] = False


class RequestedVariations(TypedDict):
    """The request that is open now."""

    requestId: str


@tool("handoff", Effect.OUTSIDE)
async def request_variations(call: Call, args: RequestVariations) -> RequestedVariations:
    """For the person and cells: ask an agent for several looks of a node. It replaces an earlier request."""
    call.node(args.node_id, edit=True)
    payload = {"nodeId": args.node_id, "count": args.count}
    request = Proposal(new_id(), "asked", call.caller.actor.name, args.comment, "request", payload)
    propose(call, request)
    if args.start_agent:
        hand_to_agent(call, request)
    return {"requestId": request.id}


class VariationRequest(TypedDict):
    """What the person has asked for. With no open request, there is only `requestId`, which is null."""

    requestId: str | None
    count: NotRequired[int]
    comment: NotRequired[str]
    nodeId: NotRequired[str]
    tag: NotRequired[str]
    selector: NotRequired[str]
    values: NotRequired[dict[str, str]]
    """The node's CSS, by property."""
    agent: NotRequired[str]
    """For the editor: the agent that has been started to answer it."""


@tool("handoff", Effect.READ)
async def get_variation_request(call: Call, args: NoArgs) -> VariationRequest:
    """What the person has asked for, to answer with place_variations. `requestId` is null if there is nothing."""
    call.check_persons_branch()
    request = _proposals(call).request
    draft = call.draft
    if request is None or request.payload["nodeId"] not in draft:
        return {"requestId": None}
    id = request.payload["nodeId"]
    written, _ = own_style(draft[id], mapping.flow_of(draft[draft.parent(id)]))
    computed = (await call.ask_each(COMPUTED, [id], PropertyNames(properties=_SHOWN_STYLES)))[id] or {}
    reply: VariationRequest = {
        "requestId": request.id,
        "count": request.payload["count"],
        "comment": request.instruction,
        "nodeId": id,
        "tag": mapping.tag_of(draft[id]),
        "selector": selector_of(draft, id),
        "values": computed | {name: value[:300] for name, value in written},
    }
    if call.caller.view and (agent := agent_answering(call.document, request)):
        reply["agent"] = agent
    return reply


class PlaceVariations(Args):
    """The arguments of place_variations."""

    request_id: str
    variations: Annotated[list[Variation], Field(max_length=100)]


class PlacedPreview(TypedDict):
    """The preview that shows now."""

    id: str
    looks: int
    ids: NotRequired[list[str]]
    """The nodes that it adds or changes. Absent for variations."""
    warnings: NotRequired[list[str]]


@tool("handoff", Effect.OUTSIDE, seconds=LONG)
async def place_variations(call: Call, args: PlaceVariations) -> PlacedPreview:
    """Answer a request with as many looks as it asks for; more are ignored. They show as a preview. With no request,
    offer variations with place_preview.
    """
    request = _proposals(call).request
    if request is None or request.id != args.request_id:
        fix = "get_variation_request gives the one that is open. With none, use place_preview with the action styles."
        raise ToolError("That request was answered, cancelled or replaced.", fix=fix, path="requestId")
    id = request.payload["nodeId"]
    count = request.payload["count"]
    variations = args.variations[:count]
    if len(variations) < count:
        raise ToolError(f"The person asked for {count} looks, and these are {len(variations)}.", path="variations")
    made = await _variation_looks(call, id, variations)
    payload = {"target": id, "variations": [each.model_dump(exclude_none=True) for each in variations]}
    _proposals(call).put(replace(request, state="answered"))
    return _place(call, request.instruction or "Variations", "styles", payload, made)


Target = Annotated[str | None, Role.RESULT, Field(description="A node's id, or a selector.")]
Markup = Annotated[str | None, Field(max_length=200_000, description="For update, it replaces the target.")]
Anchor = Annotated[str | None, Field(description="For insert. Default: main, or else the frame.")]
Words = Annotated[str | None, Field(max_length=20_000)]


class PreviewEdit(Args):
    """One change of the kind that a preview proposes."""

    action: Literal["insert", "update", "remove"] = "update"
    target: Target = None
    html: Markup = None
    anchor: Anchor = None
    position: Position | None = None
    styles: Props | None = None
    text: Words = None


class PlacePreview(Args):
    """The arguments of place_preview."""

    instruction: Annotated[str, Field(pattern=r"\S", max_length=2000, description="What it does, for the person.")]
    action: Literal["styles", "insert", "update", "remove"]
    target: Target = None
    variations: Annotated[list[Variation] | None, Field(min_length=1, max_length=_MAX_LOOKS)] = None
    html: Markup = None
    anchor: Anchor = None
    position: Position | None = None
    styles: Props | None = None
    text: Words = None


@tool("handoff", Effect.OUTSIDE, seconds=LONG)
async def place_preview(call: Call, args: PlacePreview) -> PlacedPreview:
    """Propose a change for the person to keep or discard. It paints and shows in screenshots, and replaces an earlier
    preview. `styles` takes target and variations; `insert` html, anchor and position; `update` target with styles,
    text or html; `remove` target. Markup may have a <style>, but no style attribute, script, handler, frame or form.
    """
    call.check_persons_branch()
    id, payload = await _checked_subject(call, args)
    if args.variations:
        return _place(call, args.instruction, args.action, payload, await _variation_looks(call, id, args.variations))
    with call.trial():
        ids, warnings = await _edit(call, args, id)
        made = [_draft_as_look(call, args.instruction[:80], ids)]
    return {**_place(call, args.instruction, args.action, payload, made), "ids": ids, "warnings": warnings}


async def make_edit(call: Call, edit: PreviewEdit) -> list[str]:
    """Make one change to the draft, under a preview's rules, and return warnings."""
    id, _ = await _checked_subject(call, edit)
    _, warnings = await _edit(call, edit, id)
    call.check()
    return warnings


async def _checked_subject(call: Call, args: PlacePreview | PreviewEdit) -> tuple[str, dict[str, Any]]:
    """Check that the arguments suit the action. Return the node that it is about, and those arguments."""
    if args.action == "insert" and args.anchor is None:
        # `nodeId` arrives as the target, and the one node of an insert is its anchor.
        args = args.model_copy(update={"anchor": args.target, "target": None})
    payload = args.model_dump(exclude={"instruction", "action"}, exclude_none=True)
    required, optional = _NEEDS[args.action]
    for name in sorted(required - payload.keys()):
        call.refuse(name, f"The action {args.action!r} needs it.")
    for name in sorted(payload.keys() - required - optional):
        call.refuse(name, f"The action {args.action!r} does not take it.", "Leave it out.")
    if args.action == "update" and (args.html is not None) == (args.styles is not None or args.text is not None):
        call.refuse("", "An update takes styles and text, or else html.")
    call.check()
    if args.action == "insert":
        return await node_for(call, args.anchor, "anchor") if args.anchor else looks.default_anchor(call), payload
    return await node_for(call, args.target or "", "target"), payload


async def _edit(call: Call, args: PlacePreview | PreviewEdit, id: str) -> tuple[list[str], list[str]]:
    """Make a preview's change to the draft. Return the nodes that it is about, and warnings."""
    if args.action == "insert":
        return await looks.put_markup(call, args.html or "", id, args.position or "inside-end")
    record = call.node(id, "target", edit=True)
    if args.action == "remove" or args.html is not None:
        for inner in call.draft.subtree(id):
            call.node(inner, "target", edit=True)
        ids, warnings = ([], []) if args.html is None else await looks.put_markup(call, args.html, id, "after")
        if ids and call.draft.is_root(id):
            call.draft.update(ids[0], {name: record.get(name) for name in ("layout.x", "layout.y")})
        call.draft.delete(id)
        return ids, warnings
    if args.text is not None:
        if record["type"] != "text":
            raise ToolError(f"{record['name']!r} is not a text.", fix="Target the text in it.", path="text")
        call.draft.update(id, text_fields(record, args.text))
    if args.styles:
        await looks.set_props(call, id, args.styles, "styles")
    return [id], []


async def _variation_looks(call: Call, id: str, variations: Sequence[Variation]) -> list[dict[str, Any]]:
    made = []
    for index, each in enumerate(variations):
        with call.trial():
            await looks.set_props(call, id, each.props, f"variations[{index}].props")
            made.append(_draft_as_look(call, each.label, [id]))
    return made


def _draft_as_look(call: Call, label: str, ids: list[str]) -> dict[str, Any]:
    call.check()
    derive(call.draft)
    diff = call.draft.diff()
    check(call.draft, diff)
    return {"label": label, "diff": diff, "ids": ids}


def _place(call: Call, instruction: str, action: str, payload: Any, made: list[dict[str, Any]]) -> PlacedPreview:
    """Show a new preview with these looks."""
    author = call.caller.actor.name
    preview = Proposal(new_id(), "active", author, instruction, action, payload, made, rev=call.document.rev)
    propose(call, preview)
    return {"id": preview.id, "looks": len(made)}


class GetPreview(Args):
    """The arguments of get_preview."""

    id: Annotated[str | None, Field(description="Default: the active one.")] = None


def find_preview(call: Call, id: str) -> Proposal:
    """Find a preview or a request in any state."""
    if found := _proposals(call).find(id):
        return found
    raise ToolError(NO_SUCH_PREVIEW(given=brief(id)), path="id")


class PreviewLook(TypedDict):
    """One of a preview's looks, and the first nodes that it is about."""

    label: str
    ids: list[str]


class PreviewInfo(TypedDict):
    """A preview. With none active, there is only `id`, which is null."""

    id: str | None
    state: NotRequired[ProposalState]
    by: NotRequired[str]
    instruction: NotRequired[str]
    action: NotRequired[str]
    look: NotRequired[int]
    """The look that shows, counted from 1."""
    looks: NotRequired[list[PreviewLook]]
    payload: NotRequired[dict[str, Any]]
    """The other arguments that it was placed with."""
    truncated: NotRequired[bool]
    """The payload does not fit in the reply."""


@tool("handoff", Effect.READ)
async def get_preview(call: Call, args: GetPreview) -> PreviewInfo:
    """A preview's instruction, action and payload, the look that is chosen, and its state: active, kept, discarded or
    replaced. `id` is null if none is active.
    """
    preview = find_preview(call, args.id) if args.id else _proposals(call).active
    if preview is None:
        return {"id": None}
    reply: PreviewInfo = {
        "id": preview.id,
        "state": preview.state,
        "by": preview.by,
        "instruction": preview.instruction,
        "action": preview.action,
        "look": preview.look,
        "looks": [{"label": each["label"], "ids": each["ids"][:50]} for each in preview.looks],
    }
    if len(orjson.dumps([reply, preview.payload])) < call.reply_room:
        reply["payload"] = preview.payload
    else:
        reply["truncated"] = True
    return reply


class ShowLook(Args):
    """The arguments of show_look."""

    id: str
    look: Look


def _undecided(call: Call, id: str, look: int | None) -> Proposal:
    """Return a copy of a preview or a request that is still open, with `look` chosen."""
    preview = find_preview(call, id)
    if preview.state not in ("active", "asked"):
        raise ToolError(PREVIEW_DECIDED(state=preview.state), path="id")
    if look and look > len(preview.looks):
        raise ToolError(f"It has {len(preview.looks)} looks.", path="look")
    return replace(preview, look=look or preview.look)


class ShownLook(TypedDict):
    """There is nothing to report."""


@tool(INTERNAL, Effect.OUTSIDE)
async def show_look(call: Call, args: ShowLook) -> ShownLook:
    """Paint another of the active preview's looks."""
    call.document.propose(_undecided(call, args.id, args.look))
    return {}


class DecidePreview(Args):
    """The arguments of decide_preview."""

    id: Annotated[str, Field(description="A preview's, or a request's to discard it.")]
    decision: Literal["keep", "discard"]
    look: Annotated[Look | None, Field(description="Counted from 1. Default: the one that shows.")] = None


class DecidedPreview(TypedDict):
    """The preview and its new state."""

    id: str
    state: ProposalState
    ids: NotRequired[list[str]]
    """The top nodes that keeping it made, if it made any."""


@tool("handoff", Effect.OUTSIDE)
async def decide_preview(call: Call, args: DecidePreview) -> DecidedPreview:
    """Keep a preview, as one undo step, or discard it. Usually the person decides, on the canvas."""
    preview = _undecided(call, args.id, args.look)
    new_ids = _keep(call, preview) if args.decision == "keep" else []
    preview.state = "kept" if args.decision == "keep" else "discarded"
    call.after_commit = partial(propose, call, preview)
    reply: DecidedPreview = {"id": preview.id, "state": preview.state}
    if new_ids:
        reply["ids"] = new_ids
    return reply


def _keep(call: Call, preview: Proposal) -> list[str]:
    """Apply the preview's chosen look to the draft, and return the top nodes that it makes."""
    if not preview.looks:
        raise ToolError("A request has nothing to keep yet.", fix="Answer it with place_variations.", path="id")
    look = preview.looks[preview.look - 1]
    new_ids = [id for id in look["ids"] if id not in call.draft]
    conflicts = apply_look(call.draft, call.document.stored, preview, preview.look)
    if conflicts:
        name = (call.draft.get(conflicts[0].id) or {}).get("name", conflicts[0].id)
        problem = f"The preview no longer fits {name!r}: {conflicts[0].reason.partition(', so')[0]}."
        raise ConflictError(problem, fix="Undo that edit, or discard the preview and ask for another.")
    call.let_person_pass_locks()
    call.entry.label = KEPT_PREVIEW
    return new_ids
