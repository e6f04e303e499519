"""Finds the room and the look that a chart will have where it is placed, and draws it for them."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass
from html import escape
from typing import NamedTuple

from centina_lab.core.model.limits import MAX_COORDINATE
from centina_lab.core.model.records import patched
from centina_lab.features.charts.libraries import LIBRARIES
from centina_lab.features.charts.markup import Markup, chart_markup, draw_stored, look_for, root_style
from centina_lab.features.charts.queries import CHART_SETTING, ChartColors, ChartSetting
from centina_lab.features.charts.records import OWN_THEME, chart_of, chart_record, theme_of
from centina_lab.features.charts.source import ChartSource, Look, Size
from centina_lab.features.charts.theme import ChartTheme, Paints, paints_of
from centina_lab.features.importer.html import read_markup
from centina_lab.features.importer.insertion import insert
from centina_lab.features.live.fields import merge_fields
from centina_lab.features.live.memory import recall
from centina_lab.features.live.tree import GeneratedPart, without_place
from centina_lab.plugins import Call, Record, ToolError

_USUAL_SIZE = (640, 400)
_USUAL_FONT_SIZE = 16
_MAX_INHERITED_SCALE = 3


@dataclass
class Placement:
    """Where a chart goes, and what its caller asks of it."""

    parent: str
    theme: ChartTheme | None = None
    width: float | None = None
    height: float | None = None
    earlier: GeneratedPart | None = None
    """The node that it replaces and whose size it keeps, as that was generated."""
    fills: bool | None = None
    """Whether it takes its parent's size. By default it does if the parent is empty and has one."""
    is_framed: bool = False
    """Whether it will be moved into a frame, and inherit the font and the colours of that."""


class Plan(NamedTuple):
    """All that a chart needs to be drawn and placed."""

    chart: Record
    look: Look
    paints: Paints | None
    style: str


def earlier_chart(call: Call, key: str, parent: str, *, asked: bool) -> GeneratedPart | None:
    """Return the top node that a key last generated, if it is still there and a rerun will leave it in its place."""
    last = recall(call.draft, key)
    if last is None or (asked and last.parent != parent):
        return None
    return next((part for part in last.roots if part.id in call.draft), None)


async def plan_chart(call: Call, source: ChartSource, placement: Placement) -> Plan:
    """Work out how to draw a chart."""
    draft = call.draft
    earlier = placement.earlier
    parent = draft.parent(earlier.id) if earlier else placement.parent
    theme = placement.theme
    if earlier and OWN_THEME in draft[earlier.id]:
        theme = theme_of(draft[earlier.id], {})
    paints = paints_of(draft, theme, None if placement.is_framed else parent) if theme else None
    fills = placement.fills if placement.fills is not None else await _fills(call, source, placement)
    own = source["size"] or _USUAL_SIZE
    if not all(1 <= side <= MAX_COORDINATE for side in own):
        raise ToolError(f"A chart cannot be {own[0]:g} × {own[1]:g} pixels.", fix="Give it another size.")
    scale = theme.scale if theme else 1
    if scale is None:
        inherited = (await _setting(call, placement, root_style(own, paints, fills=fills), paints))["fontSize"]
        scale = min(max(inherited / _USUAL_FONT_SIZE, 1), _MAX_INHERITED_SCALE)
    size = _node_size(own, scale, placement)
    style = root_style(size, paints, fills=fills)
    # The frame that it is to fill is not there yet.
    measured = root_style(size, paints, fills=False) if placement.is_framed else style
    setting = await _setting(call, placement, measured, paints)
    chart = await asyncio.to_thread(chart_record, source, placement.theme, scale, fills)
    return Plan(chart, await look_for(call, setting, chart, scale, themed=theme is not None), paints, style)


async def placed_markup(call: Call, source: ChartSource, placement: Placement) -> Markup:
    """Return the markup of a chart, drawn for the place that it goes to."""
    plan = await plan_chart(call, source, placement)
    drawing = source.get("drawing")
    needs_own_size = not (source["size"] or plan.chart.get("fills") or (placement.width and placement.height))
    if drawing is None and needs_own_size:
        drawing = await draw_stored(call, plan.chart, {**plan.look, "size": None})
        plan = await plan_chart(call, {**source, "size": drawing["size"]}, placement)
        drawing = drawing if is_same_size(drawing["size"], plan.look["size"]) else None
    drawing = drawing or await draw_stored(call, plan.chart, plan.look)
    return await chart_markup(call, plan.chart, drawing, plan.paints, plan.style)


def is_same_size(one: Size, other: Size | None) -> bool:
    """Say whether two sizes differ by no more than rounding."""
    return other is not None and all(abs(a - b) <= 1.5 for a, b in zip(one, other, strict=True))


def _node_size(own: Size, scale: float, placement: Placement) -> Size:
    """Return the size of a chart's node. A side that the caller left out keeps the chart's proportions."""
    width, height = placement.width, placement.height
    if width is None:
        width = own[0] * scale if height is None else height * own[0] / own[1]
    return width, height or width * own[1] / own[0]


async def _fills(call: Call, source: ChartSource, placement: Placement) -> bool:
    draft = call.draft
    if placement.width or placement.height:
        return False
    if placement.earlier:
        return bool((chart_of(draft, placement.earlier.id) or {}).get("fills"))
    box = draft[placement.parent]
    if box["kind"] == "page" or draft.children(placement.parent):
        return False
    room = (await call.ask_each(CHART_SETTING, [placement.parent], ChartColors(colors={})))[placement.parent]
    if room is None or room["width"] <= 1:
        return False
    if source["library"] in LIBRARIES or placement.theme:
        return room["height"] > 1 or "layout.width" in box
    # Programs rely on a plain figure's own size, and put more into the box after it. It gives way only to stay inside.
    width, height = source["size"] or _USUAL_SIZE
    has_height = room["height"] > 1 and "layout.height" in box
    return has_height and height * min(room["width"] / max(width, 1), 1) > room["height"] + 1


async def _setting(call: Call, placement: Placement, style: str, paints: Paints | None) -> ChartSetting:
    """Measure an empty drawing with this style in the chart's place."""
    earlier = placement.earlier
    with call.trial() as draft:
        imported = await read_markup(call, f'<svg style="{escape(style)}"></svg>', salt="")
        [id] = imported.roots
        if earlier:
            fresh = without_place(imported.nodes[id])
            kept = {name: value for name, value in earlier.fields.items() if name in ("layout.x", "layout.y")}
            position = {"layout.position": earlier.fields.get("layout.position")}
            id = earlier.id
            draft.update(id, merge_fields(earlier.fields, patched(fresh | kept, position), draft[id])[0])
        else:
            await insert(call, imported, placement.parent, None)
        colors = {id: paints.colors if paints else []}
        setting = (await call.ask_each(CHART_SETTING, [id], ChartColors(colors=colors)))[id]
        if setting and setting["width"] >= 1 and setting["height"] >= 1:
            return setting
    if earlier is None and call.draft[placement.parent]["kind"] == "page":
        return {"width": _USUAL_SIZE[0], "height": _USUAL_SIZE[1], "font": "sans-serif", "fontSize": 16, "colors": []}
    # It is hidden there, so it gets the size that it would have on the canvas.
    page = call.draft.page_of(earlier.id if earlier else placement.parent)
    return await _setting(call, Placement(page), style.replace("width:100%;height:100%", "width:640px"), paints)
