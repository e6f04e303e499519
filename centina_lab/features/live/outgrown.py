"""Generated nodes can be made instances by hand. A rerun that changes their structure has to detach them first."""

from __future__ import annotations

from collections.abc import Iterator

from centina_lab.core.model.derived import derive, detach
from centina_lab.core.model.instances import is_derived
from centina_lab.features.live.memory import recall
from centina_lab.features.live.rerun import Generator, RerunConflict
from centina_lab.features.live.tree import GeneratedPart, walk
from centina_lab.plugins import Draft, Records


def detach_outgrown(draft: Draft, key: str, fresh: list[GeneratedPart], generator: Generator) -> list[RerunConflict]:
    """Detach each instance whose main cannot show what is now generated for it, and describe those."""
    conflicts: list[RerunConflict] = []
    # A detached instance can leave a nested one that does not fit either.
    while last := recall(draft, key):
        outgrown = dict.fromkeys(_outgrown(draft, last.roots, fresh, generator))
        if not outgrown:
            break
        for id in outgrown:
            message = f"{draft[id]['name']!r} has other layers than its component now, and was detached from it."
            conflicts.append({"id": id, "field": "component", "kept": "cell", "message": message})
            detach(draft, id)
            derive(draft)
    return conflicts


def _outgrown(
    records: Records, old: list[GeneratedPart], new: list[GeneratedPart], generator: Generator
) -> Iterator[str]:
    converted = {part: records[part.id] for part in walk(old) if _is_converted(records, part)}
    if not converted:
        return
    pairs = generator.match(old, new)
    parents = {child: part for part in walk(old) for child in part.children}
    new_parents = {child: pairs.get(part) for part in walk(new) for child in part.children}
    for part, earlier in pairs.items():
        if earlier not in converted:
            continue
        if "slot" in converted[earlier]:
            # A slot takes any content, but with none it would show its fallback.
            fits = bool(part.children) or not earlier.children
        else:
            fits = [pairs.get(child) for child in part.children] == earlier.children
        has_moved = is_derived(earlier.id) and new_parents.get(part) is not parents.get(earlier)
        is_same_sort = all(part.fields.get(name) == earlier.fields.get(name) for name in ("type", "component"))
        if has_moved or not (fits and is_same_sort):
            yield earlier.id.partition("~")[0]


def _is_converted(records: Records, part: GeneratedPart) -> bool:
    """Whether a node has become an instance, or a layer of one, since it was generated."""
    record = records.get(part.id)
    return record is not None and (is_derived(part.id) or ("component" in record and "component" not in part.fields))
