"""Restates the paints of the display list as fills. PowerPoint's gradients always span their shape."""

from __future__ import annotations

import cmath
import math
from itertools import pairwise

from centina_lab.features.display_list.model import Area, ColorStop, LinearPaint, Paint, RadialPaint, Rgba
from centina_lab.features.powerpoint.geometry import corners
from centina_lab.features.powerpoint.model import Gradient, Solid, faded

_MAX_STOPS = 40
_MAX_ELONGATION = 1.15
"""A radial gradient that is more oval than this does not pass for a circle."""


class Unsayable(Exception):
    """Raised for paint that PowerPoint has no way to describe. Its text names that, as in "a tiled background"."""


def fill_of(paint: Paint, rect: Area, opacity: float) -> Solid | Gradient:
    """Return the fill that looks like `paint` on a shape with these bounds."""
    if paint["kind"] == "solid":
        return Solid(faded(paint["color"], opacity))
    if paint["kind"] == "image":
        raise Unsayable("an image as the paint of a text or a line")
    gradient = _linear(paint, rect) if paint["kind"] == "linear" else _radial(paint, rect)
    stops: list[ColorStop] = [{**stop, "color": faded(stop["color"], opacity)} for stop in gradient.stops]
    if len({stop["color"] for stop in stops}) == 1:
        return Solid(stops[0]["color"])
    return gradient._replace(stops=stops)


def _linear(paint: LinearPaint, rect: Area) -> Gradient:
    start = complex(*paint["start"])
    way = complex(*paint["end"]) - start or 0.01
    reach = [((corner - start) / way).real for corner in corners(rect)]
    return Gradient(_stops_between(paint, min(reach), max(reach)), math.degrees(cmath.phase(way)) % 360)


def _radial(paint: RadialPaint, rect: Area) -> Gradient:
    shorter, longer = sorted(paint["radius"])
    if longer > shorter * _MAX_ELONGATION:
        raise Unsayable("an oval gradient")
    middle = complex(*paint["center"])
    focus = complex((middle.real - rect[0]) / (rect[2] or 1), (middle.imag - rect[1]) / (rect[3] or 1))
    if not (-0.001 <= focus.real <= 1.001 and -0.001 <= focus.imag <= 1.001):
        raise Unsayable("a gradient whose centre is outside it")
    reach = max(abs(corner - middle) for corner in corners(rect)) / ((shorter + longer) / 2 or 0.01)
    return Gradient(_stops_between(paint, 0, reach), focus=focus)


def _stops_between(paint: LinearPaint | RadialPaint, first: float, last: float) -> list[ColorStop]:
    """Return the part of a gradient between two of its places, stretched to run from 0 to 1."""
    rounds = range(math.floor(first), math.ceil(last)) if paint["repeats"] else range(1)
    if paint["repeats"] and len(rounds) * len(paint["stops"]) > _MAX_STOPS:
        raise Unsayable("a repeating gradient")
    stops = [(stop["offset"] + turn, stop["color"]) for turn in rounds or range(1) for stop in paint["stops"]]
    margin = (last - first) / 1000
    inner: list[ColorStop] = [
        {"offset": (offset - first) / (last - first), "color": color}
        for offset, color in stops
        if first + margin < offset < last - margin
    ]
    start, end = _color_at(stops, first + margin / 100), _color_at(stops, last - margin / 100)
    return [{"offset": 0, "color": start}, *inner, {"offset": 1, "color": end}]


def _color_at(stops: list[tuple[float, Rgba]], place: float) -> Rgba:
    if place <= stops[0][0]:
        return stops[0][1]
    for (start, before), (end, after) in pairwise(stops):
        if place <= end:
            share = (place - start) / (end - start)
            red, green, blue, alpha = (a + (b - a) * share for a, b in zip(before, after, strict=True))
            return round(red), round(green), round(blue), round(alpha, 3)
    return stops[-1][1]
