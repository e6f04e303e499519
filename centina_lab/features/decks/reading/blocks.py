"""The blocks that a notebook or some Markdown is read as, before they are shared out among slides."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from html import escape
from typing import Any, Literal

_CODE_ROWS = 14
_CODE_COLUMNS = 98
"""What fits a slide with a title of two lines, in the type of `content.css`."""
_CODE_SIZE = 18
_MIN_CODE_SIZE = 12


@dataclass
class Block:
    """One heading, paragraph, list, table, figure or the like."""

    kind: Literal[
        "heading", "break", "notes", "text", "quote", "numbers", "table", "html", "picture", "chart", "omitted"
    ]
    """`omitted` stands for what slides do not show. Its text says what that is, if it is worth a warning."""
    html: str = ""
    """For a picture, its address. For an error that is omitted, its type."""
    text: str = ""
    """Its words, if it has nothing but words. For a picture, what it shows."""
    level: int = 0
    """Of a heading, from 1 to 6."""
    origin: str = ""
    """What a message calls the place that it came from, such as `cell 4`."""
    key: str = ""
    """Identifies a heading or a break from one run to the next, where its cell has an id."""
    numbers: list[tuple[str, str]] = field(default_factory=list)
    """For a list of large numbers, each value with its label."""
    bundle: Mapping[str, Any] = field(default_factory=dict)
    """For a chart, its output's data by MIME type."""
    is_output: bool = False

    @property
    def is_figure(self) -> bool:
        """Whether it takes the size of the room that it is given."""
        return self.kind in ("picture", "chart")


def code_blocks(text: str) -> Iterator[Block]:
    """Give code, or what it printed, in parts that each fit a slide."""
    all_lines = text.strip("\n").rstrip().expandtabs(4).split("\n")
    # A printed table cannot be read once its lines wrap, so they are set smaller if that saves them from it.
    size = _CODE_SIZE * _CODE_COLUMNS // max(_CODE_COLUMNS, *map(len, all_lines))
    size = size if size >= _MIN_CODE_SIZE else _CODE_SIZE
    lines: list[str] = []
    rows = 0
    for line in all_lines:
        height = max(math.ceil(len(line) * size / _CODE_SIZE / _CODE_COLUMNS), 1)
        if lines and rows + height > _CODE_ROWS:
            yield _code_block(lines, size)
            lines = []
            rows = 0
        lines.append(line)
        rows += height
    if any(lines):
        yield _code_block(lines, size)


def _code_block(lines: list[str], size: int) -> Block:
    text = escape("\n".join(lines))
    return Block("text", f'<pre layer-name="Code" style="font-size: {size}px">{text}</pre>')
