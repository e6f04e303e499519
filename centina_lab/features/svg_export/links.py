"""Makes links of what leads to a web page, a mail address or a telephone number."""

from __future__ import annotations

import re

from centina_lab.core.model.messages import MessageType, name_some
from centina_lab.features.display_list.links import links_in_drawings
from centina_lab.features.display_list.model import DisplayList, SvgElement, TextItem
from centina_lab.features.svg_export.markup import element, grouped, placed
from centina_lab.plugins import Records

_LEADS_SOMEWHERE = re.compile(r"https?://|mailto:|tel:", re.IGNORECASE)
"""A relative address means nothing in a file that is sent."""
_LEFT_OUT = "The file has no link to {addresses}. It keeps only full web, mail and phone addresses, outside drawings."
LINKS_LEFT_OUT = MessageType("svg-links-left-out", agent=_LEFT_OUT, person=_LEFT_OUT)


def link_warnings(found: DisplayList, records: Records) -> list[str]:
    """Return a warning about the links that the file lacks. A bare `#` never led anywhere."""
    addresses = (layer.get("href", "").strip() for layer in found["layers"])
    relative = (address for address in addresses if not _LEADS_SOMEWHERE.match(address))
    lost = [address[:80] for address in (*relative, *links_in_drawings(found, records)) if address not in ("", "#")]
    return [LINKS_LEFT_OUT(addresses=name_some(lost))] if lost else []


def _address(found: DisplayList, index: int | None) -> str | None:
    while index is not None:
        layer = found["layers"][index]
        if address := layer.get("href", "").strip():
            return address if _LEADS_SOMEWHERE.match(address) else None
        index = layer["parent"]
    return None


def linked(found: DisplayList, layer: int, parts: list[SvgElement]) -> list[SvgElement]:
    """Put what a layer paints into a link, if the layer lies in one."""
    address = _address(found, layer)
    return [element("a", {"href": address}, parts)] if address and parts else parts


def text_links(found: DisplayList, item: TextItem) -> list[SvgElement]:
    """Return an unpainted area over each span that is a link. Its line stays one text, and outlines are easy to hit."""
    links: list[SvgElement] = []
    for span in (span for line in item["lines"] for span in line):
        run = item["runs"][span["run"]]
        style = found["styles"][run["style"]]
        area = span["x"], span["baseline"] - style["ascent"], span["width"], style["ascent"] + style["descent"]
        if address := _address(found, run["layer"]):
            target = element("rect", {**placed(area), "fill": "none", "pointer-events": "all"})
            links.append(element("a", {"href": address}, [target]))
    return grouped(links, {"transform": f"rotate({item['turn']})" if "turn" in item else None})
