"""Content that is taller than its frame continues on further pages. The tests read the PDF."""

import os
import random
import re

import pytest
from pdfs import Pdf
from web_host import b64, image_bytes

PICTURE = f"data:image/png;base64,{b64(image_bytes())}"
FRAME = "box-sizing:border-box;width:500px;height:600px;padding:40px;background:#ffeecc;font:14px/20px Arial;"
FOOTER = '<div data-running="footer" layer-name="Footer">Page {page} of {pages}</div>'


def table(count=60, first=0, head="<thead><tr><th>Region</th><th>Amount</th></tr></thead>", css=""):
    cell = 'td style="padding:4px"'
    rows = "".join(f"<tr><{cell}>row{n}</td><{cell}>end{n}</td></tr>" for n in range(first, first + count))
    return f'<table layer-name="Sales" style="border-collapse:collapse;{css}">{head}{rows}</table>'


def words(first, count):
    return " ".join(f"w{number}" for number in range(first, first + count))


@pytest.fixture
def frame(write):
    def frame(content, css="", attributes="", name="Report"):
        return write(f'<div layer-name="{name}" style="{FRAME}{css}" {attributes}>{content}</div>')[name]

    return frame


HOLDERS = {
    "block": ("", "{}"),
    "clipped": ("overflow:hidden", "{}"),
    "flex": ("display:flex;flex-direction:column;gap:12px;overflow:hidden", "{}"),
    "centred": ("display:flex;flex-direction:column;justify-content:center", "{}"),
    "grid": ("display:grid;grid-template-rows:auto minmax(0,1fr) auto;gap:8px", "{}"),
    "filling box": ("display:flex;flex-direction:column", '<div style="flex:1;min-height:0;overflow:auto">{}</div>'),
    "full height": ("", '<div style="height:100%;overflow:hidden"><div>{}</div></div>'),
    "card": ("", '<div style="overflow:hidden;border-radius:8px;border:1px solid;padding:12px">{}</div>'),
    "short box": ("", '<div style="height:200px">{}</div>'),
    "exact height": ("", '<div style="height:1702px;overflow:hidden">{}</div>'),
    "inline": ("", '<div style="display:inline-block">{}</div>'),
    "two columns": ("", '<div style="display:flex;gap:20px"><p style="width:90px">Aside</p><div>{}</div></div>'),
}


def check_rows(pdf, count=60, margin=40):
    assert pdf.warnings == [] and len(pdf.texts) > 2
    pages = [pdf.pages_with(f"row{number}") for number in range(count)]
    assert all(len(each) == 1 for each in pages) and pages == sorted(pages), pdf.texts
    assert pages == [pdf.pages_with(f"end{number}") for number in range(count)]
    assert pdf.pages_with("Region") == sorted({page for [page] in pages})
    for number, (_, height) in enumerate(pdf.sizes, 1):
        _, top, _, bottom = pdf.box(number)
        assert top >= margin and bottom <= height - margin


@pytest.mark.parametrize("holder", HOLDERS)
def test_a_table_continues_with_its_header_whatever_holds_it(design, frame, holder):
    css, around = HOLDERS[holder]
    pdf = Pdf.of(design, frame(f"<h1>Title</h1>{around.format(table())}<p>Closing</p>", css), paginate=True)
    check_rows(pdf)
    last = len(pdf.texts)
    assert pdf.pages_with("Closing") == [last]
    assert pdf.sizes == [pytest.approx((500, 600), abs=1)] * last
    assert {pdf.picture(n).getpixel(at) for n in (1, last) for at in ((3, 3), (496, 596))} == {(255, 238, 204)}


def test_layers_that_are_placed_by_hand_flow_and_what_lies_below_follows(design, frame):
    id = frame(
        '<h1 style="position:absolute;left:40px;top:40px;margin:0">Title</h1>'
        '<div style="position:absolute;right:-50px;top:550px;width:99px;height:99px;background:red"></div>'
        f"{table(css='position:absolute;left:40px;top:120px')}"
        '<p style="position:absolute;left:40px;top:1850px">Closing</p>',
        "position:relative;padding:0;overflow:hidden",
    )
    pdf = Pdf.of(design, id, paginate=True)
    check_rows(pdf, margin=38)
    last = len(pdf.texts)
    assert pdf.box(1, "Region")[1] == pytest.approx(125, abs=4)
    assert pdf.box(last, "Closing")[1] > pdf.box(last, "row59")[3]
    assert [pdf.picture(n).getpixel((490, y)) for n, y in ((1, 590), (2, 10))] == [(255, 0, 0), (255, 238, 204)]


