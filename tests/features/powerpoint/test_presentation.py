"""The file as a whole: its slides, notes, sizes, theme and fonts, and what is refused."""

import importlib.util
import io
import re
import zipfile

import pytest
from fontTools.ttLib import TTFont
from office import EMU_PER_PIXEL, SLIDES, embedded_fonts, opened

from centina_lab.core.markup.bundled_fonts import FOLDER
from centina_lab.features.powerpoint.links import link_target


def titles(deck):
    return [slide.shapes.title.text for slide in deck.slides]


def theme_of(data):
    return zipfile.ZipFile(io.BytesIO(data)).read("ppt/theme/theme1.xml").decode()


def test_slides_come_in_the_given_order_with_their_notes_and_links(design, frame, export):
    links = "<p><a href='#Third'>Skip</a> <a href='/about'>About</a></p>"
    first, second, third = (frame(f"<h1>{name}</h1>{links}", name=name) for name in ("First", "Second", "Third"))
    notes = [{"nodeId": second, "text": text} for text in ("Pause here.\nThen ask.", "Mention <costs> & time")]
    design.call("annotate", notes=notes)
    before = design.records()

    reply = design.call("export_pptx", ids=[third, second, third], path="talk.pptx")
    deck = opened((design.path.parent / "talk.pptx").read_bytes())
    assert titles(deck) == ["Third", "Second", "Third"] and deck.core_properties.title == "Third"
    assert [slide.has_notes_slide for slide in deck.slides] == [False, True, False]
    assert deck.slides[1].notes_slide.notes_text_frame.text == "Pause here.\nThen ask.\n\nMention <costs> & time"
    [jump] = deck.slides[1].element.xpath("//a:hlinkClick/@r:id")
    assert deck.slides[1].part.related_part(jump) is deck.slides[0].part
    [warning] = reply["warnings"]
    assert "“/about”" in warning
    assert "exists" in design.refused("export_pptx", ids=[first], path="talk.pptx")
    assert ".pptx" in design.refused("export_pptx", ids=[first], path="talk.pdf")
    assert design.records() == before

    design.call("set_visibility", ids=[second], visible=False)
    design.call("export", ids=[before[first]["place"][0]], path="page.pptx")
    assert titles(opened((design.path.parent / "page.pptx").read_bytes())) == ["First", "Third"]
    assert "hidden or empty" in design.refused("export_pptx", ids=[first, second])


def test_the_theme_and_the_words_follow_the_mode_and_the_locale(design, frame, export):
    design.call("set_variables", variables={"paper": "#fffdf5", "ink": "#222222", "brand": "#c2410c"})
    design.call("set_variables", variables={"paper": "#101010", "ink": "#eeeeee"}, mode="Dark")
    html = "<h1 layer-name='Hello' style='font-family: Courier New'>Hello</h1>"
    html += "<p style='color: var(--brand)'>Some more words</p>"
    id = frame(html, "background: var(--paper); color: var(--ink)")
    design.call("add_locales", locales=["de-DE"])
    hello = design.call("find_nodes", name="Hello")["nodes"][0]["id"]
    design.call("set_translations", translations=[{"id": hello, "locale": "de-DE", "text": "Guten Tag"}])

    light, dark = export(id), export(id, mode="Dark", locale="de-DE")
    slots = r'<a:(dk1|lt1|accent1)><a:srgbClr val="(\w+)"'
    assert re.findall(slots, theme_of(light.data)) == [("dk1", "222222"), ("lt1", "FFFDF5"), ("accent1", "C2410C")]
    assert re.findall(slots, theme_of(dark.data))[:2] == [("dk1", "101010"), ("lt1", "EEEEEE")]
    assert dark.deck.slide_master.element.xpath("p:clrMap/@bg1") == ["dk1"]
    assert re.findall(r'<a:latin typeface="(.*?)"', theme_of(light.data)) == ["Courier New", "Arial"]
    assert light.slide.element.xpath("//p:bg//a:schemeClr/@val | //a:r//a:schemeClr/@val") == ["bg1", "tx1", "accent1"]
    assert titles(dark.deck) == ["Guten Tag"] and dark.find("Hello", ".//a:r/a:rPr/@lang") == ["de-DE"]

    deck = light.deck
    assert [layout.name for layout in deck.slide_layouts] == ["Title Only", "Title and Content", "Blank"]
    for shape in (shape for page in (deck.slide_master, *deck.slide_layouts) for shape in page.placeholders):
        assert shape.left + shape.width <= deck.slide_width and shape.top + shape.height <= deck.slide_height
    assert deck.slide_layouts[0].placeholders[0].top == light["Hello"].top


