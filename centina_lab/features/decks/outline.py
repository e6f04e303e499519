"""Groups blocks under their headings, and finds the title slide and the section slides."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Literal

from centina_lab.features.decks.reading.blocks import Block

_MAX_SUBTITLE = 160


@dataclass
class Topic:
    """A heading with what follows it. It becomes one slide, or several if its content needs them."""

    title: str
    key: str
    level: int
    sort: Literal["title", "section", "content"] = "content"
    lines: list[str] = field(default_factory=list)
    """The subtitle and the byline."""
    blocks: list[Block] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    has_omissions: bool = False
    """Whether it heads something that slides do not show, such as code."""


def outline(blocks: list[Block], name: str) -> tuple[list[Topic], list[str]]:
    """Return the topics of a deck, and the headings that have nothing to show. `name` is its title if it has none."""
    topics = _under_headings(blocks)
    has_title = bool(topics) and bool(topics[0].title) and (topics[0].level == 1 or _outranks_the_rest(topics))
    result = [] if has_title or not topics else [Topic(name, "title", 0, "title")]
    empty = []
    for topic, following in zip_longest(topics, topics[1:]):
        is_title = has_title and topic is topics[0]
        is_brief = len(topic.blocks) == len(_short_lines(topic, 1))
        leads_a_part = following.level > topic.level if following else False
        stands_alone = not topic.blocks and not topic.has_omissions
        if is_title or (topic.title and is_brief and (leads_a_part or stands_alone or topic.level == 1)):
            lines = _short_lines(topic, 2 if is_title else 1)
            sort: Literal["title", "section"] = "title" if is_title else "section"
            result.append(Topic(topic.title, topic.key, topic.level, sort, lines, notes=topic.notes))
            if rest := topic.blocks[len(lines) :]:
                result.append(Topic(topic.title, f"{topic.key}/more", topic.level, blocks=rest))
        elif topic.blocks or topic.notes:
            result.append(topic)
        elif topic.title:
            empty.append(topic.title)
    return result, empty


def _under_headings(blocks: list[Block]) -> list[Topic]:
    topics: list[Topic] = []
    seen: Counter[str] = Counter()
    pending: Block | None = None  # A break starts a slide only once something follows it.
    for block in blocks:
        last = topics[-1] if topics else Topic("", "", 7)
        if block.kind == "omitted":
            last.has_omissions = True
            continue
        if block.kind == "break":
            pending = block if last.blocks else None
            continue
        if block.kind == "heading" or pending or not topics:
            title, level = (block.text, block.level) if block.kind == "heading" else (last.title, last.level)
            key = (pending.key if pending and block.kind != "heading" else block.key) or title
            seen[key] += 1
            topics.append(Topic(title, f"{key}#{seen[key]}", level))
            pending = None
        if block.kind == "notes" and block.text.strip():
            topics[-1].notes.append(block.text.strip())
        elif block.kind not in ("heading", "notes"):
            topics[-1].blocks.append(block)
    return _title_first(topics)


def _title_first(topics: list[Topic]) -> list[Topic]:
    """Put what comes before a first-level heading, such as what the imports print, after it."""
    if len(topics) > 1 and not topics[0].title and topics[1].level == 1:
        return [topics[1], topics[0], *topics[2:]]
    return topics


def _outranks_the_rest(topics: list[Topic]) -> bool:
    return len(topics) > 1 and all(topic.level > topics[0].level for topic in topics[1:])


def _short_lines(topic: Topic, most: int) -> list[str]:
    """The short paragraphs with which a topic begins."""
    lines = []
    for block in topic.blocks[:most]:
        if block.kind != "text" or block.is_output or not 0 < len(block.text) <= _MAX_SUBTITLE:
            break
        lines.append(block.text)
    return lines
