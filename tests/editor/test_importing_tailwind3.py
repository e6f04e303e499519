"""A Tailwind 3 page and a drawing program's SVG come in by a drop, and a fragment can be had in version 3."""

import gzip

from real_editor import drop_file

PAGE = """<!doctype html><script src="https://cdn.tailwindcss.com"></script>
<script>tailwind.config = { theme: { borderRadius: { leaf: "7px" } } }</script><p class="rounded-leaf">Seeds</p>"""


def test_dropped_files_and_the_choice_of_version(editor, tmp_path):
    def drop(name, data):
        before = editor.selection
        (tmp_path / name).write_bytes(data)
        drop_file(editor.page, editor.on_screen((50, 50)), tmp_path / name)
        return changed_from(before)

    def changed_from(before):
        return editor.until(lambda: editor.selection != before and editor.selection)[0]

    def radius(id):
        return editor.call("get_computed_styles", ids=[id], properties=["border-radius"])["styles"][id]["border-radius"]

    def delete():
        editor.stage.focus()
        editor.press("Delete")
        editor.until(lambda: not editor.roots())

    card = drop("card.html", b'<p class="w-40 rounded-sm bg-blue-500 text-white">Hi</p>')
    assert radius(card) == "4px"
    editor.page.get_by_role("button", name="Use version 3").click()
    assert radius(changed_from([card])) == "2px"
    delete()

    def paste(text):
        editor.page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
        editor.press("ControlOrMeta+v")
        return changed_from([])

    for bring in (lambda: drop("page.html", PAGE.encode()), lambda: paste(PAGE)):
        id = bring()
        for _ in ("html", "body", "p"):
            [id] = editor.children(id)
        assert radius(id) == "7px"
        delete()

    drawing = drop("logo.svgz", gzip.compress(b'<?xml version="1.0"?><svg width="40" height="30"><rect/></svg>'))
    assert tuple(editor.rect(drawing)[2:]) == (40, 30)
