"""A captured page keeps its scroll positions and its height while its layers are dragged."""

from playwright.sync_api import expect

PAGE = """<!doctype html><style>body, p { margin: 0 } p { width: 100px }</style>
<div id=list style="width:400px;height:300px;overflow:auto"></div>
<div style="height:50px;overflow:hidden"><div style="height:3000px"><p>Cut off</p></div></div>
<script>
for (let row = 0; row < 60; row++) list.innerHTML += `<div style="height:50px"><p>Row ${row}</p></div>`;
list.scrollTop = 1500;
</script>"""


def test_a_layer_is_dropped_where_the_scrolled_box_shows_it(editor, editor_server):
    def layer(words):
        return editor.call("find_nodes", textValue=words, type="text")["nodes"][0]["id"]

    (editor_server.root / "scrolled.html").write_text(PAGE)
    [frame] = editor.call("capture_page", url="scrolled.html", width=500, height=400, x=0, y=0)["ids"]
    moved, target, cut = map(layer, ("Row 31", "Row 34", "Cut off"))
    editor.select(moved)
    x, y, *_ = editor.rect(target)
    editor.drag(moved, (x + 200, y + 30))
    editor.until(lambda: editor.node(moved)["parentId"] == editor.node(target)["parentId"])

    editor.select(cut)
    editor.drag(cut, (x + 200, y + 30))
    editor.until(lambda: editor.node(cut)["parentId"] == editor.node(target)["parentId"])
    editor.select(frame)
    expect(editor.stage.get_by_text("500 × 400")).to_be_visible()
