"""The inspector shows where a captured layer is written, and the palette copies everyone's changes."""

from accessibility import serious_findings
from playwright.sync_api import expect

PAGE = """<!doctype html>
<style>
  body { font-family: sans-serif; margin: 40px }
  .price { font-size: 24px }
</style>
<p class="price">Nine euros</p>
<p class="price">Ten euros</p>"""


def test_a_captured_layers_source_shows_and_an_agents_change_is_copied(editor, editor_server):
    (editor_server.root / "prices.html").write_text(PAGE)
    editor.call("capture_page", url="prices.html", width=500, height=300)
    [price] = editor.call("find_nodes", textValue="Nine euros", type="text")["nodes"]
    editor.call("update_styles", nodes=[{"id": price["id"], "css": {"font-size": "30px"}}])
    editor.select(price["id"])
    section = editor.page.get_by_role("group", name="Source", exact=True)
    expect(section).to_contain_text(".price, shared with 1 more")
    section.get_by_role("button", name="Copy prices.html:6").press("Enter")
    editor.until(lambda: editor.page.evaluate("navigator.clipboard.readText()") == "prices.html:6")
    assert not serious_findings(editor.page, 'fieldset[aria-label="Source"]')

    editor.stage.focus()
    editor.press("ControlOrMeta+k")
    editor.page.keyboard.type("Copy everyone")
    editor.page.keyboard.press("Enter")
    expect(editor.page.get_by_text("Copied all changes")).to_be_visible()
    assert "Set by `.price` at `prices.html:4`" in editor.page.evaluate("navigator.clipboard.readText()")
