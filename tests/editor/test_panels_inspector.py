"""The inspector, worked with a real mouse and keyboard."""

import io
import zipfile

from PIL import Image
from playwright.sync_api import expect
from web_host import image_bytes

from centina_lab.core.model.schema import GROUPS

BOX = "<div layer-name='{}' style='width:200px;height:120px;background:#336699;{}'></div>"
NEST = """<div layer-name='Parent' style='width:320px;height:240px;{}'>
  <div layer-name='Child' style='width:80px;height:60px;background:#336699;{}'></div></div>"""


def fixed(value):
    return {"mode": "fixed", "value": value}


def test_every_typed_field_can_be_set(panels):
    ids = panels.write(
        NEST.format("display:grid", "") + "<p layer-name='Words'>Hello</p><img layer-name='Photo' width=40 height=40>"
    )
    covered = set()

    def check(name, *steps):
        for label, typed, field, stored in steps:
            panels.set(label, typed)
            panels.stored(ids[name], field, stored)
            covered.add(field)

    panels.select("Parent")
    panels.show_more("position", "size", "spacing", "appearance", "blur")
    check(
        "Parent",
        ("X", "40", "layout.x", 40),
        ("Y", "-10", "layout.y", -10),
        ("Width", "150*2", "layout.width", fixed(300)),
        ("Height", "hug", "layout.height", {"mode": "fit"}),
        ("Minimum width", "10em", "layout.minWidth", "10em"),
        ("Maximum width", "900px", "layout.maxWidth", 900),
        ("Minimum height", "1,5", "layout.minHeight", 1.5),
        ("Maximum height", "800", "layout.maxHeight", 800),
        ("Aspect ratio", "4 / 3", "layout.aspectRatio", "4 / 3"),
        ("Box sizing", "Content box", "layout.boxSizing", "content-box"),
        ("Rotation", "15°", "layout.rotation", 15),
        ("Z index", "3", "layout.zIndex", 3),
        ("Padding horizontal", "12", "layout.padding", {"left": 12, "right": 12}),
        ("Padding vertical", "12", "layout.padding", 12),
        ("Margin vertical", "4", "layout.margin", {"top": 4, "bottom": 4}),
        ("Sits in a line of text", None, "layout.inline", True),
        ("Columns", "3", "grid.columns", "repeat(3, 1fr)"),
        ("Rows", "40px 1fr", "grid.rows", "40px 1fr"),
        ("Gap", "8", "grid.gap", 8),
        ("Row gap", "2", "grid.rowGap", 2),
        ("Auto flow", "Row dense", "grid.autoFlow", "row dense"),
        ("Justify items", "Centre", "grid.justifyItems", "center"),
        ("Align items", "End", "grid.alignItems", "end"),
        ("Clip content", None, "clipsContent", True),
        ("Opacity", "50", "style.opacity", 0.5),
        ("Radius", "6", "style.radius", 6),
        ("Blend mode", "Multiply", "style.blendMode", "multiply"),
        ("Layer blur", "1", "style.blur", 1),
        ("Backdrop blur", "2", "style.backdropBlur", 2),
        ("Add fill", None, "style.fills", [{"type": "solid", "color": "#d9d9d9"}]),
        ("Add border", None, "style.border", {"width": 1, "style": "solid", "color": "#000000"}),
        ("Add shadow", None, "style.shadows", [{"x": 0, "y": 4, "blur": 12, "spread": 0, "color": "#00000026"}]),
        ("New declaration", "cursor: pointer", "style.rawCss", {"cursor": "pointer"}),
        ("Apply cursor", None, "style.disabledCss", {"cursor": "pointer"}),
    )
    panels.select("Child")
    panels.show_more("grid item")
    check(
        "Child",
        ("Grid column", "1 / span 2", "layout.column", "1 / span 2"),
        ("Grid row", "2", "layout.row", "2"),
        ("Justify self", "End", "layout.justifySelf", "end"),
        ("Align self", "Start", "layout.alignSelf", "start"),
        ("Order", "2", "layout.order", 2),
    )
    panels.select("Parent")
    check(
        "Parent",
        ("Flex", None, "layout.mode", "flex"),
        ("Column", None, "flex.direction", "column"),
        ("Wrap", None, "flex.wrap", True),
        ("Gap", "9", "flex.gap", 9),
        ("Row gap", "3", "flex.rowGap", 3),
        ("Justify", "Space between", "flex.justify", "space-between"),
        ("Align", "Baseline", "flex.align", "baseline"),
        ("Children bottom centre", None, "flex.justify", "end"),
    )
    panels.stored(ids["Parent"], "flex.align", "center")
    panels.select("Child")
    check(
        "Child",
        ("Grow", "2", "layout.grow", 2),
        ("Shrink", "0", "layout.shrink", 0),
        ("Basis", "30%", "layout.basis", "30%"),
        ("Placement", "Absolute", "layout.position", "absolute"),
    )
    panels.set("Horizontal constraint", "Right")
    expect(panels.control("Horizontal inset")).not_to_have_value("")
    check("Child", ("Horizontal inset", "7", "layout.constraints", {"h": {"mode": "right", "inset": 7}}))
    panels.select("Words")
    panels.show_more("text")
    check(
        "Words",
        ("Content", "Bye", "text", "Bye"),
        ("Font size", "20", "textStyle.fontSize", 20),
        ("Font weight", "Bold", "textStyle.fontWeight", 700),
        ("Italic", None, "textStyle.italic", True),
        ("Line height", "1.5", "textStyle.lineHeight", 1.5),
        ("Letter spacing", "-0.02em", "textStyle.letterSpacing", "-0.02em"),
        ("Text colour", "f00", "textStyle.color", "#ff0000"),
        ("Text centred", None, "textStyle.align", "center"),
        ("Underline", None, "textStyle.decoration", "underline"),
        ("Case", "Uppercase", "textStyle.transform", "uppercase"),
        ("White space", "One line", "textStyle.whiteSpace", "nowrap"),
        ("Tag", "h2", "tag", "h2"),
    )
    panels.set("Shrink to fit", None)
    check("Words", ("Smallest font size", "9", "textStyle.minFontSize", 9))
    panels.choose_font("playf")
    panels.stored(ids["Words"], "textStyle.fontFamily", "Playfair Display")
    covered.add("textStyle.fontFamily")
    panels.select("Photo")
    check(
        "Photo", ("Object fit", "Contain", "style.objectFit", "contain"), ("Description", "A cat", "attrs.alt", "A cat")
    )

    typed = {f"{group}.{field.alias}" for group, model in GROUPS.items() for field in model.model_fields.values()}
    # test_system_styles.py works the controls of these.
    assert typed - covered == {"textStyle.style", "style.effectStyle"}


