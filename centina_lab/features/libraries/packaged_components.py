"""Carries components with props and slots in a package. Its HTML shows only their defaults, so a library goes along."""

from __future__ import annotations

from pathlib import Path

from centina_lab.core.model.derived import derive_stored
from centina_lab.core.model.instances import is_main, slots_of, stored_form, stored_members, with_stored_fields
from centina_lab.core.model.props import props_of
from centina_lab.features.libraries import files, libraries
from centina_lab.features.libraries.publishing import Destination
from centina_lab.features.live.tree import parts_of, walk
from centina_lab.features.live.writing import write_keyed
from centina_lab.plugins import Call, Records

FILE = "components.centinalib"


def is_needed(records: Records) -> bool:
    """Whether a design has a component that HTML alone cannot describe."""
    return any(props_of(records[id]) or slots_of(records, id) for id in records.ids("component"))


async def encoded(call: Call, name: str) -> bytes:
    """Return the file that holds a package's components."""
    id = f"package-{call.document.main.stored.header.id}"
    library = await libraries.build(call, Destination(call.document.path, id, name, None))
    library.publisher = None
    return files.encoded(library)


async def read_into(call: Call, file: Path, key: str, page: str) -> tuple[list[str], list[str]]:
    """Make the file's components the document's own, as a rerun of `key`. Return the mains' ids, and warnings."""
    draft = call.draft
    library = await files.read(file)
    follow = await libraries.adopt_resources(call, library)
    nodes = {id: follow(record) for id, record in libraries.with_local_ids(library, key)}
    # Each node keeps its id from one import to the next, and so instances keep their overrides.
    nodes |= {id: {**record, "componentKey": id} for id, record in nodes.items() if is_main(record)}
    parts = parts_of(nodes, ())
    for part in walk(parts):
        part.layer = part.id
    present = (id for part in parts if part.id in draft for id in stored_members(draft, part.id))
    draft.adopt({id: with_stored_fields(draft[id], stored_form(draft[id])) for id in list(present)})
    outcome = write_keyed(call, key, parts, page)
    derive_stored(draft)
    made = [id for id in outcome.ids.values() if is_main(draft.get(id))]
    return made, [each["message"] for each in outcome.conflicts]
