"""Gives the links of a PDF that lead to places within it their targets."""

from __future__ import annotations

from urllib.parse import unquote

from centina_lab.features.exporter.tree import Element
from centina_lab.plugins import MessageType, Records

DEAD_LINK = MessageType(
    "link-leads-nowhere",
    agent="The link to {address} leads nowhere: nothing in the PDF has that id or layer name.",
    person="The link to {address} leads nowhere: no layer in the PDF has that name.",
)


def resolve_links(records: Records, body: Element) -> list[str]:
    """Point each link such as `#Summary` at the element with that id, or else that layer name. Returns warnings."""
    elements = list(body.walk())
    links = [each for each in elements if each.tag == "a" and each.attrs.get("href", "").startswith("#")]
    ids = {each.attrs["id"] for each in elements if "id" in each.attrs} | {"", "top"}
    # A link is often named after its own words, which are those of the heading that it leads to.
    in_links = {each for link in links for each in link.walk()}
    layers = (each for each in reversed(elements) if each.node and each not in in_links)
    by_name = {records[each.node or ""]["name"]: each for each in layers} if links else {}
    dead: dict[str, None] = {}
    for link in links:
        name = unquote(link.attrs["href"][1:])
        if name in ids:
            continue
        if name in by_name:
            target = by_name[name]
            link.attrs["href"] = f"#{target.attrs.setdefault('id', f'layer-{target.node}')}"
        else:
            dead[f"#{name}"] = None
    return [DEAD_LINK(address=address) for address in dead]
