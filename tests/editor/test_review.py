"""Reviewing an agent's run, and versions, by hand."""

import pytest
from playwright.sync_api import expect
from switchboard import Switchboard

CARD = """<div layer-name="Card" style="width:320px;padding:24px;background:#ffffff;font-family:Inter">
  <h1 layer-name="Title" style="margin:0">Plans</h1><p layer-name="Price">$8</p></div>"""


@pytest.fixture
def ids(editor):
    """After a first run that drew the card, and a second that reworded it."""
    ids = editor.html(CARD)
    editor.call("set_text_content", texts=[{"id": ids["Title"], "text": "Offers"}, {"id": ids["Price"], "text": "$9"}])
    editor.call("finish_working_on_nodes", summary="New words")
    expect(editor.page.locator(".toasts")).to_contain_text("New words")
    return ids


def says(panels, ids, *words):
    panels.until(lambda: [panels.record(ids[name])["text"] for name in ("Title", "Price")], list(words))


def palette(editor, command):
    editor.stage.focus()
    editor.press("Control+k")
    editor.page.keyboard.type(f"{command}\n")


def test_a_run_is_reviewed_from_its_toast_partly_reverted_and_accepted(panels, editor, ids):
    panels.set("Review")
    expect(editor.page.locator("[data-changed]")).to_have_count(2)
    run = editor.page.get_by_role("group", name="Run 2")
    expect(run).to_contain_text("text: $8 → $9")
    panels.set("Before and after")
    pictures = (
        editor.page.get_by_role("dialog").get_by_role("img", name="Before").or_(editor.page.get_by_alt_text("After"))
    )
    expect(pictures).to_have_count(2)
    assert pictures.first.get_attribute("src") != pictures.last.get_attribute("src")
    editor.page.keyboard.press("Escape")
    panels.set("Revert Price")
    says(panels, ids, "Offers", "$8")
    expect(editor.page.locator("[data-changed]")).to_have_count(1)
    panels.set("Accept")
    expect(run).to_contain_text("accepted")
    expect(editor.page.locator("[data-changed]")).to_have_count(0)


def test_reverting_from_the_palette_keeps_the_persons_words_and_says_so(panels, editor, ids):
    editor.select(ids["Price"])
    editor.press("Enter")
    editor.page.keyboard.type("Free")
    editor.press("Escape")
    palette(editor, "Revert the last")
    says(panels, ids, "Plans", "Free")
    expect(editor.page.get_by_role("alert")).to_contain_text("“Price” (text): it has been changed since")
    editor.press("Control+z")
    says(panels, ids, "Offers", "Free")


def test_a_version_is_saved_and_restored_after_the_toast_reverts_a_run(panels, editor, ids):
    editor.call("save_version", name="By the agent")
    panels.set("Revert")
    says(panels, ids, "Plans", "$8")
    palette(editor, "Save a version")
    editor.page.get_by_label("Version name").fill("Mine")
    editor.page.keyboard.press("Enter")
    expect(editor.page.get_by_role("dialog")).to_have_count(0)
    palette(editor, "Show history")
    expect(editor.page.locator("img.thumbnail")).to_have_count(2)
    panels.set("Options for By the agent")
    panels.menu("Restore")
    says(panels, ids, "Offers", "$9")
    expect(editor.page.get_by_text("You · Restore By the agent")).to_be_visible()


def test_a_branch_is_watched_and_merged_with_a_choice(panels, editor, ids):
    with panels.agent("Rival") as rival:
        rival("create_branch", name="Cheap")
        rival("set_text_content", texts=[{"id": ids["Title"], "text": "Deals"}, {"id": ids["Price"], "text": "$1"}])
    editor.call("set_text_content", texts=[{"id": ids["Price"], "text": "$20"}])
    panels.set("Branch")
    panels.menu("Cheap")
    painted = editor.page.frame_locator(".stage iframe").first
    expect(painted.get_by_text("Deals")).to_be_visible()
    palette(editor, "Show history")
    panels.set("Merge…")
    expect(editor.page.get_by_alt_text("After")).to_be_visible()
    expect(panels.control("Merge")).to_be_disabled()
    panels.set("Main: $20")
    panels.set("Merge")
    says(panels, ids, "Deals", "$20")
    expect(painted.get_by_text("$20")).to_be_visible()
    expect(panels.control("Branch")).to_have_count(0)


