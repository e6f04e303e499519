"""Moves the space and the lines between siblings to their parent, as `space-y-4` and `divide-y`."""

from __future__ import annotations

import re
from itertools import combinations

from centina_lab.core.markup.longhands import longhands, overlaps
from centina_lab.features.exporter.code.model import Node, Style
from centina_lab.features.exporter.code.tailwind.entries import Entry, entries_of
from centina_lab.features.exporter.code.tailwind.theme import Theme
from centina_lab.features.exporter.code.tailwind.utilities import color_utility, is_writable, spacing_utility
from centina_lab.features.exporter.code.tailwind.variants import variant_of, wins_over

_AXES = {"y": ("top", "bottom"), "x": ("left", "right")}
_LINE = ("border-width", "border-style", "border-color")
_ZERO = ("0", "0px")
_STACKS: dict[str, list[dict[str, str]]] = {
    "x": [{"display": "flex"}],
    "y": [{}, {"display": "block"}, {"display": "flex", "flex-direction": "column"}],
}
_OUT_OF_LINE = re.compile(r"(order|float):.*|position:(absolute|fixed)|display:(none|contents)")
_SHOWS_ITS_BOX = re.compile(r"background.*|(min-|max-)?(height|width)|border.*radius|box-shadow|flex(-.*)?|margin.*")


def move_to_parents(root: Node, theme: Theme, axes: str) -> None:
    """Change each list of three or more in a tree. `x` is among the `axes` only if text runs from left to right."""
    for parent in root.walk():
        rows = parent.elements()
        is_known = parent.tag and not parent.slot and all(row.shown is True and not row.is_bare() for row in rows)
        if len(rows) >= 3 and is_known and not any(row.tag == "hr" for row in rows):
            for axis in axes:
                _space(parent, rows, axis, theme)
                _divide(parent, rows, axis, theme)


def _about(row: Node, names: tuple[str, ...]) -> list[Entry] | None:
    """Return a row's entries for some properties, or `None` if its component or an option has a say in them."""

    def own(node: Node) -> list[Entry]:
        return [each for each in entries_of(node) if any(overlaps(each.name, name) for name in names)]

    if row.call and (row.call.link or not row.call.root.tag or own(row.call.root)):
        return None
    found = [each for each in own(row) if not each.part]
    return None if any(each.on or each.condition for each in found) else found


def _shared(parent: Node, rows: list[Node], axis: str, names: tuple[str, ...], edge: str) -> tuple[list[Entry], str]:
    """Return the entries that all rows but the last have at their end, or all but the first at their start.

    `edge` is the property that must be set, with a gap for the side. The side is returned too.
    """
    start, end = _AXES[axis]
    found = [_about(row, names) for row in rows]
    for side, odd, others in ((end, found[-1], found[:-1]), (start, found[0], found[1:])):
        first = others[0] or []
        is_set = any(longhands(each.name) == {edge.format(side)} and each.value not in _ZERO for each in first)
        is_apart = odd is not None and not any(overlaps(each.name, edge.format(side)) for each in odd)
        if is_set and is_apart and all(each == first for each in others):
            # Tailwind puts it at the end of a row, which in a plain stack looks the same as at the start of the next.
            return (first, side) if side == end or (not odd and _is_stack(parent, rows, axis)) else ([], "")
    return [], ""


def _is_stack(parent: Node, rows: list[Node], axis: str) -> bool:
    flow = [each for each in entries_of(parent) if each.name in ("display", "flex-direction", "flex-wrap", "columns")]
    css = {each.name: each.value for each in flow}
    own = [each for row in rows for each in entries_of(row) if not each.part]
    is_moved = any(_OUT_OF_LINE.fullmatch(f"{each.name}:{each.value}") for each in own)
    are_blocks = css.get("display") == "flex" or all(row.spacing.block for row in rows)
    has_words = any(isinstance(each, str) and each.strip() for each in parent.children)
    is_fixed = not any(each.on or each.when or each.condition for each in flow)
    return css in _STACKS[axis] and is_fixed and are_blocks and not is_moved and not has_words


def _remove(rows: list[Node], axis: str, side: str, entries: list[Entry]) -> None:
    gone = {(each.when, each.name) for each in entries}
    for row in rows[:-1] if side == _AXES[axis][1] else rows[1:]:
        blocks = [
            (on, when, [each for each in css if on or (when, each[0]) not in gone])
            for on, when, css in row.style.blocks()
        ]
        row.style = Style(blocks[0][2], [each for each in blocks[1:] if each[2]])


def _space(parent: Node, rows: list[Node], axis: str, theme: Theme) -> None:
    entries, side = _shared(parent, rows, axis, tuple(f"margin-{each}" for each in _AXES[axis]), "margin-{}")
    gaps = [each for each in entries if longhands(each.name) == {f"margin-{side}"}]
    variants = [each for each in (variant_of("", gap.when) for gap in gaps) if each]
    is_alone = all(each in gaps or (each.value in _ZERO and len(longhands(each.name)) == 1) for each in entries)
    is_plain = all(re.match(r"[-\d.]|var", each.value) and is_writable(each.name, each.value) for each in gaps)
    is_ordered = len(variants) == len(gaps) and all(wins_over(b, a) for a, b in combinations(variants, 2))
    if gaps and is_alone and is_plain and is_ordered:
        _remove(rows, axis, side, entries)
        parent.classes += [
            theme.with_breakpoints(variant.prefix) + spacing_utility(f"space-{axis}", gap.value, theme)
            for variant, gap in zip(variants, gaps, strict=True)
        ]


def _divide(parent: Node, rows: list[Node], axis: str, theme: Theme) -> None:
    entries, side = _shared(parent, rows, axis, _LINE, "border-{}-width")
    css = {each.name: each.value for each in entries}
    if axis == "x" and "border-inline-end-width" in css:
        css["border-right-width"] = css.pop("border-inline-end-width")
    width = re.fullmatch(r"(\d+)px", css.pop(f"border-{side}-width", ""))
    color = css.get(f"border-{side}-color", "currentcolor")
    is_alone = all(value in (*_ZERO, "solid") or re.fullmatch(r"border-\w+-color", name) for name, value in css.items())
    is_boxed = any(row.call or _SHOWS_ITS_BOX.fullmatch(each.name) for row in rows for each in entries_of(row))
    if not width or not is_alone or any(each.when for each in entries) or not is_writable("color", color):
        return
    if side == _AXES[axis][1] or not is_boxed:
        _remove(rows, axis, side, entries)
        parent.classes.append(f"divide-{axis}" + f"-{width[1]}" * (width[1] != "1"))
        parent.classes += [color_utility("divide", color, theme)] * (color.lower() != "currentcolor")
