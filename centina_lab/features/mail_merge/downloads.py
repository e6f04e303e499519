"""Hands a large file to an editor in parts, since one reply holds little."""

from __future__ import annotations

import base64
import os
import secrets
from typing import IO

from typing_extensions import TypedDict

from centina_lab.core.tools.registry import INTERNAL, Index
from centina_lab.plugins import Args, Call, Effect, State, ToolError, tool

_PART_BYTES = 720_000
"""With base64 it fills one message of the comm."""
_MAX_AT_ONCE = 4

_downloads: State[dict[str, IO[bytes]]] = State(dict)
"""Each actor's temporary files that wait to be fetched."""


def offer_download(call: Call, file: IO[bytes]) -> str:
    """Keep a file until its caller has fetched it, and return its reference."""
    waiting = _downloads[call.caller.session]
    if len(waiting) >= _MAX_AT_ONCE:
        waiting.pop(next(iter(waiting))).close()
    reference = secrets.token_hex(8)
    waiting[reference] = file
    return reference


class DownloadPart(Args):
    download: str
    offset: Index


class DownloadedPart(TypedDict):
    """A part of a file, in base64, and the size of the whole."""

    data: str
    bytes: int


@tool(INTERNAL, Effect.READ, needs_document=False)
async def download_part(call: Call, args: DownloadPart) -> DownloadedPart:
    """Give the next part of a file. Asking for what lies past its end drops the file."""
    waiting = _downloads[call.caller.session]
    file = waiting.get(args.download)
    if file is None:
        raise ToolError("The server no longer has that download.", fix="Export it again.")
    size = file.seek(0, os.SEEK_END)
    file.seek(args.offset)
    part = file.read(_PART_BYTES)
    if not part:
        waiting.pop(args.download).close()
    return {"data": base64.b64encode(part).decode(), "bytes": size}
