"""Serves an HTML file in the root to the capture context, with what it links to and none of the data beside it."""

from __future__ import annotations

import asyncio
import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Route
from w3lib.encoding import html_to_unicode

from centina_lab.core.model.limits import MAX_REQUEST_BYTES
from centina_lab.core.store.assets import MIME_TYPES
from centina_lab.core.workspace.paths import checked_path
from centina_lab.features.assets.fetch import Fetched
from centina_lab.features.importer.sources import decoded
from centina_lab.plugins import ToolError

ORIGIN = "https://files.centina.invalid"
"""No host has this name, so a request that misses the route reaches nothing."""
PAGE_SUFFIXES = (".html", ".htm")
_TYPES = {**MIME_TYPES, **dict.fromkeys(PAGE_SUFFIXES, "text/html"), ".css": "text/css", ".jpeg": "image/jpeg"}
_SCRIPT_TYPES = {".js": "text/javascript", ".mjs": "text/javascript"}
_SCRIPT_WITH_CHARSET = re.compile(r"<script\b[^<>]*\scharset\b[^<>]*", re.IGNORECASE)


class LocalFiles:
    """The files that one page in the root may load."""

    def __init__(self, root: Path, page: Path) -> None:
        self._root, self.page = root, page
        self.name = page.relative_to(root).as_posix()
        self.url = f"{ORIGIN}/{quote(self.name)}"
        self.withheld: list[str] = []
        """The names of the files that it asked for and may not have."""

    def file_of(self, url: str) -> Path | None:
        """The file behind a URL. A path from `/` starts at the page's folder, or else at the root."""
        if not url.startswith(f"{ORIGIN}/"):
            return None
        path = unquote(urlsplit(url).path).lstrip("/")
        is_beside_page = (self._root / path).is_relative_to(self.page.parent)
        for base in (self._root, self.page.parent) if is_beside_page else (self.page.parent, self._root):
            with suppress(ToolError):
                file = checked_path(self._root, base, path, None)
                if file.is_file():
                    return file
        return None

    def name_of(self, url: str) -> str | None:
        """The path of that file from the root."""
        file = self.file_of(url)
        return file.relative_to(self._root).as_posix() if file else None

    async def read(self, url: str, *, as_script: bool = False) -> Fetched | None:
        """Read a page, a sheet, a picture, a font or a video, or else a script that is to run."""
        file = self.file_of(url)
        if file is None:
            return None
        mime_type = (_SCRIPT_TYPES if as_script else _TYPES).get(file.suffix.lower())
        if mime_type is None or file.stat().st_size > MAX_REQUEST_BYTES:
            return None
        try:
            data = await asyncio.to_thread(file.read_bytes)
            if mime_type == "text/html":  # A browser would take one that declares no encoding for Latin-1.
                return Fetched(url, mime_type, "utf-8", decoded(data).encode())
            if mime_type in ("text/css", "text/javascript") and not _is_utf8(data):
                text = await asyncio.to_thread(self._in_encoding_of_page, file.name, data)
                if text is not None:
                    return Fetched(url, mime_type, "utf-8", text.encode())
        except (OSError, ToolError):
            return None
        return Fetched(url, mime_type, None, data)

    def _in_encoding_of_page(self, name: str, data: bytes) -> str | None:
        """Decode a script or a sheet that is not UTF-8, unless it or its tag names an encoding.

        A browser would take the page's encoding, but it gets every page as UTF-8.
        """
        encoding, page = html_to_unicode(None, self.page.read_bytes())
        if data.startswith(b"@charset") or any(name in tag for tag in _SCRIPT_WITH_CHARSET.findall(page)):
            return None
        encoding = "cp1252" if encoding.startswith(("utf", "ascii")) else encoding
        return html_to_unicode(f"text/plain; charset={encoding}", data)[1]

    async def serve(self, route: Route) -> None:
        """Answer one of the page's requests."""
        request = route.request
        found = await self.read(request.url, as_script=request.resource_type == "script")
        with suppress(PlaywrightError):  # The page may have closed meanwhile.
            if found:
                charset = f"; charset={found.charset}" if found.charset else ""
                await route.fulfill(body=found.data, content_type=found.mime_type + charset)
            elif file := self.file_of(request.url):
                self.withheld.append(file.name)
                await route.abort()
            else:
                await route.fulfill(status=404)


def _is_utf8(data: bytes) -> bool:
    return data.decode(errors="replace").encode() == data
