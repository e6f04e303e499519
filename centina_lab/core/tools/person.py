"""Tools that steer the person's view, and that end an agent's work."""

from __future__ import annotations

import time
from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.geometry import Rect
from centina_lab.core.model.messages import BAD_ARGUMENTS
from centina_lab.core.model.values import Number, Strict
from centina_lab.core.tools.registry import INTERNAL, Args, Effect, Ids, NoArgs, PageArg, tool
from centina_lab.core.workspace.call import Call
from centina_lab.core.workspace.view import View, ViewportInfo

_MIN_ZOOM, _MAX_ZOOM = 0.01, 256
_HANDS_OFF_SECONDS = 10
_PADDING = 48
_DEFAULT_VIEW = Rect(0, 0, 1000, 600)


class Area(Strict):
    """A rectangle that a caller gives."""

    x: Number
    y: Number
    width: Annotated[Number, Field(gt=0)]
    height: Annotated[Number, Field(gt=0)]

    def rect(self) -> Rect:
        """Give the area as a `Rect`."""
        return Rect(self.x, self.y, self.width, self.height)


class SelectNodes(Args):
    """The arguments of `select_nodes`."""

    ids: list[str]
    reveal: bool = False


class NewSelection(TypedDict):
    """What the person now has selected, and what they see."""

    ids: list[str]
    viewport: ViewportInfo


@tool("core", Effect.OUTSIDE)
async def select_nodes(call: Call, args: SelectNodes) -> NewSelection:
    """Set the person's selection. With reveal, also switch to its page and bring it into view."""
    ids = call.nodes(args.ids)
    view = _view_to_steer(call)
    page = _page_of_all(call, ids, "ids") if ids else view.page
    if page != view.page and not args.reveal:
        problem = f"Those nodes are on the page {call.draft[page]['name']!r}, and the person is on another."
        raise ToolError(problem, fix="Pass reveal: true to switch to it.", path="ids")
    area = await _area_of(call, ids) if args.reveal else None
    if area and page == view.page and view.rect and view.rect.holds(area):
        area = None
    _steer(call, view, page, area, None, _PADDING, max_zoom=1, selection=ids)
    return {"ids": ids, "viewport": view.viewport()}


class SetViewport(Args):
    """The arguments of `set_viewport`."""

    page: PageArg = None
    node_ids: Ids | None = None
    rect: Area | None = None
    zoom: Annotated[Number, Field(ge=_MIN_ZOOM, le=_MAX_ZOOM)] | None = None
    padding: Annotated[Number, Field(ge=0, description="Screen pixels around what is shown.")] = _PADDING
    force: bool = False


class NewViewport(TypedDict):
    """What the person now sees."""

    viewport: ViewportInfo


@tool("documents", Effect.OUTSIDE)
async def set_viewport(call: Call, args: SetViewport) -> NewViewport:
    """Move the person's camera to some nodes, a rectangle, a zoom or a whole page. For ten seconds after they move
    it themselves this is refused, unless `force`.
    """
    view = _view_to_steer(call)
    if args.node_ids and args.rect:
        raise ToolError(BAD_ARGUMENTS(problem="ids and rect both say what to show."), fix="Give one of them.")
    if not args.force and not call.caller.view and time.monotonic() - view.moved_at < _HANDS_OFF_SECONDS:
        raise ToolError("The user is moving the canvas.", fix="Try again in ten seconds, or pass force: true.")
    ids = call.nodes(args.node_ids or (), "nodeIds")
    page = _page_of_all(call, ids, "nodeIds") if ids else call.page(args.page)
    if args.page and call.page(args.page) != page:
        raise ToolError(
            f"Those nodes are on the page {call.draft[page]['name']!r}.", fix="Leave out page.", path="page"
        )
    if args.rect:
        area: Rect | None = args.rect.rect()
    elif args.zoom and not ids and page == view.page and view.rect:
        area = view.rect
    else:
        area = await _area_of(call, ids or list(call.draft.children(page)))
    if ids and area is None:
        raise ToolError("Those nodes are hidden.", fix="Show them first.", path="nodeIds")
    max_zoom = _MAX_ZOOM if args.rect or ids else 1
    _steer(call, view, page, area or _DEFAULT_VIEW, args.zoom, args.padding, max_zoom=max_zoom)
    return {"viewport": view.viewport()}


