"""Shared text styles and effect styles, through the tools."""

import json

import pytest
from kits import define

from centina_lab.core.history.merging_files import merge_files
from centina_lab.core.model.shared_styles import style_values
from centina_lab.core.variables.style_editing import style_id

VARIABLES = {
    "size": {"values": {"Light": 32, "Dark": 40}},
    "shade": {"values": {"Light": "#000000", "Dark": "#ffffff"}},
    "weight": 600,
}
TEXT = {
    "Heading/H1": {"fontFamily": "Inter", "fontSize": "var(--size)", "fontWeight": "var(--weight)", "lineHeight": 1.25},
    "Body": "font-size: 15px; letter-spacing: 1px",
    "Small print": {"fontSize": 11, "transform": "uppercase"},
}
EFFECT = {"Card": {"shadows": [{"y": 2, "blur": 6, "color": "var(--shade)"}]}, "Glass": "backdrop-filter: blur(8px)"}
SCREEN = """<style>@media (max-width: 500px) { h1 { text-style: Body } }
  .card { effect-style: Card } .card:hover { effect-style: Glass } button { font: inherit }</style>
<div layer-name="Screen" style="width:800px;font-family:serif">
  <h1 layer-name="Title">Plans</h1>
  <div layer-name="Card" class="card">
    <h2 layer-name="Name" style="font-size:9px;text-style: Heading/H1">Team</h2>
    <p layer-name="Price" style="text-style: Body; font-size: 20px">12
      <span style="text-style: 'Small print'">a month</span></p>
    <h3 layer-name="Note" style="text-style: Body">Billed yearly</h3>
    <button layer-name="Buy" style="text-style: Body">Buy</button>
  </div>
</div>"""
LOOK = [
    *("font-family", "font-size", "font-weight", "font-style", "line-height", "letter-spacing"),
    *("text-transform", "text-decoration-line", "box-shadow", "filter", "backdrop-filter", "width", "height"),
]


@pytest.fixture
def ids(design, write):
    design.call("set_variables", variables=VARIABLES)
    design.call("set_shared_styles", text=TEXT, effect=EFFECT)
    return write(SCREEN)


def looks(design, ids, **args):
    return design.call("get_computed_styles", ids=list(ids), properties=LOOK, **args)["styles"]


def names(design):
    return [each["name"] for each in design.call("get_shared_styles")["styles"]]


def applied(design, id, **args):
    return design.call("get_node_info", ids=[id], **args)["nodes"][0].get("sharedStyles", {})


def test_layers_follow_a_style_and_its_variables_but_keep_their_overrides(design, ids, style):
    assert [style(ids["Name"], each) for each in ("font-size", "font-weight", "line-height")] == ["32px", "600", "40px"]
    assert applied(design, ids["Name"]) == {"text": {"name": "Heading/H1", "overridden": []}}
    assert applied(design, ids["Price"]) == {"text": {"name": "Body", "overridden": ["fontSize"]}}
    assert applied(design, ids["Buy"])["text"]["overridden"] == []
    assert (style(ids["Note"], "font-weight"), style(ids["Note"], "font-family")) == ("400", "serif")

    design.edit("set_shared_styles", text={"Body": {"fontSize": 17, "italic": True, "letterSpacing": None}})
    assert [style(ids[name], "font-size") for name in ("Note", "Buy", "Price")] == ["17px", "17px", "20px"]
    assert (style(ids["Price"], "font-style"), style(ids["Price"], "letter-spacing")) == ("italic", "normal")
    design.edit("apply_shared_style", ids=[ids["Price"]], name="Body")
    assert style(ids["Price"], "font-size") == "17px"

    design.call("set_variable_mode", mode="Dark", nodeId=ids["Card"])
    assert style(ids["Name"], "font-size") == "40px"
    assert style(ids["Card"], "box-shadow") == "rgb(255, 255, 255) 0px 2px 6px 0px"
    listed = design.call("get_shared_styles", kind="text", nodeId=ids["Card"])["styles"]
    assert listed[1]["css"]["font-size"] == "40px"


def test_styles_are_listed_apart_from_variables(design, ids):
    context = design.call("get_design_context")
    body = {"name": "Body", "css": "text-style: Body", "value": "font-size:15px;letter-spacing:1px", "uses": 4}
    assert context["textStyles"][0] == body
    assert [each["name"] for each in context["effectStyles"]] == ["Card", "Glass"]
    assert {each["name"]: each["uses"] for each in context["variables"]} == dict.fromkeys(VARIABLES, 1)
    assert [each["name"] for each in context["collections"]] == ["Variables"]
    assert "no variable" in design.refused("delete_variables", names=["text-style/Body"])
    assert "shared style" in design.refused("set_variables", variables={"text-style/Body": 4})


