import codecs
import csv
import io
import random
from pathlib import Path

import pytest
from hosting import until
from web_host import b64, font_bytes, image_bytes

from centina_lab.features.locales.table import _guarded, _unguarded
from centina_lab.features.locales.tagged_text import reworded, tag_fault, tagged


@pytest.fixture
def words(design):
    html = """<div layer-name="Board" style="width:300px;height:200px;font:20px sans-serif">
      <h1 layer-name="Title" style="margin:0;font-size:20px">Plan <b style="color:red">every</b> day</h1>
      <p layer-name="Note">Free, forever</p><p>42</p><p translate="no">Acme</p></div>"""
    ids = design.call("write_html", html=html)["named"]
    design.edit("add_locales", locales=["de_de", "ar-SA"])
    return ids


def read(design, id, locale):
    return design.call("get_node_info", ids=[id], locale=locale)["nodes"][0]


def translate(design, locale, *entries):
    return design.edit("set_translations", locale=locale, translations=list(entries))


def test_a_locale_is_read_and_the_base_is_written(design, words):
    translate(design, "de", {"id": words["Title"], "text": "<1>Jeden</1> Tag\nplanen"})
    design.call("set_locale", locale="de-DE")
    bold = {"tag": "b", "css": {"color": "red"}, "runs": [{"text": "Jeden"}]}
    assert design.node(words["Title"])["runs"] == [bold, {"text": " Tag"}, {"tag": "br"}, {"text": "planen"}]
    assert design.call("find_nodes", textValue="jeden")["nodes"][0]["id"] == words["Title"]
    code = design.call("get_component", nodeId=words["Board"])["code"]
    assert "Jeden" in code and 'lang="de-DE"' in code
    assert design.another().node(words["Title"])["text"] == "Plan every day"

    design.edit("set_text_content", texts=[{"id": words["Title"], "text": "Plan your week"}])
    assert read(design, words["Title"], "en-US")["text"] == "Plan your week"
    assert design.node(words["Title"])["text"] == "Jeden Tag\nplanen"
    assert "It has en-US (the base), de-DE, ar-SA" in design.refused("export_png", nodeId=words["Board"], locale="fr")
    design.edit("remove_locales", locales=["de"])
    assert design.node(words["Title"])["text"] == "Plan your week" and "de-DE" not in str(design.records())


def test_strings_are_missing_then_done_then_stale(design, words):
    def asked():
        return {each["text"]: each for each in design.call("translate_locales", locales=["de"])["strings"]}

    strings = asked()
    assert list(strings) == ["Plan <1>every</1> day", "Free, forever"]
    note = strings["Free, forever"]
    assert note["context"] == {"frame": "Board", "layer": "Note", "nearby": ["Plan <1>every</1> day"]}
    assert (note["room"]["width"], note["room"]["lines"]) == (300, 1) and 25 < note["room"]["characters"] < 45
    assert "has no <2>" in design.refused(
        "set_translations", locale="de", translations=[{"id": words["Title"], "text": "<2>x</2>"}]
    )
    translate(design, "de", {"id": words["Note"], "text": "Gratis"})
    assert "Free, forever" not in asked()
    design.call("set_text_content", texts=[{"id": words["Note"], "text": "Free for now"}])
    assert asked()["Free for now"]["locales"] == {
        "de-DE": {"status": "stale", "text": "Gratis", "translatedFrom": "Free, forever"}
    }
    findings = design.call("lint_design", locale="de")["findings"]
    assert [each["nodeId"] for each in findings if each["rule"] == "translation"] == [words["Title"], words["Note"]]
    design.call("undo")
    assert (
        design.call("list_locales")["locales"][0] | {"code": "de-DE", "missing": 1, "stale": 0}
        == design.call("list_locales")["locales"][0]
    )


def test_an_instance_has_its_mains_translation_until_it_says_something_else(design, words):
    translate(design, "de", {"id": words["Note"], "text": "Gratis"})
    design.call("create_component", nodeId=words["Board"])
    note = design.call("create_instance", componentId=words["Board"])["named"]["Note"]
    assert read(design, note, "de")["text"] == "Gratis"
    design.call("set_text_content", texts=[{"id": note, "text": "Paid"}])
    assert read(design, note, "de")["text"] == "Paid"
    translate(design, "de", {"id": note, "text": "Bezahlt"})
    assert [read(design, id, "de")["text"] for id in (note, words["Note"])] == ["Bezahlt", "Gratis"]
    design.edit("remove_locales", locales=["de"])
    assert "de-DE" not in str(design.records())


