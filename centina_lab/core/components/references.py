"""Declares what an instance refers to: its main component, the layers that it overrides, and its slots."""

from __future__ import annotations

from centina_lab.core.model.derived import detach_users
from centina_lab.core.model.document import Records
from centina_lab.core.model.instances import is_derived, overridden_layer
from centina_lab.core.model.messages import MessageType, name_some
from centina_lab.core.model.records import OVERRIDES, PROPS, Record
from centina_lab.core.model.references import Link, OnDelete, Reference, declare_references
from centina_lab.core.model.slots import rehome_content
from centina_lab.core.model.targets import INSTANCE_LAYER, MAIN, NODE, SLOT

INSTANCES_DETACHED = MessageType(
    "instances-detached",
    agent="Components went, and their instances were detached: {names}.",
    person="The instances of {names} are now ordinary layers that look the same. Undo brings the component back.",
)
OVERRIDES_DROPPED = MessageType(
    "overrides-dropped",
    agent="Overrides went with their layers, in the instances {names}.",
    person="Changes to {names} went with the layers that they were made on. Undo brings them back.",
)


def _names(records: Records, ids: list[str]) -> str:
    return name_some((records[id]["name"] for id in ids if id in records), quotes="")


def _overridden_layer(id: str, record: Record, field: str) -> list[str]:
    layer = overridden_layer(id, field)
    return [] if layer == id else [layer]


def _swapped_in(id: str, record: Record, field: str) -> list[str]:
    value = record[field]
    return [value["component"]] if isinstance(value, dict) and "component" in value else []


def _slot_filled(id: str, record: Record, field: str) -> list[str]:
    return list(filter(is_derived, record["place"][:1]))


def _detached(before: Records, links: list[Link]) -> str:
    return INSTANCES_DETACHED(names=_names(before, [link.key for link in links]))


def _dropped(before: Records, links: list[Link]) -> str:
    return OVERRIDES_DROPPED(names=_names(before, [link.id for link in links]))


declare_references(
    Reference(
        "node", "component", MAIN, detach_users, "it has instances", index="instance", required=True, warning=_detached
    ),
    Reference(
        "node",
        PROPS,
        MAIN,
        detach_users,
        "an instance shows it",
        keys=_swapped_in,
        index="instance",
        required=True,
        warning=_detached,
    ),
    Reference(
        "node", "place", SLOT, rehome_content, "it has content", keys=_slot_filled, index="slotted", required=True
    ),
    Reference("node", "optionGrid", NODE, OnDelete.CLEAR, "it has a grid of options", index="option grid"),
    Reference(
        "node",
        OVERRIDES,
        INSTANCE_LAYER,
        OnDelete.CLEAR,
        "an instance overrides it",
        keys=_overridden_layer,
        index="instance",
        warning=_dropped,
    ),
)
