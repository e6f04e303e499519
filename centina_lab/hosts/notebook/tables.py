"""Turns DataFrames, Stylers and lists of records into plain data. It never imports pandas itself."""

from __future__ import annotations

import sys
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, is_dataclass, replace
from html import escape, unescape
from typing import Any

from centina_lab.core.model.errors import ToolError
from centina_lab.features.live.table_data import (
    MAX_TABLE_CELLS,
    TABLE_SHEET,
    Column,
    Table,
    check_table_size,
    has_significant_space,
    row_keys,
)
from centina_lab.hosts.notebook.frames import is_frame, read_frame
from centina_lab.hosts.notebook.values import Formats, check_columns, column_texts, identity, is_missing, is_number

Key = Hashable | list[Hashable] | None
"""The column, or the columns, whose values tell one row from another."""

_COUNTS = ("count", "proportion")
"""What `value_counts` names its result."""


@dataclass
class Columns:
    """Tabular data as Python values. The first `index` columns come from a DataFrame's index."""

    names: list[Hashable]
    values: list[Sequence[Any]]
    total_rows: int
    index: int = 0
    index_is_meaningful: bool = False

    def keys(self, key: Key) -> list[str]:
        """Give each row's key: from the `key` columns, else from the index, else from its position."""
        wanted = key_columns(key)
        check_columns("key", wanted, self.names)
        chosen = [self.names.index(name) for name in wanted] or range(self.index)
        columns = [self.values[column] for column in chosen] or [range(self.total_rows)]
        rows = zip(*columns, strict=True)
        return row_keys([list(map(identity, row)) for row in rows], unique=bool(wanted))


def key_columns(key: Key) -> list[Hashable]:
    """List the columns of a key."""
    if key is None:
        return []
    return key if isinstance(key, list) else [key]


def is_pandas(obj: object, kind: str) -> bool:
    """Say whether an object is of the pandas class with this name."""
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(obj, getattr(pandas, kind))


def is_styler(obj: object) -> bool:
    """Say whether an object is a pandas Styler."""
    module = sys.modules.get("pandas.io.formats.style")
    return module is not None and isinstance(obj, module.Styler)


def is_table(obj: object) -> bool:
    """Say whether an object is a pandas, Polars or Arrow table, a Series, or a list of dicts."""
    records = isinstance(obj, list) and bool(obj) and all(isinstance(row, Mapping) for row in obj)
    return records or is_pandas(obj, "DataFrame") or is_pandas(obj, "Series") or is_frame(obj)


def columns_of(rows: Any, *, whole: bool = False) -> Columns:
    """Read the columns of a DataFrame or of records. Unless `whole`, only the rows that a design can take."""
    if is_pandas(rows, "Series"):
        # A Series with no name is no column of a table, so its index is not what a filter left of row numbers.
        has_labels = rows.name in _COUNTS or (rows.name is None and not _is_default(rows.index))
        series = _frame_columns(rows.to_frame("value" if rows.name is None else rows.name), whole=whole)
        return replace(series, index_is_meaningful=series.index_is_meaningful or has_labels)
    if is_pandas(rows, "DataFrame"):
        return _frame_columns(rows, whole=whole)
    if is_frame(rows):
        columns, values, total = read_frame(rows, None if whole else _rows_that_fit)
        return Columns([*columns], [*values], total)
    if isinstance(rows, str | Mapping) or not isinstance(rows, Iterable):
        raise _not_rows(rows)
    records = [_as_mapping(row) for row in rows]
    names = list(dict.fromkeys(name for record in records for name in record))
    return Columns(names, [[record.get(name) for record in records] for name in names], len(records))


def table_of(data: Any, formats: Formats = None, index: bool | None = None) -> Table:
    """Format a table's cells for the host."""
    source = columns_of(data)
    if isinstance(formats, Mapping):
        check_columns("format", formats, source.names)
    columns: list[Column] = []
    for position, (name, values) in enumerate(zip(source.names, source.values, strict=True)):
        in_index = position < source.index
        values = values[: _rows_that_fit(len(source.names) - source.index)]
        columns.append(
            {
                "name": label(name),
                "cells": column_texts(name, values, None if in_index and not isinstance(formats, Mapping) else formats),
                "identities": list(map(identity, values)),
                "numeric": not in_index and any(map(is_number, values)) and not any(map(_is_text, values)),
                "index": in_index,
                "shown": not in_index or (source.index_is_meaningful if index is None else index),
                "missing": [row for row, value in enumerate(values) if is_missing(value)],
            }
        )
    return {"columns": columns, "totalRows": source.total_rows}


def label(name: Hashable) -> str:
    """Give a column's name as text. The levels of a MultiIndex are joined by spaces."""
    if isinstance(name, tuple):
        return " ".join(filter(None, map(str, name)))
    return "" if name is None else str(name)


