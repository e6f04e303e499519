"""Blanking out unused rules keeps every rule that could match, in its place."""

import random

import tinycss2

from centina_lab.features.running_apps.snapshot.unused_rules import without_unused_rules

KEPT = [".here", ".HERE > p", ".gone, .here", "p:not(.gone)", ":is(.gone, p)", 'a[href$=".gone"]', r".md\:here", "p"]
GONE = [".gone", ".here .gone:hover", "p.gone:not(.here), .here.gone", '.gone[title="a,b"]']
BODIES = ["color: red", "\n  color: red;\n", 'content: "} .gone {"', "background: url(a/*b.png)", "/* } */ top: 0", ""]
GAPS = ["", " ", "\n", "/* .gone { */", "\n\n  "]


def rules_in(nodes):
    for node in nodes:
        if node.type == "at-rule":
            yield from rules_in(tinycss2.parse_rule_list(node.content))
        elif node.type == "qualified-rule":
            yield (
                tinycss2.serialize(node.prelude),
                tinycss2.serialize(node.content),
                node.source_line,
                node.source_column,
            )


def test_only_rules_that_cannot_match_go():
    chance = random.Random(1)
    for _ in range(200):
        parts = []
        for _ in range(8):
            rule = f"{chance.choice(GAPS)}{chance.choice(KEPT + GONE)}{{{chance.choice(BODIES)}}}"
            parts.append(f"@media (aspect-ratio: 1/2) {{{rule}}}" if chance.random() < 0.2 else rule)
        css = "".join(parts)
        wanted = [rule for rule in rules_in(tinycss2.parse_stylesheet(css)) if rule[0] not in GONE]
        assert list(rules_in(tinycss2.parse_stylesheet(without_unused_rules(css, {"here", "md:here"})))) == wanted, css


def test_a_theme_that_is_not_shown_stays():
    assert without_unused_rules(".dark { --ink: white }", set()) == ".dark { --ink: white }"
