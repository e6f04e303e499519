"""Pages and layers."""

from playwright.sync_api import expect

LIST = """<div layer-name='List' style='display:flex;flex-direction:column;width:200px'>
  <p layer-name='One'>first</p><p layer-name='Two'>second</p><p layer-name='Three'>third</p></div>
  <div layer-name='Tray' style='width:100px;height:100px'></div>"""


def test_layers_are_renamed_hidden_and_locked(panels):
    ids = panels.write(LIST)
    panels.select("Two")
    panels.layer("Two").dblclick()
    panels.page.keyboard.type("<b>Zwei")
    panels.call("set_text_content", texts=[{"id": ids["Two"], "text": "changed"}])
    expect(panels.control("Content")).to_have_value("changed")
    panels.page.keyboard.type("</b>\n")
    panels.stored(ids["Two"], "name", "<b>Zwei</b>")

    row = panels.layer("<b>Zwei</b>")
    expect(row).to_have_text("<b>Zwei</b>")
    row.hover()
    row.get_by_role("button", name="Hide").click()
    panels.stored(ids["Two"], "visible", False)
    row.get_by_role("button", name="Show").click()
    row.get_by_role("button", name="Lock").click()
    panels.stored(ids["Two"], "locked", True)
    panels.stored(ids["Two"], "visible", None)


def test_dragging_reorders_and_reparents(panels):
    ids = panels.write(LIST)

    def drop(name, on, height):
        source, target = panels.layer(name).bounding_box(), panels.layer(on).bounding_box()
        panels.drag((source["x"] + 90, source["y"] + 13), (target["x"] + 90, target["y"] + target["height"] * height))

    panels.select("Three")
    drop("Three", "One", 0.1)
    panels.has_children(ids["List"], "Three", "One", "Two")
    expect(panels.page.get_by_role("treeitem").nth(1)).to_have_text("Three")
    panels.select("Three", "One")
    drop("One", "Two", 0.9)
    panels.has_children(ids["List"], "Two", "Three", "One")
    expect(panels.page.get_by_role("treeitem").nth(1)).to_have_text("Two")
    drop("One", "Tray", 0.5)
    panels.has_children(ids["Tray"], "Three", "One")
    panels.page.keyboard.press("Control+z")
    panels.has_children(ids["List"], "Two", "Three", "One")

    expect(panels.page.get_by_role("treeitem").nth(3)).to_have_text("One")
    rev = panels.call("ping")["rev"]
    drop("List", "Two", 0.9)
    expect(panels.page.get_by_role("status")).to_have_text("Saved")
    assert panels.call("ping")["rev"] == rev
    expect(panels.page.locator(".toast")).to_have_count(0)


def test_the_tree_works_by_keyboard(panels):
    ids = panels.write(LIST)
    panels.page.get_by_role("tree").focus()
    for key in ("ArrowDown", "ArrowRight", "ArrowRight", "ArrowDown", "Shift+ArrowDown"):
        panels.page.keyboard.press(key)
    panels.has_selection(ids["Two"], ids["Three"])
    panels.page.keyboard.press("Delete")
    panels.has_children(ids["List"], "One")
    for key in ("End", "F2", *"Bin", "Enter", "Home", "ArrowLeft"):
        panels.page.keyboard.press(key)
    panels.stored(ids["Tray"], "name", "Bin")
    expect(panels.page.get_by_role("treeitem")).to_have_text(["List", "Bin"])


def test_a_long_list_draws_few_rows_and_is_searched_whole(panels):
    rows = "".join(f"<p layer-name='Row {n}'>{'needle' if n == 700 else 'hay'}</p>" for n in range(1000))
    panels.call("write_html", html=f"<div layer-name='Long'>{rows}</div>")
    search = panels.page.get_by_role("textbox", name="Search layers")
    search.click()
    panels.page.keyboard.type("NEEDLE")
    expect(panels.page.get_by_role("treeitem")).to_have_text(["Row 700"])
    panels.layer("Row 700").click()
    panels.set("Clear the search")

    expect(panels.layer("Row 699")).to_be_attached()
    expect(panels.layer("Row 700")).to_be_in_viewport()
    assert panels.page.get_by_role("treeitem").count() < 60
    panels.layer("Row 700").hover()
    panels.page.mouse.wheel(0, 100_000)
    expect(panels.layer("Row 999")).to_be_in_viewport()


def test_pages_are_added_renamed_moved_and_deleted(panels):
    pages = panels.page.get_by_role("list", name="Pages")

    def names_are(*names):
        panels.until(lambda: [page["name"] for page in panels.call("ping")["pages"]], list(names))
        expect(pages.get_by_role("listitem")).to_have_text(list(names))

    [first] = [page["name"] for page in panels.call("ping")["pages"]]
    panels.set("Add page")
    expect(pages.get_by_role("listitem").nth(1).locator("[aria-current=page]")).to_be_visible()
    pages.get_by_role("listitem").nth(1).dblclick()
    panels.page.keyboard.type("Drafts\n")
    names_are(first, "Drafts")

    top, second = (pages.get_by_role("listitem").nth(n).bounding_box() for n in (0, 1))
    panels.drag((second["x"] + 40, second["y"] + 13), (top["x"] + 40, top["y"] + 2))
    names_are("Drafts", first)

    panels.set("Page: Drafts")
    panels.menu(first)
    panels.until(lambda: panels.call("ping")["page"], panels.call("ping")["pages"][1]["id"])
    pages.get_by_role("button", name="Drafts", exact=True).click(button="right")
    panels.menu("Delete page")
    names_are(first)
