"""Files of tokens as other programs write them, and the types of those that we write."""

import json
import random

import pytest
from web_host import b64

BLACK, WHITE = "#000000", "#ffffff"
TYPES = {"color", "dimension", "duration", "number", "fontFamily", "fontWeight", "cubicBezier", "strokeStyle"}
TYPES |= {"shadow", "border", "transition", "gradient", "typography"}


def token(value, kind=None, **more):
    return {"$value": value, **({"$type": kind} if kind else {}), **more}


def px(value):
    return {"value": value, "unit": "px"}


def shadow(color, y=1):
    return {"offsetX": px(0), "offsetY": px(y), "blur": px(2), "spread": px(0), "color": color}


def by_name(design):
    return {each["name"]: each for each in design.call("get_variables")["variables"]}


def values(design):
    return {name: each["value"] for name, each in by_name(design).items()}


def styles(design):
    records = (each for each in design.records().values() if "sharedStyle" in each)
    return {each["name"]: {key.partition(".")[2]: each[key] for key in each if "tyle." in key} for each in records}


def write(design, files):
    for name, content in files.items():
        (design.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (design.folder / name).write_text(content if isinstance(content, str) else json.dumps(content))


def read(design, content):
    return design.call("import_design_system", data=b64(json.dumps(content).encode()))["warnings"]


def exported(design):
    design.call("export_design_system", path="out.tokens.json", overwrite=True)
    return json.loads((design.folder / "out.tokens.json").read_text())


def leaves(tree):
    if "$value" in tree:
        return [tree]
    return [leaf for key, each in tree.items() if key != "$extensions" for leaf in leaves(each)]


@pytest.fixture
def other(design):
    return design.hosted.link(folder=design.folder, document="other.centina")


def test_an_alias_reaches_another_set_and_a_weight_has_no_unit(design):
    core = {"leaf": token("#12b76a", "color"), "heavy": token("700", "fontWeights")}
    assert read(design, {"core": core, "app": {"accent": token("{leaf}", "color")}}) == []
    assert values(design) == {"core/leaf": "#12b76a", "core/heavy": 700, "app/accent": "#12b76a"}
    assert by_name(design)["core/heavy"]["unitless"]


@pytest.mark.parametrize("as_folder", [False, True])
def test_tokens_studios_themes_are_modes(design, as_folder):
    sets = {"core": {"ink": token(BLACK)}, "mode/day": {"bg": token(WHITE)}, "mode/night": {"bg": token("{ink}")}}
    sets["$themes"] = [
        {"name": name, "group": "Mode", "selectedTokenSets": {"core": "source", f"mode/{name}": "enabled"}}
        for name in ("day", "night")
    ]
    write(design, {f"kit/{name}.json": each for name, each in sets.items()} | {"kit.json": sets})
    assert design.edit("import_design_system", path="kit" if as_folder else "kit.json")["warnings"] == []
    bg = by_name(design)["bg"]
    assert (bg["collection"], bg["values"]) == ("Mode", {"Day": WHITE, "Night": "var(--ink)"})


def test_sums_percentages_and_modifiers_are_worked_out(design):
    darker = {"studio.tokens": {"modify": {"type": "darken", "value": "0.5", "space": "srgb"}}}
    cases = {
        "base": (token("8", "spacing"), 8),
        "double": (token("{base} * 2", "spacing"), 16),
        "round": (token("roundTo({base}px * 1.25 ^ 2)", "fontSizes"), 13),
        "pair": (token("{base} {base} / 2", "spacing"), "8px 4px"),
        "mixed": (token("1rem + 2px", "sizing"), "calc(1rem + 2px)"),
        "line": (token("150%", "lineHeights"), 1.5),
        "track": (token("-2%", "letterSpacing"), "-0.02em"),
        "red": (token("#f00", "color"), "#ff0000"),
        "veil": (token("rgba({red}, 0.5)", "color"), "#ff000080"),
        "deep": (token("{red}", "color", **{"$extensions": darker}), "#800000"),
        "ratio": (token("16/9"), "16/9"),
    }
    assert read(design, {name: given for name, (given, _) in cases.items()}) == []
    assert values(design) == {name: value for name, (_, value) in cases.items()}


def test_groups_extend_and_pointers_reach_into_values_and_files(design):
    red = {"colorSpace": "srgb", "components": [1, 0, 0]}
    grey = {"colorSpace": "srgb", "components": [{"$ref": "#/base/$root/$value/components/0"}] * 3}
    tree = {
        "base": {"$type": "color", "$root": token(red), "text": token(grey)},
        "big": {"$extends": "{base}", "text": token("{base.$root}")},
        "far": token({"$ref": "more.json#/gap/$value"}, "dimension"),
    }
    write(design, {"in.json": tree, "more.json": {"gap": token(px(3))}})
    assert design.call("import_design_system", path="in.json")["warnings"] == []
    assert values(design) == {"base": "#ff0000", "base/text": WHITE, "big": "#ff0000", "big/text": "#ff0000", "far": 3}


def test_a_resolvers_modifiers_are_collections_and_a_token_may_follow_two(design):
    theme = {"contexts": {"dark": [{"$ref": "dark.json"}], "light": []}, "default": "light"}
    size = {"type": "modifier", "name": "size", "contexts": {"small": [], "large": [{"unit": token(px(2))}]}}
    base = {"unit": token(px(1)), "times": token(2, "number"), "line": token("{unit} * {times}", "dimension")}
    order = [{"$ref": "#/sets/base"}, {"$ref": "#/modifiers/theme"}, size]
    resolver = {"sets": {"base": {"sources": [base]}}, "modifiers": {"theme": theme}, "resolutionOrder": order}
    write(design, {"kit/a.resolver.json": resolver, "kit/dark.json": {"times": token(3, "number")}})
    design.call("import_design_system", path="kit")
    assert values(design)["line"] == 2
    for mode, line in (("Dark", 3), ("Large", 6), ("Light", 4)):
        design.call("set_variable_mode", mode=mode)
        assert values(design)["line"] == line
    assert "dark.json', which did not come" in design.refused(
        "import_design_system", data=b64(json.dumps(resolver).encode())
    )


def test_figmas_exports_have_their_modes_units_and_aliases(design, other):
    def mode(name, color):
        alias = {"com.figma.variableId": "2", "com.figma.aliasData": {"targetVariableName": "bg"}}
        gap = token(8, "number", **{"$extensions": {"com.figma.scopes": ["GAP"]}})
        card = token(color, "color", **{"$extensions": alias})
        return {"bg": token(color, "color"), "card": card, "gap": gap, "$extensions": {"com.figma.modeName": name}}

    write(design, {"kit/1.tokens.json": mode("Dark", BLACK), "kit/2.tokens.json": mode("Light", WHITE)})
    design.call("import_design_system", path="kit")
    given = {
        "bg": ("COLOR", {"r": 1, "g": 1, "b": 1, "a": 1}, {"r": 0, "g": 0, "b": 0, "a": 1}),
        "card": ("COLOR", *[{"type": "VARIABLE_ALIAS", "id": "bg"}] * 2),
        "gap": ("FLOAT", 8, 8),
    }
    listed = {
        name: {"name": name, "variableCollectionId": "c", "resolvedType": kind, "valuesByMode": {"l": light, "d": dark}}
        for name, (kind, light, dark) in given.items()
    }
    modes = [{"modeId": "d", "name": "Dark"}, {"modeId": "l", "name": "Light"}]
    collection = {"name": "Variables", "modes": modes, "defaultModeId": "l"}
    read(other, {"meta": {"variables": listed, "variableCollections": {"c": collection}}})
    for found in (by_name(design), by_name(other)):
        assert list(found["bg"]["values"].items()) == [("Light", WHITE), ("Dark", BLACK)]
        assert (found["card"]["values"]["Light"], found["gap"].get("unitless")) == ("var(--bg)", None)


def test_json_may_have_comments_and_be_json5(design):
    text = r"""// kit
    {a: {$value: 'it\'s "so" // x', /* , */}, "b": {$value: +.5,}, c: {$value: 0x10}, c: {$value: 0x11},}"""
    write(design, {"in.json5": text})
    assert "keys are written twice" in design.call("import_design_system", path="in.json5")["warnings"][0]
    assert values(design) == {"a": 'it\'s "so" // x', "b": 0.5, "c": 17}
    write(design, {"in.json5": "/* a\nb */ {\na: oops}"})
    assert "line 3" in design.refused("import_design_system", path="in.json5")


def test_each_token_that_is_left_out_has_its_own_cause(design):
    causes = {
        "loop": (token("{loop}"), "cycle"),
        "zero": (token("1 / 0", "number"), "divides by zero"),
        "hue": (token("reddish", "color"), "not a colour"),
        "heavy": (token("Chunky", "fontWeight"), "not a font weight"),
        "edge": (token({"width": px(1)}, "border"), "with no color"),
        "child": ({"$extends": "{nobody}"}, "not in the file"),
        "user": (token("{zero}"), "uses zero, which was left out"),
    }
    [warning] = read(design, {"fine": token(1)} | {name: given for name, (given, _) in causes.items()})
    for name, (_, cause) in causes.items():
        assert cause in warning.partition(f"{name} (")[2].partition(")")[0]


def test_long_chains_are_read_and_groups_that_multiply_are_refused(design):
    read(design, {f"t{at}": token(f"{{t{at + 1}}}") for at in range(2000)} | {"t2000": token(WHITE)})
    assert sum(each.get("type") == "color" for each in design.records().values()) == 2001
    doubling = {f"g{at}": {side: {"$extends": f"{{g{at + 1}}}"} for side in "ab"} for at in range(25)}
    data = b64(json.dumps(doubling | {"g25": {"x": token(1)}}).encode())
    assert "more than 200,000 entries" in design.refused("import_design_system", data=data)


def test_every_type_goes_out_as_it_came_in(design):
    ink = {"colorSpace": "srgb", "components": [0, 0, 0], "hex": BLACK}
    time = {"value": 200, "unit": "ms"}
    tree = {
        "ink": token(ink, "color"),
        "lift": token([shadow("{ink}"), shadow(ink, 4) | {"inset": True}], "shadow"),
        "font-curve": token([0.2, 0, 0, 1], "cubicBezier"),
        "bold": token(700, "fontWeight"),
        "face": token(["Source Serif 4", "serif"], "fontFamily"),
        "dash": token("dashed", "strokeStyle"),
        "edge": token({"color": "{ink}", "width": px(1), "style": "{dash}"}, "border"),
        "fade": token({"duration": time, "delay": time, "timingFunction": "{font-curve}"}, "transition"),
        "sky": token([{"color": "{ink}", "position": 0}, {"color": ink, "position": 0.75}], "gradient"),
    }
    assert read(design, tree | {"bold": token("bold", "fontWeight")}) == []
    out = exported(design)
    assert {name: token(out[name]["$value"], out[name]["$type"]) for name in tree} == tree


def test_typography_and_shadows_become_styles_that_follow_modes(design, other):
    parts = {
        "fontFamily": ["Inter"],
        "fontSize": px(20),
        "fontWeight": 700,
        "letterSpacing": px(0.5),
        "lineHeight": 1.5,
    }
    modes = {"mode": {"light": shadow(BLACK), "dark": [shadow(WHITE), shadow(WHITE, 5)]}}
    tree = {"h1": token(parts, "typography"), "h2": token("{h1}"), "lift": token(shadow(BLACK), "shadow")}
    tree["lift"]["$extensions"] = modes
    assert read(design, tree) == []
    found = styles(design)
    assert found["text-style/h2"] == {part: f"var(--h2-{part})" for part in parts}
    assert by_name(design)["h1/letterSpacing"].get("unitless") is None
    colors = [by_name(design)[f"by-mode/lift/{number}/color"]["values"] for number in (1, 2)]
    assert colors == [{"Light": BLACK, "Dark": WHITE}, {"Light": "#00000000", "Dark": WHITE}]
    assert [each["color"] for each in found["effect-style/lift"]["shadows"]] == [
        f"var(--by-mode-lift-{n}-color)" for n in (1, 2)
    ]

    design.call(
        "set_shared_styles",
        text={"Note": {"fontSize": 10, "lineHeight": "15px", "letterSpacing": "0.1em"}},
        effect={"Glass": {"backdropBlur": 8}},
    )
    out = exported(design)
    assert out["h1"]["$root"]["$value"] == {part: f"{{h1.{part}}}" for part in parts}
    assert (out["Note"]["$value"]["lineHeight"], out["Note"]["$value"]["letterSpacing"]) == (1.5, px(1))
    assert read(other, out) == []
    assert (styles(other), by_name(other)) == (styles(design), by_name(design))


POOLS = {
    "color": ["#12b76a", "#00000080", "oklch(70% 0.1 150)", "color(display-p3 1 0 0)", "color-mix(in srgb, red, blue)"],
    "number": [0, 16, -1.5, "1.5rem", "50%", "200ms", "calc(1px + 1em)"],
    "string": [
        "Hi {name}!",
        "{a}",
        "12",
        "bold",
        "Inter, sans-serif",
        "0 1px 2px red",
        "cubic-bezier(0, 2, 1, 1)",
        "é",
    ],
    "boolean": [True, False],
}


@pytest.mark.parametrize("seed", range(4))
def test_any_variables_are_valid_tokens_and_come_back_the_same(design, other, seed):
    rng = random.Random(seed)
    made = {}
    for collection, modes in {"Size": ["S"], "Theme": ["Day", "Night", "Dusk"]}.items():
        given = {}
        for number in range(30):
            words = rng.choices(["font", "weight", "a.b", "$x", "ink {1}", "0"], k=rng.randint(0, 2))
            name = "/".join(
                [*rng.sample(list(made), min(len(made), rng.randint(0, 1))), *words, f"{collection}{number}"]
            )
            kind = rng.choice(list(POOLS))
            peers = [{"alias": each} for each in made if made[each] == kind and kind != "string"]
            by_mode = {mode: rng.choice(POOLS[kind] + peers[:2]) for mode in modes}
            given[name] = {"type": kind, "values": by_mode, "hidden": rng.random() < 0.2}
            given[name] |= {"unitless": rng.random() < 0.5} if kind == "number" else {"description": name}
            made[name] = kind
        design.call("set_variables", variables=given, collection=collection)
    out = exported(design)
    assert {each["$type"] for each in leaves(out)} <= TYPES
    assert read(other, out) == []
    assert other.call("get_variables") == design.call("get_variables")


def test_a_pointer_shows_an_agent_only_the_tokens_of_another_file(design):
    mixed = {"ink": token(BLACK), "password": "hunter2"}
    write(design, {"mixed.json": mixed, "in.tokens.json": {"a": token({"$ref": "mixed.json#/password"})}})
    assert "part of mixed.json that is no token" in design.refused("import_design_system", path="in.tokens.json")


def test_the_first_releases_words_and_lengths_come_back_as_they_were(design):
    def written(kind, light, dark):
        own = {"collection": "Variables", "type": kind, "modes": {"Light": light, "Dark": dark}}
        return token(light, **{"$extensions": {"org.centina-lab": own}})

    tree = {"hi": written("string", "Hi {name}", "Hi {width}"), "data": written("string", '{"a": 1}', "{hi}")}
    assert read(design, tree | {"width": written("number", "50%", 8)}) == []
    found = by_name(design)
    assert [list(found[name]["values"].values()) for name in ("hi", "data", "width")] == [
        ["Hi {name}", "Hi {width}"],
        ['{"a": 1}', "var(--hi)"],
        ["50%", 8],
    ]
    assert not found["width"].get("unitless")


def test_a_token_may_have_tokens_in_it(design):
    built = {"value": WHITE, "original": {"value": WHITE}, "soft": {"value": BLACK}}
    assert read(design, {"ink": token(BLACK, "color", on={"dark": token("{paper.soft}")}), "paper": built}) == []
    assert values(design) == {"ink": BLACK, "ink/on/dark": BLACK, "paper": WHITE, "paper/soft": BLACK}


def test_figmas_aliases_reach_a_collection_that_was_imported_before(design):
    def figmas(value, kind, target=None, scope="ALL_SCOPES"):
        alias = {"com.figma.aliasData": {"targetVariableName": target}} if target else {}
        return token(value, kind, **{"$extensions": {"com.figma.scopes": [scope], **alias}})

    read(design, {"grey": {"0": figmas(WHITE, "color")}, "fifty": figmas(50, "number")})
    uses = {"bg": figmas(WHITE, "color", "grey/0"), "gap": figmas(50, "number", "fifty")}
    uses |= {"veil": figmas(50, "number", "fifty", "OPACITY"), "far": figmas(BLACK, "color", "absent")}
    assert read(design, uses) == []
    stored = {each["name"]: each["values.Light"] for each in design.records().values() if each.get("name") in uses}
    assert stored == {"bg": "var(--grey-0)", "gap": "var(--fifty)", "veil": 0.5, "far": BLACK}


def test_a_theme_may_name_a_set_that_was_deleted(design):
    themes = [{"name": "Day", "selectedTokenSets": {"core": "enabled", "old": "enabled"}}]
    [warning] = read(design, {"core": {"ink": token(BLACK)}, "$themes": themes})
    assert values(design) == {"ink": BLACK} and "does not have: old" in warning


def test_a_composition_is_a_text_style_only_if_it_has_typography(design):
    tree = {
        "label": token({"typography": "{body}", "fill": BLACK}, "composition"),
        "card": token({"fill": WHITE}, "composition"),
        "body": token({"fontSize": "14"}, "typography"),
    }
    assert read(design, tree) == []
    assert values(design) == {"label/fontSize": 14, "label/fill": BLACK, "card/fill": WHITE, "body/fontSize": 14}
    assert styles(design).keys() == {"text-style/label", "text-style/body"}


def test_half_a_character_is_refused_for_that(design):
    data = b64(json.dumps({"a": token("\ud83d")}).encode())
    assert "half of a character" in design.refused("import_design_system", data=data)
    assert read(design, {"a": token("🌱")}) == []


def test_bare_values_beside_tokens_are_named(design):
    ink = {"value": BLACK, "type": "color", "filePath": "ink.json", "attributes": {"category": "color"}}
    content = {"name": "Brand", "a": WHITE, "color": {"type": "color", "ink": ink, "grey": {"100": "#eeeeee"}}}
    [warning] = read(design, content)
    assert "2 values" in warning and "a, color/grey/100." in warning
    assert values(design) == {"color/ink": BLACK}


def test_light_and_dark_sets_without_themes_say_how_to_get_modes(design):
    sets = {"light": {"ink": token(BLACK, "color")}, "dark": {"ink": token(WHITE, "color")}}
    [warning] = read(design, sets | {"$themes": []})
    assert "light, dark" in warning and "a folder with one file for each set" in warning
    assert values(design) == {"light/ink": BLACK, "dark/ink": WHITE}
    design.call("undo")
    write(design, {f"sets/{name}.tokens.json": tree for name, tree in sets.items()})
    assert design.call("import_design_system", path="sets")["warnings"] == []
    assert by_name(design)["ink"]["values"] == {"Light": BLACK, "Dark": WHITE}
