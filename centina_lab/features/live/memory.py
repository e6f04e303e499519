"""What was last generated under a key. It is a record of the document, so it travels through git and undo."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from centina_lab.core.model.diff import Diff
from centina_lab.core.model.instances import is_derived
from centina_lab.core.model.kinds import unit_of
from centina_lab.core.model.merge import Conflict
from centina_lab.core.model.records import patched
from centina_lab.core.model.successors import handed_over
from centina_lab.features.live.tree import GeneratedPart, walk
from centina_lab.plugins import Draft, Record, RecordField, RecordKind, Records, as_set, branch_chosen, by_key, declare

KIND = "generated"
_NODES = "nodes."
_FILL = "fill:"
REPEAT = "repeat:"
"""With a template's id, the key of its copies."""

declare(
    RecordKind(KIND, "generated content", hidden=True, derived=True),
    *(RecordField(name, str, kind=KIND) for name in ("key", "cell", "parent")),
    RecordField("roots", list[str], kind=KIND, merge=as_set),
    RecordField(
        _NODES, Any, kind=KIND, merge=by_key({"fields": by_key(together=("text", "runs")), "children": as_set})
    ),
)


@dataclass
class Generation:
    """What a key generated once."""

    roots: list[GeneratedPart]
    parent: str | None
    """Where the caller asked for the roots, if it named a place."""


def recall(records: Records, key: str) -> Generation | None:
    """What a key last generated. An undo or a merge can leave loose ends in the record, and those are passed over."""
    record = records.get(_record_id(key))
    if record is None:
        return None
    unplaced = {name.removeprefix(_NODES): value for name, value in record.items() if name.startswith(_NODES)}
    top = GeneratedPart("", {})
    waiting = [(top, record.get("roots", ()))]
    while waiting:
        parent, children = waiting.pop()
        for id in children:
            node = unplaced.pop(id, None)
            if node and "type" in node.get("fields", ()):
                parent.children.append(GeneratedPart(id, node["fields"], node.get("layer"), slot=node.get("slot", "")))
                waiting.append((parent.children[-1], node.get("children", ())))
    return Generation(top.children, record.get("parent"))


def remember(draft: Draft, key: str, generation: Generation) -> None:
    """Store what a key has generated now."""
    record: dict[str, Any] = {"kind": KIND, "key": key, "roots": [part.id for part in generation.roots]}
    if cell := (draft.get(_record_id(key)) or {}).get("cell"):
        record["cell"] = cell
    if generation.parent:
        record["parent"] = generation.parent
    for part in walk(generation.roots):
        node = {
            "fields": dict(sorted(part.fields.items())),
            "layer": part.layer,
            "slot": part.slot,
            "children": [child.id for child in part.children],
        }
        record[_NODES + part.id] = {name: value for name, value in node.items() if value}
    draft.put(_record_id(key), record)


@branch_chosen
def _follow_choice(draft: Draft, branch: Records, conflict: Conflict) -> None:
    """Remember what the branch generated for a field that was taken from the branch."""
    name = _NODES + conflict.id
    for id in list(draft.ids(KIND)):
        ours, theirs = draft[id].get(name), (branch.get(id) or {}).get(name)
        if ours and theirs and conflict.field:
            chosen = {field: theirs.get("fields", {}).get(field) for field in unit_of(conflict.field)}
            draft.update(id, {name: {**ours, "fields": dict(sorted(patched(ours.get("fields", {}), chosen).items()))}})


@handed_over
def _follow_layers(draft: Draft, followed: Callable[[str], str]) -> None:
    """Remember a generated node by its new id, when it becomes a layer of an instance or stops being one."""
    for id in list(draft.ids(KIND)):
        record = draft[id]
        nodes = {name.removeprefix(_NODES): value for name, value in record.items() if name.startswith(_NODES)}
        pairs = ((old, followed(old)) for old in nodes)
        moved = {old: new for old, new in pairs if new not in nodes and (is_derived(old) or is_derived(new))}
        if not moved or record["key"].startswith(_FILL):
            continue
        rest = {name: value for name, value in record.items() if not name.startswith(_NODES)}
        for old, node in nodes.items():
            children = [moved.get(child, child) for child in node.get("children", ())]
            rest[_NODES + moved.get(old, old)] = patched(node, {"children": children or None})
        draft.put(id, {**rest, "roots": [moved.get(root, root) for root in record.get("roots", ())]})


