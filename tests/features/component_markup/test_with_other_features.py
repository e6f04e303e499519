"""Props and slots in translations, libraries, the clipboard, lint, the hand-off and files."""

import json
import re
import subprocess
from pathlib import Path

import pytest
from kits import BUTTON, CARD, DIALOG, define, layer, place, words
from reference import assert_alike, drawn
from web_host import b64, image_bytes

from centina_lab.core.history.merging_files import merge_files
from centina_lab.core.model.derived import complete
from centina_lab.core.store.file import decode

DUE = "<x-stat-card tone=alert title=Due badge><p>Body</p></x-stat-card>"
PICTURE = f"data:image/png;base64,{b64(image_bytes())}"


@pytest.fixture
def other(design):
    return design.hosted.link(folder=design.folder, document="other.centina")


def german(design, id):
    return design.node(id).get("translations", {}).get("de", {}).get("text")


def test_text_props_and_content_are_translated(design):
    main = define(design, CARD)
    plain, due = place(design, "<x-stat-card/>"), place(design, DUE)
    design.call("add_locales", locales=["de"])
    design.call("update_prop", nodeId=main, prop="title", default="Heading")
    ids = [layer(design, main, "title"), layer(design, due, "title"), layer(design, due, "Body")]
    sheet = design.call("export_translations", path="words.csv")["path"]
    with open(sheet, encoding="utf-8") as file:
        listed = file.read()
    assert all(id in listed for id in ids)
    texts = ["Kopf", "Fällig", "Inhalt"]
    design.edit(
        "set_translations",
        locale="de",
        translations=[{"id": id, "text": text} for id, text in zip(ids, texts, strict=True)],
    )
    assert [german(design, id) for id in (*ids, layer(design, plain, "title"))] == [*texts, "Kopf"]
    design.call("set_props", instances=[{"id": plain, "props": {"title": "Other"}}])
    assert german(design, layer(design, plain, "title")) is None


def test_attributes_from_props_are_translated_through_xliff(design):
    html = "<p><input layer-name=Input data-prop-placeholder=hint><img layer-name=Face data-prop-alt=who><img alt=Logo>"
    main = define(design, {"name": "Field", "props": {"hint": "Search", "who": "A face"}, "html": html})
    plain, own = place(design, "<x-field/>"), place(design, "<x-field hint=Name />")
    design.call("add_locales", locales=["de"])

    def in_german(id):
        code = design.call("get_component", nodeId=id, locale="de")["code"]
        return re.findall(r'(?:placeholder|alt)="(.*?)"', code)

    design.edit("set_translations", locale="de", translations=[{"id": layer(design, main, "Input"), "text": "Suche"}])
    assert (in_german(plain), in_german(own)) == (["Suche", "A face", "Logo"], ["Name", "A face", "Logo"])
    file = Path(design.call("export_translations", path="words.xlf")["path"])
    sheet = file.read_text(encoding="utf-8")
    assert "Logo" not in sheet
    for source, target in (("Name", "Vorname"), ("A face", "Gesicht")):
        sheet = sheet.replace(f"<source>{source}</source>", f"<source>{source}</source><target>{target}</target>")
    file.write_text(sheet, encoding="utf-8")
    design.edit("import_translations", path="words.xlf")
    assert (in_german(plain), in_german(own)) == (["Suche", "Gesicht", "Logo"], ["Vorname", "Gesicht", "Logo"])


def test_words_beyond_a_layers_one_string_are_named(design):
    html = """<div><button layer-name=Go data-prop=label data-prop-aria-label=hint></button>
        <input layer-name=Box placeholder=Find data-prop-aria-label=hint>
        <input layer-name=One data-prop-placeholder=hint>"""
    define(design, {"name": "Search", "props": {"label": "Go", "hint": "Search the site"}, "html": html})
    design.call("add_locales", locales=["de"])
    for reply in (design.call("export_translations"), design.call("translate_locales")):
        [warning] = reply["warnings"]
        assert "the aria-label of “Go”, the aria-label of “Box”." in warning


