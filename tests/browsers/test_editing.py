import io

import pytest
from PIL import Image
from web_host import b64, font_bytes, image_bytes

pytestmark = [pytest.mark.extended, pytest.mark.timeout(900)]  # The first test installs the browsers.

CLEAR = (-25, -45)
"""A point beside the layers, and far from the middle, where pastes land and an empty page has a button."""
BOX = '<div layer-name="Box" style="width:160px;height:120px;background:#f80"></div>'
TEXT = '<p layer-name="Text" style="margin:0;width:400px;font:24px Inter">Night market</p>'
FAMILIES = ("Inter", "Playfair Display", "Source Serif 4", "Space Grotesk", "JetBrains Mono", "Caveat", "Blocks")
SIZES = """(frame) => [...frame.contentDocument.querySelectorAll("p, span")]
  .map((each) => each.getBoundingClientRect()[each.localName === "p" ? "height" : "width"])"""


def test_drawing_moving_resizing_and_rotating(editor):
    editor.click(CLEAR)
    editor.press("r")
    editor.part(".stage[data-tool=box]").bounding_box()
    editor.drag((20, 20), (180, 140))
    [box] = editor.until(editor.roots)
    editor.becomes(lambda: editor.rect(box), pytest.approx((20, 20, 160, 120), abs=1))
    x, y, width, height = editor.rect(box)

    editor.drag(box, by=(60, 40))
    editor.becomes(lambda: editor.rect(box), (x + 60, y + 40, width, height))
    editor.drag(editor.handle("resize", grip="1 1"), by=(40, 20))
    editor.becomes(lambda: editor.rect(box), (x + 60, y + 40, width + 40, height + 20))
    editor.drag(editor.handle("rotate", grip="1 -1"), (262, 240), "Shift")
    editor.becomes(lambda: editor.node(box)["layout"].get("rotation"), 90)
    editor.press("Control+z")
    editor.becomes(lambda: editor.node(box)["layout"].get("rotation", 0), 0)

    editor.click((450, 20))
    editor.becomes(lambda: editor.selection, [])
    editor.drag((420, 320), (10, 10))
    editor.becomes(lambda: editor.selection, [box])


def test_reordering_on_the_canvas_and_in_the_layers(editor):
    items = "".join(f'<div layer-name="{name}" style="width:80px;height:80px;background:#08f"></div>' for name in "ABC")
    ids = editor.html(f'<div layer-name="Row" style="display:flex;gap:20px;padding:20px">{items}</div>')
    a, b, c = (ids[name] for name in "ABC")
    editor.choose(a, "Control")
    editor.drag(a, (295, 60))
    editor.becomes(lambda: editor.children(ids["Row"]), [b, c, a])

    first = editor.part('[role=treeitem][aria-label="B"]').bounding_box()
    _, y = editor.on_screen(editor.part('[role=treeitem][aria-label="A"]'))
    editor.drag(editor.part('[role=treeitem][aria-label="A"]'), by=(0, first["y"] + 3 - y))
    editor.becomes(lambda: editor.children(ids["Row"]), [a, b, c])
    stray_bars = """(shell) => [...shell.querySelectorAll("*")].filter((each) =>
      getComputedStyle(each).overflowX === "auto" && each.scrollWidth > each.clientWidth)
      .map((each) => each.outerHTML)"""
    assert editor.part(".shell").evaluate(stray_bars) == []


