"""`compare_page` on pages that are files, which need no consent to an address."""

import os
import random
import re

import pytest
from orders_page import CARDS, PLAN_DESIGN, RULES, card, orders_page, picture, plan_page, row
from PIL import Image

OTHER_WORDS = {
    "display": "block",
    "align-items": "flex-end",
    "justify-content": "center",
    "font-family": "serif",
    "font-weight": "400",
    "font-style": "italic",
    "text-align": "right",
    "text-transform": "uppercase",
    "grid-template-columns": "2fr 1fr 1fr",
    "box-shadow": "0 8px 16px #0008",
    "border-bottom-style": "dashed",
    "opacity": "0.5",
    "content": '"x"',
}


class Bench:
    """A frame, and a page in a file to compare it with."""

    def __init__(self, design):
        self.design = design
        self.frame = None

    def capture(self, html, **options):
        (self.design.folder / "page.html").write_text(html, encoding="utf-8")
        [self.frame] = self.design.call("capture_page", url="page.html", **{"width": 800, "height": 600} | options)[
            "ids"
        ]

    def draw(self, html):
        [self.frame] = self.design.call("write_html", html=html)["ids"]

    def compare(self, html, **options):
        (self.design.folder / "page.html").write_text(html, encoding="utf-8")
        reply = self.design.call("compare_page", **{"nodeId": self.frame, "url": "page.html"} | options)
        assert reply["matches"] == (not reply["differences"])
        return reply

    def differences(self, html, **options):
        found = self.compare(html, **options)["differences"]
        return [(each["selector"], each["property"], each["design"], each["page"]) for each in found]

    def text(self, words):
        return self.design.call("find_nodes", textValue=words, type="text")["nodes"][0]["id"]

    def parent(self, id):
        return self.design.records()[id]["place"][0]


@pytest.fixture
def bench(design):
    return Bench(design)


@pytest.fixture
def orders(bench):
    bench.capture(orders_page())
    return bench


@pytest.fixture
def plans(bench):
    bench.draw(PLAN_DESIGN)
    return bench


def test_an_unchanged_page_matches_and_the_document_stays(orders):
    before = orders.design.call("dump_document")
    assert orders.differences(orders_page()) == []
    assert orders.differences(orders_page({".row": {"cursor": "pointer", "position": "relative"}})) == []
    assert orders.design.call("dump_document") == before


def test_a_padding_is_named_and_what_it_pushed_aside_is_not(orders):
    [difference] = orders.compare(orders_page({"main": {"padding": "40px"}}))["differences"]
    assert difference.items() >= {"selector": "main", "property": "padding", "design": "24px", "page": "40px"}.items()
    assert difference["nodeId"] == orders.parent(orders.text("Orders"))
    assert difference["moved"] > 50
    lines = orders_page().splitlines()
    assert difference["source"].endswith(f"page.html:{1 + [line[:6] for line in lines].index('main {')}")


def test_the_picture_marks_the_difference(orders):
    orders.compare(orders_page({".save": {"background-color": "#00ff00"}}))
    image = orders.design.picture("compare_page", nodeId=orders.frame, url="page.html").convert("RGB")

    def around(color):
        return (
            image.point([255 * (value == channel) for channel in color for value in range(256)])
            .convert("L")
            .point(lambda value: value == 255)
            .getbbox()
        )

    button, mark = around((0, 255, 0)), around((0xE1, 0x1D, 0x48))
    assert all(0 < abs(a - b) < 30 for a, b in zip(button, mark, strict=True))


def mutated(name, value, chance):
    if name in OTHER_WORDS:
        return OTHER_WORDS[name]
    if value.startswith("#"):
        return f"#{(int(value[1:], 16) ^ chance.choice([0x404040, 0x800000, 0x001818])):06x}"
    return f"{int(value.removesuffix('px')) + chance.randint(2, 14)}px"


@pytest.mark.parametrize("seed", range(*map(int, os.environ.get("SEEDS", "0:2").split(":"))))
def test_one_changed_declaration_is_the_one_difference(orders, seed):
    chance = random.Random(seed)
    declarations = [(selector, name, value) for selector, css in RULES.items() for name, value in css.items()]
    for selector, name, value in chance.sample(declarations, 6):
        found = orders.differences(orders_page({selector: {name: mutated(name, value, chance)}}))
        assert [each[1] for each in found] == [name], (selector, found)
        assert found[0][0].endswith(selector), found


