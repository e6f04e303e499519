"""A person makes a frame flow and sees the breaks that the PDF has, and exports a file for each row."""

import re
import zipfile

from pdfs import Pdf
from playwright.sync_api import expect

ROWS = "".join(f'<tr layer-name="row{n}"><td style="padding:4px">row{n}</td></tr>' for n in range(30))
REPORT = f"""<div layer-name="Report" style="box-sizing:border-box;width:400px;height:360px;padding:24px;
overflow:hidden;background:#fff;font:14px/20px Arial"><p layer-name="Top" style="margin:0 0 8px">Brand</p>
<h1 layer-name="Title">Sales</h1><table style="border-collapse:collapse"><thead><tr><th>Region</th></tr></thead>{ROWS}
</table></div>"""


def test_the_marks_on_the_canvas_are_the_breaks_of_the_pdf_and_follow_edits(editor, panels):
    page = editor.page
    ids = editor.call("write_html", html=REPORT, x=0, y=0)["named"]
    editor.call("set_viewport", rect={"x": -100, "y": -50, "width": 600, "height": 1150}, force=True)

    def exported():
        editor.select(ids["Report"])
        with page.expect_download() as download:
            page.get_by_role("button", name="Export", exact=True).click()
        return Pdf(download.value.path().read_bytes())

    def check_marks():
        pdf = exported()
        marks = page.locator(".page-break:not([data-stale])")
        expect(marks).to_have_text([f"Page {number}" for number in range(2, len(pdf.texts) + 1)])
        for mark, text in zip(marks.all(), pdf.texts[1:], strict=True):
            first = editor.rect(ids[re.search(r"row\d+", text)[0]])
            assert abs(mark.bounding_box()["y"] - editor.on_screen(first[:2])[1]) <= 1.5
        return pdf

    editor.select(ids["Report"])
    page.get_by_label("Export format").select_option("PDF")
    page.get_by_label("Continue on further pages").click()
    expect(page.get_by_label("Paper size")).to_be_visible()
    before = check_marks()

    editor.select(ids["Top"])
    page.get_by_label("Repeat as").select_option("header")
    expect(page.get_by_label("Repeat on")).to_be_visible()
    editor.select(ids["row3"])
    page.get_by_label("Start a new page").click()
    expect(page.get_by_label("Start a new page")).to_be_checked()
    after = check_marks()
    assert (before.pages_with("row3"), after.pages_with("row3")) == ([1], [2])
    assert (before.pages_with("Brand"), after.pages_with("Brand")) == ([1], after.pages_with("Region"))


def test_a_csv_file_becomes_a_zip_with_a_file_for_each_row(editor, tmp_path):
    page = editor.page
    html = '<div layer-name="Card" style="width:200px;height:80px"><p layer-name="Name">Who</p></div>'
    editor.select(editor.call("write_html", html=html)["named"]["Card"])
    (tmp_path / "people.csv").write_text(f"Town;Name\nGraz;Zoë\nEly;{'W' * 30}\n", encoding="utf-8-sig")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="One file per CSV row…").press("Enter")
    with page.expect_download(timeout=60_000) as download:
        chooser.value.set_files(tmp_path / "people.csv")
    assert download.value.suggested_filename == "Card.zip"
    with zipfile.ZipFile(download.value.path()) as archive:
        assert archive.namelist() == ["Zoë.png", f"{'W' * 30}.png"]
    expect(page.get_by_text(re.compile(r"Row 2 .* no longer fit")).first).to_be_visible()
