"""Shows a main with the values of its props, and stores the edits that tools make to what it shows.

In a draft, a main's layer has the fields that it shows, and `UNRESOLVED` holds the stored ones. So every tool edits
the option that is on the canvas, and none has to know of options.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import count
from typing import Any

from centina_lab.core.model import options, props
from centina_lab.core.model.document import Draft, Records
from centina_lab.core.model.instances import (
    UNRESOLVED,
    is_derived,
    is_main,
    is_own,
    main_of,
    own_layers,
    stored_form,
    stored_members,
    with_stored_fields,
)
from centina_lab.core.model.kinds import unit_of
from centina_lab.core.model.merge_units import same
from centina_lab.core.model.messages import MessageType, name_some
from centina_lab.core.model.records import FROM_PROP, OPTIONS, OVERRIDES, PROPS, Record, patched

_OF_A_MAIN = (OPTIONS, FROM_PROP)
_VARYING_GROUPS = ("layout.", "flex.", "grid.", "style.", "textStyle.", "attrs.", "bindings.", PROPS, OVERRIDES)
_VARYING_FIELDS = frozenset({"clipsContent", "variants", "visible", "text", "runs", "modes", "component", "crop"})

LEFT_ITS_COMPONENT = MessageType(
    "left-its-component",
    agent="These layers left their component, and lost their options, bindings and slots: {names}.",
    person="{names} left the component, and so no longer follows its props. Undo puts it back.",
)
NO_LONGER_BOUND = MessageType(
    "no-longer-bound",
    agent="{name!r} ({id}) was edited, and no longer follows the prop {prop!r}.",
    person="“{name}” was edited, and no longer follows the prop “{prop}”. Undo links them again.",
)


def can_vary(field: str) -> bool:
    """Whether a field can differ between options."""
    return field in _VARYING_FIELDS or field.startswith(_VARYING_GROUPS) or options.describes_text(field)


def show_mains(draft: Draft, mains: Iterable[str]) -> None:
    """Give the layers of some mains the fields that they show."""
    for main in mains:
        if "componentProps" not in draft[main] and "componentProps" not in (draft.written.get(main) or ()):
            continue
        listed, values = props.props_of(draft[main]), props.shown_on_canvas(draft[main])
        is_edited_in_option = bool(options.condition_for(listed, values))
        for id in own_layers(draft, main):
            stored = stored_form(draft[id])
            shown = options.resolved(stored, listed, values)
            changes = {name: shown.get(name) for name in _differing(stored, shown) if not name.startswith(_OF_A_MAIN)}
            # A variable that only this option binds will write these fields, and must not change the stored ones.
            bound = (name for name in list(changes) if name.startswith("bindings."))
            changes |= {field: shown.get(field) for name in bound for field in unit_of(name)}
            record = patched(stored, changes)
            if changes or is_edited_in_option:
                record[UNRESOLVED] = {name: stored.get(name) for name in changes}
            record = with_stored_fields(draft[id], record)
            if _differing(record, draft[id]):
                draft.put(id, record)


def show_stored_forms(draft: Draft) -> None:
    """Give layers their stored fields again, where a change has taken them out of a main that has props."""
    for id in _moved(draft):
        main = main_of(draft, id) if UNRESOLVED in draft[id] else None
        if UNRESOLVED in draft[id] and not (main and "componentProps" in draft[main]):
            draft.put(id, with_stored_fields(draft[id], stored_form(draft[id])))


def store_main_edits(draft: Draft) -> None:
    """Store each write to a main's layer in the option that the main shows, or as the default of a bound prop."""
    _follow_arrivals(draft)
    if not (draft.count("with props") or draft.base.count("with props")):
        return
    for id, old in list(draft.written.items()):
        new = draft.get(id)
        # A write that takes `UNRESOLVED` away gives stored fields.
        if not old or not new or is_derived(id) or (UNRESOLVED in old) != (UNRESOLVED in new):
            continue
        main = main_of(draft, id) if new["kind"] == "node" else None
        if main is None or ("component" in old) != ("component" in new):
            continue
        edited = {name: new.get(name) for name in _differing(old, new) if _is_edit(draft, id, name)}
        if edited and "componentProps" in draft[main]:
            draft.edited_mains.add(main)
        if edited and _is_marked(new):
            earlier = stored_form(old)
            layer = patched(stored_form(new), {name: earlier.get(name) for name in edited})
            draft.put(id, with_stored_fields(new, layer))
            edit_layer(draft, main, id, edited, props.shown_on_canvas(draft[main]))


def _is_edit(draft: Draft, id: str, field: str) -> bool:
    record = draft[id]
    if not can_vary(field):
        return False
    return not is_own(field) if is_main(record) else "component" not in record or is_own(field)


