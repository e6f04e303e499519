"""Reads XLIFF's inline markup as a tagged text. Tools mark the same bold word in half a dozen ways."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element

_BREAK_TYPE = re.compile(r"(xlf:)?lb|x-(html-)?br|LINE_BREAK(_\d+)?")
_BREAK_CODE = re.compile(r"<br\s*/?>|\\n|\r?\n", re.IGNORECASE)
_PAIRED_TYPE = re.compile(r"bold|italic|underlined|link|x-(html-)?(b|i|u|s|a|em|strong|span|bold|italic|sub|sup|code)")
_INDENT = re.compile(r"\n[ \t]+")


class Piece(NamedTuple):
    """Some words, a break, or one tag. A tag's value pairs it with its other half, and with itself in the source."""

    kind: Literal["text", "break", "open", "close", "empty"]
    value: str = ""


def local_name(element: Element) -> str:
    """Return an element's name without its namespace."""
    return element.tag.rpartition("}")[2]


def pieces_of(element: Element, codes: Mapping[str, str]) -> Iterator[Piece]:
    """Yield the content of a source or a target. `codes` is the unit's original data, by id."""
    yield Piece("text", element.text or "")
    for child in element:
        name = local_name(child)
        if name in ("g", "pc"):
            yield Piece("open", child.get("copyOf") or child.get("id", ""))
            yield from pieces_of(child, codes)
            yield Piece("close", child.get("copyOf") or child.get("id", ""))
        elif name in ("bpt", "bx", "sc") or (name == "it" and child.get("pos") == "open"):
            yield Piece("open", child.get("rid") or child.get("id", ""))
        elif name in ("ept", "ex", "ec", "it"):
            yield Piece("close", child.get("startRef") or child.get("rid") or child.get("id", ""))
        elif name in ("x", "ph"):
            yield _placeholder(child, codes)
        elif name == "cp":
            yield Piece("text", chr(int(child.get("hex", ""), 16)).encode(errors="replace").decode())
        else:
            yield from pieces_of(child, codes)
        yield Piece("text", child.tail or "")


def _placeholder(element: Element, codes: Mapping[str, str]) -> Piece:
    """Read a code that stands alone. It may still be half of a pair, as Angular writes them."""
    id = element.get("id", "")
    kind = element.get("ctype") or element.get("subType") or ""
    given = (element.text, codes.get(element.get("dataRef", "")), element.get("equiv-text"), element.get("disp"))
    code = next(filter(None, given), "")
    if any(map(_BREAK_TYPE.fullmatch, (kind, id, element.get("equiv", "")))) or _BREAK_CODE.fullmatch(code):
        return Piece("break")
    if id.startswith("CLOSE_") or code.startswith("</"):
        return Piece("close")
    if id.startswith("START_") or re.fullmatch(r"<(?!img\b)[a-z][^<>]*(?<!/)>", code):
        return Piece("open", id)
    if _PAIRED_TYPE.fullmatch(kind):
        return Piece("open", f"={kind}")
    return Piece("text", code) if code and not code.startswith("<") else Piece("empty", id)


def tagged_pair(source: Iterable[Piece], target: Iterable[Piece], *, keeps_space: bool) -> tuple[str, str]:
    """Return a source and its target as tagged texts. Tags are numbered as they come in the source, like ours."""
    numbers: dict[tuple[str, int], int] = {}
    return _tagged(source, numbers, keeps_space, is_source=True), _tagged(target, numbers, keeps_space, is_source=False)


def _tagged(pieces: Iterable[Piece], numbers: dict[tuple[str, int], int], keeps_space: bool, *, is_source: bool) -> str:
    parts: list[str] = []
    opened: list[tuple[str, int]] = []
    seen = Counter[str]()
    has_source_tags = bool(numbers)
    for kind, value in pieces:
        keys = [key for key, _ in opened]
        if kind == "text":
            parts.append(value if keeps_space else _INDENT.sub(" ", value))  # A tool's indenting.
        elif kind == "break":
            parts.append("\n")
        elif kind == "close" or (value.startswith("=") and value in keys):
            at = len(keys) - 1 - (keys[::-1].index(value) if value in keys else 0)
            # Pairs may overlap in XLIFF, so those that opened later are closed here and opened again.
            parts += [f"</{number}>" for _, number in reversed(opened[at:])]
            parts += [f"<{number}>" for _, number in opened[at + 1 :]]
            del opened[at : at + 1]
        else:
            seen[value] += 1
            number = numbers.get((value, seen[value])) or (None if is_source else numbers.get((value, 1)))
            if number is None and not (is_source or has_source_tags) and value.isdecimal():
                number = int(value)
            number = number or numbers.setdefault((value, seen[value]), len(numbers) + 1)
            parts.append(f"<{number}>" if kind == "open" else f"<{number}/>")
            if kind == "open":
                opened.append((value, number))
        if len(opened) > 100:
            raise ValueError("its inline tags are nested too deeply")
    return "".join([*parts, *(f"</{number}>" for _, number in reversed(opened))])
