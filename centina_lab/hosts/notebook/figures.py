"""Turns Matplotlib figures into SVG whose text is still text, and whose parts keep their names from run to run."""

from __future__ import annotations

import colorsys
import io
import re
import warnings
from typing import Any
from xml.etree.ElementTree import Element

import matplotlib
from matplotlib.cbook import is_math_text
from matplotlib.colors import TABLEAU_COLORS, to_hex, to_rgb
from matplotlib.patheffects import Normal
from matplotlib.text import Text

from centina_lab.features.charts.source import Drawing, Look, Size, dense_note
from centina_lab.features.charts.svg_tree import KEY, NAME, ROLE, number_keys, parsed, set_style, style_of, written
from centina_lab.hosts.notebook.figure_density import rasterize_dense, recolor_pictures
from centina_lab.hosts.notebook.figure_layout import PIXELS_PER_INCH, lay_out
from centina_lab.hosts.notebook.figure_parts import Part, parts_of

_NAMED = "layer:"
_NUMBERED = re.compile(r"(?:matplotlib\.)?([A-Za-z23]+)_\d+")
_DEFAULT_FONT = re.compile(r"""'DejaVu Sans', 'Bitstream Vera Sans'[^;"]*|'DejaVu Sans'(?=[;"])""")
_UNUSED = re.compile(r"<defs>\s*<style.*?</style>\s*</defs>|<metadata>.*?</metadata>|<!--.*?-->", re.S)
_SETTINGS: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "centina",
    "svg.image_inline": True,
    "savefig.bbox": "standard",
    "agg.path.chunksize": 2_000,
}
_SEABORN_DEEP = "#4c72b0 #dd8452 #55a868 #c44e52 #8172b3 #937860 #da8bc3 #8c8c8c #ccb974 #64b5cd"
_SEABORN_SATURATION = 0.75
"""seaborn fills bars and boxes with duller forms of its colours."""


def figure_title(figure: Any) -> str:
    """Give a figure's title, or else the first title of its axes."""
    titles = [axes.get_title(side) for axes in figure.axes for side in ("center", "left")]
    return next(filter(None, [figure.get_suptitle(), *titles]), "")


def figure_size(figure: Any) -> Size:
    """Give a figure's size in pixels."""
    width, height = figure.get_size_inches()
    return round(width * PIXELS_PER_INCH), round(height * PIXELS_PER_INCH)


def cycle_palette() -> dict[str, int]:
    """Give the colours that Matplotlib and seaborn hand out by themselves, each with its number."""
    current = matplotlib.rcParams["axes.prop_cycle"].by_key().get("color", [])
    palette = {}
    for cycle in (_SEABORN_DEEP.split(), TABLEAU_COLORS.values(), current):
        for number, color in enumerate(cycle):
            hue, lightness, saturation = colorsys.rgb_to_hls(*to_rgb(color))
            palette[to_hex(colorsys.hls_to_rgb(hue, lightness, saturation * _SEABORN_SATURATION))] = number
            palette[to_hex(color)] = number
    return palette


def draw_figure(figure: Any, look: Look, palette: dict[str, int], named: dict[Any, Part] | None = None) -> Drawing:
    """Draw a figure as SVG, with a layer name on each group. This changes the figure, so give it a copy."""
    lay_out(figure, look["size"])
    rasterized = rasterize_dense(figure)
    has_pictures = recolor_pictures(figure, palette, look["colors"])
    parts = parts_of(figure) | (named or {})
    formulas = _outline_formulas(figure)
    artists = [each for each in dict.fromkeys([*parts, *formulas]) if each is not None and each.get_gid() is None]
    for number, artist in enumerate(artists):
        artist.set_gid(f"{_NAMED}{number}")
    output = io.StringIO()
    with matplotlib.rc_context(_SETTINGS), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")  # The canvas has other fonts.
        figure.savefig(output, format="svg", metadata={"Date": None}, dpi=PIXELS_PER_INCH * look["density"])
    # Matplotlib's own font is not one that a browser has, so each machine would draw another. Ours is no wider.
    root = parsed(_DEFAULT_FONT.sub("Inter, sans-serif", _UNUSED.sub("", output.getvalue())))
    for element in root.iter():
        id = element.get("id", "")
        if id.startswith(_NAMED):
            artist = artists[int(element.attrib.pop("id").removeprefix(_NAMED))]
            _label(element, artist, parts.get(artist, Part()), is_formula=artist in formulas)
        elif element.tag == "g" and (numbered := _NUMBERED.fullmatch(id)):
            # Matplotlib numbers groups through the whole figure, so one more bar would rename everything after it.
            del element.attrib["id"]
            element.set(NAME, numbered[1])
        elif element.tag == "image" and id.startswith("image"):
            del element.attrib["id"]
            element.set(NAME, "marks")
    for element in reversed(list(root.iter())):
        # seaborn adds a series without data for each entry of its legend.
        element[:] = [child for child in element if len(child) or KEY not in child.attrib or child.tag != "g"]
        number_keys(element)
    # These two stand in for the figure's own style sheet, which would reach every element around it.
    root.attrib = {"stroke-linejoin": "round", "stroke-linecap": "butt", "viewBox": root.attrib["viewBox"]}
    return {
        "svg": written(root),
        "size": look["size"] or figure_size(figure),
        "palette": palette,
        "baked": look["colors"] if has_pictures else None,
        "notes": [dense_note(rasterized)] if rasterized else [],
    }


def _outline_formulas(figure: Any) -> set[Any]:
    """Have formulas drawn as shapes. As text they need Matplotlib's own fonts for roots, sums and brackets."""
    formulas = set()
    for text in figure.findobj(Text):
        words = text.get_text()
        # A logarithmic axis writes its powers as formulas, and they are right as text.
        if text.get_parse_math() and is_math_text(words) and not words.startswith(r"$\mathdefault"):
            text.set_path_effects(text.get_path_effects() or [Normal()])
            formulas.add(text)
    return formulas


def _label(group: Element, artist: Any, part: Part, *, is_formula: bool) -> None:
    usual = next(each for each in type(artist).__mro__ if each.__module__.startswith("matplotlib")).__name__
    usual = {"Line2D": "line2d", "Text": "text", "Annotation": "text"}.get(usual, usual)
    name = part.name or ("patch" if hasattr(artist, "get_patch_transform") else usual)
    group.attrib |= {key: value for key, value in ((NAME, name), (KEY, part.key), (ROLE, part.role)) if value}
    if is_formula:
        group.attrib |= {"role": "math", "aria-label": artist.get_text()}
    shapes = group.findall("path")
    if len(shapes) == len(part.marks):
        for shape, category in zip(shapes, part.marks, strict=True):
            shape.attrib |= {NAME: f"Bar: {category}", KEY: f"mark:{category}"}
    if part.key and part.role == "series" and len(group) == len(shapes) == 1:
        # The named layer takes the colour, so that recolouring it shows.
        style = style_of(shapes[0])
        set_style(group, {paint: style.pop(paint) for paint in ("fill", "stroke") if paint in style})
        set_style(shapes[0], style)