def test_several_changes_are_each_found_once(orders):
    changes = {
        "body": {"color": "#7c2d12"},
        ".row": {"padding-top": "10px"},
        "h1": {"margin-bottom": "30px"},
        ".card": {"border-radius": "0px"},
    }
    found = orders.compare(orders_page(changes))["differences"]
    assert [(each["selector"], each["property"], each.get("count")) for each in found] == [
        ("h1", "margin-bottom", None),
        ("li.row", "padding-top", 20),
        ("body", "color", None),
        ("div.card", "border-radius", 3),
    ]


def test_sizes_that_follow_the_root_font_size_are_not_listed(bench):
    page = """<!doctype html><style>html { font-size: %dpx }
    h1 { font-size: 2rem; padding: 1rem; border-radius: 1rem; background: tan }</style><h1>A</h1><p>B"""
    bench.capture(page % 16)
    assert bench.differences(page % 20) == [("html", "font-size", "16px", "20px")]


CONTENT = {
    "words": ("Order 7<", "Order 7, to be collected<", "text", "Order 7"),
    "repeated words": (row(9), row(9).replace("Paid", "Due"), "text", "Paid"),
    "missing": (row(3), "", "missing", "“Order 3 Paid”"),
    "missing rows": (row(3) + row(4) + row(5), "", "missing", "“Order 3 Paid”"),
    "hidden": ("<h1>", "<h1 hidden>", "missing", "“Orders”"),
    "extra": ("<h1>", "<aside>Back soon</aside><h1>", "extra", "nothing"),
    "order": (card(*CARDS[0]) + card(*CARDS[1]), card(*CARDS[1]) + card(*CARDS[0]), "order", "comes"),
    "picture": (picture("teal"), picture("crimson"), "picture", "Logo"),
    "icon": ("M4 12h16M12 4v16", "M4 4l16 16M20 4L4 20", "picture", "drawing"),
    "pseudo-element": ('content: ""', "content: none", "missing", "::before"),
}


@pytest.mark.parametrize("case", CONTENT)
def test_content_counts(orders, case):
    old, new, name, design = CONTENT[case]
    found = orders.differences(orders_page().replace(old, new))
    assert [each[1] for each in found] == [name], found
    assert design in found[0][2]


def test_pixels_are_the_net_for_what_no_property_explains(bench):
    page = (
        "<!doctype html><style>::marker{color:%s;font-size:30px}h1{padding:%dpx}</style><h1>List</h1><ul><li>One</ul>"
    )
    bench.capture(page % ("red", 0))
    assert [each[1] for each in bench.differences(page % ("blue", 0))] == ["pixels"]
    assert [each[1] for each in bench.differences(page % ("blue", 9))] == ["padding", "pixels"]
    square = page.replace("<ul>", '<ul style="list-style-type: square">')
    assert bench.differences(square % ("red", 0)) == [("ul", "list-style-type", "disc", "square")]


def test_another_way_to_the_same_look_matches(plans):
    assert plans.differences(plan_page()) == []


@pytest.mark.parametrize(
    ("css", "expected"),
    [
        ("h1 { margin-bottom: 28px }", ("h1", "margin-bottom", "20px", "28px")),
        (".inner { margin: 24px }", ("div.inner", "margin", "16px", "24px")),
        (".page { padding: 20px }", ("div.page", "padding", "32px", "20px")),
        (".plans { column-gap: 30px }", ("section.plans", "column-gap", "16px", "30px")),
        ("button { padding: 12px }", ("button", "padding", "8px", "12px")),
        ("button { background: #dc2626 }", ("button", "background-color", "#4f46e5", "#dc2626")),
        ("body { color: #666 }", ("body", "color", "#111827", "#666666")),
        ("body { background: #fef9c3 }", ("body", "background-color", "#eef2ff", "#fef9c3")),
        ("h2 { font-size: 22px }", ("h2", "font-size", "18px", "22px")),
    ],
)
def test_a_design_from_nothing_names_the_page_s_own_property(plans, css, expected):
    assert plans.differences(plan_page(css)) == [expected]


def test_the_page_s_pictures_are_not_stored(plans):
    noise = Image.effect_noise((64, 64), 60)
    noise.save(plans.design.folder / "noise.png")
    before = set(plans.design.folder.glob("*.assets/*"))
    [difference] = plans.compare(plan_page() + '\n<img src="noise.png">')["differences"]
    assert difference["property"] == "extra"
    assert difference["source"].endswith(f"page.html:{len(plan_page().splitlines()) + 1}")
    assert set(plans.design.folder.glob("*.assets/*")) == before