def test_mixed_values_show_as_mixed_and_scrub_each_from_its_own(panels):
    ids = panels.write(BOX.format("A", "border-radius:4px") + BOX.format("B", "border-radius:10px"))
    panels.select("A", "B")
    expect(panels.control("Radius")).to_have_attribute("placeholder", "Mixed")
    expect(panels.control("Width")).to_have_value("200")

    panels.scrub("Radius", 20)
    panels.stored(ids["A"], "style.radius", 24)
    panels.stored(ids["B"], "style.radius", 30)
    panels.page.keyboard.press("Control+z")
    panels.stored(ids["A"], "style.radius", 4)
    panels.stored(ids["B"], "style.radius", 10)

    panels.control("Radius").click()
    panels.page.keyboard.type("8")
    panels.page.keyboard.press("Shift+ArrowUp")
    panels.page.keyboard.press("ArrowDown")
    panels.stored(ids["A"], "style.radius", 17)
    panels.stored(ids["B"], "style.radius", 17)


def test_escape_takes_back_a_scrub_and_a_draft(panels):
    id = panels.write(BOX.format("A", ""))["A"]
    panels.select("A")
    panels.scrub("Width", 30, release=False)
    panels.stored(id, "layout.width", fixed(230))
    panels.page.keyboard.press("Escape")
    panels.page.mouse.up()
    panels.stored(id, "layout.width", fixed(200))

    panels.control("Height").click()
    panels.page.keyboard.type("999")
    panels.page.keyboard.press("Escape")
    panels.page.keyboard.press("Tab")
    expect(panels.control("Height")).to_have_value("120")
    panels.stored(id, "layout.height", fixed(120))


