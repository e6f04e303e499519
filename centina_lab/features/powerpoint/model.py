"""Slides in PowerPoint's terms, between the display list and the XML. Lengths are the frame's pixels."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from centina_lab.features.display_list.model import (
    Area,
    BorderSide,
    CastShadow,
    ColorStop,
    DisplayItem,
    ListImage,
    Rgba,
    RunStyle,
)
from centina_lab.features.powerpoint.geometry import Affine, Path

Rgb = tuple[int, int, int]
Align = Literal["left", "center", "right", "justify"]
Anchor = Literal["top", "middle", "bottom"]
Role = Literal["title", "subtitle", "body", "footer", "number"]
"""The kind of placeholder that a text is."""

CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
"""What a slide cannot hold."""


class Solid(NamedTuple):
    """A fill of one colour."""

    color: Rgba


class Gradient(NamedTuple):
    """A gradient over the whole of a shape: along `angle` in degrees, or else from `focus` to the farthest corner."""

    stops: list[ColorStop]
    angle: float = 0
    focus: complex | None = None
    """In shares of the shape's width and height."""


@dataclass
class Bitmap:
    """A fill with a picture, all of which is stretched over `rect`."""

    rect: Area
    opacity: float
    image: ListImage | None = None
    item: DisplayItem | None = None
    """What the browser is to take a picture of, if there is no image."""
    skew: Affine | None = None
    """Slants the picture, which then covers `rect`. It maps the unit square of the picture to that of the result."""
    data: bytes = b""
    """The file that goes into the presentation, once it is made."""


Fill = Solid | Gradient | Bitmap


class Line(NamedTuple):
    """An outline, centred on the edge of its shape."""

    fill: Solid | Gradient
    width: float
    dashes: tuple[float, ...] = ()
    cap: str = "butt"
    join: str = "miter"
    is_double: bool = False
    arrows: tuple[bool, bool] = (False, False)
    """At the start and at the end."""


class Preset(NamedTuple):
    """One of PowerPoint's own shapes, with the values of its handles as shares of its shorter side."""

    name: str
    handles: tuple[tuple[str, float], ...] = ()


class Freeform(NamedTuple):
    """A shape of any outline. Within one path, what is enclosed twice is a hole."""

    paths: list[Path]


RECTANGLE = Preset("rect")


@dataclass
class Run:
    """Words in one style. A newline is a line break."""

    text: str
    style: RunStyle
    opacity: float = 1
    href: str | None = None
    highlight: Rgba | None = None
    gradient: Gradient | None = None
    extra_spacing: float = 0
    is_slide_number: bool = False
    other_scripts: RunStyle | None = None
    """The style of its East Asian, Arabic, Hebrew or Indic letters, if they have a font of their own."""


class Bullet(NamedTuple):
    """The marker of a list item: a character, or a number in one of PowerPoint's schemes."""

    color: Rgba
    character: str = ""
    scheme: str = ""
    number: int = 1


@dataclass
class Paragraph:
    """A paragraph. `margin` is on the side where its lines start, and `indent` is added for the first."""

    runs: list[Run]
    align: Align
    rtl: bool
    spacing: float
    """The distance between lines, as a multiple of single spacing."""
    before: float = 0
    margin: float = 0
    indent: float = 0
    level: int = 0
    bullet: Bullet | None = None


@dataclass
class TextBody:
    """The text of a shape or a cell."""

    paragraphs: list[Paragraph]
    wraps: bool
    insets: tuple[float, float, float, float] = (0, 0, 0, 0)
    """Top, right, bottom and left."""
    anchor: Anchor = "top"
    is_vertical: bool = False

    @property
    def words(self) -> str:
        """Its text, with a line for each paragraph."""
        return "\n".join("".join(run.text for run in paragraph.runs) for paragraph in self.paragraphs)


