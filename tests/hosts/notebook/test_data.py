"""A kernel's data on the canvas."""

import base64
import io
from dataclasses import dataclass
from pathlib import Path

import numpy
import pandas
import pytest
from IPython.display import HTML, SVG
from matplotlib.figure import Figure
from photos import QUARTERS, corners, sideways
from PIL import Image
from real_lab import eventually

from centina_lab import Canvas, ToolError
from centina_lab.hosts.notebook.tables import table_of

AWKWARD = ["<b>", "=1+1", "مرحبا بالعالم", "a & b &amp; c", "</td><script>x()</script>", "  two  spaces", "a\nb", "007"]
YELLOW = {"fills": [{"type": "solid", "color": "#ffff00"}]}
CARDS = """<div layer-name="Team" style="display:flex;gap:8px"><h2>Team</h2>
<div layer-name="Card"><p>Name</p><h3 layer-name="Name">?</h3><p layer-name="Score">0</p></div><p>End</p></div>"""


def sales(**figures):
    return pandas.DataFrame({"region": list(figures), "sales": list(figures.values())})


def cells(table):
    return [[cell.text for cell in row.children] for section in table.children for row in section.children]


def row_of(table, key):
    [row] = [row for row in table.children[-1].children if row["attrs"]["data-key"] == key]
    return row


def bars(heights, title="Sales"):
    axes = Figure(figsize=(4, 2)).subplots()
    axes.bar(list("abcdef")[: len(heights)], heights)
    axes.set_title(title)
    return axes


def test_placing_again_brings_new_rows_and_keeps_the_polish(canvas, agent):
    table = canvas.place(sales(north=1, south=2, west=3), "Sales", key="region")
    assert cells(table) == [["region", "sales"], ["north", "1"], ["south", "2"], ["west", "3"]]
    south = row_of(table, "south")
    agent("update_styles", nodes=[{"id": south.id, "style": YELLOW}, {"id": table.id, "layout": {"width": 500}}])
    agent("move_nodes", moves=[{"id": table.id, "x": 300, "y": 400}])

    again = canvas.place(sales(south=20, east=4, north=10), "Sales", key="region")
    assert canvas.roots == [again] == [table]
    assert table.rect[:3] == (300, 400, 500)
    assert cells(table)[1:] == [["south", "20"], ["east", "4"], ["north", "10"]]
    assert row_of(table, "south") == south
    assert ["fills" in row["style"] for row in table.children[-1].children] == [True, True, False]

    rev = canvas.rev
    canvas.place(sales(south=20, east=4, north=10), "Sales", key="region")
    assert canvas.rev == rev
    canvas.undo()
    canvas.place(sales(south=20, east=4, north=10), "Sales", key="region")
    assert cells(table)[1:] == [["south", "20"], ["east", "4"], ["north", "10"]]


@pytest.mark.parametrize("how", ["frame", "styler", "escaping styler", "records"])
def test_values_stay_the_text_that_they_are(canvas, how):
    frame = pandas.DataFrame({"<i>": AWKWARD, "n": [1.5, numpy.nan, *range(len(AWKWARD) - 2)]})
    data = {
        "frame": frame,
        "styler": frame.style.hide().format(precision=1),
        "escaping styler": frame.style.hide().format(precision=1, escape="html"),
        "records": frame.to_dict("records"),
    }[how]
    header, *rows = cells(canvas.place(data, key="<i>"))
    assert header == ["<i>", "n"]
    assert [row[0] for row in rows] == AWKWARD
    assert [row[1] for row in rows[:3]] == ["1.5", "NaN", "0.0"]


def test_indexes_formats_and_odd_shapes(canvas):
    frame = pandas.DataFrame(
        {
            "share": [0.256, None],
            "big": [1234567, 2],
            "day": pandas.to_datetime(["2026-03-01", None]),
            "t": [1e-9, 0.3],
        },
        index=pandas.Index(["a", "a"], name="who"),
    )
    table = canvas.place(frame, format={"share": ".0%", "big": "${:,}"})
    assert cells(table) == [
        ["who", "share", "big", "day", "t"],
        ["a", "26%", "$1,234,567", "2026-03-01", "1e-09"],
        ["a", "NaN", "$2", "NaT", "0.3"],
    ]
    assert cells(canvas.place(frame["big"], index=False)) == [["big"], ["1234567"], ["2"]]
    assert cells(canvas.place(frame.iloc[:0, :1])) == [["who", "share"]]
    assert [node.name for node in canvas.roots] == ["Table", "Table 2", "Table 3"]
    for options, message in [
        ({"key": "who"}, "More than one row has the key 'a'"),
        ({"key": "nobody"}, "no column 'nobody'"),
        ({"format": {"shar": ".0%"}}, "no column 'shar'"),
        ({"format": {"who": ".0%"}}, "cannot format 'a'"),
    ]:
        with pytest.raises(ToolError, match=message):
            canvas.place(frame, **options)