def test_variations_are_asked_for_switched_by_digits_kept_and_copied(panels, editor, ids):
    editor.select(ids["Price"])
    palette(editor, "Ask for variations")
    editor.page.get_by_label("Comment").fill("Louder")
    panels.set("Ask")
    expect(editor.page.get_by_text("Waiting for an agent to offer 3 looks.")).to_be_visible()
    request = editor.call("get_variation_request")
    looks = [
        {"label": f"{size} px", "props": [{"property": "font-size", "value": f"{size}px"}]} for size in (20, 30, 40)
    ]
    editor.call("place_variations", requestId=request["requestId"], variations=looks)
    price = editor.page.frame_locator(".stage iframe").first.get_by_text("$9")
    expect(editor.page.get_by_role("group", name="Preview")).to_contain_text("Louder")
    editor.stage.focus()
    editor.press("3")
    expect(price).to_have_css("font-size", "40px")
    assert "textStyle.fontSize" not in panels.record(ids["Price"])
    panels.set("Keep")
    panels.stored(ids["Price"], "textStyle.fontSize", 40)

    editor.call("place_preview", instruction="No price", action="remove", target=ids["Price"])
    expect(editor.page.get_by_role("group", name="Preview")).to_contain_text("No price")
    expect(price).to_have_count(0)
    editor.stage.focus()
    editor.press("Escape")
    expect(price).to_be_visible()
    palette(editor, "Copy changes")
    expect(editor.page.get_by_text("Copied your changes")).to_be_visible()
    copied = editor.page.evaluate("navigator.clipboard.readText()")
    assert copied == editor.call("get_visual_changes") and "`font-size`: not set → `40px`" in copied


def toast(editor, words):
    return editor.page.locator(".toast", has_text=words)


def test_variations_come_back_after_escape_twice(panels, editor, ids):
    looks = [{"label": f"{size} px", "props": [{"property": "font-size", "value": f"{size}px"}]} for size in (20, 30)]
    editor.call("place_preview", instruction="Louder", action="styles", target=ids["Price"], variations=looks)
    bar = editor.page.get_by_role("group", name="Preview", exact=True)
    for bring_back in (
        toast(editor, "discarded").get_by_role("button", name="Bring back"),
        panels.control("Bring back Louder"),
    ):
        expect(bar).to_contain_text("30 px")
        editor.stage.focus()
        for _ in range(2):
            editor.page.keyboard.press("Escape")
        expect(bar).to_have_count(0)
        panels.set("History")
        bring_back.click()
    expect(bar).to_contain_text("30 px")
    expect(editor.page.locator(".toast[data-kind=error]")).to_have_count(0)


def test_the_merge_dialog_asks_again_and_undo_brings_the_branch_back(panels, editor, ids):
    terms = "All prices include tax, and you can cancel at any time. " * 8
    dialog = editor.page.get_by_role("dialog")
    with panels.agent("Rival") as rival:
        rival("create_branch", name="Cheap")
        rival("set_text_content", texts=[{"id": ids["Price"], "text": f"{terms}Until Friday."}])
        editor.call("set_text_content", texts=[{"id": ids["Price"], "text": f"{terms}Until Monday."}])
        panels.set("History")
        panels.set("Merge…")
        expect(dialog.locator(".conflict mark")).to_have_text(["Monday", "Friday"])
        before = dialog.get_by_alt_text("After").get_attribute("src")
        dialog.get_by_role("button", name="Branch: ").click()
        expect(dialog.get_by_alt_text("After")).not_to_have_attribute("src", before)
        rival("set_text_content", texts=[{"id": ids["Title"], "text": "Unseen"}])
    panels.control("Merge").dblclick()
    expect(dialog.get_by_role("alert")).to_contain_text("nothing is merged yet")
    expect(dialog.locator(".change", has=editor.page.get_by_text("New", exact=True))).to_contain_text("Unseen")
    says(panels, ids, "Offers", f"{terms}Until Monday.")
    panels.set("Merge")
    says(panels, ids, "Unseen", f"{terms}Until Friday.")

    editor.stage.focus()
    editor.press("Control+z")
    editor.call("create_box")
    toast(editor, "is back").get_by_role("button", name="Open it").click()
    expect(editor.page.frame_locator(".stage iframe").first.get_by_text("Unseen")).to_be_visible()


