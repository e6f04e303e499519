"""The markup as the browser parsed it, and what the cascade adds to each element."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from centina_lab.core.markup.css_text import Declaration
from centina_lab.core.markup.mixed_content import MixedContent
from centina_lab.core.markup.sheet import Variants
from centina_lab.features.importer.sheets import Rule


class Match(NamedTuple):
    """A rule that matches an element, in some state."""

    rule: Rule
    selector: str
    """The one of its selectors that matches, as written."""
    on: str
    when: str
    important: bool


@dataclass(slots=True, eq=False)
class Element(MixedContent):
    """An element of the imported markup."""

    tag: str
    attrs: dict[str, str]
    svg: bool = False
    children: list[Element | str] = field(default_factory=list)
    css: tuple[Declaration, ...] = ()
    """In cascade order."""
    variants: Variants = field(default_factory=list)
    fields: dict[str, Any] | None = None
    """What its record gets beyond markup and CSS."""
    source: list[int | str] | None = None
    """In a file: its line, or 0 if that is not certain, and then its classes."""
    name: str = ""
    """A better name for its layer than its id or its class."""
    rules: tuple[Match, ...] = ()
    """Weakest first."""
    row: int | None = None
    """Its index in the snapshot of a running page."""
    facts: Mapping[str, Any] = field(default_factory=dict)
    """What scripts in a running page have said of it."""


def elements_from(rows: list[Any]) -> list[Element]:
    """Build the elements from the browser's rows.

    Each row is `[tag, attributes, children, in an SVG]`, and a child is text or a row's index.
    """
    elements = [Element(tag, attrs, bool(svg)) for tag, attrs, _, svg in rows]
    for element, row in zip(elements, rows, strict=True):
        element.children = [elements[child] if type(child) is int else child for child in row[2]]
    return elements


def declarations_of(elements: Iterable[Element]) -> set[Declaration]:
    """Return every declaration that the elements and their variants have."""
    blocks = {id(css): css for each in elements for css in (each.css, *(variant[2] for variant in each.variants))}
    return {declaration for css in blocks.values() for declaration in css}
