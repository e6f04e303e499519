"""Stores the edits that tools make to the layers of instances: as overrides, or as the values of bound props."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from centina_lab.core.model import props
from centina_lab.core.model.document import Draft, Records
from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.formatting import is_formatted
from centina_lab.core.model.instances import (
    is_derived,
    is_main,
    is_own,
    nested_field,
    override,
    slots_of,
    stored_form,
    with_stored_fields,
)
from centina_lab.core.model.main_edits import can_vary, edit_layer, sampled_main, set_default
from centina_lab.core.model.merge_units import same
from centina_lab.core.model.messages import MessageType, name_some
from centina_lab.core.model.records import CLEARED, OVERRIDES, PROPS, Record, patched
from centina_lab.core.model.targets import SLOT

Written = Mapping[str, Record | None]
"""What each record was before it was written."""

_DETACH = "Change its main component, hide the layer, or use detach_instance first."

NOT_A_SLOT = MessageType(
    "not-a-slot",
    agent="{name!r} is an instance or in one, and takes nodes only in its slots.",
    fix="They are {slots}.",
    person="“{name}” is part of a component. Put layers into one of its slots: {names}.",
)


def store_overrides(draft: Draft, written: Written) -> None:
    """Turn writes to the layers of instances into overrides, and refuse those that no override can express."""
    for id, old in written.items():
        new, (root, _, path) = draft.get(id), id.partition("~")
        instance = draft.get(root)
        if new and "place" in new and not path and (old is None or old["place"] != new["place"]):
            _check_parent(draft, new["place"][0])
        if instance is None or "component" not in instance:
            if path and new and instance is None:
                raise ToolError(f"{new['name']!r} cannot leave its instance.", fix=_DETACH)
            continue
        if path and old and (new is None or new["place"] != old["place"]):
            if _is_displaced(draft, written, old):
                continue
            raise ToolError(f"{old['name']!r} is part of an instance, and cannot be moved or deleted.", fix=_DETACH)
        if old and new and (path or "component" in old):
            _override(draft, id, old, new)


def _check_parent(draft: Draft, parent: str) -> None:
    if not is_derived(parent) and "component" not in (draft.get(parent) or ()):
        return
    if SLOT.supports(draft, parent):
        return
    root = parent.partition("~")[0]
    name = (draft.get(parent) or draft[root])["name"]
    main = draft[root].get("component", "")
    slots = slots_of(draft, main) if is_main(draft.get(main)) else {}
    if not slots:
        raise ToolError(f"{name!r} is an instance or in one, and takes no nodes.", fix=_DETACH)
    listed = ", ".join(f"{slot!r} ({root}~{layer})" for slot, layer in slots.items())
    raise ToolError(NOT_A_SLOT(name=name, slots=listed, names=name_some(slots)))


def _is_displaced(draft: Draft, written: Written, layer: Record) -> bool:
    """Whether a layer is the fallback of a slot that has content, and so is about to go anyway."""
    parent = layer["place"][0]
    while is_derived(parent):
        if not all(map(is_derived, draft.children(parent))):
            return True
        parent = (written.get(parent) or draft[parent])["place"][0]
    return False


def _override(draft: Draft, id: str, old: Record, new: Record) -> None:
    """Store the difference between two versions of an instance's layer."""
    root, _, path = id.partition("~")
    changed = {name for name in {**old, **new} if not same(old.get(name), new.get(name))}
    changed = {name for name in changed if not (name.startswith(OVERRIDES) if path else is_own(name))}
    if changed & {"text", "runs", "bindings.text"}:
        changed |= {"text", "runs"}
    if "bindings.visible" in changed:
        changed.add("visible")
    fields = {override(path, name): new.get(name, CLEARED) for name in changed}
    if draft.sets_props and changed.isdisjoint(("bindings.text", "bindings.visible")):
        fields |= _as_props(draft, id, old, new, changed)
    store_in_instance(draft, root, fields)


def _as_props(records: Records, id: str, old: Record, new: Record, changed: set[str]) -> dict[str, Any]:
    """The fields that set the props behind a layer's edited fields, and that take the place of their overrides."""
    owner, _, layer = id.rpartition("~")
    path = id.partition("~")[2]
    # The top of a nested instance is a layer of two mains.
    sources = [(id, old["component"])] if "component" in old else []
    sources += [(owner, layer)] if owner else []
    fields: dict[str, Any] = {}
    for instance, source in sources:
        main = records.get(records[instance].get("component", "")) or {}
        for field, binding in props.bindings_of(records.get(source) or {}).items():
            prop = props.prop_named(main, binding.prop)
            value = props.value_behind(prop, binding, field, new.get(field)) if prop and field in changed else None
            if value is None:
                continue
            fields[prop_field(records, instance, binding.prop)] = value
            bound = props.bound_fields(old, field, binding, {binding.prop: value})
            if field == "text":
                if not is_formatted(new.get("runs")) or bound.get("runs") == new["runs"]:
                    fields |= dict.fromkeys((override(path, "text"), override(path, "runs")))
            elif bound.get(field) == new.get(field):
                fields[override(path, field)] = None
    return fields


def prop_field(records: Records, instance: str, name: str) -> str:
    """The field of the outermost instance that sets a prop of it, or of one nested in it."""
    while is_derived(instance):
        owner, _, layer = instance.rpartition("~")
        binding = props.bindings_of(records[layer]).get(PROPS + name)
        if binding is None or binding.is_test:
            return override(instance.partition("~")[2], PROPS + name)
        instance, name = owner, binding.prop
    return PROPS + name


def store_in_instance(draft: Draft, root: str, fields: Mapping[str, Any]) -> None:
    """Set overrides and props of an instance. One in a grid of options passes them on to its option of the main."""
    main = sampled_main(draft, root) if fields else None
    if main is None:
        draft.update(root, fields)
        return
    values = props.values_of(draft[main], draft[root])
    by_layer: dict[str, dict[str, Any]] = {}
    for name, value in fields.items():
        prop = props.prop_named(draft[main], name.removeprefix(PROPS))
        if prop and (name in draft[root] or props.choices_of(prop)):
            draft.update(root, {name: value})
        elif prop and value is not None:
            set_default(draft, main, prop, value)
        elif value is not None:
            path, _, field = name.removeprefix(OVERRIDES).partition(":")
            layer, _, rest = path.partition("~")
            field = nested_field(rest, field) if layer and "component" in draft[layer] else field
            is_cleared = value == CLEARED and not field.startswith(OVERRIDES)
            by_layer.setdefault(layer or main, {})[field] = None if is_cleared else value
    for layer, edited in by_layer.items():
        shared = {name: edited.pop(name) for name in list(edited) if not can_vary(name)}
        draft.put(layer, with_stored_fields(draft[layer], patched(stored_form(draft[layer]), shared)))
        edit_layer(draft, main, layer, edited, values)
