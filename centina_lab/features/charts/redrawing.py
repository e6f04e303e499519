"""Brings a chart's layers up to date with a new drawing, and keeps what was done to them by hand."""

from __future__ import annotations

from dataclasses import replace

from centina_lab.core.components.shown_options import at_defaults
from centina_lab.core.model.records import patched
from centina_lab.features.charts.markup import chart_markup, root_style
from centina_lab.features.charts.records import theme_of
from centina_lab.features.charts.source import Drawing
from centina_lab.features.charts.theme import Paints, paints_of
from centina_lab.features.importer.html import read_markup
from centina_lab.features.live.fields import is_content
from centina_lab.features.live.memory import Generation, key_of, recall, remember
from centina_lab.features.live.tree import GeneratedPart, match, parts_of, walk
from centina_lab.features.live.writing import write_keyed
from centina_lab.plugins import Call, Record, Records

OWN_KEY = "centina-chart:"
"""With a node's id, the key of a chart that no cell has placed, such as a copy."""
_FOLLOWS_DRAWING = ("attrs.viewBox", "attrs.data-", "attrs.fill", "textStyle.color", "textStyle.fontFamily")


def paints_at(records: Records, id: str, chart: Record) -> Paints | None:
    """Return the theme of a chart's node as CSS."""
    theme = theme_of(records[id], chart)
    return paints_of(records, theme, records.parent(id)) if theme else None


async def replace_drawing(call: Call, id: str, chart: Record, drawing: Drawing) -> None:
    """Merge a new drawing into a chart's node, as a rerun of its cell would."""
    draft = call.draft
    paints = paints_at(draft, id, chart)
    markup = await chart_markup(call, chart, drawing, paints, root_style(drawing["size"], paints, fills=False))
    key = key_of(draft, id) or OWN_KEY + id
    last = recall(draft, key)
    is_alone = last is not None and [part.id for part in last.roots] == [id]
    imported = await read_markup(call, markup.html, salt=key if is_alone else id)
    [fresh] = parts_of(imported.nodes, imported.named)
    if last is None:
        last = Generation([_as_generated(draft, id, fresh)], None)
        remember(draft, key, last)

    def renewed(part: GeneratedPart) -> GeneratedPart:
        if part.id != id:
            return replace(part, children=[renewed(child) for child in part.children])
        follows = [name for name in {**part.fields, **fresh.fields} if name.startswith(_FOLLOWS_DRAWING)]
        follows = [name for name in follows if name != "attrs.data-key"]
        fields = patched(part.fields, {name: fresh.fields.get(name) for name in follows})
        return replace(part, fields=fields, children=fresh.children)

    with at_defaults(draft):
        outcome = write_keyed(call, key, [renewed(part) for part in last.roots], draft.parent(id))
    draft.warnings += [each["message"] for each in outcome.conflicts if each["kept"] == "cell"]


def _as_generated(records: Records, id: str, fresh: GeneratedPart) -> GeneratedPart:
    """Guess what was generated for a chart of which nothing is remembered.

    A chart's words and styles do not change with its size. So where they differ from the new drawing's, they were
    changed by hand. Layers that the new drawing lacks were added by hand, unless they have keys, as ticks do.
    """
    nodes = {each: records[each] for each in records.subtree(id)}
    names = {part.layer for part in walk([fresh])}
    [current] = parts_of(nodes, [each for each, record in nodes.items() if record["name"] in names])
    current.layer = None
    pairs = {old: new for new, old in match(current.children, fresh.children).items()}

    def generated(part: GeneratedPart) -> GeneratedPart:
        if part not in pairs:
            return part
        geometry = {name: value for name, value in part.fields.items() if _is_geometry(name)}
        rest = {name: value for name, value in pairs[part].fields.items() if not _is_geometry(name)}
        return replace(part, fields=rest | geometry, children=children_of(part))

    def children_of(part: GeneratedPart) -> list[GeneratedPart]:
        return [generated(child) for child in part.children if child in pairs or child.key is not None]

    return replace(current, children=children_of(current))


def _is_geometry(field: str) -> bool:
    return is_content(field) and field not in ("text", "runs")
