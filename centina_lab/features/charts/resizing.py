"""Draws a chart again when its node has another size, or its picture has other colours than its theme.

The host draws what has a spec. A figure of Matplotlib's family waits for the kernel that holds it, which comes and
asks: the host never calls a kernel.
"""

from __future__ import annotations

import asyncio
from collections.abc import Iterable
from typing import NamedTuple

from centina_lab.core.model.errors import CentinaError
from centina_lab.core.model.instances import is_derived
from centina_lab.features.charts.markup import draw_stored, drawing_size, look_for
from centina_lab.features.charts.placing import is_same_size
from centina_lab.features.charts.queries import CHART_SETTING, ChartColors, ChartSetting
from centina_lab.features.charts.records import (
    CHART,
    DRAWN,
    KIND,
    NODES,
    OWN_THEME,
    DrawnFor,
    chart_of,
    drop_unused,
    theme_of,
)
from centina_lab.features.charts.redrawing import OWN_KEY, paints_at, replace_drawing
from centina_lab.features.charts.source import Look
from centina_lab.features.charts.theme import signature_of
from centina_lab.features.live.memory import forget_orphans
from centina_lab.plugins import Call, Draft, MessageType, Record, State, ToolError, before_commit

_MAX_SECONDS = 22
"""What redrawing may add to an edit, whose own limit is 30."""
_MAX_SKEW = 0.02

held: State[dict[str, bool]] = State(dict)
"""For each caller, the digests of the charts that its kernel can draw, and if that runs none of the user's code."""
waiting: State[set[str]] = State(set)
"""For each document, the charts that a kernel is to draw."""
_handled: State[dict[str, object]] = State(dict)
"""For each document, the state in which each chart could not be drawn, so that it is said once."""

RUN_CELL_AGAIN = MessageType(
    "chart-needs-its-cell",
    agent="The chart {name!r} ({id}) is only scaled or keeps its old colours, until the person runs its cell again.",
    person="Run the cell of “{name}” again to draw it anew. Until then it is only scaled, or keeps its old colours.",
)
ONLY_SCALED = MessageType(
    "chart-only-scaled",
    agent="The chart {name!r} ({id}) is only scaled, since this design lacks its data. Its notebook can place it here.",
    person="“{name}” is only scaled, since this design lacks its data. To draw it anew, place it from its notebook.",
)
NOT_REDRAWN = MessageType(
    "chart-not-redrawn",
    agent="The chart {name!r} ({id}) was not drawn again: {cause} update_chart tries once more.",
    person="“{name}” was not drawn again: {cause} Draw again, under Chart, tries once more.",
)


class Outdated(NamedTuple):
    """A chart whose drawing does not suit its node."""

    id: str
    chart: Record
    setting: ChartSetting


def scale_of(node: Record, chart: Record) -> float:
    """Return how much larger than its drawing a chart's node is."""
    theme = theme_of(node, chart)
    return float((theme and theme.scale) or chart.get("scale") or 1)


async def outdated_charts(call: Call, ids: Iterable[str]) -> list[Outdated]:
    """Measure some charts, and return those that need drawing again."""
    draft = call.draft
    charts = {id: chart_of(draft, id) or {} for id in ids if id in draft and not is_derived(id)}
    colors = {id: _picture_colors(draft, id, chart) for id, chart in charts.items()}
    settings = await call.ask_each(CHART_SETTING, charts, ChartColors(colors=colors))
    found = [Outdated(id, charts[id], each) for id, each in settings.items() if each and each["width"] >= 1]
    return [each for each in found if _is_outdated(draft[each.id], each)]


def _picture_colors(draft: Draft, id: str, chart: Record) -> list[str]:
    try:
        paints = paints_at(draft, id, chart)
    except ToolError:  # The theme names a variable that has gone, whose value the layers now have.
        return DrawnFor.of(draft[id]).baked or []
    return paints.colors if paints else []


