"""Design tokens, imported from the command palette."""

from playwright.sync_api import expect

SHEET = b":where(html){--leaf:#12b76a;--ink:222 84% 5%;--gap:8px;--icon:url(a.svg)}.dark{--leaf:#6ce9a6;--ink:0 0% 98%}"


def test_a_style_sheet_is_picked_and_what_it_lost_is_said(panels, editor):
    page = editor.page
    editor.press("Control+k")
    with page.expect_file_chooser() as chooser:
        page.keyboard.type("Import design tokens\n")
    chooser.value.set_files({"name": "kit.css", "mimeType": "text/css", "buffer": SHEET})
    expect(page.get_by_text("Imported 4 variables.")).to_be_visible()
    expect(page.get_by_text("--icon (its value has an address").first).to_be_visible()
