"""Checks the values that callers give to props, and describes props for replies."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NotRequired

from typing_extensions import TypedDict

from centina_lab.core.components.names import TAG_PREFIX, loose, spelling_of
from centina_lab.core.model.document import Draft, Records
from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.instances import (
    is_main,
    layers_shown,
    override,
    overrides_of,
    own_layers,
    slots_of,
    stored_form,
)
from centina_lab.core.model.messages import MessageType, name_some
from centina_lab.core.model.options import in_option
from centina_lab.core.model.overriding import prop_field
from centina_lab.core.model.props import (
    Binding,
    Prop,
    PropType,
    Value,
    bindings_of,
    default_of,
    image_value,
    names_of,
    plain,
    props_of,
    values_of,
)
from centina_lab.core.model.records import CLEARED, PROPS, Record, patched
from centina_lab.core.model.values import brief, did_you_mean
from centina_lab.core.workspace.call import Call
from centina_lab.core.workspace.hooks import picture_loader

_RAW_CSS = "style.rawCss"

Given = str | bool | int | float
"""A prop's value as a caller gives it. A number stands for its digits."""

NO_SUCH_PROP = MessageType(
    "no-such-prop",
    agent="{component!r} has no prop {given}.",
    fix="{near}Its props are: {valid}.",
    person="“{component}” has no prop {given}. Its props are: {valid}.",
)
NO_SUCH_OPTION = MessageType(
    "no-such-option",
    agent="The prop {prop!r} has no option {given}.",
    fix="{near}Its options are: {valid}.",
    person="The prop “{prop}” has no option {given}. Its options are: {valid}.",
)
NO_SUCH_SLOT = MessageType(
    "no-such-slot",
    agent="{component!r} has no slot {given}.",
    fix="{near}Its slots are: {valid}.",
    person="“{component}” has no slot {given}. Its slots are: {valid}.",
)
HAS_NO_OPTIONS = MessageType(
    "has-no-options",
    agent="The prop {prop!r} is not a choice or a switch, so it has no options.",
    person="The prop “{prop}” is not a choice or a switch, so it has no options.",
)
WRONG_VALUE = MessageType(
    "wrong-prop-value",
    agent="The prop {prop!r} takes {wanted}, and not {given}.",
    fix="{near}",
    person="The prop “{prop}” takes {wanted}, and not {given}. {near}",
)


class PropInfo(TypedDict):
    """One prop of a component. The default of an image is its address, and that of a swap a component's id."""

    type: PropType
    default: str | bool
    options: NotRequired[list[str]]


def _choices(given: str, valid: list[str]) -> dict[str, str]:
    """The facts of a message about a name that is not among the valid ones."""
    return {"given": brief(given), "near": did_you_mean(given, valid), "valid": ", ".join(valid) or "none"}


def find_prop(main: Record, name: str, path: str) -> Prop:
    """Find a main's prop by its name, in any spelling."""
    by_name = {prop["name"]: prop for prop in props_of(main)}
    found = spelling_of(name, by_name)
    if found is None:
        raise ToolError(NO_SUCH_PROP(component=main["name"], **_choices(name, list(by_name))), path=path)
    return by_name[found]


def find_option(prop: Prop, given: Given, path: str) -> str:
    """Find an option of a choice by its name, in any spelling."""
    options = prop.get("options", [])
    found = spelling_of(as_text(given), options)
    if found is None:
        raise ToolError(NO_SUCH_OPTION(prop=prop["name"], **_choices(as_text(given), options)), path=path)
    return found


def find_slot(records: Records, main: str, name: str, path: str) -> str:
    """Find the layer of a main's slot by the slot's name, in any spelling."""
    slots = slots_of(records, main)
    found = spelling_of(name, slots)
    if found is None:
        raise ToolError(NO_SUCH_SLOT(component=records[main]["name"], **_choices(name, list(slots))), path=path)
    return slots[found]


