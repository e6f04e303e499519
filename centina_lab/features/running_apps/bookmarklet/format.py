"""The text that the bookmarklet writes. Any page can fill the clipboard, so nothing in it is trusted.

`widget/src/features/running_apps/bookmarklet/format.ts` describes it.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from pydantic import BaseModel, ValidationError

from centina_lab.features.running_apps.snapshot.format import Snapshot, parse_snapshot
from centina_lab.plugins import MessageType, ToolError

VERSION = 1
SUFFIX = ".centina-page"
_HEADING = re.compile(r"Centina page copy, version (\d{1,6})\.")
_ENDING = "End of the Centina page copy."

NOT_A_COPY = MessageType(
    "not-a-page-copy",
    agent="This is not what the bookmarklet writes, or its start is missing.",
    fix="Give the whole text or file.",
    person="That is not a copied page, or its start is missing. Copy the page again with the bookmarklet.",
)
CUT_SHORT = MessageType(
    "page-copy-cut-short",
    agent="The copy of the page is cut short.",
    fix="Ask the person to choose Download in the bookmarklet's bar, and to drop that file on the canvas.",
    person="The copy of the page is cut short. Choose Download in the bookmarklet’s bar, and drop that file here.",
)
DAMAGED = MessageType(
    "page-copy-damaged",
    agent="The copy of the page is damaged: {problem}.",
    fix="Ask the person to copy the page again.",
    person="The copy of the page is damaged. Copy the page again with the bookmarklet.",
)
NEWER = MessageType(
    "page-copy-newer",
    agent="A newer bookmarklet wrote this copy, in version {version} of its format.",
    fix="Update Centina Lab, or use this server's bookmarklet.",
    person="A newer bookmarklet made this copy. Update Centina Lab, or take its own from “Copy from your browser…”.",
)


class Extras(BaseModel):
    """What lets the host finish a snapshot without the page."""

    files: list[str]
    sheets: list[str]
    families: list[str]
    sealed: list[str]
    scripts: list[str]
    texts: dict[str, str]


class PageCopy(NamedTuple):
    """A page or an element that the bookmarklet copied."""

    snapshot: Snapshot
    extras: Extras


def parse_copy(data: bytes) -> PageCopy:
    """Read a copy, and refuse one that is newer, cut short, damaged or past a limit."""
    text = data.decode("utf-8-sig", errors="replace").strip()
    heading = _HEADING.match(text)
    if heading is None:
        raise ToolError(NOT_A_COPY())
    if int(heading[1]) > VERSION:
        raise ToolError(NEWER(version=heading[1]))
    if not text.endswith(_ENDING):
        raise ToolError(CUT_SHORT())
    try:
        data.decode()
    except UnicodeDecodeError:
        raise ToolError(DAMAGED(problem="it is not UTF-8")) from None
    lines = text.split("\n", 4)
    if len(lines) != 4:
        raise ToolError(DAMAGED(problem="it does not have four lines"))
    try:
        extras = Extras.model_validate_json(lines[1])
    except ValidationError:
        raise ToolError(DAMAGED(problem="its second line cannot be read")) from None
    return PageCopy(parse_snapshot(lines[2]), extras)
