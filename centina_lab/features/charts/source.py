"""A chart as a kernel and the host hand it to each other. It imports little, since a kernel imports it too."""

from __future__ import annotations

import hashlib
from typing import NotRequired

from typing_extensions import TypedDict

MAX_MARKS = 2_000
"""A chart with more marks than this has its densest series drawn as a picture."""
MAX_VERTICES = 10_000
"""The same for the corners of lines."""
MAX_SHAPES = 10_000
MAX_SIDE = 8_000
DEFAULT_FONT = '"Inter Variable", sans-serif'

Size = tuple[float, float]


class Look(TypedDict):
    """How to draw a chart."""

    size: Size | None
    """Without one, the chart has its own."""
    font: str
    fontFaces: str
    """The `@font-face` rules that the font needs, with their files in them."""
    forceFont: bool
    """Whether the font also replaces those that the chart names."""
    colors: list[str]
    """What the library's first colours become in a picture, where no variable can reach them."""
    density: float
    """Picture pixels for each pixel of the chart."""


OWN_LOOK: Look = {"size": None, "font": DEFAULT_FONT, "fontFaces": "", "forceFont": False, "colors": [], "density": 2}


class Drawing(TypedDict):
    """A chart as SVG with named layers. `data-role` tells a theme what each part is."""

    svg: str
    size: Size
    """The size that it was drawn for."""
    palette: dict[str, int]
    """The colours that the library gave out by itself, each with its number."""
    baked: list[str] | None
    """The look's colours, if a picture may hold them."""
    notes: list[str]


class ChartSource(TypedDict):
    """A chart to place. The host draws it from its `spec`, or else the kernel has made a `drawing`."""

    library: str
    digest: str
    """Identifies the chart, whatever its size."""
    size: Size | None
    """Its own size, if that is known before it is drawn."""
    spec: NotRequired[str]
    drawing: NotRequired[Drawing]
    scales: NotRequired[bool]
    """Whether it has one layout at every size, as a graph has, and so is only scaled."""


def digest_of(text: str) -> str:
    """Give a short hash of a text."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:20]


def dense_note(marks: int) -> str:
    """Say that marks became a picture."""
    return f"{marks:,} marks are too many to edit one by one, so they are a picture. Axes and text stay vectors."
