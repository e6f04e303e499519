"""Takes components along with a clip, so that instances and mains stay what they are in another design.

A main keeps its ids when it arrives, and so the next paste finds it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count

from centina_lab.core.components.names import loose
from centina_lab.core.components.values import mains_by_name
from centina_lab.core.editing.inheriting import inherited_type
from centina_lab.core.editing.structure import copy_subtrees
from centina_lab.core.markup.element_ids import copy_fixups
from centina_lab.core.model.derived import copies, derive
from centina_lab.core.model.document import Document
from centina_lab.core.model.instances import (
    components_shown,
    is_main,
    stored_form,
    stored_members,
    with_mains,
    with_paths,
)
from centina_lab.core.model.messages import name_some
from centina_lab.core.model.records import DOCUMENT, patched
from centina_lab.core.model.references import repointed
from centina_lab.plugins import Call, Draft, MessageType, Record, Records, new_id

PAGE_NAME = "Pasted components"
_ON_A_PAGE = ("layout.x", "layout.y", "layout.constraints", "locked", "componentShows")
"""Fields of a main's top that say where and how it was on the canvas."""

COMPONENTS_ADDED = MessageType(
    "components-pasted",
    agent="The design lacked {names}, now on the page {page!r}.",
    person="{names} came along with what you pasted, and went to the page “{page}”.",
)
PASTED_AS_LAYERS = MessageType(
    "pasted-as-layers",
    agent="The components of {names} could not come along, so those are ordinary layers that look the same.",
    person="The components of {names} could not come along, so those are ordinary layers that look the same.",
)


def _mains_behind(records: Records, nodes: Iterable[Record], is_wanted: Callable[[str], bool]) -> list[str]:
    """Return the wanted mains that some nodes show, and those that these show in turn."""
    found: dict[str, None] = {}
    stack = list(nodes)
    while stack:
        for main in sorted(components_shown(stack.pop())):
            if main not in found and is_main(records.get(main)) and is_wanted(main):
                found[main] = None
                stack += (records[id] for id in stored_members(records, main))
    return records.outermost(found)


def carried_components(records: Records, nodes: Mapping[str, Record]) -> dict[str, Record]:
    """Return the stored layers of the mains that some nodes need, and do not include."""
    carried: dict[str, Record] = {}
    for main in _mains_behind(records, nodes.values(), lambda id: id not in nodes):
        carried |= {id: stored_form(records[id]) for id in stored_members(records, main)}
        carried[main] = patched(inherited_type(records, main) | carried[main], dict.fromkeys(_ON_A_PAGE))
    return carried


async def add_copies(
    call: Call, source: Document, carried: Document, places: Mapping[str, list[str]]
) -> dict[str, str]:
    """Copy a clip's top nodes to `places`, with the mains that the design lacks. Return each copy by its original."""
    draft = call.draft
    twins = _twins(draft, carried)
    originals = list(source.records)
    source, carried = _with_twins(source, twins), _with_twins(carried, twins)
    places = {_in_twin(id, twins): place for id, place in places.items()}
    roots = list(places)
    nodes = [source[id] for id in source.ids("node")]

    def is_lacking(main: str) -> bool:
        return not is_main(draft.get(main)) and main not in source

    needed = _mains_behind(carried, nodes, is_lacking)
    beside = _stored_layers(carried, needed)
    within = _stored_layers(source, [id for id in source.ids("component") if id not in draft])
    if any(id in draft for id in beside | within) or not beside.keys().isdisjoint(within):
        needed, beside, within = [], {}, {}
    if beside or within:
        page = _page_for_mains(draft) if needed else ""
        for main, place in zip(needed, draft.places(page, None, len(needed)), strict=True):
            beside[main] = {**beside[main], "place": place}
        id_map = _add_with_mains(draft, source, places, _distinct(draft, beside | within))
    else:
        id_map = copy_subtrees(source, roots, draft, places[roots[0]][0], None)
    for id in roots:
        if id_map[id] in draft:
            draft.update(id_map[id], {"place": places[id]})
    if needed:
        await call.place_roots(needed)
        draft.warnings.append(COMPONENTS_ADDED(names=name_some(draft[id]["name"] for id in needed), page=PAGE_NAME))
    instances = (source[id] for id in source.ids("instance"))
    if plain := [each["name"] for each in instances if not is_main(draft.get(each["component"]))]:
        draft.warnings.append(PASTED_AS_LAYERS(names=name_some(plain)))
    return {id: id_map[_in_twin(id, twins)] for id in originals if _in_twin(id, twins) in id_map}


