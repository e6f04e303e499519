"""Turns similar nodes into a main and its instances, and leaves out each node whose picture would change."""

from __future__ import annotations

import re
from collections.abc import Mapping

from centina_lab.core.components.mains import positions_its_layers
from centina_lab.core.components.values import mains_by_name
from centina_lab.core.model.derived import derive_stored
from centina_lab.core.model.geometry import Rect
from centina_lab.core.model.instances import as_plain, layers_shown
from centina_lab.core.model.merge_units import same
from centina_lab.core.model.messages import name_some
from centina_lab.core.model.order import key_at
from centina_lab.core.model.successors import hand_over
from centina_lab.features.lookalikes import naming, sheet
from centina_lab.features.lookalikes.matching import Layer, TooDifferentError, match
from centina_lab.features.lookalikes.outlines import UNSEEN, outline
from centina_lab.features.lookalikes.planning import Plan, plan
from centina_lab.plugins import Call, Draft, MessageType, Record, Records, new_id

_MAX_TRIES = 3
_TOLERANCE = 0.1
"""Pixels. Measuring rounds differently at different places on the canvas."""
_COUNTS_SIBLINGS = re.compile(r"\+|-child|-of-type|:empty|:has\(")
"""A state with one of these can tell a hidden layer from no layer."""

LEFT_OUT = MessageType(
    "repeat-left-out",
    agent="Left as they were, since each {reason}: {names} ({ids}).",
    person="Left as they were, since each {reason}: {names}.",
)
_WOULD_CHANGE = "would look different as an instance"
_TOO_DIFFERENT = "has too few layers in common with the others"

Successors = dict[str, str]
"""For each node in a repeated one, the layer of the instance that takes its place."""


class Extraction:
    """The components that one call makes."""

    def __init__(self, call: Call) -> None:
        self._call = call
        self._new_sheets: dict[str, str] = {}
        """The top-level frame beside which each new frame of mains goes."""
        self.made: dict[str, list[str]] = {}
        """The instances of each new main."""
        self.left_out: dict[str, str] = {}
        """Why each node that stays as it was does so."""

    async def extract(self, ids: list[str], name: str | None, min_uses: int = 2) -> None:
        """Make one component of some nodes, if enough of them keep their picture."""
        draft = self._call.draft
        outlines = outline(draft, ids)
        for _ in range(_MAX_TRIES):
            if len(ids) < min_uses:
                return
            try:
                top = match(draft, outlines, ids)
            except TooDifferentError:
                self.left_out |= dict.fromkeys(ids, _TOO_DIFFERENT)
                return
            title = name or naming.component_name(draft, ids)
            changed = await self._try(plan(draft, top, naming.free_name(title, mains_by_name(draft), " ")))
            if not changed:
                return
            self.left_out |= dict.fromkeys(changed, _WOULD_CHANGE)
            ids = [id for id in ids if id not in self.left_out]
        self.left_out |= dict.fromkeys(ids, _WOULD_CHANGE)

    async def finish(self) -> None:
        """Put the new frames beside the rest, and warn of what was left out."""
        draft = self._call.draft
        for id, source in self._new_sheets.items():
            rect = (await self._call.rects([source]))[source]
            await self._call.place_roots([id], y=round(rect.y) if rect else None)
        for reason in dict.fromkeys(self.left_out.values()):
            ids = [id for id, why in self.left_out.items() if why == reason and id in draft]
            if ids:
                names = name_some(draft[id]["name"] for id in ids)
                draft.warnings.append(LEFT_OUT(reason=reason, names=names, ids=name_some(ids, quotes="")))

    async def _try(self, planned: Plan) -> list[str]:
        """Carry a plan out if no picture changes. Otherwise change nothing, and give the nodes that would."""
        call, draft, top = self._call, self._call.draft, planned.top
        successors = {root: _successors(draft, top, root) for root in top.nodes}
        before = await call.rects(id for root in top.nodes for id in draft.subtree(root))
        frame = sheet.new_sheet(draft, top.first)
        page = draft.page_of(top.first)
        holder = sheet.sheet_like(draft, page, frame) or new_id()
        box, backdrop = await sheet.stand_in(call, top.first, planned.main[top.id]["name"])
        with call.trial() as trial:
            if holder not in trial:
                trial.put(holder, {**frame, "place": trial.places(page, None)[0]})
            trial.put(box, {**backdrop, "place": trial.places(holder, None)[0]})
            _write(trial, planned, box, successors)
            changed = [root for root in top.nodes if not _has_same_layers(draft, trial, root, successors[root])]
            if not changed:
                after = await call.rects(id for root in top.nodes for id in trial.subtree(root))
                changed = [id for id in top.nodes if not _has_same_rects(draft, id, successors[id], before, after)]
        if not changed:
            if holder not in draft:
                self._new_sheets[holder] = draft.root_of(top.first)
            draft.absorb(trial)
            draft.warnings += trial.warnings
            self.made[top.id] = list(top.nodes)
        return changed


