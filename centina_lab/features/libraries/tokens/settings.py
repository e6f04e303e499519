"""Gives the values that a file has for each variable a type, and leaves out those that no variable could hold."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from typing import Any, NamedTuple, TypeVar

from centina_lab.core.markup.css_text import split, variables_in
from centina_lab.core.model import variables
from centina_lab.core.model.document import Records
from centina_lab.core.model.shared_styles import StyleKind
from centina_lab.core.model.values import brief, canonical_color
from centina_lab.core.model.variables import VariableType, alias_in, css_name, variable_id
from centina_lab.core.variables.editing import VariableSettings, is_usable_name, typed

Key = TypeVar("Key")

TEXT_PARTS = ("fontFamily", "fontSize", "fontWeight", "lineHeight", "letterSpacing")
"""The parts of a typography token that a text style takes from variables."""
CYCLE = "its aliases form a cycle"
_BARE_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", re.IGNORECASE)
_COLOR_FUNCTION = re.compile(r"(rgba?|hsla?|hwb|(ok)?l(ab|ch)|color|color-mix|light-dark)\(", re.IGNORECASE)
_WITH_FALLBACK = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,(.*))?\)", re.DOTALL)
_MAX_FALLBACKS = 16
_MAX_NAMED = 5


@dataclass
class Found:
    """A variable, as a file has it."""

    name: str
    values: dict[str | None, str]
    """CSS, by mode. A value for no mode in particular is under `None`."""
    collection: str | None = None
    type: VariableType | None = None
    """Only where the values cannot tell, as with words that look like a number."""
    token_type: str | None = None
    description: str | None = None
    hidden: bool | None = None
    unitless: bool | None = None


class StyleToken(NamedTuple):
    """A token that is also a shared style."""

    parts: Mapping[str, str]
    """The names of the variables that hold the parts of a typography token."""
    description: str | None
    values: dict[str, Any] | None = None
    """The style's own values, where Centina wrote the token."""


@dataclass
class Reading:
    """All that was read from a file or a folder."""

    found: list[Found] = field(default_factory=list)
    skipped: dict[str, str] = field(default_factory=dict)
    """Why each of the other tokens was left out."""
    bare_values: dict[str, None] = field(default_factory=dict)
    """The names of the values that are not written as tokens."""
    warnings: list[str] = field(default_factory=list)
    styles: dict[tuple[StyleKind, str], StyleToken] = field(default_factory=dict)
    collections: dict[str, list[str]] = field(default_factory=dict)
    """The modes of each collection, where Centina wrote the file."""


def some_of(names: Sequence[str]) -> str:
    """List the first few names, and count the rest."""
    more = f" and {len(names) - _MAX_NAMED} more" if len(names) > _MAX_NAMED else ""
    return ", ".join(name[:200] for name in names[:_MAX_NAMED]) + more


def in_order(needs: Mapping[Key, Collection[Key]]) -> Iterator[Key]:
    """Yield each key after those that it needs. Keys that are in a cycle, or need one that is, do not come."""
    sorter = TopologicalSorter({key: [each for each in others if each in needs] for key, others in needs.items()})
    with suppress(CycleError):
        sorter.prepare()
    while ready := sorter.get_ready():
        yield from ready
        sorter.done(*ready)


def to_settings(reading: Reading, records: Records, mode: str | None) -> dict[str, VariableSettings]:
    """Return the settings of each variable that can be written, by name. The others are added to `skipped`."""
    found: dict[str, Found] = {}
    for each in reading.found:
        first = found.setdefault(css_name(each.name), each) if is_usable_name(each.name) else None
        if first is None:
            reading.skipped[each.name] = "it cannot be a variable's name"
        elif first is not each:
            reading.skipped[each.name] = f"it has the same CSS name as {first.name}"
    needs = {name: set(variables_in(" ".join(each.values.values()))) for name, each in found.items()}
    types = _Types(records)
    settings = {}
    causes = dict.fromkeys(found, CYCLE)
    for name in in_order(needs):
        try:
            settings[name] = types.settings(found[name], mode, found)
            del causes[name]
        except ValueError as error:
            causes[name] = str(error).rstrip(".")
    reading.skipped |= {found[name].name: cause for name, cause in causes.items()}
    absent = {other for name in settings for other in needs[name] if other not in settings and not types.of_name(other)}
    required = {each for name in settings for each in re.findall(r"var\((--[\w-]+)\)", str(found[name].values))}
    if missing := sorted(absent & required):
        reading.warnings.append(f"Some values use {some_of(missing)}, which the design does not have.")
    # The first variable of a collection gives it its modes, so those that have the most come first.
    names = sorted((name for name in found if name in settings), key=lambda name: -len(settings[name].values or ()))
    return {found[name].name: settings[name] for name in names}


