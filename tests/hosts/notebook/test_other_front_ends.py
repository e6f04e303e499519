"""The editor outside JupyterLab: in Notebook 7, marimo and Voilà, and under the limits of VS Code and Colab."""

import os
import random
import socket
import subprocess
import sys
import uuid
import zipfile
from contextlib import suppress

import nbformat
import pytest
from browsers import new_window
from downloads import cached
from machine import Jupyter, free_port
from output_frame import output_frame
from PIL import Image
from playwright.sync_api import expect
from real_lab import PATIENCE, eventually

from centina_lab.hosts.notebook.files import Download

MARIMO = ("marimo==0.26.1", "docutils==0.23.2", "itsdangerous==2.2.0", "markdown==3.11.5", "msgspec==0.23.0")
MARIMO += ("narwhals==2.31.0", "pymdown-extensions==11.0.2", "websockets==17.4")
VOILA = ("voila==0.5.13", "websockets==17.4")
CELL = """from centina_lab import Canvas
canvas = Canvas()
canvas.write_html('<p style="font:32px Caveat">Night market</p>', key="title")
canvas"""


@pytest.fixture
def page(browser):
    with new_window(browser, viewport={"width": 1440, "height": 900}) as context:
        context.set_default_timeout(4 * PATIENCE * 1000)
        context.route(lambda url: not url.startswith("http://127.0.0.1:"), lambda route: route.abort())
        yield context.new_page()


def retype_title(page, design, within=None, until=eventually):
    """Change the cell's text by hand, and see the words arrive in the design's file."""
    editor = (within or page).locator(".centina-editor")
    title = editor.frame_locator("iframe").get_by_text("Night market")
    has_font = "(text) => [...text.ownerDocument.fonts].some((face) => face.status === 'loaded')"
    until(lambda: title.count() and title.evaluate(has_font), 4 * PATIENCE)
    editor.scroll_into_view_if_needed()
    box = title.bounding_box()
    page.mouse.dblclick(box["x"] + 20, box["y"] + box["height"] / 2)
    until(editor.locator(".stage-text :focus").count)
    page.keyboard.type("Day market, add a dish")
    page.keyboard.press("Escape")
    until(lambda: design.exists() and "Day market, add a dish" in design.read_text())
    assert [file.name for file in design.parent.glob("?*.centina")] == [design.name]
    return editor


def download_design(page):
    with page.expect_download() as started:
        page.locator("a", has_text="Download").click()
    assert started.value.suggested_filename.endswith("market.zip")
    assert any(name.endswith("index.html") for name in zipfile.ZipFile(started.value.path()).namelist())


def write_notebook(path, *more_cells):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in (CELL, *more_cells)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    path.parent.mkdir(exist_ok=True)
    nbformat.write(notebook, path)


def with_packages(machine, name, packages):
    """The environment in which a machine has these packages too. What else they need is installed already."""
    with cached(name, sys.version, *packages) as (folder, is_new):
        if is_new:
            options = ["--quiet", "--no-deps", "--no-compile", "--target", folder]
            subprocess.run([sys.executable, "-m", "pip", "install", *options, *packages], check=True)
    return {
        "PYTHONPATH": os.pathsep.join([machine.environment["PYTHONPATH"], str(folder)]),
        "JUPYTER_PATH": str(folder / "share/jupyter"),
    }


def serve(machine, environment, *command):
    """Start a module that takes `--port`, and give its address once it listens."""
    port = free_port()
    process = machine.spawn(sys.executable, "-m", *command, f"--port={port}", environment=environment)

    def listens():
        assert process.poll() is None
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    eventually(listens, 4 * PATIENCE)
    return f"http://127.0.0.1:{port}/"


def test_notebook_7(lab, lab_folder, open_notebook):
    tab = open_notebook(CELL, app="notebook")
    tab.run(0)
    retype_title(tab.page, lab.root / lab_folder / "test.centina", until=tab.until)
    assert tab.cell_count() == 1
    assert tab.run("print(canvas.roots[0].text, canvas._same_server)") == "Day market, add a dish True"


@pytest.mark.extended
@pytest.mark.timeout(600)
@pytest.mark.parametrize("command", ["edit", "run"])
def test_marimo(machine, page, command):
    notebook = machine.project / "posters/market.py"
    notebook.parent.mkdir()
    body = "".join(f"    {line}\n" for line in CELL.splitlines())
    cells = f"@app.cell\ndef _():\n{body}    return (canvas,)\n\n\n@app.cell\ndef _(canvas):\n    canvas.download()\n"
    notebook.write_text(f"import marimo\n\napp = marimo.App()\n\n\n{cells}    return\n")
    (machine.home / ".marimo.toml").write_text("[runtime]\nauto_instantiate = true\n[display]\ntheme = 'dark'\n")
    environment = with_packages(machine, "marimo", MARIMO) | {"MARIMO_SERVER_SKIP_UPDATE_CHECK": "1"}
    page.goto(serve(machine, environment, "marimo", command, notebook, "--headless", "--no-token"))
    editor = retype_title(page, notebook.with_suffix(".centina"), until=waiting_in(page))
    expect(editor.locator(".shell")).to_have_attribute("data-theme", "dark")
    download_design(page)


