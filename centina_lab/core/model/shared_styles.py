"""Shared text styles and effect styles: named sets of values that layers follow.

A style is stored as a variable with `sharedStyle` and no collection, so it is renamed, pasted, published and merged as
one. It holds a node's own typed fields. A layer names it in one field, and the layer's other fields override it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

from centina_lab.core.model.document import Records
from centina_lab.core.model.records import Record
from centina_lab.core.model.variables import alias_in, css_name, variable_id

StyleKind = Literal["text", "effect"]


class StyleSort(NamedTuple):
    """What text styles, or effect styles, are made of."""

    kind: StyleKind
    field: str
    """The field in which a node names its style."""
    parts: Mapping[str, str]
    """The fields that a style can hold, each with its CSS property."""
    unset: str
    """What a property is when the style leaves it out."""

    @property
    def shorthand(self) -> str:
        """The property that names a style in CSS. It stands for all the parts, and no browser ever sees it."""
        return f"{self.kind}-style"

    def stored_name(self, name: str) -> str:
        """The name of the record of the style that people know as `name`."""
        parts = (part.strip() for part in name.strip().strip("\"'").split("/"))
        return f"{self.shorthand}/{'/'.join(filter(None, parts))}"

    def reference(self, name: str) -> str:
        """What a node stores to use the style with this name. A reference stays as it is."""
        return f"var({alias_in(name.strip()) or css_name(self.stored_name(name))})"


TEXT = StyleSort(
    "text",
    "textStyle.style",
    {
        "textStyle.fontFamily": "font-family",
        "textStyle.fontSize": "font-size",
        "textStyle.fontWeight": "font-weight",
        "textStyle.italic": "font-style",
        "textStyle.lineHeight": "line-height",
        "textStyle.letterSpacing": "letter-spacing",
        "textStyle.decoration": "text-decoration",
        "textStyle.transform": "text-transform",
    },
    "inherit",
)
EFFECT = StyleSort(
    "effect",
    "style.effectStyle",
    {"style.shadows": "box-shadow", "style.blur": "filter", "style.backdropBlur": "backdrop-filter"},
    "none",
)
SORTS: Mapping[str, StyleSort] = {sort.kind: sort for sort in (TEXT, EFFECT)}
STYLE_PROPERTIES: Mapping[str, StyleSort] = {sort.shorthand: sort for sort in SORTS.values()}

_KEYWORDS = frozenset({"inherit", "initial", "unset", "revert", "revert-layer"})


def is_style(record: Record | None) -> bool:
    """Whether a record is a shared style."""
    return record is not None and "sharedStyle" in record


def sort_of(style: Record) -> StyleSort:
    """Whether a style is for text or for effects."""
    return SORTS[style["sharedStyle"]]


def style_name(style: Record) -> str:
    """The name by which people know a style, such as `Heading/H1`."""
    return str(style["name"]).removeprefix(sort_of(style).stored_name(""))


def declaration_for(style: Record) -> str:
    """The CSS that applies a style, as in `text-style: Heading/H1`."""
    sort, name = sort_of(style), style_name(style)
    is_plain = re.fullmatch(r"[\w /-]+", name) and name not in (*_KEYWORDS, "none")
    return f"{sort.shorthand}: {name if is_plain else sort.reference(name)}"


def shared_styles(records: Records, kind: StyleKind | None = None) -> list[Record]:
    """Every style, or those of one kind, by name."""
    styles = filter(is_style, map(records.__getitem__, records.ids("variable")))
    return sorted((each for each in styles if kind in (None, each["sharedStyle"])), key=lambda each: each["name"])


def style_fields(style: Record) -> Record:
    """A style's values, as the fields of a node."""
    return {field: style[field] for field in sort_of(style).parts if field in style}


def style_values(style: Record) -> dict[str, Any]:
    """A style's values as tools take them, such as `fontSize`."""
    return {field.partition(".")[2]: value for field, value in style_fields(style).items()}


def style_used(records: Records, reference: Any) -> Record | None:
    """The style that a field or a declaration names, if the design has it."""
    name = alias_in(reference)
    style = records.get(variable_id(name)) if name else None
    return style if is_style(style) else None


def with_style_values(records: Records, node: Record) -> Record:
    """A node with its styles' values in the fields that it does not override."""
    styles = filter(None, (style_used(records, node.get(sort.field)) for sort in SORTS.values()))
    return {field: value for style in styles for field, value in style_fields(style).items()} | node


def as_stored_css(name: str, value: str) -> str:
    """The value of a declaration as it is stored: a style's name becomes a reference, which follows a rename."""
    if name not in STYLE_PROPERTIES or value in _KEYWORDS:
        return value
    return "revert" if value == "none" else STYLE_PROPERTIES[name].reference(value)


def styles_named_in(value: Any) -> Iterator[tuple[StyleSort, str]]:
    """The references to styles in some fields or declarations, with those in their variants and runs."""
    if isinstance(value, list):
        for each in value:
            yield from styles_named_in(each)
    elif isinstance(value, Mapping):
        for key, each in value.items():
            sort = next((sort for sort in SORTS.values() if key in (sort.field, sort.shorthand)), None)
            if sort and alias_in(each):
                yield sort, each
            else:
                yield from styles_named_in(each)
