"""Adding slides, their order and numbers, speaker notes, and changing the theme."""

import pytest
from slides import layers, number_on

pytestmark = pytest.mark.slow


def test_numbers_follow_the_order_through_every_kind_of_edit(design):
    a, b, c = (design.edit("add_slide", title=title, html="<p>Words</p>")["id"] for title in "ABC")

    def numbers(*ids):
        return "".join(number_on(design, id) for id in ids)

    assert numbers(a, b, c) == "123"
    assert design.edit("arrange_slides", ids=[c], index=0)["ids"] == [c, a, b]
    assert numbers(c, a, b) == "123" and design.rect(c)[0] < design.rect(a)[0] < design.rect(b)[0]
    design.call("set_locked", ids=[b], locked=True)
    [copy] = design.edit("duplicate_nodes", ids=[c])["ids"]
    assert numbers(c, copy, a, b) == "1234"
    design.edit("set_visibility", ids=[c], visible=False)
    assert numbers(copy, a, b) == "123"
    design.edit("delete_nodes", ids=[copy])
    [written] = design.call("write_html", html="<x-slide-section title='End' />")["ids"]
    assert numbers(a, b, written) == "123"
    assert [each["number"] for each in design.call("list_slides")["slides"]] == [None, 1, 2, 3]
    design.call("detach_instance", ids=[a])
    design.edit("arrange_slides", ids=[a])
    assert numbers(b, written, a) == "123"


def test_two_people_add_slides_and_one_undoes(design):
    first = design.call("add_slide", title="First", props={"footer": "Ferries"})["id"]
    other = design.another(name="Other", actor_id="other")
    design.call("add_slide", title="Mine", index=0)
    theirs = other.call("add_slide", title="Theirs")["id"]
    assert not design.call("undo").get("conflicts")
    assert (number_on(design, first), number_on(design, theirs)) == ("1", "2")
    assert design.node(theirs)["props"]["footer"] == "Ferries"


def test_a_theme_changes_every_slide_and_keeps_edits_and_the_designs_own_variables(design, style):
    design.call("set_variables", variables={"chart/1": "#123456"})
    slide = design.call("add_slide", title="<b>Tides</b>", layout="columns", html="<p slot='right'>Right</p>")["id"]
    [title] = layers(design, slide, "h1")
    design.call("update_styles", nodes=[{"id": title, "css": {"font-size": 30}}])
    changed = design.edit("set_slide_theme", theme="night")
    assert "“chart/1”" in changed["warnings"][0] and "conflicts" not in changed
    assert {
        "name": "Columns",
        "tag": "x-slide-columns",
        "props": ["title", "split", "footer"],
        "slots": ["default", "right"],
    } in changed["layouts"]
    assert style(slide, "background-color") == "rgb(14, 23, 41)" and style(title, "font-size") == "30px"
    assert design.node(title)["text"] == "<b>Tides</b>"
    assert "Space Grotesk" in style(title, "font-family")


def test_speaker_notes_are_one_note_on_the_frame(design):
    slide = design.call("add_slide", title="A", html="<p layer-name='Inner'>a</p>", notes="Hello")["id"]
    design.call("annotate", notes=[{"node": slide, "text": "Is this right?", "type": "question"}])
    design.edit("set_speaker_notes", nodeId=slide, text="Hello\n\nagain")
    assert [row[2:] for row in design.call("get_annotations")["rows"]] == [
        ["speaker", "Hello\n\nagain"],
        ["question", "Is this right?"],
    ]
    design.edit("set_speaker_notes", nodeId=slide, text=" ")
    assert [row[2] for row in design.call("get_annotations")["rows"]] == ["question"]
    [inner] = design.stored.document.slot_content(slide)
    assert "is not a slide" in design.refused("set_speaker_notes", nodeId=inner, text="No")
    assert "Title, Section, Content" in design.refused("add_slide", layout="Agenda")


def test_a_component_with_a_slide_number_is_a_layout(design):
    html = "<div style='width:960px;height:540px'><p data-prop='slideNumber' data-slide-number></p><slot></slot></div>"
    design.call("define_component", name="Agenda", html=html, props={"slideNumber": "1"})
    ids = [design.call("add_slide", layout="Agenda")["id"] for _ in range(2)]
    assert [number_on(design, id) for id in ids] == ["1", "2"]
    assert design.call("list_slides")["theme"] is None
