"""Knows which CSS properties set the same things, so that one can hide another."""

from __future__ import annotations

from functools import lru_cache

from centina_lab.core.model.schema import SIDES
from centina_lab.core.model.shared_styles import STYLE_PROPERTIES

CORNER_RADII = tuple(f"border-{corner}-radius" for corner in ("top-left", "top-right", "bottom-right", "bottom-left"))
_STROKE = ("width", "style", "color")
_FLOW_SIDES = {
    "block": ("top", "bottom"),
    "inline": ("left", "right"),
    "block-start": ("top",),
    "block-end": ("bottom",),
    "inline-start": ("left",),
    "inline-end": ("right",),
}


def _named(prefix: str, parts: str) -> tuple[str, ...]:
    return tuple(f"{prefix}-{part}" for part in parts.split())


def _logical() -> dict[str, tuple[str, ...]]:
    table: dict[str, tuple[str, ...]] = {}
    for flow, sides in _FLOW_SIDES.items():
        table[f"inset-{flow}"] = sides
        table[f"border-{flow}"] = tuple(f"border-{side}" for side in sides)
        for box in ("margin", "padding"):
            table[f"{box}-{flow}"] = tuple(f"{box}-{side}" for side in sides)
        for part in _STROKE:
            table[f"border-{flow}-{part}"] = tuple(f"border-{side}-{part}" for side in sides)
    for limit in ("", "min-", "max-"):
        table |= {f"{limit}inline-size": (f"{limit}width",), f"{limit}block-size": (f"{limit}height",)}
    for flow, radius in zip(("start-start", "start-end", "end-end", "end-start"), CORNER_RADII, strict=True):
        table[f"border-{flow}-radius"] = (radius,)
    return table


LOGICAL = _logical()
"""Flow-relative properties, as the physical ones that they are in horizontal, left-to-right text."""

_PARTS: dict[str, tuple[str, ...]] = {
    **LOGICAL,
    **{box: _named(box, " ".join(SIDES)) for box in ("margin", "padding", "scroll-margin", "scroll-padding")},
    **{f"border-{side}": _named(f"border-{side}", " ".join(_STROKE)) for side in SIDES},
    **{f"border-{part}": tuple(f"border-{side}-{part}" for side in SIDES) for part in _STROKE},
    "inset": SIDES,
    "border": _named("border", "width style color image"),
    "border-image": _named("border-image", "source slice width outset repeat"),
    "border-radius": CORNER_RADII,
    "background": _named("background", "color image position size repeat origin clip attachment"),
    "background-position": _named("background-position", "x y"),
    "mask": _named("mask", "image mode position size repeat origin clip composite"),
    "font": (
        *_named("font", "style variant weight stretch size family kerning size-adjust optical-sizing"),
        *("font-feature-settings", "font-variation-settings", "line-height"),
    ),
    "font-variant": _named("font-variant", "caps numeric ligatures east-asian alternates position emoji"),
    "flex": _named("flex", "grow shrink basis"),
    "flex-flow": _named("flex", "direction wrap"),
    "gap": ("row-gap", "column-gap"),
    "grid": _named("grid", "template auto-flow auto-rows auto-columns"),
    "grid-template": _named("grid-template", "rows columns areas"),
    "grid-area": _named("grid", "row column"),
    "grid-row": _named("grid-row", "start end"),
    "grid-column": _named("grid-column", "start end"),
    **{f"place-{what}": (f"align-{what}", f"justify-{what}") for what in ("content", "items", "self")},
    "overflow": _named("overflow", "x y"),
    "outline": _named("outline", "width style color"),
    "columns": _named("column", "width count"),
    "column-rule": _named("column-rule", "width style color"),
    "container": _named("container", "name type"),
    "list-style": _named("list-style", "type position image"),
    "marker": _named("marker", "start mid end"),
    "text-decoration": _named("text-decoration", "line style color thickness"),
    "text-emphasis": _named("text-emphasis", "style color"),
    "text-wrap": _named("text-wrap", "mode style"),
    "white-space": ("white-space-collapse", "text-wrap-mode"),
    "-webkit-text-stroke": _named("-webkit-text-stroke", "width color"),
    "transition": _named("transition", "property duration timing-function delay behavior"),
    "animation": _named(
        "animation", "name duration timing-function delay iteration-count direction fill-mode play-state timeline range"
    ),
    "grid-gap": ("gap",),
    "grid-row-gap": ("row-gap",),
    "grid-column-gap": ("column-gap",),
    "word-wrap": ("overflow-wrap",),
}
_PREFIXED_ALIASES = (
    *("align-", "animation", "appearance", "backface-", "background", "border-radius", "border-top-", "filter"),
    *("border-bottom-", "box-shadow", "box-sizing", "clip-path", "column", "flex", "justify-content", "mask"),
    *("opacity", "order", "perspective", "transform", "transition"),
)


@lru_cache(maxsize=4096)
def longhands(name: str) -> frozenset[str]:
    """Return the smallest physical properties that a property sets."""
    if name in STYLE_PROPERTIES:
        # It counts itself, since a layer that overrides every value still has the style.
        return frozenset({name}).union(*map(longhands, STYLE_PROPERTIES[name].parts.values()))
    if parts := _PARTS.get(name):
        return frozenset().union(*map(longhands, parts))
    if name.startswith("-webkit-") and name[8:].startswith(_PREFIXED_ALIASES):
        return longhands(name[8:])
    return frozenset({name})


def overlaps(first: str, second: str) -> bool:
    """Return whether two properties set any of the same things."""
    if "all" in (first, second):
        return not first.startswith("--") and not second.startswith("--")
    return not longhands(first).isdisjoint(longhands(second))


_INHERITED = tuple(
    """-- accent-color border-collapse border-spacing caret-color color cursor direction fill font hyphens
    letter-spacing line-height list-style overflow-wrap quotes stroke tab-size text-align text-indent text-rendering
    text-shadow text-transform text-wrap white-space word- writing-mode -webkit-font-smoothing""".split()  # noqa: SIM905
)


def is_inherited(name: str) -> bool:
    """Return whether children inherit a property."""
    return name.startswith(_INHERITED)
