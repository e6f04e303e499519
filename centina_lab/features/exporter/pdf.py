"""Prints nodes as the pages of a PDF, at 96 pixels to the inch."""

from __future__ import annotations

import asyncio
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from typing import Annotated

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page
from pydantic import Field

from centina_lab.core.markup.css_text import Declaration, length
from centina_lab.core.model.geometry import Rect
from centina_lab.core.tools.paging import first_few
from centina_lab.features.exporter import addresses, framing
from centina_lab.features.exporter.cut_content import cut_warnings
from centina_lab.features.exporter.cutouts import as_document, cutout, gathered, whole_size
from centina_lab.features.exporter.framing import Piece
from centina_lab.features.exporter.hooks import unplayed_keyframes
from centina_lab.features.exporter.pdf_links import resolve_links
from centina_lab.features.exporter.shrunk import fix_shrunk_sizes
from centina_lab.features.exporter.tree import Element, distinct
from centina_lab.features.locales.model import base_code
from centina_lab.features.pagination import marks
from centina_lab.features.pagination.layout import Job, Outcome, job_for, lay_out, warnings_of
from centina_lab.plugins import Args, Call, MessageType, State, ToolError

MAX_SIDE = 19_200
"""200 inches, the largest page that PDF readers open."""

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; media-src data:"
_NODE = "data-centina-node"
_BREAK_RULES = ("break-", "page-break-", "orphans", "widows")
_PRINT = re.compile(r"(@media )?(only )?print", re.IGNORECASE)
_RULES = """\
body { margin: 0 }
body > div + div { break-before: page }
[data-centina-shell]::before, [data-centina-shell]::after { display: none !important }
[data-running], [data-running] * { &, &::before, &::after { counter-increment: none !important } }
"""
_SETTLE = """async (unplayed) => {
  document.body.getBoundingClientRect();
  await Promise.allSettled([document.fonts.ready, ...Array.from(document.images, (image) => image.decode())]);
  for (const animation of document.getAnimations()) {
    const ends = Number.isFinite(animation.effect.getComputedTiming().endTime);
    if (ends && !unplayed.some((prefix) => animation.animationName?.startsWith(prefix))) animation.finish();
    else animation.cancel();
  }
}"""


NOTHING_TO_PRINT = MessageType(
    "nothing-to-print",
    agent="It is hidden or empty, so there is nothing to print.",
    fix="Show it, or leave it out.",
    person="“{name}” is hidden or empty, so there is nothing to print. Show it, or leave it out.",
)
TOO_LARGE_TO_PRINT = MessageType(
    "too-large-to-print",
    agent="{id} measures {width:g}×{height:g}, and a PDF page ends at {limit:,} pixels.",
    fix="Pass paginate: true, or print its sections, a page each.",
    person="“{name}” measures {width:g}×{height:g}, and a PDF page ends at {limit:,} pixels."
    " Turn on “Continue on further pages”, or export its sections, a page each.",
)
PAGES_DIFFER = MessageType(
    "pages-differ",
    agent="The browser printed {printed} pages where {planned} were laid out, so page numbers may be wrong.",
    person="The PDF has {printed} pages where {planned} were expected. Check its page numbers and its last page.",
)

_kept_page: State[Page | None] = State(lambda: None)
"""The browser's page in which a call prints all its files, if it keeps one."""


class Pagination(Args):
    """The arguments that say whether frames continue on further pages."""

    paginate: Annotated[bool | None, Field(description="Of a PDF: tall content continues on further pages.")] = None
    paper: Annotated[str | None, Field(description="Of those pages: A4, Letter landscape, 148x210mm…")] = None

    def flows(self, call: Call, id: str) -> bool:
        """Return whether a node continues on further pages. Unless the caller says, its own mark decides."""
        if self.paginate is None:
            return self.paper is not None or marks.is_paginated(call.draft[id])
        return self.paginate


@dataclass
class _Printout:
    """A web page to print, with a child of its body for each node."""

    markup: str
    jobs: list[Job | None]
    warnings: list[str]


async def print_nodes(call: Call, ids: Sequence[str], title: str, options: Pagination) -> tuple[bytes, list[str]]:
    """Return a PDF with the pages of each node, and warnings. Call it on a trial draft."""
    from centina_lab.features.exporter.pdf_tags import finished  # pypdf is slow to import.

    printout = await _prepare(call, ids, title, options)
    await call.progress(2, 3, "Printing")
    async with _opened(call, printout) as (page, outcomes):
        await page.evaluate(_SETTLE, list(unplayed_keyframes))
        headings = await page.evaluate("centinaPrint.headings()")
        data = await page.pdf(prefer_css_page_size=True, print_background=True, tagged=True, outline=True)
    data, printed = await asyncio.to_thread(finished, data, headings)
    warnings = [warning for each in outcomes if each for warning in warnings_of(call.draft, each)]
    planned = sum(each["pages"] if each else 1 for each in outcomes)
    if printed != planned:
        warnings.insert(0, PAGES_DIFFER(printed=printed, planned=planned))
    return data, first_few([*warnings, *printout.warnings])


async def measure_pages(call: Call, id: str, options: Pagination) -> tuple[Job, Outcome, list[str]]:
    """Lay a frame out on pages as `print_nodes` does, and print nothing. Call it on a trial draft."""
    printout = await _prepare(call, [id], "", options)
    async with _opened(call, printout) as (_, [outcome]):
        [job] = printout.jobs
        assert job and outcome
        return job, outcome, warnings_of(call.draft, outcome)


@asynccontextmanager
async def one_print_page(call: Call) -> AsyncIterator[None]:
    """Print all the PDFs of a block in one page of the browser, since opening one takes longer than printing."""
    async with call.workspace.browser.blank_page() as page:
        _kept_page[call] = page
        try:
            yield
        finally:
            _kept_page[call] = None


