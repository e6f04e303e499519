"""Finds the utilities for several declarations, such as `truncate`, and for a part of one, such as `ring-2`."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from centina_lab.core.markup.longhands import overlaps
from centina_lab.core.model.schema import SIDES
from centina_lab.features.exporter.code.model import Node, Prop
from centina_lab.features.exporter.code.situations import combinations, situation_of
from centina_lab.features.exporter.code.tailwind import defaults
from centina_lab.features.exporter.code.tailwind.defaults import comparable, pixels
from centina_lab.features.exporter.code.tailwind.entries import Entry, entries_of
from centina_lab.features.exporter.code.tailwind.parts import AT_REST, SPLITTERS
from centina_lab.features.exporter.code.tailwind.theme import Theme
from centina_lab.features.exporter.code.tailwind.utilities import is_writable, utility

_CLIPPED = {"overflow-x": "hidden", "overflow-y": "hidden"}
_UNSEEN = {"position": "absolute", "width": "1px", "height": "1px", **_CLIPPED, "white-space": "nowrap"}
_UNSEEN |= {f"margin-{side}": "-1px" for side in SIDES}
_BUNDLES = [
    ("sr-only", {**_UNSEEN, "clip-path": "inset(50%)"}),
    ("sr-only", {**_UNSEEN, "clip": "rect(0,0,0,0)"}),
    ("truncate", {**_CLIPPED, "text-overflow": "ellipsis", "white-space": "nowrap"}),
]
_CLAMPED = {"display": "-webkit-box", "-webkit-box-orient": "vertical", **_CLIPPED}
_TIMING = ("transition-property", "transition-duration", "transition-timing-function")
_MOVES = ("transform", "translate", "rotate", "scale", "animation", "transition")
_RESIZED = ("small", "big", "sub", "sup", "font", "rt")
_MOST_LOOKED_AT = 30

Rewrite = Callable[[list[Entry]], list[Entry] | None]


def rewrites(node: Node, props: list[Prop], theme: Theme, overridden: Collection[str]) -> Iterator[Rewrite]:
    """Yield the ways to shorten a node's entries. Each gives `None` where it does not apply.

    `overridden` are the properties that a class from outside may set. Such a class could not replace a composite.
    """

    def on_part(names: Iterable[str], rewrite: Rewrite, part: str, entries: list[Entry]) -> list[Entry] | None:
        own = [each for each in entries if each.part == part and any(overlaps(each.name, name) for name in names)]
        is_plain = own and all(each.name in names and not each.utility for each in own)
        if not is_plain or any(overlaps(name, other) for name in names for other in overridden):
            return None
        written = rewrite(own)
        if written is None:
            return None
        places = {block: at for at, block in enumerate(dict.fromkeys(each.block for each in entries))}
        others = [each for each in entries if each not in own]
        of_options = [each for each in written if each.condition and each.piece]
        rest = [*others, *(each for each in written if each not in of_options)]
        return [*sorted(rest, key=lambda each: places[each.block]), *of_options]

    entries = entries_of(node) if node.tag else []
    for part in dict.fromkeys(each.part for each in entries):
        css = {each.name: each.value for each in entries if each.part == part}
        lines = css.get("-webkit-line-clamp", "")
        clamp = [(f"line-clamp-{lines}", {**_CLAMPED, "-webkit-line-clamp": lines})] * lines.isdigit()
        for name, bundle in (*_BUNDLES, *clamp):
            if bundle.keys() <= css.keys():
                yield partial(on_part, bundle, partial(_bundled, name, bundle), part)
        for name in SPLITTERS:
            if name in css and (name != "transform" or ("transform" not in node.attrs and _may_move_apart(css))):
                yield partial(on_part, [name], partial(_split_for_options, props, theme), part)
        if "font-size" in css:
            yield partial(on_part, ["font-size", "line-height"], partial(_sized_text, node, theme), part)
        if "transition-property" in css:
            yield partial(on_part, _TIMING, _transition, part)


def _may_move_apart(css: dict[str, str]) -> bool:
    """Return whether `translate`, `rotate` and `scale` can stand for a transform, since nothing else counts on that."""
    moved = css.get("transition-property", "")
    is_followed = "transform" not in moved or defaults.transition_of(moved)
    return bool(is_followed) and [name for name in css if name in (*_MOVES, "animation-name")] == ["transform"]


def _bundled(name: str, bundle: dict[str, str], entries: list[Entry]) -> list[Entry] | None:
    first = [each for each in entries if each.block == entries[0].block]
    if {each.name: comparable(each.value) for each in first} != bundle or any(each.condition for each in entries):
        return None
    if "clip" in bundle and len(entries) > len(first):
        # The utility hides with `clip-path`, which a later `clip` would not take back.
        return None
    # Each entry stays, so that what overrides it is still known. The class is written once.
    return [replace(each, utility=name) if each in first else each for each in entries]


def _split_for_options(props: list[Prop], theme: Theme, entries: list[Entry]) -> list[Entry] | None:
    """Split a value that at most one prop changes. Each option then says in full the parts in which they differ."""
    asked = {name for each in entries for name, _ in each.condition}
    if not asked:
        return _split(theme, entries)
    prop = next((each for each in props if {each.name} == asked), None)
    if prop is None:
        return None
    options: tuple[str | bool, ...] = prop.options or (False, True)
    looks = {}
    for condition in (((prop.name, option),) for option in options):
        own = {(x.on, x.when): replace(x, condition=()) for x in entries if x.condition in ((), condition)}
        in_order = sorted(own.values(), key=lambda each: (each.on, each.when) != (each.part, ""))
        look = _split(theme, in_order) if own else []
        if look is None:
            return None
        looks[condition] = look
    written = []
    for piece in dict.fromkeys(each.piece for look in looks.values() for each in look):
        said = {
            condition: [replace(each, value="") for each in look if each.piece == piece]
            for condition, look in looks.items()
        }
        first, *others = said.values()
        if all(each == first for each in others) and {each.block for each in first} <= {x.block for x in entries}:
            written += first
        else:
            written += [replace(each, condition=condition) for condition, own in said.items() for each in own]
    return written


def _split(theme: Theme, entries: list[Entry]) -> list[Entry] | None:
    """Write each value as its parts, and keep those that a state or a breakpoint changes."""
    situations = combinations(situation_of(each.on, each.when) for each in entries)
    found = [SPLITTERS[each.name](each.value, theme) for each in entries]
    values = [each for each in found if each]
    if situations is None or len(values) < len(found):
        return None
    fixed = {piece for parts in values for piece, name in parts.items() if not name}
    if any(parts.get(piece) for parts in values for piece in fixed):
        return None
    kept = [
        replace(entry, utility=name, piece=piece)
        for entry, parts in zip(entries, values, strict=True)
        for piece, name in parts.items()
        if name
    ]

    def outcomes(pieces: list[Entry], piece: str) -> list[str]:
        own = [each for each in reversed(pieces) if each.piece == piece]
        winners = (
            next((each.utility for each in own if situation.implies(situation_of(each.on, each.when))), "")
            for situation in situations
        )
        return ["" if each.removeprefix("backdrop-") in AT_REST else each for each in winners]

    first = kept[0]
    for entry in list(kept):
        others = [each for each in kept if each is not entry]
        if outcomes(others, entry.piece) == outcomes(kept, entry.piece):
            kept = others
    # Even a value that moves nothing makes a stacking context, or hides that of a shared style.
    return _with_even_scales(kept if any(each.block == first.block for each in kept) else [first, *kept])


def _with_even_scales(entries: list[Entry]) -> list[Entry]:
    found = {(each.block, each.utility) for each in entries}

    def even(entry: Entry) -> Entry:
        amount = entry.utility.rpartition("-")[2]
        is_even = {(entry.block, f"scale-{axis}-{amount}") for axis in "xy"} <= found
        return replace(entry, utility=f"scale-{amount}") if is_even and entry.piece.startswith("scale") else entry

    return [even(each) for each in entries]


def _text_blocks(entries: Iterable[Entry]) -> list[dict[str, Entry]]:
    blocks: dict[object, dict[str, Entry]] = {}
    for entry in (each for each in entries if each.name in ("font-size", "line-height")):
        blocks.setdefault(entry.block, {})[entry.name] = entry
    return list(blocks.values())


def _is_usual(node: Node, key: str, line_height: str) -> bool:
    """Return whether a line height is the one that a size brings. A length is, unless another size inherits it."""
    ratio = defaults.line_height_of(key)
    usual = float(ratio) * (pixels(defaults.default_of(f"--text-{key}")) or 0)
    return line_height == ratio or (abs((pixels(line_height) or 0) - usual) < 0.01 and has_one_text_size(node))


def has_one_text_size(node: Node) -> bool:
    """Return whether all the text in a node is of its size. Only a few inner elements are looked at."""
    inside = list(islice(node.walk(), _MOST_LOOKED_AT))
    sizes = (each for inner in inside for each in entries_of(inner) if inner is not node or each.part)
    is_open = any(each.slot or each.call or each.text_styles or each.tag in _RESIZED for each in inside)
    return len(inside) < _MOST_LOOKED_AT and not is_open and not any(overlaps(x.name, "font-size") for x in sizes)


def sizes_with_line_heights(nodes: Iterable[Node]) -> set[str]:
    """Return the text sizes that have Tailwind's line height more often than they have none."""
    votes: Counter[str] = Counter()
    for node in nodes:
        for block in _text_blocks(entries_of(node)):
            key = "font-size" in block and defaults.scale("text").get(comparable(block["font-size"].value))
            if key:
                votes[key] += _is_usual(node, key, block["line-height"].value) if "line-height" in block else -1
    return {key for key, count in votes.items() if count > 0}


