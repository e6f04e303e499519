"""The bookmarklet copies a signed-in page without its secrets, and what it wrote is pasted as untrusted input."""

import io
import json

import pytest
from apps import served
from browsers import new_window
from captured import texts
from hosting import Hosted
from PIL import Image
from reference import assert_alike, drawn, on_white
from signed_in import POLICY, BookmarkletTab, picture, secrets_in, signed_in_site
from vite_apps import vite_app

from centina_lab.core.render.site import STATIC

LONGEST_BOOKMARK = 65_536
"""Firefox's limit, which is the least."""


@pytest.fixture
def tab(browser, cell):
    with new_window(browser, viewport={"width": 1280, "height": 800}) as context:
        yield BookmarkletTab(context.new_page(), cell.call("get_bookmarklet")["link"])


@pytest.fixture
def site(tab):
    with signed_in_site() as site:
        tab.page.goto(f"{site.url}sign-in")
        yield site


def copy_page(tab):
    tab.start()
    tab.choose("Copy page")
    return tab.copied()


def test_the_link_fits_a_bookmark_and_names_no_server(tab, cell, design):
    link = cell.call("get_bookmarklet")["link"]
    assert tab.page.evaluate("(link) => new URL(link).href", link) == link
    assert len(link) <= LONGEST_BOOKMARK
    assert "link" not in design.call("get_bookmarklet")
    assert design.call("get_bookmarklet", link=True)["link"] == link


def test_a_signed_in_page_looks_the_same_and_has_no_secret(tab, site, design):
    page = tab.page
    page.get_by_label("Password").fill("zq7x-typed")
    page.get_by_label("Name").fill("Ada")
    page.get_by_role("button", name="Account").click()
    page.mouse.move(5, 700)
    text = copy_page(tab)
    assert not secrets_in(text)
    assert "centina-bar" not in text
    tab.choose("Close")
    page.mouse.move(5, 700)
    assert not page.locator("centina-bar").count()
    for frame in page.frames:
        for field in frame.locator("input:not([type=hidden], [type=checkbox], #name)").all():
            field.evaluate("(field) => { field.value = '' }")
    expected = on_white(Image.open(io.BytesIO(page.screenshot())))

    asked = len(site.asked)
    pasted = design.edit("paste_page", text=text)
    assert len(site.asked) == asked
    assert {"Your orders", "Profile", "In a shadow root", "In a frame"} <= set(texts(design))
    assert "newPassword" in " ".join(pasted["warnings"])
    assert not secrets_in(json.dumps(design.records()))
    assert any(
        each.get("inApp", {}).get("rules", [{}])[0].get("source") == "site.css:3" for each in design.records().values()
    )
    assert_alike(drawn(design, pasted["ids"][0]), expected, corner=True)


def test_an_open_menu_is_picked_with_the_pointer_and_the_arrows(tab, site, design):
    page = tab.page
    page.get_by_role("button", name="More").click()
    tab.start()
    tab.choose("Pick an element")
    page.get_by_text("Export").hover()
    tab.says("li ")
    for key, tag in (("ArrowLeft", "li "), ("ArrowUp", "ul "), ("ArrowUp", "body "), ("ArrowDown", "ul ")):
        page.keyboard.press(key)
        tab.says(tag)
    page.keyboard.press("Enter")
    text = tab.copied()
    assert not secrets_in(text)
    assert "Rope" not in text
    design.call("paste_page", text=text)
    assert texts(design) == ["Archive", "Export"]

    tab.choose("Pick an element")
    page.keyboard.press("Escape")
    tab.says("Centina")
    page.keyboard.press("Alt+Shift+E")
    page.get_by_text("Track it").hover()
    page.keyboard.press("ArrowUp")
    page.mouse.down()
    page.mouse.up()
    [card] = design.call("paste_page", text=tab.copied())["ids"]
    assert "/away" not in site.asked
    assert drawn(design, card).getpixel((300, 20))[:3] == (255, 255, 255), "The pointer's pink is not kept."
    page.keyboard.press("Escape")
    assert not page.locator("centina-bar").count()


def test_the_bar_works_over_a_modal_dialog_and_a_policy_that_allows_no_fetch(tab, site, design):
    site.policy = f"{POLICY}; connect-src 'none'"
    tab.page.reload()
    tab.start()
    tab.page.evaluate("question.showModal()")
    tab.page.locator("dialog centina-bar").wait_for(state="attached")
    tab.choose("Copy page")
    warnings = " ".join(design.call("paste_page", text=tab.copied())["warnings"])
    assert "Cancel the order?" in texts(design)
    assert "another: Hand" in warnings
    assert "<use>" in warnings
    assert "logo" not in warnings


