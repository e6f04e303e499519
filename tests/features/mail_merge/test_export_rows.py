"""A template and a table make a file for each row."""

import base64
import io
import random
import re
import zipfile

import pytest
from actors import check_person_can_read
from hosting import until
from kits import CARD
from pdfs import Pdf
from PIL import Image
from web_host import b64, web_host

from centina_lab.features.mail_merge.patterns import FileNames

PEOPLE = [{"Name": "Ada Lovelace", "Score": 9.5}, {"Name": "<b>Zoë</b> & {page}", "Score": None, "Note": "x"}]


def picture(colour):
    file = io.BytesIO()
    Image.new("RGB", (8, 8), colour).save(file, "PNG")
    return file.getvalue()


@pytest.fixture
def card(write):
    return write(
        '<div layer-name="Card" style="position:relative;width:300px;height:160px;background:#fff;font:16px Arial">'
        f'<img layer-name="Photo" alt="Portrait" src="data:image/png;base64,{b64(picture("gray"))}"'
        ' style="position:absolute;left:0;top:0;width:40px;height:40px">'
        '<h1 layer-name="Name" style="position:absolute;left:50px;top:10px;width:240px;margin:0;font-size:1em">Who</h1>'
        '<p layer-name="Score" style="position:absolute;left:50px;top:40px;margin:0">Points</p>'
        '<a href="#Name" style="position:absolute;top:120px">Up</a></div>'
    )["Card"]


def files_in(folder):
    return sorted(each.relative_to(folder).as_posix() for each in folder.rglob("*") if each.is_file())


def test_each_row_gets_a_file_and_the_design_stays_as_it_is(design, card):
    before = design.records()
    reply = design.call("export_rows", ids=[card], rows=PEOPLE, path="out/{name}.pdf")
    assert reply["files"] == ["out/Ada Lovelace.pdf", "out/b-Zoë-b- & {page}.pdf"]
    assert (reply["filled"], reply["unused"], reply["warnings"]) == (["Name", "Score"], ["Note"], [])
    texts = [Pdf((design.folder / each).read_bytes()).texts for each in reply["files"]]
    assert texts == [["Ada Lovelace 9.5 Up"], ["<b>Zoë</b> & {page} Up"]]
    assert design.records() == before

    (design.folder / reply["files"][0]).unlink()
    assert "Row 2" in design.refused("export_rows", ids=[card], rows=PEOPLE, path="out/{Name}.pdf")
    assert len(files_in(design.folder / "out")) == 1
    design.call("export_rows", ids=[card], rows=PEOPLE, path="out/{Name}.pdf", overwrite=True)
    assert len(files_in(design.folder / "out")) == 2


def test_pictures_come_from_files_and_are_not_stored(design, card):
    for colour in ("red", "blue"):
        (design.folder / f"{colour}.png").write_bytes(picture(colour))
    before = design.records()
    rows = [{"Photo": photo, "Name": "Same"} for photo in ("red.png", "", "blue.png")]
    reply = design.call("export_rows", ids=[card], rows=rows, path="cards.zip/{Name}.png", scale=2)
    with zipfile.ZipFile(reply["path"]) as archive:
        assert archive.namelist() == ["Same.png", "Same-2.png", "Same-3.png"]
        images = [Image.open(archive.open(each)).convert("RGB") for each in archive.namelist()]
    assert [each.getpixel((9, 9)) for each in images] == [(255, 0, 0), (128, 128, 128), (0, 0, 255)]
    assert {each.size for each in images} == {(600, 320)}
    assert design.records() == before and not list(design.folder.glob("*assets*/*"))


def test_a_picture_at_an_address_is_fetched_or_its_row_is_named(design, card, monkeypatch):
    with web_host() as web:
        monkeypatch.setitem(vars(design.hosted.settings), "offline", False)
        monkeypatch.setitem(vars(design.hosted.settings), "allowed_hosts", [web.host])
        web.serve("/a.png", picture("red"))
        rows = [{"Photo": f"http://{web.host}/{name}.png"} for name in ("a", "gone")]
        assert "Row 2" in design.refused("export_rows", ids=[card], rows=rows, path="card.png")
        design.call("export_rows", ids=[card], rows=rows[:1], path="card.png")
    assert Image.open(design.folder / "card-1.png").convert("RGB").getpixel((9, 9)) == (255, 0, 0)


