"""Turns a chart's drawing into the markup of its node."""

from __future__ import annotations

import asyncio
import base64
from contextlib import suppress
from typing import NamedTuple
from xml.etree.ElementTree import Element

from centina_lab.core.markup.bundled_fonts import face_rule, faces_for
from centina_lab.core.markup.css_text import quoted, urls_in, with_urls
from centina_lab.features.assets.resources import load_resource
from centina_lab.features.charts.browser import draw_in_browser
from centina_lab.features.charts.labels import set_label_formulas
from centina_lab.features.charts.libraries import LIBRARIES
from centina_lab.features.charts.painting import apply_theme
from centina_lab.features.charts.queries import ChartSetting
from centina_lab.features.charts.records import DrawnFor, record_id, spec_of
from centina_lab.features.charts.source import DEFAULT_FONT, MAX_SHAPES, MAX_SIDE, Drawing, Look, Size
from centina_lab.features.charts.svg_tree import ROLE, parsed, written
from centina_lab.features.charts.theme import Paints, signature_of
from centina_lab.plugins import Call, Record, ToolError

_MIN_SIDE = 48
_MAX_PICTURE_SIDE = 4_000
_SHAPES = frozenset({"path", "use", "text", "image", "rect", "line", "circle", "ellipse", "polygon", "polyline"})
_ALPHABETS = "aāаα"
"""A letter of each script whose faces a chart is measured with."""


class Markup(NamedTuple):
    """Markup to import, a name for it, and what it lacks."""

    html: str
    title: str
    warnings: list[str]


def root_style(size: Size, paints: Paints | None, *, fills: bool) -> str:
    """Return the CSS of a chart's node, whose own size is `size`."""
    width, height = (round(side) for side in size)
    style = ["display:block", "width:100%;height:100%" if fills else f"width:{width}px;max-width:100%"]
    style.append(f"aspect-ratio:{width}/{height}")
    if paints and paints.font:
        style.append(f"font-family:{paints.font}")
    if paints and paints.text:
        style.append(f"color:{paints.text}")
    return ";".join(style)


def drawing_size(setting: ChartSetting, scale: float) -> Size:
    """Return the size to draw a chart at, for the room that it has. A very small or large one is scaled."""
    width, height = max(setting["width"], 1) / scale, max(setting["height"], 1) / scale
    factor = max(_MIN_SIDE / min(width, height), 1)
    factor = min(factor, MAX_SIDE / max(width, height))
    return max(round(width * factor), 1), max(round(height * factor), 1)


async def look_for(call: Call, setting: ChartSetting, chart: Record, scale: float, *, themed: bool) -> Look:
    """Return how to draw a chart so that it suits its node."""
    font = setting["font"] if themed else DEFAULT_FONT
    size = drawing_size(setting, scale)
    return {
        "size": size,
        "font": font,
        "fontFaces": await _font_faces(call, font) if chart["library"] in LIBRARIES else "",
        "forceFont": themed,
        "colors": setting["colors"],
        "density": min(2 * scale, _MAX_PICTURE_SIDE / max(size)),
    }


async def _font_faces(call: Call, font: str) -> str:
    added = (call.draft[id] for id in call.draft.ids("font"))
    faces = faces_for(font, _ALPHABETS)
    faces += [{**each["css"], "font-family": quoted(each["family"])} for each in added if each["family"] in font]
    rules = "\n".join(map(face_rule, faces))
    files: dict[str, str] = {}
    for url in urls_in(rules):
        with suppress(ToolError):  # The canvas falls back to another font too, and says so.
            mime_type, data = await load_resource(call.settings, call.document, url)
            files[url] = f"data:{mime_type};base64,{base64.b64encode(data).decode()}"
    return with_urls(rules, lambda url: files.get(url, url))


async def draw_stored(call: Call, chart: Record, look: Look) -> Drawing:
    """Draw a chart from the spec in its record."""
    if chart["library"] not in LIBRARIES or "spec" not in chart:
        raise ToolError(f"Charts of {chart['library']!r} cannot be drawn from a spec.", fix="Run its cell again.")
    return await draw_in_browser(call.workspace.browser, chart["library"], spec_of(chart), look)


async def chart_markup(call: Call, chart: Record, drawing: Drawing, paints: Paints | None, style: str) -> Markup:
    """Return a drawing as the markup of a chart's node, and put the chart's record into the draft."""
    root = await asyncio.to_thread(parsed, drawing["svg"])
    _check_size(root)
    # Matplotlib has set its own formulas, so a dollar sign that is left is meant as one.
    unread = await set_label_formulas(call, root) if chart["library"] != "matplotlib" else []
    if paints:
        apply_theme(root, paints, drawing["palette"])
    for element in root.iter():
        element.attrib.pop(ROLE, None)
    id = record_id(chart)
    if id not in call.draft:
        call.draft.put(id, chart)
    drawn = DrawnFor(drawing["size"], paints.signature if paints else signature_of(None), drawing["baked"])
    root.attrib |= {"style": style, "data-chart": id, "data-drawn": str(drawn)}
    title = next(("".join(each.itertext()) for each in root.iter("text") if each.get("layer-name") == "Title"), "")
    return Markup(written(root), title, [*drawing["notes"], *unread])


def _check_size(root: Element) -> None:
    shapes = sum(element.tag in _SHAPES for element in root.iter())
    if shapes > MAX_SHAPES:
        problem = f"The chart has {shapes:,} shapes and texts, too many to design with: the limit is {MAX_SHAPES:,}."
        raise ToolError(problem, fix="Draw it with fewer labels or plots, or place a picture of it.")