def test_a_header_row_needs_no_group_and_totals_come_once(design, frame):
    head = "<tr><th>Region</th><th>Amount</th></tr>"
    content = table(head=head).replace("</table>", "<tfoot><tr><td>Total</td></tr></tfoot></table>")
    pdf = Pdf.of(design, frame(content), paginate=True)
    check_rows(pdf)
    assert pdf.pages_with("Total") == pdf.pages_with("row59")


def test_a_whole_web_page_and_a_nested_node_flow_too(design, write, frame):
    footer = '<b style="position:fixed;bottom:44px">Foot</b>'
    page = f'<!doctype html><html lang="fr"><body style="margin:0;padding:40px">{table(150)}{footer}</body></html>'
    [id] = design.call("write_html", html=page, width=794)["ids"]
    pdf = Pdf.of(design, id, paginate=True)
    check_rows(pdf, 150)
    assert [pdf.box(number, "Foot")[3] for number in (1, 2)] == pytest.approx([1075, 1075], abs=4)
    assert pdf.sizes[0] == pytest.approx((794, 1123), abs=1) and pdf.reader.root_object["/Lang"] == "fr"
    inner = write(f'<div style="padding:9px"><div layer-name="Inner" style="{FRAME}">{table()}</div></div>')["Inner"]
    check_rows(Pdf.of(design, inner, paginate=True))


@pytest.mark.parametrize(
    ("css", "paper", "size"),
    [
        ("width:794px", None, (794, 1123)),
        ("width:fit-content", None, (794, 1123)),
        ("min-height:600px", None, (500, 600)),
        ("width:fit-content;padding:0", "Letter", (816, 1056)),
        ("width:1400px;padding:80px", "a4 landscape", (1123, 794)),
        ("", "148x210mm", (559, 794)),
    ],
)
def test_a_frame_that_hugs_gets_a_paper(design, frame, css, paper, size):
    id = frame(table(120), f"height:auto;{css}")
    pdf = Pdf.of(design, id, **({"paper": paper} if paper else {"paginate": True}))
    check_rows(pdf, 120)
    assert pdf.sizes == [pytest.approx(size, abs=1)] * len(pdf.texts)


def test_running_layers_repeat_and_numbers_run_on_through_several_frames(design, frame):
    cover = frame(f"<h1>Cover</h1>{FOOTER}", name="Cover")
    headers = (
        '<div data-running="header" data-pages="first" style="height:120px">Letterhead</div>'
        '<div data-running="header" style="margin-bottom:10px">Continued</div>'
        '<div data-running="background" style="position:absolute;left:0;top:0;width:9px;height:100%;background:blue">'
        "</div>"
    )
    body = frame(f"{headers}{table()}<p>Braces {{page}} stay</p>{FOOTER}", "position:relative", "data-paginate")
    pdf = Pdf.of(design, cover, body, title="Annual report")
    total = len(pdf.texts)
    assert pdf.warnings == [] and pdf.reader.metadata.title == "Annual report"
    assert [pdf.pages_with(f"Page {n} of {total}") for n in range(1, total + 1)] == [[n] for n in range(1, total + 1)]
    assert (pdf.pages_with("Letterhead"), pdf.pages_with("Continued")) == ([2], list(range(3, total + 1)))
    assert "Braces {page} stay" in pdf.texts[-1]
    assert [pdf.box(n, "Region")[1] for n in (2, 3)] == pytest.approx([165, 75], abs=4)
    for number in range(2, total + 1):
        last_row = re.findall(r"row\d+", pdf.texts[number - 1])[-1]
        assert pdf.box(number, last_row)[3] < pdf.box(number, f"Page {number}")[1] == pytest.approx(544, abs=4)
        assert pdf.picture(number).getpixel((4, 300)) == (0, 0, 255)


