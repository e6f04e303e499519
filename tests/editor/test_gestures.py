"""Selecting, moving, resizing, rotating and drawing."""

import pytest
from playwright.sync_api import expect


def box(name, x, y, width, height, inside="", css=""):
    place = f"position:absolute;left:{x}px;top:{y}px;width:{width}px;height:{height}px"
    return f'<div layer-name="{name}" style="{place};background:#cde;{css}">{inside}</div>'


def item(name, css="width:80px;height:60px"):
    return f'<div layer-name="{name}" style="{css};background:#89a"></div>'


@pytest.fixture
def board(editor):
    """A free-form frame with two boxes, the second of which has one of its own."""
    inside = box("A", 40, 40, 100, 60) + box("B", 300, 200, 160, 120, box("Inner", 20, 20, 40, 40))
    ids = editor.html(f'<div layer-name="Board" style="position:relative;width:600px;height:400px">{inside}</div>')
    editor.call("update_styles", nodes=[{"id": ids["Board"], "layout": {"mode": "absolute"}}])
    return ids


def test_clicks_pick_by_depth(editor, board):
    editor.hover(board["Inner"])
    expect(editor.page.locator("[data-mark=hover]")).to_be_attached()
    editor.click(board["Inner"])
    assert editor.selection == [board["B"]]
    editor.double_click(board["Inner"])
    assert editor.selection == [board["Inner"]]
    editor.press("Shift+Enter", "Tab")
    assert editor.selection == [board["A"]]
    editor.click((440, 300), "Shift")
    assert editor.selection == [board["A"], board["B"]]
    editor.until(lambda: [node["id"] for node in editor.call("get_selection")["nodes"]] == editor.selection)
    editor.click(board["A"], "Shift")
    assert editor.selection == [board["B"]]
    editor.click((700, 500))
    assert editor.selection == []
    editor.click(board["Inner"], "ControlOrMeta")
    assert editor.selection == [board["Inner"]]
    editor.click(editor.handle("name", id=board["Board"]))
    assert editor.selection == [board["Board"]]
    editor.press("Enter")
    assert editor.selection == [board["A"], board["B"]]


def test_marquee_takes_children_until_it_encloses_their_frame(editor, board):
    editor.drag((-20, 20), (320, 220))
    assert editor.selection == [board["A"], board["B"]]
    editor.drag((-30, -30), (620, 420))
    assert editor.selection == [board["Board"]]
    editor.press("Escape")
    editor.call("set_locked", ids=[board["A"]], locked=True)
    editor.drag((10, 10), (320, 220))
    assert editor.selection == [board["B"]]
    editor.click(board["A"])
    assert editor.selection == [board["Board"]]


def test_a_drag_is_previewed_and_then_one_step(editor, board):
    rev = editor.call("ping")["rev"]
    editor.drag(board["A"], by=(33, 21), drop=False)
    expect(editor.page.locator("[data-tag=distance]").first).to_be_visible()
    assert editor.call("ping")["rev"] == rev
    editor.drop()
    assert editor.rect(board["A"]) == (73, 61, 100, 60)
    editor.press("ControlOrMeta+z")
    assert editor.rect(board["A"]) == (40, 40, 100, 60)
    editor.press("ControlOrMeta+Shift+z")
    editor.drag(board["A"], by=(50, 50), drop=False)
    editor.press("Escape")
    editor.drop()
    editor.drag(board["A"], None, "Shift", by=(40, 9))
    assert editor.rect(board["A"]) == (113, 61, 100, 60)
    editor.press("ArrowLeft", "Shift+ArrowDown")
    assert editor.rect(board["A"]) == (112, 71, 100, 60)


def test_a_drag_survives_the_deletion_of_its_node(editor, board):
    editor.drag(board["A"], by=(30, 30), drop=False)
    editor.call("delete_nodes", ids=[board["A"]])
    editor.page.mouse.move(700, 500)
    editor.drop()
    assert editor.children(board["Board"]) == [board["B"]]


def test_alt_drag_leaves_the_original(editor, board):
    editor.drag(board["A"], None, "Alt", by=(21, 90))
    (copy,) = editor.selection
    assert editor.rect(board["A"]) == (40, 40, 100, 60)
    assert editor.rect(copy) == (61, 130, 100, 60)
    editor.press("ControlOrMeta+z")
    assert editor.children(board["Board"]) == [board["A"], board["B"]]
    editor.drag(editor.handle("name", id=board["Board"]), None, "Alt", by=(50, 430))
    assert editor.rect(editor.selection[0]) == (50, 430, 600, 400)
    assert editor.rect(board["Board"]) == (0, 0, 600, 400)