def test_without_the_clipboard_api_it_copies_the_older_way_or_gives_a_file(tab, site, design):
    page = tab.page
    page.evaluate("window.kept = navigator.clipboard; delete Navigator.prototype.clipboard")
    tab.start()
    page.keyboard.press("Enter")
    tab.says("Copied")
    text = page.evaluate("kept.readText()")
    page.evaluate("document.execCommand = () => false")
    tab.choose("Copy page")
    tab.says("refused")
    with page.expect_download() as download:
        tab.choose("Download")
    assert download.value.suggested_filename == "127.0.0.1.centina-page"
    assert download.value.path().read_text(encoding="utf-8")[:200] == text[:200]


def test_what_another_origin_keeps_is_named_and_fetched_only_under_the_fetchers_rule(tab, cell, tmp_path):
    font = (STATIC / "fonts/caveat-latin-wght-normal.woff2").read_bytes()
    shared = {"Content-Type": "font/woff2", "Access-Control-Allow-Origin": "*"}
    files = {
        "/far.css": "@font-face { font-family: Far; src: url(far.woff2) } p { font-family: Far; color: teal }",
        "/far.woff2": lambda request: request.answer(font, **shared),
        "/far.png": picture("navy"),
        "/": "<p>Elsewhere</p>",
    }
    with served(files) as other:
        html = f"""<!doctype html><link rel=stylesheet href={other.url}far.css><p>Words</p><canvas id=chart></canvas>
        <img src={other.url}far.png onload="chart.getContext('2d').drawImage(this, 0, 0)">
        <iframe title=Map src={other.url}></iframe>
        <sealed-card><template shadowrootmode=closed>Unseen</template></sealed-card>"""
        with served({"/": html}) as app:
            tab.page.goto(app.url, wait_until="networkidle")
            text = copy_page(tab)
        cell.call("allow_address", address=other.address)
        other.asked.clear()
        warnings = " ".join(cell.call("paste_page", text=text)["warnings"])
        assert not other.asked
        assert all(
            each in warnings for each in ("far.css", "far.png", "<canvas> chart", "<iframe> Map", "<sealed-card>")
        )

        with Hosted(tmp_path, offline=False, allowed_hosts=[f"127.0.0.1:{other.port}"]) as hosted:
            link = hosted.link(folder=hosted.new_folder(), document="design.centina")
            warnings = " ".join(link.call("paste_page", text=text)["warnings"])
        assert sorted(other.asked) == ["/far.css", "/far.png", "/far.woff2"]
        assert "far." not in warnings


def test_a_copy_that_is_cut_damaged_or_newer_is_refused(tab, site, design):
    text = copy_page(tab)
    heading, extras, snapshot, ending = text.split("\n")
    design.call("paste_page", text="\ufeff" + text.replace("\n", "\r\n") + "\r\n")
    before = design.records()
    for bad, words in (
        (text[: len(text) // 2], "cut short"),
        (text[100:], "start is missing"),
        ("", "not what the bookmarklet writes"),
        (text.replace("version 1.", "version 2.", 1), "newer"),
        ("\n".join([heading, "[]", snapshot, ending]), "damaged"),
        ("\n".join([heading, extras, snapshot[:-50], ending]), "not a snapshot"),
        (text.replace('"children":[0]', '"children":[0,0]'), "not a snapshot"),
    ):
        assert words in design.refused("paste_page", text=bad)
    assert design.records() == before


@pytest.mark.extended
@pytest.mark.timeout(600)
@pytest.mark.parametrize("framework", ["react", "vue", "svelte"])
def test_a_copy_from_a_dev_server_has_the_names_and_lines_of_a_capture(tab, cell, tmp_path, framework):
    def origins():
        found = [record for record in cell.records().values() if "inApp" in record]
        return {(each["inApp"].get("component"), each["inApp"].get("source")) for each in found}

    with vite_app(framework, tmp_path) as app:
        cell.call("capture_page", url=app.url)
        tab.page.goto(app.url, wait_until="networkidle")
        text = copy_page(tab)
    captured = {each for each in origins() if each[0]}
    cell.call("undo")
    cell.call("paste_page", text=text)
    pasted = {each for each in origins() if each[0]}
    # React keeps only the line of an element's first render, so one that has rendered again has just its file.
    with_lines = {each for each in pasted if ":" in each[1]}
    assert with_lines
    assert with_lines <= captured if framework == "react" else pasted == captured
    files = [{(name, source.partition(":")[0]) for name, source in each} for each in (pasted, captured)]
    assert files[0] == files[1]
