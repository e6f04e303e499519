"""Makes shapes from outlines: cut to their clips, and as one of PowerPoint's own shapes where one fits."""

from __future__ import annotations

from centina_lab.features.display_list.model import Area, ImageItem, ListImage, Paint, PathItem, RoundedRect
from centina_lab.features.powerpoint.convert.clipping import Clip, clip_area, clip_line, clip_rounded
from centina_lab.features.powerpoint.convert.fills import fill_of
from centina_lab.features.powerpoint.convert.leaves import Leaf
from centina_lab.features.powerpoint.geometry import (
    SQUARE,
    Affine,
    Path,
    around,
    centre,
    corners,
    holds,
    overlap,
    parse_path,
    path_bounds,
    rounded_path,
    signed_area,
    transformed,
)
from centina_lab.features.powerpoint.model import RECTANGLE, Bitmap, Freeform, Gradient, Line, Preset, Shape, Solid

ELLIPSE = Preset("ellipse")
STRAIGHT_LINE = Preset("line")
VECTOR_IMAGE = "image/svg+xml"
_NEAR = 0.05
_PART_NAMES = {"rect": "Rectangle", "ellipse": "Oval", "line": "Line"}


def area_shape(leaf: Leaf, area: RoundedRect | Path) -> Shape | None:
    """Return a shape with no paint for the part of an area that shows, or `None` if none does."""
    clips = leaf.setting.clips
    shown = clip_area(area, clips) if isinstance(area, list) else clip_rounded(area, clips)
    return _unclipped(leaf, shown) if shown else None


def is_whole(leaf: Leaf, area: RoundedRect) -> bool:
    """Whether no clip cuts an area."""
    return clip_rounded(area, leaf.setting.clips) is area


def _unclipped(leaf: Leaf, area: RoundedRect | Path) -> Shape:
    matrix = leaf.setting.matrix
    if isinstance(area, dict) and not matrix.is_skewed:
        return Shape(leaf.layer, area["rect"], matrix, _preset_of(area) or Freeform([rounded_path(area)]))
    path = area if isinstance(area, list) else rounded_path(area)
    if matrix.is_skewed:
        scale = Affine(matrix.scale, matrix.scale * 1j)
        path = transformed(path, matrix.then(scale.inverse()))
        matrix = scale
    rect = path_bounds(path)
    return Shape(leaf.layer, rect, matrix, _preset_like(path, rect) or Freeform([path]))


def _preset_of(area: RoundedRect) -> Preset | None:
    _, _, width, height = area["rect"]
    radii = area.get("radii", SQUARE)
    if not any(rx and ry for rx, ry in radii) or not (width and height):
        return RECTANGLE
    if all(abs(rx - width / 2) < _NEAR and abs(ry - height / 2) < _NEAR for rx, ry in radii):
        return ELLIPSE
    a, b, c, d = (round(rx / min(width, height), 4) for rx, _ in radii)
    if any(abs(rx - ry) > _NEAR for rx, ry in radii) or max(a, b, c, d) > 0.501:
        return None
    if a == b == c == d:
        return Preset("roundRect", (("adj", min(a, 0.5)),))
    return Preset("round2SameRect", (("adj1", min(a, 0.5)), ("adj2", min(c, 0.5)))) if a == b and c == d else None


def _preset_like(path: Path, rect: Area) -> Preset | None:
    if len(path) != 1 or not (rect[2] and rect[3]):
        return None
    points = path[0].points()
    if not path[0].closed and abs(points[0] - points[-1]) > _NEAR:
        return None
    filled = abs(signed_area(points)) / (rect[2] * rect[3])
    if len(points) <= 5 and filled > 0.9999:
        return RECTANGLE
    to_circle = Affine(rect[2] / 2, rect[3] / 2 * 1j, centre(rect)).inverse()
    is_round = len(points) > 24 and filled > 0.77 and all(abs(abs(to_circle(point)) - 1) < 0.004 for point in points)
    return ELLIPSE if is_round else None


def paint_on(shape: Shape, leaf: Leaf, paint: Paint) -> Solid | Gradient:
    """Return the fill that shows a paint on a shape."""
    if leaf.setting.matrix.is_skewed and paint["kind"] == "linear":
        slant = leaf.setting.matrix.then(shape.matrix.inverse())
        start, end = (slant(complex(*point)) for point in (paint["start"], paint["end"]))
        paint = {**paint, "start": (start.real, start.imag), "end": (end.real, end.imag)}
    return fill_of(paint, shape.rect, leaf.setting.opacity)