def _page_of_all(call: Call, ids: list[str], path: str) -> str:
    pages = {call.draft.page_of(id) for id in ids}
    if len(pages) > 1:
        raise ToolError(f"The nodes are on {len(pages)} pages, and a view shows one.", path=path)
    return pages.pop()


def _view_to_steer(call: Call) -> View:
    call.check_persons_branch()
    try:
        return call.needed_view()
    except ToolError as error:
        fix = "Your edits are kept, so go on without this step. Tell the person that address if they want to look."
        raise ToolError(error.problem, fix=fix) from None


async def _area_of(call: Call, ids: list[str]) -> Rect | None:
    drawn = [rect for rect in (await call.rects(ids)).values() if rect]
    return Rect.around(drawn) if drawn else None


def _steer(
    call: Call,
    view: View,
    page: str,
    area: Rect | None,
    zoom: float | None,
    padding: float,
    *,
    max_zoom: float,
    selection: list[str] | None = None,
) -> None:
    """Show a page in a view, with `area` in the middle. Without a `zoom`, the area fills the view."""
    seen, scale = (view.rect, view.zoom) if view.rect else (_DEFAULT_VIEW, 1)
    width, height = seen.width * scale, seen.height * scale
    if page != view.page:
        call.document.show(view, page)
    if area is None:
        view.steer(selection=selection)
    else:
        fits = (
            max(side - 2 * padding, side / 4) / max(need, 1)
            for side, need in ((width, area.width), (height, area.height))
        )
        zoom = zoom or max(_MIN_ZOOM, min(max_zoom, *fits))
        left = area.x + (area.width - width / zoom) / 2
        top = area.y + (area.height - height / zoom) / 2
        view.steer(selection=selection, rect=Rect(left, top, width / zoom, height / zoom), zoom=zoom)
    call.document.tell_person()


class Finish(Args):
    """The arguments of `finish_working_on_nodes`."""

    ids: Annotated[list[str] | None, Field(description="Default: everything that you touched.")] = None
    summary: Annotated[str | None, Field(max_length=2000, description="What you did, in a sentence.")] = None


class FinishedWork(TypedDict):
    """Confirms that the run has ended."""

    finished: bool


@tool("core", Effect.OUTSIDE, without_document="run", changes_design=False)
async def finish_working_on_nodes(call: Call, args: Finish) -> FinishedWork:
    """Say that you are done: it clears the "Crafting…" shimmer and ends your run. Always finish with this."""
    session = call.caller.session
    if args.ids and call.opened:
        done = set(call.nodes(args.ids))
        kept = (id for id in session.crafting.get(call.opened.key, ()) if id in call.draft)
        session.crafting[call.opened.key] = dict.fromkeys(id for id in kept if done.isdisjoint(call.draft.lineage(id)))
    else:
        session.crafting.clear()
    if args.summary:
        session.title_run(args.summary)
    session.end_run()
    if args.summary:
        session.last_run = None
    return {"finished": True}


class EndedSessions(TypedDict):
    """The names of the agents that were stopped."""

    ended: list[str]


@tool(INTERNAL, Effect.OUTSIDE, skips_queue=True)
async def end_agent_sessions(call: Call, args: NoArgs) -> EndedSessions:
    """The person stops every agent that is connected to the document."""
    if call.caller.actor.kind == "agent":
        raise ToolError("Only the person can end agents' sessions.")
    return {"ended": [session.actor.name for session in call.workspace.presence.end_sessions(call.document)]}
