"""Reads Polars and Arrow tables, and whatever else Narwhals knows, without pandas."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import Any

_PACKAGES = ("polars", "pyarrow", "narwhals", "duckdb", "_duckdb", "ibis", "modin", "dask", "cudf")


def is_frame(obj: object) -> bool:
    """Say whether an object is a frame, a lazy frame or a series of one of those libraries."""
    if not any(kind.__module__.partition(".")[0] in _PACKAGES for kind in type(obj).__mro__):
        return False
    import narwhals

    wrapped = narwhals.from_native(_as_arrow_table(obj), pass_through=True, allow_series=True)
    return isinstance(wrapped, narwhals.DataFrame | narwhals.LazyFrame | narwhals.Series)


def read_frame(obj: object, rows_that_fit: Callable[[int], int] | None) -> tuple[list[str], list[list[Any]], int]:
    """Give a frame's column names, the values of the first rows by column, and how many rows it has."""
    import narwhals

    frame: Any = narwhals.from_native(_as_arrow_table(obj), allow_series=True)
    if isinstance(frame, narwhals.Series):
        frame = frame.alias(frame.name or "value").to_frame()
    schema = frame.collect_schema()
    limit = rows_that_fit(len(schema)) if rows_that_fit else None
    head = frame if limit is None else frame.head(limit)
    if isinstance(frame, narwhals.LazyFrame):
        head = head.collect()
        total = len(head) if limit is None or len(head) < limit else frame.select(narwhals.len()).collect().item()
    else:
        total = len(frame)
    return schema.names(), [_values(column) for column in head.iter_columns()], total


def _values(column: Any) -> list[Any]:
    import narwhals

    # Python's times end at microseconds, and Arrow would need pandas for finer ones.
    if column.dtype == narwhals.Datetime("ns", getattr(column.dtype, "time_zone", None)):
        column = column.dt.truncate("1us")
    return list(column.to_list())


def _as_arrow_table(obj: Any) -> Any:
    """Give Arrow's batches and arrays the forms that Narwhals takes."""
    arrow = sys.modules.get("pyarrow")
    if arrow and isinstance(obj, arrow.RecordBatch):
        return arrow.Table.from_batches([obj])
    if arrow and isinstance(obj, arrow.Array):
        return arrow.chunked_array([obj])
    return obj
