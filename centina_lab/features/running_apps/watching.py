"""Ends a visit at once when its page cannot be used, and names the true cause."""

from __future__ import annotations

import asyncio
import re
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from http.client import responses

from playwright.async_api import CDPSession, Page, Request, Response
from playwright.async_api import Error as PlaywrightError
from playwright.async_api import TimeoutError as PlaywrightTimeoutError

from centina_lab.core.model.messages import Message
from centina_lab.features.running_apps import messages
from centina_lab.features.running_apps.addresses import Address
from centina_lab.features.running_apps.destination import without_credentials
from centina_lab.features.running_apps.local_files import ORIGIN
from centina_lab.features.running_apps.proxy import Proxy
from centina_lab.features.running_apps.traffic import Traffic, is_main_document
from centina_lab.plugins import ToolError

SPIN_SECONDS = 12
READING_SECONDS = 45
"""Reading a large page keeps it from answering too."""
ANSWER_SECONDS = 20

_MAX_URL_CHARACTERS = 120
_REASONS = {
    "ERR_TOO_MANY_REDIRECTS": "it redirects without end",
    "ERR_UNSAFE_PORT": "browsers refuse that port, so the app needs another",
    "ERR_UNSAFE_REDIRECT": "it redirects to something that is not an http or https address",
    "ERR_UNKNOWN_URL_SCHEME": "it leads to something that is not an http or https address",
    "ERR_SSL_PROTOCOL_ERROR": "it does not speak https, so try http",
    "ERR_EMPTY_RESPONSE": "the server hung up without an answer, as one does that expects https",
    "ERR_CONNECTION_CLOSED": "the server hung up",
    "ERR_INVALID_HTTP_RESPONSE": "what listens there is not a web server",
    "ERR_INVALID_AUTH_CREDENTIALS": "it asks for a name and a password",
    "ERR_ABORTED": "it gave no page to show",
}


class Alarm:
    """Interrupts a block with a refusal that arises elsewhere, such as in an event's handler."""

    def __init__(self) -> None:
        self._limit = asyncio.timeout(None)
        self._failure: ToolError | None = None
        self._is_armed = False

    def fail(self, error: ToolError) -> None:
        """End the block with this error, unless it has one already."""
        if self._is_armed and self._failure is None:
            self._failure = error
            self._limit.reschedule(0)

    @asynccontextmanager
    async def armed(self) -> AsyncIterator[None]:
        """The block that `fail` ends. What breaks because of the failure gives way to it."""
        try:
            async with self._limit:
                self._is_armed = True
                try:
                    yield
                finally:
                    self._is_armed = False
        except (TimeoutError, PlaywrightError, ToolError) as error:
            if self._failure:
                raise self._failure from None
            if isinstance(error, PlaywrightError) and (why := _interruption(error)):
                raise ToolError(why) from error
            raise
        if self._failure:
            raise self._failure


class Watch:
    """Sounds the alarm for a page that does not load, that crashes or that spins."""

    def __init__(self, page: Page, devtools: CDPSession, traffic: Traffic, proxy: Proxy, alarm: Alarm) -> None:
        self._page, self._devtools, self._traffic, self._proxy, self._alarm = page, devtools, traffic, proxy, alarm
        self.spin_seconds = SPIN_SECONDS
        self._asked_for = ""
        page.on("crash", lambda _: self._fail(messages.CRASHED()))
        page.on("close", lambda _: self._fail(messages.CLOSED()))
        page.on("request", self._on_request)
        page.on("response", self._on_response)
        page.on("requestfailed", self._on_failed_request)

    async def open(self, url: str) -> None:
        """Go to the first address."""
        try:
            await self._page.goto(url, wait_until="commit", timeout=ANSWER_SECONDS * 1000)
        except PlaywrightError as error:
            raise ToolError(self._why_not_loaded(self._asked_for or url, error.message), path="url") from error

    async def keep_asking(self) -> None:
        """Ask the page for a sign of life, until this is cancelled."""
        while True:
            start = time.monotonic()
            answer = asyncio.ensure_future(self._ask())
            while not (await asyncio.wait([answer], timeout=1))[0]:
                # A page answers nothing while it waits for its next document.
                if self._traffic.is_navigating and time.monotonic() - start > ANSWER_SECONDS:
                    self._fail(messages.NO_ANSWER(url=shown_url(self._asked_for), seconds=ANSWER_SECONDS))
                elif not self._traffic.is_navigating and time.monotonic() - start > self.spin_seconds:
                    self._fail(messages.SPINS(seconds=self.spin_seconds))
            await asyncio.sleep(1)

    async def _ask(self) -> None:
        with suppress(PlaywrightError):
            await self._devtools.send("Runtime.evaluate", {"expression": "0"})

    def _fail(self, problem: Message) -> None:
        self._alarm.fail(ToolError(problem, path="url"))

    def _on_request(self, request: Request) -> None:
        if is_main_document(self._page, request):
            self._asked_for = request.url

    def _on_response(self, response: Response) -> None:
        if response.status >= 400 and is_main_document(self._page, response.request):
            why = messages.NEEDS_SIGN_IN if response.status in (401, 403) else messages.HTTP_ERROR
            status = f"{response.status} {responses.get(response.status, '')}".strip()
            self._fail(why(url=shown_url(response.url), status=status))

    def _on_failed_request(self, request: Request) -> None:
        # An aborted navigation leaves the page as it was.
        if is_main_document(self._page, request) and "ERR_ABORTED" not in (request.failure or ""):
            self._fail(self._why_not_loaded(request.url, request.failure or ""))

    def _why_not_loaded(self, url: str, said: str) -> Message:
        code = next(iter(re.findall(r"net::(ERR_\w+)", said)), "")
        if "SOCKS" in code and (why := self._proxy.why_not(Address.parse(url))):
            return why
        if "Download is starting" in said:
            return messages.IS_DOWNLOAD(url=shown_url(url))
        if code.startswith(("ERR_CERT_", "ERR_SSL_KEY_", "ERR_SSL_SERVER_CERT_")):
            reason = code.split("_", 2)[2].replace("_", " ").lower()
            return messages.BAD_CERTIFICATE(url=shown_url(url), reason=reason)
        if not code and "Timeout" in said:
            return messages.NO_ANSWER(url=shown_url(url), seconds=ANSWER_SECONDS)
        return messages.NOT_LOADED(url=shown_url(url), reason=_REASONS.get(code) or code or said.partition("\n")[0])


def _interruption(error: PlaywrightError) -> Message | None:
    """What happened to the page, if that is why a question to it failed."""
    if isinstance(error, PlaywrightTimeoutError):
        return messages.STALLED()
    if "crashed" in error.message:
        return messages.CRASHED()
    if "has been closed" in error.message:
        return messages.CLOSED()
    return messages.NAVIGATED() if "context was destroyed" in error.message else None


def shown_url(url: str) -> str:
    """A URL as a message quotes it: short, and with no password or query."""
    text = without_credentials(url).removeprefix(f"{ORIGIN}/").partition("?")[0]
    return text if len(text) <= _MAX_URL_CHARACTERS else f"{text[:_MAX_URL_CHARACTERS]}…"
