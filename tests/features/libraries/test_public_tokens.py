"""The tokens of public design systems, judged by Chromium and by the formats' own tools."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from downloads import npm_packages

from centina_lab.core.markup.themes import as_css
from centina_lab.core.model.variables import css_name

pytestmark = pytest.mark.extended

SYSTEMS = ["open-props@1.7.23", "@spectrum-css/tokens@16.0.2", "@adobe/spectrum-tokens@15.4.1", "bootstrap@5.3.9"]
SYSTEMS += ["@primer/primitives@11.10.1", "@radix-ui/themes@3.3.0", "@picocss/pico@2.1.1", "tailwindcss@4.3.5"]
SYSTEMS += ["daisyui@5.8.3", "dtcg-examples@1.1.3", "@carbon/styles@1.121.0"]
STUDIO_AND_SHADCN = ["@tokens-studio/tokens@0.3.13", "design-tokens-italia@1.3.3", "shadcn-ui@0.1.3"]
TOOLS = ["@terrazzo/parser@2.7.1", "@tokens-studio/sd-transforms@2.0.3", "style-dictionary@5.7.0"]

SPECTRUM = {"class": "spectrum spectrum--light spectrum--medium"}
RADIX = {"class": "radix-themes", "data-accent-color": "teal", "data-radius": "large", "data-scaling": "110%"}
RADIX_MODES = {"Accent color": "Teal", "Radius": "Large", "Scaling": "110%"}
SHEETS = {
    "open-props/open-props.min.css": [({}, {}), ({"scheme": "dark"}, {"Variables": "Dark"})],
    "@spectrum-css/tokens/dist/css/index.css": [
        (SPECTRUM, {}),
        ({"class": "spectrum spectrum--dark spectrum--large"}, {"Variables": "Dark", "Large or Medium": "Large"}),
    ],
    "bootstrap/dist/css/bootstrap.css": [({}, {}), ({"data-bs-theme": "dark"}, {"Variables": "Dark"})],
    "@picocss/pico/css/pico.css": [({}, {}), ({"data-theme": "dark"}, {"Variables": "Dark"})],
    "@radix-ui/themes/tokens.css": [(RADIX, RADIX_MODES)],
    "@primer/primitives/dist/css/functional/themes/dark-dimmed.css": [
        ({"data-color-mode": "dark", "data-dark-theme": "dark_dimmed"}, {"Variables": "Dark dimmed"})
    ],
    "@carbon/styles/css/styles.css": [({"class": "cds--g90"}, {"Variables": "G90"})],
    "daisyui/themes.css": [({}, {}), ({"data-theme": "synthwave"}, {"Variables": "Synthwave"})],
    "tailwindcss/theme.css": [({}, {})],
}
"""For each sheet: the attributes of the root that turn a theme on, and the modes that should give the same."""

COMPUTED = """([attributes, theirs, ours]) => {
  const root = document.documentElement;
  for (const [name, value] of Object.entries(attributes)) root.setAttribute(name, value);
  const other = document.querySelector("iframe").contentDocument.documentElement;
  for (const [name, value] of Object.entries(ours)) other.style.setProperty(name, value);
  for (const [name, value] of Object.entries(theirs)) root.style.setProperty(name, value);
  const read = (element) => Object.fromEntries(
    [...element.computedStyleMap()].filter(([name]) => name.startsWith("--")).map(([name, css]) => [name, `${css}`]));
  const paint = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const pixel = (color) => {
    paint.clearRect(0, 0, 1, 1);
    paint.fillStyle = color;
    paint.fillRect(0, 0, 1, 1);
    const [r, g, b, a] = paint.getImageData(0, 0, 1, 1).data;
    return [r * a / 255, g * a / 255, b * a / 255, a];
  };
  const parts = (text) =>
    text.match(/#\\w+|\\b(rgba?|hsla?|(ok)?l(ch|ab)|color)\\([^()]*\\)|-?[\\d.]+(e-?\\d+)?|[\\w%-]+/g) ?? [];
  const same = (a, b) => {
    if (CSS.supports("color", a) && CSS.supports("color", b)) {
      const theirs = pixel(b);
      return pixel(a).every((each, at) => Math.abs(each - theirs[at]) <= 2);
    }
    return a === b || Math.abs(a - b) < 0.001;
  };
  const tidy = (text) => parts(text.replace(/(?<![\\d.])0px/g, "0"));
  const [wanted, got] = [read(root), read(other)];
  const differing = Object.keys(wanted).filter((name) => {
    const [a, b] = [tidy(wanted[name]), tidy(got[name] ?? "(absent)")];
    return a.length !== b.length || !a.every((each, at) => same(each, b[at]));
  });
  return [Object.keys(wanted).length, Object.fromEntries(differing.map((name) => [name, [wanted[name], got[name]]]))];
}"""


@pytest.fixture(scope="module")
def systems():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("npm_config_ignore_scripts", "true")  # Carbon's would report its use.
        return npm_packages("design-systems", *SYSTEMS)


@pytest.fixture(scope="module")
def more_systems():
    return npm_packages("studio-and-shadcn", *STUDIO_AND_SHADCN)


def tool(job, file):
    script = Path(__file__).with_name("public_tokens.mjs")
    done = subprocess.run(
        ["node", script, npm_packages("token-tools", *TOOLS), job, file], capture_output=True, text=True
    )
    assert done.returncode == 0, (done.stdout + done.stderr)[:3000]
    return json.loads(done.stdout.splitlines()[-1])


def declared(records, modes):
    """The CSS of every variable in some modes."""
    homes = {each["name"]: each["modes"] for each in records.values() if each["kind"] == "collection"}
    assert all(mode in homes.get(name, ()) for name, mode in modes.items()), homes
    css = {}
    for each in (each for each in records.values() if each["kind"] == "variable" and "sharedStyle" not in each):
        first = each[f"values.{homes[each['collection']][0]}"]
        value = each.get(f"values.{modes.get(each['collection'])}", first)
        css[css_name(each["name"])] = as_css({**each, "imported": True}, value)
    return css


def differences(browser, ours, *, sheet="", attributes=None, theirs=None, fewest=21):
    """The properties for which Chromium computes something else from our variables than from the original."""
    attributes = attributes or {}
    with browser.new_page(
        offline=True, color_scheme=attributes.get("scheme", "light"), viewport={"width": 300, "height": 300}
    ) as page:
        page.set_content(f"<style>{sheet}</style><iframe></iframe>")
        count, differing = page.evaluate(COMPUTED, [attributes, theirs or {}, ours])
    assert count >= fewest
    print(f"{count - len(differing)} of {count} alike")
    return differing


def assert_exports_whole(design):
    """The export is valid to Terrazzo, and gives another design the same variables."""
    design.call("export_design_system", path="out.tokens.json")
    assert tool("validate", design.folder / "out.tokens.json") > 20
    other = design.hosted.link(folder=design.folder, document="other.centina")
    other.call("import_design_system", path="out.tokens.json")
    assert declared(other.records(), {}) == declared(design.records(), {})


@pytest.mark.parametrize("path", SHEETS)
def test_a_sheet_gives_what_chromium_computes_in_each_theme(design, browser, systems, path):
    shutil.copy(systems / path, design.folder / "in.css")
    reply = design.call("import_design_system", path="in.css")
    print(reply)
    records = design.records()
    # Tailwind's compiler puts a theme on the root.
    sheet = re.sub(r"@theme[\w ]*\{", ":root{", (systems / path).read_text())
    for attributes, modes in SHEETS[path]:
        differing = differences(browser, declared(records, modes), sheet=sheet, attributes=attributes)
        # No variable holds an address, and the reply says so.
        excused = {name for name, (wanted, _) in differing.items() if re.search(r"url\(", wanted)}
        assert {name: each for name, each in differing.items() if name not in excused} == {}
        assert not excused or "Left out" in reply["warnings"][0]
    if path.startswith(("open-props", "tailwind", "bootstrap")):
        assert_exports_whole(design)


@pytest.mark.parametrize("name", ["figma-sds", "adobe-spectrum", "microsoft-fluent", "shopify-polaris"])
def test_a_resolver_gives_what_terrazzo_does_in_each_permutation(design, browser, systems, name):
    shutil.copytree(systems / "dtcg-examples" / name, design.folder / name)
    file = shutil.copy(systems / f"dtcg-examples/{name}.resolver.json", design.folder)
    print(design.call("import_design_system", path=f"{name}.resolver.json"))
    records = design.records()
    permutations = tool("resolver", file)
    for each in (permutations[0], permutations[-1]):
        modes = {
            axis.capitalize(): mode.capitalize() if mode.islower() else mode for axis, mode in each["input"].items()
        }
        theirs = {}
        for id, css in each["css"].items():
            parts = css if isinstance(css, dict) else {"": css}
            for part, value in parts.items():
                theirs[css_name(id + re.sub(r"-(.)", lambda letter: letter[1].upper(), part and f".{part}"))] = str(
                    value
                )
        # Terrazzo cannot write a letter spacing that is a bare 0.
        theirs = {name: css for name, css in theirs.items() if "undefined" not in css}
        assert differences(browser, declared(records, modes), theirs=theirs) == {}
    if name == "figma-sds":
        assert_exports_whole(design)


def test_spectrums_sources_give_the_values_of_its_own_build(design, browser, systems):
    shutil.copytree(systems / "@adobe/spectrum-tokens/src", design.folder / "src")
    print(design.call("import_design_system", path="src"))
    built = json.loads((systems / "@adobe/spectrum-tokens/dist/json/variables.json").read_text())
    theirs = {}
    for name, entry in built.items():
        while "sets" in entry:
            entry = entry["sets"].get("dark") or entry["sets"]["mobile"]
        # Its weights are names, such as extra-bold, which CSS does not know. Its build leaves a few aliases open.
        if isinstance(entry["value"], str | int | float) and "weight" not in name and "{" not in str(entry["value"]):
            theirs[f"--{name}"] = str(entry["value"])
    ours = declared(design.records(), {"Variables": "Dark", "Desktop or Mobile": "Mobile"})
    assert differences(browser, ours, theirs=theirs) == {}


def test_primers_json5_gives_the_colours_of_its_own_build(design, browser, systems):
    primer = systems / "@primer/primitives"
    shutil.copytree(primer / "src/tokens/functional/color", design.folder / "src")
    for name in ("light.json5", "display-light.json5"):
        shutil.copy(primer / "src/tokens/base/color/light" / name, design.folder / "src")
    print(design.call("import_design_system", path="src"))
    ours = declared(design.records(), {})
    sheet = (primer / "dist/css/functional/themes/light.css").read_text()
    theirs = {name: css for name, css in re.findall(r"(--[\w-]+): (#\w+);", sheet) if name in ours}
    assert len(theirs) > 300 and differences(browser, ours, theirs=theirs) == {}


def test_shadcns_sheet_gives_what_chromium_computes(design, browser, more_systems):
    """The sheet is the one that its command line writes into a project."""
    [sheet] = re.findall("STYLES = `(.*?)`", (more_systems / "shadcn-ui/dist/index.js").read_text("utf-8"), re.DOTALL)
    (design.folder / "in.css").write_text(sheet)
    assert design.call("import_design_system", path="in.css")["warnings"] == []
    records = design.records()
    for attributes, modes in (({}, {}), ({"class": "dark"}, {"Variables": "Dark"})):
        assert differences(browser, declared(records, modes), sheet=sheet, attributes=attributes, fewest=15) == {}
    assert declared(records, {})["--color-background"] == "#ffffff"


def test_tokens_studios_own_sheets_give_what_chromium_computes(design, browser, more_systems):
    folder = shutil.copytree(more_systems / "@tokens-studio/tokens/dist/css", design.folder / "css")
    design.call("import_design_system", path="css")
    records = design.records()
    sheet = "".join(each.read_text("utf-8") for each in sorted(folder.rglob("*.css")))
    for mode in ("Light", "Dark"):
        ours = declared(records, {"Variables": mode})
        assert differences(browser, ours, sheet=sheet, attributes={"data-theme": mode.lower()}) == {}


def test_sets_from_tokens_studio_give_the_values_of_their_own_build(design, browser, more_systems):
    italia = more_systems / "design-tokens-italia"
    shutil.copytree(italia / "tokens", design.folder / "sets")
    assert design.call("import_design_system", path="sets")["warnings"] == []
    sheet = (italia / "dist/css/variables.css").read_text("utf-8").replace("--it-", "--")
    assert differences(browser, declared(design.records(), {}), sheet=sheet) == {}


def test_tokens_studios_sums_and_modifiers_give_what_its_transforms_do(design, browser):
    def token(kind, value, /, **modify):
        return {"$type": kind, "$value": value, "$extensions": {"studio.tokens": {"modify": modify}} if modify else {}}

    app = {
        f"{change}-{space}": token("color", "{brand}", type=change, value="0.3", space=space, color="{paper}")
        for change in ("lighten", "darken", "mix", "alpha")
        for space in ("srgb", "hsl", "lch", "p3")
    }
    sums = [
        "{unit} * 2",
        "{unit} / 3",
        "({unit} + 2) * 1.5",
        "roundTo({unit} * 1.33, 1)",
        "{unit} {unit} * 2",
        "2rem * 3",
    ]
    app |= {f"sum{at}": token("spacing", each) for at, each in enumerate(sums)}
    app |= {
        "line": token("lineHeights", "130%"),
        "track": token("letterSpacing", "4%"),
        "veil": token("opacity", "40%"),
    }
    app |= {"weight": token("fontWeights", "Semi Bold"), "glass": token("color", "rgba({brand}, 0.25)")}
    sets = {"app": app}
    for name, brand, unit in (("One", "#3a7bd5", "4"), ("Two", "#b5651d", "10")):
        sets[name] = {
            "brand": token("color", brand),
            "paper": token("color", "#fff8e7"),
            "unit": token("spacing", unit),
        }
    sets["$themes"] = [
        {"name": name, "selectedTokenSets": {name: "source", "app": "enabled"}} for name in ("One", "Two")
    ]
    (design.folder / "in.json").write_text(json.dumps(sets))
    assert design.call("import_design_system", path="in.json")["warnings"] == []
    for mode, theirs in tool("studio", design.folder / "in.json").items():
        assert differences(browser, declared(design.records(), {"Variables": mode}), theirs=theirs) == {}
