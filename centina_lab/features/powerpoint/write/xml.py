"""Builds XML elements. Text and attributes always go in as data."""

from __future__ import annotations

from typing import Any

from pptx.oxml import oxml_parser
from pptx.oxml.ns import nsmap, qn

from centina_lab.features.powerpoint.model import CONTROL_CHARACTERS

Element = Any
"""An element of lxml, which has no types."""

_NAMESPACES = nsmap("a", "p", "r")


def xml(tag: str, /, *children: Element | str | None, **attributes: str | int | None) -> Element:
    """Return an element such as `a:off`. What is `None` is left out, and `r_id` stands for `r:id`."""
    element = oxml_parser.makeelement(tag if tag.startswith("{") else qn(tag), nsmap=_NAMESPACES)
    for name, value in attributes.items():
        if value is not None:
            text = CONTROL_CHARACTERS.sub("", value) if isinstance(value, str) else str(int(value))
            element.set(qn(name.replace("_", ":")) if "_" in name else name, text)
    for child in children:
        if isinstance(child, str):
            element.text = CONTROL_CHARACTERS.sub("", child)
        elif child is not None:
            element.append(child)
    return element


def within(value: float, least: int, most: int) -> int:
    """Round a number into the range that the schema gives it. PowerPoint repairs a file with one outside."""
    return min(max(round(value), least), most)
