"""Props, options and slots, as the tools change them."""

import pytest
from kits import BUTTON, CARD, DIALOG, define, layer, place, words

RED, BLUE, BLACK = "rgb(255, 0, 0)", "rgb(0, 0, 255)", "rgb(0, 0, 0)"


@pytest.fixture
def main(design):
    return define(design, CARD)


@pytest.fixture
def cards(design, main):
    """A plain card, and an alert one with content."""
    html = "<div><x-stat-card layer-name=A /><x-stat-card layer-name=B tone=alert badge title=Due><p>Body"
    named = design.call("write_html", html=html)["named"]
    return named["A"], named["B"]


@pytest.fixture
def color(design, style):
    return lambda id: style(layer(design, id, "title"), "color")


def paint(design, id, color, **args):
    return design.edit("update_styles", nodes=[{"id": id, "textStyle": {"color": color}}], **args)


def test_props_are_set_and_reset(design, main, color):
    reply = design.edit("create_instance", componentKey="x-stat-card", props={"Tone": "alert", "title": 42})
    id = reply["id"]
    assert (reply["props"], color(id)) == ({"tone": "alert", "title": "42", "badge": False}, RED)
    design.edit("set_props", instances=[{"id": id, "props": {"tone": None, "badge": True}}])
    assert (words(design, id), color(id)) == (["42", "New", "Nothing yet"], BLACK)
    assert 'title="42" badge=true' in design.call("get_tree_summary", nodeId=id)
    assert "tone, title, badge" in design.refused("set_props", instances=[{"id": id, "props": {"size": "s"}}])
    assert "plain, alert" in design.refused("create_instance", componentId=main, props={"tone": "loud"})
    assert "not an instance" in design.refused("set_props", instances=[{"id": main, "props": {}}])


def test_editing_a_bound_layer_sets_the_prop(design, cards):
    define(design, BUTTON, DIALOG)
    dialog = place(design, "<x-dialog/>")
    texts = [
        {"id": layer(design, cards[0], "title"), "text": "Typed"},
        {"id": layer(design, dialog, "Action"), "text": "Go"},
    ]
    design.edit("set_text_content", texts=texts)
    design.edit("set_visibility", ids=[layer(design, cards[0], "Badge")], visible=True)
    assert design.node(cards[0])["props"] == {"tone": "plain", "title": "Typed", "badge": True}
    assert design.node(dialog)["props"]["action"] == "Go"
    assert design.node(cards[0])["overrides"] == design.node(dialog)["overrides"] == []


def test_a_new_value_shows_through_formatting_done_by_hand(design, cards):
    title = layer(design, cards[0], "title")
    design.call("update_nodes", nodes=[{"id": title, "runs": [{"tag": "i", "text": "Title"}]}])
    assert design.node(title)["runs"] == [{"tag": "i", "text": "Title"}]
    design.edit("set_props", instances=[{"id": cards[0], "props": {"title": "Other"}}])
    assert words(design, cards[0])[0] == "Other"


def test_editing_a_bound_layer_of_the_main_sets_the_default(design, main, cards):
    design.edit("set_text_content", texts=[{"id": layer(design, main, "title"), "text": "Heading"}])
    assert design.node(main)["props"]["title"]["default"] == "Heading"
    assert [words(design, each)[0] for each in cards] == ["Heading", "Due"]


def test_edits_to_a_main_go_to_the_option_that_it_shows(design, main, cards, color, style):
    design.edit("show_option", nodeId=main, props={"tone": "alert"})
    assert color(main) == RED
    paint(design, layer(design, main, "title"), "blue")
    design.edit("update_styles", nodes=[{"id": main, "layout": {"padding": 4}}])
    assert [color(each) for each in (main, *cards)] == [BLUE, BLACK, BLUE]
    assert [style(each, "padding-top") for each in cards] == ["16px", "4px"]
    assert design.node(main)["options"] == {"tone=alert": ["layout.padding"]}
    design.edit("show_option", nodeId=main, props={"tone": "alert", "badge": True})
    paint(design, layer(design, main, "title"), "red")
    assert list(design.node(layer(design, main, "title"))["options"]) == ["tone=alert", "badge=true&tone=alert"]
    assert design.edit("reset_option", ids=[main])["reset"] == 1
    design.edit("show_option", nodeId=main)
    assert [color(each) for each in (main, *cards)] == [BLACK, BLACK, BLUE]


