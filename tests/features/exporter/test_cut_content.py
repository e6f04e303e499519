"""An export says what it cuts off, and says nothing of decoration that bleeds."""

import pytest
from actors import check_person_can_read
from web_host import b64, image_bytes

PICTURE = f"data:image/png;base64,{b64(image_bytes())}"
ROWS = "".join(f"<tr style='height:30px'><td>Row {number}</td></tr>" for number in range(60))
TABLE = f"<table layer-name='Sales' style='border-collapse:collapse'>{ROWS}</table>"
CHART = "<svg layer-name='Chart' width='200' height='400'><text y='390'>Axis</text></svg>"
LONG = "one two three four five six seven eight nine ten"

CUT = {
    "rows": (TABLE, ["“Sales” is cut off at the bottom of “Page”", "50 of 60 rows", "paginate"]),
    "scrolling": (
        f"<div layer-name='Box' style='height:90px;overflow:auto'>{TABLE}</div>",
        ["bottom of “Box”", "57 of 60 rows"],
    ),
    "wide": (f"<p layer-name='Line' style='white-space:nowrap;font-size:40px'>{LONG}</p>", ["“Line”", "right", "word"]),
    "ellipsis": (
        f"<p layer-name='Line' style='width:60px;white-space:nowrap;overflow:hidden;text-overflow:ellipsis'>{LONG}</p>",
        ["right of “Line”", "8 words"],
    ),
    "free text": ("<p layer-name='Note' style='position:absolute;top:500px'>Two words</p>", ["“Note”", "2 words"]),
    "chart": (f"<div style='position:absolute;top:0'>{CHART}</div>", ["“Chart”", "1 picture"]),
    "free picture": (
        f"<img layer-name='Plot' src='{PICTURE}' style='position:absolute;left:9px;top:250px;width:99px;height:200px'>",
        ["“Plot”", "1 picture"],
    ),
    "picture": (f"<img layer-name='Plot' src='{PICTURE}' width='100' height='400'>", ["“Plot”", "1 picture"]),
}
DECORATED = f"""<h1 style="margin:0;line-height:0.9;overflow:hidden">Tight lines</h1>
<div style="position:absolute;right:-80px;top:-80px;width:200px;height:200px;border-radius:50%;background:red"></div>
<svg style="position:absolute;left:-90px;bottom:-90px" width="120" height="120"><circle r="60" cx="60" cy="60"/></svg>
<img src="{PICTURE}" alt="A hill" style="position:absolute;right:-40px;top:90px;width:200px;height:100px">
<div style="width:40px;height:40px;overflow:hidden"><img src="{PICTURE}" width="90" height="90"></div>
<div style="position:absolute;bottom:-70px;right:-40px;font-size:180px">2026</div>
<div style="position:absolute;top:150px;right:-40px;font-size:50px;opacity:.1">Draft</div>
<span style="position:absolute;width:1px;height:1px;overflow:hidden;white-space:nowrap">For screen readers</span>
<p style="display:none">{LONG}</p><details><summary>More</summary>{TABLE}</details>"""


def page(write, content, overflow="hidden"):
    css = f"position:relative;width:400px;height:300px;overflow:{overflow}"
    return write(f"<div layer-name='Page' style='{css}'>{content}</div>")["Page"]


@pytest.mark.parametrize("case", CUT)
def test_a_warning_names_the_layer_and_how_much_is_lost(design, write, case):
    content, expected = CUT[case]
    [warning] = design.call("export_pdf", ids=[page(write, content)], save=False)["warnings"]
    assert all(each in warning for each in expected), warning


def test_the_edge_of_the_page_cuts_a_frame_that_does_not_clip(design, write):
    args = {"ids": [page(write, TABLE, "visible")], "path": "a.pdf", "save": False}
    [notice] = design.view().start("export", args)()["notices"]
    assert "50 of 60 rows" in notice["text"] and "Continue on further pages" in notice["text"]
    check_person_can_read(notice["text"], design.stored.document)


def test_decoration_that_bleeds_is_no_loss(design, write):
    assert design.call("export_pdf", ids=[page(write, DECORATED)], save=False)["warnings"] == []
