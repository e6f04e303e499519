"""Keeps a page with a chart library's own script, in a browser context of its own that has no network.

A chart's spec is only data. The page's policy stops any code in it, such as Bokeh's `CustomJS`.
"""

from __future__ import annotations

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from playwright.async_api import Page

from centina_lab.core.model.hooks import State
from centina_lab.core.render.browser import Browser
from centina_lab.core.render.site import STATIC
from centina_lab.features.charts.libraries import LIBRARIES, scripts_of

_IDLE_SECONDS = 120
"""Loading a library takes longer than drawing with it, and one chart or resize tends to follow another."""
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data: blob:; font-src data:"
_SEAL = """(content) => document.head.append(
  Object.assign(document.createElement("meta"), { httpEquiv: "Content-Security-Policy", content }))"""


class _KeptPage:
    """One library's page. It closes when it has been idle, or when a drawing has failed in it."""

    def __init__(self) -> None:
        self.lock = asyncio.Lock()
        self.page: Page | None = None
        self._keeper: asyncio.Task[None] | None = None
        self._timer: asyncio.TimerHandle | None = None

    async def opened(self, browser: Browser, library: str) -> Page:
        if self._timer:
            self._timer.cancel()
        if self.page is None or self.page.is_closed():
            ready: asyncio.Future[Page] = asyncio.get_running_loop().create_future()
            self._keeper = asyncio.create_task(_keep(browser, ready))
            page = await ready
            await _load(page, library)
            self.page = page
        return self.page

    def close_when_idle(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(_IDLE_SECONDS, self.close)

    def close(self) -> None:
        self.page = None
        if self._keeper:
            self._keeper.cancel()


_pages: State[defaultdict[str, _KeptPage]] = State(lambda: defaultdict(_KeptPage))


@asynccontextmanager
async def library_page(browser: Browser, library: str) -> AsyncIterator[Page]:
    """Use a library's page alone."""
    kept = _pages[browser][library]
    async with kept.lock:
        try:
            yield await kept.opened(browser, library)
        except BaseException:
            kept.close()
            raise
        kept.close_when_idle()


async def _keep(browser: Browser, ready: asyncio.Future[Page]) -> None:
    """Hold a page open until this task is cancelled, or the browser has gone."""
    try:
        async with browser.blank_page() as page:
            closed = asyncio.Event()
            page.once("close", lambda _: closed.set())
            ready.set_result(page)
            await closed.wait()
    except Exception as error:
        with suppress(asyncio.InvalidStateError):
            ready.set_exception(error)


async def _load(page: Page, library: str) -> None:
    scripts = await asyncio.to_thread(scripts_of, library)
    await page.set_content('<!doctype html><style id="fonts"></style><body style="margin:0">')
    for script in (*scripts, (STATIC / "chart.js").read_text(encoding="utf-8")):
        await page.add_script_tag(content=script)
    await page.evaluate(_SEAL, _POLICY + ("; script-src 'unsafe-eval'" if LIBRARIES[library].compiles_code else ""))
