"""Watches what a page loads: whether the network is quiet, what failed, and the bodies of what arrived."""

from __future__ import annotations

import asyncio
import base64
import time
from collections import Counter
from contextlib import suppress
from email.message import Message as Headers
from typing import NamedTuple
from urllib.parse import urldefrag, urlsplit

from playwright.async_api import CDPSession, Page, Request, Response, WebSocket
from playwright.async_api import Error as PlaywrightError

from centina_lab.core.model.limits import MAX_REQUEST_BYTES
from centina_lab.features.assets.fetch import MAX_SECONDS, Fetched

_PATIENCE_SECONDS = {"document": 15, "script": 15, "stylesheet": 15, "font": 5, "image": 5, "fetch": 5, "xhr": 5}
"""How long a request of each kind is waited for. Only its age tells a long poll from a slow reply."""
_CHATTER_SECONDS = 3
"""How long polls and WebSocket messages count as loading."""
_MAX_REPEATS = 2
_CODE = ("script", "stylesheet")
_KEPT_AS_TEXT = ("stylesheet", "script", "document", "fetch", "xhr")


class Requested(NamedTuple):
    """A file that the page has loaded."""

    url: str
    kind: str
    """Playwright's `resource_type`, such as `stylesheet`."""


class Traffic:
    """The requests of one page."""

    def __init__(self, page: Page, devtools: CDPSession) -> None:
        self._page, self._devtools = page, devtools
        self.failed: dict[str, str] = {}
        """What went wrong with each URL that the server did not deliver."""
        self.documents = 0
        """How many documents the page has asked for, which grows with each reload."""
        self.redirects = 0
        """How many of those were asked for because a server redirected."""
        self._pending: dict[Request, float] = {}
        self._arrived: dict[str, Response] = {}
        self._bodies: dict[str, asyncio.Future[Fetched | None]] = {}
        self._navigation: Request | None = None
        self._asked: Counter[str] = Counter()
        self._last_activity = self._expected_since = time.monotonic()
        page.on("request", self._on_request)
        page.on("response", self._on_response)
        page.on("requestfinished", self._on_end)
        page.on("requestfailed", self._on_end)
        page.on("websocket", self._on_socket)

    @property
    def requested(self) -> list[Requested]:
        """What has arrived."""
        return [Requested(url, response.request.resource_type) for url, response in self._arrived.items()]

    @property
    def is_navigating(self) -> bool:
        """Whether the page waits for its next document."""
        return self._navigation is not None

    @property
    def is_loading_code(self) -> bool:
        """Whether the page waits for a script or a sheet that it has not asked for before."""
        now = time.monotonic()
        code = (each for each, deadline in self._pending.items() if now < deadline and each.resource_type in _CODE)
        return any(self._asked[_path_of(request)] == 1 for request in code)

    def expect_activity(self) -> None:
        """Note that something was done to the page, which may answer with requests."""
        self._last_activity = self._expected_since = time.monotonic()

    def quiet_seconds(self) -> float:
        """How long it is since the page last loaded something that is worth waiting for."""
        now = time.monotonic()
        return 0 if any(now < deadline for deadline in self._pending.values()) else now - self._last_activity

    def overdue(self) -> list[str]:
        """The URLs that were waited for in vain."""
        now = time.monotonic()
        return [request.url for request, deadline in self._pending.items() if now >= deadline > 0]

    async def body(self, url: str) -> Fetched | None:
        """The file that the page got from a URL. One that it never asked for is loaded through its own proxy."""
        url = urldefrag(url).url
        if not url.lower().startswith(("http://", "https://")):
            return None
        if url not in self._bodies:
            self._bodies[url] = asyncio.ensure_future(self._read(url))
        return await asyncio.shield(self._bodies[url])

    async def _read(self, url: str) -> Fetched | None:
        with suppress(PlaywrightError, TimeoutError):
            async with asyncio.timeout(MAX_SECONDS):
                return await self._kept(url) or await self._load(url)
        return None

    async def _kept(self, url: str) -> Fetched | None:
        response = self._arrived.get(url)
        if response is None or response.status != 200:
            return None
        try:
            data = await response.body()
        except PlaywrightError:  # The browser keeps only so much.
            return None
        mime_type, charset = _content_type(response.headers)
        is_text = mime_type.startswith("text/") or mime_type.endswith(("javascript", "json"))
        if is_text and response.request.resource_type in _KEPT_AS_TEXT:
            charset = "utf-8"  # The browser has decoded it.
        return Fetched(response.url, mime_type, charset, data) if 0 < len(data) <= MAX_REQUEST_BYTES else None

    async def _load(self, url: str) -> Fetched | None:
        frame = (await self._devtools.send("Page.getFrameTree"))["frameTree"]["frame"]["id"]
        options = {"disableCache": False, "includeCredentials": True}
        reply = await self._devtools.send(
            "Network.loadNetworkResource", {"frameId": frame, "url": url, "options": options}
        )
        resource = reply["resource"]
        if not resource["success"]:
            return None
        data = bytearray()
        while len(data) <= MAX_REQUEST_BYTES:
            chunk = await self._devtools.send("IO.read", {"handle": resource["stream"]})
            data += base64.b64decode(chunk["data"]) if chunk.get("base64Encoded") else chunk["data"].encode()
            if chunk["eof"]:
                return Fetched(url, *_content_type(resource.get("headers", {})), bytes(data))
        return None

    def _on_request(self, request: Request) -> None:
        now = time.monotonic()
        if is_main_document(self._page, request):
            # The browser reports no end for some requests of a document that has gone.
            self._pending.clear()
            self._navigation = request
            self.documents += 1
            self.redirects += request.redirected_from is not None
            self.expect_activity()
        patience = _PATIENCE_SECONDS.get(request.resource_type)
        if patience is None:
            return
        path = _path_of(request)
        self._asked[path] += 1
        is_poll = self._asked[path] > _MAX_REPEATS and request.resource_type != "document"
        self._pending[request] = 0 if is_poll and not self._heeds_chatter() else now + patience

    def _on_response(self, response: Response) -> None:
        request = response.request
        if request is self._navigation:
            self._navigation = None
        if response.headers.get("content-type", "").startswith("text/event-stream"):
            self._on_end(request)
        elif response.ok:
            earlier: Request | None = request
            while earlier:
                self._arrived[earlier.url] = response
                earlier = earlier.redirected_from
        elif response.status >= 400 and urlsplit(response.url).path != "/favicon.ico":
            self.failed[response.url] = str(response.status)

    def _on_end(self, request: Request) -> None:
        if request is self._navigation:
            self._navigation = None
        if self._pending.pop(request, 0) > time.monotonic():
            self._last_activity = time.monotonic()

    def _on_socket(self, socket: WebSocket) -> None:
        self._on_chatter()
        socket.on("framereceived", self._on_chatter)

    def _on_chatter(self, _payload: object = None) -> None:
        if self._heeds_chatter():
            self._last_activity = time.monotonic()

    def _heeds_chatter(self) -> bool:
        return time.monotonic() - self._expected_since < _CHATTER_SECONDS


def is_main_document(page: Page, request: Request) -> bool:
    """Whether a request is for the page itself, and not for a frame or a file in it."""
    return request.is_navigation_request() and request.frame == page.main_frame


def _path_of(request: Request) -> str:
    return request.url.partition("?")[0]


def _content_type(headers: dict[str, str]) -> tuple[str, str | None]:
    parsed = Headers()
    given = (value for name, value in headers.items() if name.lower() == "content-type")
    parsed["content-type"] = next(given, "application/octet-stream")
    return parsed.get_content_type(), parsed.get_content_charset()