def find_binding(main: Record, binding: Binding, path: str) -> Binding:
    """Check that a binding names a main's prop and its options, and give it in their own spelling."""
    prop = find_prop(main, binding.prop, path)
    if prop["type"] == "switch" and binding.options in (("true",), ("false",)):
        return Binding(prop["name"], (), binding.negated == (binding.options == ("true",)))
    return Binding(prop["name"], tuple(find_option(prop, each, path) for each in binding.options), binding.negated)


def mains_by_name(records: Records) -> dict[str, str]:
    """Each main under its loose name. The document's own come before those of libraries."""
    ids = sorted(records.ids("component"), key=lambda id: ("library" not in records[records.page_of(id)], id))
    return {loose(records[id]["name"]): id for id in ids}


def main_called(records: Records, text: str) -> str | None:
    """The main with this id, key, name or tag."""
    if is_main(records.get(text)):
        return text
    by_key = next((id for id in records.ids("component") if records[id]["componentKey"] == text), None)
    by_name = mains_by_name(records)
    return by_key or by_name.get(loose(text)) or by_name.get(loose(text.removeprefix(TAG_PREFIX)))


def as_text(given: Given) -> str:
    """A value as words. A whole number has no decimals."""
    if isinstance(given, bool):
        return str(given).lower()
    return str(int(given)) if isinstance(given, float) and given.is_integer() else str(given)


async def stored_value(call: Call, prop: Prop, given: Given, path: str) -> Value:
    """Check a value for a prop, and give it as it is stored. A picture's file is stored with the document."""
    if prop["type"] == "image" and isinstance(given, str) and given:
        for load in picture_loader:
            given = await load(call, given, path)
        call.check()
    return checked_value(call.draft, prop, given, path)


def checked_value(records: Records, prop: Prop, given: Given, path: str) -> Value:
    """As `stored_value`, for a caller whose pictures have their final addresses."""
    text = as_text(given)
    if prop["type"] == "choice":
        return find_option(prop, given, path)
    if prop["type"] == "switch":
        if text.lower() not in ("true", "false"):
            raise _wrong(prop, "true or false", given, path)
        return text.lower() == "true"
    if isinstance(given, bool):
        raise _wrong(prop, {"text": "words", "image": "a picture", "swap": "a component"}[prop["type"]], given, path)
    if prop["type"] == "text":
        return text
    if prop["type"] == "image":
        return image_value(text)
    main = main_called(records, text)
    if main is None:
        names = sorted(records[id]["name"] for id in records.ids("component"))
        raise _wrong(prop, "a component", given, path, f"{did_you_mean(text, names)}There are {name_some(names)}.")
    return {"component": main}


def _wrong(prop: Prop, wanted: str, given: Given, path: str, near: str = "") -> ToolError:
    return ToolError(WRONG_VALUE(prop=prop["name"], wanted=wanted, given=brief(given), near=near), path=path)


async def stored_values(call: Call, main: Record, given: Mapping[str, Given | None], path: str) -> dict[str, Any]:
    """Check values for a main's props, and give them as they are stored, by name. `None` stays."""
    values: dict[str, Value | None] = {}
    for name, value in given.items():
        prop = find_prop(main, name, f"{path}.{name}")
        values[prop["name"]] = None if value is None else await stored_value(call, prop, value, f"{path}.{name}")
    return values


async def make_prop(
    call: Call, name: str, type: PropType, listed: list[str] | None, default: Given | None, path: str
) -> Prop:
    """Make a prop from a caller's description of it."""
    prop: Prop = {"name": name, "type": type}
    if type == "choice":
        prop["options"] = listed or []
        if default is not None:
            first = find_option(prop, default, path)
            prop["options"] = [first, *(each for each in prop["options"] if each != first)]
    elif listed is not None:
        raise ToolError(HAS_NO_OPTIONS(prop=name), path=path)
    elif type != "swap":
        stored: Any = default_of(prop) if default is None else await stored_value(call, prop, default, path)
        prop["default"] = stored
    return prop


