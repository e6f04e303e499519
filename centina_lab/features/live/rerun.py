"""Bringing the document up to date with newly generated content, without losing what was done to it by hand."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from centina_lab.core.markup.allowlist import SVG_TAGS
from centina_lab.core.model.formatting import is_formatted
from centina_lab.core.model.hooks import Hook
from centina_lab.core.model.instances import as_plain, is_in_either_form, stored_form, stored_members
from centina_lab.core.model.invariants import derived_in
from centina_lab.core.model.kinds import type_of
from centina_lab.core.model.records import patched, stored_parent
from centina_lab.core.model.targets import SLOT
from centina_lab.core.model.values import brief
from centina_lab.core.workspace.voice import field_label
from centina_lab.features.live.fields import FieldConflict, hand_styling, merge_fields
from centina_lab.features.live.memory import Generation, filled_value, forget_fill, recall, remember, value_field
from centina_lab.features.live.tree import GeneratedPart, Pairs, match, match_siblings, walk
from centina_lab.plugins import Draft, MessageType, Record

_MAX_CONFLICTS = 20
_FIELD_LABELS = {"runs": "formatting", "variants": "look in a state or at a breakpoint"}

CHANGED_ON_BOTH_SIDES = MessageType(
    "changed-on-both-sides",
    agent="{name!r} {description}",
    person="The {field} of “{name}” was changed both on the canvas and in the {noun}. {outcome}",
)


class RerunConflict(TypedDict):
    """Something that both the cell and a person changed, and whose change was kept."""

    id: str
    field: str
    kept: Literal["cell", "canvas"]
    message: str


class RerunConflicts(TypedDict):
    """The first conflicts of a rerun, and how many there are. Both are absent when there is none."""

    conflicts: NotRequired[list[RerunConflict]]
    conflictCount: NotRequired[int]


@dataclass
class Outcome:
    """What a rerun left in the document."""

    roots: list[str] = field(default_factory=list)
    """The generated top nodes that are in the document now."""
    created: set[str] = field(default_factory=set)
    moved: set[str] = field(default_factory=set)
    """The nodes that the cell gave another parent."""
    named: dict[str, str] = field(default_factory=dict)
    ids: dict[str, str] = field(default_factory=dict)
    """The node that each new part has become, by the id that the part came with."""
    nodes: int = 0
    conflicts: list[RerunConflict] = field(default_factory=list)

    def conflicts_json(self) -> RerunConflicts:
        """Return the part of a reply that lists the conflicts."""
        if not self.conflicts:
            return {}
        return {"conflicts": self.conflicts[:_MAX_CONFLICTS], "conflictCount": len(self.conflicts)}


class Generator:
    """What generates content under a key. This one is a cell. Each takes part in one rerun."""

    noun = "cell"
    """What conflicts call it."""
    merges_parts = False
    """Whether a field that both sides changed merges part by part, as the sides of a padding can."""

    def prepare(self, draft: Draft, key: str, fresh: list[GeneratedPart]) -> None:
        """Change the draft, its memory or the new parts before they merge."""

    def match(self, old: Sequence[GeneratedPart], new: Sequence[GeneratedPart]) -> Pairs:
        """Pair each new part with the old one that it continues."""
        return match(old, new)

    def finish(self, draft: Draft, outcome: Outcome) -> None:
        """Change the merged draft, or the outcome."""


generator_of: Hook[Callable[[list[GeneratedPart]], Generator | None]] = Hook()
"""Recognises new parts that no cell generated."""


def regenerate(
    draft: Draft,
    key: str,
    fresh: list[GeneratedPart],
    parent: str,
    index: int | None = None,
    *,
    asked: bool = False,
    generator: Generator | None = None,
) -> Outcome:
    """Merge `fresh` with what `key` generated last time and with what the document holds now.

    New roots go to `parent` at `index`, or beside the roots that are already there. `asked` says that the caller
    named the parent, so that naming another one next time moves the roots.
    """
    generator = generator or Generator()
    last = recall(draft, key)
    if last is None or not any(part.id in draft for part in last.roots):
        last = Generation([], None)
    if last.roots and (not asked or last.parent == parent):
        home = next(draft.parent(part.id) for part in last.roots if part.id in draft)
        outcome = _Rerun(draft, last.roots, fresh, home, home, generator).apply(None)
    else:
        outcome = _Rerun(draft, last.roots, fresh, "", parent, generator).apply(index)
    remember(draft, key, Generation(fresh, parent if asked else last.parent))
    return outcome


class _Rerun:
    """One merge of newly generated parts into a draft. `old_home` and `home` are the parents of the top parts."""

    def __init__(
        self,
        draft: Draft,
        old: list[GeneratedPart],
        new: list[GeneratedPart],
        old_home: str,
        home: str,
        generator: Generator,
    ) -> None:
        self._draft = draft
        self._generator = generator
        self._new = new
        self._home = home
        self._old = {part.id: part for part in walk(old)}
        self._before = {id: _in_form_of(part, draft[id]) for id, part in self._old.items() if id in draft}
        self._old_children = {old_home: old} | {id: part.children for id, part in self._old.items()}
        self._old_parent = {child.id: id for id, children in self._old_children.items() for child in children}
        self._outcome = Outcome()
        self._given_ids = {part: part.id for part in walk(new)}
        self._styled_like: dict[GeneratedPart, GeneratedPart] = {}
        for part, earlier in generator.match(old, new).items():
            if ("component" in part.fields) != ("component" in earlier.fields):
                continue
            # Something that was deleted by hand comes back if it is now a top node, which the caller is given.
            if earlier.id in draft or part not in new or (earlier in old and len(new) > 1):
                part.id = earlier.id

    def apply(self, index: int | None) -> Outcome:
        """Update, add, move and delete nodes. New top nodes go to `index` among their siblings."""
        for part in walk(self._new):
            if part.id in self._old:
                self._update(part)
        self._arrange(self._home, self._home, self._new, index)
        for part in walk(self._new):
            for slot in dict.fromkeys(child.slot for child in part.children):
                children = [child for child in part.children if child.slot == slot]
                if holder := self._holder(part, slot, children):
                    self._arrange(part.id, holder, children, 0)
        self._remove_missing()
        self._empty_leaves()
        present = [part for part in walk(self._new) if part.id in self._draft]
        self._outcome.roots = [part.id for part in self._new if part.id in self._draft]
        self._outcome.named = {part.layer: part.id for part in reversed(present) if part.layer}
        self._outcome.ids = {self._given_ids[part]: part.id for part in present}
        self._outcome.nodes = len(present)
        return self._outcome

    def _holder(self, part: GeneratedPart, slot: str, children: list[GeneratedPart]) -> str | None:
        """The node that holds a part's children: itself or its slot, unless they were grouped or ungrouped by hand."""
        draft = self._draft
        own = [child.id for child in children if self._stays_with(child, part.id) and child.id in draft]
        parents = {draft[id]["place"][0] for id in own}
        if len(parents) == 1 and (part.id not in draft or part.id in draft.lineage(own[0])):
            return str(parents.pop())
        if part.id not in draft or "component" not in draft[part.id]:
            return part.id if part.id in draft else None
        if part.id not in self._old or SLOT.supports(draft, f"{part.id}~{slot}"):
            return f"{part.id}~{slot}"
        noun = self._generator.noun
        what = f"shows another component, chosen on the canvas, so the {noun}'s new content was left out."
        self._add_conflict(part.id, draft[part.id], "children", "canvas", what)
        return None

    def _stays_with(self, part: GeneratedPart, owner: str) -> bool:
        """Whether the cell has generated a part in the same parent and slot as last time."""
        return self._old_parent.get(part.id) == owner and self._old[part.id].slot == part.slot

    def _arrange(self, owner: str, parent: str, parts: list[GeneratedPart], index: int | None) -> None:
        """Create and order the generated children of `owner`, which lie in `parent`."""
        draft = self._draft
        self._find_neighbours(owner, parts)
        earlier = [part.id for part in self._old_children.get(owner, ())]
        here = set(draft.children(parent)).intersection(earlier)
        staying = [part.id for part in parts if part.id in here]
        rank = {id: position for position, id in enumerate(earlier)}
        if staying != sorted(staying, key=rank.__getitem__):
            places = sorted(draft[id]["place"] for id in staying)
            for id, place in zip(staying, places, strict=True):
                draft.update(id, {"place": place})
        if here:
            index = next(position for position, id in enumerate(draft.children(parent)) if id in here)
        arriving: list[GeneratedPart] = []
        for part in parts:
            if part.id in here:
                self._insert(parent, arriving, index)
                arriving = []
                index = draft.children(parent).index(part.id) + 1
            elif part.id not in self._old or self._is_moved_by_cell(part, owner, parent):
                arriving.append(part)
        self._insert(parent, arriving, index)

    def _is_moved_by_cell(self, part: GeneratedPart, owner: str, parent: str) -> bool:
        if part.id not in self._draft or self._stays_with(part, owner):
            return False
        return part.id not in self._draft.lineage(parent.partition("~")[0])

    def _insert(self, parent: str, parts: Sequence[GeneratedPart], index: int | None) -> None:
        if not parts:
            return
        for part, place in zip(parts, self._draft.places(parent, index, len(parts)), strict=True):
            if part.id in self._old:
                self._draft.update(part.id, {"place": place})
                self._outcome.moved.add(part.id)
            else:
                self._draft.put(part.id, {**self._first_fields(part), "place": place})
                self._outcome.created.add(part.id)

    def _update(self, part: GeneratedPart) -> None:
        base = self._old[part.id].fields
        current = self._draft.get(part.id)
        if current is None:
            if base.get("text") != part.fields.get("text") and self._old_parent[part.id] in self._draft:
                self._add_conflict(
                    part.id, base, "text", "canvas", "has new text, but was deleted on the canvas and stays so."
                )
            return
        changes, field_conflicts = merge_fields(base, part.fields, current, by_parts=self._generator.merges_parts)
        if "component" in base and "component" not in current:
            kept = {name: value for name, value in changes.items() if is_in_either_form(name)}
            if kept != changes or field_conflicts:
                self._add_conflict(part.id, current, "component", "canvas", "was detached, and takes no props.")
            changes, field_conflicts = kept, []
        if changes:
            self._draft.update(part.id, changes)
        field = value_field(current)
        if field in changes:
            # A value that a cell filled in is nobody's work, and that cell can fill it in again.
            if current.get(field) == filled_value(self._draft, part.id) and not is_formatted(current.get("runs")):
                field_conflicts = [each for each in field_conflicts if each.field != field]
            forget_fill(self._draft, part.id)
        self._outcome.conflicts += (
            conflict_row(part.id, current, each, self._generator.noun) for each in field_conflicts
        )

    def _find_neighbours(self, parent: str, parts: list[GeneratedPart]) -> None:
        """Choose, for each new row and all that is in it, the old part whose hand styling it takes."""
        if not self._old:
            return
        rows = [part for part in self._old_children.get(parent, ()) if part.key is not None and part.id in self._draft]
        row_ids = {row.id for row in rows}
        known = [position for position, part in enumerate(parts) if part.id in row_ids]
        models = cache(partial(self._model_in_drawing, rows))
        for position, part in enumerate(parts):
            if not rows or part.key is None or part.id in self._old or part in self._styled_like:
                continue
            if part.fields.get("tag") in SVG_TAGS:
                model = models(part.key.partition(":")[0])
            else:
                model = self._old[parts[known[max(bisect_left(known, position) - 1, 0)]].id] if known else rows[-1]
            if model:
                self._style_like(part, model)

    def _model_in_drawing(self, rows: list[GeneratedPart], sort: str) -> GeneratedPart | None:
        """The part of a chart that new ones of its sort are styled like, if all of those were styled alike.

        One bar is recoloured to stand out, so the next must not follow it.
        """
        peers = [row for row in rows if (row.key or "").partition(":")[0] == sort]
        changes = [self._hand_changes(peer) for peer in peers]
        return peers[0] if len(peers) > 1 and all(each == changes[0] for each in changes) else None

    def _hand_changes(self, part: GeneratedPart) -> list[Record]:
        """The style fields that were set by hand in a part and in what it holds."""
        members = (each for each in walk([part]) if each.id in self._before)
        styled = ((each.fields, hand_styling(each.fields, self._before[each.id])) for each in members)
        changes = ({name: value for name, value in now.items() if base.get(name) != value} for base, now in styled)
        return [each for each in changes if each]

    def _style_like(self, part: GeneratedPart, model: GeneratedPart) -> None:
        self._styled_like[part] = model
        for child, like in match_siblings(model.children, part.children).items():
            self._style_like(child, like)

    def _first_fields(self, part: GeneratedPart) -> Record:
        model = self._styled_like.get(part)
        before = self._before.get(model.id) if model else None
        if model is None or before is None:
            return part.fields
        # The new part is merged as if it were the next version of its neighbour.
        styled = hand_styling(model.fields, before)
        return patched(styled, merge_fields(model.fields, part.fields, styled)[0])

    def _remove_missing(self) -> None:
        kept = {part.id for part in walk(self._new)}
        for id in self._old:
            if id in kept or id not in self._draft:
                continue
            record = self._draft[id]
            for member in stored_members(self._draft, id):
                # What is still generated, and was dragged in here by hand, must not go down with it.
                if member in kept and stored_parent(self._draft[member]) not in kept:
                    self._draft.update(member, {"place": self._draft.places(record["place"][0], None)[0]})
            if added := [member for member in stored_members(self._draft, id) if member not in self._old]:
                text = f"is no longer generated, and went with {len(added)} added by hand. Undo brings them back."
                self._add_conflict(id, record, "children", "cell", text)
            elif any(map(self._is_edited_by_hand, stored_members(self._draft, id))):
                text = "is no longer generated, and went with the changes made to it by hand. Undo brings it back."
                self._add_conflict(id, record, "children", "cell", text)
            self._draft.delete(id)

    def _is_edited_by_hand(self, id: str) -> bool:
        """Whether a node differs from what was generated, other than in where a top-level node was put for it."""
        placed = dict.fromkeys(("place", "layout.x", "layout.y") if self._draft.is_root(id) else ("place",))
        placed |= dict.fromkeys(derived_in(self._draft, self._draft[id]))
        return patched(stored_form(self._draft[id]), placed) != patched(self._old[id].fields, placed)

    def _empty_leaves(self) -> None:
        """Move what was put into a box by hand out of it, if it has become a text or an image."""
        draft = self._draft
        for part in walk(self._new):
            is_leaf = not type_of(part.fields).holds_children and "component" not in part.fields
            held = list(draft.children(part.id)) if is_leaf else []
            if held:
                parent = draft.parent(part.id)
                places = draft.places(parent, draft.children(parent).index(part.id) + 1, len(held))
                for id, place in zip(held, places, strict=True):
                    draft.update(id, {"place": place})

    def _add_conflict(self, id: str, record: Record, name: str, kept: Literal["cell", "canvas"], what: str) -> None:
        message = f"{record.get('name', id)!r} {what}"
        self._outcome.conflicts.append({"id": id, "field": name, "kept": kept, "message": message})


