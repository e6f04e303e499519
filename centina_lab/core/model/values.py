"""The value types that typed fields and tool arguments are made of, and the spellings that they accept."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from difflib import get_close_matches
from functools import lru_cache
from typing import Annotated, Any

from coloraide import Color as ParsedColor
from pydantic import BaseModel, ConfigDict, Field, PlainValidator, WithJsonSchema
from pydantic.alias_generators import to_camel

from centina_lab.core.model.limits import MAX_COORDINATE

_NUMBER = re.compile(r"\s*([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)(px)?\s*", re.IGNORECASE)
_DIMENSION = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([a-z]{1,5}|%)|(var|calc|min|max|clamp|env|round)\(.*\)", re.I | re.S)
_LENGTH_WORDS = frozenset({"auto", "none", "normal", "content", "min-content", "max-content", "fit-content"})
_COMPUTED_COLOR = re.compile(r"currentcolor|(var|color-mix|light-dark)\(.*\)|\w+\(.*(var\(|from ).*\)", re.I | re.S)
_HEX_COLOR = re.compile(r"#[0-9a-f]{6}([0-9a-f]{2})?")


class Strict(BaseModel):
    """The base of argument models: camelCase in JSON, snake_case in Python, and no unknown fields."""

    model_config = ConfigDict(alias_generator=to_camel, extra="forbid", allow_inf_nan=False, defer_build=True)

    def given(self) -> dict[str, Any]:
        """The fields that the caller named, as JSON, with `None` for those that it cleared."""
        return self.model_dump(by_alias=True, exclude_unset=True, warnings=False)


def tidy(number: float) -> float:
    """A whole number as an int, so that files and CSS say `12` and not `12.0`."""
    return int(number) if number == int(number) else number


def as_number(value: Any) -> float:
    """Read a number, or pixels as text. Raises `ValueError` for anything else."""
    if isinstance(value, str) and (match := _NUMBER.fullmatch(value)):
        value = float(match[1])
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise ValueError(f"{brief(value)} is not a number.")
    if not abs(value) <= MAX_COORDINATE:
        raise ValueError(f"{brief(value)} is out of range. Numbers stay within ±{MAX_COORDINATE:,}.")
    return tidy(value)


def as_length(value: Any) -> float | str:
    """Read a length: pixels become a number, and other CSS stays text."""
    if not isinstance(value, str) or _NUMBER.fullmatch(value):
        return as_number(value)
    if (text := value.strip()) in _LENGTH_WORDS or _DIMENSION.fullmatch(text):
        return text
    raise ValueError(f"{brief(value)} is not a length. Give pixels as a number, or CSS such as '1.5em'.")


def as_line_height(value: Any) -> float | str:
    """Read a line height. Pixels stay text, since a small bare number is a multiple."""
    pixels = isinstance(value, str) and value.strip().endswith("px")
    return value.strip() if pixels and _NUMBER.fullmatch(value) else as_length(value)


def as_opacity(value: Any) -> float | str:
    """Read an opacity from 0 to 1, or a variable."""
    if isinstance(value, str) and value.startswith(("var(", "calc(")):
        return value
    if not 0 <= (number := as_number(value)) <= 1:
        raise ValueError(f"{brief(value)} is out of range. Opacity runs from 0 to 1.")
    return number


def as_color(value: Any) -> str:
    """Read a colour in any accepted spelling, and give the one that is stored."""
    if isinstance(value, dict) and {"r", "g", "b"} <= value.keys() <= {"r", "g", "b", "a"}:
        channels, alpha = [as_number(value[name]) for name in "rgb"], as_number(value.get("a", 1))
        # Design tools write channels from 0 to 1, CSS from 0 to 255.
        scale = 255 if max(channels) <= 1 else 1
        if min(channels) >= 0 and max(channels) <= 255 and 0 <= alpha <= 1:
            red, green, blue = (round(channel * scale) for channel in channels)
            value = f"rgb({red} {green} {blue} / {alpha})"
    if isinstance(value, str) and (color := canonical_color(value.strip())):
        return color
    raise ValueError(f"{brief(value)} is not a colour. Use '#rrggbb', '#rrggbbaa', {{r, g, b, a}} or any CSS colour.")


@lru_cache(maxsize=4096)
def canonical_color(text: str) -> str | None:
    """Hex for an sRGB colour, the text itself for a wider or computed one, `None` for anything else."""
    if _HEX_COLOR.fullmatch(text) or _COMPUTED_COLOR.fullmatch(text):
        return text
    match = ParsedColor.match(text, fullmatch=True)
    if match is None:
        return None
    if match.color.space() in ("srgb", "hsl", "hwb"):
        return str(match.color.convert("srgb").to_string(hex=True, fit="clip"))
    return text


def brief(value: Any) -> str:
    """A value as an error message quotes it."""
    text = repr(value)
    return text if len(text) <= 80 else f"{text[:77]}…"


def did_you_mean(word: str, known: Iterable[str], spelt: Callable[[str], str] = repr, cutoff: float = 0.6) -> str:
    """The start of a fix that names the nearest of `known`, or nothing if none is near."""
    return "".join(f"Did you mean {spelt(each)}? " for each in get_close_matches(word[:200], list(known), 1, cutoff))


TYPE_LABEL = "x-label"
"""The key of a JSON schema that says what signatures call its type, such as `px` for a number."""


def number_or_text(number_label: str, text_label: str) -> WithJsonSchema:
    """The schema of a value that is a number or text, with what each of them stands for."""
    return WithJsonSchema(
        {"anyOf": [{"type": "number", TYPE_LABEL: number_label}, {"type": "string", TYPE_LABEL: text_label}]}
    )


Number = Annotated[float, PlainValidator(as_number), WithJsonSchema({"type": "number"})]
Length = Annotated[float | str, PlainValidator(as_length), number_or_text("px", "css")]
"""Pixels as a number, or any other CSS length as text: `1.5em`, `50%`, `auto`, `var(--gap)`."""
LineHeight = Annotated[float | str, PlainValidator(as_line_height), number_or_text("factor", "css")]
Positive = Annotated[Number, Field(gt=0)]
Opacity = Annotated[float | str, PlainValidator(as_opacity), number_or_text("0..1", "css")]
Color = Annotated[str, PlainValidator(as_color), WithJsonSchema({"type": "string"})]
CssText = Annotated[str, Field(min_length=1, coerce_numbers_to_str=True)]


def iso_time(seconds: float) -> str:
    """A time as replies give it."""
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")
