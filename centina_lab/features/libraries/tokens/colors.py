"""Converts colours between CSS and the format's objects, and applies Tokens Studio's modifiers."""

from __future__ import annotations

from functools import lru_cache

from coloraide import Color

from centina_lab.core.model.values import brief, tidy
from centina_lab.features.libraries.tokens.tree import Json

_SPACES = frozenset(
    {"srgb", "srgb-linear", "display-p3", "a98-rgb", "prophoto-rgb", "rec2020", "xyz-d65", "xyz-d50"}
    | {"oklch", "oklab", "lch", "lab"}
)
_MODIFIER_SPACES = {"srgb": "srgb", "hsl": "hsl", "lch": "lch", "p3": "display-p3"}


def parsed(text: str) -> Color:
    """Read a CSS colour, or raise `ValueError`."""
    match = Color.match(text.strip(), fullmatch=True)
    if match is None:
        raise ValueError(f"{brief(text)} is not a colour")
    return match.color


def as_css(color: Color) -> str:
    """Write a colour: in hex if it is one of sRGB."""
    return color.convert("srgb").to_string(hex=True) if color.space() in ("srgb", "hsl", "hwb") else color.to_string()


@lru_cache(maxsize=8192)
def from_components(space: str, components: tuple[float, ...], alpha: float) -> str:
    """Return the CSS for a colour as the format gives it."""
    if space not in (*_SPACES, "hsl", "hwb") or len(components) != 3:
        raise ValueError(f"{brief(space)} with {len(components)} components is no colour space of the format")
    if space in ("hsl", "hwb"):
        components = (components[0], components[1] / 100, components[2] / 100)
    return as_css(Color(space, components, alpha))


def as_token(text: str) -> Json:
    """Return a CSS colour as the format gives it, or raise `ValueError`."""
    color = parsed(text)
    color = (color if color.space() in _SPACES else color.convert("srgb")).clone().normalize(nans=False).clip()
    token: Json = {"colorSpace": color.space(), "components": [tidy(round(each, 5)) for each in color.coords()]}
    if color.alpha() < 1:
        token["alpha"] = round(color.alpha(), 4)
    return token | {"hex": color.convert("srgb").to_string(hex=True, alpha=False, fit="clip")}


def modified(text: str, change: str, amount: float, space: str = "srgb", other: str = "") -> str:
    """Lighten, darken or mix a colour in a colour space, or set its alpha."""
    if space not in _MODIFIER_SPACES or change not in ("lighten", "darken", "mix", "alpha"):
        raise ValueError(f"the modifier {brief(change)} in {brief(space)} is not known")
    amount = min(1, max(0, amount))
    color = parsed(text)
    if change == "alpha":
        return as_css(color.set("alpha", amount))
    color = color.convert(_MODIFIER_SPACES[space])
    if change == "mix":
        color = color.mix(parsed(other), amount, space=color.space(), premultiplied=False)
    else:
        top = 100 if space == "lch" else 1
        for channel in ("lightness",) if space in ("lch", "hsl") else ("red", "green", "blue"):
            color[channel] += amount * ((top if change == "lighten" else 0) - color[channel])
        if space == "lch":
            color["chroma"] *= 1 - amount
    return as_css(color.convert("srgb") if color.in_gamut("srgb") else color)