def test_frames_of_other_sizes_are_fitted_and_told(frame, export):
    wide = frame("<h1>Wide</h1>")
    fill = "<div layer-name='Fill' style='width: 2000px; height: 50%; background: red'></div>"
    square = frame(fill, "width: 1080px; height: 1080px", "Square")
    made = export(square, wide, wide)
    assert (made.deck.slide_width, made.deck.slide_height) == (960 * EMU_PER_PIXEL, 540 * EMU_PER_PIXEL)
    assert [made["Fill"].left, made["Fill"].width] == [210 * EMU_PER_PIXEL, 540 * EMU_PER_PIXEL]
    assert "centred: “Square”" in made.warnings[0]

    for width, height, wanted in ((10752, 1000, (5376, 500)), (48, 24, (192, 96)), (5376, 10, (5376, 96))):
        made = export(frame("", f"width: {width}px; height: {height}px; background: red", f"Odd {width}"))
        assert (made.deck.slide_width / EMU_PER_PIXEL, made.deck.slide_height / EMU_PER_PIXEL) == wanted
        assert "96 to 5,376 px" in made.warnings[0]


def test_slide_numbers_are_fields_while_they_count_on(frame, export):
    foot = "<p layer-name='Number' style='position: absolute; bottom: 0'>{}</p>"
    made = export(*(frame(foot.format(number), name=f"Slide {number}") for number in (5, 6, 9)))
    assert made.deck.element.get("firstSlideNum") == "5"
    assert [slide.element.xpath("//a:fld/a:t/text()") for slide in made.deck.slides] == [["5"], ["6"], []]


def test_words_stay_words_whatever_they_hold(design, frame, export):
    id = frame("<p layer-name='Odd'>x</p>")
    odd = design.call("find_nodes", name="Odd")["nodes"][0]["id"]
    words = "</a:t> & ]]> \"'{0}' 😀 中文"
    design.call("set_text_content", texts=[{"id": odd, "text": f"\x01{words}\x1b"}])
    design.call("annotate", notes=[{"nodeId": id, "text": "Ring\x07 twice"}])
    made = export(id)
    assert made.texts == [words] and made.slide.notes_slide.notes_text_frame.text == "Ring twice"
    assert any("Control characters" in each for each in made.warnings)


@pytest.mark.parametrize("rights", [0, 2, 0x208])
def test_the_designs_own_fonts_are_embedded_if_they_allow_it_and_others_are_named(design, frame, export, rights):
    font = TTFont(FOLDER / "space-grotesk-latin-wght-normal.woff2")
    font["OS/2"].fsType = rights
    font.flavor = None
    font.save(design.path.parent / "house.ttf")
    design.call("add_font", path="house.ttf", family="House")
    made = export(
        frame(
            """<h1 layer-name="Own" style="font-family: House; font-weight: 500">Ours</h1>
            <p layer-name="Bundled" style="font-family: 'JetBrains Mono'">Code Код</p>
            <p style="font-family: 'DejaVu Serif'">Installed</p>"""
        )
    )
    files = {each["name"].getDebugName(1): each for each in (TTFont(io.BytesIO(f)) for f in embedded_fonts(made.data))}
    assert list(files) == made.deck.element.xpath("//p:embeddedFont/p:font/@typeface")
    assert set(map(ord, "Zzщ")) <= files["JetBrains Mono"].getBestCmap().keys()
    assert not any("fvar" in each for each in files.values())
    own = "House" if rights else "House Medium"
    assert made.find("Own", ".//a:r//a:latin/@typeface") == [own] and (own in files) == (not rights)
    [warning] = made.warnings
    assert re.findall("“(.*?)”", warning) == ["House", "DejaVu Serif"][not rights :]


def test_without_the_extra_the_error_says_how_to_install_it(design, frame, monkeypatch):
    find_spec = importlib.util.find_spec
    monkeypatch.setattr(
        importlib.util, "find_spec", lambda name, *more: None if name == "pptx" else find_spec(name, *more)
    )
    assert re.search(r"pip install .*python-pptx", design.refused("export", ids=[frame("")], path="talk.pptx"))


def test_a_deck_keeps_its_layouts_theme_and_numbers(design, export):
    deck = design.call("make_deck", markdown=(SLIDES / "deck.md").read_text("utf-8"), theme="night")
    made = export(deck["pageId"])
    slides = list(made.deck.slides)
    assert titles(made.deck)[:3] == ["A year on the water", "What changed", "Trips by route"]
    assert [slide.slide_layout.name for slide in slides[:2]] == ["Title", "Content"]
    assert slides[0].placeholders[1].text == "What the ferries carried, and what comes next"
    assert slides[1].placeholders[1].text.startswith("Winter crossings doubled")
    assert slides[2].element.xpath("//a:tbl") and slides[2].element.xpath("//a:fld/a:t/text()") == ["3"]
    assert slides[1].element.xpath("//p:bg//a:schemeClr/@val") == ["bg1"]
    assert made.warnings == []
    ornaments = [
        [shape.name for shape in page.shapes if shape.name.startswith("Ornament")]
        for page in (slides[0], slides[0].slide_layout)
    ]
    assert not ornaments[0] and ornaments[1]


@pytest.mark.parametrize("href", ["https://a:b/", "https://a:99999", "https://a..b", "https://é<b/", "http://a[b"])
def test_an_address_that_office_cannot_parse_is_no_link(href):
    assert link_target(href, {}) is None
    assert link_target("https://me@[::1]:8888/a b", {}) == "https://me@[::1]:8888/a%20b"
