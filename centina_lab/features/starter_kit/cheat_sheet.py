"""Describes the kit as a design has it, in few enough words for one reply."""

from __future__ import annotations

from typing_extensions import TypedDict

from centina_lab.core.components.names import tag_for
from centina_lab.core.components.values import PropInfo, describe_props
from centina_lab.core.model.instances import slots_of
from centina_lab.core.model.shared_styles import SORTS, declaration_for
from centina_lab.core.model.variables import css_name
from centina_lab.features.starter_kit.contents import ICONS, components, read, theme
from centina_lab.features.starter_kit.naming import Naming, kit_mains
from centina_lab.features.starter_kit.theme import found
from centina_lab.plugins import Records


class CheatSheet(TypedDict):
    """How to build with the kit."""

    guide: str
    example: str
    components: dict[str, str]
    """By tag: the props, the slots and what it is for."""
    icons: str
    variables: str
    styles: str


def cheat_sheet(records: Records) -> CheatSheet:
    """Describe the kit, with the names, props and slots that it has after any edits."""
    mains = kit_mains(records)
    tags = {key: tag_for(records[id]["name"]) for key, id in mains.items()}
    present = [each for each in components() if each.key in mains]
    variables = (found(records, name) for name in theme()["variables"])
    styles = (found(records, sort.stored_name(name)) for sort in SORTS.values() for name in theme()[sort.kind])
    return {
        "guide": " ".join(read("guide.txt").split()),
        "example": Naming(records).markup("".join(line.strip() for line in read("example.html").splitlines())),
        "components": {tags[each.key]: _summary(records, mains[each.key]) for each in present if each.group != ICONS},
        "icons": " ".join(tags[each.key] for each in present if each.group == ICONS),
        "variables": " ".join(sorted(css_name(each["name"]) for each in variables if each)),
        "styles": "; ".join(declaration_for(each) for each in styles if each),
    }


def _summary(records: Records, main: str) -> str:
    props = [_prop(name, prop) for name, prop in describe_props(records, main).items()]
    slots = [f"[{name}]" for name in slots_of(records, main)]
    parts = " ".join([*props, *slots]), records[main].get("componentDescription")
    return " — ".join(filter(None, parts))


def _prop(name: str, prop: PropInfo) -> str:
    values = {"choice": "=" + "|".join(prop.get("options", [])), "switch": "?", "swap": "=ICON", "image": "=URL"}
    return name + values.get(prop["type"], "")
