"""Finds what the look of a paragraph's letters loses in PowerPoint, so that a warning can name it."""

from __future__ import annotations

from collections.abc import Iterator

import uharfbuzz as hb

from centina_lab.features.display_list.font_files import Face
from centina_lab.features.display_list.fonts import Fonts
from centina_lab.features.display_list.model import RunStyle, TextItem

_WRITTEN_FEATURES = ("kern", "smcp", "c2sc")
_FEATURE_NAMES = {
    "tnum": "digits of equal width",
    "lnum": "lining digits",
    "onum": "old-style digits",
    "frac": "fractions",
    "zero": "slashed zeros",
}


def lettering_losses(item: TextItem, styles: list[RunStyle], fonts: Fonts) -> Iterator[str]:
    """Yield what a paragraph loses, in words that can follow "lost"."""
    for run in item["runs"] if item["role"] != "marker" else ():
        style = styles[run["style"]]
        if any(each["line"] == "overline" for each in style["decorations"]):
            yield "the line over the words"
        if len(style["shadows"]) > 1:
            yield "all but one shadow of the words"
        if style["stretch"] != 100 or style["variations"]:
            yield "the font's width or variation settings"
        if style["features"].get("c2sc"):
            yield "small capitals in place of capitals"
        yield from _lost_features(run["text"], style, fonts.of(style).get(" "))


def _lost_features(text: str, style: RunStyle, face: Face | None) -> Iterator[str]:
    """Yield the OpenType features that change some words. Many are asked of a font that looks the same without."""
    features = {tag: value for tag, value in style["features"].items() if tag not in _WRITTEN_FEATURES}
    if not (features and text.strip() and face and face.source):
        return
    font = hb.Font(hb.Face(face.data, face.number))
    plain = _glyphs(font, text, {})
    for tag, value in features.items():
        if _glyphs(font, text, {tag: value}) != plain:
            yield _FEATURE_NAMES.get(tag, f"the setting of the font feature “{tag}”")


def _glyphs(font: hb.Font, text: str, features: dict[str, int]) -> list[int]:
    buffer = hb.Buffer()
    buffer.add_codepoints([ord(character) for character in text])
    buffer.guess_segment_properties()
    hb.shape(font, buffer, features)
    return [info.codepoint for info in buffer.glyph_infos]
