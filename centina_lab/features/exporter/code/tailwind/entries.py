"""The declarations of a node, on their way to being utilities."""

from __future__ import annotations

from dataclasses import dataclass

from centina_lab.core.markup.conditions import split_pseudo_element
from centina_lab.features.exporter.code.model import Condition, Node


@dataclass
class Entry:
    """One declaration of a node, with all that it depends on."""

    condition: Condition
    on: str
    when: str
    name: str
    value: str
    in_sheet: bool = False
    utility: str = ""
    """The class that says it, if that takes more than its name and its value to know."""
    piece: str = ""
    """The part of its property that the class sets, such as the ring of a shadow."""

    @property
    def part(self) -> str:
        return split_pseudo_element(self.on)[1]

    @property
    def block(self) -> tuple[Condition, str, str]:
        return self.condition, self.on, self.when


def entries_of(node: Node) -> list[Entry]:
    """Return a node's declarations and those of its options, in cascade order."""
    return [
        Entry(condition, on, when, name, value)
        for condition, style in [((), node.style), *node.options]
        for on, when, css in style.blocks()
        for name, value in css
    ]
