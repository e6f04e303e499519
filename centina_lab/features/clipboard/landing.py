"""Decides where a paste lands, from what is selected, what is in view, and where the nodes were copied."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from centina_lab.core.editing.groups import frame_around, is_group
from centina_lab.core.editing.structure import has_own_children, holds_children, is_drawing
from centina_lab.core.markup.editing import is_free
from centina_lab.core.markup.mapping import flow_of, is_shape
from centina_lab.core.model.document import Document
from centina_lab.core.model.geometry import Rect
from centina_lab.core.workspace.call import Call
from centina_lab.core.workspace.placement import clear_spot

PasteMode = Literal["paste", "over", "replace"]
Point = tuple[float, float]

_TOLERANCE = 0.5


class Origin(NamedTuple):
    """Where one of a clip's top nodes was."""

    id: str
    rect: Rect
    parent: str
    flow: str
    """How its parent laid it out."""
    offset: Point | None
    """Its distance from the corner of the frame around it. A top-level node has none."""


@dataclass(frozen=True)
class Landing:
    """Where one copy of a clip goes."""

    parent: str | None
    """With `None`, each node goes to the parent that it came from."""
    after: Sequence[str] = ()
    """A node follows the last of these among its new siblings."""
    corner: Point | None = None
    """Where on the page the corner of all the nodes goes. With `None`, a flow places them, or they keep their own."""
    replaces: str | None = None
    index: int | None = None
    """Among its new siblings, where `after` does not say. By default a node comes last."""


