"""Reads CSS as the value of a token of some type. CSS that the type cannot hold raises `ValueError`."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from centina_lab.core.markup.css_text import split, unquoted
from centina_lab.core.model.values import tidy
from centina_lab.core.model.variables import alias_in
from centina_lab.features.libraries.tokens import colors
from centina_lab.features.libraries.tokens.tree import Json
from centina_lab.features.libraries.tokens.values import WEIGHTS

Part = Callable[[str, str], Any]
"""Converts a part of a composite value, given its type and its CSS. It may answer with an alias."""

SHADOW_SIZES = ("offsetX", "offsetY", "blur", "spread")
_QUANTITY = re.compile(r"([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,2})?)([a-z]*|%)")
_FAMILY = re.compile(r""""[^"]+"|'[^']+'|-?[^\W\d][\w -]*""")
_STROKES = ("solid", "dashed", "dotted", "double", "groove", "ridge", "outset", "inset")
_CURVES = {
    "linear": "0,0,1,1",
    "ease": ".25,.1,.25,1",
    "ease-in": ".42,0,1,1",
    "ease-out": "0,0,.58,1",
    "ease-in-out": ".42,0,.58,1",
}


def quantity(text: str, *units: str) -> tuple[float, str]:
    """Return a number and its unit, which must be one of `units`."""
    match = _QUANTITY.fullmatch(text)
    if not match or match[2] not in units:
        raise ValueError(text)
    return tidy(float(match[1])), match[2]


def _measure(text: str, *units: str) -> Json:
    value, unit = quantity(f"0{units[0]}" if text == "0" else text, *units)
    return {"value": value, "unit": unit}


def _weight(text: str) -> float:
    weight = WEIGHTS.get(re.sub("[- ]", "", text.lower())) or quantity(text, "", "px")[0]
    if not 1 <= weight <= 1000:
        raise ValueError(text)
    return weight


def _families(text: str) -> list[str]:
    names = split(text, ",")
    if not names or not all(map(_FAMILY.fullmatch, names)) or "{" in text:
        raise ValueError(text)
    return [unquoted(name) for name in names]


def _curve(text: str) -> list[float]:
    call = re.fullmatch(r"cubic-bezier\((.*)\)", text)
    points = [quantity(each, "")[0] for each in split(call[1] if call else _CURVES.get(text, ""), ",")]
    if len(points) != 4 or not (0 <= points[0] <= 1 and 0 <= points[2] <= 1):
        raise ValueError(text)
    return points


def _stroke(text: str) -> str:
    if text not in _STROKES:
        raise ValueError(text)
    return text


def shadow_parts(layer: str, is_color: Callable[[str], bool]) -> dict[str, Any]:
    """Split one shadow into the CSS of its sizes and its colour, and whether it is inset."""
    words = split(layer)
    painted = [each for each in words if each != "inset" and is_color(each)]
    sizes = [each for each in words if each != "inset" and each not in painted]
    if len(painted) != 1 or not 2 <= len(sizes) <= len(SHADOW_SIZES):
        raise ValueError(layer)
    return dict(zip(SHADOW_SIZES, [*sizes, "0", "0"], strict=False)) | {"color": painted[0], "inset": "inset" in words}


def _shadows(text: str, part: Part) -> Any:
    def is_color(word: str) -> bool:
        try:
            return bool(part("color", word))
        except ValueError:
            return False

    layers = []
    for layer in split(text, ","):
        if alias_in(layer):
            whole = part("shadow", layer)
            layers += whole if isinstance(whole, list) else [whole]
            continue
        css = shadow_parts(layer, is_color)
        sizes = {name: part("dimension", css[name]) for name in SHADOW_SIZES}
        layers.append({"color": part("color", css["color"]), **sizes} | ({"inset": True} if css["inset"] else {}))
    if not layers:
        raise ValueError(text)
    return layers[0] if len(layers) == 1 else layers


def _border(text: str, part: Part) -> Json:
    width, style, color = split(text)
    return {"color": part("color", color), "width": part("dimension", width), "style": part("strokeStyle", style)}


def _transition(text: str, part: Part) -> Json:
    words = split(text)
    duration, curve, delay = words if len(words) == 3 else [*words, "0ms"]
    times = {"duration": part("duration", duration), "delay": part("duration", delay)}
    return times | {"timingFunction": part("cubicBezier", curve)}


def _gradient(text: str, part: Part) -> list[Json]:
    call = re.fullmatch(r"linear-gradient\((.*)\)", text)
    stops = [split(each) for each in split(call[1] if call else "", ",")]
    if stops and re.match(r"to$|in$|[-\d.]+(deg|turn|rad)$", stops[0][0]):
        del stops[0]  # The format has no direction.
    if not stops:
        raise ValueError(text)
    written = []
    for at, (color, *places) in enumerate(stops):
        positions = [quantity(each, "%")[0] / 100 for each in places] or [at / max(1, len(stops) - 1)]
        written += [
            {"color": part("color", color), "position": tidy(round(min(1, max(0, each)), 6))} for each in positions
        ]
    return written


SIMPLE: dict[str, Callable[[str], Any]] = {
    "color": colors.as_token,
    "dimension": lambda text: _measure(text, "px", "rem"),
    "duration": lambda text: _measure(text, "ms", "s"),
    "number": lambda text: quantity(text, "")[0],
    "fontWeight": _weight,
    "fontFamily": _families,
    "cubicBezier": _curve,
    "strokeStyle": _stroke,
}
COMPOSITE: dict[str, Callable[[str, Part], Any]] = {
    "shadow": _shadows,
    "border": _border,
    "transition": _transition,
    "gradient": _gradient,
}
