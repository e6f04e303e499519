"""The code for a design that was written with Tailwind's classes. test_projects.py builds it and looks at it."""

import base64
import io
import random
import re
import zipfile
from itertools import product

import pytest
import utility_screen

from centina_lab.features.exporter.code.arithmetic import folded
from centina_lab.features.exporter.code.plumbing import work_out
from centina_lab.features.exporter.tree import Element


def code_of(design, id, framework="react", styling="tailwind"):
    data = design.call("export_code", ids=[id], framework=framework, styling=styling, save=False)["data"]
    archive = zipfile.ZipFile(io.BytesIO(base64.b64decode(data)))
    sources = (name for name in archive.namelist() if name.endswith((".jsx", ".vue", ".html", ".css")))
    return " ".join(word for name in sources for word in archive.read(name).decode().split())


@pytest.mark.parametrize("version", [3, 4])
def test_the_usual_names_come_back_and_no_variable_is_left(design, version):
    screen = utility_screen.write(design, version)
    for framework, styling in product(("html", "react", "vue", "solid"), ("css", "tailwind")):
        assert re.findall(r"--tw-[\w-]+|calc\(", code_of(design, screen, framework, styling)) == []
    design.call("export", ids=[screen], path="alone.jsx")
    assert "--tw-" not in (design.folder / "alone.jsx").read_text(encoding="utf-8")
    code = code_of(design, screen)
    classes = re.findall(r'className="(.*?)"', code)
    assert [name for each in classes for name in each.split() if "[" in name] == ["before:content-['']"]
    for wanted in (
        "from-indigo-500 via-purple-500 to-pink-500 p-6 text-white md:to-amber-400",
        "shadow-md ring-1 ring-black/5 md:order-last md:ring-sky-500",
        "shadow-lg shadow-indigo-500/40 md:shadow-xl",
        "-translate-y-1 scale-95 rotate-3 font-mono md:translate-x-4 md:scale-110",
        "transition duration-200 hover:-translate-y-0.5 hover:shadow-lg focus:",
        *("truncate text-lg font-semibold", "line-clamp-2 text-sm", "sr-only", "text-sm/6 text-white/80"),
        *("group-hover:underline", "peer-checked:text-rose-600", "opacity-75"),
        *("space-y-6", "space-x-2 md:space-x-4", "divide-y divide-slate-200", "grayscale md:grayscale-0", "w-1/3"),
    ):
        assert any(wanted in each for each in classes), wanted
    assert {"group", "peer"} <= {*" ".join(classes).split()}
    assert "::-webkit" not in code
    assert ("--color-slate-700: #334155" in code) is (version == 3)


def test_an_option_changes_one_part_of_a_shadow(design):
    classes = "shadow-xs ring-1 ring-gray-300 hover:shadow-md focus:ring-2 data-[tone=alert]:ring-red-500"
    html = f'<button class="{classes}">Save</button>'
    design.call("define_component", name="Button", props={"tone": ["plain", "alert"]}, html=html, tailwind=True)
    code = code_of(design, utility_screen.write(design, 4, '<main><x-button tone="alert"></x-button></main>'))
    assert '"shadow-xs ring-1 hover:shadow-md focus:ring-2"' in code
    assert 'plain: "ring-gray-300", alert: "ring-red-500"' in code


def test_an_instance_keeps_the_border_that_its_class_gives_it(design):
    design.call("define_component", name="Card", html='<div class="p-2">Plan</div>', tailwind=True)
    screen = utility_screen.write(design, 4, '<main><x-card class="border" /><x-card class="border-b" /></main>')
    assert re.findall(r'<Card className="(.*?)"', code_of(design, screen)) == ["border", "border-b"]
    assert "style: none" not in code_of(design, screen, styling="css")


def test_a_variable_of_the_design_keeps_a_name_of_the_palette(design):
    html = """<style>:root { --color-sky-500: #123456 }</style><p style="color: var(--color-sky-500)">Ours</p>
      <p style="color: oklch(68.5% 0.169 237.323)">Theirs</p>"""
    code = code_of(design, design.call("write_html", html=html, width=1280)["ids"][0])
    assert re.findall(r"text-(sky-500|\[oklch)", code) == ["sky-500", "[oklch"]


