"""Merging a branch: the three-way apply, with a choice for whatever does not fit."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Mapping
from typing import Any, Literal, NotRequired

import orjson
from typing_extensions import TypedDict

from centina_lab.core.components.mains import warn_of_namesakes
from centina_lab.core.components.prop_editing import warn_of_lost_values
from centina_lab.core.history.changes import grouped, side_by_side
from centina_lab.core.model.alignment import align
from centina_lab.core.model.deletion import resolve_dangling, restore, restore_form
from centina_lab.core.model.derived import derive
from centina_lab.core.model.diff import Diff
from centina_lab.core.model.document import Draft, Records
from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.hooks import Hook
from centina_lab.core.model.instances import is_derived, stored_form
from centina_lab.core.model.kinds import name_of, noun_of, unit_of
from centina_lab.core.model.merge import Conflict, apply, merge_field
from centina_lab.core.model.merge_units import same
from centina_lab.core.model.messages import MessageType
from centina_lab.core.model.records import DOCUMENT, group_of, holder_of
from centina_lab.core.model.references import REFERENCES, Link, dangling

Side = Literal["main", "branch"]

branch_chosen: Hook[Callable[[Draft, Records, Conflict], None]] = Hook()
"""Makes the records that mirror a part follow it, when the branch's side of its conflict has been chosen."""

BROUGHT_BACK = MessageType(
    "brought-back",
    agent="The {noun} {name!r} had been removed on main, and is back because the branch uses it.",
    person="The {noun} “{name}” had been removed on main, and is back because the branch uses it.",
)


class MergeConflict(TypedDict):
    """Something that main and a branch both changed, with what each has. `key` names it in a merge's choices."""

    key: str
    id: str
    name: str
    field: NotRequired[str]
    main: Any
    branch: Any


CANNOT_BE_CHOSEN = MessageType(
    "cannot-be-chosen",
    agent="{name!r} ({id}) cannot come from the branch, because its {noun} has been replaced on main.",
    fix="Choose main for it, or undo that on main first.",
    person="“{name}” cannot come from the branch, because its {noun} has been replaced on main. Choose main for it.",
)
IS_INSTANCE_ON_MAIN = MessageType(
    "is-instance-on-main",
    agent="{holder!r} is an instance on main, and takes no nodes.",
    fix="Choose main for {id}, or detach it first.",
    person="“{holder}” is an instance on main, and takes no layers. Choose main for “{name}”, or detach it first.",
)


def _groups(main: Records, diff: Diff) -> dict[str, list[str]]:
    """The branch's changes by their top node. What it deleted is grouped as main has it, since that is what goes."""
    changes = {id: change for id, change in diff.items() if change[1] is not None}
    deletions: Diff = {id: (main[id], None) for id in diff if id not in changes and id in main}
    return grouped(changes | deletions)


def in_common_names(main: Records, branch: Records, diff: Diff) -> tuple[Records, Records, Diff]:
    """Both sides and the branch's changes, with the names that variables and modes will have after the merge."""
    renamed = Draft(main)
    aligned = align(renamed, diff, branch)
    return renamed, aligned.origin(), aligned.diff


def conflicts_of(main: Records, branch: Records, diff: Diff) -> dict[str, Conflict]:
    """The conflicts that need a choice, by key, in common names. A subtree that came or went has one."""
    main, branch, diff = in_common_names(main, branch, diff)
    top = {member: id for id, members in _groups(main, diff).items() for member in members}
    found: dict[str, Conflict] = {}
    for each in apply(Draft(main), diff, lambda: branch):
        if each.brought_back:
            continue
        if each.id in top and not each.field:
            found.setdefault(top[each.id], each._replace(id=top[each.id], field=""))
        else:
            found.setdefault(f"{each.id}:{each.field}", each)
    return found


def fingerprint(main: Records, diff: Diff, conflicts: Mapping[str, Conflict]) -> str:
    """A hash of all that someone decides on in a merge: the branch's changes, and main's side of each conflict."""

    def on_main(conflict: Conflict) -> Any:
        if conflict.id not in main:
            return None
        if conflict.field in ("", "component"):
            return {id: stored_form(main[id]) for id in main.subtree(conflict.id) if not is_derived(id)}
        return [main[conflict.id].get(name) for name in unit_of(conflict.field)]

    decided_on = [diff, {key: on_main(conflict) for key, conflict in conflicts.items()}]
    return hashlib.sha256(orjson.dumps(decided_on, option=orjson.OPT_SORT_KEYS)).hexdigest()[:16]


def describe(main: Records, branch: Records, key: str, conflict: Conflict, *, for_person: bool) -> MergeConflict:
    """Describe a conflict for a reply, with what each side has."""
    id, field = conflict.id, conflict.field
    ours, theirs = side_by_side(main, *_sides(main, branch, conflict), for_person=for_person)
    record = branch.get(id) or main.get(id) or {}
    name = name_of(record) if for_person else record.get("name", id)
    row: MergeConflict = {"key": key, "id": id, "name": name, "main": ours, "branch": theirs}
    if field:
        row["field"] = field
    return row


