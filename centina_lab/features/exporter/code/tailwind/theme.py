"""Finds the name that a value has in the theme: one of the design's variables, or a step of Tailwind's scales."""

from __future__ import annotations

import re
from collections.abc import Collection

from centina_lab.core.markup.css_text import split, unquoted
from centina_lab.core.model.variables import alias_in
from centina_lab.features.exporter.code.names import unused, words
from centina_lab.features.exporter.styles import slug


def _scale(keys: str, values: str) -> dict[str, str]:
    return dict(zip(values.split(), keys.split(), strict=True))


_SCALES = {
    "text": _scale(
        "xs sm base lg xl 2xl 3xl 4xl 5xl 6xl 7xl 8xl 9xl",
        "12px 14px 16px 18px 20px 24px 30px 36px 48px 60px 72px 96px 128px",
    ),
    "radius": _scale("xs sm md lg xl 2xl 3xl 4xl", "2px 4px 6px 8px 12px 16px 24px 32px"),
    "container": _scale(
        "3xs 2xs xs sm md lg xl 2xl 3xl 4xl 5xl 6xl 7xl",
        "256px 288px 320px 384px 448px 512px 576px 672px 768px 896px 1024px 1152px 1280px",
    ),
    "font-weight": _scale(
        "thin extralight light normal medium semibold bold extrabold black normal bold",
        "100 200 300 400 500 600 700 800 900 normal bold",
    ),
    "tracking": _scale("tighter tight normal wide wider widest", "-0.05em -0.025em 0 0.025em 0.05em 0.1em"),
    "leading": _scale("tight snug normal relaxed loose", "1.25 1.375 1.5 1.625 2"),
    "color": _scale("white white white black black black", "white #fff #ffffff black #000 #000000"),
    "blur": _scale("xs sm md lg xl 2xl 3xl", "4px 8px 12px 16px 24px 40px 64px"),
}
_IN_REM = ("text", "radius", "container")
_PREFIXES = {
    "color": "colors?|colour",
    "spacing": "spacing|space|size|gap",
    "radius": "(border-)?radius|radii|rounded",
    "text": "font-size|text|fs|size",
    "font": "font-family|font|ff",
    "font-weight": "font-weight|weight|fw",
    "leading": "line-height|leading|lh",
    "tracking": "letter-spacing|tracking",
    "shadow": "shadow|elevation",
}
"""How the name of a variable may start, in words that the utility says already."""
_BUILT_IN = words(
    """auto balance both bottom center clip collapse contain cover current dashed dotted double ellipsis end fit fixed
    full hidden inherit initial justify left local max min none nowrap pretty px repeat right screen scroll separate
    solid start top transparent wrap b e l r s t x y bl br tl tr"""
)
"""Keys that would make a utility of their own, such as `text-center`."""
_RIVALS = {"color": ("text", "shadow"), "text": ("color",), "shadow": ("color",), "font": ("font-weight",)}
"""The namespaces that share a utility's prefix."""
_DEVICES = {"phone": 700, "tablet": 1100}
_SHADOWS = words("2xs xs sm md lg xl 2xl")
_LENGTH = re.compile(r"(\d*\.?\d+)(px|rem)")


class Theme:
    """The variables that the project adds to Tailwind's theme. They are added as utilities ask for them."""

    def __init__(self, variables: Collection[str], declared: Collection[str]) -> None:
        """`variables` are the design's, and `declared` all custom properties, which may hide Tailwind's own."""
        self.entries: dict[str, str] = {}
        self.uses_rem = True
        """Whether `1rem` is 16px where the utilities will stand."""
        self._variables = variables
        self._declared = declared
        self._keys: dict[tuple[str, str], str] = {}

    def key_of(self, namespace: str, value: str) -> str | None:
        """Return the key of a value, as `brand` in `--color-brand`."""
        variable = alias_in(value)
        if variable and variable in self._variables and namespace in _PREFIXES:
            stem = re.sub(rf"^({_PREFIXES[namespace]})-", "", slug(variable, 48))
            return self._add(namespace, stem, value)
        if namespace == "font" and "var(" not in value and value not in ("inherit", "initial", "revert", "unset"):
            family = unquoted(split(value, ",")[0]).removesuffix(" Variable")
            is_system = "system" in family or family.startswith("ui-")
            return self._add(namespace, "system" if is_system and "mono" not in family else slug(family), value)
        if namespace == "spacing":
            return self._step(value)
        if namespace in _IN_REM and not self.uses_rem:
            return None
        size = pixels(value) if namespace in _IN_REM else None
        key = _SCALES.get(namespace, {}).get(value.lower() if size is None else f"{size:g}px")
        if key is None or self._is_hidden(namespace, key):
            return None
        if namespace == "text":
            # A size in the design brings no line height along.
            self.entries[f"--text-{key}--line-height"] = "initial"
        return key

    def with_breakpoints(self, prefix: str) -> str:
        """Name the upper limits in a variant that are not Tailwind's own: `max-[601px]:` becomes `max-phone:`."""

        def named(limit: re.Match[str]) -> str:
            device = next((name for name, widest in _DEVICES.items() if int(limit[1]) <= widest), "desktop")
            size = self.entries.setdefault(f"--breakpoint-{device}", f"{limit[1]}px")
            return f"max-{device}" if size == f"{limit[1]}px" else limit[0]

        return re.sub(r"max-\[(\d+)px\]", named, prefix)

    def _step(self, value: str) -> str | None:
        size = pixels(value)
        if value in ("0", "1px") or size == 0:
            key = "px" if size else "0"
        elif size is None or size % 1 or not self.uses_rem:
            return None
        else:
            key = f"{size / 4:g}"
        return None if self._is_hidden("spacing", key) or "--spacing" in self._declared else key

    def _is_hidden(self, namespace: str, key: str) -> bool:
        name = f"--{namespace}-{key}"
        # For a width, a step of the spacing wins over a container of the same name.
        is_shadowed = namespace == "container" and f"--spacing-{key}" in self.entries
        return is_shadowed or name in self.entries or name in self._declared

    def _add(self, namespace: str, stem: str, value: str) -> str:
        if (namespace, value) not in self._keys:
            rivals = _RIVALS.get(namespace, ())
            built_in = {key for each in rivals for key in _SCALES.get(each, {}).values()}
            built_in |= _BUILT_IN | (_SHADOWS if namespace == "color" else frozenset())
            if (namespace, stem) == ("radius", "full"):
                stem = "pill"
            if not stem or stem in built_in or (namespace == "color" and stem[0].isdigit()):
                stem = f"{namespace}-{stem}".strip("-").replace("text-", "size-").replace("font-", "face-")
            taken = {key for (other, _), key in self._keys.items() if other in (namespace, *rivals)}
            if not alias_in(value):
                taken |= {name.removeprefix(f"--{namespace}-") for name in self._declared}
            self._keys[namespace, value] = unused(stem, taken, "-")
            self.entries[f"--{namespace}-{self._keys[namespace, value]}"] = value
        return self._keys[namespace, value]


def pixels(value: str) -> float | None:
    """Return a length in pixels, if it is given in `px` or `rem`."""
    match = _LENGTH.fullmatch(value)
    if match is None:
        return 0 if value == "0" else None
    return float(match[1]) * (16 if match[2] == "rem" else 1)
