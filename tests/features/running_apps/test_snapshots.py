"""A capture looks as the running page does, after its server has stopped, and its words are text."""

import io
import json
from pathlib import Path

import pytest
from apps import served
from PIL import Image
from reference import assert_alike, drawn, on_white

from centina_lab.core.render.site import STATIC

PAGES = Path(__file__).parent / "pages"
WORDS = {
    "scripted_css": ["Inserted rule", "with a block in it", "Beside the body"],
    "shadow_roots": ["First card", "Fallback title", "and a slotted child", "Closed root", "Declared and closed"],
    "forms": ["New text"],
    "scrolled": ["Sticky title", "Row 39"],
    "top_layer": ["Delete the file?", "Open popover"],
    "pictures": ["A font that a script made"],
    "frames": ["Inner heading", "Sandboxed words"],
    "quirks": ["In a cell"],
}
INNER = """<!doctype html><style>
html { font-size: 20px } body { background: lightyellow; height: 600px }
h1 { font-size: 1.5rem; width: 50vw; margin-top: 80px; background: url(tile.png) }
@media (max-width: 500px) { h1 { color: green } }
p { position: fixed; right: 0; bottom: 0; margin: 0 }
</style><h1>Inner heading</h1><p>Fixed in the frame</p><script>scrollTo(0, 50)</script>"""


def tile():
    image = Image.new("RGB", (80, 80), "skyblue")
    image.paste("tomato", (0, 0, 40, 40))
    image.save(png := io.BytesIO(), "PNG")
    return png.getvalue()


FILES = {
    "/tile.png": tile(),
    "/font.woff2": (STATIC / "fonts/caveat-latin-wght-normal.woff2").read_bytes(),
    "/sprite.svg": '<svg xmlns="http://www.w3.org/2000/svg"><symbol id="dot" viewBox="0 0 2 2"><circle cx="1" cy="1" '
    'r="1"/></symbol></svg>',
    "/linked.css": '@import "deep/imported.css" layer(low); .linked { color: brown }',
    "/deep/imported.css": ".imported { background: url(../tile.png) }",
    "/inner.html": INNER,
}


@pytest.fixture
def window(browser):
    with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
        yield context.new_page()


def shown(subject):
    return on_white(Image.open(io.BytesIO(subject.screenshot(animations="disabled"))))


def texts(design):
    return [record["text"] for record in design.records().values() if "text" in record]


def node(design, text):
    return next(record for record in design.records().values() if record.get("text") == text)


@pytest.mark.parametrize("name", WORDS)
def test_a_page_looks_the_same_once_its_server_has_stopped(cell, window, name):
    with served(dict(FILES)) as other, served(dict(FILES)) as app:
        cell.call("allow_address", address=other.address)
        app.pages["/"] = (PAGES / f"{name}.html").read_text(encoding="utf-8").replace("OTHER/", other.url)
        ready = "body.ready" if name == "pictures" else "body"
        window.goto(app.url)
        window.wait_for_selector(ready)
        window.evaluate("document.fonts.ready")
        wanted = shown(window)
        [frame] = cell.call("capture_page", url=app.url, waitFor=ready)["ids"]
    assert_alike(drawn(cell, frame), wanted, corner=True)
    assert all(any(words in text for text in texts(cell)) for words in WORDS[name])
    assert all(each["attrs.src"].startswith("asset:") for each in cell.records().values() if "attrs.src" in each)


def test_authored_values_stay_as_they_were_written(cell, serve):
    app = serve({"/": (PAGES / "scripted_css.html").read_text(encoding="utf-8"), **FILES})
    cell.call("capture_page", url=app.url)
    assert node(cell, "Inserted rule")["layout.padding"] == "var(--gap)"
    assert "layout.width" not in node(cell, "Inserted rule")


def test_what_the_pointer_and_the_focus_reached_keeps_its_look(cell, serve, window):
    app = serve("""<!doctype html><style>
        li > ul { display: none } li:hover > ul { display: block } a:hover { color: green }
        li:not(:hover) > a { opacity: 0.5 } input:focus { background: gold; caret-color: transparent }
        </style><input><ul><li><a>Products</a><ul><li>Anchors</li></ul></li><li><a>About</a></li></ul>""")
    steps = [{"action": "click", "selector": "input"}, {"action": "hover", "selector": "a"}]
    [frame] = cell.call("capture_page", url=app.url, steps=steps)["ids"]
    window.goto(app.url)
    window.click("input")
    window.hover("a")
    assert_alike(drawn(cell, frame), shown(window))
    assert {"on": ":hover", "css": {"color": "green"}} in node(cell, "About")["variants"]