@pytest.mark.parametrize("name", ["見出し/大", '12" wide', "a; b {c}", "inherit", "--x", "Size 1.50/2xl", "<b>&"])
def test_any_name_can_be_applied_by_the_css_that_the_reply_gives(design, style, name):
    [made] = design.call("set_shared_styles", text={name: "font: italic 600 21px/1.5 Inter"})["styles"]
    [id] = design.call("write_html", html=f"<p style='{made['css']}'>Words</p>")["ids"]
    assert (style(id, "font-size"), style(id, "font-family")) == ("21px", '"Inter Variable"')
    renamed = design.call("rename_shared_style", name=name, newName=f"'{name} 2'")
    assert (renamed["name"], renamed["followed"]) == (f"{name} 2", 1)


def test_bad_input_is_refused_with_the_choices(design, ids):
    for tool, args in [
        ("write_html", {"html": "<p style='text-style: body'>a</p>"}),
        ("update_styles", {"nodes": [{"id": ids["Name"], "css": {"textStyle": "body"}}]}),
        ("update_styles", {"nodes": [{"id": ids["Name"], "textStyle": {"style": "Card"}}]}),
        ("update_styles", {"nodes": [{"id": ids["Name"], "variants": [{"on": ":hover", "css": {"text-style": "x"}}]}]}),
        ("update_nodes", {"nodes": [{"id": ids["Name"], "runs": [{"text": "a", "css": {"text-style": "x"}}]}]}),
        ("apply_shared_style", {"ids": [ids["Name"]], "name": "body"}),
    ]:
        assert "'Body', 'Heading/H1', 'Small print'" in design.refused(tool, **args)
    for values, cause in [
        ({"fontSize": "var(--sise)"}, "var(--size)"),
        ({"fontSize": "var(--shade)"}, "color variable"),
        ({"fontSize": "calc(1px); color: rgb(0)"}, "one CSS value"),
        ({"fontWeight": "var(--size)"}, "no unit"),
        ({"fontFamily": "No Such Font"}, "No font"),
        ({"fontSize": -4}, "does not accept"),
        ("color: red", "cannot hold"),
    ]:
        assert cause in design.refused("set_shared_styles", text={"New": values})
    assert "style's name" in design.refused("set_shared_styles", text={" / ": {}})
    assert "taken" in design.refused("create_shared_style", kind="text", name="Body")
    assert "taken" in design.refused("rename_shared_style", name="Body", newName="Heading H1")
    assert "no shadow" in design.refused("create_shared_style", kind="effect", name="None yet", nodeId=ids["Name"])


def test_detaching_and_deleting_keep_the_look_in_instances_and_at_breakpoints(design, ids):
    design.call("create_component", nodeId=ids["Card"])
    instance = design.call("create_instance", componentId=ids["Card"], parentId=ids["Screen"])["ids"][0]
    layers = {name: f"{instance}~{ids[name]}" for name in ("Name", "Note", "Price")}
    design.edit("apply_shared_style", ids=[layers["Name"]], name="Small print")
    everything = [*ids.values(), instance, *layers.values()]
    before = looks(design, everything), looks(design, everything, breakpoint=400)
    assert before[0][layers["Name"]]["font-size"] == "11px"
    assert before[1][ids["Title"]]["font-size"] == "15px"

    design.edit("apply_shared_style", ids=[ids["Name"]], name=None)
    assert applied(design, ids["Name"]) == {}
    assert applied(design, layers["Name"]) == {"text": {"name": "Small print", "overridden": []}}
    assert design.node(ids["Name"])["textStyle"]["fontSize"] == "var(--size)"
    assert looks(design, everything) == before[0]

    design.edit("delete_variables", names=["shade", "size"])
    design.edit("delete_shared_styles", names=names(design))
    assert (looks(design, everything), looks(design, everything, breakpoint=400)) == before
    assert "-style-" not in str(design.records())
    assert layers["Note"] not in [each["id"] for each in design.node(instance)["overrides"]]


