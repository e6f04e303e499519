"""Describes a node in full, as `get_node_info` and `get_selection` give it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NotRequired, cast

import orjson
from typing_extensions import TypedDict

from centina_lab.core.components.describing import describe_node
from centina_lab.core.components.values import PropInfo
from centina_lab.core.model.geometry import Rect, WorldRect, rect_json
from centina_lab.core.model.instances import UNRESOLVED, overrides_of
from centina_lab.core.model.kinds import FIELDS
from centina_lab.core.model.records import Record, nested
from centina_lab.core.variables.bindings import bindings_of
from centina_lab.core.variables.style_describing import AppliedStyle, styles_of
from centina_lab.core.workspace.call import Call

_ROOM_FOR_OTHER_KEYS = 1000
_MIN_NODE_ROOM = 2000
"""A node's own keys need this much, however little room a batch has left."""


class PageName(TypedDict):
    """A page that the person is not on."""

    id: str
    name: str
    active: bool


class OtherPage(TypedDict):
    """Names a node's page, unless it is the person's."""

    page: NotRequired[PageName]


class OverrideName(TypedDict):
    """A field that an instance overrides, on itself or on one of its layers."""

    id: str
    field: str


class NodeInfo(OtherPage):
    """A node with all its fields."""

    # `declared_node_fields` has the rest, which the core and the features declare.
    id: str
    type: str
    name: str
    visible: bool
    locked: bool
    parentId: str | None
    children: list[str]
    worldRect: WorldRect | None
    baseType: NotRequired[str]
    """The type of an instance's main component."""
    componentId: NotRequired[str]
    overrides: NotRequired[list[OverrideName]]
    bindings: NotRequired[dict[str, str]]
    sharedStyles: NotRequired[dict[str, AppliedStyle]]
    props: NotRequired[dict[str, str | bool | PropInfo]]
    """An instance's value of each prop, or a main's props."""
    slots: NotRequired[dict[str, str] | list[str]]
    """The layer of each of an instance's slots by name, or the names of a main's."""
    options: NotRequired[dict[str, list[str]]]
    """The fields in which a main's layer differs, for each option or combination."""
    cut: NotRequired[list[str]]
    """The keys that were shortened to fit the reply."""


def declared_node_fields() -> type:
    """Build the type of the keys that `NodeInfo` gets from the table of fields, grouped as `nested` groups them."""
    keys: dict[str, Any] = {}
    groups: dict[str, dict[str, Any]] = {}
    for field in FIELDS.values():
        key, dot, leaf = field.name.partition(".")
        if field.kind != "node" or key in ("component", "componentProps") or key in NodeInfo.__annotations__:
            continue
        if leaf:
            groups.setdefault(key, {})[leaf] = field.type
        else:
            keys[key] = dict[str, field.type] if dot else field.type  # type: ignore[name-defined]
    for key, leaves in groups.items():
        keys[key] = _optional_keys(f"{key[0].upper()}{key[1:]}Fields", leaves)
    return _optional_keys("DeclaredNodeFields", keys)


def _optional_keys(name: str, keys: dict[str, Any]) -> type:
    return cast("type", cast("Any", TypedDict)(name, keys, total=False))


async def describe_nodes(call: Call, ids: Sequence[str]) -> Iterator[NodeInfo]:
    """Measure some nodes. Each is described only when the iterator reaches it, since a reply may not hold them all."""
    rects = await call.rects(ids)
    return (_describe(call, id, rects[id]) for id in ids)


def other_page(call: Call, id: str) -> OtherPage:
    """Give the key that names a node's page, if the person is on another."""
    page = call.draft.page_of(id)
    if page == call.page():
        return {}
    return {"page": {"id": page, "name": call.draft[page]["name"], "active": False}}


def shown_type(node: Record) -> str:
    """Give a node's type as replies name it. In a draft, an instance has the type of its main component."""
    return "instance" if "component" in node else str(node["type"])


def _describe(call: Call, id: str, rect: Rect | None) -> NodeInfo:
    record = call.draft[id]
    node = {"id": id, "visible": True, "locked": False, **nested(record)}
    del node["kind"], node["place"]
    for key in ("props", "options", "componentProps", UNRESOLVED):
        node.pop(key, None)
    node |= describe_node(call.draft, id)
    if "component" in record:
        node |= {"type": "instance", "baseType": record["type"], "componentId": node.pop("component")}
        overrides = overrides_of(record)
        node["overrides"] = [{"id": f"{id}~{path}" if path else id, "field": field} for path, field, _ in overrides]
    if bindings := bindings_of(call.draft, record):
        node["bindings"] = bindings
    if styles := styles_of(call.draft, record):
        node["sharedStyles"] = styles
    node["parentId"] = None if call.draft.is_root(id) else call.draft.parent(id)
    node["children"] = list(call.draft.children(id))
    node["worldRect"] = rect_json(rect)
    node.update(other_page(call, id))
    _shorten(node, max(call.reply_room - _ROOM_FOR_OTHER_KEYS, _MIN_NODE_ROOM))
    return cast("NodeInfo", node)


def _shorten(node: dict[str, Any], room: int) -> None:
    """Cut a node's largest parts until it fits. It can outgrow a reply by its children, a text or a data: URI."""
    while len(orjson.dumps(node)) > room:
        name = _largest_key(node)
        value = node[name]
        if isinstance(value, dict):
            dropped = _largest_key(value)
            node[name] = {key: each for key, each in value.items() if key != dropped}
            name = f"{name}.{dropped}"
        else:
            node[name] = value[: len(value) * 3 // 4]
        node["cut"] = sorted({*node.get("cut", ()), name})


def _largest_key(values: dict[str, Any]) -> str:
    return max(values, key=lambda key: len(orjson.dumps(values[key])))
