"""Checks records that come from outside: a file, a zip or the clipboard."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Any

import orjson
from pydantic import TypeAdapter, ValidationError

from centina_lab.core.model.document import Document
from centina_lab.core.model.instances import CLEARED, is_derived
from centina_lab.core.model.kinds import FIELDS, KINDS, Shape, field_named, inner_name
from centina_lab.core.model.limits import MAX_DEPTH, MAX_NODES
from centina_lab.core.model.order import is_key
from centina_lab.core.model.records import DOCUMENT, LIBRARIES, OPTIONS, OVERRIDES, TOPS, Record, nested, stored_parent

_REQUIRED = {"page": ("name", "place"), "node": ("type", "name", "place"), "guide": ("page", "axis", "position")}


def record_fault(record: Any) -> str | None:
    """What is wrong with one record, if anything. Kinds and fields that are not declared are kept as they are."""
    if not isinstance(record, dict) or not isinstance(record.get("kind"), str):
        return "it has no kind"
    kind = KINDS.get(record["kind"])
    if "place" in record and record["kind"] not in ("page", "node"):
        return "only pages and nodes have a place"
    if kind is None:
        return None
    if kind.shape:
        return _shape_fault(record, kind.shape)
    missing = [name for name in _REQUIRED.get(kind.name, ()) if name not in record]
    if missing:
        return f"it has no {missing[0]}"
    return fields_fault(record, record)


def fields_fault(record: Record, fields: Iterable[str]) -> str | None:
    """What is wrong with some fields of a record, if anything."""
    kind = record["kind"]
    for name in fields:
        value = record[name]
        declared = field_named(kind, name)
        if name == "place":
            fits = isinstance(value, list) and len(value) == 2 and isinstance(value[0], str) and is_key(value[1])
            fits = fits and (kind == "page") == (value[0] in TOPS)
        elif name.startswith((OVERRIDES, OPTIONS)) and value == CLEARED:
            fits = inner_name(name) != "component"
        elif declared and declared.needs and declared.needs not in record and not name.startswith((OVERRIDES, OPTIONS)):
            return f"it has {name} but no {declared.needs}"
        else:
            fits = field_fits(kind, name, value)
        if not fits:
            return f"its {inner_name(name)} cannot be {orjson.dumps(value)[:80].decode(errors='ignore')}"
    return None


def field_fits(kind: str, name: str, value: Any) -> bool:
    """Whether a value is of its field's declared type, in the spelling that is stored."""
    declared = field_named(kind, name)
    if declared is None or declared.type is Any:
        return value is not None
    if declared.type is str:
        return isinstance(value, str)
    return _fits(kind, declared.name, orjson.dumps(value).decode())


def _shape_fault(record: Record, shape: type[Shape]) -> str | None:
    try:
        shape.model_validate(nested(record), strict=True)
    except ValidationError as error:
        first = error.errors()[0]
        return f"its {first['loc'][0]} is wrong ({first['msg']})"
    return None


def assemble(records: dict[str, Record]) -> Document:
    """Build the tree. A git merge can leave nodes with no parent, or in a cycle: those go to the first page."""
    document = Document({DOCUMENT: {"kind": "document"}, **records})
    if document.count("node") > MAX_NODES:
        raise ValueError(f"it has more than {MAX_NODES:,} nodes")
    if not document.pages():
        raise ValueError("it has no page")
    first_page = document.pages()[0]
    reached = _reachable_from(document, DOCUMENT) | _reachable_from(document, LIBRARIES)
    lost = [id for id in document.ids("node") if id not in reached]
    # Those whose parent is gone move first. That puts their descendants back in the tree, and leaves only cycles.
    for id in sorted(lost, key=lambda id: stored_parent(document[id]) in records):
        if id not in reached:
            document.adopt({id: {**document[id], "place": [first_page, document[id]["place"][1]]}})
            reached |= _reachable_from(document, id)
    for id in [id for id in document.ids("guide") if document[id]["page"] not in document.pages()]:
        document.adopt({id: {**document[id], "page": first_page}})
    return document


def _own_children(document: Document, id: str) -> Sequence[str]:
    """A node's children, without stored ones that a merge has left under an instance."""
    is_instance = "component" in document.records.get(id, ())
    if not is_instance:
        return document.children(id)
    return [*filter(is_derived, document.children(id)), *document.slot_content(id)]


def _reachable_from(document: Document, start: str) -> set[str]:
    """The ids of a subtree. Raises `ValueError` if it is too deep."""
    reached: set[str] = set()
    level = [start]
    for _ in range(MAX_DEPTH + 2):
        reached.update(level)
        level = [child for id in level for child in _own_children(document, id) if child not in reached]
        if not level:
            return reached
    raise ValueError(f"its nodes are nested more than {MAX_DEPTH} deep")


@lru_cache(maxsize=20_000)
def _fits(kind: str, name: str, value: str) -> bool:
    """Whether a value, given as JSON text, fits its field.

    It is text because orjson's bytes hold on to a buffer of kilobytes, which the cache would keep.
    """
    adapter = _adapter(kind, name)
    stored = orjson.loads(value)
    try:
        parsed = adapter.validate_python(stored)
    except ValidationError:
        return False
    # Tools accept short spellings, such as 320 for a size, but the mapping reads only the stored one.
    return _same_shape(stored, adapter.dump_python(parsed, by_alias=True, exclude_unset=True, warnings=False))


def _same_shape(stored: Any, canonical: Any) -> bool:
    """Whether a stored value has the maps, lists and strings that its validated form has."""
    if isinstance(canonical, dict):
        return isinstance(stored, dict) and all(_same_shape(stored.get(k), v) for k, v in canonical.items())
    if isinstance(canonical, list):
        return isinstance(stored, list) and all(map(_same_shape, stored, canonical))
    if isinstance(canonical, str):
        return isinstance(stored, str)
    return stored is not None and (stored == canonical or isinstance(stored, str))


@cache
def _adapter(kind: str, name: str) -> TypeAdapter[Any]:
    return TypeAdapter(FIELDS[kind, name].type)
