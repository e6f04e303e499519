"""Converts the photos that browsers do not show as a phone does: HEIC files, and WebP files that lie on their side."""

from __future__ import annotations

import io

from PIL import ExifTags, Image, ImageOps

from centina_lab.core.extras import install_extra
from centina_lab.core.model.errors import ToolError
from centina_lab.features.assets.colors import ColorSpace, has_highlights, to_srgb

HEIF_SUFFIXES = (".heic", ".heif", ".hif")
HEIF_DATA_URIS = ("data:image/heic", "data:image/heif")

_HEVC_BRANDS = {b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx"}
_MAX_PIXELS = 210_000_000
"""The largest sensor in a phone has 200 megapixels."""
_MAX_BRANDS_BYTES = 128
_QUALITY = 95


def is_heic(data: bytes) -> bool:
    """Whether a file is a HEIF picture that is coded with HEVC, as the photos of iPhones are."""
    end = min(int.from_bytes(data[:4]), _MAX_BRANDS_BYTES)
    return data[4:8] == b"ftyp" and any(data[start : start + 4] in _HEVC_BRANDS for start in range(8, end, 4))


def from_heic(data: bytes, name: str) -> bytes:
    """Return a HEIC photo as an upright JPEG, or a PNG if it is transparent. Any other file is returned as it is."""
    if not is_heic(data):
        return data
    try:
        import pillow_heif
    except ImportError:
        fix = f"Save the photo as a JPEG, or run: {install_extra('photos')}"
        raise ToolError(f"{name} is a HEIC photo, which needs a package that is not installed.", fix=fix) from None
    try:
        photo = pillow_heif.open_heif(io.BytesIO(data))
        if photo.size[0] * photo.size[1] > _MAX_PIXELS:
            raise ToolError(f"{name} has too many pixels: {photo.size[0]}×{photo.size[1]}.", fix="Scale it down first.")
        image = Image.frombytes(photo.mode, photo.size, photo.data, "raw", photo.mode, photo.stride)
    except (OSError, ValueError, EOFError, SyntaxError, RuntimeError) as error:
        raise ToolError(f"{name} is a HEIC photo that is damaged or cut short.", fix="Copy it again.") from error
    profile = photo.info.get("icc_profile")
    coded = photo.info.get("nclx_profile")
    if coded and not profile and image.mode.startswith("RGB"):
        space = ColorSpace(coded["color_primaries"], coded["transfer_characteristics"])
        image = to_srgb(image, space, has_highlights(image, space))
    return _encoded(image, "PNG" if image.has_transparency_data else "JPEG", profile)


def for_browsers(data: bytes, name: str) -> bytes:
    """Return a picture that a person brings in a form that every browser shows as their phone does."""
    if data[8:12] != b"WEBP":
        return from_heic(data, name)
    try:
        with Image.open(io.BytesIO(data)) as image:
            if getattr(image, "is_animated", False) or image.getexif().get(ExifTags.Base.Orientation, 1) == 1:
                return data
            return _encoded(ImageOps.exif_transpose(image), "WEBP", image.info.get("icc_profile"))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return data  # `identify` says what is wrong with it.


def _encoded(image: Image.Image, format: str, profile: bytes | None) -> bytes:
    file = io.BytesIO()
    image.save(file, format, icc_profile=profile, quality=_QUALITY, subsampling=0)
    return file.getvalue()
