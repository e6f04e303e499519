"""What the core's records offer to point at: nodes, main components, pages, variables, modes and keyframes."""

from __future__ import annotations

from centina_lab.core.model.document import Records
from centina_lab.core.model.instances import handed_down, is_main, mains_around, overrides_of, resolved_layers, swaps_of
from centina_lab.core.model.limits import MAX_DEPTH
from centina_lab.core.model.records import Record, stored_parent
from centina_lab.core.model.references import OnDelete, Part, Reference, Target, declare_references, record_target
from centina_lab.core.model.variables import collection_id


def _node_supports(records: Records, id: str) -> list[Part] | None:
    """A layer of an instance is not stored. It exists while each instance on its path shows a main that holds it."""
    root, *path = id.split("~")
    record = records.get(root)
    if record is None or record["kind"] != "node":
        return None
    parts = [Part(root)]
    holder = root
    for depth, layer in enumerate(path, 1):
        main = record.get("component", "")
        inside = _places_up_to(records, layer, main)
        if not inside or not is_main(records.get(main)):
            return None
        parts += [Part(holder, "component"), Part(main, "componentKey"), *inside]
        if depth < len(path):
            holder, record = layer, _nested_in(records, record, layer)
    return parts


def _nested_in(records: Records, instance: Record, layer: str) -> Record:
    """A nested instance as an instance's props and overrides make it, which decide the main that it shows."""
    split = ((*path.partition("~"), field, value) for path, field, value in overrides_of(instance))
    changes = ((rest, field, value) for first, _, rest, field, value in split if first == layer)
    nested = resolved_layers(records, instance, [layer])[layer]
    return handed_down(records, nested, changes) if "component" in nested else nested


def _slot_supports(records: Records, id: str) -> list[Part] | None:
    """Only the slots of an instance's own main take content."""
    layer = id.partition("~")[2]
    parts = _node_supports(records, id) if "slot" in (records.get(layer) or ()) else None
    return parts and [*parts, Part(layer, "slot")]


def _places_up_to(records: Records, id: str, ancestor: str) -> list[Part]:
    """The places that keep a node inside an ancestor; none if it is not inside."""
    places: list[Part] = []
    for _ in range(MAX_DEPTH + 1):
        if id == ancestor:
            return places
        record = records.get(id)
        if record is None or record["kind"] != "node":
            break
        places.append(Part(id, "place"))
        id = stored_parent(record)
    return []


def _may_lose_node(records: Records, old: Record, new: Record | None) -> bool:
    if old["kind"] != "node":
        return False
    if new is None or old["place"][0] != new["place"][0] or is_main(old) != is_main(new):
        return True
    return "component" in old and swaps_of(old) != swaps_of(new)


def _may_lose_layer(records: Records, old: Record, new: Record | None) -> bool:
    """Only a change to a main, in one, or to what an instance shows can take away a layer of an instance."""
    if not _may_lose_node(records, old, new):
        return False
    is_swapped = new is not None and swaps_of(old) != swaps_of(new)
    return is_swapped or is_main(old) or bool(mains_around(records, [stored_parent(old)], set()))


def _may_lose_slot(records: Records, old: Record, new: Record | None) -> bool:
    is_unmade = "slot" in old and "slot" not in (new or ())
    return is_unmade or ("component" in old and new is None) or _may_lose_layer(records, old, new)


def mode_key(collection: str, mode: str) -> str:
    """The key of a mode, from its collection's name and its own."""
    return f"{collection_id(collection)}/{mode}"


def _mode_supports(records: Records, key: str) -> list[Part] | None:
    id, _, mode = key.partition("/")
    collection = records.get(id)
    return [Part(id, "modes", mode)] if collection and mode in collection["modes"] else None


def _keyframes_supports(records: Records, name: str) -> list[Part] | None:
    return [Part(id) for id in records.ids("keyframes") if records[id]["name"] == name] or None


NODE = Target("layer", _node_supports, _may_lose_node, is_node=True)
INSTANCE_LAYER = Target("layer", _node_supports, _may_lose_layer, is_node=True)
SLOT = Target("slot", _slot_supports, _may_lose_slot)
MAIN = Target(
    "component",
    lambda records, id: [Part(id, "componentKey")] if is_main(records.get(id)) else None,
    lambda records, old, new: is_main(old) and not is_main(new),
)
PAGE = record_target("page", "page", comes_back=False)
VARIABLE = record_target("variable", "variable")
COLLECTION = record_target("collection", "collection")
MODE = Target(
    "mode",
    _mode_supports,
    lambda records, old, new: old["kind"] == "collection" and (new is None or new["modes"] != old["modes"]),
    comes_back=True,
)
KEYFRAMES = Target(
    "animation",
    _keyframes_supports,
    lambda records, old, new: old["kind"] == "keyframes" and new is None,
    comes_back=True,
)

declare_references(Reference("guide", "page", PAGE, OnDelete.CASCADE, "it has guides", required=True))