def test_dragging_out_and_in_keeps_the_place_on_screen(editor, board):
    editor.drag(board["A"], (720, 490))
    assert editor.roots() == [board["Board"], board["A"]]
    assert editor.rect(board["A"]) == (670, 460, 100, 60)
    editor.drag(board["A"], (110, 350))
    assert editor.children(board["Board"]) == [board["B"], board["A"]]
    assert editor.rect(board["A"]) == (60, 320, 100, 60)


@pytest.mark.parametrize(
    ("css", "past_second"),
    [
        ("display:flex;gap:10px", (160, 30)),
        ("display:flex;flex-direction:row-reverse;gap:10px", (240, 30)),
        ("display:grid;grid-template-columns:80px 80px;gap:10px", (160, 30)),
        ("display:block", (40, 110)),
    ],
)
def test_dragging_reorders_a_flow(editor, css, past_second):
    items = item("One") + item("Two") + item("Three")
    ids = editor.html(f'<div layer-name="List" style="width:400px;{css}">{items}</div>')
    editor.drag(ids["One"], past_second, drop=False)
    expect(editor.page.locator("[data-mark=insertion]")).to_be_attached()
    editor.drop()
    assert editor.children(ids["List"]) == [ids["Two"], ids["One"], ids["Three"]]


def test_dragging_between_flows_and_arrows_within_one(editor):
    def row(name, *items):
        return f'<div layer-name="{name}" style="display:flex;gap:10px;padding:20px">{"".join(map(item, items))}</div>'

    ids = editor.html(f'<div style="width:400px">{row("Top", "One", "Two")}{row("Bottom", "Three", "Four")}</div>')
    editor.select(ids["One"])
    editor.drag(ids["One"], (105, 150))
    assert editor.children(ids["Bottom"]) == [ids["Three"], ids["One"], ids["Four"]]
    editor.press("ArrowRight")
    assert editor.children(ids["Bottom"]) == [ids["Three"], ids["Four"], ids["One"]]
    editor.drag(ids["One"], (600, 330))
    assert editor.rect(ids["One"]) == (560, 300, 80, 60)


def test_resizing(editor, board):
    editor.click(board["A"])
    editor.drag(editor.handle("resize", grip="1 1"), by=(30, 20))
    assert editor.rect(board["A"]) == (40, 40, 130, 80)
    editor.drag(editor.handle("resize", grip="-1 -1"), by=(-20, -10))
    assert editor.rect(board["A"]) == (20, 30, 150, 90)
    editor.press("ControlOrMeta+z")
    assert editor.rect(board["A"]) == (40, 40, 130, 80)
    editor.drag(editor.handle("resize", grip="1 1"), None, "Shift", by=(65, 3))
    assert editor.rect(board["A"]) == (40, 40, 195, 120)
    editor.drag(editor.handle("resize", grip="1 0"), None, "Alt", by=(15, 0))
    assert editor.rect(board["A"]) == (25, 40, 225, 120)


def test_resizing_several_scales_them_together(editor, board):
    editor.select(board["A"], board["B"])
    editor.drag(editor.handle("resize", grip="1 0"), by=(-210, 0))
    assert editor.rect(board["A"]) == (40, 40, 50, 60)
    assert editor.rect(board["B"]) == (170, 200, 80, 120)


def test_resizing_a_flex_item_that_grew(editor):
    ids = editor.html(
        f'<div style="display:flex;width:400px;height:80px">{item("A", "flex:1") + item("B", "flex:1")}</div>'
    )
    editor.click(ids["A"])
    editor.drag(editor.handle("resize", grip="1 0"), by=(-80, 0))
    assert (editor.rect(ids["A"])[2], editor.rect(ids["B"])[2]) == (120, 280)


@pytest.mark.parametrize(("mode", "after"), [("right", (140, 100)), ("center", (90, 100)), ("both", (40, 200))])
def test_constraints_hold_when_the_parent_is_resized(editor, board, mode, after):
    editor.call("update_styles", nodes=[{"id": board["A"], "layout": {"constraints": {"h": {"mode": mode}}}}])
    editor.select(board["Board"])
    editor.drag(editor.handle("resize", grip="1 0"), by=(100, 0))
    x, width = after
    assert editor.rect(board["A"]) == (x, 40, width, 60)
    editor.click(board["A"])
    editor.drag(editor.handle("resize", grip="1 0"), None, "ControlOrMeta", by=(20, 0))
    assert editor.rect(board["A"]) == (x, 40, width + 20, 60)
    editor.drag(board["A"], None, "ControlOrMeta", by=(-15, 0))
    assert editor.rect(board["A"]) == (x - 15, 40, width + 20, 60)


