"""Charts of each library on the canvas: their text, their size, their theme, and what was done to them by hand."""

import http.server
import pickle
import threading
from types import SimpleNamespace

import altair
import matplotlib
import numpy
import pandas
import plotly.express
import plotly.graph_objects
import plotnine
import pytest
import seaborn
import seaborn.objects
from bokeh.layouts import column, row
from bokeh.models import CustomJSTickFormatter, Div, Slider
from bokeh.plotting import figure
from downloads import debian_packages
from graphviz import Digraph
from matplotlib.figure import Figure
from real_lab import eventually

from centina_lab import Canvas, ToolError
from centina_lab.hosts.notebook.charts import chart_of

RED, TEAL, GOLD = (255, 0, 0), (0, 128, 128), (255, 176, 0)


def sales(**months):
    return pandas.DataFrame({"month": list(months), "sales": list(months.values())})


def matplotlib_bars(data):
    axes = Figure().subplots()
    axes.bar(data.month, data.sales, label="Shop")
    axes.set_title("Sales")
    axes.legend()
    return axes


def seaborn_bars(data):
    axes = seaborn.barplot(data, x="month", y="sales", ax=Figure().subplots())
    axes.set_title("Sales")
    return axes


def bokeh_bars(data):
    plot = figure(title="Sales", x_range=list(data.month), width=500, height=300)
    plot.vbar(x="month", top="sales", width=0.8, source=data, legend_label="Shop")
    return plot


def altair_bars(data):
    chart = altair.Chart(data.assign(shop="Shop"), title="Sales", width=300)
    return chart.mark_bar().encode(x="month", y="sales", color="shop")


BARS = {
    "matplotlib": matplotlib_bars,
    "seaborn": seaborn_bars,
    "objects": lambda data: (
        seaborn.objects.Plot(data, x="month", y="sales").add(seaborn.objects.Bar(alpha=1)).label(title="Sales")
    ),
    "plotnine": lambda data: (
        plotnine.ggplot(data, plotnine.aes("month", "sales")) + plotnine.geom_col() + plotnine.labs(title="Sales")
    ),
    "plotly": lambda data: plotly.express.bar(data.assign(shop="Shop"), "month", "sales", "shop", title="Sales"),
    "altair": altair_bars,
    "bokeh": bokeh_bars,
}


def area(node, color):
    """How many pixels of a node have a colour."""
    return int((numpy.asarray(node.screenshot().to_pillow().convert("RGB")) == color).all(axis=2).sum())


def text(chart, words):
    [found] = [each for each in chart.find(text=words) if each.text == words]
    return found


def bar(chart, month):
    [found] = chart.find(f"Bar: *{month}*")
    return found


def is_drawn_for_its_size(chart):
    width, height = map(float, chart["attrs"]["viewBox"].split()[2:])
    return chart.rect.width / chart.rect.height == pytest.approx(width / height, rel=0.02)


@pytest.mark.parametrize("library", BARS)
def test_polish_outlasts_new_data_and_a_new_size(canvas, agent, library):
    chart = canvas.place(BARS[library](sales(Jan=3, Feb=5, Mar=4)))
    assert (chart.name, chart.type) == ("Image" if library in ("plotnine", "objects") else "Sales", "svg")
    title, february = text(chart, "Sales"), bar(chart, "Feb")
    letters = title.rect.height
    title.text = "Turnover"
    february.update(css={"fill": "#ff0000"})
    legends = [each for each in chart.find("legend") if each.name.lower() == "legend"]
    for legend in legends:
        legend.update(layout={"x": -40, "y": 30})

    agent("update_styles", nodes=[{"id": chart.id, "layout": {"width": 900, "height": 300}}])
    canvas.call("ping")  # A script hears of edits when it next uses the canvas.
    assert is_drawn_for_its_size(chart)
    assert title.rect.height == pytest.approx(letters, abs=1)

    assert canvas.place(BARS[library](sales(Dec=900, Feb=700, Apr=100, May=300)), chart.name) == chart
    assert chart.rect[2:] == (900, 300) and is_drawn_for_its_size(chart)
    assert (title.text, bar(chart, "Feb")) == ("Turnover", february)
    assert area(chart, RED) == pytest.approx(february.rect.width * february.rect.height, rel=0.25)
    assert [each["layout"]["x"] for each in legends] == [-40] * (library in ("matplotlib", "plotly", "altair", "bokeh"))
    assert not chart.find(text="Jan")


