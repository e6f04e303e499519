"""Images as `data:` addresses, in the two formats that every SVG reader has."""

from __future__ import annotations

import base64
import io

from PIL import ExifTags, Image, ImageOps

_JPEG_QUALITY = 92


def data_address(mime_type: str, data: bytes) -> str:
    """Return a `data:` address."""
    return f"data:{mime_type};base64,{base64.b64encode(data).decode()}"


def encoded(image: Image.Image, *, lossy: bool = False) -> str:
    """Return an image as a PNG, or as a JPEG if it may lose detail and is opaque."""
    file = io.BytesIO()
    image = image.convert("RGBA")
    if image.getchannel("A").getextrema() == (255, 255):
        image = image.convert("RGB")
    format = "JPEG" if lossy and image.mode == "RGB" else "PNG"
    image.save(file, format, quality=_JPEG_QUALITY, subsampling=0)
    return data_address(Image.MIME[format], file.getvalue())


def portable(data: str) -> str | None:
    """Return the address of an image file that is given in base64, or `None` if it cannot be read here."""
    try:
        content = base64.b64decode(data)
        with Image.open(io.BytesIO(content)) as image:
            # Other programs do not turn a photo as its camera says.
            is_upright = image.getexif().get(ExifTags.Base.Orientation, 1) == 1
            if image.format in ("PNG", "JPEG") and is_upright and image.mode != "CMYK":
                return data_address(Image.MIME[image.format], content)
            is_lossy = image.format in ("JPEG", "MPO", "AVIF") or content[12:16] == b"VP8 "
            return encoded(ImageOps.exif_transpose(image), lossy=is_lossy)
    except (OSError, ValueError, Image.DecompressionBombError):
        return None