def test_right_to_left_mirrors_the_board_but_not_a_screen(design):
    design.call("create_artboard", width=400, height=400)
    elements = [
        {"type": "text", "text": "Hi", "x": 10, "width": 100, "textAlign": "left"},
        {"type": "device", "x": 20, "width": 100},
    ]
    text, device = design.call("add_elements", elements=elements)["ids"]
    dot = design.call("add_element", type="shape", parentId=device, x=5, y=5, width=4)["id"]
    design.call("add_locales", locales=["he", {"code": "fa", "mirror": False}])
    mirrored = {id: read(design, id, "he")["worldRect"]["x"] for id in (text, device, dot)}
    assert mirrored == pytest.approx({text: 290, device: 280, dot: design.rect(dot)[0] + 260}, abs=0.1)
    assert read(design, text, "fa")["worldRect"]["x"] == 10
    styles = design.call("get_computed_styles", ids=[text], properties=["direction", "text-align"], locale="he")
    assert styles["styles"][text] == {"direction": "rtl", "text-align": "right"}


def test_pictures_and_fonts_differ_by_locale_and_are_packed(design):
    board = design.call("create_artboard", width=200, height=200)["id"]
    for color in ("red", "blue"):
        (design.folder / f"{color}.png").write_bytes(image_bytes(color))
    elements = [
        {"type": "device", "screenshotSrc": "red.png"},
        {"type": "text", "text": "AZaz", "fontSize": 10, "y": 0},
    ]
    device, text = design.call("add_elements", elements=elements)["ids"]
    design.call("add_font", data=b64(font_bytes(advance=2000)))
    assert "No font" in design.refused("add_locales", locales=[{"code": "ja", "font": "Nowhere"}])
    design.call("add_locales", locales=[{"code": "ja", "font": "Blocks"}])
    translate(design, "ja", {"id": device, "screenshotSrc": "blue.png"})
    pictures = [design.picture("get_screenshot", nodeId=board, locale=code).convert("RGB") for code in ("ja", "en")]
    assert [each.getpixel((100, 100)) for each in pictures] == [(0, 0, 255), (255, 0, 0)]
    assert design.call("measure_element", nodeId=text, locale="ja")["ink"]["width"] == pytest.approx(68, abs=2)
    assert [each["uses"] for each in design.call("list_assets")["assets"]] == [1, 1, 1]


def test_text_shrinks_to_fit_and_lint_reports_what_does_not(design):
    board = design.call("create_artboard", width=300, height=300)["id"]
    usual = {"type": "text", "text": "Short", "fontSize": 40, "width": 200}
    shrinking, rigid, odd = design.call(
        "add_elements",
        elements=[{**usual, "y": 0, "shrinkToFit": True}, {**usual, "y": 100, "height": 50}, {**usual, "y": 240}],
    )["ids"]
    design.call("add_locales", locales=["de-DE"])
    long = "Ein sehr viel längerer Satz"
    translate(
        design, "de", {"id": shrinking, "text": long}, {"id": rigid, "text": long}, {"id": odd, "text": "Ö \U000f1234"}
    )

    def size(locale):
        styles = design.call("get_computed_styles", ids=[shrinking], properties=["font-size"], locale=locale)["styles"]
        return styles[shrinking]["font-size"]

    assert size("en") == "40px" and 16 < float(size("de")[:-2]) < 22
    assert f"font-size: {size('de')}" in design.call("get_component", nodeId=shrinking, locale="de")["code"]
    found = {
        (each["rule"], each["nodeId"])
        for each in design.call("lint_design")["findings"]
        if each.get("locale") == "de-DE"
    }
    assert found == {("overflow", rigid), ("missing-glyph", odd)}
    warnings = design.call("export_all", artboardIds=[board])["warnings"]
    assert len(warnings) == 2 and "No font draws \U000f1234 in" in warnings[1]


