"""Turns what an offered function returns into JSON, and sets apart what can be placed."""

from __future__ import annotations

import dataclasses
import json
import math
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from pydantic_core import PydanticSerializationError, to_jsonable_python

from centina_lab.hosts.notebook.snapshots import is_placeable
from centina_lab.hosts.notebook.values import is_missing

_MAX_BYTES = 1_000_000
_MAX_WHOLE_NUMBER = 2**63
"""JSON's readers take none this large, so it goes as its digits."""
_NAMED_BY_THEIR_TEXT = ("period", "interval", "dtype")
"""The ends of the names of pandas' and NumPy's types whose text says all, as `2024Q3` does."""


class UnsendableError(Exception):
    """A function has run, but its value cannot go to its caller."""


class Returned:
    """One value. In `json`, `{"data": NAME}` stands for each table, chart or picture, which `placeable` has by name."""

    def __init__(self, value: object, label: str) -> None:
        self.placeable: dict[str, object] = {}
        self._label = label
        self._count = 0
        is_records = isinstance(value, list) and bool(value) and all(isinstance(row, dict) for row in value)
        self.json = self._plain(value)
        if len(json.dumps(self.json, ensure_ascii=False, separators=(",", ":")).encode()) > _MAX_BYTES:
            raise _too_large()
        if is_records and not self.placeable:
            self.placeable[label] = value

    def _plain(self, part: Any) -> Any:
        self._count += 1
        if self._count > _MAX_BYTES:  # A generator may have no end.
            raise _too_large()
        if is_missing(part) or isinstance(part, str | bytes | int | float):
            return _scalar(part)
        if isinstance(part, Mapping):
            return {self._key(key): self._plain(each) for key, each in part.items()}
        if not isinstance(part, list | tuple) and is_placeable(part):
            name = f"{self._label} {len(self.placeable) + 1}" if self.placeable else self._label
            self.placeable[name] = part
            return {"data": name}
        if dataclasses.is_dataclass(part):
            return {field.name: self._plain(getattr(part, field.name)) for field in dataclasses.fields(part)}
        if getattr(part, "ndim", None) == 0 and hasattr(part, "item"):
            return self._plain(_from_numpy(part))
        if isinstance(part, Collection | Iterator):
            return [self._plain(each) for each in part]
        return _scalar(part)

    def _key(self, key: object) -> str:
        plain = self._plain(key)
        if isinstance(plain, list):
            return ",".join(map(self._key, plain))
        return plain if isinstance(plain, str) else json.dumps(plain)


def _from_numpy(scalar: Any) -> object:
    """`item` alone would give a time as a count of nanoseconds, and a short float with digits that it never had."""
    if scalar.dtype.kind in "mM":
        return None if str(scalar) == "NaT" else str(scalar)
    return float(str(scalar)) if scalar.dtype.kind == "f" else scalar.item()


def _scalar(value: Any) -> Any:
    if is_missing(value) or (isinstance(value, float) and math.isinf(value)):
        return None
    if type(value).__name__.lower().endswith(_NAMED_BY_THEIR_TEXT):
        return str(value)
    if isinstance(value, int) and abs(value) >= _MAX_WHOLE_NUMBER:
        return str(value)
    try:
        return to_jsonable_python(value, inf_nan_mode="null")
    except (PydanticSerializationError, UnicodeError):
        if isinstance(value, bytes):
            raise UnsendableError("Its bytes are not text. Return a picture as IPython.display.Image(data).") from None
        raise UnsendableError(f"A {type(value).__name__} is no JSON, table, chart or picture.") from None


def _too_large() -> UnsendableError:
    return UnsendableError(f"It has more than {_MAX_BYTES:,} bytes of JSON. Ask for less, or return a DataFrame.")