def test_an_option_follows_the_parts_of_a_field_that_it_leaves_alone(design, style):
    html = "<style>p{border:1px solid black} [data-on]{border-color:red}</style><p>A</p>"
    main = define(design, {"name": "Tag", "props": {"on": False}, "html": html})
    id = place(design, "<x-tag on/>")
    design.edit("update_styles", nodes=[{"id": main, "style": {"border": {"width": 5}}}])
    assert (style(id, "border-top-width"), style(id, "border-top-color")) == ("5px", RED)


def test_an_option_is_edited_at_a_breakpoint(design, main, cards):
    design.call("show_option", nodeId=main, props={"tone": "alert"})
    paint(design, layer(design, main, "title"), "blue", breakpoint="Phone")
    assert ["variants" in design.node(layer(design, each, "title")) for each in cards] == [False, True]
    assert design.node(layer(design, cards[1], "title"))["textStyle"]["color"] == "#ff0000"


def test_hiding_a_bound_layer_at_a_breakpoint_leaves_its_prop(design, cards):
    design.edit("set_visibility", ids=[layer(design, cards[1], "Badge")], visible=False, breakpoint="Phone")
    assert design.node(cards[1])["props"]["badge"] is True


def test_the_grid_shows_and_edits_every_option(design, main, cards, color):
    grid = design.edit("show_option_grid", nodeId=main)["id"]
    assert design.call("show_option_grid", nodeId=main)["id"] == grid
    sample = layer(design, layer(design, grid, "tone: alert"), "Stat card")
    paint(design, layer(design, sample, "title"), "blue")
    assert [color(each) for each in (sample, main, *cards)] == [BLUE, BLACK, BLACK, BLUE]
    assert design.node(sample)["overrides"] == []
    design.edit("update_prop", nodeId=main, prop="tone", options=["plain", "alert", "ok"])
    assert len(design.node(grid)["children"]) == 6


def test_a_component_is_built_by_hand(design, write):
    ids = write("<div layer-name=Tile><h2 layer-name=Head>Hello</h2><div layer-name=Body></div></div>")
    design.call("create_component", nodeId=ids["Tile"])
    design.edit("add_prop", nodeId=ids["Head"], name="title", type="text", bind=True)
    design.edit("add_prop", nodeId=ids["Tile"], name="kind", type="choice", options=["full", "bare"])
    design.edit("bind_prop", nodeId=ids["Head"], prop="!kind=bare")
    reply = design.edit("set_slot", nodeId=ids["Body"])
    assert (reply["props"]["title"]["default"], reply["slots"]) == ("Hello", ["default"])
    assert words(design, place(design, "<x-tile title=Hi>Text</x-tile>")) == ["Hi", "Text"]
    bare = place(design, "<x-tile kind=bare/>".replace("bare", "'bare'"))
    assert words(design, bare) == []
    design.edit("bind_prop", nodeId=ids["Head"], prop=None)
    assert words(design, bare) == ["Hello"]
    assert "cannot take text" in design.refused("bind_prop", nodeId=ids["Body"], prop="title")
    assert "cannot be a slot" in design.refused("set_slot", nodeId=ids["Head"], name="head")
    assert "already" in design.refused("add_prop", nodeId=ids["Tile"], name="Title", type="switch")


def test_instances_follow_a_rename(design, main, cards, color):
    define(design, BUTTON, DIALOG)
    dialog = place(design, "<x-dialog heading=Hi />")
    design.call("set_props", instances=[{"id": layer(design, dialog, "Card"), "props": {"tone": "alert"}}])
    design.edit("update_prop", nodeId=main, prop="tone", name="kind", renameOptions={"alert": "16:9 & more"}, index=2)
    design.edit("update_prop", nodeId=main, prop="title", name="heading")
    assert list(design.node(cards[1])["props"].items()) == [
        ("heading", "Due"),
        ("badge", True),
        ("kind", "16:9 & more"),
    ]
    assert (color(cards[1]), color(dialog), words(design, dialog)[0]) == (RED, RED, "Hi")


def test_a_prop_changes_its_type_and_its_default(design, main, cards, color):
    design.edit("update_prop", nodeId=main, prop="tone", type="switch")
    design.edit("update_prop", nodeId=main, prop="badge", type="choice", renameOptions={"false": "no", "true": "yes"})
    assert design.node(cards[1])["props"] == {"tone": True, "title": "Due", "badge": "yes"}
    assert (color(cards[1]), words(design, cards[1])) == (RED, ["Due", "New", "Body"])
    design.edit("update_prop", nodeId=main, prop="tone", default=True)
    assert (color(main), color(cards[0])) == (RED, RED)


