"""Breaks code into lines, by the method that Prettier uses: a group stays on one line if it fits there.

The method is that of Wadler's "A prettier printer". A `Doc` is text, a list of docs, or one of the classes here.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

WIDTH = 80
_STEP = 2


@dataclass(frozen=True)
class Line:
    """A line break in a broken group, and else `flat`. With `flat` of `None` it always breaks."""

    flat: str | None


@dataclass
class Indent:
    """Content whose lines start one step further in."""

    content: Doc


class Group:
    """Content whose lines all break, or none."""

    def __init__(self, content: Doc, *, broken: bool = False) -> None:
        self.content = content
        self.broken = broken or must_break(content)


@dataclass
class IfBroken:
    """One doc in a broken group, and another in a flat one."""

    broken: Doc
    flat: Doc = ""


@dataclass
class Fill:
    """Items with a separator between each two. A separator breaks only if the next item does not fit."""

    parts: Sequence[Doc]
    start: int = 0


Doc = str | Line | Indent | Group | IfBroken | Fill | list["Doc"]
_Step = tuple[int, bool, Doc]
"""An indentation, whether the group around is flat, and what to print."""

LINE = Line(" ")
SOFT = Line("")
HARD = Line(None)


def must_break(doc: Doc) -> bool:
    """Return whether a doc cannot stand on one line."""
    match doc:
        case str():
            return False
        case list():
            return any(map(must_break, doc))
        case Group():
            return doc.broken
        case Indent():
            return must_break(doc.content)
        case IfBroken():
            return must_break(doc.flat)
        case Fill():
            return any(map(must_break, doc.parts))
    return doc.flat is None


def joined(separator: Doc, docs: Iterable[Doc]) -> list[Doc]:
    """Put a separator between docs."""
    return [part for doc in docs for part in (separator, doc)][1:]


def enclosed(start: Doc, content: Doc, end: Doc, line: Line = SOFT, *, broken: bool = False) -> Group:
    """Put content between two brackets, on lines of its own if it does not fit between them."""
    return Group([start, Indent([line, content]), line, end], broken=broken)


def listed(start: str, items: Sequence[Doc], end: str, *, broken: bool = False) -> Doc:
    """Write the items of an array, an object or a call, with a comma after the last one when they break."""
    if not items:
        return start + end
    content: Doc = [joined([",", LINE], items), IfBroken(",")]
    return enclosed(start, content, end, LINE if start.endswith("{") else SOFT, broken=broken)


def printed(doc: Doc, indent: int = 0) -> str:
    """Return the text of a doc."""
    out: list[str] = []
    column = indent
    steps: list[_Step] = [(indent, False, doc)]
    while steps:
        level, flat, doc = steps.pop()
        match doc:
            case str():
                out.append(doc)
                column = len(doc.rpartition("\n")[2]) if "\n" in doc else column + len(doc)
            case list():
                steps += [(level, flat, each) for each in reversed(doc)]
            case Indent():
                steps.append((level + _STEP, flat, doc.content))
            case IfBroken():
                steps.append((level, flat, doc.flat if flat else doc.broken))
            case Group():
                stays = not doc.broken and (flat or _fits(doc.content, WIDTH - column, steps))
                steps.append((level, stays, doc.content))
            case Fill():
                steps += _next_of_fill(doc, level, WIDTH - column)
            case Line(flat=str() as text) if flat:
                out.append(text)
                column += len(text)
            case Line():
                if out and out[-1].startswith("\n") and not out[-1].strip():
                    out[-1] = "\n"
                out.append("\n" + " " * level)
                column = level
    return "".join(out)


def _next_of_fill(fill: Fill, level: int, room: int) -> list[_Step]:
    """Return the steps for a fill's next item, its separator and the rest, last first."""
    item, *more = fill.parts[fill.start : fill.start + 3] or [""]
    first = (level, not must_break(item) and _fits(item, room, []), item)
    if len(more) < 2:
        return [(level, first[1], more), first]
    pair = [item, *more]
    together = not must_break(pair) and _fits(pair, room, [])
    return [(level, False, Fill(fill.parts, fill.start + 2)), (level, together, more[0]), first]


def _fits(content: Doc, room: int, rest: list[_Step]) -> bool:
    """Return whether flat content fits, with what follows it up to the next place where a line can break."""
    waiting: list[tuple[bool, Doc]] = [(True, content)]
    following = len(rest)
    while room >= 0:
        if not waiting:
            if not following:
                return True
            following -= 1
            waiting.append(rest[following][1:])
        flat, doc = waiting.pop()
        match doc:
            case str() if "\n" in doc:
                return doc.index("\n") <= room
            case str():
                room -= len(doc)
            case list():
                waiting += [(flat, each) for each in reversed(doc)]
            case Indent():
                waiting.append((flat, doc.content))
            case IfBroken():
                waiting.append((flat, doc.flat if flat else doc.broken))
            case Group():
                waiting.append((flat and not doc.broken, doc.content))
            case Fill():
                waiting += [(flat, each) for each in reversed(doc.parts[doc.start : doc.start + 2 * WIDTH])]
            case Line(flat=str() as text) if flat:
                room -= len(text)
            case Line():
                return True
    return False
