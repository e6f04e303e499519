"""Tells images, fonts and videos from other files, whatever their names are."""

from __future__ import annotations

from centina_lab.features.assets.font_files import describe_font
from centina_lab.features.assets.media import identify, kind_of
from centina_lab.features.assets.photos import is_heic
from centina_lab.plugins import FileSort, ToolError


def _media_fault(data: bytes) -> str | None:
    if is_heic(data):
        return None
    # Fonts and videos are identified by a few bytes, with which a text can begin too, such as "true".
    try:
        kind = kind_of(identify(data, "").mime_type)
        if kind == "font":
            describe_font(data, "")
    except ToolError:
        return "it is of another kind, or damaged"
    return "it is a text" if kind == "video" and b"\0" not in data[:256] else None


MEDIA = FileSort("an image, a font or a video", _media_fault)
