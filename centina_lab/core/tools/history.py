"""The log: undo, redo, what changed, and transactions."""

from __future__ import annotations

from functools import cache, partial
from typing import Annotated, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from centina_lab.core.history.conflicts import Conflicts, conflicts_in
from centina_lab.core.history.past import origin_at, take_back
from centina_lab.core.history.undoing import may_undo, step_to_undo
from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.messages import MessageType
from centina_lab.core.model.records import DOCUMENT, new_id
from centina_lab.core.store.journal import Entry, Step
from centina_lab.core.tools.registry import INTERNAL, Args, Effect, PageArg, tool
from centina_lab.core.tools.results import EmptyResult
from centina_lab.core.workspace import closed_branches
from centina_lab.core.workspace.call import Call
from centina_lab.core.workspace.transaction import Transaction

_MAX_IDS = 1800

STEP_IS_GONE = MessageType(
    "step-is-gone",
    agent="Rev {rev} is no step that stands.",
    fix="get_history lists the steps.",
    person="That has been undone already.",
)
STEP_OF_ANOTHER = MessageType(
    "step-of-another",
    agent="That step is by {name}.",
    fix="Name one of your own.",
    person="Only {name} can undo that.",
)


class RedoArgs(Args):
    page: PageArg = None


class UndoArgs(RedoArgs):
    step: Annotated[int | None, Field(ge=1, description="The rev of the write to take back. Default: the newest.")] = (
        None
    )


class Undone(Conflicts):
    """The step that was taken back, and who had made it."""

    undone: str
    """What the step was."""
    by: str


class Redone(Conflicts):
    """The step that was restored, and who had undone it."""

    redone: str
    """What the step was."""
    by: str


@tool("core", Effect.OUTSIDE, destructive=True)
async def undo(call: Call, args: UndoArgs) -> Undone:
    """Take back your newest step on a page, and name it. What others changed since stays, listed in conflicts."""
    step = _newest_step(call, args) if args.step is None else _named_step(call, args.step)
    entries = call.document.stored.journal.entries_of(step.step)
    conflicts = _reverse(call, "undo", entries)
    call.after_commit = partial(closed_branches.follow_undo, call.document, [step.step], call.caller.actor)
    return {"undone": entries[0].label, "by": step.actor.name, **conflicts}


@tool("history", Effect.OUTSIDE)
async def redo(call: Call, args: RedoArgs) -> Redone:
    """Restore the step that you last undid, unless you have edited since."""
    entry = call.document.stored.journal.redoable(call.caller.actor, call.entry.view, _page(call, args))
    if entry is None:
        raise ToolError("There is nothing to redo.")
    conflicts = _reverse(call, "redo", [entry])
    call.after_commit = partial(closed_branches.follow_redo, call.document, entry.step, call.caller)
    return {"redone": entry.label, "by": entry.actor.name, **conflicts}


def _page(call: Call, args: RedoArgs) -> str | None:
    """With no page named and nobody looking at one, the newest step is meant, wherever it is."""
    return call.page(args.page) if args.page is not None or call.view() else None


def _newest_step(call: Call, args: UndoArgs) -> Step:
    journal, actor = call.document.stored.journal, call.caller.actor
    open_views = {view.id for view in call.document.views() if not view.silent}
    step = step_to_undo(journal, actor, call.entry.view, open_views, _page(call, args), call.request.saw)
    if step is None:
        fix = "You can take back only your own steps; name `page` for those on another page."
        raise ToolError("There is nothing to undo.", fix="" if actor.kind == "person" else fix)
    return step


def _named_step(call: Call, rev: int) -> Step:
    journal = call.document.stored.journal
    entry = next(journal.since(rev - 1), None)
    wanted = entry.step if entry and entry.rev == rev else None
    step = next((each for each in journal.standing_steps(None, None) if each.step == wanted), None)
    if step is None:
        raise ToolError(STEP_IS_GONE(rev=rev), path="step")
    if not may_undo(call.caller.actor, step):
        raise ToolError(STEP_OF_ANOTHER(name=step.actor.name), path="step")
    return step


