"""What an instance stores, and the nodes that follow from that and from its main component.

A main is a node with a `componentKey`. An instance stores its place, the `component` that it shows, its `props`, and
`overrides.<path>:<field>`. The path is empty for its own top node, else a main's node id, with `~` into nested
instances. The node at that path has the id `<instance>~<path>`, and is never stored.
"""

from __future__ import annotations

import re
import zlib
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import orjson

from centina_lab.core.model.kinds import inner_name
from centina_lab.core.model.options import resolved, with_changes
from centina_lab.core.model.props import props_of, values_of
from centina_lab.core.model.records import CLEARED as CLEARED
from centina_lab.core.model.records import FROM_PROP, OPTIONS, OVERRIDES, PROPS, Record, patched, stored_parent

if TYPE_CHECKING:
    from centina_lab.core.model.document import Records

UNRESOLVED = "unresolved"
"""Holds the stored fields of a main's layer, where the main shows others. It is in no diff and no file."""

_OWN = frozenset(
    {"kind", "place", "name", "locked", "visible", "bindings.visible", "component", "modes", "spaceBefore"}
    | {"layout.x", "layout.y", "layout.position", "layout.constraints", UNRESOLVED}
)
_PATH = re.compile(r"^((?:options\.[^:]*:)?(?:overrides|resets)\.)([^:]+)")
_FIXED = frozenset({"kind", "type", "place", "componentKey"})


class RecursiveError(Exception):
    """A component that would contain itself. The argument is its id."""


def is_derived(id: str) -> bool:
    """Whether an id is that of a layer inside an instance. Such layers are never stored."""
    return "~" in id


def is_layer_of(id: str, instance: str) -> bool:
    """Whether a node inside an instance comes from its main. Any other fills one of its slots."""
    return id.startswith(f"{instance}~")


def is_own(field: str) -> bool:
    """Whether an instance holds this field itself, whatever its main says."""
    return field in _OWN or field.startswith((OVERRIDES, PROPS, OPTIONS, FROM_PROP))


def is_bookkeeping(field: str) -> bool:
    """Whether a field stores edits to other fields. A tool writes those others, and this one follows."""
    return field.startswith((OVERRIDES, OPTIONS)) or field == UNRESOLVED


def is_in_either_form(field: str) -> bool:
    """Whether a node keeps this field when it is detached or made an instance again, as it does its place."""
    return is_own(field) and not _needs_instance(field)


def _needs_instance(field: str) -> bool:
    """Whether a field, or what it says of an option or a binding, means something only on an instance."""
    field = field.partition(":")[2] if field.startswith(OPTIONS) else field.removeprefix(FROM_PROP)
    return field == "component" or field.startswith((OVERRIDES, PROPS)) or ":" in field


def is_main(record: Record | None) -> bool:
    """Whether a record is a main component."""
    return record is not None and "componentKey" in record


def stored_form(record: Record) -> Record:
    """A record as files and diffs have it.

    An instance loses the fields that it takes from its main, and a main's layer those that it only shows.
    """
    if UNRESOLVED in record:
        record = patched(record, {**record[UNRESOLVED], UNRESOLVED: None})
    if "component" not in record:
        return record
    return {**{name: value for name, value in record.items() if is_own(name)}, "type": "instance"}


def with_stored_fields(record: Record, stored: Record) -> Record:
    """The record to write so that a node has a stored form, and no tool's edit is read from the difference.

    An instance keeps the fields that it takes from its main, until they are worked out again.
    """
    if "component" not in record or "component" not in stored:
        return stored
    look = {name: value for name, value in record.items() if not is_own(name)}
    return look | {name: value for name, value in stored.items() if is_own(name)}


def stored_records(records: Mapping[str, Record]) -> dict[str, Record]:
    """The records that are stored, each in its stored form."""
    return {id: stored_form(record) for id, record in records.items() if not is_derived(id)}


def as_plain(record: Record) -> Record:
    """A copy of a node that looks the same, and is neither a main nor an instance."""
    if "component" not in record and "componentKey" not in record:
        return record
    plain = {
        name: value for name, value in record.items() if not (name.startswith("component") or _needs_instance(name))
    }
    if "component" in record and UNRESOLVED in plain:
        plain[UNRESOLVED] = {name: value for name, value in plain[UNRESOLVED].items() if not _needs_instance(name)}
    return {**plain, "type": "box"} if plain["type"] == "instance" else plain


def override(path: str, field: str) -> str:
    """The name of the field in which an instance overrides `field` of its layer at `path`."""
    return f"{OVERRIDES}{path}:{field}"


def overridden_layer(instance: str, name: str) -> str:
    """The id of the layer that an override is of: one inside the instance, or the instance itself."""
    path = name.removeprefix(OVERRIDES).partition(":")[0]
    return f"{instance}~{path}" if path else instance


