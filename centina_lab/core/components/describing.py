"""Says what a node has to do with props, options and slots, for a reply."""

from __future__ import annotations

from typing import Any

from centina_lab.core.components.values import describe_props, shown_slots, shown_values
from centina_lab.core.model.document import Records
from centina_lab.core.model.instances import is_derived, is_main, slots_of
from centina_lab.core.model.options import condition_text, differences_of
from centina_lab.core.model.records import group_of


def describe_node(records: Records, id: str) -> dict[str, Any]:
    """The keys that a main, an instance or one of their layers has beside its fields."""
    record = records[id]
    keys: dict[str, Any] = {}
    if is_main(record):
        keys |= {"props": describe_props(records, id), "slots": list(slots_of(records, id))}
    elif "component" in record:
        keys |= {"props": shown_values(records, id), "slots": shown_slots(records, id)}
    if is_derived(id) and (bindings := group_of(records.get(id.rpartition("~")[2]) or {}, "fromProp")):
        keys["fromProp"] = bindings
    if differences := differences_of(record):
        keys["options"] = {condition_text(condition): list(fields) for condition, fields in differences.items()}
    return keys
