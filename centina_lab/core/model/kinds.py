"""The tables of record kinds, fields and node types. The core and the features fill them alike."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from functools import lru_cache
from typing import Any

from pydantic import BaseModel, ConfigDict

from centina_lab.core.model.merge_units import Merge, whole
from centina_lab.core.model.records import OPTIONS, OVERRIDES, Record


class Shape(BaseModel):
    """The base of the model that says what a kind of record must hold. Fields that it does not name are kept."""

    model_config = ConfigDict(defer_build=True)


@dataclass(frozen=True)
class RecordKind:
    """A kind of record, such as a page or a variable."""

    name: str
    noun: str
    """What a person calls a record of this kind."""
    shape: type[Shape] | None = None
    """Checks a record that comes from a file or the clipboard. Without a shape, the declared fields do that."""
    _: KW_ONLY
    hidden: bool = False
    """Whether lists of changes leave it out, because a person never edits it directly."""
    derived: bool = False
    """Whether it only mirrors other records. It then follows a merge as far as it fits, and never conflicts."""


@dataclass(frozen=True)
class RecordField:
    """A field of a record. A name that ends in a dot declares every field that starts so."""

    name: str
    type: Any
    _: KW_ONLY
    kind: str = "node"
    merge: Merge = whole
    unit: str = ""
    """Fields with the same unit describe one thing, so a merge takes them all from one side."""
    index: str = ""
    """`Records.ids` lists the nodes that have the field under this name."""
    needs: str = ""
    """Another field that a record with this one must have."""
    describes_text: bool = False
    """Whether it holds only for the node's own words, so an instance with other words does not inherit it."""


@dataclass(frozen=True)
class NodeType:
    """A type of node. Other code asks the type what a node can do, and does not compare names."""

    name: str
    _: KW_ONLY
    tag: str = "div"
    """The element that it is drawn as, unless the node names another."""
    holds_children: bool = False
    is_replaced: bool = False
    """Whether its content gives it a size of its own, as with CSS's replaced elements."""
    media: str = ""
    """The sort of file that its `src` shows, if it has one."""


KINDS: dict[str, RecordKind] = {}
FIELDS: dict[tuple[str, str], RecordField] = {}
"""By kind and name."""
NODE_TYPES: dict[str, NodeType] = {}
INDEXED_FIELDS: dict[str, str] = {}
"""The index of each node field that has one."""
UNITS: dict[str, list[str]] = {}
"""The fields of each unit."""

_UNKNOWN_TYPE = NodeType("unknown", holds_children=True)


def declare(*declarations: RecordKind | RecordField | NodeType) -> None:
    """Add kinds, fields and node types to the tables."""
    for each in declarations:
        if isinstance(each, RecordKind):
            _add(KINDS, each.name, each)
        elif isinstance(each, NodeType):
            _add(NODE_TYPES, each.name, each)
        else:
            _add(FIELDS, (each.kind, each.name), each)
            if each.index:
                INDEXED_FIELDS[each.name] = each.index
            if each.unit:
                UNITS.setdefault(each.unit, []).append(each.name)
    field_named.cache_clear()
    unit_of.cache_clear()


def _add(table: dict[Any, Any], key: Any, declaration: Any) -> None:
    if table.setdefault(key, declaration) is not declaration:
        raise ValueError(f"{key} is declared twice. Give one of them another name.")


def inner_name(name: str) -> str:
    """The field that an override (`overrides.PATH:text`) or an option (`options.A=B:text`) sets, or else the name."""
    while name.startswith((OVERRIDES, OPTIONS)):
        name = name.partition(":")[2]
    return name


@lru_cache(maxsize=8192)
def field_named(kind: str, name: str) -> RecordField | None:
    """The declaration of a field, or of the field that an override sets."""
    name = inner_name(name)
    return FIELDS.get((kind, name)) or FIELDS.get((kind, name[: name.find(".") + 1]))


@lru_cache(maxsize=8192)
def unit_of(name: str) -> tuple[str, ...]:
    """The node fields that merge together with this one, itself included. The first names the unit."""
    declared = field_named("node", name)
    if declared is None or not declared.unit:
        return (name,)
    prefix = name.removesuffix(declared.name)
    return tuple(prefix + member for member in UNITS[declared.unit])


def type_of(node: Record) -> NodeType:
    """A node's type. One that no installed feature declares is drawn as a plain box, and stays as it is stored."""
    return NODE_TYPES.get(node["type"], _UNKNOWN_TYPE)


def type_shown_by(tag: str) -> NodeType | None:
    """The type of node that shows a file with this element, as `image` does with `img`."""
    return next((each for each in NODE_TYPES.values() if each.media and each.tag == tag), None)


def noun_of(record: Record) -> str:
    """What a person calls a record."""
    if "sharedStyle" in record:
        return f"{record['sharedStyle']} style"
    kind = KINDS.get(record.get("kind", "node"))
    return kind.noun if kind else "record"


def name_of(record: Record) -> str:
    """The name by which a person knows a record."""
    if "sharedStyle" in record:
        return str(record.get("name", "")).partition("/")[2]
    for field in ("name", "text", "family", "code"):
        if isinstance(name := record.get(field), str) and name.strip():
            return " ".join(name.split())[:80]
    return noun_of(record)
