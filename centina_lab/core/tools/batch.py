"""The `batch` tool, which runs several calls as one."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

import orjson
from pydantic import Field
from typing_extensions import TypedDict

from centina_lab.core.model.errors import CentinaError, Problem, ToolError
from centina_lab.core.model.values import brief
from centina_lab.core.tools.arguments import Arguments, EarlierResult
from centina_lab.core.tools.dispatch import find_tool, run, run_inside
from centina_lab.core.tools.registry import INTERNAL, LONG, Args, Effect, ImageResult, Tool, tool
from centina_lab.core.workspace.call import Call, Progress

_ROOM_PER_LATER_CALL = 400
"""The characters of the reply that are held back for each call that is still to come."""
_MAX_NAMED_KEYS = 20


class BatchCall(Args):
    tool: str
    args: dict[str, Any] = Field(default_factory=dict)


class Batch(Args):
    calls: Annotated[list[BatchCall], Field(min_length=1, max_length=1000)]


class BatchResults(TypedDict):
    """The result of each call, in order."""

    results: list[Any]


@tool("core", Effect.WRITE, seconds=LONG, destructive=True, needs_document=False)
async def batch(call: Call, args: Batch) -> ImageResult[BatchResults]:
    """Run several calls, of any tools, listed or not. Its writes are one atomic undo step, and later calls see what
    earlier ones did. "$0.ids.0" in an id argument is a value from an earlier result. Tools with effects outside the
    document (files, undo, switching) do not mix with writes.
    """
    tools = _find_tools(call, args)
    if any(each.effect is Effect.WRITE for each in tools):
        atomic = _PREPARED_BATCH if any(each.prepare for each in tools) else _ATOMIC_BATCH
        return await run(call.workspace, call.caller, call.request, instead=atomic)
    return await _run_separately(call, args, tools)


async def _run_separately(call: Call, args: Batch, tools: list[Tool]) -> ImageResult[BatchResults]:
    """Run calls that do not write the design, each as a request of its own."""
    outer = call.request
    routing = {name: outer.args[name] for name in ("document", "branch") if name in outer.args}
    idempotency_key = outer.args.get("idempotencyKey")

    async def run_one(index: int, earlier: EarlierResult, room_taken: int) -> ImageResult[Any]:
        sent = {**routing, **args.calls[index].args}
        if idempotency_key and tools[index].effect is not Effect.READ:
            sent.setdefault("idempotencyKey", f"{idempotency_key}/{index}")
        retry_key = outer.key and f"{outer.key}/{index}"
        request = replace(outer, tool=tools[index].name, args=sent, key=retry_key, merge=None, room_taken=room_taken)
        request = replace(request, progress=_share_of(outer.progress, index, len(tools)))
        try:
            return await run(call.workspace, call.caller, request, earlier)
        except CentinaError as error:
            done = [each.name for each in tools[:index] if each.effect is Effect.OUTSIDE]
            if done:
                error.problems.append(Problem("", f"What came before it stays done: {', '.join(done)}."))
            raise

    return await _run_in_order(len(tools), run_one)


async def _prepare_calls(call: Call, args: Batch) -> dict[int, object]:
    """Do the slow work of each call that has some, by its index. The batch does not hold the queue meanwhile."""
    tools = _find_tools(call, args)
    slow = [(index, each, each.prepare) for index, each in enumerate(tools) if each.prepare]
    outer, prepared = call.request, {}
    for done, (index, found, prepare) in enumerate(slow):
        call.request = replace(outer, progress=_share_of(outer.progress, done, len(slow) + len(tools)))
        with _naming_call(index):
            # There are no results yet, and work that needs no document has no use for ids.
            arguments = Arguments(found, args.calls[index].args, lambda reference, _: reference)
            prepared[index] = await prepare(call, arguments.own)
    call.request = outer
    return prepared


async def _run_atomically(call: Call, args: Batch) -> ImageResult[BatchResults]:
    """Run calls on one draft, which the dispatcher then commits as one step."""
    tools = _find_tools(call, args)
    call.entry.label = ", ".join(dict.fromkeys(each.name for each in tools if each.effect is Effect.WRITE))
    outer = call.request
    prepared: dict[int, object] = call.prepared or {}

    def run_one(index: int, earlier: EarlierResult, room_taken: int) -> Awaitable[ImageResult[Any]]:
        call.room_taken = room_taken
        call.prepared = prepared.get(index)
        progress = _share_of(outer.progress, len(prepared) + index, len(prepared) + len(tools))
        call.request = replace(outer, progress=progress)
        return run_inside(call, tools[index], Arguments(tools[index], args.calls[index].args, earlier))

    return await _run_in_order(len(tools), run_one)


_ATOMIC_BATCH = Tool("batch", "core", Effect.WRITE, _run_atomically, seconds=LONG, destructive=True)
_PREPARED_BATCH = replace(_ATOMIC_BATCH, prepare=_prepare_calls)


def _share_of(report: Progress, index: int, count: int) -> Progress:
    """Report the progress of one call as its part of the whole batch's."""
    return lambda done, total, message: report(index + (min(done / total, 1) if total else 0), count, message)


