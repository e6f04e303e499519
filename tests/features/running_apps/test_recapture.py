"""Capturing a page again under its key, and what is left to hand off after that."""

import base64
import io
import json
import random

import pytest
from captured import by_words, change_lines, parent_of, texts
from PIL import Image

from centina_lab.features.live.tree import GeneratedPart, walk
from centina_lab.features.running_apps.origins.pairing import pair_captured

PAGE = """<!doctype html>
<link rel="stylesheet" href="css/site.css">
<style>
  h1 { font-size: 30px }
</style>
<main>
  <h1 class="title">Harbour</h1>
  <img src="logo.png" alt="Logo">
  <ul>
    <li class="row"><h2>Rope</h2><p>In stock</p></li>
    <li class="row"><h2>Chain</h2><p>In stock</p></li>
    <li class="row"><h2>Anchor</h2><p>Sold out</p></li>
  </ul>
  <div id="late"></div>
</main>
<script>
  const id = `field-${crypto.randomUUID()}`;
  late.innerHTML = `<label for="${id}" style="display: block">Name</label><input id="${id}">`;
  document.querySelector("h1").classList.add("ready");
</script>"""
SHEET = """@import "base.css";

.row {
  padding: 8px;
  background: #eeeeee;
}
.row:hover { color: #0000ff }
@media (max-width: 500px) { .row { margin: 2px } }"""
BASE = ":root { --ink: #222222 }\nbody { color: var(--ink) }"


@pytest.fixture
def app(serve, design):
    logo = io.BytesIO()
    Image.new("RGB", (8, 8), "teal").save(logo, "png")
    pages = {"/shop.html": PAGE, "/css/site.css": SHEET, "/css/base.css": BASE, "/logo.png": logo.getvalue()}
    app = serve(pages)

    def capture(*edits, key="shop"):
        for old, new in edits:
            [path] = [path for path, text in pages.items() if isinstance(text, str) and old in text]
            pages[path] = pages[path].replace(old, new)
        return design.call("capture_page", url=f"{app.url}shop.html", width=600, height=500, key=key)

    app.capture = capture
    capture()
    return app


@pytest.fixture
def person(design):
    return design.view()


def style(link, id, **css):
    link.call("update_styles", nodes=[{"id": id, "css": {name.replace("_", "-"): css[name] for name in css}}])


def test_a_plain_pages_changes_name_the_lines_of_its_elements_and_rules(design, app, person):
    title, row, label = by_words(design, "Harbour"), parent_of(design, "Chain"), by_words(design, "Name")
    assert "changed nothing" in design.call("get_visual_changes", by="anyone")
    style(person, title, font_size="40px", color="#ff0000")
    style(design, row, padding="12px")
    style(person, label, display="flex")
    persons = [
        "## `body > main > h1.title.ready`",
        f"Source: `shop.html:7` · Node: `{title}` `Harbour`",
        "- `font-size`: `30px` → `40px`",
        "  - Set by `h1` at `shop.html:4`",
        "- `color`: not set → `#ff0000`",
        "  - Inherited from `body`, by `body` at `css/base.css:2`",
        "  - No rule of its own sets it. It has `h1` at `shop.html:4`",
    ]
    agents = [
        "## `body > main > ul > li.row:nth-of-type(2)`",
        f"Source: `shop.html:11` · Node: `{row}` `row`",
        "- `padding`: `8px` → `12px`",
        "  - Set by `.row` at `css/site.css:3`, which is shared with 2 other elements",
    ]
    scripts = [
        "## `#late > label`",
        f"Node: `{label}` `Name`",
        "Its own source is not known. It lies in the element at `shop.html:14`.",
        "- `display`: `block` → `flex`",
        "  - Set by its inline style",
    ]
    left_out = 'The edits of agents and cells are left out. {"by": "anyone"} lists those too.'
    assert change_lines(design) == [left_out, *persons, *scripts]
    assert change_lines(design, by="anyone") == persons + agents + scripts


def test_added_copied_and_replaced_elements_come_with_their_markup(design, app, person):
    [copy] = person.call("duplicate_nodes", ids=[parent_of(design, "Rope")])["ids"]
    style(person, copy, opacity="0.5")
    html = '<style>a:hover { color: red }</style><a href="/" style="font-size: 20px">Home &lt;3 ```</a>'
    design.call("write_html", mode="replace-node", targetId=by_words(design, "Harbour"), html=html)
    text = design.call("get_visual_changes", by="anyone")
    assert (
        "Added as child 2 of `body > main > ul`, after `li.row:nth-of-type(1)` at `shop.html:10`. It is a copy" in text
    )
    assert '  <li class="row" style="opacity: 0.5">\n    <h2>Rope</h2>\n    <p>In stock</p>\n  </li>\n' in text
    assert "in place of `h1.title.ready` at `shop.html:7`:\n  ````html\n" in text
    assert all(each in text for each in ("font-size: 20px;", ":hover {", 'href="/">Home &lt;3 ```</a>', "- Removed"))
    assert "!important" not in text


