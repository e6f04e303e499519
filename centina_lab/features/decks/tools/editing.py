"""The tools that add slides, put them in order and give them speaker notes."""

from __future__ import annotations

from html import escape
from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from centina_lab.core.components.names import spelling_of, tag_for
from centina_lab.core.components.values import Given, set_values, stored_values
from centina_lab.core.model.props import props_of
from centina_lab.core.model.values import brief
from centina_lab.core.tools.pages import OnPage
from centina_lab.core.tools.registry import LONG, Ids
from centina_lab.features.decks import theming
from centina_lab.features.decks.slides import arrange, frames_on, is_frame, layout_of, origin_of
from centina_lab.features.decks.speaker_notes import write_notes
from centina_lab.features.decks.tools.listing import layouts_in, short_name
from centina_lab.features.importer.html import read_markup
from centina_lab.features.importer.insertion import insert
from centina_lab.features.importer.losses import Loss
from centina_lab.plugins import Args, Call, Effect, MessageType, Records, ToolError, tool

NOT_A_SLIDE = MessageType(
    "not-a-slide",
    agent="{name!r} is not a slide.",
    fix="A slide is a frame at the top level of its page.",
    person="“{name}” is not a slide. A slide is a frame that lies directly on the page.",
)

Notes = Annotated[str, Field(max_length=20_000, description="What the speaker says.")]
SlideIndex = Annotated[int, Field(ge=0, description="Among the page's slides, from 0. Default: the end.")]


class AddSlide(OnPage):
    """The arguments of `add_slide`."""

    title: str | None = None
    layout: Annotated[str, Field(description="Title, Section, Content, Columns, Numbers, Quote or Picture.")] = (
        "Content"
    )
    html: Annotated[str, Field(description='Fills its slots. Columns has slot="right".')] = ""
    props: dict[str, Given] = Field(default_factory=dict)
    notes: Notes = ""
    index: SlideIndex | None = None


class AddedSlide(TypedDict):
    """The new slide. `ids` repeats `id`."""

    id: str
    ids: list[str]
    warnings: list[str]


@tool("decks", Effect.WRITE, seconds=LONG, method_returns="node", method_first="title")
async def add_slide(call: Call, args: AddSlide) -> AddedSlide:
    """Add a 1280 × 720 slide with a layout, and lay the deck out again. The first slide brings the layouts."""
    draft = call.draft
    page = call.page(args.page)
    call.edits_page(page, "page")
    if _layout_named(draft, args.layout) is None:
        await theming.Theming(call).apply(None)
    main = _layout_named(draft, args.layout)
    if main is None:
        names = ", ".join(short_name(draft, id) for id in layouts_in(draft))
        raise ToolError(f"There is no layout {brief(args.layout)}.", fix=f"The layouts are: {names}.", path="layout")
    origin = await origin_of(call, page)
    tag = tag_for(draft[main]["name"])
    name = escape((args.title or "").strip()[:200] or "Slide")
    sheets = theming.read("content.css") + theming.read("table.css")
    markup = f'<style>{sheets}</style><{tag} layer-name="{name}">{args.html}</{tag}>'
    imported = await read_markup(call, markup, salt=f"{page} {draft.count('node')}")
    if len(imported.roots) > 1:
        raise ToolError("The markup closes an element that it did not open.", path="html")
    given = _shared_props(draft, page, main) | args.props | ({} if args.title is None else {"title": args.title})
    values = await stored_values(call, draft[main], given, "props")
    await insert(call, imported, page, _layer_index(draft, page, args.index, ()), *origin)
    [id] = imported.roots
    set_values(draft, id, values)
    await arrange(call, page, origin)
    await write_notes(call, page, {id: args.notes.strip()})
    return {"id": id, "ids": [id], "warnings": [each for each in imported.warnings if not each.startswith(Loss.RAW)]}


def _layout_named(records: Records, text: str) -> str | None:
    """A layout by its name, with or without its group."""
    mains = {name: id for id in layouts_in(records) for name in (short_name(records, id), records[id]["name"])}
    return mains.get(spelling_of(text, mains) or "")


def _shared_props(records: Records, page: str, main: str) -> dict[str, Given]:
    """The footer of the page's last slide that has one, if the new layout takes a footer."""
    slides = (records[id] for id in reversed(frames_on(records, page)))
    footer = next(
        (each["props.footer"] for each in slides if "props.footer" in each and layout_of(records, each)), None
    )
    has_footer = any(prop["name"] == "footer" for prop in props_of(records[main]))
    return {"footer": footer} if footer and has_footer else {}


def _layer_index(records: Records, page: str, index: int | None, moving: Ids | tuple[()]) -> int | None:
    """The index among a page's layers that lies at an index among its slides, once some have left."""
    layers = [id for id in records.children(page) if id not in moving]
    positions = [position for position, id in enumerate(layers) if is_frame(records[id])]
    return None if index is None or index >= len(positions) else positions[index]


def _check_slide(call: Call, id: str, path: str) -> str:
    """Refuse a node that is no slide, and give a slide's page."""
    record = call.node(id, path)
    if not call.draft.is_root(id) or not is_frame(record):
        raise ToolError(NOT_A_SLIDE(name=record["name"]), path=path)
    call.edits_page(call.draft.parent(id), path)
    call.check()
    return call.draft.parent(id)


class ArrangeSlides(OnPage):
    """The arguments of `arrange_slides`."""

    ids: Annotated[Ids | None, Field(description="Slides to move, in their new order.")] = None
    index: SlideIndex | None = None


class ArrangedSlides(TypedDict):
    """All of the page's slides, in order."""

    ids: list[str]


@tool("decks", Effect.WRITE, method_first="ids")
async def arrange_slides(call: Call, args: ArrangeSlides) -> ArrangedSlides:
    """Move slides to another place in the deck, and lay all of the page's slides out in rows, in order."""
    draft = call.draft
    ids = call.nodes(args.ids or [], edit=True)
    pages = [_check_slide(call, id, f"ids[{index}]") for index, id in enumerate(ids)]
    page = pages[0] if pages else call.page(args.page)
    call.edits_page(page, "page")
    if ids:
        places = draft.places(page, _layer_index(draft, page, args.index, ids), len(ids), without=ids)
        for id, place in zip(ids, places, strict=True):
            draft.update(id, {"place": place})
    await arrange(call, page)
    return {"ids": frames_on(draft, page)}


class SetSpeakerNotes(Args):
    """The arguments of `set_speaker_notes`."""

    node_id: str
    text: Notes


class NotedSlide(TypedDict):
    """The slide whose notes were set."""

    id: str


@tool("decks", Effect.WRITE)
async def set_speaker_notes(call: Call, args: SetSpeakerNotes) -> NotedSlide:
    """Replace a slide's speaker notes. An empty text removes them. They are a note of the type `speaker`."""
    page = _check_slide(call, args.node_id, "nodeId")
    await write_notes(call, page, {args.node_id: args.text.strip()})
    return {"id": args.node_id}
