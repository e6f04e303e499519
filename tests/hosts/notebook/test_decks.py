"""A deck from the notebook that is running, in JupyterLab and under nbconvert."""

import json
import subprocess
import sys

import nbformat
from nbclient import NotebookClient

from centina_lab import Canvas

TABLE = "import pandas as pd\npd.DataFrame({'route': ['Inner'], 'riders': [4711]})"


def test_a_cell_makes_a_deck_of_what_is_not_saved_yet(open_notebook):
    tab = open_notebook("from centina_lab import Canvas\ncanvas = Canvas('talk.centina')\ncanvas")
    tab.run(0)
    tab.run("canvas.write_html('<p>Another page</p>');")
    tab.sees("Another page")
    tab.run("from IPython.display import Markdown\nMarkdown('# Ferries\\n## Routes')")
    tab.run(TABLE)
    titles = (
        "print([each['title'] for each in canvas.list_slides(page='test')['slides']], len(canvas.find(text='4711')))"
    )
    assert tab.run(f"canvas.make_deck()\n{titles}") == "['Ferries', 'Routes'] 1"
    tab.sees("4711")


def test_under_nbconvert_the_outputs_are_those_of_this_run(folder):
    code = nbformat.v4.new_code_cell
    stale = nbformat.v4.new_output("stream", text="Last year")
    cells = [
        nbformat.v4.new_markdown_cell("# Ferries\n## Routes"),
        code("from centina_lab import Canvas"),
        code("print('This year')", outputs=[stale]),
        code(TABLE),
        code("fares = iter(['Adult fare', 'Child fare'])"),
        code("print(next(fares))"),
        code("print(next(fares))"),
        code("%matplotlib inline\nimport matplotlib.pyplot as plt\nplt.plot([1, 2])"),
        code("canvas = Canvas('talk.centina')\ncanvas.make_deck('talk.ipynb');"),
        nbformat.v4.new_markdown_cell("## Below\nNot in the deck."),
    ]
    notebook = nbformat.v4.new_notebook(cells=cells)
    nbformat.write(notebook, folder / "talk.ipynb")
    NotebookClient(notebook, resources={"metadata": {"path": str(folder)}}).execute()
    with Canvas(folder / "talk.centina") as canvas:
        found = [len(canvas.find(text=words)) for words in ("This year", "4711", "Last year", "Not in", "Line2D")]
        assert len(canvas.find(text="Adult fare")) == len(canvas.find(text="Child fare")) == 1
        assert found == [1, 1, 0, 0, 0] and len(canvas.find(type="image")) == 1


def test_the_command_makes_a_deck_of_a_file(canvas, folder):
    (folder / "talk.md").write_bytes(b"---\rtitle: Tides\r---\r## High\r- 4 m")
    command = [sys.executable, "-m", "centina_lab.cli", "deck", "talk.md", "--theme", "paper", "--doc", canvas.path]
    made = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    listed = canvas.list_slides(page=made["pageId"])
    assert (listed["theme"], [each["title"] for each in listed["slides"]]) == ("paper", ["Tides", "High"])
