"""Reads the kit from the files in `kit/`."""

from __future__ import annotations

import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from centina_lab.core.components.names import hyphenated, tag_for
from centina_lab.features.assets.icons import icon_svg

_FOLDER = Path(__file__).with_name("kit")
_GROUP_FILES = ("forms", "data", "feedback", "navigation", "layout")
"""In the order that they are defined. A component can use those before it."""
ICONS = "Icons"
_LUCIDE_NAMES = {
    "bell": "bell",
    "calendar": "calendar",
    "card": "credit-card",
    "chart": "chart-column",
    "check": "check",
    "chevron down": "chevron-down",
    "chevron right": "chevron-right",
    "close": "x",
    "download": "download",
    "edit": "pencil",
    "file": "file-text",
    "folder": "folder",
    "home": "house",
    "inbox": "inbox",
    "info": "info",
    "layers": "layers",
    "more": "ellipsis",
    "plus": "plus",
    "search": "search",
    "settings": "settings",
    "trash": "trash-2",
    "users": "users",
    "warning": "triangle-alert",
}


@dataclass(frozen=True)
class KitComponent:
    """What defines one component, and how the kit's page shows it."""

    name: str
    group: str
    html: str
    description: str = ""
    props: dict[str, Any] = field(default_factory=dict)
    example: str = ""
    """Instances that stand beside the main."""
    width: str = "100%"
    """The width of the box that holds the main."""
    wide: bool = False
    """Whether it needs the whole width of its frame."""

    @property
    def key(self) -> str:
        """The main's key, by which it is known after a rename."""
        return f"starter-kit-{hyphenated(self.name)}"

    @property
    def tag(self) -> str:
        """The tag that the kit's own markup has for it."""
        return tag_for(self.name)


def read(name: str) -> str:
    """The text of one of the kit's files."""
    return (_FOLDER / name).read_text(encoding="utf-8")


@cache
def theme() -> dict[str, dict[str, Any]]:
    """The `variables`, and the `text` and `effect` styles, as their tools take them."""
    return tomllib.loads(read("theme.toml"))


@cache
def components() -> list[KitComponent]:
    """Every component, each after those that it uses."""
    found = [_icon(name, lucide_name) for name, lucide_name in _LUCIDE_NAMES.items()]
    for file in _GROUP_FILES:
        group = tomllib.loads(read(f"{file}.toml"))
        for entry in group["components"]:
            sheets = "".join(map(read, ["base.css", *entry.pop("sheets", [])]))
            entry["html"] = f"<style>{sheets}</style>{entry['html']}"
            found.append(KitComponent(group=group["name"], **entry))
    return found


def _icon(name: str, lucide_name: str) -> KitComponent:
    own = '<svg aria-hidden="true" style="display: block; flex: none; width: 18px; height: 18px"'
    return KitComponent(f"Icon/{name.capitalize()}", ICONS, icon_svg(lucide_name).replace("<svg", own), width="auto")
