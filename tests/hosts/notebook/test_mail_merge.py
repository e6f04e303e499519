"""A cell makes a report, and a file for each row of any table."""

import pandas
import polars
import pyarrow
import pytest
from pdfs import Pdf
from PIL import Image
from web_host import b64, image_bytes

from centina_lab import ToolError

CARD = f"""<div layer-name="Card" style="width:200px;height:120px;font:14px Arial">
<img layer-name="Photo" src="data:image/png;base64,{b64(image_bytes())}" style="display:block;width:20px;height:20px">
<p layer-name="Name">Who</p><p layer-name="Score">Points</p></div>"""
RECORDS = [{"Name": "Ada", "Score": 1.5}, {"Name": "Bo", "Score": None}, {"Name": "Cy", "Score": 2.25}]
TABLES = {
    "pandas": lambda: pandas.DataFrame(RECORDS).set_index("Name"),
    "polars": lambda: polars.DataFrame(RECORDS),
    "arrow": lambda: pyarrow.Table.from_pylist(RECORDS),
    "generator": lambda: iter(RECORDS),
}


@pytest.mark.parametrize("kind", TABLES)
def test_any_table_fills_the_template(canvas, folder, kind):
    canvas.write_html(CARD)
    canvas.export_rows("Card", TABLES[kind](), "all.pdf", progress=False)
    assert Pdf((folder / "all.pdf").read_bytes()).texts == ["Ada 1.50", "Bo", "Cy 2.25"]


def test_pictures_formats_and_a_progress_bar(canvas, folder, capsys):
    [card] = canvas.write_html(CARD)
    rev = canvas.call("ping")["rev"]
    (folder / "data").mkdir()
    Image.new("RGB", (4, 4), "blue").save(folder / "data/blue.png")
    photos = [Image.new("RGB", (4, 4), "red"), folder / "data/blue.png"]
    rows = ({"Photo": photo, "Name": "W" * 30 * number, "Score": number} for number, photo in enumerate(photos))
    result = canvas.export_rows(card, rows, folder / "out/{Score}.png", format={"Score": "03"})
    colours = [Image.open(folder / f"out/00{number}.png").convert("RGB").getpixel((9, 9)) for number in (0, 1)]
    assert colours == [(255, 0, 0), (0, 0, 255)] and result["warnedRows"] == [2]
    printed = capsys.readouterr()
    assert "Warning: Row 2 (001)" in printed.out and "2/2" in printed.err

    (folder / "data/people.csv").write_text("Name,Photo\nAda,blue.png\n", encoding="utf-8")
    canvas.export_rows(card, "data/people.csv", "{Name}.png")
    assert Image.open(folder / "Ada.png").convert("RGB").getpixel((9, 9)) == (0, 0, 255)
    with pytest.raises(ToolError, match="exists"):
        canvas.export_rows(card, "data/people.csv", "{Name}.png")
    assert canvas.call("ping")["rev"] == rev


def test_an_agent_merges_the_data_that_is_exposed(canvas, agent, folder):
    [card] = canvas.write_html(CARD)
    canvas.expose(people=pandas.DataFrame({"Name": ["None", "Bo"], "Score": [1.5, None]}))
    agent("export_rows", ids=[card.id], data="people", path=str(folder / "all.pdf"))
    assert Pdf((folder / "all.pdf").read_bytes()).texts == ["None 1.5", "Bo"]


def test_a_placed_table_is_cut_with_a_warning_or_flows_with_its_header(canvas, folder, capsys):
    [page] = canvas.write_html('<div style="box-sizing:border-box;width:794px;height:1123px;padding:48px"></div>')
    canvas.place(pandas.DataFrame({"Region": [f"row{n}" for n in range(60)], "Sales": range(60)}), "Sales", into=page)
    page.export("cut.pdf")
    kept = Pdf((folder / "cut.pdf").read_bytes()).texts[0].count("row")
    assert f"{60 - kept} of 60 rows" in capsys.readouterr().out
    page.export("whole.pdf", paginate=True)
    pdf = Pdf((folder / "whole.pdf").read_bytes())
    assert pdf.pages_with("Region") == [1, 2, 3] and all(len(pdf.pages_with(f"row{n}")) == 1 for n in range(60))
    assert capsys.readouterr().out == ""
