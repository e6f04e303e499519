"""Splits a node's content into words and nodes, and says what may stand between them without changing the picture."""

from __future__ import annotations

import re
from enum import Enum, auto

from centina_lab.features.exporter.code.model import Node

_WHITE_SPACE = re.compile(r"([ \t\n\r\f]+)")


class Gap(Enum):
    """What stands between two parts of some content."""

    NONE = auto()
    """White space here would show, so there must be none."""
    SPACE = auto()
    FREE = auto()
    """White space here cannot show."""


def parts_of(node: Node) -> tuple[list[Node | str], list[Gap]]:
    """Return the words and nodes in a node, and the gaps before, between and after them.

    Text in which white space shows as written is one word.
    """
    parts: list[Node | str] = []
    spaced = [False]
    for child in content_of(node):
        pieces = _WHITE_SPACE.split(child) if isinstance(child, str) and _may_split(child, node) else [child]
        for index, piece in enumerate(pieces):
            if index % 2:
                spaced[-1] = True
            elif piece:
                parts.append(piece)
                spaced.append(False)
    gaps = []
    at_line_start = node.spacing.trims or node.spacing.spaceless
    for before, after, has_space in zip([None, *parts], [*parts, None], spaced, strict=True):
        if before is not None:
            at_line_start = _ends_line(before) or (at_line_start and _is_unplaced(before))
        is_free = at_line_start or _ends_line(after) or (after is None and node.spacing.trims)
        if not node.spacing.collapses:
            is_free = node.spacing.spaceless and not any(map(is_text, (before, after)))
        elif node.spacing.spaceless:
            is_free = not (is_text(before) and is_text(after))
        gaps.append(Gap.FREE if is_free else Gap.SPACE if has_space else Gap.NONE)
    return parts, gaps


def content_of(node: Node) -> list[Node | str]:
    """Return a node's children. Words that are worked out, and a slot, are one child that has no element."""
    if node.tag and (node.content is not None or node.slot):
        return [Node("", children=node.children, content=node.content, slot=node.slot, spacing=node.spacing)]
    if node.argument and node.content is not None:
        return [Node("", content=node.content)]
    return node.children


def is_text(part: Node | str | None) -> bool:
    """Return whether a part is words, written or worked out."""
    return isinstance(part, str) or (part is not None and part.is_bare() and part.content is not None)


def _may_split(text: str, node: Node) -> bool:
    return node.spacing.collapses or (node.spacing.spaceless and not text.strip(" \n"))


def _ends_line(part: Node | str | None) -> bool:
    return isinstance(part, Node) and part.shown is True and (part.spacing.block or part.tag == "br")


def _is_unplaced(part: Node | str) -> bool:
    return isinstance(part, Node) and part.spacing.unplaced
