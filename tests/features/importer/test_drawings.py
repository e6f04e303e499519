"""SVG as drawing programs save it looks as it does in a browser, and warns only of what is lost."""

import base64
import gzip

import pytest
from PIL import Image
from reference import assert_alike, drawn, on_white

NS = 'xmlns="http://www.w3.org/2000/svg" width="120" height="40"'
RED = '<rect width="40" height="40" fill="red"/>'
BLUE = '<rect width="80" height="40" fill="blue"/>'
ILLUSTRATOR = f"""<?xml version="1.0" encoding="utf-8"?>
<!-- Generator: a drawing program -->
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "http://www.w3.org/Graphics/SVG/1.1/DTD/svg11.dtd" [
  <!ENTITY ns_ai "http://ns.adobe.com/AdobeIllustrator/10.0/"> <!ENTITY st0 "fill:red;">
]>
<svg {NS} xmlns:i="&ns_ai;" style="enable-background:new 0 0 120 40" xml:space="preserve"><switch>
<foreignObject requiredExtensions="&ns_ai;" width="1" height="1"><i:pgfRef/></foreignObject>
<g i:extraneous="self"><rect width="40" height="40" style="&st0;"/></g></switch><i:pgf>eJzsvWmP</i:pgf></svg>"""
INKSCAPE = f"""<svg {NS} xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" xmlns:sodipodi="urn:s"
xmlns:svg="http://www.w3.org/2000/svg" xmlns:l="http://www.w3.org/1999/xlink" inkscape:version="1.3">
<sodipodi:namedview><inkscape:grid/></sodipodi:namedview><defs><inkscape:perspective/></defs>
<g inkscape:label="Sky" inkscape:groupmode="layer"><svg:rect id="a" width="40" height="40" fill="red"
style="-inkscape-stroke:none"/><use l:href="#a" x="50"/></g></svg>"""
FEATURE = 'requiredFeatures="http://www.w3.org/TR/SVG11/feature#Extensibility"'
DRAW_IO = f"""<svg {NS} content="&lt;mxfile agent=&quot;5.0 (X11)&quot;/&gt;"><g><switch>
<foreignObject pointer-events="none" width="100%" height="100%" {FEATURE}>
<div xmlns="http://www.w3.org/1999/xhtml"><div style="height:9px"/>Start</div></foreignObject>
<text y="20">Sta...</text></switch></g>
<switch><g {FEATURE}/><a href="https://example.com"><text y="30">Text is not SVG</text></a></switch></svg>"""
FILES = {
    "extension": f'<svg {NS}><switch><foreignObject requiredExtensions="urn:x"/>{RED}</switch></svg>',
    "outside a switch": f'<svg {NS}>{RED}<g requiredExtensions="">{BLUE}</g></svg>',
    "used elsewhere": f'<svg {NS}><switch>{RED}<g id="b">{BLUE}</g></switch><use href="#b" x="50"/></svg>',
    "illustrator": ILLUSTRATOR,
    "inkscape": INKSCAPE,
    "draw.io": DRAW_IO,
}


def lost(reply):
    return [warning for warning in reply["warnings"] if "rawCss" not in warning]


@pytest.mark.parametrize("name", FILES)
def test_a_drawing_looks_as_in_a_browser_by_every_way_in(design, reference, name):
    data = FILES[name].encode()
    (design.folder / "a.svg").write_bytes(data)
    (design.folder / "a.svgz").write_bytes(gzip.compress(data))
    reference.page.goto((design.folder / "a.svg").as_uri())
    reference.page.screenshot(path=design.folder / "wanted.png", clip={"x": 0, "y": 0, "width": 120, "height": 40})
    wanted = on_white(Image.open(design.folder / "wanted.png"))
    assert len(wanted.getcolors(10**6)) > 1
    for way in (
        {"html": FILES[name]},
        {"path": "a.svg"},
        {"path": "a.svgz"},
        {"data": base64.b64encode(data).decode()},
    ):
        reply = design.call("write_html", **way)
        assert (len(reply["ids"]), lost(reply)) == (1, [])
        assert_alike(drawn(design, reply["ids"][0]), wanted)


def test_entities_work_in_a_broken_file_in_a_page_and_in_another_drawing(design):
    [holder] = design.call("write_html", html=f"<svg {NS}></svg>")["ids"]
    broken = ILLUSTRATOR.replace("<i:pgfRef/>", '<i:pgfRef unbound:href="#a"/>')
    [inner] = design.call("write_html", html=ILLUSTRATOR, targetId=holder)["ids"]
    assert design.node(inner)["tag"] == "svg"
    ids = [design.call("write_html", html=html)["ids"] for html in (broken, f"<div>{ILLUSTRATOR}</div>")]
    for [id] in ([holder], *ids):
        assert drawn(design, id).getpixel((20, 20)) == (255, 0, 0)


def test_layers_keep_their_names_and_fallbacks_are_no_layers(design):
    for html in (INKSCAPE, DRAW_IO):
        design.call("write_html", html=html)
    names = {record.get("name") for record in design.records().values()}
    assert {"Sky", "Start"} <= names and not {"Sta...", "Text is not SVG"} & names


def test_english_is_shown_whatever_the_browsers_language(design):
    html = f'<svg {NS}><switch><title>A</title><g systemLanguage="fr, en-GB">{RED}</g>{BLUE}</switch></svg>'
    picture = drawn(design, design.call("write_html", html=html)["ids"][0])
    assert (picture.getpixel((20, 20)), picture.getpixel((60, 20))) == ((255, 0, 0), (255, 255, 255))


def test_what_is_not_drawn_is_named(design):
    html = f'<svg><flowRoot/><switch><g systemLanguage="de">{BLUE}</g>{RED}</switch></svg>'
    flowed, language = lost(design.call("write_html", html=html))
    assert "flowed text" in flowed and language.endswith("other languages: de.")


def test_a_damaged_svgz_is_refused(design):
    (design.folder / "a.svgz").write_bytes(gzip.compress(INKSCAPE.encode())[:-20])
    assert "cut short" in design.refused("write_html", path="a.svgz")


def test_an_xhtml_page_is_a_page(design):
    html = '<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"><body><p>x</p></body></html>'
    assert design.node(design.call("write_html", html=html)["ids"][0])["worldRect"]["width"] == 1280


@pytest.mark.parametrize(
    "markup",
    [
        '<text layer-name="t" font-family="{}">x</text>',
        '<g font-family="{}"><text layer-name="t">x</text></g>',
        '<text layer-name="t" style="font: 12px \'{}\'">x</text>',
        '<style>text {{ font-family: "{}" }}</style><text layer-name="t" font-family="serif">x</text>',
    ],
)
def test_a_font_is_used_or_else_named(design, style, markup):
    for family in ("Inter", "Source Serif 4"):
        reply = design.call("write_html", html=f"<svg>{markup.format(family)}</svg>")
        assert (style(reply["named"]["t"], "font-family"), lost(reply)) == (f'"{family} Variable"', [])
    [warning] = lost(design.call("write_html", html=f"<svg>{markup.format('Absent Sans')}</svg>"))
    assert "Absent Sans" in warning


def test_a_font_on_part_of_a_text_is_named_too(design):
    [warning] = lost(design.call("write_html", html='<svg><text>a<tspan font-family="Absent">b</tspan></text></svg>'))
    assert "Absent" in warning
