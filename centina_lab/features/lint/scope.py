"""Works out which nodes the edits since a revision may have given a finding, or relieved of one."""

from __future__ import annotations

from collections.abc import Iterable

from centina_lab.core.model import variables
from centina_lab.core.model.diff import Diff
from centina_lab.core.model.document import Records
from centina_lab.core.model.instances import components_shown

_WITHOUT_EFFECT = frozenset({"guide", "annotation", "noteTemplate", "noteCategory", "asset", "generated", "page"})


def affected(records: Records, diffs: Iterable[Diff]) -> set[str] | None:
    """Return the nodes to check again after some diffs, or `None` for all of them.

    An edited node brings its ancestors, its descendants and its siblings. An edited variable brings its users.
    """
    edited: set[str] = set()
    parents: set[str] = set()
    names: set[str] = set()
    for diff in diffs:
        for id, (before, after) in diff.items():
            record = records.get(id) or after or before or {}
            kind = record.get("kind") or (before or {}).get("kind")
            parents.update(side["place"][0] for side in (before, after) if side and side.get("place"))
            if kind == "node":
                edited.add(id)
            elif kind == "variable":
                names.add(variables.css_name(record["name"]))
            elif kind and kind not in _WITHOUT_EFFECT and (kind != "document" or "lint" in (after or {})):
                return None
    edited = {id for id in edited if id in records} | _users(records, names)
    parents = {id for id in parents if id in records and records[id]["kind"] == "node"}
    around = {up for id in edited | parents for up in records.lineage(id)}
    while more := {id for id in records.ids("instance") if id not in edited and around & components_shown(records[id])}:
        edited |= more
        around |= {up for id in more for up in records.lineage(id)}
    below = {member for id in records.outermost(edited) for member in records.subtree(id)}
    beside = {child for parent in parents | set(map(records.parent, edited)) for child in records.children(parent)}
    return {id for id in around | below | beside if records[id]["kind"] == "node"}


def _users(records: Records, names: set[str]) -> set[str]:
    """Return the nodes that use these variables, directly or through an alias."""
    if not names:
        return set()
    named = variables.variables_and_styles(records)
    aliases = {variables.css_name(each["name"]): variables.names_in(each) for each in named}
    while more := {name for name, targets in aliases.items() if name not in names and names & targets}:
        names |= more
    return {id for id in records.ids("node") if names & variables.names_in(records[id])}
