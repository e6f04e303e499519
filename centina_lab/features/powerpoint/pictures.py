"""Makes the files for a slide's pictures, in the formats that every PowerPoint reads."""

from __future__ import annotations

import base64
import io

from PIL import ExifTags, Image, ImageOps

from centina_lab.features.display_list.model import ListImage
from centina_lab.features.powerpoint.geometry import Affine

_KEPT_FORMATS = ("PNG", "JPEG", "GIF")
_QUALITY = 92


def image_file(image: ListImage) -> bytes | None:
    """Return an image's own file, or else a PNG or a JPEG of it. It is `None` if only a browser can read the image."""
    try:
        return _readable(base64.b64decode(image["data"]))
    except (OSError, SyntaxError, Image.DecompressionBombError):
        return None


def _readable(data: bytes) -> bytes:
    with Image.open(io.BytesIO(data)) as picture:
        # PowerPoint does not turn a photo as its tags say.
        is_upright = picture.getexif().get(ExifTags.Base.Orientation, 1) == 1
        if picture.format in _KEPT_FORMATS and is_upright:
            return data
        upright = ImageOps.exif_transpose(picture)
        output = io.BytesIO()
        profile = picture.info.get("icc_profile") if picture.mode.startswith("RGB") else None
        is_photo = picture.format in ("JPEG", "MPO") or upright.width * upright.height > 1_000_000
        if is_photo and not picture.has_transparency_data:
            upright.convert("RGB").save(output, "JPEG", quality=_QUALITY, icc_profile=profile)
        else:
            upright.convert("RGBA").save(output, "PNG", icc_profile=profile)
        return output.getvalue()


def slanted(data: bytes, skew: Affine) -> bytes:
    """Return a PNG of a picture through a transform of the unit square."""
    with Image.open(io.BytesIO(data)) as picture:
        size = Affine(picture.width, picture.height * 1j)
        across, down, shift = size.inverse().then(skew.inverse()).then(size)
        numbers = across.real, down.real, shift.real, across.imag, down.imag, shift.imag
        output = io.BytesIO()
        result = picture.convert("RGBA").transform(
            picture.size, Image.Transform.AFFINE, numbers, Image.Resampling.BICUBIC
        )
        result.save(output, "PNG")
        return output.getvalue()
