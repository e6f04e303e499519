"""The display list: what a node paints, in paint order, as the browser measured it.

All lengths are CSS pixels from the top left corner of the node, before any transform. A group's `transform` maps that
space to itself. `layers` holds the structure, such as names, lists and tables, and `items` holds the paint.
"""

from __future__ import annotations

from typing import Literal, NotRequired

from typing_extensions import TypedDict

Area = tuple[float, float, float, float]
"""The x, y, width and height of a rectangle."""
Point = tuple[float, float]
Matrix = tuple[float, float, float, float, float, float]
"""The a, b, c, d, e and f of CSS and SVG."""
Rgba = tuple[int, int, int, float]
"""An sRGB colour from 0 to 255, and its opacity from 0 to 1."""
Radii = tuple[Point, Point, Point, Point]
"""The two radii of each corner, clockwise from the top left. They fit their rectangle."""
Cause = Literal[
    "backdrop-filter",
    "background",
    "border-image",
    "clip-path",
    "control",
    "corner-shape",
    "filter",
    "foreign-object",
    "mask",
    "math",
    "media",
    "missing-image",
    "shape",
    "text",
    "transform",
]
"""Why the list cannot describe some paint."""


class RoundedRect(TypedDict):
    """A rectangle, perhaps with round corners."""

    rect: Area
    radii: NotRequired[Radii]


class PathClip(TypedDict):
    """A clip of any shape."""

    d: str
    evenOdd: bool


class ColorStop(TypedDict):
    """A colour at a place from 0 to 1 along a gradient. Stops blend in sRGB, colour and opacity apart."""

    offset: float
    color: Rgba


class SolidPaint(TypedDict):
    """One colour."""

    kind: Literal["solid"]
    color: Rgba


class LinearPaint(TypedDict):
    """A gradient along a line."""

    kind: Literal["linear"]
    start: Point
    end: Point
    stops: list[ColorStop]
    repeats: bool


class RadialPaint(TypedDict):
    """A gradient from a centre to an ellipse."""

    kind: Literal["radial"]
    center: Point
    radius: Point
    stops: list[ColorStop]
    repeats: bool


class ImagePaint(TypedDict):
    """A picture that is stretched over a rectangle."""

    kind: Literal["image"]
    image: int
    """An index into the list's `images`."""
    rect: Area


Paint = SolidPaint | LinearPaint | RadialPaint | ImagePaint


class BackgroundLayer(TypedDict):
    """One layer of a background."""

    paint: Paint
    area: RoundedRect
    """What it covers."""
    tile: NotRequired[Area]
    """The part of the paint that repeats over the area, if it does."""
    extent: NotRequired[Area]
    """The part of the area that is painted, if that is not all of it."""
    blend: NotRequired[str]


class BorderSide(TypedDict):
    """One side of a border. A side that is absent has no width."""

    width: float
    style: str
    color: Rgba


class CastShadow(TypedDict):
    """The shadow of a box or a text. `blur` is the radius of CSS, which is twice the standard deviation."""

    x: float
    y: float
    blur: float
    spread: float
    color: Rgba
    inset: bool


class FilterStep(TypedDict):
    """One function of a CSS filter. `amount` is in pixels for `blur`, in degrees for `hue-rotate`, else a factor."""

    name: str
    amount: float
    shadow: NotRequired[CastShadow]
    """For `drop-shadow`."""


class Painted(TypedDict):
    """What every item has."""

    layer: int
    """An index into the list's `layers`."""
    bounds: Area
    """Holds all that the item paints, shadows included. For a group, that is before its own transform."""


class BoxItem(Painted):
    """The shadows, backgrounds and border of a rectangle. An outline and a table's rule are boxes of their own."""

    kind: Literal["box"]
    role: Literal["box", "outline", "rule"]
    shape: RoundedRect
    backgrounds: list[BackgroundLayer]
    """From the bottom up."""
    borders: NotRequired[tuple[BorderSide, BorderSide, BorderSide, BorderSide]]
    """Top, right, bottom and left. They lie inside the shape."""
    shadows: list[CastShadow]
    """From the bottom up."""


class Decoration(TypedDict):
    """A line under, over or through text."""

    line: Literal["underline", "overline", "line-through"]
    style: str
    color: Rgba
    thickness: float
    offset: float
    """From the baseline down to the line's top edge."""


class RunStyle(TypedDict):
    """How a run of text looks."""

    families: list[str]
    """The font stack, as it is written."""
    family: str
    """The first family of the stack that exists. For a generic name, this is the family that stands for it."""
    size: float
    weight: float
    italic: bool
    stretch: float
    color: Rgba
    letterSpacing: float
    wordSpacing: float
    ascent: float
    descent: float
    features: dict[str, int]
    """OpenType features that are turned on or off."""
    variations: dict[str, float]
    lang: str
    smallCaps: bool
    decorations: list[Decoration]
    shadows: list[CastShadow]
    script: NotRequired[Literal["sub", "super"]]
    highlight: NotRequired[Rgba]
    """The background of the inline element around the run. It is also a box of its own."""
    paint: NotRequired[Paint]
    """A background that shows through the letters."""
    stroke: NotRequired[tuple[float, Rgba]]


class TextRun(TypedDict):
    """Words in one style, with white space collapsed and `text-transform` applied. A forced break is a newline."""

    text: str
    style: int
    """An index into the list's `styles`."""
    layer: int
    href: NotRequired[str]
    attributes: NotRequired[dict[str, str]]
    """In an inline SVG, how its paint differs from that of its `text` element."""


class TextSpan(TypedDict):
    """The part of a run that lies on one line and goes in one direction."""

    run: int
    text: str
    x: float
    """Its left end."""
    baseline: float
    width: float
    rtl: bool
    letters: list[tuple[str, float]]
    """Each grapheme of the text, with its left end."""
    upright: NotRequired[bool]
    """In vertical text, its letters are not turned with the line."""