@asynccontextmanager
async def _opened(call: Call, printout: _Printout) -> AsyncIterator[tuple[Page, list[Outcome | None]]]:
    try:
        async with AsyncExitStack() as stack:
            page = _kept_page[call] or await stack.enter_async_context(call.workspace.browser.blank_page())
            await page.emulate_media(media="screen")
            await page.set_content(printout.markup, timeout=0)
            await page.evaluate(_SETTLE, list(unplayed_keyframes))
            yield page, await lay_out(page, call.draft, printout.jobs)
    except PlaywrightError as error:
        cause = str(error).partition("\n")[0]
        raise ToolError(f"The browser could not print this: {cause}", fix="Try fewer nodes at a time.") from error


async def _prepare(call: Call, ids: Sequence[str], title: str, options: Pagination) -> _Printout:
    if options.paper is not None and options.paginate is False:
        raise ToolError("Only paginated frames take a paper size.", fix="Leave out one of them.", path="paper")
    await fix_shrunk_sizes(call, ids)
    frames = await _printable(call, ids, options)
    warnings = await cut_warnings(call, [id for id, (_, job) in frames.items() if not job], could_paginate=True)
    pieces = [await (_flowing if job else cutout)(call, id, rect) for id, (rect, job) in frames.items()]
    call.leave_queue()
    rules = [_RULES]
    for number, (piece, (rect, job)) in enumerate(zip(pieces, frames.values(), strict=True)):
        width, height = (job["width"], job["height"]) if job else whole_size(rect)
        rules.append(f"@page sheet{number} {{ size: {width}px {height}px; margin: 0 }}\n")
        piece.top.css = distinct([*piece.top.css, ("width", length(width)), ("page", f"sheet{number}")])
    whole = gathered(Element("body", children=[piece.top for piece in pieces]), pieces)
    whole.top.attrs["lang"] = _language(call, next(iter(frames)))
    for element in whole.top.walk():
        element.attrs.pop("loading", None)
        if element.attrs.get(marks.RUNNING) not in marks.RUNNING_KINDS or element.node in frames:
            element.attrs.pop(marks.RUNNING, None)
    dead_links = resolve_links(call.draft, whole.top)
    if any(job for _, job in frames.values()):
        warnings += dead_links
    await call.progress(1, 3, "Loading images and fonts")
    stored = set(addresses.stored_in(whole))
    wanted = [each for each in addresses.addresses_in(whole) if each in stored or not each.lower().startswith("data:")]
    files, missing = await addresses.load(call, wanted)
    addresses.inline(whole, files)
    policy = f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
    markup = await asyncio.to_thread(as_document, whole, title, "".join(rules), policy)
    return _Printout(markup, [job for _, job in frames.values()], warnings + missing)


async def _flowing(call: Call, id: str, rect: Rect) -> Piece:
    """Return a box that holds a node to break into pages, in which each element names its layer."""
    if call.draft.is_root(id):
        piece = await framing.replica(call, id)
    else:
        piece = await framing.component(call, id)
        size = [("box-sizing", "border-box"), ("width", length(rect.width)), ("height", length(rect.height))]
        piece.top.css = distinct([*piece.top.css, *size, ("margin", "0"), ("max-width", "none")])
    for element in piece.top.walk():
        element.attrs.pop(_NODE, None)
        element.css = distinct([*element.css, *_breaks_in_print(element)])
        if element.node:
            element.attrs[_NODE] = element.node
            if band := marks.band_of(call.draft[element.node]):
                element.attrs[marks.BAND] = band
    piece.top = Element("div", children=[piece.top])
    return piece


def _breaks_in_print(element: Element) -> list[Declaration]:
    """Return what an element says of page breaks under `@media print`. In all else a PDF is as the canvas shows it."""
    printed = (each for on, when, css in element.variants if not on and _PRINT.fullmatch(when) for each in css)
    return [each for each in printed if each[0].startswith(_BREAK_RULES)]


def _language(call: Call, id: str) -> str:
    """Return the language that a node, or the web page in it, says it is in. Failing that, it is the design's."""
    records = call.draft
    page_roots = (each for each in records.children(id) if records[each].get("tag") == "html")
    said = (records[each].get("attrs.lang") for each in (*page_roots, *records.lineage(id)))
    return next(filter(None, said), base_code(records))


async def _printable(call: Call, ids: Sequence[str], options: Pagination) -> dict[str, tuple[Rect, Job | None]]:
    """Return the nodes to print, each with its rectangle, and its pages if it flows.

    A page of the canvas stands for the frames that show on it.
    """
    call.nodes(ids, "nodeIds", pages=True)
    found: dict[str, tuple[Rect, Job | None]] = {}
    for index, id in enumerate(ids):
        is_page = call.draft[id]["kind"] == "page"
        path = f"nodeIds[{index}]"
        rects = await call.rects(call.draft.children(id) if is_page else [id])
        drawn = {each: rect for each, rect in rects.items() if rect and rect.width and rect.height}
        if not drawn:
            call.refuse(path, NOTHING_TO_PRINT(id=id, name=call.draft[id]["name"]))
        for each, rect in drawn.items():
            job = await job_for(call, each, rect, options.paper) if options.flows(call, each) else None
            width, height = (job["width"], job["height"]) if job else whole_size(rect)
            if max(width, height) > MAX_SIDE:
                name = call.draft[each]["name"]
                call.refuse(path, TOO_LARGE_TO_PRINT(id=each, name=name, width=width, height=height, limit=MAX_SIDE))
            found[each] = rect, job
    call.check()
    return found
