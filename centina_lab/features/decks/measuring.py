"""Measures how much room the layouts have, and how much the content needs, in a draft that is thrown away."""

from __future__ import annotations

from collections.abc import Sequence

from centina_lab.core.components.values import find_slot
from centina_lab.core.model.geometry import Rect
from centina_lab.core.model.slots import is_bare_slot
from centina_lab.features.decks.instances import Instance, instances
from centina_lab.features.decks.pieces import Piece
from centina_lab.features.decks.planning import Room
from centina_lab.features.live.tree import GeneratedPart, walk
from centina_lab.features.live.writing import write_keyed
from centina_lab.plugins import Call

BESIDE_FIGURE = {"split": "figure"}
_TRIAL = "deck trial"
_UNSEEN = Rect(0, 0, 0, 0)


async def measure_rooms(call: Call, page: str, titles: Sequence[str]) -> dict[str, Room]:
    """The room under each title, which is less where that takes several lines."""
    distinct = list(dict.fromkeys(titles))
    wanted = [Instance("Columns", BESIDE_FIGURE), *(Instance("Content", {"title": title}) for title in distinct)]
    columns, *slides = await instances(call, wanted)
    with call.trial() as draft:
        write_keyed(call, _TRIAL, [columns, *slides], page)
        beside = [_slot(call, columns, "default"), _slot(call, columns, "right")]
        bodies = [_slot(call, slide, "default") for slide in slides]
        rects = {id: rect or _UNSEEN for id, rect in (await call.rects([*beside, *bodies])).items()}
        gap = draft[bodies[0]].get("flex.gap", 0)
    column, figure = (rects[id].width for id in beside)
    gap = gap if isinstance(gap, int | float) else 0
    return {
        title: Room(rects[id].width, rects[id].height, gap, column, figure)
        for title, id in zip(distinct, bodies, strict=True)
    }


async def measure_pieces(call: Call, page: str, pieces: Sequence[Piece]) -> None:
    """Note where each piece's layers lie across a whole slide, and beside a figure."""
    tops = [piece.top for piece in pieces if piece.top]
    for layout, props in (("Content", {}), ("Columns", BESIDE_FIGURE)):
        slides = await instances(call, [Instance(layout, props, {"default": tops})])
        with call.trial():
            write_keyed(call, _TRIAL, slides, page)
            rects = await call.rects([part.id for part in _outside_drawings(tops)])
        for piece in pieces:
            ids = (part.id for part in _outside_drawings([piece.top] if piece.top else []))
            own = {id: rect for id in ids if (rect := rects[id])}
            if layout == "Content":
                piece.wide = own
            else:
                piece.narrow = own


def _outside_drawings(tops: list[GeneratedPart]) -> list[GeneratedPart]:
    """The layers without the shapes of drawings, which may reach beyond what a drawing shows."""
    shapes = {child for part in walk(tops) if part.fields["type"] == "svg" for child in part.children}
    return [part for part in walk(tops) if part not in shapes and (part.fields["type"] != "svg" or part.children)]


def _slot(call: Call, slide: GeneratedPart, name: str) -> str:
    """The layer of a slide that gives one of its slots its room."""
    main = slide.fields["component"]
    layer = find_slot(call.draft, main, name, "theme")
    if is_bare_slot(call.draft[layer]):
        layer = call.draft.parent(layer)
    return slide.id if layer == main else f"{slide.id}~{layer}"
