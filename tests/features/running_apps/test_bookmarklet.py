"""The bookmarklet copies a signed-in page without its secrets, and what it wrote is pasted as untrusted input."""

import io
import json
import re
from html import escape

import pytest
from apps import served
from browsers import new_window
from captured import texts
from hosting import Hosted
from PIL import Image
from reference import assert_alike, drawn, on_white
from signed_in import KEEP_BAR, POLICY, BookmarkletTab, picture, secrets_in, signed_in_site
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


def test_fields_that_are_hidden_or_revealed_in_other_ways_are_not_taken(tab):
    html = """<!doctype html><meta charset=utf-8><style>input[value=""], [value=tea] { color: red }</style>
    <div style="position: absolute; left: -9999px"><input value=zq7x-parked></div>
    <div style="transform: translateX(-200vw)"><input value=zq7x-moved></div>
    <div style="position: fixed; left: 100vw; padding: 8px"><input value=zq7x-drawer></div>
    <div style="height: 0; overflow: hidden"><input value=zq7x-collapsed></div>
    <input style="position: absolute; clip: rect(0 0 0 0)" value=zq7x-clipped>
    <div style="clip-path: inset(50%)"><input value=zq7x-clip-path></div>
    <iframe style="opacity: 0" srcdoc="<input value=zq7x-frame>"></iframe>
    <input type=checkbox hidden value=zq7x-checkbox><my-field hidden value=zq7x-component></my-field>
    <datalist><option>zq7x-suggestion</datalist><p style="-webkit-text-security: disc">zq7x-masked</p>
    <b id=words>Password</b><input aria-labelledby=words value=zq7x-labelled-by>
    <label>密码<input value=zq7x-chinese></label>
    <p><input value=zq7x-revealed><span><button aria-label="Hide password"></button></span></p>
    <input type=password value=swordfish><span hidden>swordfish</span><i title=swordfish></i>
    <input type=password value=correct-horse-battery><i aria-label="Copy correct-horse-battery"></i>
    <input type=hidden value=ada@example.org><span hidden>ada@example.org</span>
    <img src="//ada:zq7x-address@127.0.0.1:{port}/none.png">
    <input type=radio value=tea><input value=kept-above><input style="position: absolute" value=kept-absolute>
    <div style="height: 0; overflow: hidden"><input style="position: fixed; top: 0" value=kept-escaped></div>
    <div id=list style="height: 50px; overflow: auto"><input value=kept-scrolled><p style="height: 5000px"></div>
    <p style="height: 5000px"></p><script>list.scrollTop = 4000; scrollTo(0, 4000)</script>"""
    with served({}) as site:
        site.pages["/"] = html.replace("{port}", str(site.port))
        tab.page.goto(site.url)
        text = copy_page(tab)
    assert not re.findall(r"zq7x[\w-]*|swordfish|correct-horse|ada@example", text)
    assert re.findall(r'"value":"([^"]+)', text) == [
        "tea",
        "kept-above",
        "kept-absolute",
        "kept-escaped",
        "kept-scrolled",
    ]


def test_the_link_runs_as_an_address_and_a_page_past_the_limit_is_refused(tab, cell):
    link = cell.call("get_bookmarklet")["link"]
    with served(
        {"/": f'<!doctype html><a href="{escape(link)}">Bookmark</a><p>100% here</p><div hidden></div>'}
    ) as site:
        tab.page.goto(site.url)
        tab.page.evaluate(KEEP_BAR)
        tab.page.get_by_text("Bookmark").click()
        tab.page.locator("centina-bar").wait_for(state="attached")
        tab.choose("Copy page")
        assert "100% here" in tab.copied()
        tab.page.evaluate("document.querySelector('div').innerHTML = '<br>'.repeat(50_000)")
        tab.choose("Copy page")
        tab.says("too large to copy")


def test_a_forged_copy_reads_no_file_and_asks_no_private_server(tab, site, tmp_path):
    heading, extras, snapshot, ending = copy_page(tab).split("\n")
    extras, snapshot = json.loads(extras), json.loads(snapshot)
    (tmp_path / "own.css").write_text("h1 { --read: zq7x }")
    (tmp_path / "own.png").write_bytes(picture("navy"))
    with served({}) as private, Hosted(tmp_path, offline=False) as hosted:
        folders = [f"{tmp_path.as_uri()}/", private.url, ""]
        extras["sheets"] = [f"{folder}own.css" for folder in folders]
        extras["files"] = [f"{folder}own.png" for folder in folders]
        extras["scripts"] = [f"{private.url}@vite/client", f"{private.url}App.tsx"]
        snapshot["url"] = private.url
        css = "".join(f'@import "{each}";' for each in extras["sheets"])
        css += "h1 { background: " + ", ".join(f'url("{each}")' for each in extras["files"]) + " }"
        snapshot["sheets"] = [{"text": css, "base": folders[0]} for _ in snapshot["sheets"]]
        snapshot["files"] = {}
        snapshot["trees"][0]["base"] = folders[0]
        link = hosted.link(folder=hosted.new_folder(), document="design.centina")
        pasted = link.call("paste_page", text="\n".join([heading, json.dumps(extras), json.dumps(snapshot), ending]))
        assert all(name in " ".join(pasted["warnings"]) for name in ("own.css", "own.png"))
        assert not secrets_in(json.dumps(link.records()))
        assert not private.asked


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
        ("\n".join([heading, extras, snapshot.replace('"text":"', '"text":"' + " " * 16_000_001, 1), ending]), "large"),
    ):
        assert words in design.refused("paste_page", text=bad)
    assert design.records() == before


@pytest.mark.slow
def test_a_file_has_the_limit_of_a_copy(cell):
    for size, words in ((40 << 20, "not what the bookmarklet writes"), (97 << 20, "the limit is 100,663,296")):
        with (cell.folder / "large.centina-page").open("wb") as file:
            file.truncate(size)
        assert words in cell.refused("paste_page", path="large.centina-page")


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
