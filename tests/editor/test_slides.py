"""A deck by hand: a dropped file, the Slides panel and speaker notes."""

from playwright.sync_api import expect
from real_editor import drop_file


def test_a_dropped_file_becomes_a_deck_that_the_panel_edits(panels, editor, tmp_path):
    page = editor.page
    (tmp_path / "talk.md").write_text("# Tides\n## High\n- 4 m\n## Low\n- 1 m")
    drop_file(page, (600, 400), tmp_path / "talk.md")
    panel = page.get_by_role("region", name="Slides")
    rows = panel.get_by_role("listitem")
    expect(rows).to_have_text(["1Tides", "2High", "3Low"])

    rows.nth(2).get_by_role("button").first.click()
    page.keyboard.press("Alt+ArrowUp")
    expect(rows).to_have_text(["1Tides", "2Low", "3High"])
    panel.get_by_role("textbox", name="Speaker notes").fill("Mind the rocks")
    panels.set("New slide")
    panels.menu("Section")
    expect(rows).to_have_count(4)
    rows.nth(3).drag_to(rows.nth(1))
    panels.set("Theme", "Night: dark")

    def deck():
        listed = editor.call("list_slides")
        return listed["theme"], [(each["layout"], each["notes"]) for each in listed["slides"]]

    panels.until(deck, ("night", [("Title", ""), ("Content", ""), ("Content", "Mind the rocks"), ("Section", "")]))
