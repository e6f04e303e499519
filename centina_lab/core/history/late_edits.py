"""A late edit is one whose author had not seen all that others had done, as after a lost connection."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from centina_lab.core.history.conflicts import Conflicts, late_conflicts, lost_words
from centina_lab.core.history.past import without
from centina_lab.core.model.diff import Diff
from centina_lab.core.model.document import Draft
from centina_lab.core.model.errors import ConflictError, Problem, ToolError
from centina_lab.core.model.merge import apply
from centina_lab.core.model.messages import MessageType
from centina_lab.core.store.branches import MAIN
from centina_lab.core.store.journal import Entry
from centina_lab.core.workspace import gate
from centina_lab.core.workspace.call import Call

_Outcome = TypeVar("_Outcome")

NOWHERE_TO_ADD = MessageType(
    "nowhere-to-add",
    agent="{name!r} was not added, because what it goes in or hangs on has gone since.",
    person="“{name}” was not added, because someone has removed what it goes in or hangs on.",
)

BRANCH_IS_GONE = MessageType(
    "branch-is-gone",
    agent="The branch {name!r} has been merged or deleted.",
    fix="Read the design again, and repeat the edit.",
    person="Your edit was not applied: you made it on the branch “{name}”, which has been merged or deleted since.",
)

MADE_IN_OTHER_DESIGN = MessageType(
    "made-in-other-design",
    agent="{file} now holds another design.",
    fix="Read the design again, and repeat the edit.",
    person="Your edit was not applied, because {file} holds another design. It is sent if you open the earlier one.",
)


def seen_branch(call: Call) -> str | None:
    """The name of the branch that the caller saw, if it still exists."""
    name = call.request.saw_branch
    return name if name and (name == MAIN or call.document.branch_list.named(name)) else None


def check_seen_branch(call: Call) -> None:
    """Refuse an edit whose design or branch has gone, since it would land on one that its author has not seen."""
    main = call.document.main
    if call.request.saw_design not in (None, main.stored.header.id):
        raise ToolError(MADE_IN_OTHER_DESIGN(file=main.path.name))
    if call.request.saw_branch and not seen_branch(call):
        raise ToolError(BRANCH_IS_GONE(name=call.request.saw_branch))


def unseen_entries(call: Call) -> list[Entry]:
    """What others have done since the revision that the caller saw."""
    saw = call.request.saw
    if saw is None or saw >= call.document.rev or call.request.saw_branch not in (None, call.document.branch):
        return []
    return [entry for entry in call.document.stored.journal.since(saw) if _author_of(entry) != _author_of(call.entry)]


def _author_of(entry: Entry) -> str:
    """A tab has seen its own edits, even those that it made before a new login."""
    return entry.view or entry.actor.id


async def run_late(
    call: Call, unseen: Sequence[Entry], write: Callable[[], Awaitable[_Outcome]]
) -> tuple[_Outcome, Conflicts]:
    """Run a write on the state that its author saw, and merge it into the present one.

    It runs on the present state first, since most late writes touch nothing that others did.
    """
    stored = call.document.stored
    with suppress(ToolError):
        outcome = await write()
        if all(entry.diff.keys().isdisjoint(call.draft.changed) and not _shows_option(entry) for entry in unseen):
            return outcome, {}
    call.problems, call.edited_page = [], None
    call.begin(without(stored, unseen))
    outcome = await write()
    made, diff = call.draft, call.draft.diff()
    call.begin(stored.document)
    call.draft.unlocked = made.unlocked
    conflicts = apply(call.draft, diff, lambda: made)
    try:
        _check_made_nodes(made, diff, call.draft)
        gate.check(call.draft, call.draft.diff())
    except ToolError as error:
        error.problems += (Problem("", message) for message in lost_words(made, diff))
        raise
    return outcome, late_conflicts(made, diff, conflicts)


def _shows_option(entry: Entry) -> bool:
    """Whether a step had a main show another option. That changes what an edit to any of its layers means."""
    return any("componentShows" in (side or ()) for change in entry.diff.values() for side in change)


def _check_made_nodes(made: Draft, diff: Diff, merged: Draft) -> None:
    """Refuse a late edit whose new nodes have nowhere to go, since its reply would name them."""
    for id, (before, after) in diff.items():
        if before is None and after and after["kind"] == "node" and id not in merged:
            raise ConflictError(NOWHERE_TO_ADD(name=made[id]["name"]))
