"""Turns the painted markers of list items into PowerPoint's own bullets and numbers."""

from __future__ import annotations

import re

from centina_lab.features.display_list.model import ListEntry, Rgba
from centina_lab.features.powerpoint.convert.blocks import Block
from centina_lab.features.powerpoint.convert.layers import Layers
from centina_lab.features.powerpoint.convert.leaves import Leaf
from centina_lab.features.powerpoint.model import Bullet, faded

_MAX_LEVEL = 8
_MAX_NUMBER = 32767
_SYMBOLS = {"disc": "•", "circle": "◦", "square": "▪"}
_NUMERALS = {
    "decimal": "arabic",
    "lower-alpha": "alphaLc",
    "lower-latin": "alphaLc",
    "upper-alpha": "alphaUc",
    "upper-latin": "alphaUc",
    "lower-roman": "romanLc",
    "upper-roman": "romanUc",
}
_PUNCTUATION = {r"\w+\.": "Period", r"\w+\)": "ParenR", r"\(\w+\)": "ParenBoth"}
_UNMARKED: ListEntry = {"level": 0, "style": "none", "number": 0, "marker": ""}
_BEARING = 0.05
"""In ems: the room at the side of a bullet's glyph."""


def attach_bullets(leaves: list[Leaf], blocks: dict[Leaf, Block], layers: Layers) -> set[Leaf]:
    """Give the first paragraph of each list item its bullet, and return the markers that these replace."""
    markers: dict[int, Leaf] = {}
    firsts: dict[int, Block] = {}
    for leaf in leaves:
        entries = layers.list_items(leaf.layer)
        if not entries:
            continue
        entry = entries[0]
        if layers[leaf.layer]["tag"] == "::marker" or _is_own_marker(leaf, blocks, layers, entry):
            markers.setdefault(entry, leaf)
        elif leaf in blocks:
            blocks[leaf].level = min(len(entries) - 1, _MAX_LEVEL)
            firsts.setdefault(entry, blocks[leaf])
    replaced = set()
    for entry, marker in markers.items():
        block = firsts.get(entry)
        if block and _attach(block, marker, blocks.get(marker), layers[entry].get("listEntry") or _UNMARKED):
            replaced.add(marker)
    return replaced


def _is_own_marker(leaf: Leaf, blocks: dict[Leaf, Block], layers: Layers, entry: int) -> bool:
    """Whether a style sheet has put one symbol before an item, in place of its marker."""
    layer = layers[leaf.layer]
    if layer["tag"] != "::before" or layer["parent"] != entry or leaf not in blocks:
        return False
    symbol = blocks[leaf].words.strip()
    return len(symbol) == 1 and not symbol.isalnum()


def _attach(block: Block, marker: Leaf, words: Block | None, entry: ListEntry) -> bool:
    line = block.lines[0]
    item = marker.item
    if words:
        run = words.runs[0]
        bullet = _written_bullet(words.words.strip(), entry, faded(run.style["color"], run.opacity))
        x, y, width, height = words.lines[0].box
    elif item["kind"] == "box" and entry["style"] in _SYMBOLS:
        paints = [layer["paint"] for layer in item["backgrounds"]]
        colors = [paint["color"] for paint in paints if paint["kind"] == "solid"]
        colors += [side["color"] for side in item.get("borders", ())]
        color = faded(colors[0] if colors else block.runs[0].style["color"], marker.setting.opacity)
        bullet = Bullet(color, _SYMBOLS[entry["style"]])
        x, y, width, height = item["shape"]["rect"]
        x, width = x - _BEARING * line.size, width + 2 * _BEARING * line.size
    else:
        return False
    is_beside = abs(y + height / 2 - line.baseline + line.size * 0.3) < line.size * 0.6
    starts_at_marker = block.item["align"] in ("justify", "right" if block.item["rtl"] else "left")
    if bullet is None or not is_beside or not starts_at_marker or marker.setting.matrix != block.matrix:
        return False
    block.bullet = bullet
    if block.item["rtl"]:
        block.bullet_edge, block.right = x + width, min(block.right, line.right)
    else:
        block.bullet_edge, block.left = x, max(block.left, line.left)
    return True


def _written_bullet(text: str, entry: ListEntry, color: Rgba) -> Bullet | None:
    numeral = _NUMERALS.get(entry["style"])
    ending = next((name for pattern, name in _PUNCTUATION.items() if re.fullmatch(pattern, text)), None)
    if numeral and ending and 1 <= entry["number"] <= _MAX_NUMBER:
        is_plain = numeral != "arabic" or text.strip("().") == str(entry["number"])
        return Bullet(color, scheme=numeral + ending, number=entry["number"]) if is_plain else None
    return Bullet(color, text) if len(text) == 1 and ord(text) <= 0xFFFF else None
