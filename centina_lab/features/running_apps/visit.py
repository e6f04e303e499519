"""The capture context: opens a page under the rule for addresses, and hands it over loaded and at rest."""

from __future__ import annotations

import asyncio
import time
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, suppress
from itertools import islice
from pathlib import Path

from playwright.async_api import CDPSession, ElementHandle, Page
from playwright.async_api import Error as PlaywrightError

from centina_lab.core.model.errors import Problem
from centina_lab.core.model.messages import name_some
from centina_lab.core.model.values import brief
from centina_lab.core.render.browser import set_up_page
from centina_lab.features.assets.fetch import Fetched
from centina_lab.features.running_apps import messages
from centina_lab.features.running_apps.addresses import Verdict
from centina_lab.features.running_apps.arguments import PageArgs
from centina_lab.features.running_apps.consent import rule_for
from centina_lab.features.running_apps.destination import Destination, destination_of
from centina_lab.features.running_apps.finding import find, shown_words
from centina_lab.features.running_apps.local_files import ORIGIN
from centina_lab.features.running_apps.proxy import Proxy
from centina_lab.features.running_apps.settling import Settling, resting_script
from centina_lab.features.running_apps.steps import Steps
from centina_lab.features.running_apps.traffic import Requested, Traffic
from centina_lab.features.running_apps.watching import READING_SECONDS, Alarm, Watch, shown_url
from centina_lab.plugins import Call, ToolError

_WAIT_FOR_SECONDS = 20
_GLANCE_SECONDS = 1
_SELECTOR_MS = 5000
_MAX_NAMED_ADDRESSES = 5


class Visit:
    """A page that is open in the capture context."""

    def __init__(self, page: Page, devtools: CDPSession, proxy: Proxy, destination: Destination, args: PageArgs):
        self.page, self.devtools, self.destination = page, devtools, destination
        self.target: ElementHandle | None = None
        """The element that `selector` chose."""
        self.traffic = Traffic(page, devtools)
        self.steps = Steps(page)
        self._proxy, self._files, self._args = proxy, destination.files, args
        self._settling = Settling(page, devtools, self.traffic, is_taken_whole=not (args.selector or args.steps))
        self._warnings: list[str] = []
        self._script_errors: list[str] = []
        page.on("pageerror", lambda error: self._script_errors.append(error.message))
        page.on("download", lambda _: self._warnings.append(messages.LEFT_ASIDE(what="a download")))
        page.context.on("page", self._close_popup)

    @property
    def url(self) -> str:
        """Where redirects and steps have led."""
        return self.page.url

    @property
    def window(self) -> tuple[int, int]:
        """The width and the height of the window."""
        size = self.page.viewport_size
        assert size is not None
        return size["width"], size["height"]

    @property
    def requested(self) -> list[Requested]:
        """What the page has loaded."""
        return self.traffic.requested

    @property
    def warnings(self) -> list[str]:
        """What the page lacks, and why. A caller may add to the list."""
        self._warnings[:] = dict.fromkeys([*self._warnings, *self._unreached()])
        return self._warnings

    @property
    def not_allowed(self) -> list[str]:
        """The private addresses that the page asked for, and that the person could allow."""
        private = (str(address) for address, verdict in self._proxy.blocked.items() if verdict is Verdict.PRIVATE)
        return list(islice(private, _MAX_NAMED_ADDRESSES))

    def file_of(self, url: str) -> Path | None:
        """The file in the root that a page in a file knows by this URL."""
        return self._files.file_of(url) if self._files else None

    def name_of_file(self, url: str) -> str | None:
        """The path of that file from the root."""
        return self._files.name_of(url) if self._files else None

    async def resource(self, url: str) -> Fetched | None:
        """The file at a URL, as the page got it or would get it. `None` if it is refused, missing or too large."""
        if self._files and url.startswith(f"{ORIGIN}/"):
            return await self._files.read(url)
        return await self.traffic.body(url)

    async def settle(self) -> None:
        """Wait until the page is at rest again, after a change to it."""
        self.traffic.expect_activity()
        await self._settling.until_loaded()
        await self._come_to_rest()

    async def reach_state(self, call: Call) -> None:
        """Wait for the page that has begun to load, do the steps, and wait for it to rest."""
        args, steps = self._args, self._args.steps or []
        total = len(steps) + 3
        await call.progress(1, total, "Waiting for the page")
        await self._check_selector()
        has_appeared = not args.wait_for
        if not steps and args.wait_for:
            has_appeared = await self._wait_for(args.wait_for)
        await self._settling.until_loaded(heeds_timers=True)
        if args.wait_for and not has_appeared:
            # It may name the page's first state, or the one that the steps reach.
            has_appeared = bool(await find(self.page, args.wait_for, _GLANCE_SECONDS, seen=False))
        for index, step in enumerate(steps):
            await call.progress(index + 2, total, f"Step {index + 1} of {len(steps)}: {step.action}")
            await self.steps.run(index, step)
            self.traffic.expect_activity()
            await self._settling.until_loaded()
        if args.wait_for and not has_appeared:
            await self._wait_for(args.wait_for)
            await self._settling.until_loaded()
        await self._find_target()
        await self._come_to_rest()
        await self._find_target()  # The app may have drawn it anew.
        self._warnings += self._unloaded()
        await call.progress(total - 1, total, "Reading the page")

    def hints(self) -> list[Problem]:
        """What may explain a refusal, such as an API that was blocked."""
        return [Problem("", hint) for hint in (*self._unreached(), *self._unloaded())]

    async def _come_to_rest(self) -> None:
        steps = self._args.steps
        as_it_is = bool(steps and steps[-1].action == "wait" and steps[-1].ms is not None)
        warning = await self._settling.until_still(self._args.selector, as_it_is=as_it_is)
        if warning and not any(getattr(each, "code", "") == warning.code for each in self._warnings):
            self._warnings.append(warning)

    async def _wait_for(self, query: str) -> bool:
        deadline = time.monotonic() + _WAIT_FOR_SECONDS
        while time.monotonic() < deadline:
            if await find(self.page, query, _GLANCE_SECONDS, seen=False):
                return True
            deadline += await self._settling.until_code_loaded()
        facts = {"query": brief(query), "seconds": _WAIT_FOR_SECONDS, "shown": await shown_words(self.page)}
        raise ToolError(messages.NEVER_APPEARED(**facts), path="waitFor")

    async def _check_selector(self) -> None:
        try:
            if self._args.selector:
                await self.page.locator(f"css={self._args.selector}").count()
        except PlaywrightError as error:
            if "selector" in error.message:
                raise ToolError(messages.NOT_A_SELECTOR(query=brief(self._args.selector)), path="selector") from error

    async def _find_target(self) -> None:
        if selector := self._args.selector:
            try:
                self.target = await self.page.locator(f"css={selector}").first.element_handle(timeout=_SELECTOR_MS)
            except PlaywrightError as error:
                raise ToolError(messages.NO_SUCH_ELEMENT(query=brief(selector)), path="selector") from error

    async def _close_popup(self, popup: Page) -> None:
        self._warnings.append(messages.LEFT_ASIDE(what=f"another window ({shown_url(popup.url)})"))
        with suppress(PlaywrightError):
            await popup.close()

    def _unreached(self) -> Iterator[str]:
        """A warning for each address that gave no connection. Those that the person can allow come first."""
        blocked = self._proxy.blocked
        addresses = sorted([*blocked, *self._proxy.unreachable], key=lambda each: blocked.get(each) != Verdict.PRIVATE)
        for address in islice(addresses, _MAX_NAMED_ADDRESSES):
            if blocked.get(address) is Verdict.PRIVATE:
                yield messages.BLOCKED_PRIVATE(address=str(address))
            else:
                yield messages.NOT_REACHED(reason=str(self._proxy.why_not(address)))
        if others := addresses[_MAX_NAMED_ADDRESSES:]:
            yield messages.FILES_FAILED(files=f"anything from {name_some(map(str, others), '')}")

    def _unloaded(self) -> Iterator[str]:
        if failed := [f"{shown_url(url)} ({why})" for url, why in self.traffic.failed.items()]:
            yield messages.FILES_FAILED(files=name_some(failed, ""))
        if overdue := self.traffic.overdue():
            yield messages.STILL_LOADING(files=name_some(map(shown_url, overdue), ""))
        elif self._settling.gave_up:
            yield messages.STILL_LOADING(files="its server")
        if self._files and self._files.withheld:
            yield messages.FILES_WITHHELD(files=name_some(self._files.withheld))
        if self._script_errors:
            yield messages.SCRIPT_FAILED(error=brief(self._script_errors[0]))