@dataclass(eq=False)
class Shape:
    """A shape, a text box, a picture or a connector. `matrix` puts `rect` on the slide, and has no skew."""

    layer: int
    rect: Area
    matrix: Affine
    outline: Preset | Freeform = RECTANGLE
    fill: Fill | None = None
    line: Line | None = None
    shadow: CastShadow | None = None
    body: TextBody | None = None
    role: Role | None = None
    name: str = ""
    description: str = ""
    href: str | None = None
    ends: tuple[Glue | None, Glue | None] = (None, None)
    """What a connector is attached to."""


class Glue(NamedTuple):
    """A connection site of a shape."""

    shape: Shape
    site: int


@dataclass
class Cell:
    """A cell of a table, which may cover others."""

    row: int
    column: int
    row_span: int
    column_span: int
    fill: Solid | None
    borders: tuple[BorderSide, BorderSide, BorderSide, BorderSide]
    body: TextBody | None


@dataclass(eq=False)
class Table:
    """A table. `columns` and `rows` are the places of its edges."""

    layer: int
    matrix: Affine
    columns: list[float]
    rows: list[float]
    cells: list[Cell]
    has_header: bool
    name: str = ""
    description: str = ""


@dataclass(eq=False)
class Group:
    """The shapes of one layer."""

    name: str
    description: str
    children: list[Shape | Table | Group]


Drawn = Shape | Table


@dataclass
class Slide:
    """One slide."""

    name: str
    area: Area
    """The part of the frame's plane that the slide shows."""
    background: Fill | None = None
    children: list[Shape | Table | Group] = field(default_factory=list)
    layout: str = ""
    """The name of the component that the frame is an instance of."""
    notes: str = ""
    ornaments: list[Shape] = field(default_factory=list)
    """The first of its children, as far as they may move to its layout."""

    def drawn(self) -> Iterator[Drawn]:
        """Yield the shapes and tables, from the bottom up."""
        return drawn_in(self.children)

    def bodies(self) -> Iterator[TextBody]:
        """Yield the text of every shape and cell."""
        for each in self.drawn():
            holders: list[Cell] | list[Shape] = each.cells if isinstance(each, Table) else [each]
            yield from (holder.body for holder in holders if holder.body)

    def runs(self) -> Iterator[Run]:
        """Yield every run of text."""
        return (run for body in self.bodies() for paragraph in body.paragraphs for run in paragraph.runs)

    def bitmaps(self) -> list[Bitmap]:
        """Return the pictures, with that of the background."""
        fills = [self.background, *(each.fill for each in self.drawn() if isinstance(each, Shape))]
        return [fill for fill in fills if isinstance(fill, Bitmap)]

    def placeholders(self) -> dict[Role, Shape]:
        """Return the shapes that have a role. They are in no group."""
        return {each.role: each for each in self.children if isinstance(each, Shape) and each.role}


@dataclass
class Deck:
    """All the slides of one file."""

    title: str
    size: tuple[int, int]
    """In English Metric Units, of which an inch has 914,400."""
    slides: list[Slide]
    first_number: int = 1

    def slide_indices(self) -> dict[str, int]:
        """Return the place of the first slide with each name, in lower case."""
        return {slide.name.casefold(): index for index, slide in reversed(list(enumerate(self.slides)))}


def drawn_in(children: list[Shape | Table | Group]) -> Iterator[Drawn]:
    """Yield the shapes and tables in some groups, from the bottom up."""
    for child in children:
        if isinstance(child, Group):
            yield from drawn_in(child.children)
        else:
            yield child


def rgb_of(color: Rgba) -> Rgb:
    """Return a colour without its opacity, as a key. The colours of a display list arrive as lists."""
    return color[0], color[1], color[2]


def faded(color: Rgba, opacity: float) -> Rgba:
    """Return a colour at a share of its opacity."""
    return color[0], color[1], color[2], color[3] * opacity


def over(top: Rgba, bottom: Rgba) -> Rgba:
    """Return the opaque colour that `top` gives on an opaque `bottom`."""
    red, green, blue = (round(top[each] * top[3] + bottom[each] * (1 - top[3])) for each in range(3))
    return red, green, blue, 1