def test_an_agent_never_takes_a_half_typed_field(panels):
    ids = panels.write(BOX.format("A", "") + BOX.format("B", ""))
    panels.select("A")
    panels.control("Width").click()
    panels.page.keyboard.type("34")
    panels.call("update_styles", nodes=[{"id": ids["A"], "layout": {"width": 50, "height": 77}}])
    expect(panels.control("Height")).to_have_value("77")
    panels.call("select_nodes", ids=[ids["B"]])
    expect(panels.layer("B")).to_have_attribute("aria-selected", "true")

    panels.page.keyboard.type("5\n")
    panels.stored(ids["A"], "layout.width", fixed(345))
    expect(panels.control("Name")).to_have_value("B")
    panels.stored(ids["B"], "layout.width", fixed(200))


def test_a_draft_goes_to_the_node_it_was_typed_for(panels):
    ids = panels.write(BOX.format("A", "") + BOX.format("B", ""))
    panels.select("A")
    panels.control("Radius").click()
    panels.page.keyboard.type("12")
    panels.select("B")
    panels.stored(ids["A"], "style.radius", 12)
    panels.stored(ids["B"], "style.radius", None)


def test_bad_input_is_explained_and_changes_nothing(panels):
    id = panels.write(BOX.format("A", ""))["A"]
    before = panels.record(id)
    panels.select("A")
    for label, typed, shown, message in [
        ("Width", "wide", "200", "not a length"),
        ("Opacity", "half", "100%", "not a number"),
        ("Fill colour", "blurple", "336699", "not a colour"),
        ("New declaration", "cursor pointer", "", "not a declaration"),
        ("New declaration", "cursor: sideways", "", "sideways"),
    ]:
        panels.set(label, typed)
        expect(panels.page.locator(".toast").last).to_contain_text(message)
        expect(panels.control(label)).to_have_value(shown)
        assert panels.record(id) == before


def test_the_colour_picker_makes_gradients_and_image_fills(panels):
    id = panels.write(BOX.format("A", ""))["A"]
    panels.select("A")
    panels.set("Fill colour opacity", "50")
    panels.set("Fill colour", "00ff00")
    panels.stored(id, "style.fills", [{"type": "solid", "color": "#00ff0080"}])

    panels.set("Fill picker")
    panels.drag_across(panels.control("Hue"), 0.5, -0.1)
    panels.stored(id, "style.fills", [{"type": "solid", "color": "#ff000080"}])
    panels.page.keyboard.press("Control+z")
    panels.stored(id, "style.fills", [{"type": "solid", "color": "#00ff0080"}])
    expect(panels.control("Fill colour")).to_have_value("00FF00")
    panels.drag_across(panels.control("Alpha"), 0.5, 1.1)

    panels.set("Linear")
    panels.set("Angle", "90")
    panels.set("Stop 2")
    panels.set("Colour code", "0000ff")
    panels.set("Add stop")
    panels.drag_across(panels.control("Gradient stops"), 0.5, 0.25)
    stops = [{"color": color, "position": at} for color, at in [("#00ff00", 0), ("#008080", 0.25), ("#0000ff", 1)]]
    panels.stored(id, "style.fills", [{"type": "linear", "angle": 90, "stops": stops}])
    panels.page.keyboard.press("Delete")
    panels.set("Radial")
    panels.stored(id, "style.fills", [{"type": "radial", "stops": stops[::2]}])

    with panels.page.expect_file_chooser() as chooser:
        panels.set("Image")
    chooser.value.set_files({"name": "red.png", "mimeType": "image/png", "buffer": image_bytes()})
    panels.set("Image fit", "Tile")
    [asset] = panels.call("list_assets")["assets"]
    panels.stored(id, "style.fills", [{"type": "image", "src": asset["src"], "fit": "tile"}])


