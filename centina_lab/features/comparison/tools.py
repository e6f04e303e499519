"""The tools that compare a frame with a running page."""

from __future__ import annotations

import asyncio
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from centina_lab.core.model.geometry import WorldRect
from centina_lab.core.render.photo import Photo
from centina_lab.core.tools.registry import INTERNAL, LONG
from centina_lab.features.comparison.arguments import ComparePage
from centina_lab.features.comparison.marking import for_reply, marked
from centina_lab.features.comparison.running import Difference, Outcome, compare
from centina_lab.plugins import Call, Effect, ImageResult, tool

_MAX_FOR_AGENTS = 15
_MAX_FOR_PEOPLE = 100


class PageComparison(TypedDict):
    """Whether a page looks as a node does. The picture has the differences, numbered in their order."""

    matches: bool
    differences: list[Difference]
    """Causes first, and of those the ones that move the most."""
    more: NotRequired[int]
    """How many further differences there are."""
    warnings: NotRequired[list[str]]


def _reply(outcome: Outcome) -> PageComparison:
    reply: PageComparison = {"matches": not outcome.differences, "differences": outcome.differences}
    if outcome.unlisted:
        reply["more"] = outcome.unlisted
    if outcome.warnings:
        reply["warnings"] = outcome.warnings
    return reply


@tool("core", Effect.READ, seconds=LONG, open_world=True)
async def compare_page(call: Call, args: ComparePage) -> ImageResult[PageComparison]:
    """Check that a running page looks like a node: which property of which element differs, causes first. Options
    default to the frame's.
    """
    outcome = await compare(call, args, _MAX_FOR_AGENTS)
    photo = await asyncio.to_thread(lambda: for_reply(marked(outcome.picture, outcome.areas), outcome.areas))
    return ImageResult(_reply(outcome), [("image/png", photo.data)])


class CompareInFull(ComparePage):
    picture: Literal["marked", "plain", "none"] = "marked"


class FullComparison(PageComparison):
    """A comparison with what it takes to lay the page's picture over the design."""

    rootId: str
    """The node whose corner is that of the picture."""
    width: int
    height: int
    areas: list[list[WorldRect]]
    """Where each difference is, from that corner."""
    names: list[str]
    """The name of each difference's node."""


@tool(INTERNAL, Effect.READ, seconds=LONG, open_world=True)
async def compare_page_in_full(call: Call, args: CompareInFull) -> ImageResult[FullComparison]:
    """Compare as `compare_page` does, with a longer list and the whole page's picture at its full size."""
    outcome = await compare(call, args, _MAX_FOR_PEOPLE)
    reply: FullComparison = {
        **_reply(outcome),
        "rootId": outcome.root,
        "width": outcome.picture.width,
        "height": outcome.picture.height,
        "areas": [[rect.to_json() for rect in rects] for rects in outcome.areas],
        "names": [call.draft[each["nodeId"]]["name"] for each in outcome.differences],
    }
    if args.picture == "none":
        return ImageResult(reply)
    areas = outcome.areas if args.picture == "marked" else []
    photo = await asyncio.to_thread(lambda: Photo.of(marked(outcome.picture, areas)))
    return ImageResult(reply, [("image/png", photo.data)])