def test_a_view_shows_its_own_locale_and_follows_translations(design, words):
    view = design.view()
    view.call("set_locale", locale="de")
    translate(design, "de", {"id": words["Note"], "text": "Gratis"})
    until(lambda: [node.get("text") for node in view.heard("patch")[-1]["paint"]["put"]] == ["Gratis"])
    assert view.node(words["Note"])["text"] == "Free, forever"
    design.call("remove_locales", locales=["de"])
    assert until(lambda: view.heard("patch")[-1].get("locales"))["shown"] == "en-US"


@pytest.mark.parametrize("name", ["strings.csv", "strings.xliff"])
def test_translations_go_out_and_come_back(design, words, name):
    texts = {words["Title"]: '=1+1; "<1>a</1>",\n& b', words["Note"]: "007"}
    translate(design, "ar", *({"id": id, "text": text} for id, text in texts.items()))
    whole = design.records()
    design.call("export_translations", path=name)
    assert design.call("import_translations", path=name)["changed"] == 0
    design.call("undo")
    assert design.edit("import_translations", path=name)["changed"] == 2 and design.records() == whole

    design.call("set_text_content", texts=[{"id": words["Note"], "text": "Changed"}])
    design.call("export_translations", path=name, overwrite=True)
    assert design.call("import_translations", path=name)["locales"][1]["stale"] == 1


def test_exported_cells_stay_text(design, words):
    translate(design, "de", {"id": words["Note"], "text": "=HYPERLINK(1)"}, {"id": words["Title"], "text": "1/2"})
    data = Path(design.call("export_translations")["path"]).read_bytes()
    assert data.startswith(codecs.BOM_UTF8)
    assert [row[5] for row in csv.reader(io.StringIO(data.decode("utf-8-sig")))] == ["de-DE", "'1/2", "'=HYPERLINK(1)"]
    assert all(_guarded(text) != text for text in ("-5", "@a", "+1", "1e5", "TRUE", "3 May", "9:41 AM", "50%", "\tx"))
    assert all(_guarded(text) == text for text in ("'Tis", "5 stars", "May", "e"))


ROWS = [["en-US", "German (de-DE)", "Notes"], ["Free, forever", "Für immer; gratis, ja", "x"]]


def table(delimiter=",", line="\r\n"):
    csv.writer(file := io.StringIO(), delimiter=delimiter, lineterminator=line).writerows(ROWS)
    return file.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        table().encode("utf-8-sig"),
        table(";").encode(),
        table("\t").encode("utf-16"),
        f"sep=;\r\n{table(';')};;\r\n".encode("utf-8-sig"),
        f'Strings, "final", v2;;\r\n\r\n{table(";")}'.encode(),
        f"\n{table(line=chr(13))}".replace("en-US", " en_us ").replace("ü", "u\u0308").encode(),
        """<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" version="2.0" srcLang="en" trgLang="de"><file id="f">
          <unit id="u"><segment><source>Free,</source><target>Für immer;</target></segment><ignorable><source> </source>
          </ignorable>
          <segment><source>forever</source><target>gratis, ja</target></segment></unit></file></xliff>""".encode(),
    ],
    ids=["excel", "semicolons", "unicode text", "sep line", "title", "typed", "xliff 2"],
)
def test_files_as_people_save_them(design, words, data):
    design.call("import_translations", data=b64(data))
    assert read(design, words["Note"], "de")["text"] == "Für immer; gratis, ja"


def test_a_file_that_would_be_misread_is_refused(design, words):
    cases = {
        table().encode("cp1252"): "CSV UTF-8",
        b"PK\3\4": "workbook",
        b'en-US,de\n"Free, forever",a,b': "Row 2",
        b'en-US,de\n"Free, forever","a\nb,c': "quotation marks",
        b'en-US,de\n"Free, forever",a\n"Free, forever",b': "differently",
        b"First,Second\na,b": "tag",
        b"en-US,de\nOther,Anders": "No text matches row 2",
        b"<xliff><file>": "XLIFF",
    }
    for data, cause in cases.items():
        assert cause in design.refused("import_translations", data=b64(data))


