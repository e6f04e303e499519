"""The three-way apply: a diff lands on a state that may have moved on since the diff was made.

Undo, revert, merge, kept previews, transactions and late edits all land this way, so they all keep the same rules.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Set
from functools import cache
from typing import Any, NamedTuple

from centina_lab.core.model.alignment import align, has_renames
from centina_lab.core.model.deletion import restore, restore_form
from centina_lab.core.model.derived import derive
from centina_lab.core.model.diff import Diff
from centina_lab.core.model.document import Draft, Records
from centina_lab.core.model.instances import CLEARED, is_coherent, is_derived, is_in_either_form, stored_form
from centina_lab.core.model.integrity import field_fits
from centina_lab.core.model.invariants import derived_in, new_violations
from centina_lab.core.model.kinds import KINDS, field_named, unit_of
from centina_lab.core.model.limits import MAX_DEPTH
from centina_lab.core.model.merge_units import element_name, same, whole
from centina_lab.core.model.records import OPTIONS, OVERRIDES, TOPS, Record, patched, stored_parent
from centina_lab.core.model.references import REFERENCES, Link, OnDelete, Part, dangling_after, was_dangling
from centina_lab.core.model.successors import follow_rewritten

Origin = Callable[[], Records]
"""Gives the state that a diff leads to where it was made. Only a rename or a dangling link asks for it."""


class Conflict(NamedTuple):
    """A part of a diff that was left out. `field` is empty when it concerns the whole record."""

    id: str
    field: str
    reason: str
    current: Any = None
    brought_back: bool = False
    """Nothing was left out. Instead this record, which had been deleted since, came back because the diff needs it."""


def apply(
    draft: Draft, diff: Diff, origin: Origin | None = None, rewritten: Set[tuple[str, str]] = frozenset()
) -> list[Conflict]:
    """Apply what still fits, and keep every later change. The result has no orphan, cycle or new dangling link.

    `rewritten` has the ids and fields that others have written since, perhaps with the value that the diff expects.
    An empty field stands for making or deleting the record, and an `element_name` for adding to a list.
    """
    if origin and has_renames(draft, diff):
        diff, origin, followed = align(draft, diff, origin())
        rewritten = rewritten - followed
    merge = _Merge(draft, origin, rewritten)
    merge.land(diff)
    merge.repair()
    draft.adopt({id: record for id, record in merge.work.changed.items() if record is not draft.get(id)})
    draft.has_merged = True
    derive(draft, edited=False)
    return list(merge.conflicts.values())


def merge_field(kind: str, name: str, base: Any, ours: Any, theirs: Any) -> tuple[Any, bool]:
    """Merge one field in the way that it declares. Returns the value, and whether some of theirs was left out."""
    value, clashed = whole(base, ours, theirs)
    declared = field_named(kind, name)
    # An absent override stands for the main's value, so it says nothing about the parts that each side changed.
    is_sparse = name.startswith((OVERRIDES, OPTIONS))
    has_no_parts = is_sparse and any(side in (None, CLEARED) for side in (base, ours, theirs))
    if not clashed or declared is None or has_no_parts:
        return value, clashed
    merged, clashed = declared.merge(base, ours, theirs)
    return (merged, clashed) if merged is None or field_fits(kind, name, merged) else (ours, True)


def _is_known_to_be_absent(name: str, unit: tuple[str, ...], current: Record) -> bool:
    """Whether a diff that leaves out a member of a unit says that it was absent.

    The first release left out unchanged members too: a text whose formatting changed, or an override that clears.
    """
    return name != unit[0] and current.get(name) != CLEARED


class _Merge:
    """One three-way apply. Each repair takes a part back to its base, so repeating the repairs comes to an end."""

    def __init__(self, base: Records, origin: Origin | None, rewritten: Container[tuple[str, str]]) -> None:
        self.base, self.work = base, Draft(base)
        self.conflicts: dict[tuple[str, str], Conflict] = {}
        self._origin = cache(origin) if origin else None
        self._rewritten = rewritten
        self._handled: set[Link] = set()
        self._refused_forms: list[str] = []

    def land(self, diff: Diff) -> None:
        for id, (before, after) in diff.items():
            record = self.base.get(id)
            current = record and stored_form(record)
            if current is None:
                if before is None and (id, "") not in self._rewritten:
                    self.work.put(id, after)
                elif after is not None:
                    self._conflict(id, "", "it has been deleted since")
            elif before is None:
                if after is not None and not self._is_as(current, after):
                    self._conflict(id, "", "it exists already")
            elif after is not None:
                self._update(id, current, before, after)
            elif self._is_as(current, before) and not any((id, name) in self._rewritten for name in ("", *current)):
                self.work.put(id, None)
            else:
                self._conflict(id, "", "it has been edited since, so it stays")
        for id in self._refused_forms:
            restore_form(self.work, self.base, id)

    def repair(self) -> None:
        while self._repair_tree():
            pass
        follow_rewritten(self.work, cautiously=True)
        while self._repair_tree() or self._repair_links() or self._repair_violations():
            pass

    def _conflict(self, id: str, field: str, reason: str, *, brought_back: bool = False) -> None:
        record = self.base.get(id) or self.work.get(id) or {}
        kind = KINDS.get(record.get("kind", ""))
        if kind is None or not kind.derived:
            current = record.get(field) if field != "place" else None
            self.conflicts.setdefault((id, field), Conflict(id, field, reason, current, brought_back))

    def _is_as(self, current: Record, other: Record) -> bool:
        if current == other:
            return True
        derived = dict.fromkeys(derived_in(self.base, current))
        return patched(current, derived) == patched(other, derived)

    def _update(self, id: str, current: Record, before: Record, after: Record) -> None:
        kind = current["kind"]
        changes: dict[str, Any] = {}
        clashes = []
        for unit in dict.fromkeys(unit_of(name) if kind == "node" else (name,) for name in after):
            if len(unit) == 1:
                name = unit[0]
                changes[name], clashed = merge_field(kind, name, before[name], current.get(name), after[name])
            else:
                known = [name for name in unit if name in after or _is_known_to_be_absent(name, unit, current)]
                values, clashed = whole(*([side.get(name) for name in known] for side in (before, current, after)))
                changes.update(zip(known, values, strict=True))
            if not clashed and (
                self._was_set_back(id, unit, current, before)
                or self._loses_element_added_again(id, unit[0], current, before, changes)
            ):
                changes.update({name: current.get(name) for name in unit})
                clashed = True
            if clashed:
                clashes.append(unit)
        if clashes:
            clashes = self._settle_derived(id, current, (before, after), changes, clashes)
        result = patched(current, changes)
        if not is_coherent(result):
            self._refused_forms.append(id)
            is_instance = "component" in current
            self._conflict(id, "component", f"it is {'an' if is_instance else 'no longer an'} instance, with changes")
            result = patched(current, {name: value for name, value in changes.items() if is_in_either_form(name)})
            clashes = [unit for unit in clashes if is_in_either_form(unit[0])]
        self.work.put(id, result)
        for unit in sorted(clashes):
            self._conflict(id, unit[0], "it has been changed since")

    def _was_set_back(self, id: str, unit: tuple[str, ...], current: Record, before: Record) -> bool:
        """Whether a unit has the value that the diff expects only because someone else has chosen it again."""
        is_rewritten = any((id, name) in self._rewritten for name in ("", *unit))
        return is_rewritten and all(same(current.get(name), before[name]) for name in unit if name in before)

    def _loses_element_added_again(self, id: str, name: str, current: Record, before: Record, changes: Record) -> bool:
        """Whether a list would lose an element that is there only because someone else has added it again."""
        expected = before.get(name)
        if not (self._rewritten and isinstance(expected, list) and isinstance(current.get(name), list)):
            return False
        kept = changes.get(name) or []
        lost = (each for each in expected if each in current[name] and each not in kept)
        return any((id, element_name(name, each)) in self._rewritten for each in lost)

    def _settle_derived(
        self,
        id: str,
        current: Record,
        change: tuple[Record, Record],
        changes: dict[str, Any],
        clashes: list[tuple[str, ...]],
    ) -> list[tuple[str, ...]]:
        """Nobody chose a derived value, so it is no conflict. Returns the clashes that are left."""
        before, after = change
        derived = derived_in(self.base, current)
        staying = derived & derived_in(self.base, patched(current, after))

        def was_derived(unit: tuple[str, ...]) -> bool:
            if unit[0] in derived_in(self.base, patched(current, {name: before.get(name) for name in unit})):
                return True
            origin = self._origin() if self._origin else None
            return origin is not None and id in origin and unit[0] in derived_in(origin, origin[id])

        def is_derived_only(unit: tuple[str, ...]) -> bool:
            # A member that the diff does not know, such as a bound text's formatting, was added by someone since.
            if unit[0] not in staying and any(name in current and name not in after for name in unit):
                return False
            moved_on = (name for name in unit if name in before and not same(before[name], current.get(name)))
            return unit[0] in derived and derived.issuperset(moved_on) and was_derived(unit)

        settled = list(filter(is_derived_only, clashes))
        if settled:
            # Derived fields fit each other, so they all stay until they are worked out again.
            changes.update({name: after[name] for unit in settled for name in unit if name in after})
            changes.update({name: current.get(name) for name in staying if name in changes})
        return [unit for unit in clashes if unit not in settled]

    def _repair_tree(self) -> bool:
        work, repaired = self.work, False
        for id in list(work.changed):
            old, record = self.base.get(id), work.get(id)
            if record is None:
                is_last_page = old is not None and old["kind"] == "page" and not work.pages()
                if old is None or not (is_last_page or self._holds_later_content(id) or self._is_filled_later(id)):
                    continue
                work.put(id, old)
                self._conflict(id, "", "it holds something that stays, so it stays too")
            elif old and "component" in record and "component" not in old and self._holds_later_content(id):
                restore_form(work, self.base, id)
                self._conflict(id, "component", "it holds something that stays, so it stays detached")
            else:
                has_moved = "place" in record and (old is None or old["place"][0] != record["place"][0])
                reason = self._misplacement(id) if has_moved else None
                if reason is None:
                    continue
                work.put(id, old and {**record, "place": old["place"]})
                self._conflict(id, "place" if old else "", reason)
            repaired = True
        return repaired

    def _holds_later_content(self, id: str) -> bool:
        stored = (child for child in self.work.children(id) if not is_derived(child))
        return any(child in self.base and self.base.parent(child) == id for child in stored)

    def _is_filled_later(self, id: str) -> bool:
        return not set(self.work.slot_content(id)).isdisjoint(self.base.slot_content(id))

    def _misplacement(self, id: str) -> str | None:
        """Why a node cannot be where it is. Whether a slot is still there is a matter of references."""
        parent = stored_parent(self.work[id])
        if parent in TOPS:
            return None
        if parent not in self.work:
            return "its parent has been deleted since"
        if "component" in self.work[parent] and parent == self.work[id]["place"][0]:
            return "its parent has become an instance since"
        for _ in range(MAX_DEPTH + 1):
            if parent in TOPS or parent not in self.work:
                return None
            if parent == id:
                return "it would end up inside itself"
            parent = stored_parent(self.work[parent])
        return "it would be nested too deeply"

    def _repair_links(self) -> bool:
        old = {id: self.base.get(id) for id in self.work.changed}
        links = list(dangling_after(self.work, old, REFERENCES))
        # Keeping one target can mend other links, or show that their holders must go.
        return any([self._repair_link(link) for link in links])  # noqa: C419

    def _repair_link(self, link: Link) -> bool:
        reference, target = link.reference, link.reference.target
        holder = self.work.get(link.id)
        if holder is None or link.field not in holder or target.supports(self.work, link.key) is not None:
            return False
        in_base = target.supports(self.base, link.key)
        if in_base is None and was_dangling(self.base, link):
            return False
        if not reference.required and self._origin and was_dangling(self._origin(), link):
            return False
        if in_base is not None:
            kept = restore(self.work, self.base, in_base)
            for part in kept:
                self._conflict(part.id, part.field, f"{reference.reason}, so it stays")
            if kept:
                return True
        in_origin = target.supports(self._origin(), link.key) if self._origin else None
        if self._origin and in_origin and target.comes_back and link not in self._handled:
            self._handled.add(link)
            for part in restore(self.work, self._origin(), in_origin):
                reason = f"{reference.reason}, so it has come back"
                self._conflict(part.id, part.field, reason, brought_back=True)
            return True
        if not (reference.required or in_origin or in_base):
            return False
        return self._leave_out(link)

    def _leave_out(self, link: Link) -> bool:
        is_new = link.id not in self.base
        reason = f"its {link.reference.target.noun} has been deleted since"
        if is_new and link.reference.on_delete is OnDelete.CLEAR:
            self.work.update(link.id, dict.fromkeys(unit_of(link.field)))
            self._conflict(link.id, unit_of(link.field)[0], reason)
            return True
        return self._take_back([Part(link.id, link.field)], reason)

    def _repair_violations(self) -> bool:
        violation = next(new_violations(self.work), None)
        return violation is not None and self._take_back(violation.parts, violation.reason)

    def _take_back(self, parts: Iterable[Part], reason: str) -> bool:
        """Make the first of some parts that differs from the base as the base has it. Returns whether one did."""
        for id, field, _ in parts:
            old, now = self.base.get(id), self.work.get(id)
            if now is None:
                continue
            if old is None:
                self._drop_new(id)
                field = ""
            elif field == "component":
                restore_form(self.work, self.base, id)
            else:
                self.work.update(id, {name: old.get(name) for name in unit_of(field)})
                field = unit_of(field)[0]
            if self.work.get(id) != now:
                self._conflict(id, field, reason)
                return True
        return False

    def _drop_new(self, id: str) -> None:
        """What the diff moved into it from elsewhere is left for the repair of the tree, which moves that back."""
        self.work.adopt({member: None for member in list(self.work.subtree(id)) if member not in self.base})
