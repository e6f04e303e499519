"""`define_component` and `x-` tags."""

from itertools import product

import pytest
from kits import BUTTON, CARD, DIALOG, define, layer, place, words
from reference import assert_alike, drawn

PIXEL = "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="  # noqa: E501
CHIP_CSS = """
.chip{display:flex;gap:8px;padding:12px;border:2px solid #888;font:16px Arial;background:#eee;cursor:pointer}
.chip:not([data-badge]) h2{text-decoration:underline}
h2{margin:0;font-size:18px} i{display:block;width:20px;height:20px;background:blue}
[data-tone=plain] i{border-radius:10px}
[data-tone=alert]{border-color:red;outline:2px solid orange;outline-offset:-6px} [data-tone=alert] h2{color:red}
[data-tone^=o]{display:block;background:#cfc} [data-tone=ok] em{color:green;font-weight:700}
.chip[data-size=s]{padding:2px;border-width:6px;text-indent:9px}
.chip[data-size=s][data-tone=alert]{background:#fcc;padding:12px}
[data-badge] i::after{content:"!";color:white}
@media (max-width:500px){[data-tone=alert] i{width:60px} [data-size=s] i{height:8px}}
"""
CHIP = "<div class='chip' {}><i></i><h2>Words and <em>more</em></h2></div>"
CHIP_PROPS = {"tone": ["plain", "alert", "ok"], "size": ["m", "s"], "badge": False}


def test_a_definition_replies_with_its_props_and_slots(design):
    reply = design.edit("define_component", **CARD)
    assert reply["props"] == {
        "tone": {"type": "choice", "default": "plain", "options": ["plain", "alert"]},
        "title": {"type": "text", "default": "Title"},
        "badge": {"type": "switch", "default": False},
    }
    assert (reply["slots"], reply["tag"], reply["warnings"]) == (["default", "footer"], "x-stat-card", [])
    [row] = design.call("get_components")["components"]
    node = design.node(reply["ids"][0])
    assert (row["props"], row["slots"]) == (node["props"], node["slots"]) == (reply["props"], reply["slots"])
    assert words(design, node["id"]) == ["Title", "Nothing yet"]


def test_a_tag_makes_an_instance_with_props_and_content(design, style):
    define(design, CARD)
    html = '<x-stat-card tone="alert" title="Overdue" badge layer-name="Due" style="width:300px"><p>$1,150</p>'
    [id] = design.edit("write_html", html=f"{html}<small slot='footer'>Today</small></x-stat-card>")["ids"]
    node = design.node(id)
    assert (node["type"], node["name"]) == ("instance", "Due")
    assert node["props"] == {"tone": "alert", "title": "Overdue", "badge": True}
    assert words(design, id) == ["Overdue", "New", "$1,150", "Today"]
    assert style(layer(design, id, "title"), "color") == "rgb(255, 0, 0)"
    assert design.rect(id)[2] == 332
    assert design.node(layer(design, id, "$1,150"))["parentId"] == node["slots"]["default"]


@pytest.mark.parametrize("width", [700, 400])
def test_every_combination_looks_as_in_a_browser(design, reference, width):
    define(design, {"name": "Chip", "props": CHIP_PROPS, "html": f"<style>{CHIP_CSS}</style>{CHIP.format('')}"})
    cases = [
        f"{{0}}tone={t} {{0}}size={s} {b}" for t, s, b in product(*list(CHIP_PROPS.values())[:2], ("", "{0}badge"))
    ]
    page = "<body style='margin:0'>{}</body>"
    tags = "".join(f"<x-chip {case.format('')} />" for case in cases)
    plain = "".join(CHIP.format(case.format("data-")) for case in cases)
    id = place(design, page.format(tags), width=width)
    assert_alike(drawn(design, id), reference.show(f"<style>{CHIP_CSS}</style>{page.format(plain)}", width))


