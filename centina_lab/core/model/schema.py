"""The typed fields of a node. A record stores each under its group's prefix, as in `layout.width`.

Each field is one row: its type, its `Css`, and its `Merging` if it has parts. An unset field emits no CSS. The
docstrings of these models go into the tools' schemas, so a model has one only where an agent needs it.
"""

from __future__ import annotations

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from centina_lab.core.model.crops import Crop
from centina_lab.core.model.css_objects import CssObject
from centina_lab.core.model.merge_units import by_element, by_key
from centina_lab.core.model.shared_styles import EFFECT, TEXT
from centina_lab.core.model.style_fields import Css, Merging, StyleField, fields_of
from centina_lab.core.model.values import (
    Color,
    CssText,
    Length,
    LineHeight,
    Number,
    Opacity,
    Strict,
    as_length,
    brief,
    number_or_text,
)

LayoutMode = Literal["block", "flex", "grid", "absolute"]
Justify = Literal["start", "center", "end", "space-between", "space-around", "space-evenly", "stretch"]
Align = Literal["start", "center", "end", "stretch", "baseline"]
Position = Literal["flow", "absolute", "relative", "fixed", "sticky"]
FlexDirection = Literal["row", "column", "row-reverse", "column-reverse"]
AutoFlow = Literal["row", "column", "row dense", "column dense"]
ObjectFit = Literal["cover", "contain", "fill", "none", "scale-down"]
TextAlign = Literal["left", "center", "right", "justify", "start", "end"]
TextDecoration = Literal["none", "underline", "line-through", "overline"]
TextTransform = Literal["none", "uppercase", "lowercase", "capitalize"]
WhiteSpace = Literal["normal", "nowrap", "pre", "pre-wrap", "pre-line", "break-spaces"]
FontWeight = Annotated[int, Field(ge=1, le=1000)]
WeightOrVariable = FontWeight | Annotated[str, Field(pattern=r"^var\(")]
MinFontSize = Annotated[Number, Field(gt=0, description="A text shrinks down to this to fit its box.")]
TextStyleName = Annotated[CssText, AfterValidator(TEXT.reference)]
EffectStyleName = Annotated[CssText, AfterValidator(EFFECT.reference)]
RawCss = dict[str, CssText | None]
SIDES = ("top", "right", "bottom", "left")
CORNERS = ("topLeft", "topRight", "bottomRight", "bottomLeft")

_FLEX_EDGES = {"start": "flex-start", "end": "flex-end"}
_SLANTS = {True: "italic", False: "normal"}
_BY_KEY = Merging(by_key())


class SizeValue(Strict):
    """`fixed` takes a length, `percent` a number; `fit` hugs the content and `fill` takes the parent's room."""

    mode: Literal["fixed", "percent", "fit", "fill"]
    value: Length | None = None

    @model_validator(mode="after")
    def _value_suits_mode(self) -> Self:
        if (self.value is None) == (self.mode in ("fixed", "percent")):
            raise ValueError(f"mode {self.mode!r} {'needs a' if self.value is None else 'takes no'} value.")
        if self.mode == "percent" and isinstance(self.value, str):
            raise ValueError(f"a percent is a number, not {brief(self.value)}.")
        if isinstance(self.value, int | float) and self.value < 0:
            raise ValueError("a size cannot be negative.")
        return self


def _expand_size(value: Any) -> Any:
    """Turn a short size, such as `120`, `'50%'` or `'fit'`, into a mode and a value."""
    if isinstance(value, dict):
        return value
    if value in ("fit", "fill"):
        return {"mode": value}
    length = as_length(value)
    if isinstance(length, str) and length.endswith("%"):
        return {"mode": "percent", "value": length[:-1]}
    return {"mode": "fixed", "value": length}


Size = Annotated[SizeValue, BeforeValidator(_expand_size, json_schema_input_type=SizeValue | Length)]


class Sides(Strict):
    top: Length | None = None
    right: Length | None = None
    bottom: Length | None = None
    left: Length | None = None


class Corners(Strict):
    top_left: Length | None = None
    top_right: Length | None = None
    bottom_right: Length | None = None
    bottom_left: Length | None = None


class Anchor(Strict):
    """How one axis of a free node follows its parent.

    `left`, `right`, `top` and `bottom` keep `inset` from that edge. `both` keeps `inset` from the start and
    `endInset` (default: the same) from the end, so the node stretches. `center` keeps the node's centre `offset`
    from the parent's. `scale` puts the start edge at `pct` percent of the parent.
    """

    mode: Literal["left", "right", "top", "bottom", "both", "center", "scale"]
    inset: Length | None = None
    end_inset: Length | None = None
    offset: Number | None = None
    pct: Number | None = None


class Constraints(Strict):
    h: Anchor | None = None
    v: Anchor | None = None


