"""What promises to keep the look of a style's users keeps it in every mode and at every width."""

import pytest

LOOK = ["font-size", "box-shadow", "width", "height"]
THEMED = """<div layer-name="Screen" style="width:600px">
  <p layer-name="Light" style="text-style: Lead">Light</p>
  <div layer-name="Night"><p layer-name="Dark" style="text-style: Lead;effect-style: Card">Dark</p>
    <p layer-name="Mixed" style="width:fit-content">Some <span style="text-style: Lead">words</span></p>
    <div layer-name="Main" style="text-style: Lead">Main</div></div>
  <div style="text-style: Lead"><p layer-name="Heir">Heir</p></div></div>"""


def looks(design, ids):
    return design.call("get_computed_styles", ids=list(ids), properties=LOOK)["styles"]


def test_deleting_a_variable_of_a_style_keeps_the_look_in_each_mode(design, write):
    by_mode = {"size": {"Light": 20, "Dark": 30}, "shade": {"Light": "#000000", "Dark": "#ffffff"}}
    design.call("set_variables", variables=by_mode)
    design.call(
        "set_shared_styles",
        text={"Lead": {"fontSize": "var(--size)"}},
        effect={"Card": {"shadows": [{"y": 2, "color": "var(--shade)"}]}},
    )
    ids = write(THEMED)
    for name in ("Night", "Heir"):
        design.call("set_variable_mode", nodeId=ids[name], mode="Dark")
    design.call("create_component", nodeId=ids["Main"])
    instances = design.call("create_instance", componentId=ids["Main"], parentId=ids["Screen"])["ids"]
    before = looks(design, [*ids.values(), *instances])
    assert [before[ids[name]]["font-size"] for name in ("Light", "Dark", "Heir")] == ["20px", "30px", "30px"]
    design.edit("delete_variables", names=["size", "shade"])
    assert looks(design, before) == before
    assert "textStyle.fontSize" not in design.records()[ids["Light"]]


@pytest.mark.parametrize(
    "css",
    [
        "@media (max-width:500px){body{font-size:12px}}",
        "h2{font-size:2rem} @media (max-width:500px){html{font-size:12px}}",
    ],
)
def test_extraction_keeps_a_size_that_follows_an_ancestors_breakpoint(design, css):
    html = f"<style>p{{font-size:11px}} {css}</style><h2>One</h2><h2>Two</h2><p>Three</p><p>Four</p>"
    [page] = design.call("write_html", html=html, width=1000)["ids"]

    def narrow():
        design.call("update_styles", nodes=[{"id": page, "css": "width:390px"}])
        found = looks(design, design.stored.document.subtree(page))
        design.call("undo")
        return found

    before = narrow()
    assert design.call("extract_shared_styles", nodeId=page)["count"]
    assert narrow() == before


def test_a_size_in_rem_measures_the_page_that_uses_the_style(design, write, style):
    design.call("set_shared_styles", text={"Lead": {"fontSize": "2rem"}})
    ids = write("<style>html{font-size:10px}</style><p layer-name='Lead' style='text-style: Lead'>Hi</p>", width=800)
    assert style(ids["Lead"], "font-size") == "20px"
