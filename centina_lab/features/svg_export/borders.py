"""Borders in each style of CSS, with the dashes and the shades that Chromium gives them."""

from __future__ import annotations

import math
from collections.abc import Sequence

from centina_lab.features.display_list.model import BorderSide, Point, Rgba, RoundedRect, SvgElement
from centina_lab.features.svg_export import shapes
from centina_lab.features.svg_export.file import SvgFile
from centina_lab.features.svg_export.markup import Attributes, colored, element, grouped, numbers

_BROKEN = ("dashed", "dotted")
_SHADED = ("inset", "outset", "groove", "ridge")
_MAX_SQUARE_DOT = 3
_SHADE = 84
_NEARLY_BLACK = 32
_NEARLY_WHITE = 235


def _with_value(color: Rgba, change: int) -> Rgba:
    """Return a colour whose strongest channel is changed by some levels, and the others in proportion."""
    value = max(color[:3])
    wanted = min(max(value + change, 0), 255)
    red, green, blue = (round(channel * wanted / value) if value else wanted for channel in color[:3])
    return red, green, blue, color[3]


def _shade(color: Rgba, *, dark: bool) -> Rgba:
    """Return the dark or the light side of a border that looks raised."""
    if max(color[:3]) <= _NEARLY_BLACK:
        return _with_value(color, _SHADE if dark else 2 * _SHADE)
    if dark:
        return _with_value(color, -_SHADE)
    return color if min(color[:3]) > _NEARLY_WHITE else _with_value(color, _SHADE)


def _bands(side: BorderSide, index: int) -> list[tuple[float, float, Rgba]]:
    """Return the solid bands of a side, each from one share of its width to another."""
    style, color, width = side["style"], side["color"], side["width"]
    if style == "double" and width >= 3:
        third = round(width / 3) / width
        return [(0, third, color), (1 - third, 1, color)]
    if style not in _SHADED:
        return [(0, 1, color)]
    is_dark = (index in (0, 3)) == (style in ("inset", "groove"))
    if style in ("inset", "outset") or width < 2:
        return [(0, 1, _shade(color, dark=is_dark))]
    return [(0, 0.5, _shade(color, dark=is_dark)), (0.5, 1, _shade(color, dark=not is_dark))]


def dashes(style: str, width: float, length: float, *, closed: bool = False) -> Attributes:
    """Return the dashes of a line. The gaps are stretched so that both ends have a whole dash."""
    is_round = style == "dotted" and width > _MAX_SQUARE_DOT
    if style == "dotted":
        dash, gap = width, width
    else:
        dash, gap = (2 * width, width) if width >= 3 else (3 * width, 2 * width)
    if style == "dashed" or is_round:
        fewest = math.floor((length if closed else length + gap) / (dash + gap))
        counts = [(count, count if closed else count - 1) for count in (fewest, fewest + 1)]
        gaps = [(length - count * dash) / between for count, between in counts if between > 0]
        gap = min((each for each in gaps if each > 0), key=lambda each: abs(each - gap), default=gap)
    if is_round:
        return {"stroke-dasharray": numbers(0, dash + gap - 0.001), "stroke-linecap": "round"}
    return {"stroke-dasharray": numbers(dash, gap)}


def _perimeter(shape: RoundedRect) -> float:
    _, _, width, height = shape["rect"]
    cut = sum(x + y - math.pi / 2 * math.hypot(x, y) / math.sqrt(2) for x, y in shapes.radii_of(shape))
    return 2 * (width + height) - cut


def _stroked(shape: RoundedRect, side: BorderSide) -> SvgElement:
    """Return a stroke along the middle of a border."""
    middle = shapes.inset(shape, [side["width"] / 2] * 4)
    line = {"fill": "none", **colored("stroke", side["color"]), "stroke-width": side["width"]}
    if side["style"] in _BROKEN:
        line |= dashes(side["style"], side["width"], _perimeter(middle), closed=True)
    return shapes.drawn(middle, line)


def _corners(shape: RoundedRect) -> list[Point]:
    x, y, width, height = shape["rect"]
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


def _polygon(points: Sequence[Point], attributes: Attributes) -> SvgElement:
    return element("path", {"d": "M" + "L".join(numbers(*point) for point in points) + "Z", **attributes})