def test_a_styler_keeps_its_styles_and_its_formatters_markup(canvas):
    styler = sales(north=1, south=2).set_index("region").style.highlight_max(color="lime").format("<b>{}</b>")
    table = canvas.place(styler)
    low, high = (row_of(table, key).children[1] for key in ("north", "south"))
    assert ">2</b>" in high.code()
    assert high["style"]["fills"][0]["color"] == "#00ff00"
    assert "fills" not in low.info.get("style", {})


def test_a_large_frame_is_refused_with_the_limit(canvas):
    large = pandas.DataFrame(numpy.zeros((1_000_000, 4)))
    [card] = canvas.write_html(CARDS)
    for attempt in (lambda: canvas.place(large), lambda: canvas.place(large.style), lambda: canvas.repeat(card, large)):
        with pytest.raises(ToolError, match=r"1,000,000 rows × 4 columns .* limit is 25,000 cells"):
            attempt()
    assert canvas.roots == [card]


def test_a_figure_has_real_text_and_keeps_its_size_and_styling(canvas):
    chart = canvas.place(bars([1, 2, 3]))
    assert (chart.name, chart.type, chart.rect[2:]) == ("Sales", "svg", (384, 192))
    [title] = chart.find(text="Sales")
    title.update(text_style={"color": "#ff0000"})
    chart.update(layout={"width": 600})
    before = chart.screenshot()
    assert canvas.place(bars([30, 20, 10, 5, 1], "Sales <b> & more"), "Sales") == chart
    assert (title.text, title["textStyle"]["color"], chart.rect.width) == ("Sales <b> & more", "#ff0000", 600)
    assert chart.find(text="e", type="text")
    assert chart.screenshot() != before

    dense = Figure().subplots()
    dense.scatter(*numpy.random.default_rng(0).random((2, 11_000)))
    colours = canvas.place(dense).screenshot().to_pillow().convert("RGB").getcolors(10**6)
    assert max(colours)[1] == (31, 119, 180)


def test_anything_with_a_representation_can_be_placed(canvas):
    class Png:
        def _repr_png_(self):
            Image.new("RGB", (7, 9)).save(file := io.BytesIO(), "PNG")
            return base64.b64encode(file.getvalue()).decode()

    class Interactive:
        def _repr_html_(self):
            return "<div></div><script>draw()</script>"

    assert canvas.place(Png()).rect[2:] == (7, 9)
    assert canvas.place(Image.new("CMYK", (20, 10))).rect[2:] == (20, 10)
    assert canvas.place(SVG('<svg xmlns="http://www.w3.org/2000/svg" width="5" height="6"/>')).rect[2:] == (5, 6)
    assert [node.text for node in canvas.place(HTML("<h1>One</h1><p>Two</p>")).children] == ["One", "Two"]
    assert canvas.place("<b>").text == "<b>"
    with pytest.raises(ToolError, match="script-free"):
        canvas.place(Interactive())


def test_a_string_of_svg_is_a_drawing_and_any_other_stays_text(canvas, capsys):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="5" height="6"><rect width="5" height="6"/></svg>\n'
    for name, prolog in {"Plain": "", "Saved": '<?xml version="1.0"?>\n<!-- A logo -->\n'}.items():
        drawing = canvas.place(prolog + svg + "<!-- The end -->" * bool(prolog), name)
        assert (drawing.type, drawing.rect[2:]) == ("svg", (5, 6))
    assert canvas.place("<svg> is an element", "Words").text == "<svg> is an element"
    assert capsys.readouterr().out == ""
    assert canvas.place("<p>Hello</p>", "Markup").text == "<p>Hello</p>"
    assert "IPython.display.HTML" in capsys.readouterr().out


