"""The WebSocket of clients and views. It only carries text between Jupyter's loop and the host's."""

from __future__ import annotations

import asyncio
import json
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from tornado import web
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from centina_lab.core.model.limits import MAX_REQUEST_BYTES
from centina_lab.hosts.server.guard import GuardedHandler

if TYPE_CHECKING:
    from centina_lab.core.workspace.protocol import PersonInfo
    from centina_lab.hosts.server.connection import Connection

_SHORT = 4096
"""Hellos and the like are shorter than this, so longer messages are passed on unread."""
_HANDSHAKE_SECONDS = 10.0
"""How long a handshake waits for the host to start. An open socket answers pings, so it does not seem frozen."""


class SocketHandler(GuardedHandler, WebSocketHandler):
    action = "execute"
    ping_interval = 30  # Proxies close a socket that is silent.
    ping_timeout = 0  # A kernel that holds the GIL cannot answer, and must not lose its transaction for that.
    _connection: Connection | None = None

    @property
    def max_message_size(self) -> int:
        return MAX_REQUEST_BYTES + _SHORT

    @web.authenticated
    async def get(self, *args: Any, **kwargs: Any) -> None:  # type: ignore[override]
        self._host = asyncio.ensure_future(self.service.host())
        await asyncio.wait([self._host], timeout=_HANDSHAKE_SECONDS)
        if self._host.done():
            self._host.result()  # Its error is the response.
        await super().get(*args, **kwargs)

    def open(self, *args: Any, **kwargs: Any) -> None:
        self.set_nodelay(True)
        self.service.sockets.add(self)
        self._early_messages: list[str] = []
        self._host.add_done_callback(lambda _: self._connect())

    def _connect(self) -> None:
        """Join the socket to the host, which has just started or failed to."""
        if self not in self.service.sockets:
            return
        if self._host.cancelled() or self._host.exception():
            self.close(1011, "Centina did not start.")
            return
        loop = asyncio.get_running_loop()

        def soon(*call: Any) -> None:
            with suppress(RuntimeError):  # Jupyter's loop has closed.
                loop.call_soon_threadsafe(*call)

        self._connection = self._host.result().connect(
            lambda data: soon(self._send, data),
            lambda code, reason: soon(self.close, code, reason),
            may_be_person=not self.is_agent,
            chat_actor=self.service.tokens.chat_actor(self.request.headers.get("Authorization", "")),
            person=self._person(),
        )
        while self._early_messages:
            self.on_message(self._early_messages.pop(0))

    def _person(self) -> PersonInfo | None:
        """The user whose browser opened the socket, if Jupyter knows them.

        A token is a program's, such as a kernel that relays other people's views. Jupyter makes up a new user for each
        request that has only its token, and, with authentication turned off, for each that has no cookie.
        """
        if self.holder or self.token_authenticated:
            return None
        if not self.identity_provider.auth_enabled and not self.request.cookies:
            return None
        return {"username": self.current_user.username, "name": self.current_user.display_name}

    def _send(self, data: bytes) -> None:
        with suppress(WebSocketClosedError):
            self.write_message(data).add_done_callback(lambda sent: sent.cancelled() or sent.exception())

    def on_message(self, message: str | bytes) -> None:
        if isinstance(message, bytes):
            self.close(1003, "Send JSON as text frames.")
        elif self._connection:
            self._connection.receive(message)
            self._observe(message)
        else:
            self._early_messages.append(message)

    def _observe(self, message: str) -> None:
        if len(message) < _SHORT and '"call"' not in message:
            with suppress(ValueError, AttributeError, RecursionError):
                said = json.loads(message)
                if not self.is_agent and (said.get("focused") or said.get("view")):
                    self.service.note_person(address if isinstance(address := said.get("address"), str) else None)
                if said.get("type") != "state":  # A tab that is merely open pings and reconnects for ever.
                    return
        self.service.note_work()

    def on_close(self) -> None:
        self.service.sockets.discard(self)
        if self._connection:
            self._connection.closed()
            self._connection = None