COUNTED = """<style>
.count::after { counter-increment: page; content: "Page " counter(page) " of " counter(pages) }</style>"""
NUMBERS = "Page {page} of {pages}"
UNMARKED = {
    "tags": ("<header>Brand</header>", '<footer class="count"></footer>'),
    "names": ('<p layer-name="Header">Brand</p>', f'<p style="position:absolute;bottom:9px">{NUMBERS}</p>'),
    "fixed": ('<b style="position:fixed;top:9px">Brand</b>', '<b class="count" style="position:fixed;bottom:9px"></b>'),
}


@pytest.mark.parametrize("kind", UNMARKED)
def test_headers_and_footers_need_no_marks(design, frame, kind):
    header, footer = UNMARKED[kind]
    pdf = Pdf.of(design, frame(f"{COUNTED}{header}{table()}{footer}", "position:relative"), paginate=True)
    pages = list(range(1, len(pdf.texts) + 1))
    assert pdf.warnings == [] and pdf.pages_with("Brand") == pdf.pages_with("Region") == pages != [1]
    for number in pages:
        last_row = re.findall(r"row\d+", pdf.texts[number - 1])[-1]
        assert pdf.box(number, "Brand")[3] < pdf.box(number, "Region")[1]
        assert pdf.box(number, last_row)[3] < pdf.box(number, f"Page {number} of {len(pages)}")[1]


def test_a_title_a_footer_that_is_to_come_once_and_a_fixed_app_do_not_repeat(design, write, frame):
    content = f'<header><h1>Title</h1></header>{table()}<footer layer-name="End">Signed</footer>'
    ids = write(f'<div layer-name="Letter" style="{FRAME}">{content}</div>')
    design.edit("set_pagination", ids=[ids["End"]], running="none")
    pdf = Pdf.of(design, ids["Letter"], paginate=True)
    assert (pdf.pages_with("Title"), pdf.pages_with("Signed")) == ([1], [len(pdf.texts)])
    check_rows(Pdf.of(design, frame(f'<div style="position:fixed;inset:40px">{table()}</div>'), paginate=True))


def test_what_is_placed_by_hand_stays_on_the_first_page_clear_of_the_flow(design, frame):
    id = frame(f'{table()}<p style="position:absolute;bottom:50px;margin:0">Note</p>', "position:relative")
    pdf = Pdf.of(design, id, paginate=True)
    check_rows(pdf)
    assert pdf.pages_with("Note") == [1]
    assert pdf.box(1, re.findall(r"row\d+", pdf.texts[0])[-1])[3] < pdf.box(1, "Note")[1] == pytest.approx(534, abs=4)


def test_a_sidebar_fills_the_last_page_and_a_break_for_print_holds(design, frame):
    sheet = "<style>@media print { .new { page-break-before: always } }</style>"
    sidebar = '<aside style="width:90px;padding:20px;background:blue"></aside>'
    columns = f'{sidebar}<main>{table(30)}<p class="new">Annex</p></main>'
    pdf = Pdf.of(design, frame(sheet + columns, "display:flex"), paginate=True)
    assert pdf.warnings == [] and pdf.texts[2:] == ["Annex"]
    assert [pdf.picture(3).getpixel((50, y)) for y in (555, 565)] == [(0, 0, 255), (255, 238, 204)]


def test_a_tool_marks_breaks_and_what_stays_together(design, write):
    ids = write(
        f'<div layer-name="Report" style="{FRAME}"><p layer-name="Top">Top</p><p layer-name="Next">Next</p>'
        f'<p>{words(0, 170)}</p><p layer-name="Kept">{words(1000, 150)}</p><p layer-name="Foot">No. {{page}}</p></div>'
    )
    design.edit("set_pagination", ids=[ids["Report"]], paginate=True)
    design.edit("set_pagination", ids=[ids["Next"]], breakBefore=True)
    design.edit("set_pagination", ids=[ids["Foot"]], running="footer", pages="rest")
    split = Pdf.of(design, ids["Report"])
    assert [split.pages_with(each) for each in ("Top", "Next", "w1000", "w1149")] == [[1], [2], [2], [3]]
    assert split.pages_with("No") == [2, 3]
    design.edit("set_pagination", ids=[ids["Kept"]], keepTogether=True)
    assert Pdf.of(design, ids["Report"]).pages_with("w1000") == [3]
    assert len(Pdf.of(design, ids["Report"], paginate=False).texts) == 1
    assert "no paper size" in design.refused("set_pagination", ids=[ids["Report"]], paper="A44")
    assert "top-level" in design.refused("set_pagination", ids=[ids["Report"]], running="header")


