"""Gives a finished drawing a theme's font and colours.

The library's own colours give way: those that it hands out to series, and its greys. What the chart's author chose
stays, and so do colour scales.
"""

from __future__ import annotations

from xml.etree.ElementTree import Element

from centina_lab.core.model.values import canonical_color
from centina_lab.features.charts.svg_tree import ROLE, number, set_style, style_of
from centina_lab.features.charts.theme import Paints

_MAX_GREY_SPREAD = 56
"""How far a grey's channels may differ. Plotly's text is a bluish one."""
_MAX_DARK = 150
_MAX_SHADING = 0.3
"""A dark fill that is no more opaque than this, such as a Sankey diagram's links, only shades the background."""
_LINE_OPACITY = 0.16
_FILL_OPACITY = 0.08


def apply_theme(root: Element, paints: Paints, palette: dict[str, int]) -> None:
    """Repaint a drawing in place."""
    series = {color: paints.colors[index] for color, index in palette.items() if index < len(paints.colors)}
    root.attrib.pop("font-family", None)
    root.set("fill", "currentColor")
    pending = [(child, "") for child in root]
    while pending:
        element, outer = pending.pop()
        role = outer if outer == "fixed" else element.get(ROLE, outer)
        style = style_of(element)
        element.attrib.pop("font-family", None)
        style.pop("font-family", None)
        if role != "fixed":
            style.pop("text-shadow", None)  # It is a halo in the colour of the library's background.
        if element.tag == "text" and role == "fixed" and "fill" not in style:
            element.attrib.setdefault("fill", "#000000")
        for name in ("fill", "stroke") if role != "fixed" else ():
            color = canonical_color(style.get(name) or element.get(name) or "") or ""
            if color.startswith("#"):
                _repaint(element, style, name, color, role, series.get(color[:7]), color[:7] in palette, paints)
        set_style(element, style)
        pending += [(child, role) for child in element]


def _repaint(
    element: Element,
    style: dict[str, str],
    name: str,
    color: str,
    role: str,
    series: str | None,
    is_series: bool,
    paints: Paints,
) -> None:
    channels = bytes.fromhex(color[1:7])
    is_grey = max(channels) - min(channels) <= _MAX_GREY_SPREAD
    is_dark = max(channels) <= _MAX_DARK
    is_text = element.tag in ("text", "tspan")
    opacity = int(color[7:] or "ff", 16) / 255
    is_shading = opacity * number(style.get("fill-opacity") or element.get("fill-opacity"), 1) <= _MAX_SHADING
    is_box = role in ("background", "legend")
    if series and not is_box and role != "grid" and not (is_text and is_grey):
        paint = series
    elif not is_grey or (is_series and not is_dark) or not opacity:
        return
    elif (is_box and name == "fill") or (color == "#ffffff" and role in ("", "background") and not is_text):
        paint = paints.backdrop if role == "legend" else paints.background
    elif role == "grid" or (is_box and not is_dark):
        paint, opacity = "currentColor", _LINE_OPACITY
    elif role == "series" and not (is_dark and (name == "stroke" or is_text or is_shading)):
        return
    elif is_dark or is_text:
        paint = "currentColor"
    else:
        paint, opacity = "currentColor", _FILL_OPACITY if name == "fill" else _LINE_OPACITY
    style.pop(name, None)
    element.attrib.pop(name, None)
    # Variables are looked for in CSS. An attribute lets a text's own colour win.
    (style if "var(" in paint else element.attrib)[name] = paint
    if opacity < 1:
        before = style.pop(f"{name}-opacity", None) or element.get(f"{name}-opacity")
        element.set(f"{name}-opacity", f"{number(before, 1) * opacity:.3g}")