def test_a_reload_stays_on_the_branch_or_says_what_became_of_it(panels, editor, ids):
    line = Switchboard(editor)
    palette(editor, "New branch")
    editor.page.get_by_label("Branch name").fill("Mine")
    editor.page.keyboard.press("Enter")
    expect(panels.control("Branch")).to_have_text("Mine")
    editor.page.reload()
    expect(panels.control("Branch")).to_have_text("Mine")
    with line.cut(), panels.agent("Rival") as rival:
        rival("merge_branch", name="Mine")
    toast(editor, "Rival merged the branch “Mine”, so this is main").get_by_role("button", name="Restore").click()
    expect(panels.control("Branch")).to_have_text("main")
    editor.page.reload()
    expect(panels.control("Branch")).to_have_text("main")


def test_panels_say_that_they_are_offline_and_load_on_reconnecting(panels, editor, ids):
    line = Switchboard(editor)
    left = editor.page.get_by_role("region", name="Pages and layers")
    note = left.get_by_role("status").filter(has_text="Offline")
    with line.cut():
        expect(note).to_have_count(0)
        for tab in left.get_by_role("group", name="Panel").get_by_role("button").all()[1:]:
            tab.click()
            expect(note).to_contain_text("This loads when the connection is back")
        panels.set("History")
        panels.set("Save a version")
        expect(editor.page.get_by_role("dialog").get_by_role("status").first).to_contain_text("Offline")
        editor.page.keyboard.press("Escape")
        expect(left.get_by_text("What an agent changes shows here")).to_be_hidden()
    expect(left).to_contain_text("New words")
    # The lists load one after another. Once a later change shows, they all have their first answer.
    editor.call("save_version", name="Loaded")
    expect(left).to_contain_text("Loaded")
    editor.call("save_version", name="Read again")
    expect(left).to_contain_text("Read again")
    with line.cut(), panels.agent("Rival") as rival:
        expect(note).to_contain_text("may be out of date")
        rival("save_version", name="While away")
    expect(left).to_contain_text("While away")
    expect(note).to_have_count(0)


def test_a_row_loses_its_outline_when_only_the_persons_part_is_left(panels, editor, ids):
    editor.call("update_styles", nodes=[{"id": ids["Card"], "style": {"radius": 8, "opacity": 0.5}}])
    panels.select("Card")
    panels.set("Radius", 20)
    palette(editor, "Review the last")
    expect(editor.page.locator("[data-changed]")).to_have_count(1)
    panels.set("Revert Card")
    expect(editor.page.locator(".stage-shimmer")).to_have_count(0)
    expect(editor.page.get_by_role("group", name="Run 3")).to_contain_text("Changed or used since, so it stays")


def test_a_dark_finding_shows_dark_and_ignoring_it_is_taken_back(panels, editor, ids):
    editor.call("create_collection", name="Theme", modes=["Light", "Dark"])
    editor.call("set_variables", collection="Theme", variables={"ink": {"Light": "#111111", "Dark": "#eeeeee"}})
    editor.call("bind_variable", ids=[ids["Price"]], field="textColor", variable="ink")
    price = editor.page.frame_locator(".stage iframe").first.get_by_text("$9")
    contrast = editor.page.get_by_role("group", name="Contrast")
    panels.set("Lint")
    contrast.get_by_role("button", name="Price · Dark").click()
    expect(price).to_have_css("color", "rgb(238, 238, 238)")
    panels.has_selection(ids["Price"])
    panels.set("Switch back")
    expect(price).to_have_css("color", "rgb(17, 17, 17)")

    contrast.get_by_label("Ignore here").click()
    expect(contrast).to_have_count(0)
    panels.set("Stop ignoring contrast on Price")
    expect(contrast).to_contain_text("Price · Dark")
    expect(editor.page.get_by_role("group", name="Ignored")).to_have_count(0)


def test_a_finding_at_another_width_shows_that_width(panels, editor):
    wide = '<div layer-name="Wide" style="width:500px;height:20px;background:#369"></div>'
    editor.html(f'<div layer-name="Screen" style="width:800px;background:#ffffff">{wide}<p>Full width</p></div>')
    shown = editor.page.frame_locator(".stage iframe").first.get_by_text("Full width")
    panels.set("Lint")
    panels.set("At 360, 768 and 1280 px")
    editor.page.get_by_role("button", name="Wide · 360 px").click()
    expect(shown).to_have_css("width", "360px")
    panels.set("Switch back")
    expect(shown).to_have_css("width", "800px")