def test_a_breakpoint_picks_a_style_or_overrides_one_value(design, ids, style):
    def at_phone(id, name):
        return looks(design, [id], breakpoint="Phone")[id][name]

    design.edit("update_styles", nodes=[{"id": ids["Note"], "textStyle": {"fontSize": 13}}], breakpoint="Phone")
    design.call("apply_shared_style", ids=[ids["Note"]], name="Small print")
    assert (at_phone(ids["Note"], "font-size"), at_phone(ids["Note"], "text-transform")) == ("13px", "uppercase")

    design.edit("apply_shared_style", ids=[ids["Price"]], name="Small print", breakpoint="Phone")
    assert (style(ids["Price"], "font-size"), at_phone(ids["Price"], "font-size")) == ("20px", "11px")
    assert applied(design, ids["Price"], breakpoint="Phone") == {"text": {"name": "Small print", "overridden": []}}
    before = looks(design, [ids["Price"]], breakpoint="Phone")
    design.edit("apply_shared_style", ids=[ids["Price"]], name=None, breakpoint="Phone")
    assert looks(design, [ids["Price"]], breakpoint="Phone") == before
    assert applied(design, ids["Price"], breakpoint="Phone") == {}
    assert applied(design, ids["Price"])["text"]["name"] == "Body"


def test_a_range_of_a_text_takes_a_style(design, ids):
    design.edit("apply_shared_style", ids=[ids["Note"]], name="Small print", range="yearly")
    design.edit("apply_shared_style", ids=[ids["Note"]], name="Heading/H1", range=[5, 9])
    small, large = ({"text-style": f"var(--text-style-{name})"} for name in ("Small-print", "Heading-H1"))
    runs = design.node(ids["Note"])["runs"]
    assert [(each["text"], each.get("css")) for each in runs] == [
        ("Bille", None),
        ("d ", large),
        ("ye", large),
        ("arly", small),
    ]
    assert "3 times" in design.refused("apply_shared_style", ids=[ids["Note"]], name="Body", range="l")
    assert "no range" in design.refused("apply_shared_style", ids=[ids["Note"]], name="Body", range=[3, 99])


def test_a_style_is_made_from_a_layer_and_redefined_from_another(design, ids, style):
    before = looks(design, ids.values())
    design.edit("create_shared_style", kind="text", name="Display", nodeId=ids["Title"])
    design.edit("create_shared_style", kind="text", name="Copy", nodeId=ids["Name"])
    design.edit("create_shared_style", kind="effect", name="Raised", nodeId=ids["Card"])
    assert looks(design, ids.values()) == before
    values = {each["name"]: each["values"] for each in design.call("get_shared_styles")["styles"]}
    assert values["Display"] == {"fontFamily": "serif", "fontSize": 32, "fontWeight": 700}
    assert (values["Copy"], values["Raised"]) == (values["Heading/H1"], values["Card"])
    design.edit("create_shared_style", kind="text", name="Body", nodeId=ids["Price"], overwrite=True)
    assert style(ids["Note"], "font-size") == "20px"
    assert applied(design, ids["Price"])["text"]["overridden"] == []


def test_extraction_finds_what_repeats_and_changes_no_look(design, write):
    card = """<div layer-name="Card {0}" style="box-shadow:0 2px 8px #00000033"><h2 layer-name="Name {0}"
      style="font-size:24px">Plan</h2><p layer-name="Words {0}" style="font-size:1.4rem;line-height:1.5">Words</p>
      <p layer-name="Fine {0}" style="--s:12px;font-size:var(--s);font-weight:500">Fine</p></div>"""
    once = "<p layer-name='Once' style='font-size:50px'>Once</p>"
    ids = write(f"<div layer-name='Page' style='width:600px'>{card.format(1)}{card.format(2)}{once}</div>")
    before = looks(design, ids.values())
    found = design.edit("extract_shared_styles", nodeId=ids["Page"])["styles"]
    assert [each["name"] for each in found] == ["Heading/24", "Heading/22", "Caption/12 Medium", "Shadow/8"]
    assert {each["uses"] for each in found} == {2}
    assert applied(design, ids["Fine 1"])["text"]["overridden"] == ["fontSize"]
    assert design.call("extract_shared_styles", nodeId=ids["Page"])["count"] == 0
    design.edit("extract_variables", nodeId=ids["Page"])
    assert "var(--color-shadow)" in str(design.call("get_shared_styles", kind="effect"))
    assert looks(design, ids.values()) == before


