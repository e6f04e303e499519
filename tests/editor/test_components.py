"""Components are defined, varied, filled and inserted in the editor, by mouse and by keys."""

import pytest
from accessibility import serious_findings
from kits import BUTTON, CARD, DIALOG
from playwright.sync_api import expect
from real_people import Person
from web_host import b64, image_bytes

SCREEN = """<div layer-name="Screen" style="display:flex;flex-direction:column;align-items:start;gap:24px;width:400px;
  height:560px;padding:24px;background:#fff"></div>"""
CONTENT = """<x-stat-card layer-name="One"></x-stat-card><x-stat-card layer-name="Two" title="Other"></x-stat-card>
  <p layer-name="Note" style="margin:0">A note</p>"""
CHIP = """<div layer-name="Chip" style="display:flex;gap:8px;padding:12px;background:#dde3ee;font:16px Inter">
  <span layer-name="Label">Hello</span><span layer-name="Count">3</span>
  <div layer-name="End" style="width:40px;height:20px"></div></div>"""


@pytest.fixture
def kit(editor):
    """The ids of three mains and of a screen's layers, by name. The view is on the screen."""
    ids = editor.html(SCREEN)
    ids |= {each["name"]: editor.call("define_component", **each)["ids"][0] for each in (CARD, BUTTON, DIALOG)}
    ids |= editor.html(CONTENT, targetId=ids["Screen"])
    look_at(editor, ids["Screen"])
    return ids


def look_at(editor, id):
    editor.select(id)
    editor.stage.focus()
    editor.press("Shift+2", "Shift+0")


def inspect(panels, *ids):
    panels.editor.select(*ids)
    panels.inspects()


def answer(panels, *words):
    """Fill in the dialog that is open, by keyboard."""
    expect(panels.page.locator("dialog input").first).to_be_focused()
    panels.page.keyboard.press("Control+a")
    for index, each in enumerate(words):
        panels.page.keyboard.type(each)
        panels.page.keyboard.press("Enter" if index + 1 == len(words) else "Tab")
    expect(panels.page.locator("dialog")).to_have_count(0)


def row(panels, prop):
    return panels.page.locator(".prop-row", has_text=prop)


def show_components(editor):
    editor.page.get_by_role("group", name="Panel").get_by_role("button", name="System").click()


def is_accessible(panels, selector):
    assert serious_findings(panels.page, selector) == []


