"""Declarative shadow roots import as a browser draws them."""

from reference import assert_alike, drawn

CARD = """<template shadowrootmode="open"><style>
:host { display: block; margin: 8px; padding: 8px; border: 2px solid } :host([wide]) { width: 600px }
:host(:hover) { background: gold } h2 { color: teal } ::slotted(p) { color: red; font-style: italic }
</style><h2 part="title"><slot name="title">Untitled</slot></h2><slot></slot>
<span><template shadowrootmode="closed"><style>b { color: purple }</style><b>Nested</b></template></span></template>"""
PAGE = f"""<style>h2 {{ background: red }} p {{ color: green }} my-card::part(title) {{ margin: 0 }}
my-card[aria-current] > p {{ text-decoration: underline }}</style>
<my-card wide aria-current="true">{CARD}<span slot="title">Harbour</span><p>Slotted</p><i slot="no">Unseen</i></my-card>
<my-card>{CARD}</my-card>"""


def test_shadow_roots_are_flattened_with_their_own_styles(design, reference):
    reply = design.call("write_html", html=PAGE, width=1280)
    assert_alike(drawn(design, reply["ids"][0]), reference.show(PAGE))
    records = design.records().values()
    assert {each["text"] for each in records if "text" in each} == {"Harbour", "Untitled", "Slotted", "Nested"}
    cards = [each for each in records if each.get("name") == "my-card"]
    assert [each["variants"] for each in cards] == [[{"on": ":hover", "css": {"background": "gold"}}]] * 2


def test_a_root_that_a_browser_would_not_attach_is_named(design):
    html = "<ul><template shadowrootmode='open'><style>li { color: red }</style>Lost</template><li>Kept</li></ul>"
    reply = design.call("write_html", html=html)
    assert any("Left out shadow roots" in each and "<ul>" in each for each in reply["warnings"])
    assert [each["text"] for each in design.records().values() if "text" in each] == ["Kept"]
