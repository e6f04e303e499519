"""Props and slots in translations, libraries, the clipboard, lint, the hand-off and files."""

import subprocess

import pytest
from kits import BUTTON, CARD, DIALOG, define, layer, place, words
from reference import assert_alike, drawn
from web_host import b64, image_bytes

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


def test_a_paste_into_another_document_looks_the_same(design, other):
    main = define(design, CARD)
    design.call("show_option", nodeId=main, props={"tone": "alert"})
    for id in (place(design, DUE), main):
        [copy] = other.edit("paste_nodes", clip=design.call("copy_nodes", ids=[id])["clip"])["ids"]
        assert_alike(drawn(other, copy), drawn(design, id))
    assert not [
        name
        for record in other.records().values()
        for name in record
        if name.startswith(("slot", "options", "fromProp", "props"))
    ]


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
