"""Measures a node's display list, and takes pictures of single items of it."""

from __future__ import annotations

import asyncio
import math
from collections.abc import Sequence

from centina_lab.core.model.geometry import Rect
from centina_lab.core.render.photo import Photo, photograph
from centina_lab.core.render.tab import Tab
from centina_lab.core.tools.pictures import find_subject
from centina_lab.core.workspace.call import Call
from centina_lab.features.display_list.fonts import Fonts, find_fonts
from centina_lab.features.display_list.links import complete_links
from centina_lab.features.display_list.model import DisplayItem, DisplayList
from centina_lab.features.display_list.paths import plain_path
from centina_lab.features.display_list.queries import DISPLAY_LIST, LayerPart, ListRequest
from centina_lab.features.display_list.walking import leaves

_MAX_PICTURE_PIXELS = 16_000_000


async def display_list(call: Call, id: str, *, shapes: bool = False) -> DisplayList:
    """Measure what a node paints. With `shapes`, each inline SVG also comes as paths and texts."""
    found, _ = await list_with_fonts(call, id, shapes=shapes)
    return found


async def list_with_fonts(call: Call, id: str, *, shapes: bool = False) -> tuple[DisplayList, Fonts]:
    """Measure what a node paints, and find the font of each letter. A hidden or empty node is refused."""
    call.node(id)
    page = (await find_subject(call, id)).page
    found = await call.ask(DISPLAY_LIST, ListRequest(id=id, shapes=shapes), page=page)
    complete_links(found, call.draft)
    await asyncio.to_thread(_finish, found)
    return found, await find_fonts(call, page, found)


def _finish(found: DisplayList) -> None:
    """Simplify the paths of drawings, and note what lies over each backdrop."""
    items = [item for item, _ in leaves(found["items"])]
    for place, item in enumerate(items):
        if item["kind"] == "picture" and item["part"] == "backdrop":
            earlier = {each["layer"] for each in items[:place]}
            item["above"] = sorted(_layers_in(items[place:]) - earlier)
        for shape, _ in leaves(item.get("items", []) if item["kind"] == "drawing" else []):
            if shape["kind"] == "path":
                shape["d"] = plain_path(shape["d"], shape.pop("matrix"))


def _layers_in(items: Sequence[DisplayItem]) -> set[int]:
    inline = {run["layer"] for item in items if item["kind"] == "text" for run in item["runs"]}
    return inline | {item["layer"] for item in items}


def _part_of(id: str, item: DisplayItem) -> LayerPart:
    part = LayerPart(node=id, layer=item["layer"], part="content")
    if item["kind"] == "picture":
        part["part"] = item["part"]
        part["above"] = item.get("above", [])
        if "element" in item:
            part["element"] = item["element"]
    elif item["kind"] == "box":
        part["part"] = "outline" if item["role"] == "outline" else "box"
    elif item["kind"] == "text":
        part["part"] = "text"
    elif item["kind"] == "group":
        part["part"] = "all"
    return part


async def pictures(call: Call, id: str, items: Sequence[DisplayItem], scale: float = 2) -> list[Photo]:
    """Take a transparent picture of each item alone, which covers its `bounds`. A very large one gets a lower scale.

    An item is shown without the transforms, opacity and clips of the groups around it.
    """
    root = call.draft.root_of(id)

    async def work(tab: Tab) -> list[Photo]:
        photos = []
        for item in items:
            area = Rect(*item["bounds"])
            fitting = min(scale, math.sqrt(_MAX_PICTURE_PIXELS / max(area.width * area.height, 1)))
            options = {"layerPart": _part_of(id, item)}
            photos.append(await photograph(tab, area, fitting, root=root, background="transparent", options=options))
        return photos

    return await call.in_tab(call.draft.page_of(id), work) if items else []