def overrides_of(instance: Record) -> Iterator[tuple[str, str, Any]]:
    """The path, field and value of each override of an instance."""
    for name, value in instance.items():
        if name.startswith(OVERRIDES):
            path, _, field = name[len(OVERRIDES) :].partition(":")
            if field not in _FIXED:
                yield path, field, value


def with_paths(instance: Record, new_path: Callable[[str], str]) -> Record:
    """An instance whose overrides, in every option too, are of the layers at other paths."""

    def moved(name: str) -> str:
        return _PATH.sub(lambda found: found[1] + new_path(found[2]), name)

    return {moved(name): value for name, value in instance.items()}


def with_mains(instance: Record, new_main: Callable[[str], str]) -> Record:
    """An instance in which other mains take the places of those that it shows or swaps in."""
    fields: dict[str, Any] = {}
    for name, value in instance.items():
        if inner_name(name) == "component" and isinstance(value, str):
            fields[name] = new_main(value)
        elif inner_name(name).startswith(PROPS) and isinstance(value, dict) and "component" in value:
            fields[name] = {"component": new_main(value["component"])}
    return instance | fields


def swaps_of(record: Record) -> dict[str, str]:
    """The main that an instance shows, and those that it has swapped in. A plain node has none.

    Each is under the path of the layer that shows it, or else under the field of the prop or option that names it.
    """
    if "component" not in record:
        return {}
    swapped = {}
    for name, value in (stored_form(record) if UNRESOLVED in record else record).items():
        if name.endswith(":component") and isinstance(value, str):
            swapped[name.removeprefix(OVERRIDES).removesuffix(":component")] = value
        elif name == "component":
            swapped[""] = value
        elif isinstance(value, dict) and "component" in value and inner_name(name).startswith(PROPS):
            swapped[name] = value["component"]
    return swapped


def components_shown(instance: Record) -> set[str]:
    """An instance's own main, and those that it has swapped in."""
    return set(swaps_of(instance).values())


def is_coherent(record: Record) -> bool:
    """Whether a stored record is wholly an instance or wholly plain. A merge of the two forms is neither."""
    if "component" in record:
        return stored_form(record) == record
    return record.get("type") != "instance" and not any(name.startswith((OVERRIDES, PROPS)) for name in record)


def mains_around(records: Records, ids: Iterable[str], seen: set[str]) -> set[str]:
    """The mains that are, or that hold, any of these nodes. Nodes in `seen` are passed over, and it grows."""
    mains = set()
    for id in ids:
        while id not in seen and (record := records.get(id)) and "place" in record:
            seen.add(id)
            if is_main(record):
                mains.add(id)
            id = stored_parent(record)
    return mains


def main_of(records: Records, id: str) -> str | None:
    """The nearest main that is a stored node, or holds it."""
    return next((up for up in records.lineage(id) if is_main(records[up])), None)


def expand(
    records: Records, id: str, instance: Record, around: tuple[str, ...] = (), filled: Container[str] = ()
) -> Iterator[tuple[str, Record]]:
    """Give an instance with all its fields, then its layers, parents first.

    `around` are the mains that hold it, and `filled` the slots that the nearest of those puts content into.
    """
    main = instance["component"]
    if main in around:
        raise RecursiveError(main)
    changes: defaultdict[str, list[tuple[str, str, Any]]] = defaultdict(list)
    for path, field, value in overrides_of(instance):
        first, _, rest = path.partition("~")
        changes[first].append((rest, field, value))
    members = stored_members(records, main)
    element_ids = [records[each]["attrs.id"] for each in members if _is_paint_source(records[each])]
    layers = resolved_layers(records, instance, members)
    look = {
        name: value for name, value in layers[main].items() if not is_own(name) and not name.startswith("component")
    }
    own = {name: value for name, value in instance.items() if is_own(name)}
    yield id, _with_own_ids(_overridden(look, changes[""]), element_ids, id) | own
    parents = {main: id}  # The id in the instance of each layer whose children show.
    for member in members[1:]:
        parent, key = layers[member]["place"]
        if parent not in parents:
            continue
        layer = f"{id}~{member}"
        record = {**layers[member], "place": [parents[parent], key]}
        record = as_plain(record) if is_main(record) else record
        if "component" not in record:
            is_filled = "slot" in record and (layer in filled or _has_content(records, layer))
            if not is_filled:
                parents[member] = layer
            if is_derived(id):
                record = patched(record, {"slot": None})
            yield layer, _with_own_ids(_overridden(record, changes[member]), element_ids, id)
            continue
        nested = handed_down(records, record, changes[member])
        if is_main(records.get(nested["component"])):
            slots = _slots_filled(records, member, nested["component"])
            takers = {f"{layer}~{slot}": parent for parent, slot in slots.items()}
            for inner, inner_record in expand(records, layer, nested, (*around, main), takers):
                if inner in takers:
                    parents[takers[inner]] = inner
                yield inner, inner_record


