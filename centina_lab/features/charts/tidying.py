"""Turns the SVG that a library wrote for a browser into layers that a person can work with.

It drops what is invisible and the groups that mean nothing, and replaces the ids that change from run to run.
"""

from __future__ import annotations

import re
from xml.etree.ElementTree import Element

from centina_lab.core.markup.allowlist import ATTRIBUTES
from centina_lab.core.model.values import canonical_color
from centina_lab.features.charts.source import Size
from centina_lab.features.charts.svg_tree import KEY, NAME, ROLE, number, number_keys, parsed, style_of, written

_LEAF = "data-leaf"
_KEPT = (ATTRIBUTES - {"role", "display", "visibility", "target", "title"}) | {NAME, KEY, ROLE, _LEAF}
_KEPT_AS_CSS = ("white-space", "image-rendering", "mix-blend-mode", "text-transform", "text-shadow")
_DEFAULTS = {
    **dict.fromkeys(("opacity", "fill-opacity", "stroke-opacity"), "1"),
    **dict.fromkeys(("font-style", "font-variant", "font-weight"), "normal"),
    "transform": "translate(0,0)",
    "stroke-miterlimit": "10",
    "dominant-baseline": "alphabetic",
}
_HANDED_DOWN = {"transform", "fill", "stroke"}
"""What a group's children can take over from it."""
_SHAPES = ("path", "rect", "line", "circle", "ellipse", "polygon", "polyline")
_DEFINITIONS = ("clipPath", "linearGradient", "radialGradient", "pattern", "mask", "filter", "marker")
_UNDRAWN = ("title", "desc", "style", "script", "foreignObject")
_REFERENCE = re.compile(r"""url\(['"]?[^#)]*#([^)'"]+)['"]?\)""")
_LONG_DECIMALS = re.compile(r"(?<=\.\d{3})\d+(?![\de])")
_KEYED_BY_NAME = re.compile(r"[XY] (axis|grid)")


def tidied(svg: str, size: Size, font: str) -> str:
    """Tidy a drawing of this size. Text in `font` inherits it instead."""
    root = parsed(svg)
    for element in root.iter():
        _clean_attributes(element, font)
    definitions = {each.get("id"): each for each in root.iter() if each.tag in _DEFINITIONS}
    root[:] = [kept for child in root for kept in _simplified(child, stroked=False, filled=True)]
    _add_definitions(root, definitions)
    for element in root.iter():
        element.attrib.pop(_LEAF, None)
        if element.get(ROLE) == "series":
            _share_fill(element)
        if _KEYED_BY_NAME.fullmatch(element.get(NAME, "")):
            element.set(KEY, element.attrib[NAME])
    for element in root.iter():
        number_keys(element)
    root.attrib = {"viewBox": f"0 0 {size[0]:g} {size[1]:g}", "font-family": font}
    return written(root)


def _clean_attributes(element: Element, font: str) -> None:
    """Move an element's styles into attributes, which rank below whatever a person sets."""
    style = style_of(element)
    given = element.attrib | style
    if given.get("display") == "none" or given.get("visibility") == "hidden" or given.get("opacity") == "0":
        element.tag = "desc"
    kept = {name: value for name, value in given.items() if name in _KEPT and value and _DEFAULTS.get(name) != value}
    if element.tag not in _DEFINITIONS:
        kept.pop("id", None)
    if _families(kept.get("font-family", "")) == _families(font):
        del kept["font-family"]
    for name in kept.keys() & {"d", "x", "y", "x1", "x2", "y1", "y2", "width", "height"}:
        kept[name] = _LONG_DECIMALS.sub("", kept[name])
    for name in kept.keys() & {"fill", "stroke"}:
        kept[name] = "none" if kept[name] == "transparent" else canonical_color(kept[name]) or kept[name]
    css = [f"{name}: {style[name]}" for name in _KEPT_AS_CSS if style.get(name, "none") != "none"]
    if css:
        kept["style"] = "; ".join(css)
    element.attrib = kept


