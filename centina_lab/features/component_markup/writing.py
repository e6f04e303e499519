"""Makes a main from a component's layers, or merges them into the main that has its name."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from centina_lab.core.components.fields import merge_props
from centina_lab.core.components.prop_editing import PropChange, follow_in_instances
from centina_lab.core.model.derived import derive_stored
from centina_lab.core.model.instances import stored_form, stored_members, with_stored_fields
from centina_lab.core.model.props import Prop, props_of
from centina_lab.core.model.records import patched
from centina_lab.features.importer.html import Imported
from centina_lab.features.live.memory import Generation, recall, remember
from centina_lab.features.live.rerun import Outcome
from centina_lab.features.live.tree import GeneratedPart, parts_of
from centina_lab.features.live.writing import write_keyed
from centina_lab.plugins import Call, Draft, Record

_NOT_FROM_MARKUP = ("layout.x", "layout.y", "layout.constraints", "spaceBefore", "locked")
"""Fields of a main's top that say where and how it is on the canvas."""
_OF_THE_MAIN = ("componentKey", "componentDescription", "componentShows")


def write_main(call: Call, imported: Imported, key: str, main: str | None, parent: str) -> Outcome:
    """Write a component's layers, as a new main in `parent` or over `main`. Edits to that are kept, as in a rerun."""
    draft = call.draft
    fresh = _tree(imported.nodes, imported.named, key)
    props = props_of(fresh.fields)
    if main:
        props = _prepare_update(draft, main, key, props)
    outcome = write_keyed(call, _memory_key(key), [fresh], parent)
    [main] = outcome.roots
    outcome.conflicts = [each for each in outcome.conflicts if each["field"] != "componentProps"]
    draft.update(main, {"componentKey": key, "componentProps": props or None})
    derive_stored(draft)
    return outcome


def _memory_key(component_key: str) -> str:
    return f"component:{component_key}"


def _tree(layers: Mapping[str, Record], named: Collection[str], key: str) -> GeneratedPart:
    [top] = parts_of(layers, named)
    top.fields = patched(top.fields, dict.fromkeys((*_NOT_FROM_MARKUP, *_OF_THE_MAIN, "attrs.data-key")))
    top.layer = key  # The top stays the same node, whatever else changes.
    return top


def _prepare_update(draft: Draft, main: str, key: str, fresh: list[Prop]) -> list[Prop]:
    """Get a main and its instances ready for new layers. Returns its props, with those added by hand."""
    stored = {id: stored_form(draft[id]) for id in stored_members(draft, main)}
    last = recall(draft, _memory_key(key))
    if last is None or [part.id for part in last.roots] != [main]:
        # It was made by hand, so all of it gives way. Layers that correspond keep their ids, and so their overrides.
        last = Generation([_tree(stored, stored, key)], None)
        remember(draft, _memory_key(key), last)
    current = props_of(draft[main])
    merged: list[Prop] = merge_props(props_of(last.roots[0].fields), fresh, current)[0] or []
    by_name = {prop["name"]: prop for prop in merged}
    for old in current:
        if by_name.get(old["name"]) != old:
            follow_in_instances(draft, main, PropChange(old, by_name.get(old["name"])))
    draft.adopt({id: with_stored_fields(draft[id], record) for id, record in stored.items()})
    return merged
