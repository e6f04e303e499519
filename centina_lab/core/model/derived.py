"""Brings what follows from other records up to date: the insides of instances, bound fields and references.

Tools read and write derived nodes like any others. Such a write becomes an override here. Diffs and files leave
derived nodes out.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator
from itertools import filterfalse, islice

from centina_lab.core.model import instances, variables
from centina_lab.core.model.deletion import resolve_dangling
from centina_lab.core.model.document import Document, Draft, Records, indexes_of
from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.formatting import is_formatted, runs_for
from centina_lab.core.model.instances import is_derived, is_main, is_own
from centina_lab.core.model.invariants import RECURSIVE_COMPONENT, derived_fields, recompute
from centina_lab.core.model.limits import MAX_NODES
from centina_lab.core.model.main_edits import show_mains, show_stored_forms, store_main_edits
from centina_lab.core.model.merge_units import same
from centina_lab.core.model.messages import MessageType
from centina_lab.core.model.nested_detaching import what_props_did
from centina_lab.core.model.overriding import store_overrides
from centina_lab.core.model.records import Record, new_id, patched, stored_parent
from centina_lab.core.model.references import Link, repointed
from centina_lab.core.model.slots import move_out, shown_instead
from centina_lab.core.model.successors import follow_rewritten, hand_over, repoint_all

FORMATTING_DROPPED = MessageType(
    "formatting-dropped",
    agent="{name!r} ({id}) has new words from the variable {variable!r}, and lost the formatting of the old ones.",
    person="“{name}” has new words from the variable “{variable}”, and lost the formatting of the old ones. "
    "Undo brings it back.",
)


def derive(draft: Draft, *, edited: bool = True) -> None:
    """Bring everything that follows from the latest writes up to date.

    `edited` says that a tool made the writes. Otherwise they are stored forms, from the log or a file.
    """
    if not draft.written:
        return
    if edited:
        _store_edits(draft)
        follow_rewritten(draft)
    while resolve_dangling(draft, only_required=not edited):
        if edited:
            _store_edits(draft)
    if edited:
        store_main_edits(draft)
    _rebuild(draft, edited)
    for update in recompute:
        update(draft)
    draft.written.clear()


def derive_stored(draft: Draft) -> None:
    """Bring everything up to date after a tool has written stored forms, which are not edits to what is shown."""
    follow_rewritten(draft)
    while resolve_dangling(draft):
        pass
    derive(draft, edited=False)


def complete(document: Document) -> Document:
    """Add the derived records to a document that has only the stored ones."""
    draft = Draft(document)
    draft.written = {id: None for kind in ("instance", "bound", "with props") for id in document.ids(kind)}
    _rebuild(draft, False)
    document.adopt(draft.changed)
    return document


def _store_edits(draft: Draft) -> None:
    """Turn writes to what is derived into what is stored: an override, or the end of a binding."""
    if draft.count("component") or draft.count("instance") or draft.count("bound"):
        _unbind_edited(draft)
        store_overrides(draft, dict(draft.written))


def _rebuild(draft: Draft, strict: bool) -> None:
    show_stored_forms(draft)
    if draft.count("with props") or any(old and "componentProps" in old for old in draft.written.values()):
        show_mains(draft, instances.mains_around(draft, filterfalse(is_derived, draft.written), set()))
    if draft.count("instance") or any(old and "component" in old for old in draft.written.values()):
        _follow_mains(draft, strict)
    if draft.count("bound"):
        _follow_variables(draft)


IdForCopy = Callable[[str], str]
"""Gives the id for the copy of a node."""


def copies(
    source: Records,
    tops: Iterable[str],
    target: Records,
    id_for: IdForCopy | None = None,
    without: Container[str] = (),
) -> tuple[dict[str, Record], dict[str, str]]:
    """New records for subtrees, and every copy's id by its original's. An instance stays one if `target` has its main.

    The tops keep their `place`. The nodes in `without` are left out, with all that is in them.
    """
    records: dict[str, Record] = {}
    id_map: dict[str, str] = {}
    stack = [*tops][::-1]
    while stack:
        id = stack.pop()
        if id in without:
            continue
        record = patched(source[id], {"slot": None}) if is_derived(id) else source[id]
        id_map[id] = copy = id_for(id) if id_for else new_id()
        if "component" in record and is_main(target.get(record["component"])):
            record = instances.stored_form(record)
            layers = instances.layers_shown(source, id)
            id_map |= {layer: copy + layer.removeprefix(id) for layer in layers}
            inside = (child for layer in layers for child in source.children(layer))
            stack += reversed([child for child in inside if not instances.is_layer_of(child, id)])
        else:
            record = instances.as_plain(record)
            stack += reversed(source.children(id))
        parent, key = record["place"]
        records[copy] = {**record, "place": [id_map.get(parent, parent), key]}
    return {copy: repointed(record, lambda id: id_map.get(id, id)) for copy, record in records.items()}, id_map


def detach(draft: Draft, id: str) -> dict[str, str]:
    """Make an instance ordinary nodes, and give their new ids. Instances inside it stay instances.

    What filled its slots keeps its ids.
    """
    _detach_swappers(draft, id)
    content = list(draft.slot_content(id))
    records, id_map = copies(draft, draft.children(id), draft, without=set(content))
    kept_looks = what_props_did(draft, id, id_map)
    draft.adopt(dict.fromkeys(instances.layers_shown(draft, id)))
    draft.put(id, instances.as_plain(draft[id]))
    draft.adopt(records)
    for each in content:
        slot, key = draft[each]["place"]
        draft.update(each, {"place": [id_map.get(slot, id), key]})
    hand_over(draft, id_map)
    for each, fields in kept_looks.items():
        draft.update(each, fields)
    return id_map


def detach_users(draft: Draft, before: Records, links: list[Link]) -> None:
    """Instances that outlive a main which they show keep their look, as ordinary nodes."""
    for id in dict.fromkeys(link.id for link in links):
        record = draft[id]
        if "component" not in record:
            continue
        old = before.get(id)
        if record["type"] == "instance" and old:
            # A merge or the log wrote a stored form, which no main will complete any more.
            look = {name: value for name, value in old.items() if not is_own(name)}
            draft.put(id, look | patched(record, {"type": None if "type" in look else "box"}))
        detach(draft, id)


def _detach_swappers(draft: Draft, nested: str) -> None:
    """Detach the instances that have swapped a nested instance which is about to end, so that they keep their look."""
    if not instances.mains_around(draft, [nested], set()):
        return
    for id in list(draft.ids("instance")):
        if id in draft and nested in instances.swaps_of(draft[id]):
            detach(draft, id)


def _unbind_edited(draft: Draft) -> None:
    """End the binding of a field that a tool has written, as when someone types over a bound text."""
    for id, old in list(draft.written.items()):
        new = draft.get(id)
        if old is None or new is None:
            continue
        for field in variables.BOUND_FIELDS:
            binding = f"bindings.{field}"
            if binding in old and new.get(binding) == old[binding] and old.get(field) != new.get(field):
                draft.update(id, {binding: None})


def _follow_mains(draft: Draft, strict: bool) -> None:
    """Rebuild every instance that has changed, or whose main has."""
    stale: dict[str, None] = {}
    for id, old in list(draft.written.items()):
        if is_derived(id):
            continue
        if "component" in (draft.get(id) or ()):
            stale[id] = None
        elif old and "component" in old:
            draft.adopt(dict.fromkeys(instances.layers_shown(draft, id)))
        stale |= dict.fromkeys(_filled_or_emptied(draft, old, draft.get(id)))
    seen: set[str] = set()
    starts = [*draft.written, *(stored_parent(old) for old in draft.written.values() if old and "place" in old)]
    mains = instances.mains_around(draft, starts, seen) | {id for id, old in draft.written.items() if is_main(old)}
    while mains:
        users = [id for id in draft.ids("instance") if not mains.isdisjoint(instances.components_shown(draft[id]))]
        stale |= dict.fromkeys(users)
        mains = instances.mains_around(draft, users, seen)
    room = MAX_NODES - draft.count("node")
    for id in stale:
        room -= _expand(draft, id, room, strict)
    if draft.count("slotted"):
        _rescue_content(draft, stale, strict)
        repoint_all(draft, lambda id: shown_instead(draft, id))


def _filled_or_emptied(draft: Draft, old: Record | None, new: Record | None) -> list[str]:
    """The instances whose slots a node has entered or left, since a fallback shows only in an empty slot."""
    before, after = (record["place"][0] if record and "place" in record else "" for record in (old, new))
    roots = (parent.partition("~")[0] for parent in (before, after) if is_derived(parent) and before != after)
    return [root for root in roots if "component" in (draft.get(root) or ())]


def _rescue_content(draft: Draft, rebuilt: Iterable[str], strict: bool) -> None:
    """Move out the content of slots that the main has, but that do not show, as in another slot's fallback."""
    content = (each for id in rebuilt for each in draft.slot_content(id))
    if homeless := [each for each in content if draft[each]["place"][0] not in draft]:
        move_out(draft, draft, homeless)
        _follow_mains(draft, strict)