def _in_form_of(part: GeneratedPart, record: Record) -> Record:
    """A node's stored form, or its look if it was generated as a plain node and has become an instance since."""
    return as_plain(record) if "component" in record and "component" not in part.fields else stored_form(record)


def conflict_row(id: str, record: Record, conflict: FieldConflict, noun: str = Generator.noun) -> RerunConflict:
    """Describe the conflict in one field of a node for a reply."""
    outcome = "The canvas’s stays." if conflict.kept == "canvas" else f"The {noun}’s replaced it. Undo brings it back."
    facts = {"name": record["name"], "field": _FIELD_LABELS.get(conflict.field) or field_label(conflict.field)}
    message = CHANGED_ON_BOTH_SIDES(**facts, description=_describe(conflict, noun), noun=noun, outcome=outcome)
    return {"id": id, "field": conflict.field, "kept": conflict.kept, "message": message}


def _describe(conflict: FieldConflict, noun: str) -> str:
    if conflict.field == "bindings.text":
        return f"has new text, and no longer follows the variable {conflict.canvas!r}. Undo binds it again."
    if conflict.field == "runs":
        return "has new text, which replaced the formatting of its words. Undo brings it back."
    if conflict.kept == "cell":
        replaced = f"the {noun}'s {brief(conflict.cell)} replaced {brief(conflict.canvas)}, set on the canvas"
        return f"{conflict.field}: {replaced}. Undo brings it back."
    stays = f"{brief(conflict.canvas)}, set on the canvas, stays"
    return f"{conflict.field}: {stays}; the {noun} has {brief(conflict.cell)}."
