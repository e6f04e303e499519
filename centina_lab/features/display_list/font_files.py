"""The files of the fonts that text is drawn in: those of the design, and those installed on this machine."""

from __future__ import annotations

import io
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from fontTools.ttLib import TTCollection, TTFont

from centina_lab.features.assets.font_files import installed_files

_ITALIC_BIT = 2
_WEIGHTS = {"normal": "400", "bold": "700"}


@dataclass(eq=False)
class Face:
    """One font file, with the weights and the slant that it is used for."""

    family: str
    weights: tuple[float, float]
    italic: bool
    source: bytes | Path | None
    """`None` for a font whose file cannot be found."""
    number: int = 0
    """Its place in a collection."""
    descriptors: Mapping[str, str] = field(default_factory=dict)
    """Its `@font-face` rule, if it has one."""

    @cached_property
    def data(self) -> bytes:
        """The file as TrueType or OpenType."""
        assert self.source is not None
        return self.source.read_bytes() if isinstance(self.source, Path) else _unpacked(self.source)


class _Installed(NamedTuple):
    postscript_name: str
    families: set[str]
    weights: tuple[float, float]
    italic: bool
    file: Path
    number: int
    version: float


@lru_cache(maxsize=16)
def _unpacked(data: bytes) -> bytes:
    if not data.startswith(b"wOF"):
        return data
    font = TTFont(io.BytesIO(data), recalcBBoxes=False, recalcTimestamp=False)
    font.flavor = None
    file = io.BytesIO()
    font.save(file)
    return file.getvalue()


@lru_cache(maxsize=16)
def characters_in(data: bytes) -> frozenset[int]:
    """Return the code points that a font file has. A damaged one has none, and the browser passes over it too."""
    try:
        font = TTFont(io.BytesIO(data), lazy=True, fontNumber=0)
        font.setGlyphOrder([f"g{number}" for number in range(font["maxp"].numGlyphs)])
        return frozenset(font.getBestCmap() or ())
    except Exception:  # fontTools meets a damaged file with errors of every kind.
        return frozenset()


def weights_of(descriptor: str) -> tuple[float, float]:
    """Return the ends of the range that a rule's `font-weight` gives."""
    try:
        numbers = [float(_WEIGHTS.get(word, word)) for word in descriptor.lower().split()]
        return min(numbers), max(numbers)
    except ValueError:
        return 400, 400


def mismatch(weights: tuple[float, float], italic: bool, weight: float, wants_italic: bool) -> tuple[bool, int, float]:
    """Rank a face for a text, as CSS does. The lowest wins."""
    nearest = min(max(weight, weights[0]), weights[1])
    if nearest == weight or 400 <= weight < nearest <= 500:
        side = 0
    elif weight <= 500:
        side = 1 if nearest < weight else 2
    else:
        side = 1 if nearest > weight else 2
    return italic != wants_italic, side, abs(nearest - weight)


def _describe(font: Any, file: Path, number: int) -> _Installed:
    names = font["name"]
    axis = next((axis for axis in font["fvar"].axes if axis.axisTag == "wght"), None) if "fvar" in font else None
    weights = (axis.minValue, axis.maxValue) if axis else (font["OS/2"].usWeightClass,) * 2
    families = {names.getDebugName(1), names.getBestFamilyName()}
    italic = bool(font["head"].macStyle & _ITALIC_BIT)
    return _Installed(names.getDebugName(6), families, weights, italic, file, number, font["head"].fontRevision)


@cache
def _installed() -> Sequence[_Installed]:
    found: list[_Installed] = []
    for file in installed_files():
        with suppress(Exception), file.open("rb") as stream:  # A font that cannot be read is not found.
            is_collection = file.suffix.lower() in (".ttc", ".otc")
            fonts = TTCollection(stream, lazy=True) if is_collection else [TTFont(stream, lazy=True)]
            found += [_describe(font, file, number) for number, font in enumerate(fonts)]
    return found


def installed_face(family: str, postscript_name: str, weight: float, italic: bool) -> Face:
    """Find the font that the browser has named. The first call reads all the files, so make it on a thread."""
    named = [each for each in _installed() if each.postscript_name == postscript_name]
    # An instance of a variable font has a name that its file does not.
    candidates = named or [each for each in _installed() if family in each.families]
    if not candidates:
        return Face(family, (weight, weight), italic, None)
    best = min(candidates, key=lambda each: (mismatch(each.weights, each.italic, weight, italic), -each.version))
    return Face(family, best.weights, best.italic, best.file, best.number)
