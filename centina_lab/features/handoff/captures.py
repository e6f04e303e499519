"""Keeps captures out of the hand-off. What a capture brings is in the code already, and so is what it has taken up."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from centina_lab.core.history.changes import grouped
from centina_lab.core.model.diff import Diff, change_between
from centina_lab.core.model.instances import stored_form
from centina_lab.core.store.journal import Entry
from centina_lab.core.workspace.branching import MERGE_LABEL
from centina_lab.features.live.memory import KIND, recall, remembered_in, remembered_roots
from centina_lab.features.live.tree import GeneratedPart, walk
from centina_lab.features.running_apps.origins.records import IN_APP, is_captured_top
from centina_lab.plugins import Draft, Record, Records


def is_from_code(record: Record) -> bool:
    """Return whether a node is the top of a capture, or a whole page that was imported from its file."""
    return is_captured_top(record) or ("sourceFile" in record and "viewport" in record)


def captured_tops(records: Records) -> list[str]:
    """Return the ids of the captured frames."""
    return [id for page in records.ids("page") for id in records.children(page) if is_captured_top(records[id])]


def _memories_of_pages(records: Records) -> list[str]:
    """Return the ids of the records that remember a page from the code, as it last came under a key."""
    return [id for id in records.ids(KIND) if any(map(is_from_code, remembered_roots(records[id])))]


def _recaptured(memories: Iterable[str], entry: Entry) -> list[str]:
    """Return those of some memories that an entry changes."""
    return [id for id in memories if id in entry.diff and None not in entry.diff[id]]


def without_captures(records: Records, entries: Iterable[Entry]) -> Iterator[Entry]:
    """Yield entries without the pages that they bring in or take away, and without the recaptures."""
    memories = _memories_of_pages(records)
    for entry in entries:
        # A merge may hold edits too. `against_app` tells those from the recapture beside them.
        if _recaptured(memories, entry) and not entry.label.startswith(MERGE_LABEL):
            continue
        whole = {id: before or after or {} for id, (before, after) in entry.diff.items() if None in (before, after)}
        tops = [id for id, each in whole.items() if is_from_code(each) and _is_on_page(records, each)]
        if tops:
            groups = grouped(entry.diff)
            brought = {member for id in tops for member in groups.get(id, ())}
            brought |= {id for id in entry.diff if (records.get(id) or whole.get(id, {})).get("kind") == "variable"}
            entry = replace(entry, diff={id: change for id, change in entry.diff.items() if id not in brought})
        yield entry


def _is_on_page(records: Records, node: Record) -> bool:
    parent = records.get(node["place"][0])
    return parent is None or parent["kind"] == "page"


def against_app(past: Draft, now: Records, diff: Diff, edits: Sequence[Entry], log: Iterable[Entry]) -> Diff:
    """Return what some edits still change, where the app has been captured again since.

    `diff` is what the edits come to. `past`, the design without them, gets what the app has now.
    """
    first_edited = {id: entry.rev for entry in reversed(edits) for id in entry.diff}
    captured_at: dict[str, int] = {}
    parts: dict[str, GeneratedPart] = {}
    parents: dict[str, GeneratedPart] = {}
    latest = {}
    memories = _memories_of_pages(now)
    for entry in log if memories and edits else ():
        for memory in _recaptured(memories, entry):
            latest[memory] = entry.rev
            captured_at |= dict.fromkeys(remembered_in(entry.diff[memory][0] or {}), entry.rev)
    for memory, rev in latest.items():
        generation = recall(now, now[memory]["key"])
        for part in walk(generation.roots if generation else []):
            parts[part.id] = part
            parents |= {child.id: part for child in part.children}
            captured_at[part.id] = rev

    left: Diff = {}
    for id, (before, after) in diff.items():
        if captured_at.get(id, 0) < first_edited[id]:
            left[id] = before, after
        elif id in parts and after is None:
            left[id] = before, after
            if id in past:
                past.update(id, {name: parts[id].fields.get(name) for name in (IN_APP, "source")})
        elif id in parts and id in now and after:
            in_app, on_canvas = parts[id].fields, stored_form(now[id])
            names = [name for name in ({**in_app, **on_canvas} if before is None else after) if name != "place"]
            old, new = ({name: side.get(name) for name in names} for side in (in_app, on_canvas))
            if before and "place" in after and not _is_placed_as_in_app(now, id, parents.get(id)):
                old["place"], new["place"] = before["place"], after["place"]
            if before is None:
                past.put(id, {**in_app, "place": on_canvas["place"]})
            if change := change_between(old, new):
                left[id] = change
    return left


def _is_placed_as_in_app(records: Records, id: str, parent: GeneratedPart | None) -> bool:
    if parent is None or records.parent(id) != parent.id:
        return parent is None
    in_app = [child.id for child in parent.children]
    on_canvas = list(records.children(parent.id))
    shared = set(in_app).intersection(on_canvas)
    return shared.intersection(in_app[: in_app.index(id)]) == shared.intersection(on_canvas[: on_canvas.index(id)])
