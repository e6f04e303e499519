"""Each rule fires on its fault and not on the nearest sound design, and a scoped lint agrees with a full one."""

import random

import pytest

from centina_lab.features.lint.rules import RULES
from centina_lab.features.lint.scope import affected

DOT = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/%3E"


def framed(inside, css="width:800px;height:300px"):
    return f"<div layer-name='Screen' style='position:relative;background:#fff;{css}'>{inside}</div>"


def free(x, y, name="Other", inside="", css="background:#ccc"):
    style = f"position:absolute;left:{x}px;top:{y}px;width:80px;height:40px;{css}"
    return f"<div layer-name='{name}' style='{style}'>{inside}</div>"


def it(css, inside="Words", tag="p", attrs=""):
    return f"<{tag} layer-name='It' {attrs} style=\"margin:0;{css}\">{inside}</{tag}>"


def within(css, inside):
    return f"<div style='{css}'>{inside}</div>"


LONG, TALL = "width:60px;white-space:nowrap;overflow:hidden", it("width:300px;height:20px;background:red", "", "div")
FADE = "width:400px;background:linear-gradient(90deg,#000 50%,#fff 50%);color:#fff"
CASES = [
    ("overflow", within("width:200px", TALL), within("width:300px", TALL)),
    ("overflow", within("width:200px;overflow:hidden", TALL), within("width:200px;overflow:auto", TALL)),
    ("overflow", it("width:20px", "Unbreakable"), it("width:200px", "Unbreakable")),
    ("clipped-text", it(LONG, "Far too many words"), it(f"{LONG};text-overflow:ellipsis", "Far too many words")),
    (
        "clipped-text",
        within("height:20px;overflow:hidden", it("", "a<br>b")),
        within("height:40px;overflow:hidden", it("", "a<br>b")),
    ),
    ("overlap", free(0, 0) + free(40, 20, "It"), free(0, 0) + free(80, 20, "It")),
    (
        "overlap",
        free(0, 0, inside="One", css="") + free(8, 0, "It", "Two", ""),
        free(0, 0) + free(8, 4, "It", "Two", ""),
    ),
    ("contrast", it("color:#777"), it("color:#767676")),
    ("contrast", it("color:#888;font-size:23px"), it("color:#888;font-size:24px")),
    ("contrast", within("opacity:.4", it("")), within("opacity:.7", it(""))),
    (
        "contrast",
        it("", "Fine <b style='color:#bbb'>faint</b>"),
        it("", "Fine <b style='color:#bbb;background:#000'>too</b>"),
    ),
    ("contrast", within(FADE, it("text-align:right")), within(FADE, it(""))),
    (
        "contrast",
        free(0, 0, css="background:#111") + free(0, 0, "It", "Dark", ""),
        free(0, 0) + free(0, 0, "It", "Dark", ""),
    ),
    ("contrast", it("color:oklch(90% 0.1 200)"), it("color:#ccc", "Off", "button", "disabled")),
    ("small-text", it("font-size:10px"), it("font-size:11px", "Words<sup>1</sup>")),
    ("touch-target", it("width:20px;height:20px", "x", "button"), it("width:24px;height:24px", "x", "button")),
    ("spacing-scale", it("padding:13px"), it("padding:12px 6px")),
    ("near-miss", free(20, 0) + free(22, 60, "It"), free(20, 0) + free(20, 60, "It")),
    ("unbound-literal", it("color:#123456"), it("color:var(--ink)")),
    ("unbound-literal", it("padding:20px"), it("border-radius:20px")),
    ("missing-font", it("font-family:Nonesuch,serif"), it("font-family:-apple-system,Nonesuch,serif")),
    (
        "broken-image",
        '<img layer-name="It" alt="a" src="https://example.org/a.png">',
        f'<img layer-name="It" alt="a" src="{DOT}">',
    ),
    ("broken-image", it("background:url(https://example.org/a.png)"), it(f"background:url(&quot;{DOT}&quot;)")),
    ("missing-alt", f'<img layer-name="It" src="{DOT}">', f'<img layer-name="It" alt="" src="{DOT}">'),
    ("empty-layer", free(0, 0, "It", css=""), it("height:20px", "", "div")),
    (
        "detached-copy",
        it("padding:8px;color:#00f;background:#eee;font-size:20px"),
        it("padding:4px;color:#00f;background:#eee;font-size:20px"),
    ),
]