class Lander:
    """Finds the landings of one clip on one page. What lies in `also_seen` counts as being in view."""

    def __init__(
        self, call: Call, page: str, source: Document, origins: Sequence[Origin], also_seen: Sequence[Rect]
    ) -> None:
        self._call, self._draft, self._page = call, call.draft, page
        self._source, self._origins = source, origins
        self._area = Rect.around(origin.rect for origin in origins)
        view = call.view()
        self._seen = view.rect if view and view.page == page else None
        self._also_seen = also_seen

    async def at_selection(self, selection: Sequence[str], mode: PasteMode) -> list[Landing]:
        """Return the landings of a paste in the editor. `selection` is in document order."""
        rects = await self._call.rects(selection)
        if selection and mode != "paste":
            return [self._onto(id, rects[id], mode) for id in selection]
        has_copies = any(self._is_copy(id, rects[id]) for id in selection)
        # Someone who copies, pans away and pastes means the place that they have panned to.
        if not selection or (has_copies and not any(self._is_in_view(rect) for rect in rects.values())):
            return [await self._without_selection()]
        if not has_copies and all(self._takes_paste(id, rects[id]) for id in selection):
            return [await self.inside(id) for id in selection]
        parents = {self._draft.parent(id) for id in selection}
        if parents == {origin.parent for origin in self._origins} and all(map(self._is_open, parents)):
            return [await self._home(selection)]
        lineage = self._draft.lineage(selection[-1])
        beside = next((id for id in lineage[:-1] if self._is_open(self._draft.parent(id))), lineage[-2])
        return [await self.inside(self._draft.parent(beside), [beside])]

    async def inside(self, parent: str, after: Sequence[str] = ()) -> Landing:
        """Return the landing in a given box, or on the page."""
        flow = flow_of(self._draft[parent])
        if flow == "page":
            return Landing(parent, after, await self._corner_on_page())
        return Landing(parent, after, await self._corner_in(parent) if flow == "absolute" else None)

    def _onto(self, id: str, rect: Rect | None, mode: PasteMode) -> Landing:
        corner = (rect.x, rect.y) if rect and is_free(self._call.scene, id) else None
        return Landing(self._draft.parent(id), [id], corner, id if mode == "replace" else None)

    async def _without_selection(self) -> Landing:
        parents = {origin.parent for origin in self._origins}
        if all(map(self._is_open, parents)) and self._is_in_view(await self._old_place()):
            return await self._home([origin.id for origin in self._origins])
        landing = await self.inside(self._page)
        if landing.corner is None or self._has_frames():
            return landing
        spot = Rect(*landing.corner, self._area.width, self._area.height)
        rects = await self._call.rects(self._draft.children(self._page))
        under = [id for id, rect in rects.items() if rect and rect.holds(spot) and self._takes_paste(id, rect)]
        is_free_form = under and flow_of(self._draft[under[-1]]) == "absolute"
        return Landing(under[-1], corner=landing.corner) if is_free_form else landing

    async def _home(self, after: Sequence[str]) -> Landing:
        """Return the landing in the nodes' old parents."""
        parents = {origin.parent for origin in self._origins}
        if parents == {self._page}:
            were_cut = not any(origin.id in self._draft for origin in self._origins)
            return Landing(None, after, None if were_cut else await self._corner_on_page())
        # A group's corner follows its contents, so an old x and y may mean another place now.
        old = await self._old_place() if len(parents) == 1 and is_group(self._draft[parents.pop()]) else None
        return Landing(None, after, old and (old.x, old.y))

    async def _old_place(self) -> Rect | None:
        """Return where the nodes would be in their old parent, which may have moved."""
        origin = self._origins[0]
        frame = frame_around(self._draft, origin.parent)
        if origin.offset is None or frame == self._page:
            return self._area
        rect = (await self._call.rects([frame]))[frame]
        return rect and self._at_offset(rect)

    def _at_offset(self, frame: Rect) -> Rect:
        origin = self._origins[0]
        assert origin.offset
        return self._area.moved(frame.x + origin.offset[0] - origin.rect.x, frame.y + origin.offset[1] - origin.rect.y)

    async def _corner_in(self, parent: str) -> Point | None:
        """Keep the place that the nodes had in their frame. Along an axis on which that does not fit, centre them."""
        frame = frame_around(self._draft, parent)
        holder = parent if frame == self._page else frame
        room = (await self._call.rects([holder]))[holder]
        if room is None:
            return None
        has_offset = self._origins[0].offset is not None
        spot = self._at_offset(room) if has_offset else self._area
        centred = self._centred_in(room)
        fits = [_spans(room, spot, axis) for axis in (0, 1)]
        if not has_offset and not all(fits):
            fits = [False, False]
        spot = spot._replace(x=spot.x if fits[0] else centred.x, y=spot.y if fits[1] else centred.y)
        if self._seen and self._seen.overlaps(room) and not self._is_in_view(spot):
            spot = self._centred_in(_shared(room, self._seen))
        return spot.x, spot.y

    async def _corner_on_page(self) -> Point:
        """Keep the place of top-level nodes while it is in view. Frames slide right until they are clear of others."""
        was_top_level = all(origin.offset is None for origin in self._origins)
        spot = self._area
        if self._seen and not (was_top_level and self._is_in_view(spot)):
            spot = self._centred_in(self._seen)
        # With no view there is nobody to see that a node lies on another.
        if self._seen and not self._has_frames():
            return spot.x, spot.y
        rects = await self._call.rects(self._draft.children(self._page))
        taken = [rect for rect in rects.values() if rect]
        return clear_spot([spot], taken, spot, None, spot.y)[0] if any(map(spot.overlaps, taken)) else (spot.x, spot.y)

    def _centred_in(self, room: Rect) -> Rect:
        """Return the nodes' area in the middle of a rectangle, on whole pixels."""
        spot = room.resized_about_centre(self._area.width, self._area.height)
        return spot._replace(x=round(spot.x), y=round(spot.y))

    def _is_in_view(self, rect: Rect | None) -> bool:
        if self._seen is None or rect is None or not (rect.width or rect.height):
            return True
        return any(map(rect.overlaps, (self._seen, *self._also_seen)))

    def _has_frames(self) -> bool:
        """Return whether the clip holds a box with contents, which should not cover another on the page."""
        roots = ((origin.id, self._source[origin.id]) for origin in self._origins)
        return any(root["type"] == "box" and self._source.children(id) and not is_group(root) for id, root in roots)

    def _is_open(self, id: str) -> bool:
        """Return whether the clip's nodes may be put into this box or page."""
        draft = self._draft
        if id not in draft or draft[id]["kind"] not in ("node", "page") or draft.page_of(id) != self._page:
            return False
        is_own = has_own_children(draft, id) and not draft.lock_on(id)
        has_shapes = is_shape(self._source[self._origins[0].id])
        return is_own and holds_children(draft[id]) and is_drawing(draft[id]) == has_shapes

    def _takes_paste(self, id: str, rect: Rect | None) -> bool:
        """Return whether a paste goes into a selected node, and not beside it."""
        draft, area = self._draft, self._area
        if not self._is_open(id) or is_group(draft[id]):
            return False
        is_plain_shape = not draft.children(id) and not draft.is_root(id) and flow_of(draft[id]) == "absolute"
        are_screens = self._has_frames() and self._origins[0].offset is None and draft.is_root(id)
        if rect is None or not (is_plain_shape or are_screens):
            return True
        fits = area.width <= rect.width + _TOLERANCE and area.height <= rect.height + _TOLERANCE
        return fits and area.width * area.height < rect.width * rect.height - 1

    def _is_copy(self, id: str, rect: Rect | None) -> bool:
        """Return whether a node is one of the copied ones, or looks like a copy of one."""
        node = self._draft[id]
        names = [self._draft[child]["name"] for child in self._draft.children(id)]
        for origin in self._origins:
            copied = self._source[origin.id]
            if origin.id == id:
                return True
            if copied["name"] != node["name"]:
                continue
            is_set_alike = all(node.get(size) == copied.get(size) for size in ("layout.width", "layout.height"))
            measures_alike = rect and all(abs(rect[side] - origin.rect[side]) <= _TOLERANCE for side in (2, 3))
            holds_alike = names == [self._source[child]["name"] for child in self._source.children(origin.id)]
            if measures_alike or (is_set_alike and holds_alike):
                return True
        return False


def _spans(outer: Rect, inner: Rect, axis: int) -> bool:
    room_before = inner[axis] - outer[axis]
    return -_TOLERANCE <= room_before <= outer[axis + 2] - inner[axis + 2] + _TOLERANCE


def _shared(first: Rect, second: Rect) -> Rect:
    x, y = max(first.x, second.x), max(first.y, second.y)
    return Rect(x, y, min(first.right, second.right) - x, min(first.bottom, second.bottom) - y)
