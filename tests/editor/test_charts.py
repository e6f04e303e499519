"""A person resizes and themes a chart, and writes a formula."""

import pandas
import plotly.express
import pytest
from matplotlib.figure import Figure
from playwright.sync_api import expect

from centina_lab.hosts.notebook.snapshots import snapshot_of


def test_a_chart_is_drawn_again_for_a_drag_and_takes_the_theme(editor, panels):
    page = editor.page
    editor.call("set_variables", variables=[{"name": "accent", "type": "color", "value": "#008080"}])
    figure = plotly.express.bar(x=["Jan", "Feb"], y=[3, 5], title="Sales", width=400, height=300)
    chart = editor.call("place_content", name="Sales", content=snapshot_of(figure), x=0, y=0)["id"]
    editor.call("set_viewport", rect={"x": -50, "y": -50, "width": 900, "height": 700}, force=True)
    editor.select(chart)
    editor.drag(editor.handle("resize", grip="1 1"), by=(200, 0))
    editor.until(lambda: editor.rect(chart)[2] > 500, 60)
    drawn = [float(side) for side in editor.node(chart)["attrs"]["viewBox"].split()[2:]]
    assert drawn == pytest.approx(editor.rect(chart)[2:], abs=1)

    page.get_by_label("Use the design's font and colours").click()
    [bar] = editor.call("find_nodes", name="Bar: Feb")["nodes"]
    read = {"ids": [bar["id"]], "properties": ["fill"]}
    editor.until(lambda: editor.call("get_computed_styles", **read)["styles"][bar["id"]]["fill"] == "rgb(0, 128, 128)")
    expect(page.get_by_text("It is drawn for this size.")).to_be_visible()


def test_a_figure_without_its_kernel_asks_for_its_cell(editor, panels):
    axes = pandas.Series([1, 2]).plot(ax=Figure().subplots())
    chart = editor.call("place_content", name="Line", content=snapshot_of(axes))["id"]
    editor.select(chart)
    panels.set("Width", "300")
    expect(editor.page.get_by_text("Run the cell of “Line” again")).to_be_visible()
    expect(editor.page.get_by_text("Run its cell again to draw it")).to_be_visible()


def test_a_formula_is_inserted_and_corrected(editor, panels):
    page = editor.page
    editor.press("ControlOrMeta+k")
    page.keyboard.type("insert formula\n")
    page.get_by_role("textbox", name="LaTeX").fill(r"\frac{a}{b")
    page.get_by_role("button", name="Insert", exact=True).press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("Missing close brace")
    page.get_by_role("textbox", name="LaTeX").fill(r"\frac{a}{b}")
    page.get_by_role("button", name="Insert", exact=True).press("Enter")
    expect(page.get_by_role("button", name="Edit LaTeX…")).to_be_visible()
    [formula] = editor.roots()
    editor.double_click(formula)
    expect(page.get_by_role("textbox", name="LaTeX")).to_have_value(r"\frac{a}{b}")
    page.get_by_role("textbox", name="LaTeX").fill(r"\sqrt{2}")
    page.get_by_role("button", name="Save", exact=True).press("Enter")
    editor.until(lambda: editor.node(formula)["attrs"]["aria-label"] == r"\sqrt{2}")
