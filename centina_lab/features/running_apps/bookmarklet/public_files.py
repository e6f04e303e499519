"""Fetches the sheets, fonts and images that a copied page was not allowed to read, if they are public."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from tinycss2.bytes import decode_stylesheet_bytes

from centina_lab.core.markup.css_text import urls_in
from centina_lab.features.assets.fetch import Fetched, FetchError, FetchSettings, fetch
from centina_lab.features.importer.sources import absolute
from centina_lab.features.running_apps.bookmarklet.format import PageCopy
from centina_lab.features.running_apps.snapshot.format import MAX_SNAPSHOT_BYTES, Sheet
from centina_lab.plugins import MessageType

_MAX_FETCHES = 300
_FETCHES_AT_ONCE = 8
_SECONDS = 20
_MAX_NAMED = 8
_IMPORT = re.compile(r"""@import\s*(?:url\(\s*)?["']?([^"')\s]+)""", re.IGNORECASE)
_FACE = re.compile(r"@font-face\s*\{([^{}]*)\}", re.IGNORECASE)
_FAMILY = re.compile(r"font-family\s*:([^;]+)", re.IGNORECASE)
_OLD_FORMAT = re.compile(r"\.(eot|svg)([?#]|$)", re.IGNORECASE)

FONTS_UNREAD = MessageType(
    "copied-fonts-unread",
    agent="These fonts could not be read, so their text has another: {families}.",
    person="These fonts could not be read, so their text has another: {families}.",
)


class _Fetcher:
    """Fetches for one paste, within limits on the count and the size. It knows nothing of the person's consent."""

    def __init__(self, settings: FetchSettings) -> None:
        self._settings = settings
        self._asked: set[str] = set()
        self._size = 0
        self._turns = asyncio.Semaphore(_FETCHES_AT_ONCE)

    def unasked(self, addresses: Iterable[str]) -> list[str]:
        """Return the addresses that are to be fetched now."""
        new = [each for each in dict.fromkeys(addresses) if each.startswith("http") and each not in self._asked]
        allowed = new[: _MAX_FETCHES - len(self._asked)]
        self._asked.update(allowed)
        return allowed

    async def get(self, address: str) -> Fetched | None:
        async with self._turns:
            if self._size > MAX_SNAPSHOT_BYTES:
                return None
            try:
                fetched = await fetch(self._settings, address)
            except FetchError:
                return None
        self._size += len(fetched.data)
        # A server that wants a cookie may answer with its sign-in page.
        return None if fetched.mime_type == "text/html" else fetched


async def add_public_files(settings: FetchSettings, copy: PageCopy) -> list[str]:
    """Add what can be fetched to the snapshot. Return a warning for missing fonts, since the import names the rest."""
    snapshot, extras = copy
    fetcher = _Fetcher(settings)
    families = set(extras.families)
    needed = list(extras.files)

    async def add_sheet(address: str) -> None:
        if fetched := await fetcher.get(address):
            sheet = Sheet(text=decode_stylesheet_bytes(fetched.data, fetched.charset)[0], base=fetched.url)
            snapshot.imports[address] = sheet
            needed.extend(file for family, file in _faces_in(sheet) if family.lower() in families)
            imported = (absolute(sheet.base, each) for each in _IMPORT.findall(sheet.text))
            await asyncio.gather(*map(add_sheet, fetcher.unasked(imported)))

    async def add_file(address: str) -> None:
        if fetched := await fetcher.get(address):
            snapshot.files[address] = fetched.data
        elif not settings.offline:
            snapshot.unreachable.add(address)

    with suppress(TimeoutError):
        async with asyncio.timeout(_SECONDS):
            await asyncio.gather(*map(add_sheet, fetcher.unasked(extras.sheets)))
            await asyncio.gather(*map(add_file, fetcher.unasked(needed)))
    snapshot.check_limits()

    missing = set(needed) - snapshot.files.keys()
    sheets = (*snapshot.sheets, *snapshot.imports.values())
    unread = sorted({family[:80] for sheet in sheets for family, file in _faces_in(sheet) if file in missing})
    return [FONTS_UNREAD(families=", ".join(unread[:_MAX_NAMED]))] if unread else []


def _faces_in(sheet: Sheet) -> Iterator[tuple[str, str]]:
    """Yield the family and the file of each font face."""
    for block in _FACE.findall(sheet.text):
        family = _FAMILY.search(block)
        file = next((each for each in urls_in(block) if not _OLD_FORMAT.search(each)), None)
        if family and file:
            yield family[1].strip().strip("\"'"), absolute(sheet.base, file).partition("#")[0]
