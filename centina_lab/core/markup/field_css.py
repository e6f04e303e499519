"""Builds the writer of each style field and the reader of each CSS property from the table of style fields."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from centina_lab.core.markup import readers, typed_css
from centina_lab.core.markup.bundled_fonts import typed_stack
from centina_lab.core.markup.css_text import length
from centina_lab.core.markup.longhands import CORNER_RADII
from centina_lab.core.markup.readers import Reader
from centina_lab.core.markup.shorthands import LINE_STYLES
from centina_lab.core.markup.typed_css import Writer
from centina_lab.core.model.schema import CORNERS, SIDES, STYLE_FIELDS
from centina_lab.core.model.style_fields import Css, StyleField, Syntax


class _Conversion(NamedTuple):
    """How the value of one property becomes the value of one field, and back."""

    read: Reader
    write: Callable[[Any], str]


_CONVERSIONS: dict[Syntax, _Conversion] = {
    "blur": _Conversion(readers.blur, typed_css.blur),
    "color": _Conversion(readers.color, str),
    "degrees": _Conversion(readers.degrees, typed_css.degrees),
    "fills": _Conversion(readers.background, typed_css.background),
    "font-stack": _Conversion(readers.font_stack, typed_stack),
    "font-weight": _Conversion(readers.font_weight, str),
    "integer": _Conversion(readers.integer, str),
    "length": _Conversion(readers.length, length),
    "line-height": _Conversion(readers.line_height, typed_css.line_height),
    "number": _Conversion(readers.number, str),
    "opacity": _Conversion(readers.opacity, str),
    "shadows": _Conversion(readers.shadows, typed_css.shadows),
    "shared-style": _Conversion(readers.shared_style, str),
    "text": _Conversion(readers.text, str),
    "tracks": _Conversion(readers.tracks, str),
}
_OF_SEVERAL_PROPERTIES: tuple[Syntax, ...] = ("sides", "corners", "border", "placement")
_GAPS = ("gap", "row-gap", "column-gap")


def _conversion_of(field: StyleField, css: Css) -> _Conversion:
    if css.syntax != "keyword":
        return _CONVERSIONS[css.syntax]
    words = field.keywords()
    values = {word: value for value, word in words.items()}
    return _Conversion(values.get, lambda value: words.get(value) or str(value))


def _longhands_of(css: Css) -> dict[str, str]:
    if css.syntax == "corners":
        return dict(zip(CORNERS, CORNER_RADII, strict=True))
    return {side: f"{css.property}-{side}" for side in SIDES}


def _one_declaration(name: str, write: Callable[[Any], str]) -> Writer:
    return lambda value: [(name, write(value))]


CSS: Mapping[str, Css] = {field.name: field.css for field in STYLE_FIELDS if field.css}
"""The CSS of each field that has any."""

_PLAIN: Mapping[str, _Conversion] = {
    field.name: _conversion_of(field, field.css)
    for field in STYLE_FIELDS
    if field.css and field.css.syntax not in _OF_SEVERAL_PROPERTIES
}
"""The fields that are one property each, whatever else the node has."""

FOUR_PARTS: Mapping[str, Mapping[str, str]] = {
    field: _longhands_of(css) for field, css in CSS.items() if css.syntax in ("sides", "corners")
}
"""The fields that hold one length or four, each with the property for each of its parts."""

WRITERS: dict[str, Writer] = {
    **{field: _one_declaration(CSS[field].property, each.write) for field, each in _PLAIN.items()},
    **{field: typed_css.four_parts(CSS[field].property, parts) for field, parts in FOUR_PARTS.items()},
    "style.border": typed_css.border,
}
"""The writer of each field but those of placement, in the order in which their CSS is written."""

SHAPE_WRITERS: dict[str, Writer] = {
    **WRITERS,
    "style.fills": typed_css.shape_fill,
    "style.border": typed_css.shape_stroke,
    "style.radius": typed_css.shape_radius,
    "layout.rotation": typed_css.shape_rotation,
}
"""The writers inside an SVG, where paint means fill and stroke."""

SVG_TEXT_WRITERS: dict[str, Writer] = {**SHAPE_WRITERS, "textStyle.color": _one_declaration("fill", str)}

SHAPE_PROPERTIES = frozenset(css.property for css in CSS.values() if css.on_shapes)
"""The properties that are read on an SVG shape."""


def _container_fields(mode: str) -> dict[str, str]:
    fields = (field for field in _PLAIN if field.startswith(f"{mode}."))
    return {CSS[field].property: field for field in fields if CSS[field].property not in _GAPS}


CONTAINER_FIELDS: Mapping[str, Mapping[str, str]] = {mode: _container_fields(mode) for mode in ("flex", "grid")}
"""For flex and for grid, the field that each property becomes. The gaps are apart, since two properties set them."""

FIELD_OF_PROPERTY: Mapping[str, str] = {
    **{CSS[field].property: field for field in (*_PLAIN, *FOUR_PARTS) if not field.startswith(("flex.", "grid."))},
    **{name: f"layout.{name}" for name in ("width", "height", "position")},
}
"""The field that each property becomes, whatever the node's layout mode is."""


def _container_reader(name: str) -> Reader:
    """Make a reader that gives a value for each mode's field. Which of them counts is known only with `display`."""
    fields = [by_property[name] for by_property in CONTAINER_FIELDS.values() if name in by_property]

    def read(value: str) -> dict[str, Any] | None:
        typed = {field: _PLAIN[field].read(value) for field in fields}
        return {field: each for field, each in typed.items() if each is not None} or None

    return read


_READERS_OF_PARTS: Mapping[str, Reader] = {
    "display": readers.display,
    "position": readers.one_of("absolute", "relative", "fixed", "sticky"),
    **dict.fromkeys(("width", "height"), readers.size),
    **dict.fromkeys(SIDES, readers.inset),
    **dict.fromkeys(_GAPS, readers.length),
    **dict.fromkeys(("overflow-x", "overflow-y"), _PLAIN["clipsContent"].read),
    **{f"border-{side}-width": readers.line_width for side in SIDES},
    **{f"border-{side}-style": readers.one_of(*LINE_STYLES - {"hidden"}) for side in SIDES},
    **{f"border-{side}-color": readers.color for side in SIDES},
    "background-color": readers.background_color,
    "background-image": readers.background_image,
}
"""The properties that `lifting` combines with others to make a field."""

READERS: Mapping[str, Reader] = {
    **{name: _PLAIN[field].read for name, field in FIELD_OF_PROPERTY.items() if field in _PLAIN},
    **{name: _container_reader(name) for by_property in CONTAINER_FIELDS.values() for name in by_property},
    **{CSS[field].property: readers.length for field in FOUR_PARTS},
    **{name: readers.length for parts in FOUR_PARTS.values() for name in parts.values()},
    **_READERS_OF_PARTS,
}
"""The reader of each property that a field can hold."""
