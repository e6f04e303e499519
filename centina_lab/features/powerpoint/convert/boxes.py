"""Turns a box into shapes: one where its paint allows that, and else one for each background and each border."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

from centina_lab.features.display_list.model import (
    BackgroundLayer,
    BorderSide,
    BoxItem,
    CastShadow,
    ListImage,
    RoundedRect,
)
from centina_lab.features.powerpoint.convert.clipping import Clip, clip_rounded
from centina_lab.features.powerpoint.convert.fills import Unsayable, fill_of
from centina_lab.features.powerpoint.convert.leaves import Leaf, Losses
from centina_lab.features.powerpoint.convert.shapes import (
    VECTOR_IMAGE,
    area_shape,
    is_whole,
    line_shape,
    paint_on,
    picture_shape,
)
from centina_lab.features.powerpoint.geometry import (
    CURVE_STEPS,
    SQUARE,
    Contour,
    corner_curves,
    corners,
    holds,
    inset,
    rounded_path,
)
from centina_lab.features.powerpoint.model import Bitmap, Gradient, Line, Shape, Solid, faded

_NO_BORDER: BorderSide = {"width": 0, "style": "none", "color": (0, 0, 0, 0)}
_MAX_RULE_WIDTH = 4
"""A border on one side is a line up to this width, and a bar beyond it."""
_SHARP_STEP = 0.001
"""Stops of a gradient that lie closer than this share of it do not blend."""


class BoxShapes(NamedTuple):
    """The shapes of a box, from the bottom up."""

    shapes: list[Shape]
    face: Shape | None
    """The one that can hold the box's words: it has the outline of the box, and no fill lies over it."""


def box_shapes(leaf: Leaf, box: BoxItem, images: list[ListImage], losses: Losses) -> BoxShapes:
    """Return the shapes that paint a box."""
    shadows = [shadow for shadow in box["shadows"] if shadow["color"][3]]
    hard = [shadow for shadow in shadows if _is_band(shadow)]
    soft = [shadow for shadow in shadows if not _is_band(shadow)]
    borders = list(box.get("borders", (_NO_BORDER,) * 4))
    is_even = _is_drawn(borders[0]) and all(side == borders[0] for side in borders)
    half = borders[0]["width"] / 2 if is_even else 0
    middle = inset(box["shape"], half, half, half, half) if half else box["shape"]
    has_outline = is_even and is_whole(leaf, middle) and min(box["shape"]["rect"][2:]) > 4 * half

    layers = [layer for layer in box["backgrounds"] if _shows(layer)]
    fills: list[Shape] = []
    face = None
    for layer in layers:
        if not shadows and (stripes := _stripes(leaf, layer)):
            fills += stripes
            face = None
            continue
        is_full = holds(layer["area"]["rect"], middle["rect"])
        made = _background(leaf, layer, middle if has_outline and is_full else layer["area"], images)
        fills += made
        face = made[0] if made and is_full and not isinstance(made[0].fill, Bitmap) else None
    if soft and not (fills and _can_cast_shadow(layers[0])):
        raise Unsayable("a shadow around a see-through box")
    if fills:
        shadow = max(soft, key=_weight, default=leaf.setting.shadow)
        fills[0].shadow = shadow and {**shadow, "color": faded(shadow["color"], leaf.setting.opacity)}
    if len(soft) > 1:
        losses.simplified.append((leaf.layer, "all but its strongest shadow"))

    inner = inset(box["shape"], *(side["width"] for side in borders))
    bands = [shape for shadow in hard for shape in _band(leaf, inner if shadow["inset"] else box["shape"], shadow)]
    if not has_outline:
        return BoxShapes([*fills, *bands, *_border(leaf, box["shape"], borders)], face)
    if face is None:
        face = area_shape(leaf, middle)
        fills += [face] if face else []
    if face:
        face.line = border_line(borders[0], leaf.setting.opacity)
    return BoxShapes([*fills, *bands], face)


