"""Finds an element by a selector or by its words, in open shadow roots and frames too."""

from __future__ import annotations

import asyncio
import re
import time
from collections.abc import Iterator
from contextlib import suppress

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Frame, Locator, Page

_POLL_SECONDS = 0.1
_FRAME_SECONDS = 2
_MAX_SHOWN_CHARACTERS = 200
_STARTS_AS_SENTENCE = re.compile(r"[A-Z][a-z]*(\s|$)")
"""Words such as `Menu` and `Details` would also match the tags of those names."""


async def find(page: Page, query: str, seconds: float, *, seen: bool = True, field: bool = False) -> Locator | None:
    """Wait for the best match. Unless it must be `seen`, a selector also matches what is hidden.

    For a `field`, words mean a label or a placeholder before any other text.
    """
    deadline = time.monotonic() + seconds
    while True:
        for frame in page.frames:
            # A frame that is lazy or busy must not hold up the search.
            with suppress(TimeoutError):
                async with asyncio.timeout(_FRAME_SECONDS if frame.parent_frame else None):
                    if frame.url and (found := await _first_match(_readings(frame, query, seen, field))):
                        return found
        if time.monotonic() >= deadline:
            return None
        await asyncio.sleep(_POLL_SECONDS)


async def shown_words(page: Page) -> str:
    """A sentence about what the page shows, which helps to correct a query that found nothing."""
    try:
        words = await page.evaluate(f"document.body.innerText.replace(/\\s+/g, ' ').slice(0, {_MAX_SHOWN_CHARACTERS})")
    except PlaywrightError:
        words = ""
    return f"The page begins: “{str(words).strip()}”" if str(words).strip() else "The page shows no words."


def _readings(frame: Frame, query: str, seen: bool, field: bool) -> Iterator[Locator]:
    """What a query may mean, the likeliest first."""
    if not _STARTS_AS_SENTENCE.match(query):
        yield _visible(frame.locator(query)) if seen else frame.locator(query)
    for exact in (True, False):
        if field:
            yield _visible(frame.get_by_label(query, exact=exact).or_(frame.get_by_placeholder(query, exact=exact)))
            continue
        if seen:
            yield frame.get_by_role("button", name=query, exact=exact)
        yield _visible(frame.get_by_text(query, exact=exact))
        if seen:
            labelled = frame.get_by_label(query, exact=exact).or_(frame.get_by_title(query, exact=exact))
            hinted = frame.get_by_placeholder(query, exact=exact).or_(frame.get_by_alt_text(query, exact=exact))
            yield _visible(labelled.or_(hinted))
    if field:
        yield _visible(frame.get_by_text(query))


def _visible(locator: Locator) -> Locator:
    return locator.locator("visible=true")


async def _first_match(readings: Iterator[Locator]) -> Locator | None:
    for reading in readings:
        with suppress(PlaywrightError):  # Words are seldom a valid selector, and a frame may be leaving.
            if await reading.count():
                return reading.first
    return None