def test_renames_reach_layers_reruns_and_branches_which_merge_value_by_value(design, ids, style):
    html = "<p layer-name='Made' style='text-style: Body'>{}</p>"
    [made] = design.call("write_html", html=html.format(1), key="cell")["ids"]
    design.call("create_branch", name="idea")
    design.call("set_shared_styles", text={"Body": {"italic": True}})
    design.call("apply_shared_style", ids=[ids["Name"]], name="Body")
    design.call("switch_branch", name="main")
    design.call("set_shared_styles", text={"Body": {"fontSize": 18}})
    assert design.edit("rename_shared_style", name="Body", newName="Text / Regular")["name"] == "Text/Regular"
    design.edit("rename_variable", name="shade", newName="shadow")
    assert not design.call("merge_branch", name="idea").get("conflicts")
    design.call("write_html", html=html.format(2), key="cell")
    for id in (made, ids["Name"], ids["Note"]):
        assert (style(id, "font-size"), style(id, "font-style")) == ("18px", "italic")
    assert style(ids["Card"], "box-shadow").startswith("rgb(0, 0, 0) 0px 2px")
    assert "was renamed" in str(design.call("set_shared_styles", text={"Body": {}})["warnings"])


def test_a_merge_brings_back_a_deleted_style_that_it_needs(design, ids, style):
    design.call("create_branch", name="idea")
    design.call("apply_shared_style", ids=[ids["Title"]], name="Small print")
    design.call("switch_branch", name="main")
    design.call("delete_shared_styles", names=["Small print"])
    design.call("merge_branch", name="idea")
    assert style(ids["Title"], "font-size") == "11px"


def test_a_layer_that_leaves_its_parent_takes_nothing_that_would_override_its_style(design, ids):
    design.call("update_styles", nodes=[{"id": ids["Card"], "textStyle": {"style": "Heading/H1", "fontSize": 50}}])
    before = looks(design, [ids["Note"]])[ids["Note"]]
    page = design.records()[ids["Screen"]]["place"][0]
    design.call("move_nodes", moves=[{"id": ids["Note"], "parentId": page}])
    after = looks(design, [ids["Note"]])[ids["Note"]]
    assert [after[name] for name in LOOK[:8]] == [before[name] for name in LOOK[:8]]
    assert "fontSize" not in applied(design, ids["Note"])["text"]["overridden"]


def test_a_paste_and_a_library_bring_styles_with_their_variables(design, ids):
    before = looks(design, [ids["Card"]])[ids["Card"]]
    clip = design.call("copy_nodes", ids=[ids["Card"]])["clip"]
    design.call("publish_library", name="Brand")
    source = design.path.name

    design.call("create_file", name="Pasted")
    [card] = design.call("paste_nodes", clip=clip)["ids"]
    assert names(design) == ["Card", "Glass", "Body", "Heading/H1", "Small print"]
    assert looks(design, [card])[card]["box-shadow"] == before["box-shadow"]
    design.call("set_shared_styles", text={"Body": {"fontSize": 30}})
    assert "Body" in str(design.call("paste_nodes", clip=clip)["warnings"])

    design.call("create_file", name="User")
    user = "User.centina"
    design.call("enable_library", library="Brand")
    [text] = design.call("write_html", html="<p style='text-style: Heading/H1'>Hello</p>")["ids"]
    assert "library" in design.refused("set_shared_styles", text={"Body": {"fontSize": 1}})
    design.call("open_document", path=source)
    design.call("set_shared_styles", text={"Heading/H1": {"lineHeight": 2}})
    design.call("rename_shared_style", name="Heading/H1", newName="Title")
    design.call("publish_library", name="Brand")
    design.call("open_document", path=user)
    design.call("update_library", library="Brand")
    design.call("disable_library", library="Brand")
    assert names(design) == ["Title"]
    assert looks(design, [text])[text]["line-height"] == "64px"


def test_a_locale_puts_its_font_and_its_size_over_a_style(design, ids):
    design.call("add_locales", locales=[{"code": "de", "font": "Source Serif 4"}])
    design.call("set_translations", locale="de", translations=[{"id": ids["Name"], "text": "Gruppe", "fontSize": 24}])
    shown = looks(design, [ids["Name"], ids["Note"]], locale="de")
    assert shown[ids["Name"]]["font-size"] == "24px"
    assert shown[ids["Name"]]["font-family"] == '"Source Serif 4 Variable", "Inter Variable"'
    assert shown[ids["Note"]]["font-family"] == '"Source Serif 4 Variable", serif'


