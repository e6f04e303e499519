"""Tailwind's own palette and scales. The editor's build takes them from the package."""

from __future__ import annotations

import json
import re
from functools import cache

from centina_lab.core.markup.css_text import split
from centina_lab.core.render.site import STATIC
from centina_lab.features.exporter.code.arithmetic import folded

_LENGTH = re.compile(r"(\d*\.?\d+)(px|rem)")
_HEX = re.compile(r"#([\da-f]{6})([\da-f]{2})?\b")
_RGB = re.compile(r"rgba?\((\d+)[ ,]+(\d+)[ ,]+(\d+)(?: ?[,/] ?(\d*\.?\d+))?\)")
_WORDS = {"white": "#ffffff", "#fff": "#ffffff", "black": "#000000", "#000": "#000000"}


@cache
def _read() -> dict[str, dict[str, str]]:
    found: dict[str, dict[str, str]] = json.loads((STATIC / "tailwind-defaults.json").read_bytes())
    return found


def pixels(value: str) -> float | None:
    """Return a length in pixels, if it is given in `px` or `rem`."""
    match = _LENGTH.fullmatch(value)
    if match is None:
        return 0 if value == "0" else None
    return float(match[1]) * (16 if match[2] == "rem" else 1)


def comparable(value: str) -> str:
    """Return one spelling for all the ways to write a value."""
    if (size := pixels(value)) is not None:
        return f"{size:g}px" if size else "0"

    def as_hex(color: re.Match[str]) -> str:
        channels = [*map(int, color.groups()[:3]), round(float(color[4] or 1) * 255 + 0.001)]
        return "#" + "".join(f"{min(each, 255):02x}" for each in channels)

    text = _RGB.sub(as_hex, " ".join(value.lower().replace("'", '"').split()))
    text = _HEX.sub(lambda color: f"#{color[1]}" if color[2] == "ff" else color[0], text)
    return _WORDS.get(text) or re.sub(r"(?<![\w.])0(px|em)\b", "0", text).replace(", ", ",")


@cache
def scale(namespace: str) -> dict[str, str]:
    """Return the keys of a namespace, such as `shadow`, by their comparable values."""
    own = re.compile(rf"--{namespace}-(?!shadow|weight)((?:(?!--).)+)")
    named = ((own.fullmatch(name), value) for name, value in reversed(_read()["theme"].items()))
    return {comparable(value): key[1] for key, value in named if key}


@cache
def default_theme(version: int) -> dict[str, str]:
    """Return the variables of version 4's own theme, or version 3's palette under such names."""
    if version == 4:
        return _read()["theme"]
    named = {**_read()["palette3"], "#ffffff": "white", "#000000": "black"}
    return {f"--color-{key}": value for value, key in named.items()}


def default_of(name: str) -> str:
    """Return a variable of the default theme."""
    return _read()["theme"][name]


def line_height_of(size: str) -> str:
    """Return the line height that comes with a text size, such as `sm`."""
    return folded("line-height", default_of(f"--text-{size}--line-height"))


def version_3_color(value: str) -> str | None:
    """Return the name that a comparable colour has in the palette of Tailwind 3."""
    return _read()["palette3"].get(value)


def transition_of(properties: str) -> str | None:
    """Return the utility for a list of properties, such as `transition-colors`."""
    return _transitions().get(_without_variables(properties))


@cache
def _transitions() -> dict[frozenset[str], str]:
    return {_without_variables(properties): name for properties, name in _read()["transitions"].items()}


def _without_variables(properties: str) -> frozenset[str]:
    return frozenset(each for each in split(properties, ",") if not each.startswith("--tw-"))


def split_opacity(color: str) -> tuple[str, str]:
    """Split a colour into an opaque one and the modifier, such as `/40`, that makes it."""
    if mix := re.fullmatch(r"color-mix\(in oklab, ?(.+) (\d+)%, ?transparent\)", color):
        return mix[1], f"/{mix[2]}"
    if (parts := _HEX.fullmatch(comparable(color))) and parts[2]:
        alpha = int(parts[2], 16)
        percent = round(alpha / 2.55)
        if abs(percent * 2.55 - alpha) < 0.51:
            return f"#{parts[1]}", f"/{percent}"
    return color, ""
