"""Converts the wide and high-dynamic-range colours of phones' pictures to sRGB.

Colour spaces are named by their numbers in ITU-T H.273, as videos and HEIF files name them. FFmpeg's own conversion
is not used, because it darkens saturated colours: pure green comes out at 225.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter

Rgb = tuple[float, float, float]

_PQ = 16
_HLG = 18
_BT_2020 = 9
_DISPLAY_P3 = 12
_TO_SRGB = {
    _BT_2020: ((1.6605, -0.5876, -0.0728), (-0.1246, 1.1329, -0.0083), (-0.0182, -0.1006, 1.1187)),
    _DISPLAY_P3: ((1.2249, -0.2249, 0.0), (-0.0421, 1.0421, 0.0), (-0.0196, -0.0786, 1.0983)),
}
_SAME = ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0))
_WHITE_NITS = 203
"""How bright a white page is in an HDR picture, by ITU-R BT.2408."""
_BRIGHTER_THAN_WHITE = {_HLG: 200, _PQ: 155}
"""The 8-bit level above which a pixel is clearly brighter than that."""
_MIN_SHARE_OF_HIGHLIGHTS = 0.02
_KNEE = 0.5
_TABLE_SIZE = 37


class ColorSpace(NamedTuple):
    """What a picture's numbers mean."""

    primaries: int
    transfer: int

    @property
    def is_hdr(self) -> bool:
        """Whether it can hold colours brighter than white."""
        return self.transfer in (_PQ, _HLG)


def has_highlights(image: Image.Image, space: ColorSpace) -> bool:
    """Whether much of a picture is brighter than white, as in a camera's and not in a screen's."""
    if not space.is_hdr:
        return False
    red, green, blue = image.split()[:3]
    counts = ImageChops.lighter(ImageChops.lighter(red, green), blue).histogram()
    return sum(counts[_BRIGHTER_THAN_WHITE[space.transfer] :]) > _MIN_SHARE_OF_HIGHLIGHTS * sum(counts)


def to_srgb(image: Image.Image, space: ColorSpace, keep_highlights: bool) -> Image.Image:
    """Return a picture in sRGB. To keep its highlights, the brighter half of its tones is compressed."""
    if not space.is_hdr and space.primaries not in _TO_SRGB:
        return image
    return image.filter(_table(space, keep_highlights))


@lru_cache(8)
def _table(space: ColorSpace, keep_highlights: bool) -> ImageFilter.Color3DLUT:
    to_light: Callable[[Rgb], list[float]] = {_HLG: _hlg_light, _PQ: _pq_light}.get(space.transfer, _srgb_light)
    matrix = _TO_SRGB.get(space.primaries, _SAME)

    def convert(*signal: float) -> tuple[float, ...]:
        red, green, blue = to_light((signal[0], signal[1], signal[2]))
        light = [row[0] * red + row[1] * green + row[2] * blue for row in matrix]
        return tuple(map(_srgb_signal, map(_compressed, light) if keep_highlights else light))

    return ImageFilter.Color3DLUT.generate(_TABLE_SIZE, convert)


def _hlg_light(signal: Rgb) -> list[float]:
    """The light of a display of 1,000 nits, by ITU-R BT.2100, with white at 1."""
    scene = [v * v / 3 if v <= 0.5 else (math.exp((v - 0.55991073) / 0.17883277) + 0.28466892) / 12 for v in signal]
    luminance = 0.2627 * scene[0] + 0.678 * scene[1] + 0.0593 * scene[2]
    return [each * luminance**0.2 * 1000 / _WHITE_NITS for each in scene]


def _pq_light(signal: Rgb) -> list[float]:
    roots = [each ** (1 / 78.84375) for each in signal]
    shares = [max(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root) for root in roots]
    return [share ** (1 / 0.1593017578125) * 10_000 / _WHITE_NITS for share in shares]


def _srgb_light(signal: Rgb) -> list[float]:
    return [v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in signal]


def _compressed(light: float) -> float:
    return light if light <= _KNEE else 1 - (1 - _KNEE) ** 2 / (light + 1 - 2 * _KNEE)


def _srgb_signal(light: float) -> float:
    """Encode light. It goes on past black and white, so that the table is exact up to them; Pillow clips it after."""
    size = abs(light)
    signal = 12.92 * size if size <= 0.0031308 else 1.055 * size ** (1 / 2.4) - 0.055
    return math.copysign(min(signal, 1.9), light)