def test_panning_and_zooming(editor):
    mouse = editor.page.mouse
    editor.click((200, 200))
    editor.hold("Space")
    editor.drag((200, 200), by=(30, 20))
    editor.release("Space")
    editor.becomes(lambda: editor.camera, pytest.approx({"x": -90, "y": -100, "zoom": 1}))
    mouse.turn_wheel(up=False)
    editor.until(lambda: editor.camera["y"] > -99)
    if editor.page.name == "firefox":  # WebKit's test browser keeps this for its own zoom.
        editor.hold("Control")
        mouse.turn_wheel(up=True)
        editor.release("Control")
        editor.until(lambda: editor.camera["zoom"] > 1)
        assert editor.page.evaluate("devicePixelRatio") == 1

    # Only Safari on a Mac sends these for a real pinch.
    editor.look(zoom=1)
    x, y = map(round, editor.on_screen((200, 200)))
    is_left_to_browser = editor.part(".stage").evaluate(f"""(stage) =>
      [["gesturestart", 1], ["gesturechange", 1.1], ["gesturechange", 2]].some(([type, scale]) => stage.dispatchEvent(
        Object.assign(new MouseEvent(type, {{ clientX: {x}, clientY: {y}, cancelable: true }}), {{ scale }})))""")
    assert not is_left_to_browser
    assert editor.camera["zoom"] == pytest.approx(2)
    assert editor.on_screen((200, 200)) == pytest.approx((x, y), abs=1)


def test_whole_sizes_stay_whole_at_any_zoom(editor):
    box = editor.html(BOX.replace("160", "163").replace("120", "68"), x=37, y=11)["Box"]
    editor.select(box)
    for zoom in (0.13, 0.37, 0.74, 1.19, 2.3):
        editor.look(zoom)
        editor.becomes(editor.part("[data-tag=size]").text, "163 × 68")


def test_fonts_load_and_lines_break_as_the_server_measures(editor):
    editor.call("add_font", data=b64(font_bytes(characters="Thequickbrownfxjmpsvtlazydg ")))
    words = "The quick brown fox jumps over the lazy dog"
    texts = "".join(
        f"""<p layer-name="{family}" style="margin:0;width:190px;font:20px/20px '{family}'">{words}</p>
        <span layer-name="{family} line" style="width:max-content;font:20px/20px '{family}'">{words}</span>"""
        for family in FAMILIES
    )
    ids = editor.html(f'<div style="display:flex;flex-direction:column">{texts}</div>')
    measured = [size for name in FAMILIES for size in (editor.rect(ids[name])[3], editor.rect(ids[f"{name} line"])[2])]
    # WebKitGTK rounds each letter's width to whole pixels.
    leeway = {"firefox": 0.002, "webkit": 0.015}[editor.page.name]
    editor.becomes(lambda: editor.part("iframe").evaluate(SIZES), pytest.approx(measured, rel=leeway))
    painted = editor.part("iframe").evaluate(SIZES)

    editor.double_click(ids["Playfair Display line"])
    width = """(field) => { const words = new Range(); words.selectNodeContents(field);
      return words.getBoundingClientRect().width }"""
    editor.becomes(lambda: editor.part(".stage-text > div").evaluate(width), pytest.approx(painted[3], abs=1))
    editor.press("Escape")


def start_typing(editor):
    id = editor.html(TEXT)["Text"]
    editor.double_click(id)
    editor.until(editor.part(".stage-text :focus").text)
    return id


def test_typing_formatting_and_pasting_words(editor):
    keyboard = editor.page.keyboard
    id = start_typing(editor)
    keyboard.type("Open late")
    editor.press(*["Shift+Left"] * 4, "Control+b", "Control+c")
    editor.becomes(editor.page.copied, b"late")
    editor.press("End", "Control+b", "Enter")
    editor.page.copy(b"<on> Friday")
    editor.press("Control+v")
    editor.until(lambda: "Friday" in editor.part(".stage-text").text())
    editor.press("Backspace", "Escape")
    editor.becomes(lambda: editor.node(id)["text"], "Open late\n<on> Frida")
    assert [run["text"] for run in editor.node(id)["runs"] if run.get("tag") not in (None, "br")] == ["late"]


def compose(editor, selector, letters, shown):
    """Start a Japanese word in the system's input method, and wait until the field shows it."""
    editor.page.keyboard.type(letters)
    editor.becomes(lambda: editor.part(selector).text()[-len(shown) :], shown)


