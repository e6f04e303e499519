"""Turns a cell's picture files and Pillow images into files that a browser shows as a phone would."""

from __future__ import annotations

import io
from pathlib import Path

from PIL import Image, ImageCms, ImageOps

from centina_lab.core.model.errors import ToolError
from centina_lab.features.assets.media import identify, kind_of
from centina_lab.features.assets.photos import for_browsers

_PNG_MODES = ("1", "L", "LA", "P", "RGB", "RGBA", "I;16")
_MAX_LOSSLESS_BYTES = 20_000_000
"""A phone's photograph is larger as a PNG, and would pass the limit on a call."""


def read_file(file: Path) -> tuple[str, bytes]:
    """Give the MIME type and the bytes of a picture file."""
    fix = "Give the path of a PNG, JPEG, HEIC, WebP, GIF or SVG."
    if not file.is_file():
        raise ToolError(f"{file} is not an image file.", fix=fix)
    data = for_browsers(file.read_bytes(), file.name)
    mime_type = identify(data, file.name).mime_type
    if kind_of(mime_type) != "image":
        raise ToolError(f"{file} is not an image file.", fix=fix)
    return mime_type, data


def encode(image: Image.Image) -> tuple[str, bytes]:
    """Give the MIME type and the bytes of a Pillow image, upright and with its colour profile."""
    image = ImageOps.exif_transpose(image)
    profile = image.info.get("icc_profile")
    if image.mode == "CMYK" and profile:
        srgb = ImageCms.createProfile("sRGB")
        image = ImageCms.buildTransform(io.BytesIO(profile), srgb, "CMYK", "RGB").apply(image)
    elif image.mode not in _PNG_MODES:
        image = image.convert("RGBA")
    file = io.BytesIO()
    image.save(file, "PNG")
    if file.tell() <= _MAX_LOSSLESS_BYTES or image.mode != "RGB":
        return "image/png", file.getvalue()
    file = io.BytesIO()
    image.save(file, "JPEG", icc_profile=image.info.get("icc_profile"), quality=95, subsampling=0)
    return "image/jpeg", file.getvalue()
