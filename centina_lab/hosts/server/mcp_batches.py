"""JSON-RPC batches over Streamable HTTP. Protocol 2025-03-26 requires them, and the MCP SDK takes none."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from centina_lab.core.model.limits import MAX_REQUEST_BYTES
from centina_lab.hosts.client.mcp_rules import BATCH_VERSION, INVALID_REQUEST, MAX_BATCH, is_request


async def handle_with_batches(app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
    """Pass a request on to `app`. The messages of a batch go to it one by one, and their answers form one list."""
    # Clients name their version in a header only from the next version on.
    if scope["method"] != "POST" or Headers(scope=scope).get("mcp-protocol-version", BATCH_VERSION) != BATCH_VERSION:
        await app(scope, receive, send)
        return
    body = await _read_body(receive)
    messages = _batch_in(body)
    if not messages:
        await app(scope, _replaying(body, receive), send)
        return
    response = await _answer_batch(app, scope, receive, messages)
    await response(scope, receive, send)


async def _read_body(receive: Receive) -> bytes:
    """Read a request's body, or as much as shows that it is too large."""
    body = bytearray()
    while True:
        message = await receive()
        body += message.get("body", b"")
        if not message.get("more_body") or len(body) > MAX_REQUEST_BYTES:
            return bytes(body)


def _batch_in(body: bytes) -> list[Any]:
    """The messages of a batch. Anything else gives none, and is left for the SDK to answer."""
    if len(body) > MAX_REQUEST_BYTES or not body.lstrip().startswith(b"["):
        return []
    try:
        return list(json.loads(body))
    except (ValueError, RecursionError):
        return []


def _replaying(body: bytes, receive: Receive) -> Receive:
    """A `receive` that gives a body, and then goes on to tell of a lost connection."""
    unread: list[Message] = [{"type": "http.request", "body": body, "more_body": False}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay


async def _answer_batch(app: ASGIApp, scope: Scope, receive: Receive, messages: list[Any]) -> Response:
    if len(messages) > MAX_BATCH:
        return JSONResponse(_refusal(f"A batch may have {MAX_BATCH} messages at most."), 400)
    answers: list[Any] = []
    for message in messages:
        if not isinstance(message, dict) or message.get("method") == "initialize":
            answers.append(_refusal("A batch holds JSON-RPC objects, and `initialize` is not one of them."))
            continue
        response = await _post(app, scope, receive, json.dumps(message).encode())
        if response.status_code > 400:  # It is about the HTTP request or its session, and so holds for them all.
            return response
        own_id = {"id": message["id"]} if is_request(message) else {}
        answers += [each | own_id for each in _messages_in(response) if "method" not in each]
    return JSONResponse(answers) if answers else Response(status_code=202)


async def _post(app: ASGIApp, scope: Scope, receive: Receive, body: bytes) -> Response:
    """Send one message to `app` with the headers of the batch, and collect the whole response."""
    sent: list[Message] = []

    async def collect(message: Message) -> None:
        sent.append(message)

    inner = dict(scope)
    MutableHeaders(scope=inner)["content-length"] = str(len(body))
    await app(inner, _replaying(body, receive), collect)
    if not sent:  # The client has gone.
        return Response(status_code=408)
    start, *parts = sent
    media_type = Headers(raw=list(start.get("headers", ()))).get("content-type")
    return Response(b"".join(part.get("body", b"") for part in parts), start["status"], media_type=media_type)


def _messages_in(response: Response) -> Iterator[dict[str, Any]]:
    body = bytes(response.body)
    media_type = response.media_type or ""
    if media_type.startswith("text/event-stream"):
        lines = (line.removeprefix(b"data:").strip() for line in body.splitlines() if line.startswith(b"data:"))
        yield from map(json.loads, filter(None, lines))
    elif body:
        yield json.loads(body) if media_type.startswith("application/json") else _refusal(body.decode(errors="replace"))


def _refusal(message: str) -> dict[str, Any]:
    return {"jsonrpc": "2.0", "id": None, "error": {"code": INVALID_REQUEST, "message": message}}
