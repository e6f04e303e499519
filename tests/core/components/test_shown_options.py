"""Edits to a main while someone else chooses the option that it shows."""

import pytest
from kits import CARD, define, layer, place, words

BLUE, RED = "#0000ff", "#ff0000"
ALERT = {"tone": "alert"}


@pytest.fixture
def main(design):
    return define(design, CARD)


@pytest.fixture
def colors(design, main):
    """The title's colour in the plain and in the alert option."""
    cards = [place(design, f"<x-stat-card tone={tone} />") for tone in ("plain", "alert")]
    return lambda: [design.node(layer(design, id, "title")).get("textStyle", {}).get("color") for id in cards]


def paint(caller, design, main, **options):
    nodes = [{"id": layer(design, main, "title"), "textStyle": {"color": BLUE}}]
    return caller.reply("update_styles", {"nodes": nodes}, **options)["result"].get("warnings", [])


def test_an_agent_hears_when_its_edit_goes_to_another_option_than_it_chose(design, main):
    person = design.view()
    person.call("show_option", nodeId=main, props=ALERT)
    [warning] = paint(design, design, main)
    assert "tone=alert" in warning and "that option alone" in warning
    design.call("undo")
    design.call("show_option", nodeId=main, props=ALERT)
    assert paint(design, design, main) == []
    person.call("show_option", nodeId=main)
    [warning] = paint(design, design, main)
    assert "shows its defaults" in warning


@pytest.mark.parametrize(("seen", "now", "wanted"), [({}, ALERT, [BLUE, RED]), (ALERT, {}, [None, BLUE])])
def test_a_late_edit_goes_to_the_option_that_its_author_saw(design, main, colors, seen, now, wanted):
    person = design.view()
    saw = design.call("show_option", nodeId=main, props=seen)["rev"]
    design.call("show_option", nodeId=main, props=now)
    paint(person, design, main, saw=saw)
    assert colors() == wanted


def test_a_definition_reaches_the_defaults_whatever_is_shown(design, main, colors):
    design.view().call("show_option", nodeId=main, props=ALERT)
    again = {**CARD, "html": CARD["html"].replace("<style>", "<style>h2{color:blue}")}
    assert design.edit("define_component", **again)["warnings"] == []
    assert colors() == [BLUE, RED]


def test_a_rerun_reaches_the_defaults_whatever_is_shown(design):
    html = "<div><p layer-name=title style='color:{}'>Hi</p></div>"
    main = place(design, html.format("black"), key="cell")
    design.call("create_component", nodeId=main, name="Note")
    design.call("add_prop", nodeId=main, name="tone", type="choice", options=["plain", "alert"])
    design.view().call("show_option", nodeId=main, props=ALERT)
    reply = design.edit("write_html", html=html.format("blue"), key="cell")
    assert (reply["warnings"], design.node(main)["componentShows"]) == ([], ALERT)
    assert design.node(layer(design, place(design, "<x-note/>"), "title"))["textStyle"]["color"] == BLUE


def test_a_repeat_and_a_placed_write_reach_the_defaults_whatever_is_shown(design):
    html = "<style>[data-tone=alert] p{color:red}</style><div><p layer-name=item>Row</p></div>"
    main = define(design, {"name": "List", "props": {"tone": ["plain", "alert"]}, "html": html})
    design.view().call("show_option", nodeId=main, props=ALERT)
    item = layer(design, main, "item")
    for rows in (["A", "B"], ["C", "D"]):
        assert "warnings" not in design.edit("repeat_node", nodeId=item, keys=["a", "b"], columns={"item": rows})
    design.edit("write_html", html="<b>New</b>", key="cell", targetId=main, x=1, y=1)
    plain = place(design, "<x-list/>")
    assert sorted(words(design, plain)) == ["C", "D", "New"]
    assert "textStyle" not in design.node(layer(design, plain, "item · a"))
    assert design.node(plain)["layout"]["position"] == "relative"
