"""How a design says what flows and what repeats. The marks are attributes, so markup, copies and files carry them."""

from __future__ import annotations

import re
from typing import Literal, get_args

from centina_lab.core.model.values import brief
from centina_lab.plugins import MessageType, Record, ToolError

PAGINATE = "data-paginate"
PAPER = "data-paper"
RUNNING = "data-running"
PAGES = "data-pages"
BAND = "data-centina-band"
"""Only in a page to print, where `print/unmarked.ts` reads it. It holds what `band_of` says."""

RunningKind = Literal["header", "footer", "background"]
RUNNING_KINDS = get_args(RunningKind)

PAPERS = {
    "A4": (794, 1123),
    "Letter": (816, 1056),
    "A3": (1123, 1587),
    "A5": (559, 794),
    "Legal": (816, 1344),
    "Tabloid": (1056, 1632),
}
"""Sizes in pixels, upright. Of two that have a frame's width, the first is meant."""

_PIXELS_PER_UNIT = {"px": 1, "in": 96, "mm": 96 / 25.4, "cm": 96 / 2.54, "pt": 96 / 72}
_NAMED = re.compile(r"(\w+)(?:[ -]+(landscape|portrait))?")
_MEASURED = re.compile(r"(\d{1,5}(?:\.\d+)?) *[x×] *(\d{1,5}(?:\.\d+)?) *(px|in|mm|cm|pt)?")
_MIN_SIDE = 48
_BAND_NAME = re.compile(r"(?:(?:page|running)[ _-]?)?(header|footer)", re.IGNORECASE)

_CHOICES = f"{', '.join(PAPERS)}, one of those with “landscape”, or a size such as 148x210mm"
NO_SUCH_PAPER = MessageType(
    "no-such-paper",
    agent="{given} is no paper size.",
    fix=f"Give {_CHOICES}.",
    person=f"{{given}} is no paper size. Choose {_CHOICES}.",
)


def paper_size(paper: str, path: str = "paper") -> tuple[int, int]:
    """Return the width and the height in pixels of a paper such as `A4`, `Letter landscape` or `148x210mm`."""
    text = paper.strip().lower()
    by_name = {name.lower(): size for name, size in PAPERS.items()}
    named = _NAMED.fullmatch(text)
    if named and named[1] in by_name:
        width, height = by_name[named[1]]
        return (height, width) if named[2] == "landscape" else (width, height)
    measured = _MEASURED.fullmatch(text)
    if measured:
        unit = _PIXELS_PER_UNIT[measured[3] or "px"]
        width, height = round(float(measured[1]) * unit), round(float(measured[2]) * unit)
        if min(width, height) >= _MIN_SIDE:
            return width, height
    raise ToolError(NO_SUCH_PAPER(given=brief(paper)), path=path)


def band_of(record: Record) -> str | None:
    """Return `header` or `footer` if a layer's tag or name says so, and `none` if it is marked to come once."""
    if record.get(f"attrs.{RUNNING}") == "none":
        return "none"
    named = _BAND_NAME.fullmatch(record.get("tag") or "") or _BAND_NAME.fullmatch(record["name"])
    return named[1].lower() if named else None


def is_paginated(record: Record) -> bool:
    """Return whether a frame is marked to continue on further pages. A paper size says so too."""
    mark = record.get(f"attrs.{PAGINATE}")
    return f"attrs.{PAPER}" in record if mark is None else mark != "false"
