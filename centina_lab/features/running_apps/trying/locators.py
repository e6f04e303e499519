"""Describes a captured node, so that the running page can find its element."""

from __future__ import annotations

from collections.abc import Collection

from typing_extensions import TypedDict

from centina_lab.core.model.geometry import Rect
from centina_lab.features.handoff.selectors import classes_of, is_loose_text, selector_of, tag_in_code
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
    holders = {id: draft.parent(id) if is_loose_text(draft, id) else id for id in ids}
    rects = await call.rects([frame, *holders.values()])
    return {
        id: {
            "selector": "body" if "viewport" in draft[holder] else selector_of(draft, holder),
            "tag": "body" if "viewport" in draft[holder] else tag_in_code(draft[holder]),
            "classes": classes_of(draft[holder]),
            "words": _words(draft, id),
            "rect": _inside(rects[holder], rects[frame]),
            "isLoose": holder != id,
        }
        for id, holder in holders.items()
    }


def _words(records: Records, id: str) -> str:
    words = ""
    for each in records.subtree(id):
        words += "".join(records[each].get("text", "").split())
        if len(words) >= _MAX_WORD_CHARACTERS:
            break
    return words[:_MAX_WORD_CHARACTERS]


def _inside(rect: Rect | None, frame: Rect | None) -> list[float] | None:
    return [rect.x - frame.x, rect.y - frame.y, rect.width, rect.height] if rect and frame else None
