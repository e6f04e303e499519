"""Gives variables, collections and modes new names, in everything that refers to them.

Each is found by its name, so a renamed one stores a `key` that tells it from the others in any state of the design.
One that was never renamed has its id as its key, and a mode its name.
"""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import filterfalse
from typing import Any, NamedTuple

import orjson

from centina_lab.core.model.diff import Diff
from centina_lab.core.model.document import Draft, Records
from centina_lab.core.model.instances import is_derived, stored_form, with_stored_fields
from centina_lab.core.model.invariants import recompute
from centina_lab.core.model.kinds import KINDS, inner_name
from centina_lab.core.model.records import PROPS, Record, patched
from centina_lab.core.model.variables import collection_id, css_name, variable_id

NAMED_KINDS = ("variable", "collection")

_WORDS = frozenset({"text", "baseText", "name", "description", "componentDescription", "layer", "default"})
_CSS_TEXT = frozenset({"style.rawCss", "style.disabledCss", "css", "when"})
_USE = re.compile(r"(var\(\s*)(--[\w-]+)")
_MENTION = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|url\([^)]*\)|(?<![\w-])--[\w-]+""")
_SIGNS = (b"--", b"bindings.", b"modes")
"""A record whose JSON has none of these refers to nothing here."""


class Identity(NamedTuple):
    """What a variable, a collection or a mode is, whatever it is called."""

    noun: str
    key: str
    collection: str = ""
    """The key of a mode's collection."""


Names = dict[Identity, str]


def id_of(record: Record) -> str:
    """The id that a variable or a collection has under its name."""
    return variable_id(record["name"]) if record["kind"] == "variable" else collection_id(record["name"])


def key_of(record: Record) -> str:
    """The key of a variable or a collection."""
    return record.get("key") or id_of(record)


def names_of(named: Iterable[Record]) -> Names:
    """The names of some variables and collections, and of the collections' modes."""
    names = {}
    for record in named:
        names[Identity(record["kind"], key_of(record))] = record["name"]
        for mode in record["modes"] if record["kind"] == "collection" else ():
            names[Identity("mode", record.get("modeKeys", {}).get(mode, mode), key_of(record))] = mode
    return names


def named_in(records: Records) -> list[Record]:
    """Every variable and collection."""
    return [records[id] for kind in NAMED_KINDS for id in records.ids(kind)]


@dataclass(frozen=True)
class Renames:
    """New names by old ones. They all apply at once, so two things can swap names."""

    variables: Mapping[str, str] = field(default_factory=dict)
    """By the old CSS name."""
    collections: Mapping[str, str] = field(default_factory=dict)
    """By the old id."""
    modes: Mapping[tuple[str, str], str] = field(default_factory=dict)
    """By the old id of the collection, and the old name."""

    @classmethod
    def between(cls, old: Names, new: Names) -> Renames:
        """The renames that turn one set of names into another."""
        variables, collections, modes = {}, {}, {}
        for identity, name in old.items():
            if new.get(identity, name) == name:
                continue
            if identity.noun == "variable":
                variables[css_name(name)] = new[identity]
            elif identity.noun == "collection":
                collections[collection_id(name)] = new[identity]
            else:
                modes[collection_id(old[Identity("collection", identity.collection)]), name] = new[identity]
        return cls(variables, collections, modes)

    def __bool__(self) -> bool:
        return bool(self.variables or self.collections or self.modes)

    def apply(self, draft: Draft, ids: Iterable[str] | None = None) -> int:
        """Rename throughout a document, or in some records. Returns the number of layers that follow."""
        if not self:
            return 0
        changes: dict[str, Record] = {}
        layers = 0
        among = (id for kind in KINDS for id in draft.ids(kind)) if ids is None else ids
        for id in filterfalse(is_derived, among):
            old = stored_form(draft[id])
            new = self.record(old)
            if new == old:
                continue
            if old["kind"] in NAMED_KINDS:
                draft.put(id, None)
                changes[id_of(new)] = new
            else:
                changes[id] = with_stored_fields(draft[id], new)
                layers += old["kind"] == "node"
        draft.adopt(changes)
        return layers

    def record(self, record: Record) -> Record:
        """A whole record with the new names."""
        if record["kind"] == "variable":
            return self._variable(record)
        if record["kind"] == "collection":
            return self._collection(record)
        if record["kind"] == "rule" and record["at"] == "property":
            record = {**record, "name": self._css_name(record["name"])}
        return self.fields(record)

    def fields(self, fields: Record) -> Record:
        """Some fields with the new names, of any record but a variable or a collection."""
        text = orjson.dumps(fields)
        return self._visit(fields, "", False) if any(sign in text for sign in _SIGNS) else fields

    def _variable(self, record: Record) -> Record:
        home = collection_id(record["collection"])
        renamed = {}
        for name, value in record.items():
            if name.startswith("values."):
                renamed[f"values.{self._mode(home, name.removeprefix('values.'))}"] = self._visit(value, name, False)
            elif name.startswith(("textStyle.", "style.")):
                renamed[name] = self._visit(value, name, False)
            else:
                renamed[name] = value
        renamed["collection"] = self.collections.get(home, record["collection"])
        return _with_name(renamed, self.variables.get(css_name(record["name"]), record["name"]))

    def _collection(self, record: Record) -> Record:
        id = id_of(record)
        keys = {self._mode(id, mode): record.get("modeKeys", {}).get(mode, mode) for mode in record["modes"]}
        fields = {
            "modes": list(keys),
            "mode": self._mode(id, record["mode"]) if "mode" in record else None,
            "modeKeys": {mode: key for mode, key in keys.items() if mode != key} or None,
        }
        return _with_name(patched(record, fields), self.collections.get(id, record["name"]))

    def _mode(self, collection: str, mode: str) -> str:
        return self.modes.get((collection, mode), mode)

    def _css_name(self, name: str) -> str:
        return css_name(self.variables[name]) if name in self.variables else name

    def _visit(self, value: Any, name: str, is_css: bool) -> Any:
        name = inner_name(name)
        is_css = is_css or name in _CSS_TEXT
        if isinstance(value, list):
            return [self._visit(each, name, is_css) for each in value]
        if isinstance(value, dict):
            if name == "modes" and all(isinstance(each, str) for each in value.values()):
                homes = ((collection_id(home), home, mode) for home, mode in value.items())
                return {self.collections.get(id, home): self._mode(id, mode) for id, home, mode in homes}
            return {self._css_name(key): self._visit(each, key, is_css) for key, each in value.items()}
        if not isinstance(value, str) or ((name in _WORDS or name.startswith(PROPS)) and not is_css):
            return value
        if name.startswith("bindings."):
            return self.variables.get(css_name(value), value)
        if is_css:
            return _MENTION.sub(lambda mention: self._css_name(mention[0]), value)
        return _USE.sub(lambda use: use[1] + self._css_name(use[2]), value)


