"""A board while it is being fitted: what it was like, and the ways to scale what is on it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from centina_lab.core.editing.inside import is_placed_by_rule, revealed
from centina_lab.core.editing.positioning import AXES, Box, anchor_of, boxes, fixed
from centina_lab.core.markup.editing import is_free
from centina_lab.core.markup.mapping import is_shape
from centina_lab.core.model.geometry import Rect, rounded
from centina_lab.core.model.instances import is_bookkeeping, is_derived
from centina_lab.core.model.kinds import type_of
from centina_lab.core.model.records import patched
from centina_lab.core.model.values import as_number
from centina_lab.core.render.queries import COMPUTED, PropertyNames
from centina_lab.features.storefront import devices
from centina_lab.features.storefront.boards import BoardFormat, size_fields
from centina_lab.features.storefront.fitting.lengths import scaled_fields
from centina_lab.features.storefront.fitting.placing import Change, spanned_axes
from centina_lab.features.storefront.presets import PRESETS, STORES, DeviceKind
from centina_lab.features.storefront.templating import is_turned_screen, slot_of
from centina_lab.plugins import Call, Record

BOX = ("layout.x", "layout.y", "layout.width", "layout.height")


class Fit:
    """One board on its way from `source` to `target`. `kind` is the device that a caller has asked for."""

    def __init__(
        self,
        call: Call,
        board: str,
        source: BoardFormat,
        target: BoardFormat,
        kind: DeviceKind | None = None,
    ) -> None:
        self.call = call
        self.draft = call.draft
        self.id = board
        self.source = source
        self.target = target
        self.kind = kind
        self.outline = Change(Rect(0, 0, source.width, source.height), Rect(0, 0, target.width, target.height))
        self.factor = min(self.outline.stretch)
        """By how much the lengths on the board grow, where nothing else decides."""
        self.before: dict[str, Record] = {}
        self.boxes: dict[str, Box] = {}
        """As they were, with `rect` counted from the board's corner."""
        self.tops: dict[str, None] = {}
        """What is fitted by itself: the board's children, and what lies freely in a frame from edge to edge."""
        self.devices: dict[str, Record] = {}
        """The new `device` field of each device that is still to be drawn."""

    async def note_what_is_there(self) -> None:
        """Measure, and give a size of its own to what has none, since only that can be scaled."""
        draft = self.draft
        frames = devices.frame_nodes(draft, self.id)
        members = [id for id in draft.subtree(self.id) if id not in frames and not is_shape(draft[id])]
        self.before = {id: draft[id] for id in members}
        await self._find_tops()
        unsized = [id for id in members if _has_natural_size(draft[id])]
        self.boxes |= await self.measure(unsized)
        for id in self.boxes.keys() & unsized:
            self.before[id] = patched(draft[id], _own_size(draft[id], self.boxes[id]))
        inheriting = [id for id in self.tops if self._inherits_font_size(id)]
        styles = await self.call.ask_each(COMPUTED, inheriting, PropertyNames(properties=["font-size"]))
        for id, style in styles.items():
            if style and style["font-size"]:
                self.before[id] = patched(self.before[id], {"textStyle.fontSize": as_number(style["font-size"])})
        all_devices = [id for id in members if "device" in draft[id]]
        first = all_devices[0] if len(all_devices) == 1 else slot_of(draft, self.id, "screenshot")
        self.devices = {id: self._new_device(id, is_first=id == first) for id in all_devices}

    async def _find_tops(self) -> None:
        level = list(self.draft.children(self.id))
        while level:
            self.tops |= dict.fromkeys(level)
            self.boxes |= await self.measure(level)
            holders = (id for id in level if self.spanned_axes(id) and "device" not in self.before[id])
            children = (child for id in holders for child in self.draft.children(id))
            level = [id for id in children if id in self.before and is_free(self.call.scene, id)]

    def spanned_axes(self, id: str) -> list[int]:
        """Return the axes along which a node ran from edge to edge of the board."""
        record = self.before[id]
        if id not in self.boxes or record["type"] == "text" or record.get("layout.rotation"):
            return []
        return spanned_axes(self.boxes[id].rect, self.outline.before)

    def members(self, top: str) -> Iterator[str]:
        """Yield a node and all in it, except what is fitted by itself."""
        yield top
        for child in self.draft.children(top):
            if child not in self.tops:
                yield from self.members(child)

    def _inherits_font_size(self, id: str) -> bool:
        """Whether a node has words whose size is set nowhere inside it."""
        record = self.before.get(id)
        if record is None or "textStyle.fontSize" in record:
            return False
        return record["type"] == "text" or any(map(self._inherits_font_size, self.draft.children(id)))

    async def measure(self, ids: Iterable[str]) -> dict[str, Box]:
        """Measure nodes from the board's corner. The board and its tops count even while they are hidden."""
        with revealed(self.call, [self.id, *self.tops]):
            found = await boxes(self.call, [self.id, *ids])
        left, top = found.pop(self.id).rect[:2] if self.id in found else (0, 0)
        return {id: box._replace(rect=box.rect.moved(-left, -top)) for id, box in found.items()}

    def is_placed_freely(self, id: str) -> bool:
        """Whether a node is drawn, and has a place of its own."""
        return id in self.boxes and is_free(self.call.scene, id) and not is_placed_by_rule(self.draft, id)

    def has_own_start(self, id: str, axis: int) -> bool:
        """Whether pixels place a node. Anchors and percentages follow the board by themselves."""
        record = self.before[id]
        return not anchor_of(record, AXES[axis]) and not isinstance(record.get(AXES[axis].position), str)

    def _scaled(self, id: str, factor: float) -> Record:
        record = self.before.get(id)
        return patched(record, scaled_fields(record, factor)) if record and factor != 1 else self.draft[id]

    def _write(self, id: str, record: Record) -> None:
        """Give a node the styles of a record. An instance's overrides follow from that."""
        now = self.draft[id]
        names = (name for name in {**now, **record} if not is_bookkeeping(name) and name != "place")
        fields = {name: record.get(name) for name in names if record.get(name) != now.get(name)}
        if fields:
            self.draft.update(id, fields)

    def scale_subtree(self, top: str, factor: float) -> None:
        """Write a node and its members as they were, so many times as large."""
        for id in list(self.members(top)):
            self._write(id, self._scaled(id, factor))

    def resize_board(self) -> None:
        """Give the board its new size, and scale its own lengths."""
        record = self.draft[self.id]
        corner = {name: record.get(name) for name in BOX[:2]}
        self._write(self.id, patched(self._scaled(self.id, self.factor), corner | size_fields(self.target)))

    def _new_device(self, id: str, *, is_first: bool) -> Record:
        """Return a node's `device` field for the new size. It takes the store's kind, and turns if it is empty."""
        old: Record = self.before[id]["device"]
        if is_derived(id) or "component" in self.before[id]:
            return old
        is_filled = devices.part_of(self.draft, id, "content") is not None
        source, target = PRESETS.get(self.source.preset), PRESETS.get(self.target.preset)
        source_kind = source.device if source else None
        kind = old["kind"]
        if self.kind and is_first:
            kind = self.kind
        elif target and target.device != source_kind and (target.group in STORES or not is_filled):
            kind = target.device if is_first or kind == source_kind else kind
        landscape = bool(old.get("landscape"))
        if not is_filled and landscape == is_turned_screen(self.source):
            landscape = is_turned_screen(self.target)
        color = devices.default_color(kind) if old["color"] == devices.default_color(old["kind"]) else old["color"]
        return {"kind": kind, "color": color, **({"landscape": True} if landscape and kind in devices.TURNABLE else {})}

    def redraw(self, id: str) -> None:
        """Draw the frame of a device, if it has changed."""
        old = self.before[id]["device"]
        new = self.devices.pop(id)
        if new == old:
            return
        if self.draft[id]["name"] == old["kind"].title():
            self.draft.update(id, {"name": new["kind"].title()})
        devices.draw_device(self.draft, id, new)


def is_pixels(size: dict[str, Any] | None) -> bool:
    """Whether a width or a height is a number of pixels."""
    return size is not None and size["mode"] == "fixed" and not isinstance(size["value"], str)


def _has_natural_size(record: Record) -> bool:
    return type_of(record).is_replaced and record.keys().isdisjoint(("layout.width", "layout.height"))


def _own_size(record: Record, box: Box) -> Record:
    """Return the fields that state the size which a picture or a drawing takes by itself."""
    width, height = (rounded(span.size - span.trim) for span in box.spans)
    view = {"attrs.viewBox": record.get("attrs.viewBox", f"0 0 {width} {height}")} if record["type"] == "svg" else {}
    return {"layout.width": fixed(width), "layout.height": fixed(height), **view}
