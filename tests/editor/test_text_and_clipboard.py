"""Typing in place, and everything that enters or leaves by the clipboard or a drop."""

import base64
import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect
from real_editor import drop_file

CARD = """
<div layer-name="Card" style="width:300px;padding:24px;background:#fff;font:16px/24px Inter">
  <h2 layer-name="Title" style="margin:0">Pro plan</h2>
  <p layer-name="Body">For <em class="x" style="color:#f00;padding:0 2px">small</em> teams</p>
</div>"""


def png(width, height, color="red"):
    Image.new("RGB", (width, height), color).save(buffer := io.BytesIO(), "PNG")
    return buffer.getvalue()


@pytest.fixture
def drop(editor, tmp_path):
    def drop(at, name, content):
        (tmp_path / name).write_bytes(content)
        drop_file(editor.page, editor.on_screen(at), tmp_path / name)

    return drop


def toast(editor, text):
    expect(editor.page.get_by_text(text).first).to_be_visible()


def test_typing_is_one_step_and_reaches_no_shortcut(editor):
    ids = editor.html(CARD)
    editor.double_click(ids["Title"])
    editor.page.keyboard.type("Team <b> & r v")
    editor.press("Enter")
    editor.page.keyboard.type("plan")
    editor.press("Escape")
    title = editor.node(ids["Title"])
    assert (title["text"], title["worldRect"]["height"]) == ("Team <b> & r v\nplan", 48)
    assert editor.selection == [ids["Title"]]
    editor.press("ControlOrMeta+z")
    assert editor.node(ids["Title"])["text"] == "Pro plan"
    expect(editor.page.frame_locator(".stage iframe").locator("h2")).to_have_text("Pro plan")


def test_formats_and_links_keep_the_runs_that_were_there(editor):
    ids = editor.html(CARD)
    emphasis = editor.node(ids["Body"])["runs"][1]
    editor.select(ids["Body"])
    editor.press("Enter", "Home", *["Shift+ArrowRight"] * 3, "ControlOrMeta+b")
    editor.press("End", *["Shift+ArrowLeft"] * 5, "ControlOrMeta+k")
    editor.page.get_by_label("Link address").fill("example.com/teams")
    editor.press("Enter", "End")
    editor.click((600, 400))
    assert editor.node(ids["Body"])["runs"] == [
        {"tag": "b", "text": "For"},
        {"text": " "},
        emphasis,
        {"text": " "},
        {"tag": "a", "attrs": {"href": "https://example.com/teams"}, "text": "teams"},
    ]

    editor.select(ids["Body"])
    editor.press("Enter", "Home", *["Shift+ArrowRight"] * 3, "ControlOrMeta+b")
    editor.page.get_by_role("toolbar", name="Format").get_by_label("Italic").click()
    editor.press("Escape")
    runs = editor.node(ids["Body"])["runs"]
    assert (runs[0], runs[-1]["attrs"]) == ({"tag": "i", "text": "For"}, {"href": "https://example.com/teams"})


def test_an_input_method_composes_while_an_agent_edits_elsewhere(editor):
    ids = editor.html(CARD)
    editor.double_click(ids["Title"])
    editor.press("Home", "ArrowRight", "ArrowRight", "ArrowRight")
    camera = editor.camera
    devtools = editor.page.context.new_cdp_session(editor.page)
    devtools.send("Input.imeSetComposition", {"text": "にほ", "selectionStart": 2, "selectionEnd": 2})
    editor.call("set_text_content", texts=[{"id": ids["Body"], "text": "By the agent"}])
    editor.call("update_styles", nodes=[{"id": ids["Title"], "textStyle": {"color": "#00f"}}])
    editor.call("write_html", html="<p>Far away</p>", x=9000, y=9000)
    devtools.send("Input.insertText", {"text": "日本"})
    editor.page.keyboard.type("!")
    assert (editor.selection, editor.camera) == ([ids["Title"]], camera)
    editor.press("Escape")
    assert [editor.node(ids[name])["text"] for name in ("Title", "Body")] == ["Pro日本! plan", "By the agent"]


def test_the_text_tool_makes_a_node_only_of_words(editor):
    ids = editor.html(CARD)
    editor.press("x")
    editor.click((450, 50))
    editor.press("Escape")
    assert editor.roots() == [ids["Card"]]
    editor.press("x")
    editor.click((450, 50))
    editor.page.keyboard.type("Hello there")
    editor.press("Escape")
    assert editor.node(editor.selection[0])["text"] == "Hello there"
    assert editor.rect(editor.selection[0])[:2] == (450, 50)

    editor.press("x")
    editor.click((100, 10))
    editor.page.keyboard.type("New")
    editor.press("Escape")
    assert [editor.node(id)["text"] for id in editor.children(ids["Card"])] == ["New", "Pro plan", "For small teams"]
    editor.press("Enter", "Backspace", "Escape")
    assert editor.children(ids["Card"]) == [ids["Title"], ids["Body"]]