@pytest.mark.parametrize("library", BARS)
def test_a_theme_follows_variables_and_fills_its_box(canvas, library):
    canvas.set_variables(variables=[{"name": "chart/1", "type": "color", "value": "#008080"}])
    [box] = canvas.write_html(
        "<div style='width:480px;height:260px;color:#fff;background:#000;font-family:Caveat'></div>"
    )
    chart = canvas.place(BARS[library](sales(Jan=3, Feb=5)), into=box, theme=True)
    assert chart.rect[2:] == (480, 260) and is_drawn_for_its_size(chart)
    title = text(chart, "Sales").id
    style = canvas.call("get_computed_styles", ids=[title], properties=["fill", "font-family"])["styles"][title]
    assert style["fill"] in ("rgb(255, 255, 255)", "currentcolor") and "Caveat" in style["font-family"]
    teal = area(box, TEAL)
    assert teal > 10_000 and area(box, (0, 0, 0)) > 30_000
    canvas.set_variables(variables=[{"name": "chart/1", "value": "#ffb000"}])
    assert area(box, GOLD) == pytest.approx(teal, rel=0.02)


def test_a_plain_figure_keeps_its_size_unless_it_would_stick_out_of_its_box(canvas):
    for box, size in [
        ("width:1440px;height:900px", (614, 461)),
        ("width:800px", (614, 461)),
        ("width:480px;height:260px", (480, 260)),
    ]:
        [frame] = canvas.write_html(f"<div style='{box}'></div>")
        assert canvas.place(matplotlib_bars(sales(Jan=3)), box, into=frame).rect[2:] == size


def test_a_plot_takes_the_place_of_its_picture(canvas):
    plot = BARS["plotnine"](sales(Jan=3))
    picture = canvas.place(SimpleNamespace(_repr_mimebundle_=plot._repr_mimebundle_))
    picture.update(layout={"x": 40, "y": 50})
    with Canvas(canvas.path) as rerun:
        chart = rerun.place(plot)
        assert (chart.name, chart.type, chart.rect[:2]) == ("Image", "svg", (40, 50))
        assert chart.id == picture.id


def test_a_hidden_pie_brings_no_axes(canvas):
    chart = plotly.express.pie(values=[1, 2]).add_pie(values=[3], visible=False)
    assert not canvas.place(chart).find("X axis")


def test_a_plotly_chart_uses_its_box_and_says_when_its_legend_is_cut(canvas, capsys):
    chart = plotly.express.line(x=[1, 2], y=[1, 2], color=["Lighthouse"] * 2)
    chart.add_annotation(text="Source", x=0, y=-0.25, xref="paper", yref="paper", showarrow=False)
    placed = canvas.place(chart, width=715, height=500, theme={"scale": 1.4})
    [plot], note = placed.find("Plot background"), text(placed, "Source").rect
    assert plot.rect.y - placed.rect.y < 40 and plot.rect.x - placed.rect.x < 100
    assert note.y + note.height <= placed.rect.y + 500 and not capsys.readouterr().out
    canvas.place(plotly.express.bar(y=range(40), color=list(map(str, range(40)))))
    assert "more entries than fit" in capsys.readouterr().out


def test_a_pasted_chart_says_that_it_is_only_scaled(canvas):
    clip = canvas.call("copy_nodes", ids=[canvas.place(matplotlib_bars(sales(Jan=3)), theme=True)])["clip"]
    with Canvas("other.centina") as other:
        pasted = other.call("paste_nodes", clip=clip)
        assert not pasted.get("warnings")
        resized = other.call("update_styles", nodes=[{"id": pasted["ids"][0], "layout": {"height": 200}}])
        assert "lacks its data" in resized["warnings"][0]


def test_an_idle_kernel_draws_its_figure_again(open_notebook, lab, lab_folder):
    imports = "import pandas\nfrom centina_lab import Canvas\n"
    open_notebook(imports + "canvas = Canvas('a.centina')\ncanvas.place(pandas.Series([1, 2]).plot(), 'Line');").run(0)
    with lab.agent() as agent:
        agent("open_document", path=f"{lab_folder}/a.centina")
        id = agent("find_nodes", name="Line")["nodes"][0]["id"]
        assert "warnings" not in agent("update_styles", nodes=[{"id": id, "layout": {"width": 960, "height": 240}}])
        eventually(lambda: "0 0 720 180" in str(agent("get_node_info", ids=[id])))


def bokeh_points(data):
    plot = figure(width=500, height=300)
    plot.scatter("x", "y", source=data)
    return plot