def _sides(main: Records, branch: Records, conflict: Conflict) -> list[Any]:
    """What main and the branch have, each put so that it differs from the other."""
    id, field = conflict.id, conflict.field
    ours, theirs = main.get(id), branch.get(id)
    if ours is None or theirs is None:
        gone = conflict.reason if ours is None and conflict.reason.startswith("its ") else "deleted"
        if field == "place":
            return [_place_of(main, id) if ours else gone, _place_of(branch, id) if theirs else "deleted"]
        kept = ours or theirs or {}
        value = kept.get(field) if field else group_of(kept, "values") or "kept"
        return [value if ours else gone, value if theirs else "deleted"]
    if field == "place":
        places = [_place_of(side, id) for side in (main, branch)]
        if places[0] != places[1]:
            return places
        positions = (list(side.children(side.parent(id))).index(id) + 1 for side in (main, branch))
        return [f"{places[0]}, at position {position}" for position in positions]
    names = unit_of(field) if field else [name for name in {**ours, **theirs} if name != "place"]
    differing = [name for name in names if not same(ours.get(name), theirs.get(name))]
    if field:
        # Two texts with the same words can differ in their formatting.
        return [side.get(differing[0] if differing else field) for side in (ours, theirs)]
    return [
        group_of(side, "values") or {name: side.get(name) for name in differing} or "kept" for side in (ours, theirs)
    ]


def _place_of(records: Records, id: str) -> str:
    return f"in {records[records.parent(id)].get('name', 'the document')}"


def merge(draft: Draft, branch: Records, diff: Diff, decided: list[tuple[Conflict, Side]]) -> None:
    """Apply a branch's changes, and then make each conflict as the chosen side has it."""
    aligned = align(draft, diff, branch)
    diff, branch = aligned.diff, aligned.origin()
    groups = _groups(draft, diff)
    lost = (conflict for conflict, side in decided if side == "main" and not conflict.field)
    left_out = {member for conflict in lost for member in groups.get(conflict.id, ())}
    rest = {id: change for id, change in diff.items() if id not in left_out}
    brought_back = [each.id for each in apply(draft, rest, lambda: branch) if each.brought_back]
    won = [conflict for conflict, side in decided if side == "branch"]
    # Deletions go last, when whatever the branch moved out has left.
    for conflict in sorted(won, key=lambda each: each.id not in branch):
        _take(draft, branch, diff, conflict.id, conflict.field)
        for follow in branch_chosen:
            follow(draft, branch, conflict)
    if not draft.pages():
        raise ToolError("These choices leave no page.", fix="Keep one of them.", path="choices")
    brought_back += _bring_back_needed(draft, branch)
    for id in dict.fromkeys(brought_back):
        draft.warnings.append(BROUGHT_BACK(noun=noun_of(branch[id]), name=name_of(branch[id])))
    while resolve_dangling(draft):
        pass
    derive(draft, edited=False)
    for earlier in (draft.base, branch):
        warn_of_lost_values(draft, earlier)
    warn_of_namesakes(draft, branch)


def _bring_back_needed(draft: Draft, branch: Records) -> list[str]:
    """Bring back what main deleted, and what the parts chosen from the branch point at. Returns the ids."""
    restored: list[str] = []
    seen: set[Link] = set()
    while True:
        found = (link for reference in REFERENCES for link in dangling(draft, reference, draft.written))
        links = [link for link in found if link not in seen]
        if not links:
            return restored
        seen.update(links)
        for link in links:
            for part in link.reference.target.supports(branch, link.key) or ():
                if part.id not in draft and "place" in branch[part.id]:
                    _take(draft, branch, {}, part.id, "")
                    restored.append(part.id)
                elif part.field not in ("place", "component"):
                    restored += (each.id for each in restore(draft, branch, [part]))
            target = link.reference.target
            if link.id in draft and target.supports(branch, link.key) and not target.supports(draft, link.key):
                raise ToolError(
                    CANNOT_BE_CHOSEN(id=link.id, name=name_of(draft[link.id]), noun=target.noun), path="choices"
                )


def _take(draft: Draft, branch: Records, diff: Diff, id: str, field: str) -> None:
    """Make one field, or one record with what it needs, as the branch has it."""
    wanted = branch.get(id)
    if wanted is None:
        draft.adopt(dict.fromkeys(list(draft.subtree(id)) if id in draft else ()))
    elif field not in ("", "place", "component") and id in draft:
        unit = unit_of(field)
        before = diff.get(id, (None, None))[0] or {}
        changes = {name: wanted.get(name) for name in unit}
        if len(unit) == 1 and field in before:
            # The parts of the field that only main changed stay.
            changes[field], _ = merge_field(wanted["kind"], field, before[field], changes[field], draft[id].get(field))
        draft.update(id, changes)
    elif field == "component" and id in draft:
        inside = [member for member in draft.subtree(id) if member != id and not is_derived(member)]
        for member in inside if "component" in wanted else ():
            if member in branch and id not in branch.lineage(member):
                _put_in_place(draft, branch, member, whole=False)
        restore_form(draft, branch, id)
    else:
        _put_in_place(draft, branch, id, whole=field != "place")
        for member in branch.subtree(id) if field != "place" else ():
            if member not in draft and not is_derived(member):
                draft.put(member, stored_form(branch[member]))


def _put_in_place(draft: Draft, branch: Records, id: str, *, whole: bool, below: tuple[str, ...] = ()) -> None:
    """Put a record where the branch has it. Its holders come back if main deleted them, or move out of it."""
    holder = holder_of(branch[id]) or DOCUMENT
    if holder != DOCUMENT and (holder not in draft or not {id, *below}.isdisjoint(draft.lineage(holder))):
        _put_in_place(draft, branch, holder, whole=False, below=(id, *below))
    if "component" in draft[holder] and holder == branch[id]["place"][0]:
        raise ToolError(
            IS_INSTANCE_ON_MAIN(holder=draft[holder]["name"], id=id, name=name_of(branch[id])), path="choices"
        )
    draft.put(id, stored_form(branch[id]) if whole or id not in draft else {**draft[id], "place": branch[id]["place"]})
