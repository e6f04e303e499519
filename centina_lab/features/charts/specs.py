"""Takes a chart's JSON from what its library shows in a notebook. A script around it is only read, never run."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from centina_lab.features.charts.source import ChartSource, Size, digest_of

_VEGA_TYPE = re.compile(r"application/vnd\.vega(lite)?\.v\d+[.+]json")
_ALTAIR_CALL = re.compile(r"\}\)\((?=\{)")
_PLOTLY_CALL = re.compile(r'Plotly\.newPlot\(\s*"[^"]*",\s*(?=\[)')
_BOKEH_DOCUMENTS = re.compile(r"\bdocs_json = (?=\{)")
_BOKEH_FIELDS = frozenset(
    """x y xs ys x0 y0 x1 y1 x2 y2 cx cy cx0 cy0 cx1 cy1 q r top bottom left right width height radius inner_radius
    outer_radius start_angle end_angle text image url dw dh w h index start end base lower upper x_start y_start x_end
    y_end""".split()  # noqa: SIM905
)
"""The columns that a glyph or a graph reads unless it is told otherwise, so that its JSON need not name them."""


def source_in(bundle: Mapping[str, Any]) -> ChartSource | None:
    """Return the chart in a MIME bundle, if it has one."""
    for mime_type, data in bundle.items():
        if mime_type == "application/vnd.plotly.v1+json" and isinstance(data, dict):
            return plotly_source(data)
        if _VEGA_TYPE.fullmatch(mime_type) and isinstance(data, dict):
            return vega_source(data)
    script = "".join(bundle.get("text/html", "")) + "".join(bundle.get("application/javascript", ""))
    for spec, _ in _json_after(_ALTAIR_CALL, script):
        if "vega" in str(spec.get("$schema")):
            return vega_source(spec)
    for traces, end in _json_after(_PLOTLY_CALL, script):
        for layout, _ in _json_after(re.compile(r"\A,\s*(?=\{)"), script[end:]):
            return plotly_source({"data": traces, "layout": layout})
    for documents, _ in _json_after(_BOKEH_DOCUMENTS, script):
        for document in documents.values():
            return bokeh_source(document)
    return None


def _json_after(start: re.Pattern[str], script: str) -> Iterator[tuple[Any, int]]:
    """Yield the JSON value after each match, and where it ends."""
    for found in start.finditer(script):
        with suppress(ValueError, RecursionError):
            yield json.JSONDecoder().raw_decode(script, found.end())


def plotly_source(figure: Mapping[str, Any]) -> ChartSource:
    """Return a Plotly figure's first frame as a chart."""
    layout = figure.get("layout") or {}
    size = layout.get("width") or 700, layout.get("height") or 450
    return _source("plotly", {"data": figure.get("data") or [], "layout": layout}, size)


def vega_source(spec: Mapping[str, Any]) -> ChartSource:
    """Return a Vega or Vega-Lite spec as a chart.

    Altair writes a frame's every column. Those that the chart does not name are left out, as the design stores it.
    """
    rest = {name: value for name, value in spec.items() if name != "datasets"}
    words = _letters(json.dumps(rest, ensure_ascii=False, default=str))
    datasets = {}
    for name, rows in (spec.get("datasets") or {}).items():
        datasets[name] = rows
        # The shapes of a map are read whole.
        if isinstance(rows, list) and all(isinstance(row, dict) and "geometry" not in row for row in rows):
            unused = {column for column in set().union(*rows) if _letters(column) not in words}
            if unused and "geoshape" not in words:
                datasets[name] = [{key: value for key, value in row.items() if key not in unused} for row in rows]
    return _source("vega", {**rest, "datasets": datasets} if datasets else rest, None)


def _letters(text: str) -> str:
    """Return a text without the signs that a spec may escape."""
    return re.sub(r"\W", "", text)


def bokeh_source(document: Mapping[str, Any]) -> ChartSource:
    """Return a Bokeh document as a chart, without the columns that it does not name."""
    document = json.loads(_source("bokeh", document, None)["spec"])
    tables = [each for each in _models(document) if each["name"] == "ColumnDataSource" and "attributes" in each]
    data = [table["attributes"].pop("data", {"type": "map"}) for table in tables]
    rest = json.dumps(document, ensure_ascii=False)
    for table, columns in zip(tables, data, strict=True):
        entries = columns.get("entries", [])
        used = [each for each in entries if each[0] in _BOKEH_FIELDS or json.dumps(each[0], ensure_ascii=False) in rest]
        # A table with no columns has no rows.
        table["attributes"]["data"] = {**columns, "entries": used or entries[:1]}
    return _source("bokeh", document, None)


def _models(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict) and value.get("type") == "object" and "name" in value:
        yield value
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            if isinstance(each, dict | list):
                yield from _models(each)


def _source(library: str, spec: Mapping[str, Any], size: Size | None) -> ChartSource:
    import orjson  # Unlike the standard library, it writes NaN as a browser can read it.

    text = orjson.dumps(spec, option=orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS, default=str).decode()
    return {"library": library, "digest": digest_of(text), "size": size, "spec": text}
