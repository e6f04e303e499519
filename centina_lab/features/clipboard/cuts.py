"""Makes a cut and the first paste after it a move: the nodes keep their ids, and what referred to them follows."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from centina_lab.core.history.conflicts import LEFT_AS_IT_IS
from centina_lab.core.history.past import origin_at
from centina_lab.core.model.diff import inverse
from centina_lab.core.model.instances import stored_records
from centina_lab.core.model.kinds import name_of, noun_of
from centina_lab.core.model.merge import apply
from centina_lab.core.model.records import stored_parent
from centina_lab.core.model.references import is_attached
from centina_lab.core.store.journal import Entry
from centina_lab.plugins import Call, Draft, Record


def move_back(call: Call, places: Mapping[str, list[str]], nodes: Mapping[str, Record]) -> bool:
    """Take back the step that cut these nodes, with the top ones at `places`. Returns whether there was one."""
    roots = list(places)
    cut = _cut_of(call, roots, nodes)
    if cut is None:
        return False
    work = Draft(call.draft)
    diff = inverse(cut.diff)
    for id, place in places.items():
        diff[id] = None, {**(diff[id][1] or {}), "place": place}
    conflicts = apply(work, diff, origin_at(call.document.stored, cut.rev - 1))
    if not all(id in work for id in roots):
        return False
    call.draft.absorb(work)
    for each in conflicts:
        record = work.get(each.id) or diff.get(each.id, (None, None))[1] or {}
        facts = {"id": each.id, "noun": noun_of(record), "name": name_of(record), "reason": each.reason}
        call.draft.warnings.append(LEFT_AS_IT_IS(**facts))
    return True


def _cut_of(call: Call, roots: Sequence[str], nodes: Mapping[str, Record]) -> Entry | None:
    """Return the entry that deleted exactly these nodes, as they are in the clip, unless they have come back since."""
    if any(id in call.draft for id in nodes):
        return None
    entry = call.document.stored.journal.last_touching(roots[0])
    # Any other step that took the nodes away, such as a revert or a mixed batch, did more than a cut does.
    if entry is None or (entry.kind, entry.label, entry.actor.id) != ("edit", "delete_nodes", call.caller.actor.id):
        return None
    deleted = {id: old for id, (old, new) in entry.diff.items() if old and new is None and old["kind"] == "node"}
    stored = stored_records(nodes)

    def goes_with_clip(id: str) -> bool:
        while id in deleted and not (id in stored or is_attached(deleted[id])):
            id = stored_parent(deleted[id])
        return id in deleted

    is_same = all(deleted.get(id) == record for id, record in stored.items())
    return entry if is_same and all(map(goes_with_clip, deleted)) else None
