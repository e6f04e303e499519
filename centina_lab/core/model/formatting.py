"""Carries the formatting of some words over to a new version of their text, as when data brings new figures."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from centina_lab.core.markup.allowlist import SVG_TAGS, VOID_TAGS
from centina_lab.core.model.records import Record

Runs = list[dict[str, Any]]

_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d]+|\s+|.", re.DOTALL)
_MAX_TOKENS = 2000
"""Comparing two texts takes time that grows with the square of their length."""


class _Leaf(NamedTuple):
    """A run that holds words and no other runs."""

    text: str
    is_formatted: bool


def is_formatted(runs: Sequence[dict[str, Any]] | None) -> bool:
    """Whether any words have formatting. A line break is none."""
    return any(leaf.is_formatted and leaf.text for leaf in _leaves(runs or ()))


def runs_for(runs: Runs, text: str) -> Runs | None:
    """Spell a new text with the formatting of an old one, or return `None` if some formatting has no place in it.

    A word that stays keeps its formatting, and a word that takes the place of another takes its formatting too.
    """
    leaves = list(_leaves(runs))
    if text == "".join(leaf.text for leaf in leaves):
        return runs
    if not text or not all(leaf.text for leaf in leaves):
        return None
    pieces = [text] if len(leaves) == 1 else _shared_out(leaves, text)
    if pieces is None or any(leaf.is_formatted and not piece for leaf, piece in zip(leaves, pieces, strict=True)):
        return None
    return _refilled(runs, iter(pieces))


def spelt_out(record: Record, text: str) -> Runs | None:
    """The runs that a text node needs for new words. Formatting that covered all the old ones covers the new."""
    wrappers = []
    runs = record.get("runs") or []
    while len(runs) == 1 and runs[0].get("tag") not in VOID_TAGS and runs[0].keys() - {"text"}:
        wrappers.append({name: value for name, value in runs[0].items() if name not in ("text", "runs")})
        runs = runs[0].get("runs") or []
    # An element of its own folds a line break into a space, as HTML does.
    breaks = "\n" in text and "tag" in record and record["tag"] not in ("pre", "textarea", "option", *SVG_TAGS)
    content: dict[str, Any] = {"runs": list(_lines(text))} if breaks else {"text": text}
    for wrapper in reversed(wrappers):
        content = {"runs": [{**wrapper, **content}]}
    return content.get("runs")


def _lines(text: str) -> Iterator[dict[str, str]]:
    for number, line in enumerate(text.split("\n")):
        if number:
            yield {"tag": "br"}
        if line:
            yield {"text": line}


def _leaves(runs: Sequence[dict[str, Any]], is_inside: bool = False) -> Iterator[_Leaf]:
    for run in runs:
        has_format = is_inside or bool(run.keys() - {"text", "runs"})
        if run.get("runs"):
            yield from _leaves(run["runs"], has_format)
        else:
            yield _Leaf(run.get("text") or "", has_format)


def _shared_out(leaves: list[_Leaf], text: str) -> list[str] | None:
    """Cut a text into one piece for each leaf, or return `None` if it has too little in common with their words."""
    owned = [(token, index) for index, leaf in enumerate(leaves) for token in _TOKEN.findall(leaf.text)]
    old = [token for token, _ in owned]
    owners = [index for _, index in owned]
    new = _TOKEN.findall(text)
    if max(len(old), len(new)) > _MAX_TOKENS:
        return None
    steps = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    changed = [token for step, start, end, _, _ in steps if step != "equal" for token in old[start:end]]
    if 2 * sum(map(str.isalpha, changed)) > sum(map(str.isalpha, old)):
        return None
    pieces = [""] * len(leaves)
    for _, start, end, new_start, new_end in steps:
        if end - start == new_end - new_start:
            for owner, token in zip(owners[start:end], new[new_start:new_end], strict=True):
                pieces[owner] += token
        else:
            # Added words join a neighbour, and a plain one if they can.
            near = owners[start:end] or owners[max(start - 1, 0) : start + 1]
            owner = min(near, key=lambda index: leaves[index].is_formatted)
            pieces[owner] += "".join(new[new_start:new_end])
    return pieces


def _refilled(runs: Runs, pieces: Iterator[str]) -> Runs:
    filled = []
    for run in runs:
        if run.get("runs"):
            if inner := _refilled(run["runs"], pieces):
                filled.append({**run, "runs": inner})
        elif piece := next(pieces):
            filled.append({**run, "text": piece})
    return filled