class Layout(Strict):
    """A node is *free*, placed by `x` and `y`, on the page, in an `absolute` parent, or with an absolute position."""

    mode: Annotated[LayoutMode | None, Css("display", "placement")] = None
    inline: Annotated[bool | None, Css("display", "placement")] = Field(
        None, description="Sits in a line of text, as inline-block, -flex or -grid."
    )
    position: Annotated[Position | None, Css("position", "placement")] = None
    x: Annotated[Length | None, Css("left", "placement")] = None
    y: Annotated[Length | None, Css("top", "placement")] = None
    width: Annotated[Size | None, Css("width", "placement")] = None
    height: Annotated[Size | None, Css("height", "placement")] = None
    min_width: Annotated[Length | None, Css("min-width", "length")] = None
    max_width: Annotated[Length | None, Css("max-width", "length")] = None
    min_height: Annotated[Length | None, Css("min-height", "length")] = None
    max_height: Annotated[Length | None, Css("max-height", "length")] = None
    aspect_ratio: Annotated[CssText | None, Css("aspect-ratio", "text")] = None
    box_sizing: Annotated[Literal["border-box", "content-box"] | None, Css("box-sizing", "keyword")] = None
    padding: Annotated[Length | Sides | None, Css("padding", "sides"), _BY_KEY] = None
    margin: Annotated[Length | Sides | None, Css("margin", "sides"), _BY_KEY] = None
    rotation: Annotated[Number | None, Css("rotate", "degrees")] = Field(None, description="Degrees, clockwise.")
    z_index: Annotated[int | None, Css("z-index", "integer")] = None
    constraints: Annotated[Constraints | None, Css("inset", "placement"), _BY_KEY] = None
    grow: Annotated[Number | None, Css("flex-grow", "number")] = None
    shrink: Annotated[Number | None, Css("flex-shrink", "number")] = None
    basis: Annotated[Length | None, Css("flex-basis", "length")] = None
    order: Annotated[int | None, Css("order", "integer")] = None
    align_self: Annotated[Align | None, Css("align-self", "keyword", _FLEX_EDGES)] = None
    justify_self: Annotated[Align | None, Css("justify-self", "keyword")] = None
    column: Annotated[CssText | None, Css("grid-column", "text")] = Field(
        None, description="Place in a grid, as in '1 / span 2'."
    )
    row: Annotated[CssText | None, Css("grid-row", "text")] = None


class Flex(Strict):
    direction: Annotated[FlexDirection | None, Css("flex-direction", "keyword")] = None
    wrap: Annotated[bool | None, Css("flex-wrap", "keyword", {True: "wrap", False: "nowrap"})] = None
    gap: Annotated[Length | None, Css("gap", "length")] = None
    row_gap: Annotated[Length | None, Css("row-gap", "length")] = None
    justify: Annotated[Justify | None, Css("justify-content", "keyword", _FLEX_EDGES)] = None
    align: Annotated[Align | None, Css("align-items", "keyword", _FLEX_EDGES)] = None


def _expand_tracks(value: Any) -> Any:
    """Turn a count or a list of tracks into CSS."""
    if isinstance(value, list):
        return " ".join(f"{track}px" if isinstance(track, int | float) else str(track) for track in value)
    return f"repeat({value}, 1fr)" if str(value).isdecimal() else value


Tracks = Annotated[CssText, BeforeValidator(_expand_tracks, json_schema_input_type=int | str)]


class Grid(Strict):
    columns: Annotated[Tracks | None, Css("grid-template-columns", "tracks")] = Field(
        None, description="A count, or CSS tracks such as '200px 1fr'."
    )
    rows: Annotated[Tracks | None, Css("grid-template-rows", "tracks")] = None
    gap: Annotated[Length | None, Css("gap", "length")] = None
    row_gap: Annotated[Length | None, Css("row-gap", "length")] = None
    auto_flow: Annotated[AutoFlow | None, Css("grid-auto-flow", "keyword")] = None
    justify_items: Annotated[Align | None, Css("justify-items", "keyword")] = None
    align_items: Annotated[Align | None, Css("align-items", "keyword")] = None


class Stop(Strict):
    color: Color
    position: Annotated[Length, number_or_text("0..1", "css")] | None = Field(
        None, description="A number from 0 to 1, or a CSS length such as '2em'."
    )


class Fill(Strict):
    """One layer of paint. The first of `fills` is at the bottom."""

    type: Literal["solid", "linear", "radial", "image"]
    color: Color | None = None
    stops: list[Stop] | None = None
    angle: Number | None = Field(None, description="Of a linear gradient, as in CSS: 180 runs downwards.")
    shape: CssText | None = Field(None, description="Of a radial gradient, as in 'circle at 20% 0'.")
    src: str | None = None
    fit: Literal["cover", "contain", "fill", "tile"] | None = None
    crop: Crop | None = None

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        needed = {"solid": "color", "image": "src"}.get(self.type, "stops")
        if not getattr(self, needed) or (self.stops is not None and len(self.stops) < 2):
            what = "two or more stops" if needed == "stops" else needed
            raise ValueError(f"a fill of type {self.type!r} needs {what}.")
        return self


