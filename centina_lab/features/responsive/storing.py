"""Stores what a tool has changed in a trial draft: styles in the breakpoint, and everything else in the base."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from centina_lab.core.markup.css_text import Declaration
from centina_lab.core.markup.mapping import flow_of
from centina_lab.core.model.geometry import rounded
from centina_lab.core.model.instances import is_bookkeeping, overridden_layer
from centina_lab.core.model.invariants import derived_in
from centina_lab.core.model.records import OVERRIDES, patched
from centina_lab.features.responsive.breakpoints import Breakpoint, with_declared
from centina_lab.features.responsive.fields import PLACING
from centina_lab.features.responsive.overriding import (
    HIDDEN,
    RAW,
    STYLE_FIELDS,
    css_at,
    css_of,
    differences,
    overridden,
    own_css,
    range_of,
    with_css,
    without,
)
from centina_lab.features.responsive.targets import Target
from centina_lab.plugins import Call, Draft, MessageType, Record, ToolError

_POSITION = ("layout.x", "layout.y", "layout.position", "layout.constraints")
_FRAME_SIZE = ("layout.width", "layout.height", "layout.boxSizing")

VARIANTS_AT_BREAKPOINT = MessageType(
    "variants-at-breakpoint",
    agent="variants have conditions of their own, so they cannot be set at a breakpoint.",
    fix="Set them in a call without breakpoint.",
    person="States have breakpoints of their own. Choose “Edit the base instead” beside the frame's name first.",
)
SWITCHED_AT_BREAKPOINT = MessageType(
    "switched-off-at-breakpoint",
    agent="style.disabledCss holds at every width, so it cannot be set at a breakpoint.",
    fix="Clear the declaration in style.rawCss, or leave out breakpoint.",
    person="A style is switched on or off at every width at once. Remove it here, or choose “Edit the base instead”"
    " beside the frame's name.",
)
NEW_BOXES_AT_BREAKPOINT = MessageType(
    "new-boxes-at-breakpoint",
    agent="That layout needs new boxes around some children, and all widths share the same nodes.",
    fix="Add it in the base, and then change it at the breakpoint.",
    person="That layout needs new boxes around some layers, and all widths share the same layers. Add it in the base"
    " first, and then change it here.",
)
ORDER_AT_EVERY_WIDTH = MessageType(
    "order-at-every-width",
    agent="The new order holds at every width, since {name!r} ({id}) is neither flex nor grid at {breakpoint}.",
    person="The new order holds at every width. For an order of its own at {breakpoint}, give “{name}” a flex or"
    " grid layout.",
)
CROPPED_AT_EVERY_WIDTH = MessageType(
    "cropped-at-every-width",
    agent="{name!r} ({id}) has its new crop at every width. Only its size is set at {breakpoint}.",
    person="“{name}” is cropped so at every width, and only its size belongs to {breakpoint}. Undo takes it back."
    " An image fill can have a crop for each breakpoint.",
)
MOVED_AT_EVERY_WIDTH = MessageType(
    "moved-at-every-width",
    agent="{name!r} ({id}) has its new parent at every width, and no breakpoint places it any more.",
    person="“{name}” is in its new place at every width, since all widths share the same layers. Undo takes it back.",
)


@dataclass
class TrialEdit:
    """An edit that a tool made to the draft `seen`, which shows the call's draft at some breakpoints."""

    call: Call
    seen: Draft
    edited: Draft
    targets: Mapping[str, Target]
    _writes: dict[str, dict[str, Any]] = field(default_factory=dict)

    def store(self, *, orders_by_css: bool) -> None:
        """Make the same edit in the call's draft."""
        draft, seen, edited = self.call.draft, self.seen, self.edited
        nodes = list(self._edited_nodes())
        # All widths share one tree, so a move to another parent, and all that comes with it, is an edit to the base.
        moved = [id for id in nodes if seen.parent(id) != edited.parent(id)]
        if any(edited.parent(id) not in seen and self._is_at_breakpoint(id) for id in moved):
            raise ToolError(NEW_BOXES_AT_BREAKPOINT(), path="breakpoint")
        if orders_by_css and not moved:
            self._order_by_css(nodes)
        for id in dict.fromkeys(self._edited_nodes()):
            target = self.targets.get(seen.root_of(id))
            if target and target.breakpoint and not moved:
                self._store_at(id, target, target.breakpoint)
            else:
                self._writes[id] = self._changes(id, target)
        for id in moved:
            self._leave_old_place(id)
        others = {id: edited.get(id) for id in edited.diff() if not self._is_edited_node(id)}
        for id, fields in self._writes.items():
            draft.update(id, fields)
        draft.adopt(others)
        draft.warnings += edited.warnings
        for frame, target in self.targets.items():
            if target.breakpoint and target.is_new and self._writes:
                draft.update(frame, with_declared(draft[frame], target.breakpoint))

    def _is_at_breakpoint(self, id: str) -> bool:
        target = self.targets.get(self.seen.root_of(id))
        return bool(target and target.breakpoint)

    def _is_edited_node(self, id: str) -> bool:
        return id in self.seen and id in self.edited and self.seen[id]["kind"] == "node"

    def _edited_nodes(self) -> Iterator[str]:
        """Yield the nodes that the tool wrote, and the children whose CSS follows from a layout that it changed."""
        for id, (_, after) in self.edited.diff().items():
            for name in after if after and self._is_edited_node(id) else ():
                layer = overridden_layer(id, name) if name.startswith(OVERRIDES) else id
                if not self._is_edited_node(layer):  # It has left its main, and the override has gone with it.
                    continue
                yield layer
                if flow_of(self.seen[layer]) != flow_of(self.edited[layer]):
                    yield from (child for child in self.seen.children(layer) if child in self.edited)

    def _changes(self, id: str, target: Target | None) -> dict[str, Any]:
        """Return the fields that the tool wrote, as they would be with the frame in its own place."""
        before, after = self.seen[id], self.edited[id]
        # A size that follows from the contents, as a group's does, differs from width to width as they do.
        derived = derived_in(self.edited, after).difference(_FRAME_SIZE)
        names = (name for name in before | after if name not in derived and not is_bookkeeping(name))
        changes = {name: after.get(name) for name in names if before.get(name) != after.get(name)}
        stays_frame = self.seen.is_root(id) and self.edited.is_root(id)
        if target and target.shift and stays_frame and "layout.x" in changes:
            changes["layout.x"] = rounded(after.get("layout.x", 0) - target.shift)
        return changes

    def _store_at(self, id: str, target: Target, breakpoint: Breakpoint) -> None:
        stored, changes = self.call.draft[id], self._changes(id, target)
        if "variants" in changes:
            raise ToolError(VARIANTS_AT_BREAKPOINT(), path="breakpoint")
        if "style.disabledCss" in changes:
            raise ToolError(SWITCHED_AT_BREAKPOINT(), path="breakpoint")
        if "crop" in changes:
            self.edited.warnings.append(CROPPED_AT_EVERY_WIDTH(id=id, name=stored["name"], breakpoint=breakpoint.name))
        shared = {name for name in changes if name not in STYLE_FIELDS}
        if self.seen.is_root(id):
            shared |= changes.keys() & self._fields_of_the_stage(id, target, changes)
        if "visible" in changes:
            shared.discard("bindings.visible")  # The other widths go on following the variable.
        writes = {name: changes[name] for name in shared}
        if "visible" in stored and "visible" in changes:
            # A node that is hidden outright would stay so at every width.
            writes |= {"visible": None, RAW: {**stored.get(RAW, {}), **dict([HIDDEN])}}
        before = self.seen[id]
        after = patched(before, {name: value for name, value in changes.items() if name not in shared})
        below = [*self._css(self.call.draft, id, stored), *css_at(stored, target.ranges - {breakpoint.widths})]
        own = dict(own_css(stored, breakpoint))
        css = overridden(own, below, self._css(self.seen, id, before), self._css(self.edited, id, after))
        variants = with_css(stored, breakpoint, css)
        if variants != stored.get("variants"):
            writes["variants"] = variants
        if writes:
            self._writes[id] = writes

    def _fields_of_the_stage(self, frame: str, target: Target, changes: Mapping[str, Any]) -> set[str]:
        """Return the fields of a frame that no breakpoint takes: its place, and the size that decides which holds."""
        held = dict(css_at(self.call.draft[frame], target.ranges))
        holds_width = held.get("width", "").endswith("px")
        if holds_width or "layout.width" not in changes:
            return set(_POSITION)
        return {*_POSITION, *_FRAME_SIZE} - ({"layout.height"} if "height" in held else set())

    @staticmethod
    def _css(records: Draft, id: str, record: Record) -> list[Declaration]:
        return css_of(record, flow_of(records[records.parent(id)]))

    def _leave_old_place(self, id: str) -> None:
        """Give a node in a new parent the position that the tool worked out, in place of any in its old parent."""
        stored, after = self.call.draft[id], self.edited[id]
        self._writes[id] |= {name: after.get(name) for name in _POSITION}
        placing = PLACING | {"order"} | differences(*(css_of(each, "block") for each in (self.seen[id], after)))
        variants = [
            {**each, "css": without(each["css"], placing)} if range_of(each) else each
            for each in stored.get("variants", ())
        ]
        if variants != stored.get("variants", []):
            self._writes[id]["variants"] = [each for each in variants if each["css"]] or None
        if any(target.breakpoint for target in self.targets.values()):
            self.edited.warnings.append(MOVED_AT_EVERY_WIDTH(id=id, name=stored["name"]))

    def _order_by_css(self, nodes: list[str]) -> None:
        """Turn a new order of siblings into `order` values, so that the other widths keep theirs."""
        seen, edited = self.seen, self.edited
        reordered = (id for id in nodes if any(seen[id].get(n) != edited[id].get(n) for n in ("place", "layout.order")))
        for parent in {seen.parent(id) for id in reordered if not seen.is_root(id)}:
            target = self.targets.get(seen.root_of(parent))
            if not (target and target.breakpoint):
                continue
            if flow_of(edited[parent]) not in ("row", "column", "grid"):
                facts = {"id": parent, "name": seen[parent]["name"], "breakpoint": target.breakpoint.name}
                edited.warnings.append(ORDER_AT_EVERY_WIDTH(**facts))
                continue
            wanted = sorted(edited.children(parent), key=lambda id: edited[id].get("layout.order", 0))
            for id, order in _orders(wanted, list(seen.children(parent))).items():
                has_one = order or "layout.order" in self.call.draft[id]
                edited.update(id, {"place": seen[id]["place"], "layout.order": order if has_one else None})


def _orders(wanted: list[str], stored: list[str]) -> dict[str, int]:
    """Return an `order` for each sibling that shows them as `wanted`.

    The last ones have 0, so that a layer which is added later also comes last.
    """
    index = {id: number for number, id in enumerate(stored)}
    orders, order, following = {}, 0, len(stored)
    for id in reversed(wanted):
        if index[id] > following:
            order -= 1
        orders[id], following = order, index[id]
    return orders
