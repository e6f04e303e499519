"""The one way that a call runs: check its arguments, queue on its document, run it on a draft, and commit."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, AsyncExitStack, asynccontextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from centina_lab.core.history.late_edits import check_seen_branch, run_late, seen_branch, unseen_entries
from centina_lab.core.model.addresses import without_base
from centina_lab.core.model.derived import derive
from centina_lab.core.model.document import Draft
from centina_lab.core.model.errors import CentinaError, ToolError, UnknownToolError
from centina_lab.core.model.messages import BAD_ARGUMENTS, MessageType
from centina_lab.core.model.values import brief, did_you_mean
from centina_lab.core.store.journal import Entry, Retry
from centina_lab.core.tools.arguments import Arguments, EarlierResult
from centina_lab.core.tools.attachments import fit_for_agent
from centina_lab.core.tools.registry import (
    INTERNAL,
    Effect,
    ImageResult,
    Tool,
    ViewingArgs,
    all_tools,
    tool_named,
)
from centina_lab.core.workspace import branching, closed_branches, gate
from centina_lab.core.workspace.call import Call, Request, no_document_error
from centina_lab.core.workspace.callers import Caller
from centina_lab.core.workspace.failures import explained
from centina_lab.core.workspace.gate import check_unchanged
from centina_lab.core.workspace.hooks import before_commit
from centina_lab.core.workspace.presence import ENDED
from centina_lab.core.workspace.transaction import Transaction
from centina_lab.core.workspace.voice import Voice
from centina_lab.core.workspace.workspace import Workspace

log = logging.getLogger(__name__)

_DEFAULT_DOCUMENT = "untitled.centina"

FAILED_INSIDE = MessageType(
    "failed-inside",
    agent="{tool} failed inside Centina, and nothing was changed: {error}.",
    fix="The server's log has the details; please report it.",
    person="Something failed inside Centina, and nothing was changed. The server's log has the details.",
)
TOO_SLOW = MessageType(
    "too-slow",
    agent="{tool} took more than {seconds} seconds.",
    fix="Try a smaller part.",
    person="That took more than {seconds} seconds, and nothing was changed. Try it on fewer layers.",
)


def find_tool(name: str, caller: Caller) -> Tool:
    """The tool with this name, if the caller may use it."""
    tool = tool_named(name)
    if tool is None or (tool.group == INTERNAL and not caller.linked):
        public = [each.name for each in all_tools().values() if each.is_listed]
        near = did_you_mean(name, public, str)
        raise UnknownToolError(f"There is no tool {brief(name)}.", fix=f"{near}list_tools names them all.")
    return tool


async def answer(workspace: Workspace, caller: Caller, request: Request) -> dict[str, Any]:
    """Run a call, and give the body of its reply: a result with its images, or an error."""
    session, task = caller.session, asyncio.current_task()
    assert task is not None
    session.calls.add(task)
    failure: CentinaError | None = None
    reply: dict[str, Any] = {}
    try:
        if session.ended:
            raise ToolError(ENDED)
        result = await run(workspace, caller, request)
        if result.images and caller.actor.kind == "agent" and not caller.is_command_line:
            result = await fit_for_agent(result)
        reply["result"] = result.result
        if result.images:
            reply["images"] = [{"mimeType": mime_type, "data": data} for mime_type, data in result.images]
    except asyncio.CancelledError:
        if not session.ended:
            raise
        task.uncancel()
        failure = ToolError(ENDED)
    except CentinaError as error:
        failure = error
    except Exception as error:
        log.exception("%s failed", request.tool)
        failure = explained(error, request.tool) or CentinaError(FAILED_INSIDE(tool=request.tool, error=brief(error)))
    finally:
        session.calls.discard(task)
        session.ended = session.ended and bool(session.calls)
        session.last_call = time.monotonic()
    if failure:
        reply["error"] = failure.to_json()
    if caller.view or caller.actor.kind == "person":
        voice = voice_for(workspace, caller)
        if notices := voice.of_error(failure) if failure else voice.of_result(reply["result"]):
            reply["notices"] = notices
    if path := caller.document or session.opened:
        reply["document"] = str(path)
    elif session.current:
        reply |= {"document": str(session.current), "kept": True}
    for document in workspace.documents.values():
        workspace.presence.publish(document)
    return reply


def voice_for(workspace: Workspace, caller: Caller | None) -> Voice:
    """The voice in which a caller's view is told things, with the names that its branch has."""
    main = workspace.documents.get(caller.document) if caller and caller.document else None
    branches = [main, *main.branches.values()] if main else []
    shown = next((each.stored.document for each in branches if caller and each.is_branch_of(caller)), None)
    return Voice(shown, lambda name: tool_named(name) is not None)