def test_a_font_that_the_page_lacks_is_the_only_difference(bench):
    bench.draw(PLAN_DESIGN.replace("sans-serif", "'Space Grotesk Variable'"))
    assert {each[1] for each in bench.differences(plan_page())} == {"font-family"}


def test_a_node_inside_a_frame_answers_only_for_itself(orders):
    cards = orders.parent(orders.parent(orders.text("Shipped")))
    elsewhere = {"h1": {"font-size": "40px"}, ".row": {"padding-top": "9px"}}
    assert orders.differences(orders_page(elsewhere), nodeId=cards) == []
    page = orders_page(elsewhere | {".card": {"padding": "20px"}})
    assert orders.differences(page, nodeId=cards) == [("div.card", "padding", "12px", "20px")]
    assert orders.differences(page, nodeId=cards, selector=".cards") == [("div.card", "padding", "12px", "20px")]


def test_an_element_is_compared_on_what_lies_behind_it(bench):
    chip = "width:120px;padding:8px;border-radius:20px;background:#fff8;font:16px sans-serif"
    bench.draw(f'<div style="{chip}">Chip</div>')
    page = f'<!doctype html><body style="margin:90px;background:linear-gradient(teal,tan)"><p style="{chip}">Chip</p>'
    assert bench.differences(page, selector="p") == []
    assert bench.differences(page.replace("20px;b", "4px;b"), selector="p") == [("p", "border-radius", "20px", "4px")]
    bench.capture(page, selector="p")
    assert bench.differences(page) == []


def test_what_is_ignored_may_change_and_push_others(orders):
    page = orders_page().replace("at 9:41", "a few minutes ago")
    assert [each[1] for each in orders.differences(page)] == ["text"]
    assert orders.differences(page, ignore=["time"]) == []
    assert (
        orders.differences(
            page.replace(row(2), ""), ignore=["time", orders.parent(orders.parent(orders.text("Order 4")))]
        )
        == []
    )
    assert "ignores nothing" in orders.compare(page, ignore=[".gone"])["warnings"][0]
    assert "neither" in orders.design.refused("compare_page", nodeId=orders.frame, url="page.html", ignore=["a[["])


def test_tolerance_lets_small_shifts_pass(orders):
    page = orders_page({"h1": {"margin-bottom": "18px"}})
    assert [each[1] for each in orders.differences(page)] == ["margin-bottom"]
    assert orders.differences(page, tolerance=2) == []


def test_a_captured_frame_remembers_its_options(bench):
    page = """<!doctype html><style>@media (prefers-color-scheme: dark) { body { background: #222; color: #eee } }
    </style><button onclick="menu.hidden = false">Open</button><p id="menu" hidden style="text-align: right">Menu"""
    bench.capture(page, width=500, colorScheme="dark", steps=[{"action": "click", "selector": "Open"}])
    assert bench.differences(page) == []
    assert "missing" in [each[1] for each in bench.differences(page, steps=[])]


def test_a_page_is_shown_in_the_window_that_is_asked_for(bench):
    page = """<!doctype html><style>h1 { height: 50vh; text-align: right; background: tan }
    @media (max-width: 500px) { h1 { padding: 4px } }</style><h1>Wide or narrow</h1>"""
    bench.capture(page)
    assert bench.differences(page, width=400, height=300) == []
    assert bench.differences(page.replace("4px", "9px"), width=400) == [("h1", "padding", "4px", "9px")]


def test_a_mode_is_compared_without_being_chosen(bench):
    bench.design.call("set_variables", variables=[{"name": "paper", "values": {"Light": "#ffffff", "Dark": "#000000"}}])
    bench.draw('<div style="width:200px;height:100px;background:var(--paper)"></div>')
    page = '<!doctype html><body style="background:black">'
    assert bench.differences(page, mode="Dark") == []
    assert [each[1:] for each in bench.differences(page)] == [("background-color", "#ffffff", "#000000")]


def test_a_reply_stays_short_when_all_differs(plans):
    reply = plans.compare(orders_page())
    assert len(reply["differences"]) <= 15
    assert len(re.sub(r"\s", "", str(reply))) < 5000


