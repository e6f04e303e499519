"""The CSS properties that a comparison reads, by the way in which each can show."""

from __future__ import annotations

from centina_lab.features.comparison.queries import SurveyProperties

SIDES = ("top", "right", "bottom", "left")
_CORNERS = ("top-left", "top-right", "bottom-right", "bottom-left")

SHORTHANDS: dict[str, tuple[str, ...]] = {
    "padding": tuple(f"padding-{side}" for side in SIDES),
    "margin": tuple(f"margin-{side}" for side in SIDES),
    "inset": SIDES,
    "gap": ("row-gap", "column-gap"),
    "overflow": ("overflow-x", "overflow-y"),
    "border-radius": tuple(f"border-{corner}-radius" for corner in _CORNERS),
    **{f"border-{part}": tuple(f"border-{side}-{part}" for side in SIDES) for part in ("width", "style", "color")},
}
"""These are compared as one, and reported by the longhand when only one differs."""

TYPE = (
    *("font-size", "font-family", "font-weight", "font-style", "font-stretch", "font-variant-caps"),
    *("font-variant-numeric", "letter-spacing", "word-spacing", "text-transform"),
)
"""Inherited, and they change both the look and the size of words."""
INK = ("color", "text-decoration-line", "text-shadow")
"""Inherited, and they change only the look of words."""
SHAPE_INK = ("fill", "stroke", "stroke-width")
PAINT = (
    *("background-color", "background-image", "border-width", "border-style", "border-color", "border-radius"),
    *("box-shadow", "outline", "opacity", "filter"),
)
"""What a box paints. A difference in one nearly always shows."""
INHERITED_LAYOUT = (
    *("line-height", "text-align", "text-indent", "white-space", "text-wrap-style", "word-break", "overflow-wrap"),
    *("direction", "writing-mode", "border-collapse", "border-spacing", "list-style-position"),
)
SIZES = ("width", "height", "min-width", "min-height", "max-width", "max-height")
LAYOUT = (
    *("padding", "margin", "gap", "border-width", *SIZES, *INHERITED_LAYOUT, "display", "flex-direction", "flex-wrap"),
    *("justify-content", "align-items", "align-content", "justify-items", "align-self", "justify-self", "flex-grow"),
    *("flex-shrink", "flex-basis", "order", "grid-template-columns", "grid-template-rows", "grid-template-areas"),
    *("grid-auto-flow", "grid-auto-rows", "grid-auto-columns", "grid-column", "grid-row", "position", "inset", "float"),
    *("clear", "box-sizing", "aspect-ratio", "vertical-align", "column-count", "column-width", "table-layout"),
    *("transform", "translate", "rotate", "scale", "zoom", "overflow", "-webkit-line-clamp", "content"),
)
"""What places things. Many ways lead to the same places, so a difference counts only if it moves something."""
SUBTLE = (
    *("object-fit", "object-position", "background-size", "background-position", "background-repeat"),
    *("background-clip", "list-style-type", "text-overflow", "text-decoration-color", "text-decoration-style"),
    *("text-decoration-thickness", "text-underline-offset", "accent-color", "appearance", "clip-path", "mask-image"),
    *("mix-blend-mode", "backdrop-filter", "stroke-dasharray", "stroke-linecap", "stroke-linejoin", "fill-opacity"),
    *("stroke-opacity", "outline-offset", "transform", "rotate", "scale", "z-index", "overflow"),
    *("transform-origin", "background-blend-mode", "column-rule", "-webkit-text-stroke", "-webkit-text-fill-color"),
)
"""What often differs without showing. These only give a name to pixels that differ."""


def longhands(name: str) -> tuple[str, ...]:
    """The properties that are read for one that is compared."""
    return SHORTHANDS.get(name, (name,))


def _all_longhands(*names: str) -> list[str]:
    return list(dict.fromkeys(longhand for name in names for longhand in longhands(name)))


_COMPUTED = _all_longhands(
    *("width", "height", "padding", "margin", "inset", "line-height", "transform", "transform-origin"),
    *("grid-template-columns", "grid-template-rows"),
)
_ALL = _all_longhands(*TYPE, *INK, *SHAPE_INK, *PAINT, *LAYOUT, *SUBTLE, "visibility")
SURVEYED: SurveyProperties = {"resolved": [name for name in _ALL if name not in _COMPUTED], "computed": _COMPUTED}