def test_any_formatting_and_any_cell_survive_the_round_trip():
    chance = random.Random(8)

    def runs(depth):
        choices = [{"text": "a b"}, {"tag": "br"}, {"tag": "img", "attrs": {"src": "x"}}, {"tag": "b", "text": "c"}]
        return [
            {"tag": "i", "runs": runs(depth - 1)} if depth and chance.random() < 0.3 else chance.choice(choices)
            for _ in range(chance.randint(1, 4))
        ]

    for _ in range(300):
        record = {"runs": runs(3)}
        assert tag_fault(record, tagged(record)) is None
        assert tagged(reworded(record, tagged(record))) == tagged(record)
        cell = "".join(chance.choices(["'", "=", "1", "a", " ", "-", "may", "."], k=chance.randint(0, 4)))
        assert _unguarded(_guarded(cell)) == cell


def test_an_untranslated_text_keeps_its_order_in_a_right_to_left_locale(design):
    design.call("create_artboard", width=200, height=60)
    text = design.call("add_element", type="text", text="+49 30 1234!", fontSize=20)["id"]
    design.call("add_locales", locales=["ar"])
    first, second = (design.picture("get_screenshot", nodeId=text, locale=code).tobytes() for code in ("en", "ar"))
    assert first == second


def test_a_rows_own_id_wins_and_other_columns_are_no_languages(design, words):
    twin = design.call("duplicate_nodes", ids=[words["Note"]])["newIds"][0]
    translate(design, "de", {"id": twin, "text": "Alt"})
    rows = 'node,No,en-US,de,Max,fr,it\ngone,1,"Free, forever",Neu,many,Libre,#NAME?\n'
    rows += f'{twin},2,"Free, forever",Alt,30,,'
    reply = design.call("import_translations", data=b64(rows.encode()))
    assert [read(design, id, "de")["text"] for id in (words["Note"], twin)] == ["Neu", "Alt"]
    assert reply["added"] == ["fr"] and len(reply["warnings"]) == 3


def test_xliff_as_tools_leave_it(design, words):
    def take_in(unit):
        data = f'<xliff trgLang="de"><file>{unit}</file></xliff>'.replace("ID", words["Note"])
        return design.call("import_translations", data=b64(data.encode()))["locales"][0]["stale"]

    take_in('<trans-unit id="ID"><source>Free</source><target state="new">Für\n    immer</target></trans-unit>')
    assert read(design, words["Note"], "de")["text"] == "Für immer"
    segment = (
        '<unit id="ID"><segment state="{}"><source>Free, forever</source><target>Für immer</target></segment></unit>'
    )
    assert (take_in(segment.format("initial")), take_in(segment.format("final"))) == (1, 0)


@pytest.mark.parametrize(("language", "region"), [("ja", "JP"), ("ko", "KR"), ("zh-CN", "SC"), ("zh-TW", "TC")])
def test_a_generic_family_has_the_languages_own_forms_and_a_true_bold(design, language, region):
    def picture(family):
        html = f"""<p lang='{language}' style='width:200px;font:bold 40px/60px {family}'>直骨海</p>"""
        return design.picture("get_screenshot", nodeId=design.call("write_html", html=html)["ids"][0]).tobytes()

    assert picture("sans-serif") == picture(f"Noto Sans CJK {region}") != picture("serif")


def test_only_a_file_that_can_be_downloaded_has_a_link(design, words):
    assert ["url" in design.call("export_translations", format=each) for each in ("xliff", "csv")] == [True, False]


def test_a_language_has_text_styles_of_its_own(design, words):
    def styles(locale):
        names = ["font-size", "font-weight", "line-height", "letter-spacing"]
        found = design.call("get_computed_styles", ids=[words["Note"]], properties=names, locale=locale)["styles"]
        return list(found[words["Note"]].values())

    usual = styles("en")
    translate(
        design, "de", {"id": words["Note"], "fontSize": 10, "fontWeight": 700, "lineHeight": 2, "letterSpacing": 1}
    )
    assert (styles("de"), styles("en"), styles("ar")) == (["10px", "700", "20px", "1px"], usual, usual)
    translate(design, "de", {"id": words["Note"], "fontSize": None})
    assert styles("de")[:2] == ["20px", "700"]
