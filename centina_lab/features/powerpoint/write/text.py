"""Writes text. Each paragraph and run states all its properties, so it looks the same in any layout or theme."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from centina_lab.features.display_list.model import RunStyle
from centina_lab.features.powerpoint.geometry import Affine
from centina_lab.features.powerpoint.model import Bullet, Line, Paragraph, Run, Solid, TextBody, faded
from centina_lab.features.powerpoint.write.paint import WHOLE, Painter
from centina_lab.features.powerpoint.write.xml import Element, within, xml

ANCHORS = {"top": "t", "middle": "ctr", "bottom": "b"}
SLIDE_NUMBER_FIELD = "{5B1C7A62-3E0D-4C58-9A41-7D2F86C0E913}"
_EMU_PER_CENTIPOINT = 127
_MAX_MARGIN = 51_206_400
_ALIGNS = {"left": "l", "center": "ctr", "right": "r", "justify": "just"}
_UNDERLINES = {"double": "dbl", "dotted": "dotted", "dashed": "dash", "wavy": "wavy"}
_SHIFTS = {"super": 30_000, "sub": -25_000}
_SCRIPT_SIZE = 2 / 3
"""PowerPoint draws raised and lowered text at this share of its size."""
_TAB_WIDTH = 4.8
"""In ems: eight spaces of a fixed-width font."""
_LANGUAGE = re.compile(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8})*")
_LINK_COLOR = "{http://schemas.microsoft.com/office/drawing/2018/hyperlinkcolor}hlinkClr"
_LINK_COLOR_EXTENSION = "{A12FA001-AC4F-418D-AE19-62706E023703}"


@dataclass
class TextWriter:
    """Writes the text of one shape or table. `scale` is the length of a pixel."""

    painter: Painter
    scale: float

    def body_properties(self, body: TextBody, grows: bool = False) -> Element:
        """Return how a shape holds its text. One that `grows` gets taller as words are added."""
        top, right, bottom, left = (within(each * self.scale, 0, _MAX_MARGIN) for each in body.insets)
        return xml(
            "a:bodyPr",
            xml("a:spAutoFit" if grows else "a:noAutofit"),
            vert="eaVert" if body.is_vertical else "horz",
            wrap="square" if body.wraps else "none",
            lIns=left,
            tIns=top,
            rIns=right,
            bIns=bottom,
            rtlCol=0,
            anchor=ANCHORS[body.anchor],
        )

    def paragraphs(self, body: TextBody, is_title: bool = False) -> Iterator[Element]:
        """Yield the paragraphs. A forced break starts a new one, except in a title or a list item."""
        starts = _first_numbers(body.paragraphs)
        for paragraph, start in zip(body.paragraphs, starts, strict=True):
            lines = _lines(paragraph.runs)
            if is_title or paragraph.bullet:
                yield self._paragraph(paragraph, lines, start)
                continue
            yield self._paragraph(paragraph, lines[:1], start)
            following = replace(paragraph, before=0, indent=0)
            yield from (self._paragraph(following, [line], start) for line in lines[1:])

    def _paragraph(self, paragraph: Paragraph, lines: list[list[Run]], start: int) -> Element:
        element = xml("a:p", self.paragraph_properties(paragraph, "a:pPr", start))
        largest = max(run.style["size"] for run in paragraph.runs)
        for number, runs in enumerate(lines):
            if number:
                element.append(xml("a:br", self.run_properties(replace(lines[number - 1][-1], href=None), "a:rPr")))
            for run in (run for run in runs if run.text):
                content = self.run_properties(run, "a:rPr", largest), xml("a:t", run.text)
                field = xml("a:fld", *content, id=SLIDE_NUMBER_FIELD, type="slidenum") if run.is_slide_number else None
                element.append(xml("a:r", *content) if field is None else field)
        element.append(self.run_properties(replace(lines[-1][-1], href=None), "a:endParaRPr"))
        return element

    def paragraph_properties(self, paragraph: Paragraph, tag: str, start: int = 1) -> Element:
        """Return the properties of a paragraph. `start` is the first number of its list."""
        has_tabs = any("\t" in run.text for run in paragraph.runs)
        tab = _TAB_WIDTH * paragraph.runs[0].style["size"] * self.scale
        return xml(
            tag,
            xml("a:lnSpc", xml("a:spcPct", val=within(paragraph.spacing * WHOLE, 1000, 999_000))),
            xml("a:spcBef", xml("a:spcPts", val=within(self._centipoints(paragraph.before), 0, 158_400))),
            xml("a:spcAft", xml("a:spcPts", val=0)),
            *self._bullet(paragraph.bullet, start),
            marL=within(paragraph.margin * self.scale, 0, _MAX_MARGIN),
            lvl=paragraph.level or None,
            indent=within(paragraph.indent * self.scale, -_MAX_MARGIN, _MAX_MARGIN),
            algn=_ALIGNS[paragraph.align],
            defTabSz=within(tab, 1, _MAX_MARGIN) if has_tabs else None,
            rtl=paragraph.rtl,
        )

    def _bullet(self, bullet: Bullet | None, start: int) -> list[Element]:
        if bullet is None:
            return [xml("a:buNone")]
        color = xml("a:buClr", self.painter.color(bullet.color))
        if bullet.scheme:
            number = xml("a:buAutoNum", type=bullet.scheme, startAt=start if start > 1 else None)
            return [color, xml("a:buFontTx"), number]
        return [color, xml("a:buFont", typeface="Arial"), xml("a:buChar", char=bullet.character)]

    def run_properties(self, run: Run, tag: str, largest: float = 0) -> Element:
        """Return the properties of a run. `largest` is the size of the text around it."""
        painter, style = self.painter, run.style
        typeface = painter.shared.typefaces.of(style)
        lines = {each["line"]: each for each in style["decorations"]}
        underline, strike = lines.get("underline"), lines.get("line-through")
        size = style["size"]
        if "script" in style:
            size = max(min(size / _SCRIPT_SIZE, largest), size)
        outline = None
        if "stroke" in style:
            width, color = style["stroke"]
            outline = painter.line(Line(Solid(faded(color, run.opacity)), width), self.scale)
        underline_fill = None
        if underline and underline["color"] != style["color"]:
            underline_fill = xml("a:uFill", painter.fill(Solid(faded(underline["color"], run.opacity))))
        shadow = style["shadows"][-1] if style["shadows"] else None
        names = {"a:latin": typeface.name}
        if not run.text.isascii():
            names["a:ea"] = names["a:cs"] = painter.shared.typefaces.of(run.other_scripts or style).name
        return xml(
            tag,
            outline,
            painter.fill(run.gradient or Solid(faded(style["color"], run.opacity))),
            painter.shadow(shadow, Affine(self.scale, self.scale * 1j), None, run.opacity),
            xml("a:highlight", painter.color(run.highlight)) if run.highlight else None,
            underline_fill,
            *(xml(script, typeface=name, pitchFamily=_pitch_family(style)) for script, name in names.items()),
            self._link(run),
            lang=style["lang"] if _LANGUAGE.fullmatch(style["lang"]) else None,
            sz=within(self._centipoints(size), 100, 400_000),
            b=typeface.is_bold,
            i=style["italic"],
            u=_UNDERLINES.get(underline["style"], "sng") if underline else "none" if run.href else None,
            strike=("dblStrike" if strike["style"] == "double" else "sngStrike") if strike else None,
            kern=0 if style["features"].get("kern") == 0 else None,
            cap="small" if style["smallCaps"] or style["features"].get("smcp") else None,
            spc=within(self._centipoints(style["letterSpacing"] + run.extra_spacing), -400_000, 400_000),
            baseline=_SHIFTS[style["script"]] if "script" in style else None,
        )

    def _link(self, run: Run) -> Element:
        link = self.painter.link(run.href)
        if link is not None:
            # Without this, a link takes the theme's colour in place of its own.
            link.append(xml("a:extLst", xml("a:ext", xml(_LINK_COLOR, val="tx"), uri=_LINK_COLOR_EXTENSION)))
        return link

    def _centipoints(self, pixels: float) -> float:
        return pixels * self.scale / _EMU_PER_CENTIPOINT


def _lines(runs: list[Run]) -> list[list[Run]]:
    """Split runs at their forced breaks. An empty line keeps an empty run, for its size."""
    lines: list[list[Run]] = [[]]
    for run in runs:
        first, *others = run.text.split("\n")
        if first or not lines[-1]:
            lines[-1].append(replace(run, text=first))
        lines += [[replace(run, text=text)] for text in others]
    return lines


def _first_numbers(paragraphs: list[Paragraph]) -> Iterator[int]:
    """Yield the number that each paragraph's list starts at. PowerPoint counts on while that stays the same."""
    counting: dict[int, tuple[str, int, int]] = {}
    for paragraph in paragraphs:
        bullet = paragraph.bullet
        scheme, start, last = counting.get(paragraph.level, ("", 0, 0))
        counting = {level: each for level, each in counting.items() if level < paragraph.level}
        if bullet and bullet.scheme:
            start = start if (scheme, last + 1) == (bullet.scheme, bullet.number) else bullet.number
            counting[paragraph.level] = bullet.scheme, start, bullet.number
        yield start


def _pitch_family(style: RunStyle) -> int:
    """Return the class from which a missing font's substitute is taken: fixed-width, serif or sans-serif."""
    names = " ".join(style["families"]).lower()
    if re.search("mono|courier|consol", names):
        return 0x31
    return 0x12 if re.search("(?<!sans.)serif|playfair|georgia|times", names) else 0x22
