"""Fills in the pictures of what SVG cannot say."""

from __future__ import annotations

import asyncio
import base64
import io
from typing import cast

from PIL import Image, ImageStat

from centina_lab.core.render.photo import Photo
from centina_lab.core.workspace.call import Call
from centina_lab.features.display_list.measuring import pictures
from centina_lab.features.display_list.model import Area, DisplayItem, SvgElement
from centina_lab.features.display_list.queries import LETTER_PICTURES, StyledText
from centina_lab.features.display_list.walking import picture_warnings
from centina_lab.features.svg_export.bitmaps import encoded
from centina_lab.features.svg_export.file import SvgFile
from centina_lab.features.svg_export.markup import colored, element, placed

_SCALE = 2
_MAX_NOISE = 5
"""A blur of one colour differs from that by no more levels than this."""


def _painted_part(image: Image.Image, area: Area) -> SvgElement:
    """Return what a picture of an area shows: nothing, one colour, or an image without its empty margins."""
    image = image.convert("RGBA")
    edges = image.getchannel("A").getbbox()
    if edges is None:
        return element("g")
    across, down = area[2] / image.width, area[3] / image.height
    image = image.crop(edges)
    rect = placed((area[0] + edges[0] * across, area[1] + edges[1] * down, image.width * across, image.height * down))
    ranges = cast("list[tuple[int, int]]", image.getextrema())
    if all(high - low <= _MAX_NOISE for low, high in ranges):
        red, green, blue, alpha = ImageStat.Stat(image).median
        return element("rect", {**rect, **colored("fill", (red, green, blue, alpha / 255))})
    return element("image", {**rect, "preserveAspectRatio": "none", "href": encoded(image)})


def _fill_items(file: SvgFile, photos: list[Photo]) -> list[tuple[DisplayItem, str | None]]:
    pictured = []
    for (image, item, cause), photo in zip(file.pictures, photos, strict=True):
        image.update(_painted_part(photo.image(), item["bounds"]))
        if image["tag"] == "image":
            pictured.append((item, cause))
    return pictured


async def _fill_letters(call: Call, id: str, file: SvgFile) -> None:
    """Draw each distinct letter once, and put its picture in each of its places."""
    keys = [
        repr((each.letter, each.style["families"], each.style["weight"], each.style["color"][:3]))
        for each in file.letter_pictures
    ]
    distinct = {
        key: StyledText(style=each.style, text=each.letter)
        for key, each in zip(keys, file.letter_pictures, strict=True)
    }
    drawn = await call.ask(LETTER_PICTURES, list(distinct.values()), page=call.draft.page_of(id))
    images = {key: Image.open(io.BytesIO(base64.b64decode(data))) for key, data in zip(distinct, drawn, strict=True)}
    for key, each in zip(keys, file.letter_pictures, strict=True):
        attributes = each.image["attributes"]
        area = cast(Area, tuple(float(attributes.pop(name)) for name in ("x", "y", "width", "height")))
        shown = await asyncio.to_thread(_painted_part, images[key], area)
        each.image.update(element(shown["tag"], {**shown["attributes"], **attributes}))


async def fill_pictures(call: Call, id: str, file: SvgFile) -> list[str]:
    """Take the pictures that a file waits for, and return warnings about them."""
    photos = await pictures(call, id, [item for _, item, _ in file.pictures], _SCALE)
    pictured = await asyncio.to_thread(_fill_items, file, photos)
    if file.letter_pictures:
        await _fill_letters(call, id, file)
    pictured += [(each.item, each.cause) for each in file.letter_pictures]
    return picture_warnings(file.found, pictured, "SVG")
