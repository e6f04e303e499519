"""A phone's photo is dropped like any picture, although some systems give it no type."""

from photos import sideways
from real_editor import drop_file


def test_a_heic_photo_becomes_a_layer_or_with_alt_a_fill(editor, tmp_path):
    (photo := tmp_path / "IMG_0001.HIF").write_bytes(sideways("heic"))
    [box] = editor.call("write_html", html="<div style='width:100px;height:100px;background:gold'></div>")["ids"]
    editor.settle()
    drop_file(editor.page, editor.on_screen(box), photo, alt=True)
    editor.until(lambda: editor.node(box)["style"]["fills"][-1]["type"] == "image")
    drop_file(editor.page, editor.on_screen(box), photo)
    [image] = editor.until(lambda: editor.children(box))
    assert tuple(editor.rect(image)[2:]) == (40, 80)
