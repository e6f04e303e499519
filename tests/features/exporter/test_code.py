"""Exported code, run as its users would: opened in a browser, or compiled with React's and Solid's toolchains."""

import base64
import io
import json
import re
import subprocess
import zipfile
from pathlib import Path

import pytest
from PIL import Image
from reference import PAGES, Reference, assert_alike, drawn
from repository import WIDGET

AWKWARD = ["Hi {user}, 1 < 2 & 3", "</style></script> `a` ${b} \\n", "// \"one\" 'two' &amp; /* three */ <!--"]
CARD = """<style>.card { width: 300px; padding: 20px; background: #fff url(%(dot)s) no-repeat right top; --ink: #135 }
.card h2 { margin: 0; color: var(--ink); font-family: Inter } .card a:hover { color: rgb(1, 2, 3) }
.card h2::after { content: " </style\\3e `${x}`" } @media (max-width: 200px) { .card h2 { display: none } }</style>
<article class="card" layer-name="Price card"><h2>Pro</h2><img src="%(dot)s" width="30" alt="Dot">
<p>From <b>$12</b> <i>a month</i>, <a href="https://example.org/">details</a></p>%(lines)s
<label for="n">Seats</label> <input id="n" value="3" readonly> <input type="checkbox" checked>
<select><option>S<option selected>M</select><textarea rows="1">Note</textarea><pre>  a\n b</pre>
<table cellpadding="4"><tr><td colspan="2">Wide<tr><td>1<td>2</table>
<svg width="20" height="20" viewBox="0 0 2 2"><path d="M0 0L2 2" stroke="red" stroke-width=".5"/></svg></article>"""


@pytest.fixture(scope="module")
def reference(browser):
    reference = Reference(browser, scripts=True)
    yield reference
    reference.page.close()


@pytest.fixture
def card(design):
    Image.new("RGB", (8, 8), "orange").save(file := io.BytesIO(), "PNG")
    dot = design.call("upload_asset", data=base64.b64encode(file.getvalue()).decode(), name="dot.png")["src"]
    lines = "".join(f"<p>{each.replace('&', '&amp;').replace('<', '&lt;')}</p>" for each in AWKWARD)
    return design.call("write_html", html=CARD % {"dot": dot, "lines": lines})["ids"][0]


def compiled(entry, framework):
    """A page that runs the entry module."""
    subprocess.run(["node", Path(__file__).with_name("compile.mjs"), WIDGET, entry, framework], check=True)
    return entry.with_name("built.html")


def mounted(folder, framework, component):
    mount = {
        "react": "import {createRoot} from 'react-dom/client'; createRoot(document.body.firstChild).render(<It />)",
        "solid": "import {render} from 'solid-js/web'; render(() => <It />, document.body.firstChild)",
    }
    (entry := folder / "main.jsx").write_text(f"import It from './{component}';\n{mount[framework]}")
    return compiled(entry, framework)


def check_card(reference, design, card, file):
    complaints = []

    def hear(message):
        if message.type == "error":
            complaints.append(message.text)

    reference.page.on("console", hear)
    reference.open(file)
    reference.page.wait_for_selector("article")
    reference.page.add_style_tag(content="body { margin: 0 }")
    assert_alike(reference.picture(), drawn(design, card), corner=True)
    reference.page.remove_listener("console", hear)
    assert not complaints
    assert reference.page.locator("p").all_inner_texts() == ["From $12 a month, details", *AWKWARD]
    reference.page.hover("a")
    assert reference.page.evaluate("getComputedStyle(document.querySelector('a')).color") == "rgb(1, 2, 3)"
    reference.page.mouse.move(900, 0)


@pytest.mark.parametrize("framework", ["html", "react", "solid"])
def test_a_component_stands_alone_and_matches_the_canvas(design, reference, card, framework):
    reply = design.call("get_component", nodeId=card, framework=framework)
    assert (reply["componentName"], len(reply["assets"]), reply["fonts"]) == ("PriceCard", 1, ["Inter Variable"])
    assert "base64" not in reply["code"]
    spelt = {"html": "font-family: ", "react": "fontFamily: ", "solid": '"font-family": '}
    assert spelt[framework] in reply["code"]
    name = "Card.html" if framework == "html" else "Card.jsx"
    design.call("get_component", nodeId=card, framework=framework, path=name)
    file = design.folder / name
    if framework == "html":
        file.write_text("<!doctype html>" + file.read_text(encoding="utf-8"), encoding="utf-8")
    check_card(reference, design, card, file if framework == "html" else mounted(design.folder, framework, name))


