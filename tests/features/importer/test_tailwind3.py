"""Markup for Tailwind 3 is compiled by that version, with its config read as data."""

import pytest

CDN = "<script src='https://cdn.tailwindcss.com'></script>"
LAYERS = "@tailwind base; @tailwind components; @tailwind utilities;"
LEAF = "<p layer-name=it class='bg-leaf'>x</p>"
THEME = "{ theme: { extend: { colors: { leaf: '#0f0' } } } }"
DOUBLING = "".join(f"a{n + 1} = a{n} + a{n};" for n in range(40))
CONFIGS = {
    "plain": f"tailwind.config = {THEME}",
    "window": f"window.tailwind = window.tailwind || {{}}; window.tailwind['config'] = {THEME};",
    "whole object": f"window.tailwind = {{ config: {THEME} }}",
    "named": f"const other = document.body, config = {THEME}; tailwind.config = config",
    "named, then changed": "const c = { theme: {} }; c.theme.colors = { leaf: '#0f0' }; tailwind.config = c",
    "shadowed": f"const c = {THEME}; function other() {{ const c = 5 }} tailwind.config = c",
    "guarded": f"if (typeof tailwind !== 'undefined') {{ try {{ tailwind.config = {THEME} }} catch (e) {{}} }}",
    "on load": f"addEventListener('load', () => {{ tailwind.config = {THEME} }})",
    "in steps": "tailwind.config = tailwind.config || {}; tailwind.config.theme = { colors: { leaf: '#0f0' } }",
    "assigned": f"Object.assign(tailwind.config, {THEME})",
    "json": """tailwind.config = JSON.parse('{"theme": {"colors": {"leaf": "#0f0"}}}')""",
    "commonjs": f"module.exports = {{ content: ['*.html'], safelist: [{{ pattern: /a/ }}], ...{THEME} }}",
    "computed": "const g = 'f', key = 'leaf'; tailwind.config = { theme: { colors: { [key]: `#0${g}` + '0' } } }",
    "required": """const { black } = require('tailwindcss/colors'), forms = require('@tailwindcss/forms');
        tailwind.config = { plugins: [forms({ strategy: 'class' })], theme: { colors: { leaf: black && '#0f0' } } }""",
    "imported": """import base from 'tailwindcss/defaultTheme';
        tailwind.config = { theme: { screens: { ...base.screens }, colors: { ...colors, leaf: '#0f0' } } }""",
    "from the theme": """tailwind.config = { theme: { colors: { a: '#0f0' },
        backgroundColor: function ({ theme }) { return { leaf: theme('colors.a') } } } }""",
}


def write(design, html, **args):
    reply = design.call("write_html", html=html, **args)
    lost = [each for each in reply["warnings"] if "rawCss" not in each and "<script>" not in each]
    return reply["named"]["it"], lost


@pytest.mark.parametrize("way", CONFIGS)
def test_the_config_is_read_however_it_is_written(design, style, way):
    id, lost = write(design, f"{CDN}<script>{CONFIGS[way]}</script>{LEAF}")
    assert (style(id, "background-color"), lost) == ("rgb(0, 255, 0)", [])


@pytest.mark.parametrize(
    "script",
    [
        "tailwind.config = c; function night() { tailwind.config.theme.extend.colors.leaf = '#f00' }",
        "tailwind.config = c; button.addEventListener('click', () => { tailwind.config = { a: '#f00' } })",
        "for (const name of names) c.theme.extend.colors[name] = '#f00'; tailwind.config = c",
        "names.forEach((leaf) => { c.theme.extend.colors[leaf] = '#f00' }); tailwind.config = c",
        "c.plugins.push('#f00'); tailwind.config = c",
    ],
)
def test_a_change_that_only_running_could_follow_is_named(design, style, script):
    id, [warning] = write(design, f"{CDN}<script>const c = {THEME}; {script}</script>{LEAF}")
    assert style(id, "background-color") == "rgb(0, 255, 0)" and "#f00" in warning


def test_what_is_not_data_is_named_and_the_rest_is_used(design, style):
    config = """tailwind.config = { plugins: [require('daisyui'), function () { while (true); }], __proto__: { a: 1 },
        theme: { colors: { leaf: '#0f0', sky: pick(), own: tailwind.constructor.constructor('return 1')() } } }"""
    id, [warning] = write(design, f"{CDN.replace('.com', '.com?plugins=odd')}<script>{config}</script>{LEAF}")
    assert style(id, "background-color") == "rgb(0, 255, 0)"
    for part in ("require('daisyui')", "plugins (a function)", "theme.colors.sky (pick())", "colors.own", '"odd"'):
        assert part in warning


