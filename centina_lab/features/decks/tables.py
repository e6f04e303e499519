"""Sets a notebook's table as one would for a slide."""

from __future__ import annotations

import re

from centina_lab.core.model.records import patched
from centina_lab.features.live.tree import DATA_KEY, GeneratedPart, walk

_ALIGN = "textStyle.align"
_NUMBER = re.compile(r"[-+−(]?[^\w\s]? ?\d[\d,.' \u00a0\u202f]*(?:e[-+]?\d+)?[^\d]{0,3}")
_GAPS = ("", "...", "…", "NaN", "nan", "None", "null", "<NA>", "–", "—", "-")


def tidy_table(table: GeneratedPart) -> None:
    """Drop mere row numbers, put columns of numbers to the right, and key each row by its first cell."""
    table.fields = patched(table.fields, {"attrs.border": None})
    for group in table.children:
        if group.fields.get("tag") == "thead":
            _lift_index_names(group.children)
    head, body = (_rows_in(table, tag) for tag in ("thead", "tbody"))
    rows = head + body
    for row in head:
        row.fields = patched(row.fields, {_ALIGN: None})
    if not body:
        return
    if _starts_with_row_numbers(head, body):
        for row in rows:
            del row.children[0]
    # A label that spans rows or columns stands at the start, so cells are counted from the end.
    for index in range(-min(len(row.children) for row in body), 0):
        texts = [_text(row.children[index]) for row in body]
        is_data = all(row.children[index].fields.get("tag") == "td" for row in body)
        if is_data and all(_NUMBER.fullmatch(text) or text in _GAPS for text in texts):
            for cell in (row.children[index] for row in rows if len(row.children) >= -index):
                cell.fields = {_ALIGN: "right", **cell.fields}
    keys = [_text(row.children[0]) if row.children else "" for row in body]
    if all(keys) and len(set(keys)) == len(keys):
        for row, key in zip(body, keys, strict=True):
            row.fields = {**row.fields, DATA_KEY: key, "name": key[:80]}


def _lift_index_names(head: list[GeneratedPart]) -> None:
    """Put the names of a data frame's index beside those of its columns. pandas gives them a row of their own."""
    if len(head) < 2 or len(head[-2].children) != len(head[-1].children):
        return
    pairs = list(zip(head[-2].children, head[-1].children, strict=True))
    if not any(_text(above) and _text(below) for above, below in pairs):
        for above, below in pairs:
            above.fields = {**above.fields, **{key: each for key, each in below.fields.items() if "border" in key}}
        head[-2].children = [below if _text(below) else above for above, below in pairs]
        del head[-1]


def _rows_in(table: GeneratedPart, tag: str) -> list[GeneratedPart]:
    return [row for group in table.children if group.fields.get("tag") == tag for row in group.children]


def _text(cell: GeneratedPart) -> str:
    return " ".join(part.fields.get("text", "") for part in walk([cell])).strip()


def _starts_with_row_numbers(head: list[GeneratedPart], body: list[GeneratedPart]) -> bool:
    """Whether the first column has no name and counts from 0, as far as the rows that pandas leaves out."""
    if not all(len(row.children) > 1 for row in head + body) or any(_text(row.children[0]) for row in head):
        return False
    labels = [_text(row.children[0]) for row in body]
    counted = labels[: labels.index("...")] if "..." in labels else labels
    return counted == [str(number) for number in range(len(counted))]
