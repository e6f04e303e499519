"""One WebSocket to a server. It carries text, and does not read it."""

from __future__ import annotations

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import websocket

from centina_lab.core.model.errors import UnavailableError
from centina_lab.hosts.client.servers import Server, not_answering, not_running

LOST = 1006
"""The close code of a socket that ended without saying why."""
SILENT = 4008
"""The close code of a link that was given up, because the server did not answer a ping."""
PATIENCE_SECONDS = 45.0
"""How long a server may give no sign of life. One that is busy with a long call still answers pings."""
_TIMEOUTS = TimeoutError, websocket.WebSocketTimeoutException


class DeniedError(UnavailableError):
    """Something answers at the address, but does not let this client in."""


def denied(server: Server, status: int) -> UnavailableError:
    """The error for an HTTP status with which a server refused a request."""
    if status in (401, 403, 302):
        problem = "refused the token" if server.token else "needs a token"
        return DeniedError(
            f"Centina at {server.url} {problem}.",
            fix="Pass --token or set CENTINA_TOKEN; `canvas.connect()` in a notebook there shows it.",
        )
    if status == 404:
        return DeniedError(
            f"The server at {server.url} has no Centina extension.",
            fix="Check the address, or install centina-lab there and restart Jupyter.",
        )
    if status == 500:
        return UnavailableError(f"Centina at {server.url} failed.", fix="The server's log has the cause.")
    return not_running(server.url)


class Link:
    """Calls `on_text` with each message, and at the end `on_close` with the code and reason, on a thread of its own."""

    def __init__(self, server: Server, on_text: Callable[[str], None], on_close: Callable[[int, str], None]) -> None:
        self.server = server
        self._on_text, self._on_close = on_text, on_close
        # An announced server is this user's own process, so neither a proxy nor a certificate has a part to play.
        local: dict[str, Any] = {"http_no_proxy": ["*"], "sslopt": {"cert_reqs": 0, "check_hostname": False}}
        try:
            self._socket: Any = websocket.create_connection(
                f"ws{server.url.removeprefix('http')}centina/socket",
                timeout=PATIENCE_SECONDS,
                header={"Authorization": f"Bearer {server.token}"} if server.token else {},
                suppress_origin=True,
                redirect_limit=0,
                skip_utf8_validation=True,
                **(local if server.root else {}),
            )
        except websocket.WebSocketBadStatusException as error:
            raise denied(server, error.status_code) from None
        except _TIMEOUTS:
            raise not_answering(server) from None
        except (OSError, websocket.WebSocketException) as error:
            if isinstance(error, ValueError):  # A certificate's error is both.
                raise UnavailableError(f"Centina at {server.url} cannot be reached: {error}") from None
            raise not_running(server.url) from None
        self._socket.settimeout(PATIENCE_SECONDS / 2)
        self._is_silent = False
        threading.Thread(target=self._read, name="centina-link", daemon=True).start()

    def send(self, text: str | bytes) -> None:
        """Send one text frame, from any thread. A failure shows as `on_close`."""
        try:
            self._socket.send(text)
        except (OSError, websocket.WebSocketException) as error:
            self._is_silent = self._is_silent or isinstance(error, _TIMEOUTS)
            self._abort()

    def close(self) -> None:
        with suppress(OSError, websocket.WebSocketException):
            self._socket.send_close()
        self._abort()

    def _abort(self) -> None:
        with suppress(OSError, AttributeError):
            self._socket.abort()  # Wakes the reader.

    def _read(self) -> None:
        code, reason = LOST, ""
        try:
            while True:
                try:
                    opcode, data = self._next_frame()
                except (OSError, websocket.WebSocketException) as error:
                    if self._is_silent or isinstance(error, _TIMEOUTS):
                        code = SILENT
                    break
                if opcode == websocket.ABNF.OPCODE_CLOSE:
                    code, reason = int.from_bytes(data[:2], "big") or LOST, data[2:].decode(errors="replace")
                    break
                if opcode == websocket.ABNF.OPCODE_TEXT:
                    self._on_text(data.decode())
        finally:
            self._socket.shutdown()
            self._on_close(code, reason)

    def _next_frame(self) -> Any:
        """Wait for a message, a ping or a pong. After a silence, ask for a pong and wait once more."""
        try:
            return self._socket.recv_data(control_frame=True)
        except _TIMEOUTS:
            self._socket.ping()
            return self._socket.recv_data(control_frame=True)