def test_sides_and_corners_are_edited_apart_and_joined(panels):
    id = panels.write(BOX.format("A", "padding:8px;border-radius:4px;border:1px solid #000000"))["A"]
    panels.select("A")
    panels.set("Padding per side")
    panels.set("Padding right", "20")
    panels.stored(id, "layout.padding", {"top": 8, "right": 20, "bottom": 8, "left": 8})
    panels.set("Padding per side")
    panels.stored(id, "layout.padding", 8)
    panels.set("Radius per corner")
    panels.set("Radius bottom left", "0")
    panels.stored(id, "style.radius", {"topLeft": 4, "topRight": 4, "bottomRight": 4, "bottomLeft": 0})
    panels.set("Border side", "Top side")
    panels.set("Border width", "5")
    panels.stored(id, "style.border", {"width": 1, "style": "solid", "color": "#000000", "top": {"width": 5}})


def test_states_breakpoints_and_raw_declarations(panels):
    id = panels.write(BOX.format("A", ""))["A"]
    panels.select("A")
    panels.set("Add a state or breakpoint")
    panels.menu("Hover")
    panels.set("New declaration for the state", "opacity: 0.5; outline: 1px solid red")
    panels.set("Breakpoint", "(max-width: 600px)")
    panels.set("Remove outline")
    panels.stored(id, "variants", [{"on": ":hover", "when": "(max-width: 600px)", "css": {"opacity": "0.5"}}])
    panels.set("Remove state")
    panels.stored(id, "variants", None)

    panels.set("New declaration", '--note: "a; b"; cursor: help')
    panels.set("Apply cursor")
    panels.set("Value of cursor", "wait")
    panels.stored(id, "style.disabledCss", {"cursor": "wait"})
    panels.set("Apply cursor")
    panels.set("Name of --note", "--memo")
    panels.stored(id, "style.rawCss", {"--memo": '"a; b"', "cursor": "wait"})


def test_a_locked_node_is_read_only_until_it_is_unlocked(panels):
    id = panels.write(BOX.format("A", ""))["A"]
    panels.call("set_locked", ids=[id], locked=True)
    panels.select("A")
    expect(panels.control("Width")).to_be_disabled()
    panels.inspector.get_by_role("button", name="Unlock").click()
    panels.set("Width", "90")
    panels.stored(id, "layout.width", fixed(90))


def test_copy_for_agent_and_downloads(panels):
    id = panels.write(BOX.format("Hero", ""))["Hero"]
    panels.select("Hero")
    panels.set("Copy for agent")
    expect(panels.page.locator(".toast").last).to_contain_text("Copied")
    assert f'#{id} "Hero"' in panels.page.evaluate("navigator.clipboard.readText()")

    def download(button):
        with panels.page.expect_download() as event:
            panels.page.get_by_role("button", name=button, exact=True).click()
        return event.value.suggested_filename, event.value.path().read_bytes()

    panels.set("Export scale", "2×")
    name, data = download("Export")
    picture = Image.open(io.BytesIO(data)).convert("RGB")
    assert (name, picture.size, picture.getpixel((9, 9))) == ("Hero@2x.png", (400, 240), (0x33, 0x66, 0x99))
    panels.set("Export format", "WebP")
    name, data = download("Export")
    assert (name, Image.open(io.BytesIO(data)).format) == ("Hero@2x.webp", "WEBP")
    panels.set("Export format", "PDF")
    assert download("Export")[1].startswith(b"%PDF")
    panels.set("Export format", "React")
    code = zipfile.ZipFile(io.BytesIO(download("Export")[1]))
    assert any(b"#336699" in code.read(name) for name in code.namelist())

    panels.page.keyboard.press("Escape")
    packed = zipfile.ZipFile(io.BytesIO(download("Download the design as a zip")[1]))
    assert any(id.encode() in packed.read(name) for name in packed.namelist() if name.endswith(".centina"))


def test_a_folded_section_stays_folded_until_it_is_used(panels):
    ids = panels.write(BOX.format("A", "") + BOX.format("B", ""))
    panels.select("A")
    panels.set("Fill section")
    panels.select("B")
    expect(panels.control("Fill colour")).to_be_hidden()
    panels.set("Add fill")
    expect(panels.control("Remove fill")).to_have_count(2)
    panels.control("Remove fill").last.click()
    panels.stored(ids["B"], "style.fills", [{"type": "solid", "color": "#00000033"}])
