"""Names declarations as classes of an app's own Tailwind, in version 3 or 4."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache
from math import ceil, floor, inf

from centina_lab.core.markup.css_text import Declaration
from centina_lab.core.markup.variant_order import width_range
from centina_lab.core.model.variables import alias_in
from centina_lab.features.exporter.code.tailwind.defaults import default_theme, pixels
from centina_lab.features.exporter.code.tailwind.theme import Theme
from centina_lab.features.exporter.code.tailwind.utilities import is_writable, joined_sides, rank, utility
from centina_lab.features.exporter.code.tailwind.variants import variant_of
from centina_lab.features.running_apps.origins.records import origin_of
from centina_lab.features.running_apps.origins.tailwind import NAMESPACES
from centina_lab.features.running_apps.origins.values import Inherited, inherited_at, plain, resolved
from centina_lab.plugins import Records

_STEPS_OF_VERSION_3 = {
    r"z": {0, 10, 20, 30, 40, 50},
    r"opacity": {*range(0, 101, 5)},
    r"border(-[xytrblse])?|outline(-offset)?|underline-offset": {0, 1, 2, 4, 8},
    r"duration": {0, 75, 100, 150, 200, 300, 500, 700, 1000},
    r"rotate": {0, 1, 2, 3, 6, 12, 45, 90, 180},
    r"order|grid-(cols|rows)|(col|row)-(span|start|end)": {*range(1, 13)},
    r"grow|shrink": {0},
    r"flex": {1},
    r"col|row": set[int](),
    r"leading": {*range(3, 11)},
}
"""Version 4 takes any number after these."""
_ONLY_IN_VERSION_4 = re.compile(r"wrap-.*|-?translate-1/2|outline-(solid|none)|((min-)?w|basis)-\d?(xs|sm|md|lg|xl)")
_UNWRITABLE = re.compile(r"""["'\\\[\]_{};]|url\(""")


