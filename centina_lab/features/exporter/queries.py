"""What the exporter asks the headless browser. `widget/src/features/exporter/headless.ts` answers."""

from __future__ import annotations

from typing import Literal

from typing_extensions import TypedDict

from centina_lab.plugins import NodeQuery


class PageMetrics(TypedDict):
    """The size of a frame that is a whole web page."""

    height: float
    margins: list[float]
    """From the page's edges to the box that its background is laid out on: top, right, bottom, left."""


PAGE_METRICS = NodeQuery[None, PageMetrics]("pageMetrics")


class CutOptions(TypedDict):
    """Where to look for cut content."""

    atEdge: bool
    """The node's own box cuts too, even if the node does not clip."""
    atEllipsis: bool
    """Words that give way to an ellipsis count as cut."""


class Cut(TypedDict):
    """The content that one box cuts off: of one table, or of all else."""

    ids: list[str]
    """The table, or else the first layers that lose something."""
    by: str
    side: Literal["top", "right", "bottom", "left"]
    pixels: int
    """How far the content reaches past that side."""
    rows: int
    totalRows: int
    words: int
    pictures: int


CUTS = NodeQuery[CutOptions, list[Cut]]("cuts")