def _find_tools(call: Call, args: Batch) -> list[Tool]:
    """The tool of each call. Those that cannot be in this batch are refused."""
    tools: dict[int, Tool] = {}
    for index, each in enumerate(args.calls):
        try:
            found = tools[index] = find_tool(each.tool, call.caller)
        except ToolError as error:
            call.refuse(f"calls[{index}].tool", error.problem, error.fix)
            continue
        if found.name == "batch" or (found.group == INTERNAL and found.effect is Effect.OUTSIDE):
            call.refuse(f"calls[{index}].tool", f"{found.name} cannot be part of a batch.", "Call it by itself.")
    if any(each.effect is Effect.WRITE for each in tools.values()):
        for index, found in tools.items():
            if found.effect is Effect.OUTSIDE:
                problem = f"{found.name} has effects outside the document, so it does not mix with writes."
                call.refuse(f"calls[{index}].tool", problem, "Call it before or after the batch.")
    call.check()
    return list(tools.values())


async def _run_in_order(
    count: int, run_one: Callable[[int, EarlierResult, int], Awaitable[ImageResult[Any]]]
) -> ImageResult[BatchResults]:
    """Run the calls one by one, and gather their results."""
    results: list[Any] = []
    images: list[tuple[str, str]] = []
    earlier = partial(_earlier_value, results)
    used = 0

    for index in range(count):
        with _naming_call(index):
            outcome = await run_one(index, earlier, used + (count - 1 - index) * _ROOM_PER_LATER_CALL)
        results.append(outcome.result)
        used += len(orjson.dumps(outcome.result))
        images += outcome.images
    return ImageResult({"results": results}, images)


@contextmanager
def _naming_call(index: int) -> Iterator[None]:
    """Give an error the path of its call."""
    try:
        yield
    except CentinaError as error:
        raise type(error).of(
            Problem(f"calls[{index}].args.{each.path}" if each.path else f"calls[{index}]", each.problem, each.fix)
            for each in error.problems
        ) from error


def _earlier_value(results: list[Any], reference: str, path: str) -> Any:
    """The value that a reference such as `$0.ids.0` names."""
    value: Any = results
    steps = reference[1:].split(".")
    for depth, step in enumerate(steps):
        try:
            value = value[int(step)] if isinstance(value, list) else value[step]
        except (LookupError, ValueError, TypeError):
            reached = "$" + ".".join(steps[:depth])
            fix = _valid_steps(reached, value) if depth else f"Calls count from 0, and this one is {len(results)}."
            raise ToolError(f"{reference} is not in the earlier results.", fix=fix, path=path) from None
    return value


def _valid_steps(reference: str, value: Any) -> str:
    """Say what can follow a reference."""
    if isinstance(value, dict) and value:
        more = ", …" if len(value) > _MAX_NAMED_KEYS else "."
        return f"{reference} has the keys {', '.join(list(value)[:_MAX_NAMED_KEYS])}{more}"
    if isinstance(value, list) and value:
        return f"{reference} is a list, whose last item is {reference}.{len(value) - 1}."
    return f"{reference} is {brief(value)}, which has no parts."
