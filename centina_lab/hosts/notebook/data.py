"""The methods of `Canvas` that carry a notebook's data to the design, and the design back as data."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any

from centina_lab.core.extras import install_command
from centina_lab.core.model.errors import CentinaError, ToolError
from centina_lab.features.live.table_data import check_table_size
from centina_lab.hosts.notebook import kernel
from centina_lab.hosts.notebook.charts import chart_of
from centina_lab.hosts.notebook.frames import is_frame
from centina_lab.hosts.notebook.generated_tools import ToolMethods
from centina_lab.hosts.notebook.held_charts import HeldCharts
from centina_lab.hosts.notebook.node import Node, Nodes
from centina_lab.hosts.notebook.snapshots import Snapshot, is_picture, picture_source, snapshot_of
from centina_lab.hosts.notebook.tables import Key, columns_of, is_pandas, key_columns, label
from centina_lab.hosts.notebook.values import Formats, check_columns, column_texts, is_missing

if TYPE_CHECKING:
    import pandas

Theme = bool | Mapping[str, Any]
_MARKUP = re.compile(r"\s*<[!a-zA-Z].*</\w+>\s*", re.S)
_CONTENT = ("html", "table", "chart", "latex", "markdown")
_FRAME_COLUMNS = ["parent", "depth", "name", "type", "tag", "text", "x", "y", "width", "height", "visible", "locked"]


class DataMethods(ToolMethods):
    """The part of `Canvas` that places, fills and repeats a notebook's data."""

    if TYPE_CHECKING:

        def call(self, tool: str, args: Mapping[str, Any] | None = None, /, **more: Any) -> Any: ...
        def node(self, reference: Node | str) -> Node: ...
        def transaction(self, label: str | None = None) -> AbstractContextManager[Any]: ...

    def __init__(self) -> None:
        self._exposed: dict[str, Snapshot] = {}
        self._unnamed: dict[str, list[tuple[object, int]]] = {}
        self._unnamed_in_run: Counter[tuple[str, object]] = Counter()
        self._charts = HeldCharts(self.call)

    def place(
        self,
        obj: object,
        name: str | None = None,
        *,
        into: Node | str | None = None,
        key: Key = None,
        format: Formats = None,
        index: bool | None = None,
        page: str | None = None,
        x: float | None = None,
        y: float | None = None,
        width: float | None = None,
        height: float | None = None,
        theme: Theme = False,
    ) -> Node:
        """Put an object on the canvas as editable nodes.

        Placing again under the same name updates the content, and keeps the position, the size and the styling that
        it was given since. Rows are matched by `key`: new ones take their neighbour's styling, and missing ones go.

        Args:
            obj: A pandas, Polars or Arrow table, a Styler, a Great Tables table or a list of dicts (as a table); a
                chart of Matplotlib, seaborn, plotnine, Plotly, Altair, Bokeh or Graphviz (as vectors with real text);
                a Pillow image or an image's `Path`; a string of SVG; or anything with an HTML, SVG, LaTeX, Markdown
                or PNG representation. Any other string is placed as text.
            name: The layer's name, and what identifies it on the next run. Default: the figure's title or its kind.
            into: The node, or the name of the layer, to put it in. Default: the page.
            key: The column, or the list of columns, that tells rows apart. Default: the index.
            format: For each column a spec (`",.0f"`), a template (`"${:,.2f}"`) or a function; or one for all numbers.
            index: Whether to show the index. Default: unless it is only row numbers.
            width: A chart's width in pixels. Default: that of an empty box that it goes into, or else its own.
            height: The same for its height.
            theme: `True` gives a chart the design's font and colour variables. A dict chooses some of `font`, `text`,
                `background`, `colors` and `scale`, as variables' names or CSS.
        """
        chart = chart_of(obj) if key is None and format is None else None
        look: dict[str, Any] = {
            "width": width,
            "height": height,
            "theme": None if theme is False else theme,
        }
        if chart:
            name, cell = self._default_name(chart.title or "Figure") if name is None else (name, None)
            where: dict[str, Any] = {"into": into and self.node(into), "page": page, "cell": cell, **look}
            source = self._charts.source_for(chart, {"name": name, **where})
            self._charts.hold(f"placed {name} {cell}", chart, source)
            return self._place(name, {"chart": source}, x=x, y=y, **where)
        snapshot = snapshot_of(obj, key=key, formats=format, index=index)
        if "chart" not in snapshot and (width or height):
            raise ToolError("Only a chart takes a size.", fix="Leave it out, and resize the layer once it is placed.")
        if snapshot["kind"] == "text" and _MARKUP.fullmatch(str(obj)):
            print("Warning: This string is placed as text. For its elements, wrap it in IPython.display.HTML.")
        name, cell = self._default_name(snapshot["title"]) if name is None else (name, None)
        keys = [label(column) for column in key_columns(key)] if "html" not in snapshot else []
        return self._place(name, snapshot, into=into, key=keys or None, page=page, x=x, y=y, cell=cell, **look)

    def fill(self, node: Node | str, values: Any = None, /, *, format: Formats = None, **more: Any) -> Node:
        """Set the words or the picture of layers inside a node, by layer name, in one undo step.

        A layer is found by the name that a cell gave it even after it has been renamed by hand. While its value
        stays the same, a layer keeps whatever was done to it since. A new value keeps the formatting of the words
        that stay, and prints a conflict if it replaces other work.

        Args:
            node: The node, or its layer name.
            values: For a text layer any value; for an image layer a Pillow image, a `Path` or a URL. A table
                with one row gives its columns.
            format: As for `place`, by layer name.

        Example:
            canvas.fill("Report", {"Revenue": 48210.5, "Week": "Week 12"}, format={"Revenue": "${:,.0f}"})
        """
        target = self.node(node)
        values = {**_only_row(values), **more}
        if isinstance(format, Mapping):
            check_columns("format", format, list(values))
        with self.transaction("Fill"):
            filled = {name: self._layer_values(name, [value], format)[0] for name, value in values.items()}
            self.call("fill_layers", {"nodeId": target, "values": filled})
        return target

    def repeat(self, node: Node | str, rows: Iterable[Any], *, key: Key = None, format: Formats = None) -> Nodes:
        """Make one copy of a designed card for each record, filling each layer that is named after a column.

        The card stays as the template, hidden if it sits in a layout; restyle it and repeat again to restyle every
        copy. Repeating again also keeps what was done to a copy by hand, adds new records and drops missing ones.

        Args:
            node: The card, or its layer name.
            rows: A DataFrame, or dicts, named tuples or dataclasses. Columns that name no layer are ignored.
                A missing value leaves a text empty, and a picture as it was designed.
            key: The column, or the list of columns, that tells records apart. Default: the index, else the order.
            format: As for `place`.

        Returns:
            The copies, in the order of the records.
        """
        target = self.node(node)
        source = columns_of(rows)
        check_table_size(source.total_rows, len(source.names) - source.index)
        if isinstance(format, Mapping):
            check_columns("format", format, source.names)
        keys = source.keys(key) if source.total_rows else []
        named = {label(name): (name, values) for name, values in zip(source.names, source.values, strict=True)}
        named.pop("", None)
        with self.transaction("Repeat"):
            used = self.call("find_layers", {"nodeId": target, "names": list(named)})["names"] if keys else []
            columns = {name: self._layer_values(*named[name], format) for name in used}
            return self._as_nodes(self.call("repeat_node", {"nodeId": target, "keys": keys, "columns": columns}))

    def expose(self, **objects: object) -> None:
        """Offer objects to agents by name, which they can list and place. They get a copy, and never run your code.

        Call it again after the data has changed; `None` takes an offer back. Offers last as long as the kernel.

        Example:
            canvas.expose(sales=df, chart=fig)
        """
        snapshots = {name: None if obj is None else self._offer_of(name, obj) for name, obj in objects.items()}
        for name, snapshot in snapshots.items():
            self.call("offer_notebook_data", {"name": name, "content": snapshot})
            if snapshot is None:
                self._exposed.pop(name, None)
            else:
                self._exposed[name] = snapshot

    def to_frame(self, node: Node | str | None = None, *, page: str | None = None) -> pandas.DataFrame:
        """List nodes and their measured geometry in a DataFrame, indexed by id, in document order.

        Args:
            node: Only this node and what is in it. Default: a whole page.
            page: The page's id or name. Default: the person's.
        """
        try:
            import pandas
        except ImportError:
            raise CentinaError("to_frame needs pandas.", fix=f"Run: {install_command('pandas')}") from None
        rows = self._call_given("list_nodes", node_id=node and self.node(node), page=page, measure=True)["nodes"]
        return pandas.DataFrame(rows, columns=["id", *_FRAME_COLUMNS]).set_index("id")

    def _offer_of(self, name: str, obj: object) -> Snapshot:
        chart = chart_of(obj)
        if chart is None:
            return snapshot_of(obj)
        source = self._charts.source_for(chart)
        self._charts.hold(f"exposed {name}", chart, source)
        return {"kind": "figure", "title": chart.title or "Figure", "chart": source}

    def _place(self, name: str, snapshot: Snapshot, *, into: Node | str | None = None, **options: Any) -> Node:
        content = {part: snapshot[part] for part in _CONTENT if part in snapshot}
        target = None if into is None else self.node(into)
        placed = self._call_given("place_content", name=name, content=content, into=target, **options)
        for warning in placed["warnings"]:  # A single node is returned, which has no place for them.
            print(f"Warning: {warning}")
        return self._as_node(placed)

    def _default_name(self, title: str) -> tuple[str, str | None]:
        """Name an object that was placed without a name. The name is the same on every run, and its own.

        Where the front end names the cell, the document numbers the title, since it remembers across restarts.
        """
        cell, run = kernel.current_cell()
        self._unnamed_in_run[title, run] += 1
        if isinstance(cell, str):
            return title, f"{cell}/{self._unnamed_in_run[title, run]}"
        claims = self._unnamed.setdefault(title, [])
        claim = cell, self._unnamed_in_run[title, run]
        if claim not in claims:
            claims.append(claim)
        number = claims.index(claim) + 1
        return (f"{title} {number}" if number > 1 else title), None

    def _layer_values(self, name: Hashable, values: Any, formats: Formats) -> list[str]:
        """Give the text or the picture's source that each value puts into a layer."""
        if any(map(is_picture, values)):
            texts = [self._upload(value) if is_picture(value) else str(value) for value in values]
        else:
            texts = column_texts(name, values, formats)
        return ["" if is_missing(value) else text for value, text in zip(values, texts, strict=True)]

    def _upload(self, picture: object) -> str:
        return str(self.call("upload_asset", {"data": picture_source(picture)})["src"])


def _only_row(values: Any) -> Mapping[str, Any]:
    """Give the values for `fill` by name."""
    if not (is_frame(values) or is_pandas(values, "DataFrame")):
        return {} if values is None else values
    row = columns_of(values)
    if row.total_rows != 1:
        fix = "Pick one row, or make a copy for each with repeat."
        raise ToolError(f"fill takes one row, and this table has {row.total_rows:,}.", fix=fix, path="values")
    return {label(name): column[0] for name, column in list(zip(row.names, row.values, strict=True))[row.index :]}
