"""Waits until a page has come to rest: a quiet network, finished animations and two equal pictures."""

from __future__ import annotations

import asyncio
import base64
import io
import time
from collections.abc import Awaitable
from dataclasses import dataclass
from functools import cache
from typing import TypeVar

from PIL import Image, ImageChops, ImageDraw
from playwright.async_api import CDPSession, Page
from playwright.async_api import Error as PlaywrightError

from centina_lab.core.model.limits import MAX_NODES
from centina_lab.core.model.messages import Message
from centina_lab.core.render.site import STATIC
from centina_lab.features.running_apps import messages
from centina_lab.features.running_apps.snapshot import format
from centina_lab.features.running_apps.traffic import Traffic
from centina_lab.plugins import ToolError

_T = TypeVar("_T")
_POLL_SECONDS = 0.1
_ANSWER_SECONDS = 30
_QUIET_SECONDS = 0.3
_TIMER_SECONDS = 2
"""How long the page's own timers are waited for."""
_EMPTY_SECONDS = 5
"""How long a page that is empty, or says that it is loading, is given to show more."""
_NETWORK_SECONDS = 20
_CODE_SECONDS = 90
"""How long a page may take over its scripts and sheets in all. A dev server that has just started is slow."""
_LENIENT_SECONDS = 2.5
"""After this long, a page on which only a spinner, a caret or a canvas moves counts as settled."""
_MOVING_SECONDS = 8
_MIN_LOOKS = 10
"""A busy machine takes few looks in that time, which must not count against the page."""
_MAX_RELOADS = 5
_SMALL_SHARE = 0.03
_CELL_PIXELS = 16

_LOOK = """(part) => {
  const box = part?.getBoundingClientRect();
  return { ...globalThis[Symbol.for("centina.look")](), part: box && [box.left, box.top, box.right, box.bottom] };
}"""


@cache
def resting_script() -> str:
    """The init script that the looks need."""
    return (STATIC / "page-resting.js").read_text(encoding="utf-8")


@dataclass(frozen=True)
class _Look:
    """A page at one moment."""

    elements: int
    words: int
    is_loading: bool
    is_computing: bool
    has_timers: bool
    pictures: list[list[float]]
    part: list[float] | None
    """The rect of the only element that matters, if there is one."""

    @property
    def content(self) -> tuple[int, int]:
        return self.elements, self.words


