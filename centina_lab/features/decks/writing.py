"""Writes a deck's slides to its page. Writing it again is a rerun, so what was done by hand stays."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path

from centina_lab.core.model.messages import name_some
from centina_lab.features.decks.content import Content
from centina_lab.features.decks.instances import Instance, instances
from centina_lab.features.decks.measuring import BESIDE_FIGURE, measure_pieces, measure_rooms
from centina_lab.features.decks.outline import Topic
from centina_lab.features.decks.pieces import Piece
from centina_lab.features.decks.planning import Plan, Room, plan_slides
from centina_lab.features.decks.slides import arrange, frames_on, origin_of
from centina_lab.features.decks.speaker_notes import merge_notes
from centina_lab.features.importer.insertion import as_top_level
from centina_lab.features.live.rerun import Outcome
from centina_lab.features.live.tree import GeneratedPart, walk
from centina_lab.features.live.writing import write_keyed
from centina_lab.plugins import Call, MessageType, ToolError

MAX_SLIDES = 300
_MAX_FOOTER = 90
_LARGE_DIGITS_IN_A_ROW = 20

TOO_MANY_SLIDES = MessageType(
    "deck-too-long",
    agent="That would make more than {limit} slides.",
    fix="Tag long outputs `skip`, or make several decks.",
    person="That would make more than {limit} slides. Tag the cells with long outputs “skip”, or make several decks.",
)
DOES_NOT_FIT = MessageType(
    "slide-overflows",
    agent="Some content is too large for its slide, even in small type: {titles}. Shorten it or divide it.",
    person="Some content is too large for its slide, even in small type: {titles}. Shorten it or divide it.",
)


@dataclass
class _Slide:
    instance: Instance
    key: str
    notes: str = ""


@dataclass
class DeckWriter:
    """Writes one deck."""

    call: Call
    page: str
    file: Path | None
    warnings: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._content = Content(self.call, self.file)
        self._overflowing: list[str] = []

    async def write(self, key: str, topics: list[Topic]) -> Outcome:
        """Make the slides of some topics, or bring those that `key` made before up to date."""
        call = self.call
        slides = await self._slides(topics)
        parts = await instances(call, [slide.instance for slide in slides])
        for part, slide in zip(parts, slides, strict=True):
            name = slide.instance.props["title"][:200] or "Slide"
            part.fields = {**as_top_level(part.fields), "name": name}
            part.layer = slide.key
        before = frames_on(call.draft, self.page)
        origin = await origin_of(call, self.page)
        outcome = write_keyed(call, key, parts, self.page)
        if frames_on(call.draft, self.page) != before:
            await arrange(call, self.page, origin)
        notes = {part.id: slide.notes for part, slide in zip(parts, slides, strict=True)}
        outcome.conflicts += await merge_notes(call, self.page, f"{key}/notes", notes)
        self.warnings += dict.fromkeys(self._content.warnings)
        if self._overflowing:
            self.warnings.append(DOES_NOT_FIT(titles=name_some(dict.fromkeys(self._overflowing))))
        return outcome

    async def _slides(self, topics: list[Topic]) -> list[_Slide]:
        call = self.call
        pieces: list[list[Piece]] = []
        for index, topic in enumerate(topics):
            await call.progress(index, 2 * len(topics), topic.title)
            made = [await self._content.piece(block) for block in topic.blocks]
            pieces.append([piece for piece in made if piece.top or piece.block.is_figure])
        rooms = await measure_rooms(call, self.page, [topic.title for topic in topics])
        await measure_pieces(call, self.page, [piece for own in pieces for piece in own])
        plans = [plan_slides(own, rooms[topic.title]) for topic, own in zip(topics, pieces, strict=True)]
        check_slide_count(sum(map(len, plans)))
        footer = topics[0].title if len(topics[0].title) <= _MAX_FOOTER else ""
        slides = []
        for index, (topic, own) in enumerate(zip(topics, plans, strict=True)):
            await call.progress(len(topics) + index, 2 * len(topics), topic.title)
            for number, plan in enumerate(own):
                instance = await self._instance(topic, plan, rooms[topic.title], footer)
                slides.append(_Slide(instance, f"{topic.key}/{number}", "" if number else "\n\n".join(topic.notes)))
        return slides

    async def _instance(self, topic: Topic, plan: Plan, room: Room, footer: str) -> Instance:
        props = {"title": topic.title, "footer": footer}
        if topic.sort != "content":
            return Instance(topic.sort.title(), props | dict(zip(("subtitle", "byline"), topic.lines, strict=False)))
        if plan.layout == "Numbers":
            return Instance("Numbers", props, {"default": await instances(self.call, _numbers(plan.pieces[0]))})
        if plan.layout == "Quote":
            return Instance("Quote", props, {"default": _paragraphs(plan.pieces[0].layers())})
        if any(
            piece.height() > room.height + 1 or piece.width() * min(piece.scale, 1) > room.width + 1
            for piece in plan.pieces
        ):
            self._overflowing.append(topic.title or plan.pieces[0].block.origin)
        words = [_shrunk(piece.layers(), piece) for piece in plan.pieces]
        width = room.figure if words else room.width
        figure = plan.figure and await self._content.figure(plan.figure.block, width, room.height)
        figures = [figure] if figure else []
        if words and figures:
            return Instance("Columns", props | BESIDE_FIGURE, {"default": words, "right": figures})
        return Instance("Content", props, {"default": words + figures})


def check_slide_count(count: int) -> None:
    """Refuse a deck that is too long."""
    if count > MAX_SLIDES:
        raise ToolError(TOO_MANY_SLIDES(limit=MAX_SLIDES))


def _numbers(piece: Piece) -> list[Instance]:
    """A row of numbers, in smaller type if the longest needs that."""
    numbers = piece.block.numbers
    is_long = (max(len(value) for value, _ in numbers) + 1) * len(numbers) > _LARGE_DIGITS_IN_A_ROW
    return [Instance("Number", {"value": a, "label": b, "size": "small" if is_long else "large"}) for a, b in numbers]


def _paragraphs(quote: GeneratedPart) -> list[GeneratedPart]:
    """The paragraphs of a quotation, without its bar. One that starts with a dash says whose words they are."""
    for part in quote.children[1:]:
        if part.fields.get("text", "").startswith(("—", "–", "--")):
            part.fields = {**part.fields, "textStyle.fontSize": 24, "textStyle.color": "var(--slide-muted)"}
    return quote.children or [quote]


def _shrunk(top: GeneratedPart, piece: Piece) -> GeneratedPart:
    """Shrink a piece's type. An output with a look of its own has its sizes in pixels, so all of it is zoomed."""
    if piece.scale == 1:
        return top
    if piece.block.kind == "html":
        top.fields = {
            **top.fields,
            "style.rawCss": {**top.fields.get("style.rawCss", {}), "zoom": f"{piece.scale:.2f}"},
        }
        return top
    top.fields = {"textStyle.fontSize": f"{piece.scale:.2f}em", **top.fields}
    for part in walk([top]):
        size = part.fields.get("textStyle.fontSize")
        if isinstance(size, int | float):
            part.fields = {**part.fields, "textStyle.fontSize": int(size * piece.scale * 2) / 2}
    return top
