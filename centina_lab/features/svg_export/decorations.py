"""The lines under, over and through text."""

from __future__ import annotations

from centina_lab.features.display_list.model import Decoration, RunStyle, SvgElement, TextSpan
from centina_lab.features.svg_export.borders import dashes
from centina_lab.features.svg_export.markup import colored, element, number, numbers, placed


def is_plain(line: Decoration, style: RunStyle) -> bool:
    """Return whether `text-decoration` draws a line well enough, which then follows the text when that is edited."""
    is_usual = line["thickness"] == max(style["size"] // 10, 1) and line["offset"] <= style["size"] / 20 + 1
    return is_usual and line["style"] == "solid" and line["color"] == style["color"]


def decoration(line: Decoration, span: TextSpan) -> list[SvgElement]:
    """Return a line along a span, as shapes."""
    x, width, thickness = span["x"], span["width"], line["thickness"]
    top = span["baseline"] + line["offset"]
    if line["style"] in ("solid", "double"):
        second = top + (thickness + 1) * (-1 if line["line"] == "overline" else 1)
        tops = [top] if line["style"] == "solid" else [top, second]
        return [element("rect", {**placed((x, y, width, thickness)), **colored("fill", line["color"])}) for y in tops]
    stroke = {"fill": "none", **colored("stroke", line["color"]), "stroke-width": thickness}
    if line["style"] != "wavy":
        d = f"M{numbers(x, top + thickness / 2)}h{number(width)}"
        return [element("path", {"d": d, **stroke, **dashes(line["style"], thickness, width)})]
    count = max(round(width / (2 * thickness + 1.5)), 1)
    step = width / count
    middle = top + thickness / 2 + (0 if line["line"] == "line-through" else thickness + 1)
    d = f"M{numbers(x, middle)}q{numbers(step / 2, 1.5 * thickness + 1, step, 0)}" + f"t{number(step)} 0" * (count - 1)
    return [element("path", {"d": d, **stroke})]