def test_a_library_carries_props_slots_and_swaps(design, other, style):
    define(design, CARD, BUTTON, DIALOG, *({"name": name, "html": f"<i>{name}</i>"} for name in ("Tick", "Cross")))
    define(design, {"name": "Row", "props": {"icon": "Tick"}, "html": "<p><x-tick data-prop=icon /></p>"})
    html = "<style>[data-on] x-row{color:red}</style><div><x-row icon=cross /><img data-prop=photo></div>"
    define(design, {"name": "List", "props": {"on": False, "photo": PICTURE}, "html": html})
    name = f"Kit {design.folder.name}"
    design.call("publish_library", name=name)
    other.edit("enable_library", library=name)
    frame = place(other, "<div><x-dialog heading=Hi danger><p>Mine</p></x-dialog><x-list on /></div>")
    assert words(other, frame) == ["Hi", "Mine", "OK", "Cross"]
    assert other.node(layer(other, frame, "Row"))["textStyle"]["color"] == "#ff0000"
    assert len(other.call("list_assets")["assets"]) == 1

    define(design, {**DIALOG, "html": DIALOG["html"].replace("<section>", "<section><p>Top</p>")})
    design.call("update_prop", nodeId=define(design, BUTTON), prop="label", name="words")
    design.call("update_prop", nodeId=design.call("get_components")["components"][2]["id"], prop="heading", name="head")
    design.call("publish_library")
    other.edit("update_library", library=name)
    assert words(other, frame) == ["Top", "Hi", "Mine", "OK", "Cross"]
    other.edit("disable_library", library=name)
    assert words(other, frame) == ["Top", "Hi", "Mine", "OK", "Cross"]


def test_a_package_carries_props_and_slots(design, other):
    define(design, CARD, BUTTON, DIALOG)
    design.call("export_design_system", path="kit")
    other.edit("import_design_system", path="kit")
    described = [
        [(each["props"], each["slots"]) for each in link.call("get_components")["components"]]
        for link in (design, other)
    ]
    assert described[0] == described[1]
    dialog = place(other, "<x-dialog heading=Hi danger><p>Mine</p></x-dialog>")
    assert other.node(layer(other, dialog, "Action"))["textStyle"]["color"] == "#ff0000"
    other.call("import_design_system", path="kit")
    assert words(other, dialog) == ["Hi", "Mine", "OK"]


def paste(design, other, *ids):
    return other.edit("paste_nodes", clip=design.call("copy_nodes", ids=ids)["clip"])


def component_names(design):
    return [each["name"] for each in design.call("get_components")["components"]]


def test_a_paste_into_another_document_brings_the_components(design, other):
    design.call("set_variables", variables={"danger": "#0000ff"})
    define(design, {**CARD, "html": CARD["html"].replace("red", "var(--danger)")}, BUTTON, DIALOG)
    define(other, {"name": "Button", "html": "<b>Another</b>"})
    dialog = place(design, "<x-dialog heading=Hi danger><p>Mine</p></x-dialog>")
    design.call("update_styles", nodes=[{"id": layer(design, dialog, "title"), "textStyle": {"fontSize": 9}}])
    reply = paste(design, other, dialog)
    assert "Pasted components" in reply["warnings"][0]
    assert_alike(drawn(other, reply["ids"][0]), drawn(design, dialog))
    assert other.node(reply["ids"][0])["props"] == design.node(dialog)["props"]
    assert "warnings" not in paste(design, other, dialog)
    assert component_names(other) == ["Button", "Button 2", "Dialog", "Stat card"]
    assert_alike(drawn(other, place(other, DUE)), drawn(design, place(design, DUE)))


def test_a_pasted_main_stays_a_main_where_it_is_new(design, other):
    main = define(design, CARD)
    design.call("show_option", nodeId=main, props={"tone": "alert"})
    ids = paste(design, other, main, place(design, DUE))["ids"]
    assert_alike(drawn(other, ids[0]), drawn(design, main))
    assert (other.node(ids[0])["props"], other.node(ids[1])["componentId"]) == (design.node(main)["props"], ids[0])
    assert words(other, ids[1]) == ["Due", "New", "Body"]
    [again] = paste(design, other, main)["ids"]
    assert "props" not in other.node(again) and component_names(other) == ["Stat card"]


@pytest.mark.slow
def test_a_paste_uses_the_kit_that_both_documents_have(design, other):
    for each in (design, other):
        each.call("add_starter_kit")
    names = component_names(other)
    card = place(design, "<x-card><x-button>Go</x-button></x-card>")
    reply = paste(design, other, card)
    assert (other.node(reply["ids"][0])["type"], component_names(other)) == ("instance", names)
    assert words(other, reply["ids"][0]) == words(design, card)


def test_a_library_takes_the_place_of_its_pasted_component_and_says_so(design, other):
    define(design, CARD)
    name = f"Kit {design.folder.name}"
    design.call("publish_library", name=name)
    other.call("enable_library", library=name)
    third = design.hosted.link(folder=design.folder, document="third.centina")
    [id] = paste(other, third, place(other, DUE))["ids"]
    place(third, "<p>Added</p>", targetId=third.node(id)["componentId"])
    [warning] = third.edit("enable_library", library=name)["warnings"]
    assert "pasted copy of “Stat card”" in warning and words(third, id) == ["Due", "New", "Body"]


