"""The tools that photograph a preview's looks, or some edits, on the running page."""

from __future__ import annotations

import base64
from collections.abc import Iterable
from functools import cache
from typing import Annotated, NamedTuple, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from centina_lab.core.history.past import apply_look
from centina_lab.core.model.messages import name_some
from centina_lab.core.render.site import STATIC
from centina_lab.core.store.proposals import Proposal
from centina_lab.core.tools.registry import INTERNAL, LONG
from centina_lab.features.handoff.tools.previews import Look, PreviewEdit, make_edit
from centina_lab.features.running_apps.arguments import PageArgs
from centina_lab.features.running_apps.records import REQUEST, captured_frame, request_of
from centina_lab.features.running_apps.trying.changes import PageLook, page_look
from centina_lab.features.running_apps.trying.locators import Locator, locators_of
from centina_lab.features.running_apps.visit import Visit, visit_page
from centina_lab.plugins import Args, Call, Effect, ImageResult, MessageType, Records, State, ToolError, new_id, tool

_AS_IT_IS = "As it is"
_IN_PAGE = 'globalThis[Symbol.for("centina.trying")]'

NOTHING_TO_TRY = MessageType(
    "nothing-to-try",
    agent="No preview is active.",
    fix="Offer one with place_preview, or give edits.",
    person="That preview is gone. Ask the agent for another.",
)
NOT_CAPTURED = MessageType(
    "not-captured",
    agent="{name!r} is not in a frame that capture_page made, so its page is unknown.",
    fix="Give the url.",
    person="“{name}” was not captured from a running page.",
)
NEEDS_PASSWORD = MessageType(
    "steps-need-password",
    agent="The steps that reached {name!r} typed a password, which was not stored.",
    fix="Give the url and the steps.",
    person="“{name}” was captured with a password, which was not stored. Ask the agent to try it on the page.",
)
SEVERAL_FRAMES = MessageType(
    "tried-on-several-frames",
    agent="These changes are in several frames.",
    fix="Try those of one page at a time.",
    person="These changes are in several frames, and only one page can be shown.",
)
NOT_ON_PAGE = MessageType(
    "not-on-running-page",
    agent="The running page has no element for {names}.",
    fix="If the app has changed, capture it again. If they show only in some state, give the steps.",
    person="The running page has no element for {names}. If the app has changed, capture it again.",
)


class TryOnPage(PageArgs):
    url: Annotated[str, Field(max_length=8000)] = Field("", description="Default: as the frame was captured.")
    look: Annotated[Look | None, Field(description="Only this look of the preview.")] = None
    edits: Annotated[list[PreviewEdit], Field(min_length=1, max_length=100)] | None = Field(
        None, description="Try these together, instead of the preview. Each is as in place_preview."
    )


class TriedLooks(TypedDict):
    """What each picture shows."""

    url: str
    pictures: list[str]
    """The label of each, in order. The first shows the page as it is."""
    preview: NotRequired[str]
    warnings: list[str]


class _Photographs(NamedTuple):
    """The pictures of a preview, kept for the editor."""

    id: str
    preview: str
    images: dict[int, str]
    """Each PNG in base64, by its look. 0 is the page as it is."""


_photographs: State[_Photographs | None] = State(lambda: None)
"""Each document's latest."""


@tool("handoff", Effect.READ, seconds=LONG, open_world=True)
async def try_on_page(call: Call, args: TryOnPage) -> ImageResult[TriedLooks]:
    """Photograph each look of the active preview, or some edits, on the running page itself. No file and no node
    changes. The page is opened as its frame was captured, unless the arguments say otherwise. The person sees a
    preview's photographs in its bar.
    """
    preview = None if args.edits else call.document.stored.journal.proposals.active
    call.leave_queue()
    looks = await (_looks_of_edits(call, args.edits) if args.edits else _looks_of_preview(call, preview, args.look))
    ids = {change["id"]: None for look in looks.values() for change in look["changes"]}
    frame = _one_frame(call, ids)
    request = _request(call, frame, args)
    locators = await locators_of(call, frame, ids)
    async with visit_page(call, request, init_scripts=[_trying_script()], is_stored=not args.url) as visit:
        await _locate(call, visit, locators)
        images = {0: await _photograph(visit)}
        for number, look in looks.items():
            await call.progress(len(images), len(looks) + 1, f"Trying “{look['label']}”")
            await visit.page.evaluate(f"look => {_IN_PAGE}.show(look)", look)
            images[number] = await _photograph(visit)
        labels = [_AS_IT_IS, *(look["label"] for look in looks.values())]
        reply: TriedLooks = {"url": visit.destination.lasting_url, "pictures": labels, "warnings": visit.warnings}
    if preview:
        reply["preview"] = preview.id
        _keep_for_editor(call, preview, images)
    return ImageResult(reply, [("image/png", image) for image in images.values()])


