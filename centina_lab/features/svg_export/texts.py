"""Writes a paragraph as lines of text, or as outlines."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from unicodedata import bidirectional, east_asian_width

from centina_lab.features.display_list.model import DisplayItem, RunStyle, SvgElement, TextItem, TextSpan
from centina_lab.features.svg_export import filters, glyphs
from centina_lab.features.svg_export.decorations import decoration, is_plain
from centina_lab.features.svg_export.file import LetterPicture, SvgFile
from centina_lab.features.svg_export.font_names import font_css, font_stack, weight_of
from centina_lab.features.svg_export.markup import NOT_IN_XML, Attributes, colored, element, grouped, placed
from centina_lab.features.svg_export.paints import painted

_RIGHT_TO_LEFT_MARK = "\u200f"


def needs_spaces_kept(text: str) -> bool:
    """Return whether a reader would take spaces out of a text."""
    return "  " in text or text != text.strip(" ")


def _style_of(file: SvgFile, item: TextItem, span: TextSpan) -> RunStyle:
    return file.found["styles"][item["runs"][span["run"]]["style"]]


def _is_only_shadow(style: RunStyle) -> bool:
    """Return whether clear letters cast a shadow. A filter needs them filled for that, and then leaves them out."""
    return bool(style["shadows"]) and not style["color"][3] and "paint" not in style and "stroke" not in style


def _ink(file: SvgFile, style: RunStyle) -> Attributes:
    """Return the fill and the stroke of letters."""
    shows_paint = "paint" in style and style["color"][3] < 1
    color = (*style["shadows"][-1]["color"][:3], 1) if _is_only_shadow(style) else style["color"]
    ink = dict(painted(file, "fill", style["paint"]) if shows_paint else colored("fill", color))
    if "stroke" in style:
        ink |= {**colored("stroke", style["stroke"][1]), "stroke-width": style["stroke"][0]}
    return ink


def _decorations(file: SvgFile, item: TextItem, spans: list[TextSpan], *, through: bool) -> Iterator[SvgElement]:
    """Yield the lines through some spans, which lie over the letters, or else the others, which lie under them."""
    for span in spans:
        style = _style_of(file, item, span)
        for line in style["decorations"]:
            if (line["line"] == "line-through") == through and (file.outlines or not is_plain(line, style)):
                yield from decoration(line, span)


def _look(file: SvgFile, style: RunStyle, span: TextSpan) -> Attributes:
    lines = dict.fromkeys(line["line"] for line in style["decorations"] if is_plain(line, style))
    return {
        "font-family": font_stack(file, style, (letter for letter, _ in span["letters"])),
        "font-size": style["size"],
        "font-weight": None if style["weight"] == 400 else weight_of(style),
        "font-style": "italic" if style["italic"] else None,
        "letter-spacing": style["letterSpacing"] or None,
        "word-spacing": style["wordSpacing"] or None,
        "text-decoration": " ".join(lines) or None,
        "style": font_css(style),
        "xml:lang": None if span["text"].isascii() else style["lang"] or None,
        **_ink(file, style),
    }


def _middle(file: SvgFile, style: RunStyle, span: TextSpan) -> float:
    """Return the x of the middle of a vertical line. That depends on the font that draws it."""
    face = file.fonts.of(style).get(span["letters"][0][0])
    rise = glyphs.middle(face) * style["size"] if face and face.source else (style["ascent"] - style["descent"]) / 2
    return rise - span["baseline"]


def _upright_text(file: SvgFile, style: RunStyle, span: TextSpan) -> SvgElement:
    look = {**_look(file, style, span), "x": _middle(file, style, span)}
    if face := file.fonts.of(style).get(span["letters"][0][0]):
        # A browser centres the line by the first font that has a space.
        file.letters[face].add(" ")
    if all(east_asian_width(letter[0]) in "WF" for letter, _ in span["letters"]):
        return element("text", {**look, "y": span["x"], "writing-mode": "tb"}, [span["text"]])
    cells = [element("tspan", {"x": look["x"], "y": y + style["ascent"]}, [letter]) for letter, y in span["letters"]]
    return element("text", {**look, "text-anchor": "middle"}, cells)


def _fitted(file: SvgFile, item: TextItem, span: TextSpan) -> SvgElement:
    """Return a span with its place and its length, so that a substitute font keeps to them."""
    style, text = _style_of(file, item, span), span["text"]
    if span["rtl"]:
        # Not every program reads `direction`. Between these marks, punctuation at the ends goes the right way too.
        first, last = ("" if bidirectional(text[at]) in ("R", "AL") else _RIGHT_TO_LEFT_MARK for at in (0, -1))
        text = first + text + last
    fit: Attributes = {"textLength": span["width"], "lengthAdjust": "spacingAndGlyphs"}
    if style["letterSpacing"] or style["wordSpacing"]:
        # Programs disagree on the length of spaced letters, so it is given only for a font that they will lack.
        face = file.fonts.of(style).get(span["letters"][0][0])
        fit = {"textLength": span["width"]} if face and face.descriptors else {}
    if len(span["letters"]) == 1:
        fit = {}
    return element("tspan", {"x": span["x"], "y": span["baseline"], **_look(file, style, span), **fit}, [text])


def _parts(file: SvgFile, item: TextItem, span: TextSpan) -> Iterator[TextSpan]:
    """Split a span where its font changes, and around spaces that are widened. Not every program does either right.

    A character that XML cannot hold is a part too, or the letters beside it would be stretched over its place.
    """
    style, letters = _style_of(file, item, span), span["letters"]
    faces = file.fonts.of(style)
    has_wide_spaces = item["align"] == "justify" or style["wordSpacing"] != 0
    face = None

    def kind(letter: tuple[str, float]) -> object:
        nonlocal face
        is_space = letter[0] == " "
        face = face if is_space else faces.get(letter[0])
        return face and face.family, is_space and has_wide_spaces, bool(NOT_IN_XML.match(letter[0]))

    end = 0
    for _, group in groupby(letters, kind):
        own = list(group)
        end += len(own)
        left = own[0][1]
        right = letters[end][1] if end < len(letters) else span["x"] + span["width"]
        yield {**span, "letters": own, "text": "".join(text for text, _ in own), "x": left, "width": right - left}


def _as_text(file: SvgFile, item: TextItem, spans: list[TextSpan]) -> Iterator[SvgElement]:
    """Yield one `text` for a line. Programs would reorder one that goes both ways, so that has one for each span."""
    if any(span["rtl"] for span in spans):
        texts = [[span] for span in spans]
    else:
        texts = [[part for span in spans for part in _parts(file, item, span)]]
    for own in texts:
        parts = [_fitted(file, item, span) for span in own]
        line = element("text", parts[0]["attributes"], parts[0]["children"]) if len(parts) == 1 else _joined(parts)
        if any(needs_spaces_kept(span["text"]) for span in own):
            line["attributes"]["xml:space"] = "preserve"
        yield line


def _joined(parts: list[SvgElement]) -> SvgElement:
    """Return a `text` of several spans, with what they have in common on itself."""
    own = ("x", "textLength", "lengthAdjust", "text-decoration")
    shared = {
        name: value
        for name, value in parts[0]["attributes"].items()
        if name not in own and all(part["attributes"].get(name) == value for part in parts)
    }
    for part in parts:
        part["attributes"] = {name: value for name, value in part["attributes"].items() if name not in shared}
    return element("text", shared, parts)


def _letter_image(file: SvgFile, style: RunStyle, span: TextSpan, along: float) -> SvgElement:
    """Return the `image` for the picture of a letter, which is 3 em square."""
    size, opacity = style["size"], style["color"][3]
    x, y = (_middle(file, style, span) - size / 2, along + size) if span.get("upright") else (along, span["baseline"])
    area = x - size, y - 2 * size, 3 * size, 3 * size
    return element("image", {**placed(area), "opacity": None if opacity == 1 else opacity})


def _as_outlines(
    file: SvgFile, style: RunStyle, span: TextSpan, ink: Attributes, owner: DisplayItem
) -> list[SvgElement]:
    faces = file.fonts.of(style)
    paths, pictures = [], []
    for face, group in groupby(span["letters"], lambda letter: faces.get(letter[0])):
        letters = list(group)
        cause = glyphs.missing_outlines(face)
        if cause:
            for text, along in (letter for letter in letters if letter[0].strip()):
                pictures.append(_letter_image(file, style, span, along))
                file.letter_pictures.append(LetterPicture(pictures[-1], style, text, owner, cause))
        elif face and span.get("upright"):
            paths += [glyphs.upright_outline(face, style, text, _middle(file, style, span), y) for text, y in letters]
        elif face:
            paths.append(glyphs.outlines(face, style, letters, span["baseline"], rtl=span["rtl"]))
    d = "".join(paths)
    return [element("path", {"d": d, **ink}), *pictures] if d else pictures


def drawing_outlines(file: SvgFile, item: TextItem, owner: DisplayItem) -> list[SvgElement]:
    """Return the outlines of a drawing's text, which take their paint from the group around them."""
    spans = [span for line in item["lines"] for span in line]
    parts = list(_decorations(file, item, spans, through=False))
    for span in spans:
        ink = item["runs"][span["run"]].get("attributes", {})
        parts += _as_outlines(file, _style_of(file, item, span), span, {**ink, "fill-rule": "nonzero"}, owner)
    return [*parts, *_decorations(file, item, spans, through=True)]


