"""Loads the files and addresses that markup refers to."""

from __future__ import annotations

import asyncio
import zlib
from pathlib import Path
from urllib.parse import urljoin, urlsplit
from urllib.request import url2pathname

from tinycss2.bytes import decode_stylesheet_bytes
from w3lib.encoding import html_to_unicode

from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.limits import MAX_REQUEST_BYTES
from centina_lab.core.model.messages import Message, MessageType
from centina_lab.core.workspace.call import Call
from centina_lab.features.assets.fetch import fetch, is_remote
from centina_lab.features.assets.library import store_asset
from centina_lab.features.assets.photos import HEIF_DATA_URIS
from centina_lab.features.assets.resources import decode_data_uri
from centina_lab.features.assets.sorts import MEDIA
from centina_lab.features.importer.losses import Loss, Losses

SUFFIXES = (".html", ".htm", ".xhtml", ".svg", ".svgz")


NO_FILES_BESIDE = MessageType(
    "no-files-beside-markup",
    agent="only markup given by `path` has files beside it",
    person="pasted or dropped HTML does not bring the files beside it",
)


def decoded(data: bytes) -> str:
    """Decode a file's markup by its byte order mark or its own declaration, or else as UTF-8."""
    return html_to_unicode(None, _unzipped(data) if data.startswith(b"\x1f\x8b") else data)[1]


def _unzipped(data: bytes) -> bytes:
    """Return what is in an .svgz file."""
    stream = zlib.decompressobj(wbits=31)
    try:
        unzipped = stream.decompress(data, MAX_REQUEST_BYTES)
    except zlib.error:
        unzipped = b""
    if len(unzipped) == MAX_REQUEST_BYTES:
        raise ToolError(f"The compressed file holds more than the limit of {MAX_REQUEST_BYTES:,} bytes.")
    if not stream.eof:
        raise ToolError("The compressed file is damaged or cut short.", fix="Save it again.")
    return unzipped


async def read_file(file: Path, limit: int = MAX_REQUEST_BYTES) -> bytes:
    """Read a file that is within the size limit."""
    size = file.stat().st_size
    if size > limit:
        raise ToolError(f"{file.name} has {size:,} bytes, and the limit is {limit:,}.", path="path")
    try:
        return await asyncio.to_thread(file.read_bytes)
    except OSError as error:
        raise ToolError(f"{file.name} cannot be read: {error.strerror}.", path="path") from error


def absolute(base: str, address: str) -> str:
    """Resolve an address against a base. Only a file may refer to files."""
    address = address.strip()
    if address.startswith("//"):
        return f"http:{address}" if base.startswith("http:") else f"https:{address}"
    if not base or not address or address.startswith(("#", "data:")):
        return address
    try:
        # A saved page's own folder stands for the root of its site.
        full = urljoin(base, address.lstrip("/") if base.startswith("file:") else address)
    except ValueError:
        return "about:invalid"
    return "about:invalid" if full.startswith("file:") and not base.startswith("file:") else full


class Sources:
    """Loads style sheets, images and fonts for one import. Only markup that came from a file may refer to files."""

    def __init__(self, call: Call, file: Path | None, losses: Losses) -> None:
        self._call = call
        self._file = file
        self._losses = losses
        self.base = file.as_uri() if file else ""

    async def sheet(self, address: str) -> tuple[str, str] | None:
        """Return a style sheet's text and the address that it was found at, or `None` after noting why not."""
        return await self.text(address, (".css",))

    async def text(self, address: str, suffixes: tuple[str, ...]) -> tuple[str, str] | None:
        """Return the same for any text, which as a file must have one of these suffixes."""
        try:
            if is_remote(address):
                fetched = await fetch(self._call.settings, address)
                return decode_stylesheet_bytes(fetched.data, fetched.charset)[0], fetched.url
            return decode_stylesheet_bytes(await read_file(await self._local(address, suffixes)))[0], address
        except ToolError as error:
            self._note_failure(address, error)
            return None

    async def kept(self, address: str) -> str:
        """Return the address that a node holds for an image or a font. A file beside the page becomes an asset."""
        full = absolute(self.base, address)
        if full.startswith(HEIF_DATA_URIS):
            return await store_asset(self._call, decode_data_uri(full)[1], "The page’s picture", ["image"])
        scheme, colon, _ = full.partition("/")[0].partition(":")
        if not full or full.startswith("#") or (colon and not (self._file and scheme == "file")):
            return full
        try:
            file = await self._local(full, None)
            return await store_asset(self._call, await read_file(file), file.name, ("image", "font", "video"))
        except ToolError as error:
            self._note_failure(full, error)
            return _short(address)

    def _note_failure(self, address: str, error: ToolError) -> None:
        name = _short(address)
        for_person = f"{name} ({error.problem.for_person.rstrip('.')})" if isinstance(error.problem, Message) else ""
        self._losses.add(Loss.UNLOADED, f"{name} ({error.problem.rstrip('.')})", for_person)

    async def _local(self, address: str, suffixes: tuple[str, ...] | None) -> Path:
        if self._file is None or not address.startswith("file:"):
            raise ToolError(NO_FILES_BESIDE())
        try:
            text = url2pathname(urlsplit(address).path)
            if suffixes:
                return self._call.existing_file(text, suffixes)
            return await self._call.file_of_sort(text, None, MEDIA)
        except ToolError as error:
            if suffixes and ".css" not in suffixes:
                raise  # An agent may not read a script, though it is there.
            raise ToolError("no such file in the root folder, or one of another sort") from error


def _short(address: str) -> str:
    return address.rpartition("/")[2] if address.startswith("file:") else address
