"""Charts in a notebook's saved outputs, and what of their data a design keeps."""

import json

import altair
import bokeh.models
import pandas
import plotly.express
import pytest
from bokeh.core.property.vectorization import Field
from bokeh.embed import json_item
from bokeh.embed.notebook import notebook_content
from bokeh.models.annotations.annotation import DataAnnotation
from bokeh.plotting import figure

from centina_lab.features.charts.specs import bokeh_source, plotly_source, source_in, vega_source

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


PEOPLE = pandas.DataFrame(
    {"team": ["Crew"], "net pay": [111], "bonus": [222]}
    | {column: [f"secret {column}"] for column in ("name", "id", "type", "text", "x", "email", "pay")}
)


def test_altair_keeps_the_columns_that_it_draws_and_no_others():
    bars = altair.Chart(PEOPLE, title="email", width=200).transform_calculate(sum="datum['net pay'] + datum.bonus")
    spec = vega_source(bars.mark_bar().encode(x="team", y="sum:Q", tooltip=["name"]).to_dict())["spec"]
    assert list(json.loads(spec)["datasets"].values()) == [[{"team": "Crew", "net pay": 111, "bonus": 222}]]
    grouped = bars.mark_bar().encode(y="mean(bonus)", tooltip=["team"])
    assert "Crew" in vega_source(grouped.to_dict())["spec"]

    shape = {"type": "Feature", "geometry": {"type": "Point", "coordinates": [1, 2]}, "properties": {"size": 3}}
    shapes = altair.Chart(altair.InlineData([{**shape, "owner": "secret"}])).mark_geoshape()
    spec = vega_source(shapes.encode(color="properties.size:Q").to_dict())["spec"]
    assert list(json.loads(spec)["datasets"].values()) == [[shape]]


def test_plotly_keeps_nothing_that_only_hovering_or_a_control_shows():
    chart = plotly.express.scatter(PEOPLE, "team", "bonus", hover_name="name", hover_data=["email"])
    chart.add_bar(x=["secret"], visible=False).add_scatter(y=[1], text=["secret"], mode="lines")
    chart.add_bar(y=[1], customdata=["Label"], texttemplate="%{customdata}")
    chart.update_layout(updatemenus=[{"buttons": [{"args": [{"x": [["secret"]]}]}]}])
    spec = plotly_source(json.loads(chart.to_json()))["spec"]
    assert "secret" not in spec and "Crew" in spec and '["Label"]' in spec


def test_bokeh_keeps_the_columns_that_it_draws_and_no_others():
    plot = figure(x_range=["Crew"], tooltips=[("email", "@email")])
    source = plot.vbar_stack(["net pay", "bonus"], x="team", source=PEOPLE.to_dict("list"))[0].data_source
    table = bokeh.models.DataTable(source=source, columns=[bokeh.models.TableColumn(field="name")])
    spec = bokeh_source(json_item(bokeh.models.Row(plot, table))["doc"])["spec"]
    assert "secret" not in spec and all(each in spec for each in ('["Crew"]', "[111]", "[222]"))


def test_bokeh_keeps_the_columns_that_its_models_read_by_default():
    kinds = (bokeh.models.Glyph, DataAnnotation)
    for name, kind in bokeh.models.Model.model_class_reverse_map.items():
        if issubclass(kind, kinds) and name not in ("Marker", "ImageBase", "MathTextGlyph"):
            defaults = (kind.lookup(each).class_default(kind) for each in kind.dataspecs())
            entries = [[each.field, [0]] for each in defaults if isinstance(each, Field)]
            table = {"type": "object", "name": "ColumnDataSource", "attributes": {"data": {"entries": entries}}}
            document = {"roots": [table, {"type": "object", "name": name}]}
            assert json.loads(bokeh_source(document)["spec"]) == document, name


def test_other_outputs_hold_no_chart():
    assert source_in({"text/html": "<script>(function (x) {})({broken</script>", "text/plain": "1"}) is None