def test_a_main_gets_props_options_bindings_and_a_slot(panels, editor):
    ids, page = editor.html(CHIP), editor.page
    main = ids["Chip"]
    look_at(editor, main)
    editor.press("Control+Alt+k")
    panels.set("Add a prop")
    panels.menu("Choice…")
    answer(panels, "kind", "plain, alert")
    row(panels, "kind").click()
    panels.set("Name of the prop", "tone")
    panels.set("Add an option", "calm")
    page.keyboard.type("spare\n")
    panels.set("Option 2", "loud")
    panels.set("Menu of spare")
    panels.menu("Remove")
    panels.set("Menu of calm")
    panels.menu("Move up")
    tone = {"type": "choice", "default": "plain", "options": ["plain", "calm", "loud"]}
    panels.until(lambda: editor.node(main)["props"], {"tone": tone})
    is_accessible(panels, ".panel.right")

    inspect(panels, ids["Label"])
    panels.set("Prop for words", "New prop…")
    answer(panels, "label")
    inspect(panels, ids["Count"])
    panels.set("Prop for visible if", "New prop…")
    answer(panels, "counted")
    inspect(panels, ids["End"])
    panels.set("Slot: instances put layers in it")
    panels.stored(ids["End"], "slot", "default")
    panels.set("Bind an attribute")
    page.get_by_role("dialog").get_by_label("Prop", exact=True).select_option("label")
    page.get_by_role("dialog").get_by_label("Attribute", exact=True).focus()
    answer(panels, "title")
    panels.stored(ids["End"], "fromProp.attrs.title", "label")
    inspect(panels, main)
    row(panels, "counted").press("Alt+ArrowUp")
    panels.until(lambda: list(editor.node(main)["props"]), ["tone", "counted", "label"])
    expect(row(panels, "counted")).to_be_focused()

    panels.set("Show tone", "loud")
    expect(page.locator(".edited-option")).to_contain_text("Editing tone: loud")
    expect(page.locator(".option-label")).to_contain_text("Editing tone: loud")
    for id in (main, ids["Label"]):
        inspect(panels, id)
        page.get_by_role("textbox", name="Opacity", exact=True).fill("50")
        page.keyboard.press("Enter")
    panels.until(lambda: editor.node(ids["Label"]).get("options"), {"tone=loud": ["style.opacity"]})
    expect(page.locator("[data-mark=differs]")).to_have_count(2)
    is_accessible(panels, ".panel.right, .stage-overlay")
    inspect(panels, main)
    panels.set("Reset opacity in this option")
    expect(page.get_by_role("list", name="Layers that differ")).to_have_text("Label Opacity")

    editor.stage.focus()
    editor.press("Control+d")
    [copy] = editor.selection
    assert editor.node(copy)["props"] == {"tone": "loud", "counted": True, "label": "Hello"}
    editor.press("Control+z")
    look_at(editor, main)
    panels.set("Done editing tone: loud")
    expect(page.locator(".edited-option, .option-label")).to_have_count(0)
    assert "opacity" not in editor.node(ids["Label"]).get("style", {})
    editor.drag(editor.handle("name", id=main), None, "Alt", by=(0, 120))
    panels.until(lambda: editor.node(editor.selection[0]).get("componentId"), main)

    inspect(panels, main)
    row(panels, "counted").click()
    panels.set("Type of the prop", "Choice")
    panels.until(lambda: editor.node(main)["props"]["counted"]["type"], "choice")
    panels.set("Remove prop")
    panels.until(lambda: list(editor.node(main)["props"]), ["tone", "label"])
    panels.set("Show all options")
    panels.until(lambda: editor.node(editor.selection[0])["name"], "Chip options")
    inspect(panels, editor.children(editor.children(editor.selection[0])[1])[1])
    expect(page.locator(".edited-option")).to_contain_text("Editing tone: calm of the main")


def test_a_picture_and_a_nested_instance_become_props_and_a_text_a_slot(panels, editor, tmp_path):
    page, photo = editor.page, tmp_path / "photo.png"
    photo.write_bytes(image_bytes(size=(30, 20)))
    button, link = (
        editor.call("define_component", **{**BUTTON, "name": name})["ids"][0] for name in ("Button", "Link")
    )
    ids = editor.html(f"""<div layer-name="Tile" style="display:flex;flex-direction:column;gap:8px;width:160px">
      <img layer-name="Photo" src="data:image/png;base64,{b64(image_bytes())}" style="width:40px;height:40px">
      <p layer-name="Body">Words</p><x-button layer-name="Action" size="s"></x-button></div>""")
    editor.call("create_component", nodeId=ids["Tile"])
    for layer, field, name in (
        ("Photo", "picture", "photo"),
        ("Action", "size", "size"),
        ("Action", "component", "action"),
    ):
        inspect(panels, ids[layer])
        panels.set(f"Prop for {field}", "New prop…")
        answer(panels, name)
    panels.layer("Body").click(button="right")
    panels.menu("Make slot")
    panels.until(lambda: editor.node(ids["Tile"])["slots"], ["default"])

    instance = editor.call("create_instance", componentId=ids["Tile"])["id"]
    before = editor.node(instance)["props"]
    assert (before["size"], before["action"]) == ("s", button)
    inspect(panels, instance)
    with page.expect_file_chooser() as chooser:
        panels.set("Choose a picture for photo")
    chooser.value.set_files(photo)
    panels.until(lambda: editor.node(f"{instance}~{ids['Photo']}")["attrs"]["src"] != before["photo"], True)
    panels.set("action: Button")
    page.keyboard.type("link\n")
    panels.until(lambda: editor.node(f"{instance}~{ids['Action']}")["componentId"], link)
    panels.set("Add a component to Slot")
    page.keyboard.type("button\n")
    panels.has_children(editor.node(instance)["slots"]["default"], "Button")


