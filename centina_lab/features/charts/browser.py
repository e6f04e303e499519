"""Draws a chart from its spec, with its library's own script."""

from __future__ import annotations

import asyncio
from typing import Any

from playwright.async_api import Error as PlaywrightError

from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.messages import MessageType, name_some
from centina_lab.core.model.values import canonical_color
from centina_lab.core.render.browser import Browser
from centina_lab.features.charts.libraries import LIBRARIES
from centina_lab.features.charts.pages import library_page
from centina_lab.features.charts.source import MAX_MARKS, MAX_VERTICES, Drawing, Look, dense_note
from centina_lab.features.charts.tidying import tidied

_MAX_SECONDS = 180
_LEFT_OUT = {
    "controls": "The chart's controls and widgets were left out, since a design cannot run them.",
    "scripts": "The chart's JavaScript is not run, so its ticks have the usual format.",
    "cells": "The library draws heat maps and images as pictures, so their cells cannot be edited one by one.",
    "legend": "The legend has more entries than fit, and the last are cut off. Make the chart larger.",
    "tabs": "Only the chart's open tab was drawn.",
    "vectors": "This kind of chart is drawn with WebGL, so its plot is a picture. Titles and legends stay vectors.",
}

NEEDS_NETWORK = MessageType(
    "chart-needs-network",
    agent="The chart needs {what} from the network, and charts are drawn without one.",
    fix="Put the data into the chart itself: a DataFrame, or GeoJSON with the base map hidden. Or place its picture.",
    person="The chart needs {what} from the network, and charts are drawn without one.",
)


async def draw_in_browser(browser: Browser, name: str, spec: str, look: Look) -> Drawing:
    """Draw a chart from the JSON that its library wrote."""
    title = LIBRARIES[name].title
    try:
        async with asyncio.timeout(_MAX_SECONDS):
            drawn = await _run(browser, name, spec, look)
    except (PlaywrightError, TimeoutError) as error:
        cause = str(error).partition("\n")[0] or f"it took more than {_MAX_SECONDS} seconds"
        raise ToolError(f"{title} could not draw the chart: {cause}.", fix="Try a part of the data.") from error
    blocked = name_some(map(_resource_name, drawn["blocked"]), quotes="")
    if not drawn.get("svg"):
        if blocked:
            raise ToolError(NEEDS_NETWORK(what=blocked))
        raise ToolError(f"{title} could not draw the chart: {drawn['error'].rstrip('.')}.")
    notes = [_LEFT_OUT[each] for each in drawn["leftOut"]]
    if blocked:
        notes.append(f"Charts are drawn without a network, so this one lacks its pictures or map tiles: {blocked}.")
    if drawn["rasterized"]:
        notes.append(dense_note(drawn["rasterized"]))
    return {
        "svg": await asyncio.to_thread(tidied, drawn["svg"], drawn["size"], look["font"]),
        "size": look["size"] or tuple(drawn["size"]),
        "palette": {
            canonical_color(color) or color: number for number, color in reversed(list(enumerate(drawn["palette"])))
        },
        "baked": look["colors"] if drawn["rasterized"] else None,
        "notes": notes,
    }


async def _run(browser: Browser, name: str, spec: str, look: Look) -> dict[str, Any]:
    request = {**look, "library": name, "spec": spec, "maxMarks": MAX_MARKS, "maxVertices": MAX_VERTICES}
    async with library_page(browser, name) as page:
        drawn: dict[str, Any] = await page.evaluate("(request) => centinaChart.draw(request)", request)
        if not drawn.get("svg"):
            await page.close()  # The library may have been left halfway.
    return drawn


def _resource_name(address: str) -> str:
    if address.startswith("outlines"):
        return "map outlines"
    return address.partition("?")[0][:120]
