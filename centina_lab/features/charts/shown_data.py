"""Removes from a chart's spec the data that its drawing does not need, since a design stores the spec."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any

_PLOTLY_HOVER = ("customdata", "hovertext")
_PLOTLY_PLACE = ("type", "visible", "xaxis", "yaxis", "geo", "scene", "subplot")
_PLOTLY_CONTROLS = ("sliders", "updatemenus")

_VEGA_UNREAD = frozenset({"$schema", "usermeta", "title", "description", "type", "name", "bind", "datasets"})
"""The keys under which a string names no column."""
_VEGA_INTERACTIVE = frozenset({"tooltip", "href"})
_GEOJSON = frozenset({"type", "geometry", "geometries", "coordinates", "features", "bbox"})

_BOKEH_COLUMN_KEYS = ("field", "fields", "column_name")
_BOKEH_DEFAULTS = {
    "x y": "Annulus AnnularWedge Arc Block Circle Ellipse HArea HAreaStep HBar HSpan HTMLLabelSet Image ImageRGBA "
    "ImageStack ImageURL LabelSet Line MathMLGlyph Ngon Patch Ray Rect Scatter Step TeXGlyph Text VArea VAreaStep VBar "
    "VSpan Wedge",
    "x0 y0 x1 y1 cx cy cx0 cy0 cx1 cy1": "Bezier HStrip Quadratic Segment VStrip",
    "x1 x2 y1 y2": "HArea HAreaStep VArea VAreaStep",
    "radius inner_radius outer_radius start_angle end_angle": "Annulus AnnularWedge Arc Circle Ngon Wedge",
    "radius angle": "PolarTransform",
    "left right top bottom": "HBar Quad VBar",
    "width height": "Ellipse Rect",
    "image dw dh": "Image ImageRGBA ImageStack",
    "url": "ImageURL",
    "xs ys": "MultiLine MultiPolygons Patches",
    "q r": "HexTile",
    "n": "Ngon",
    "text": "HTMLLabelSet LabelSet MathMLGlyph TeXGlyph Text",
    "x_start y_start x_end y_end": "Arrow",
    "base lower upper": "Band Whisker",
    "index start end": "GraphRenderer",
}
"""The columns that some models read unless they are told otherwise, so that their JSON does not name them."""


def shown_by_plotly(traces: list[Any], layout: Mapping[str, Any]) -> dict[str, Any]:
    """Return a figure without its hidden traces, and without what only hovering or a control would show."""
    # An empty control is left, so that the drawing can say that there was one.
    controls: dict[str, Any] = {name: [{}] for name in _PLOTLY_CONTROLS if layout.get(name)}
    templates = str([each.get("texttemplate") for each in _objects(layout.get("template"))])
    return {"data": [_shown_trace(trace, templates) for trace in traces], "layout": {**layout, **controls}}


def _shown_trace(trace: dict[str, Any], templates: str) -> dict[str, Any]:
    if trace.get("visible") is False:
        # It still takes its turn among the colours and has its axes drawn, which without a type would be x and y.
        return {name: trace[name] for name in _PLOTLY_PLACE if name in trace}
    templates += str(trace.get("texttemplate"))
    unused = {"hovertemplate", *(name for name in _PLOTLY_HOVER if name not in templates)}
    if "text" not in trace.get("mode", "text"):
        unused.add("text")
    parts = {name: _shown_trace(trace[name], "") for name in ("node", "link") if isinstance(trace.get(name), dict)}
    return {name: value for name, value in trace.items() if name not in unused} | parts


def shown_by_vega(spec: Mapping[str, Any]) -> dict[str, Any]:
    """Return a spec without the columns that it does not draw. Altair writes a frame's every column."""
    if not spec.get("datasets"):
        return dict(spec)
    parts = list(_objects({name: value for name, value in spec.items() if name != "datasets"}))
    # A tooltip's columns split the groups of an aggregate, as those of box plots and error bars do.
    kinds = {each.get(key) for each in parts for key in ("mark", "type") if isinstance(each.get(key), str)}
    has_groups = any("aggregate" in each for each in parts) or kinds & {"boxplot", "errorbar", "errorband"}
    texts = set(_strings(spec, _VEGA_UNREAD if has_groups else _VEGA_UNREAD | _VEGA_INTERACTIVE))
    unescaped = {text.replace("\\", "") for text in texts}
    names = texts | unescaped | {step for text in texts for step in re.split(r"""(?<!\\)[.\[\]'"]""", text)}
    expressions = " ".join(text for text in unescaped if "datum" in text)
    if kinds & {"geoshape", "geojson"}:
        names |= _GEOJSON

    def shown(rows: Any) -> Any:
        if not (isinstance(rows, list) and all(isinstance(row, dict) for row in rows)):
            return rows
        columns = set().union(*rows)
        used = {each for each in columns if each in names or _is_read(str(each), expressions)}
        return rows if used == columns else [{key: row[key] for key in row if key in used} for row in rows]

    return {**spec, "datasets": {name: shown(rows) for name, rows in spec["datasets"].items()}}


def _is_read(column: str, expressions: str) -> bool:
    name = re.escape(column.replace("\\", ""))
    return re.search(rf"""\.\s*{name}(?!\w)|['"]{name}['"]""", expressions) is not None


def drop_unshown_by_bokeh(document: Mapping[str, Any]) -> None:
    """Remove the columns that nothing in a Bokeh document draws."""
    models = [each for each in _objects(document) if each.get("type") == "object" and "name" in each]
    tables = [each.setdefault("attributes", {}) for each in models if each["name"] == "ColumnDataSource"]
    data = [table.pop("data", {"type": "map"}) for table in tables]
    # A data table is a widget, and is left out.
    undrawn = {id(each.get("attributes")) for each in models if each["name"] == "TableColumn"}
    parts = [each for each in _objects(document) if id(each) not in undrawn]
    used = {name for each in parts for key in _BOKEH_COLUMN_KEYS for name in _strings(each.get(key))}
    for model in models:
        defaults = (columns for columns, kinds in _BOKEH_DEFAULTS.items() if model["name"] in kinds.split())
        used |= set(" ".join(defaults).split()) - set(model.get("attributes", ()))
    for table, columns in zip(tables, data, strict=True):
        table["data"] = {**columns, "entries": [each for each in columns.get("entries", []) if each[0] in used]}


def _objects(value: Any) -> Iterator[dict[str, Any]]:
    """Yield every object in some JSON."""
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            if isinstance(each, dict | list):
                yield from _objects(each)


def _strings(value: Any, skipped: Collection[str] = ()) -> Iterator[str]:
    """Yield every string in some JSON, apart from the keys and what lies under the `skipped` ones."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping):
        yield from _strings([each for key, each in value.items() if key not in skipped], skipped)
    elif isinstance(value, list | tuple):
        for each in value:
            yield from _strings(each, skipped)
