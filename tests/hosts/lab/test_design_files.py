"""A design as a file of JupyterLab and Notebook 7: new, saved, reverted, copied, moved and downloaded, by hand."""

import json
import re
import secrets
import subprocess
import zipfile

import pytest
from playwright.sync_api import expect

POSTER = """
from PIL import Image
from centina_lab import Canvas
canvas = Canvas('poster.centina')
Image.new('RGB', (80, 80), 'red').save('photo.png')
source = canvas.upload_asset(path='photo.png')['src']
canvas.write_html(f'<div><img src="{source}"><p>Night market</p></div>')
canvas
"""


class Window:
    """A window of Lab or Notebook."""

    def __init__(self, page):
        self.page = page
        self.editor = page.locator(".centina-tab:visible .centina-editor")
        self.design = self.editor.frame_locator("iframe")
        self.dialog = page.locator(".jp-Dialog")

    def command(self, id, **args):
        self.page.evaluate("([id, args]) => void jupyterapp.commands.execute(id, args)", [id, args])

    def menu(self, *labels):
        self.page.locator(".lm-MenuBar-item", has_text=labels[0]).first.click()
        for label in labels[1:]:
            self.page.locator(".lm-Menu-itemLabel", has_text=re.compile(f"^{label}")).last.click()

    def file(self, name):
        return self.page.locator(".jp-DirListing-item").filter(has=self.page.get_by_text(name, exact=True))

    def on_file(self, name, label):
        self.file(name).click(button="right")
        self.page.locator(".lm-Menu-itemLabel").get_by_text(label, exact=True).click()

    def tab_is(self, name):
        expect(self.page.locator("#jp-main-dock-panel .lm-TabBar-tab.jp-mod-current")).to_have_text(name)

    def add_page(self, name):
        self.editor.get_by_role("button", name="Add page").click()
        expect(self.editor.get_by_role("button", name=f"Page: {name}")).to_be_visible()


def shows_image(design):
    expect(design.locator("img")).to_have_js_property("naturalWidth", 80)


def test_a_new_design_is_made_from_a_starter_then_saved_reverted_and_saved_as(lab, browser, lab_folder):
    folder = lab.root / lab_folder
    (folder / "taken.centina").touch()
    with lab.page(browser) as page:
        page.goto(f"{lab.url}lab/workspaces/{secrets.token_hex(4)}/tree/{lab_folder}?token={lab.token}")
        window = Window(page)
        window.file("taken.centina").wait_for()
        window.on_file("taken.centina", "New Design…")
        window.dialog.get_by_role("button", name="Cancel").click()
        window.command("apputils:activate-command-palette")
        page.locator(".lm-CommandPalette-input").fill("New Design")
        page.locator(".lm-CommandPalette-item", has_text="New Design…").click()
        window.dialog.get_by_role("textbox").wait_for()
        window.dialog.get_by_role("button", name="Cancel").click()
        page.locator(".jp-LauncherCard", has_text="Design").click()
        expect(window.dialog.locator("img")).to_have_count(5)
        window.dialog.get_by_role("textbox").fill("Taken")
        expect(window.dialog.get_by_role("alert")).to_contain_text("exists")
        expect(window.dialog.get_by_role("button", name="Create")).to_be_disabled()
        window.dialog.get_by_role("textbox").fill("app #1")
        for key in ("Tab", "ArrowRight", "Enter"):
            page.keyboard.press(key)
        window.tab_is("app #1.centina")
        headline = window.design.get_by_text("Where to today?")
        expect(headline).to_be_visible()

        window.menu("File", "Revert Centina design to Checkpoint")
        expect(window.dialog).to_contain_text("No checkpoints")
        page.keyboard.press("Escape")
        box = headline.bounding_box()
        page.keyboard.down("Control")
        page.mouse.click(box["x"] + 10, box["y"] + box["height"] / 2)
        page.keyboard.up("Control")
        page.keyboard.press("Enter")
        page.keyboard.type("Still typing")
        page.keyboard.press("Control+s")
        expect(window.editor.locator(".toasts")).to_contain_text("Saved")
        assert "Still typing" in (folder / "app #1.centina").read_text()

        page.keyboard.press("Escape")
        window.add_page("Page 2")
        window.menu("File", "Revert Centina design to Checkpoint")
        window.dialog.get_by_role("button", name="Revert to Checkpoint").click()
        expect(window.editor.get_by_role("button", name="Page: Page 1")).to_be_visible()
        expect(window.design.get_by_text("Still typing")).to_be_visible()

        with lab.agent() as agent:
            agent("create_branch", name="Bold", document=f"{lab_folder}/app #1.centina")
        window.editor.get_by_role("button", name="Branch: main").click()
        window.editor.get_by_role("menuitemcheckbox", name="Bold").click()
        window.editor.get_by_role("button", name="Branch: Bold").wait_for()
        window.menu("File", "Save Centina design As")
        window.dialog.get_by_role("textbox").fill(f"{lab_folder}/taken")
        page.keyboard.press("Enter")
        window.dialog.get_by_role("button", name="Replace").click()
        window.tab_is("taken.centina")
        expect(page.locator(".centina-tab")).to_have_count(1)
        expect(window.editor.get_by_role("button", name="Branch: Bold")).to_be_visible()
        expect(window.design.get_by_text("Still typing")).to_be_visible()
        assert len({json.loads(file.read_bytes())["id"] for file in folder.glob("?*.centina")}) == 2

        window.command("apputils:change-theme", theme="JupyterLab Dark")
        expect(window.editor.locator(".shell")).to_have_attribute("data-theme", "dark")
        window.command("apputils:change-theme", theme="JupyterLab Light")
        expect(window.editor.locator(".shell")).to_have_attribute("data-theme", "light")
        page.reload()
        expect(window.design.get_by_text("Still typing")).to_be_visible(timeout=45_000)


