"""Splits a shadow, a gradient, a transform or a filter into the utilities that Tailwind builds it from."""

from __future__ import annotations

import re
from collections.abc import Callable

from centina_lab.core.markup.css_text import split
from centina_lab.core.markup.shorthands import GLOBAL_KEYWORDS
from centina_lab.features.exporter.code.tailwind.defaults import comparable, scale
from centina_lab.features.exporter.code.tailwind.theme import Theme
from centina_lab.features.exporter.code.tailwind.utilities import color_utility, is_writable, spacing_utility, utility

Parts = dict[str, str]
"""The utility for each part of a value."""

AT_REST = frozenset(
    """shadow-none shadow-initial ring-0 ring-offset-0 ring-current ring-offset-white from-0% via-50% to-100%
    translate-x-0 translate-y-0 rotate-0 scale-100 scale-x-100 scale-y-100 blur-none brightness-100 contrast-100
    grayscale-0 hue-rotate-0 invert-0 saturate-100 sepia-0 drop-shadow-none""".split()  # noqa: SIM905
)
"""The utilities that say what a part is when no class sets it."""

_RING = re.compile(r"(inset )?0 0 0 (\d+)px (.+)")
_COLOR = re.compile(
    r"#[\da-f]+|(?!inset|inherit)[a-z]+|var\(--[\w-]+\)|(rgba?|hsla?|oklch|oklab|color-mix)\(.*\)", re.IGNORECASE
)
_LEGACY_COLOR = re.compile(r"#[\da-f]+|(?!currentcolor)[a-z]+|(rgba?|hsla?)\((?!from).*\)", re.IGNORECASE)
_DIRECTION = re.compile(r"(?:to (top|bottom)? ?(left|right)?|(\d+)deg)(?: in (oklab|oklch|srgb|hsl))?")
_CALL = re.compile(r"([a-zA-Z-]+)\((.*)\)")
_FILTERS = {
    "blur": "none",
    "brightness": "100",
    "contrast": "100",
    "grayscale": "0",
    "hue-rotate": "0",
    "invert": "0",
    "saturate": "100",
    "sepia": "0",
    "drop-shadow": "none",
}
"""In the order in which Tailwind applies them, each with the value that does nothing."""


def _shadow(value: str, theme: Theme) -> Parts | None:
    layers = [] if value == "none" else split(value, ",")
    rings: list[re.Match[str]] = []
    while layers and len(rings) < 2 and (ring := _RING.fullmatch(layers[0])) and _is_color(ring[3]):
        rings.append(ring)
        layers.pop(0)
    parts = {"ring": "ring-0", "ring-offset": "ring-offset-0"}
    if rings:
        offset = int(rings[0][2]) if len(rings) == 2 else 0
        if rings[0][1] != rings[-1][1] or int(rings[-1][2]) <= offset:
            return None
        parts = {"ring": f"ring-{int(rings[-1][2]) - offset}", "ring-color": color_utility("ring", rings[-1][3], theme)}
        parts["ring-offset"] = f"ring-offset-{offset}"
        parts |= {"ring-offset-color": color_utility("ring-offset", rings[0][3], theme)} if offset else {}
        parts["ring-side"] = "ring-inset" if rings[0][1] else ""
    rest = ", ".join(layers) or "none"
    if tinted := _tinted_shadow(layers, theme):
        return tinted | parts
    if rest in GLOBAL_KEYWORDS or not is_writable("box-shadow", rest):
        return None
    return {"shadow": utility("box-shadow", rest, theme), "shadow-color": "shadow-initial", **parts}


def _tinted_shadow(layers: list[str], theme: Theme) -> Parts | None:
    """Find one of Tailwind's shadows in another colour."""
    colors = {split(each)[-1] for each in layers}
    if len(colors) != 1 or comparable(", ".join(layers)) in scale("shadow") or not _is_color(color := colors.pop()):
        return None
    shape = [split(comparable(each))[:-1] for each in layers]
    for known in scale("shadow"):
        if shape == [split(each)[:-1] for each in split(known, ",")] and (key := theme.key_of("shadow", known)):
            tint = color_utility("shadow", color, theme)
            return {
                "shadow": f"shadow-{key}",
                "shadow-color": re.sub(r"^shadow-([\[(])(?!color:)", r"shadow-\1color:", tint),
            }
    return None


def _is_color(value: str) -> bool:
    return len(split(value)) == 1 and bool(_COLOR.fullmatch(value)) and is_writable("color", value)


