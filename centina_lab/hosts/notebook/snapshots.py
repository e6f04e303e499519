"""Turns a kernel's object into plain data that the host can place."""

from __future__ import annotations

import base64
import inspect
import re
import sys
from html import escape
from pathlib import Path
from typing import Any

from centina_lab.core.model.errors import ToolError
from centina_lab.features.charts.specs import source_in
from centina_lab.hosts.notebook.charts import chart_of, is_chart, is_from
from centina_lab.hosts.notebook.great_tables import great_table_html
from centina_lab.hosts.notebook.results import Picture
from centina_lab.hosts.notebook.tables import Key, is_styler, is_table, styler_html, table_of
from centina_lab.hosts.notebook.values import Formats, column_texts, is_number

Snapshot = dict[str, Any]
"""`kind`, a `title` to name it by, and `html`, `table`, `chart`, `latex` or `markdown`. A Styler has the first two."""

_MARKUP = {"text/html": "_repr_html_", "image/svg+xml": "_repr_svg_"}
_SOURCES = {"text/latex": "_repr_latex_", "text/markdown": "_repr_markdown_"}
_SVG_DOCUMENT = re.compile(r"[\s\ufeff]*(?:<\?xml\b.*?|<!(?:--|DOCTYPE svg).*?)?<svg[\s>]", re.S)
_PICTURES = {"image/png": "_repr_png_", "image/jpeg": "_repr_jpeg_"}


def snapshot_of(obj: object, *, key: Key = None, formats: Formats = None, index: bool | None = None) -> Snapshot:
    """Copy a table, a figure, a picture, a text or any object with a rich representation into plain data."""
    if is_table(obj):
        return {"kind": "table", "title": "Table", "table": table_of(obj, formats, index)}
    if formats is not None and not is_number(obj):
        fix = "A Styler has its own: styler.format(...)." if is_styler(obj) else "Leave it out."
        raise ToolError(f"A {type(obj).__name__} takes no format.", fix=fix, path="format")
    if is_styler(obj):
        styler: Any = obj
        return {"kind": "styled table", "title": "Table", "html": styler_html(obj, key), "table": table_of(styler.data)}
    if key is not None:
        raise ToolError(f"A {type(obj).__name__} has no rows to match.", fix="Leave the key out.", path="key")
    if chart := chart_of(obj):
        return {"kind": "figure", "title": chart.title or "Figure", "chart": chart.spec or chart.drawn()}
    if is_from(obj, "great_tables", "GT"):
        return {"kind": "styled table", "title": type(obj).__name__, "html": great_table_html(obj)}
    if isinstance(obj, str) and _SVG_DOCUMENT.match(obj) and obj.rstrip().endswith(("</svg>", "/>", "-->")):
        return {"kind": "svg", "title": "Drawing", "html": obj}
    if isinstance(obj, str) or is_number(obj):
        text = escape(column_texts("value", [obj], formats)[0])
        html = f'<p dir="auto" style="margin:0;white-space:pre-wrap">{text}</p>'
        return {"kind": "text", "title": "Text", "html": html}
    return _picture(picture_source(obj)) if is_picture(obj) else _from_representation(obj)


def is_placeable(obj: object) -> bool:
    """Say whether an object is a table, a chart, a picture or anything else that Jupyter shows as more than text."""
    methods = ("_repr_mimebundle_", *(_MARKUP | _SOURCES | _PICTURES).values())
    return is_table(obj) or is_chart(obj) or is_picture(obj) or any(hasattr(type(obj), each) for each in methods)


def is_picture(obj: object) -> bool:
    """Say whether an object is a Pillow image, a screenshot, or the `Path` of an image file."""
    module = sys.modules.get("PIL.Image")
    return isinstance(obj, Path | Picture) or (module is not None and isinstance(obj, module.Image))


def picture_source(obj: Any) -> str:
    """Give a picture as a data: URI."""
    if isinstance(obj, Picture):
        return _data_uri(obj.mime_type, obj)
    from centina_lab.hosts.notebook import pictures  # Pillow is slow to import.

    return _data_uri(*(pictures.read_file(obj) if isinstance(obj, Path) else pictures.encode(obj)))


def _from_representation(obj: object) -> Snapshot:
    """Take a snapshot from the best representation that an object offers to Jupyter."""
    shown = _representations(obj)
    # HTML that needs a script, as an interactive chart's does, would be an empty box here.
    if "<script" in shown.get("text/html", "").lower():
        del shown["text/html"]
    if html := shown.get("text/html"):
        return {"kind": "html", "title": type(obj).__name__, "html": html}
    if svg := shown.get("image/svg+xml"):
        return {"kind": "svg", "title": type(obj).__name__, "html": svg[max(svg.find("<svg"), 0) :]}
    for mime_type in _PICTURES:
        if picture := shown.get(mime_type):
            return _picture(_data_uri(mime_type, picture))
    if latex := _source(obj, shown, "text/latex"):
        return {"kind": "formula", "title": "Formula", "latex": latex}
    if chart := source_in(shown):
        return {"kind": "figure", "title": "Figure", "chart": chart}
    if markdown := _source(obj, shown, "text/markdown"):
        return {"kind": "text", "title": "Text", "markdown": markdown}
    raise ToolError(
        f"A {type(obj).__name__} cannot be placed: it has no SVG, PNG, LaTeX or script-free HTML representation.",
        fix="Give a DataFrame, a Styler, a chart or an image, or export the object as SVG or PNG first.",
    )


def _representations(obj: object) -> dict[str, Any]:
    if inspect.isclass(obj):
        return {}
    bundled = getattr(obj, "_repr_mimebundle_", None)
    bundle = dict((bundled and _without_metadata(bundled(include=None, exclude=None))) or {})
    for mime_type, method in (_MARKUP | _PICTURES).items():
        if mime_type not in bundle and hasattr(obj, method):
            bundle[mime_type] = _without_metadata(getattr(obj, method)())
    return {mime_type: data for mime_type, data in bundle.items() if data}


def _source(obj: object, shown: dict[str, Any], mime_type: str) -> Any:
    """Give an object's LaTeX or Markdown. It is asked for only when needed, since writing it can be slow."""
    method = None if inspect.isclass(obj) else getattr(obj, _SOURCES[mime_type], None)
    return shown.get(mime_type) or (method and _without_metadata(method()))


def _without_metadata(result: Any) -> Any:
    return result[0] if isinstance(result, tuple) else result


def _picture(source: str) -> Snapshot:
    return {"kind": "image", "title": "Image", "html": f'<img src="{source}" style="display:block;max-width:100%">'}


def _data_uri(mime_type: str, data: bytes | str) -> str:
    encoded = "".join(data.split()) if isinstance(data, str) else base64.b64encode(data).decode()
    return f"data:{mime_type};base64,{encoded}"
