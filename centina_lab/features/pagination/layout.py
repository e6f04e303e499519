"""Chooses a frame's page size, and has the page to print break it into pages.

`widget/src/features/pagination/print` does the breaking, and has the other side of these types.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Literal

from typing_extensions import TypedDict

from centina_lab.core.markup import mapping
from centina_lab.core.model.geometry import Rect
from centina_lab.core.render.queries import COMPUTED, PropertyNames
from centina_lab.core.render.site import STATIC
from centina_lab.features.exporter.cut_content import describe_cuts
from centina_lab.features.exporter.cutouts import whole_size
from centina_lab.features.exporter.queries import Cut
from centina_lab.features.pagination.marks import PAPER, PAPERS, paper_size
from centina_lab.plugins import Call, MessageType, Records, ToolError

if TYPE_CHECKING:
    from playwright.async_api import Page

MAX_PAGES = 2000
"""The most pages of one frame."""

_HUGGING = ("auto", "fit-content", "max-content", "min-content")
_WIDTH_TOLERANCE = 2

NO_ROOM = MessageType(
    "no-room-on-page",
    agent="The padding, headers and footers of {name!r} ({id}) leave no room for content on a page.",
    fix="Make them smaller, or give a larger paper.",
    person="The padding, headers and footers of “{name}” leave no room on a page. Make them smaller.",
)
TOO_MANY_PAGES = MessageType(
    "too-many-pages",
    agent="{name!r} ({id}) would have more than {limit:,} pages.",
    fix="Give a larger paper, or split it into several frames.",
    person="“{name}” would have more than {limit:,} pages. Choose a larger paper, or split it into several frames.",
)
_TALLER = "is {height:,} px tall, taller than a page, which has room for {room:,} px"
_OVERSIZED = {
    "shrunk": MessageType(
        "shrunk-to-page",
        agent=f"{{name!r}} ({{id}}) {_TALLER}. It was scaled down, since it would have been cut. Make it shorter.",
        person=f"“{{name}}” {_TALLER}. It was scaled down, since it would have been cut. Make it shorter.",
    ),
    "split": MessageType(
        "split-over-pages",
        agent=f"{{name!r}} ({{id}}) {_TALLER}. It could not be kept together, and is cut between its lines.",
        person=f"“{{name}}” {_TALLER}. It could not be kept together, and is cut between its lines.",
    ),
    "header": MessageType(
        "header-not-repeated",
        agent="The header of {name!r} ({id}) is not repeated: it is {height:,} px tall, and may be {room:,} px.",
        person="The header of “{name}” is not repeated: it is {height:,} px tall, and may be {room:,} px.",
    ),
}


class Job(TypedDict):
    """A frame to break into pages of a size."""

    id: str
    width: int
    height: int
    scale: float
    maxPages: int


class PageStart(TypedDict):
    """Where a page starts."""

    page: int
    nodeId: str
    """The first layer on it. A text may have begun on the page before."""
    offset: float
    """How far below that layer's top the page starts, on the canvas."""
    startsWith: str
    """Its first words."""


class _Oversized(TypedDict):
    id: str
    outcome: Literal["shrunk", "split", "header"]
    height: int
    room: int


class Outcome(TypedDict):
    """What became of a job."""

    problem: Literal["no-room", "too-many-pages"] | None
    pages: int
    starts: list[PageStart]
    cuts: list[Cut]
    oversized: list[_Oversized]


async def job_for(call: Call, id: str, rect: Rect, paper: str | None) -> Job:
    """Choose a frame's pages: of `paper`, else of its own paper, else of its own size."""
    own = call.draft[id].get(f"attrs.{PAPER}")
    if paper or own:
        width, height = paper_size(paper) if paper else paper_size(own or "", "")
    else:
        width, height = whole_size(rect)
        if _hugs(call.draft, id):
            width, height = await _hugging_size(call, id, width, height)
    scale = width / rect.width if rect.width > width + 1 else 1
    return {"id": id, "width": width, "height": height, "scale": scale, "maxPages": MAX_PAGES}


def _hugs(records: Records, id: str) -> bool:
    """Return whether a node is as tall as its content."""
    css = dict(mapping.declarations(records[id], mapping.flow_of(records[records.parent(id)])))
    return css.get("height", "auto") in _HUGGING and css.keys().isdisjoint(("max-height", "aspect-ratio"))


async def _hugging_size(call: Call, id: str, width: int, height: int) -> tuple[int, int]:
    """A frame that hugs has pages of its least height, else of the paper with its width, else of A4's proportions.

    One that is narrower than any paper, such as a table by itself, goes onto A4.
    """
    style = (await call.ask_each(COMPUTED, [id], PropertyNames(properties=["min-height"])))[id] or {}
    least = style.get("min-height") or ""
    if least.endswith("px") and float(least[:-2]) >= width / 2:
        return width, math.ceil(float(least[:-2]))
    upright = list(PAPERS.values())
    sizes = [upright[0], upright[1], upright[0][::-1], upright[1][::-1], *upright]
    known = next((tall for wide, tall in sizes if abs(wide - width) <= _WIDTH_TOLERANCE), None)
    in_proportion = round(width * math.sqrt(2))
    if not known and width < PAPERS["A5"][0] and height > in_proportion:
        return PAPERS["A4"]
    return width, known or min(height, in_proportion)


@cache
def _script() -> str:
    return (STATIC / "print.js").read_text(encoding="utf-8")


async def lay_out(page: Page, records: Records, jobs: Sequence[Job | None]) -> list[Outcome | None]:
    """Break the frames of a page to print, and number all its pages. A frame with no job stays one page."""
    await page.evaluate(_script())
    outcomes: list[Outcome | None] = await page.evaluate("jobs => centinaPrint.paginate(jobs)", list(jobs))
    for job, outcome in zip(jobs, outcomes, strict=True):
        if job and outcome and outcome["problem"]:
            message = NO_ROOM if outcome["problem"] == "no-room" else TOO_MANY_PAGES
            raise ToolError(message(id=job["id"], name=records[job["id"]]["name"], limit=MAX_PAGES))
    return outcomes


def warnings_of(records: Records, outcome: Outcome) -> list[str]:
    """Say what the pages cut off, and what was too tall for them."""
    oversized = [_OVERSIZED[each["outcome"]](name=records[each["id"]]["name"], **each) for each in outcome["oversized"]]
    return [*describe_cuts(records, outcome["cuts"]), *oversized]