def key_for_cell(records: Records, title: str, cell: str) -> str:
    """Of `title`, `title 2` and so on, the key that this cell has claimed, or else the first that no cell has."""
    keys = [title, *(f"{title} {number}" for number in range(2, len(list(records.ids(KIND))) + 2))]
    owners = [(records.get(_record_id(key)) or {}).get("cell") for key in keys]
    return keys[owners.index(cell if cell in owners else None)]


def claim(draft: Draft, key: str, cell: str) -> None:
    """Note that a key belongs to a cell."""
    draft.update(_record_id(key), {"cell": cell})


def key_of(records: Records, id: str) -> str | None:
    """The key under which a node was generated, if it was."""
    keys = (record["key"] for record in map(records.__getitem__, records.ids(KIND)) if _NODES + id in record)
    return next((key for key in keys if not key.startswith(_FILL)), None)


def original_names(records: Records, ids: Sequence[str]) -> dict[str, str]:
    """The layer names that these nodes were generated with, whatever they are called now."""
    return {id: node["layer"] for id, node in _generated(records, ids).items() if node.get("layer")}


def generated_fields(records: Records, ids: Sequence[str]) -> dict[str, Record]:
    """The fields that were last generated for each of these nodes that was generated at all."""
    return {id: node.get("fields", {}) for id, node in _generated(records, ids).items()}


def _generated(records: Records, ids: Sequence[str]) -> dict[str, Record]:
    wanted = {_NODES + id: id for id in ids}
    found: dict[str, Record] = {}
    for record in map(records.__getitem__, records.ids(KIND)):
        if not record["key"].startswith(_FILL):
            found |= {wanted[name]: record[name] for name in record.keys() & wanted.keys()}
    return found


def remembered_in(fields: Record) -> list[str]:
    """The ids of the nodes that some fields of a key's record are about."""
    return [name.removeprefix(_NODES) for name in fields if name.startswith(_NODES)]


def remembered_roots(record: Record) -> list[Record]:
    """The fields that a key's record has for its top nodes."""
    return [record.get(_NODES + id, {}).get("fields", {}) for id in record.get("roots", ())]


def value_field(record: Record) -> str:
    """The field of a text or an image that a value goes into."""
    return "attrs.src" if record["type"] == "image" else "text"


def filled_value(records: Records, id: str) -> str | None:
    """The value that a layer was last filled with."""
    record = records.get(_record_id(_FILL + id)) or {}
    return next(iter(record.get(_NODES + id, {}).get("fields", {}).values()), None)


def remember_fill(draft: Draft, id: str, value: str, holder: str) -> None:
    """Store the value that a layer inside `holder` has been filled with."""
    node = {"fields": {value_field(draft[id]): value}}
    draft.put(_record_id(_FILL + id), {"kind": KIND, "key": _FILL + id, "parent": holder, _NODES + id: node})


def is_fill_in(diff: Diff, id: str) -> bool:
    """Whether a step stored the value that a layer was filled with, which the first release's did not."""
    return _record_id(_FILL + id) in diff


def forget_fill(draft: Draft, id: str) -> None:
    """Forget a layer's value, so that the next fill writes it again."""
    if _record_id(_FILL + id) in draft:
        draft.put(_record_id(_FILL + id), None)


def forget_deleted_fills(draft: Draft) -> None:
    """Forget the values of the layers that are gone."""
    forget_orphans(draft, _FILL)


def forget_orphans(draft: Draft, prefix: str) -> None:
    """Forget the keys that are this prefix and the id of a node that is gone."""
    for key in [draft[id]["key"] for id in draft.ids(KIND)]:
        if key.startswith(prefix) and key.removeprefix(prefix) not in draft:
            draft.put(_record_id(key), None)


def used_by_cells(records: Records) -> set[str]:
    """The nodes that a cell has filled, repeated or placed something into."""
    remembered = [records[id] for id in records.ids(KIND)]
    templates = {each["key"].removeprefix(REPEAT) for each in remembered if each["key"].startswith(REPEAT)}
    return templates | {each["parent"] for each in remembered if "parent" in each}


def roots_of(records: Records, prefix: str) -> set[str]:
    """The top nodes of everything that was generated under a key with this prefix."""
    return {
        id
        for each in records.ids(KIND)
        if records[each]["key"].startswith(prefix)
        for id in records[each].get("roots", ())
    }


def _record_id(key: str) -> str:
    return f"gen-{hashlib.sha256(key.encode()).hexdigest()[:16]}"
