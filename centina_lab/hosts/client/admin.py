"""Calls a server's plain HTTP routes, such as its status and its token."""

from __future__ import annotations

import json
import queue
import ssl
import urllib.error
import urllib.request
from contextlib import suppress
from typing import Any

from centina_lab.core.model.errors import CentinaError, UnavailableError
from centina_lab.hosts.client.link import PATIENCE_SECONDS, Link, denied
from centina_lab.hosts.client.servers import Server, not_answering, not_running

_CALL_SECONDS = 20


def request(server: Server, method: str, route: str) -> Any:
    """The JSON of one of the routes under `centina/`."""
    return json.loads(fetch(server, method, route))


def fetch(server: Server, method: str, route: str) -> bytes:
    """The body of one of the routes under `centina/`."""
    handlers: list[urllib.request.BaseHandler] = []
    if server.root:  # This user's own process: see Link.
        handlers = [
            urllib.request.ProxyHandler({}),
            urllib.request.HTTPSHandler(context=ssl._create_unverified_context()),
        ]
    message = urllib.request.Request(f"{server.url}centina/{route}", method=method)
    if server.token:
        message.add_unredirected_header("Authorization", f"Bearer {server.token}")
    try:
        with urllib.request.build_opener(*handlers).open(message, timeout=PATIENCE_SECONDS) as response:
            body: bytes = response.read()
            return body
    except urllib.error.HTTPError as error:
        if error.code != 403:
            with suppress(ValueError, KeyError, TypeError):
                raise CentinaError(json.load(error)["message"]) from None
        raise denied(server, error.code) from None
    except OSError as error:
        if isinstance(getattr(error, "reason", error), TimeoutError):
            raise not_answering(server) from None
        raise not_running(server.url) from None


def agent_token(server: Server, renew: bool = False) -> str:
    """The server's Centina token. `renew` revokes the old one first, and so disconnects the agents that use it."""
    if renew:
        request(server, "DELETE", "token")
    return str(request(server, "POST", "token")["token"])


def call_once(server: Server, tool: str, args: dict[str, Any]) -> None:
    """Call a tool on this very server, and wait until it has answered or gone, whatever the answer."""
    answered: queue.SimpleQueue[object] = queue.SimpleQueue()

    def on_text(text: str) -> None:
        if json.loads(text)["type"] == "reply":
            answered.put(text)

    with suppress(UnavailableError, queue.Empty):
        link = Link(server, on_text, lambda code, _: answered.put(code))
        try:
            link.send(json.dumps({"type": "hello", "actor": {"id": "jupyter", "kind": "cell", "name": "Jupyter"}}))
            link.send(json.dumps({"type": "call", "n": 1, "tool": tool, "args": args}))
            answered.get(timeout=_CALL_SECONDS)
        finally:
            link.close()
