"""What the display list asks the headless browser. `widget/src/features/display_list/headless.ts` answers."""

from __future__ import annotations

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from centina_lab.core.render.queries import Shot
from centina_lab.features.display_list.model import DisplayList, RunStyle
from centina_lab.plugins import Query, declare_keys


class ListRequest(TypedDict):
    """The node to measure, and whether its inline SVGs are also wanted as shapes."""

    id: str
    shapes: bool


DISPLAY_LIST = Query[ListRequest, DisplayList]("displayList")


class StyledText(TypedDict):
    """Some letters in a style."""

    style: RunStyle
    text: str


FONT_PROBES = Query[list[StyledText], None]("fontProbes")
"""Lays each text out in an element of its own, for DevTools to name its fonts. An empty list clears them."""

LETTER_PICTURES = Query[list[StyledText], list[str]]("letterPictures")
"""A PNG of each letter, in base64. It is 3 em square, and the letter starts 1 em from the left and 2 from the top."""


class LayerPart(TypedDict):
    """One part of the paint of one layer of a node's display list."""

    node: str
    layer: int
    part: Literal["box", "outline", "text", "content", "backdrop", "all"]
    element: NotRequired[int]
    above: NotRequired[list[int]]
    """For a backdrop, the layers that are painted after it."""


class LayerPartOption(TypedDict):
    """Shows that part alone in a picture. The camera then counts from the display list's origin."""

    layerPart: NotRequired[LayerPart]


declare_keys(Shot, LayerPartOption)
