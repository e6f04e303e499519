"""Input methods, dead keys and a Mac's conventions. `tests/browsers` has a real input method in the other engines."""

from playwright.sync_api import expect

BOX = '<div layer-name="Box" style="width:160px;height:120px;background:#f80"></div>'
TEXT = '<p layer-name="Text" style="margin:0;width:400px">Night market</p>'


class InputMethod:
    def __init__(self, editor):
        self._send = editor.page.context.new_cdp_session(editor.page).send

    def compose(self, text):
        self._send("Input.imeSetComposition", {"text": text, "selectionStart": len(text), "selectionEnd": len(text)})

    def finish(self, text):
        self._send("Input.insertText", {"text": text})

    def take_key(self, key, code=None, key_code=229):
        self._send(
            "Input.dispatchKeyEvent",
            {"type": "rawKeyDown", "key": key, "code": code or key, "windowsVirtualKeyCode": key_code},
        )

    def write(self, text):
        """Compose `text` among the keys that would end a field, in Chromium's order and then in Safari's."""
        self.compose("にほ")
        for key in ("ArrowDown", "Escape", "Enter"):
            self.take_key(key)
        self.finish(text)
        for key in ("Escape", "Enter"):
            self.take_key(key)


def test_an_input_methods_keys_end_no_field(editor):
    id = editor.html(TEXT)["Text"]
    page, method = editor.page, InputMethod(editor)

    def write_in(field):
        expect(field).to_be_focused()
        method.write("日本")
        expect(field).to_be_focused()
        expect(field).to_have_value("日本")

    editor.select(id)
    editor.press("Enter")
    method.write("夜市")
    expect(page.get_by_role("textbox", name="Text", exact=True)).to_be_focused()
    editor.press("ControlOrMeta+k")
    write_in(page.get_by_label("Link address"))
    editor.press("Escape", "Escape")
    editor.until(lambda: editor.node(id)["text"] == "夜市")

    for chord, field in [
        ("F2", "[role=tree] input"),
        ("ControlOrMeta+k", "dialog input"),
        ("ControlOrMeta+Alt+s", "dialog input"),
    ]:
        editor.stage.focus()
        editor.press(chord)
        page.locator(field).select_text()
        write_in(page.locator(field))
        editor.press("Escape")
    page.locator(".layers input").focus()
    write_in(page.locator(".layers input"))


def test_a_fields_composition_outlasts_an_agents_edit(editor):
    id = editor.html(TEXT)["Text"]
    editor.select(id)
    field, method = editor.page.get_by_label("Content", exact=True), InputMethod(editor)
    field.focus()
    editor.press("End", "Space")
    method.compose("にほ")
    editor.until(lambda: editor.node(id)["text"] == "Night market にほ")
    editor.call("set_text_content", texts=[{"id": id, "text": "Day market にほ"}])
    expect(editor.page.frame_locator(".stage iframe").get_by_text("Day market")).to_be_attached()
    method.finish("日本")
    expect(field).to_have_value("Day market 日本")


def test_a_dead_key_is_no_shortcut(editor):
    editor.stage.focus()
    before = editor.camera
    InputMethod(editor).take_key("Dead", "Equal", 187)  # A German keyboard has its acute accent there.
    assert editor.camera == before
    editor.press("=")
    assert editor.camera["zoom"] > before["zoom"]


def test_a_macs_keys_and_clicks(editor):
    first = editor.html(BOX)["Box"]
    editor.page.add_init_script("Object.defineProperty(navigator, 'platform', { value: 'MacIntel' })")
    editor.page.reload()
    expect(editor.page.get_by_role("treeitem", name="Box")).to_be_visible()
    editor.click(first)
    editor.press("Control+r", "Control+Backspace")
    assert (editor.stage.get_attribute("data-tool"), editor.roots()) == ("select", [first])

    editor.press("Meta+d")
    editor.until(lambda: len(editor.roots()) == 2)
    editor.press("Meta+a")
    at = editor.on_screen(first)
    editor.hold("Control")
    editor.page.mouse.click(*at)
    editor.release("Control")
    assert len(editor.selection) == 2, "Control and a click is for the menu, and selects nothing"

    editor.hold("Space", "Meta")
    editor.release("Meta")
    expect(editor.stage).to_have_attribute("data-tool", "select")
    editor.release("Space")
    editor.click(first, button="right")
    expect(editor.page.get_by_role("menuitem", name="Copy for agent")).to_have_accessible_description("⇧⌘C")