def test_a_scroll_position_lasts_through_an_edit_and_in_an_export(cell, serve, reference):
    rows = "".join(f"<p>Row {number}</p>" for number in range(40))
    app = serve(f"""<!doctype html><div id="list" style="height: 100px; overflow: auto">{rows}</div>
        <script>list.scrollTop = 340</script>""")
    [frame] = cell.call("capture_page", url=app.url)["ids"]
    before = drawn(cell, frame)
    row = next(id for id, record in cell.records().items() if record.get("text") == "Row 11")
    cell.edit("set_text_content", texts=[{"id": row, "text": "Edited where it shows"}])
    assert drawn(cell, frame) != before
    cell.call("export_code", nodeId=frame, path="site")
    assert_alike(reference.open(cell.folder / "site/index.html"), drawn(cell, frame))


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_colour_scheme_is_the_one_asked_for(cell, serve, window, scheme):
    app = serve("""<!doctype html><meta name="color-scheme" content="light dark"><style>
        :root { --ink: navy } @media (prefers-color-scheme: dark) { :root { --ink: gold } }
        @media (prefers-color-scheme: dark) and (min-width: 600px) { h1 { border: 4px solid } }
        @media (scripting: none) { h1 { display: none } }
        h1 { color: var(--ink); background: light-dark(#eee, #444) }</style><h1>Night ferry</h1><p>Plain <button>Go""")
    [frame] = cell.call("capture_page", url=app.url, colorScheme=scheme)["ids"]
    window.emulate_media(color_scheme=scheme)
    window.goto(app.url)
    assert_alike(drawn(cell, frame), shown(window))


def test_one_element_comes_with_what_it_inherits(cell, serve, window):
    app = serve("""<!doctype html><style>
        html { font-size: 20px } body { --ink: gold; margin: 0; background: #123; color: white; font: 1.2em/1.5 serif }
        main { display: grid; grid-template-columns: 1fr 1fr; letter-spacing: 1px }
        main > :nth-child(2) { padding: 1rem 2.5vw; font-size: 1.5em } h2 { color: var(--ink); margin: 0 }
        @media (min-width: 1000px) { main h2 { text-decoration: underline } }</style>
        <svg style="display: none"><symbol id="dot"><circle cx="9" cy="9" r="9" fill="red"/></symbol></svg>
        <main><section style="height: 300px">Left alone</section>
        <section id="wanted"><h2>Tide table</h2>High water <svg width="20" height="20"><use href="#dot"/></svg>""")
    [root] = cell.call("capture_page", url=app.url, selector="#wanted")["ids"]
    window.goto(app.url)
    assert_alike(drawn(cell, root), shown(window.locator("#wanted")))
    assert cell.records()[root]["tag"] == "section"
    assert "Left alone" not in texts(cell)


@pytest.mark.parametrize("selector", [".panel", "em"])
def test_one_element_in_a_component_keeps_its_slots(cell, serve, window, selector):
    app = serve("""<!doctype html><body style="font: 20px/30px serif"><x-box><template shadowrootmode="open"><style>
        .panel { background: gold } ::slotted(em) { display: block; color: red }</style>
        <div><div><div><div class="panel"><slot></slot></div></div></div></div></template>Words <em>Element</em>""")
    [root] = cell.call("capture_page", url=app.url, selector=selector)["ids"]
    window.goto(app.url)
    assert_alike(drawn(cell, root), shown(window.locator(selector)))


SECRETS = """<!doctype html><meta name="csrf" content="secret-1"><h1>Sign in</h1>
<input type="password" id="word" value="secret-2"><input type="hidden" value="secret-3">
<input value="secret-4" style="display: none"><textarea hidden>secret-5</textarea>
<input autocomplete="current-password" value="secret-6"><x-field type="password" value="secret-7"></x-field>
<script>word.value = word.dataset.mirror = "secret-8"</script>"""