def test_the_file_browser_renames_moves_downloads_and_deletes_a_design_that_is_open(lab, lab_folder, open_notebook):
    tab = open_notebook(POSTER)
    tab.run(0)
    window, page, folder = Window(tab.page), tab.page, lab.root / lab_folder
    (folder / "sub").mkdir()
    window.command("filebrowser:go-to-path", path=lab_folder)
    window.file("sub").wait_for()  # The rows move when the list is refreshed.
    window.file("poster.centina").dblclick()
    shows_image(window.design)

    window.on_file("poster.centina", "Rename")
    page.keyboard.type("flyer")
    page.keyboard.press("Enter")
    window.tab_is("flyer.centina")
    window.file("flyer.assets").wait_for()
    window.on_file("flyer.centina", "Duplicate")
    window.file("flyer-Copy1.assets").wait_for()
    with page.expect_download():
        window.on_file("flyer.centina", "Download")
    expect(page.get_by_text("flyer.centina was downloaded without its images")).to_be_visible()
    with page.expect_download(lambda download: download.suggested_filename == "flyer.zip"):
        page.get_by_role("button", name="Download with them").click()
    (folder / "flyer.centina").rename(folder / "sub/moved.centina")
    window.tab_is("moved.centina")
    shows_image(window.design)

    with page.expect_download() as download:
        window.menu("File", "Download")
    download.value.save_as(folder / "packed.zip")
    assert any(name.endswith(".png") for name in zipfile.ZipFile(folder / "packed.zip").namelist())
    window.command("filebrowser:refresh")
    window.on_file("packed.zip", "Restore Design from Zip")
    expect(page.locator(".centina-tab")).to_have_count(2)
    shows_image(window.design)
    assert (folder / "packed.assets").is_dir()
    (folder / "other.zip").write_text("Not a zip")
    window.command("filebrowser:refresh")
    window.on_file("other.zip", "Restore Design from Zip")
    expect(window.dialog).to_contain_text("Use a zip from Download")
    page.keyboard.press("Escape")

    window.command("docmanager:open", path=f"{lab_folder}/test.ipynb")
    window.tab_is("test.ipynb")
    assert tab.run("print(canvas.path.name)") == "moved.centina"
    window.command("docmanager:delete-file", path=f"{lab_folder}/sub/moved.centina")
    expect(tab.editor().locator(".notice")).to_contain_text("has been deleted")
    assert not list(folder.glob("sub/[!.]*"))
    tab.editor().get_by_role("button", name="Save it again").click()
    expect(tab.editor().locator(".notice")).to_have_count(0)
    assert list(folder.glob("sub/*.assets/*.png")) and (folder / "sub/moved.centina").exists()