POINTS = {
    "seaborn": lambda data: seaborn.scatterplot(data, x="x", y="y", linewidth=0, ax=Figure().subplots()),
    "plotly": lambda data: plotly.express.scatter(data, "x", "y"),
    "altair": lambda data: altair.Chart(data).mark_circle(opacity=1).encode(x="x", y="y"),
    "bokeh": bokeh_points,
}


@pytest.mark.parametrize("library", POINTS)
def test_dense_marks_are_one_picture_that_follows_its_variable(canvas, capsys, library):
    canvas.set_variables(variables=[{"name": "color/accent", "type": "color", "value": "#008080"}])
    data = pandas.DataFrame(numpy.random.default_rng(0).random((12_000, 2)), columns=["x", "y"])
    chart = canvas.place(POINTS[library](data), theme=True, width=500, height=300)
    assert "12,000 marks" in capsys.readouterr().out
    assert len(chart.find("marks")) == 1 and chart.find(text="0.") and len(canvas.to_frame(chart)) < 300
    assert area(chart, TEAL) > 20_000
    canvas.set_variables(variables=[{"name": "color/accent", "value": "#ffb000"}])
    assert area(chart, GOLD) > 20_000


def test_the_figure_and_the_settings_stay_as_they_were(canvas):
    import matplotlib.pyplot as pyplot

    figure, axes = pyplot.subplots()
    points = axes.scatter(*numpy.random.default_rng(0).random((2, 3_000)), label="Points")
    figure.lock = threading.Lock()
    settings, place, open_figures = dict(matplotlib.rcParams), axes.get_position().bounds, pyplot.get_fignums()
    canvas.place(figure, width=300, height=500, theme={"colors": ["red"]})
    assert (tuple(figure.get_size_inches()), axes.get_position().bounds) == ((6.4, 4.8), place)
    assert (points.get_rasterized(), points.get_gid(), points.get_facecolor()[0][0] < 0.5) == (False, None, True)
    assert (dict(matplotlib.rcParams), pyplot.get_fignums()) == (settings, open_figures)
    pyplot.close(figure)

    chart = BARS["plotly"](sales(Jan=1))
    before = pickle.dumps(chart.to_dict())
    canvas.place(chart, theme=True, width=300)
    canvas.place(altair_bars(sales(Jan=1)))
    assert pickle.dumps(chart.to_dict()) == before and altair.data_transformers.options == {}


def test_an_agent_cannot_make_the_kernel_run_the_users_code(canvas, agent):
    calls = []
    axes = matplotlib_bars(sales(Jan=3))
    axes.yaxis.set_major_formatter(lambda value, _: calls.append(value) or f"{value} kg")
    chart = canvas.place(axes)
    calls.clear()
    reply = agent("update_styles", nodes=[{"id": chart.id, "layout": {"width": 900, "height": 300}}])
    canvas.call("ping")
    assert "runs its cell again" in reply["warnings"][0]
    assert not calls and not is_drawn_for_its_size(chart)
    chart.update(layout={"height": 320})
    assert calls and is_drawn_for_its_size(chart)


def test_one_undo_takes_back_a_resize_with_its_drawing(canvas, agent):
    chart = canvas.place(matplotlib_bars(sales(Jan=3)))
    before = chart["attrs"]["viewBox"]
    agent("update_styles", nodes=[{"id": chart.id, "layout": {"width": 900, "height": 300}}])
    canvas.call("ping")
    assert chart["attrs"]["viewBox"] != before
    agent("undo")
    assert (chart.rect.width, chart["attrs"]["viewBox"]) == (614, before)


def test_a_stored_spec_outlasts_the_kernel_and_serves_copies(canvas, agent):
    with Canvas(canvas.path) as earlier:
        stored = earlier.place(bokeh_bars(sales(Jan=3, Feb=5)), "Stored").id
        held = earlier.place(matplotlib_bars(sales(Jan=3)), "Held").id
    bar(canvas[stored], "Feb").update(css={"fill": "#ff0000"})
    text(canvas[stored], "Sales").text = "Turnover"
    copy = canvas[agent("duplicate_nodes", ids=[stored])["ids"][0]]
    reply = agent(
        "update_styles", nodes=[{"id": id, "layout": {"width": 800, "height": 200}} for id in (copy.id, held)]
    )
    assert ["Held" in each for each in reply["warnings"]] == [True]
    assert is_drawn_for_its_size(copy) and area(copy, RED) > 10_000 and text(copy, "Turnover")
    assert len(copy.find(text="Jan")) == 1 and canvas[stored].rect.width == 500

    agent("update_chart", nodeId=stored, theme={"colors": ["teal"]})
    canvas.place(bokeh_bars(sales(Jan=4, Feb=5)), "Stored")
    assert area(canvas[stored], TEAL) > 10_000
    agent("delete_nodes", ids=[stored, copy.id, held])
    agent("undo")
    assert "warnings" not in agent("update_styles", nodes=[{"id": stored, "layout": {"width": 640}}])


