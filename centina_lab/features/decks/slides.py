"""What a slide is, and the numbers that slides show.

The frames on a page are its slides, in the order of the layers. A slide layout is a main with a `slideNumber` prop.
"""

from __future__ import annotations

from collections.abc import Sequence

from centina_lab.core.model.derived import derive
from centina_lab.core.model.instances import is_main
from centina_lab.core.model.props import props_of
from centina_lab.core.model.records import DOCUMENT, PROPS
from centina_lab.features.decks.theming import THEME_FIELD
from centina_lab.plugins import Call, Draft, Record, Records, derived_fields, recompute

NUMBER_PROP = "slideNumber"
_NUMBER = PROPS + NUMBER_PROP
_COLUMNS = 4
_GAP_ACROSS = 320
"""Leaves room for the card of a note."""
_GAP_DOWN = 160


def is_layout(record: Record | None) -> bool:
    """Whether a record is the main of a slide layout."""
    if record is None or not is_main(record):
        return False
    return any(prop["name"] == NUMBER_PROP and prop["type"] == "text" for prop in props_of(record))


def layout_of(records: Records, record: Record) -> str | None:
    """The slide layout that a node is an instance of, if any."""
    main: str | None = record.get("component")
    return main if main and is_layout(records.get(main)) else None


def is_frame(record: Record) -> bool:
    """Whether a top-level node can be a slide. A loose text, a picture or a main cannot."""
    return record["type"] in ("box", "instance") and not is_main(record)


def frames_on(records: Records, page: str) -> list[str]:
    """A page's slides in order, with the hidden ones."""
    return [id for id in records.children(page) if is_frame(records[id])]


def numbers_on(records: Records, page: str) -> dict[str, int]:
    """The number of each slide that is shown."""
    shown = (id for id in frames_on(records, page) if records[id].get("visible", True))
    return {id: number for number, id in enumerate(shown, 1)}


@derived_fields
def _number(records: Records, record: Record) -> tuple[str, ...]:
    return (_NUMBER,) if "component" in record and layout_of(records, record) else ()


@recompute
def _renumber(draft: Draft) -> None:
    """Number the slides of each page whose top-level nodes have changed."""
    if not draft.count("component"):
        return
    records = (record for id, old in draft.written.items() for record in (old, draft.get(id)))
    parents = {record["place"][0] for record in records if record and "place" in record}
    pages = parents.intersection(draft.pages())
    numbers = {id: str(number) for page in pages for id, number in numbers_on(draft, page).items()}
    outdated = [id for id in numbers if draft[id].get(_NUMBER) != numbers[id] and layout_of(draft, draft[id])]
    for id in outdated:
        draft.update(id, {_NUMBER: numbers[id]})
    for id in numbers if THEME_FIELD in draft[DOCUMENT] else ():
        _renumber_detached(draft, id, numbers[id])
    if outdated:
        derive(draft, edited=False)  # The instances' layers were made before this ran.


def _renumber_detached(draft: Draft, slide: str, number: str) -> None:
    """A detached slide has its number as a plain text in its footer."""
    footers = (id for id in draft.children(slide) if draft[id].get("tag") == "footer")
    for id in (id for footer in footers if draft[slide]["type"] == "box" for id in draft.children(footer)):
        text = draft[id].get("text", "")
        if "attrs.data-slide-number" in draft[id] and text.isdecimal() and text != number and not draft.lock_on(id):
            draft.update(id, {"text": number})


async def arrange(call: Call, page: str, origin: Sequence[float] | None = None) -> None:
    """Lay a page's slides out in rows, in their order. They start at `origin`, or else where they start now."""
    draft = call.draft
    rects = {id: rect for id, rect in (await call.rects(frames_on(draft, page))).items() if rect}
    if not rects:
        return
    left, top = origin or (min(rect.x for rect in rects.values()), min(rect.y for rect in rects.values()))
    step_across = max(rect.width for rect in rects.values()) + _GAP_ACROSS
    step_down = max(rect.height for rect in rects.values()) + _GAP_DOWN
    for index, id in enumerate(rects):
        row, column = divmod(index, _COLUMNS)
        position = {"layout.x": round(left + column * step_across), "layout.y": round(top + row * step_down)}
        if not draft.lock_on(id) and not position.items() <= draft[id].items():
            draft.update(id, position)


async def origin_of(call: Call, page: str) -> tuple[float, float]:
    """Where a page's slides start. On a page without any, that is under what it has."""
    rects = {id: rect for id, rect in (await call.rects(call.draft.children(page))).items() if rect}
    slides = [rect for id, rect in rects.items() if is_frame(call.draft[id])]
    if slides:
        return min(rect.x for rect in slides), min(rect.y for rect in slides)
    return 0, max((rect.bottom + _GAP_DOWN for rect in rects.values()), default=0)