def test_instances_take_values_together_and_in_what_they_nest(panels, editor, kit):
    def values(name):
        return [editor.node(kit[each])["props"][name] for each in ("One", "Two")]

    inspect(panels, kit["One"], kit["Two"])
    expect(panels.control("title")).to_have_attribute("placeholder", "Mixed")
    panels.set("tone", "alert")
    panels.set("badge")
    panels.set("title", "Sales")
    panels.until(
        lambda: [values(name) for name in ("tone", "badge", "title")], [["alert"] * 2, [True] * 2, ["Sales"] * 2]
    )
    panels.set("Reset title")
    panels.until(lambda: values("title"), ["Title", "Title"])
    panels.set("Reset")
    panels.until(lambda: values("tone"), ["plain", "plain"])

    inspect(panels, kit["Two"])
    panels.set("Swap component: Stat card")
    expect(editor.page.locator(".popover .component-picture img")).to_have_count(3)
    is_accessible(panels, ".popover")
    editor.page.keyboard.type("dia\n")
    action = panels.inspector.get_by_role("group", name="Props of Action")
    expect(action.get_by_label("size")).to_have_value("s")
    expect(action.get_by_label("label")).to_have_count(0)
    action.get_by_label("size").select_option("m")
    expect(panels.control("Reset size")).to_be_visible()
    is_accessible(panels, ".panel.right")
    panels.set("Reset size")
    expect(action.get_by_label("size", exact=True)).to_have_value("s")
    panels.set("Go to the main component")
    panels.has_selection(kit["Dialog"])

    editor.call("set_locked", ids=[kit["Dialog"]], locked=True)
    expect(panels.control("Show danger")).to_be_disabled()
    expect(panels.control("Add a prop")).to_be_disabled()


def test_layers_go_into_slots_and_out_of_them(panels, editor, kit):
    page, note = editor.page, kit["Note"]
    slots = editor.node(kit["One"])["slots"]
    body, footer = slots["default"], slots["footer"]

    def area(slot):
        return page.locator(f'[data-slot="{slot}"]')

    def is_in(id, parent):
        panels.until(lambda: editor.node(id)["parentId"], parent)

    assert editor.rect(footer)[3] == 0
    editor.select(note)
    editor.drag(note, by=(200, 0), drop=False)
    page.mouse.move(*editor.on_screen(area(footer)))
    expect(area(footer)).to_have_class("slot-area chosen")
    editor.drop()
    is_in(note, footer)

    editor.click((-100, -100))
    editor.double_click(note)
    page.keyboard.type("Mine")
    editor.press("Escape")
    panels.stored(note, "text", "Mine")
    editor.press("Alt+]")
    is_in(note, body)
    editor.press("Control+d")
    [copy] = editor.selection
    editor.press("ArrowUp")
    assert editor.children(body) == [copy, note]
    editor.click(note)
    panels.has_selection(note)
    editor.drag(note, (editor.rect(copy)[0] + 4, editor.rect(copy)[1] + 2))
    assert editor.children(body) == [note, copy]
    editor.press("Alt+[")
    assert editor.children(kit["Screen"]) == [kit["One"], note, kit["Two"]]
    editor.select(copy)
    editor.drag(copy, (300, 500))
    is_in(copy, kit["Screen"])

    editor.press("r")
    page.mouse.click(*editor.on_screen(area(body)))
    panels.has_children(body, "Box")
    editor.select(note)
    editor.press("Control+c")
    editor.select(footer)
    editor.press("Control+v")
    panels.has_children(footer, editor.node(note)["name"])

    editor.select(note)
    panels.drag(editor.on_screen(page.locator(".layer[aria-selected=true]")), editor.on_screen(panels.layer("Two")))
    is_in(note, editor.node(kit["Two"])["slots"]["default"])


