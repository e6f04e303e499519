"""The files of an app's project, as far as its server hands them out."""

from __future__ import annotations

import json
import posixpath
import re
from collections.abc import Iterable
from typing import Protocol
from urllib.parse import quote, unquote, urljoin, urlsplit

from pydantic import ValidationError
from w3lib.url import parse_data_uri

from centina_lab.features.assets.fetch import Fetched
from centina_lab.features.running_apps.origins.source_maps import SourceMap
from centina_lab.features.running_apps.traffic import Requested

_VITE_CLIENT = "@vite/client"
_OUTSIDE = "@fs/"
"""Under this, Vite serves the files outside its root by their whole paths."""
_RAW = 'export default "'
_MAP = re.compile(r"[/*][#@] sourceMappingURL=([^\s*]+)")
_OWN_PATH = re.compile(r'(?:_jsxFileName = |fileName: )"([^"\\]+)"')
_ABSOLUTE = re.compile(r"/|[A-Za-z]:/")
_HASHED = re.compile(r"[-.](?=[\w-]*[\dA-Z])[\w-]{8,32}(\.chunk)?\.(m?js|css)$")
_BUILD_FOLDER = re.compile(r"/(assets|static|_\w+|dist|build)/")


def is_library(path: str) -> bool:
    """Return whether a file belongs to a package that the app has installed."""
    return "node_modules" in path.split("/")


def is_built(url: str) -> bool:
    """Return whether an address is that of a production build's file, whose lines are not the project's."""
    path = urlsplit(url).path
    return bool(_HASHED.search(path) and _BUILD_FOLDER.search(path))


class Served(Protocol):
    """What an app's server gave a page: a visit, or the texts that the bookmarklet copied."""

    @property
    def url(self) -> str:
        """The page's address."""

    @property
    def requested(self) -> list[Requested]:
        """What the page has loaded."""

    def name_of_file(self, url: str) -> str | None:
        """Return the path of the file in the root behind an address."""

    async def resource(self, url: str) -> Fetched | None:
        """Return the file at an address."""


class Project:
    """Names and reads an app's files. A path starts at the project's folder, as `src/App.tsx` does."""

    def __init__(self, visit: Served) -> None:
        self._visit = visit
        self._top = urljoin(visit.url, "/")
        self.scripts = [
            each.url for each in visit.requested if each.kind == "script" and each.url.startswith(self._top)
        ]
        client = next((url for url in self.scripts if url.endswith(f"/{_VITE_CLIENT}")), "")
        self.is_vite = bool(client)
        self._base = client.removesuffix(_VITE_CLIENT) or self._top
        self.folder: str | None = None
        """Its whole path on the app's machine, with a slash at the end."""

    async def find_folder(self, files: Iterable[str]) -> None:
        """Find the project's folder on the app's machine, from the whole paths of some files that it serves."""
        if not self.is_vite:
            return
        served = {path: url for url in self.scripts if (path := self.path_of_url(url))}
        # React names a file by its address, which says nothing of the folder.
        known = {file for file in map(_plain, files) if _ABSOLUTE.match(file)}
        if not known or any(_OUTSIDE in url for url in self.scripts):
            first = next((url for path, url in served.items() if path.endswith((".jsx", ".tsx"))), None)
            known.update(_OWN_PATH.findall(await self.text(first) or "") if first else ())
        folders = [file.removesuffix(path) for file in known for path in served if file.endswith(f"/{path}")]
        self.folder = max(sorted(folders), key=folders.count, default=None)

    def path_of_url(self, url: str) -> str | None:
        """Return the path of the app's own file at an address."""
        if name := self._visit.name_of_file(url):
            return name
        if not url.startswith(self._base):
            return None
        path = unquote(re.split("[?#]", url.removeprefix(self._base))[0])
        if path.startswith(_OUTSIDE):
            return self.path_of_file(f"/{path.removeprefix(_OUTSIDE)}")
        return None if is_library(path) or path.startswith("@") else path

    def path_of_file(self, file: str) -> str | None:
        """Return the path of the app's own file that a tool has named, perhaps by its whole path."""
        file = _plain(file)
        if is_library(file) or not file:
            return None
        if not _ABSOLUTE.match(file):
            return file
        return posixpath.relpath(f"/{file}", f"/{self.folder}") if self.folder else None

    def path_in_map(self, url: str, source: str) -> str | None:
        """Return the path of a source that the map of the file at `url` names."""
        if _ABSOLUTE.match(_plain(source)):
            return self.path_of_file(source)
        if urlsplit(source).scheme:
            return None
        return self.path_of_url(urljoin(url, quote(source, safe="/%@?")))

    async def text(self, url: str) -> str | None:
        """Return the text at an address, with plain line ends."""
        fetched = await self._visit.resource(url)
        return plain_lines(fetched.data.decode(errors="replace")) if fetched else None

    async def original(self, path: str) -> str | None:
        """Return a file as it is on the disk, which only Vite gives."""
        if not self.is_vite:
            return None
        if path.startswith("../") and self.folder:
            path = _OUTSIDE + posixpath.normpath(posixpath.join(self.folder, path)).lstrip("/")
        module = await self.text(f"{self._base}{quote(path, safe='/@:')}?import&raw") or ""
        if not module.startswith(_RAW):
            # Older versions hand out a script as it is. A missing file is answered with the app's page.
            return module if module and path.endswith("js") and not module.lstrip().startswith("<") else None
        try:
            return plain_lines(json.JSONDecoder().raw_decode(module, len(_RAW) - 1)[0])
        except ValueError:
            return None

    async def map_of(self, url: str, text: str) -> SourceMap | None:
        """Return the source map that a script or a style sheet names."""
        addresses = _MAP.findall(text)
        if not addresses:
            return None
        try:
            if addresses[-1].startswith("data:"):
                return SourceMap.model_validate_json(parse_data_uri(addresses[-1]).data)
            return SourceMap.model_validate_json(await self.text(urljoin(url, addresses[-1])) or "")
        except (ValidationError, ValueError):
            return None


def plain_lines(text: str) -> str:
    """Return a text with the line ends that a browser's parsers give it."""
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _plain(file: str) -> str:
    return re.sub(r"^/(?=[A-Za-z]:/)", "", file.partition("?")[0].replace("\\", "/"))