def test_a_title_bar_stays_with_its_text_and_a_list_of_titled_rows_breaks_freely(design, frame):
    bar = '<div style="display:flex;gap:20px;height:40px"><h3 style="margin:0">{}</h3><span>more</span></div>'
    alone = frame(f'<div style="height:470px">Top</div>{bar.format("Title")}<p>{words(0, 80)}</p>')
    assert Pdf.of(design, alone, paginate=True).pages_with("Title") == [2]
    listed = frame(f"<p>Top</p>{''.join(bar.format(f'row{n}') for n in range(20))}", name="List")
    assert Pdf.of(design, listed, paginate=True).pages_with("row0") == [1]


def test_the_pdf_is_tagged_with_links_and_an_outline(design, frame):
    content = (
        '<div data-running="header"><h2>Brand</h2><a href="https://example.org/brand">Site</a></div>'
        "<h1>A title that is long enough to wrap onto a second line</h1>"
        '<p><a href="https://example.org/a">Out</a> <a href="#notes">In</a> <a href="#Last words">Named</a>'
        f' <a href="#gone">Dead</a></p><h2>Figures</h2>{table(40)}<h2 id="notes">Notes</h2>'
        f'<p layer-name="Last words" style="break-before:page">Bye</p>{FOOTER}'
    )
    pdf = Pdf.of(design, frame(content, attributes='lang="de"'), paginate=True)
    [warning] = pdf.warnings
    reader = pdf.reader
    assert "#gone" in warning and (reader.root_object["/Lang"], reader.metadata.title) == ("de", "Report")
    title, sections = reader.outline
    assert title.title == "A title that is long enough to wrap onto a second line"
    assert [(each.title, [reader.get_destination_page_number(each) + 1]) for each in sections] == [
        (each, pdf.pages_with(each)) for each in ("Figures", "Notes")
    ]
    links = [each.get_object() for each in reader.pages[0]["/Annots"]]
    assert {each["/A"]["/URI"] for each in links if "/A" in each} == {
        "https://example.org/a",
        "https://example.org/brand",
    }
    targets = [reader.named_destinations[each["/Dest"]] for each in links if "/Dest" in each]
    assert [[reader.get_destination_page_number(each) + 1] for each in targets] == [
        pdf.pages_with(each) for each in ("Notes", "Bye")
    ]
    tags = pdf.tags()
    cells = [word for number in range(40) for word in (f"row{number}", f"end{number}")]
    read = " ".join(text for _, text in tags)
    assert read == " ".join([title.title, "Out In Named Dead Figures Region Amount", *cells, "Notes Bye"])
    assert all("/TH" in path for path, text in tags if text == "Region")
    second = pdf.marked_texts(2)
    assert None not in second and all(each in second["artifact"] for each in ("Brand", "Page 2 of", "Region"))


LOSSES = {
    "wide": (table(css="min-width:1200px"), ["“Sales”", "right of “Report”", "60 of 60 rows"]),
    "scrolling": (f'<div layer-name="Box" style="height:140px;overflow:auto">{table()}</div>', ["“Box”", "of 60 rows"]),
    "picture": (f'<img layer-name="Tower" src="{PICTURE}" width="90" height="900">', ["'Tower'", "900 px", "scaled"]),
    "row": (f'<table><tr layer-name="Essay"><td>{words(0, 500)}</td></tr></table>', ["'Essay'", "kept together"]),
}


@pytest.mark.parametrize("loss", LOSSES)
def test_what_pages_cannot_hold_is_a_warning(design, frame, loss):
    content, expected = LOSSES[loss]
    [warning] = Pdf.of(design, frame(f"<p>{words(0, 400)}</p>{content}"), paginate=True).warnings
    assert all(each in warning for each in expected) and "paginate" not in warning, warning


def test_a_frame_that_fits_is_printed_as_it_is(design, frame):
    blob = '<div style="position:absolute;bottom:-90px;width:200px;height:200px;background:red"></div>'
    id = frame(f'{blob}<div style="height:50%"></div><h1>Cover</h1>', "position:relative;overflow:hidden")
    flowed, plain = (Pdf.of(design, id, paginate=each) for each in (True, False))
    assert flowed.warnings == [] and len(flowed.texts) == 1 and flowed.picture(1) == plain.picture(1)


