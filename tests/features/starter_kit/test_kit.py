"""Adding the starter kit to a design, and what its components look like."""

import json
import random

import pytest
from coloraide import Color
from kits import layer, place, words

CONTRASTS = [
    *(("on-accent", behind, 4.5) for behind in ("accent-fill", "accent-hover")),
    *(("accent-text", behind, 4.5) for behind in ("surface", "canvas", "muted", "accent-soft")),
    *((ink, behind, 4.5) for ink in ("text", "text-muted") for behind in ("canvas", "muted", "accent-soft")),
    *((ink, behind, 4.5) for ink in ("success", "warning", "danger") for behind in ("surface", f"{ink}-soft")),
    *(("border-strong", behind, 3) for behind in ("surface", "canvas")),
]


def mains(design):
    document = design.stored.document
    return {document[id]["name"]: id for id in document.ids("component")}


def test_the_kit_is_one_step_on_a_page_of_its_own_and_its_reply_is_enough_to_use_it(design, style):
    design.call("get_canvas_info")
    [home] = design.stored.document.pages()
    person = design.view(page=home)
    kit = design.edit("add_starter_kit", accent="0b6b5d")
    document = design.stored.document
    assert not kit["warnings"] and len(json.dumps(kit)) < 8000
    assert document.pages() == [home, kit["pageId"]] and not document.children(home)
    assert {document.page_of(id) for id in kit["ids"]} == {kit["pageId"]}
    assert "tone=primary|secondary" in kit["components"]["x-button"] and "[head]" in kit["components"]["x-table"]

    tags = [*kit["components"], *kit["icons"].split()]
    assert len(tags) == len(kit["ids"])
    every = person.call("write_html", html=f"<div layer-name='Every'>{''.join(f'<{tag}/>' for tag in tags)}</div>")
    example = design.call("write_html", html=kit["example"])
    assert not every["warnings"] and not example["warnings"]
    assert list(design.stored.document.children(home)) == [*every["ids"], *example["ids"]]
    fill = style(layer(design, example["ids"][0], "Button"), "background-color")
    assert Color(fill).convert("srgb").to_string(hex=True) == "#0b6b5d"

    design.call("delete_nodes", ids=every["ids"])
    assert design.call("lint_design", widths=[390, 768])["findings"] == []


def test_a_second_call_keeps_every_edit_and_restore_brings_back_what_was_deleted(design, style):
    design.call("add_starter_kit")
    made = mains(design)
    design.call("update_styles", nodes=[{"id": made["Button"], "css": {"border-radius": 2}}])
    design.call("rename_nodes", renames=[{"id": made["Button"], "name": "Action"}])
    design.call("rename_variable", name="color/surface", newName="paper")
    design.call("rename_shared_style", name="Heading", newName="Subtitle")
    design.call("delete_nodes", ids=[made["Dialog"]])
    edited = design.records()

    again = design.call("add_starter_kit")
    assert design.records() == edited and again["ids"] == [] and "“Dialog”" in again["warnings"][0]
    assert "x-action" in again["components"] and "<x-action " in again["example"]
    assert "--paper" in again["variables"] and "Subtitle" in again["styles"]
    assert "restore: true" in design.call("write_html", html="<x-dialog>?</x-dialog>")["warnings"][0]

    restored = design.call("add_starter_kit", restore=True)
    assert restored["ids"] == [mains(design)["Dialog"]] and restored["pageId"] == again["pageId"]
    assert restored["variables"] == again["variables"] and restored["styles"] == again["styles"]
    dialog = place(design, "<x-dialog/>")
    assert style(layer(design, dialog, "Action"), "border-radius") == "2px"
    assert style(dialog, "background-color") == "rgb(255, 255, 255)"
    assert style(layer(design, dialog, "heading"), "font-size") == "16px"

    design.call("define_component", name="Badge", html="<b>Mine</b>")
    assert mains(design)["Badge"] == made["Badge"] and words(design, place(design, "<x-badge/>")) == ["Mine"]


