"""Turns the values of a table or a record into the text that a design shows."""

from __future__ import annotations

import math
import numbers
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any

from centina_lab.core.model.errors import ToolError

Format = str | Callable[[Any], object]
"""A format spec (`",.0f"`), a template (`"${:,.2f}"`) or a function."""

Formats = Mapping[Any, Format] | Format | None
"""A format for each named column, or one for every number."""

_MAX_DECIMALS = 6


def is_number(value: object) -> bool:
    """Say whether a value is a number. `True` and `False` are not."""
    return isinstance(value, numbers.Number) and not isinstance(value, bool)


def column_texts(name: Hashable, values: Sequence[Any], formats: Formats = None) -> list[str]:
    """Format one column. Its floats share a number of decimals, so that they line up."""
    if isinstance(formats, Mapping):
        chosen = formats.get(name)
    else:
        chosen = formats if all(is_number(value) or is_missing(value) for value in values) else None
    if chosen is not None:
        return [_plain(value, 0) if is_missing(value) else _formatted(name, value, chosen) for value in values]
    decimals = max((_decimals(value) for value in values if _is_float(value)), default=0)
    return [_plain(value, decimals) for value in values]


def identity(value: object) -> str:
    """Give a key's text. 1.0 counts as 1, since one missing value turns a column of whole numbers into floats."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def check_columns(argument: str, wanted: Iterable[Hashable], columns: Sequence[Hashable]) -> None:
    """Refuse a name in `wanted` that is no column."""
    for name in wanted:
        if name not in columns:
            known = ", ".join(repr(each) for each in columns[:40] if each is not None)
            raise ToolError(f"There is no column {name!r}.", fix=f"The columns are {known}.", path=argument)


def _is_float(value: object) -> bool:
    return isinstance(value, numbers.Real) and not isinstance(value, numbers.Rational)


def is_missing(value: Any) -> bool:
    """Say whether a value is `None`, NaN, or pandas' NA or NaT."""
    return value is None or type(value).__name__ in ("NAType", "NaTType") or (_is_float(value) and math.isnan(value))


def _needs_exponent(value: float) -> bool:
    return value != 0 and not 1e-4 <= abs(value) < 1e15


def _decimals(value: float) -> int:
    if not math.isfinite(value) or _needs_exponent(value):
        return 0
    return len(f"{value:.{_MAX_DECIMALS}f}".rstrip("0").partition(".")[2])


def _plain(value: Any, decimals: int) -> str:
    if _is_float(value):
        if math.isnan(value):
            return "NaN"
        return f"{value:.{_MAX_DECIMALS}g}" if _needs_exponent(value) else f"{value:.{decimals}f}"
    if isinstance(value, datetime) and not is_missing(value) and value.timetz() == time():
        return value.date().isoformat()
    if isinstance(value, Decimal):
        return format(value, "f")
    if type(value) is list:
        return f"[{', '.join(map(_nested, value))}]"
    if type(value) is dict:
        return "{" + ", ".join(f"{name!r}: {_nested(each)}" for name, each in value.items()) + "}"
    return str(value)


def _nested(value: Any) -> str:
    """Write a value inside a list or a struct. Python would write a date there as the code that makes it."""
    return _plain(value, 0) if isinstance(value, list | dict | date | time | timedelta | Decimal) else repr(value)


def _formatted(name: Hashable, value: Any, how: Format) -> str:
    if callable(how):
        return str(how(value))
    try:
        return how.format(value) if "{" in how else format(value, how)
    except (ValueError, TypeError, LookupError) as error:
        problem = f"{how!r} cannot format {value!r} in {name!r}: {error}."
        raise ToolError(problem, fix="Give a format that suits the column, or a function.", path="format") from None