def test_a_page_with_no_room_is_refused(design, frame):
    id = frame(f'<div data-running="header" style="height:520px">Tall</div>{table()}')
    assert "no room" in design.refused("export_pdf", ids=[id], paginate=True, save=False)
    assert "only for .pdf" in design.refused("export", ids=[id], path="a.png", paginate=True)


class RandomReport:
    """Markup in which every word is a number of its own."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.count = 0
        self.together = []
        """Pairs of words that must share a page: a row's or a chart's ends, and a heading with what follows it."""

    def words(self, most, least=1):
        count = self.random.randint(least, most)
        self.count += count
        return words(self.count - count, count)

    def kept(self, make):
        first = self.count
        markup = make()
        self.together.append((first, self.count - 1))
        return markup

    def row(self):
        return self.kept(lambda: f"<tr><td>{self.words(14)}</td><td style='padding:5px'>{self.words(2)}</td></tr>")

    def chart(self):
        height = self.random.randint(60, 240)
        labels = f"<text y='15'>{self.words(1)}</text><text y='{height - 5}'>{self.words(1)}</text>"
        return f"<svg width='200' height='{height}' style='flex:none'>{labels}</svg>"

    def block(self, depth):
        choose = self.random.choice
        heading = ""
        if self.random.random() < 0.4:
            heading = f"<h2>{self.words(3)}</h2>"
            self.together.append((self.count - 1, self.count))
        kind = choose(["text", "table", "list", "chart", *["box"] * (depth < 2)])
        if kind == "text":
            spacing = choose([1.2, 1.45, 1.9])
            return f"{heading}<p style='line-height:{spacing}'>{self.words(150)} <b>{self.words(9)}</b></p>"
        if kind == "table":
            rows = "".join(self.row() for _ in range(self.random.randint(1, 25)))
            return f"{heading}<table><thead><tr><th>Head</th></tr></thead>{rows}</table>"
        if kind == "list":
            return f"{heading}<ol>{''.join(f'<li>{self.words(20)}</li>' for _ in range(8))}</ol>"
        if kind == "chart":
            return heading + self.kept(self.chart)
        css = f"{self.layout()};padding:{choose([0, 11])}px;overflow:{choose(['visible', 'hidden'])}"
        return f"{heading}<section style='{css}'>{self.blocks(3, depth + 1)}</section>"

    def blocks(self, count, depth=0):
        return "".join(self.block(depth) for _ in range(count))

    def layout(self):
        return self.random.choice(
            ["display:block", "display:flex;flex-direction:column;gap:9px", "display:grid;gap:7px"]
        )


@pytest.mark.parametrize("seed", range(*map(int, os.environ.get("SEEDS", "0:8").split(":"))))
def test_every_word_appears_once_and_the_breaks_that_are_reported_are_those_printed(design, frame, seed):
    report = RandomReport(seed)
    height = report.random.randint(520, 900)
    id = frame(FOOTER + report.blocks(9), f"{report.layout()};height:{height}px;overflow:hidden")
    pdf = Pdf.of(design, id, paginate=True)
    found = [(int(word), page) for page, text in enumerate(pdf.texts, 1) for word in re.findall(r"w(\d+)", text)]
    assert sorted(word for word, _ in found) == list(range(report.count))
    pages = [page for _, page in sorted(found)]
    assert pages == sorted(pages) and set(pages) == set(range(1, len(pdf.texts) + 1)) and pdf.warnings == []
    assert [pair for pair in report.together if pages[pair[0]] != pages[pair[1]]] == []
    for number in set(pages):
        assert pdf.box(number, f"w{pages.index(number)}")[1] >= 38
        last = len(pages) - 1 - pages[::-1].index(number)
        assert pdf.box(number, f"w{last}")[3] <= height - 60

    reply = design.call("get_page_breaks", nodeId=id)
    assert reply["pages"] == len(pdf.texts)
    assert [each["page"] for each in reply["breaks"]] == list(range(2, len(pdf.texts) + 1))
    for each in reply["breaks"]:
        first = re.search(r"w\d+", each["startsWith"])
        assert first[0] == f"w{pages.index(each['page'])}" if first else "Head" in pdf.texts[each["page"] - 1]
