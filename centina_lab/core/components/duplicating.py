"""Makes instances where main components were duplicated."""

from __future__ import annotations

from collections.abc import Mapping

from centina_lab.core.components.mains import positions_its_layers
from centina_lab.core.model.derived import derive
from centina_lab.core.model.document import Draft
from centina_lab.core.model.instances import UNRESOLVED, is_main, is_own
from centina_lab.core.model.records import FROM_PROP, OPTIONS, PROPS


def as_instances(draft: Draft, id_map: Mapping[str, str]) -> dict[str, str]:
    """Replace each copy of a main with an instance that shows the same options, and give the map of ids."""
    copies = dict(id_map)
    for main in draft.outermost(id for id in id_map if is_main(draft.get(id))):
        id = id_map[main]
        own = {name: value for name, value in draft[id].items() if is_own(name) and name != UNRESOLVED}
        record = {name: value for name, value in own.items() if not name.startswith((OPTIONS, FROM_PROP))}
        record |= {PROPS + name: value for name, value in draft[main].get("componentShows", {}).items()}
        if not draft.is_root(id) and positions_its_layers(draft, main):
            record.setdefault("layout.position", "relative")
        draft.delete(id)
        derive(draft)
        draft.put(id, {**record, "type": "instance", "component": main})
        derive(draft)
        copies |= {layer: f"{id}~{layer}" for layer in draft.subtree(main) if layer != main}
    return {original: copy for original, copy in copies.items() if copy in draft}
