"""Reads what a caller gave as `url`: an address, with or without its scheme, or an HTML file in the root."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from ipaddress import ip_address
from typing import NamedTuple
from urllib.request import url2pathname

from centina_lab.core.model.values import brief
from centina_lab.features.running_apps import messages
from centina_lab.features.running_apps.addresses import LOCALHOST, Address
from centina_lab.features.running_apps.local_files import PAGE_SUFFIXES, LocalFiles
from centina_lab.plugins import Call, ToolError

_HOST_AND_PORT = re.compile(r"(\[[0-9a-f:.]+\]|[\w.-]+):\d+([/?#]|$)|localhost([/?#]|$)", re.IGNORECASE)
_DOMAIN = re.compile(r"[\w-]+(\.[\w-]+)+([/?#]|$)")
_FILE = re.compile(r"(.*?\.html?)([?#].*)?", re.IGNORECASE | re.DOTALL)
_FILE_URL = re.compile(r"file://(?:localhost)?(/[^?#]*)(.*)", re.IGNORECASE)
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]+:", re.IGNORECASE)
_ANY_INTERFACE = re.compile(r"^(https?://)(0\.0\.0\.0|\[::\])(?=[:/]|$)", re.IGNORECASE)


class Destination(NamedTuple):
    """What the browser opens. It has an address or files, and never both."""

    url: str
    address: Address | None = None
    files: LocalFiles | None = None

    @property
    def lasting_url(self) -> str:
        """The `url` that opens it again from any folder. It has no password, since a design stores it."""
        if self.files:
            return self.files.name + self.url.removeprefix(self.files.url)
        return without_credentials(self.url)


def destination_of(call: Call, given: str) -> Destination:
    """Work out what to open, or refuse it."""
    text = given.strip()
    if file := _FILE_URL.fullmatch(text):
        return _file(call, url2pathname(file[1]), file[2])
    if not _HOST_AND_PORT.match(text) and not _SCHEME.match(text):
        file = _FILE.fullmatch(text)
        could_be_host = file and _DOMAIN.match(text) and re.search("[/?#]", file[1])
        found = file and _existing(call, file[1])
        if file and (found or not could_be_host):
            return _file(call, found or file[1], file[2] or "")
    if _HOST_AND_PORT.match(text) or _DOMAIN.match(text):
        text = f"{_usual_scheme(text)}://{text}"
    address = Address.parse(text) if text.lower().startswith(("http://", "https://")) else None
    if address is None:
        raise ToolError(messages.NOT_A_PAGE_ADDRESS(given=brief(given)), path="url")
    # Servers print the address of all interfaces, which a browser refuses to open.
    return Destination(_ANY_INTERFACE.sub(rf"\1{LOCALHOST}", text), address)


def _usual_scheme(text: str) -> str:
    """A bare domain is on the web, and anything with a port or an IP address is a dev server."""
    with suppress(ValueError):
        ip_address(text.partition("/")[0])
        return "http"
    return "http" if _HOST_AND_PORT.match(text) else "https"


def _existing(call: Call, path: str) -> str | None:
    """The file that a path names, from the caller's folder or else from the root."""
    places = (str(base / path) for base in (call.workspace.folder_of(call.caller), call.workspace.root))
    return next(filter(os.path.isfile, places), None)


def _file(call: Call, path: str, query: str) -> Destination:
    files = LocalFiles(call.workspace.root, call.existing_file(path, PAGE_SUFFIXES, "url"))
    return Destination(files.url + query, files=files)


def without_credentials(url: str) -> str:
    """A URL as it may be stored and shown."""
    return re.sub(r"^(\s*\w+://)[^/?#]*@", r"\1", url)
