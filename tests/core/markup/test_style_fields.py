"""Each row of the table of style fields is written as CSS and read back. A new row joins by being in the table."""

from typing import get_args

import pytest
from pydantic import TypeAdapter

from centina_lab.core.markup.editing import field_for_css
from centina_lab.core.markup.lifting import Context, lift
from centina_lab.core.markup.mapping import declarations
from centina_lab.core.model.schema import STYLE_FIELDS
from centina_lab.core.model.style_fields import Syntax

SAMPLES = {
    "blur": [4, "1em"],
    "border": [{"width": 2, "style": "dashed", "color": "#ff0000"}],
    "color": ["#123456", "var(--ink)"],
    "corners": [8, {"topLeft": 2, "bottomRight": "50%"}],
    "degrees": [-12.5],
    "fills": [[{"type": "solid", "color": "#123456"}, {"type": "image", "src": "asset:a", "fit": "contain"}]],
    "font-stack": ["Inter, serif"],
    "font-weight": [650],
    "integer": [3],
    "length": [12, "1.5em", "var(--gap)"],
    "line-height": [1.4, "2px"],
    "number": [1.5],
    "opacity": [0.25],
    "shadows": [[{"inset": True, "x": 1, "y": 2, "blur": 3, "color": "#00000080"}]],
    "shared-style": ["var(--text-style-Body)"],
    "sides": [8, {"top": 1, "right": 2, "bottom": 3, "left": 2}, {"left": "1em"}],
    "text": ["var(--any)"],
    "tracks": ["200px 1fr"],
}
ROWS = [row for row in STYLE_FIELDS if row.css and row.css.syntax != "placement"]


def test_each_syntax_has_samples():
    assert {*SAMPLES, "keyword", "placement"} == set(get_args(Syntax))


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row.name)
def test_a_field_is_read_back_from_its_css(row):
    values = list(row.keywords()) if row.css.syntax == "keyword" else SAMPLES[row.css.syntax]
    assert values
    for value in values:
        TypeAdapter(row.type).validate_python(value)
        fields = {"layout.mode": "grid" if row.name.startswith("grid.") else "flex", row.name: value}
        css = declarations({"kind": "node", "type": "box", **fields}, "block", named=True)
        assert lift(tuple(css), Context()) == fields
    assert field_for_css(row.css.property) is not None


def test_keywords_are_spelt_as_css_spells_them():
    fields = {"flex.wrap": False, "flex.justify": "end", "clipsContent": True, "textStyle.italic": True}
    assert declarations({"kind": "node", "type": "box", **fields}, "block") == [
        ("flex-wrap", "nowrap"),
        ("justify-content", "flex-end"),
        ("overflow", "hidden"),
        ("font-style", "italic"),
    ]