def _is_outdated(node: Record, outdated: Outdated) -> bool:
    drawn = DrawnFor.of(node)
    has_old_colors = drawn.baked not in (None, outdated.setting["colors"])
    if not outdated.chart:  # Its theme and its scale are unknown, so only other proportions tell.
        width, height = outdated.setting["width"], outdated.setting["height"]
        return abs(width * drawn.size[1] - height * drawn.size[0]) > _MAX_SKEW * width * drawn.size[1]
    if has_old_colors or drawn.theme != signature_of(theme_of(node, outdated.chart)):
        return True
    size = drawing_size(outdated.setting, scale_of(node, outdated.chart))
    return not (outdated.chart.get("scales") or is_same_size(size, drawn.size))


async def look_of(call: Call, outdated: Outdated) -> Look:
    """Return how to draw a chart for its node as that is now."""
    node, chart = call.draft[outdated.id], outdated.chart
    return await look_for(call, outdated.setting, chart, scale_of(node, chart), themed=bool(theme_of(node, chart)))


async def redraw(call: Call, outdated: Outdated) -> None:
    """Draw a chart again, or leave it to its kernel. If neither can be done, warn."""
    id, chart, _ = outdated
    if any(call.draft[each].get("locked") for each in call.draft.subtree(id)):
        raise ToolError("A layer in it is locked.")
    if "spec" in chart:
        await replace_drawing(call, id, chart, await draw_stored(call, chart, await look_of(call, outdated)))
    elif _kernel_may_draw(call, chart):
        waiting[call.document].add(id)
    else:
        waiting[call.document].discard(id)
        message = RUN_CELL_AGAIN if chart else ONLY_SCALED
        call.draft.warnings.append(message(id=id, name=call.draft[id]["name"]))


def _kernel_may_draw(call: Call, chart: Record) -> bool:
    """Say whether a kernel holds the chart. For an agent, drawing it must also run none of the user's code."""
    offers = (held[caller].get(chart.get("digest", "")) for caller in call.document.callers())
    is_agent = call.caller.actor.kind == "agent"
    return call.document is call.document.main and any(each or (each is False and not is_agent) for each in offers)


@before_commit
async def redraw_changed_charts(call: Call) -> None:
    """Draw the charts again that this call has resized or recoloured."""
    draft = call.draft
    if call.entry.kind != "edit" or not (draft.count(NODES) or draft.count(KIND)):
        return
    deadline = asyncio.get_running_loop().time() + _MAX_SECONDS
    handled = _handled[call.document]
    affected = _affected(draft)
    found = await outdated_charts(call, affected)
    for id in set(affected) - {each.id for each in found}:
        handled.pop(id, None)
        waiting[call.document].discard(id)
    for outdated in found:
        node = draft[outdated.id]
        state = node.get(DRAWN), node.get(OWN_THEME), outdated.setting
        if handled.get(outdated.id) == state:
            continue
        try:
            async with asyncio.timeout_at(deadline):
                await redraw(call, outdated)
        except (CentinaError, TimeoutError) as error:
            cause = str(error) or "It would have taken too long."
            draft.warnings.append(NOT_REDRAWN(id=outdated.id, name=node["name"], cause=cause))
        if draft[outdated.id].get(DRAWN) == node.get(DRAWN):
            handled[outdated.id] = state
    if any(CHART in (draft.base.get(id) or ()) or id.startswith("chart-") for id in draft.changed):
        drop_unused(draft)
        forget_orphans(draft, OWN_KEY)


def _affected(draft: Draft) -> list[str]:
    """Return the charts that share a frame with a changed node. A change of variables or modes reaches them all."""
    charts = [id for id in draft.ids(NODES) if id in draft and not is_derived(id) and not draft.lock_on(id)]
    frames = set()
    for id, record in draft.changed.items():
        records = draft if record else draft.base
        kind = (records.get(id) or {}).get("kind")
        if kind == "node":
            frames.add(records.root_of(id))
        elif kind in ("variable", "collection", "page", "document"):
            return charts
    return [id for id in charts if draft.root_of(id) in frames]
