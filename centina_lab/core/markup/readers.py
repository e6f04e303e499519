"""Reads CSS values as typed ones. Each reader returns `None` for what its field cannot say exactly.

`field_css` says which property uses which reader.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from centina_lab.core.markup.bundled_fonts import with_bundled, without_bundled
from centina_lab.core.markup.css_text import split, urls_in
from centina_lab.core.markup.shorthands import GLOBAL_KEYWORDS
from centina_lab.core.markup.typed_css import IMAGE_FITS, MAX_LINE_HEIGHT_MULTIPLE
from centina_lab.core.model.crops import split_crop
from centina_lab.core.model.values import as_length, as_number, canonical_color, tidy

Reader = Callable[[str], Any]

_NUMBER = re.compile(r"[-+]?(\d*\.)?\d+")
_GRADIENT = re.compile(r"(linear|radial)-gradient\((.*)\)", re.DOTALL)
_DIRECTIONS = {"to top": 0, "to right": 90, "to bottom": 180, "to left": 270}
_FIT_WORDS = {frozenset(split(css.replace("/", " "))): fit for fit, css in IMAGE_FITS.items()}
_FONT_WEIGHTS = {"normal": 400, "bold": 700}
_LINE_WIDTHS = {"thin": 1, "medium": 3, "thick": 5}


def one_of(*words: str) -> Reader:
    """Make a reader that takes only these words."""
    return {word: word for word in words}.get


def length(value: str) -> float | str | None:
    """Read one length: pixels as a number, and any other as text."""
    try:
        return as_length(value) if len(split(value)) == 1 else None
    except ValueError:
        return None


def number(value: str) -> float | None:
    """Read a number without a unit."""
    try:
        return as_number(value) if _NUMBER.fullmatch(value) else None
    except ValueError:
        return None


def integer(value: str) -> int | None:
    """Read a whole number."""
    return int(value) if re.fullmatch(r"-?\d{1,10}", value) else None


def color(value: str) -> str | None:
    """Read one colour."""
    # color(srgb …) as hex would blend in another space.
    return canonical_color(value) if len(split(value)) == 1 and not value.startswith("color(") else None


def text(value: str) -> str | None:
    """Read any value as it is, except a global keyword such as `inherit`."""
    return None if value in GLOBAL_KEYWORDS else value


def shared_style(value: str) -> str | None:
    """Read a reference to a shared style."""
    return value if value.startswith("var(") else None


def tracks(value: str) -> str | None:
    """Read the tracks of a grid. The field would take a bare number for a count."""
    return None if value.isdecimal() else text(value)


def inset(value: str) -> float | str | None:
    """Read a length other than `auto`."""
    return None if value == "auto" else length(value)


def size(value: str) -> dict[str, Any] | None:
    """Read a width or a height as a mode and a value."""
    if value == "fit-content":
        return {"mode": "fit"}
    percent = number(value[:-1]) if value.endswith("%") else None
    if percent is not None:
        return {"mode": "percent", "value": percent}
    fixed = inset(value)
    return None if fixed is None else {"mode": "fixed", "value": fixed}


def degrees(value: str) -> float | None:
    """Read an angle in degrees."""
    return number(value.removesuffix("deg"))


def line_width(value: str) -> float | str | None:
    """Read the width of a border."""
    return _LINE_WIDTHS.get(value) or length(value)


def line_height(value: str) -> float | str | None:
    """Read a line height. Pixels stay text, since a small number would mean a multiple."""
    multiple = number(value)
    if multiple is not None:
        return multiple if multiple <= MAX_LINE_HEIGHT_MULTIPLE else None
    return value if length(value) is not None else None


def font_weight(value: str) -> int | None:
    """Read a font weight as a number."""
    return _FONT_WEIGHTS.get(value) or integer(value)


def font_stack(value: str) -> str | None:
    """Read a list of families, unless the field would turn one of them into a bundled font."""
    typed = without_bundled(value)
    return text(typed) if with_bundled(typed) == value else None


def opacity(value: str) -> float | None:
    """Read a number from 0 to 1."""
    share = number(value)
    return share if share is not None and 0 <= share <= 1 else None


def blur(value: str) -> float | str | None:
    """Read the radius of a filter that only blurs."""
    return length(value[5:-1]) if value.startswith("blur(") and len(split(value)) == 1 else None


def display(value: str) -> dict[str, Any] | None:
    """Read `display` as the fields that it stands for."""
    mode = value.removeprefix("inline-")
    if mode not in ("block", "flex", "grid"):
        return None
    return {"layout.mode": mode} if mode == value else {"layout.mode": mode, "layout.inline": True}


def shadows(value: str) -> list[dict[str, Any]] | None:
    """Read the value of `box-shadow`."""
    if value == "none":
        return []
    layers: list[Any] = [_shadow(split(each)) for each in split(value, ",")]
    return None if None in layers else layers


def _shadow(words: list[str]) -> dict[str, Any] | None:
    colors = [word for word in words if word != "inset" and color(word)]
    sizes = [length(word) for word in words if word != "inset" and word not in colors]
    if len(colors) > 1 or None in sizes or not 2 <= len(sizes) <= 4:
        return None
    if len(sizes) == 2 and colors and colors[0].startswith("var("):
        return None  # The variable may be the blur.
    shadow: dict[str, Any] = {"inset": True} if "inset" in words else {}
    shadow.update(zip(("x", "y", "blur", "spread"), sizes, strict=False))
    if colors:
        shadow["color"] = color(colors[0])
    return shadow


def background(value: str) -> list[dict[str, Any]] | None:
    """Read the value of `background` as fills, the bottom one first."""
    if value == "none":
        return []
    layers = [split(layer) for layer in reversed(split(value, ","))]
    fills: list[Any] = []
    for end in (-1, 0):
        if solid := background_color(layers[0][end]):
            fills = solid
            del layers[0][end]
            break
    fills += [_layer(words) for words in layers if words]
    return None if None in fills else fills


def background_color(value: str) -> list[dict[str, Any]] | None:
    """Read a colour as one solid fill."""
    solid = color(value)
    return [{"type": "solid", "color": solid}] if solid else None


def background_image(value: str) -> list[dict[str, Any]] | None:
    """Read images and gradients as fills. A variable here would be taken for a colour, so it is not read."""
    return None if value.startswith("var(") or color(split(value, ",")[-1]) else background(value)


def _layer(words: list[str]) -> dict[str, Any] | None:
    gradient = _gradient(words[0]) if len(words) == 1 else None
    if gradient:
        return gradient
    images = [word for word in words if word.startswith("url(")]
    placing = " ".join(word for word in words if word not in images)
    fit = _FIT_WORDS.get(frozenset(split(placing.replace("/", " "))))
    if len(images) != 1 or fit in (None, "fill"):
        return None
    source, crop = split_crop(urls_in(images[0])[0])
    fill = {"type": "image", "src": source, "fit": fit}
    if crop:
        return {**fill, "crop": crop}
    return fill if source else None


def _gradient(value: str) -> dict[str, Any] | None:
    match = _GRADIENT.fullmatch(value)
    parts = split(match[2], ",") if match else []
    if not match or not parts:
        return None
    fill: dict[str, Any] = {"type": match[1]}
    if not color(split(parts[0])[0]):
        head = parts.pop(0)
        if match[1] == "radial":
            fill["shape"] = head
        else:
            fill["angle"] = _DIRECTIONS.get(head, degrees(head))
            if fill["angle"] is None:
                return None
    stops = _stops(parts)
    return {**fill, "stops": stops} if stops else None


def _stops(written: list[str]) -> list[dict[str, Any]] | None:
    stops: list[dict[str, Any]] = []
    for first, *places in map(split, written):
        stop_color = color(first)
        if not stop_color:
            return None
        if not places:
            stops.append({"color": stop_color})
        for place in places:
            percent = number(place.removesuffix("%"))
            if percent is not None:
                stops.append({"color": stop_color, "position": tidy(round(percent / 100, 8))})
            elif isinstance(length(place), str):
                stops.append({"color": stop_color, "position": place})
            else:
                return None  # The field reads a bare number as a fraction, so it cannot hold pixels.
    return stops if len(stops) > 1 else None
