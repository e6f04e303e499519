"""`Canvas` and its node handles."""

import inspect
import json
import subprocess
import sys
import threading
import zipfile
from importlib.resources import files

import ipywidgets
import numpy
import pytest
from PIL import Image
from real_lab import eventually

import centina_lab
from centina_lab import Canvas, CentinaError, ConflictError, DocumentError, ToolError, UnknownToolError

CARD = """<div layer-name="Card" style="display:flex;gap:10px;width:200px;padding:20px;box-sizing:border-box">
<div layer-name="Dot" style="width:30px;height:30px;background:red"></div><p layer-name="Title" style="margin:0">Pro</p>
</div>"""


def test_importing_the_package_loads_nothing_heavy():
    code = "import sys, centina_lab; print(sorted({'IPython', 'ipywidgets', 'mcp', 'pydantic'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
    assert all(getattr(centina_lab, name) for name in dir(centina_lab))


def test_a_plain_script_gets_its_picture_without_pandas_or_matplotlib(folder):
    code = """
import sys
sys.modules.update(pandas=None, matplotlib=None, numpy=None)
from centina_lab import Canvas
canvas = Canvas("red")
[box] = canvas.write_html('<div style="width:50px;height:50px;background:red"></div>')
print(box.screenshot().to_pillow().convert("RGB").getcolors(), canvas.place([{"a": 1}]).name)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[(2500, (255, 0, 0))] Table"
    assert (folder / "red.centina").exists()


def test_every_tool_is_a_documented_method_with_all_its_arguments():
    for tool in json.loads(files("centina_lab").joinpath("generated/tools.json").read_bytes())["tools"]:
        method = getattr(Canvas, tool["name"])
        if tool["name"] in ("export_rows", "make_deck"):  # These add what only a kernel has, and pass the rest on.
            assert "options" in inspect.signature(method).parameters and inspect.getdoc(method)
            continue
        assert method.__module__.endswith("generated_tools"), f"{tool['name']} is hidden by another member"
        assert " ".join(inspect.getdoc(method).split()).startswith(" ".join(tool["description"].split()))
        taken = {name.replace("_", "") for name in inspect.signature(method).parameters}
        assert {name.lower() for name in tool["inputSchema"]["properties"]} - taken == {"document", "instance"}


def test_handles_are_live(canvas, agent):
    [card] = canvas.write_html(CARD, x=10, y=20)
    dot, title = card.children
    assert (card.name, card.type, card.parent, dot.parent) == ("Card", "box", None, card)
    assert (card.rect, dot.rect) == ((10, 20, 200, 70), (30, 40, 30, 30))
    agent("set_text_content", texts=[{"id": title.id, "text": "Team"}])
    assert (title.text, dot.text) == ("Team", None)
    assert canvas.find(text="team") == card.find("Tit") == [title] == [canvas["Title"]]

    card.update(style={"radius": numpy.int64(12), "raw_css": {"--my_gap": "1px"}}, text_style={"font_size": 20})
    assert card["style"] == {"radius": 12, "rawCss": {"--my_gap": "1px"}}
    assert card["textStyle"]["fontSize"] == 20
    assert "radius" not in card.update(style={"radius": None})["style"]

    dot.visible = False
    assert (dot.visible, dot.rect) == (False, None)
    copy = card.duplicate().move(500, 0)
    assert (canvas.roots, copy.rect.x) == ([card, copy], 500)
    title.move(into=copy, index=0)
    assert copy.children[0] == title
    copy.delete()
    assert not title.exists
    assert "not in the document" in repr(title)


def test_errors_carry_the_tools_sentence(canvas):
    [card] = canvas.write_html(CARD)
    rev = canvas.rev
    with pytest.raises(ToolError, match="radius") as refusal:
        card.update(style={"radus": 2})
    assert refusal.value.path == "nodes[0].style.radus"
    with pytest.raises(UnknownToolError, match="Did you mean write_html"):
        canvas.call("write_htm")
    with pytest.raises(ToolError, match="Did you mean 'Title'"):
        canvas["Titel"]
    with pytest.raises(ToolError, match="cannot be sent"):
        card.update(style={"radius": object()})
    with pytest.raises(ToolError):
        card.update(layout={"width": float("nan")})
    with pytest.raises(ToolError, match="No editor tab is open"):
        canvas.selection = [card]
    assert (canvas.rev, canvas.selection) == (rev, [])
    card.duplicate()
    with pytest.raises(ToolError, match="2 layers are named 'Title'"):
        canvas["Title"]


def test_a_damaged_file_is_named_and_left_alone(folder):
    (folder / "bad.centina").write_text("{")
    with pytest.raises(DocumentError, match=r"bad\.centina"):
        Canvas("bad.centina")
    assert (folder / "bad.centina").read_text() == "{"
    with pytest.raises(CentinaError, match="centina"):
        Canvas("notes.txt")


def test_a_transaction_is_one_step_that_others_see_only_at_its_end(canvas, agent):
    with canvas.transaction("Two cards"):
        [card] = canvas.write_html(CARD)
        assert card.update(layout={"width": 300}).rect.width == 300
        with canvas.transaction():
            card.duplicate()
        assert agent("ping")["nodes"] == 0
    assert agent("ping")["nodes"] == 6
    assert canvas.undo()["undone"] == "Two cards"
    assert canvas.roots == []


def test_a_failed_transaction_applies_nothing(canvas, agent):
    [card] = canvas.write_html(CARD)
    with pytest.raises(ZeroDivisionError), canvas.transaction():
        card.name = "Lost"
        _ = 1 / 0
    with pytest.raises(ToolError, match="inside this one failed"), canvas.transaction():
        card.name = "Lost"
        with pytest.raises(ZeroDivisionError), canvas.transaction():
            _ = 1 / 0
    assert card.name == "Card"
    with pytest.raises(ConflictError), canvas.transaction():
        card.name = "Mine"
        agent("rename_nodes", renames=[{"id": card.id, "name": "Theirs"}])
    assert card.name == "Theirs"


def test_changes_say_who_and_arrive_on_the_callers_thread(canvas, agent, capsys):
    seen = []
    canvas.on_change(lambda change: 1 / 0)
    canvas.on_change(lambda change: seen.append((change, threading.current_thread())))
    written = agent("write_html", html=CARD)
    eventually(lambda: canvas.rev == written["rev"])
    [(change, thread)] = seen
    assert (change.who, change.kind, change.tool) == ("Scout", "agent", "write_html")
    assert written["ids"][0] in change.ids
    assert thread is threading.current_thread()
    assert "ZeroDivisionError" in capsys.readouterr().err


def test_a_sliders_drag_is_one_undo_step(canvas, monkeypatch):
    monkeypatch.setattr("centina_lab.hosts.notebook.binding._DRAG_GAP_SECONDS", 600)
    [card] = canvas.write_html(CARD)
    slider, picker = ipywidgets.IntSlider(max=500), ipywidgets.ColorPicker()
    binding = card.bind("layout.width", slider)
    canvas["Dot"].bind("fill", picker)
    assert (slider.value, picker.value) == (200, "#ff0000")
    for width in range(210, 260, 10):
        slider.value = width
    assert card.rect.width == 250
    canvas.undo()
    assert (card.rect.width, slider.value) == (200, 200)
    picker.value = "blue"
    assert canvas["Dot"].screenshot().to_pillow().convert("RGB").getcolors() == [(900, (0, 0, 255))]
    binding.unbind()
    slider.value = 400
    assert card.rect.width == 200
    with pytest.raises(ToolError, match=r"style\.radius"):
        card.bind("radius", slider)


def test_a_widget_keeps_the_formatting_and_the_other_fills(canvas, capsys):
    gradient = "background:linear-gradient(red,blue)"
    [text, plain] = canvas.write_html(
        f"<p style='{gradient},#00ff00'>Rides are <i>up</i></p><p style='{gradient}'>a</p>"
    )
    field, picker = ipywidgets.Text(), ipywidgets.ColorPicker()
    text.bind("text", field)
    text.bind("fill", picker)
    plain.bind("fill", ipywidgets.ColorPicker())
    field.value, picker.value = "Rides are down", "#000000"
    assert text["runs"][1] == {"tag": "i", "text": "down"}
    assert [len(text["style"]["fills"]), plain["style"]["fills"][0]["type"] == "solid"] == [2, False]
    field.value = "Closed"
    assert "replaced the formatting" in capsys.readouterr().out


def test_a_node_shows_as_a_picture_and_exports(canvas, folder):
    [card] = canvas.write_html(CARD)
    assert "image/png" in card._repr_mimebundle_()[0]
    assert card.screenshot(scale=2).size == (400, 140)
    for _ in range(2):
        card.export(folder / "card.png", scale=3)
    assert Image.open(folder / "card.png").size == (600, 210)
    assert "Pro" in card.code("react")
    frame = canvas.to_frame()
    assert frame.set_index("name").loc["Dot", ["parent", "depth", "width"]].tolist() == [card.id, 1, 30]


@pytest.mark.parametrize("packed", [False, True])
def test_a_template_is_copied_once_with_its_assets(canvas, folder, packed):
    canvas.place(Image.new("RGB", (8, 8), "blue"), "Logo")
    zipped = canvas.download()
    assert any(name.endswith("index.html") for name in zipfile.ZipFile(zipped).namelist())
    assert 'href="design.zip" download' in zipped._repr_html_()
    eventually(lambda: b"Logo" in canvas.path.read_bytes())
    starter = zipped if packed else canvas.path
    with Canvas("mine/copy.centina", template=starter) as copy:
        assert copy["Logo"].screenshot().to_pillow().convert("RGB").getcolors() == [(64, (0, 0, 255))]
        copy["Logo"].name = "Mine"
    with Canvas("mine/copy.centina", template=starter) as copy:
        assert copy.roots[0].name == "Mine"
    assert canvas.roots[0].name == "Logo"
    with pytest.raises(DocumentError, match="no design at"):
        Canvas("other.centina", template="missing.centina")
    assert not (folder / "other.centina").exists()


def test_methods_take_listed_and_released_names(canvas, folder):
    [card] = canvas.write_html(CARD)
    assert canvas.get_bounds(ids=[card]) == canvas.get_bounds(node_ids=[card]) == canvas.get_bounds([card])
    board = canvas.create_artboard(width=100, height=200)
    assert canvas.update_artboard(node_id=board, name="A")["id"] == canvas.update_artboard(artboard_id=board)["id"]
    assert canvas.delete_artboard(node_id=board)["deleted"] == board.id
    for _ in range(2):  # The second replaces the file.
        assert canvas.export([card], folder / "card.webp", scale=2)["files"][0]["width"] == 400
    assert not hasattr(canvas, "no_such_tool") and not hasattr(canvas, "dump_document")


def test_a_node_takes_css_in_any_spelling_and_exports_in_any_format(canvas, folder):
    box = canvas.create_box(css={"font_size": 12}, style={"--my_var": "1"})
    box.update(css={"border_radius": 3, "--other_var": 2})
    assert (box["textStyle"]["fontSize"], box["style"]["radius"]) == (12, 3)
    assert box["style"]["rawCss"] == {"--my_var": "1", "--other_var": "2"}
    assert Image.open(box.export(folder / "box.jpg")).format == "JPEG"


def test_a_starter_is_used_once_and_a_misspelt_one_can_be_corrected(folder):
    with pytest.raises(ToolError, match="slide"):
        Canvas("talk.centina", starter="slied")
    with Canvas("talk.centina", starter="slide") as canvas:
        assert [frame.name for frame in canvas.roots] == ["Slide"]
        canvas.roots[0].delete()
    with Canvas("talk.centina", starter="slide") as canvas:
        assert not canvas.roots