@pytest.mark.parametrize("app", ["lab", "notebook"])
def test_after_a_kernel_restart_and_a_reload_the_output_is_the_present_design(lab, lab_folder, open_notebook, app):
    tab = open_notebook(POSTER, "canvas.connect()", "Canvas('gone.centina')", app=app)
    for cell in range(3):
        tab.run(cell)
    tab.sees("Night market")
    tab.restart_kernel()
    (lab.root / lab_folder / "gone.centina").unlink()
    with lab.agent() as agent:
        agent("write_html", document=f"{lab_folder}/poster.centina", html="<p>Since the restart</p>")
    tab.reload()
    editor = tab.page.locator(".centina-saved .centina-editor")
    expect(editor.frame_locator("iframe").get_by_text("Since the restart")).to_be_attached()
    for hint in ("Run the cell to see how to connect", "gone.centina has been moved or deleted"):
        expect(tab.page.get_by_text(hint)).to_be_visible()
    expect(tab.page.get_by_text("model not found").filter(visible=True)).to_have_count(0)
    tab.run(0)
    tab.editor()
    expect(tab.page.locator(".centina-editor")).to_have_count(1)


def test_the_canvases_in_a_box_outlast_their_kernel_too(open_notebook):
    boxes = "from ipywidgets import HBox, Label, VBox\nHBox([canvas, VBox([Label('Beside'), Canvas('other')])])"
    tab = open_notebook(POSTER.rstrip() + ";", boxes, "HBox([Label('Alone')])")
    for cell in range(3):
        tab.run(cell)
    tab.sees("Night market")
    expect(tab.page.locator(".centina-editor")).to_have_count(2)
    assert [output["output_type"] for output in tab.outputs(2)] == ["execute_result"]
    tab.restart_kernel()
    tab.reload()
    editors = tab.page.locator(".centina-saved .centina-editor")
    expect(editors).to_have_count(2)
    expect(editors.first.frame_locator("iframe").get_by_text("Night market")).to_be_attached()
    expect(tab.page.locator(".jp-Cell").nth(1).get_by_text("model not found")).to_be_hidden()


def test_an_output_view_is_filled_and_the_commands_shown_work_with_no_path(open_notebook):
    tab = open_notebook("from centina_lab import Canvas\nCanvas()")
    tab.run(0)
    tab.editor().get_by_role("button", name="Insert a starter").click()
    tab.editor().get_by_role("button", name="Slide").click()
    tab.sees("Three times as many readers")

    tab.editor().get_by_role("button", name="Agents: No agent").click()
    command = tab.editor().locator(".command code").first.inner_text()
    done = subprocess.run(["/bin/sh", "-c", f"{command} --help"], env={"PATH": ""}, cwd="/", capture_output=True)
    assert done.returncode == 0 and b"install" in done.stdout, done.stderr
    tab.page.keyboard.press("Escape")

    Window(tab.page).command("notebook:create-output-view")
    view = tab.page.locator(".jp-LinkedOutputView")
    for height in (1000, 1500):
        tab.page.set_viewport_size({"width": 1440, "height": height})
        tab.until(
            lambda: 0 <= view.bounding_box()["height"] - view.locator(".centina-editor").bounding_box()["height"] < 24
        )
    tab.page.set_viewport_size({"width": 1440, "height": 1000})
    assert tab.page.locator(".jp-Notebook .centina-editor").bounding_box()["height"] == 560


def test_notebook_7_makes_and_opens_a_design(lab, browser, lab_folder):
    with lab.page(browser) as page:
        page.goto(f"{lab.url}tree/{lab_folder}?token={lab.token}")
        page.locator(".jp-DirListing").wait_for()
        Window(page).menu("File", "New$", "Design")
        with page.expect_popup() as opened:
            Window(page).dialog.get_by_role("button", name="Create").click()
        window = Window(opened.value)
        window.editor.wait_for()
        window.add_page("Page 2")
        opened.value.keyboard.press("Control+s")
        expect(window.editor.locator(".toasts")).to_contain_text("Saved")
        assert "Page 2" in (lab.root / lab_folder / "Untitled.centina").read_text()
