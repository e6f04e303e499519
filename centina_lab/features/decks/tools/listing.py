"""The tool that lists a page's slides and the layouts for new ones."""

from __future__ import annotations

from typing_extensions import TypedDict

from centina_lab.core.components.names import tag_for
from centina_lab.core.model.instances import slots_of
from centina_lab.core.model.props import props_of
from centina_lab.core.model.records import DOCUMENT
from centina_lab.core.tools.pages import OnPage
from centina_lab.core.tools.paging import Offset, Paged, fit_reply
from centina_lab.features.decks.slides import NUMBER_PROP, frames_on, is_layout, layout_of, numbers_on
from centina_lab.features.decks.speaker_notes import speaker_notes, text_of
from centina_lab.features.decks.theming import THEME_FIELD
from centina_lab.plugins import Call, Effect, Records, tool


class SlideLayout(TypedDict):
    """A component that makes a slide."""

    name: str
    tag: str
    props: list[str]
    slots: list[str]


class SlideLayouts(TypedDict):
    """The design's theme, if it has one, and its slide layouts."""

    theme: str | None
    layouts: list[SlideLayout]


class SlideRow(TypedDict):
    """A slide. A hidden one has no number, and a plain frame no layout."""

    id: str
    number: int | None
    title: str
    layout: str | None
    notes: str


class SlideList(SlideLayouts, Paged):
    """A page's slides, in order."""

    slides: list[SlideRow]


class ListSlides(OnPage):
    """The arguments of `list_slides`."""

    offset: Offset = 0


def short_name(records: Records, main: str) -> str:
    """A layout's name without its group."""
    return str(records[main]["name"]).rpartition("/")[2].strip()


def layouts_in(records: Records) -> list[str]:
    """The mains of the design's slide layouts, in the order of their pages and layers."""
    mains = (id for id in records.ids("component") if is_layout(records[id]))
    return sorted(mains, key=lambda id: [records[each]["place"][1] for each in reversed(records.lineage(id))])


def describe_layouts(records: Records) -> SlideLayouts:
    """The part of a reply that says what slides can be made of."""
    layouts: list[SlideLayout] = [
        {
            "name": short_name(records, id),
            "tag": tag_for(records[id]["name"]),
            "props": [prop["name"] for prop in props_of(records[id]) if prop["name"] != NUMBER_PROP],
            "slots": list(slots_of(records, id)),
        }
        for id in layouts_in(records)
    ]
    return {"theme": records[DOCUMENT].get(THEME_FIELD), "layouts": layouts}


@tool("decks", Effect.READ)
async def list_slides(call: Call, args: ListSlides) -> SlideList:
    """A page's slides in order, with their numbers and speaker notes, and the layouts for new ones. Every frame on
    the page is a slide, in the order of the layers.
    """
    draft = call.draft
    page = call.page(args.page)
    numbers = numbers_on(draft, page)
    notes = speaker_notes(draft, page)

    def row(id: str) -> SlideRow:
        main = layout_of(draft, draft[id])
        return {
            "id": id,
            "number": numbers.get(id),
            "title": (main and draft[id].get("props.title")) or draft[id]["name"],
            "layout": main and short_name(draft, main),
            "notes": text_of(draft, notes.get(id, [])),
        }

    layouts = describe_layouts(draft)
    rows = map(row, frames_on(draft, page)[args.offset :])
    slides, more = fit_reply(call, rows, lambda count: {"offset": args.offset + count}, beside=layouts)
    listed: SlideList = {"theme": layouts["theme"], "layouts": layouts["layouts"], "slides": slides}
    return {**listed, **more}
