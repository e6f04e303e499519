"""A rule for a state applies when its attribute is set after the import, and stops when it is removed."""

from itertools import product

import pytest

# The selector, the markup, and an attribute of the element `it` that turns the rule on for `shown`, or else for `it`.
CASES = [
    ("button:disabled", "<button IT>x</button>", "disabled=''"),
    (":disabled", "<fieldset IT><input SHOWN></fieldset>", "disabled=''"),
    (".b[disabled]", "<button class=b IT>x</button>", "disabled=''"),
    ("input:checked + p", "<input type=checkbox IT><p SHOWN>x</p>", "checked=''"),
    ("details[open] > summary", "<details IT><summary SHOWN>x</summary></details>", "open=''"),
    ("[aria-selected=true]", "<p IT>x</p>", "aria-selected='true'"),
    ("[aria-expanded='true'] .icon", "<div IT><p class=icon SHOWN>x</p></div>", "aria-expanded='true'"),
    (".tab[data-state=active]", "<p class=tab IT>x</p>", "data-state='active'"),
    (".note[hidden]", "<p class=note IT>x</p>", "hidden=''"),
    ("input:invalid", "<input IT>", "required=''"),
    ("form:invalid", "<form SHOWN><input IT></form>", "required=''"),
    (":invalid", "<form SHOWN><input IT></form>", "required=''"),
    (".f:invalid p", "<form class=f><input IT><p SHOWN>x</p></form>", "required=''"),
    ("input:placeholder-shown", "<input IT>", "placeholder='Name'"),
    ("input:not(:placeholder-shown)", "<input placeholder=Name IT>", "value='Ada'"),
    ("input:read-only", "<input IT>", "readonly=''"),
    ("input:out-of-range", "<input type=number max=3 IT>", "value='4'"),
    (
        "div:has(> .a:checked)",
        "<div SHOWN><input type=radio checked><input type=checkbox class=a IT></div>",
        "checked=''",
    ),
    (":is(.a:disabled, .b:hover)", "<button class=a IT>x</button>", "disabled=''"),
    ("button:not(.plain, :enabled)", "<button IT>x</button>", "disabled=''"),
]


@pytest.mark.parametrize("at_import", [False, True], ids=["set later", "set at first"])
@pytest.mark.parametrize(("selector", "markup", "attribute"), CASES, ids=[case[0] for case in CASES])
def test_a_rule_follows_its_attribute(design, style, selector, markup, attribute, at_import):
    markup = markup.replace("IT", f"layer-name=it {attribute * at_import}").replace("SHOWN", "layer-name=shown")
    reply = design.call("write_html", html=f"<style>{selector} {{ opacity: .4 }}</style><main>{markup}</main>")
    assert reply["warnings"] == []
    it = reply["named"]["it"]
    shown = reply["named"].get("shown", it)
    name, value = attribute.replace("'", "").split("=")
    assert style(shown, "opacity") == ("0.4" if at_import else "1")
    for is_set in (not at_import, at_import):
        design.call("update_nodes", nodes=[{"id": it, "attrs": {name: value if is_set else None}}])
        assert style(shown, "opacity") == ("0.4" if is_set else "1")


def test_a_stronger_rule_still_wins_over_a_state(design, style):
    html = "<style>#a { opacity: .8 } button:disabled { opacity: .4 }</style><button id=a disabled>x</button>"
    assert style(design.call("write_html", html=html)["ids"][0], "opacity") == "0.8"


@pytest.mark.parametrize(
    ("selector", "named"),
    [("p[data-size=big]", "[data-size]"), ("body[aria-busy] p", "[aria-busy]"), ("p:not(:default)", ":default")],
)
def test_a_condition_that_is_matched_once_is_named(design, style, selector, named):
    html = f"<style>{selector} {{ opacity: .4 }} .absent[data-other=a] {{ opacity: 0 }}</style><p>x</p>"
    [warning] = design.call("write_html", html=html)["warnings"]
    assert warning.endswith(f"will not follow a change: {named}.")


def test_resets_and_scoping_marks_stay_in_typed_fields(design):
    sheet = "[hidden] { display: none } :disabled { opacity: .4 } p[data-v-1a]:where(:not([hidden])) { opacity: .5 }"
    reply = design.call("write_html", html=f"<style>{sheet}</style><p data-v-1a>x</p>")
    node = design.node(reply["ids"][0])
    assert (node["style"]["opacity"], node.get("variants"), reply["warnings"]) == (0.5, None, [])


@pytest.mark.parametrize("selector", [".b[aria-current]", ".b:not(:disabled)", "[aria-expanded=true] .b"])
def test_an_edit_shows_on_a_layer_that_came_in_a_state(design, style, selector):
    html = f"<style>{selector} {{ color: red }}</style><p aria-expanded=true><button class=b aria-current layer-name=b>"
    id = design.call("write_html", html=html)["named"]["b"]
    design.call("update_styles", nodes=[{"id": id, "css": {"color": "blue"}}])
    assert style(id, "color") == "rgb(0, 0, 255)"


def test_a_layer_that_came_in_two_states_has_the_pages_look_in_every_other(design, style):
    sheet = """button { background: red; background-size: 3px } [aria-busy] { background-color: lime; opacity: .5 }
        [aria-current] { background: blue; color: teal } button:disabled { opacity: .2; background-size: 5px }"""
    names = ("aria-busy", "aria-current", "disabled")

    def write(attributes):
        return design.call("write_html", html=f"<style>{sheet}</style><button {attributes}>x</button>")["ids"][0]

    ids = [write(""), write("aria-busy aria-current"), write("aria-busy")]
    for values in product(("", None), repeat=len(names)):
        design.call("update_nodes", nodes=[{"id": id, "attrs": dict(zip(names, values, strict=True))} for id in ids])
        properties = ["background-color", "background-size", "color", "opacity"]
        plain, *others = design.call("get_computed_styles", ids=ids, properties=properties)["styles"].values()
        assert others == [plain, plain]


def test_a_change_of_hidden_works_or_says_that_it_does_not(design, style):
    html = """<style>[hidden] { display: none !important } div { display: flex }
        .panel[hidden] { display: none }</style>
        <main><div layer-name=Row></div><div layer-name=Gone hidden></div>
        <div class=panel layer-name=Panel></div><p layer-name=Words>x</p></main>"""
    named = design.call("write_html", html=html)["named"]

    def change(name, value):
        reply = design.call("update_nodes", nodes=[{"id": named[name], "attrs": {"hidden": value}}])
        return style(named[name], "display"), " ".join(reply.get("warnings", ()))

    assert change("Words", "") == ("none", "")
    for name, value, display in (("Row", "", "flex"), ("Gone", None, "none")):
        shown, warning = change(name, value)
        assert shown == display and name in warning and "set_visibility" in warning
    assert change("Panel", "") == ("none", "")
