"""Tests here drive the editor in Firefox and in WebKit, on the full page and in a notebook."""

import itertools
import secrets

import pytest
from desktop import desktop
from real_editor import EditorTab, agent_for
from real_lab import PATIENCE, NotebookTab


class DesktopTab(EditorTab):
    """The editor that a `Window` shows."""

    def __init__(self, lab, window, document):
        self.page, self.document = window, document
        self.agent = agent_for(lab, document)
        self._wait("state?.page")

    def until(self, check, seconds=PATIENCE):
        return super().until(check, seconds)

    def part(self, selector):
        return self.page.locator(selector)

    def start_afresh(self):
        """Show an empty page at 100%, with the world's origin clear of the rulers and the focus on the canvas."""
        page = self.call("create_page", name=secrets.token_hex(3))["id"]
        self.call("set_viewport", page=page, force=True)
        self.until(lambda: self.state("page") == page)
        self.look(zoom=1)

    def look(self, zoom):
        width, height = self.part(".stage").evaluate("(stage) => [stage.clientWidth, stage.clientHeight]")
        rect = {"x": -60, "y": -80, "width": width / zoom, "height": height / zoom}
        self.call("set_viewport", rect=rect, padding=0, zoom=zoom, force=True)
        self.becomes(lambda: self.camera, pytest.approx({"x": -60, "y": -80, "zoom": zoom}))

    def html(self, markup, **args):
        named = super().html(markup, **args)
        self.look(zoom=1)
        return named

    def choose(self, id, *keys):
        self.click(id, *keys)
        self.until(lambda: self.selection == [id])

    def becomes(self, read, expected):
        """Wait until `read` gives what is expected, and otherwise fail with what it gives."""
        try:
            self.until(lambda: read() == expected)
        except AssertionError:
            raise AssertionError(f"Got {read()!r}, and not {expected!r}") from None


def pytest_generate_tests(metafunc):
    # As pairs, so that each browser starts once.
    pairs = itertools.product(["firefox", "webkit"], ["page", "notebook"])
    metafunc.parametrize(("window", "tab"), list(pairs), indirect=True, scope="module")


@pytest.fixture(scope="module")
def window(request, tmp_path_factory):
    with desktop(request.param, tmp_path_factory.mktemp("home")) as window:
        yield window


@pytest.fixture(scope="module")
def tab(request, lab, window):
    name = secrets.token_hex(4)
    if request.param == "page":
        window.goto(f"{lab.url}centina/edit/{name}.centina?token={lab.token}")
    else:
        lab.write_notebook(f"{name}.ipynb", ["from centina_lab import Canvas\nCanvas(height=640)"])
        notebook = NotebookTab(lab, window, f"{name}.ipynb")
        window.evaluate("jupyterapp.shell.collapseLeft()")
        window.evaluate("failures.splice(0)")  # Those so far are JupyterLab's own.
        notebook.run(0)
    tab = DesktopTab(lab, window, f"{name}.centina")
    yield tab
    tab.agent.close()
    window.goto("about:blank")
    lab.end_sessions()


@pytest.fixture
def editor(tab):
    tab.start_afresh()
    yield tab
    assert not tab.page.evaluate("failures.splice(0)")