@pytest.mark.extended
@pytest.mark.timeout(600)
def test_voila_alone(machine, page):
    notebook = machine.project / "posters/night market.ipynb"
    write_notebook(notebook, "canvas.download()")
    options = ("--no-browser", "--Voila.ip=127.0.0.1", "--theme=dark")
    page.goto(serve(machine, with_packages(machine, "voila", VOILA), "voila", notebook, *options))
    editor = retype_title(page, notebook.with_suffix(".centina"), until=waiting_in(page))
    expect(editor.locator(".shell")).to_have_attribute("data-theme", "dark")
    download_design(page)


@pytest.mark.extended
@pytest.mark.timeout(600)
def test_voila_in_a_jupyter_server_uses_that_server(machine, page):
    notebook = machine.project / "posters/night market.ipynb"
    write_notebook(notebook)
    jupyter = Jupyter(machine, **with_packages(machine, "voila", VOILA))
    jupyter.start("--ServerApp.jpserver_extensions=voila.server_extension=True")
    page.goto(f"{jupyter.url}voila/render/posters/night%20market.ipynb?token={jupyter.token}")
    retype_title(page, notebook.with_suffix(".centina"), until=waiting_in(page))
    assert [server["private"] for server in machine.announcements()] == [False]


def waiting_in(page):
    """Playwright handles routes only while it is being waited on."""
    return lambda check, seconds=PATIENCE: eventually(check, seconds, lambda pause: page.wait_for_timeout(pause * 1000))


def test_under_the_limits_of_vs_code(machine, page):
    noise = Image.frombytes("RGB", (300, 300), random.Random(1).randbytes(270_000))
    noise.save(machine.project / "noise.png")
    cell = CELL.replace("\ncanvas.write", "\nimport pathlib\ncanvas.place(pathlib.Path('noise.png'))\ncanvas.write")
    # So VS Code names a notebook on a remote server.
    with output_frame(page, machine, JPY_SESSION_NAME=f"market-{uuid.uuid4()}.ipynb") as output:
        frame = output.frame
        frame.evaluate("() => { carry = (bytes) => new Uint8Array(Array.apply(null, bytes)) }")  # As VS Code does.
        output.show(cell, {"cellId": "vscode-notebook-cell:/market.ipynb#W0sZmlsZQ"})
        editor = retype_title(page, machine.project / "market.centina", frame, output.until)
        picture = editor.frame_locator("iframe").locator("img")
        output.until(lambda: picture.evaluate("(image) => image.naturalWidth") == 300)

        page.keyboard.press("ControlOrMeta+c")
        page.keyboard.press("ControlOrMeta+v")
        output.until(lambda: editor.frame_locator("iframe").get_by_text("Day market").count() == 2)
        output.until(lambda: editor.get_attribute("data-save") == "saved")
        page.keyboard.press("ControlOrMeta+s")
        assert frame.evaluate("keys") == ["s"]

        page.keyboard.press("ControlOrMeta+k")
        dialog, around = editor.get_by_role("dialog").bounding_box(), editor.bounding_box()
        assert around["y"] < dialog["y"] < dialog["y"] + dialog["height"] < around["y"] + around["height"]
        expect(editor.get_by_role("button", name="Maximise")).to_have_count(0)
        for kind, theme in [("dark", "dark"), ("high-contrast-light", "light"), ("high-contrast", "dark")]:
            frame.evaluate("(kind) => { document.body.dataset.vscodeThemeKind = `vscode-${kind}` }", kind)
            expect(editor.locator(".shell")).to_have_attribute("data-theme", theme)


def test_under_the_limits_of_colab(machine, page):
    # What anywidget asks of Colab's own module.
    colab = """import sys, types
output = sys.modules["google.colab.output"] = types.ModuleType("google.colab.output")
output.enable_custom_widget_manager = lambda: None
output._widgets = types.SimpleNamespace(_installed_url="manager.js")
"""
    with output_frame(page, machine, JPY_SESSION_NAME="market.ipynb") as output:
        output.show(colab + CELL, {"colab": {"cell_id": "a1"}})
        editor = retype_title(page, machine.project / "market.centina", output.frame, output.until)
        view = "application/vnd.jupyter.widget-view+json"
        widget, picture = output.displays
        assert widget["metadata"][view]["colab"] == {"custom_widget_manager": {"url": "manager.js"}}
        assert view in picture["data"], "Colab would show the picture under the editor"
        output.frame.evaluate("document.documentElement.setAttribute('theme', 'dark')")
        expect(editor.locator(".shell")).to_have_attribute("data-theme", "dark")


def test_a_zip_too_large_for_a_link_is_named_by_its_path(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "google.colab.output", sys)
    file = tmp_path / "R&D.zip"
    file.write_bytes(bytes(5_001_000))
    assert Download(file)._repr_html_() == f"Saved as {tmp_path}{os.sep}R&amp;D.zip (5,001 kB)"