@asynccontextmanager
async def visit_page(
    call: Call,
    args: PageArgs,
    *,
    init_scripts: Iterable[str] = (),
    window: Sequence[int] | None = None,
    is_stored: bool = False,
) -> AsyncIterator[Visit]:
    """Open a page, do its steps and wait for it to rest. It is closed when the block ends.

    A page that crashes or spins ends the block with a refusal. Leave the document's queue first, since this is slow.
    `is_stored` says that the address comes from the design, and not from the caller.
    """
    destination = destination_of(call, args.url)
    alarm = Alarm()
    proxy = Proxy(rule_for(call, destination.address, is_stored=is_stored), alarm.fail)
    if destination.address and not await proxy.permitted(*destination.address):
        raise ToolError(proxy.why_not(destination.address) or "", path="url")
    await call.progress(0, len(args.steps or ()) + 3, f"Opening {shown_url(destination.url)}")
    width, height = window or args.window
    options = {"viewport": {"width": width, "height": height}, "color_scheme": args.color_scheme or "light"}
    async with (
        proxy.listening() as proxy_url,
        call.workspace.browser.proxied_context(
            proxy_url, accept_downloads=False, bypass_csp=True, **options
        ) as context,
        alarm.armed(),
    ):
        for script in (resting_script(), *init_scripts):
            await context.add_init_script(script)
        if destination.files:
            await context.route(f"{ORIGIN}/**", destination.files.serve)
        page = await context.new_page()
        visit = Visit(page, await set_up_page(page), proxy, destination, args)
        watch = Watch(page, visit.devtools, visit.traffic, proxy, alarm)
        await watch.open(destination.url)
        asking = asyncio.create_task(watch.keep_asking())
        try:
            try:
                await visit.reach_state(call)
            except ToolError as error:
                error.problems += visit.hints()
                raise
            watch.spin_seconds = READING_SECONDS
            yield visit
        finally:
            asking.cancel()
