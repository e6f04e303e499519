"""A library is a file of variables and components. Enabling it copies them, so the file may go missing."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterator
from hashlib import blake2b
from pathlib import Path

from centina_lab.core.components.mains import mains
from centina_lab.core.components.prop_editing import warn_of_lost_values
from centina_lab.core.editing.inheriting import inherited_type
from centina_lab.core.model import variables
from centina_lab.core.model.derived import derive, derive_stored
from centina_lab.core.model.document import Draft, Records
from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.instances import (
    components_shown,
    is_derived,
    is_main,
    stored_form,
    stored_members,
    with_mains,
    with_paths,
)
from centina_lab.core.model.messages import MessageType, name_some
from centina_lab.core.model.order import key_at
from centina_lab.core.model.records import LIBRARIES, Record, patched
from centina_lab.core.model.references import repointed
from centina_lab.core.model.values import brief
from centina_lab.core.workspace.call import Call
from centina_lab.features.assets.library import store_asset
from centina_lab.features.assets.rules import adopt_rules, rules_used
from centina_lab.features.assets.uploads import decode_base64
from centina_lab.features.clipboard.clips import carried_assets
from centina_lab.features.exporter.links import with_own_link
from centina_lab.features.libraries import shared_variables
from centina_lab.features.libraries.files import PAGE, SEVERAL_OF_ONE_NAME, Library
from centina_lab.features.libraries.publishing import Destination, has_published, publisher_of

_FRAME_GAP = 80

IS_OWN_LIBRARY = MessageType(
    "own-library",
    agent="This document published that library, and has all of it already.",
    person="This design published “{name}”, and has all of it already.",
)
SAME_NAME_ENABLED = MessageType(
    "library-of-same-name",
    agent="Another enabled library is named {name!r} too. Tell them apart by the ids that list_libraries gives.",
    person="Another library in this design is named “{name}” too. Publish one under another name to tell them apart.",
)
PASTED_COPY_REPLACED = MessageType(
    "pasted-copy-replaced",
    agent="The library took the place of the pasted copy of {names}, with any edits to that. Its instances stay.",
    person="The library took the place of the pasted copy of {names}, with any edits to that. Undo brings it back.",
)
NOTHING_TO_PUBLISH = MessageType(
    "nothing-to-publish",
    agent="The document has no variables and no components to publish.",
    fix="Create some first.",
    person="This design has no variables and no components to publish. Create some first.",
)


def page_of(library_id: str) -> str:
    """Return the id of the hidden page that holds a document's copy of a library."""
    return "lib-" + blake2b(library_id.encode(), digest_size=6).hexdigest()


def enabled_page(records: Records, name: str) -> str:
    """Return the page of the enabled library with this name or id, and refuse one that is not enabled."""
    pages = records.children(LIBRARIES)
    found = [page for page in pages if name.casefold() in (records[page]["name"].casefold(), records[page]["library"])]
    if len(found) > 1:
        paths = ", ".join(str(records[page].get("libraryPath")) for page in found)
        raise ToolError(SEVERAL_OF_ONE_NAME(name=name, paths=paths), path="library")
    if found:
        return found[0]
    names = ", ".join(repr(records[page]["name"]) for page in records.children(LIBRARIES)) or "none"
    raise ToolError(f"No library {brief(name)} is enabled here.", fix=f"These are: {names}.", path="library")


