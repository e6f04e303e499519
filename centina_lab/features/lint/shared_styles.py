"""Finds the layers that spell out the values of a shared style, and so would not follow it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from centina_lab.core.markup.longhands import overlaps
from centina_lab.core.model.shared_styles import SORTS, StyleSort, shared_styles, style_fields, style_name
from centina_lab.core.variables.style_detaching import is_styled_by_browser
from centina_lab.core.variables.style_extraction import values_key
from centina_lab.features.lint.rules import Finding
from centina_lab.plugins import Record, Records


def unapplied_styles(records: Records, ids: Sequence[str]) -> Iterator[Finding]:
    """Report each node that has all the values of a style, and no style of that kind."""
    for sort in SORTS.values():
        names: dict[bytes, list[str]] = {}
        for style in shared_styles(records, sort.kind):
            names.setdefault(values_key(style_fields(style)), []).append(style_name(style))
        for id in ids if names else ():
            node = records[id]
            values = {field: node[field] for field in sort.parts if field in node}
            matching = names.get(values_key(values)) if values and sort.field not in node else None
            if matching:
                apply = ("apply_shared_style", {"ids": [id], "kind": sort.kind, "name": matching[0]})
                is_safe = len(matching) == 1 and _keeps_its_look(sort, node)
                message = f"It has the values of the {sort.kind} style {' or '.join(matching[:3])}, but no style."
                yield Finding("unapplied-style", id, message, apply if is_safe else None)


def _keeps_its_look(sort: StyleSort, node: Record) -> bool:
    """Whether a style would take nothing from a node: no raw CSS, and nothing that its tag gives it."""
    if any(overlaps(sort.shorthand, name) for name in node.get("style.rawCss", ())):
        return False
    return not any(is_styled_by_browser(node, name) for field, name in sort.parts.items() if field not in node)