@pytest.mark.parametrize("path", ["out/{row}.html", "out/{row}.jpg", "out/{row}/", "out/{row}.jsx", "out/{row}.svg"])
def test_any_format_of_export_will_do(design, card, path):
    design.call("export_rows", ids=[card], rows=PEOPLE, path=path)
    first, second = ((design.folder / path.format(row=row)) for row in (1, 2))
    first, second = (each / "index.html" if each.is_dir() else each for each in (first, second))
    assert first.read_bytes() != second.read_bytes()
    assert path.endswith(".jpg") or "Ada Lovelace" in first.read_text(encoding="utf-8")


def test_props_are_filled(design):
    design.call("define_component", **CARD)
    [card] = design.call("write_html", html="<x-stat-card>Due</x-stat-card>")["ids"]
    rows = [{"title": "Rent", "badge": True, "tone": "alert"}, {"title": "Tea", "badge": None}]
    design.call("export_rows", ids=[card], rows=rows, path="all.pdf")
    pdf = Pdf((design.folder / "all.pdf").read_bytes())
    assert pdf.texts == ["Rent NewDue", "Tea Due"]
    assert [b"\xff\0\0" * 2 in pdf.picture(number).tobytes() for number in (1, 2)] == [True, False]
    assert "Row 1" in design.refused("export_rows", ids=[card], rows=[{"tone": "loud"}], path="other.pdf")


def test_one_pdf_has_every_row_with_its_tags_and_links_and_each_picture_once(design, write, card):
    back = write('<div layer-name="Back" style="width:300px;height:160px"><table><tr><th>Terms</th></tr></table></div>')
    rows = [{"Name": f"Person {number}"} for number in range(3)]
    reply = design.call("export_rows", ids=[card, back["Back"]], rows=rows, path="all.pdf")
    pdf = Pdf((design.folder / "all.pdf").read_bytes())
    reader = pdf.reader
    assert reply["files"] == [] and reader.metadata.title == "Card"
    expected = [text for row in rows for text in (f"{row['Name']} Points Up", "Terms")]
    assert pdf.texts == expected and " ".join(text for _, text in pdf.tags()) == " ".join(expected)
    assert [(each.title, reader.get_destination_page_number(each)) for each in reader.outline] == [
        (row["Name"], 2 * number) for number, row in enumerate(rows)
    ]
    fronts = reader.pages[::2]
    assert all(page["/Annots"][0]["/Dest"][0] == page.indirect_reference for page in fronts)
    assert len({page.images[0].indirect_reference.idnum for page in fronts}) == 1
    owners = reader.root_object["/StructTreeRoot"]["/ParentTree"]["/Nums"]
    for page in reader.pages:
        assert owners[2 * page["/StructParents"] + 1][0].get_object().raw_get("/Pg") == page.indirect_reference


@pytest.mark.parametrize("suffix", ["png", "pdf"])
def test_words_that_do_not_fit_are_a_warning_that_names_the_row(design, card, suffix):
    rows = [{"Name": "Short"}, {"Name": "A very long name that wraps " * 3}, {"Name": "W" * 40}]
    args = {"ids": [card], "rows": rows, "path": f"out/{{row}}.{suffix}"}
    reply = design.view().start("export_rows", args)()
    covers, spills = reply["result"]["warnings"]
    assert covers.startswith("Row 2 (A very long") and "“Name”" in covers and "run into “Score”" in covers
    assert spills.startswith("Row 3 (WWW") and re.search(r"\d+ px out", spills)
    assert reply["result"]["warnedRows"] == [2, 3] and len(files_in(design.folder / "out")) == 3
    for notice in reply["notices"]:
        check_person_can_read(notice["text"], design.stored.document)


