"""Which steps of the log are the person's decisions, and so belong in the hand-off."""

from __future__ import annotations

from centina_lab.core.store.journal import Actor
from centina_lab.core.store.stored import DISK
from centina_lab.core.workspace.branching import MERGE_LABEL

KEPT_PREVIEW = "Keep a preview"
"""The label of a step that keeps a preview. Journals keep no other sign of one, so it must stay."""


def is_decision(actor: Actor, label: str) -> bool:
    """Whether an edit is one that a person made, a preview that was kept, or a merge."""
    is_persons = actor.kind == "person" and actor.id != DISK.id
    return is_persons or label == KEPT_PREVIEW or label.startswith(MERGE_LABEL)


def is_anyones(actor: Actor, label: str) -> bool:
    """Accept every edit, whoever made it."""
    return True