def found(design, rule=None, **args):
    return [each for each in design.call("lint_design", **args)["findings"] if rule in (None, each["rule"])]


@pytest.mark.parametrize(("rule", "faulty", "sound"), CASES, ids=[case[0] for case in CASES])
@pytest.mark.slow
def test_a_rule_fires_on_its_fault_only(design, write, rule, faulty, sound):
    design.call("set_variables", variables={"ink": "#123456", "space/l": 20})
    design.call(
        "create_component", nodeId=write(it("padding:8px;color:#00f;background:#eee;font-size:20px", "Main"))["It"]
    )
    wrong, right = write(framed(faulty)), write(framed(sound))
    assert [each["nodeId"] for each in found(design, rule, nodeId=wrong["Screen"])] == [wrong["It"]]
    assert found(design, rule, nodeId=right["Screen"]) == []


def test_the_rules_about_whole_frames(design, write):
    tested_apart = {"type-styles", "default-name", "missing-glyph", "translation", "unapplied-style"}
    assert {case[0] for case in CASES} | tested_apart == RULES.keys()
    many, enough = (
        write(framed("".join(it(f"font-size:{12 + n}px") for n in range(count))))["Screen"] for count in (11, 10)
    )
    unnamed = design.box(enough, width=9, height=9)
    assert [each["nodeId"] for each in found(design, "type-styles")] == [many]
    assert [each["nodeId"] for each in found(design, "default-name")] == [unnamed]
    button = it("width:36px;height:36px", "x", "button")
    phone, _ = write(framed(button, "width:390px"))["It"], write(framed(button))
    assert [each["nodeId"] for each in found(design, "touch-target")] == [phone]


def test_modes_widths_and_stress_are_tried_without_changing_the_document(design, write):
    design.call("set_variables", variables={"paper": {"Light": "#fff", "Dark": "#111"}})
    tight = it("width:50px;white-space:nowrap;overflow:hidden", "Save").replace("'It'", "'Tight'")
    wide = "<div layer-name='Wide' style='width:500px;height:8px;background:red'></div>"
    sided = "<div layer-name='Sided' style='width:100px;height:8px;margin-right:780px;background:red'></div>"
    ids = write(framed(within("background:var(--paper)", it("")) + tight + wide + sided))
    before = design.call("dump_document")
    rows = design.call("lint_design", widths=[360, 768], stress=True)["findings"]
    said = {(row["rule"], row["nodeId"]): [row.get(key) for key in ("mode", "width", "stress")] for row in rows}
    assert said[("contrast", ids["It"])] == ["Dark", None, None]
    assert said[("overflow", ids["Wide"])] == [None, 360, None]
    assert said[("clipped-text", ids["Tight"])] == [None, None, "longer text"]
    assert said[("overflow", ids["Sided"])] == [None, None, "right-to-left"]
    assert design.call("dump_document") == before


def test_rules_are_configured_and_silenced(design, write):
    ids = write(
        framed(
            it("font-size:13px;color:#ccc;padding:8px")
            + it("color:#ccc", attrs="data-lint-ignore='contrast'").replace("'It'", "'Quiet'")
        )
    )
    design.edit(
        "configure_lint", rules={"small-text": {"limit": 14, "severity": "error"}, "spacing-scale": {"scale": [5, 10]}}
    )
    assert {(each["rule"], each["severity"], each["nodeId"]) for each in found(design)} == {
        ("contrast", "error", ids["It"]),
        ("small-text", "error", ids["It"]),
        ("spacing-scale", "info", ids["It"]),
    }
    design.edit(
        "configure_lint", rules={"small-text": None, "spacing-scale": "off"}, ids=[ids["Screen"]], ignore=["contrast"]
    )
    assert found(design) == []
    assert "Did you mean contrast" in design.refused("configure_lint", rules={"contrst": "off"})


def test_safe_fixes_are_one_step(design, write):
    design.call("set_variables", variables={"ink": "#123456"})
    ids = write(
        framed(
            it("color:#123456")
            + free(200, 0)
            + free(201, 60, "Near")
            + free(400, 0, "Empty", css="")
            + within("padding:25px;color:#ddd", "Faint")
        )
    )
    reply = design.edit("lint_design", fix=True)
    assert (reply["fixed"], [each["rule"] for each in reply["findings"]]) == (4, ["contrast"])
    assert (design.node(ids["It"])["bindings"], design.node(ids["Near"])["layout"]["x"]) == ({"textColor": "ink"}, 200)