class Stroke(Strict):
    width: Length | None = None
    style: Literal["solid", "dashed", "dotted", "double", "groove", "ridge", "inset", "outset", "none"] | None = None
    color: Color | None = None


class Border(Stroke):
    """The stroke of all four sides, and each side's own where it differs."""

    top: Stroke | None = None
    right: Stroke | None = None
    bottom: Stroke | None = None
    left: Stroke | None = None


class Shadow(Strict):
    x: Length = 0
    y: Length = 0
    blur: Length = 0
    spread: Length = 0
    color: Color | None = None
    inset: bool = False


_BY_FILL = Merging(by_element(by_key({"stops": by_element(by_key())}, tag="type")))
_BY_STROKE = Merging(by_key(dict.fromkeys(SIDES, by_key())))


class Style(Strict):
    fills: Annotated[list[Fill] | None, Css("background", "fills"), _BY_FILL] = None
    border: Annotated[Border | None, Css("border", "border"), _BY_STROKE] = None
    radius: Annotated[Length | Corners | None, Css("border-radius", "corners"), _BY_KEY] = None
    effect_style: Annotated[EffectStyleName | None, Css("effect-style", "shared-style")] = None
    shadows: Annotated[list[Shadow] | None, Css("box-shadow", "shadows"), Merging(by_element(by_key()))] = None
    opacity: Annotated[Opacity | None, Css("opacity", "opacity", on_shapes=True)] = None
    blur: Annotated[Length | None, Css("filter", "blur")] = None
    backdrop_blur: Annotated[Length | None, Css("backdrop-filter", "blur")] = None
    blend_mode: Annotated[CssText | None, Css("mix-blend-mode", "text", on_shapes=True)] = None
    object_fit: Annotated[ObjectFit | None, Css("object-fit", "keyword")] = None
    raw_css: Annotated[RawCss | None, _BY_KEY] = Field(None, description="Any other CSS; applied last.")
    disabled_css: Annotated[RawCss | None, _BY_KEY] = Field(None, description="Raw CSS that is switched off.")


class TextStyle(Strict):
    """On a box it is inherited by the text inside."""

    style: Annotated[TextStyleName | None, Css("text-style", "shared-style", on_shapes=True)] = None
    font_family: Annotated[CssText | None, Css("font-family", "font-stack", on_shapes=True)] = None
    font_size: Annotated[Length | None, Css("font-size", "length", on_shapes=True)] = None
    min_font_size: MinFontSize | None = None
    font_weight: Annotated[WeightOrVariable | None, Css("font-weight", "font-weight", on_shapes=True)] = None
    italic: Annotated[bool | None, Css("font-style", "keyword", _SLANTS, on_shapes=True)] = None
    line_height: Annotated[LineHeight | None, Css("line-height", "line-height")] = Field(
        None, description="Up to 4, a multiple of the font size; above, pixels."
    )
    letter_spacing: Annotated[Length | None, Css("letter-spacing", "length", on_shapes=True)] = None
    color: Annotated[Color | None, Css("color", "color")] = None
    align: Annotated[TextAlign | None, Css("text-align", "keyword")] = None
    decoration: Annotated[TextDecoration | None, Css("text-decoration", "keyword")] = None
    transform: Annotated[TextTransform | None, Css("text-transform", "keyword")] = None
    white_space: Annotated[WhiteSpace | None, Css("white-space", "keyword")] = None


class Variant(Strict):
    """CSS that applies in a state or to a pseudo-element (`on`), or under a media condition (`when`)."""

    on: str | None = Field(None, description="Such as ':hover' or '::before'.")
    when: str | None = Field(None, description="Such as '(max-width: 600px)', measured on the top-level frame.")
    css: CssObject


class Run(Strict):
    """A piece of a text node: bare `text`, or an inline element around `text` or further `runs`."""

    text: str | None = None
    tag: str | None = None
    attrs: dict[str, str] | None = None
    css: CssObject | None = None
    variants: list[Variant] | None = None
    runs: list[Run] | None = None


class Viewport(Strict):
    """The window that a top-level frame stands for. A frame with one is a whole page, as wide as its window."""

    width: Number
    height: Number


class Styling(Strict):
    """Everything that decides how a node looks."""

    layout: Layout | None = None
    flex: Flex | None = None
    grid: Grid | None = None
    style: Style | None = None
    text_style: TextStyle | None = None
    clips_content: Annotated[bool | None, Css("overflow", "keyword", {True: "hidden", False: "visible"})] = None
    variants: list[Variant] | None = None


GROUPS: dict[str, type[Strict]] = {
    "layout": Layout,
    "flex": Flex,
    "grid": Grid,
    "style": Style,
    "textStyle": TextStyle,
}

STYLE_FIELDS: list[StyleField] = [
    *fields_of(Layout, "layout."),
    *fields_of(Flex, "flex."),
    *fields_of(Grid, "grid."),
    *(field for field in fields_of(Styling) if field.css),
    *fields_of(Style, "style."),
    *fields_of(TextStyle, "textStyle."),
]
"""The table of style fields, in the order of their CSS."""