def _gradient(value: str, theme: Theme) -> Parts | None:
    call = _CALL.fullmatch(value) if len(split(value, ",")) == 1 else None
    if not call or call[1] != "linear-gradient":
        return None
    first, *items = split(call[2], ",")
    direction, stops = _DIRECTION.fullmatch(first), [split(each) for each in items]
    if not direction or len(stops) not in (2, 3) or not all(_is_color(each[0]) for each in stops):
        return None
    # A gradient that names no colour space mixes in sRGB only if all its colours are of the old kinds.
    space = direction[4] or ("srgb" if all(_LEGACY_COLOR.fullmatch(each[0]) for each in stops) else "")
    is_placed = [len(each) > 1 for each in stops]
    if not space or (len(stops) == 3 and any(is_placed) and not is_placed[1]):
        return None
    way = direction[3] or "to-" + "".join(each[0] for each in direction.groups()[:2] if each)
    parts = {"direction": f"bg-linear-{way}" + f"/{space}" * (space != "oklab"), "via": ""}
    places = {"from": "0%", "via": "50%", "to": "100%"} if len(stops) == 3 else {"from": "0%", "to": "100%"}
    for (prefix, usual), (color, *place) in zip(places.items(), stops, strict=True):
        if place and not re.fullmatch(r"\d+%", " ".join(place)):
            return None
        parts.pop(prefix, None)
        parts |= {prefix: color_utility(prefix, color, theme), f"{prefix}-at": f"{prefix}-{(*place, usual)[0]}"}
    return parts


def _translate(value: str, theme: Theme) -> Parts | None:
    sizes = split(value)
    if len(sizes) > 2 or not is_writable("translate", value) or not all(re.match(r"[-\d.]|calc", x) for x in sizes):
        return None
    pairs = zip("xy", (*sizes, "0"), strict=False)
    return {axis: spacing_utility(f"translate-{axis}", size, theme) for axis, size in pairs}


def _percent(value: str) -> str | None:
    number = re.fullmatch(r"(\d*\.?\d+)(%?)", value)
    amount = round(float(number[1]) * (1 if number[2] else 100), 6) if number else 0.5
    return f"{amount:.0f}" if amount.is_integer() else None


def _scale(value: str, theme: Theme) -> Parts | None:
    amounts = [_percent(each) for each in split(value)]
    if None in amounts or len(amounts) > 2:
        return None
    return {"scale-x": f"scale-x-{amounts[0]}", "scale-y": f"scale-y-{amounts[-1]}"}


def _transform(value: str, theme: Theme) -> Parts | None:
    """Read a transform as Tailwind 3 writes it, in the order in which `translate`, `rotate` and `scale` apply."""
    calls = [_CALL.fullmatch(each) for each in split(value)]
    steps = {each[1].lower(): each[2] for each in calls if each}
    if len(steps) < len(calls) or [*steps] != [x for x in ("translate", "rotate", "scalex", "scaley") if x in steps]:
        return None
    moved = _translate(" ".join(split(steps.get("translate", "0"), ",")), theme)
    scaled = _scale(f"{steps.get('scalex', 1)} {steps.get('scaley', 1)}", theme)
    angle = re.fullmatch(r"(-?)(\d+)(deg)?", steps.get("rotate", "0"))
    return moved and scaled and angle and {**moved, **scaled, "rotate": f"{angle[1]}rotate-{angle[2]}"}


def _filter(value: str, theme: Theme) -> Parts | None:
    calls = [_CALL.fullmatch(each) for each in split(value) if each != "none"]
    steps = {each[1]: each[2] for each in calls if each}
    if len(steps) < len(calls) or [*steps] != [each for each in _FILTERS if each in steps]:
        return None
    parts = {name: f"{name}-{idle}" for name, idle in _FILTERS.items()}
    for name, amount in steps.items():
        if name in ("blur", "drop-shadow"):
            key = theme.key_of(name, amount)
        else:
            key = amount.removesuffix("deg") if re.fullmatch(r"\d+deg", amount) else _percent(amount)
        if key is None:
            return None
        parts[name] = name if key == "100" and name in ("grayscale", "invert", "sepia") else f"{name}-{key}"
    return parts


def _backdrop_filter(value: str, theme: Theme) -> Parts | None:
    parts = None if "drop-shadow" in value else _filter(value, theme)
    return parts and {name: f"backdrop-{each}" for name, each in parts.items() if name != "drop-shadow"}


SPLITTERS: dict[str, Callable[[str, Theme], Parts | None]] = {
    "box-shadow": _shadow,
    "background-image": _gradient,
    "translate": _translate,
    "scale": _scale,
    "transform": _transform,
    "filter": _filter,
    "backdrop-filter": _backdrop_filter,
}
"""For each property, what gives the parts of a value, or `None` if Tailwind builds no such value. A part that is empty
has no utility that takes it back, so all of an element's values must agree on it."""
