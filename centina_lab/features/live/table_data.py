"""A table as a kernel hands it to the host. It uses only the standard library, like the errors."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from typing import NotRequired

from typing_extensions import TypedDict

from centina_lab.core.model.errors import ToolError

MAX_TABLE_CELLS = 25_000
"""Enough for a report of a hundred pages."""
_SIGNIFICANT_SPACE = re.compile(r"^\s|\s$|\s\s|[\n\t]")

TABLE_SHEET = """
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
caption { padding: 0 12px 8px; text-align: left; font-weight: 600 }
th, td { padding: 8px 12px; text-align: left }
thead th { font-weight: 600; border-bottom: 1px solid currentcolor }
tbody tr { border-bottom: 1px solid #80808040 }
tbody th { font-weight: 500 }
"""
"""A quiet look that takes its font and colour from the frame around it."""


class Column(TypedDict):
    """One column of a table, with its cells as they are shown."""

    name: str
    cells: list[str]
    identities: list[str]
    """The values before formatting, which is what rows match by."""
    numeric: bool
    index: bool
    shown: bool
    missing: NotRequired[list[int]]
    """The rows that have no value, whose cells say so in words such as `NaN`."""


class Table(TypedDict):
    """A table, column by column."""

    columns: list[Column]
    totalRows: int
    """More than the columns hold, when the data is too large to place whole."""


def check_table_size(rows: int, columns: int, *, fix: str = "") -> None:
    """Refuse a table that has too many cells to place."""
    if rows * max(columns, 1) > MAX_TABLE_CELLS:
        raise ToolError(
            f"{rows:,} rows × {columns:,} columns is too large to design with: the limit is {MAX_TABLE_CELLS:,} cells.",
            fix=fix or "Take a part or a summary, such as df.head(20) or a groupby.",
        )


def row_keys(rows: Sequence[Sequence[str]], *, unique: bool) -> list[str]:
    """Return a key for each row. Rows that share one are an error if keys must be `unique`, and are numbered if not."""
    seen: Counter[str] = Counter()
    keys = []
    for row in rows:
        key = " · ".join(row) or "(empty)"
        seen[key] += 1
        if seen[key] > 1 and unique:
            fix = "Choose a column, or a list of columns, whose values differ in every row."
            raise ToolError(f"More than one row has the key {key!r}.", fix=fix, path="key")
        keys.append(key if seen[key] == 1 else f"{key} ({seen[key]})")
    return keys


def has_significant_space(text: str) -> bool:
    """Whether the browser's folding of white space would change it."""
    return bool(_SIGNIFICANT_SPACE.search(text))