def test_japanese_and_accents_in_a_text(editor):
    id = start_typing(editor)
    editor.press("Shift+Space")
    compose(editor, ".stage-text", "nihon", "にほn")
    editor.press("n", "Space", "Enter")
    editor.becomes(editor.part(".stage-text").text, "日本")
    compose(editor, ".stage-text", "ka", "か")
    editor.press("Escape")
    editor.becomes(editor.part(".stage-text:focus-within").text, "日本")
    compose(editor, ".stage-text", "go", "ご")
    editor.press("Enter", "Enter", "Shift+Space", "dead_acute", "e", "Escape")
    editor.becomes(lambda: editor.node(id)["text"], "日本ご\né")


def test_japanese_in_a_field_and_in_a_dialog(editor):
    box = editor.html(BOX)["Box"]
    editor.choose(box)
    editor.press("F2")
    editor.until(editor.part("input:focus").text)
    editor.press("Shift+Space")
    compose(editor, "input:focus", "hako", "はこ")
    editor.press("Enter")
    compose(editor, "input:focus", "desu", "はこです")
    editor.press("Enter", "Shift+Space", "Enter")
    editor.becomes(lambda: editor.node(box)["name"], "はこです")

    editor.click(CLEAR)
    editor.press("Control+k")
    editor.part("dialog input:focus").bounding_box()
    editor.press("Shift+Space")
    compose(editor, "dialog input", "ka", "か")
    editor.press("Escape", "Shift+Space", "z")
    editor.becomes(editor.part("dialog input").text, "z")
    editor.press("Escape")
    editor.becomes(editor.part("dialog").text, None)


def test_copying_cutting_and_pasting_layers(editor):
    id = editor.html(TEXT)["Text"]
    editor.choose(id)
    editor.page.copy(b"Something older")
    editor.press("Control+c")
    editor.becomes(editor.page.copied, b"Night market")
    editor.press("Control+v")
    editor.becomes(lambda: len(editor.roots()), 2)
    assert [editor.node(each)["textStyle"]["fontSize"] for each in editor.roots()] == [24, 24]
    editor.until(lambda: editor.selection not in ([], [id]))

    editor.press("Control+x")
    editor.becomes(editor.roots, [id])
    editor.press("Control+v")
    editor.becomes(lambda: [editor.node(each)["name"][:4] for each in editor.roots()], ["Text", "Text"])


def test_pasting_from_other_programs_and_copying_a_picture(editor):
    def pasted(data, type):
        editor.look(zoom=1)
        editor.click(CLEAR)
        editor.becomes(lambda: editor.selection, [])
        editor.page.copy(data, type)
        editor.press("Control+v")
        return editor.node(editor.until(lambda: editor.selection)[0])

    assert pasted(b"Plain words", "UTF8_STRING")["text"] == "Plain words"
    markup = pasted(b'<h1 style="color:#ff0000">Rich words</h1>', "text/html")
    assert (markup["text"], markup["textStyle"]["color"]) == ("Rich words", "#ff0000")
    picture = pasted(image_bytes("blue", (40, 30)), "image/png")
    assert picture["type"] == "image"
    shown = "(frame) => frame.contentDocument.querySelector('img').naturalWidth"
    editor.becomes(lambda: editor.part("iframe").evaluate(shown), 40)

    editor.page.copy(b"Something older")
    editor.press("Control+k")
    editor.part("dialog input:focus").bounding_box()
    editor.page.keyboard.type("Copy as PNG")
    editor.becomes(editor.part("dialog input").text, "Copy as PNG")
    editor.press("Enter")
    editor.until(lambda: editor.page.copied("image/png").startswith(b"\x89PNG"))  # xclip gives its words as any type.
    copied = Image.open(io.BytesIO(editor.page.copied("image/png")))
    assert (copied.size, copied.convert("RGB").getpixel((9, 9))) == ((80, 60), (0, 0, 255))
