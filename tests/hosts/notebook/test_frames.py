"""Polars, Arrow and Great Tables tables, and formulas, as a cell places them."""

import datetime
import subprocess
import sys
from decimal import Decimal

import polars
import pyarrow
import pytest
from great_tables import GT
from IPython.display import Latex, Markdown, Math

from centina_lab import ToolError
from centina_lab.hosts.notebook.tables import table_of

DAY = datetime.date(2024, 3, 1)
DATA = {
    "day": [DAY, None],
    "price": [Decimal("1.50"), Decimal("20.00")],
    "share": [0.5, 0.125],
    "days": [[DAY], []],
    "shop": [{"name": "A", "since": DAY}, None],
}


@pytest.mark.parametrize("make", [polars.DataFrame, polars.LazyFrame, pyarrow.table, pyarrow.record_batch])
def test_every_sort_of_value_reads_as_a_person_writes_it(make):
    columns = table_of(make(DATA))["columns"]
    assert [(each["name"], each["cells"], each["numeric"]) for each in columns] == [
        ("day", ["2024-03-01", "None"], False),
        ("price", ["1.50", "20.00"], True),
        ("share", ["0.500", "0.125"], True),
        ("days", ["[2024-03-01]", "[]"], False),
        ("shop", ["{'name': 'A', 'since': 2024-03-01}", "None"], False),
    ]


def test_they_need_no_pandas():
    script = """
import sys
class NoPandas:
    def find_spec(self, name, *_):
        if name == "pandas":
            raise ModuleNotFoundError(name)
sys.meta_path.insert(0, NoPandas())
import polars, pyarrow
from centina_lab.hosts.notebook.snapshots import snapshot_of
for each in (polars.Series([1]), pyarrow.array([1_000_000_001], pyarrow.timestamp("ns"))):
    print(snapshot_of(each)["table"]["columns"][0]["cells"])
"""
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert printed.stdout.splitlines() == ["['1']", "['1970-01-01 00:00:01']"], printed.stderr


def test_they_repeat_fill_and_are_offered(canvas, agent):
    [card] = canvas.write_html("<div><p layer-name='day'>Day</p><p layer-name='price'>0</p></div>")
    copies = canvas.repeat(card, pyarrow.table(DATA), format={"price": "${:.1f}"})
    assert [[each.text for each in copy.children] for copy in copies] == [["2024-03-01", "$1.5"], ["", "$20.0"]]
    canvas.fill(card, polars.DataFrame(DATA).select("day", "price").head(1))
    assert [each.text for each in card.children] == ["2024-03-01", "1.50"]
    many = polars.LazyFrame({"n": range(1_000_000)})
    canvas.expose(many=many)
    assert agent("list_notebook_data")["data"][0]["rows"] == 1_000_000
    with pytest.raises(ToolError, match="1,000,000 rows"):
        canvas.place(many)


def test_a_great_table_keeps_the_styling_of_its_rows(canvas):
    def table(*shops):
        return GT(polars.DataFrame({"shop": shops, "sales": range(len(shops))})).tab_header("Sales <b>")

    placed = canvas.place(table("North", "South"))
    [south] = placed.find(text="South")
    south.update(text_style={"color": "#ff0000"})
    canvas.place(table("South", "West"), "GT")
    assert (south.text, south["textStyle"]["color"]) == ("South", "#ff0000")
    assert placed.find("Title")[0].text == "Sales <b>"


def test_formulas_are_drawn_and_keep_their_source(canvas, capsys):
    class Expression:
        def _repr_latex_(self):
            return r"$\displaystyle \left[\begin{matrix}1 & 2\\3 & 4\end{matrix}\right]$"

    def sources(node):
        return [each["attrs"]["aria-label"] for each in node.find("Formula", type="svg")]

    formula = canvas.place(Math(r"\frac{a}{b}"), "Ratio")
    formula.update(text_style={"font_size": 40})
    assert canvas.place(Math(r"\frac{a}{b} + c"), "Ratio") == formula
    assert (formula["attrs"]["aria-label"], formula.rect.height > 70) == (r"\frac{a}{b} + c", True)
    assert canvas.place(Expression()).rect.height > 35
    assert sources(canvas.place(Latex(r"Let $x_1$ be \begin{align}a&=b\end{align}"), "Words"))[0] == "x_1"
    notes = canvas.place(Markdown(r"*Costs* $5, and $a_1 * b_2 * c$ but `$d$` and $\oops$"), "Notes")
    assert sources(notes) == ["a_1 * b_2 * c"]
    assert r"Undefined control sequence \oops" in capsys.readouterr().out
