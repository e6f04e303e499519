"""The tools that list and run a notebook's functions."""

from __future__ import annotations

import asyncio
import time
from contextlib import suppress
from typing import Any, NotRequired

import orjson
from pydantic import Field
from typing_extensions import TypedDict

from centina_lab.core.model.messages import name_some
from centina_lab.core.model.values import brief, did_you_mean
from centina_lab.core.tools.paging import Offset, Paged, fit_reply
from centina_lab.core.tools.registry import LONG
from centina_lab.core.workspace.callers import Caller
from centina_lab.features.live.tools.data import NotebookDataRow, describe_data
from centina_lab.features.notebook_tools.offers import Offer, Outcome, Run, kernels, offers_for, once_offered
from centina_lab.plugins import Args, Call, Effect, MessageType, ToolError, tool

_SECONDS_TO_START = 5
_LOOK_EVERY = 0.2
_ROWS_OF_A_RESULT = 50
_ASK_TO_OFFER = "Ask the person to put @canvas.tool on a function, and to run its cell."

NO_SUCH_FUNCTION = MessageType(
    "no-such-notebook-tool",
    agent="The notebook offers no function {name}.",
    fix="{advice}",
    person="The notebook no longer offers {name}. Run the cell that defines it.",
)
KERNEL_GONE = MessageType(
    "kernel-gone",
    agent="The kernel that offered {name} has stopped or restarted{when}.",
    fix="Ask the person to run the cell that defines it again.",
    person="The kernel that offered {name} has stopped or restarted{when}. Run the cell that defines it again.",
)
KERNEL_BUSY = MessageType(
    "kernel-busy",
    agent="The kernel is busy, so {name} was not run, and will not be.",
    fix="Try again when the running cell has finished.",
    person="The kernel is busy, so {name} was not run. Try again when the running cell has finished.",
)
TIMED_OUT = MessageType(
    "notebook-tool-timed-out",
    agent="{name} timed out after {seconds:g} seconds, and is being interrupted. What it has done so far stays.",
    fix="Ask for less, or ask the person to allow more: @canvas.tool(timeout=…).",
    person="{name} timed out after {seconds:g} seconds, and is being interrupted. Its cell can set a longer timeout.",
)
FAILED = MessageType("notebook-tool-failed", agent="{problem}", person="{problem}")


class ListFunctions(Args):
    """The arguments of list_notebook_tools."""

    offset: Offset = 0


class NotebookFunction(TypedDict):
    """A function that a notebook offers."""

    name: str
    description: str
    inputSchema: dict[str, Any]
    notebook: str | None


class NotebookFunctions(Paged):
    """What notebooks offer. If that is nothing, `hint` says what to do."""

    tools: list[NotebookFunction]
    hint: NotRequired[str]


@tool("notebook", Effect.READ)
async def list_notebook_tools(call: Call, args: ListFunctions) -> NotebookFunctions:
    """The Python functions that a notebook offers for this document with @canvas.tool, each with the JSON schema of
    its arguments. call_notebook_tool runs one.
    """
    rows: list[NotebookFunction] = [
        {"name": name, "description": offer.description, "inputSchema": offer.input_schema, "notebook": caller.notebook}
        for name, (offer, caller) in offers_for(call).items()
    ]
    listed, more = fit_reply(call, rows[args.offset :], lambda count: {"offset": args.offset + count})
    reply: NotebookFunctions = {"tools": listed} if rows else {"tools": [], "hint": _ASK_TO_OFFER}
    return {**reply, **more}


class CallFunction(Args):
    """The arguments of call_notebook_tool."""

    name: str
    args: dict[str, Any] = Field(default_factory=dict)


class FunctionResult(TypedDict):
    """What a function returned. A table, a chart or a picture in it is replaced by `{data: NAME}`."""

    result: Any
    data: NotRequired[list[NotebookDataRow]]
    """What place_notebook_data can now place, by `name`."""
    printed: NotRequired[str]
    warnings: NotRequired[list[str]]


@tool("notebook", Effect.OUTSIDE, seconds=LONG, open_world=True)
async def call_notebook_tool(call: Call, args: CallFunction) -> FunctionResult:
    """Run a function from list_notebook_tools in the notebook's kernel. A table, chart or picture that it returns is
    listed in `data`, with a table's first rows; put it on the canvas with place_notebook_data {name}.
    """
    offer, kernel = _find(call, args.name)
    call.release()  # The function may edit the design.
    if kernel.session is call.caller.session:
        raise ToolError("A kernel cannot wait for itself.", fix=f"Call {args.name}() as the function that it is.")
    async with kernels[kernel].turn:
        outcome = await _run(call, kernel, offer, args.args)
    if outcome.problem is not None:
        printed = f" It printed: {outcome.printed}" if outcome.printed else ""
        raise ToolError(FAILED(problem=outcome.problem + printed), path=outcome.path)
    return _reply(call, outcome)


def _find(call: Call, name: str) -> tuple[Offer, Caller]:
    offers = offers_for(call)
    if name in offers:
        return offers[name]
    if (call.document.path, name) in once_offered[call.workspace]:
        raise ToolError(KERNEL_GONE(name=name, when=""))
    advice = f"{did_you_mean(name, list(offers))}It offers {name_some(offers)}." if offers else _ASK_TO_OFFER
    raise ToolError(NO_SUCH_FUNCTION(name=brief(name), advice=advice), path="name")


async def _run(call: Call, kernel: Caller, offer: Offer, args: dict[str, Any]) -> Outcome:
    """Send a run to a kernel, and wait for its outcome. One that is given up or cancelled is interrupted."""

    async def happens(event: asyncio.Event, seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        while not event.is_set() and time.monotonic() < deadline:
            if kernel not in call.workspace.callers:
                raise ToolError(KERNEL_GONE(name=offer.name, when=" while it ran" if run.started.is_set() else ""))
            with suppress(TimeoutError):
                await asyncio.wait_for(event.wait(), _LOOK_EVERY)
        return event.is_set()

    run = Run()
    kernels[kernel].runs[run.id] = run
    try:
        kernel.send({"type": "run", "run": run.id, "name": offer.name, "args": args})
        if not await happens(run.started, _SECONDS_TO_START):
            raise ToolError(KERNEL_BUSY(name=offer.name))
        if not await happens(run.finished, offer.seconds):
            raise ToolError(TIMED_OUT(name=offer.name, seconds=offer.seconds))
        return run.outcome
    finally:
        del kernels[kernel].runs[run.id]
        if run.started.is_set() and not run.finished.is_set():
            kernel.send({"type": "interrupt", "run": run.id})


def _reply(call: Call, outcome: Outcome) -> FunctionResult:
    """Fit an outcome into a reply: first with fewer of a table's rows, and then with only the start of the result."""
    reply: FunctionResult = {"result": outcome.result}
    if outcome.printed:
        reply["printed"] = outcome.printed
    for rows in (_ROWS_OF_A_RESULT, 10, 0) if outcome.data else ():
        reply["data"] = describe_data(call, outcome.data, rows)
        if len(orjson.dumps(reply)) <= call.reply_room:
            break
    if len(orjson.dumps(reply)) > call.reply_room:
        text = orjson.dumps(outcome.result).decode()
        reply["result"] = text[: call.reply_room // 3]
        reply["warnings"] = [f"The result has {len(text):,} characters of JSON, and this is its start. Ask for less."]
    return reply
