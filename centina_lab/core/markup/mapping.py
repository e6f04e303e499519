"""Turns a node and its parent into a tag, attributes and declarations. Views and exports both start here."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from centina_lab.core.markup import typed_css
from centina_lab.core.markup.allowlist import RUN_TAGS, SVG_TAGS, TAGS, allows_attribute, allows_declaration
from centina_lab.core.markup.conditions import VH, VW, is_condition, is_state, rem_as_em
from centina_lab.core.markup.css_text import Declaration, length
from centina_lab.core.markup.field_css import SHAPE_WRITERS, SVG_TEXT_WRITERS, WRITERS
from centina_lab.core.markup.hooks import node_css
from centina_lab.core.markup.style_css import expanded
from centina_lab.core.model.crops import cropped_address
from centina_lab.core.model.kinds import type_of
from centina_lab.core.model.records import Record

DEFAULT_WINDOW = (1280, 800)
OUT_OF_FLOW = ("absolute", "fixed")

_AXES = (("h", "layout.x", "width", "left", "right"), ("v", "layout.y", "height", "top", "bottom"))
_ORDER = {field: rank for rank, field in enumerate(WRITERS)}


def tag_of(record: Record) -> str:
    """Return the element that a node is drawn as."""
    tag: str = record.get("tag", "")
    return tag if tag in TAGS else type_of(record).tag


def tag_of_run(run: Mapping[str, Any]) -> str | None:
    """Return the element that a run is drawn as, or `None` for a run that is bare text."""
    if run.get("tag") in RUN_TAGS:
        return str(run["tag"])
    return "span" if any(run.get(key) for key in ("tag", "css", "attrs", "variants")) else None


def is_shape(record: Record) -> bool:
    """Return whether the node is drawn by the SVG around it, and so has no box of its own."""
    tag = record.get("tag")
    return tag in SVG_TAGS and tag != "svg"


def is_free_in(record: Record, flow: str) -> bool:
    """Return whether `x` and `y` place the node, in a parent with this flow."""
    placed = flow in ("page", "absolute") or record.get("layout.position") in OUT_OF_FLOW
    return placed and not is_shape(record)


def flow_of(parent: Record) -> str:
    """Return how a parent lays out its children: `page`, `absolute`, `block`, `row`, `column` or `grid`.

    It is all that a child's CSS takes from its parent.
    """
    mode: str = "page" if parent["kind"] == "page" else parent.get("layout.mode", "block")
    return str(parent.get("flex.direction", "row")).removesuffix("-reverse") if mode == "flex" else mode


def window_of(root: Record) -> tuple[float, float]:
    """Return the size that viewport units and media conditions measure inside a top-level node."""
    viewport = root.get("viewport") or {}
    width = _pixels(root.get("layout.width")) or viewport.get("width", DEFAULT_WINDOW[0])
    return width, viewport.get("height") or _pixels(root.get("layout.height")) or DEFAULT_WINDOW[1]


def window_units(root: Record) -> list[Declaration]:
    """Return the custom properties that stand for `1vw` and `1vh` inside a top-level node."""
    return [(unit, f"{size / 100:g}px") for unit, size in zip((VW, VH), window_of(root), strict=True)]


def _pixels(size: Mapping[str, Any] | None) -> float | None:
    return size["value"] if size and size["mode"] == "fixed" and not isinstance(size["value"], str) else None


def attributes(record: Record) -> dict[str, str]:
    """Return a node's attributes, as far as they are allowed."""
    attrs = allowed_attributes(tag_of(record), {name[6:]: record[name] for name in record if name[:6] == "attrs."})
    if "crop" in record and attrs.get("src"):
        attrs["src"] = cropped_address(attrs["src"], record["crop"])
    return attrs


def allowed_attributes(tag: str, attrs: Mapping[str, Any]) -> dict[str, str]:
    """Return the attributes that the allowlist permits on this element."""
    return {name: str(value) for name, value in attrs.items() if allows_attribute(tag, name, str(value))}


def allowed_declarations(css: Mapping[str, Any], *, named: bool = False) -> list[Declaration]:
    """Return the declarations that the allowlist permits. With `named`, a shared style stays one declaration."""
    allowed = [(name, str(value)) for name, value in css.items() if allows_declaration(name, str(value))]
    return allowed if named else expanded(allowed)


