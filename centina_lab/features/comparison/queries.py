"""What a comparison asks the headless browser. `widget/src/features/comparison/headless.ts` answers."""

from __future__ import annotations

from typing import Literal

from typing_extensions import TypedDict

from centina_lab.core.render.queries import RectRow
from centina_lab.plugins import NodeQuery

BoxKind = Literal["window", "element", "text", "picture", "shape", "field", "value", "pseudo", "hidden"]


class SurveyProperties(TypedDict):
    """The CSS properties to read."""

    resolved: list[str]
    computed: list[str]
    """Those whose `auto` and percentages are wanted as such."""


class BoxRow(TypedDict):
    """One thing that is drawn. `Box` in `boxes.py` explains the keys."""

    kind: BoxKind
    parent: int
    tag: str
    classes: str
    node: str
    rect: RectRow
    seen: RectRow | None
    isScrolledOut: bool
    style: int
    words: str
    detail: str
    isTouched: bool


class Surveyed(TypedDict):
    """All that a design or a page draws, parents first, and the values of each distinct style."""

    boxes: list[BoxRow]
    styles: list[list[str]]


SURVEY_DESIGN = NodeQuery[SurveyProperties, Surveyed]("surveyDesign")
