"""What agents' clients need of a reply: a size that they accept, progress that rises, and advice that works."""

import base64
import io
import json
import random

import pytest
from photos import QUARTERS, corners, encoded, quartered
from PIL import Image

from centina_lab.core.tools.attachments import MAX_PICTURES
from centina_lab.hosts.client import catalog

MEGABYTE = 1_000_000


def noisy_picture(design, size=(500, 400)):
    """A stored picture that compresses as badly as a photo, with its quarters still told apart."""
    noise = Image.frombytes("RGB", size, random.Random(1).randbytes(size[0] * size[1] * 3))
    data = base64.b64encode(encoded(Image.blend(quartered(size), noise, 0.3))).decode()
    return design.call("upload_asset", data=data)["src"]


def pictures_of(reply):
    """The pictures of a reply, which must fit a client and be of the type that they claim."""
    assert len(json.dumps({"jsonrpc": "2.0", "id": 1, "result": catalog.tool_result(reply)})) < MEGABYTE
    pictures = [Image.open(io.BytesIO(base64.b64decode(each["data"]))) for each in reply["images"]]
    assert [each.get_format_mimetype() for each in pictures] == [each["mimeType"] for each in reply["images"]]
    return pictures


def screenshots(*ids):
    return {"calls": [{"tool": "get_screenshot", "args": {"nodeId": id}} for id in ids]}


def test_the_pictures_of_a_batch_share_one_reply(design):
    [photo] = design.call("write_html", html=f"<img src='{noisy_picture(design)}' width=500 height=400>")["ids"]
    small = design.box(width=20, height=20)

    reply = design.reply("batch", screenshots(photo, small, photo, photo))
    pictures = pictures_of(reply)
    assert [each.size for each in pictures] == [(each["width"], each["height"]) for each in reply["result"]["results"]]
    assert pictures[1].format == "PNG", "a picture that fits is left as it is"
    assert corners(pictures[3]) == QUARTERS and "warnings" not in reply["result"]

    reply = design.reply("batch", screenshots(*[photo] * 20))
    width, height = pictures_of(reply)[0].size
    assert f"number 1 to {width}×{height}" in reply["result"]["warnings"][0]

    for program in (design.another(kind="cell"), design.another(commandLine=True)):
        assert {each["mimeType"] for each in program.reply("batch", screenshots(photo, photo))["images"]} == {
            "image/png"
        }


def test_a_reply_says_which_pictures_it_left_out(design):
    reply = design.reply("batch", screenshots(*[design.box(width=8, height=8)] * (MAX_PICTURES + 1)))
    assert len(pictures_of(reply)) == MAX_PICTURES
    assert f"first {MAX_PICTURES} of {MAX_PICTURES + 1} pictures" in reply["result"]["warnings"][0]


def test_the_previews_of_a_store_export_fit_one_reply(design):
    fill = {"type": "image", "src": noisy_picture(design, (400, 800))}
    boards = [design.call("create_artboard", width=400, height=800)["ids"][0] for _ in range(10)]
    design.call("update_styles", nodes=[{"id": id, "style": {"fills": [fill]}} for id in boards])
    assert len(pictures_of(design.reply("export_all", {"save": False}))) == len(boards)


@pytest.mark.parametrize("writes", [True, False])
def test_progress_rises_through_a_batch(design, writes):
    html = f"<div>{'<p>x</p>' * 50}</div>"
    [id] = design.call("write_html", html=html)["ids"]
    call = {"tool": "write_html", "args": {"html": html}}
    if not writes:
        call = {"tool": "export_pdf", "args": {"ids": [id], "save": False}}
    design.events.clear()
    design.call("batch", calls=[call, call])
    done = [each["done"] for each in design.heard("progress")]
    assert done == sorted(set(done)) and done[0] < 1 <= done[-1]
    assert {each["total"] for each in design.heard("progress")} == {2}


def test_a_wrong_reference_is_told_what_there_is(design):
    copy = {"tool": "duplicate_nodes", "args": {"ids": [design.box()]}}

    def calls(reference):
        return [copy, {"tool": "rename_nodes", "args": {"renames": [{"id": reference, "name": "Copy"}]}}]

    assert design.node(design.call("batch", calls=calls("$0.ids.0"))["results"][0]["ids"][0])["name"] == "Copy"
    keys = design.refused("batch", calls=calls("$0.copy.0")).partition("$0 has the keys ")[2]
    assert "ids" in keys.rstrip(".").split(", ")
    assert "last item is $0.ids.0." in design.refused("batch", calls=calls("$0.ids.1"))
    assert "this one is 1" in design.refused("batch", calls=calls("$1.ids.0"))
    assert "has no parts" in design.refused("batch", calls=calls("$0.ids.0.id"))


@pytest.mark.parametrize("tool", ["write_html", "upload_asset", "import_design_system", "open_document"])
def test_a_url_is_not_taken_for_a_path(design, tool):
    for url in ("http://127.0.0.1/", "HTTPS://127.0.0.1/a.html", f"file://{design.folder}/a.png"):
        assert "is a URL, not the path of a file" in design.refused(tool, path=url)


def test_an_agent_with_no_editor_is_told_to_go_on(design):
    assert design.call("get_canvas_info")["viewport"] is None
    assert "If an editor is open, show the result" in catalog.load()["instructions"]
    assert "go on without this step" in design.refused("select_nodes", ids=[design.box()], reveal=True)


def test_only_tools_that_delete_or_download_ask_for_approval():
    """Without a hint a client assumes the worst, so Codex would ask before every edit."""
    hints = {each["name"]: each["annotations"] for each in catalog.listing(catalog.load())}
    assert all(each.keys() >= {"readOnlyHint", "destructiveHint"} for each in hints.values())
    writes = {name: each for name, each in hints.items() if not each["readOnlyHint"]}
    asking = {name for name, each in writes.items() if each["destructiveHint"] or each["openWorldHint"]}
    assert asking == {"batch", "capture_page", "delete_guides", "delete_nodes", "embed_images", "undo"}
