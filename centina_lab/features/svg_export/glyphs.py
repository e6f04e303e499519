"""Shapes text with HarfBuzz, as the browser did, and gives its outlines as paths."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import uharfbuzz as hb
from fontTools.pens.recordingPen import RecordingPen
from fontTools.unicodedata import script

from centina_lab.features.display_list.font_files import Face
from centina_lab.features.display_list.model import Point, RunStyle
from centina_lab.features.svg_export.markup import number

_COLOR_TABLES = {"COLR", "CBDT", "sbix", "SVG "}
_JOINED = re.compile("[\u0600-\u0dff\u1780-\u18af\ufb50-\ufdff\ufe70-\ufeff]")
"""Letters that touch their neighbours, such as those of Arabic and Devanagari."""
_BOLD = 600
_FAKE_SLANT = 0.25
_FAKE_SMALL_CAPS = 0.7
_COMMANDS = {"moveTo": "m", "lineTo": "l", "qCurveTo": "q", "curveTo": "c", "closePath": "z"}
_LIGATURES_OFF = {"liga": 0, "clig": 0, "calt": 0}

Letter = tuple[str, float]


class _Glyph(NamedTuple):
    letter: int
    id: int
    advance: float
    x: float
    y: float


_opened: WeakKeyDictionary[Face, Any] = WeakKeyDictionary()


def opened(face: Face) -> Any:
    """Return a face as HarfBuzz has it."""
    if face not in _opened:
        _opened[face] = hb.Face(face.data, face.number)
    return _opened[face]


def missing_outlines(face: Face | None) -> str | None:
    """Return why a face's letters have to be pictures, if they do."""
    if face is None or face.source is None:
        return "text in a font whose file cannot be found"
    return "colour emoji as outlines" if _COLOR_TABLES.intersection(opened(face).table_tags) else None


def middle(face: Face) -> float:
    """Return how far the middle of a line is above its baseline, in ems."""
    extents = hb.Font(opened(face)).get_font_extents("ltr")
    return float((extents.ascender + extents.descender) / 2 / opened(face).upem)


def _settings(descriptor: str) -> dict[str, float]:
    return {tag: float(value or 1) for tag, value in re.findall(r"""["'](.{4})["']\s*(-?[\d.]+)?""", descriptor)}


class _Font:
    """A face at the size, the weight and the slant of a style."""

    def __init__(self, face: Face, style: RunStyle, shrink: float) -> None:
        source = opened(face)
        self._font = hb.Font(source)
        adjust = re.match(r"[\d.]+", face.descriptors.get("size-adjust", ""))
        size = style["size"] * shrink * (float(adjust[0]) / 100 if adjust else 1)
        self._scale = size / source.upem
        self._digits = 2 if size >= 8 else 4
        self._outlines: dict[int, tuple[Point, str]] = {}
        self.has_small_caps = "smcp" in source.get_language_feature_tags("GSUB")
        axes = {axis.tag for axis in source.axis_infos}
        weight = style["weight"]
        if "font-weight" in face.descriptors:
            weight = min(max(weight, face.weights[0]), face.weights[1])
        variations = {"wght": weight, "wdth": style["stretch"], "opsz": style["size"]}
        variations |= {"ital": 1, "slnt": -14} if style["italic"] else {}
        variations |= _settings(face.descriptors.get("font-variation-settings", "")) | style["variations"]
        self._font.set_variations(variations)
        if style["italic"] and not face.italic and not axes & {"ital", "slnt"}:
            self._font.synthetic_slant = _FAKE_SLANT
        if style["weight"] >= _BOLD > face.weights[1] and "wght" not in axes:
            # Skia thickens small text by a 24th of its size, and large text by a 32nd.
            share = 1 / 24 + (1 / 32 - 1 / 24) * min(max((size - 9) / 27, 0), 1)
            self._font.synthetic_bold = (share, share, True)
        own = {tag: int(value) for tag, value in _settings(face.descriptors.get("font-feature-settings", "")).items()}
        self._features = {**(_LIGATURES_OFF if style["letterSpacing"] else {}), **own, **style["features"]}
        self._features |= {"smcp": 1} if style["smallCaps"] else {}
        self._language = style["lang"]

    def shape(self, texts: Sequence[str], direction: str) -> list[_Glyph]:
        """Return the glyphs of some letters, from left to right."""
        owners = [index for index, text in enumerate(texts) for _ in text]
        buffer = hb.Buffer()
        buffer.add_codepoints([ord(character) for character in "".join(texts)])
        buffer.direction = direction
        if self._language:
            buffer.language = self._language
        buffer.guess_segment_properties()
        hb.shape(self._font, buffer, self._features)
        scale = self._scale
        return [
            _Glyph(
                owners[info.cluster], info.codepoint, at.x_advance * scale, at.x_offset * scale, -at.y_offset * scale
            )
            for info, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True)
        ]

    def path(self, glyph: int, x: float, y: float) -> str:
        """Return the outline of a glyph whose origin is at a point."""
        if glyph not in self._outlines:
            self._outlines[glyph] = self._relative_outline(glyph)
        (left, top), rest = self._outlines[glyph]
        return f"M{number(x + left, self._digits)} {number(y + top, self._digits)}{rest}" if rest else ""

    def _relative_outline(self, glyph: int) -> tuple[Point, str]:
        """Return a glyph's first point, and its path from there on. That is the same wherever the glyph stands."""
        pen = RecordingPen()
        self._font.draw_glyph_with_pen(glyph, pen)
        first: Point | None = None
        here = start = (0.0, 0.0)
        parts = []
        for command, given in pen.value:
            points = [(round(x * self._scale, self._digits), round(-y * self._scale, self._digits)) for x, y in given]
            steps = " ".join(number(value, self._digits) for x, y in points for value in (x - here[0], y - here[1]))
            if first is None:
                first = points[0]
            else:
                parts.append(_COMMANDS[command] + re.sub(r"(?<!\d)0\.", ".", steps).replace(" -", "-"))
            here = points[-1] if points else start
            start = here if command == "moveTo" else start
        return first or (0, 0), "".join(parts)


