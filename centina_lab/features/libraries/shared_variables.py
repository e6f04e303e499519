"""Keeps a document's copy of a library's variables, collections and modes equal to the library's."""

from __future__ import annotations

from centina_lab.core.model import variables
from centina_lab.core.model.kinds import name_of
from centina_lab.core.model.messages import name_some
from centina_lab.core.model.records import group_of, patched
from centina_lab.core.model.renames import Identity, Names, Renames, id_of, key_of, named_in, names_of
from centina_lab.core.model.shared_styles import is_style
from centina_lab.core.variables import modes
from centina_lab.core.variables.adoption import moved_into
from centina_lab.core.variables.retyping import detach_misfits, type_label
from centina_lab.features.libraries.files import Library
from centina_lab.plugins import Draft, MessageType, Record

OTHER_TYPE = MessageType(
    "library-variable-of-other-type",
    agent="{name!r} is a {own} variable here and stays one, but the components of {library!r} need a {type} variable."
    " Use rename_variable on one of them, and then update_library.",
    person="“{name}” is a {own} variable here, but the components of “{library}” need a {type} variable, so they may "
    "look wrong. Rename one of them and reload the library.",
)
OWN_VARIABLES_STAY = MessageType(
    "own-variables-stay",
    agent="The document's own variables with these names stay: {names}. The components of {library!r} use them. For"
    " the library's, use rename_variable and then update_library.",
    person="This design has {names} already, with other values, and the components of “{library}” use those. To have "
    "both, rename yours and reload the library.",
)
OTHER_LIBRARY_STAYS = MessageType(
    "other-library-stays",
    agent="The library {other!r} has these variables too, with other values, and they stay: {names}.",
    person="“{other}” has {names} too, with other values, and the components of “{library}” use those. Disable "
    "“{other}” and reload “{library}” to have its own.",
)
VARIABLES_KEPT = MessageType(
    "library-variables-kept",
    agent="These variables no longer come from {library!r}. They are in use, so they are the document's own: {names}.",
    person="{names} no longer come from “{library}”. They are in use, so they stay as this design's own. "
    "Undo joins them again.",
)
MODE_LOST = MessageType(
    "library-mode-lost",
    agent="The library {library!r} no longer has the mode {mode!r}. Its variables show their first values there.",
    person="“{library}” no longer has the mode “{mode}”, which this design uses. Its variables show their first values "
    "there. Undo brings the older version back.",
)


def follow_renames(draft: Draft, library: Library) -> Renames:
    """Make in the document the renames that a library has made, and return those that the library must follow.

    A collection that also holds the document's own variables keeps the names that the document gave it and its modes.
    """
    homes = {each["collection"] for each in variables.variables(draft) if each.get("library") == library.id}
    copies = [
        each
        for each in named_in(draft)
        if each.get("library") == library.id or (each["kind"] == "collection" and each["name"] in homes)
    ]
    shared = {key_of(each) for each in copies if each.get("library") != library.id}
    ours, theirs = names_of(copies), names_of([*library.variables, *library.collections])
    wanted = {each: name for each, name in theirs.items() if each in ours and shared.isdisjoint(each[1:])}
    while blocked := [each for each, name in wanted.items() if not _is_free(draft, ours, each, name, wanted)]:
        del wanted[blocked[0]]
    Renames.between(ours, wanted).apply(draft)
    kept = {each: name for each, name in ours.items() if each.noun != "variable" and each not in wanted}
    return Renames.between(theirs, kept)


def _is_free(draft: Draft, ours: Names, identity: Identity, name: str, wanted: Names) -> bool:
    """Whether something can take a name: nothing has it, or what has it is being renamed too."""
    if identity.noun == "mode":
        collection = draft[variables.collection_id(ours[Identity("collection", identity.collection)])]
        held = variables.mode_named(collection, name)
        return held in (None, ours[identity])
    id = variables.variable_id(name) if identity.noun == "variable" else variables.collection_id(name)
    return id not in draft or Identity(identity.noun, key_of(draft[id])) in wanted