def _families(stack: str) -> list[str]:
    return [family.strip("\"' ") for family in stack.split(",")]


def _simplified(element: Element, *, stroked: bool, filled: bool) -> list[Element]:
    """Return what stands for an element: nothing, itself, or the children of a group that means nothing."""
    attrs = element.attrib
    element.tail = None
    stroked = _is_painted(element, "stroke") if "stroke" in attrs else stroked
    filled = _is_painted(element, "fill") if "fill" in attrs else filled
    if element.tag in (*_DEFINITIONS, *_UNDRAWN, "defs"):
        return []
    if element.tag == "text":
        _anchor_lines(element)
        return [element] if "".join(element.itertext()).strip() and (stroked or filled) else []
    if element.tag in _SHAPES:
        is_empty = (element.tag == "path" and attrs.get("d", "M0,0") in ("M0,0", "M0,0Z", "M0,0h0v0h0Z")) or (
            element.tag == "rect" and not number(attrs.get("width"))
        )
        return [element] if not is_empty and (stroked or filled) else []
    if element.tag not in ("g", "a"):
        return [element]
    element.text = None
    children = [kept for child in element for kept in _simplified(child, stroked=stroked, filled=filled)]
    is_leaf = _LEAF in attrs and len(children) == 1
    has_own_space = any(child.attrib.keys() & {"transform", "clip-path"} for child in children)
    if is_leaf or attrs.keys() <= (_HANDED_DOWN if has_own_space else _HANDED_DOWN | {"clip-path"}):
        for child in children:
            transforms = [each.attrib["transform"] for each in (element, child) if "transform" in each.attrib]
            child.attrib = attrs | child.attrib | ({"transform": " ".join(transforms)} if transforms else {})
        return children
    element[:] = children
    return [element] if children else []


def _is_painted(element: Element, paint: str) -> bool:
    has_width = paint == "fill" or number(element.get("stroke-width"), 1) > 0
    return element.get(paint) != "none" and number(element.get(f"{paint}-opacity"), 1) > 0 and has_width


def _share_fill(series: Element) -> None:
    """Move the fill of a series' marks to the series if they all have the same, so that recolouring it shows."""
    marks = [child for child in series if child.tag in _SHAPES]
    fills = {mark.get("fill", "none") for mark in marks}
    others_have_fills = all("fill" in child.attrib for child in series)
    if len(fills) == 1 and fills != {"none"} and others_have_fills:
        series.set("fill", fills.pop())
        for mark in marks:
            del mark.attrib["fill"]


def _anchor_lines(text: Element) -> None:
    """Place a text's lines from its own origin. Otherwise a new size would count as new words, and undo retyping."""
    spans = [span for span in text.iter("tspan") if span.attrib.keys() & {"x", "y"}]
    if not spans:
        return
    origin = {axis: number(text.attrib.pop(axis, None)) for axis in "xy"}
    text.set("transform", f"{text.get('transform', '')} translate({origin['x']:g},{origin['y']:g})".strip())
    for span in spans:
        span.attrib |= {axis: f"{number(span.get(axis)) - origin[axis]:g}" for axis in "xy" if axis in span.attrib}


def _add_definitions(root: Element, definitions: dict[str | None, Element]) -> None:
    """Keep the clips and gradients that are used, each once, and number them in the order of use."""
    holder = Element("defs", {NAME: "Definitions"})
    ids: dict[str, str] = {}
    for element in root.iter():
        for name, value in list(element.attrib.items()):
            reference = _REFERENCE.fullmatch(value) if name not in (NAME, KEY) else None
            if reference is None:
                continue
            definition = definitions.get(reference[1])
            if definition is None:
                del element.attrib[name]
                continue
            copy = Element(definition.tag, {key: each for key, each in definition.items() if key != "id"})
            copy.extend(definition)
            content = written(copy)
            if content not in ids:
                ids[content] = f"{copy.tag}{len(ids) + 1}"
                copy.set("id", ids[content])
                holder.append(copy)
            element.set(name, f"url(#{ids[content]})")
    if len(holder):
        root.insert(0, holder)
