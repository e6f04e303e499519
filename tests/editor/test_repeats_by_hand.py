"""Making a component of similar layers, from the context menu."""

from playwright.sync_api import expect

CARDS = "".join(
    f"""<div layer-name="Tile {number}" style="padding:16px;border-radius:8px;background:#ffffff">
    <h3 style="margin:0">{title}</h3><p style="margin:4px 0 0;color:#475467">{number * 12} this week</p></div>"""
    for number, title in enumerate(("Orders", "Returns", "Reviews"), 1)
)
SCREEN = f"""<div style="display:grid;gap:12px;width:280px;padding:24px;background:#eef0f4;font-family:Arial">
{CARDS}</div>"""


def test_the_menu_counts_similar_layers_and_makes_their_component(editor, panels):
    ids = editor.html(SCREEN)
    editor.select(ids["Tile 2"])
    panels.page.keyboard.press("Shift+F10")
    panels.page.get_by_role("menuitem", name="Make a component of 3 similar layers").click()
    expect(panels.page.get_by_text("Made the component “Tile”, with 3 instances.")).to_be_visible()
    [component] = panels.call("get_components")["components"]
    assert (component["instances"], list(component["props"])) == (3, ["title", "description"])
