"""Keeps files with a document: the bytes go to its folder, and a record describes them."""

from __future__ import annotations

import asyncio
from collections.abc import Collection
from typing import NotRequired, cast

from typing_extensions import TypedDict

from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.messages import MessageType
from centina_lab.core.model.records import Record, patched
from centina_lab.core.store.assets import AssetFolder, asset_id
from centina_lab.core.workspace.call import Call
from centina_lab.features.assets.media import Media, identify, kind_of
from centina_lab.features.assets.photos import for_browsers, from_heic, is_heic

_RIGHT_TOOL = {
    "image": "Store it with upload_asset.",
    "font": "Add it with add_font.",
    "video": "Store it with upload_recording, and show it in a video element.",
}


WRONG_KIND_OF_FILE = MessageType(
    "wrong-kind-of-file",
    agent="{name} is {found}, not {wanted}.",
    fix="{fix}",
    person="{name} is {found}, and {wanted} is needed here. Choose another file.",
)


class AssetInfo(TypedDict):
    """A file that is kept with the document."""

    src: str
    """The asset: reference by which a design shows it."""
    name: str
    mimeType: str
    bytes: int
    width: NotRequired[int]
    height: NotRequired[int]
    duration: NotRequired[float]
    """The length of a video, in milliseconds."""
    hasAudio: NotRequired[bool]


def wrong_kind(name: str, found: str, wanted: str) -> ToolError:
    """Return the error for a file of one kind, such as a font, where another is needed."""
    return ToolError(
        WRONG_KIND_OF_FILE(name=name, found=_with_article(found), wanted=_with_article(wanted), fix=_RIGHT_TOOL[found])
    )


def _with_article(kind: str) -> str:
    return "an image" if kind == "image" else f"a {kind}"


def folder_of(call: Call) -> AssetFolder:
    """Return the folder that holds the document's files."""
    return AssetFolder(call.document.assets_path)


async def checked_media(data: bytes, name: str, kinds: Collection[str]) -> Media:
    """Identify a file, and refuse it unless it is of one of `kinds`."""
    media = Media("image/heic") if is_heic(data) else await asyncio.to_thread(identify, data, name)
    kind = kind_of(media.mime_type)
    if kind not in kinds:
        raise wrong_kind(name, kind, next(iter(kinds)))
    return media


async def store_asset(call: Call, data: bytes, name: str, kinds: Collection[str] = ("image", "font")) -> str:
    """Keep a file of one of `kinds` with the document, unless it has it already, and return its reference."""
    if is_heic(data):
        data = await asyncio.to_thread(from_heic, data, name)
    media = await checked_media(data, name, kinds)
    try:
        await asyncio.to_thread(folder_of(call).put, data, media.mime_type)
    except OSError as error:
        fix = f"{call.document.assets_path.name} must be writable and have free space."
        raise ToolError(f"{name} cannot be stored: {error.strerror}.", fix=fix) from error
    id = asset_id(data)
    if id not in call.draft:
        record = {"kind": "asset", "name": name[:200], "mimeType": media.mime_type, "bytes": len(data)}
        call.draft.put(id, patched(record, {"width": media.width, "height": media.height}))
    return f"asset:{id}"


async def store_picture(call: Call, data: bytes, name: str) -> str:
    """Keep a picture that a person brings, as their phone shows it, and return its reference."""
    return await store_asset(call, await asyncio.to_thread(for_browsers, data, name), name, ["image"])


def describe_asset(id: str, record: Record) -> AssetInfo:
    """Return an asset's record as replies give it."""
    fields = {name: value for name, value in record.items() if name != "kind"}
    return cast(AssetInfo, {"src": f"asset:{id}", **fields})
