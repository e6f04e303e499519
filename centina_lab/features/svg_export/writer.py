"""Writes one node as an SVG file."""

from __future__ import annotations

import asyncio

from centina_lab.core.render.photo import pixel_size
from centina_lab.core.tools.export_formats import Exported
from centina_lab.core.tools.pictures import export_subject
from centina_lab.core.workspace.call import Call
from centina_lab.features.display_list.measuring import list_with_fonts
from centina_lab.features.display_list.model import Area, SvgElement
from centina_lab.features.display_list.walking import elements, leaves
from centina_lab.features.exporter.cut_content import cut_warnings
from centina_lab.features.svg_export import drawings
from centina_lab.features.svg_export.embedding import font_rules
from centina_lab.features.svg_export.file import SvgFile
from centina_lab.features.svg_export.items import has_effects, written
from centina_lab.features.svg_export.links import link_warnings
from centina_lab.features.svg_export.markup import Attributes, as_xml, element, numbers
from centina_lab.features.svg_export.pictures import fill_pictures

_NAMESPACE = "http://www.w3.org/2000/svg"
_MAX_NODES_IN_QUEUE = 2000
"""Other calls do not wait for the export of more nodes than this."""
_LINKS = "http://www.w3.org/1999/xlink"


def _logo(file: SvgFile, area: Area) -> SvgElement | None:
    """Return the node's one drawing as the whole file, if that is all that it shows."""
    painted = list(leaves(file.found["items"]))
    if len(painted) != 1 or any(map(has_effects, painted[0][1])):
        return None
    item = painted[0][0]
    if item["kind"] == "drawing":
        svg = item["svg"]
    elif item["kind"] == "image" and "svg" in file.found["images"][item["image"]] and "radii" not in item["clip"]:
        svg = file.found["images"][item["image"]]["svg"]
    else:
        return None
    if any(abs(own - whole) >= 1 for own, whole in zip(item["rect"], area, strict=True)):
        return None
    root = drawings.copied(file, svg, item)
    attributes = root["attributes"]
    box = attributes.get("viewBox", f"0 0 {attributes['width']} {attributes['height']}")
    frame: Attributes = {"width": item["rect"][2], "height": item["rect"][3], "viewBox": box}
    rest = {name: value for name, value in attributes.items() if name not in frame}
    return element("svg", {**frame, **rest}, root["children"])


def _root(file: SvgFile, area: Area, title: str) -> SvgElement:
    logo = _logo(file, area)
    if logo:
        return logo
    frame: Attributes = {"width": area[2], "height": area[3], "viewBox": numbers(0, 0, *area[2:])}
    content = written(file, file.found["items"])
    if area[0] or area[1]:
        content = [element("g", {"transform": f"translate({numbers(-area[0], -area[1])})"}, content)]
    return element("svg", frame, [element("title", {}, [title]), *content])


def _finished(file: SvgFile, root: SvgElement) -> tuple[bytes, list[str]]:
    rules, warnings = font_rules(file.letters)
    definitions = [element("style", {}, [rules]), *file.definitions] if rules else file.definitions
    if definitions:
        first = root["children"][0]
        after_title = int(not isinstance(first, str) and first["tag"] == "title")
        root["children"].insert(after_title, element("defs", {}, definitions))
    has_links = any("href" in each["attributes"] for each in elements(root))
    namespaces = {"xmlns": _NAMESPACE, "xmlns:xlink": _LINKS if has_links else None}
    return f"{as_xml(element('svg', {**namespaces, **root['attributes']}, root['children']))}\n".encode(), warnings


async def write_svg(call: Call, id: str, *, outlines: bool) -> Exported:
    """Return a node as an SVG file, with the size that its exported picture has."""
    name = call.node(id)["name"]
    if sum(1 for _ in call.draft.subtree(id)) > _MAX_NODES_IN_QUEUE:
        call.leave_queue()
    whole = (await export_subject(call, id, None)).area
    own = (await call.rects([id]))[id] or whole
    area = whole.x - own.x, whole.y - own.y, *pixel_size(whole, 1)
    found, fonts = await list_with_fonts(call, id)
    file = await asyncio.to_thread(SvgFile, found, fonts, outlines)
    root = await asyncio.to_thread(_root, file, area, name)
    warnings = await fill_pictures(call, id, file) + link_warnings(found, call.draft)
    data, about_fonts = await asyncio.to_thread(_finished, file, root)
    cuts = await cut_warnings(call, [id], at_edge=False, at_ellipsis=False)
    return Exported(data, [*cuts, *warnings, *about_fonts], pixel_size(whole, 1))
