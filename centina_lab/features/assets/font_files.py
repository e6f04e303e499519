"""Reads what a font file says about itself, and finds the fonts that are installed on this machine."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Container, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from fontTools.ttLib import TTCollection, TTFont

from centina_lab.core.model.errors import ToolError

Script = Literal[
    "latin", "arabic", "urdu", "hebrew", "cjk", "thai", "devanagari", "bengali", "cyrillic", "greek", "multilingual"
]

_SAMPLES: dict[Script, tuple[str, ...]] = {
    "latin": ("AZaz",),
    "arabic": ("ابتعي",),
    "urdu": ("ابٹڈڑںھے",),
    "hebrew": ("אבשת",),
    "cjk": ("中文字", "あんア", "한글"),
    "thai": ("กขฮะ",),
    "devanagari": ("अकहि",),
    "bengali": ("অকহি",),
    "cyrillic": ("АЯжя",),
    "greek": ("ΑΩαβω",),
}
_ITALIC_BIT = 2


class FontFile(NamedTuple):
    """What a font file says about itself."""

    family: str
    weight: str
    """A number, or the two ends of a variable font's range."""
    style: str
    scripts: list[Script]


def scripts_of(characters: Container[int]) -> list[Script]:
    """Return the scripts that a font with these characters can set. With three or more it counts as multilingual."""
    scripts = [
        script
        for script, samples in _SAMPLES.items()
        if any(all(ord(character) in characters for character in sample) for sample in samples)
    ]
    return [*scripts, "multilingual"] if len(set(scripts) - {"urdu"}) >= 3 else scripts


def describe_font(data: bytes, name: str) -> FontFile:
    """Read a font file. `name` is what an error calls it."""
    try:
        font = TTFont(io.BytesIO(data), lazy=True)
        axis = next((axis for axis in font["fvar"].axes if axis.axisTag == "wght"), None) if "fvar" in font else None
        weight = f"{axis.minValue:g} {axis.maxValue:g}" if axis else str(font["OS/2"].usWeightClass)
        style = "italic" if font["head"].macStyle & _ITALIC_BIT else "normal"
        return FontFile(font["name"].getBestFamilyName() or "", weight, style, _scripts_in(font))
    except Exception as error:  # fontTools meets a damaged file with errors of every kind.
        raise ToolError(f"{name} is a damaged font file ({str(error)[:80]}).", fix="Use another copy of it.") from None


def _scripts_in(font: Any) -> list[Script]:
    # Glyph names are not needed, and working them out takes most of the time.
    font.setGlyphOrder([f"g{number}" for number in range(font["maxp"].numGlyphs)])
    return scripts_of(font.getBestCmap() or {})


@cache
def system_fonts() -> dict[str, list[Script]]:
    """Return each installed family with its scripts. The first call reads the files, so make it on a thread."""
    families: dict[str, list[Script]] = {}
    for file in installed_files():
        with suppress(Exception), file.open("rb") as stream:  # A font that cannot be read is not offered.
            collection = file.suffix.lower() in (".ttc", ".otc")
            for font in TTCollection(stream, lazy=True) if collection else [TTFont(stream, lazy=True)]:
                family = font["name"].getBestFamilyName()
                if family not in families and not family.startswith("."):
                    families[family] = _scripts_in(font)
    return dict(sorted(families.items()))


def installed_files() -> Iterator[Path]:
    """Yield the font files in the folders where this system keeps them."""
    by_platform = {
        "darwin": ("/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts"),
        "win32": ("%WINDIR%/Fonts", "%LOCALAPPDATA%/Microsoft/Windows/Fonts"),
    }
    usual = ("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts")
    for folder in by_platform.get(sys.platform, usual):
        files = Path(os.path.expandvars(folder)).expanduser().rglob("*")
        yield from (file for file in files if file.suffix.lower() in (".ttf", ".otf", ".ttc", ".otc"))
