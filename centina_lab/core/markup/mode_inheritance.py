"""Works out the inherited CSS that a node which picks a mode has to declare again.

CSS inherits a property after its variables have been filled in. Without this, the text on a dark card would keep the
colour that its screen has in the light mode.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from centina_lab.core.markup import mapping
from centina_lab.core.markup.css_text import variables_in
from centina_lab.core.markup.longhands import is_inherited, overlaps
from centina_lab.core.model import variables
from centina_lab.core.model.document import Records
from centina_lab.core.model.records import Record, group_of

_RELATIVE = re.compile(r"\d(em|ex|ch|%)|larger|smaller")
_FORM_CONTROLS = ("button", "input", "select", "textarea")
_BROWSER_STYLES = {
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), ("font-size", "font-weight")),
    **dict.fromkeys(("b", "strong", "th"), ("font-weight",)),
    **dict.fromkeys(("small", "sub", "sup"), ("font-size",)),
    **dict.fromkeys(("pre", "code", "kbd", "samp"), ("font-family",)),
    **dict.fromkeys(("i", "em", "cite", "address"), ("font-style",)),
    **dict.fromkeys(("mark", "dialog", "hr"), ("color",)),
    **dict.fromkeys(
        _FORM_CONTROLS, ("color", "font", "letter-spacing", "word-spacing", "text-shadow", "text-transform")
    ),
}
"""The inherited properties that a browser's own style sheet sets on an element, which ends their inheritance."""
_PASSED_FIELDS = ("textStyle.", "style.rawCss", "attrs.", "variants", "tag", "modes", "place")


class Inherited(NamedTuple):
    """A declaration that reaches a node from an ancestor, perhaps only under a condition."""

    when: str
    name: str
    value: str


def may_change_inheritance(old: Record, new: Record) -> bool:
    """Whether an edit to a node may change what the nodes that pick a mode have to declare."""
    # In a drawing, fills and borders are inherited too.
    passed = (*_PASSED_FIELDS, "style.") if new["type"] == "svg" else _PASSED_FIELDS
    return any(old.get(name) != new.get(name) for name in old.keys() | new.keys() if name.startswith(passed))


class ModeInheritance:
    """Answers for the nodes of one state, and reads each ancestor once."""

    def __init__(self, records: Records) -> None:
        self._records = records
        self._declared: dict[str, list[Inherited]] = {}

    def to_repeat(self, id: str) -> list[Inherited]:
        """Return what a node inherits that depends on a mode, in the order of the cascade."""
        inherited = list(self._inherited(id))[::-1]
        repeated: set[str] = set()
        while more := {each.name for each in inherited if self._follows_mode(each, repeated)} - repeated:
            repeated |= more
        return [each for each in inherited if each.name in repeated]

    def declares(self, id: str, name: str) -> bool:
        """Return whether a node has a declaration of its own for a property, if only `inherit`."""
        return any(overlaps(name, each.name) for each in self._declarations(id) if not each.when)

    def _inherited(self, id: str) -> Iterator[Inherited]:
        """Yield the declarations that reach a node from above, the strongest first."""
        closed: list[str] = []
        for holder in self._records.lineage(id)[:-1]:
            passed_on = []
            for each in reversed(self._declarations(holder)):
                if each.value in ("inherit", "unset") or (each.name, each.value.lower()) == ("color", "currentcolor"):
                    passed_on.append(each.name)
                elif not any(overlaps(each.name, name) for name in closed):
                    if holder != id:
                        yield each
                    if not each.when:
                        closed.append(each.name)
            closed += (name for name in browser_styles(self._records[holder]) if not _covers(passed_on, name))

    def _declarations(self, id: str) -> list[Inherited]:
        if id not in self._declared:
            record = self._records[id]
            attributes = group_of(record, "attrs").items() if record["type"] == "svg" else ()
            found = [Inherited("", *each) for each in (*attributes, *mapping.declarations(record, "block"))]
            found += [Inherited(when, *each) for on, when, css in mapping.variants_of(record) if not on for each in css]
            self._declared[id] = [each for each in found if is_inherited(each.name)]
        return self._declared[id]

    def _follows_mode(self, declaration: Inherited, repeated: set[str]) -> bool:
        names = variables_in(declaration.value)
        used = variables.variables_behind(self._records, names)
        if declaration.name in ("font", "font-size"):
            # A relative size would be applied to itself a second time.
            values = (declaration.value, *(value for each in used for value in group_of(each, "values").values()))
            of_styles = (each.get("textStyle.fontSize") for each in used)
            if any(_RELATIVE.search(str(value)) for value in (*values, *of_styles)):
                return False
        return not repeated.isdisjoint(names) or any(len(variables.modes_of(self._records, each)) > 1 for each in used)


def browser_styles(record: Record) -> tuple[str, ...]:
    """Return the inherited properties that a browser sets on a node by itself."""
    return ("color",) if "attrs.href" in record else _BROWSER_STYLES.get(record.get("tag", ""), ())


def _covers(names: list[str], name: str) -> bool:
    return any(overlaps(each, name) for each in names)
