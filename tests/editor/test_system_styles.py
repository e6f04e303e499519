"""Shared text styles and effect styles, worked by hand."""

import pytest
from accessibility import serious_findings
from playwright.sync_api import expect

SCREEN = """<div layer-name="Screen" style="width:360px;padding:24px;background:#f4f5f7;font-family:'Inter Variable'">
  <h1 layer-name="Title" style="margin:0;font-size:28px;line-height:1.2">Welcome back</h1>
  <div layer-name="Card" style="margin-top:16px;padding:16px;background:#ffffff;box-shadow:0 4px 12px #00000033">
  <p layer-name="Words" style="margin:0">Good to see you</p></div>
  <div layer-name="Tile" style="margin-top:16px;height:48px;background:#ffffff"></div></div>"""


@pytest.fixture
def ids(editor, panels):
    ids = editor.html(SCREEN)
    panels.page.get_by_role("group", name="Panel").get_by_role("button", name="System").click()
    return ids


def name_it(panels, name):
    dialog = panels.page.get_by_role("dialog")
    dialog.get_by_label("Style name").fill(name)
    panels.page.keyboard.press("Enter")
    expect(dialog).to_have_count(0)


def select(panels, id):
    panels.editor.select(id)
    panels.inspects()


def pick(panels, kind, query):
    panels.page.get_by_role("button", name=f"{kind} style: ").click()
    expect(panels.page.get_by_role("option").filter(has_text=query).first).to_be_visible()
    assert serious_findings(panels.page, ".popover") == []
    panels.page.keyboard.type(f"{query}\n")


def shows(panels, id, name, value):
    panels.until(lambda: panels.call("get_computed_styles", ids=[id], properties=[name])["styles"][id][name], value)


def test_a_text_style_is_made_applied_overridden_edited_and_deleted(panels, ids):
    select(panels, ids["Title"])
    panels.set("Save as text style")
    name_it(panels, "Heading/Large")
    select(panels, ids["Words"])
    pick(panels, "Text", "Large")
    shows(panels, ids["Words"], "font-size", "28px")

    panels.set("Font size", "20")
    expect(panels.inspector.get_by_text("Overridden: size")).to_be_visible()
    panels.set("Edit Heading/Large")
    panels.set("Style size", "36")
    panels.set("Style weight", "Light")
    shows(panels, ids["Words"], "font-weight", "300")
    shows(panels, ids["Title"], "font-size", "36px")
    shows(panels, ids["Words"], "font-size", "20px")
    assert serious_findings(panels.page, ".panel, .popover") == []
    panels.set("Close")
    panels.set("Reset to the text style")
    shows(panels, ids["Words"], "font-size", "36px")
    expect(panels.inspector.get_by_text("Overridden")).to_have_count(0)

    panels.set("Font size", "24")
    expect(panels.inspector.get_by_text("Overridden: size")).to_be_visible()
    panels.set("Text style options")
    panels.menu("Update style from this layer")
    shows(panels, ids["Title"], "font-size", "24px")
    panels.set("Text style options")
    panels.menu("Detach style")
    panels.stored(ids["Words"], "textStyle.fontSize", 24)

    panels.set("Options for Heading/Large")
    panels.menu("Rename…")
    name_it(panels, "Display")
    panels.set("Options for Display")
    panels.menu("Delete")
    panels.stored(ids["Title"], "textStyle.fontWeight", 300)


def test_an_effect_style_is_shared_and_hidden_on_one_layer(panels, ids):
    select(panels, ids["Card"])
    panels.set("Save as effect style")
    name_it(panels, "Raised")
    select(panels, ids["Tile"])
    pick(panels, "Effect", "Raised")
    panels.set("Effect style options")
    panels.menu("Edit style…")
    blur = panels.page.get_by_role("dialog", name="Edit Raised").get_by_label("Shadow blur")
    blur.fill("20")
    blur.press("Enter")
    shows(panels, ids["Card"], "box-shadow", "rgba(0, 0, 0, 0.2) 0px 4px 20px 0px")
    panels.set("Close")
    panels.set("Remove shadow")
    shows(panels, ids["Tile"], "box-shadow", "none")
    panels.set("Reset to the effect style")
    shows(panels, ids["Tile"], "box-shadow", "rgba(0, 0, 0, 0.2) 0px 4px 20px 0px")


def test_some_words_take_a_style_and_then_another(panels, ids):
    styles = {"Label": {"fontSize": 11, "transform": "uppercase"}, "Heading/Large": {"fontSize": 28, "fontWeight": 700}}
    panels.call("set_shared_styles", text=styles)
    for name, stored in (("Label", "Label"), ("Heading/Large", "Heading-Large")):
        select(panels, ids["Words"])
        panels.page.get_by_role("application", name="Canvas").press("Enter")
        expect(panels.control("Style of the selected words")).to_be_visible()
        for key in ("End", *["Shift+ArrowLeft"] * 3):
            panels.page.keyboard.press(key)
        panels.page.keyboard.press("Shift+Tab")
        expect(panels.control("Style of the selected words")).to_be_focused()
        panels.page.keyboard.press(name[0])
        panels.page.keyboard.press("Escape")
        styled = {"tag": "span", "css": {"text-style": f"var(--text-style-{stored})"}, "text": "you"}
        panels.stored(ids["Words"], "runs", [{"text": "Good to see "}, styled])
