"""Recognises the charts of plotting libraries, and copies each so that it can be drawn at any size.

It imports none of them: an object of a library exists only once that is imported.
"""

from __future__ import annotations

import asyncio
import importlib.metadata
import json
import re
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any

from centina_lab.features.charts.source import OWN_LOOK, ChartSource, Drawing, Look, Size, digest_of
from centina_lab.features.charts.specs import bokeh_source, plotly_source, vega_source

MAX_STORED_SPEC = 8_000_000
"""A larger spec stays in the kernel, since the design would have to store it."""
_ONCE_A_PICTURE = "Image"
"""The default name of the plots that also offer a PNG. Designs hold them under it, and a rerun must find them."""


@dataclass
class Chart:
    """A copy of a chart."""

    library: str
    title: str
    size: Size | None
    draw: Callable[[Look], Drawing]
    """Draws it in this process."""
    is_safe: bool = True
    """Whether drawing runs none of the user's code."""
    spec: ChartSource | None = None
    """What the host can draw it from, if that has the library too."""
    version: str = ""
    scales: bool = False

    def drawn(self, look: Look = OWN_LOOK) -> ChartSource:
        """Draw the chart here, for the host to place."""
        drawing = self.draw(look)
        size = drawing["size"] if self.scales or not self.size else self.size
        digest = digest_of(drawing["svg"])
        return {"library": self.library, "digest": digest, "size": size, "drawing": drawing, "scales": self.scales}


def is_from(obj: object, module: str, *names: str) -> bool:
    """Say whether an object is of one of a module's classes."""
    found = sys.modules.get(module)
    return found is not None and isinstance(obj, tuple(getattr(found, name) for name in names))


def is_chart(obj: object) -> bool:
    """Say whether an object is a chart."""
    return _reader_for(obj) is not None


def chart_of(obj: object) -> Chart | None:
    """Copy an object as a chart, if it is one."""
    read = _reader_for(obj)
    return read(obj) if read else None


def _reader_for(obj: object) -> Callable[[Any], Chart] | None:
    readers: list[tuple[bool, Callable[[Any], Chart]]] = [
        (is_from(obj, "plotly.basedatatypes", "BaseFigure"), _plotly),
        (is_from(obj, "altair", "TopLevelMixin"), _altair),
        (is_from(obj, "bokeh.models", "LayoutDOM"), _bokeh),
        (is_from(obj, "plotnine", "ggplot") or is_from(obj, "plotnine.composition", "Compose"), _plotnine),
        (is_from(obj, "seaborn.objects", "Plot"), _seaborn_plot),
        (is_from(obj, "graphviz", "Graph", "Digraph", "Source"), _graphviz),
    ]
    read = next((reader for matches, reader in readers if matches), None)
    return read or (_matplotlib if _figure_of(obj) is not None else None)


def _figure_of(obj: object) -> Any | None:
    """Find the figure of an object: the object itself, or the figure that its axes or seaborn grid belong to."""
    if "matplotlib.figure" not in sys.modules:
        return None
    if is_from(obj, "numpy", "ndarray"):
        axes: Any = obj  # pandas gives an array of them for several plots.
        obj = axes.flat[0] if axes.size else None
    is_compiled = is_from(obj, "seaborn._core.plot", "Plotter")
    figure = (
        obj
        if is_from(obj, "matplotlib.figure", "Figure")
        else getattr(obj, "_figure" if is_compiled else "figure", None)
    )
    return figure if is_from(figure, "matplotlib.figure", "Figure") else None


def _matplotlib(obj: object) -> Chart:
    from centina_lab.hosts.notebook.figure_copies import FrozenFigure
    from centina_lab.hosts.notebook.figures import cycle_palette, draw_figure, figure_size, figure_title

    figure = _figure_of(obj)
    frozen = FrozenFigure(figure)
    palette = cycle_palette()

    def draw(look: Look) -> Drawing:
        return draw_figure(frozen.copy(), look, palette)

    title = _ONCE_A_PICTURE if is_from(obj, "seaborn._core.plot", "Plotter") else figure_title(figure)
    return Chart("matplotlib", title, figure_size(figure), draw, is_safe=not frozen.has_user_code)


def _seaborn_plot(plot: Any) -> Chart:
    import matplotlib

    with matplotlib.rc_context():
        return _matplotlib(plot.plot())


def _plotnine(plot: Any) -> Chart:
    from centina_lab.hosts.notebook.ggplots import Ggplot

    copied = Ggplot(plot)
    return Chart("matplotlib", _ONCE_A_PICTURE, copied.size, copied.draw, is_safe=not copied.has_user_code())


def _graphviz(graph: Any) -> Chart:
    from centina_lab.hosts.notebook.graphs import draw_graph

    return Chart("graphviz", type(graph).__name__, None, partial(draw_graph, graph.source, graph.engine), scales=True)


def _plotly(figure: Any) -> Chart:
    title = re.sub(r"<[^>]*>", "", (figure.layout.title.text or "").partition("<br")[0])
    return _from_spec(plotly_source(json.loads(figure.to_json())), title, "plotly")


def _altair(chart: Any) -> Chart:
    altair = sys.modules["altair"]
    # Altair's limit on rows protects the notebook's file, which this data does not go into.
    with altair.data_transformers.enable("default", max_rows=None):
        spec = chart.to_dict()
    title = spec.get("title", "")
    title = title.get("text", "") if isinstance(title, dict) else title
    return _from_spec(vega_source(spec), " ".join(title) if isinstance(title, list) else str(title), "altair")


def _bokeh(layout: Any) -> Chart:
    from bokeh.embed import json_item

    title = getattr(getattr(layout, "title", None), "text", "")
    return _from_spec(bokeh_source(json_item(layout)["doc"]), title if isinstance(title, str) else "", "bokeh")


def _from_spec(source: ChartSource, title: str, package: str) -> Chart:
    draw = partial(_draw_with_own_browser, source["library"], source["spec"])
    spec = source if len(source["spec"]) <= MAX_STORED_SPEC else None
    version = importlib.metadata.version(package)
    return Chart(source["library"], title, source["size"], draw, spec=spec, version=version)


def _draw_with_own_browser(library: str, spec: str, look: Look) -> Drawing:
    """Draw a chart that the host cannot. The script is this environment's, so it runs here and not in the host."""
    from centina_lab.core.render.browser import Browser
    from centina_lab.features.charts.browser import draw_in_browser

    async def draw() -> Drawing:
        browser = Browser()
        try:
            return await draw_in_browser(browser, library, spec, look)
        finally:
            await browser.close()

    # The kernel's own loop is running the cell.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, draw()).result()
