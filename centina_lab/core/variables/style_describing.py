"""Describes shared styles for replies."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Any, NotRequired

from typing_extensions import TypedDict

from centina_lab.core.markup.css_text import block
from centina_lab.core.markup.style_css import css_of_style
from centina_lab.core.model import variables
from centina_lab.core.model.document import Records
from centina_lab.core.model.records import Record
from centina_lab.core.model.shared_styles import (
    SORTS,
    StyleKind,
    declaration_for,
    shared_styles,
    style_name,
    style_used,
    style_values,
)
from centina_lab.core.variables.substitution import with_values


class StyleUse(TypedDict):
    """A shared style, and how many nodes use it. `css` applies it, and `value` is the CSS that it stands for."""

    name: str
    css: str
    value: str
    uses: int
    description: NotRequired[str]


class StyleRow(TypedDict):
    """A shared style. `values` are as written, and `css` has the values that its variables have."""

    kind: StyleKind
    name: str
    reference: str
    """What the field of a node that uses it holds."""
    values: dict[str, Any]
    css: dict[str, str]
    uses: int
    description: NotRequired[str]
    library: NotRequired[str]


class AppliedStyle(TypedDict):
    """The style that a node uses, and the values that the node sets itself."""

    name: str
    overridden: list[str]


def count_uses(nodes: Iterable[Record]) -> Counter[str]:
    """Count the nodes that use each variable and style, by its CSS name."""
    return Counter(name for node in nodes for name in variables.names_in(node))


def describe_style(records: Records, style: Record, modes: variables.Modes, uses: Counter[str]) -> StyleRow:
    """Describe a style as it is in `modes`."""
    behind = variables.variables_behind(records, variables.names_in(style))
    used = {variables.css_name(each["name"]): each for each in behind}
    row: StyleRow = {
        "kind": style["sharedStyle"],
        "name": style_name(style),
        "reference": variables.reference_to(style),
        "values": style_values(style),
        "css": with_values(records, dict(css_of_style(style)), used, modes, "css"),
        "uses": uses[variables.css_name(style["name"])],
    }
    for key in ("description", "library"):
        if key in style:
            row[key] = style[key]
    return row


def style_uses(records: Records, kind: StyleKind, uses: Counter[str]) -> list[StyleUse]:
    """List the styles of one kind, most used first."""
    rows = []
    for style in shared_styles(records, kind):
        row: StyleUse = {
            "name": style_name(style),
            "css": declaration_for(style),
            "value": block(css_of_style(style)),
            "uses": uses[variables.css_name(style["name"])],
        }
        if "description" in style:
            row["description"] = style["description"]
        rows.append(row)
    return sorted(rows, key=lambda row: -row["uses"])


def styles_of(records: Records, node: Record) -> dict[str, AppliedStyle]:
    """The styles that a node uses, by their kind."""
    found: dict[str, AppliedStyle] = {}
    for sort in SORTS.values():
        if style := style_used(records, node.get(sort.field)):
            raw = node.get("style.rawCss", ())
            own = [field.partition(".")[2] for field, name in sort.parts.items() if field in node or name in raw]
            found[sort.kind] = {"name": style_name(style), "overridden": own}
    return found