async def run(
    workspace: Workspace,
    caller: Caller,
    request: Request,
    earlier: EarlierResult | None = None,
    *,
    instead: Tool | None = None,
) -> ImageResult[Any]:
    """Run one call from its arguments to its commit. `instead` is a tool to run in place of the one that it names."""
    tool = instead or find_tool(request.tool, caller)
    arguments = Arguments(tool, request.args, earlier)
    transaction = _transaction_of(caller, request, tool)
    call = Call(workspace, caller, request)
    call.will_write = tool.effect is Effect.WRITE
    keys = [f"{kind}:{key}" for kind, key in (("call", request.key), ("key", arguments.shared.idempotency_key)) if key]
    keys = [] if tool.effect is Effect.READ or transaction else keys
    try:
        await _enter_document(call, tool, arguments, transaction)
        if first := _first_reply(call, tool, keys):
            return first
        if tool.prepare:
            call.release()
            async with _time_limit(tool):
                call.prepared = await tool.prepare(call, arguments.own)
            await _enter_document(call, tool, arguments, transaction)
            if first := _first_reply(call, tool, keys):  # A retry may have overtaken this call.
                return first
        if call.opened and tool.changes_design and not tool.on_main:
            if call.will_write and not (transaction or arguments.shared.branch):
                closed_branches.reopen_for_edit(call)
            check_seen_branch(call)
        unseen = unseen_entries(call) if call.will_write and call.opened and not transaction else []
        result = await (_run_late(call, tool, arguments, unseen) if unseen else _run_tool(call, tool, arguments))
        if call.opened is None or tool.effect is Effect.READ:
            return result
        return _commit(call, tool, arguments, result, keys, transaction)
    finally:
        call.release()


async def run_inside(call: Call, tool: Tool, arguments: Arguments) -> ImageResult[Any]:
    """Run a tool as part of another call, on the same draft. The caller has done its `prepare`."""
    if _named_document(call, arguments) not in (None, call.document.path):
        raise ToolError("The writes of a batch go to one document.", fix="Name it in the batch's own `document`.")
    if (branch := arguments.shared.branch) and branching.named(call.document.main, branch, "branch") is not call.opened:
        raise ToolError("The writes of a batch go to one branch.", fix="Name it in the batch's own `branch`.")
    call.edited_page = None
    call.scene, call.draft = (outer := call.scene).drafted()
    result = await _run_tool(call, tool, arguments)
    if arguments.shared.if_rev is not None:
        check_unchanged(call.document.stored, call.draft.diff(), arguments.shared.if_rev)
    assert isinstance(outer.records, Draft)
    if tool.effect is Effect.WRITE:
        outer.records.absorb(call.draft)
    call.scene, call.draft = outer, outer.records
    return result


def _transaction_of(caller: Caller, request: Request, tool: Tool) -> Transaction | None:
    if request.transaction is None or tool.controls_transaction:
        return None
    if tool.effect is Effect.OUTSIDE:
        problem = f"{tool.name} has effects outside the document, which a transaction could not take back."
        raise ToolError(problem, fix="Call it before or after the transaction.")
    return caller.transaction(request.transaction)


def _named_document(call: Call, arguments: Arguments) -> Path | None:
    workspace, shared = call.workspace, arguments.shared
    if len(servers := {_server_name(each.server) for each in arguments.references if each.server}) > 1:
        raise ToolError(
            BAD_ARGUMENTS(problem=f"ids name {len(servers)} different Centina instances."),
            fix="Make one call for each.",
        )
    named = {
        workspace.document_path(workspace.root, without_base(each.document, call.settings.url))
        for each in arguments.references
        if each.document
    }
    if shared.document:
        named.add(workspace.document_path(workspace.folder_of(call.caller), shared.document))
    if len(named) > 1:
        raise ToolError(
            BAD_ARGUMENTS(problem=f"ids name {len(named)} different documents."), fix="Make one call for each."
        )
    return next(iter(named), None)


async def _enter_document(call: Call, tool: Tool, arguments: Arguments, transaction: Transaction | None) -> None:
    workspace, caller = call.workspace, call.caller
    path = _named_document(call, arguments)
    if not tool.needs_document:
        return
    if path:
        if path not in workspace.documents and path != caller.document and not path.exists():
            fix = "list_documents shows what there is; open_document with create: true makes one."
            raise ToolError(f"There is no document {path.name}.", fix=fix, path="document")
    elif usual := workspace.usual_document(caller, follow_person=tool.follows_person):
        path = usual
    elif tool.effect is Effect.WRITE or tool.without_document == "create":
        path = caller.session.current = workspace.folder_of(caller) / _DEFAULT_DOCUMENT
    elif tool.effect is Effect.READ or tool.without_document == "run":
        return
    else:
        raise no_document_error()
    if tool.skips_queue and path in workspace.documents:
        call.opened = workspace.documents[path]
        call.begin(call.opened.stored.document)
        return
    call.opened = document = await workspace.enter(path, may_create=not caller.has_seen_document)
    call.in_queue = True
    if not tool.on_main:
        if branch := arguments.shared.branch or seen_branch(call):
            document = branching.named(document, branch, "branch")
        else:
            writes = tool.effect is not Effect.READ and tool.changes_design
            document = branching.of_caller(document, caller, writes=writes)
        call.opened = document
    call.begin(transaction.draft_over(document.stored) if transaction else document.stored.document)