class _Types:
    """Works out types, and remembers them for the aliases that follow."""

    def __init__(self, records: Records) -> None:
        self._records = records
        self._known: dict[str, tuple[VariableType, bool]] = {}

    def of_name(self, name: str) -> tuple[VariableType, bool] | None:
        """Return a variable's type, and whether it is unitless."""
        if name in self._known:
            return self._known[name]
        record = self._records.get(variable_id(name))
        return (record["type"], bool(record.get("unitless"))) if record and "sharedStyle" not in record else None

    def _of_text(self, text: str, depth: int = 0) -> tuple[VariableType, bool]:
        if len(split(text)) != 1 or len(split(text, ",")) != 1 or depth > _MAX_FALLBACKS:
            return "string", False
        if use := _WITH_FALLBACK.fullmatch(text):
            return self.of_name(use[1]) or self._of_text((use[2] or "").strip(), depth + 1)
        if re.search(r"\d", text) or "(" in text:
            with suppress(ValueError):
                typed("number", text)
                return "number", bool(_BARE_NUMBER.fullmatch(text))
        is_color = ("(" not in text or _COLOR_FUNCTION.match(text)) and canonical_color(text)
        return "color" if is_color else "string", False

    def settings(self, found: Found, mode: str | None, others: Mapping[str, Found]) -> VariableSettings:
        """Return the settings for a variable, or raise `ValueError`."""
        for alias in filter(None, map(alias_in, found.values.values())):
            if not self.of_name(alias):
                cause = "which was left out" if alias in others else "which is no variable here or in the file"
                raise ValueError(f"it is an alias of {alias}, {cause}")
        texts = list(found.values.values())
        kinds = [self._of_text(text) for text in texts]
        literals = [kind for kind, text in zip(kinds, texts, strict=True) if not alias_in(text) and text != "0"]
        is_unitless = any(unitless for _, unitless in literals or kinds)
        has_pixels = any(text.endswith("px") for text in texts)
        kind = kinds[0][0] if len({kind for kind, _ in kinds}) == 1 else "string"
        if is_unitless and has_pixels and found.type != "number":
            is_unitless = False
            kind = "string" if any(unitless for _, unitless in literals) else kind
        if found.type and (literals or "0" in texts):
            kind = found.type
        is_unitless = is_unitless if found.unitless is None else found.unitless
        values = {key: self._stored(kind, text) for key, text in found.values.items()}
        given: dict[str, Any] = {"description": found.description, "hidden": found.hidden}
        given = {key: value for key, value in given.items() if value is not None}
        is_single = None in values or (mode and len(values) == 1)
        given |= {"value": next(iter(values.values()))} if is_single else {"values": values}
        old = self._records.get(variable_id(found.name))
        modes = variables.modes_of(self._records, old) if old and "sharedStyle" not in old else []
        written = [mode or "".join(modes[:1])] if is_single else [str(each) for each in values]
        if old and modes and modes[0].casefold() not in map(str.casefold, written) and old["type"] != kind:
            # One more mode must not change what the variable's other values mean.
            kind, is_unitless = old["type"], bool(old.get("unitless"))
        self._known[css_name(found.name)] = (kind, kind == "number" and is_unitless)
        return VariableSettings(**given, type=kind, unitless=kind == "number" and is_unitless)

    def _stored(self, kind: VariableType, text: str) -> Any:
        alias = alias_in(text)
        if alias:
            target = self.of_name(alias)
            # An alias has the type of its target. With an empty fallback it is the same CSS, and no alias.
            return f"var({alias},)" if kind == "string" and target and target[0] != kind else text
        try:
            return typed(kind, text)
        except ValueError:
            raise ValueError(f"{brief(text)} is not a {kind.replace('color', 'colour')}") from None
