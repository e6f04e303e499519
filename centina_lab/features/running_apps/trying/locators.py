"""Describes a captured node, so that the running page can find its element."""

from __future__ import annotations

from collections.abc import Collection

from typing_extensions import TypedDict

from centina_lab.core.markup import mapping
from centina_lab.core.model.geometry import Rect
from centina_lab.features.handoff.selectors import selector_of
from centina_lab.plugins import Call, Records

_MAX_WORD_CHARACTERS = 80


class Locator(TypedDict):
    """What is known of an element. A selector alone can miss, as a capture leaves out shadow roots and hidden parts."""

    selector: str
    tag: str
    classes: list[str]
    words: str
    """The start of its text, with no white space."""
    rect: list[float] | None
    """Where it is in the frame."""
    isLoose: bool
    """It is words between elements. The other keys but `words` are then about their parent."""


async def locators_of(call: Call, frame: str, ids: Collection[str]) -> dict[str, Locator]:
    """Describe some nodes of a captured frame."""
    draft = call.draft
    holders = {id: draft.parent(id) if _is_loose(draft, id) else id for id in ids}
    rects = await call.rects([frame, *holders.values()])
    return {
        id: {
            "selector": "body" if "viewport" in draft[holder] else selector_of(draft, holder),
            "tag": _tag_in_app(draft, holder),
            "classes": list(draft[holder].get("source", ())[1:]),
            "words": _words(draft, id),
            "rect": _inside(rects[holder], rects[frame]),
            "isLoose": holder != id,
        }
        for id, holder in holders.items()
    }


def _is_loose(records: Records, id: str) -> bool:
    record = records[id]
    return record.get("tag") == "span" and "source" not in record and "source" in records[records.parent(id)]


def _tag_in_app(records: Records, id: str) -> str:
    if "viewport" in records[id]:
        return "body"
    return str(records[id].get("inApp", {}).get("tag") or mapping.tag_of(records[id]))


def _words(records: Records, id: str) -> str:
    words = ""
    for each in records.subtree(id):
        words += "".join(records[each].get("text", "").split())
        if len(words) >= _MAX_WORD_CHARACTERS:
            break
    return words[:_MAX_WORD_CHARACTERS]


def _inside(rect: Rect | None, frame: Rect | None) -> list[float] | None:
    return [rect.x - frame.x, rect.y - frame.y, rect.width, rect.height] if rect and frame else None
