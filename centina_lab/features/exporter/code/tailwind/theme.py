"""Finds the name that a value has in the theme: one of the design's variables, or a step of Tailwind's scales."""

from __future__ import annotations

import re
from collections.abc import Collection

from centina_lab.core.markup.css_text import split, unquoted
from centina_lab.core.model.variables import alias_in
from centina_lab.features.exporter.code.names import unused, words
from centina_lab.features.exporter.code.tailwind.defaults import comparable, pixels, scale, version_3_color
from centina_lab.features.exporter.styles import slug

_WEIGHTS = {"normal": "400", "bold": "700"}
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


class Theme:
    """The variables that the project adds to Tailwind's theme. They are added as utilities ask for them."""

    def __init__(self, variables: Collection[str], declared: Collection[str]) -> None:
        """`variables` are the design's, and `declared` all custom properties, which may hide Tailwind's own."""
        self.entries: dict[str, str] = {}
        self.uses_rem = True
        """Whether `1rem` is 16px where the utilities will stand."""
        self.sizes_with_line_heights: set[str] = set()
        """The text sizes that keep Tailwind's line height. The others set none."""
        self._colors: dict[str, str] = {}
        self._variables = variables
        self._declared = declared
        self._keys: dict[tuple[str, str], str] = {}

    def key_of(self, namespace: str, value: str) -> str | None:
        """Return the key of a value, as `brand` in `--color-brand`."""
        variable = alias_in(value)
        if variable and variable in self._variables and namespace in _PREFIXES:
            stem = re.sub(rf"^({_PREFIXES[namespace]})-", "", slug(variable, 48))
            return self._add(namespace, stem, value)
        if namespace == "color":
            return self._color(comparable(value))
        if namespace == "font" and (key := self.own_key(namespace, value)):
            return key
        if namespace == "font" and "var(" not in value and value not in ("inherit", "initial", "revert", "unset"):
            family = unquoted(split(value, ",")[0]).removesuffix(" Variable")
            is_system = "system" in family or family.startswith("ui-")
            return self._add(namespace, "system" if is_system and "mono" not in family else slug(family), value)
        if namespace == "spacing":
            return self._step(value)
        key = self.own_key(namespace, _WEIGHTS.get(value, value) if namespace == "font-weight" else value)
        if key and namespace == "text":
            if key in self.sizes_with_line_heights:
                return None
            self.entries[f"--text-{key}--line-height"] = "initial"
        return key

    def own_key(self, namespace: str, value: str) -> str | None:
        """Return the key of a value in Tailwind's own theme, unless the design has taken it."""
        key = scale(namespace).get(comparable(value))
        is_scaled = namespace in _IN_REM and not self.uses_rem
        return None if key is None or is_scaled or self._is_hidden(namespace, key) else key

    def size_with_line_height(self, value: str) -> str | None:
        """Return the key of a font size, if its utility sets a line height too."""
        key = self.own_key("text", value)
        return key if key in self.sizes_with_line_heights else None

    def _color(self, value: str) -> str | None:
        """Name a colour of the palette. One of Tailwind 3 goes in the theme, since version 4 has other shades."""
        key = scale("color").get(value) or version_3_color(value)
        if key and key not in self._colors and not self._is_hidden("color", key):
            self._colors[key] = value
            if value not in scale("color"):
                self.entries[f"--color-{key}"] = value
        return key if key and self._colors.get(key) == value else None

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
            built_in = {key for each in rivals for key in scale(each).values()}
            built_in |= _BUILT_IN
            if (namespace, stem) == ("radius", "full"):
                stem = "pill"
            if not stem or stem in built_in or (namespace == "color" and stem[0].isdigit()):
                stem = f"{namespace}-{stem}".strip("-").replace("text-", "size-").replace("font-", "face-")
            taken = {key for (other, _), key in self._keys.items() if other in (namespace, *rivals)}
            if namespace == "color":
                taken |= self._colors.keys()
            if not alias_in(value):
                taken |= {*scale(namespace).values()}
                taken |= {name.removeprefix(f"--{namespace}-") for name in self._declared}
            self._keys[namespace, value] = unused(stem, taken, "-")
            self.entries[f"--{namespace}-{self._keys[namespace, value]}"] = value
        return self._keys[namespace, value]