def test_whole_numbers_that_label_rows_are_shown(canvas):
    counts = pandas.Series([75, 75, 40]).value_counts()
    assert cells(canvas.place(counts, "Counts")) == [[None, "count"], ["75", "2"], ["40", "1"]]
    labelled = [
        counts.to_frame(),
        pandas.Series([0, 0, 1]).value_counts(normalize=True),
        pandas.Series({404: 3, 500: 1}),
        pandas.DataFrame({"lag": [1, 2]}, index=[-1, 0]),
    ]
    numbered = [pandas.Series([3, 1]), sales(north=2, south=1).sort_values("sales")["sales"], counts.reset_index()]
    shown = [table_of(each)["columns"][0]["shown"] for each in (*labelled, *numbered)]
    assert shown == [True] * len(labelled) + [False] * len(numbered)


def test_a_photo_is_placed_upright_from_a_file_and_from_pillow(canvas, tmp_path):
    for suffix in ("heic", "jpeg", "webp"):
        (file := tmp_path / f"photo.{suffix}").write_bytes(sideways(suffix))
        for number, photo in enumerate([file] if suffix == "heic" else [file, Image.open(file)]):
            assert corners(canvas.place(photo, f"{suffix} {number}").screenshot().to_pillow()) == QUARTERS


def test_fill_finds_layers_by_name_even_after_a_rename(canvas):
    [team] = canvas.write_html(CARDS, key="team")
    name, score = canvas["Name"], canvas["Score"]
    score.name = "Renamed"
    canvas.fill(team, {"Name": "<b>", "Score": 1234.5}, format=",.2f")
    assert [node.text for node in canvas["Card"].children] == ["Name", "<b>", "1,234.50"]
    with pytest.raises(ToolError, match="Did you mean 'Score'"):
        canvas.fill(team, Name="Lost", Scor=1)
    canvas.write_html(CARDS, key="team")
    assert name.text == "<b>"


def test_fill_writes_its_value_again_after_an_earlier_version_was_restored(canvas):
    card = canvas.create_box()
    score = canvas.create_text(text="0", name="Score", parent_id=card)
    canvas.save_version(name="Blank")
    canvas.fill(card, Score="7")
    canvas.restore_version(version="Blank")
    assert score.text == "0"
    canvas.fill(card, Score="7")
    assert score.text == "7"


def test_fill_sets_pictures(canvas):
    photo = canvas.place(Image.new("RGB", (4, 4), "red"), "Photo")
    canvas.fill(photo, Photo=Image.new("RGB", (4, 4), "blue"))
    assert photo.screenshot().to_pillow().convert("RGB").getcolors() == [(16, (0, 0, 255))]
    with pytest.raises(ToolError, match="is an image"):
        canvas.fill(photo, Photo="words")


def test_repeat_follows_the_records_the_template_and_the_hand(canvas):
    @dataclass
    class Player:
        name: str
        score: float
        unused: int = 0

    [team] = canvas.write_html(CARDS, key="team")
    ada, bo = canvas.repeat("Card", [Player("Ada", 0.5), Player("Bo", 0.25)], key="name", format={"score": ".0%"})
    bo.update(style=YELLOW)
    canvas["Card"].update(style={"radius": 6})
    canvas.write_html(CARDS, key="team")
    cards = canvas.repeat("Card", [Player("Bo", 1), Player("=Cy", 2)], key="name")
    assert cards[0] == bo
    assert not ada.exists
    assert [card["style"] for card in cards] == [{**YELLOW, "radius": 6}] * 2
    shown = canvas.to_frame(team).dropna(subset=["text", "x"])
    assert shown.text.tolist() == ["Team", "Name", "Bo", "1", "Name", "=Cy", "2", "End"]
    assert canvas.repeat("Card", []) == []
    assert len(canvas.repeat("Card", [{"Name": "Di"}])) == 1
    with pytest.raises(ToolError, match="no layer named 'colour'"):
        canvas.repeat("Card", [{"colour": "red"}])


def test_copies_of_a_top_level_card_do_not_overlap(canvas):
    [badge] = canvas.write_html('<p layer-name="n" style="width:100px;height:50px;margin:0">0</p>', x=0, y=0)
    copies = canvas.repeat(badge, pandas.DataFrame({"n": range(5)}))
    assert [copy.rect[:2] for copy in copies] == [(0, 74), (124, 74), (248, 74), (372, 74), (0, 148)]
    assert badge.visible