def set_values(draft: Draft, instance: str, values: Mapping[str, Value | None]) -> None:
    """Set props of an instance, or of one nested in it. An override that would hide a new value goes."""
    root = instance.partition("~")[0]
    listed = props_of(draft[draft[instance]["component"]])
    former = (name for prop in listed if prop["name"] in values for name in names_of(listed, prop)[1:])
    fields: dict[str, Any] = {prop_field(draft, instance, name): values.get(name) for name in (*former, *values)}
    for layer, field in _fields_bound_to(draft, instance, set(values)):
        hiding = ("text", "runs", "bindings.text") if field == "text" else (field,)
        fields = dict.fromkeys(override(layer.partition("~")[2], name) for name in hiding) | fields
    draft.update(root, _raw_css_following(draft, root, fields) | fields)


def _raw_css_following(records: Records, root: str, fields: Mapping[str, Any]) -> dict[str, Any]:
    """An instance's overrides of raw CSS, for its new props.

    Such an override holds all of a layer's declarations. Those that only repeat the old option's give way to the new's.
    """
    instance = records[root]
    main = records[instance["component"]]
    options = [values_of(main, each) for each in (instance, patched(instance, fields))]
    followed = {}
    for path, field, own in overrides_of(instance):
        source = records.get(path or instance["component"])
        if field != _RAW_CSS or own == CLEARED or source is None or "component" in source:
            continue
        old, new = (in_option(stored_form(source), props_of(main), each).get(field, {}) for each in options)
        if old != new:
            untouched = {name: value for name, value in new.items() if own.get(name) == old.get(name)}
            changed = {name: value for name, value in own.items() if value != old.get(name)}
            followed[override(path, field)] = untouched | changed
    return followed


def _fields_bound_to(records: Records, instance: str, names: set[str]) -> list[tuple[str, str]]:
    """The layers of an instance, each with a field that it takes from one of these props."""
    main = records[instance]["component"]
    found = []
    for source in own_layers(records, main):
        layer = instance if source == main else f"{instance}~{source}"
        for field, binding in bindings_of(records[source]).items():
            if binding.prop in names:
                found.append((layer, field))
                if field.startswith(PROPS) and layer in records:
                    found += _fields_bound_to(records, layer, {field.removeprefix(PROPS)})
    return found


def default_swap(records: Records, main: str, name: str) -> str:
    """The id of the main that a swap shows unless it is set. It is empty if no layer is bound to the prop."""
    for id in own_layers(records, main):
        layer = stored_form(records[id])
        for field, binding in bindings_of(layer).items():
            if binding != Binding(name) or not is_main(records.get(layer.get("component", ""))):
                continue
            if field == "component" or field in layer:
                return str(plain(layer[field]))
            if field.startswith(PROPS):
                return default_swap(records, layer["component"], field.removeprefix(PROPS))
    return ""


def shown_values(records: Records, instance: str) -> dict[str, str | bool]:
    """The value of every prop of an instance, as callers give them."""
    main = records[instance]["component"]
    record = records.get(main) or {}
    values = values_of(record, records[instance])
    names = (prop["name"] for prop in props_of(record))
    return {name: plain(values[name]) if name in values else default_swap(records, main, name) for name in names}


def describe_props(records: Records, main: str) -> dict[str, PropInfo]:
    """Describe a main's props, in order, for a reply."""
    described: dict[str, PropInfo] = {}
    for prop in props_of(records[main]):
        name = prop["name"]
        default = default_swap(records, main, name) if prop["type"] == "swap" else plain(default_of(prop))
        described[name] = {"type": prop["type"], "default": default}
        if prop["type"] == "choice":
            described[name]["options"] = prop.get("options", [])
    return described


def shown_slots(records: Records, instance: str) -> dict[str, str]:
    """The layers of an instance that take content, by the names of their slots."""
    return {records[id]["slot"]: id for id in layers_shown(records, instance) if "slot" in records[id]}