def test_rotating_and_then_resizing_along_the_turned_axis(editor, board):
    editor.click(board["B"])
    editor.drag(editor.handle("rotate", grip="1 -1"), (450, 350), "Shift")
    assert editor.node(board["B"])["layout"]["rotation"] == 90
    assert editor.rect(board["B"]) == pytest.approx((320, 180, 120, 160))
    editor.drag(editor.handle("resize", grip="1 0"), by=(0, 40))
    assert editor.rect(board["B"]) == pytest.approx((320, 180, 120, 200))
    x, y, *_ = editor.rect(board["Inner"])
    editor.select(board["Inner"])
    editor.drag(board["Inner"], None, "ControlOrMeta", by=(-10, 30))
    assert editor.rect(board["Inner"])[:2] == pytest.approx((x - 10, y + 30))


def test_padding_and_gap_handles(editor):
    items = item("One") + item("Two")
    ids = editor.html(f'<div layer-name="Row" style="display:flex;gap:20px;padding:24px">{items}</div>')
    editor.select(ids["Row"])
    editor.drag(editor.handle("spacing", kind="gap"), by=(15, 0))
    editor.drag(editor.handle("spacing", kind="left"), by=(8, 0))
    editor.drag(editor.handle("spacing", kind="top"), None, "Alt", by=(0, 6))
    styles = editor.call("get_computed_styles", ids=[ids["Row"]], properties=["padding", "column-gap"])["styles"]
    assert styles[ids["Row"]] == {"padding": "30px 24px 30px 32px", "column-gap": "35px"}


def test_drawing_boxes(editor):
    editor.press("r")
    editor.drag((20, 30), (320, 230))
    (frame,) = editor.selection
    assert editor.rect(frame) == (20, 30, 300, 200)
    editor.press("r")
    editor.drag((50, 60), (100, 90), "Shift")
    (square,) = editor.selection
    assert (editor.children(frame), editor.rect(square)) == ([square], (50, 60, 50, 50))
    editor.press("f")
    editor.click((400, 300))
    assert editor.rect(editor.roots()[1]) == (400, 300, 100, 100)
    editor.press("Delete")
    assert editor.roots() == [frame]


def test_arranging_by_keyboard(editor, board):
    editor.call("move_nodes", moves=[{"id": board["Inner"], "parentId": board["Board"], "x": 180, "y": 120}])
    a, b, c = board["A"], board["B"], board["Inner"]
    editor.select(a, b, c)
    editor.press("Alt+w", "Alt+Shift+h")
    assert [editor.rect(id)[:2] for id in (a, c, b)] == [(40, 40), (200, 40), (300, 40)]
    editor.select(a, b)
    editor.press("]")
    assert editor.children(board["Board"]) == [c, a, b]
    editor.press("ControlOrMeta+[")
    assert editor.children(board["Board"]) == [a, b, c]
    editor.press("ControlOrMeta+g")
    assert editor.children(editor.selection[0]) == [a, b]
    editor.press("ControlOrMeta+Shift+g")
    assert (editor.selection, editor.rect(b)) == ([a, b], (300, 40, 160, 120))
    editor.press("Shift+a")
    assert editor.node(editor.selection[0])["layout"]["mode"] == "flex"
    editor.press("ControlOrMeta+d")
    assert len(editor.children(board["Board"])) == 3


def test_snapping_to_siblings_and_to_guides_that_show(editor, board):
    editor.drag(board["A"], by=(11, 157), drop=False)
    expect(editor.page.locator("[data-mark=alignment]")).to_be_attached()
    expect(editor.page.locator("[data-tag=distance]", has_text="149")).to_be_visible()
    editor.drop()
    assert editor.rect(board["A"])[:2] == (51, 200)

    editor.drag(editor.handle("ruler", axis="v"), (90, 380))
    (guide,) = editor.call("get_guides")["guides"]
    assert (guide["axis"], guide["position"]) == ("v", 90)
    editor.drag(board["A"], by=(36, 0))
    assert editor.rect(board["A"])[0] == 90
    editor.press("Shift+g")
    expect(editor.handle("guide")).to_have_count(0)
    editor.drag(board["A"], by=(4, 0))
    assert editor.rect(board["A"])[0] == 94

    editor.press("Shift+g")
    editor.drag((90, 450), (25, 450))
    assert editor.call("get_guides")["guides"][0]["position"] == 25
    editor.drag((25, 450), editor.handle("ruler", axis="v"))
    assert editor.call("get_guides")["guides"] == []
