"""Reads the charts and formulas among a notebook's saved outputs."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from centina_lab.features.charts.formulas import latex_markup
from centina_lab.features.charts.markup import Markup
from centina_lab.features.charts.placing import Placement, placed_markup
from centina_lab.features.charts.specs import source_in
from centina_lab.features.charts.theme import ChartTheme
from centina_lab.plugins import Call


async def bundle_markup(
    call: Call,
    bundle: Mapping[str, Any],
    *,
    width: float | None = None,
    height: float | None = None,
    theme: ChartTheme | None = None,
    fill: bool = False,
) -> Markup | None:
    """Return the markup for an output's chart or formula, or `None` if it has neither.

    A chart's record goes into the draft, so import the markup in the same call. With `fill` it takes its parent's size.
    """
    if source := source_in(bundle):
        placement = Placement(call.edited_page or call.page(), theme, width, height, fills=fill, is_framed=True)
        return await placed_markup(call, source, placement)
    if latex := "".join(bundle.get("text/latex", "")):
        html, warnings = await latex_markup(call, latex)
        return Markup(html, "Formula", warnings)
    return None
