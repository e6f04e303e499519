"""Sends a file that may be too large for one request to the server, in parts."""

from __future__ import annotations

import base64
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, TYPE_CHECKING

from centina_lab.core.model.errors import ToolError

if TYPE_CHECKING:
    from centina_lab.hosts.client.client import Client

_PART_BYTES = 2 * 2**20


@contextmanager
def uploaded(client: Client, kind: str, name: str, file: IO[bytes]) -> Iterator[str]:
    """Give the reference by which a tool takes the file. `kind` names the limit that the server holds it to."""
    size = file.seek(0, os.SEEK_END)
    if not size:
        raise ToolError(f"{name} is empty.")
    upload = client.result("begin_upload", {"kind": kind, "name": name, "bytes": size})["upload"]
    try:
        file.seek(0)
        for offset in range(0, size, _PART_BYTES):
            data = base64.b64encode(file.read(_PART_BYTES)).decode()
            client.call("upload_part", {"upload": upload, "offset": offset, "data": data})
        yield upload
    finally:
        client.submit("end_upload", {"upload": upload})
