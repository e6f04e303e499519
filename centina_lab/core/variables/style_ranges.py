"""Gives a range of a text a shared text style."""

from __future__ import annotations

from typing import Any

from centina_lab.core.markup.editing import plain_text
from centina_lab.core.markup.lifting import in_effect
from centina_lab.core.model.formatting import Runs
from centina_lab.core.model.shared_styles import TEXT


def with_style(runs: Runs, start: int, end: int, reference: str) -> Runs:
    """Return runs in which the characters from `start` up to `end` have a style."""
    styled: Runs = []
    for run in runs:
        size = len(plain_text([run]))
        is_outside = start >= size or end <= 0 or not size or run.get("tag") == "br"
        styled += [run] if is_outside else _styled(run, max(start, 0), min(end, size), reference)
        start, end = start - size, end - size
    return styled


def _styled(run: dict[str, Any], start: int, end: int, reference: str) -> Runs:
    if run.get("runs"):
        return [{**run, "runs": with_style(run["runs"], start, end, reference)}]
    text = run["text"]
    element = {name: value for name, value in run.items() if name != "text"}
    css = dict(in_effect([*element.get("css", {}).items(), (TEXT.shorthand, reference)]))
    if end - start == len(text):
        return [{"tag": "span", **run, "css": css}]
    # Cutting an element in pieces would draw its padding and its background for each.
    can_be_cut = not element or (element.keys() == {"tag", "css"} and element["tag"] == "span" and len(css) == 1)
    if not can_be_cut:
        return [{**element, "runs": with_style([{"text": text}], start, end, reference)}]
    pieces = [
        {**element, "text": text[:start]},
        {"tag": "span", "css": css, "text": text[start:end]},
        {**element, "text": text[end:]},
    ]
    return [each for each in pieces if each["text"]]
