"""What charts and formulas ask the headless browser. `widget/src/features/charts/headless.ts` answers."""

from __future__ import annotations

from typing import NotRequired

from typing_extensions import TypedDict

from centina_lab.plugins import NodeQuery, Query


class FormulaSource(TypedDict):
    """A formula to set."""

    latex: str
    display: bool
    """Whether it stands on a line of its own, where fractions and sums are larger."""


class SetFormula(TypedDict):
    """A formula as shapes, in thousandths of an em. Its baseline is at y = 0."""

    box: tuple[float, float, float, float]
    """The left, the top, the width and the height, in em."""
    shapes: str
    error: NotRequired[str]


class ChartColors(TypedDict):
    """The CSS colours to work out, for each node."""

    colors: dict[str, list[str]]


class ChartSetting(TypedDict):
    """The room that a node gives a chart, and what the chart inherits there."""

    width: float
    height: float
    font: str
    fontSize: float
    colors: list[str]
    """The colours that were asked for, in hexadecimal."""


SET_FORMULAS = Query[list[FormulaSource], list[SetFormula]]("setFormulas")
CHART_SETTING = NodeQuery[ChartColors, ChartSetting]("chartSetting")