def _server_name(server: str) -> str:
    return server.rpartition("://")[2].partition("/")[0].lower().replace("127.0.0.1", "localhost")


def _first_reply(call: Call, tool: Tool, keys: list[str]) -> ImageResult[Any] | None:
    for key in keys if call.opened else ():
        # A call that switched branches was remembered on the one that it went to.
        homes = [call.document, *call.document.branches.values()] if tool.on_main else [call.document]
        if retry := next(filter(None, (each.stored.journal.recall(call.sender, key) for each in homes)), None):
            if retry.tool != tool.name:
                raise ToolError(f"It was already used for {retry.tool}.", fix="Use a new key.", path="idempotencyKey")
            return ImageResult(retry.reply)
    return None


async def _run_tool(call: Call, tool: Tool, arguments: Arguments) -> ImageResult[Any]:
    writes = tool.effect is not Effect.READ
    async with _time_limit(tool):
        async with AsyncExitStack() as contexts:
            contexts.enter_context(arguments.naming_errors())
            if writes and isinstance(arguments.own, ViewingArgs):
                contexts.enter_context(call.trial())
            for added in tool.added_arguments:
                context = added.around(call, tool, arguments.own) if added.around else None
                if isinstance(context, AbstractContextManager):
                    contexts.enter_context(context)
                elif context:
                    await contexts.enter_async_context(context)
            returned = await tool.run(call, arguments.own)
            call.check()
        if call.opened and writes:
            await _complete(call)
    outcome = returned if isinstance(returned, ImageResult) else ImageResult(returned)
    if isinstance(outcome.result, BaseModel):
        outcome = replace(outcome, result=outcome.result.model_dump(mode="json", by_alias=True))
    if call.opened and call.draft.warnings and isinstance(outcome.result, dict):
        warnings = dict.fromkeys([*call.draft.warnings, *outcome.result.get("warnings", ())])
        outcome = replace(outcome, result={**outcome.result, "warnings": list(warnings)})
    return outcome


@asynccontextmanager
async def _time_limit(tool: Tool) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(tool.seconds) as limit:
            yield
    except TimeoutError:
        if not limit.expired():
            raise
        raise ToolError(TOO_SLOW(tool=tool.name, seconds=tool.seconds)) from None


async def _complete(call: Call) -> None:
    """Bring everything that follows from a write up to date."""
    derive(call.draft)
    if call.restores_state:
        return
    for hook in before_commit:
        await hook(call)
    derive(call.draft)


async def _run_late(call: Call, tool: Tool, arguments: Arguments, unseen: list[Entry]) -> ImageResult[Any]:
    outcome, conflicts = await run_late(call, unseen, lambda: _run_tool(call, tool, arguments))
    async with _time_limit(tool):
        await _complete(call)
    if not conflicts:
        return outcome
    rows = [*conflicts["conflicts"], *outcome.result.get("conflicts", ())]
    count = conflicts["conflictCount"] + outcome.result.get("conflictCount", 0)
    return replace(outcome, result={**outcome.result, "conflicts": rows, "conflictCount": count})


def _commit(
    call: Call,
    tool: Tool,
    arguments: Arguments,
    result: ImageResult[Any],
    keys: list[str],
    transaction: Transaction | None,
) -> ImageResult[Any]:
    document, entry, session = call.document, call.entry, call.caller.session
    if document.closed:
        return result
    entry.diff = call.draft.diff()
    gate.check(call.draft, entry.diff, call.passes_lock)
    if arguments.shared.if_rev is not None:
        check_unchanged(document.stored, entry.diff, arguments.shared.if_rev)
    commits = not transaction and (bool(entry.diff) or entry.kind != "edit")
    if isinstance(result.result, dict):
        added = {"rev": document.rev + commits, **document.file_warning(call.caller)}
        result = replace(result, result={**result.result, **added})
    retry = Retry(call.sender, keys, tool.name, result.result) if keys and not result.images else None
    if transaction:
        transaction.add(call.draft)
    elif commits:
        assert call.in_queue, "a call that has left the queue must not write"
        if entry.merge and entry.kind == "edit":
            entry.step = document.stored.journal.open_step(entry.actor, entry.merge) or 0
        if entry.actor.kind == "agent":
            entry.run = session.run_on(document)
        document.commit(call.draft, entry, retry)
        if entry.run:
            call.workspace.presence.touch(session, document, entry.diff)
    elif retry and (arguments.shared.idempotency_key or (call.caller.view and call.will_write)):
        # A write that changed nothing could undo a later one, if it ran again.
        document.stored.journal.remember(retry)
    call.after_commit()
    return result
