"""Quotes text in Markdown, so that nothing in a person's words or an app's is read as Markdown."""

from __future__ import annotations

import re
from typing import Any

_MAX_VALUE_CHARACTERS = 2000
_MAX_BLOCK_CHARACTERS = 8000


def code(value: Any) -> str:
    """Return a value as a code span."""
    if value is None:
        return "not set"
    text = str(value).replace("\n", "\\n")
    if len(text) > _MAX_VALUE_CHARACTERS:
        text = f"{text[:_MAX_VALUE_CHARACTERS]}… (get_node_info has the rest)"
    fence = _fence(text, 1)
    return f"{fence} {text} {fence}" if "`" in text or not text else f"{fence}{text}{fence}"


def code_block(html: str) -> str:
    """Return markup as a block to put at the end of a list's item."""
    shown = html[:_MAX_BLOCK_CHARACTERS]
    fence = _fence(shown, 3)
    lines = [f"{fence}html", *shown.splitlines(), fence]
    if shown != html:
        lines.append("It is cut off here. get_component gives all of it.")
    return "".join(f"\n  {line}" for line in lines)


def under(line: str, notes: list[str]) -> str:
    """Return a list's item with some items under it."""
    return line + "".join(f"\n  - {note}" for note in notes)


def _fence(text: str, least: int) -> str:
    return "`" * max(least, max(map(len, re.findall("`+", text)), default=0) + 1)