def test_a_removal_names_the_instances_that_lose_a_value(design, main, cards, color):
    [warning] = design.edit("update_prop", nodeId=main, prop="tone", options=["plain"])["warnings"]
    assert "“B”" in warning and color(cards[1]) == BLACK
    for prop in ("title", "badge", "tone"):
        design.edit("remove_prop", nodeId=main, prop=prop)
    assert words(design, cards[1]) == ["Title", "Body"]
    assert not [
        name
        for record in design.records().values()
        for name in record
        if name.startswith(("props.", "options.", "fromProp."))
    ]


def test_the_usual_tools_work_in_a_slot(design, cards, write):
    card, slot = cards[0], design.node(cards[0])["slots"]["default"]
    one = write("<p layer-name=One>One</p>")["One"]
    design.edit("move_nodes", moves=[{"id": one, "parentId": card}])
    assert words(design, card) == ["Title", "One"]
    [two] = design.edit("duplicate_nodes", ids=[one])["ids"]
    design.edit("set_text_content", texts=[{"id": two, "text": "Two"}])
    design.edit("move_nodes", moves=[{"id": two, "before": one}])
    group = design.edit("group_nodes", ids=[one, two])["id"]
    design.edit("paste_nodes", clip=design.call("copy_nodes", ids=[cards[1]])["clip"], parentId=slot)
    design.edit("ungroup_nodes", ids=[group])
    assert words(design, card) == ["Title", "Two", "One", "Due", "New", "Body"]
    [copy] = design.edit("duplicate_nodes", ids=[card])["ids"]
    design.edit("delete_nodes", ids=design.node(slot)["children"])
    assert words(design, card) == ["Title", "Nothing yet"]
    design.edit("write_html", html="<p>New</p>", targetId=slot, mode="replace")
    assert (words(design, card), len(words(design, copy))) == (["Title", "New"], 6)
    assert "only in its slots" in design.refused(
        "move_nodes", moves=[{"id": copy, "after": layer(design, card, "title")}]
    )


def test_a_note_on_a_fallback_passes_to_its_slot(design, cards):
    design.call("annotate", notes=[{"node": layer(design, cards[0], "Nothing yet"), "text": "Fill this"}])
    design.edit("write_html", html="<p>Filled</p>", targetId=cards[0])
    [note] = (each for each in design.records().values() if each["kind"] == "annotation")
    assert note["node"] == design.node(cards[0])["slots"]["default"]


@pytest.mark.parametrize("how", ["detach", "delete the main"])
def test_content_outlasts_its_instance(design, main, cards, color, how):
    define(design, BUTTON, DIALOG)
    dialog = place(design, "<x-dialog heading=Hi><x-stat-card><p>Deep</p></x-stat-card></x-dialog>")
    body, before = layer(design, cards[1], "Body"), words(design, dialog)
    if how == "detach":
        design.edit("detach_instance", ids=[cards[1], dialog])
    else:
        design.edit("delete_nodes", ids=[main])
    assert (words(design, cards[1]), color(cards[1]), words(design, dialog)) == (["Due", "New", "Body"], RED, before)
    assert layer(design, cards[1], "Body") == body


@pytest.mark.parametrize("tool", ["set_slot", "delete_nodes"])
def test_content_moves_out_when_its_slot_goes(design, main, cards, tool):
    slot = layer(design, main, "Content")
    reply = design.edit(tool, **({"ids": [slot]} if tool == "delete_nodes" else {"nodeId": slot, "name": None}))
    frame = design.node(cards[1])["parentId"]
    assert design.node(design.node(frame)["children"][2])["text"] == "Body"
    assert "beside the instance" in reply["warnings"][0]


def test_instances_keep_their_look_when_a_nested_instance_is_detached(design, main, color):
    define(design, BUTTON)
    dialog = define(design, DIALOG)
    first, second = (place(design, f"<x-dialog {props}>Body</x-dialog>") for props in ("heading=Hi danger", ""))
    design.call("set_props", instances=[{"id": layer(design, second, "Card"), "props": {"tone": "alert"}}])
    design.edit("detach_instance", ids=[layer(design, dialog, "Card")])
    assert "no longer change it" in design.edit("detach_instance", ids=[layer(design, dialog, "Action")])["warnings"][0]
    design.call("set_props", instances=[{"id": first, "props": {"action": "Go"}}])
    assert (words(design, first), color(first), color(second)) == (["Hi", "Body", "Go"], BLACK, RED)
    assert design.node(layer(design, first, "Action"))["textStyle"]["color"] == "#ff0000"


