"""How long `place` takes for each chart library: a bar chart, a resize of it, and 50,000 points.

Run `python benchmarks/charts.py` in a checkout. Each figure is the seconds on the clock, and then the seconds of
processor time that the script, the server and its browser used together.
"""

from __future__ import annotations

import os
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import altair
import bokeh.plotting
import numpy
import pandas
import plotly.express
import plotnine
import psutil
import seaborn
from matplotlib.figure import Figure

from centina_lab import Canvas
from centina_lab.hosts.client import admin, locate, servers

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/support"))
from real_lab import isolated_environment

BARS = pandas.DataFrame({"x": range(12), "y": numpy.random.default_rng(0).random(12)})
POINTS = pandas.DataFrame(numpy.random.default_rng(0).normal(size=(50_000, 2)), columns=["x", "y"])


def bokeh_chart(dense: bool) -> Any:
    plot = bokeh.plotting.figure()
    if dense:
        plot.scatter(POINTS.x, POINTS.y)
    else:
        plot.vbar(x=BARS.x, top=BARS.y)
    return plot


def seaborn_chart(dense: bool) -> Any:
    draw = partial(seaborn.scatterplot, POINTS) if dense else partial(seaborn.barplot, BARS)
    return draw(x="x", y="y", ax=Figure().subplots())


def plotnine_chart(dense: bool) -> Any:
    layer = plotnine.geom_point(data=POINTS) if dense else plotnine.geom_col(data=BARS)
    return plotnine.ggplot(mapping=plotnine.aes("x", "y")) + layer


def altair_chart(dense: bool) -> Any:
    return (altair.Chart(POINTS).mark_point() if dense else altair.Chart(BARS).mark_bar()).encode(x="x", y="y")


def plotly_chart(dense: bool) -> Any:
    return plotly.express.scatter(POINTS, "x", "y") if dense else plotly.express.bar(BARS, "x", "y")


CHARTS = {
    "seaborn": seaborn_chart,
    "plotnine": plotnine_chart,
    "Plotly": plotly_chart,
    "Altair": altair_chart,
    "Bokeh": bokeh_chart,
}


def processor_seconds() -> float:
    total = time.process_time()
    for server in (psutil.Process(each.pid) for each in servers.announced()):
        for process in (server, *server.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += sum(process.cpu_times()[:4])
    return total


def timed(work: Callable[[], object]) -> str:
    used, start = processor_seconds(), time.perf_counter()
    work()
    return f"{time.perf_counter() - start:.1f} ({processor_seconds() - used:.1f})"


def measure(name: str, chart: Callable[[bool], Any]) -> list[str]:
    with Canvas(f"{name}.centina") as canvas:
        canvas.write_html("<p>The browser has started.</p>")
        return [
            timed(partial(canvas.place, chart(False), "First")),
            timed(partial(canvas.place, chart(False), "Second")),
            timed(lambda: canvas["Second"].update(layout={"width": 900, "height": 400})),
            timed(partial(canvas.place, chart(True), "Points")),
        ]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(isolated_environment(Path(folder)), MPLBACKEND="agg")
        locate.start_private(Path(folder) / "root")
        os.chdir(Path(folder) / "root")
        try:
            rows = [[name, *measure(name, chart)] for name, chart in CHARTS.items()]
        finally:
            for server in servers.announced():
                admin.request(server, "POST", "stop")
    for row in [["Library", "First chart", "Next chart", "Resize", "50,000 points"], ["---"] * 5, *rows]:
        print(f"| {' | '.join(row)} |")


if __name__ == "__main__":
    main()