async def _looks_of_preview(call: Call, preview: Proposal | None, only: int | None) -> dict[int, PageLook]:
    if preview is None:
        raise ToolError(NOTHING_TO_TRY())
    if only and only > len(preview.looks):
        raise ToolError(f"The active preview has {len(preview.looks)} looks.", path="look")
    base, looks = call.draft, {}
    for number in [only] if only else range(1, len(preview.looks) + 1):
        with call.trial():
            apply_look(call.draft, call.document.stored, preview, number)
            label = preview.looks[number - 1]["label"]
            looks[number] = await page_look(call, base, label, [preview.payload.get("html", "")])
    return looks


async def _looks_of_edits(call: Call, edits: list[PreviewEdit]) -> dict[int, PageLook]:
    base = call.draft
    with call.trial():
        for index, edit in enumerate(edits):
            try:
                base.warnings += await make_edit(call, edit)
            except ToolError as error:
                renamed = (each._replace(path=f"edits[{index}].{each.path}".rstrip(".")) for each in error.problems)
                raise ToolError.of(renamed) from error
        return {1: await page_look(call, base, "With the edits", [edit.html or "" for edit in edits])}


def _frames_of(records: Records, ids: Iterable[str]) -> set[str]:
    nodes = (id for id in ids if (records.get(id) or {}).get("kind") == "node")
    return {captured_frame(records, id) or records.root_of(id) for id in nodes}


def _one_frame(call: Call, ids: Iterable[str]) -> str:
    frames = _frames_of(call.draft, ids)
    if not frames:
        raise ToolError("That changes nothing inside a frame, so the page would look the same.")
    if len(frames) > 1:
        raise ToolError(SEVERAL_FRAMES())
    return frames.pop()


def _request(call: Call, frame: str, args: TryOnPage) -> PageArgs:
    """How the frame was captured, with what the caller says otherwise."""
    stored = request_of(call.draft, frame)
    if stored is None and not args.url:
        why = NEEDS_PASSWORD if REQUEST in call.draft[frame] else NOT_CAPTURED
        raise ToolError(why(name=call.draft[frame]["name"]), path="url")
    given = {name: value for name in PageArgs.model_fields if (value := getattr(args, name)) not in (None, "")}
    return stored.model_copy(update=given) if stored else args


async def _locate(call: Call, visit: Visit, locators: dict[str, Locator]) -> None:
    """Have the page find its elements and scroll to them. Those that it lacks give a warning, or else a refusal."""
    missing = await visit.page.evaluate(f"([all, part]) => {_IN_PAGE}.locate(all, part)", [locators, visit.target])
    names = name_some(call.draft[id]["name"] for id in locators if id in missing)
    if len(missing) == len(locators):
        raise ToolError(NOT_ON_PAGE(names=names), also=visit.hints())
    if missing:
        visit.warnings.append(NOT_ON_PAGE(names=names))


async def _photograph(visit: Visit) -> str:
    """A PNG of the window, or of what shows of the target. To photograph past the window would reset the fonts."""
    await visit.settle()
    box = visit.target and await visit.target.bounding_box()
    width, height = visit.window
    shows = box and -box["width"] < box["x"] < width and -box["height"] < box["y"] < height
    clip = box if box and shows and box["width"] and box["height"] else None
    return base64.b64encode(await visit.page.screenshot(clip=clip)).decode()


def _keep_for_editor(call: Call, preview: Proposal, images: dict[int, str]) -> None:
    earlier = _photographs[call.document]
    others = earlier.images if earlier and earlier.preview == preview.id else {}
    _photographs[call.document] = _Photographs(new_id(), preview.id, others | images)
    call.document.tell_all_views({"type": "history"})


@cache
def _trying_script() -> str:
    return (STATIC / "page-trying.js").read_text(encoding="utf-8")


class GetPagePhotographs(Args):
    known: str | None = Field(None, description="The id of the photographs that the caller has.")


class PagePhotographs(TypedDict):
    """Whether the active preview can be tried on a page, and its photographs."""

    url: str | None
    id: str | None
    """`null` while there are no photographs. They come with the reply unless they are known."""
    looks: list[int]
    """The look in each. 0 is the page as it is."""


@tool(INTERNAL, Effect.READ)
async def get_page_photographs(call: Call, args: GetPagePhotographs) -> ImageResult[PagePhotographs]:
    """The photographs of the active preview on its running page."""
    preview = call.document.stored.journal.proposals.active
    if preview is None:
        return ImageResult({"url": None, "id": None, "looks": []})
    diff = preview.looks[0]["diff"]
    parents = (after["place"][0] for _, after in diff.values() if after and "place" in after)
    requests = (request_of(call.draft, frame) for frame in _frames_of(call.draft, [*diff, *parents]))
    url = next((request.url for request in requests if request), None)
    kept = _photographs[call.document]
    if kept is None or kept.preview != preview.id:
        return ImageResult({"url": url, "id": None, "looks": []})
    looks = sorted(kept.images)
    images = [] if args.known == kept.id else [("image/png", kept.images[look]) for look in looks]
    return ImageResult({"url": url, "id": kept.id, "looks": looks}, images)
