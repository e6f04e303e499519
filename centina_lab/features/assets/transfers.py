"""Takes a large file from an editor in parts, since one request holds little and shows no progress.

The parts go to a temporary file. A tool that takes base64 `data` then takes the transfer's reference in its place.
"""

from __future__ import annotations

import asyncio
import base64
import secrets
import tempfile
from dataclasses import dataclass, field
from typing import IO, Annotated

from pydantic import Field
from typing_extensions import TypedDict

from centina_lab.core.model.limits import MAX_REQUEST_BYTES
from centina_lab.core.tools.registry import INTERNAL
from centina_lab.core.tools.results import EmptyResult
from centina_lab.features.assets.hooks import UploadLimit, upload_limit
from centina_lab.plugins import Args, Call, Effect, MessageType, State, ToolError, tool

PREFIX = "upload:"
"""No base64 starts so."""
_MIB = 2**20
_IDLE_SECONDS = 900
_MAX_AT_ONCE = 8

TOO_LARGE = MessageType(
    "upload-too-large",
    agent="{name} has {size} MiB, and the limit for {what} is {limit} MiB.",
    fix="{fix}",
    person="{name} has {size} MB, and {what} can have {limit} MB at most. {fix}",
)
INTERRUPTED = MessageType(
    "upload-interrupted",
    agent="The upload is incomplete, or has ended.",
    fix="Send the file again.",
    person="The upload was interrupted, and the design is unchanged. Add the file again.",
)
NO_ROOM = MessageType(
    "upload-has-no-room",
    agent="The server cannot keep the upload: {cause}.",
    fix="Free some space in its temporary folder.",
    person="The server cannot keep the file: {cause}. Free some space on it, and add the file again.",
)

upload_limit(UploadLimit("image", "an image", MAX_REQUEST_BYTES, "Scale it down, or save it as JPEG or WebP."))
upload_limit(UploadLimit("font", "a font", MAX_REQUEST_BYTES, "Use its WOFF2 file, or a subset of it."))


@dataclass
class _Transfer:
    size: int
    file: IO[bytes] = field(default_factory=tempfile.TemporaryFile)
    received: int = 0
    expiry: asyncio.TimerHandle | None = None


_transfers: State[dict[str, _Transfer]] = State(dict)
"""Each actor's transfers by reference. They outlast a lost connection."""


def _end(transfers: dict[str, _Transfer], reference: str) -> None:
    transfer = transfers.pop(reference, None)
    if transfer:
        transfer.file.close()
        if transfer.expiry:
            transfer.expiry.cancel()


def _keep_alive(transfers: dict[str, _Transfer], reference: str) -> None:
    transfer = transfers[reference]
    if transfer.expiry:
        transfer.expiry.cancel()
    transfer.expiry = asyncio.get_running_loop().call_later(_IDLE_SECONDS, _end, transfers, reference)


class BeginUpload(Args):
    """The arguments of begin_upload."""

    kind: str
    name: str
    bytes: Annotated[int, Field(ge=1)]


class BegunUpload(TypedDict):
    """A transfer that waits for its parts."""

    upload: str


@tool(INTERNAL, Effect.READ, needs_document=False)
async def begin_upload(call: Call, args: BeginUpload) -> BegunUpload:
    """Start to take a file in parts, or refuse one that is too large before any of it is sent."""
    limit = next((each for each in upload_limit if each.kind == args.kind), None)
    if limit is None:
        raise ToolError("This server takes no such files.", path="kind")
    if args.bytes > limit.bytes:
        size = -(-args.bytes // _MIB)
        raise ToolError(TOO_LARGE(name=args.name, size=size, what=limit.what, limit=limit.bytes // _MIB, fix=limit.fix))
    transfers = _transfers[call.caller.session]
    if len(transfers) >= _MAX_AT_ONCE:
        _end(transfers, next(iter(transfers)))
    reference = PREFIX + secrets.token_hex(8)
    try:
        transfers[reference] = _Transfer(args.bytes)
    except OSError as error:
        raise ToolError(NO_ROOM(cause=error.strerror)) from error
    _keep_alive(transfers, reference)
    return {"upload": reference}


class UploadPart(Args):
    """The arguments of upload_part."""

    upload: str
    offset: Annotated[int, Field(ge=0)]
    data: str


@tool(INTERNAL, Effect.READ, needs_document=False)
async def upload_part(call: Call, args: UploadPart) -> EmptyResult:
    """Take the next part of a file, in base64. One that is sent again after a lost connection does no harm."""
    transfers = _transfers[call.caller.session]
    transfer = transfers.get(args.upload)
    try:
        part = base64.b64decode(args.data, validate=True)
    except ValueError:
        raise ToolError("It is not base64.", path="data") from None
    if transfer is None or args.offset > transfer.received or args.offset + len(part) > transfer.size:
        raise ToolError(INTERRUPTED())
    try:
        transfer.file.seek(args.offset)
        transfer.file.write(part)
        transfer.file.flush()
    except OSError as error:
        raise ToolError(NO_ROOM(cause=error.strerror)) from error
    transfer.received = max(transfer.received, args.offset + len(part))
    _keep_alive(transfers, args.upload)
    return {}


class EndUpload(Args):
    """The arguments of end_upload."""

    upload: str


@tool(INTERNAL, Effect.READ, needs_document=False)
async def end_upload(call: Call, args: EndUpload) -> EmptyResult:
    """Drop the parts of a file that has been stored, or will not be."""
    _end(_transfers[call.caller.session], args.upload)
    return {}


async def read_transfer(call: Call, reference: str, limit: int) -> bytes:
    """Return the file that has arrived in parts. They stay, since a late edit runs its tool twice."""
    transfer = _transfers[call.caller.session].get(reference)
    if transfer is None or transfer.received < transfer.size:
        raise ToolError(INTERRUPTED(), path="data")
    if transfer.size > limit:
        raise ToolError(f"The file is past the limit of {limit // _MIB} MiB.", fix="Use a smaller file.", path="data")
    transfer.file.seek(0)
    return await asyncio.to_thread(transfer.file.read)


def take_transfer(call: Call, reference: str) -> IO[bytes]:
    """Hand over the file that has arrived in parts, for one that is too large to read whole. The caller closes it."""
    transfers = _transfers[call.caller.session]
    transfer = transfers.get(reference)
    if transfer is None or transfer.received < transfer.size:
        raise ToolError(INTERRUPTED(), path="data")
    return transfers.pop(reference).file
