"""Finds the texts that are a slide's title, subtitle, footer and number."""

from __future__ import annotations

import re
from dataclasses import replace

from centina_lab.features.powerpoint.convert.blocks import Block
from centina_lab.features.powerpoint.convert.layers import Layers
from centina_lab.features.powerpoint.model import Role

_MARKS: dict[Role, str] = {
    "subtitle": "attrs.data-slide-subtitle",
    "footer": "attrs.data-slide-footer",
    "number": "attrs.data-slide-number",
}
_TITLE_NAME = re.compile(r"(slide )?(title|headline|heading)", re.IGNORECASE)
_NUMBER = re.compile(r"(?:[^\W\d]+\.? )?(\d{1,4})(?: ?(?:/|of) ?\d+)?")
"""Such as `3`, `Page 3` or `3 / 12`."""
_NUMBER_NAME = re.compile(r"((slide|page)[ -]?)?(number|no\.?)|page|folio", re.IGNORECASE)
_EDGE = 0.15
"""The share of a slide's height, at its top and its bottom, in which a number may be the slide's own."""


def find_roles(blocks: list[Block], layers: Layers, position: int) -> dict[Block, Role]:
    """Return the paragraphs that have a role. `position` counts the slide among those that are exported, from 1."""
    free = [each for each in blocks if not each.leaf.setting.in_drawing and not _is_in_list_or_table(each, layers)]
    roles: dict[Block, Role] = {}
    for role, mark in _MARKS.items():
        marked = (each for each in free if any(mark in layers.record(at) for at in layers.lineage(each.leaf.layer)))
        if block := next(marked, None):
            roles[block] = role
    if "number" not in roles.values():
        numbers = [each for each in free if each not in roles and _is_number(each, layers, position)]
        if numbers:
            roles[numbers[-1]] = "number"
    if title := _title([each for each in free if each not in roles], layers):
        roles[title] = "title"
    return roles


def shown_number(words: str) -> int | None:
    """Return the number that the text of a slide number shows."""
    match = _NUMBER.fullmatch(words.strip())
    return int(match[1]) if match else None


def mark_number(block: Block) -> None:
    """Make the number in a paragraph a run of its own, which is to become a field. A field cannot show `03`."""
    number = shown_number(block.words)
    for index, run in enumerate(block.runs):
        if match := re.search(r"\d+", run.text):
            if match[0] == str(number):
                before, after = (
                    replace(run, text=text) for text in (run.text[: match.start()], run.text[match.end() :])
                )
                parts = before, replace(run, text=match[0], is_slide_number=True), after
                block.runs[index : index + 1] = [part for part in parts if part.text]
            return


def _is_in_list_or_table(block: Block, layers: Layers) -> bool:
    return bool(layers.list_items(block.leaf.layer)) or layers.nearest(block.leaf.layer, "table") is not None


def _is_within(block: Block, layers: Layers, *tags: str) -> bool:
    return any(layers[each]["tag"] in tags for each in layers.lineage(block.leaf.layer))


def _is_number(block: Block, layers: Layers, position: int) -> bool:
    number = shown_number(block.words)
    height = layers[0]["rect"][3]
    is_at_edge = not _EDGE * height < block.lines[0].baseline < (1 - _EDGE) * height
    if number is None or not is_at_edge or block.size > height / 20:
        return False
    return number == position or bool(_NUMBER_NAME.fullmatch(layers[block.leaf.layer]["name"]))


def _title(blocks: list[Block], layers: Layers) -> Block | None:
    """Return the first main heading, or else a text that is named as the title or is the largest."""
    for tag in ("h1", "h2"):
        for block in sorted(blocks, key=lambda each: each.leaf.layer):
            if _is_within(block, layers, tag):
                return block
    worded = [each for each in blocks if re.search(r"[^\W\d_]{2}", each.words) and len(each.lines) <= 4]
    worded = [each for each in worded if not _is_within(each, layers, "pre", "blockquote")]
    named = [each for each in worded if _TITLE_NAME.fullmatch(layers[each.leaf.layer]["name"])]
    largest = sorted(named or worded, key=lambda each: -each.size)
    stands_out = len(largest) == 1 or (len(largest) > 1 and largest[0].size > largest[1].size)
    return largest[0] if stands_out else None
