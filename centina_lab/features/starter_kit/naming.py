"""Fits the kit's markup to a design, in which its components and styles may have other names."""

from __future__ import annotations

import re
from itertools import chain, count

from centina_lab.core.components.names import loose, tag_for
from centina_lab.core.components.values import mains_by_name
from centina_lab.core.model.messages import name_some
from centina_lab.features.starter_kit.contents import KitComponent, components
from centina_lab.plugins import MessageType, Records

_TAG = re.compile(r"(?<![\w-])x-[a-z]+(?:-[a-z]+)*")
_ICON_VALUE = re.compile(r'(?<=icon=")icon-[a-z-]+')

NAMES_TAKEN = MessageType(
    "kit-names-taken",
    agent="The design has its own {names}, and keeps them. The kit's are {tags}.",
    person="The design has its own {names}, and keeps them. The kit's have “Kit” before their names.",
)


def kit_mains(records: Records) -> dict[str, str]:
    """The main of each of the kit's components that a design has, by key. Its own come before those of libraries."""
    keys = {each.key for each in components()}
    ids = sorted(records.ids("component"), key=lambda id: ("library" not in records[records.page_of(id)], id))
    return {records[id]["componentKey"]: id for id in ids if records[id]["componentKey"] in keys}


class Naming:
    """The name that each of the kit's components has in a design, or will get there."""

    def __init__(self, records: Records) -> None:
        present = kit_mains(records)
        taken = mains_by_name(records)
        self.missing = [each for each in components() if each.key not in present]
        self._names: dict[str, str] = {}
        for each in components():
            prefixed = f"Kit {each.name[0].lower()}{each.name[1:]}"
            choices = chain([each.name, prefixed], (f"{prefixed} {number}" for number in count(2)))
            free = next(name for name in choices if loose(name) not in taken)
            self._names[each.tag] = records[present[each.key]]["name"] if each.key in present else free

    def name(self, component: KitComponent) -> str:
        """A component's name in the design."""
        return self._names[component.tag]

    def markup(self, html: str) -> str:
        """Some of the kit's markup, with the tags and the icons that the design has for them."""
        html = _ICON_VALUE.sub(lambda icon: self._tag(f"x-{icon[0]}").removeprefix("x-"), html)
        return _TAG.sub(lambda tag: self._tag(tag[0]), html)

    def props(self, component: KitComponent) -> dict[str, object]:
        """A component's props. The default of a swap is the name of another component."""
        return {
            name: self._names.get(tag_for(default), default) if name in ("icon", "logo") else default
            for name, default in component.props.items()
        }

    def warnings(self) -> list[str]:
        """Say which new components give way to the design's own."""
        moved = [each for each in self.missing if self.name(each) != each.name]
        if not moved:
            return []
        tags = name_some((self._tag(each.tag) for each in moved), quotes="<>")
        return [NAMES_TAKEN(names=name_some(each.name for each in moved), tags=tags)]

    def _tag(self, tag: str) -> str:
        return tag_for(self._names[tag]) if tag in self._names else tag