class AppTheme(Theme):
    """The theme of a captured app, as it holds at one node. Unlike an export's theme, nothing is added to it."""

    def __init__(self, version: int, own: Mapping[str, str], prefix: str, inherited: Inherited) -> None:
        super().__init__((), ())
        self.version = version
        self.prefix = prefix
        entries = dict(default_theme(version))
        for name, value in own.items():
            if name.endswith("*"):
                entries = {key: each for key, each in entries.items() if not key.startswith(name[:-1])}
            entries[name] = value
        # The app's own names come first, where two have one value.
        in_order = {name: entries[name] for name in (*own, *entries) if name in entries}
        self.entries = {name: value for name, value in in_order.items() if value != "initial"}
        self._known = {**self.entries, **inherited}
        self._scale = cache(self._read_scale)

    def key_of(self, namespace: str, value: str) -> str | None:
        """Return the key that a value has in a namespace, such as `brand` for a colour."""
        keys = self._scale(namespace)
        filled = self.filled(namespace, value)
        if not self.uses_rem and filled.endswith("px") and namespace != "breakpoint":
            return None
        key = keys.get(value) or keys.get(plain(namespace, filled))
        return key or (self._multiple(filled) if namespace == "spacing" else None)

    def own_key(self, namespace: str, value: str) -> str | None:
        """Return the same, since all of the theme is the app's own."""
        return self.key_of(namespace, value)

    def filled(self, name: str, value: str) -> str:
        """Return a value without its variables."""
        return resolved(name, value, self._known)

    def line_height_with(self, size: str) -> str | None:
        """Return the line height that the class for a font size brings, if it brings one."""
        own = self.entries.get(f"--text-{self.key_of('text', size)}--line-height")
        return own and self.filled("line-height", own)

    def variants(self, on: str, when: str) -> str | None:
        """Return what comes before a class for a state and a condition, such as `md:hover:`."""
        widths = width_range(when)
        rest = variant_of(on, "" if widths else when)
        if rest is None:
            return None
        limits = []
        if widths and widths.low:
            low = f"{ceil(widths.low)}px"
            limits.append(self.key_of("breakpoint", low) or f"min-[{low}]")
        if widths and widths.high < inf:
            high = f"{floor(widths.high) + 1}px"
            limits.append(f"max-{self.key_of('breakpoint', high) or f'[{high}]'}")
        return "".join(f"{each}:" for each in limits) + rest.prefix

    def classes(self, css: Mapping[str, str], variants: str = "") -> tuple[list[str], list[Declaration]]:
        """Return the classes for some longhands, and the declarations that no class can say."""
        own = [(name, self._as_named(name, value)) for name, value in css.items()]
        found, left = [], []
        for name, value in sorted(joined_sides(own, is_horizontal=True), key=lambda x: (rank(x), "-block" in x[0])):
            is_themed = name == "font-family" and self.key_of("font", value)
            if is_themed or (name == "content" and is_writable(name, value)) or not _UNWRITABLE.search(value):
                found.append(self._prefixed(variants, self._class(name, value)))
            else:
                left.append((name, value))
        return found, left

    def _read_scale(self, namespace: str) -> dict[str, str]:
        """Return the keys of a namespace by their values, and by the variables that hold those."""
        keys: dict[str, str] = {}
        for name, value in self.entries.items():
            owner = next((each for each in (*NAMESPACES, "text-shadow") if name.startswith(f"--{each}-")), None)
            key = name.removeprefix(f"--{namespace}-")
            if owner == namespace and "--" not in key and not name.startswith("--text-shadow-"):
                variables = [f"var({name})", *([value] if alias_in(value) else [])]
                for spelling in (*variables, plain(namespace, self.filled(namespace, value))):
                    keys.setdefault(spelling, key)
        return keys

    def _multiple(self, value: str) -> str | None:
        """Return a length as whole or half steps of version 4's spacing."""
        size, step = pixels(value), pixels(self.entries.get("--spacing", ""))
        if size in (0, 1):
            return "px" if size else "0"
        return f"{size / step:g}" if size and step and not (2 * size / step) % 1 else None

    def _as_named(self, name: str, value: str) -> str:
        """Return a value with only the variables that the theme has a name for."""
        is_named = alias_in(value) and any(value in self._scale(namespace) for namespace in NAMESPACES)
        return value if is_named else self.filled(name, value)

    def _class(self, name: str, value: str) -> str:
        written = utility(name, value, self).replace("-DEFAULT", "")
        if self.version == 4:
            return written
        arbitrary = re.sub(r"\s+", "_", value)
        if numbered := re.fullmatch(r"-?([a-z-]+)-([\d.]+)", written):
            for prefixes, steps in _STEPS_OF_VERSION_3.items():
                if re.fullmatch(prefixes, numbered[1]) and float(numbered[2]) not in steps:
                    return f"{numbered[1].removesuffix('-span')}-[{arbitrary}]"
        if _ONLY_IN_VERSION_4.fullmatch(written):
            return f"[{name}:{arbitrary}]"
        written = re.sub(r"/(\d?[1-46-9])$", r"/[\1%]", written) if name.endswith("color") else written
        return re.sub(r"-\(([a-z-]+:)?(--[\w-]+)\)$", r"-[\1var(\2)]", written)

    def _prefixed(self, variants: str, name: str) -> str:
        if self.prefix.endswith(":"):
            return self.prefix + variants + name
        return variants + (name if name.startswith("[") else re.sub(r"^-?", lambda sign: sign[0] + self.prefix, name))


def theme_at(records: Records, id: str) -> AppTheme | None:
    """Return the Tailwind theme of the captured app that a node lies in, if that uses Tailwind."""
    lineage = [records[each] for each in records.lineage(id)]
    tailwind = next(filter(None, (origin_of(record).get("tailwind") for record in lineage)), None)
    if tailwind is None:
        return None
    theme = AppTheme(tailwind["version"], tailwind["theme"], tailwind.get("prefix", ""), inherited_at(records, id))
    root_sizes = (record.get("textStyle.fontSize", 16) for record in lineage if record.get("tag") == "html")
    theme.uses_rem = all(size in (16, "100%", "1rem", "1em") for size in root_sizes)
    return theme