def _stored_layers(records: Records, mains: Iterable[str]) -> dict[str, Record]:
    return {id: stored_form(records[id]) for main in mains for id in stored_members(records, main)}


def _add_with_mains(
    draft: Draft, source: Records, places: Mapping[str, list[str]], layers: Mapping[str, Record]
) -> dict[str, str]:
    """Add the layers of some mains as they are, and copies of the clip's other nodes."""
    with_layers = Draft(draft)
    with_layers.adopt(layers)
    is_kept = {id for main in source.ids("component") if main in layers for id in stored_members(source, main)}
    records, id_map = copies(source, places, with_layers, lambda id: id if id in is_kept else new_id())
    placed = {id: record["place"] for id, record in records.items()} | {id_map[id]: places[id] for id in places}
    draft.adopt({id: {**layer, "place": placed.get(id, layer["place"])} for id, layer in layers.items()})
    others = {id: {**record, "place": placed[id]} for id, record in records.items() if id not in layers}
    draft.adopt(copy_fixups(others))
    derive(draft)
    return id_map


def _page_for_mains(draft: Draft) -> str:
    page = next((id for id in draft.pages() if draft[id]["name"] == PAGE_NAME), None) or new_id()
    if page not in draft:
        draft.put(page, {"kind": "page", "name": PAGE_NAME, "place": draft.places(DOCUMENT, None)[0]})
    return page


def _distinct(draft: Draft, layers: Mapping[str, Record]) -> dict[str, Record]:
    """Give arriving mains other names and keys where theirs are taken, so that a tag keeps its meaning."""
    names = set(mains_by_name(draft))
    keys = {draft[id]["componentKey"] for id in draft.ids("component")}
    distinct = dict(layers)
    for id, main in layers.items():
        if is_main(main):
            tried = (f"{main['name']} {number}" if number > 1 else main["name"] for number in count(1))
            name = next(each for each in tried if loose(each) not in names)
            names.add(loose(name))
            key = new_id() if main["componentKey"] in keys else main["componentKey"]
            distinct[id] = {**main, "name": name, "componentKey": key}
    return distinct


def _twins(draft: Draft, carried: Records) -> dict[str, str]:
    """Pair the layers of carried mains with those of the design's that have the same key, props and layers.

    Two designs have such mains when each has added the same kit.
    """
    by_key = {draft[id]["componentKey"]: id for id in draft.ids("component")}
    twins: dict[str, str] = {}
    for main in carried.ids("component"):
        twin = by_key.get(carried[main]["componentKey"])
        if twin and main not in draft:
            theirs, ours = stored_members(carried, main), stored_members(draft, twin)
            if _outline(carried, theirs) == _outline(draft, ours):
                twins.update(zip(theirs, ours, strict=True))
    return twins


def _outline(records: Records, layers: Sequence[str]) -> list[object]:
    return [[records[id].get(field) for field in ("name", "slot", "componentProps")] for id in layers]


def _in_twin(id: str, twins: Mapping[str, str]) -> str:
    """Return the id that a layer of an instance has, once the instance shows its main's twin."""
    instance, *path = id.split("~")
    return "~".join([instance, *(twins.get(layer, layer) for layer in path)])


def _with_twins(document: Document, twins: Mapping[str, str]) -> Document:
    """Return the same nodes, with instances of the twins."""
    if not twins:
        return document

    def local(path: str) -> str:
        return "~".join(twins.get(layer, layer) for layer in path.split("~"))

    def in_twin(id: str) -> str:
        return _in_twin(id, twins)

    records = {id: record for id, record in document.records.items() if record["kind"] != "node"}
    for id in document.ids("node"):
        record = with_paths(with_mains(repointed(document[id], in_twin), local), local)
        records[in_twin(id)] = {**record, "place": [in_twin(record["place"][0]), record["place"][1]]}
    return Document(records)