def styler_html(styler: Any, key: Key = None) -> str:
    """Write a Styler's table as HTML, with its styles and keyed rows. Its values stay text."""
    data = styler.data
    check_table_size(len(data) - len(styler.hidden_rows), len(data.columns) - len(styler.hidden_columns))
    keys = _frame_columns(data, whole=True).keys(key)
    # Styler's own HTML leaves values unescaped, so the table is written here from what its templates are given.
    model = styler._copy(deepcopy=False)._render(True, True, None, None)
    model["uuid"] = "table"
    sheet = styler.template_html_style.render(**model)
    column_keys = row_keys([[label(name)] for name in data.columns], unique=False)
    head = "".join(f"<tr>{_styled_cells(row, column_keys, styler)}</tr>" for row in model["head"])
    body = []
    for row in model["body"]:
        number = _position(row[-1], "row")
        row_key = keys[number] if number is not None else str(row[0]["value"])
        cells = _styled_cells(row, column_keys, styler)
        body.append(f'<tr data-key="{escape(row_key)}" layer-name="{escape(row_key)}">{cells}</tr>')
    caption = styler.caption if isinstance(styler.caption, str | None) else styler.caption[0]
    numeric = [f"td.col{column}" for column, kind in enumerate(data.dtypes) if kind.kind in "iufc"]
    numeric += [selector.replace("td.", f"th.level{data.columns.nlevels - 1}.") for selector in numeric]
    alignment = f"{', '.join(numeric)} {{ text-align: right }}" if numeric else ""
    return (
        f"<style>{TABLE_SHEET}{alignment}</style>{sheet}"
        f'<table id="T_table" {model.get("table_attributes") or ""}>'
        + (f"<caption>{escape(caption)}</caption>" if caption else "")
        + f'<thead layer-name="Header">{head}</thead><tbody layer-name="Rows">{"".join(body)}</tbody></table>'
    )


def _styled_cells(row: list[dict[str, Any]], column_keys: list[str], styler: Any) -> str:
    cells = []
    for cell in row:
        if cell["is_visible"] is False:
            continue
        attributes = f'class="{escape(cell["class"])}" dir="auto" {cell.get("attributes", "")}'
        if "id" in cell:
            attributes += f' id="T_table_{escape(cell["id"])}"'
        column = _position(cell, "col")
        if column is not None:
            attributes += f' data-key="{escape(column_keys[column])}" layer-name="{escape(column_keys[column])}"'
        if _is_text(cell["value"]) and has_significant_space(cell["value"]):
            attributes += ' style="white-space:pre-wrap"'
        blank = styler.css["blank"] in cell["class"].split()
        cells.append(f"<{cell['type']} {attributes}>{'' if blank else _styled_value(cell)}</{cell['type']}>")
    return "".join(cells)


def _position(cell: dict[str, Any], axis: str) -> int | None:
    """Read a cell's row or column number from its classes, such as `row3` and `col0`."""
    numbers = (name.removeprefix(axis) for name in cell["class"].split() if name.startswith(axis))
    return next((int(number) for number in numbers if number.isdecimal()), None)


def _styled_value(cell: dict[str, Any]) -> str:
    """Escape a cell's value, and keep the markup that a formatter put around it."""
    value, shown = str(cell["value"]), str(cell["display_value"])
    if escape(value) == value:
        return "NaN" if shown == "nan" and not _is_text(cell["value"]) else shown
    if value in shown:
        return shown.replace(value, escape(value))
    return shown if value in unescape(shown) else escape(shown)


def _frame_columns(frame: Any, *, whole: bool = False) -> Columns:
    head = frame if whole else frame.iloc[: _rows_that_fit(len(frame.columns))]
    index = head.index
    levels = [index.get_level_values(level).tolist() for level in range(index.nlevels)]
    values = [head.iloc[:, column].tolist() for column in range(len(head.columns))]
    # Row numbers, even after a sort or a filter, are not something that a reader wants to see.
    meaningful = index.nlevels > 1 or index.name is not None or index.dtype.kind not in "iu" or _are_labels(head)
    return Columns([*index.names, *head.columns], [*levels, *values], len(frame), index.nlevels, meaningful)


def _are_labels(frame: Any) -> bool:
    """Say whether an unnamed index of whole numbers holds years, negative numbers, or the values that were counted."""
    numbers = frame.index.dropna()
    if numbers.empty:
        return False
    are_years = numbers.min() >= 1800 and numbers.max() <= 2200
    are_counted = all(name in _COUNTS for name in frame.columns) and not _is_default(frame.index)
    return bool(are_years or are_counted or numbers.min() < 0)


def _is_default(index: Any) -> bool:
    """Say whether an index is the one that pandas gives unasked. It makes a range of any evenly spaced keys too."""
    return is_pandas(index, "RangeIndex") and (index.start, index.step) == (0, 1)


def _rows_that_fit(columns: int) -> int:
    return max(MAX_TABLE_CELLS // max(columns, 1), 1)


def _is_text(value: object) -> bool:
    return isinstance(value, str)


def _as_mapping(row: Any) -> Mapping[Hashable, Any]:
    if isinstance(row, Mapping):
        return row
    if is_dataclass(row) and not isinstance(row, type):
        return dict(asdict(row).items())
    if hasattr(row, "_asdict"):
        return dict(row._asdict())
    raise _not_rows(row)


def _not_rows(obj: object) -> ToolError:
    problem = f"A {type(obj).__name__} has no named values."
    return ToolError(problem, fix="Give a DataFrame, or a list of dicts, named tuples or dataclasses.", path="rows")
