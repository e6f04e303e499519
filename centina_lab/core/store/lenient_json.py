"""Reads JSON that people have edited: with comments, as JSON5, or after resolving a merge conflict by hand."""

from __future__ import annotations

import codecs
import json
import re
from itertools import pairwise
from typing import Any

import orjson

MAX_COPIES = 10

_JSON5_TOKEN = re.compile(
    r"""(?P<string>"(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?)|(?P<comment>//[^\n]*|/\*.*?(?:\*/|\Z))"""
    r"|(?P<comma>,(?=(?:\s|//[^\n]*+|/\*(?>.*?(?:\*/|\Z)))*+[\]}]))|(?P<key>[\w$]++(?=\s*+:))|[\w$.+-]++",
    re.DOTALL,
)
_JSON5_NUMBER = re.compile(r"[-+]?(0x[\da-f]{1,16}|(\d+\.?\d*|\.\d+)(e[-+]?\d+)?)", re.IGNORECASE)
_ESCAPE_OR_QUOTE = re.compile(r'\\(x[\da-fA-F]{2}|\r\n|.)|"', re.DOTALL)
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_ESCAPES = {"\n": "", "\r\n": "", "0": r"\u0000", "v": r"\u000b"}


def loads(data: bytes, repeated: list[str] | None = None) -> Any:
    """Parse JSON or JSON5, in UTF-8, 16 or 32. Keys that an object has twice are added to `repeated`.

    Raises `ValueError` with the cause, which quotes nothing of the content.
    """

    def as_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        content = dict(pairs)
        if repeated is not None and len(content) < len(pairs):
            repeated.extend(key for key, value in pairs if content[key] != value)
        return content

    if data.startswith(b"PK\3\4"):
        raise ValueError("it is a zip archive, which has to be unzipped first")
    try:
        text = data.decode(json.detect_encoding(data))
        if not text.strip():
            raise ValueError("it is empty")
        try:
            content = json.loads(text, object_pairs_hook=as_object)
        except json.JSONDecodeError:
            content = json.loads(_JSON5_TOKEN.sub(_as_json, text), object_pairs_hook=as_object, strict=False)
        if _SURROGATE.search(text):
            json.dumps(content, ensure_ascii=False).encode()
        return content
    except UnicodeEncodeError:
        raise ValueError(r"it has half of a character, such as \ud83d alone") from None
    except UnicodeDecodeError:
        raise ValueError("it is not text in UTF-8") from None
    except RecursionError:
        raise ValueError("it is not valid JSON: its values are nested too deeply") from None
    except json.JSONDecodeError as error:
        is_cut_short = error.pos >= len(error.doc.rstrip())
        cause = "it ends too soon" if is_cut_short else error.msg.removesuffix(" at").removesuffix(" starting")
        raise ValueError(f"it is not valid JSON at line {error.lineno} ({cause[0].lower()}{cause[1:]})") from None


def _as_json(token: re.Match[str]) -> str:
    """Write one token of JSON5 as JSON, on as many lines. Parsers written in Python take minutes for a large file."""
    text = token[0]
    if token["string"] and len(text) > 1 and text[0] == text[-1]:
        return f'"{_ESCAPE_OR_QUOTE.sub(_as_json_escape, text[1:-1])}"' + "\n" * text.count("\n")
    if token["comment"] or token["comma"]:
        return " " + "\n" * text.count("\n")
    if token["key"]:
        return f'"{text}"'
    if _JSON5_NUMBER.fullmatch(text) and not text.isdecimal():
        return str(int(text, 16)) if "x" in text.lower() else json.dumps(float(text)).removesuffix(".0")
    return text


def _as_json_escape(escape: re.Match[str]) -> str:
    letter = escape[1] or '"'
    if letter in _ESCAPES:
        return _ESCAPES[letter]
    if len(letter) == len("x00"):
        return rf"\u00{letter[1:]}"
    return f"\\{letter}" if letter in '"\\bfnrtu' else letter


def readings(data: bytes) -> list[Any]:
    """Parse JSON. The first result has the last value of each repeated key, as any parser gives it.

    If keys repeat with different values, further results have the first value of each, the second, and so on.
    Raises `ValueError` with the cause.
    """
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        content = orjson.loads(data)
    except orjson.JSONDecodeError as error:
        if "memory" in error.msg:
            raise MemoryError from None
        data = _with_right_commas(data)
        try:
            content = orjson.loads(data)
        except orjson.JSONDecodeError:
            if error.doc[error.pos : error.pos + 2] in ("//", "/*"):
                raise ValueError(f"it has a comment at line {error.lineno}, which saving would lose") from None
            raise ValueError(f"it is not valid UTF-8 JSON at line {error.lineno} ({error.msg})") from None
    try:
        # Each key has a colon, so this finds a repeat much sooner than a parser that reports keys would.
        has_repeats = orjson.dumps(content).count(b":") != data.count(b":")
    except orjson.JSONEncodeError:
        raise ValueError("its values are nested too deeply") from None
    return [content, *_other_readings(data)] if has_repeats else [content]


def _with_right_commas(data: bytes) -> bytes:
    """Put a comma at the end of each line that needs one, and nowhere else. No JSON string spans two lines."""
    stripped = (line.strip(b" \t,") for line in data.splitlines())
    lines = [line for line in stripped if line]
    parts = lines[:1]
    for previous, line in pairwise(lines):
        needs_comma = not previous.endswith((b"{", b"[", b":")) and not line.startswith((b"}", b"]", b":"))
        parts += [b",\n" if needs_comma else b"\n", line]
    return b"".join(parts)


def _other_readings(data: bytes) -> list[Any]:
    found: list[Any] = []
    most_copies = 1

    def choose(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        nonlocal most_copies
        copies: dict[str, list[Any]] = {}
        for key, value in pairs:
            values = copies.setdefault(key, [])
            if value not in values:
                values.append(value)
            if len(values) > MAX_COPIES:
                raise ValueError(f"it has the key {key[:80]!r} more than {MAX_COPIES} times")
            most_copies = max(most_copies, len(values))
        return {key: values[min(len(found), len(values) - 1)] for key, values in copies.items()}

    while len(found) < most_copies:
        found.append(json.loads(data, object_pairs_hook=choose))
    return found