def test_a_kernel_draws_what_the_server_has_another_version_of(canvas, monkeypatch):
    monkeypatch.setattr("importlib.metadata.version", lambda package: "2.0.0")
    chart = canvas.place(bokeh_bars(sales(Jan=3)))
    monkeypatch.undo()
    chart.update(layout={"width": 800, "height": 200})
    assert is_drawn_for_its_size(chart) and text(chart, "Jan")


def test_an_agent_places_exposed_charts_in_its_own_size_and_theme(canvas, agent):
    canvas.expose(first=altair_bars(sales(Jan=3).assign(salary=123456)), second=matplotlib_bars(sales(Jan=3)))
    for name in ("first", "second"):
        placed = agent("place_notebook_data", name=name, width=700, height=250, theme={"colors": ["teal"]})
        chart = canvas[placed["id"]]
        assert chart.rect[2:] == (700, 250) and is_drawn_for_its_size(chart) and area(chart, TEAL) > 10_000
    with pytest.raises(ToolError, match="neither a colour nor a variable"):
        agent("place_notebook_data", name="first", theme={"text": "red;background:blue"})


@pytest.fixture
def own_site():
    """A server of this test, and the paths that it was asked for."""
    asked = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


def test_a_chart_gets_no_network_and_runs_no_script(canvas, capsys, own_site):
    site, asked = own_site
    with pytest.raises(ToolError, match=r"needs .*/cars\.json from the network"):
        canvas.place(altair.Chart(f"{site}/cars.json").mark_point().encode(x="speed:Q"))
    with pytest.raises(ToolError, match="needs map outlines"):
        canvas.place(plotly.graph_objects.Figure(plotly.graph_objects.Choropleth(locations=["FRA"], z=[1])))

    plot = bokeh_bars(sales(Jan=3))
    plot.yaxis.formatter = CustomJSTickFormatter(code="return 'ran'")
    plot.image_url(url=[f"{site}/logo.png"], x=0, y=1, w=1, h=1)
    words = Div(text="<b>Report</b><img src='data:,' onerror='this.replaceWith(`ran`)'>")
    layout = canvas.place(column(words, row(plot, bokeh_bars(sales(Feb=1))), Slider(start=0, end=1, value=0)))
    assert text(layout, "Report") and text(layout, "Feb") and not layout.find(text="ran")
    said = capsys.readouterr().out
    assert all(each in said for each in ("JavaScript is not run", "controls and widgets", "logo.png"))
    assert not asked


def test_labels_stay_text_and_their_formulas_are_set(canvas):
    title = r"Growth $\frac{a}{b}$"
    data = sales(**{"<img src=x>": 1, "$5 to $10": 2})
    chart = canvas.place(altair_bars(data).properties(title=title))
    assert text(chart, "<img src=x>") and text(chart, "$5 to $10")
    axes = matplotlib_bars(sales(Jan=1))
    axes.set_title(title)
    for each in (chart, canvas.place(axes, "Figure")):
        assert [part["attrs"]["aria-label"] for part in each.find("title") if part.name.lower() == "title"] == [title]


@pytest.mark.extended
def test_a_graph_keeps_the_polish_of_its_nodes(canvas):
    debian_packages("graphviz")
    graph = Digraph()
    graph.edge("Load", "Plot")
    drawn = canvas.place(graph)
    text(drawn, "Plot").update(text_style={"color": "#ff0000"})
    graph.edge("Clean", "Load")
    canvas.place(graph, "Digraph")
    assert [text(drawn, name).info.get("textStyle", {}).get("color") for name in ("Plot", "Clean")] == ["#ff0000", None]


def test_a_missing_package_is_named(monkeypatch):
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    with pytest.raises(ToolError, match=r"Altair charts need vl-convert-python.*pip install.*vl-convert-python"):
        chart_of(altair_bars(sales(Jan=3))).drawn()


def test_a_missing_program_is_named(canvas, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(ToolError, match=r"need the program dot.*install graphviz"):
        canvas.place(Digraph())
