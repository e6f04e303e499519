"""The tools for charts that are on the canvas, and those through which a kernel draws its own."""

from __future__ import annotations

import asyncio
from typing import Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from centina_lab.core.model.instances import is_derived
from centina_lab.core.tools.registry import INTERNAL, LONG
from centina_lab.features.charts.libraries import can_draw
from centina_lab.features.charts.records import CHART, OWN_THEME, chart_of, theme_of
from centina_lab.features.charts.redrawing import paints_at, replace_drawing
from centina_lab.features.charts.resizing import held, look_of, outdated_charts, redraw, waiting
from centina_lab.features.charts.source import Drawing, Look
from centina_lab.features.charts.theme import ChartTheme, chosen_theme
from centina_lab.plugins import Args, Call, Effect, MessageType, NoArgs, Record, ToolError, tool

NO_CHART_DATA = MessageType(
    "no-chart-data",
    agent="{name!r} is not a chart whose data this design has.",
    fix="Change the chart in its main if it is in an instance, or place it again from its notebook.",
    person="“{name}” cannot be drawn again here. Change it in its main component, or place it again from its notebook.",
)


def _chart(call: Call, id: str, *, edit: bool) -> Record:
    node = call.node(id, edit=edit)
    chart = chart_of(call.draft, id)
    if chart is None or is_derived(id):
        raise ToolError(NO_CHART_DATA(name=node["name"]), path="nodeId")
    return chart


class UpdateChart(Args):
    node_id: str
    theme: ChartTheme | bool | None = Field(
        None, description="True takes the design's font and colours, and false the library's. Default: as it is."
    )


class UpdatedChart(TypedDict):
    """The chart, and why it was not drawn again if it was not."""

    id: str
    warnings: NotRequired[list[str]]


@tool("charts", Effect.WRITE, seconds=LONG)
async def update_chart(call: Call, args: UpdateChart) -> UpdatedChart:
    """Draw a placed chart again at its node's size, perhaps in another theme, which then outlasts reruns of its cell.
    Resizing a chart draws it again by itself.
    """
    id = args.node_id
    chart = _chart(call, id, edit=True)
    if args.theme is not None:
        theme = chosen_theme(args.theme)
        call.draft.update(id, {OWN_THEME: theme.model_dump(exclude_none=True) if theme else False})
        paints_at(call.draft, id, chart)  # It refuses a theme that names what the design lacks.
    for outdated in await outdated_charts(call, [id]):
        await redraw(call, outdated)
    # A kernel looks for waiting charts after each edit, and this call may have made none.
    for caller in call.document.callers():
        if id in waiting[call.document] and chart["digest"] in held[caller]:
            caller.send({"type": "chart-waiting"})
    return {"id": id}


class GetChartState(Args):
    """The arguments of get_chart_state."""

    node_id: str


class ChartState(TypedDict):
    """What the inspector says of a chart."""

    isThemed: bool
    state: Literal["current", "outdated", "waiting", "needs-cell", "detached", "scaled"]


@tool(INTERNAL, Effect.READ)
async def get_chart_state(call: Call, args: GetChartState) -> ChartState:
    """Whether a chart has a theme, and whether its drawing suits its node."""
    id = args.node_id
    node = call.node(id)
    chart = chart_of(call.draft, id)
    if chart is None or is_derived(id):
        return {"isThemed": False, "state": "detached"}
    is_themed = theme_of(node, chart) is not None
    if not await outdated_charts(call, [id]):
        return {"isThemed": is_themed, "state": "scaled" if chart.get("scales") else "current"}
    is_held = any(chart["digest"] in held[caller] for caller in call.document.callers())
    if is_held and id in waiting[call.document]:
        return {"isThemed": is_themed, "state": "waiting"}
    return {"isThemed": is_themed, "state": "outdated" if is_held or "spec" in chart else "needs-cell"}


class CanDrawChart(Args):
    """The arguments of can_draw_chart."""

    library: str
    version: str


class DrawingAbility(TypedDict):
    """Whether the host has the library."""

    canDraw: bool


@tool(INTERNAL, Effect.READ, needs_document=False)
async def can_draw_chart(call: Call, args: CanDrawChart) -> DrawingAbility:
    """Whether the host can draw the charts of a kernel's library. The two may run in different environments."""
    return {"canDraw": await asyncio.to_thread(can_draw, args.library, args.version)}


class HoldCharts(Args):
    """The arguments of hold_charts."""

    charts: dict[str, bool] = Field(description="By digest, whether drawing it runs none of the user's code.")


class HeldCharts(TypedDict):
    """There is nothing to report."""


@tool(INTERNAL, Effect.READ, needs_document=False)
async def hold_charts(call: Call, args: HoldCharts) -> HeldCharts:
    """Say which charts the caller can draw again, for as long as its link lasts."""
    held[call.caller] = args.charts
    return {}


class WaitingChart(TypedDict):
    """A chart for the caller to draw."""

    id: str
    digest: str
    look: Look


class WaitingCharts(TypedDict):
    """The charts that wait for the caller."""

    charts: list[WaitingChart]


@tool(INTERNAL, Effect.READ)
async def take_waiting_charts(call: Call, args: NoArgs) -> WaitingCharts:
    """The caller's charts that need drawing again, each with how to draw it."""
    draft = call.draft
    charts = {id: chart_of(draft, id) or {} for id in waiting[call.document] if CHART in (draft.get(id) or ())}
    own = [id for id, chart in charts.items() if chart.get("digest") in held[call.caller]]
    outdated = await outdated_charts(call, own)
    # The others wait for a transaction that has not ended.
    waiting[call.document].difference_update(each.id for each in outdated)
    return {
        "charts": [{"id": one.id, "digest": one.chart["digest"], "look": await look_of(call, one)} for one in outdated]
    }


class PutDrawing(Args):
    """The arguments of put_chart_drawing."""

    node_id: str
    digest: str
    drawing: Drawing


@tool(INTERNAL, Effect.WRITE, seconds=LONG)
async def put_chart_drawing(call: Call, args: PutDrawing) -> UpdatedChart:
    """Give a chart the drawing that its kernel has made, unless the chart has gone or is another by now."""
    id = args.node_id
    chart = chart_of(call.draft, id) if id in call.draft else None
    if chart and chart["digest"] == args.digest and not call.draft.lock_on(id):
        await replace_drawing(call, id, chart, args.drawing)
        # As a step of its own it would be what Ctrl+Z takes back, in place of the resize.
        latest = next(call.document.stored.journal.since(call.document.rev - 1), None)
        if latest and latest.kind == "edit":
            call.entry.step = latest.step
    return {"id": id}