def test_a_size_without_a_line_height_does_not_get_one(design):
    html = '<p class="text-sm">One</p><h2 class="text-sm">Two</h2><div class="text-[14px]">Three</div>'
    code = code_of(design, utility_screen.write(design, 4, html))
    assert re.findall(r'"(text-\S+)"', code) == ["text-sm", "text-sm", "text-[14px]"]


def test_variables_stay_where_only_they_can_do_it(design):
    fading = "bg-linear-to-r from-red-500 to-sky-500 transition-colors hover:from-amber-500"
    screen = utility_screen.write(design, 4, f'<p class="{fading}">Fades</p>')
    assert {*re.findall(r"--tw-[\w-]+", code_of(design, screen, styling="css"))} == {"--tw-gradient-from"}
    assert fading in code_of(design, screen)

    child = Element("p", css=[("color", "var(--tw-ink)"), ("content", '"var(--tw-size)"'), ("top", "var(--tw-size)")])
    css = [("--tw-ink", "red"), ("--tw-size", "2px")]
    parent = Element("div", css=css, variants=[(":hover", "", [("--tw-ink", "blue")])], children=[child])
    work_out(parent, [], [], keeps_fades=False)
    assert (parent.css, parent.variants) == ([("--tw-ink", "red")], [(":hover", "", [("--tw-ink", "blue")])])
    assert child.css == [("color", "var(--tw-ink)"), ("content", '"var(--tw-size)"'), ("top", "2px")]

    circle = [("--tw-a", "var(--tw-b)"), ("--tw-b", "var(--tw-a)"), ("top", "var(--tw-a)")]
    work_out(looped := Element("p", css=list(circle)), [], [], keeps_fades=False)
    assert looped.css == circle


def test_every_combination_of_states_and_widths_keeps_its_value():
    states, widths = (":hover", ":focus"), {"(min-width: 600px)": {700, 1000}, "(min-width: 900px)": {1000}}
    widths["(max-width: 800px)"] = {400, 700}

    def cascade(element, held, width):
        return dict(
            each
            for on, when, css in [("", "", element.css), *element.variants]
            if {*re.findall(r":\w+", on)} <= held and all(width in widths[x] for x in re.findall(r"\(.*?\)", when))
            for each in css
        )

    dice = random.Random(7)
    for _ in range(200):
        variants = [
            (dice.choice(("", *states)), dice.choice(("", *widths)), [(f"--tw-{dice.choice('xyz')}", f"{at}px")])
            for at in range(1, dice.randint(2, 7))
        ]
        css = [(f"--tw-{axis}", "9px") for axis in "xyz"] + [("translate", "var(--tw-x) var(--tw-y) var(--tw-z)")]
        before, after = (Element("p", css=list(css), variants=list(variants)) for _ in range(2))
        work_out(after, [], [], keeps_fades=False)
        for held, width in product((set(), {":hover"}, {":focus"}, {*states}), (400, 700, 1000)):
            wanted = " ".join(cascade(before, held, width)[f"--tw-{axis}"] for axis in "xyz")
            assert cascade(after, held, width) == {"translate": wanted}, variants


@pytest.mark.parametrize(
    ("name", "value", "wanted"),
    [
        ("margin-top", "calc(0.5rem * calc(1 - 0))", "0.5rem"),
        ("margin-top", "calc(0.25rem * -2)", "-0.5rem"),
        ("width", "calc(100% - calc(0.25rem * 4))", "calc(100% - 1rem)"),
        ("line-height", "calc(1 / 0.75)", "1.3334"),
        ("padding-top", "calc(1px - 3px)", "calc(1px - 3px)"),
        ("z-index", "calc(3 / 2)", "calc(3 / 2)"),
        ("width", "calc(1px / 0)", "calc(1px / 0)"),
        ("content", '"calc(1 + 1)"', '"calc(1 + 1)"'),
    ],
)
def test_arithmetic_is_folded_only_where_the_result_means_the_same(name, value, wanted):
    assert folded(name, value) == wanted
