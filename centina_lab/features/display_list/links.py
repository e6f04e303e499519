"""Finds where the links of a display list lead."""

from __future__ import annotations

from collections.abc import Iterator

from centina_lab.features.display_list.model import DisplayList
from centina_lab.features.display_list.walking import leaves, node_of
from centina_lab.plugins import Record, Records


def complete_links(found: DisplayList, records: Records) -> None:
    """Give each link within a text its address. The canvas paints only web addresses, so they come from its runs."""
    written: dict[str, Iterator[str | None]] = {}
    for index, layer in enumerate(found["layers"]):
        if layer["tag"] != "a" or layer["nodeId"]:
            continue
        id = node_of(found, index)
        if id not in written:
            written[id] = _addresses_in(records.get(id) or {})
        if address := next(written[id], None):
            layer.setdefault("href", address)


def links_in_drawings(found: DisplayList, records: Records) -> Iterator[str]:
    """Yield the addresses of the links inside the list's drawings. The list itself does not hold them."""
    drawings = dict.fromkeys(
        node_of(found, item["layer"]) for item, _ in leaves(found["items"]) if item["kind"] == "drawing"
    )
    for id in (id for drawing in drawings if drawing in records for id in records.subtree(drawing)):
        own = records[id].get("attrs.href") if records[id].get("tag") == "a" else None
        yield from filter(None, (own, *_addresses_in(records[id])))


def _addresses_in(holder: Record) -> Iterator[str | None]:
    for run in holder.get("runs", ()):
        if run.get("tag") == "a":
            yield run.get("attrs", {}).get("href")
        yield from _addresses_in(run)