_fonts: WeakKeyDictionary[Face, dict[str, _Font]] = WeakKeyDictionary()


def _font(face: Face, style: RunStyle, shrink: float = 1) -> _Font:
    parts = "size", "weight", "italic", "stretch", "variations", "features", "letterSpacing", "smallCaps", "lang"
    key = repr([shrink, *map(style.get, parts)])
    made = _fonts.setdefault(face, {})
    if key not in made:
        made[key] = _Font(face, style, shrink)
    return made[key]


def _pieces(face: Face, style: RunStyle, letters: Sequence[Letter]) -> Iterator[tuple[_Font, list[Letter]]]:
    """Split letters into what is shaped at once: one script, and one size where small capitals have to be made."""
    fakes_caps = style["smallCaps"] and not _font(face, style).has_small_caps
    current = ""

    def kind(letter: Letter) -> tuple[str, bool]:
        nonlocal current
        own = script(letter[0][0])
        current = current if own in ("Zyyy", "Zinh") else own
        is_small = letter[0].islower() or (letter[0].isupper() and "c2sc" in style["features"])
        return current, fakes_caps and is_small

    for (_, is_small), group in groupby(letters, kind):
        if is_small:
            yield _font(face, style, _FAKE_SMALL_CAPS), [(text.upper(), x) for text, x in group]
        else:
            yield _font(face, style), list(group)


def _anchors(letters: Sequence[Letter], glyphs: Sequence[_Glyph]) -> list[int]:
    """Return for each letter the first of those that move with it: its ligature, or a word of joined letters."""
    is_joined = any(_JOINED.search(text) for text, _ in letters)
    starts = {glyph.letter for glyph in glyphs}
    anchors: list[int] = []
    for index, (text, _) in enumerate(letters):
        is_in_word = is_joined and not text.isspace() and not letters[index - 1][0].isspace()
        anchors.append(anchors[-1] if anchors and (is_in_word or index not in starts) else index)
    return anchors


def outlines(face: Face, style: RunStyle, letters: Sequence[Letter], baseline: float, *, rtl: bool) -> str:
    """Return a path of some letters. Each stands where the browser has put it."""
    parts = []
    for font, piece in _pieces(face, style, letters):
        glyphs = font.shape([text for text, _ in piece], "rtl" if rtl else "ltr")
        anchors = _anchors(piece, glyphs)
        pens: dict[int, float] = {}
        for anchor, (_, left) in zip(anchors, piece, strict=True):
            pens[anchor] = min(pens.get(anchor, left), left)
        for glyph in glyphs:
            anchor = anchors[glyph.letter]
            parts.append(font.path(glyph.id, pens[anchor] + glyph.x, baseline + glyph.y))
            pens[anchor] += glyph.advance
    return "".join(parts)


def upright_outline(face: Face, style: RunStyle, letter: str, x: float, top: float) -> str:
    """Return a path of a letter of vertical text, below the middle of its top edge."""
    font = _font(face, style)
    return "".join(font.path(glyph.id, x + glyph.x, top + glyph.y) for glyph in font.shape([letter], "ttb"))