def _reverse(call: Call, kind: Literal["undo", "redo"], entries: list[Entry]) -> Conflicts:
    """Take back some entries, given newest first, and describe the commit as an undo or a redo of their step."""
    stored, newest = call.document.stored, entries[0]
    conflicts = take_back(call.draft, stored, entries)
    # A lock that stood when the step ended let it through, or came with it. Only a later lock holds it back.
    then = cache(origin_at(stored, newest.rev))
    call.passes_lock = lambda id: "locked" in (then().get(id) or ())
    call.restores_state = not (conflicts or stored.journal.has_other_changes(entries[-1].rev, newest.step))
    entry = call.entry
    entry.kind, entry.step, entry.label, entry.pages = kind, newest.step, newest.label, newest.pages
    entry.on_every_page = not newest.pages
    return conflicts_in(call.draft, conflicts, [each.diff for each in entries])


class GetChanges(Args):
    since: Annotated[int, Field(ge=0, description="The rev of an earlier reply.")]
    page: Annotated[str | None, Field(description="Only this page.")] = None


class PageChanges(TypedDict):
    """The records that changed on a page, or in the document itself if `page` is null."""

    page: str | None
    ids: list[str]
    more: NotRequired[int]


class ChangesSince(TypedDict):
    """What changed between two revisions."""

    rev: int
    since: int
    truncated: bool
    changes: list[PageChanges]


@tool("documents", Effect.READ)
async def get_changes(call: Call, args: GetChanges) -> ChangesSince:
    """The ids that anyone created, changed or deleted after a revision, by page. truncated means that the log does
    not go back that far; `more` counts the ids of a page that did not fit.
    """
    journal = call.document.stored.journal
    if args.since > journal.rev:
        raise ToolError(f"The document is at rev {journal.rev}, not yet {args.since}.", path="since")
    only = args.page and call.page(args.page)
    by_page: dict[str, dict[str, None]] = {}
    for touched in journal.touched_since(args.since):
        for page, ids in touched.items():
            if only in (None, page):
                by_page.setdefault(page, {}).update(dict.fromkeys(ids))
    most = _MAX_IDS // max(1, len(by_page))
    changes = []
    for page, changed in by_page.items():
        row: PageChanges = {"page": None if page == DOCUMENT else page, "ids": list(changed)[:most]}
        if len(changed) > most:
            row["more"] = len(changed) - most
        changes.append(row)
    return {"rev": journal.rev, "since": args.since, "truncated": args.since < journal.first_rev, "changes": changes}


class BeginTransaction(Args):
    label: str | None = None


class BegunTransaction(TypedDict):
    """The id by which calls name a transaction."""

    transaction: str


@tool(INTERNAL, Effect.OUTSIDE, without_document="create", controls_transaction=True)
async def begin_transaction(call: Call, args: BeginTransaction) -> BegunTransaction:
    """Calls that name the transaction go to its draft, until it commits."""
    call.caller.transactions[id := new_id()] = Transaction(call.document.stored, args.label or "transaction")
    return {"transaction": id}


class EndTransaction(Args):
    transaction: str


@tool(INTERNAL, Effect.OUTSIDE, controls_transaction=True)
async def commit_transaction(call: Call, args: EndTransaction) -> EmptyResult:
    """Apply a transaction as one step, or not at all."""
    transaction = call.caller.transaction(args.transaction)
    del call.caller.transactions[args.transaction]
    call.draft.absorb(transaction.draft_over(call.document.stored))
    call.entry.label = transaction.label
    return {}


@tool(INTERNAL, Effect.OUTSIDE, needs_document=False, controls_transaction=True)
async def rollback_transaction(call: Call, args: EndTransaction) -> EmptyResult:
    """Drop a transaction."""
    call.caller.transactions.pop(args.transaction, None)
    return {}
