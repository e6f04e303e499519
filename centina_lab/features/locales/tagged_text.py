"""A text node's words as one string that a translator can rearrange: `Plan <1>every</1> day`.

Each formatted span is a numbered pair of tags, an inline picture is `<2/>`, and a break is a newline. Formatting around
the whole text needs no tag. A node stores its spans in the field `runs`.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

Span = dict[str, Any]

TAG = re.compile(r"<(/?)([1-9]\d{0,3})(/?)>")
"""Its groups are the slash of a closing tag, the number, and the slash of an empty one."""
_CONTENT = ("text", "runs")
_WORDED_ATTRIBUTES = ("attrs.placeholder", "attrs.alt", "attrs.aria-label")
"""A node with no text says the first of these that it has."""


class _TaggedText(NamedTuple):
    string: str
    formats: list[Span]
    """The formatting of each numbered span."""
    wrappers: list[Span]
    """The formatting around the whole text, outermost first."""


def _format_of(span: Mapping[str, Any]) -> Span:
    return {name: value for name, value in span.items() if name not in _CONTENT}


def _parse(record: Mapping[str, Any]) -> _TaggedText:
    wrappers: list[Span] = []
    while len(record.get("runs") or ()) == 1 and not record["runs"][0].keys().isdisjoint(_CONTENT):
        record = record["runs"][0]
        if _format_of(record):
            wrappers.append(_format_of(record))
    formats: list[Span] = []

    def content_of(holder: Mapping[str, Any]) -> str:
        return "".join(map(with_tags, holder["runs"])) if holder.get("runs") else holder.get("text") or ""

    def with_tags(span: Span) -> str:
        if span.get("tag") == "br":
            return "\n"
        if not _format_of(span):
            return content_of(span)
        formats.append(_format_of(span))
        number = len(formats)
        inner = content_of(span)
        return f"<{number}>{inner}</{number}>" if inner else f"<{number}/>"

    return _TaggedText(content_of(record), formats, wrappers)


def worded_attribute(record: Mapping[str, Any]) -> str | None:
    """Return the field that has a node's words, if that is an attribute, as a placeholder is."""
    if record.get("text") or record.get("runs"):
        return None
    return next((field for field in _WORDED_ATTRIBUTES if record.get(field)), None)


def has_words(record: Mapping[str, Any]) -> bool:
    """Return whether a node can have a translated text."""
    return record.get("type") == "text" or worded_attribute(record) is not None


def tagged(record: Mapping[str, Any]) -> str:
    """Return a node's words as one string with tags."""
    attribute = worded_attribute(record)
    return record[attribute] if attribute else _parse(record).string


def has_tags(record: Mapping[str, Any]) -> bool:
    """Whether a text node has formatting that its string shows as tags."""
    return bool(_parse(record).formats)


def tag_fault(record: Mapping[str, Any], text: str) -> str | None:
    """Say what is wrong with the tags in a translation, if anything is.

    Tags may be moved or left out. In a text that has no formatting, they are just characters.
    """
    count = len(_parse(record).formats)
    if not count:
        return None
    opened: list[str] = []
    for tag in TAG.finditer(text):
        closes, number, is_empty = tag.groups()
        if int(number) > count:
            return f"The base text has no {tag[0]}."
        if closes:
            if not opened or opened.pop() != number:
                return f"{tag[0]} closes no <{number}>."
        elif not is_empty:
            opened.append(number)
    return f"<{opened[-1]}> is not closed." if opened else None


def untagged(text: str) -> str:
    """Return the words of a tagged text."""
    return TAG.sub("", text)


def retagged(text: str, source: str, base: str) -> str:
    """Give a translation the tags of `base`, which has the words of its `source` in other formatting.

    A tag becomes the one that is around the same words in `base`. One with no such partner is dropped.
    """
    partners: dict[tuple[int, int], list[str]] = {}
    for number, extent in _extents(base).items():
        partners.setdefault(extent, []).append(number)
    numbers = {number: partners[extent].pop(0) for number, extent in _extents(source).items() if partners.get(extent)}
    return TAG.sub(lambda tag: f"<{tag[1]}{numbers[tag[2]]}{tag[3]}>" if tag[2] in numbers else "", text)


def _extents(text: str) -> dict[str, tuple[int, int]]:
    """Return where each tag starts and ends, counted in characters that are not spaces."""
    pieces = TAG.split(text)
    extents: dict[str, tuple[int, int]] = {}
    position = 0
    for at in range(1, len(pieces), 4):
        position += len("".join(pieces[at - 1].split()))
        number = pieces[at + 1]
        extents[number] = (extents.get(number, (position, position))[0], position)
    return extents


def reworded(record: Mapping[str, Any], text: str, translated_from: str = "") -> dict[str, Any]:
    """Return the fields `text` and `runs` that say a tagged text in a node's formatting.

    Tags for formatting that the node has lost since are dropped.
    """
    base = _parse(record)
    has_lost_tags = TAG.search(translated_from) and not TAG.search(base.string)
    # The pieces are words, then the three groups of a tag, then words again, and so on.
    pieces = TAG.split(text) if base.formats or has_lost_tags else [text]
    spans = _lines_as_spans(pieces[0])
    open_spans = [spans]
    for at in range(1, len(pieces), 4):
        closes, number, is_empty, words = pieces[at : at + 4]
        is_known = int(number) <= len(base.formats)
        if is_known and not closes:
            span = dict(base.formats[int(number) - 1])
            open_spans[-1].append(span)
            if not is_empty:
                open_spans.append(span.setdefault("runs", []))
        elif is_known and len(open_spans) > 1:
            open_spans.pop()
        open_spans[-1].extend(_lines_as_spans(words))
    for wrapper in reversed(base.wrappers):
        spans = [{**wrapper, "runs": spans}]
    is_plain = all(span.keys() == {"text"} for span in spans)
    return {"text": "".join(pieces[::4]), "runs": None if is_plain else spans}


def _lines_as_spans(words: str) -> list[Span]:
    spans: list[Span] = []
    for number, line in enumerate(words.split("\n")):
        if number:
            spans.append({"tag": "br"})
        if line:
            spans.append({"text": line})
    return spans