class Settling:
    """Brings one page to rest."""

    def __init__(self, page: Page, devtools: CDPSession, traffic: Traffic, *, is_taken_whole: bool) -> None:
        self._page, self._devtools, self._traffic = page, devtools, traffic
        self._is_taken_whole = is_taken_whole
        self.gave_up = False
        """Whether the page was still loading when the last wait for that ended."""
        self._last_document: int | None = None
        self._code_seconds_left: float = _CODE_SECONDS

    async def until_code_loaded(self) -> float:
        """Wait while scripts and sheets arrive, and return how long that took. It counts against no other limit."""
        start = time.monotonic()
        while self._traffic.is_loading_code and time.monotonic() - start < self._code_seconds_left:
            await asyncio.sleep(_POLL_SECONDS)
        waited = time.monotonic() - start
        self._code_seconds_left -= waited
        return waited

    async def until_loaded(self, *, heeds_timers: bool = False) -> None:
        """Wait for a quiet network and for something to be shown. Whatever takes too long is gone on without."""
        start = time.monotonic()
        self.gave_up = False
        earlier_loads = self._loads
        while (waited := time.monotonic() - start) < _NETWORK_SECONDS:
            if waited > _MOVING_SECONDS and self._loads - earlier_loads > _MAX_RELOADS:
                raise ToolError(messages.KEEPS_RELOADING(seconds=_MOVING_SECONDS))
            if self._traffic.quiet_seconds() >= _QUIET_SECONDS and (look := await self._in_one_document(self._look())):
                awaits_timers = heeds_timers and look.has_timers and waited < _TIMER_SECONDS
                if not (awaits_timers or look.is_computing or (look.is_loading and waited < _EMPTY_SECONDS)):
                    return
            await asyncio.sleep(_POLL_SECONDS)
            start += await self.until_code_loaded()
        self.gave_up = True

    async def until_still(self, selector: str | None = None, *, as_it_is: bool = False) -> Message | None:
        """Wait for two equal pictures, or refuse the page. Returns a warning if a part of it goes on moving."""
        start = time.monotonic()
        looks: list[_Look] = []
        last: Image.Image | None = None
        while True:
            look, picture = await self._look_and_picture(selector) or (None, None)
            waited = time.monotonic() - start
            if look and picture and last and looks:
                moved = _moved_area(last, picture, look.part)
                is_lenient = as_it_is or waited > _LENIENT_SECONDS
                is_same = look.content == looks[-1].content
                # What changes out of sight does no harm, unless it is the page that goes on growing.
                is_harmless = is_lenient and (look.part is not None or not _grows([*looks, look]))
                if moved.getbbox() is None and (is_same or is_harmless or as_it_is):
                    if as_it_is or waited > _MOVING_SECONDS or self._traffic.quiet_seconds() > 0:
                        return None
                elif as_it_is or (is_lenient and _is_ornament(moved, look, looks)):
                    return messages.KEPT_MOVING(area=_describe(moved))
            looks = [*looks, look] if look else []
            last = picture
            if waited > _MOVING_SECONDS and (len(looks) >= _MIN_LOOKS or not look or waited > _NETWORK_SECONDS):
                why = messages.KEEPS_CHANGING if len(looks) > 1 else messages.KEEPS_RELOADING
                raise ToolError(why(seconds=_MOVING_SECONDS))
            await asyncio.sleep(_POLL_SECONDS)
            start += await self.until_code_loaded()

    @property
    def _loads(self) -> int:
        return self._traffic.documents - self._traffic.redirects

    async def _in_one_document(self, question: Awaitable[_T]) -> _T | None:
        """Give an answer, or `None` if the page goes to another document first. The browser may never answer then."""
        document = self._traffic.documents
        answer = asyncio.ensure_future(question)
        try:
            async with asyncio.timeout(_ANSWER_SECONDS):
                while self._traffic.documents == document and not answer.done():
                    await asyncio.wait([answer], timeout=_POLL_SECONDS)
        except TimeoutError:
            raise ToolError(messages.STALLED()) from None
        finally:
            answer.cancel()
        return answer.result() if self._traffic.documents == document else None

    async def _look_and_picture(self, selector: str | None) -> tuple[_Look, Image.Image] | None:
        """Look at the page and photograph it. Gives `None` if its document is not the one of the last try."""
        is_new = self._traffic.is_navigating or self._last_document not in (None, self._traffic.documents)
        self._last_document = self._traffic.documents
        look = None if is_new else await self._in_one_document(self._look(selector))
        picture = await self._in_one_document(self._picture()) if look else None
        return (look, picture) if look and picture else None

    async def _look(self, selector: str | None = None) -> _Look | None:
        """Stop what moves, and look at the page. Gives `None` while it goes to another document."""
        try:
            parts = self._page.locator(f"css={selector}") if selector else None
            if parts:
                seen = await parts.evaluate_all(f"parts => ({_LOOK})(parts[0])")
            else:
                seen = await self._page.evaluate(_LOOK)
        except PlaywrightError:
            return None
        if seen["elements"] > MAX_NODES:
            raise ToolError(messages.TOO_MANY_ELEMENTS(count=seen["elements"], limit=MAX_NODES))
        if self._is_taken_whole and seen["elements"] > format.MAX_ELEMENTS:
            raise format.too_large(format.ELEMENT_LIMIT)
        facts = (
            seen[name] for name in ("elements", "words", "isLoading", "isComputing", "hasTimers", "pictures", "part")
        )
        return _Look(*facts)

    async def _picture(self) -> Image.Image | None:
        try:
            shot = await self._devtools.send("Page.captureScreenshot", {"optimizeForSpeed": True})
        except PlaywrightError:
            return None
        return await asyncio.to_thread(lambda: Image.open(io.BytesIO(base64.b64decode(shot["data"]))).convert("RGB"))


def _moved_area(before: Image.Image, after: Image.Image, part: list[float] | None) -> Image.Image:
    """A mask of the pixels that differ, inside `part` if there is one."""
    moved = ImageChops.difference(before, after).point(lambda value: 255 * (value > 0)).convert("L")
    if part:
        inside = Image.new("L", moved.size)
        ImageDraw.Draw(inside).rectangle(part, fill=255)
        moved = ImageChops.darker(moved, inside)
    return moved


def _grows(looks: list[_Look]) -> bool:
    return looks[-1].elements > max(look.elements for look in looks[:-1])


def _is_ornament(moved: Image.Image, look: _Look, earlier: list[_Look]) -> bool:
    """Whether what moves is a picture or something small, on a page whose words stay or come round again."""
    if look.part is None and all(look.content != each.content for each in earlier):
        return False
    outside_pictures = moved.point(lambda value: 255 * (value > 0))
    for rect in look.pictures:
        ImageDraw.Draw(outside_pictures).rectangle(rect, fill=0)
    cells = outside_pictures.reduce(_CELL_PIXELS)
    return 1 - cells.histogram()[0] / (cells.width * cells.height) <= _SMALL_SHARE


def _describe(moved: Image.Image) -> str:
    box = moved.getbbox()
    if box is None:
        return "outside the window"
    left, top, right, bottom = box
    return f"{right - left} × {bottom - top} px at {left}, {top}"
