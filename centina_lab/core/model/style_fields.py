"""What a style field says about itself beside its type: how CSS spells it, and how two edits to it merge.

The fields themselves are in `schema`, one row each. The writers, the readers and the ways of merging all come from
those rows.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel

from centina_lab.core.model.merge_units import Merge, whole

Syntax = Literal[
    "blur",
    "border",
    "color",
    "corners",
    "degrees",
    "fills",
    "font-stack",
    "font-weight",
    "integer",
    "keyword",
    "length",
    "line-height",
    "number",
    "opacity",
    "placement",
    "shadows",
    "shared-style",
    "sides",
    "text",
    "tracks",
]
"""The sorts of CSS value. `markup.field_css` has the reader and the writer of each.

A `keyword` is one of the values of the field's `Literal` type. A `placement` depends on the node's parent and on its
other fields, so `markup.mapping` and `markup.lifting` handle those fields together.
"""


@dataclass(frozen=True, eq=False)
class Css:
    """Marks a field with the CSS property that it is written as and read from."""

    property: str
    syntax: Syntax
    spellings: Mapping[Any, str] = field(default_factory=dict)
    """The CSS word for each keyword that CSS spells differently. A `bool` field gives one for `True` and `False`."""
    _: KW_ONLY
    on_shapes: bool = False
    """Whether the property means the same on an SVG shape, so that an import reads it there too."""


@dataclass(frozen=True)
class Merging:
    """Marks a field whose parts merge one by one. Any other field merges as a whole."""

    merge: Merge


@dataclass(frozen=True)
class StyleField:
    """One row of the table of style fields."""

    name: str
    """Its name in a record, such as `layout.width`."""
    type: Any
    css: Css | None
    merge: Merge

    def keywords(self) -> dict[Any, str]:
        """Return the CSS word for each value of a `keyword` field."""
        own = {word: word for word in _literals_in(self.type)}
        return {**own, **self.css.spellings} if self.css else own


def fields_of(model: type[BaseModel], prefix: str = "") -> list[StyleField]:
    """Return a row for each field of a model, with `prefix` before its name."""
    rows = []
    for info in model.model_fields.values():
        css = next((mark for mark in info.metadata if isinstance(mark, Css)), None)
        merge = next((mark.merge for mark in info.metadata if isinstance(mark, Merging)), whole)
        rows.append(StyleField(f"{prefix}{info.alias}", info.annotation, css, merge))
    return rows


def _literals_in(annotation: Any) -> Iterator[str]:
    if get_origin(annotation) is Literal:
        yield from get_args(annotation)
    else:
        for inner in get_args(annotation):
            yield from _literals_in(inner)