def test_the_apps_changes_arrive_and_the_persons_edits_stay(design, app, person):
    first = design.records()
    assert ("conflicts" in app.capture(), design.records()) == (False, first)
    chain, anchor, title = parent_of(design, "Chain"), parent_of(design, "Anchor"), by_words(design, "Harbour")
    style(person, chain, background="#ff0000", padding_top="30px")
    style(person, title, font_size="50px")
    variants = [design.node(anchor)["variants"][0], {"on": ":hover", "css": {"color": "#00ff00"}}]
    person.call("update_styles", nodes=[{"id": anchor, "variants": variants}])
    person.call("delete_nodes", ids=[parent_of(design, "Rope")])
    edited = design.records()
    reply = app.capture(
        ("<ul>", '<div class="panel"><ul>\n<li class="row"><h2>Buoy</h2><p>In stock</p></li>'),
        ("</ul>", "</ul></div>"),
        ("<h2>Chain</h2><p>In stock", "<h2>Chain</h2><p>Sold out"),
        ("padding: 8px", "padding: 10px"),
        ("margin: 2px", "margin: 4px"),
        ("font-size: 30px", "font-size: 32px"),
    )
    assert texts(design) == ["Harbour", "Buoy", "In stock", "Chain", "Sold out", "Anchor", "Sold out", "Name"]
    assert (parent_of(design, "Chain"), parent_of(design, "Anchor")) == (chain, anchor)
    assert design.node(chain)["layout"]["padding"] == {"top": 30, "right": 10, "bottom": 10, "left": 10}
    assert [each["css"] for each in design.node(anchor)["variants"]] == [{"margin": "4px"}, {"color": "#00ff00"}]
    assert {(each["id"], each["kept"]) for each in reply["conflicts"]} == {(title, "canvas"), (chain, "canvas")}
    assert "50, set on the canvas, stays; the app has 32" in str(reply["conflicts"])
    assert sum(each["kind"] == "asset" for each in design.records().values()) == 1
    changes = design.call("get_visual_changes", by="anyone")
    assert all(each in changes for each in ("`32px` → `50px`", "`shop.html:11`", "- Removed"))
    assert "Buoy" not in changes
    design.call("undo")
    assert design.records() == edited


def test_what_the_app_has_taken_up_is_not_listed_and_not_doubled(design, app, person):
    title, chain = by_words(design, "Harbour"), parent_of(design, "Chain")
    main = parent_of(design, "Harbour")
    style(person, title, font_size="32px", color="#ff0000")
    person.call("set_text_content", texts=[{"id": by_words(design, "Anchor"), "text": "Kedge"}])
    person.call("delete_nodes", ids=[parent_of(design, "Rope")])
    person.call("move_nodes", moves=[{"id": chain, "after": parent_of(design, "Kedge")}])
    html = '<div style="padding: 4px"><p style="margin: 0">Open daily</p></div>'
    [added] = person.call("write_html", targetId=main, index=1, html=html)["ids"]
    line = '<li class="row"><h2>Chain</h2><p>In stock</p></li>'
    reply = app.capture(
        ("font-size: 30px", "font-size: calc(var(--step) * 2)"),
        ("--ink:", "--step: 1rem; --ink:"),
        ("Anchor", "Kedge"),
        ('<li class="row"><h2>Rope</h2><p>In stock</p></li>', ""),
        (line, ""),
        ("</ul>", f"{line}</ul>"),
        ("<img", f"{html}<img"),
    )
    assert "conflicts" not in reply
    assert texts(design) == ["Harbour", "Open daily", "Kedge", "Sold out", "Chain", "In stock", "Name"]
    assert parent_of(design, "Open daily") == added
    assert [line for line in change_lines(design) if line.startswith("- ")] == ["- `color`: not set → `#ff0000`"]
    design.call("undo")
    assert len([line for line in change_lines(design) if line.startswith("- ")]) == 6


def test_a_locked_layer_does_not_stop_a_capture_that_only_shifts_its_line(design, app, person):
    title = by_words(design, "Harbour")
    person.call("set_locked", ids=[title], locked=True)
    app.capture(("<main>", "\n<main>"), ("Rope", "Line"))
    assert ("Line" in texts(design), design.node(title)["inApp"]["source"]) == (True, "shop.html:8")


def test_a_variable_and_a_compiled_sheet_name_their_sources(design, serve, person):
    source = "$gap: 4px;\n\n.box {\n  gap: $gap;\n}\n"
    source_map = {"version": 3, "sources": ["../scss/box.scss"], "sourcesContent": [source], "mappings": ";AAEA"}
    comment = f"/*# sourceMappingURL=data:;base64,{base64.b64encode(json.dumps(source_map).encode()).decode()} */"
    page = '<link rel="stylesheet" href="/css/box.css"><div class="box">Box</div>'
    app = serve(
        {"/": page, "/css/box.css": f":root {{ --ink: #111111 }}\n.box {{ gap: 4px; color: var(--ink) }}\n{comment}"}
    )
    design.call("capture_page", url=app.url)
    origin = design.node(by_words(design, "Box"))["inApp"]
    assert (origin["source"], origin["rules"][0]["source"]) == ("the HTML served at /:1", "scss/box.scss:3")
    person.call("set_variables", variables={"ink": "#222222"})
    assert change_lines(design, by="anyone")[:2] == ["## `--ink`", "Source: `css/box.css:1`"]