@pytest.mark.parametrize(
    ("markup", "cause"),
    [
        ("<script>tailwind.config = { theme: </script>", "Unexpected token"),
        ("<style type='text/tailwindcss'>p { @apply no-such-thing }</style>", "no-such-thing"),
        ("<script src='tailwind.config.js'></script>", "Could not load: tailwind.config.js"),
        (f"<script>a0 = 'x'; {DOUBLING} tailwind.config = {{ prefix: a40 }}</script>", "too large"),
    ],
    ids=["syntax", "@apply", "file", "doubling"],
)
def test_a_page_that_cannot_be_read_whole_comes_in_with_the_cause(design, markup, cause):
    [warning] = write(design, f"{CDN}{markup}{LEAF}")[1]
    assert cause in warning


def test_an_older_version_is_named(design):
    [warning] = write(design, CDN.replace(".com", ".com/3.2.4") + LEAF)[1]
    assert warning.endswith("asks for: 3.2.")


def test_a_config_beside_the_file_is_read_for_a_person(design, style):
    (design.folder / "tailwind.config.js").write_text(f"export default {THEME}")
    (design.folder / "page.html").write_text(f"{CDN}<script src='tailwind.config.js'></script>{LEAF}")
    id = design.view().call("write_html", path="page.html")["named"]["it"]
    assert style(id, "background-color") == "rgb(0, 255, 0)"
    assert "An agent may not read" in "".join(design.call("write_html", path="page.html")["warnings"])


@pytest.mark.parametrize(
    ("head", "args", "version"),
    [
        (CDN, {}, 3),
        (CDN, {"tailwind": True}, 3),
        (CDN, {"tailwind": "auto"}, 3),
        (CDN, {"tailwind": False}, None),
        ("<script>tailwind.config = {}</script>", {}, 3),
        ("", {"tailwind": "v3"}, 3),
        ("", {"tailwind": True}, 4),
        (f"<style>{LAYERS}</style>", {}, 3),
        (f"<style>{LAYERS}</style>", {"tailwind": True}, 4),
        (
            "<script src='//cdn.example/@tailwindcss/browser@4'></script><script>tailwind.config = {}</script>",
            {"tailwind": "auto"},
            4,
        ),
    ],
)
def test_which_version_compiles(design, style, head, args, version):
    reply = design.call("write_html", html=f"{head}<p class='rounded-sm'>x</p>", **args)
    assert reply.get("tailwindVersion") == version
    assert style(reply["ids"][0], "border-radius") == {3: "2px", 4: "4px", None: "0px"}[version]


def test_a_fragments_own_rules_win_and_may_apply_classes(design, style):
    id, lost = write(design, "<style>h1 { font-size: 3px; @apply p-4 }</style><h1 layer-name=it>x</h1>", tailwind="v3")
    assert (style(id, "font-size"), style(id, "padding-top"), lost) == ("3px", "16px", [])


def test_colours_land_in_typed_fields_and_states_work(design, style):
    classes = "bg-blue-500 bg-opacity-50 text-white disabled:bg-black border border-black disabled:border-opacity-0"
    id, _ = write(design, f"<!doctype html>{CDN}<button layer-name=it class='{classes}'>x</button>")
    node = design.node(id)
    assert (node["style"]["fills"][0]["color"], node["textStyle"]["color"]) == ("#3b82f680", "#ffffff")
    assert not [record for record in design.records().values() if record["kind"] == "variable"]
    design.call("update_nodes", nodes=[{"id": id, "attrs": {"disabled": ""}}])
    assert (style(id, "background-color"), style(id, "border-top-color")) == ("rgb(0, 0, 0)", "rgba(0, 0, 0, 0)")


@pytest.mark.parametrize("order", [("v3", "built", True), (True, "v3", "built")])
def test_gradients_of_both_versions_share_a_document(design, style, order):
    built = """<p style="--tw-gradient-from-position: ; --tw-gradient-from: #f00 var(--tw-gradient-from-position);
        background-image: linear-gradient(to right, var(--tw-gradient-from), #0f0, #00f 90%)">x</p>"""
    html = "<p class='bg-gradient-to-r from-[#f00] via-[#0f0] to-[#00f] to-90%'>x</p>"
    ids = {
        way: design.call("write_html", html=built if way == "built" else html, tailwind=way != "built" and way)["ids"]
        for way in order
    }
    three, saved, four = (style(*ids[way], "background-image") for way in ("v3", "built", True))
    assert all(each.endswith("rgb(255, 0, 0), rgb(0, 255, 0), rgb(0, 0, 255) 90%)") for each in (three, saved))
    assert four.endswith("rgb(255, 0, 0) 0%, rgb(0, 255, 0) 50%, rgb(0, 0, 255) 90%)")
    assert "--tw-gradient-from" in design.node(*ids[True])["style"]["rawCss"]


def test_a_preview_says_its_version_with_directives(design, style):
    [box] = design.call("write_html", html="<div style='width:90px'></div>")["ids"]
    html = f"<style>{LAYERS}</style><p class='rounded-sm'>x</p>"
    preview = design.call("place_preview", instruction="Try", action="insert", html=html, anchor=box)
    design.view().call("decide_preview", id=preview["id"], decision="keep")
    [id] = [id for id, record in design.records().items() if record.get("text") == "x"]
    assert style(id, "border-radius") == "2px"