def test_the_lint_finds_layers_that_spell_a_style_out_and_fixes_those_that_would_look_the_same(design, ids, write):
    css = "font-size:15px;letter-spacing:1px"
    html = f"""<div layer-name="More"><p layer-name="Same" style="{css}">a</p>
      <h2 layer-name="Bold" style="{css}">b</h2><p style="{css};font-style:italic">c</p></div>"""
    more = write(html)

    def found(**args):
        findings = design.call("lint_design", ids=[more["More"]], **args)["findings"]
        return {each["nodeId"] for each in findings if each["rule"] == "unapplied-style"}

    assert found() == {more["Same"], more["Bold"]}
    assert found(fix=True) == {more["Bold"]}
    assert applied(design, more["Same"])["text"] == {"name": "Body", "overridden": []}


def test_a_saved_design_opens_with_its_styles_and_no_warning(design, ids):
    before = looks(design, ids.values())
    design.saved()
    copy = design.path.with_name("Copy.centina")
    copy.write_bytes(design.path.read_bytes())
    assert "warnings" not in design.call("open_document", path=copy.name)
    assert looks(design, ids.values()) == before


def test_git_merges_two_edits_to_a_style_across_a_rename(design, ids):
    base = design.saved()
    design.call("rename_shared_style", name="Body", newName="Copy")
    design.call("set_shared_styles", text={"Copy": {"fontSize": 18}})
    ours = design.saved()
    for _ in range(2):
        design.call("undo")
    design.call("set_shared_styles", text={"Body": {"italic": True}})
    design.call("apply_shared_style", ids=[ids["Name"]], name="Body")
    merged = merge_files(base, ours, design.saved(), "design.centina")
    records = json.loads(merged.data)["records"]
    assert not merged.conflicts
    assert style_values(records[style_id("text", "Copy")]) == {"fontSize": 18, "italic": True, "letterSpacing": 1}
    assert records[ids["Name"]]["textStyle.style"] == "var(--text-style-Copy)"


def test_exported_code_looks_the_same_in_each_mode(design, ids, reference):
    design.call("set_variable_mode", mode="Dark", nodeId=ids["Card"])
    design.call("export", nodeId=ids["Screen"], path="screen.html")
    reference.open(design.folder / "screen.html")
    read = "(element, names) => names.map((name) => getComputedStyle(element).getPropertyValue(name))"
    for name, words in (("Name", "Team"), ("Note", "Billed yearly"), ("Buy", "Buy")):
        on_canvas = looks(design, [ids[name]])[ids[name]]
        exported = reference.page.get_by_text(words, exact=True).evaluate(read, LOOK[:8])
        assert exported == [on_canvas[each] for each in LOOK[:8]]
    card = reference.page.get_by_text("Team").locator("..")
    assert card.evaluate(read, ["box-shadow"]) == ["rgb(255, 255, 255) 0px 2px 6px 0px"]


def test_a_style_differs_by_option_and_each_option_keeps_its_look_without_it(design, ids):
    css = "p{text-style:Body;effect-style:Card} [data-size=l] p{text-style:Heading/H1} [data-loud] p{font-size:50px}"
    label = {"props": {"size": ["m", "l"], "loud": False}, "html": f"<style>{css}</style><div><p>Words</p></div>"}
    main = define(design, {"name": "Label", **label})
    nested = "<style>[data-tone=b] x-label{text-style:Small print}</style><div><x-label/></div>"
    define(design, {"name": "Row", "props": {"tone": ["a", "b"]}, "html": nested})
    [words] = design.node(main)["children"]

    def place():
        tags = "<x-label/><x-label size='l'/><x-label size='l' loud/><x-row/><x-row tone='b'/>"
        [top] = design.call("write_html", html=f"<div style='width:600px'>{tags}</div>")["ids"]
        instances = design.node(top)["children"]
        inner = [design.node(id)["children"][0] for id in instances]
        return instances, [*inner[:3], *(design.node(id)["children"][0] for id in inner[3:])]

    instances, texts = place()
    before = list(looks(design, texts).values())
    assert [each["font-size"] for each in before] == ["15px", "32px", "50px", "15px", "15px"]
    assert before[4]["text-transform"] == "uppercase"

    design.edit("apply_shared_style", ids=[words], name=None, kind="text")
    assert list(looks(design, texts).values()) == before
    assert applied(design, texts[1])["text"] == {"name": "Heading/H1", "overridden": []}
    design.call("undo")
    design.edit("rename_shared_style", name="Heading/H1", newName="Title")
    design.edit("delete_shared_styles", names=names(design))
    assert list(looks(design, texts).values()) == before == list(looks(design, place()[1]).values())
    assert not any(design.node(id)["overrides"] for id in instances)
    assert [each for each in design.records().values() if "place" in each and "-style-" in str(each)] == []