def _expand(draft: Draft, id: str, room: int, strict: bool) -> int:
    """Rebuild the layers of one instance. Returns the number of nodes that this added."""
    old = [id, *instances.layers_shown(draft, id)]
    around = tuple(up for up in draft.lineage(id)[1:] if is_main(draft[up]))
    new = {id: {**instances.stored_form(draft[id]), "type": "box"}}
    try:
        if is_main(draft.get(draft[id]["component"])):
            new = dict(islice(instances.expand(draft, id, draft[id], around), max(room, 0) + len(old) + 1))
    except instances.RecursiveError as error:
        if strict:
            raise ToolError(RECURSIVE_COMPONENT(name=draft[error.args[0]]["name"])) from None
    if len(new) - len(old) > max(room, 0):
        raise ToolError(f"The instances would pass the limit of {MAX_NODES:,} nodes.", fix="Nest fewer of them.")
    draft.adopt({member: None for member in old if member not in new})
    for member, record in new.items():
        now = draft.get(member) or {}
        if now != record or not same(now.get("style.rawCss"), record.get("style.rawCss")):
            draft.put(member, record)
    return len(new) - len(old)


def _follow_variables(draft: Draft) -> None:
    """Give each bound field the value of its variable."""

    def reaches_others(id: str, old: Record | None) -> bool:
        new = draft.get(id)
        if any(each and (each["kind"] != "node" or "modal" in indexes_of(id, each)) for each in (old, new)):
            return True
        return bool(old and new and old["place"] != new["place"])

    if any(reaches_others(*each) for each in draft.written.items()):
        bound = list(draft.ids("bound"))
    else:
        bound = [id for id in draft.written if (record := draft.get(id)) and "bound" in indexes_of(id, record)]
    for id in bound:
        record, modes = draft[id], variables.modes_at(draft, id)
        for field in variables.BOUND_FIELDS:
            name = record.get(f"bindings.{field}")
            variable = draft.get(variables.variable_id(name)) if name else None
            if variable:
                value = variables.resolved(draft, variable, modes)
                if field == "visible":
                    record = patched(record, {"visible": None if value else False})
                elif record["type"] == "text" and record.get("text") != str(value):
                    runs = runs_for(record["runs"], str(value)) if is_formatted(record.get("runs")) else None
                    # A layer of an instance has its main's runs again after each edit, so ask what it showed before.
                    if runs is None and is_formatted((draft.base.get(id) or {}).get("runs")):
                        draft.warnings.append(FORMATTING_DROPPED(id=id, name=record["name"], variable=name))
                    record = patched(record, {"text": str(value), "runs": runs})
        if record != draft[id]:
            draft.put(id, record)


@derived_fields
def _bound_fields(records: Records, record: Record) -> Iterator[str]:
    if "bindings.text" in record:
        yield from ("text", "runs")
    if "bindings.visible" in record:
        yield "visible"
