"""Pages made with real libraries are captured as they look."""

import io

import pytest
from apps import served
from downloads import npm_packages
from PIL import Image
from reference import assert_alike, drawn, on_white

pytestmark = pytest.mark.extended

PACKAGES = ("bootstrap@5.3.9", "ag-grid-community@33.3.2", "@ionic/core@8.8.21")
PAGES = {
    "a modal over a scrolled page": (
        "Confirm the booking",
        """<link rel="stylesheet" href="bootstrap/dist/css/bootstrap.min.css">
        <script src="bootstrap/dist/js/bootstrap.bundle.min.js"></script>
        <nav class="navbar sticky-top bg-primary">Lodge</nav><div id="rooms" class="container"></div>
        <div class="modal" id="ask" tabindex="-1"><div class="modal-dialog"><div class="modal-content p-3">
        <h5>Confirm the booking</h5><input class="form-check-input" type="checkbox" id="meal"></div></div></div>
        <script>
          for (let room = 0; room < 30; room++) rooms.innerHTML += `<div class="card my-3 p-3">Room ${room}</div>`;
          meal.checked = true;
          scrollTo({ top: 500, behavior: "instant" });
          ask.addEventListener("shown.bs.modal", () => document.body.classList.add("ready"));
          new bootstrap.Modal(ask).show();
        </script>""",
    ),
    "a virtual grid": (
        "Crate 45",
        """<script src="ag-grid-community/dist/ag-grid-community.min.js"></script>
        <div id="grid" style="width: 800px; height: 500px"></div>
        <script>
          agGrid.createGrid(grid, {
            columnDefs: [{ field: "name", pinned: "left" }, { field: "count" }],
            rowData: Array.from({ length: 500 }, (_, count) => ({ name: `Crate ${count}`, count })),
            alwaysShowVerticalScroll: true,
            onFirstDataRendered: ({ api }) => api.ensureIndexVisible(40, "top"),
            onBodyScrollEnd: () => document.body.classList.add("ready"),
          });
        </script>""",
    ),
    "web components": (
        "Send alerts",
        """<script type="module" src="@ionic/core/dist/ionic/ionic.esm.js"></script>
        <link rel="stylesheet" href="@ionic/core/css/ionic.bundle.css">
        <ion-app><ion-header><ion-toolbar color="primary"><ion-title>Settings</ion-title></ion-toolbar></ion-header>
        <ion-content><ion-list><ion-item><ion-toggle checked>Send alerts</ion-toggle></ion-item></ion-list>
        <ion-button>Save</ion-button></ion-content></ion-app>
        <script>addEventListener("appload", () => document.body.classList.add("ready"))</script>""",
    ),
}


class Packages(dict):
    """Pages by path, and beside them the files of the installed packages."""

    def get(self, path, default=None):
        file = npm_packages("captured-libraries", *PACKAGES) / path.lstrip("/")
        return file.read_bytes() if file.is_file() else super().get(path, default)


@pytest.mark.parametrize("name", PAGES)
def test_a_page_of_a_library_is_captured_as_it_looks(cell, browser, name):
    words, html = PAGES[name]
    npm_packages("captured-libraries", *PACKAGES)
    with served(Packages({"/": f"<!doctype html>{html}"})) as app, browser.new_context() as context:
        window = context.new_page()
        window.set_viewport_size({"width": 1280, "height": 800})
        window.goto(app.url)
        window.wait_for_selector("body.ready", state="attached")
        [frame] = cell.call("capture_page", url=app.url, waitFor="body.ready")["ids"]
        wanted = on_white(Image.open(io.BytesIO(window.screenshot(animations="disabled"))))
    assert_alike(drawn(cell, frame), wanted, corner=True)
    assert cell.call("find_nodes", textValue=words, type="text")["nodes"]