def test_a_swap_keeps_the_props_and_the_content_that_fit(design, cards):
    html = "<div><slot></slot><h3 data-prop=title></h3></div>"
    other = define(design, {"name": "Other", "props": {"title": "?"}, "html": html})
    warnings = design.edit("swap_instance", ids=[cards[1]], componentId=other)["warnings"]
    assert words(design, cards[1]) == ["Body", "Due"]
    assert len(warnings) == 2 and "'tone'" in "".join(warnings)


def test_an_undo_keeps_a_slot_or_an_instance_that_someone_has_filled(design, main):
    id = design.call("create_instance", componentId=main)["id"]
    design.another(name="Other", actor_id="other").call("write_html", html="<p>Theirs</p>", targetId=id)
    assert design.call("undo")["conflicts"]
    assert words(design, id) == ["Title", "Theirs"]


def test_a_branch_merges_props_options_and_content(design, main, cards, color):
    design.call("create_branch", name="Idea")
    design.call("update_prop", nodeId=main, prop="tone", options=["plain", "alert", "ok"])
    design.call("set_props", instances=[{"id": cards[0], "props": {"tone": "ok"}}])
    design.call("write_html", html="<p>Branch</p>", targetId=cards[0])
    design.call("switch_branch", name="main")
    design.call("add_prop", nodeId=main, name="wide", type="switch")
    design.call("show_option", nodeId=main, props={"tone": "alert"})
    paint(design, layer(design, main, "title"), "blue")
    assert design.call("merge_branch", name="Idea")["merged"]
    assert design.node(cards[0])["props"] == {"tone": "ok", "title": "Title", "badge": False, "wide": False}
    assert (words(design, cards[0]), color(cards[1])) == (["Title", "Branch"], BLUE)


def test_a_value_follows_a_rename_that_was_made_on_a_branch(design, main, cards, color):
    design.call("create_branch", name="Idea")
    design.call("update_prop", nodeId=main, prop="tone", name="kind", renameOptions={"alert": "danger"})
    design.call("switch_branch", name="main")
    design.call("set_props", instances=[{"id": cards[0], "props": {"tone": "alert"}}])
    assert design.call("merge_branch", name="Idea")["merged"]
    assert (design.node(cards[0])["props"]["kind"], color(cards[0])) == ("danger", RED)


def test_variables_in_options_follow_a_rename_and_a_deletion(design, color):
    design.call("set_variables", variables={"danger": "#ff0000", "ink": "#0000ff"})
    html = CARD["html"].replace("color:red}", "color:var(--danger)} h2{color:var(--ink)}")
    main = define(design, {**CARD, "html": html})
    cards = [place(design, f"<x-stat-card tone={tone} title='var(--ink)' />") for tone in ("plain", "alert")]
    design.call("show_option", nodeId=main, props={"tone": "alert"})
    for name in ("danger", "ink"):
        design.edit("rename_variable", name=name, newName=f"{name}2")
    assert [color(each) for each in cards] == [BLUE, RED]
    design.edit("delete_variables", names=["danger2", "ink2"], force=True)
    assert ([color(each) for each in cards], words(design, cards[0])[0]) == ([BLUE, RED], "var(--ink)")


def test_a_variable_takes_the_place_of_a_prop_or_holds_in_one_option(design, main, cards):
    design.call("set_variables", variables={"label": "Label"})
    reply = design.edit("bind_variable", ids=[layer(design, main, "title")], field="text", variable="label")
    assert "no longer follows the prop" in reply["warnings"][0]
    design.call("set_props", instances=[{"id": cards[0], "props": {"badge": True}}])
    design.call("show_option", nodeId=main, props={"tone": "alert"})
    design.edit("bind_variable", ids=[layer(design, main, "Badge")], field="text", variable="label")
    design.edit("set_variables", variables={"label": "Other"})
    assert [words(design, each)[:2] for each in cards] == [["Other", "New"], ["Other", "Other"]]


@pytest.mark.parametrize(("css", "cells"), [("", 2), ("[type=submit] { color: red }", 4)])
def test_the_grid_leaves_out_a_choice_that_changes_no_look(design, css, cells):
    props = {"type": ["button", "submit"], "tone": ["plain", "still to be drawn"]}
    html = f"<style>{css}</style><button data-prop-type='type'>Go</button>"
    [main] = design.call("define_component", name="Action", props=props, html=html)["ids"]
    assert len(design.node(design.call("show_option_grid", nodeId=main)["id"])["children"]) == cells