def test_a_state_belongs_to_its_option(design):
    css = "a:hover{color:blue} [data-state=error]:hover{color:red} [data-state=error]:hover b{color:green}"
    html = f"<style>{css}</style><a><b layer-name='B'>Go</b></a>"
    assert design.call("define_component", name="Go", props={"state": ["idle", "error"]}, html=html)["warnings"] == []
    idle, error = (place(design, f"<x-go state='{state}'></x-go>") for state in ("idle", "error"))
    assert design.node(idle)["variants"] == [{"on": ":hover", "css": {"color": "blue"}}]
    assert design.node(error)["variants"] == [{"on": ":hover", "css": {"color": "red"}}]
    assert "variants" not in design.node(layer(design, idle, "B"))
    assert design.node(error)["attrs"]["data-group"] in design.node(layer(design, error, "B"))["variants"][0]["on"]


def test_attributes_and_pictures_follow_props(design, style):
    html = (
        "<label><img data-prop='photo' data-prop-alt='hint'><input layer-name='Input' data-prop-placeholder='hint'"
        " data-prop-aria-invalid='state=error' data-prop-disabled='!enabled'><a data-if='link' data-prop-href='link'"
        " layer-name='Link'>More</a></label><style>:disabled{opacity:.5}</style>"
    )
    props = {"photo": "", "hint": "Name", "state": ["idle", "error"], "enabled": True, "link": ""}
    assert design.call("define_component", name="Field", props=props, html=html)["props"]["photo"]["type"] == "image"
    plain = place(design, "<x-field/>")
    full = place(design, f"<x-field hint=Mail state=error enabled=false link='https://example.com' photo='{PIXEL}'/>")
    assert design.node(layer(design, plain, "Input"))["attrs"] == {"placeholder": "Name", "aria-invalid": "false"}
    wanted = {"placeholder": "Mail", "aria-invalid": "true", "disabled": ""}
    assert design.node(layer(design, full, "Input"))["attrs"] == wanted
    assert [style(layer(design, each, "Input"), "opacity") for each in (plain, full)] == ["1", "0.5"]
    assert (words(design, plain), words(design, full)) == ([], ["More"])
    assert design.node(layer(design, full, "Link"))["attrs"] == {"href": "https://example.com"}
    assert design.node(layer(design, full, "photo"))["attrs"] == {
        "alt": "Mail",
        "src": design.node(full)["props"]["photo"],
    }
    assert design.node(full)["props"]["photo"].startswith("asset:")


def test_props_and_slots_pass_through_a_nested_instance(design, style):
    define(design, CARD, BUTTON, DIALOG)
    assert words(design, place(design, "<x-dialog/>")) == ["Sure?", "Ask something", "OK"]
    id = place(design, "<x-dialog heading='Delete?' action='Delete' danger><p>For good</p></x-dialog>")
    assert words(design, id) == ["Delete?", "For good", "Delete"]
    action = layer(design, id, "Action")
    assert (style(action, "color"), style(action, "padding-top")) == ("rgb(255, 0, 0)", "2px")


def test_a_swap_shows_another_component(design):
    tick, cross = (define(design, {"name": name, "html": f"<i>{name}</i>"}) for name in ("Tick", "Cross"))
    reply = design.call("define_component", name="Row", props={"icon": "Tick"}, html="<p><x-tick data-prop=icon /></p>")
    assert reply["props"] == {"icon": {"type": "swap", "default": tick}}
    id = place(design, "<x-row icon='cross'/>")
    assert (words(design, id), design.node(id)["props"]) == (["Cross"], {"icon": cross})
    assert "would contain itself" in design.refused(
        "define_component", name="Cross", html="<i><x-row icon=cross /></i>"
    )


def test_bare_words_go_to_a_text_prop_and_a_reset_spares_instances(design, style):
    define(design, BUTTON)
    id = place(design, "<div class='flex'><x-button layer-name=B class='mt-4'>Send</x-button></div>", tailwind=True)
    button = layer(design, id, "B")
    assert design.node(button)["props"]["label"] == "Send"
    assert (style(button, "padding-top"), style(button, "margin-top")) == ("8px", "16px")