def _sized_text(node: Node, theme: Theme, entries: list[Entry]) -> list[Entry] | None:
    """Write each size and its line height as one class. A `leading-*` would outlast a later size, so all must be."""
    written = []
    for block in _text_blocks(entries):
        if len(block) < 2 or not is_writable("line-height", line_height := block["line-height"].value):
            return None
        key = theme.size_with_line_height(block["font-size"].value)
        if key is None:
            return None
        leading = utility("line-height", line_height, theme).removeprefix("leading-")
        name = f"text-{key}" if _is_usual(node, key, line_height) else f"text-{key}/{leading}"
        written += [replace(each, utility=name) for each in block.values()]
    return written


def _transition(entries: list[Entry]) -> list[Entry] | None:
    """Leave out the duration and the easing that a transition has anyway."""
    css = {each.name: each.value for each in entries}
    if len(entries) != len(_TIMING) or len({each.block for each in entries}) > 1 or css[_TIMING[0]] == "none":
        return None
    name = defaults.transition_of(css[_TIMING[0]]) or ("transition-all" if css[_TIMING[0]] == "all" else "")

    def is_said(entry: Entry) -> bool:
        usual = entry.name == _TIMING[0] or defaults.default_of(f"--default-{entry.name}")
        return usual in (True, re.sub(r"^0?\.15s$", "150ms", entry.value))

    return [replace(each, utility=name) if is_said(each) else each for each in entries] if name else None
