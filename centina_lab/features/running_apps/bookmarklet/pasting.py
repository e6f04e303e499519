"""The tool that turns what the bookmarklet copied into nodes."""

from __future__ import annotations

import asyncio
import base64
from contextlib import suppress
from typing import NamedTuple

from pydantic import Field

from centina_lab.core.editing.structure import destination
from centina_lab.core.model.values import Number
from centina_lab.core.tools.registry import LONG, Index, PageArg
from centina_lab.features.assets import transfers
from centina_lab.features.assets.fetch import Fetched
from centina_lab.features.assets.hooks import UploadLimit, upload_limit
from centina_lab.features.importer.sources import read_file
from centina_lab.features.importer.tools import WrittenHtml, content_box, write_nodes
from centina_lab.features.running_apps.bookmarklet.format import SUFFIX, PageCopy, parse_copy
from centina_lab.features.running_apps.bookmarklet.public_files import add_public_files
from centina_lab.features.running_apps.origins.finding import find_sources
from centina_lab.features.running_apps.snapshot.format import MAX_SNAPSHOT_BYTES, Snapshot
from centina_lab.features.running_apps.snapshot.reading import read_snapshot
from centina_lab.features.running_apps.traffic import Requested
from centina_lab.plugins import Args, Call, Effect, MessageType, ToolError, new_id, tool

_MAX_SCRIPTS = 1000
_MAX_NAMED = 8

COPY_IS_EMPTY = MessageType(
    "page-copy-empty",
    agent="What was copied has nothing to show.{losses}",
    person="What was copied has nothing to show.{losses}",
)
MAY_BE_SEALED = MessageType(
    "copied-elements-sealed",
    agent="These elements are empty, perhaps since a closed shadow root holds their content: {tags}.",
    person="These elements are empty, perhaps since they keep their content from the bookmarklet: {tags}.",
)

upload_limit(UploadLimit("page-copy", "a copied page", MAX_SNAPSHOT_BYTES, "Pick a part of the page."))


class PastePage(Args):
    text: str | None = Field(None, description="What the bookmarklet put on the clipboard.")
    path: str | None = Field(None, description=f"The {SUFFIX} file that it downloaded, instead of text.")
    data: str | None = Field(None, description="Such a file's bytes in base64, instead of text.")
    parent_id: str | None = None
    index: Index | None = None
    page: PageArg = None
    x: Number | None = None
    y: Number | None = None


class _Prepared(NamedTuple):
    snapshot: Snapshot
    warnings: list[str]


class _CopiedServer:
    """Answers for an app's server with the texts in a copy, so finding sources fetches nothing."""

    def __init__(self, copy: PageCopy) -> None:
        snapshot, extras = copy
        self.url = snapshot.url
        self.requested = [Requested(url, "script") for url in extras.scripts[:_MAX_SCRIPTS]]
        sheets = [each for each in (*snapshot.sheets, *snapshot.imports.values()) if not each.facts.get("fromCssom")]
        self._texts = {str(each.facts["href"]): each.text for each in sheets if "href" in each.facts} | extras.texts

    def name_of_file(self, url: str) -> None:
        """No file in the root is behind an address."""

    async def resource(self, url: str) -> Fetched | None:
        text = self._texts.get(url)
        return None if text is None else Fetched(url, "text/plain", "utf-8", text.encode())


async def _prepare(call: Call, args: PastePage) -> _Prepared:
    copy = await asyncio.to_thread(parse_copy, await _bytes_of(call, args))
    with suppress(ValueError):  # The layers of a page whose addresses make no sense only lack their sources.
        await find_sources(_CopiedServer(copy), copy.snapshot)
    warnings = await add_public_files(call.settings, copy)
    if copy.extras.sealed:
        warnings.append(MAY_BE_SEALED(tags=", ".join(f"<{tag[:60]}>" for tag in copy.extras.sealed[:_MAX_NAMED])))
    return _Prepared(copy.snapshot, warnings)


async def _bytes_of(call: Call, args: PastePage) -> bytes:
    if sum(each is not None for each in (args.text, args.path, args.data)) != 1:
        raise ToolError("Give exactly one of text, path and data.", path="text")
    if args.path is not None:
        return await read_file(call.existing_file(args.path, (SUFFIX,)), MAX_SNAPSHOT_BYTES)
    if args.data is None:
        return (args.text or "").encode(errors="replace")
    if args.data.startswith(transfers.PREFIX):
        return await transfers.read_transfer(call, args.data, MAX_SNAPSHOT_BYTES)
    try:
        return base64.b64decode(args.data, validate=True)
    except ValueError:
        raise ToolError("This is not base64.", fix="Pass the clipboard's text as text.", path="data") from None


@tool(
    "handoff",
    Effect.WRITE,
    seconds=LONG,
    open_world=True,
    prepare=_prepare,
    method_returns="nodes",
    method_first="path",
)
async def paste_page(call: Call, args: PastePage) -> WrittenHtml:
    """Turn a page or an element that the person copied with the bookmarklet into editable nodes. Read `warnings`."""
    prepared: _Prepared = call.prepared
    parent = content_box(call, destination(call, args.parent_id, args.page, "parentId"))
    imported = await read_snapshot(call, prepared.snapshot, salt=new_id())
    imported.warnings.extend(prepared.warnings)
    if not imported.roots:
        raise ToolError(COPY_IS_EMPTY(losses="".join(f" {each}" for each in imported.warnings)))
    call.check()
    return await write_nodes(call, imported, None, parent, args.index, args.x, args.y)
