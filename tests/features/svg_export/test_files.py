"""What is in an exported SVG: names, text, fonts, images and logos, and the ways to ask for one."""

import base64
import io
import re
from xml.etree import ElementTree

import pytest
from fontTools.colorLib.builder import buildCOLR, buildCPAL
from fontTools.ttLib import TTFont
from PIL import Image
from reference import drawn
from svg_files import SVG, differing, in_chromium
from web_host import b64, font_bytes, image_bytes

LOGO = """<svg xmlns="http://www.w3.org/2000/svg" width="240" height="120" viewBox="0 0 48 24">
  <style>.mark { fill: url(#sky) } .ring { fill: none; stroke: rgb(0 0 0 / 20%) }</style>
  <defs><linearGradient id="sky">
    <stop stop-color="#f60"/><stop offset="1" style="stop-color:teal"/></linearGradient></defs>
  <path class="mark" d="M2 22L12 2l10 20z"/><circle class="ring" cx="34" cy="12" r="8"/></svg>"""
CLEAN_LOGO = """\
<svg xmlns="http://www.w3.org/2000/svg" width="240" height="120" viewBox="0 0 48 24">
 <defs>
  <linearGradient id="sky">
   <stop stop-color="#ff6600"/>
   <stop offset="1" stop-color="#008080"/>
  </linearGradient>
 </defs>
 <path d="M2 22L12 2l10 20z" fill="url(#sky)"/>
 <circle cx="34" cy="12" r="8" fill="none" stroke="#000000" stroke-opacity="0.2"/>
</svg>
"""


def markup(design, id, **args):
    return design.call("export_svg", nodeId=id, save=False, **args)["svg"]


