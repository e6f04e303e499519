"""The inspector's controls for code: linking a component, and downloading a project."""

import zipfile

BUTTON = {"name": "Button", "props": {"label": "Save", "busy": False}, "html": "<button data-prop='label'></button>"}


def test_a_person_links_a_component_and_downloads_two_screens(panels):
    [main] = panels.call("define_component", **BUTTON)["ids"]
    panels.write("<main layer-name='Home'><x-button layer-name='Go'/></main><main layer-name='Help'>Hi</main>")
    panels.select("Button")
    panels.set("Import from", "@acme/ui")
    panels.stored(main, "componentLink", {"importFrom": "@acme/ui"})
    panels.set("label in code", "children")
    panels.stored(main, "componentLink", {"importFrom": "@acme/ui", "props": {"label": "children"}})

    panels.select("Home", "Help")
    panels.set("Export format", "Vue")
    panels.set("Export styling", "Tailwind")
    panels.set("TypeScript")
    with panels.page.expect_download() as event:
        panels.page.get_by_role("button", name="Export 2 screens").click()
    project = zipfile.ZipFile(event.value.path())
    assert "<Button>Save</Button>" in project.read("src/screens/Home.vue").decode()
    assert "tsconfig.json" in project.namelist() and b"tailwindcss" in project.read("src/index.css")

    panels.select("Button")
    panels.set("Unlink from code")
    panels.stored(main, "componentLink", None)
