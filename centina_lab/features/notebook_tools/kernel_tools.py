"""The unlisted tools with which a kernel offers a function, claims a run and reports on it."""

from __future__ import annotations

from contextlib import suppress

from typing_extensions import TypedDict

from centina_lab.core.tools.registry import INTERNAL
from centina_lab.features.notebook_tools.offers import Offer, Outcome, kernels, once_offered
from centina_lab.plugins import Args, Call, Effect, ToolError, tool


class OfferTool(Args):
    """The arguments of offer_notebook_tool."""

    name: str
    offer: Offer | None = None


class HeardKernel(TypedDict):
    """There is nothing to report."""


@tool(INTERNAL, Effect.READ, needs_document=False)
async def offer_notebook_tool(call: Call, args: OfferTool) -> HeardKernel:
    """Offer a function for as long as the caller's link lasts; without an offer, take it back."""
    if call.caller.actor.kind != "cell" or not call.caller.may_run_code:
        raise ToolError("Only a notebook can offer a function.", fix="Ask the person to offer it in a cell.")
    for caller in call.workspace.callers:
        # A cell that runs again makes a new canvas, whose offer replaces that of the old one.
        if caller.session is call.caller.session and caller.document == call.caller.document:
            kernels[caller].offers.pop(args.name, None)
    remembered = once_offered[call.workspace]
    with suppress(ValueError):
        remembered.remove((call.caller.document, args.name))
    if args.offer:
        kernels[call.caller].offers[args.name] = args.offer
        remembered.append((call.caller.document, args.name))
    return {}


class StartRun(Args):
    """The arguments of start_notebook_run."""

    run: str


class ClaimedRun(TypedDict):
    """Whether its caller still waits for the run."""

    wanted: bool


@tool(INTERNAL, Effect.READ, needs_document=False)
async def start_notebook_run(call: Call, args: StartRun) -> ClaimedRun:
    """Claim a run that was sent to this kernel."""
    run = kernels[call.caller].runs.get(args.run)
    if run:
        run.started.set()
    return {"wanted": run is not None}


class FinishRun(StartRun):
    """The arguments of finish_notebook_run."""

    outcome: Outcome


@tool(INTERNAL, Effect.READ, needs_document=False)
async def finish_notebook_run(call: Call, args: FinishRun) -> HeardKernel:
    """Report how a run that this kernel has claimed has ended."""
    run = kernels[call.caller].runs.get(args.run)
    if run:
        run.outcome = args.outcome
        run.finished.set()
    return {}
