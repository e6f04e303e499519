"""Sheets and XLIFF as other programs write them."""

import pytest
from web_host import b64

GERMAN = "<1>Jeden</1> Tag planen\nSofort"


@pytest.fixture
def text(design, write):
    return write("<div><p layer-name=T>Plan <b>every</b> day<br>Now</p></div>")["T"]


def old(source, target):
    unit = f'<trans-unit id="a"><source>{source}</source><target state="translated">{target}</target></trans-unit>'
    return b64(f'<xliff version="1.2"><file target-language="de"><body>{unit}</body></file></xliff>'.encode())


def new(content):
    return b64(f'<xliff version="2.0" trgLang="de"><file><unit id="a">{content}</unit></file></xliff>'.encode())


def segment(source, target, attributes=""):
    return f'<segment state="final"><source>{source}</source><target {attributes}>{target}</target></segment>'


def translation(design, id, code="de"):
    return design.records()[id].get(f"translations.{code}", {}).get("text")


@pytest.mark.parametrize(
    ("start", "end", "line"),
    [
        ('<x ctype="x-b"/>', '<x ctype="x-b"/>', '<x ctype="lb"/>'),
        ('<x id="START_BOLD_TEXT" ctype="x-b"/>', '<x id="CLOSE_BOLD_TEXT" ctype="x-b"/>', '<x id="LINE_BREAK"/>'),
        ('<bpt id="7">&lt;b></bpt>', '<ept id="7">&lt;/b></ept>', '<ph id="8">&lt;br/></ph>'),
        ('<bx id="1" rid="r"/>', '<ex id="2" rid="r"/>', '<x id="3" ctype="lb"/>'),
        ('<mrk><g id="bold">', "</g></mrk>", '<x id="1" equiv-text="&lt;br>"/>'),
        ('<sc id="s"/>', '<ec startRef="s"/>', '<ph id="1" type="fmt" subType="xlf:lb"/>'),
        ('<pc id="4">', "</pc>", '<cp hex="000A"/>'),
    ],
)
def test_bold_and_breaks_are_kept_however_they_are_marked(design, text, start, end, line):
    source, target = f"Plan {start}every{end} day{line}Now", f"{start}Jeden{end} Tag planen{line}Sofort"
    data = new(segment(source, target)) if start[1:3] in ("sc", "pc") else old(source, target)
    assert design.call("import_translations", data=data)["warnings"] == []
    assert translation(design, text) == GERMAN


def test_segments_come_in_the_order_of_their_targets(design, text):
    first = segment('Plan <sc id="1"/>every<ec startRef="1"/> day', '<pc id="1">jeden</pc> Tag', 'order="3"')
    space = "<ignorable><source> </source></ignorable>"
    design.call("import_translations", data=new(first + space + segment("Now", "Ab jetzt", 'order="1"')))
    assert translation(design, text) == "Ab jetzt <1>jeden</1> Tag"


@pytest.mark.parametrize("rest", ["", "<target/>", '<target state="initial"> Now</target>'])
def test_a_half_translated_unit_is_not_taken_for_done(design, text, rest):
    first = segment('Plan <pc id="1">every</pc> day', "Jeden Tag planen")
    data = new(f"{first}<segment><source> Now</source>{rest}</segment>")
    assert "Only a part of unit a" in design.refused("import_translations", data=data)


def test_tags_that_the_design_lacks_are_dropped_with_a_warning(design, text):
    source = '<g id="1">Plan</g> <g id="2">every</g> day Now'
    reply = design.call("import_translations", data=old(source, '<g id="2">Jeden</g> Tag <g id="1">planen</g>'))
    assert translation(design, text) == "<1>Jeden</1> Tag planen"
    assert "formatting of unit a" in reply["warnings"][0]


def test_columns_may_be_headed_by_the_names_of_languages(design, write):
    id = write("<div><p layer-name=T>Water</p></div>")["T"]
    codes = {"German": "de", "français": "fr", "Portuguese (Brazil)": "pt-BR", "English (UK)": "en-GB"}
    codes |= {"Simplified Chinese": "zh-Hans", "Italian (it-CH)": "it-CH", "Lao": "lo"}
    sheet = f"English,{','.join(codes)}\nWater,{','.join(f'in {code}' for code in codes.values())}"
    assert design.call("import_translations", data=b64(sheet.encode()))["warnings"] == []
    assert [translation(design, id, code) for code in codes.values()] == [f"in {code}" for code in codes.values()]


@pytest.mark.parametrize(
    ("sheet", "cause"), [("en,de\n", "only its header"), ("English,German\nWater,\n", "Fill in some translations")]
)
def test_a_sheet_without_translations_is_refused_for_that(design, text, sheet, cause):
    assert cause in design.refused("import_translations", data=b64(sheet.encode()))
    (design.folder / "in.csv").write_text("en,de\n")
    assert "only its header" in design.refused("import_translations", path="in.csv")


def test_an_empty_segment_in_version_1_is_not_taken_for_done(design, text):
    source = 'Plan <g id="1">every</g> day<x ctype="lb"/>Now'
    first = '<mrk mtype="seg" mid="1"><g id="1">Jeden</g> Tag planen</mrk><x ctype="lb"/>'
    half = old(source, f'{first}<mrk mtype="seg" mid="2"/>')
    assert "Only a part of unit a" in design.refused("import_translations", data=half)
    design.call("import_translations", data=old(source, f'{first}<mrk mtype="seg" mid="2">Sofort</mrk>'))
    assert translation(design, text) == GERMAN


def test_two_rows_without_the_formatting_may_not_disagree(design, text):
    sheet = "en,de\nPlan every day Now,Eins\nPlan every day Now,Zwei"
    assert "differently" in design.refused("import_translations", data=b64(sheet.encode()))