def hand_shadow_over(box: Leaf, image: Leaf) -> None:
    """Move the one shadow of an image's box to the image, if that fills the box."""
    if box.item["kind"] != "box" or image.item["kind"] != "image" or box.layer != image.layer:
        return
    shadows, rect = box.item["shadows"], box.item["shape"]["rect"]
    is_filled = holds(image.item["rect"], rect) and holds(image.item["clip"]["rect"], rect)
    if is_filled and len(shadows) == 1 and not _is_band(shadows[0]):
        image.setting = image.setting._replace(shadow=shadows[0])
        box.item = {**box.item, "shadows": []}


def border_line(side: BorderSide, opacity: float) -> Line:
    """Return the line that looks like a border."""
    width = side["width"]
    dashed = (3 * width, 2 * width) if width < 3 else (2 * width, width)
    dashes = {"dashed": dashed, "dotted": (width, width)}.get(side["style"], ())
    return Line(Solid(faded(side["color"], opacity)), width, dashes, is_double=side["style"] == "double")


def _shows(layer: BackgroundLayer) -> bool:
    paint = layer["paint"]
    return min(layer["area"]["rect"][2:]) > 0 and (paint["kind"] != "solid" or paint["color"][3] > 0)


def _is_drawn(side: BorderSide) -> bool:
    return side["width"] > 0 and side["color"][3] > 0


def _is_band(shadow: CastShadow) -> bool:
    """Whether a shadow is used as a further border: a sharp ring, or a sharp edge inside the box."""
    return not shadow["blur"] and (shadow["inset"] or not (shadow["x"] or shadow["y"]))


def _weight(shadow: CastShadow) -> float:
    return shadow["color"][3] * (shadow["blur"] / 2 + abs(complex(shadow["x"], shadow["y"])) + shadow["spread"])


def _can_cast_shadow(layer: BackgroundLayer) -> bool:
    """PowerPoint's shadow shows through its shape, which that of CSS does not."""
    paint = layer["paint"]
    if paint["kind"] == "image":
        return True
    colors = [paint["color"]] if paint["kind"] == "solid" else [stop["color"] for stop in paint["stops"]]
    return all(color[3] > 0.8 for color in colors)


def _background(leaf: Leaf, layer: BackgroundLayer, area: RoundedRect, images: list[ListImage]) -> list[Shape]:
    paint = layer["paint"]
    if layer.get("blend", "normal") != "normal":
        raise Unsayable("blended backgrounds")
    if "tile" in layer and not holds(layer["tile"], area["rect"]):
        border = max(layer["tile"][0] - area["rect"][0], layer["tile"][1] - area["rect"][1], 0)
        # A gradient repeats under its box's own border, where that hardly shows.
        if paint["kind"] == "image" or not holds(layer["tile"], area["rect"], min(border, 8) + 0.5):
            raise Unsayable("a tiled background")
    if paint["kind"] == "image":
        if images[paint["image"]]["mimeType"] == VECTOR_IMAGE:
            raise Unsayable("an SVG file as a background")
        return picture_shape(leaf, area, Bitmap(paint["rect"], leaf.setting.opacity, images[paint["image"]]))
    shape = area_shape(leaf, area)
    if shape is None:
        return []
    shape.fill = paint_on(shape, leaf, paint)
    return [shape]