def test_bad_rows_are_all_named_and_nothing_is_written(design, card):
    (design.folder / "secret.csv").write_text("Name\nHidden\n", encoding="utf-8")
    rows = [{"Name": "Fine"}, {"Name": "Lost", "Photo": "gone.png"}, {"Name": "Odd", "Photo": "secret.csv"}]
    message = design.refused("export_rows", ids=[card], rows=rows, path="out/{Name}.png")
    assert all(each in message for each in ("Row 2 (Lost)", "gone.png", "Row 3 (Odd)", "No file was written"))
    assert not (design.folder / "out").exists()
    assert "{Name}" in design.refused("export_rows", ids=[card], rows=rows, path="{Nmae}.png")
    assert "no layer named 'Who else'" in design.refused(
        "export_rows", ids=[card], rows=[{"Who else": 1}], path="a.pdf"
    )
    assert "0 rows" in design.refused("export_rows", ids=[card], rows=[], path="a.pdf")
    assert "inside it" in design.refused("export_rows", ids=[card], rows=rows, path="a.zip/../{Name}.png")


def test_the_design_can_be_edited_meanwhile_and_a_cancelled_export_leaves_nothing(design, card):
    exporter = design.another()
    rows = [{"Name": f"Person {number}"} for number in range(2000)]
    exporter.start("export_rows", {"ids": [card], "rows": rows, "path": "out/{Name}.png"})
    until(lambda: any(each["done"] for each in exporter.heard("progress")), 120)
    [score] = design.call("find_nodes", name="Score")["nodes"]
    design.call("set_text_content", texts=[{"id": score["id"], "text": "Edited"}])
    assert list(design.folder.glob(".*.part"))
    exporter.send({"type": "cancel", "n": exporter.heard("progress")[0]["n"]})
    until(lambda: not list(design.folder.glob(".*.part")))
    assert not (design.folder / "out").exists()


CSV = {
    "plain": b'Name,Score\nZo\xc3\xab,007\n"Lee, Al",\n',
    "excel": "\ufeffsep=;\r\nWinners;\r\n\r\nName ;Score;\r\nZoë;007;\r\n;;\r\nLee, Al;;\r\n".encode(),
    "unicode text": "Score\tname\r\n007\tZoë\r\n\tLee, Al\r\n".encode("utf-16"),
}


def send(design, card, data, **args):
    return design.view().start(
        "export_sent_rows", {"ids": [card], "data": b64(data), "name": "people.csv", "path": "a.pdf", **args}
    )()


@pytest.mark.parametrize("saved_as", CSV)
def test_a_csv_file_is_read_as_people_save_it(design, card, saved_as):
    person = design.view()
    download = send(design, card, CSV[saved_as], save=False)["result"]["download"]
    data = base64.b64decode(person.call("download_part", download=download, offset=0)["data"])
    assert Pdf(data).texts == ["Zoë 007 Up", "Lee, Al Up"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"Name\nZo\xeb\n", "not in UTF-8"),
        (b"PK\x03\x04", "workbook"),
        (b'Name,Score\nA,1\n"B,2\n', "Line 3"),
        (b"Name,Score\nLee, Al,1\n", "Line 2 of people.csv has more values"),
        (b"Name,Name\nA,B\n", "more than one column"),
        (b"\r\n,,\r\n", "empty"),
    ],
)
def test_a_csv_file_that_would_be_misread_is_refused(design, card, data, cause):
    assert cause in send(design, card, data)["notices"][0]["text"]


def test_any_values_make_safe_and_distinct_names():
    choose = random.Random(1)
    parts = [
        "..",
        "/",
        "\\",
        "CON",
        "nul.txt",
        "é",
        "e\u0301",
        "É",
        " ",
        ".",
        "~",
        "\0",
        "\u202e",
        "名" * 90,
        "-2",
        "a",
        "",
    ]
    rows = [{name: "".join(choose.choices(parts, k=choose.randint(0, 3))) for name in "AB"} for _ in range(3000)]
    names = FileNames("out/{A}/{B}.png", "AB", len(rows))
    paths = [names.next(row, number) for number, row in enumerate(rows, 1)]
    assert len({each.casefold() for each in paths}) == len(rows)
    for path in paths:
        top, folder, file = path.split("/")
        assert top == "out" and file.endswith(".png")
        for name in (folder, file):
            assert re.fullmatch(r"[^.~ ][^\\\0\u202e]*", name) and name[-1] not in ". " and len(name.encode()) < 255
            assert name.partition(".")[0].strip().casefold() not in ("con", "nul")