async def build(call: Call, to: Destination) -> Library:
    """Make a library of the document's own components and variables, with whatever they use from other libraries."""
    records = call.draft
    wanted = [id for id in mains(records) if "library" not in records[records.page_of(id)]]
    for main in wanted:
        nested = (records[id] for id in records.subtree(main) if "component" in records[id])
        wanted += sorted({id for each in nested for id in components_shown(each) if id in records} - {*wanted})
    tops = records.outermost(wanted)
    stored = (id for top in tops for id in stored_members(records, top))
    nodes = {id: patched(stored_form(records[id]), {"componentShows": None}) for id in stored}
    left = 0.0
    for index, (id, rect) in enumerate((await call.rects(tops)).items()):
        placed = {"place": [PAGE, key_at(index)], "layout.x": round(left), "layout.y": 0, "layout.constraints": None}
        nodes[id] = patched({**inherited_type(records, id), **nodes[id]}, placed)
        left += (rect.width if rect else 0) + _FRAME_GAP
    own = [each["name"] for each in variables.variables_and_styles(records) if "library" not in each]
    used = [variable for node in nodes.values() for variable in variables.names_in(node)]
    shared = variables.variables_behind(records, [*own, *used])
    if not nodes and not shared:
        raise ToolError(NOTHING_TO_PUBLISH())
    rules = rules_used(records, [*nodes.values(), *shared])
    homes = {each["collection"] for each in shared}
    members = [records[id] for top in tops for id in records.subtree(top)]
    return Library(
        centinaLibrary=1,
        id=to.id,
        publisher=publisher_of(call, to.file),
        name=to.name,
        version=to.old.version if to.old else 1,
        nodes=nodes,
        variables=[patched(each, {"library": None}) for each in shared],
        collections=[each for each in variables.collections(records) if each["name"] in homes],
        rules=rules,
        assets=await carried_assets(call, [*members, *rules], whole=True),
    )


async def adopt(call: Call, file: Path, library: Library) -> None:
    """Make the document's copy equal to the library."""
    draft = call.draft
    page = page_of(library.id)
    if has_published(call, file, library) == "yes":
        raise ToolError(IS_OWN_LIBRARY(name=library.name), path="library")
    others = (draft[id]["name"] for id in draft.children(LIBRARIES) if id != page)
    if library.name.casefold() in map(str.casefold, others):
        draft.warnings.append(SAME_NAME_ENABLED(name=library.name))
    call.entry.on_every_page = True
    renames = shared_variables.follow_renames(draft, library)
    follow = await adopt_resources(call, library)
    place = draft[page]["place"] if page in draft else draft.places(LIBRARIES, None)[0]
    nodes = {id: follow(renames.record(record)) for id, record in with_local_ids(library, page)}
    nodes = {id: with_own_link(node, draft.get(id)) for id, node in nodes.items()}
    # A pasted instance brings its main under the id that the library gives it.
    pasted = draft.outermost([id for id in nodes if is_main(draft.get(id)) and draft.page_of(id) != page])
    if pasted:
        draft.warnings.append(PASTED_COPY_REPLACED(names=name_some(draft[id]["name"] for id in pasted)))
    present = (id for top in (page, *pasted) if top in draft for id in draft.subtree(top))
    stale = [id for id in present if id not in nodes and not is_derived(id)]
    about = {"libraryVersion": library.version, "libraryPath": file.relative_to(call.workspace.root).as_posix()}
    top = {"kind": "page", "name": library.name, "place": place, "library": library.id, **about}
    draft.adopt({**dict.fromkeys(stale), page: top, **nodes})
    derive_stored(draft)
    warn_of_lost_values(draft, draft.base)
    shared_variables.adopt(draft, library, renames)


async def adopt_resources(call: Call, library: Library) -> Callable[[Record], Record]:
    """Add a library's files, fonts and keyframes. Return what makes a node use them under their names here."""
    for asset in library.assets:
        await store_asset(call, await asyncio.to_thread(decode_base64, asset.data), asset.name)
    return adopt_rules(call.draft, library.rules)


def with_local_ids(library: Library, page: str) -> Iterator[tuple[str, Record]]:
    """Yield the library's nodes under the ids that they have in this document.

    These are the same on every update, so that overrides last. They differ from the ids in the library's own document,
    of which this one may be a copy.
    """

    def local(id: str) -> str:
        parts = (part and "l" + blake2b(f"{page} {part}".encode(), digest_size=5).hexdigest() for part in id.split("~"))
        return page if id == PAGE else "~".join(parts)

    for id, node in library.nodes.items():
        record = with_paths(with_mains(repointed(node, local), local), local)
        yield local(id), {**record, "place": [local(node["place"][0]), node["place"][1]]}


def remove(draft: Draft, page: str) -> None:
    """Remove a library's copy. Instances are detached, and the variables that are in use become the document's own."""
    record = draft[page]
    draft.delete(page)
    derive(draft)
    shared_variables.release(draft, record["library"], record["name"], set())