def test_changed_only_covers_lineage_siblings_and_a_variables_users(design, write):
    design.call("set_variables", variables={"base": "#000", "ink": "{base}"})
    ids = write(
        framed(within("", it("color:var(--ink)") + "<p>Sibling</p>") + within("", "<p>Cousin</p>"))
        + framed("<p>Far</p>")
    )
    assert design.call("lint_design", changedOnly=True)["covered"] == {
        "checked": 8,
        "total": 8,
        "since": None,
        "partial": False,
    }
    assert design.call("lint_design", changedOnly=True)["covered"]["checked"] == 0
    for tool, args in (
        ("set_text_content", {"texts": [{"id": ids["It"], "text": "New"}]}),
        ("set_variables", {"variables": {"base": "#eee"}}),
    ):
        rev = design.call(tool, **args)["rev"]
        reply = design.call("lint_design", changedOnly=True)
        assert reply["covered"] == {"checked": 4, "total": 8, "since": rev - 1, "partial": True}
    assert [each["rule"] for each in reply["findings"]] == ["contrast"]
    assert design.another().call("lint_design", changedOnly=True)["covered"]["checked"] == 8


@pytest.mark.parametrize("seed", range(3))
def test_a_scoped_lint_finds_what_a_full_one_finds_among_the_covered_nodes(design, write, seed):
    chance = random.Random(seed)
    design.call("set_variables", variables={"ink": "#123456", "space/l": 20})
    for _ in range(2):
        write(
            framed(
                "".join(
                    within("position:relative;min-height:50px", case[chance.choice((1, 2))])
                    for case in chance.sample(CASES, 6)
                )
            )
        )
    changes = [
        {"layout": {"width": 30}},
        {"layout": {"x": 21, "y": 3}},
        {"textStyle": {"fontSize": 9, "color": "#999"}},
        {"style": {"fills": [{"type": "solid", "color": "#222"}]}},
        {"clipsContent": True, "layout": {"height": 10}},
    ]
    stored = design.stored
    for _ in range(8):
        rev, ids = design.call("ping")["rev"], [each["id"] for each in design.call("find_nodes")["nodes"]]
        one, other = chance.choice(ids), chance.choice(ids)
        tool, args = chance.choice(
            [
                *[("update_styles", {"nodes": [{"id": one, **chance.choice(changes)}]})] * 4,
                ("move_nodes", {"moves": [{"id": one, "parentId": other}]}),
                ("duplicate_nodes", {"ids": [one]}),
                ("set_variables", {"variables": {"ink": chance.choice(["#eee", "#999"])}}),
            ]
        )
        design.start(tool, args)()
        scoped = design.call("lint_design", since=rev)
        covered = affected(stored.document, [entry.diff for entry in stored.journal.since(rev)])
        assert scoped["covered"]["checked"] == len(covered)
        assert scoped["findings"] == [each for each in found(design) if each["nodeId"] in covered]


def test_a_fix_changes_no_other_mode_and_takes_no_note(design, write):
    design.call("set_variables", variables={"surface": {"values": {"Light": "#ffffff", "Dark": "#111111"}}})
    ids = write("""<div layer-name='Card' style='position:relative;width:200px;height:99px;background:#0033cc'>
      <p style='color:#ffffff'>Go</p><div layer-name='Mark' style='position:absolute;width:20px;height:20px'></div>""")
    design.call("annotate", notes=[{"node": ids["Mark"], "text": "A badge goes here"}])
    reply = design.call("lint_design", fix=True)
    assert (reply["fixed"], {each["rule"] for each in reply["findings"]}) == (0, {"unbound-literal", "empty-layer"})


def test_what_an_instance_overrides_is_checked(design, write):
    main = write("<p layer-name='Chip' style='padding:8px;background:#fff'>Go</p>")["Chip"]
    design.call("create_component", nodeId=main)
    id = design.call("create_instance", componentId=main)["id"]
    styles = {"layout": {"padding": 13}, "textStyle": {"fontFamily": "Nope Sans, serif"}}
    design.call("update_styles", nodes=[{"id": id, **styles}])
    found = {(each["rule"], each["nodeId"]) for each in design.call("lint_design")["findings"]}
    assert found == {("spacing-scale", id), ("missing-font", id)}