def test_a_rerun_prints_its_conflicts_and_respects_locks(canvas, capsys):
    html = '<div layer-name="Box" style="border-radius:{}px"><p layer-name="Words">{}</p></div>'.format
    [box] = canvas.write_html(html(1, "Old"), key="box")
    box.update(style={"radius": 2})
    canvas["Words"].text = "Mine"
    assert len(canvas.write_html(html(3, "New"), key="box").conflicts) == 2
    assert (box["style"]["radius"], canvas["Words"].text) == (2, "New")
    assert "'New' replaced 'Mine'" in capsys.readouterr().out
    box.locked = True
    assert canvas.write_html(html(3, "New"), key="box") == [box]
    with pytest.raises(ToolError, match=r"'Box' .* is locked"):
        canvas.write_html(html(3, "Newer"), key="box")


def test_agents_see_and_place_what_is_exposed_while_its_kernel_lasts(canvas, agent):
    with Canvas(canvas.path) as kernel:
        kernel.expose(sales=sales(north=1, south=2), chart=bars([1]), log=pandas.DataFrame({"n": range(10**5)}))
        offers = {each["name"]: each for each in agent("list_notebook_data")["data"]}
        assert {name: each["kind"] for name, each in offers.items()} == {
            "sales": "table",
            "chart": "figure",
            "log": "table",
        }
        assert (offers["sales"]["columns"], offers["sales"]["firstRows"][0]) == (["region", "sales"], ["north", "1"])
        assert (offers["log"]["rows"], len(offers["log"]["firstRows"])) == (10**5, 5)

        table = canvas.node(agent("place_notebook_data", name="sales", columns=["region"], key=["region"])["id"])
        assert cells(table) == [["region"], ["north"], ["south"]]
        kernel.expose(sales=sales(east=3), chart=None)
        assert agent("place_notebook_data", name="sales", key=["region"])["id"] == table.id
        assert cells(table) == [["region", "sales"], ["east", "3"]]
        with pytest.raises(ToolError, match="limit is 25,000 cells"):
            agent("place_notebook_data", name="log")
        assert len(cells(canvas.node(agent("place_notebook_data", name="log", limit=3)["id"]))) == 4
        with pytest.raises(ToolError, match="offers 'log', 'sales'"):
            agent("place_notebook_data", name="chart")
    eventually(lambda: not agent("list_notebook_data")["data"])


def test_each_cell_keeps_its_unnamed_table_after_a_restart(folder, monkeypatch):
    for run, cells_run in enumerate([("a", "b"), ("b", "c")]):
        with Canvas("design.centina") as canvas:
            for cell in cells_run:
                monkeypatch.setattr("centina_lab.hosts.notebook.kernel.current_cell", lambda cell=cell: (cell, cell))
                canvas.place([{"from": f"{cell}{run}"}])
            shown = {table.name: cells(table)[1][0] for table in canvas.roots}
    assert shown == {"Table": "a0", "Table 2": "b1", "Table 3": "c1"}


def test_years_are_shown_and_whole_keys_match_as_floats(canvas):
    assert cells(canvas.place(pandas.Series({2025: 1, 2026: 2}), "Years"))[1:] == [["2025", "1"], ["2026", "2"]]
    first = row_of(canvas.place([{"id": 1}], "Ids", key="id"), "1")
    assert row_of(canvas.place(pandas.DataFrame({"id": [1, None]}), "Ids", key="id"), "1") == first


def test_repeat_leaves_gaps_for_missing_values_and_ignores_other_columns(canvas):
    canvas.write_html("<div layer-name='Card'><img layer-name='Photo' width=9><p layer-name='Name'>?</p></div>")
    photo = Image.new("RGB", (4, 4), "red")
    rows = [{"Name": "Ada", "Photo": photo, "Log": Path("absent.log")}, {"Name": None, "Photo": None, "Log": None}]
    shown = [("src" in card.children[0]["attrs"], card.children[1].text) for card in canvas.repeat("Card", rows)]
    assert shown == [(True, "Ada"), (False, "")]


def test_a_file_that_was_emptied_is_reported(folder, capsys):
    Canvas("earlier.centina").close()
    [journal] = folder.glob(".centina/*.earlier.centina.sqlite")
    journal.with_name(journal.name.replace("earlier", "emptied")).touch()
    (folder / "emptied.centina").touch()
    Canvas("emptied.centina").close()
    assert "emptied.centina was empty" in capsys.readouterr().out
