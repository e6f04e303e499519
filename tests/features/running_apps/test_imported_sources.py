"""A page that is imported by its path knows its CSS rules and its Tailwind, as a captured one does."""

import pytest
from captured import by_words, change_lines

PAGE = """<!doctype html>
<link rel="stylesheet" href="css/my%20site.css?v=2">
<style>
  h1 { color: navy }
</style>
<h1>Plans</h1>
<p class="note">Monthly</p>
<p class="note" style="padding: 2px">Yearly</p>
"""


def notes_after(design, words, css):
    design.call("clear_visual_changes", upTo=10**6)
    design.call("update_styles", nodes=[{"id": by_words(design, words), "css": css}])
    lines = change_lines(design, by="anyone")
    return [line.strip(" -").replace("`", "") for line in lines if line.startswith(("- Tailwind", "  - "))]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_rules_have_their_files_and_lines(design, line_end):
    (design.folder / "css").mkdir()
    files = {
        "index.html": PAGE,
        "css/my site.css": '@import "../base.css";\n\n.note {\n  padding: 8px;\n}\n',
        "base.css": "/* Type */\nbody { font-size: 18px }\n",
    }
    for name, text in files.items():
        (design.folder / name).write_text(text, newline=line_end)
    design.call("write_html", path="index.html")
    folder = design.folder.name
    assert notes_after(design, "Plans", {"color": "red"}) == [f"Set by h1 at {folder}/index.html:4"]
    assert notes_after(design, "Monthly", {"padding": "9px"}) == [
        f"Set by .note at {folder}/css/my site.css:3, which is shared with 1 other element"
    ]
    assert notes_after(design, "Yearly", {"padding": "9px"}) == ["Set by its inline style"]
    assert f"Inherited from body, by body at {folder}/base.css:2" in notes_after(design, "Yearly", {"fontSize": 12})


@pytest.mark.parametrize(
    "head",
    [
        '<style type="text/tailwindcss">@theme { --color-mint: #34d399; }</style>',
        '<script src="https://cdn.tailwindcss.com"></script>'
        '<script>tailwind.config = { theme: { extend: { colors: { mint: "#34d399" } } } }</script>',
    ],
    ids=["4", "3"],
)
def test_a_page_for_tailwind_gets_classes_of_its_theme(design, head):
    (design.folder / "index.html").write_text(f'<!doctype html>{head}<p class="p-4 text-red-500">Plans</p>')
    design.call("write_html", path="index.html", tailwind="auto")
    assert notes_after(design, "Plans", {"padding": "24px", "color": "#34d399"}) == [
        "Tailwind: remove text-red-500 p-4, add p-6 text-mint"
    ]
