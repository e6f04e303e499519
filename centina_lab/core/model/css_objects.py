"""CSS written as an object: names with dashes, in camelCase or in snake_case, and numbers with no unit."""

from __future__ import annotations

import re
from typing import Annotated, Any

from pydantic import BeforeValidator

from centina_lab.core.model.shared_styles import as_stored_css
from centina_lab.core.model.values import CssText, brief

_UNITLESS = frozenset(
    {
        *("opacity", "z-index", "order", "scale", "zoom", "aspect-ratio", "font-weight", "font-size-adjust"),
        *("line-height", "line-clamp", "-webkit-line-clamp", "tab-size", "orphans", "widows", "initial-letter"),
        *("flex", "flex-grow", "flex-shrink", "columns", "column-count", "animation-iteration-count"),
        *("grid-area", "grid-row", "grid-row-start", "grid-row-end"),
        *("grid-column", "grid-column-start", "grid-column-end"),
        *("border-image-slice", "border-image-width", "border-image-outset", "shape-image-threshold"),
        *("fill-opacity", "flood-opacity", "stop-opacity", "stroke-opacity", "stroke-miterlimit"),
    }
)
"""The properties for which a bare number is not a number of pixels."""
_MAX_LINE_HEIGHT_FACTOR = 4


def property_name(name: str) -> str:
    """Spell a property as CSS does. A custom property stays as it is."""
    if name.startswith("--"):
        return name
    return re.sub(r"[A-Z]", lambda capital: f"-{capital[0].lower()}", name).replace("_", "-")


def property_value(name: str, value: Any) -> str | None:
    """Write a value as CSS text. A number is pixels, unless the property has no unit."""
    if value is None or isinstance(value, str):
        return value and as_stored_css(name, value)
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise ValueError(f"{brief(name)} takes text or a number, not {brief(value)}.")
    is_pixels = name == "line-height" and value > _MAX_LINE_HEIGHT_FACTOR
    is_bare = name in _UNITLESS or name.startswith("--") or value == 0
    return str(value) if is_bare and not is_pixels else f"{value}px"


def _as_declarations(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    named = {property_name(name): each for name, each in value.items()}
    return {name: property_value(name, each) for name, each in named.items()}


CssObject = Annotated[dict[str, CssText], BeforeValidator(_as_declarations)]
"""Declarations that stay CSS and are not lifted to typed fields, as in a variant, a run or a keyframe."""