def _wedge(shape: RoundedRect, widths: Sequence[float], index: int) -> SvgElement:
    """Return the part of a rounded border that belongs to one side. It reaches in as far as the corners curve."""
    outer, hole = _corners(shape), shapes.inset(shape, widths)
    inner = _corners(hole)
    _, _, width, height = shape["rect"]
    points = []
    for corner in (index + 1) % 4, index:
        dx, dy = inner[corner][0] - outer[corner][0], inner[corner][1] - outer[corner][1]
        rx, ry = shapes.radii_of(hole)[corner]
        further = 1 / (abs(dx) / rx + abs(dy) / ry) if rx and (dx or dy) else 0
        reach = min(1 + further, max(1, min(width / 2 / (abs(dx) or 0.001), height / 2 / (abs(dy) or 0.001))))
        points.append((outer[corner][0] + reach * dx, outer[corner][1] + reach * dy))
    return _polygon([outer[index], outer[(index + 1) % 4], *points], {})


def _broken_line(shape: RoundedRect, side: BorderSide, index: int) -> SvgElement:
    width = side["width"]
    x, y, across, down = shape["rect"]
    end = width / 2 if side["style"] == "dotted" and width > _MAX_SQUARE_DOT else 0
    if index % 2:
        x += width / 2 if index == 3 else across - width / 2
        ends = x, y + end, x, y + down - end
    else:
        y += width / 2 if index == 0 else down - width / 2
        ends = x + end, y, x + across - end, y
    line = {**dict(zip(("x1", "y1", "x2", "y2"), ends, strict=True)), **colored("stroke", side["color"])}
    return element(
        "line", {**line, "stroke-width": width, **dashes(side["style"], width, down if index % 2 else across)}
    )


def _band(shape: RoundedRect, widths: Sequence[float], start: float, end: float) -> tuple[RoundedRect, RoundedRect]:
    return shapes.inset(shape, [start * each for each in widths]), shapes.inset(shape, [end * each for each in widths])


def _side(file: SvgFile, shape: RoundedRect, sides: Sequence[BorderSide], index: int) -> list[SvgElement]:
    side, widths = sides[index], [each["width"] for each in sides]
    is_round = "radii" in shape
    if side["style"] in _BROKEN and not is_round:
        return [_broken_line(shape, side, index)]
    parts = [_stroked(shape, side)] if side["style"] in _BROKEN else []
    for start, end, color in [] if parts else _bands(side, index):
        outer, inner = _band(shape, widths, start, end)
        if is_round:
            parts.append(shapes.ring(outer, inner, colored("fill", color)))
        else:
            after = (index + 1) % 4
            outside, inside = _corners(outer), _corners(inner)
            parts.append(
                _polygon([outside[index], outside[after], inside[after], inside[index]], colored("fill", color))
            )
    return grouped(parts, {"clip-path": file.clip(_wedge(shape, widths, index)) if is_round else None})


def border(file: SvgFile, shape: RoundedRect, sides: Sequence[BorderSide]) -> list[SvgElement]:
    """Return the border that lies inside a shape."""
    widths = [side["width"] for side in sides]
    drawn = [index for index, side in enumerate(sides) if side["width"] and side["color"][3]]
    if not drawn:
        return []
    first = sides[drawn[0]]
    is_even = all(side == first for side in sides)
    has_hole = 2 * first["width"] < min(shape["rect"][2:])
    keeps_corners = all(not x or min(x, y) > first["width"] / 2 for x, y in shapes.radii_of(shape))
    is_one_stroke = first["style"] == "solid" or (first["style"] in _BROKEN and "radii" in shape)
    if is_even and is_one_stroke and has_hole and keeps_corners:
        return [_stroked(shape, first)]
    is_one_color = all(side["color"] == first["color"] and side["style"] == "solid" for side in sides if side["width"])
    if is_one_color and len(drawn) == 1 and "radii" not in shape:
        _, _, width, height = shape["rect"]
        rest = [0.0] * 4
        rest[(drawn[0] + 2) % 4] = (width if drawn[0] % 2 else height) - first["width"]
        return [shapes.drawn(shapes.inset(shape, rest), colored("fill", first["color"]))]
    if is_one_color or (is_even and first["style"] == "double"):
        bands = _bands(first, 0)
        return [shapes.ring(*_band(shape, widths, start, end), colored("fill", color)) for start, end, color in bands]
    return [part for index in drawn for part in _side(file, shape, sides, index)]