def _letters(file: SvgFile, item: TextItem, spans: list[TextSpan]) -> list[SvgElement]:
    """Return some spans of one line, with their decorations."""
    lying = [span for span in spans if not span.get("upright")]
    upright: list[SvgElement] = []
    parts = list(_decorations(file, item, spans, through=False))
    for span in spans:
        style = _style_of(file, item, span)
        if file.outlines:
            (upright if span.get("upright") else parts).extend(_as_outlines(file, style, span, _ink(file, style), item))
        elif span.get("upright"):
            upright.append(_upright_text(file, style, span))
    if lying and not file.outlines:
        parts += _as_text(file, item, lying)
    parts += _decorations(file, item, spans, through=True)
    return [*grouped(parts, {"transform": f"rotate({item['turn']})" if "turn" in item else None}), *upright]


def paragraph(file: SvgFile, item: TextItem) -> list[SvgElement]:
    """Return a paragraph. As outlines, it has its words as a label."""
    parts: list[SvgElement] = []
    for line in item["lines"]:
        for shadows, group in groupby(line, lambda span: _style_of(file, item, span)["shadows"]):
            spans = list(group)
            alone = all(_is_only_shadow(_style_of(file, item, span)) for span in spans)
            shade = filters.text_shadows(file, item["bounds"], shadows, alone=alone) if shadows else None
            parts += grouped(_letters(file, item, spans), {"filter": shade})
    if not file.outlines:
        return parts
    words = " ".join("".join(span["text"] for span in line) for line in item["lines"])
    whole = "".join(run["text"] for run in item["runs"])
    is_whole = "".join(whole.split()) == "".join(words.split())
    return grouped(parts, {"role": "img", "aria-label": whole if is_whole else words})