def test_cut_and_paste_carry_nodes_and_assets_to_another_document(editor, editor_server, drop):
    ids = editor.html(CARD)
    drop((100, 120), "Logo.png", png(40, 30))
    editor.until(lambda: len(editor.children(ids["Card"])) == 3)
    editor.select(ids["Title"])
    editor.press("ControlOrMeta+c", "ControlOrMeta+v")
    editor.until(lambda: len(editor.children(ids["Card"])) == 4)
    assert editor.selection == editor.children(ids["Card"])[1:2]
    editor.select(ids["Card"])
    editor.press("ControlOrMeta+x")
    editor.until(lambda: not editor.roots())

    other = editor.open_beside(editor_server, f"other-{editor.document}")
    other.press("ControlOrMeta+v")
    (card,) = other.until(other.roots)
    assert [other.node(id)["name"] for id in other.children(card)][2:] == ["Body", "Logo"]
    assert [(asset["width"], asset["uses"]) for asset in other.call("list_assets")["assets"]] == [(40, 1)]
    other.agent.close()


def test_pasting_markup_text_and_pictures(editor):
    def paste(type, content):
        editor.press("Escape")
        script = """async ([type, data]) => {
          const bytes = Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0));
          await navigator.clipboard.write([new ClipboardItem({[type]: new Blob([bytes], {type})})]);
        }"""
        editor.page.evaluate(script, [type, base64.b64encode(content).decode()])
        editor.press("ControlOrMeta+v")
        return editor.node(editor.until(lambda: editor.selection)[0])

    assert paste("text/plain", b"1 < 2 & 3")["text"] == "1 < 2 & 3"
    assert paste("text/plain", b'<svg width="20" height="20"><circle r="9"/></svg>')["type"] == "svg"
    assert paste("text/html", b"<h1>Rich</h1>")["tag"] == "h1"
    picture = paste("image/png", png(64, 48))
    assert (picture["type"], picture["worldRect"]["width"], picture["worldRect"]["height"]) == ("image", 64, 48)


def test_dropping_and_placing_files(editor, drop):
    def dropped(at, *file):
        editor.press("Escape")
        drop(at, *file)
        return editor.node(editor.until(lambda: editor.selection)[0])

    assert dropped((50, 60), "note.html", "<p>Café</p>".encode("utf-16"))["text"] == "Café"
    picture = dropped((300, 300), "photo.png", png(100, 80))
    assert editor.rect(picture["id"]) == (250, 260, 100, 80)
    editor.drag(editor.handle("resize", grip="1 1"), by=(50, 2))
    assert editor.rect(picture["id"]) == (250, 260, 150, 120)

    drop((500, 100), "notes.png", b"not a picture")
    expect(editor.page.get_by_role("alert").filter(has_text="notes.png")).to_be_visible()
    assert len(editor.roots()) == 2

    with editor.page.expect_file_chooser() as chooser:
        editor.press("Escape", "ControlOrMeta+Shift+k")
    chooser.value.set_files({"name": "Chosen.png", "mimeType": "image/png", "buffer": png(10, 10, "blue")})
    assert editor.node(editor.until(lambda: editor.selection)[0])["name"] == "Chosen"

    packed = editor.call("pack_document", save=False)
    with editor.page.expect_navigation():
        drop((500, 100), packed["name"], base64.b64decode(packed["data"]))
    assert not editor.page.url.endswith(editor.document)
    expect(editor.page.frame_locator(".stage iframe").get_by_text("Café")).to_be_visible()


def test_copying_for_an_agent_and_as_code(editor, editor_server):
    ids = editor.html(CARD)
    editor.click(ids["Title"])
    editor.press("ControlOrMeta+Shift+c")
    toast(editor, "Copied for your agent")
    place = f"127.0.0.1:{editor_server.port}/{editor.document}#{ids['Title']}"
    reference = editor.clipboard()
    assert reference == f'[Centina {place} "Title" · text · 300×24 — use centina MCP tools with this id]'
    assert editor.node(reference)["text"] == "Pro plan"

    def copy(label):
        editor.press("ControlOrMeta+k")
        editor.page.keyboard.type(f"Copy {label}")
        editor.press("Enter")
        toast(editor, re.compile(f"Copied .*{label}"))

    copy("ID")
    assert editor.clipboard() == ids["Title"]
    for name in ("HTML", "React", "Solid"):
        copy(f"as {name}")
        assert editor.clipboard() == editor.call("get_component", nodeId=ids["Title"], framework=name.lower())["code"]
    copy("as PNG")
    width = """async () => {
      const [item] = await navigator.clipboard.read();
      return (await createImageBitmap(await item.getType("image/png"))).width;
    }"""
    assert editor.page.evaluate(width) == 600
