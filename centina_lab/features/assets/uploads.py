"""Reads a file that reaches a tool as a path, a URL, or base64."""

from __future__ import annotations

import asyncio
import binascii
from collections.abc import Collection
from typing import NamedTuple
from urllib.parse import unquote

from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.limits import MAX_FETCH_BYTES, MAX_REQUEST_BYTES
from centina_lab.core.store.assets import MIME_TYPES
from centina_lab.core.workspace.call import Call
from centina_lab.features.assets import transfers
from centina_lab.features.assets.fetch import Fetched, fetch
from centina_lab.features.assets.photos import HEIF_SUFFIXES
from centina_lab.features.assets.resources import decode_data_uri
from centina_lab.plugins import FileSort

SUFFIXES = (*MIME_TYPES, *HEIF_SUFFIXES, ".jpeg", ".jfif", ".m4v")


class Upload(NamedTuple):
    """A file that a caller gave. `fetched` is set if it was downloaded."""

    name: str
    data: bytes
    fetched: Fetched | None = None


def name_in_url(url: str) -> str:
    """Return the last part of a URL's path."""
    return unquote(url.partition("#")[0].partition("?")[0].rstrip("/").rpartition("/")[2])


def decode_base64(text: str) -> bytes:
    """Decode base64 in either alphabet, with or without line breaks and padding, or a whole `data:` URI."""
    if text[:5].lower() == "data:":
        return decode_data_uri(text)[1]
    plain = "".join(text.split()).rstrip("=").replace("-", "+").replace("_", "/")
    try:
        return binascii.a2b_base64(plain + "=" * (-len(plain) % 4), strict_mode=True)
    except ValueError as error:
        raise ToolError(f"It is not base64: {error}.", fix="Encode the file's bytes as base64.", path="data") from None


async def read_data(call: Call, data: str, limit: int) -> bytes:
    """Return the bytes of a `data` argument: base64, or the reference of a file that an editor sent in parts."""
    if data.startswith(transfers.PREFIX):
        return await transfers.read_transfer(call, data, limit)
    return await asyncio.to_thread(decode_base64, data)


async def read_upload(
    call: Call,
    path: str | None,
    url: str | None,
    data: str | None,
    suffixes: Collection[str],
    limit: int = MAX_REQUEST_BYTES,
    fetch_limit: int = MAX_FETCH_BYTES,
    sort: FileSort | None = None,
) -> Upload:
    """Read the file that exactly one of `path`, `url` and `data` gives."""
    if [path, url, data].count(None) != 2:
        raise ToolError("Give exactly one of path, url and data.")
    if path is not None:
        file = await call.file_of_sort(path, suffixes, sort) if sort else call.existing_file(path, suffixes)
        size = file.stat().st_size
        if size > limit:
            problem = f"{file.name} has {size / 2**20:.0f} MiB, and the limit is {limit / 2**20:.0f} MiB."
            raise ToolError(problem, fix="Use a smaller file.", path="path")
        return Upload(file.name, await asyncio.to_thread(file.read_bytes))
    if url is not None and url[:5].lower() != "data:":
        fetched = await fetch(call.settings, url, limit=fetch_limit)
        return Upload(name_in_url(url), fetched.data, fetched)
    return Upload("upload", await read_data(call, data or url or "", limit))
