"""Style sheets of custom properties, with their themes."""

import pytest
from web_host import b64

BLACK, WHITE, GREEN = "#000000", "#ffffff", "#12b76a"


def by_name(design):
    return {each["name"]: each for each in design.call("get_variables")["variables"]}


def imported(design, css, **arguments):
    (design.folder / "in.css").write_text(css)
    warnings = design.call("import_design_system", path="in.css", **arguments)["warnings"]
    return by_name(design), warnings


@pytest.mark.parametrize(
    "css",
    [
        ":where(html){--a:#fff}@media screen and (prefers-color-scheme:dark){:where(html){--a:#000}}",
        "@layer base{body{--a:#fff}body.dark-mode{--a:#000}}",
        ":root:not([data-x-theme=dark]){--a:#fff}html[data-x-theme='dark']{--a:#000}",
        ":is(.dark,.dark-theme){--a:#000}.light{--a:#fff}",
        ".kit--light{--a:#fff}.kit--dark{--a:#000}",
        ":host{--a:#fff}:host([theme=dark]){--a:#000}",
        ":root{color-scheme:light dark;--a:light-dark(#fff,#000)}",
        ":root{--a:#fff;&.dark{--a:#000}}",
        "@custom-variant dark (&:is(.dark *));@theme inline{--a:var(--a)}@theme{--a:#fff}.dark{--a:#000}",
        "@layer a,b;@layer b{:root{--a:#fff}.dark{--a:#000}}@layer a{html:root{--a:red}}",
        ":root{--a:#fff}.dark{--a:#000}@supports (color:nonsense){:root{--a:red}}",
        "@media (prefers-color-scheme:light){:root{--a:#fff}}@media (prefers-color-scheme:dark){:root{--a:#000}}",
    ],
)
def test_light_and_dark_are_found_however_they_are_written(design, css):
    found, warnings = imported(design, css)
    assert (found["a"]["type"], list(found["a"]["values"].items())) == ("color", [("Light", WHITE), ("Dark", BLACK)])
    assert warnings == []


def test_themes_that_set_other_properties_get_a_collection_of_their_own(design):
    css = ".kit{--r:2px}:root{--a:#fff;--gap:8px;--w:1px}.dark{--a:#000}[data-density=compact]{--gap:4px}"
    imported(design, css + "@media (min-width:40em){:root{--w:2px}}")
    assert {each["name"]: each["modes"] for each in design.call("get_variables")["collections"]} == {
        "Variables": ["Light", "Dark"],
        "Density": ["Default", "Compact"],
        "Width": ["Default", "Min width 40em"],
    }


def test_each_value_has_the_type_that_its_css_has(design):
    values = {
        "#12b76a": "color",
        "oklch(0.7 0.1 150)": "color",
        "hsl(var(--channels) / 50%)": "color",
        "calc(var(--gap) * 2)": "number",
        "1.5": "number",
        "linear-gradient(var(--v0), red)": "string",
        "var(--gap) var(--gap)": "string",
        "2147483647": "string",
    }
    css = "".join(f"--v{at}:{value};" for at, value in enumerate(values))
    found, _ = imported(design, f":root{{--channels:0 100% 50%;--gap:1.5px;{css}}}")
    assert [found[f"v{at}"]["type"] for at in range(len(values))] == list(values.values())
    assert (found["v4"].get("unitless"), found["gap"].get("unitless")) == (True, None)
    assert (found["channels"]["type"], found["color/channels"]["value"]) == ("string", "#ff0000")


def test_what_cannot_be_a_variable_is_named_with_its_cause(design):
    css = "@import 'base.css';@import 'gone.css';"
    css += ":root{--a:var(--b);--x:var(--y);--y:var(--x);--u:url(a.png);--m:var(--z)}"
    (design.folder / "base.css").write_text(":root{--b:#12b76a}.btn{--pad:1px;display:flex}.btn-dark{--pad:2px}")
    found, warnings = imported(design, css)
    assert {name: each["value"] for name, each in found.items()} == {"a": GREEN, "b": GREEN}
    for cause in ("--x (its aliases form a cycle", "--u (its value has an address", "--z", "--pad in .btn", "gone.css"):
        assert cause in " ".join(warnings)


def test_a_second_sheet_is_another_mode_and_may_be_uploaded(design):
    imported(design, ":root{--a:#fff}")
    design.call("import_design_system", data=b64(b"/* night */ :root { --a: #000 }"), mode="Night")
    assert by_name(design)["a"]["values"] == {"Light": WHITE, "Night": BLACK}


@pytest.mark.parametrize("attributes", ["", "class=dark"])
def test_a_page_follows_the_same_rules_and_keeps_its_look(design, attributes):
    css = ":where(html){--a:#fff;--gap:8px}.dark{--a:#000}[data-density=compact]{--gap:4px}p{color:var(--a)}"
    [frame] = design.call("write_html", html=f"<html {attributes}><style>{css}</style><body><p>Hi</p></html>")["ids"]
    found = by_name(design)
    assert (found["a"]["values"], found["gap"]["values"]) == (
        {"Light": WHITE, "Dark": BLACK},
        {"Default": 8, "Compact": 4},
    )
    assert design.records()[frame].get("modes") == ({"Imported": "Dark"} if attributes else None)


def test_a_value_that_a_theme_has_lost_goes_when_the_sheet_is_imported_again(design):
    imported(design, ":root{--a:#fff;--b:#fff}.dark{--a:#000;--b:#000}")
    design.call("set_variables", variables={"a": GREEN}, mode="Brand")
    found, warnings = imported(design, ":root{--a:#fff;--b:#fff}.dark{--b:#000}")
    assert found["a"]["values"].get("Dark", WHITE) == WHITE and found["a"]["values"]["Brand"] == GREEN
    assert "replaced the values of 1" in warnings[0]


def test_a_sheet_in_a_folder_holds_only_where_another_imports_it(design):
    (design.folder / "kit").mkdir()
    sheets = {"all": "@import 'day.css';@import 'the%20night.css' (prefers-color-scheme:dark);"}
    for name, css in (sheets | {"day": ":root{--a:#fff}", "the night": ":root{--a:#000}"}).items():
        (design.folder / f"kit/{name}.css").write_text(css)
    assert design.call("import_design_system", path="kit")["warnings"] == []
    assert by_name(design)["a"]["values"] == {"Light": WHITE, "Dark": BLACK}
