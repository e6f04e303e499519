"""A running page comes to the canvas once it has loaded, done its steps and come to rest."""

import threading

import pytest
from hosting import until

from centina_lab.core.model.errors import ToolError


def words(link, id):
    return link.call("get_tree_summary", nodeId=id, maxDepth=30, fullText=True)


def captured(link, url, **args):
    reply = link.call("capture_page", url=url, **args)
    return words(link, reply["ids"][0]), " ".join(reply["warnings"])


def test_a_page_that_a_script_draws_arrives_as_one_undo_step(design, serve):
    script = "fetch('/data').then(reply => reply.text()).then(text => root.innerHTML = `<h1>${text}</h1>`)"
    app = serve({"/": f"<div id=root></div><script>{script}</script>", "/data": "Harbour orders"})
    [frame] = design.edit("capture_page", url=app.url, width=600, height=400, x=10, y=20)["ids"]
    assert "Harbour orders" in words(design, frame)
    assert design.rect(frame)[:3] == (10, 20, 600)
    assert design.records()[frame]["capture.request"] == {"url": app.url, "width": 600, "height": 400}


def test_the_window_and_the_colour_scheme_are_the_callers(design, serve):
    app = serve(
        "<p id=p></p><script>p.append(innerWidth, ' ', matchMedia('(prefers-color-scheme: dark)').matches)</script>"
    )
    assert "390 true" in captured(design, f"localhost:{app.port}", width=390, colorScheme="dark")[0]
    assert "1280 false" in captured(design, app.url)[0]


def test_other_calls_run_while_a_page_loads_and_the_capture_can_be_cancelled(design, serve):
    release = threading.Event()
    app = serve({"/": lambda request: release.wait(60) and request.answer("<p>Late</p>")})
    other = design.another()
    waiting = design.start("capture_page", {"url": app.url})
    until(lambda: app.asked)
    box = other.box()
    design.send({"type": "cancel", "n": 1})
    assert "cancelled" in waiting()["error"]["message"]
    waiting = design.start("capture_page", {"url": app.url})
    until(lambda: len(app.asked) > 1)
    other.call("delete_nodes", ids=[box])
    release.set()
    ids = waiting()["result"]["ids"]
    assert [root["id"] for root in other.call("get_canvas_info")["roots"]] == ids
    assert "Opening" in design.heard("progress")[0]["message"]


def test_a_retry_does_not_open_the_page_again_and_a_batch_can_capture(design, serve):
    app = serve("<p>Once</p>")
    first = design.call("capture_page", url=app.url, idempotencyKey="a")
    assert design.call("capture_page", url=app.url, idempotencyKey="a") == first
    assert app.asked.count("/") == 1
    rename = {"tool": "rename_nodes", "args": {"renames": [{"id": "$0.ids.0", "name": "Home"}]}}
    results = design.edit("batch", calls=[{"tool": "capture_page", "args": {"url": app.url}}, rename])["results"]
    assert design.node(results[0]["ids"][0])["name"] == "Home"


def test_other_calls_run_while_the_pages_of_a_batch_load(design, serve):
    release = threading.Event()
    app = serve({"/": lambda request: release.wait(60) and request.answer("<p>Late</p>"), "/b": "<p>Second</p>"})
    captures = [{"tool": "capture_page", "args": {"url": app.url + path, "page": "$0.id"}} for path in ("", "b")]
    waiting = design.start("batch", {"calls": [{"tool": "create_page", "args": {"name": "App"}}, *captures]})
    until(lambda: app.asked)
    design.another().box()
    assert "/b" not in app.asked
    release.set()
    page, first, second = waiting()["result"]["results"]
    assert "Late" in words(design, first["ids"][0]) and "Second" in words(design, second["ids"][0])
    assert design.records()[second["ids"][0]]["place"][0] == page["id"]
    gone = {"tool": "capture_page", "args": {"url": f"{app.url}gone"}}
    assert "calls[0].args.url" in design.refused("batch", calls=[gone])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_in_its_own_encoding(design, encoding):
    (design.folder / "menu #2.html").write_text("<p>Crème brûlée, 5 €</p>", encoding)
    assert "Crème brûlée, 5 €" in captured(design, "menu #2.html#top")[0]


@pytest.mark.parametrize(
    ("head", "attribute", "encoding", "text"),
    [
        ("", "", "cp1252", "Crème, 5 €"),
        ("<meta charset=shift_jis>", "", "shift_jis", "献立"),
        ("<meta charset=utf-8>", "charset=koi8-r", "koi8-r", "Меню"),
    ],
)
def test_a_script_beside_a_file_is_read_in_its_encoding(design, head, attribute, encoding, text):
    (design.folder / "menu.js").write_text(f"dish.append('{text}')", encoding)
    (design.folder / "menu.html").write_text(f"{head}<p id=dish></p><script {attribute} src=menu.js></script>")
    assert text in captured(design, "menu.html")[0]


def test_a_file_in_the_root_gets_its_scripts_and_none_of_the_data_beside_it(design):
    (design.folder / "app.js").write_text(
        "out.append('Café'); fetch('data.csv').then(r => r.text()).then(t => out.append(t))", "utf-8"
    )
    (design.folder / "data.csv").write_text("salaries")
    (design.folder / "a b.html").write_text("<p id=out></p><script src=/app.js></script><iframe src=app.js></iframe>")
    shown, warnings = captured(design, "a b.html")
    assert "Café" in shown and "salaries" not in shown and "fetch" not in shown
    assert "“data.csv”" in warnings
    [request] = (record["capture.request"] for record in design.records().values() if "capture.request" in record)
    assert "Café" in captured(design.hosted.link(document=str(design.path)), request["url"])[0]
    assert "Café" in captured(design, (design.folder / "a b.html").as_uri())[0]
    assert "outside the root" in design.refused("capture_page", url=(design.hosted.root.parent / "a.html").as_uri())
    with pytest.raises(ToolError, match="wrong suffix"):
        design.call("capture_page", url=(design.folder / "data.csv").as_uri())