class TextItem(Painted):
    """A paragraph: its runs for a program that wraps text itself, and its lines as the browser broke them."""

    kind: Literal["text"]
    role: Literal["paragraph", "marker", "control"]
    rect: Area
    """The width that the lines may fill, from the top of the first line to the bottom of the last."""
    align: Literal["left", "center", "right", "justify"]
    rtl: bool
    lineHeight: float
    wraps: bool
    indent: NotRequired[float]
    interrupted: NotRequired[bool]
    """A picture or a box stands among its words, so its runs alone do not give these lines."""
    runs: list[TextRun]
    lines: list[list[TextSpan]]
    turn: NotRequired[Literal[90, -90]]
    """Vertical text. Its spans are given in a space that is turned clockwise by these degrees about the origin."""


class ImageItem(Painted):
    """An image element. `object-fit` has placed all of the image at `rect`, and `clip` is the part that shows."""

    kind: Literal["image"]
    image: int
    rect: Area
    clip: RoundedRect
    pixelated: bool


class PathStroke(TypedDict):
    """The line along a path."""

    paint: Paint
    width: float
    dashes: list[float]
    cap: str
    join: str


class PathItem(Painted):
    """A shape. Its path has only the absolute commands M, L, C and Z, with spaces between all parts."""

    kind: Literal["path"]
    d: str
    evenOdd: bool
    fill: NotRequired[Paint]
    stroke: NotRequired[PathStroke]
    tag: NotRequired[str]
    """The SVG element that it was, such as `rect`."""
    matrix: NotRequired[Matrix]
    """Only in the browser's answer, where `d` is any SVG path that this has yet to be applied to."""


class SvgElement(TypedDict):
    """An element of an inline SVG, with its CSS and variables resolved into plain attributes."""

    tag: str
    attributes: dict[str, str]
    children: list[SvgElement | str]
    style: NotRequired[int]
    """Of an element that holds text: an index into the list's `styles`."""
    items: NotRequired[list[DisplayItem]]
    """Of a `text`: its letters as they were measured, in its own user space."""
    filters: NotRequired[tuple[list[FilterStep], Area]]
    """The functions of its CSS filter, with the area that they cover in its own user space."""
    picture: NotRequired[PictureItem]
    """What it stands for, if only a picture can show that. Its transform then leads to the list's space."""


class DrawingItem(Painted):
    """An inline SVG."""

    kind: Literal["drawing"]
    rect: Area
    svg: SvgElement
    clips: bool
    """Whether its rectangle may cut something off."""
    items: NotRequired[list[DisplayItem]]
    """The same drawing as paths, texts and images, if the list was measured with `shapes`."""


class PictureItem(Painted):
    """Paint that the list cannot describe. A writer takes a picture of it."""

    kind: Literal["picture"]
    cause: Cause
    part: Literal["box", "text", "content", "backdrop", "all"]
    """Which paint of its layer it stands for."""
    element: NotRequired[int]
    """In a drawing, the number of the one element that it stands for."""
    above: NotRequired[list[int]]
    """For a backdrop, the layers that are painted after it."""


class GroupItem(Painted):
    """The items of one layer. Paint order can split a layer into several groups."""

    kind: Literal["group"]
    items: list[DisplayItem]
    transform: NotRequired[Matrix]
    clip: NotRequired[RoundedRect | PathClip]
    mask: NotRequired[list[BackgroundLayer]]
    opacity: NotRequired[float]
    blend: NotRequired[str]
    isolated: NotRequired[bool]
    filters: NotRequired[list[FilterStep]]


DisplayItem = GroupItem | BoxItem | TextItem | ImageItem | PathItem | DrawingItem | PictureItem


class ListEntry(TypedDict):
    """What makes a layer an item of a list."""

    level: int
    """0 in a list that is in no other."""
    style: str
    """Its `list-style-type`."""
    number: int
    marker: str


class TableCell(TypedDict):
    """The place of a cell in its table."""

    layer: int
    row: int
    column: int
    rowSpan: int
    columnSpan: int
    header: bool
    verticalAlign: Literal["top", "middle", "bottom"]
    background: Rgba
    """Its own colour over those of its row and its table."""
    borders: tuple[BorderSide, BorderSide, BorderSide, BorderSide]
    """As they are drawn, so after collapsing."""


class TableGrid(TypedDict):
    """The edges of a table's columns and rows, and its cells."""

    columns: list[float]
    rows: list[float]
    cells: list[TableCell]


class DisplayLayer(TypedDict):
    """An element that is drawn. Layers are in document order, and the first is the node itself."""

    parent: int | None
    tag: str
    """Its tag, or `::before`, `::after` or `::marker`."""
    nodeId: str | None
    """Its node. An element within a node, such as a bold word, has none."""
    name: str
    """The name of its node, or of the nearest node around it."""
    rect: Area
    content: Area
    """The rectangle inside its border and padding."""
    inline: bool
    label: NotRequired[str]
    """Its alternative text."""
    href: NotRequired[str]
    listEntry: NotRequired[ListEntry]
    table: NotRequired[TableGrid]


class ListImage(TypedDict):
    """An image that the list uses."""

    mimeType: str
    data: str
    """Its file, in base64."""
    width: float
    height: float
    svg: NotRequired[SvgElement]
    """What an SVG file draws."""


class DisplayList(TypedDict):
    """All that a node paints. Its size is that of the node as it lies on the canvas, so after its own rotation."""

    width: float
    height: float
    items: list[DisplayItem]
    layers: list[DisplayLayer]
    styles: list[RunStyle]
    images: list[ListImage]