def test_the_list_has_pictures_that_follow_edits_and_inserts_by_drag_and_by_keys(panels, editor, kit):
    page = editor.page
    editor.call("rename_nodes", renames=[{"id": kit["Button"], "name": "Forms / Button"}])
    show_components(editor)
    tile = panels.control("Insert Forms / Button")
    expect(page.locator(".assets h4, .assets h5")).to_have_text(["This design", "Forms"])
    before = tile.locator("img").get_attribute("src")
    editor.call("update_styles", nodes=[{"id": kit["Button"], "textStyle": {"color": "#cc0000"}}])
    expect(tile.locator("img")).not_to_have_attribute("src", before)
    is_accessible(panels, ".panel.left")

    footer = editor.node(kit["Two"])["slots"]["footer"]
    editor.drag(tile, (300, 500), drop=False)
    page.mouse.move(*editor.on_screen(page.locator(f'[data-slot="{footer}"]')))
    editor.drop()
    panels.has_children(footer, "Forms / Button")
    editor.drag(tile, (-100, 300))
    panels.until(lambda: editor.node(editor.selection[0])["parentId"], None)
    x, y, width, height = editor.rect(editor.selection[0])
    assert (x + width / 2, y + height / 2) == pytest.approx((-100, 300), abs=2)
    editor.drag(tile, (-100, 100), drop=False)
    page.keyboard.press("Escape")
    editor.drop()
    assert len(editor.roots()) == 5

    editor.select(kit["Note"])
    panels.set("Search components", "dialog")
    panels.has_children(kit["Screen"], "One", "Two", "Note", "Dialog")
    editor.select(footer)
    editor.stage.focus()
    editor.press("Shift+K")
    page.keyboard.type("stat\n")
    panels.has_children(footer, "Forms / Button", "Stat card")


def test_offline_edits_wait_and_another_persons_option_shows(editor, editor_server, kit):
    person = Person(editor, editor_server)
    person.reload_through_a_switch()
    body = editor.node(kit["One"])["slots"]["default"]
    editor.call("show_option", nodeId=kit["Stat card"], props={"tone": "alert"})
    expect(editor.page.locator(".option-label")).to_contain_text("tone: alert")
    with person.offline():
        person.select("Two")
        person.set("title", "Offline")
        person.select("Stat card")
        expect(person.control("Show tone")).to_be_disabled()
        person.key("Control+d")
        expect(person.inspector.get_by_role("group", name="Instance", exact=True)).to_be_visible()
        expect(person.control("tone")).to_have_value("alert")
        [copy] = editor.selection
        person.select("Two")
        expect(person.control("title")).to_have_value("Offline")
        person.drag(*(editor.on_screen(person.layer(name)) for name in ("Note", "One")))
        expect(person.layer("Note")).to_have_attribute("aria-level", "4")
    assert editor.node(kit["Two"])["props"]["title"] == "Offline"
    assert editor.node(copy)["componentId"] == kit["Stat card"]
    assert editor.children(body) == [kit["Note"]]
    person.has_no_warnings()


def test_the_starter_kit_is_offered_and_a_librarys_components_are_listed_apart(panels, editor, open_editor):
    page = editor.page
    author = open_editor()
    author.call("define_component", **{**BUTTON, "name": "Pill"})
    author.call("publish_library", name="Pills")
    show_components(editor)
    panels.set("Add the starter kit")
    expect(page.locator(".asset img").first).to_be_visible(timeout=60_000)
    # The card comes first by name, and has this word in its description.
    panels.set("Search components", "header")
    editor.until(lambda: editor.selection)
    assert editor.node(editor.selection[0])["name"] == "Page header"
    panels.set("Search components", "card")
    expect(panels.control("Select actions: Hidden: Empty")).to_be_visible()
    editor.call("select_nodes", ids=[])
    panels.set("Clear the search")

    [dialog] = (each["id"] for each in editor.call("get_components")["components"] if each["name"] == "Dialog")
    editor.call("delete_nodes", ids=[dialog])
    expect(panels.control("Insert Dialog")).to_have_count(0)
    panels.set("Component options")
    panels.menu("Add the starter kit")
    panels.set("Restore deleted parts")
    expect(panels.control("Insert Dialog")).to_have_count(1, timeout=60_000)

    editor.call("enable_library", library="Pills")
    expect(page.locator(".assets h4")).to_have_text(["This design", "Pills"])
    tile = panels.control("Insert Pill")
    expect(tile.locator("img")).to_have_count(0)
    tile.scroll_into_view_if_needed()
    expect(tile.locator("img")).to_be_visible()

    tile.press("Enter")
    panels.set("size", "s")
    panels.until(lambda: editor.node(editor.selection[0])["props"]["size"], "s")
    expect(panels.control("Go to the main component")).to_be_disabled()
    editor.click(editor.selection[0], button="right")
    panels.menu("Go to main component")
    expect(page.locator(".toast", has_text="Its main is in the library Pills")).to_be_visible()
    is_accessible(panels, ".panel.right")
