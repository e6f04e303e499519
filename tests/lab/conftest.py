"""Tests here run in a real JupyterLab, in a real browser."""

import re

import pytest
from playwright.sync_api import expect, sync_playwright
from real_lab import PATIENCE, Lab, NotebookTab

from centina_lab.render.find import find_browser


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    lab = Lab(tmp_path_factory.mktemp("lab")).start()
    yield lab
    lab.stop()


# While Playwright runs, no other test on this thread can start an event loop, so it does not outlast a module.
@pytest.fixture(scope="module")
def lab_browser():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser())
        expect.set_options(timeout=PATIENCE * 1000)
        yield browser
        browser.close()


@pytest.fixture
def lab_page(lab, lab_browser):
    """A fresh tab, for `open_notebook` or for any address of `lab`."""
    with lab.page(lab_browser) as page:
        yield page


@pytest.fixture
def lab_folder(lab, request):
    """The name of this test's own folder in the server's root."""
    name = re.sub(r"\W+", "-", request.node.name).strip("-")[-80:]
    (lab.root / name).mkdir()
    return name


@pytest.fixture
def open_notebook(lab, lab_page, lab_folder):
    """Write a notebook of code cells and open it, in `app="lab"` or `app="notebook"`. No cell has run."""

    def open_notebook(*cells, app="lab"):
        lab.write_notebook(f"{lab_folder}/test.ipynb", cells)
        return NotebookTab(lab, lab_page, f"{lab_folder}/test.ipynb", app)

    return open_notebook
