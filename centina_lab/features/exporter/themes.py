"""Writes variables into exported code: custom properties for every mode, which `data-theme` chooses among."""

from __future__ import annotations

import re
from collections import Counter

from centina_lab.core.markup.css_text import quoted, variables_in
from centina_lab.core.markup.themes import declarations
from centina_lab.core.model import variables
from centina_lab.core.model.document import Records
from centina_lab.core.model.records import Record
from centina_lab.features.exporter.styles import rule
from centina_lab.features.exporter.tree import Element

_ANY_THEME = ":where(:root, [data-theme])"
"""It weighs nothing, so the rules of several exports may come in any order."""


def apply(records: Records, top: Element, id: str, definitions: list[Record]) -> list[str]:
    """Mark the elements that pick a mode, and return the rules of the variables that the tree of node `id` uses."""
    used = used_by(records, top, definitions)
    mark_modes(records, top, id, used)
    return rules(records, used)


def used_by(records: Records, top: Element, definitions: list[Record]) -> list[Record]:
    """Return the variables and the shared styles that a tree and its named rules use."""
    values = {value for each in top.walk() for _, value in (*each.declarations(), *each.attrs.items())}
    names = {name for value in values for name in variables_in(value)}
    return variables.variables_behind(records, names.union(*map(variables.names_in, definitions)))


def mark_modes(records: Records, top: Element, id: str | None, used: list[Record]) -> None:
    """Give `data-theme` to the elements that pick a mode. With an `id`, the top gets the modes that hold there."""
    homes = _collections_with_modes(records, used)
    for element in top.walk() if homes else ():
        is_top = element is top and id is not None
        if is_top or (element.node and element.node != id and "modes" in records[element.node]):
            modes = variables.modes_at(records, id if is_top else element.node)
            words = [_word(homes, each, modes) for each in homes if modes[each["name"]] != each["modes"][0]]
            if words or not is_top:
                element.attrs["data-theme"] = " ".join(dict.fromkeys(words)) or _slug(homes[0]["modes"][0])


def rules(records: Records, used: list[Record], root: str = _ANY_THEME) -> list[str]:
    """Return the rules that declare some variables: one for `root`, and one for each further mode."""
    homes = _collections_with_modes(records, used)
    sharing = Counter(_slug(mode) for each in homes for mode in each["modes"][1:])
    defaults = declarations(records, used, {})
    written = [rule(root, defaults)] if defaults else []
    for home in homes:
        for mode in home["modes"][1:]:
            own = [each for each in used if each["collection"] == home["name"] and f"values.{mode}" in each]
            words = [_slug(mode)]
            if sharing[_slug(mode)] > 1:
                words.append(_slug(f"{home['name']} {mode}"))
            if css := declarations(records, own, {home["name"]: mode}):
                written.append(rule(",\n".join(f"[data-theme~={quoted(word)}]" for word in words), css))
    return written


def _collections_with_modes(records: Records, used: list[Record]) -> list[Record]:
    names = {each["collection"] for each in used}
    return [each for each in variables.collections(records) if each["name"] in names and len(each["modes"]) > 1]


def _word(homes: list[Record], home: Record, modes: variables.Modes) -> str:
    """Return the word that picks a collection's mode.

    It is `dark`, or `brand-dark` where another collection that has such a mode is not in it.
    """
    word = _slug(modes[home["name"]])
    agree = all(_slug(modes[each["name"]]) == word for each in homes if word in map(_slug, each["modes"][1:]))
    return word if agree else _slug(f"{home['name']} {modes[home['name']]}")


def _slug(name: str) -> str:
    return re.sub(r"\W+", "-", name.casefold()).strip("-") or "mode"