@pytest.mark.parametrize("keys", ["own", "index", "random", "none"])
@pytest.mark.parametrize("seed", range(10))
def test_each_row_continues_itself_whatever_happens_to_the_list(keys, seed):
    chance = random.Random(seed)

    def tree(rows, load):
        def row(index, name, price):
            key = {"own": name, "index": str(index), "random": f"{load}-{name}", "none": None}[keys]
            fields = {"type": "box", "tag": "li", "source": [0, f"css-{load}x9"], "inApp": {"key": key} if key else {}}
            words = (name, f"{price} a month", "Choose")
            cells = [GeneratedPart(f"{name} {n}", {"type": "text", "tag": "p", "text": x}) for n, x in enumerate(words)]
            return GeneratedPart(name, fields, children=cells)

        return [GeneratedPart("list", {"type": "box", "tag": "ul"}, children=[row(n, *x) for n, x in enumerate(rows)])]

    old = [(f"plan{number}", f"${number}") for number in range(8)]
    new = [(name, price + "0" * (chance.random() < 0.3) + ".5") for name, price in chance.sample(old, 8)]
    for number in range(3):
        new.insert(chance.randint(0, len(new)), (f"extra{number}", f"£{number}"))
    fresh = tree(new, 2)
    pairs = pair_captured(tree(old, 1), fresh)
    assert {part.id: earlier.id for part, earlier in pairs.items()} == {
        part.id: part.id for part in walk(fresh) if not part.id.startswith("extra")
    }


def test_nothing_is_left_to_hand_off_once_the_captured_frame_is_gone(design, app, person):
    person.call("delete_nodes", ids=[parent_of(design, "Rope")])
    [frame] = app.capture(('<img src="logo.png" alt="Logo">', ""))["ids"]
    person.call("delete_nodes", ids=[frame])
    assert "changed nothing" in design.call("get_visual_changes", by="anyone")


def test_a_recapture_follows_layers_that_became_a_component_and_keeps_a_box_drawn_by_hand(design, app, person):
    chain, main = parent_of(design, "Chain"), parent_of(design, "Harbour")
    person.call("create_component", nodeId=chain)
    [drawn] = person.call("write_html", targetId=main, index=0, html='<div style="height: 9px"></div>')["ids"]
    app.capture(("Chain", "Cable"), ("</main>", '<div style="height: 50px"></div></main>'))
    assert parent_of(design, "Cable") == chain
    assert design.rect(drawn)[3] == 9
    assert '  <div style="height: 9px"></div>' in change_lines(design)


def test_a_person_who_captures_again_is_told_of_a_conflict_in_their_own_words(design, app, person):
    style(person, by_words(design, "Harbour"), font_size="50px")
    app.pages["/shop.html"] = PAGE.replace("30px", "32px")
    request = {"url": f"{app.url}shop.html", "width": 600, "height": 500, "key": "shop"}
    assert [each["text"] for each in person.reply("capture_page", request)["notices"]] == [
        "The font size of “Harbour” was changed both on the canvas and in the app. The canvas’s stays."
    ]


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8-sig", "\r\n"), ("cp1252", "\r")])
def test_lines_are_right_in_a_file_as_other_editors_save_it(design, encoding, newline):
    page = '<meta charset="windows-1252">\n<link rel="stylesheet" href="a.css">\n'
    page += "<style>\np { top: 0 }\n</style>\n<p>Café"
    for name, text in {"a.html": page, "a.css": "\n\np {\n  left: 0;\n}\n"}.items():
        (design.folder / name).write_text(text, encoding=encoding, newline=newline)
    design.call("capture_page", url="a.html")
    origin = design.records()[by_words(design, "Café")]["inApp"]
    places = [origin["source"], *(rule["source"] for rule in origin["rules"])]
    assert places == [f"{design.folder.name}/{each}" for each in ("a.html:6", "a.css:3", "a.html:4")]


def test_a_merged_branch_hands_off_its_edits_and_not_its_recapture(design, app, person):
    person.call("create_branch", name="Try")
    style(person, by_words(design, "Harbour"), opacity="0.5")
    app.pages["/shop.html"] = PAGE.replace("Rope", "Line").replace('<img src="logo.png" alt="Logo">', "<hr>")
    person.call("capture_page", url=f"{app.url}shop.html", width=600, height=500, key="shop")
    design.call("merge_branch", name="Try")
    assert "Line" in texts(design)
    assert [line for line in change_lines(design) if line.startswith("- ")] == ["- `opacity`: not set → `0.5`"]