def resolved_layers(records: Records, instance: Record, layers: Iterable[str]) -> dict[str, Record]:
    """Some stored layers of an instance's main, as they are for its props. A main inside it shows its defaults."""
    main = instance["component"]
    values = {main: values_of(records[main], instance)}
    found = {}
    for id in layers:
        layer = stored_form(records[id])
        if not _are_plain(tuple(layer)):
            owner = main_of(records, id) or main
            if owner not in values:
                values[owner] = values_of(records[owner])
            layer = resolved(layer, props_of(records[owner]), values[owner])
        found[id] = layer
    return found


@lru_cache(maxsize=4096)
def _are_plain(fields: tuple[str, ...]) -> bool:
    """Whether no prop changes a layer with these fields. Each instance asks this of each of its layers."""
    return not any(name.startswith((OPTIONS, FROM_PROP)) for name in fields)


def _has_content(records: Records, slot: str) -> bool:
    return not all(map(is_derived, records.children(slot)))


def _slots_filled(records: Records, nested: str, shown: str) -> dict[str, str]:
    """For each parent of what a main puts into its nested instance, the slot of that name in the main that is shown."""
    parents = {records[each]["place"][0] for each in records.slot_content(nested)}
    slots = slots_of(records, shown) if parents else {}
    names = {parent: (records.get(parent.partition("~")[2]) or {}).get("slot") for parent in parents}
    return {parent: slots[name] for parent, name in names.items() if name in slots}


def stored_children(records: Records, id: str) -> Sequence[str]:
    """The stored nodes directly in a node. For an instance, they are what fills its slots."""
    return records.slot_content(id) if "component" in records[id] else records.children(id)


def stored_members(records: Records, main: str) -> list[str]:
    """A node and the stored nodes inside it, parents first."""
    members, stack = [], [main]
    while stack:
        members.append(current := stack.pop())
        stack += (child for child in reversed(stored_children(records, current)) if not is_derived(child))
    return members


def own_layers(records: Records, main: str) -> list[str]:
    """A main and the stored nodes that its props can reach, parents first. A main inside it has props of its own."""
    layers, stack = [], [main]
    while stack:
        layers.append(current := stack.pop())
        children = reversed(stored_children(records, current))
        stack += (child for child in children if not is_derived(child) and not is_main(records[child]))
    return layers


def slots_of(records: Records, main: str) -> dict[str, str]:
    """The layer of each of a main's slots, by the slot's name."""
    slots: dict[str, str] = {}
    for id in own_layers(records, main)[1:]:
        if "slot" in records[id]:
            slots.setdefault(records[id]["slot"], id)
    return slots


def layers_shown(records: Records, instance: str) -> list[str]:
    """The derived nodes of an instance, parents first, without what fills its slots."""
    layers, stack = [], [instance]
    while stack:
        layers.append(current := stack.pop())
        stack += (child for child in reversed(records.children(current)) if is_layer_of(child, instance))
    return layers[1:]


def _overridden(record: Record, changes: list[tuple[str, str, Any]]) -> Record:
    fields = {field: None if value == CLEARED else value for rest, field, value in changes if not rest}
    return with_changes(record, {**fields, "component": None}) if fields else record


def nested_field(path: str, field: str) -> str:
    """The field of a nested instance that does what an outer instance's override of its layer at `path` does."""
    return override(path, field) if path or not is_own(field) else field


def handed_down(records: Records, nested: Record, changes: Iterable[tuple[str, str, Any]]) -> Record:
    """A nested instance, with the outer instance's overrides of it made its own."""
    fields = {}
    for rest, field, value in changes:
        name = nested_field(rest, field)
        if name != "component" or (isinstance(value, str) and is_main(records.get(value))):
            fields[name] = None if value == CLEARED and name == field else value
    return patched(nested, fields)


def _is_paint_source(record: Record) -> bool:
    return "attrs.id" in record and record["type"] == "svg"


def _with_own_ids(record: Record, element_ids: list[str], instance: str) -> Record:
    """Rename the SVG ids in a layer. All frames share one DOM, so each instance's gradients need their own."""
    if not element_ids:
        return record
    suffix = f"-{zlib.crc32(instance.encode()):08x}"
    names = "|".join(re.escape(orjson.dumps(each).decode()[1:-1]) for each in element_ids)
    uses = re.compile(rf"""(?:url\((?:'|\\")?#|href":"#|"attrs\.id":")(?:{names})(?=["'\\)])""")
    renamed: Record = orjson.loads(uses.sub(lambda use: use[0] + suffix, orjson.dumps(record).decode()))
    return renamed