def adopt(draft: Draft, library: Library, renames: Renames) -> None:
    """Add and update a library's variables, and warn of those that cannot be as the library has them."""
    earlier_modes = _modes_with_values(draft, library.id)
    collections = [renames.record(each) for each in library.collections]
    for collection in collections:
        if id_of(collection) not in draft:
            order = variables.ensure_collection(draft, collection["name"])["order"]
            draft.put(id_of(collection), patched(collection, {"library": library.id, "order": order, "mode": None}))
        variables.ensure_collection(draft, collection["name"], collection["modes"])
    clashes: dict[str | None, list[str]] = {}
    for published in map(renames.record, library.variables):
        variable = {**published, "library": library.id}
        if not is_style(variable):
            variable = moved_into(variables.ensure_collection(draft, variable["collection"]), variable)
        old = draft.get(id_of(variable))
        differs = old and variables.definition_of(old) != variables.definition_of(variable)
        if old is None or old.get("library") == library.id or (old.get("formerLibrary") == library.id and not differs):
            draft.put(id_of(variable), variable)
            detach_misfits(draft, old or variable, variable)
        elif old["type"] != variable["type"]:
            facts = {"name": old["name"], "own": type_label(old["type"]), "type": type_label(variable["type"])}
            draft.warnings.append(OTHER_TYPE(**facts, library=library.name))
        elif differs:
            clashes.setdefault(old.get("library"), []).append(name_of(old))
    for owner, names in clashes.items():
        message = OTHER_LIBRARY_STAYS if owner else OWN_VARIABLES_STAY
        other = modes.library_name(draft, owner or "")
        draft.warnings.append(message(names=name_some(names), library=library.name, other=other))
    release(draft, library.id, library.name, {id_of(each) for each in library.variables})
    _drop_lost_modes(draft, library, {id_of(each): each for each in collections}, earlier_modes)


def _modes_with_values(draft: Draft, library: str) -> set[tuple[str, str]]:
    """The collections' ids and modes in which a library's variables have values, or that the library brought."""
    copies = [each for each in named_in(draft) if each.get("library") == library]
    valued = {
        (variables.collection_id(each["collection"]), mode)
        for each in copies
        if each["kind"] == "variable" and not is_style(each)
        for mode in group_of(each, "values")
    }
    return valued | {(id_of(each), mode) for each in copies for mode in each.get("modes", ())}


def _drop_lost_modes(draft: Draft, library: Library, now: dict[str, Record], earlier: set[tuple[str, str]]) -> None:
    """Remove the modes that a library no longer has. One that the document uses stays, with a warning."""
    for id, mode in sorted(earlier):
        if id not in now or variables.mode_named(now[id], mode):
            continue
        collection = draft[id]
        has_values = any(f"values.{mode}" in each for each in modes.members(draft, collection))
        if has_values or collection.get("mode") == mode or modes.choosers(draft, collection, mode):
            draft.warnings.append(MODE_LOST(library=library.name, mode=mode))
        elif collection.get("library") == library.id:
            draft.update(id, {"modes": [each for each in collection["modes"] if each != mode]})


def release(draft: Draft, library: str, name: str, staying: set[str]) -> None:
    """Drop a library's variables but those in `staying`. One that is in use becomes the document's own."""
    leaving = {id for id in draft.ids("variable") if draft[id].get("library") == library} - staying
    users = (draft[id] for kind in ("node", "variable", "keyframes") for id in draft.ids(kind) if id not in leaving)
    names = {each for user in users for each in variables.names_in(user)} if leaving else ()
    kept = {id_of(each): each for each in variables.variables_behind(draft, names) if id_of(each) in leaving}
    for id in leaving:
        draft.put(id, patched(kept[id], {"library": None, "formerLibrary": library}) if id in kept else None)
    if kept:
        draft.warnings.append(VARIABLES_KEPT(library=name, names=name_some(map(name_of, kept.values()))))
    for collection in (each for each in variables.collections(draft) if each.get("library") == library):
        members = modes.members(draft, collection)
        if not any(each.get("library") == library for each in members):
            draft.put(id_of(collection), patched(collection, {"library": None}) if members else None)
