"""Chooses a presentation's theme from the design: its colour variables first, and then what the slides use most."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from coloraide import Color

from centina_lab.core.model import variables
from centina_lab.features.display_list.model import Rgba
from centina_lab.features.powerpoint.model import Fill, Gradient, Rgb, Shape, Slide, Solid, over, rgb_of
from centina_lab.features.powerpoint.typefaces import Typefaces
from centina_lab.plugins import Records

_WHITE: Rgb = (255, 255, 255)
_BLACK: Rgb = (0, 0, 0)
_ACCENTS = 6
_SPARE_ACCENTS: tuple[Rgb, ...] = (
    (37, 99, 235),
    (234, 88, 12),
    (13, 148, 136),
    (147, 51, 234),
    (202, 138, 4),
    (219, 39, 119),
)
_ACCENT_NAMES = re.compile(r"accent|primary|brand"), re.compile(r"secondary|chart|series")
_MIN_CONTRAST = 3
_MIN_CHROMA = 0.07


@dataclass
class Theme:
    """The colours and fonts that PowerPoint offers first, and gives to whatever is added."""

    colors: dict[str, Rgb]
    """By the names that slides use: `bg1`, `tx1`, `bg2`, `tx2`, `accent1` to `accent6`, and `hlink`."""
    bound: dict[Rgb, str]
    """The colours that are variables of the design. Shapes name these, so they follow a change of theme."""
    heading_font: str
    body_font: str

    @property
    def is_dark(self) -> bool:
        """Whether the text is lighter than the background."""
        return _color(self.colors["tx1"]).luminance() > _color(self.colors["bg1"]).luminance()


def theme_of(slides: list[Slide], named: dict[str, Rgb], typefaces: Typefaces) -> Theme:
    """Return the theme for some slides. `named` holds the design's colour variables."""

    def called(pattern: str | re.Pattern[str]) -> list[Rgb]:
        return [color for name, color in named.items() if re.search(pattern, name.lower())]

    backgrounds = Counter(color for slide in slides for color in _colors_of(slide.background)[:1])
    inks: Counter[Rgb] = Counter()
    fonts: Counter[str] = Counter()
    links: Counter[Rgb] = Counter()
    for run in (run for slide in slides for run in slide.runs()):
        inks[rgb_of(run.style["color"])] += len(run.text)
        fonts[typefaces.of(run.style).name] += len(run.text)
        links[rgb_of(run.style["color"])] += bool(run.href)
    own = [color for color in called(r"^slide/background$") if color in backgrounds]
    background = [*own, *_by_use(backgrounds), _WHITE][0]
    named_inks = [color for color in called(r"(text|ink|foreground)$") if color in inks]
    legible = [color for color in (*named_inks, *_by_use(inks), _BLACK, _WHITE) if _is_legible(color, background)]
    colors = {"bg1": background, "tx1": legible[0]}
    colors["bg2"] = [*called("surface"), _mixed(legible[0], background, 0.08)][0]
    colors["tx2"] = [*called("muted"), _mixed(legible[0], background, 0.7)][0]

    used = Counter(color for slide in slides for color in _shape_colors(slide)) + Counter(inks.keys())
    vivid = [color for color in (*_by_use(used), *named.values()) if _color(color).get("oklch.c") > _MIN_CHROMA]
    vivid.sort(key=lambda color: color not in named.values())
    candidates = dict.fromkeys([*called(_ACCENT_NAMES[0]), *called(_ACCENT_NAMES[1]), *vivid, *_SPARE_ACCENTS])
    accents = [color for color in candidates if color not in colors.values()] + list(_SPARE_ACCENTS)
    colors |= {f"accent{number}": color for number, color in enumerate(accents[:_ACCENTS], 1)}
    bound = {color: slot for slot, color in reversed(colors.items()) if color in named.values()}
    colors["hlink"] = [*_by_use(+links), accents[0]][0]

    titles = (slide.placeholders().get("title") for slide in slides)
    headings = Counter(typefaces.of(t.body.paragraphs[0].runs[0].style).name for t in titles if t and t.body)
    body_font = next((name for name, _ in fonts.most_common(1)), "Arial")
    return Theme(colors, bound, next((name for name, _ in headings.most_common(1)), body_font), body_font)


def color_variables(records: Records, node: str) -> dict[str, Rgb]:
    """Return the opaque colour variables by name, with the values that they have at a node."""
    modes = variables.modes_at(records, node)
    named = {}
    for variable in variables.variables(records):
        value = variables.resolved(records, variable, modes) if variable["type"] == "color" else None
        match = Color.match(value, fullmatch=True) if isinstance(value, str) else None
        if match and match.color.alpha() == 1:
            red, green, blue = (round(each * 255) for each in match.color.convert("srgb").clip().coords())
            named[variable["name"]] = red, green, blue
    return named


def _by_use(counts: Counter[Rgb]) -> list[Rgb]:
    return [color for color, _ in counts.most_common()]


def _color(color: Rgb) -> Color:
    return Color("srgb", [each / 255 for each in color])


def _is_legible(ink: Rgb, background: Rgb) -> bool:
    return _color(ink).contrast(_color(background)) >= _MIN_CONTRAST


def _mixed(top: Rgb, bottom: Rgb, share: float) -> Rgb:
    return over((*top, share), (*bottom, 1))[:3]


def _colors_of(fill: Fill | None) -> list[Rgb]:
    colors: list[Rgba] = [fill.color] if isinstance(fill, Solid) else []
    if isinstance(fill, Gradient):
        colors = [stop["color"] for stop in fill.stops]
    return [color[:3] for color in colors if color[3] == 1]


def _shape_colors(slide: Slide) -> Iterator[Rgb]:
    for each in slide.drawn():
        if isinstance(each, Shape):
            yield from _colors_of(each.fill)
            yield from _colors_of(each.line.fill if each.line else None)
