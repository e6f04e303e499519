"""When a layer of a component gives way to another, what refers to it passes to that one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping

from centina_lab.core.model.document import Draft
from centina_lab.core.model.hooks import Hook
from centina_lab.core.model.instances import is_derived, is_main, override, overrides_of, with_paths
from centina_lab.core.model.kinds import unit_of
from centina_lab.core.model.records import OPTIONS, Record, stored_parent
from centina_lab.core.model.references import REFERENCES, repointed

handed_over: Hook[Callable[[Draft, Callable[[str], str]], None]] = Hook()
"""Lets a feature follow layers to their successors, where it holds their ids in more than a plain reference."""


def hand_over(draft: Draft, successors: Mapping[str, str], *, keep_own: bool = False) -> None:
    """Make overrides and references follow from some layers to their successors, and from their copies in instances.

    With `keep_own`, an override stays behind where the successor has one already.
    """

    def followed(id: str) -> str:
        parts = id.split("~")
        for start in range(len(parts)):
            if successor := successors.get("~".join(parts[start:])):
                return "~".join([*parts[:start], successor])
        return id

    if not successors:
        return
    for id in list(draft.ids("instance")):
        instance = draft[id]
        moved = [each for each in overrides_of(instance) if followed(each[0]) != each[0]]
        if keep_own:
            moved = [
                (path, field, value)
                for path, field, value in moved
                if instance.keys().isdisjoint(unit_of(override(followed(path), field)))
            ]
        if moved:
            gone = dict.fromkeys(override(path, field) for path, field, _ in moved)
            draft.update(id, gone | {override(followed(path), field): value for path, field, value in moved})
        in_options = {name: value for name, value in instance.items() if name.startswith(OPTIONS)}
        if (new := with_paths(in_options, followed)) != in_options:
            draft.update(id, dict.fromkeys(in_options) | new)
    repoint_all(draft, followed)
    for follow in handed_over:
        follow(draft, followed)


def repoint_all(draft: Draft, followed: Callable[[str], str]) -> None:
    """Make every record that points at a node point at `followed` of it."""
    for holders in {each.holders for each in REFERENCES if each.target.is_node and each.keys is None}:
        for id in list(draft.ids(holders)):
            record = repointed(draft[id], followed)
            if record != draft[id]:
                draft.put(id, record)


def counterparts(old: Mapping[str, Record], new: Mapping[str, Record], *, by_name_only: bool = False) -> dict[str, str]:
    """Pair old layers with new ones. They match by name, and otherwise by their order among those of their type."""
    pairs: dict[str, str] = {}
    for fields in [("type", "name")] if by_name_only else [("type", "name"), ("type",)]:
        taken, free = set(pairs.values()), defaultdict[tuple[str, ...], list[str]](list)
        for id in (id for id in reversed(list(new)) if id not in taken):
            free[tuple(new[id][field] for field in fields)].append(id)
        for id in old:
            if id not in pairs and (alike := free[tuple(old[id][field] for field in fields)]):
                pairs[id] = alike.pop()
    return pairs


def follow_rewritten(draft: Draft, *, cautiously: bool = False) -> None:
    """Hand over where one write took layers out of a main and put others in, as a rewrite does.

    A merge does so `cautiously`, since its diff may hold unrelated writes: only layers of the same name correspond.
    """
    if not draft.count("component"):
        return
    stored = {id: old for id, old in draft.written.items() if not is_derived(id)}
    gone = {id: old for id, old in stored.items() if old and old["kind"] == "node" and id not in draft}
    if not gone or None not in stored.values():
        return

    def around(id: str) -> Iterator[str]:
        record = gone.get(id) or draft.get(id)
        while record and "place" in record:
            parent = stored_parent(record)
            yield parent
            record = gone.get(parent) or draft.get(parent)

    by_main = defaultdict[str, dict[str, Record]](dict)
    for id in gone:
        if main := next((up for up in around(id) if is_main(draft.get(up))), None):
            by_main[main][id] = gone[id]
    for main, layers in by_main.items():
        added = {id: draft[id] for id in draft.subtree(main) if id in stored and stored[id] is None}
        hand_over(draft, counterparts(layers, added, by_name_only=cautiously), keep_own=cautiously)
