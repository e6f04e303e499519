"""Computed CSS values in one spelling, and whether two of them look alike."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache

TRANSPARENT = "#00000000"
_COLOR_TOLERANCE = 2
"""Of 255, in each channel. Converting between colour spaces loses about this much."""
_COLOR_FUNCTION = re.compile(r"\b(?:rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch)|color)\([^()]*\)")
_URL = re.compile(r'url\("(?:[^"\\]|\\.)*"\)')
_UNSEEN_SHADOW = re.compile(r"(?:#[0-9a-f]{6}00(?: -?[\d.]+px)+|#[0-9a-f]+(?: 0px){4})(?: inset)?(?:, |$)")
_PART = re.compile(r"(#[0-9a-f]{6,8}\b|-?\d*\.?\d+(?:e[+-]?\d+)?(?:px)?)")
_PIXELS = re.compile(r"(-?\d*\.?\d+)px")


@lru_cache(maxsize=4096)
def _hex(color: str) -> str:
    from coloraide import Color

    match = Color.match(color, fullmatch=True)
    if match is None:
        return color
    spelt = match.color.convert("srgb").to_string(hex=True, fit="clip")
    return TRANSPARENT if spelt[7:] == "00" else spelt


@lru_cache(maxsize=16384)
def normal(name: str, value: str) -> str:
    """Spell a value with hex colours. Addresses go, since a design stores its pictures under other names."""
    if name in ("content", "font-family"):
        return _URL.sub("url(…)", value)
    value = _COLOR_FUNCTION.sub(lambda match: _hex(match[0]), _URL.sub("url(…)", value))
    if name == "box-shadow":
        return _UNSEEN_SHADOW.sub("", value).rstrip(", ") or "none"
    # An outline in the style `auto` is the browser's own focus ring.
    if name == "outline" and not {"none", "auto", "0px", TRANSPARENT}.isdisjoint(value.split()):
        return "none"
    return "0px" if name == "letter-spacing" and value == "normal" else value


def _channels(color: str) -> bytes:
    return bytes.fromhex(color[1:].ljust(8, "f"))


def _parts_alike(a: str, b: str, tolerance: float) -> bool:
    if a.startswith("#") or b.startswith("#"):
        if a[0] != b[0] or len(a) % 2 == 0 or len(b) % 2 == 0:
            return a == b
        return all(abs(x - y) <= _COLOR_TOLERANCE for x, y in zip(_channels(a), _channels(b), strict=True))
    allowed = tolerance if a.endswith("px") else 0.005
    return a.endswith("px") == b.endswith("px") and abs(float(a.rstrip("px")) - float(b.rstrip("px"))) <= allowed


def alike(a: str, b: str, tolerance: float = 0.02) -> bool:
    """Whether two values are the same, but for rounding in their colours and `tolerance` pixels in their lengths."""
    if a == b:
        return True
    first, second = _PART.split(a), _PART.split(b)
    if first[::2] != second[::2]:
        return False
    return all(_parts_alike(x, y, tolerance) for x, y in zip(first[1::2], second[1::2], strict=True))


def pixels(value: str) -> float | None:
    """The number of a value that is one length in pixels."""
    match = _PIXELS.fullmatch(value)
    return float(match[1]) if match else None


def reach(value: str) -> float:
    """How far a shadow, an outline or a filter with this value may paint outside its box."""
    return max((sum(abs(float(each)) for each in _PIXELS.findall(part)) for part in value.split(",")), default=0) * 1.5


def px(number: float) -> str:
    """Write a length."""
    return f"{round(number, 2) + 0:g}px"


def shorthand(values: Sequence[str]) -> str:
    """Write the values of two axes or four sides as briefly as CSS allows."""
    kept = list(values)
    while len(kept) > 1 and kept[-1] == kept[max(len(kept) - 3, 0)]:
        kept.pop()
    return " ".join(kept)
