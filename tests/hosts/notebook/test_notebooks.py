"""Notebooks under nbconvert, with no Jupyter server and no tab."""

import base64
import io
import shutil
import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient
from nbconvert import HTMLExporter
from PIL import Image
from pypdf import PdfReader
from real_lab import eventually
from repository import ROOT

from centina_lab import Canvas
from centina_lab.hosts.client import admin, servers

COURSE = ROOT / "notebooks"
REPORT = "03-data-driven-report.ipynb"


def execute(notebook, folder):
    return NotebookClient(notebook, resources={"metadata": {"path": str(folder)}}).execute()


def from_cells(*cells):
    return nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])


def still_in(notebook):
    [output] = next(cell for cell in notebook.cells if cell.cell_type == "code").outputs
    [data] = [data for kind, data in output.data.items() if kind.startswith("image/")]
    return data


def colours_in(data):
    counted = Image.open(io.BytesIO(base64.b64decode(data))).convert("RGB").getcolors(10**7)
    return {colour for _, colour in counted}


def printed(notebook):
    return "".join(output.get("text", "") for cell in notebook.cells for output in cell.get("outputs", ()))


@pytest.mark.parametrize("name", [file.name for file in sorted(COURSE.glob("*.ipynb")) if file.name != REPORT])
def test_a_lesson_runs_twice_and_adds_nothing_the_second_time(folder, name):
    shutil.copy(COURSE / name, folder)  # One makes a deck of itself.

    def run():
        notebook = execute(nbformat.read(COURSE / name, 4), folder)
        assert len(colours_in(still_in(notebook))) > 100
        assert "Conflict" not in printed(notebook)
        [file] = folder.glob("?*.centina")
        with Canvas(file) as canvas:
            return canvas.to_frame()

    assert run().equals(run())


def test_the_course_is_stored_without_outputs():
    for file in COURSE.glob("*.ipynb"):
        assert not any(cell.get("outputs") for cell in nbformat.read(file, 4).cells), file.name


def test_the_picture_shows_the_last_state_and_does_not_grow_with_the_document(folder):
    notebook = from_cells(
        "from centina_lab import Canvas\ncanvas = Canvas('big.centina')\ncanvas",
        "%%centina Editor's pick\n<p>One</p><p style='width:900px;height:400px;background:#00f'>Two</p>",
        "print(canvas.roots[0].name, len(canvas.roots))",
    )
    execute(notebook, folder)
    assert printed(notebook) == "Editor's pick 1\n"
    assert (0, 0, 255) in colours_in(still_in(notebook))
    assert still_in(notebook).strip() in HTMLExporter().from_notebook_node(notebook)[0]

    with Canvas("big.centina") as canvas:
        canvas.place(Image.effect_noise((1500, 1500), 90), "Noise")
        canvas.place([{"n": number} for number in range(1000)], "Rows", x=0, y=0).update(text_style={"font_size": 1})
    assert len(nbformat.writes(execute(notebook, folder))) < 220_000


def test_the_weekly_report(script_home, folder, tmp_path):
    def git(*words, cwd):
        subprocess.run(["git", "-c", "user.name=t", "-c", "user.email=t@example.org", *words], cwd=cwd, check=True)

    def nbconvert(cwd):
        subprocess.run([sys.executable, "-m", "nbconvert", "--execute", "--to", "html", REPORT], cwd=cwd, check=True)
        [page] = PdfReader(cwd / "report.pdf").pages
        return " ".join(page.extract_text().split())

    def stations(canvas):
        return {row.children[0].text: row for row in canvas["Rows"].children}

    shutil.copy(COURSE / REPORT, folder)
    assert "in week 24" in nbconvert(folder)

    with Canvas("report.centina") as canvas:
        first_order = list(stations(canvas))
        stations(canvas)["Riverside"].update(style={"fills": [{"type": "solid", "color": "#ffee00"}]})
        canvas["Headline"].update(text_style={"font_size": 33})
        canvas.find("Figure · Rides")[0].update(style={"opacity": 0.9})
        canvas.find(text="Where rides began")[0].text = "Our stations"
        words = canvas["Headline"].text
        runs = [{"tag": "i", "text": "Rides"}, {"text": words.removeprefix("Rides")}]
        canvas.call("update_nodes", nodes=[{"id": canvas["Headline"], "runs": runs}])
        last_week = canvas["Report"].duplicate().id
        canvas.write_html("<p style='margin:0 56px'>Checked by hand</p>", target_id=canvas["Report"], index=3)
        eventually(lambda: b"Checked by hand" in canvas.path.read_bytes())
    git("init", "-q", cwd=folder)
    git("add", REPORT, "report.centina", cwd=folder)
    git("commit", "-qm", "Polish the report", cwd=folder)
    git("clone", "-q", str(folder), "clone", cwd=tmp_path)

    clone = tmp_path / "clone"
    source = (clone / REPORT).read_text(encoding="utf-8")
    assert "WEEK = 24" in source
    source = source.replace("WEEK = 24", "WEEK = 25").replace(r"\"Riverside\": 230", r"\"Riverside\": 900, \"Zoo\": 99")
    (clone / REPORT).write_text(source, encoding="utf-8")
    text = nbconvert(clone)
    with Canvas(clone / "report.centina") as canvas:
        rows = stations(canvas)
        assert first_order[0] != "Riverside"
        assert (next(iter(rows)), len(rows), len(canvas.roots)) == ("Riverside", len(first_order) + 1, 2)
        assert rows["Riverside"]["style"]["fills"][0]["color"] == "#ffee00"
        assert canvas["Headline"]["textStyle"]["fontSize"] == 33
        assert canvas["Headline"]["runs"][0] == runs[0]
        assert words in canvas.to_frame(last_week).text.tolist()
        assert canvas.find("Figure · Rides")[0]["style"]["opacity"] == 0.9
        for expected in ("in week 25", "Zoo", rows["Riverside"].children[1].text, "Our stations", "Checked by hand"):
            assert expected in text
    assert b"1 .9333 0 rg" in PdfReader(clone / "report.pdf").pages[0].get_contents().get_data()
    [server] = [server for server in servers.announced() if server.root == clone]
    admin.request(server, "POST", "stop")
