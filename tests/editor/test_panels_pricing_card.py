"""A whole design made with the mouse and the keyboard. Tools are only used to read it."""

from itertools import pairwise

from playwright.sync_api import expect


def test_a_pricing_card_is_built_from_nothing(panels):
    editor, keyboard = panels.editor, panels.page.keyboard

    def made():
        """The node that the last gesture made, once the inspector shows it."""
        [id] = editor.until(lambda: [id for id in editor.selection if id not in seen])
        seen.append(id)
        panels.inspects()
        return id

    def fill_in(fields):
        for name, value in fields.items():
            panels.set(name, value)
        editor.settle()

    def write(text, fields):
        keyboard.press("x")
        editor.click((200, 440))
        expect(panels.page.get_by_role("textbox", name="Text", exact=True)).to_be_focused()
        keyboard.type(text)
        keyboard.press("Escape")
        id = made()
        fill_in(fields)
        return id

    seen = []
    keyboard.press("r")
    editor.drag((40, 40), (360, 480))
    card = made()
    fill_in({"Name": "Pricing card", "Flex": None, "Column": None, "Justify": "Start", "Align": "Stretch"})
    fill_in({"Gap": "16", "Padding horizontal": "32", "Padding vertical": "32", "Radius": "16"})
    fill_in({"Add shadow": None, "Add border": None, "Border colour": "e2e8f0", "Fill colour": "f8fafc"})

    plan = write("Pro", {"Font size": "20", "Font weight": "Semibold", "Text colour": "4f46e5"})
    price = write("$29", {"Font size": "48", "Line height": "1"})
    panels.choose_font("space g")
    panels.set("Text colour", "0f172a")
    feature = write("Unlimited projects", {"Text colour": "475569"})
    keyboard.press("Control+d")
    second = made()
    fill_in({"Content": "Priority support"})
    label = write("Start free trial", {"Font weight": "Medium", "Text colour": "white"})
    keyboard.press("Shift+A")
    button = made()
    fill_in({"Name": "Button", "Width mode": "Fill", "Children middle centre": None, "Padding vertical": "12"})
    fill_in({"Radius": "8", "Add fill": None, "Fill colour": "4f46e5", "Add a state or breakpoint": None})
    panels.menu("Hover")
    fill_in({"New declaration for the state": "opacity: 0.9"})
    panels.select("Pricing card")
    fill_in({"Height mode": "Hug"})

    assert editor.roots() == [card]
    assert editor.children(card) == [plan, price, feature, second, button]
    assert editor.children(button) == [label]
    texts = [editor.node(id)["text"] for id in (plan, price, feature, second, label)]
    assert texts == ["Pro", "$29", "Unlimited projects", "Priority support", "Start free trial"]
    assert editor.node(price)["textStyle"]["fontFamily"] == "Space Grotesk"
    assert editor.node(button)["variants"] == [{"on": ":hover", "css": {"opacity": "0.9"}}]

    (x, y, width, height), *rows = map(editor.rect, (card, plan, price, feature, second, button))
    inset = 32 + 1
    assert (x, y, width) == (40, 40, 320)
    assert [row[0] for row in rows] == [x + inset] * 5
    assert [round(below[1] - above[1] - above[3]) for above, below in pairwise(rows)] == [16] * 4
    assert (rows[-1][2], round(rows[-1][1] + rows[-1][3] + inset)) == (width - 2 * inset, round(y + height))
    words = editor.rect(label)
    assert abs(words[0] + words[2] / 2 - (x + width / 2)) < 1
    styles = editor.call("get_computed_styles", ids=[button], properties=["background-color", "border-radius"])
    assert styles["styles"][button] == {"background-color": "rgb(79, 70, 229)", "border-radius": "8px"}
