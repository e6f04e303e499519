"""Runs one headless Chromium with a small pool of warm tabs, and a second for pages whose own scripts run."""

from __future__ import annotations

import asyncio
import os
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from itertools import product
from typing import Any, TypeVar

from playwright.async_api import Browser as Chromium
from playwright.async_api import BrowserContext, CDPSession, Page, Playwright, async_playwright
from playwright.async_api import Error as PlaywrightError

from centina_lab.core.model.errors import UnavailableError
from centina_lab.core.model.scene import Scene
from centina_lab.core.render.find import find_browsers
from centina_lab.core.render.flags import LINUX_SCRIPT_FONTS, PROXIED, SEALED
from centina_lab.core.render.site import STATIC, Site
from centina_lab.core.render.tab import Loader, Tab, TabLostError

_T = TypeVar("_T")
_MAX_TABS = 4
_MAX_PROXIED_CONTEXTS = 4
_IDLE_SECONDS = 600
_FIX = "Run `centina doctor --fix`."


class Browser:
    """The headless browser. It starts when it is first needed, and again after a crash."""

    def __init__(self, setting: str = "") -> None:
        self._setting = setting
        self._starting = asyncio.Lock()
        self._playwright: Playwright | None = None
        self._chromium: Chromium | None = None
        self._proxied: Chromium | None = None
        self._proxied_places = asyncio.Semaphore(_MAX_PROXIED_CONTEXTS)
        self._site: Site | None = None
        self._tabs: list[Tab] = []
        self._users = 0
        self._last_used = time.monotonic()

    async def use(self, scene: Scene, page: str, load: Loader, work: Callable[[Tab], Awaitable[_T]]) -> _T:
        """Run `work` alone on a tab that shows a page of the scene. After a crash it runs once more, on a new one."""
        with self._busy():
            for _ in range(2):
                # A caller that gives up must not leave a browser half started.
                tab = self._warm_tab(scene, page) or await asyncio.shield(self._spare_tab())
                async with tab.lock:
                    try:
                        tab.show(scene, page, load)
                        return await work(tab)
                    except (TabLostError, PlaywrightError):
                        tab.lost = True
        raise UnavailableError("The headless browser crashed twice on this call.", fix="Try a smaller part. " + _FIX)

    @asynccontextmanager
    async def blank_page(self) -> AsyncIterator[Page]:
        """Open a page that is no part of the pool, and that has no network."""
        with self._busy():
            async with self._starting:
                chromium = await self._running()
            context = await chromium.new_context(offline=True)
            try:
                page = await context.new_page()
                await set_up_page(page)
                yield page
            finally:
                with suppress(PlaywrightError):
                    await context.close()

    @asynccontextmanager
    async def proxied_context(self, proxy: str, **options: Any) -> AsyncIterator[BrowserContext]:
        """Open an empty context whose every connection goes through a proxy on 127.0.0.1.

        It lies in a Chromium of its own, so a page that spins or crashes cannot harm the tabs that measure.
        """
        async with self._proxied_places:
            with self._busy():
                # A caller that gives up must not leave a browser half started.
                chromium = await asyncio.shield(self._running_proxied())
                # Without this rule, Chromium reaches loopback and link-local addresses directly.
                context = await chromium.new_context(proxy={"server": proxy, "bypass": "<-loopback>"}, **options)
                try:
                    yield context
                finally:
                    with suppress(PlaywrightError):
                        await asyncio.shield(context.close())

    async def playwright(self) -> Playwright:
        """Start Playwright, unless it is running, and return it."""
        self._playwright = self._playwright or await async_playwright().start()
        return self._playwright

    async def close_if_idle(self) -> None:
        """Stop the browser if nobody has used it for ten minutes."""
        if not self._users and time.monotonic() - self._last_used > _IDLE_SECONDS:
            await self.close()

    async def close(self) -> None:
        """Stop the browser. The next use starts it again."""
        async with self._starting:
            running, playwright, site = (self._chromium, self._proxied), self._playwright, self._site
            self._chromium = self._proxied = self._playwright = self._site = None
            self._tabs = []
            if site:
                site.close()
            for chromium in filter(None, running):
                with suppress(PlaywrightError):
                    await chromium.close()
            if playwright:
                await playwright.stop()

    @contextmanager
    def _busy(self) -> Iterator[None]:
        self._users += 1
        try:
            yield
        finally:
            self._users -= 1
            self._last_used = time.monotonic()

    def _warm_tab(self, scene: Scene, page: str) -> Tab | None:
        """Find the tab that shows this page already, and mark it as the most recently used."""
        wanted = scene.document(), page
        tab = next((tab for tab in self._tabs if tab.shows == wanted and not tab.lost), None)
        if tab:
            self._tabs.remove(tab)
            self._tabs.append(tab)
        return tab

    async def _spare_tab(self) -> Tab:
        """Give a tab for another page: an empty one, a new one, or else the least recently used."""
        async with self._starting:
            for tab in [tab for tab in self._tabs if tab.lost]:
                self._tabs.remove(tab)
                with suppress(PlaywrightError):
                    await tab.page.close()
            idle = [tab for tab in self._tabs if not tab.lock.locked()]
            spare = next((tab for tab in idle if tab.shows is None), None)
            if spare is None and len(self._tabs) >= _MAX_TABS:
                spare = (idle or self._tabs)[0]
            if spare:
                self._tabs.remove(spare)
            else:
                spare = await self._new_tab()
            self._tabs.append(spare)
            return spare

    async def _new_tab(self) -> Tab:
        if not (STATIC / "headless.js").exists():
            raise UnavailableError("Centina's scripts are not built.", fix="Install centina-lab again.")
        for last_try in (False, True):
            await self._running()
            self._site = self._site or Site()
            tab = Tab()
            try:
                tab.page = await self._context.new_page()
                tab.devtools = await set_up_page(tab.page)
                await tab.devtools.send(
                    "Emulation.setDefaultBackgroundColorOverride", {"color": dict.fromkeys("rgba", 0)}
                )
                await tab.page.goto(self._site.invite(tab), wait_until="commit")
                await asyncio.wait_for(tab.connected, 60)
                break
            except (PlaywrightError, TimeoutError) as error:
                if last_try:
                    raise UnavailableError(f"The browser cannot open a page: {_first_line(error)}", fix=_FIX) from error
        return tab

    async def _running(self) -> Chromium:
        """Start Chromium, unless it is running, and return it."""
        if self._chromium and self._chromium.is_connected():
            with suppress(Exception):  # When Playwright's own process has died, only a request shows it.
                await self._context.cookies()
                return self._chromium
            self._chromium = self._proxied = self._playwright = None
        chromium = await self._launch_any(SEALED)
        self._context: BrowserContext = await chromium.new_context(no_viewport=True, color_scheme="light")
        self._chromium = chromium
        return chromium

    async def _running_proxied(self) -> Chromium:
        """Start the second Chromium, unless it is running, and return it."""
        async with self._starting:
            if self._proxied is None or not self._proxied.is_connected():
                self._proxied = await self._launch_any(PROXIED)
            return self._proxied

    async def _launch_any(self, flags: Sequence[str]) -> Chromium:
        """Launch the first browser that starts. A downloaded one may lack libraries that the system's own has."""
        programs = find_browsers(self._setting)
        if not programs:
            named = f" at {self._setting!r}" if self._setting else ""
            raise UnavailableError(f"This needs a browser, and no Chromium, Chrome or Edge was found{named}.", fix=_FIX)
        launch = (await self.playwright()).chromium.launch
        # Chromium's sandbox cannot run as root, nor in a container without user namespaces.
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0
        failures = {}
        for program, sandbox in product(programs, (False,) if is_root else (True, False)):
            try:
                return await launch(executable_path=program, args=flags, chromium_sandbox=sandbox, handle_sigint=False)
            except PlaywrightError as error:
                failures[program] = f"{program} does not start: {launch_failure(error)}"
        raise UnavailableError("\n".join(failures.values()), fix=_FIX)


async def set_up_page(page: Page) -> CDPSession:
    """Open a DevTools session on a page, and set the page's fallback fonts."""
    devtools = await page.context.new_cdp_session(page)
    if sys.platform == "linux":
        scripts = [{"script": script, "fontFamilies": fonts} for script, fonts in LINUX_SCRIPT_FONTS.items()]
        await devtools.send("Page.setFontFamilies", {"fontFamilies": {}, "forScripts": scripts})
    return devtools


def launch_failure(error: PlaywrightError) -> str:
    """Why a browser did not start, in its own words if it wrote any."""
    said = (line.partition("[err]")[2].strip() for line in error.message.splitlines())
    return next(filter(None, said), _first_line(error))


def _first_line(error: Exception) -> str:
    return str(error).partition("\n")[0] or "it timed out."
