"""Loads the bytes behind a URL in a design. Views and exports get all their images and fonts here."""

from __future__ import annotations

import asyncio
import time
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Protocol
from weakref import WeakKeyDictionary

from w3lib.url import parse_data_uri

from centina_lab.core.markup.bundled_fonts import bundled_file
from centina_lab.core.model.crops import split_crop
from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.messages import MessageType
from centina_lab.core.model.values import brief
from centina_lab.core.store.assets import AssetFolder, asset_id
from centina_lab.features.assets.cutting import cut
from centina_lab.features.assets.fetch import FetchSettings, fetch, is_remote
from centina_lab.features.assets.media import identify
from centina_lab.features.assets.photos import from_heic

Resource = tuple[str, bytes]
"""A MIME type and bytes."""

CACHE_BYTES = 64_000_000
CACHE_ENTRIES = 2000
KEEP_SECONDS = 3600.0
KEEP_FAILURE_SECONDS = 60.0
_PARALLEL_FETCHES = 16
_PARALLEL_CUTS = 2


NOT_LOADABLE = MessageType(
    "not-loadable",
    agent="{url} cannot be loaded.",
    fix="Use an asset: reference from upload_asset, or a full URL.",
    person="{url} cannot be loaded. Give an address that starts with https://, or choose a file.",
)
NO_SUCH_ASSET = MessageType(
    "no-such-asset",
    agent="This document has no asset {reference}.",
    fix="list_assets shows what it has; upload_asset adds one.",
    person="A file that this needs is not kept with the design. Add the file again.",
)


class HasAssets(Protocol):
    """A document, as far as loading its files needs one."""

    @property
    def assets_path(self) -> Path:
        """The folder that holds its files."""


async def load_resource(settings: FetchSettings, document: HasAssets, url: str) -> Resource:
    """Load `asset:ID`, a bundled `font:`, a `data:` URI, or a remote image, font or video. Raises `ToolError`.

    An address that names a crop gives that part of the picture.
    """
    whole, crop = split_crop(url)
    resource = await _load_whole(settings, document, whole)
    return await _parts.get(resource, crop) if crop else resource


async def _load_whole(settings: FetchSettings, document: HasAssets, url: str) -> Resource:
    scheme, _, rest = url.partition(":")
    if scheme == "asset":
        if found := await asyncio.to_thread(AssetFolder(document.assets_path).read, rest):
            return found
        raise unknown_asset(url)
    file = bundled_file(rest) if scheme == "font" else None
    if file:
        return "font/woff2", file.read_bytes()
    if scheme.lower() == "data":
        return decode_data_uri(url)
    if is_remote(url):
        return await _downloads().get(settings, url)
    raise ToolError(NOT_LOADABLE(url=brief(url)))


def unknown_asset(reference: str) -> ToolError:
    """Return the error for an `asset:` reference that has no file."""
    return ToolError(NO_SUCH_ASSET(reference=brief(reference)))


def decode_data_uri(uri: str) -> Resource:
    """Return the type and the bytes of a `data:` URI."""
    try:
        parsed = parse_data_uri(uri)
    except ValueError as error:
        raise ToolError(f"{brief(uri)} is not a valid data: URI: {error}.") from None
    return parsed.media_type, parsed.data


def forget_failure(settings: FetchSettings, url: str) -> None:
    """Let the next load try the network again, as a caller who asks for a URL by name expects."""
    _downloads().forget_failure(_key(settings, url))


class _Parts:
    """The parts that were cut lately, since each view and each export asks for them again."""

    def __init__(self) -> None:
        self._done: OrderedDict[tuple[str, str], Resource] = OrderedDict()
        self._bytes = 0
        # A decoded photograph is large, so only a few are in memory at once.
        self._cutters = ThreadPoolExecutor(_PARALLEL_CUTS, "centina-crop")

    async def get(self, whole: Resource, crop: dict[str, float]) -> Resource:
        """Return a part of a picture."""
        key = await asyncio.to_thread(asset_id, whole[1]), str(crop)
        part = self._done.get(key)
        if part is None:
            part = await asyncio.wrap_future(self._cutters.submit(cut, *whole, crop))
        if key not in self._done:
            self._done[key] = part
            self._bytes += len(part[1])
        self._done.move_to_end(key)
        while self._bytes > CACHE_BYTES or len(self._done) > CACHE_ENTRIES:
            self._bytes -= len(self._done.popitem(last=False)[1][1])
        return part


_parts = _Parts()
_Key = tuple[str, bool, frozenset[str]]


def _key(settings: FetchSettings, url: str) -> _Key:
    return url, settings.offline, frozenset(settings.allowed_hosts)


class _Downloads:
    """Recent downloads and failures, so that each view and each repaint does not wait for the network again."""

    def __init__(self) -> None:
        self._done: OrderedDict[_Key, tuple[float, Resource | ToolError]] = OrderedDict()
        self._running: dict[_Key, asyncio.Task[Resource | ToolError]] = {}
        self._slots = asyncio.Semaphore(_PARALLEL_FETCHES)
        self._bytes = 0

    async def get(self, settings: FetchSettings, url: str) -> Resource:
        """Return a remote file. Callers who ask for it at the same time share one download."""
        key = _key(settings, url)
        if key in self._done and self._done[key][0] > time.monotonic():
            self._done.move_to_end(key)
            outcome = self._done[key][1]
        else:
            if key not in self._running:
                self._running[key] = asyncio.create_task(self._download(settings, key))
                self._running[key].add_done_callback(lambda _: self._running.pop(key))
            # One caller giving up must not cancel the download for the others.
            outcome = await asyncio.shield(self._running[key])
        if isinstance(outcome, ToolError):
            raise type(outcome).of(outcome.problems)
        return outcome

    def forget_failure(self, key: _Key) -> None:
        """Forget that a download failed."""
        if key in self._done and isinstance(self._done[key][1], ToolError):
            self._drop(key)

    async def _download(self, settings: FetchSettings, key: _Key) -> Resource | ToolError:
        outcome: Resource | ToolError
        try:
            async with self._slots:
                fetched = await fetch(settings, key[0])
                data = await asyncio.to_thread(from_heic, fetched.data, brief(key[0]))
            outcome = identify(data, brief(key[0])).mime_type, data
            keep = KEEP_SECONDS
        except ToolError as error:
            # A fresh error, since the traceback of this one holds the body.
            outcome = type(error)(error.problem, fix=error.fix)
            keep = KEEP_FAILURE_SECONDS
        self._drop(key)
        self._done[key] = time.monotonic() + keep, outcome
        self._bytes += _size(outcome)
        while self._bytes > CACHE_BYTES or len(self._done) > CACHE_ENTRIES:
            self._drop(next(iter(self._done)))
        return outcome

    def _drop(self, key: _Key) -> None:
        if entry := self._done.pop(key, None):
            self._bytes -= _size(entry[1])


def _size(outcome: Resource | ToolError) -> int:
    return 0 if isinstance(outcome, ToolError) else len(outcome[1])


_BY_LOOP: WeakKeyDictionary[asyncio.AbstractEventLoop, _Downloads] = WeakKeyDictionary()


def _downloads() -> _Downloads:
    loop = asyncio.get_running_loop()
    return _BY_LOOP.get(loop) or _BY_LOOP.setdefault(loop, _Downloads())