def _successors(records: Records, top: Layer, root: str) -> Successors:
    found = {}
    for layer in top.walk():
        if layer is not top and (id := layer.nodes.get(root)):
            found[id] = f"{root}~{layer.id}"
            found |= {inner: found[id] + inner.removeprefix(id) for inner in layers_shown(records, id)}
    return found


def _write(draft: Draft, planned: Plan, box: str, successors: Mapping[str, Successors]) -> None:
    top = planned.top
    draft.adopt(planned.main | {top.id: {**planned.main[top.id], "place": [box, key_at(0)]}})
    if positions_its_layers(draft, top.id) or "layout.position" in draft[top.first]:
        draft.update(top.id, {"layout.position": "relative"})
    for layer in (each for each in top.walk() if each.is_slot):
        for root, holder in layer.nodes.items():
            for id in list(draft.children(holder)):
                draft.update(id, {"place": [f"{root}~{layer.id}", draft[id]["place"][1]]})
    replaced = {old: new for each in successors.values() for old, new in each.items()}
    draft.adopt(dict.fromkeys(replaced))
    draft.adopt(planned.instances)
    hand_over(draft, replaced)
    derive_stored(draft)


def _has_same_layers(old: Records, new: Records, root: str, successors: Successors) -> bool:
    """Whether every node has the fields and the neighbours that it had. So it holds at any width and in any state."""
    has_hidden_extras = counts_siblings = False
    for id in old.subtree(root):
        successor = successors.get(id, id)
        if successor not in new or not _has_same_fields(old[id], new[successor]):
            return False
        wanted = [successors.get(child, child) for child in old.children(id)]
        extras = set(new.children(successor)).difference(wanted)
        if [child for child in new.children(successor) if child not in extras] != wanted:
            return False
        if any("visible" not in new[each] or "bindings.visible" in new[each] for each in extras):
            return False
        has_hidden_extras |= bool(extras)
        counts_siblings |= any(_COUNTS_SIBLINGS.search(each.get("on") or "") for each in old[id].get("variants", ()))
    return not (has_hidden_extras and counts_siblings)


def _has_same_fields(old: Record, new: Record) -> bool:
    old, new = as_plain(old), as_plain(new)
    return all(same(old.get(name), new.get(name)) for name in (old.keys() | new.keys()) - UNSEEN)


def _has_same_rects(
    old: Records, root: str, successors: Successors, before: Mapping[str, Rect | None], after: Mapping[str, Rect | None]
) -> bool:
    """Whether every node is measured where it was. It counts from the root, which a changed neighbour can move."""

    def box(rect: Rect | None, origin: Rect | None) -> tuple[float, ...]:
        return (rect.x - origin.x, rect.y - origin.y, rect.width, rect.height) if rect and origin else (0, 0, 0, 0)

    pairs = (
        (box(before[id], before[root]), box(after[successors.get(id, id)], after[root])) for id in old.subtree(root)
    )
    return all(abs(one - other) <= _TOLERANCE for pair in pairs for one, other in zip(*pair, strict=True))
