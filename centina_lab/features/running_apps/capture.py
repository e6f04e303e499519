"""The tool that brings a running page to the canvas."""

from __future__ import annotations

from typing import Annotated, Any, NamedTuple, NotRequired, cast

from pydantic import Field

from centina_lab.core.editing.structure import destination
from centina_lab.core.model.values import Number
from centina_lab.core.tools.registry import LONG
from centina_lab.features.importer.tools import WrittenHtml, write_nodes
from centina_lab.features.running_apps.arguments import PageArgs, StepList
from centina_lab.features.running_apps.records import REQUEST, stored_request
from centina_lab.features.running_apps.snapshot.format import Snapshot
from centina_lab.features.running_apps.snapshot.reading import read_snapshot
from centina_lab.features.running_apps.snapshot.taking import init_scripts, take_snapshot
from centina_lab.features.running_apps.visit import visit_page
from centina_lab.plugins import Call, Effect, MessageType, ToolError, new_id, tool

SHOWS_NOTHING = MessageType(
    "page-shows-nothing",
    agent="The page has nothing to show.",
    fix="Name what it should show in waitFor.{losses}",
    person="The page has nothing to show.{losses}",
)


class CapturePage(PageArgs):
    steps: StepList | None = None
    key: Annotated[str, Field(min_length=1, max_length=200)] | None = None
    page: str | None = None
    x: Number | None = None
    y: Number | None = None


class _Taken(NamedTuple):
    """What is left of a page once it has been closed."""

    snapshot: Snapshot
    request: dict[str, Any]
    warnings: list[str]
    not_allowed: list[str]


class CapturedPage(WrittenHtml):
    """The nodes that a running page became."""

    notAllowed: NotRequired[list[str]]
    """The private addresses that the page asked for in vain, which the person could allow."""


async def _take(call: Call, args: CapturePage) -> _Taken:
    async with visit_page(call, args, init_scripts=init_scripts()) as visit:
        snapshot = await take_snapshot(visit)
        return _Taken(snapshot, stored_request(args, visit), visit.warnings, visit.not_allowed)


@tool("core", Effect.WRITE, seconds=LONG, open_world=True, prepare=_take, method_returns="nodes")
async def capture_page(call: Call, args: CapturePage) -> CapturedPage:
    """Bring a running page in as editable nodes, as a 1280 x 800 window shows it after `steps`. Capturing again with
    a `key` merges the app's changes with edits made since. Read `warnings`.
    """
    taken: _Taken = call.prepared
    parent = destination(call, None, args.page, "page")
    imported = await read_snapshot(call, taken.snapshot, salt=args.key or new_id(), keyed=bool(args.key))
    imported.warnings[:0] = taken.warnings
    if not imported.roots:
        raise ToolError(SHOWS_NOTHING(losses="".join(f" {each}" for each in imported.warnings)), path="url")
    call.check()
    for root in imported.roots:
        imported.nodes[root] = {**imported.nodes[root], REQUEST: taken.request}
    written = await write_nodes(call, imported, args.key, parent, None, args.x, args.y, asked=args.page is not None)
    reply = cast("CapturedPage", written)
    if taken.not_allowed:
        reply["notAllowed"] = taken.not_allowed
    return reply