def _with_name(record: Record, name: str) -> Record:
    """A variable or a collection under another name, which remembers what it is and what it was called."""
    if name == record["name"]:
        return record
    former = [each for each in record.get("formerNames", ()) if each != name]
    renamed = {**record, "name": name, "formerNames": [*former, record["name"]]}
    key = key_of(record)
    return patched(renamed, {"key": None if key == id_of(renamed) else key})


def as_new(record: Record) -> Record:
    """A variable or a collection without its past, as a copy for another design is."""
    return patched(record, dict.fromkeys(("key", "formerNames", "modeKeys")))


def from_former_names(records: Records) -> Renames:
    """The renames that bring variables' former names up to date, as far as no other variable has taken them."""
    variables = (records[id] for id in records.ids("variable"))
    former = ((name, each["name"]) for each in variables for name in each.get("formerNames", ()))
    return Renames({css_name(name): now for name, now in former if variable_id(name) not in records})


def renames_in(draft: Draft, diff: Diff) -> Renames:
    """The renames that a draft has made. `diff` is the draft's own."""
    if not any((draft.get(id) or {}).get("kind") in NAMED_KINDS for id in diff):
        return Renames()
    return Renames.between(names_of(named_in(draft.base)), names_of(named_in(draft)))


@recompute
def _keep_keys_distinct(draft: Draft) -> None:
    """Give a key of its own to what has just taken a name that something else had first."""
    written = [id for id in draft.written if (draft.get(id) or {}).get("kind") in NAMED_KINDS]
    if not written:
        return
    taken = {key_of(each) for each in named_in(draft) if id_of(each) not in draft.written}
    for id in sorted(written, key=lambda id: "key" not in draft[id]):
        record = draft[id]
        key = free_key(key_of(record), taken)
        taken.add(key)
        new = patched(record, {"key": None if key == id_of(record) else key, "modeKeys": _distinct_mode_keys(record)})
        if new != record:
            draft.put(id, new)


def _distinct_mode_keys(record: Record) -> dict[str, str] | None:
    keys = {mode: key for mode, key in record.get("modeKeys", {}).items() if mode in record["modes"]}
    for mode in record["modes"] if keys else ():
        if mode not in keys and mode in keys.values():
            keys[mode] = free_key(mode, keys.values())
    return keys or None


def free_key(key: str, taken: Container[str]) -> str:
    """A key, or one like it if that is taken."""
    while key in taken:
        key += "+"
    return key