def lines(svg):
    return ["".join(text.itertext()) for text in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def embedded_fonts(svg):
    return [TTFont(io.BytesIO(base64.b64decode(data))) for data in re.findall(r"font/woff2;base64,([^)]*)", svg)]


@pytest.mark.parametrize(
    "html",
    [
        LOGO,
        CLEAN_LOGO,
        f'<div style="display:flex;width:240px">{LOGO}</div>',
        f'<img src="data:image/svg+xml;base64,{b64(LOGO.encode())}">',
    ],
    ids=["drawn", "exported before", "in a frame", "as an image"],
)
def test_a_logo_comes_out_as_its_own_shapes(design, html):
    [id] = design.call("write_html", html=html)["ids"]
    assert markup(design, id) == CLEAN_LOGO


def test_two_copies_of_a_logo_keep_their_own_gradients(design):
    [id] = design.call("write_html", html=f"<div>{LOGO}{LOGO.replace('teal', 'navy')}</div>")["ids"]
    root = ElementTree.fromstring(markup(design, id))
    ends = {f"url(#{each.get('id')})": each[1].get("stop-color") for each in root.iter(f"{SVG}linearGradient")}
    assert [ends[path.get("fill")] for path in root.iter(f"{SVG}path")] == ["#008080", "#000080"]


def test_each_layer_is_one_group_with_its_name(design, write):
    card = '<div layer-name="{}" style="background:#eee;padding:8px"><p layer-name="Title">{}</p></div>'
    cards = card.format("1 &lt;new&gt; card", "One") + card.format("Old", "Two")
    root = ElementTree.fromstring(markup(design, write(f'<div layer-name="List">{cards}</div>')["List"]))

    def outline(group):
        return group.get("data-name", group.get("id")), [outline(each) for each in group.findall(f"{SVG}g")]

    assert outline(root.find(f"{SVG}g")) == ("List", [("1 <new> card", [("Title", [])]), ("Old", [("Title", [])])])
    assert root.findtext(f"{SVG}title") == "List"


def test_text_is_lines_of_text_and_hidden_words_are_left_out(export, sample):
    svg = export(sample("text"))[0].read_text(encoding="utf-8")
    wanted = {"Affluent fjords & <tags>", "GROSSE STRASSE", "It's Each Word", "Step IV four", "10.", "Typed", "Hint"}
    assert wanted | {"Chart title", "••••••"} <= set(lines(svg))
    assert sum(line.endswith("…") for line in lines(svg)) == 2
    assert "secret" not in " ".join(lines(svg))


def test_a_font_is_embedded_with_only_the_letters_that_are_used(design, write):
    design.call("add_font", data=b64(font_bytes(characters="ABCDEFabc ")))
    id = write('<p layer-name="P" style="font:20px Missing, Blocks, serif">BAD</p>')["P"]
    svg = markup(design, id)
    [font] = embedded_fonts(svg)
    assert set(map(chr, font.getBestCmap())) == set("ABD ")
    text = ElementTree.fromstring(svg).find(f".//{SVG}text")
    assert text.get("font-family").startswith("Blocks, ") and text.get("textLength") == "60"


def test_a_font_that_forbids_embedding_is_named_instead(design, write):
    font = TTFont(io.BytesIO(font_bytes(characters="AZaz ")))
    font["OS/2"].fsType = 2
    font.save(file := io.BytesIO())
    design.call("add_font", data=b64(file.getvalue()))
    reply = design.call(
        "export_svg", nodeId=write('<p layer-name="P" style="font:20px Blocks">AZ</p>')["P"], save=False
    )
    assert not embedded_fonts(reply["svg"]) and lines(reply["svg"]) == ["AZ"]
    assert "“Blocks” is not embedded, because its licence" in reply["warnings"][0]


def test_outlines_need_no_font_and_keep_their_words_as_a_label(design, write):
    id = write('<p layer-name="P" style="width:90px;font:20px Inter">Two <b>short</b> lines</p>')["P"]
    svg = markup(design, id, outlineText=True)
    assert not lines(svg) and "font" not in svg
    assert ElementTree.fromstring(svg).find(f".//{SVG}g[@role='img']").get("aria-label") == "Two short lines"


def test_a_colour_glyph_among_outlines_is_a_picture(design, write, export, reference):
    font = TTFont(io.BytesIO(font_bytes("Emoji", characters="🍊")))
    font["COLR"], font["CPAL"] = buildCOLR({"square": [(".notdef", 0)]}), buildCPAL([[(1, 0.5, 0, 1)]])
    font.save(file := io.BytesIO())
    design.call("add_font", data=b64(file.getvalue()))
    ids = write('<p layer-name="Fruit" style="width:400px;font:40px/2 Inter, Emoji">An 🍊 a day</p>')
    svg, [warning] = export(ids["Fruit"], outlineText=True)
    assert "colour emoji" in warning and "'Fruit'" in warning
    shown = in_chromium(reference.page, svg)
    assert differing(drawn(design, ids["Fruit"]), shown) < 0.03
    assert any(count > 800 and color == (255, 128, 0) for count, color in shown.getcolors(1 << 16))


def test_images_are_embedded_once_and_in_a_format_that_every_program_reads(design, write):
    exif = Image.Exif()
    exif[0x0112] = 6
    files = {"webp": image_bytes(format="WEBP", lossless=True), "jpeg": image_bytes(format="JPEG", exif=exif)}
    images = "".join(f'<img src="data:image/{kind};base64,{b64(data)}">' * 2 for kind, data in files.items())
    svg = markup(design, write(f'<div layer-name="Photos">{images}</div>')["Photos"])
    embedded = [Image.open(io.BytesIO(base64.b64decode(data))) for data in re.findall(r'base64,([^"]*)', svg)]
    assert [(image.format, image.size) for image in embedded] == [("PNG", (8, 6)), ("JPEG", (6, 8))]
    assert svg.count("<use ") == 4


def test_export_writes_an_svg_for_each_node_in_a_mode_and_a_locale(design, write):
    design.call("set_variables", variables={"ink": {"values": {"Light": "#00ff00", "Dark": "#0000ff"}}})
    drawing = '<svg layer-name="Mark" width="9" height="9"><rect width="9" height="9" fill="var(--ink)"/></svg>'
    ids = write(f'<p layer-name="Hello" style="color:var(--ink)">Hello</p>{drawing}')
    design.call("add_locales", locales=["de"])
    design.call("set_translations", locale="de", translations=[{"id": ids["Hello"], "text": "Hallo"}])
    args = {"ids": [ids["Hello"], ids["Mark"]], "path": "{name}.svg", "save": False, "mode": "Dark", "locale": "de"}
    words, mark = (base64.b64decode(file["data"]).decode() for file in design.call("export", **args)["files"])
    assert lines(words) == ["Hallo"] and 'fill="#0000ff"' in words and 'fill="#0000ff"' in mark
    outlined = design.call("export", **args, outlineText=True)["files"][0]["data"]
    assert b'aria-label="Hallo"' in base64.b64decode(outlined)
    assert 'fill="#00ff00"' in markup(design, ids["Mark"])


def test_cut_content_is_a_warning(design, write):
    rows = "<p>A row of words</p>" * 9
    id = write(f'<div layer-name="Short" style="width:200px;height:60px;overflow:hidden">{rows}</div>')["Short"]
    reply = design.call("export_svg", nodeId=id, save=False)
    assert "cut off" in reply["warnings"][0] and len(lines(reply["svg"])) < 4


def test_an_ellipsis_is_no_warning(design):
    styles = (
        "white-space:nowrap;text-overflow:ellipsis",
        "display:-webkit-box;-webkit-box-orient:vertical;-webkit-line-clamp:1",
    )
    texts = "".join(f'<p style="width:70px;overflow:hidden;{css}">one two three four five</p>' for css in styles)
    reply = design.call(
        "export_svg", nodeId=design.call("write_html", html=f"<div>{texts}</div>")["ids"][0], save=False
    )
    assert [line[-1] for line in lines(reply["svg"])] == ["…", "…"] and not reply["warnings"]


def test_links_that_lead_somewhere_are_kept(design):
    words = """<p>See <a href="https://example.org/?a&amp;b">this</a>, <a href="/x">that</a>
      or <a href="mailto:a@example.org">us</a></p>"""
    card = '<a href="https://example.org/card" style="display:block;height:9px;background:red"></a>'
    drawing = '<svg width="9" height="9"><a href="https://example.org/map"><rect width="9" height="9"/></a></svg>'
    [id] = design.call("write_html", html=f"<div>{words}{card}{drawing}</div>")["ids"]
    reply = design.call("export_svg", nodeId=id, save=False)
    svg, [warning] = reply["svg"], reply["warnings"]
    assert "no link to “/x”, “https://example.org/map”." in warning
    addresses = {link.get("{http://www.w3.org/1999/xlink}href") for link in ElementTree.fromstring(svg).iter(f"{SVG}a")}
    assert addresses == {"https://example.org/?a&b", "mailto:a@example.org", "https://example.org/card"}
    assert lines(svg) == ["See this, that or us"]


def test_nothing_in_an_svg_image_can_run_in_the_file(design):
    image = """<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="run()"><script>run()</script>
      <a href="javascript:run()"><rect width="9" height="9" ONCLICK="run()"/></a><use HREF="run.svg#a"/></svg>"""
    [id] = design.call("write_html", html=f'<img src="data:image/svg+xml;base64,{b64(image.encode())}">')["ids"]
    svg = markup(design, id)
    assert "<rect" in svg and "run" not in svg


def test_a_control_character_is_left_out_and_stretches_no_word(design):
    plain, marked = design.call("write_html", html="<p>Total</p><p>Total\x01\x02</p>")["ids"]
    lengths = [re.findall(r'textLength="([\d.]+)"[^>]*>Total<', markup(design, id)) for id in (plain, marked)]
    assert float(*lengths[1]) == pytest.approx(float(*lengths[0]), abs=0.1)


def test_what_cannot_be_exported_is_refused(design, write):
    id = write('<p layer-name="My note">Hi</p>')["My note"]
    assert design.call("export_svg", nodeId=id)["path"].endswith("my-note.svg")
    assert "exists" in design.refused("export_svg", nodeId=id)
    assert ".svg" in design.refused("export_svg", nodeId=id, path="note.png")
    assert "only for .svg" in design.refused("export", ids=[id], path="note.png", outlineText=True)
    design.call("set_visibility", ids=[id], visible=False)
    assert "hidden" in design.refused("export_svg", nodeId=id, path="hidden.svg")


def test_the_deepest_design_is_exported(design):
    box = '<div style="overflow:hidden;border-radius:9px;background:red;padding:1px">'
    [id] = design.call("write_html", html=f"{box * 250}Deep{'</div>' * 250}")["ids"]
    assert design.call("export_svg", nodeId=id)["width"] > 500