def picture_shape(leaf: Leaf, area: RoundedRect, bitmap: Bitmap) -> list[Shape]:
    """Return the picture that shows a bitmap within an area, if any of it shows."""
    if not holds(bitmap.rect, area["rect"]):
        shared = overlap(bitmap.rect, area["rect"])
        if shared is None:
            return []
        inner = clip_rounded({"rect": shared}, [Clip.of(area)])
    else:
        inner = area
    shape = area_shape(leaf, inner) if inner else None
    if shape is None or not (shape.rect[2] and shape.rect[3]):
        return []
    if leaf.setting.matrix.is_skewed:
        placed = _unit_square(bitmap.rect).then(leaf.setting.matrix).then(shape.matrix.inverse())
        bitmap.rect = around(placed.apply(corners((0, 0, 1, 1))))
        bitmap.skew = placed.then(_unit_square(bitmap.rect).inverse())
    shape.fill = bitmap
    shape.shadow = leaf.setting.shadow
    return [shape]


def _unit_square(rect: Area) -> Affine:
    return Affine(rect[2], rect[3] * 1j, complex(rect[0], rect[1]))


def photographed(leaf: Leaf) -> list[Shape]:
    """Return a picture of an item, which the browser is yet to take."""
    bounds = leaf.item["bounds"]
    return picture_shape(leaf, {"rect": bounds}, Bitmap(bounds, leaf.setting.opacity, item=leaf.item))


def image_shapes(leaf: Leaf, item: ImageItem, image: ListImage) -> list[Shape]:
    """Return the picture for an image. All of the image goes into the file, so its crop can be changed."""
    if image["mimeType"] == VECTOR_IMAGE or item["pixelated"]:
        return photographed(leaf)
    return picture_shape(leaf, item["clip"], Bitmap(item["rect"], leaf.setting.opacity, image))


def line_shape(leaf: Leaf, path: Path) -> Shape | None:
    """Return a shape with no paint for what shows of a stroked path. One straight piece is a real line."""
    shown = clip_line(path, leaf.setting.clips)
    if not shown:
        return None
    points = shown[0].points()
    if len(shown) > 1 or len(points) > 2:
        return _unclipped(leaf, shown)
    return connector_shape(leaf, points[0], points[1], STRAIGHT_LINE)


def connector_shape(leaf: Leaf, start: complex, end: complex, outline: Preset, leaves_upward: bool = False) -> Shape:
    """Return a shape whose top left corner is `start` and whose opposite corner is `end`.

    Connectors leave their start sideways, so one that leaves up or down is turned.
    """
    matrix = leaf.setting.matrix
    start, way = matrix(start), matrix.vector(end - start)
    across = complex(-1 if way.real < 0 else 1)
    down = -1j if way.imag < 0 else 1j
    size = abs(way.real) / matrix.scale, abs(way.imag) / matrix.scale
    if leaves_upward:
        across, down, size = down, across, (size[1], size[0])
    return Shape(leaf.layer, (0, 0, *size), Affine(across * matrix.scale, down * matrix.scale, start), outline)


def path_shapes(leaf: Leaf, item: PathItem) -> list[Shape]:
    """Return the shape for a path. If a clip cuts it, its fill and its line are a shape each."""
    path = parse_path(item["d"])
    if not path:
        return []
    has_area = "fill" in item and any(len(contour.points()) > 2 for contour in path)
    filled = area_shape(leaf, path) if has_area else None
    if filled:
        filled.fill = paint_on(filled, leaf, item["fill"])
        if isinstance(filled.outline, Freeform) and not item["evenOdd"]:
            filled.outline = _without_false_holes(filled.outline.paths[0])
    stroked = None
    if "stroke" in item and item["stroke"]["width"] > 0:
        is_uncut = clip_line(path, leaf.setting.clips) is path
        stroked = filled if filled and is_uncut else line_shape(leaf, path)
    if stroked:
        stroke = item["stroke"]
        fill = paint_on(stroked, leaf, stroke["paint"])
        stroked.line = Line(fill, stroke["width"], tuple(stroke["dashes"]), stroke["cap"], stroke["join"])
    shapes = [shape for shape in dict.fromkeys([filled, stroked]) if shape]
    for shape in shapes[:1]:
        shape.shadow = leaf.setting.shadow
    for shape in shapes:
        shape.name = _PART_NAMES.get(shape.outline.name, "") if isinstance(shape.outline, Preset) else "Freeform"
    return shapes


def _without_false_holes(path: Path) -> Freeform:
    """Under the non-zero rule, contours that all run the same way have no holes where they overlap."""
    directions = {signed_area(contour.points()) > 0 for contour in path}
    return Freeform([[contour] for contour in path] if len(directions) == 1 else [path])
