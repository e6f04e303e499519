"""MCP over Streamable HTTP: the SDK's ASGI application, run inside a Jupyter handler."""

from __future__ import annotations

import asyncio
from collections.abc import MutableMapping
from contextlib import suppress
from typing import Any

from tornado import web
from tornado.iostream import StreamClosedError

from centina_lab.core.model.limits import MAX_REQUEST_BYTES
from centina_lab.hosts.client.mcp_rules import CHALLENGE
from centina_lab.hosts.server.guard import GuardedHandler


@web.stream_request_body  # So that a stranger's request, or one past the limit, is refused before it is read.
class McpHandler(GuardedHandler):
    """Passes an HTTP request to the MCP server, and streams its answer back."""

    action = "execute"
    status_for_strangers = 401  # MCP asks for it, and clients then blame the token and not the server.

    def initialize(self) -> None:
        self._chunks: list[bytes] = []
        self._size = 0
        self._gone = asyncio.Event()

    async def prepare(self, **_: Any) -> None:
        await super().prepare()
        if not self.service.settings.mcp:
            raise web.HTTPError(403, "Agents are turned off on this server. See the setting Centina.mcp.")

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        if status_code == self.status_for_strangers:
            self.set_header("WWW-Authenticate", CHALLENGE)
        super().write_error(status_code, **kwargs)

    def data_received(self, chunk: bytes) -> None:
        self._size += len(chunk)
        if self._size <= MAX_REQUEST_BYTES:
            self._chunks.append(chunk)

    def on_connection_close(self) -> None:
        super().on_connection_close()
        self._gone.set()

    @web.authenticated
    async def post(self) -> None:
        if self._size > MAX_REQUEST_BYTES:
            raise web.HTTPError(413, f"A request may have {MAX_REQUEST_BYTES // 2**20} MiB at most.")
        server = await self.service.mcp()
        request = self.request
        scope = {
            "type": "http",
            "asgi": {"version": "3.0"},
            "http_version": "1.1",
            "method": request.method,
            "scheme": request.protocol,
            "path": request.path,
            "query_string": request.query.encode("latin-1"),
            "headers": [(k.lower().encode("latin-1"), v.encode("latin-1")) for k, v in request.headers.get_all()],
            "centina.public_url": self.public_url,
        }
        self.clear_header("Content-Type")
        self.service.requests += 1
        try:
            await server.handle(scope, self._receive, self._send)
        finally:
            self.service.requests -= 1
            self._gone.set()

    get = delete = post

    async def _receive(self) -> dict[str, Any]:
        if self._size >= 0:
            body, self._chunks, self._size = b"".join(self._chunks), [], -1
            return {"type": "http.request", "body": body, "more_body": False}
        await self._gone.wait()
        return {"type": "http.disconnect"}

    async def _send(self, message: MutableMapping[str, Any]) -> None:
        if self._gone.is_set():
            return
        if message["type"] == "http.response.start":
            self.set_status(message["status"])
            for name, value in message.get("headers", ()):
                self.set_header(name.decode("latin-1"), value.decode("latin-1"))
        elif body := message.get("body"):
            self.write(body)
        if message["type"] == "http.response.start" or message.get("more_body"):
            with suppress(StreamClosedError):
                await self.flush()
