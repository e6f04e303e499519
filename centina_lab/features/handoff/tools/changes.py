"""The tools that hand the person's edits to an agent, to make in code."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from centina_lab.core.history.changes import net
from centina_lab.core.history.past import without
from centina_lab.core.tools.paging import Offset
from centina_lab.core.tools.registry import INTERNAL
from centina_lab.core.workspace.announcing import announce, way_back
from centina_lab.features.handoff.captures import against_app, captured_tops, without_captures
from centina_lab.features.handoff.decisions import is_anyones, is_decision
from centina_lab.features.handoff.markdown import code
from centina_lab.features.handoff.report import sections
from centina_lab.features.running_apps.origins.records import origin_of
from centina_lab.plugins import Args, Call, Effect, MessageType, tool

_CLEARED = "cleared"
_READ = "read"

CLEARED = MessageType(
    "changes-cleared",
    agent="{who} cleared the visual changes.",
    person="{who} cleared the list of changes for an agent. The design stays as it is.",
)


class GetVisualChanges(Args):
    """The arguments of get_visual_changes."""

    offset: Offset = 0
    by: Annotated[Literal["person", "anyone"], Field(description="`anyone` adds agents and cells.")] = "person"


@tool("handoff", Effect.READ, on_main=True)
async def get_visual_changes(call: Call, args: GetVisualChanges) -> str:
    """The person's edits since the last clear, as Markdown: for each element a selector, its source file and line, each
    property and text before and after with its CSS rule or Tailwind class, added markup, and their comments. Make them
    in the code, then call clear_visual_changes.
    """
    journal = call.document.stored.journal
    cleared = journal.proposals.mark(_CLEARED) or 0
    begun = f"begun by {call.caller.actor.id}"
    listed = _sections_since(call, cleared, args.by)
    found = listed[args.offset :]
    if not args.offset:
        journal.proposals.set_mark(begun, journal.rev)
    text = f"# Visual changes in {call.document.name}, up to rev {journal.rev}\n"
    if cleared < journal.first_rev:
        text += f"\nThose before rev {journal.first_rev} are no longer in the history.\n"
    tops = captured_tops(call.draft)
    for top in tops if found else ():
        if folder := origin_of(call.draft[top]).get("folder"):
            text += f"\nThe paths for {code(call.draft[top]['name'])} start at {code(folder + '/')}.\n"
    # Whoever has captured an app and edited it would take a list without those edits for the whole.
    may_miss_edits = tops and args.by == "person" and not call.caller.view
    if may_miss_edits and _sections_since(call, cleared, "anyone") != listed:
        text += '\nThe edits of agents and cells are left out. {"by": "anyone"} lists those too.\n'
    for count, section in enumerate(found):
        if count and len(text) + len(section) > call.reply_room:
            _note_read(call, cleared)
            by = ', "by": "anyone"' if args.by == "anyone" else ""
            return f'{text}\n{len(found) - count} more: call again with {{"offset": {args.offset + count}{by}}}.\n'
        text += f"\n{section[: call.reply_room]}"
    _note_read(call, journal.proposals.mark(begun) or cleared)
    who = "The person has" if args.by == "person" else "People, agents and cells have"
    return text if found else f"{text}\n{who} changed nothing since the last clear.\n"


def _sections_since(call: Call, rev: int, by: str) -> list[str]:
    """Return the sections about the edits after a revision that the code does not have yet."""
    stored = call.document.stored
    chosen = stored.journal.chosen_steps_since(rev, is_decision if by == "person" else is_anyones)
    entries = list(without_captures(call.draft, chosen))
    past = without(stored, entries)
    log = stored.journal.chosen_steps_since(rev, is_anyones)
    diff = against_app(past, call.draft, net(entry.diff for entry in entries), entries, log)
    return sections(past, call.draft, diff)


def _note_read(call: Call, rev: int) -> None:
    for name in (_READ, f"{_READ} by {call.caller.actor.id}"):
        call.document.stored.journal.proposals.set_mark(name, rev)


class ClearVisualChanges(Args):
    """The arguments of clear_visual_changes."""

    up_to: Annotated[int | None, Field(ge=0, description="The rev in the text. Default: that of the last read.")] = None


class ClearedChanges(TypedDict):
    """The revision up to which the person's edits are no longer listed."""

    clearedUpTo: int


@tool("handoff", Effect.OUTSIDE, on_main=True)
async def clear_visual_changes(call: Call, args: ClearVisualChanges) -> ClearedChanges:
    """Say that the changes that you read are in the code. Edits that were made after that read stay listed."""
    marks = call.document.stored.journal.proposals
    rev = call.document.rev
    cleared = marks.mark(_CLEARED) or 0
    own_read = marks.mark(f"{_READ} by {call.caller.actor.id}")
    # The person may have copied the text for the agent, who then never read it here.
    read = own_read if own_read and own_read > cleared else marks.mark(_READ)
    wanted = next(each for each in (args.up_to, read, rev) if each is not None)
    up_to = max(cleared, min(rev, wanted))
    marks.set_mark(_CLEARED, up_to)
    if call.caller.view:
        announce([call.caller], CLEARED, call.caller.actor, way_back("Undo", "restore_visual_changes", since=cleared))
    return {"clearedUpTo": up_to}


class RestoreVisualChanges(Args):
    """The arguments of restore_visual_changes."""

    since: Annotated[int, Field(ge=0)]


@tool(INTERNAL, Effect.OUTSIDE, on_main=True)
async def restore_visual_changes(call: Call, args: RestoreVisualChanges) -> ClearedChanges:
    """List the person's edits after a revision again, although they were cleared."""
    marks = call.document.stored.journal.proposals
    up_to = min(args.since, marks.mark(_CLEARED) or 0)
    marks.set_mark(_CLEARED, up_to)
    return {"clearedUpTo": up_to}
