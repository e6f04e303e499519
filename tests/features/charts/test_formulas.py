"""Formulas in LaTeX: finding them in a text, drawing them and changing them."""

import zipfile

import pytest

from centina_lab.features.charts.latex import Formula, split_formulas


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("From $5 to $10, or $10-$20", []),
        ("Price ($) against cost ($)", []),
        (r"It costs \$5 and $x^2$", [Formula("x^2", False)]),
        ("`$a$` and\n```\n$b$\n```\n$$ c $$", [Formula("c", True)]),
        (r"\(a\) then \[b\]", [Formula("a", False), Formula("b", True)]),
        (r"\begin{align}a\\b\end{align}", [Formula(r"\begin{align}a\\b\end{align}", True)]),
    ],
)
def test_prices_and_code_are_no_formulas(text, found):
    assert [each for each in split_formulas(text, markdown=True) if isinstance(each, Formula)] == found


def test_a_formula_follows_its_font_size_and_keeps_its_source(design, write):
    box = write('<div layer-name="Box" style="font-size:20px;width:900px"></div>')["Box"]
    line = design.edit("write_formula", latex="a+b", parentId=box)
    fraction = design.call("write_formula", latex=r"$$\frac{a+b}{c}$$", parentId=box)
    assert fraction["worldRect"]["height"] > 2 * line["worldRect"]["height"]
    design.call("update_styles", nodes=[{"id": box, "css": {"font-size": "40px"}}])
    same = design.edit("write_formula", nodeId=line["id"], latex="a + b")
    assert same["id"] == line["id"]
    assert same["worldRect"]["width"] == pytest.approx(2 * line["worldRect"]["width"], abs=1)
    attrs = design.call("get_node_info", nodeId=fraction["id"])["nodes"][0]["attrs"]
    assert (attrs["role"], attrs["aria-label"]) == ("math", r"\frac{a+b}{c}")


def test_a_mistake_is_named(design, write):
    assert r"Undefined control sequence \fraq" in design.refused("write_formula", latex=r"\fraq{1}{2}")
    assert "Missing close brace" in design.refused("write_formula", latex=r"\frac{1}{2")
    assert "not a formula" in design.refused("write_formula", latex="a", nodeId=write('<p layer-name="P">a</p>')["P"])


def test_a_formula_stays_shapes_in_powerpoint(design, write):
    slide = write('<div layer-name="Slide" style="width:640px;height:360px"></div>')["Slide"]
    design.call("write_formula", latex=r"\sqrt{\frac{a}{b}}", parentId=slide)
    path = design.call("export_pptx", ids=[slide], path="formula.pptx", overwrite=True)["path"]
    shapes = zipfile.ZipFile(path).read("ppt/slides/slide1.xml").decode()
    assert "<a:custGeom>" in shapes and "<p:pic>" not in shapes