def test_what_a_design_has_under_the_kits_names_stays_and_is_named(design, style):
    design.call("set_variables", variables={"color/accent": {"Day": "#aa0000", "Dark": "#aa0000"}, "font/sans": 3})
    design.call("set_variable_mode", mode="Dark")
    design.call("set_shared_styles", text={"Label": {"fontSize": 15}})
    for name in ("Button", "Icon home"):
        design.call("define_component", name=name, html="<b>Mine</b>")
    assert "'font/sans' is a number" in design.refused("add_starter_kit")
    assert "is not a colour" in design.refused("add_starter_kit", accent="red;}")
    design.call("delete_variables", names=["font/sans"])
    before = design.records()

    kit = design.call("add_starter_kit", accent="#00aa00")
    after = design.records()
    assert {id: after[id] for id in before} == before
    names, values, accent = kit["warnings"]
    assert "<x-kit-button>" in names and "“color/accent”, “Label”" in values and "not applied" in accent
    assert words(design, place(design, "<x-button/>")) == ["Mine"]
    assert words(design, place(design, "<x-nav-item/>")) == ["Home"]
    dialog = place(design, "<x-dialog/>")
    assert words(design, dialog)[-2:] == ["Cancel", "Save"]
    assert Color(style(dialog, "background-color")).luminance() < 0.1


def test_a_tag_of_the_kit_points_to_it(design):
    button, other, *_ = design.call("write_html", html="<x-button>Go</x-button><x-gauge>1</x-gauge>")["warnings"]
    assert 'batch {calls: [{tool: "add_starter_kit"}]}' in button and "add_starter_kit" not in other
    assert design.call("list_tools", query="ui kit with ready components")["tools"][0]["name"] == "add_starter_kit"


def test_any_accent_has_enough_contrast_in_both_modes(design):
    design.call("add_starter_kit")
    names = sorted({name for pair in CONTRASTS for name in pair[:2]})
    swatches = "".join(f"<div layer-name='{name}' style='color: var(--color-{name})'>A</div>" for name in names)
    ids = {}
    for mode in ("Light", "Dark"):
        written = design.call("write_html", html=f"<div>{swatches}</div>")
        design.call("set_variable_mode", mode=mode, nodeId=written["ids"][0])
        ids |= {(mode, name): id for name, id in written["named"].items()}
    chance = random.Random(1)
    corners = [f"#{red}{green}{blue}" for red in "0f" for green in "0f" for blue in "0f"]
    for accent in [*corners, "#2759d8", "#777", "#f008", *(f"#{chance.randrange(1 << 24):06x}" for _ in range(30))]:
        design.call("set_variables", variables={"color/accent": accent})
        styles = design.call("get_computed_styles", ids=list(ids.values()), properties=["color"])["styles"]
        shown = {key: Color(styles[id]["color"]).convert("srgb").clip() for key, id in ids.items()}
        assert all(each.alpha() == 1 for each in shown.values())
        for mode in ("Light", "Dark"):
            for ink, behind, least in CONTRASTS:
                assert shown[mode, ink].contrast(shown[mode, behind]) >= least, (accent, mode, ink, behind)


def test_a_table_row_can_be_a_slot_and_keeps_its_own_styles(design, style):
    html = "<style>tr{color:red} [data-late]{color:blue}</style><tr slot-name='default'><td>Empty</td></tr>"
    design.call("define_component", name="Row", props={"late": False}, html=html)
    table = place(design, "<table><tr is='x-row' late><td>One</td><td>Two</td></tr><tr is='x-row'></tr></table>")
    row = layer(design, table, "Row")
    assert words(design, table) == ["One", "Two", "Empty"]
    assert (style(row, "display"), style(row, "color")) == ("table-row", "rgb(0, 0, 255)")


def test_a_kit_from_a_library_is_not_added_again(design):
    design.call("add_starter_kit")
    design.call("publish_library", name="Brand kit")
    user = design.hosted.link(folder=design.folder, document="user.centina")
    user.call("enable_library", library="Brand kit")
    before = user.records()
    kit = user.call("add_starter_kit", accent="red")
    assert user.records() == before and kit["pageId"] is None and "not applied" in kit["warnings"][0]
    assert not user.call("write_html", html=kit["example"])["warnings"]


@pytest.mark.slow
def test_a_pasted_part_of_the_kit_does_not_keep_the_rest_out(design):
    # The call that the server's instructions give.
    [kit] = design.call("batch", calls=[{"tool": "add_starter_kit"}])["results"]
    clip = design.call("copy_nodes", ids=[place(design, "<x-button/>")])["clip"]
    other = design.hosted.link(folder=design.folder, document="other.centina")
    other.call("paste_nodes", clip=clip)
    pasted, pages = mains(other), other.stored.document.pages()

    rest = other.call("add_starter_kit")
    assert rest["pageId"] not in pages
    assert len(rest["ids"]) == len(kit["ids"]) - len(pasted) and mains(other)["Button"] == pasted["Button"]
    assert not other.call("write_html", html=rest["example"])["warnings"]
