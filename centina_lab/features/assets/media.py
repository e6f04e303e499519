"""Identifies a file by its bytes, since names and Content-Type headers are often wrong."""

from __future__ import annotations

import io
from typing import NamedTuple
from xml.etree.ElementTree import ParseError, iterparse

from PIL import Image

from centina_lab.core.model.errors import ToolError

_KNOWN = "PNG, JPEG, GIF, WebP, AVIF, HEIC, BMP, ICO, SVG, WOFF2, WOFF, TTF, OTF, MP4, MOV and WebM"

_RASTERS = {
    "PNG": "image/png",
    "JPEG": "image/jpeg",
    "GIF": "image/gif",
    "WEBP": "image/webp",
    "AVIF": "image/avif",
    "BMP": "image/bmp",
    "ICO": "image/x-icon",
}
_BY_SIGNATURE = {
    b"wOF2": "font/woff2",
    b"wOFF": "font/woff",
    b"OTTO": "font/otf",
    b"true": "font/ttf",
    b"\x00\x01\x00\x00": "font/ttf",
    b"\x1a\x45\xdf\xa3": "video/webm",
}
_STILL_BRANDS = (b"avif", b"avis", b"heic", b"heix", b"mif1", b"msf1", b"crx ")
_NOT_SHOWN = {
    (b"II*\0", b"MM\0*"): "a TIFF picture or a camera's raw file",
    (b"\xff\x0a", b"\0\0\0\x0cJXL "): "a JPEG XL picture",
    (b"8BPS",): "a Photoshop document",
    (b"%PDF",): "a PDF or Illustrator document",
}
_EXIF_ORIENTATION = 0x0112
_QUARTER_TURNS = (5, 6, 7, 8)


class Media(NamedTuple):
    """A file's type, and its size in pixels if it is a raster image."""

    mime_type: str
    width: int | None = None
    height: int | None = None


def kind_of(mime_type: str) -> str:
    """Return the first part of a MIME type, such as `image`, `font` or `video`."""
    return mime_type.partition("/")[0]


def identify(data: bytes, name: str) -> Media:
    """Return the type of an image, a font or a video, and refuse anything else. `name` is what the error calls it."""
    if mime_type := _BY_SIGNATURE.get(data[:4]):
        return Media(mime_type)
    if data[4:8] == b"ftyp" and data[8:12] not in _STILL_BRANDS:
        return Media("video/quicktime" if data[8:12] == b"qt  " else "video/mp4")
    if media := _raster(data, name) or _svg(data):
        return media
    for signatures, what in _NOT_SHOWN.items():
        if data.startswith(signatures):
            raise ToolError(f"{name} is {what}, which browsers do not show.", fix="Save it as JPEG, PNG or SVG.")
    if not data:
        what = "empty"
    elif b"<html" in data[:1000].lower():
        what = "a web page"
    else:
        what = "of another kind, or damaged"
    raise ToolError(f"{name} is not an image, a font or a video: it is {what}.", fix=f"Centina reads {_KNOWN}.")


def _raster(data: bytes, name: str) -> Media | None:
    try:
        with Image.open(io.BytesIO(data), formats=list(_RASTERS)) as image:
            # Chromium turns a photograph upright, except a WebP. Of a PNG it reads only what precedes the pixels,
            # and so does this, since Pillow would decode the whole file to look further.
            may_turn = image.format != "WEBP" and (image.format != "PNG" or "exif" in image.info)
            turned = may_turn and image.getexif().get(_EXIF_ORIENTATION) in _QUARTER_TURNS
            width, height = image.size[::-1] if turned else image.size
            # Phones write MPO, a JPEG with more pictures appended.
            return Media(_RASTERS.get(image.format or "", "image/jpeg"), width, height)
    except Image.DecompressionBombError as error:
        raise ToolError(f"{name} has too many pixels. {error}", fix="Scale it down first.") from None
    except (OSError, ValueError, SyntaxError):
        return None


def _svg(data: bytes) -> Media | None:
    try:
        _, root = next(iterparse(io.BytesIO(data), events=("start",)))
    except (ParseError, ValueError, LookupError):
        return None
    return Media("image/svg+xml") if root.tag == "{http://www.w3.org/2000/svg}svg" else None
