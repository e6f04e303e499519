"""Gives rows one style where only the first or the last has other borders or spacing, as `:first-child` says it."""

from __future__ import annotations

import re

from centina_lab.features.exporter.code.differences import difference
from centina_lab.features.exporter.code.model import Node, Style

_AT_AN_END = re.compile(r"(border|margin|padding)(?!-collapse|-spacing).*")


def share_styles(root: Node, *, is_ordered: bool) -> None:
    """Change the lists in a tree. `is_ordered` is as for `difference`."""
    for parent in root.walk():
        rows = parent.elements()
        is_known = parent.tag and not parent.slot and all(row.shown is True for row in rows)
        if len(rows) < 3 or not is_known or not rows[0].tag or len({row.tag for row in rows}) > 1:
            continue
        for state, odd, others in ((":first-child", rows[0], rows[1:]), (":last-child", rows[-1], rows[:-1])):
            _share(odd, others, state, is_ordered)
            if odd.tag == "tr" and len({len(row.elements()) for row in rows}) == 1:
                for cell, *column in zip(*(row.elements() for row in (odd, *others)), strict=True):
                    _share(cell, column, f"{state} > &", is_ordered)


def _share(odd: Node, others: list[Node], state: str, is_ordered: bool) -> None:
    usual = others[0].style
    if (
        any(each.style != usual or each.options for each in others)
        or odd.options
        or odd.style.variants != usual.variants
    ):
        return
    change = difference(usual, odd.style, odd.tag, is_ordered=is_ordered)
    if change.css and not change.variants and all(_AT_AN_END.fullmatch(name) for name, _ in change.css):
        for node in (odd, *others):
            node.style = Style(list(usual.css), [(state, "", change.css), *usual.variants])