def variants_of(
    holder: Mapping[str, Any], *, exported: bool = False, named: bool = False
) -> list[tuple[str, str, list[Declaration]]]:
    """Return the `(on, when, declarations)` of a node or a run, in cascade order."""
    found = []
    variants = holder.get("variants", ())
    for feature in node_css:
        if not feature.fields.isdisjoint(holder):
            variants = [*variants, *feature.variants(holder, exported)]
    for variant in variants:
        on = variant.get("on") or ""
        when = variant.get("when") or ""
        if is_state(on) and (not when or is_condition(when)):
            css = allowed_declarations(variant["css"], named=named)
            found.append((on, when, _as_root(css) if holder.get("tag") == "html" else css))
    return found


def writers_of(record: Record) -> dict[str, typed_css.Writer]:
    """Return the writers for a node's fields. They differ inside an SVG."""
    if not is_shape(record):
        return WRITERS
    return SVG_TEXT_WRITERS if record["type"] == "text" else SHAPE_WRITERS


def declarations(record: Record, flow: str, *, named: bool = False) -> list[Declaration]:
    """Return a node's CSS in order, with units as they were written. `flow` is `flow_of` its parent.

    The place of a top-level node on the canvas is not part of it. With `named`, a shared style stays one declaration,
    which no browser understands.
    """
    css: list[Declaration] = []
    writers = writers_of(record)
    tag = record.get("tag")
    if tag == "html":
        css.append(("display", "flow-root"))
    if display := typed_css.display(record):
        css.append(("display", display))
    css += _placement(record, flow) if writers is WRITERS else _shape_placement(record)
    if "viewport" in record:
        css.append(("overflow", "clip"))
    if "\n" in record.get("text", "") and "tag" not in record:
        css.append(("white-space", "pre-wrap"))
    unused_group = "flex." if record.get("layout.mode") == "grid" else "grid."
    for field in sorted(record.keys() & _ORDER.keys(), key=_ORDER.__getitem__):
        if not field.startswith(unused_group):
            css += writers[field](record[field])
    for feature in node_css:
        if not feature.fields.isdisjoint(record):
            css += feature.declarations(record)
    if raw := record.get("style.rawCss"):
        css += [(name, str(value)) for name, value in raw.items()]
    css = [each for each in (css if named else expanded(css)) if allows_declaration(*each)]
    return _as_root(css) if tag == "html" else css


def _as_root(css: list[Declaration]) -> list[Declaration]:
    """Rewrite the CSS of an `html` element, whose own font size cannot be measured in `rem`."""
    return [(name, rem_as_em(value) if name in ("font", "font-size") else value) for name, value in css]


def _shape_placement(record: Record) -> list[Declaration]:
    css = []
    if "layout.x" in record or "layout.y" in record:
        css.append(("translate", f"{length(record.get('layout.x', 0))} {length(record.get('layout.y', 0))}"))
    for axis in ("width", "height"):
        if size := record.get(f"layout.{axis}"):
            css += typed_css.size(axis, size, "block")
    return css


def _placement(record: Record, flow: str) -> list[Declaration]:
    """Return the CSS for a node's position, anchors and size."""
    css: list[Declaration] = []
    position = record.get("layout.position")
    if flow == "absolute" and position != "fixed":
        position = "absolute"
    if flow == "page" or position in (None, "flow"):
        position = None
        if record.get("layout.mode") == "absolute" or "viewport" in record:
            css.append(("position", "relative"))
    else:
        css.append(("position", position))
    free = position in OUT_OF_FLOW
    if flow == "absolute":
        css.append(("margin", "0"))
    anchors = record.get("layout.constraints", {}) if position else {}
    for key, field, axis, start, end in _AXES:
        size = record.get(f"layout.{axis}")
        if anchor := anchors.get(key):
            insets = typed_css.anchored(anchor, start, end)
            css += insets
            if free and anchor["mode"] == "both":
                # Two insets stretch a box, but leave a picture at its own size.
                between = " - ".join(["100%", *(inset for _, inset in insets if inset != "0")])
                size = {"mode": "fixed", "value": f"calc({between})"} if type_of(record).is_replaced else None
        elif position and (field in record or flow == "absolute"):
            css.append((start, length(record.get(field, 0))))
        if size:
            css += typed_css.size(axis, size, "block" if free or flow == "page" else flow)
        elif axis == "width" and "viewport" in record:
            css.append((axis, length(record["viewport"]["width"])))
    if anchors:
        shifts = ["-50%" if (anchors.get(key) or {}).get("mode") == "center" else "0" for key in "hv"]
        if "-50%" in shifts:
            css.append(("translate", " ".join(shifts)))
    return css
