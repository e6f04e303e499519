"""Prints nodes as the pages of a PDF, at 96 pixels to the inch."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence

from playwright.async_api import Error as PlaywrightError

from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.geometry import Rect
from centina_lab.core.model.messages import MessageType
from centina_lab.core.workspace.call import Call
from centina_lab.features.exporter import addresses
from centina_lab.features.exporter.cut_content import cut_warnings
from centina_lab.features.exporter.cutouts import as_document, cutout, gathered, whole_size
from centina_lab.features.exporter.hooks import unplayed_keyframes
from centina_lab.features.exporter.tree import Element

MAX_SIDE = 19_200
"""200 inches, the largest page that PDF readers open."""

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; media-src data:"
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
    fix="Print its sections, a page each.",
    person="“{name}” measures {width:g}×{height:g}, and a PDF page ends at {limit:,} pixels."
    " Select its sections and export those, a page each.",
)


async def print_nodes(call: Call, ids: Sequence[str], title: str) -> tuple[bytes, list[str]]:
    """Return a PDF with a page for each node, and warnings."""
    rects = await _printable(call, ids)
    pieces = [await cutout(call, id, rect) for id, rect in rects.items()]
    cut = await cut_warnings(call, list(rects), could_paginate=True)
    call.leave_queue()
    rules = ["body { margin: 0 }\nbody > div + div { break-before: page }\n"]
    for number, (piece, rect) in enumerate(zip(pieces, rects.values(), strict=True)):
        width, height = whole_size(rect)
        rules.append(f"@page sheet{number} {{ size: {width}px {height}px; margin: 0 }}\n")
        piece.top.css.append(("page", f"sheet{number}"))
    whole = gathered(Element("body", children=[piece.top for piece in pieces]), pieces)
    for element in whole.top.walk():
        element.attrs.pop("loading", None)
    await call.progress(1, 3, "Loading images and fonts")
    stored = set(addresses.stored_in(whole))
    wanted = [each for each in addresses.addresses_in(whole) if each in stored or not each.lower().startswith("data:")]
    files, warnings = await addresses.load(call, wanted)
    addresses.inline(whole, files)
    policy = f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
    markup = await asyncio.to_thread(as_document, whole, title, "".join(rules), policy)
    await call.progress(2, 3, "Printing")
    try:
        async with call.workspace.browser.blank_page() as page:
            await page.emulate_media(media="screen")
            await page.set_content(markup, timeout=0)
            await page.evaluate(_SETTLE, list(unplayed_keyframes))
            return await page.pdf(prefer_css_page_size=True, print_background=True, tagged=True), cut + warnings
    except PlaywrightError as error:
        cause = str(error).partition("\n")[0]
        raise ToolError(f"The browser could not print this: {cause}", fix="Try fewer nodes at a time.") from error


async def _printable(call: Call, ids: Sequence[str]) -> dict[str, Rect]:
    """Return the nodes to print, with their rectangles. A page of the canvas stands for the frames that show on it."""
    call.nodes(ids, "nodeIds", pages=True)
    found: dict[str, Rect] = {}
    for index, id in enumerate(ids):
        is_page = call.draft[id]["kind"] == "page"
        path = f"nodeIds[{index}]"
        rects = await call.rects(call.draft.children(id) if is_page else [id])
        drawn = {each: rect for each, rect in rects.items() if rect and rect.width and rect.height}
        if not drawn:
            call.refuse(path, NOTHING_TO_PRINT(id=id, name=call.draft[id]["name"]))
        for each, rect in drawn.items():
            if max(whole_size(rect)) > MAX_SIDE:
                name = call.draft[each]["name"]
                problem = TOO_LARGE_TO_PRINT(id=each, name=name, width=rect.width, height=rect.height, limit=MAX_SIDE)
                call.refuse(path, problem)
        found |= drawn
    call.check()
    return found