@pytest.mark.parametrize("own", ["", "style='--f: 600 14px/20px serif; font: var(--f)'"])
def test_an_instances_classes_win_over_the_raw_css_of_its_main(design, style, own):
    html = f"<button class='text-sm font-semibold' {own}>Save</button>"
    define(design, {"name": "Button", "html": html, "tailwind": True})
    styled = place(design, "<x-button class='text-lg text-white' />", tailwind=True)
    plain = place(design, "<x-button class='mt-2' />", tailwind=True)
    names = ("font-size", "line-height", "font-weight", "color")
    assert [style(styled, name) for name in names] == ["18px", "28px", "600", "rgb(255, 255, 255)"]
    assert [style(plain, name) for name in names[:3]] == ["14px", "20px", "600"]


def test_an_override_of_raw_css_does_not_keep_a_new_option_out(design, style):
    html = "<button class='text-sm data-[size=l]:text-2xl'>Save</button>"
    define(design, {"name": "Button", "props": {"size": ["m", "l"]}, "html": html, "tailwind": True})
    id = place(design, "<x-button class='text-white' />", tailwind=True)
    for size, pixels in (("l", "24px"), ("m", "14px")):
        design.edit("set_props", instances=[{"id": id, "props": {"size": size}}])
        assert (style(id, "font-size"), style(id, "color")) == (pixels, "rgb(255, 255, 255)")


def test_tailwind_variants_give_options(design, style):
    html = "<p class='group p-2 data-[size=l]:p-6'><b layer-name=B class='group-data-[size=l]:text-2xl'>A</b></p>"
    define(design, {"name": "Note", "props": {"size": ["m", "l"]}, "html": html, "tailwind": True})
    id = place(design, "<x-note size=l />")
    assert (style(id, "padding-top"), style(layer(design, id, "B"), "font-size")) == ("24px", "24px")


def test_rows_are_instances_in_a_table(design):
    define(design, {"name": "Line", "props": {"what": "?"}, "html": "<tr><td data-prop=what></td></tr>"})
    define(design, {"name": "Sheet", "html": "<table><tbody slot-name=rows></tbody></table>"})
    id = place(design, "<table><tr is=x-line what=A></tr><tr is=x-line what=B></tr></table>")
    assert words(design, id) == ["A", "B"]
    assert design.node(place(design, "<x-sheet><x-line slot=rows what=C /></x-sheet>"))["slots"].keys() == {"rows"}


@pytest.mark.parametrize(
    ("html", "valid"),
    [
        ("<x-stat-card colour=red />", "tone, title, badge"),
        ("<x-stat-card tone=loud />", "plain, alert"),
        ("<x-stat-card><p slot=side>A</p></x-stat-card>", "default, footer"),
        ("<x-stat-card badge=maybe />", "true or false"),
    ],
)
def test_an_unknown_name_is_refused_with_the_valid_ones(design, html, valid):
    define(design, CARD)
    assert valid in design.refused("write_html", html=html)


def test_a_bad_definition_is_refused(design):
    def refused(html, **props):
        return design.refused("define_component", name="A", html=html, props=props)

    define(design, BUTTON)
    assert "Its props are: title" in refused("<p data-prop=titel></p>", title="T")
    assert "Its options are: a, b" in refused("<p><b data-if='tone=c'>A</b></p>", tone=["a", "b"])
    assert "slot named 'default' already" in refused("<p><slot/><slot/></p>")
    assert "option named 'a' already" in refused("<p>A</p>", tone=["a", "a"])
    assert "needs 1 to" in refused("<p>A</p>", tone=[])
    assert "cannot be the name" in refused("<p>A</p>", **{"a:b": True})
    assert "cannot take attrs.onclick" in refused("<p data-prop-onclick=t>A</p>", t="x")
    assert "nothing to show" in refused("<style>p{color:red}</style>")
    switches = {f"s{number}": False for number in range(12)}
    assert "4,096 combinations" in refused(
        f"<style>{''.join(f'[data-{s}]{{top:0}}' for s in switches)}</style><p>A", **switches
    )


