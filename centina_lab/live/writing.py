"""A re-run as part of a call."""

from __future__ import annotations

from centina_lab.live.rerun import Outcome, regenerate
from centina_lab.live.tree import Part
from centina_lab.model.document import Draft
from centina_lab.workspace.call import Call


def write_keyed(
    call: Call, key: str, fresh: list[Part], parent: str, index: int | None = None, *, asked: bool = False
) -> Outcome:
    """As `regenerate`, on the call's draft. A lock refuses it only if something under the lock would change."""
    work = Draft(call.draft)
    outcome = regenerate(work, key, fresh, parent, index, asked=asked)
    changed = work.diff()
    for id in changed:
        old, new = call.draft.get(id), work.get(id)
        holders = [id] if old and old["kind"] == "node" else []
        if new and new["kind"] == "node" and new["place"][0] in call.draft:
            holders.append(new["place"][0])
        for holder in {above for each in holders for above in call.draft.lineage(each)}:
            if call.draft[holder].get("locked"):
                problem = f"{call.draft[holder]['name']!r} ({holder}) is locked, and this would change it."
                call.refuse("", problem, "Unlock it in the editor, or with set_locked.")
    call.check()
    call.draft.adopt({id: work.get(id) for id in changed})
    return outcome
