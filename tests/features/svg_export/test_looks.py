"""An SVG file looks as the canvas does, in Chromium and in resvg, and holds nothing that only a browser reads."""

import random
import re
from xml.etree import ElementTree

import pytest
from downloads import conda_programs
from PIL import Image
from reference import PAGES, assert_alike, drawn, on_white
from svg_files import SVG, differing, in_chromium, in_resvg


def assert_portable(file):
    text = re.sub(r"base64,[^\")]*", "", file.read_text(encoding="utf-8"))
    assert not re.search(r"foreignObject|<script|var\(|calc\(|rgba?\(|oklch|currentcolor|blob:|class=", text, re.I)
    links = re.findall(r'(?<!<a xlink:)href="([^"]*)"', text) + re.findall(r"url\(([^)]*)\)", text)
    ids = re.findall(r' id="([^"]*)"', text)
    assert len(ids) == len(set(ids))
    assert all(link.startswith("data:") or link[1:] in ids for link in links)
    assert ElementTree.parse(file).getroot().tag == f"{SVG}svg"


@pytest.mark.parametrize(
    ("name", "outlines", "allowed"),
    [("boxes", False, 0.001), ("text", False, 0.006), ("text", True, 0.008), ("pictures", False, 0.003)],
)
def test_a_file_looks_like_the_canvas_in_chromium(design, export, sample, reference, name, outlines, allowed):
    frame = sample(name)
    canvas = drawn(design, frame)
    file, _ = export(frame, outlineText=outlines)
    assert_portable(file)
    assert differing(canvas, in_chromium(reference.page, file)) < allowed
    assert ("<image" in file.read_text(encoding="utf-8")) == (name != "text")
    # Measuring rearranges the page, and must leave no trace.
    assert_alike(drawn(design, frame), canvas)


@pytest.mark.extended
def test_files_look_like_the_canvas_in_resvg(design, export, sample):
    resvg = conda_programs("resvg", "resvg=0.47.0") / "resvg"
    for name, allowed in {"boxes": 0.001, "text": 0.008, "pictures": 0.003}.items():
        frame = sample(name)
        file, _ = export(frame, outlineText=True)
        assert differing(drawn(design, frame), in_resvg(resvg, file)) < allowed, name


def test_drawings_keep_what_they_take_from_css_and_from_each_other(design, export, reference):
    html = next(page for page in PAGES if page.stem == "drawing").read_text(encoding="utf-8")
    [frame] = design.call("write_html", html=html, width=480, height=360)["ids"]
    file, _ = export(frame)
    assert_portable(file)
    assert differing(drawn(design, frame), in_chromium(reference.page, file)) < 0.003


def test_what_svg_cannot_say_is_a_picture_of_that_paint_alone(export, sample):
    file, warnings = export(sample("pictures"))
    causes = {"Wheel": "conic", "Glass": "blur", "Card": "perspective", "Frame": "border image", "Diagram": "HTML"}
    causes |= {"Tick": "form control", "Step": "numbering"}
    for name, cause in causes.items():
        assert any(f"'{name}'" in warning and cause in warning for warning in warnings), warnings
    assert not any("Plain glass" in warning for warning in warnings)
    words = {"".join(text.itertext()) for text in ElementTree.parse(file).iter(f"{SVG}text")}
    assert {"Over the wheel", "Glass", "Framed", "Numbered"} <= words


def _random_box(dice, depth):
    css = [f"background:#{dice.randrange(4096):03x}", f"width:{dice.randrange(30, 90)}px"]
    css += [f"height:{dice.randrange(20, 60)}px", f"margin:{dice.randrange(-20, 10)}px {dice.randrange(-20, 20)}px"]
    css += [
        dice.choice(choices)
        for choices in (
            ["", "", "position:relative;left:9px", "position:absolute"],
            ["", "", "z-index:-1", "z-index:0", "z-index:2"],
            ["", "", "float:left", "display:inline-block", "display:flex", "display:grid"],
            ["", "", "", "overflow:hidden", "opacity:.6", "translate:7px 5px", "order:-1", "outline:4px solid"],
        )
    ]
    inside = "".join(_random_box(dice, depth - 1) for _ in range(dice.randrange(1, 4) if depth else 0))
    return f'<div style="{";".join(filter(None, css))}">{inside}</div>'


def test_any_nest_of_boxes_is_painted_in_the_order_of_css(design, export, reference):
    dice = random.Random(7)
    cell = '<div style="width:120px;height:120px;padding:30px;isolation:isolate">{}</div>'
    cells = "".join(cell.format(_random_box(dice, 3) + _random_box(dice, 2)) for _ in range(20))
    html = f'<div style="display:flex;flex-wrap:wrap;width:900px;overflow:hidden;background:#fff">{cells}</div>'
    [frame] = design.call("write_html", html=html)["ids"]
    assert differing(drawn(design, frame), in_chromium(reference.page, export(frame)[0])) == 0


@pytest.mark.parametrize("name", ["Card", "Words", "Dot"])
def test_a_layer_is_exported_alone_with_its_shadow_and_its_turn(design, write, export, reference, name):
    ids = write("""<div style="width:200px;height:90px;padding:20px;overflow:hidden;background:red;rotate:-6deg">
      <div layer-name="Card" style="width:240px;background:#cde;box-shadow:9px 9px 0 #036;rotate:20deg">
        <p layer-name="Words" style="margin:0;height:30px;background:gold"></p>
        <svg width="80" height="40" viewBox="0 0 20 10"><rect width="20" height="10"/>
          <circle layer-name="Dot" cx="12" cy="5" r="4" fill="teal"/></svg></div></div>""")
    path = design.call("export", ids=[ids[name]], path="alone.png")["path"]
    canvas = on_white(Image.open(path))
    assert differing(canvas, in_chromium(reference.page, export(ids[name])[0])) < 0.01


def test_a_zoomed_layer_stays_shapes_and_text(design, write, export, reference):
    ids = write("""<div layer-name="Page" style="width:400px;padding:10px;background:#fff;font:24px Inter">
      <div style="zoom:.5;border:8px solid;border-radius:40px;padding:20px;box-shadow:12px 12px red">
        <p layer-name="Words" style="background:gold;translate:40px 20px">Small words</p></div></div>""")
    file, warnings = export(ids["Page"])
    assert differing(drawn(design, ids["Page"]), in_chromium(reference.page, file)) < 0.003 and not warnings
    assert ElementTree.parse(export(ids["Words"])[0]).find(f".//{SVG}text").get("font-size") == "12"


def test_fields_keep_room_for_their_buttons_and_follow_a_dark_scheme(design, export, reference):
    html = """<div style="display:grid;gap:8px;width:300px;padding:8px;color-scheme:dark;background:#111">
      <input type="number" value="1234567" style="text-align:right">
      <input type="search" value="Words" style="text-align:right">
      <select><option>First</option></select><input type="checkbox"><input type="radio" checked></div>"""
    [frame] = design.call("write_html", html=html)["ids"]
    assert differing(drawn(design, frame), in_chromium(reference.page, export(frame)[0])) < 0.005


def test_a_diagram_keeps_its_connectors(design, export, reference):
    nodes, edges = [{"id": "Plan"}, {"id": "Ship"}], [{"from": "Plan", "to": "Ship", "label": "then"}]
    frame = design.call("create_diagram", nodes=nodes, edges=edges)["ids"][0]
    canvas = on_white(Image.open(design.call("export", ids=[frame], path="diagram.png")["path"]))
    file, warnings = export(frame)
    assert differing(canvas, in_chromium(reference.page, file)) < 0.003 and not warnings