def test_passwords_and_hidden_fields_never_leave_the_page(cell, serve, window):
    app = serve(SECRETS)
    window.goto(app.url)
    assert "secret-" not in taken_alone(window)
    reply = cell.call("capture_page", url=app.url)
    assert "secret-" not in json.dumps(cell.records())
    assert reply["warnings"] == ["Passwords are never taken, so these fields are empty: <input> word, <input>."]


def taken_alone(window):
    """The snapshot that the serialiser takes with no recorder and no host."""
    bundle = (STATIC / "snapshot.js").read_text(encoding="utf-8")
    call = "JSON.stringify((await centinaSnapshot.serialise({ embedFiles: true })).snapshot)"
    return window.evaluate(f"async () => {{ {bundle}; return {call} }}")


def test_the_serialiser_works_alone_and_names_what_it_cannot_read(window):
    with served(dict(FILES)) as other, served(dict(FILES)) as app:
        pages = [
            (PAGES / f"{name}.html").read_text(encoding="utf-8") for name in ("pictures", "frames", "scripted_css")
        ]
        app.pages["/"] = "".join(pages).replace("OTHER/", other.url)
        window.goto(app.url)
        window.wait_for_selector("body.ready")
        before = window.content()
        snapshot = json.loads(taken_alone(window))
        assert window.content() == before
    assert {f"{app.url}tile.png", f"{app.url}font.woff2"} <= snapshot["files"].keys()
    assert f"{app.url}deep/imported.css" in snapshot["imports"]
    assert any("padding-top:12px" in sheet["text"] for sheet in snapshot["sheets"])
    left_out = {tuple(each) for each in snapshot["leftOut"]}
    assert {("picture", "<canvas> tainted"), ("frame", "<iframe>"), ("font", "Scripted")} <= left_out


def test_hidden_parts_are_left_out_unless_a_width_or_a_state_shows_them(cell, serve):
    app = serve("""<!doctype html><style>* { --unused: 1 } .phone { display: none }
        @media (max-width: 500px) { .phone { display: block } }</style>
        <app-shell style="display: block"><h1>Orders</h1><p class="phone">Phone menu</p><p hidden>Closed panel</p>
        <div style="position: absolute; visibility: hidden">Ruler</div><script></script></app-shell>""")
    reply = cell.call("capture_page", url=app.url)
    assert sorted(texts(cell)) == ["Orders", "Phone menu"]
    assert reply["warnings"] == ["Left out what the page hides: “Closed panel”, “Ruler”."]
    assert reply["nodes"] == 6
    assert "style.rawCss" not in node(cell, "Orders")


def tampering(change):
    """A page that changes its own snapshot on the way out."""
    return f"""<!doctype html><p>Hello</p><script>
        const write = JSON.stringify;
        JSON.stringify = (value, ...rest) => {{
          if (value?.elements) {{ const s = value; {change} }}
          return write(value, ...rest);
        }};
        </script>"""


@pytest.mark.parametrize(
    ("page", "message"),
    [
        ("<body><script>document.body.innerHTML = '<i></i>'.repeat(50001)</script>", "more than 50,000 elements"),
        (
            "<body>Deep<script>let e = document.body; for (let i = 0; i < 300; i++) "
            "e = e.appendChild(document.createElement('div'))</script>",
            "levels of nesting",
        ),
        (tampering("s.elements[2].children.push(0)"), "do not form a tree"),
        (tampering("s.trees[0].sheets.push(7)"), "something that it lacks"),
        (tampering("s.width = 'wide'"), "not a snapshot"),
        ("<p>Hello</p><script>Array.from = () => { throw new Error('Mine') }</script>", "Mine"),
    ],
    ids=["elements", "depth", "loop", "index", "type", "broken"],
)
def test_a_page_past_the_limits_or_out_of_shape_is_refused(cell, serve, page, message):
    before = cell.records()
    assert message in cell.refused("capture_page", url=serve(page).url)
    assert cell.records() == before


def test_a_snapshot_passes_the_same_allowlist_as_markup(cell, serve):
    change = """Object.assign(s.elements[3], {tag: 'a', css: 'color: red; background: url(javascript:alert(1))',
        attrs: {href: 'javascript:alert(1)', onclick: 'alert(1)'}, children: ['Half an emoji \\ud83d']})"""
    cell.call("capture_page", url=serve(tampering(change)).url)
    assert "alert" not in json.dumps(cell.records())
    assert texts(cell) == ["Half an emoji \ufffd"]
