"""Takes a chart's JSON from what its library shows in a notebook. A script around it is only read, never run."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from centina_lab.features.charts.shown_data import drop_unshown_by_bokeh, shown_by_plotly, shown_by_vega
from centina_lab.features.charts.source import ChartSource, Size, digest_of

_VEGA_TYPE = re.compile(r"application/vnd\.vega(lite)?\.v\d+[.+]json")
_ALTAIR_CALL = re.compile(r"\}\)\((?=\{)")
_PLOTLY_CALL = re.compile(r'Plotly\.newPlot\(\s*"[^"]*",\s*(?=\[)')
_BOKEH_DOCUMENTS = re.compile(r"\bdocs_json = (?=\{)")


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
    return _source("plotly", shown_by_plotly(figure.get("data") or [], layout), size)


def vega_source(spec: Mapping[str, Any]) -> ChartSource:
    """Return a Vega or Vega-Lite spec as a chart."""
    return _source("vega", shown_by_vega(spec), None)


def bokeh_source(document: Mapping[str, Any]) -> ChartSource:
    """Return a Bokeh document as a chart."""
    copy = json.loads(_source("bokeh", document, None)["spec"])
    drop_unshown_by_bokeh(copy)
    return _source("bokeh", copy, None)


def _source(library: str, spec: Mapping[str, Any], size: Size | None) -> ChartSource:
    import orjson  # Unlike the standard library, it writes NaN as a browser can read it.

    text = orjson.dumps(spec, option=orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS, default=str).decode()
    return {"library": library, "digest": digest_of(text), "size": size, "spec": text}