SHELL = """<!doctype html><style>body { margin: 0; font: 14px/20px sans-serif } main { height: 100vh; overflow: auto }
section { height: 700px } p { padding: 4px; background: #eeeeee; border-radius: 4px } b { color: #333333 }
</style><main><section>First</section><p>Total <b>12</b></p><svg width="9" height="9"></svg><h2>Last</h2></main>"""


def test_what_is_scrolled_out_counts(bench):
    bench.capture(SHELL)
    reply = bench.compare(SHELL)
    assert reply["matches"]
    assert "scrolled-out pictures" in reply["warnings"][0]
    changes = [
        ("padding: 4px", "padding: 9px", "padding"),
        ("#eeeeee", "#dddddd", "background-color"),
        ("radius: 4px", "radius: 9px", "border-radius"),
        ("#333333", "#990000", "color"),
        (">12<", ">13<", "text"),
        ("<h2>Last</h2>", "", "missing"),
    ]
    page = SHELL
    for old, new, _ in changes:
        page = page.replace(old, new)
    assert sorted(each[1] for each in bench.differences(page)) == sorted(each[2] for each in changes)


def test_what_lies_to_the_right_of_the_window_counts(bench):
    page = '<!doctype html><p style="width: 1200px; text-align: right">%s'
    bench.capture(page % "Paid")
    assert bench.differences(page % "Paid") == []
    assert bench.differences(page % "Due") == [("p", "text", "Paid", "Due")]


def test_a_longer_page_differs_if_it_shows_something_there(bench):
    bench.draw('<div style="width:300px;height:200px;background:#eee"></div>')
    page = '<!doctype html><body style="margin:0 0 90px;background:%s"><div style="height:200px;background:#eee">'
    assert bench.differences(page % "#eee") == []
    assert [each[1:] for each in bench.differences(page % "#000")] == [("height", "200px", "290px")]


def test_a_pill_is_as_round_with_any_larger_radius(bench):
    page = '<!doctype html><p style="width:60px;height:24px;border-radius:%dpx;background:%s">'
    bench.capture(page % (999, "tan"))
    assert [each[1] for each in bench.differences(page % (12, "teal"))] == ["background-color"]


WIDGETS = """<!doctype html><style>
body { margin: 0; font-family: sans-serif } code { font-family: monospace } button:hover { color: red }
#list { height: 60px; overflow: auto } #list p { margin: 0; padding: 4px } dialog { top: 600px; padding: 10px }
header { position: sticky; top: 0; padding: 6px; background: tan }
</style><header>Tides</header><div style="height: 300px"></div><code>a long page's generic font</code>
<div id="host"><i>Slotted</i></div><iframe srcdoc="<p style='margin: 7px'>Framed</p>" height="50"></iframe>
<div id="list"><p>One<p>Two<p>Three<p>Four<p>Five<p>Six</div><canvas id="chart" width="60" height="30"></canvas>
<input id="field"><input type="password" id="secret"><input type="checkbox" id="box"><button>Over</button>
<div style="height: 900px"></div><footer>The end</footer><dialog id="sure">Sure?</dialog>
<script>
host.attachShadow({ mode: "open" }).innerHTML = "<style>b { margin-left: 5px }</style><b>Shadow</b> <slot></slot>";
list.scrollTop = 40; field.value = "Typed"; secret.value = "hunter2"; box.checked = true; sure.show();
Object.assign(chart.getContext("2d"), { fillStyle: "teal" }).fillRect(0, 0, 40, 30);
scrollTo(0, 200);
</script>"""


def test_shadow_roots_frames_scrolling_canvases_fields_and_dialogs(bench):
    bench.capture(WIDGETS, steps=[{"action": "hover", "selector": "button"}])
    assert bench.differences(WIDGETS) == []
    changes = [
        ("margin-left: 5px", "margin-left: 15px", "#host b", "margin-left"),
        ("margin: 7px", "margin: 17px", "iframe >>> p", "margin"),
        ("Three", "Tree", "#list > p:nth-child(3)", "text"),
        ("teal", "orange", "#chart", "picture"),
        ('"Typed"', '"Other"', "#field", "text"),
        ("checked = true", "checked = false", "#box", "checked"),
        ("padding: 10px", "padding: 14px", "#sure", "padding"),
    ]
    page = WIDGETS
    for old, new, _, _ in changes:
        page = page.replace(old, new)
    reply = bench.compare(page)
    assert {(each["selector"], each["property"]) for each in reply["differences"]} == {each[2:] for each in changes}
    assert "hunter2" not in str(reply)
