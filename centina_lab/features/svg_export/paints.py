"""Colours and gradients as the paint of a shape."""

from __future__ import annotations

from centina_lab.features.display_list.model import Paint
from centina_lab.features.svg_export.file import SvgFile
from centina_lab.features.svg_export.markup import Attributes, colored, element, number, transform


def painted(file: SvgFile, name: str, paint: Paint | None) -> Attributes:
    """Return the attributes that give a shape's `fill` or `stroke` a colour or a gradient."""
    if paint is None or paint["kind"] == "image":
        return {name: "none"}
    if paint["kind"] == "solid":
        return colored(name, paint["color"])
    stops = [
        element("stop", {"offset": number(stop["offset"], 5), **colored("stop-color", stop["color"])})
        for stop in paint["stops"]
    ]
    shared = {"gradientUnits": "userSpaceOnUse", "spreadMethod": "repeat" if paint["repeats"] else None}
    if paint["kind"] == "linear":
        ends = dict(zip(("x1", "y1", "x2", "y2"), (*paint["start"], *paint["end"]), strict=True))
        return {name: file.define(element("linearGradient", {**ends, **shared}, stops))}
    (x, y), (rx, ry) = paint["center"], paint["radius"]
    squash = transform((1, 0, 0, ry / rx, 0, y - y * ry / rx))
    circle: Attributes = {"cx": x, "cy": y, "r": rx, "gradientTransform": squash}
    return {name: file.define(element("radialGradient", {**circle, **shared}, stops))}
