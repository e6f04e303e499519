"""Turns an image as a caller names it into an address that a design can hold."""

from __future__ import annotations

from typing import Annotated

from pydantic import Field

from centina_lab.core.model.errors import ToolError
from centina_lab.core.store.assets import ASSET_ID
from centina_lab.core.workspace.call import Call
from centina_lab.features.assets.checks import check_references
from centina_lab.features.assets.fetch import is_remote
from centina_lab.features.assets.library import checked_media, store_picture
from centina_lab.features.assets.resources import unknown_asset
from centina_lab.features.assets.uploads import SUFFIXES, Upload, read_upload
from centina_lab.plugins import Role

Source = Annotated[
    str, Role.RESULT, Field(min_length=1, description="asset:<id>, an image file's path, or an address.")
]


async def image_source(call: Call, text: str, path: str) -> str:
    """Return the address to store for an image.

    A file or a `data:` URI is stored with the document. An asset or an http(s) address stays as it is.
    """
    text = text.strip()
    if ASSET_ID.fullmatch(text):
        text = f"asset:{text}"
    if text.startswith("asset:") or is_remote(text):
        with call.under(lambda _: path):
            await check_references(call, {"type": "image", "attrs.src": text}, "")
        return text
    upload = await read_image(call, text, path)
    return await store_picture(call, upload.data, upload.name) if upload else ""


async def read_image(call: Call, text: str, path: str) -> Upload | None:
    """Read an image file or a `data:` URI, or return `None` after noting why not."""
    is_data = text[:5].lower() == "data:"
    try:
        if text.startswith("asset:"):
            raise unknown_asset(text)
        upload = await read_upload(call, None if is_data else text, None, text if is_data else None, SUFFIXES)
        await checked_media(upload.data, upload.name, ["image"])
    except ToolError as error:
        call.refuse(path, error.problem, error.fix)
        return None
    return upload
