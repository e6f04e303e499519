"""Charts in a notebook's saved outputs, and what of their data a design keeps."""

import json

import altair
import pandas
import plotly.express
import pytest
from bokeh.embed.notebook import notebook_content
from bokeh.plotting import figure

from centina_lab.features.charts.specs import source_in

DATA = pandas.DataFrame({"month": ["Jan", "Feb"], "sales.net": [3, 5], "salary": [98765, 43210]})


def bokeh_plot():
    plot = figure(x_range=list(DATA.month))
    plot.vbar(x="month", top="sales.net", source=DATA.to_dict("list"))
    return plot


def bokeh_output():
    return {"application/javascript": notebook_content(bokeh_plot())[0].splitlines(keepends=True)}


def plotly_figure():
    return plotly.express.bar(DATA, "month", "sales.net")


@pytest.mark.parametrize(
    ("library", "output"),
    [
        ("plotly", lambda: {"application/vnd.plotly.v1+json": json.loads(plotly_figure().to_json())}),
        ("plotly", lambda: {"text/html": plotly_figure().to_html(include_plotlyjs=False)}),
        ("vega", lambda: altair.Chart(DATA).mark_bar().encode(x="month", y=r"sales\.net:Q")._repr_mimebundle_()),
        ("bokeh", bokeh_output),
    ],
)
def test_a_saved_chart_is_read_without_the_columns_that_it_does_not_show(library, output):
    source = source_in(output())
    assert source["library"] == library
    assert "Feb" in source["spec"] and "sales.net" in source["spec"]
    assert "salary" not in source["spec"]


def test_other_outputs_hold_no_chart():
    assert source_in({"text/html": "<script>(function (x) {})({broken</script>", "text/plain": "1"}) is None
