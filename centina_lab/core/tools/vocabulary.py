"""The words that all tools share, and the types with which an argument says what it holds.

An argument called `id`, `ids`, `nodeId`, `parentId` or `targetId` needs no declaration. Any other argument that holds
an id is declared with one of the types here. The declaration is a key in its JSON schema, which `arguments.py` and
`catalog.py` read.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Any

from pydantic import GetJsonSchemaHandler

Schema = dict[str, Any]

ONE_NODE, SEVERAL_NODES = "nodeId", "ids"
SHORT_FORM_KEYS = "x-short-form-keys"
"""In the schema of a model that also reads a short form: the keys that mark one. Such an object reaches it as sent."""
_ROLE, _SAME_AS = "x-role", "x-same-as"


class Role(StrEnum):
    """What an argument holds. Put it in `Annotated`, after the type."""

    SUBJECT = "subject"
    """The node that the tool works on. Whatever its own name, it is listed as `nodeId`, or as `ids` in a list."""
    NODE = "node"
    """Another node, such as a sibling. It may be a pasted reference or, in a batch, an earlier result."""
    RESULT = "result"
    """Text that may be an earlier result in a batch, such as `$0.src`."""
    TEXT = "text"
    """Plain text, although its name is that of an id."""
    STYLES = "styles"
    """CSS, or typed fields."""

    def __get_pydantic_json_schema__(self, core_schema: Any, handler: GetJsonSchemaHandler) -> Schema:
        return {**handler(core_schema), _ROLE: self.value}


@dataclass(frozen=True)
class SameAs:
    """Marks an argument with a long shape that another tool spells out. MCP lists then name that tool instead."""

    tool: str

    def __get_pydantic_json_schema__(self, core_schema: Any, handler: GetJsonSchemaHandler) -> Schema:
        return {**handler(core_schema), _SAME_AS: self.tool}


SubjectId = Annotated[str, Role.SUBJECT]
NodeId = Annotated[str, Role.NODE]

_ROLE_BY_NAME = {
    **dict.fromkeys((ONE_NODE, "nodeIds"), Role.SUBJECT),
    **dict.fromkeys(("id", SEVERAL_NODES, "parentId", "targetId", "componentId"), Role.NODE),
    "page": Role.RESULT,
}


def role_of(name: str, schema: Schema) -> Role | None:
    """The role that an argument declares, or else the one that its name implies."""
    declared = _declared(schema, _ROLE)
    return Role(declared) if declared else _ROLE_BY_NAME.get(name)


def spelt_out_by(schema: Schema) -> str | None:
    """The tool that an argument's `SameAs` names."""
    return _declared(schema, _SAME_AS)


def is_list(schema: Schema) -> bool:
    return any(option.get("type") == "array" for option in schema.get("anyOf", [schema]))


def listed_names(properties: dict[str, Schema]) -> dict[str, str]:
    """For each argument of one object, the name that lists and the reference show."""
    names = {name: name for name in properties}
    for name, schema in properties.items():
        word = SEVERAL_NODES if is_list(schema) else ONE_NODE
        if role_of(name, schema) is Role.SUBJECT and word not in names.values():
            names[name] = word
    return names


def _declared(schema: Schema, key: str) -> str | None:
    """The value of a declaration, which may sit on an option of a union or on the items of a list."""
    if key in schema:
        return str(schema[key])
    inner = [*schema.get("anyOf", ()), schema.get("items")]
    return next(filter(None, (_declared(each, key) for each in inner if isinstance(each, dict))), None)