def _stripes(leaf: Leaf, layer: BackgroundLayer) -> list[Shape]:
    """Return a rectangle for each colour of a gradient that has only sharp steps, such as the bar in a table's cell.

    Programs that draw two colours of a gradient would show another length, or no bar.
    """
    paint, area = layer["paint"], layer["area"]
    if paint["kind"] != "linear" or paint["repeats"] or layer.get("blend", "normal") != "normal":
        return []
    if not holds(layer.get("tile", area["rect"]), area["rect"], _MAX_RULE_WIDTH):
        return []
    fill = fill_of(paint, area["rect"], leaf.setting.opacity)
    if not isinstance(fill, Gradient) or round(fill.angle, 1) % 90:
        return []
    steps = [(a, b) for a, b in pairwise(fill.stops) if b["offset"] - a["offset"] > _SHARP_STEP]
    steps = [(a, b) for a, b in steps if a["color"][3] or b["color"][3]]
    if any(a["color"] != b["color"] for a, b in steps):
        return []
    x, y, width, height = area["rect"]
    turns = round(fill.angle / 90) % 4
    stripes = []
    for first, last in steps:
        share = last["offset"] - first["offset"]
        start = first["offset"] if turns < 2 else 1 - last["offset"]
        across = x + start * width, y, share * width, height
        down = x, y + start * height, width, share * height
        shown = clip_rounded({"rect": down if turns % 2 else across}, [Clip.of(area)])
        if shown and (stripe := area_shape(leaf, shown)):
            stripe.fill = Solid(first["color"])
            stripes.append(stripe)
    return stripes


def _band(leaf: Leaf, shape: RoundedRect, shadow: CastShadow) -> list[Shape]:
    spread, x, y = shadow["spread"], shadow["x"], shadow["y"]
    widths = [max(width, 0) for width in (spread + y, spread - x, spread - y, spread + x)]
    outer = shape if shadow["inset"] else inset(shape, -spread, -spread, -spread, -spread)
    return _border(leaf, outer, [{"width": width, "style": "solid", "color": shadow["color"]} for width in widths])


def _border(leaf: Leaf, shape: RoundedRect, sides: list[BorderSide]) -> list[Shape]:
    """Return shapes for a border that is not the outline of the box's own shape."""
    widths = [side["width"] for side in sides]
    middle = inset(shape, *(width / 2 for width in widths))
    if _is_drawn(sides[0]) and all(side == sides[0] for side in sides) and is_whole(leaf, middle):
        ring = line_shape(leaf, rounded_path(middle)) if leaf.setting.matrix.is_skewed else area_shape(leaf, middle)
        if ring and min(middle["rect"][2:]) > widths[0]:
            ring.line = border_line(sides[0], leaf.setting.opacity)
            return [ring]
    is_square = not any(rx and ry for rx, ry in shape.get("radii", SQUARE))
    shapes = []
    for index, side in enumerate(sides):
        if not _is_drawn(side):
            continue
        if side["style"] in ("dashed", "dotted", "double") or (is_square and max(widths) <= _MAX_RULE_WIDTH):
            made = _rule(leaf, shape, index, side)
        else:
            made = _wedge(leaf, shape, index, sides)
        shapes += [made] if made else []
    return shapes


def _rule(leaf: Leaf, shape: RoundedRect, index: int, side: BorderSide) -> Shape | None:
    inward = 1j ** (index + 1) * side["width"] / 2
    ends = [corners(shape["rect"])[each % 4] + inward for each in (index, index + 1)]
    ends.sort(key=lambda point: point.real + point.imag)
    rule = line_shape(leaf, [Contour.through(ends, closed=False)])
    if rule:
        rule.line = border_line(side, leaf.setting.opacity)
    return rule


def _wedge(leaf: Leaf, shape: RoundedRect, index: int, sides: list[BorderSide]) -> Shape | None:
    """Return the area of one side. It meets a neighbour halfway round their corner, or takes all if there is none."""
    skipped_first = CURVE_STEPS // 2 if sides[index - 1]["width"] else 0
    kept_last = CURVE_STEPS // 2 if sides[(index + 1) % 4]["width"] else CURVE_STEPS

    def edge(of: RoundedRect) -> list[complex]:
        curves = corner_curves(of)
        return curves[index].points()[skipped_first:] + curves[(index + 1) % 4].points()[: kept_last + 1]

    points = edge(shape) + edge(inset(shape, *(side["width"] for side in sides)))[::-1]
    distinct = list(dict.fromkeys(complex(round(point.real, 3), round(point.imag, 3)) for point in points))
    wedge = area_shape(leaf, [Contour.through(distinct)]) if len(distinct) > 2 else None
    if wedge:
        wedge.fill = Solid(faded(sides[index]["color"], leaf.setting.opacity))
    return wedge
