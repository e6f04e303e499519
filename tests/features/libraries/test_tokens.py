"""Design tokens and packages, out and in."""

import json

import pytest
from reference import assert_alike, drawn

VARIABLES = {
    "color": "#11223380",
    "color/bg": {"values": {"Light": "#ffffff", "Dark": "#000011"}, "description": "Behind *all* | <b>"},
    "card": {"alias": "color", "hidden": True},
    "space/m": 16,
    "space/l": "1.5rem",
    "fade": 0.5,
    "font/body": '"Source Serif 4", serif',
    "on": True,
}


def listed(link):
    return link.call("get_variables")["variables"]


@pytest.fixture
def other(design):
    return design.hosted.link(folder=design.folder, document="other.centina")


def test_tokens_follow_the_format_and_come_back_whole(design, other):
    design.call("set_variables", variables=VARIABLES)
    design.call("export_design_system", path="out.json")
    tokens = json.loads((design.folder / "out.json").read_text())
    assert tokens["color"]["bg"]["$value"] == {"colorSpace": "srgb", "components": [1, 1, 1], "hex": "#ffffff"}
    assert (tokens["card"]["$value"], tokens["card"]["$type"]) == ("{color.$root}", "color")
    assert [tokens["space"][size]["$value"] for size in "ml"] == [
        {"value": 16, "unit": "px"},
        {"value": 1.5, "unit": "rem"},
    ]
    assert tokens["font"]["body"]["$value"] == ["Source Serif 4", "serif"]
    other.edit("import_design_system", path="out.json")
    assert listed(other) == listed(design)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_another_tools_tokens_are_read(design, encoding):
    size = {"value": 2, "unit": "px"}
    tokens = {
        "brand": {
            "$type": "color",
            "old": {"$value": "#F00"},
            "hsl": {"$value": {"colorSpace": "hsl", "components": [240, 100, 50]}},
        },
        "link": {"$value": "{brand.old}"},
        "pointer": {"$ref": "#/brand/hsl"},
        "weight": {"$type": "fontWeight", "$value": "semi-bold"},
        "lift": {
            "$type": "shadow",
            "$value": {"color": "{brand.old}", "offsetX": "0px", "offsetY": size, "blur": size, "spread": size},
        },
        "title": {
            "$type": "typography",
            "$value": {"fontFamily": ["Open Sans", "serif"], "fontSize": "2rem", "lineHeight": 1},
        },
        "rainbow": {"$type": "gradient", "$value": [{"color": "#000", "position": 0}]},
    }
    (design.folder / "in.json").write_text(json.dumps(tokens), encoding=encoding)
    assert design.call("import_design_system", path="in.json")["warnings"] == []
    assert {each["name"]: (each["value"], each.get("unitless")) for each in listed(design)} == {
        "brand/old": ("#ff0000", None),
        "brand/hsl": ("#0000ff", None),
        "link": ("#ff0000", None),
        "pointer": ("#0000ff", None),
        "weight": (600, True),
        "lift": ("0px 2px 2px 2px var(--brand-old)", None),
        "title/fontFamily": ('"Open Sans", serif', None),
        "title/fontSize": ("2rem", None),
        "title/lineHeight": (1, True),
        "rainbow": ("linear-gradient(#000 0%)", None),
    }


@pytest.mark.parametrize(
    ("text", "cause"), [("{", "not valid JSON"), ("[1]", "no tokens"), ('{"a": {"$value": "{b}"}}', "no variable")]
)
def test_bad_tokens_are_refused(design, text, cause):
    design.box()
    (design.folder / "in.json").write_text(text)
    assert cause in design.refused("import_design_system", path="in.json")


@pytest.mark.parametrize("with_json", [True, False])
def test_a_package_shows_in_a_browser_and_comes_back(design, other, write, reference, with_json):
    design.call("set_variables", variables=VARIABLES)
    main = write(
        "<div layer-name='Chip' style='width:90px;padding:var(--space-m);background:var(--card)'><b>Hi</b> you</div>"
    )["Chip"]
    design.call("create_component", nodeId=main, description="A small label")
    files = design.call("export_design_system", path="brand")["files"]
    assert {"DESIGN.md", "tokens.css", "components.html", "manifest.json"} <= set(files)
    guide = (design.folder / "brand/DESIGN.md").read_text()
    assert r"| --color-bg | #ffffff | #000011 | Behind \*all\* \| \<b\> |" in guide and "A small label" in guide
    reference.open(design.folder / "brand/components.html")
    assert reference.page.locator("[data-component=Chip]").bounding_box()["width"] == 122

    if not with_json:
        (design.folder / "brand/design-tokens.json").unlink()
    [chip] = other.edit("import_design_system", path="brand")["components"]
    assert (chip["name"], other.node(chip["id"])["bindings"].keys()) == ("Chip", {"fill", "padding"})
    assert_alike(drawn(other, other.call("create_instance", componentId=chip["id"])["id"]), drawn(design, main))
    assert {"Light": "#ffffff", "Dark": "#000011"} in [each["values"] for each in listed(other)]


def test_tokens_that_cannot_be_read_are_named_and_the_rest_come_in(design):
    tokens = {
        "old": {"value": "#00f", "type": "color"},
        "h1": {"$type": "typography", "$value": {"lineHeight": "40px", "fontWeight": "Bold", "textCase": "none"}},
        "h2": {"$type": "typography", "$value": "{h0}"},
        "h3": {"$value": "{h2}"},
    }
    (design.folder / "in.json").write_text(json.dumps(tokens))
    [warning] = design.call("import_design_system", path="in.json")["warnings"]
    assert warning.startswith("Left out 2 tokens: h2 (") and "h3 (" in warning
    assert {each["name"]: (each["value"], each.get("unitless")) for each in listed(design)} == {
        "old": ("#0000ff", None),
        "h1/lineHeight": (40, None),
        "h1/fontWeight": (700, True),
        "h1/textCase": ("none", None),
    }


@pytest.mark.parametrize(
    ("css", "values"),
    [
        (":root,[data-theme=dark]{--a:#000000}[data-theme=light]{--a:#ffffff}", ["Dark", "Light"]),
        ("[data-theme=dark]{--a:#000000}:root{--a:#ffffff}", ["Light", "Dark"]),
    ],
)
def test_the_mode_of_a_sheets_root_comes_first(design, css, values):
    (design.folder / "in.css").write_text(css)
    design.call("import_design_system", path="in.css")
    [variable] = listed(design)
    assert (list(variable["values"]), variable["values"]) == (values, {"Dark": "#000000", "Light": "#ffffff"})


def test_a_package_keeps_braces_in_words_and_says_that_its_sheet_was_edited(design, other):
    design.call("set_variables", variables={"hi": "Hello {name}!", "bg": "#ffffff"})
    design.call("export_design_system", path="kit", format="package")
    assert not any("edited" in each for each in other.call("import_design_system", path="kit")["warnings"])
    assert {each["name"]: each["value"] for each in listed(other)}["hi"] == "Hello {name}!"
    (sheet := design.folder / "kit/tokens.css").write_text(sheet.read_text().replace("#ffffff", "#eeeeee"))
    assert "tokens.css was edited" in other.call("import_design_system", path="kit")["warnings"][0]
