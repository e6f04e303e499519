"""Finds the file and line behind each difference, by capturing the page into a draft that is thrown away."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from centina_lab.features.comparison.boxes import Box
from centina_lab.features.comparison.probe import Probe
from centina_lab.features.importer.conversion import Imported
from centina_lab.features.running_apps.origins.records import origin_of, rules_setting, use_of
from centina_lab.features.running_apps.snapshot.hooks import snapshot_taken
from centina_lab.features.running_apps.snapshot.reading import read_snapshot
from centina_lab.features.running_apps.snapshot.taking import snapshot_of
from centina_lab.features.running_apps.visit import Visit
from centina_lab.plugins import Call, Record, ToolError

if TYPE_CHECKING:
    from playwright.async_api import JSHandle


async def find_sources(
    call: Call, visit: Visit, probe: Probe, serialised: JSHandle, asked: list[tuple[Box, str]]
) -> list[str | None]:
    """The source of a property of each of some boxes. `serialised` is the page as it was before any repair."""
    imported = await _import(call, visit, serialised) if asked else None
    if imported is None:
        return [None] * len(asked)
    records = {element.row: imported.nodes[id] for id, element in imported.elements.items() if id in imported.nodes}
    lineages = await probe.places_among(serialised, [[box, *box.ancestors()] for box, _ in asked])
    return [
        _source([records.get(row) for row in rows], box, name)
        for rows, (box, name) in zip(lineages, asked, strict=True)
    ]


async def _import(call: Call, visit: Visit, serialised: JSHandle) -> Imported | None:
    # A page that is too large to capture can still be compared.
    with suppress(ToolError), call.trial():
        snapshot = await snapshot_of(visit, serialised)
        for hook in snapshot_taken:
            await hook(visit, snapshot)
        return await read_snapshot(call, snapshot, salt="compared", keyed=True, stores_files=False)
    return None


def _source(lineage: list[Record | None], box: Box, name: str) -> str | None:
    """The rule that sets a property, or else the element. Formatted words have no record, and take their text's."""
    own = lineage[0]
    parent = next(filter(None, lineage[1:]), None)
    if name in ("order", "extra") and own and parent and (use := use_of(own, parent)):
        return use
    rules = rules_setting(own, name, box.tag if box.tag.startswith("::") else "") if own else []
    if rules and "source" in rules[-1] and "utility" not in rules[-1]:
        return rules[-1]["source"]
    return next((origin_of(record).get("source") for record in lineage if record), None)
