"""Variables and their collections. Each is found by its name, from which its id is made.

A variable holds `values.<mode>`, and the collection's first mode stands in for a missing one. A value `var(--other)`
is an alias. A node picks modes in its `modes`, by collection, and the document with the collection's own `mode`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from hashlib import blake2b
from typing import Any, Literal

from centina_lab.core.model.document import Draft, Records
from centina_lab.core.model.kinds import inner_name
from centina_lab.core.model.records import PROPS, Record, group_of

VariableType = Literal["color", "number", "string", "boolean"]
Value = str | float | bool
Modes = Mapping[str, str]
"""The mode of each collection, both by name."""

DEFAULT_COLLECTION, DEFAULT_MODE = "Variables", "Light"
WITHOUT_COLLECTION = {"collection": "", "type": "string", "values.Default": ""}
"""What a shared style holds in the fields that every variable has."""
BOUND_FIELDS = ("text", "visible")
"""What CSS cannot take from a custom property. `bindings.<field>` names the variable instead."""

_ALIAS = re.compile(r"var\(\s*(--[\w-]+)\s*\)")
_STYLE_PART = re.compile(r"(--(?:text|effect)-style-[\w-]+)--[a-z][a-z-]*")
_USE = re.compile(r"var\(\s*(--[\w-]+)")


@lru_cache(maxsize=8192)
def css_name(name: str) -> str:
    """The custom property of a variable: `color/brand ink` gives `--color-brand-ink`. So does that property itself."""
    written = _ALIAS.fullmatch(name.strip())
    return "--" + re.sub(r"[^\w-]+", "-", (written[1] if written else name.strip()).removeprefix("--"))


@lru_cache(maxsize=8192)
def variable_id(name: str) -> str:
    """The id of the variable with this name, in any of its spellings."""
    return "var-" + blake2b(css_name(name).encode(), digest_size=8).hexdigest()


def collection_id(name: str) -> str:
    """The id of the collection with this name, whatever its case."""
    return "col-" + blake2b(name.casefold().encode(), digest_size=8).hexdigest()


def reference_to(variable: Record) -> str:
    """The CSS that uses a variable."""
    return f"var({css_name(variable['name'])})"


def alias_in(value: Any) -> str | None:
    """The CSS name that a value is an alias of, or `None` if it is no alias."""
    return match[1] if isinstance(value, str) and (match := _ALIAS.fullmatch(value)) else None


def collections(records: Records) -> list[Record]:
    """Every collection, in order."""
    return sorted(map(records.__getitem__, records.ids("collection")), key=lambda each: (each["order"], each["name"]))


def variables(records: Records) -> list[Record]:
    """Every variable, by name. Shared styles are stored as variables too, and are not among them."""
    return [each for each in variables_and_styles(records) if "sharedStyle" not in each]


def variables_and_styles(records: Records) -> list[Record]:
    """Every variable and every shared style, by name."""
    return sorted(map(records.__getitem__, records.ids("variable")), key=lambda each: each["name"])


def definition_of(variable: Record) -> dict[str, Any]:
    """What a variable stands for: its values by mode, or a shared style's fields."""
    if "sharedStyle" in variable:
        return {name: value for name, value in variable.items() if name.startswith(("textStyle.", "style."))}
    return group_of(variable, "values")


def modes_of(records: Records, variable: Record) -> list[str]:
    """The modes of a variable's collection."""
    collection = records.get(collection_id(variable["collection"]))
    return list(collection["modes"] if collection else group_of(variable, "values"))


def mode_named(collection: Record, name: str) -> str | None:
    """A collection's own spelling of a mode, or `None` if it has no such mode."""
    return next((str(mode) for mode in collection["modes"] if mode.casefold() == name.casefold()), None)


def ensure_collection(draft: Draft, name: str, modes: Iterable[str] = ()) -> Record:
    """Create a collection, or give it more modes, as needed. Returns its record."""
    id = collection_id(name)
    record = draft.get(id)
    if record is None:
        order = 1 + max((each["order"] for each in collections(draft)), default=0)
        record = {"kind": "collection", "name": name, "modes": [], "order": order}
    for mode in modes:
        if not mode_named(record, mode):
            record = {**record, "modes": [*record["modes"], mode]}
    if not record["modes"]:
        record = {**record, "modes": [DEFAULT_MODE]}
    draft.put(id, record)
    return record


def modes_at(records: Records, node: str | None = None) -> dict[str, str]:
    """The modes that hold at a node, or in the document."""
    chosen: dict[str, str] = {}
    for id in reversed(records.lineage(node)) if node else ():
        chosen |= records[id].get("modes", {})
    return {
        each["name"]: next(
            (mode for mode in (chosen.get(each["name"], ""), each.get("mode", "")) if mode in each["modes"]),
            each["modes"][0],
        )
        for each in collections(records)
    }


def value_in(records: Records, variable: Record, modes: Modes) -> Value:
    """A variable's value in some modes, as it is written. It may be an alias."""
    for mode in (modes.get(variable["collection"]), *modes_of(records, variable)[:1]):
        if (value := variable.get(f"values.{mode}")) is not None:
            return value  # type: ignore[no-any-return]
    return next(iter(group_of(variable, "values").values()), "")


def resolved(records: Records, variable: Record, modes: Modes) -> Value:
    """A variable's value in some modes, with aliases followed as far as they lead."""
    seen = set()
    while True:
        value = value_in(records, variable, modes)
        alias = alias_in(value)
        target = records.get(variable_id(alias)) if alias and alias not in seen else None
        if target is None:
            return value
        seen.add(alias)
        variable = target


def names_in(record: Mapping[str, Any]) -> set[str]:
    """The CSS names of the variables and custom properties that a record refers to."""
    names = set()
    for field, value in record.items():
        if field == "componentProps" or inner_name(field).startswith(PROPS):
            continue
        if "bindings." in field and isinstance(value, str):
            names.add(css_name(value))
        elif field not in ("text", "name", "description", "place") and "var(" in (text := str(value)):
            names.update(_USE.findall(text))
    return names


def variables_behind(records: Records, names: Iterable[str]) -> list[Record]:
    """The variables and shared styles with these names, and those that they refer to."""
    found: dict[str, Record] = {}
    waiting = list(names)
    while waiting:
        name = waiting.pop()
        id = variable_id(name)
        if id not in records and (style := _STYLE_PART.fullmatch(name)):
            id = variable_id(style[1])
        variable = records.get(id)
        if variable and id not in found:
            found[id] = variable
            waiting += names_in(variable)
    return sorted(found.values(), key=lambda each: each["name"])
