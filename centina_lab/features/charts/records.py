"""What the document keeps of a chart, so that it can be drawn again."""

from __future__ import annotations

import base64
import zlib
from typing import Any, NamedTuple

import orjson
from pydantic import ValidationError

from centina_lab.core.model.kinds import INDEXED_FIELDS
from centina_lab.core.model.limits import MAX_REQUEST_BYTES
from centina_lab.features.charts.source import ChartSource, Size, digest_of
from centina_lab.features.charts.svg_tree import number
from centina_lab.features.charts.theme import ChartTheme
from centina_lab.plugins import Draft, Record, RecordField, RecordKind, Records, ToolError, declare

KIND = "chart"
CHART = "attrs.data-chart"
"""On a chart's node, the id of its record. As an attribute, it comes along with any markup."""
DRAWN = "attrs.data-drawn"
"""A `DrawnFor` as text."""
OWN_THEME = "chartTheme"
"""A theme that was chosen on the canvas, or `False` for the library's look. It outranks the cell's."""
NODES = "chart-node"

declare(
    RecordKind(KIND, "chart", hidden=True, derived=True),
    *(RecordField(name, str, kind=KIND) for name in ("library", "digest", "spec")),
    *(RecordField(name, bool, kind=KIND) for name in ("fills", "scales")),
    RecordField("scale", float, kind=KIND),
    RecordField("theme", dict[str, Any], kind=KIND),
    RecordField(OWN_THEME, dict[str, Any] | bool),
)
INDEXED_FIELDS[CHART] = NODES  # All attributes are declared as one field, so this one gets only an index.


class DrawnFor(NamedTuple):
    """What a chart's node was drawn for."""

    size: Size
    theme: str
    baked: list[str] | None
    """The theme's colours as they were, if a picture holds them."""

    def __str__(self) -> str:
        picture = [] if self.baked is None else ["picture", *self.baked]
        return " ".join([*(f"{side:.0f}" for side in self.size), self.theme, *picture])

    @classmethod
    def of(cls, node: Record) -> DrawnFor:
        """Read it from a node. Anyone can write an attribute, so parts may be missing."""
        words = str(node.get(DRAWN, "")).split()
        width, height, theme = [*words, "", "", ""][:3]
        return cls((number(width), number(height)), theme, words[4:] if "picture" in words else None)


def chart_record(source: ChartSource, theme: ChartTheme | None, scale: float, fills: bool) -> Record:
    """Return the record for a chart."""
    record: dict[str, Any] = {"kind": KIND, "library": source["library"], "digest": source["digest"], "scale": scale}
    record |= {name: True for name, value in (("fills", fills), ("scales", source.get("scales"))) if value}
    if theme:
        record["theme"] = theme.model_dump(exclude_none=True)
    if "spec" in source:
        record["spec"] = base64.b64encode(zlib.compress(source["spec"].encode(), 3)).decode()
    return record


def record_id(chart: Record) -> str:
    """Return a chart's id. It follows from the content, so that copies and branches share one record."""
    return "chart-" + digest_of(orjson.dumps({**chart, "spec": "spec" in chart}, option=orjson.OPT_SORT_KEYS).decode())


def chart_of(records: Records, id: str) -> Record | None:
    """Return the record of a chart's node. One that was pasted from another design has none."""
    record = records.get(records[id].get(CHART, ""))
    return record if record and record["kind"] == KIND and {"library", "digest"} <= record.keys() else None


def spec_of(chart: Record) -> str:
    """Return a chart's JSON."""
    try:
        return zlib.decompressobj().decompress(base64.b64decode(chart["spec"]), MAX_REQUEST_BYTES).decode()
    except (ValueError, zlib.error):
        raise ToolError("The chart's stored data is damaged.", fix="Run its cell again.") from None


def theme_of(node: Record, chart: Record) -> ChartTheme | None:
    """Return the theme that a chart's node has. One that cannot be read counts as none, so that edits go on."""
    stored = node.get(OWN_THEME, chart.get("theme", False))
    try:
        return ChartTheme.model_validate(stored) if isinstance(stored, dict) else None
    except ValidationError:
        return None


def drop_unused(draft: Draft) -> None:
    """Remove the records that no node uses."""
    used = {draft[id].get(CHART) for id in draft.ids(NODES) if id in draft}
    for id in [id for id in draft.ids(KIND) if id not in used]:
        draft.put(id, None)
