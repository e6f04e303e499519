"""The core's own record kinds, node types and fields."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import Field

from centina_lab.core.markup.variant_order import keeping_order
from centina_lab.core.model.kinds import NodeType, RecordField, RecordKind, Shape, declare
from centina_lab.core.model.merge_units import as_set, by_element, by_key
from centina_lab.core.model.schema import STYLE_FIELDS, Run, Style, TextStyle, Variant, Viewport
from centina_lab.core.model.shared_styles import SORTS, StyleKind
from centina_lab.core.model.variables import Value, VariableType


class StoredCollection(Shape):
    name: str
    modes: list[str] = Field(min_length=1)
    mode: str = ""
    order: int
    key: str = ""
    formerNames: list[str] = Field(default_factory=list)
    modeKeys: dict[str, str] = Field(default_factory=dict)


class StoredVariable(Shape):
    name: str
    collection: str
    type: VariableType
    values: dict[str, Value] = Field(min_length=1)
    description: str = ""
    key: str = ""
    formerNames: list[str] = Field(default_factory=list)
    sharedStyle: StyleKind = "text"
    textStyle: TextStyle | None = None
    style: Style | None = None


class StoredFont(Shape):
    family: str
    css: dict[str, str]


class StoredStep(Shape):
    at: str
    css: dict[str, str]


class StoredKeyframes(Shape):
    name: str
    steps: list[StoredStep]


class StoredRule(Shape):
    at: str
    name: str
    css: dict[str, str]


_VARIANTS = by_element(by_key({"css": by_key()}), key=lambda each: (each.get("on"), each.get("when")))
_FIELDS_OF_STYLES = [each for each in STYLE_FIELDS if any(each.name in sort.parts for sort in SORTS.values())]


declare(
    RecordKind("document", "design"),
    RecordKind("page", "page"),
    RecordKind("node", "layer"),
    RecordKind("guide", "guide"),
    RecordKind("collection", "collection", StoredCollection),
    RecordKind("variable", "variable", StoredVariable),
    RecordKind("asset", "file", hidden=True),
    RecordKind("font", "font", StoredFont, hidden=True),
    RecordKind("keyframes", "animation", StoredKeyframes, hidden=True),
    RecordKind("rule", "style rule", StoredRule, hidden=True),
    NodeType("box", holds_children=True),
    NodeType("text"),
    NodeType("image", tag="img", is_replaced=True, media="image"),
    NodeType("svg", tag="svg", holds_children=True, is_replaced=True),
    NodeType("instance"),
    RecordField("name", str, kind="page"),
    RecordField("library", Any, kind="page"),
    RecordField("page", str, kind="guide"),
    RecordField("axis", Literal["h", "v"], kind="guide"),
    RecordField("position", float, kind="guide"),
    *(RecordField(flag, bool, kind="variable") for flag in ("hidden", "unitless", "imported")),
    RecordField("sharedStyle", StyleKind, kind="variable"),
    *(RecordField(each.name, each.type, kind="variable", merge=each.merge) for each in _FIELDS_OF_STYLES),
    *(RecordField(name, str, kind="asset") for name in ("name", "mimeType")),
    *(RecordField(name, float, kind="asset") for name in ("bytes", "width", "height")),
    RecordField("modes", list[str], kind="collection", merge=as_set),
    RecordField("modeKeys", dict[str, str], kind="collection", merge=by_key()),
    *(RecordField("key", str, kind=kind) for kind in ("variable", "collection")),
    *(RecordField("formerNames", list[str], kind=kind, merge=as_set) for kind in ("variable", "collection")),
    RecordField("type", Annotated[str, Field(pattern=r"^[a-z][\w-]*$")]),
    RecordField("name", str),
    RecordField("tag", str),
    RecordField("attrs.", str),
    RecordField("text", str, unit="text"),
    RecordField("runs", list[Run], unit="text"),
    RecordField("bindings.text", str, unit="text", index="bound", describes_text=True),
    RecordField("visible", bool, unit="visible"),
    RecordField("bindings.visible", str, unit="visible", index="bound"),
    RecordField("variants", list[Variant], merge=keeping_order(_VARIANTS)),
    RecordField("locked", bool, index="locked"),
    RecordField("isGroup", bool, index="group"),
    RecordField("spaceBefore", bool),
    RecordField("spaceAtEnd", bool),
    RecordField("viewport", Viewport, merge=by_key()),
    RecordField("modes", dict[str, str], merge=by_key(), index="modal"),
    RecordField("component", str, index="instance"),
    RecordField("componentKey", str, index="component"),
    RecordField("componentDescription", str),
    *(RecordField(field.name, field.type, merge=field.merge) for field in STYLE_FIELDS),
)