def test_a_clip_without_its_components_says_so(design, other):
    define(design, CARD)
    clip = json.loads(design.call("copy_nodes", ids=[place(design, DUE)])["clip"])
    reply = other.edit("paste_nodes", clip=json.dumps({**clip, "components": {}}))
    assert "ordinary layers" in reply["warnings"][0] and words(other, reply["ids"][0]) == ["Due", "New", "Body"]


def test_a_cut_and_a_paste_keep_the_content(design):
    define(design, CARD)
    id = place(design, DUE)
    clip = design.call("copy_nodes", ids=[id])["clip"]
    design.call("delete_nodes", ids=[id])
    assert design.edit("paste_nodes", clip=clip)["ids"] == [id]
    assert words(design, id) == ["Due", "New", "Body"]


def test_the_html_of_an_instance_imports_as_it_looks(design):
    define(design, CARD, BUTTON, DIALOG)
    id = place(design, f"<div style='width:400px'>{DUE}<x-dialog danger>Words</x-dialog></div>")
    copy = place(design, design.call("get_component", nodeId=id)["code"])
    assert_alike(drawn(design, copy), drawn(design, id))


def test_lint_leaves_an_empty_slot_and_an_unset_picture_alone(design):
    html = "<div><img data-prop=photo data-if=photo alt=''><div><slot></slot></div><p>Words</p></div>"
    define(design, {"name": "Tile", "props": {"photo": ""}, "html": html})
    place(design, "<x-tile/>")
    assert design.call("lint_design")["findings"] == []


def test_the_hand_off_names_props_and_options(design):
    main = define(design, CARD)
    id = place(design, "<x-stat-card/>")
    person = design.view()
    person.call("set_props", instances=[{"id": id, "props": {"tone": "alert"}}])
    person.call("show_option", nodeId=main, props={"tone": "alert"})
    person.call("update_styles", nodes=[{"id": layer(design, main, "title"), "textStyle": {"color": "#0000ff"}}])
    report = design.call("get_visual_changes")
    assert "`prop tone`" in report and "`alert`" in report
    assert "With `tone=alert`, `color`: `#ff0000` → `#0000ff`" in report


def test_a_picture_in_a_prop_is_an_asset_in_use(design):
    define(design, {"name": "Face", "props": {"photo": "", "on": False}, "html": "<p><img data-prop=photo data-if=on>"})
    id = place(design, f"<x-face photo='{PICTURE}' />")
    assert len(design.call("copy_nodes", ids=[id])["clip"].split('"data":')) == 2


def test_git_merges_content_that_two_clones_put_in_one_slot(design, tmp_path):
    define(design, CARD)
    id = place(design, DUE)
    files = [tmp_path / name for name in ("base", "ours", "theirs")]
    files[0].write_bytes(design.saved())
    for file in files[1:]:
        clone = design.hosted.link(folder=design.hosted.new_folder(), document="design.centina")
        clone.path.write_bytes(files[0].read_bytes())
        clone.call("write_html", html=f"<p>{file.name}</p>", targetId=id)
        file.write_bytes(clone.saved())
    subprocess.run(["git", "merge-file", "--union", files[1], files[0], files[2]], check=True)
    merged = complete(decode(files[1].read_bytes(), "ours")[1])
    assert {merged[each].get("text") for each in merged.subtree(id)} >= {"Due", "Body", "ours", "theirs"}


def test_a_merge_names_the_instance_whose_prop_the_other_side_removed(design):
    main = define(design, CARD)
    id = place(design, "<x-stat-card layer-name=Mine />")
    base = design.saved()
    design.call("remove_prop", nodeId=main, prop="title")
    removed = design.saved()
    design.call("undo")
    design.call("set_props", instances=[{"id": id, "props": {"title": "Due"}}])
    for sides in ((removed, design.saved()), (design.saved(), removed)):
        [warning] = merge_files(base, *sides, "design.centina").warnings
        assert "'title'" in warning and "Mine" in warning


def test_a_file_with_content_in_nested_slots_opens_as_it_was(design):
    define(design, CARD, BUTTON, DIALOG)
    id = place(design, f"<x-dialog>{DUE}</x-dialog>")
    assert complete(decode(design.saved(), "design")[1]).records == design.stored.document.records
    found = [design.call("find_nodes", textValue=text)["nodes"] for text in ("Due", "Body")]
    assert [[each["id"] for each in nodes] for nodes in found] == [
        [layer(design, layer(design, id, "Stat card"), "title")],
        [layer(design, id, "Body")],
    ]