def edit_layer(draft: Draft, main: str, id: str, fields: Mapping[str, Any], values: props.Values) -> None:
    """Make a main's layer have some fields when it shows these values. `None` clears a field."""
    layer = with_default_words(stored_form(draft[id]), draft[main])
    fields = dict(fields)
    listed = props.props_of(draft[main])
    if "text" not in fields and options.in_option(layer, listed, values).get("text") == layer.get("text"):
        # What describes words belongs where those words are stored.
        described = [name for name in fields if options.describes_text(name) and name != "bindings.text"]
        layer = patched(layer, {name: fields.pop(name) for name in described})
    for field, binding in props.bindings_of(layer).items():
        prop = props.prop_named(draft[main], binding.prop)
        takes_variable = fields.get(f"bindings.{field}") is not None
        if prop is None or not (field in fields or takes_variable):
            continue
        value = None if takes_variable else props.value_behind(prop, binding, field, fields[field])
        if value is None:
            layer = patched(layer, {FROM_PROP + field: None})
            draft.warnings.append(NO_LONGER_BOUND(id=id, name=layer["name"], prop=prop["name"]))
        elif field != "style.fills":
            unit = ("text", "runs") if field == "text" else (field,)
            layer = patched(layer, {name: fields.pop(name, None) for name in unit})
        if value is not None:
            set_default(draft, main, prop, value)
    if "text" in fields:
        fields.setdefault("runs", None)
    layer = options.with_edit(layer, listed, values, fields)
    if id == main:
        layer = patched(layer, {name: draft[main].get(name) for name in ("componentProps", "componentShows")})
    draft.put(id, with_stored_fields(draft[id], layer))


def set_default(draft: Draft, main: str, prop: props.Prop, value: props.Value) -> None:
    """Make a main show another value of a prop: by choosing that option, or else as the prop's default."""
    chosen = draft[main].get("componentShows", {})
    if prop["type"] == "choice" or prop["name"] in chosen:
        draft.update(main, {"componentShows": {**chosen, prop["name"]: value}})
    elif prop["type"] != "swap":
        listed = [{**each, "default": value} if each == prop else each for each in props.props_of(draft[main])]
        draft.update(main, {"componentProps": listed})


def with_default_words(layer: Record, main: Record) -> Record:
    """A stored layer that has its prop's default words, so that what describes them holds where they show."""
    binding = props.bindings_of(layer).get("text")
    return patched(layer, props.bound_fields(layer, "text", binding, props.values_of(main))) if binding else layer


def _follow_arrivals(draft: Draft) -> None:
    """A layer that is copied or moved out of its main keeps its look. A second slot of one name gets another name."""
    left = []
    for id in _moved(draft):
        record = draft[id]
        if not _is_marked(record) and "slot" not in record:
            continue
        main = main_of(draft, id)
        earlier = main_of(draft.base, id) if id in draft.base and draft.written.get(id, record) else None
        if main is None or (earlier not in (None, main) and id != main and earlier in draft):
            draft.put(id, outside_main(record))
            if earlier and any(name != UNRESOLVED for name in filter(_belongs_to_main, record)):
                left.append(record["name"])
        elif "slot" in record and earlier is None:
            taken = {draft[each].get("slot") for each in own_layers(draft, main) if each != id}
            names = (f"{record['slot']}-{number}" for number in count(2))
            if record["slot"] in taken:
                draft.update(id, {"slot": next(name for name in names if name not in taken)})
    if left:
        draft.warnings.append(LEFT_ITS_COMPONENT(names=name_some(left)))


def _moved(draft: Draft) -> list[str]:
    """The stored nodes that are new, and those that may be in another main than before."""
    moved: list[str] = []
    for id, old in draft.written.items():
        new = draft.get(id)
        if new is None or new["kind"] != "node" or is_derived(id):
            continue
        if old is None:
            moved.append(id)
        elif is_main(old) != is_main(new) or (old["place"][0] != new["place"][0] and _may_have_mains(draft)):
            moved += stored_members(draft, id)
    return moved


def _may_have_mains(draft: Draft) -> bool:
    return bool(draft.count("component") or draft.base.count("component"))


def outside_main(layer: Record) -> Record:
    """A layer as it shows, without the options, bindings and slot that only a main can give a meaning."""
    return {name: value for name, value in layer.items() if not _belongs_to_main(name)}


def _belongs_to_main(field: str) -> bool:
    return field in ("slot", UNRESOLVED) or field.startswith(_OF_A_MAIN)


def _is_marked(record: Record) -> bool:
    return UNRESOLVED in record or any(name.startswith(_OF_A_MAIN) for name in record)


def _differing(one: Record, other: Record) -> list[str]:
    return [name for name in {**one, **other} if not same(one.get(name), other.get(name))]


def sampled_main(records: Records, instance: str) -> str | None:
    """The main whose option an instance stands for, if it is in that main's grid of options."""
    main: str = records[instance]["component"]
    cell = records.get(records[instance]["place"][0]) or {}
    is_sample = cell.get("optionGrid") == main and main in records
    return main if is_sample and "library" not in records[records.page_of(main)] else None
