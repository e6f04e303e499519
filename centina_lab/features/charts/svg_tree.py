"""Reads and writes a chart's SVG as a tree, without namespaces."""

from __future__ import annotations

import re
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from centina_lab.core.model.errors import ToolError

NAME = "layer-name"
KEY = "data-key"
ROLE = "data-role"
"""`background`, `legend` for the box of one, `grid`, `series`, or `fixed` for what no theme changes."""

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def parsed(svg: str) -> Element:
    """Parse a drawing. What comes before its root is skipped, so it can define no entities."""
    try:
        root = ElementTree.fromstring(_NOT_XML.sub("", svg[svg.index("<svg") :]))
    except (ValueError, ElementTree.ParseError) as error:
        raise ToolError(f"The chart's drawing is not valid SVG: {error}.") from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.attrib = {name.rpartition("}")[2]: value for name, value in element.attrib.items()}
        if element.attrib.pop("space", None) == "preserve":
            set_style(element, {**style_of(element), "white-space": "pre"})
    return root


def written(root: Element) -> str:
    """Write a drawing as markup for an HTML page."""
    return ElementTree.tostring(root, encoding="unicode")


def style_of(element: Element) -> dict[str, str]:
    """Read an element's `style`."""
    pairs = (declaration.partition(":") for declaration in element.get("style", "").split(";"))
    return {name.strip(): value.strip() for name, _, value in pairs if value.strip()}


def set_style(element: Element, style: dict[str, str]) -> None:
    """Replace an element's `style`."""
    element.attrib.pop("style", None)
    if style:
        element.set("style", "; ".join(f"{name}: {value}" for name, value in style.items()))


def number(text: str | None, default: float = 0) -> float:
    """Read the number at the start of an attribute's value."""
    found = re.match(r"\s*-?\d*\.?\d+(?:e-?\d+)?", text or "")
    return float(found[0]) if found else default


def number_keys(parent: Element) -> None:
    """Make the keys of an element's children differ."""
    keyed = [child for child in parent if KEY in child.attrib]
    seen: dict[str, int] = {}
    for child in keyed:
        key = child.attrib[KEY]
        seen[key] = seen.get(key, 0) + 1
        if seen[key] > 1:
            child.set(KEY, f"{key} ({seen[key]})")
