"""What several commits come to, how a person would count that, and how to take it back."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, Literal, NotRequired

import orjson
from typing_extensions import TypedDict

from centina_lab.core.model.derived import derive
from centina_lab.core.model.diff import Diff, change_between
from centina_lab.core.model.document import Draft, Records
from centina_lab.core.model.instances import is_derived, stored_form
from centina_lab.core.model.kinds import KINDS, name_of, unit_of
from centina_lab.core.model.merge_units import same
from centina_lab.core.model.records import Record, patched, stored_parent
from centina_lab.core.model.values import brief

_MAX_FIELDS, _LONGEST_VALUE = 20, 200
_LONGEST_FOR_PERSON = 5000
_CONTEXT = 40
"""How many characters stay on each side of the part in which two long values differ."""


class FieldChange(TypedDict):
    """A field's value before and after. A long value is shortened."""

    before: Any
    after: Any


class ChangeName(TypedDict):
    """A record that changed, and how."""

    id: str
    name: str
    action: Literal["created", "changed", "deleted"]


class ChangeRow(ChangeName):
    """A change in full. A subtree that came or went is one change, and `count` is its size."""

    kind: str
    count: NotRequired[int]
    fields: NotRequired[dict[str, FieldChange]]
    standing: bool
    revertible: NotRequired[bool]
    """In a run: reverting would still take some of it back. Not so if all that is left has been edited since."""


def net(diffs: Iterable[Diff]) -> Diff:
    """Combine diffs into one, from the state before the first to the state after the last."""
    total: Diff = {}
    for diff in diffs:
        for id, (before, after) in diff.items():
            if id not in total:
                total[id] = before, after
                continue
            first, last = total[id]
            if first is None:
                total[id] = None, after if before is None or after is None else patched(last or {}, after)
            elif after is None:
                total[id] = patched(before or {}, first), None
            elif before is None or last is None:
                names = {**first, **after}
                total[id] = {name: first.get(name) for name in names}, {name: after.get(name) for name in names}
            else:
                total[id] = before | first, last | after
    return {id: change for id, pair in total.items() if (change := change_between(*pair))}


def between(base: Mapping[str, Record], later: Mapping[str, Record]) -> Diff:
    """The diff from one whole state to another. `base` holds stored forms."""
    ids = (id for id in {**base, **later} if not is_derived(id))
    pairs = ((id, change_between(base.get(id), (record := later.get(id)) and stored_form(record))) for id in ids)
    return {id: change for id, change in pairs if change}


def grouped(diff: Diff) -> dict[str, list[str]]:
    """Group the ids of a diff by change. A subtree that came or went is one change, under its top node."""

    def top(id: str) -> str:
        before, after = diff[id]
        side, whole = (0, after) if before is None else (1, before)
        if diff[id][side] is None and whole and "place" in whole:
            parent = stored_parent(whole)
            return top(parent) if parent in diff and diff[parent][side] is None else id
        return id

    groups: dict[str, list[str]] = {}
    for id in diff:
        groups.setdefault(top(id), []).append(id)
    return groups


def describe(records: Records, diff: Diff, *, for_person: bool = False) -> list[ChangeRow]:
    """Describe a diff's changes for a reply. `standing` is false for one that has been taken back since."""
    rows = []
    for id, members in grouped(diff).items():
        before, after = diff[id]
        record = records.get(id) or {**(before or {}), **(after or {})}
        kind = record.get("kind", "node")
        if kind in KINDS and KINDS[kind].hidden:
            continue
        title = (record.get("name") or record.get("text") or kind)[:120]
        standing = not is_as_before(records, id, diff)
        row: ChangeRow = {"id": id, "kind": kind, "name": title, "action": "changed", "standing": standing}
        if before is None or after is None:
            row["action"] = "created" if before is None else "deleted"
            row["count"] = len(members)
        else:
            names = [name for name in after if not same(before[name], after[name])]
            names = [name for name in names if name != "runs" or "text" not in names][:_MAX_FIELDS]
            row["fields"] = {}
            for name in names:
                old, new = side_by_side(records, before[name], after[name], for_person=for_person)
                row["fields"][name] = {"before": old, "after": new}
        rows.append(row)
    return rows


def short(value: Any) -> Any:
    """A value cut to a length that suits a reply."""
    if len(str(value)) <= _LONGEST_VALUE:
        return value
    return f"{value[:_LONGEST_VALUE]}…" if isinstance(value, str) else brief(value)


def side_by_side(records: Records, one: Any, other: Any, *, for_person: bool = False) -> tuple[Any, Any]:
    """Two values of a field, to be compared. A person gets more of them, and names in place of ids."""
    if not for_person:
        return short_pair(one, other)
    one, other = (
        name_of(records[each]) if isinstance(each, str) and each in records else each for each in (one, other)
    )
    return short_pair(one, other, _LONGEST_FOR_PERSON)


def short_pair(one: Any, other: Any, longest: int = _LONGEST_VALUE) -> tuple[Any, Any]:
    """Two values, each cut to the part where they differ if they are long."""
    are_texts = isinstance(one, str) and isinstance(other, str)
    if max(len(str(one)), len(str(other))) <= (_LONGEST_VALUE if are_texts else longest):
        return one, other
    texts = [each if isinstance(each, str) else orjson.dumps(each).decode() for each in (one, other)]
    same_start = _shared_start(*texts)
    same_end = _shared_start(*(text[same_start:][::-1] for text in texts))
    start = max(0, same_start - _CONTEXT)

    def excerpt(value: Any, text: str) -> Any:
        if not are_texts and len(str(value)) <= longest:
            return value
        end = min(len(text) - same_end + _CONTEXT, start + longest)
        return f"{'…' if start else ''}{text[start:end]}{'…' if end < len(text) else ''}"

    return excerpt(one, texts[0]), excerpt(other, texts[1])


def _shared_start(one: str, other: str) -> int:
    """How many characters two texts have in common at their start."""
    different = (index for index, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(different, min(len(one), len(other)))


def is_as_before(records: Records, id: str, diff: Diff, field: str = "") -> bool:
    """Whether a record, or one field of it, is again as it was before a diff."""
    if id not in diff:
        return id not in records
    (before, after), now = diff[id], records.get(id)
    if before is None or now is None:
        return before is now
    if after is None:
        return True
    return all(
        same(stored_form(now).get(name), value) for name, value in before.items() if not field or name in unit_of(field)
    )


def rewind(draft: Draft, later: Iterable[Diff]) -> None:
    """Take the draft back to the state before some commits, which must be all that led to it."""
    past = {
        id: before if before is None or after is None else patched(stored_form(draft[id]), before)
        for id, (before, after) in net(later).items()
    }
    _become(draft, past)


def restore(draft: Draft, present: Mapping[str, Record], wanted: Mapping[str, Record]) -> None:
    """Make the draft hold exactly the `wanted` records."""
    _become(draft, {id: wanted.get(id) for id in between(wanted, present)})


def _become(draft: Draft, records: Mapping[str, Record | None]) -> None:
    draft.adopt(records)
    derive(draft, edited=False)
