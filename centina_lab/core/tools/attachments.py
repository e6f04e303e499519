"""Fits the pictures of one reply into what agents' clients accept."""

from __future__ import annotations

import asyncio
import base64
import io
import json
import math
from typing import Any

from PIL import Image

from centina_lab.core.tools.registry import ImageResult

MAX_PICTURES = 40
_MAX_REPLY_BYTES = 990_000
"""Claude Desktop refuses a reply of 1 MB, base64 included."""
_BYTES_AROUND_A_PICTURE = 100
_MIN_PICTURE_BYTES = 4000
_MAX_SIDE = 2000
"""The Anthropic API refuses a longer side once a conversation has many pictures."""
_JPEG_QUALITY = 80

_Picture = tuple[str, str]


async def fit_for_agent(outcome: ImageResult[Any]) -> ImageResult[Any]:
    """Compress, shrink or leave out the pictures of a reply until it fits. A warning says what they lost."""
    kept = outcome.images[:MAX_PICTURES]
    # The result travels as JSON inside a JSON string.
    room = _MAX_REPLY_BYTES - len(json.dumps(json.dumps(outcome.result))) - len(kept) * _BYTES_AROUND_A_PICTURE
    pictures, shrunk = await asyncio.to_thread(_fit_all, kept, room)
    warnings = []
    if shrunk:
        sizes = ", ".join(f"number {index + 1} to {width}×{height}" for index, (width, height) in shrunk.items())
        warnings.append(f"Pictures were shrunk to fit one reply: {sizes}. Ask for fewer at a time to see more detail.")
    if len(kept) < len(outcome.images):
        warnings.append(f"Only the first {len(kept)} of {len(outcome.images)} pictures fit. Ask again for the others.")
    result = outcome.result
    if warnings and isinstance(result, dict):
        result = {**result, "warnings": [*result.get("warnings", ()), *warnings]}
    return ImageResult(result, pictures)


def _fit_all(pictures: list[_Picture], room: int) -> tuple[list[_Picture], dict[int, tuple[int, int]]]:
    """Share the room among pictures. Returns them, and the new size of each that has fewer pixels, by its index."""
    fitted = list(pictures)
    shrunk = {}
    # The smallest go first, so that the others get the room that they do not need.
    order = sorted(range(len(pictures)), key=lambda index: len(pictures[index][1]))
    for done, index in enumerate(order):
        share = max(room // (len(order) - done), _MIN_PICTURE_BYTES)
        data = pictures[index][1]
        with Image.open(io.BytesIO(base64.b64decode(data))) as image:
            if len(data) > share or max(image.size) > _MAX_SIDE:
                data, size = _as_jpeg(image, share)
                fitted[index] = "image/jpeg", data
                if size != image.size:
                    shrunk[index] = size
        room -= len(data)
    return fitted, dict(sorted(shrunk.items()))


def _as_jpeg(image: Image.Image, max_characters: int) -> tuple[str, tuple[int, int]]:
    """Encode an image on white, with as many of its pixels as fit a length of base64. Also returns its size."""
    flat = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")).convert("RGB")
    scale = min(1, _MAX_SIDE / max(flat.size))
    while True:
        size = max(1, round(flat.width * scale)), max(1, round(flat.height * scale))
        file = io.BytesIO()
        flat.resize(size, Image.Resampling.LANCZOS).save(file, "JPEG", quality=_JPEG_QUALITY, optimize=True)
        data = base64.b64encode(file.getvalue()).decode()
        if len(data) <= max_characters:
            return data, size
        scale *= 0.95 * math.sqrt(max_characters / len(data))