@pytest.mark.parametrize("framework", ["html", "react", "solid"])
def test_a_folder_of_code_matches_the_canvas(design, reference, card, framework):
    files = design.call("export_code", nodeId=card, framework=framework, path="out")["files"]
    folder = design.folder / "out"
    assert any(name.endswith("assets/dot.png") for name in files)
    source = (folder / ("index.html" if framework == "html" else "src/PriceCard.jsx")).read_text(encoding="utf-8")
    assert "style=" not in source
    assert re.search(r'\n +<article class(Name)?="price-card">\n', source)
    if framework != "html":
        assert framework in "".join(json.loads((folder / "package.json").read_text())["dependencies"])
    built = folder / "index.html" if framework == "html" else compiled(folder / "src/main.jsx", framework)
    check_card(reference, design, card, built)
    assert "overwrite" in design.refused("export_code", nodeId=card, framework=framework, path="out")


@pytest.mark.parametrize("framework", ["react", "solid"])
def test_tricky_pages_survive_as_components(design, reference, framework):
    names = ("white-space", "forms", "drawing", "old-body")
    html = "".join(file.read_text(encoding="utf-8") for file in PAGES if file.stem in names)
    [frame] = design.call("write_html", html=html, width=1280, height=1800)["ids"]
    design.call("get_component", nodeId=frame, framework=framework, path="Page.jsx")
    reference.open(mounted(design.folder, framework, "Page.jsx"), height=1800)
    reference.page.wait_for_selector("legend")
    assert_alike(reference.picture(), drawn(design, frame))


def test_a_whole_frame_becomes_a_page_with_ordinary_units(design):
    html = "<style>h1{height:50vh;font-size:2rem}@media (max-width:600px){h1{color:red}}</style><h1>Hi</h1>"
    [frame] = design.call("write_html", html=f"<!doctype html>{html}")["ids"]
    archive = zipfile.ZipFile(design.call("export_code", nodeId=frame, path="site.zip")["path"])
    sheet = archive.read("styles.css").decode()
    assert all(each in sheet for each in ("50vh", "2rem", "@media (max-width: 600px)"))
    assert "centina" not in sheet + archive.read("index.html").decode()


def test_long_code_is_read_in_parts(design):
    [id] = design.call("write_html", html="<ul>" + "<li style='padding:1px'>A line of the list</li>" * 900)["ids"]
    design.call("get_component", nodeId=id, path="whole.html")
    parts = [design.call("get_component", nodeId=id)]
    while parts[-1].get("truncated"):
        parts.append(design.call("get_component", **parts[-1]["continueWith"]))
    assert len(parts) > 1
    assert all(len(json.dumps(part, separators=",:")) < 30_000 for part in parts)
    assert "".join(part["code"] for part in parts) == (design.folder / "whole.html").read_text()


@pytest.mark.parametrize("framework", ["react", "solid"])
def test_a_component_is_defined_once_and_its_instances_keep_their_overrides(design, reference, framework):
    design.call("set_variables", variables={"brand": {"values": {"Light": "#1d4ed8", "Dark": "#93c5fd"}}})
    html = """<div layer-name='Bar' style='display:flex;gap:8px;width:400px;padding:8px;background:#fff'>
      <div layer-name='Chip' style='display:flex;padding:8px;background:var(--brand)'><b layer-name='Words'>One</b>"""
    ids = design.call("write_html", html=html)["named"]
    design.call("create_component", nodeId=ids["Chip"])
    _, second, third = (design.call("create_instance", componentId=ids["Chip"], parentId=ids["Bar"]) for _ in range(3))
    design.call("set_text_content", texts=[{"id": second["named"]["Words"], "text": "Two {x}"}])
    design.call("update_styles", nodes=[{"id": third["named"]["Words"], "textStyle": {"color": "#ffff00"}}])

    design.call("get_component", nodeId=ids["Bar"], framework=framework, path="Bar.jsx")
    design.call("export_code", nodeId=ids["Bar"], framework=framework, path="out")
    alone = (design.folder / "Bar.jsx").read_text(encoding="utf-8")
    project = "".join(file.read_text(encoding="utf-8") for file in (design.folder / "out/src").rglob("*.*"))
    for code in (alone, project):
        assert (code.count("function Chip("), code.count("<Chip")) == (1, 4)
        assert "#93c5fd" in code
    for page in (mounted(design.folder, framework, "Bar.jsx"), compiled(design.folder / "out/src/main.jsx", framework)):
        reference.open(page)
        reference.page.wait_for_selector("b")
        reference.page.add_style_tag(content="body { margin: 0 }")
        assert reference.page.locator("b").all_inner_texts() == ["One", "One", "Two {x}", "One"]
        assert_alike(reference.picture(), drawn(design, ids["Bar"]), corner=True)