def test_many_switches_that_style_different_elements_are_no_combinations(design):
    names = [f"s{number}" for number in range(20)]
    css = "".join(f"[data-{name}] .{name}{{color:red}}" for name in names)
    html = f"<style>{css}</style><div>{''.join(f'<p class={name}>A</p>' for name in names)}</div>"
    define(design, {"name": "Many", "html": html, "props": dict.fromkeys(names, False)})
    assert sum(name.startswith("options.") for record in design.records().values() for name in record) == 20


def test_a_tag_that_names_no_component_warns_with_the_nearest(design):
    define(design, CARD, BUTTON)
    reply = design.call("write_html", html="<x-stat-cart>A</x-stat-cart>")
    assert design.node(reply["ids"][0])["type"] == "text"
    assert any("Did you mean <x-stat-card>?" in each for each in reply["warnings"])


def test_defining_again_keeps_props_content_overrides_and_edits(design, style):
    main = define(design, CARD)
    id = place(design, "<x-stat-card tone=alert title=Due><p>Body</p></x-stat-card>")
    design.call("update_styles", nodes=[{"id": layer(design, id, "title"), "textStyle": {"fontSize": 40}}])
    design.call("update_styles", nodes=[{"id": main, "style": {"radius": 9}}])
    design.call("add_prop", nodeId=main, name="wide", type="switch")
    before = design.records()
    assert (define(design, CARD), design.records()) == (main, before)

    html = (
        CARD["html"]
        .replace("color:red", "color:blue")
        .replace("<h2 data-prop='title'></h2>", "<div><h3 data-prop='title'></h3></div>")
    )
    props = {**CARD["props"], "tone": ["plain", "alert", "ok"]}
    reply = design.edit("define_component", name="Stat card", html=html.replace("] h2", "] h3"), props=props)
    assert (reply["ids"], list(reply["props"])) == ([main], ["tone", "title", "badge", "wide"])
    title = layer(design, id, "title")
    assert words(design, id) == ["Due", "Body"]
    assert (style(title, "color"), style(title, "font-size"), style(id, "border-radius")) == (
        "rgb(0, 0, 255)",
        "40px",
        "9px",
    )


def test_defining_again_without_a_slot_or_an_option_says_what_it_did(design):
    define(design, CARD)
    frame = place(design, "<div><x-stat-card tone=alert><p>Body</p></x-stat-card></div>")
    warnings = design.edit("define_component", name="Stat card", html="<p>Gone</p>", props={"tone": ["plain"]})[
        "warnings"
    ]
    assert words(design, frame) == ["Gone", "Body"]
    assert any("beside the instance" in each for each in warnings)
    assert any("'tone'" in each for each in warnings)


def test_a_component_made_by_hand_can_be_defined_anew(design):
    main = place(design, "<div><h2 layer-name=Head>Old</h2></div>")
    design.call("create_component", nodeId=main, name="Tile")
    id = design.call("create_instance", componentId=main)["id"]
    design.call("set_text_content", texts=[{"id": layer(design, id, "Head"), "text": "Mine"}])
    assert (
        define(design, {"name": "Tile", "html": "<section><h2 layer-name=Head>New</h2><p>More</p></section>"}) == main
    )
    assert words(design, id) == ["Mine", "More"]


def test_a_rerun_updates_props_and_content_and_keeps_edits(design):
    define(design, CARD)
    page = "<div><x-stat-card layer-name=A title='{}'>{}</x-stat-card></div>"
    frame = place(design, page.format("One", "<p layer-name=P>1</p>"), key="k")
    card, text = layer(design, frame, "A"), layer(design, frame, "P")
    design.call("set_props", instances=[{"id": card, "props": {"badge": True}}])
    design.call("write_html", html="<p>By hand</p>", targetId=card)
    design.edit("write_html", html=page.format("Two", "<p layer-name=P slot=footer>2</p>"), key="k")
    assert words(design, card) == ["Two", "New", "By hand", "2"]
    assert layer(design, frame, "P") == text
    design.edit("write_html", html=page.format("Two", ""), key="k")
    assert words(design, card) == ["Two", "New", "By hand"]
