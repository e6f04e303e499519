"""Turns the connectors of a diagram into PowerPoint's own, which follow their shapes when those are moved."""

from __future__ import annotations

from collections.abc import Iterable

from centina_lab.features.powerpoint.convert.blocks import Block
from centina_lab.features.powerpoint.convert.layers import Layers
from centina_lab.features.powerpoint.convert.leaves import Leaf
from centina_lab.features.powerpoint.convert.shapes import connector_shape, line_shape, paint_on
from centina_lab.features.powerpoint.geometry import centre, corners, parse_path
from centina_lab.features.powerpoint.model import Drawn, Glue, Line, Preset, Shape

_ENDS = "connector.from", "connector.to"
_ARROWS = {"none": (False, False), "end": (False, True), "both": (True, True)}
_SITES = {"rect": (0, 3, 2, 1), "roundRect": (0, 3, 2, 1), "ellipse": (0, 6, 4, 2)}
"""The connection sites at the top, right, bottom and left of each shape."""
_MAX_DISTANCE = 8


def connector_of(leaf: Leaf, layers: Layers) -> Shape | None:
    """Return the line with arrowheads for a path, if that is a connector in the clean style."""
    item = leaf.item
    layer = _connector_layer(leaf.layer, layers)
    if layer is None or item["kind"] != "path" or "stroke" not in item:
        return None
    record = layers.record(layer)
    if record.get("connector.style") == "sketch":
        return None
    # The contours after the first are arrowheads.
    route = parse_path(item["d"])[0]
    start, end = route.start, route.segments[-1][-1]
    out, into = route.segments[0][0] - start, end - route.segments[-1][-2 if len(route.segments[-1]) > 1 else 0]
    shape: Shape | None
    if len(route.segments) == 1 and abs(out - into) < 0.5:
        is_straight = min(abs((end - start).real), abs((end - start).imag)) < 0.5
        outline = Preset("straightConnector1") if is_straight else Preset("curvedConnector3", (("adj1", 0.5),))
        shape = connector_shape(leaf, start, end, outline, not is_straight and abs(out.imag) > abs(out.real))
    else:
        shape = line_shape(leaf, [route])
    if shape:
        stroke = item["stroke"]
        arrows = _ARROWS.get(record.get("connector.arrow", "end"), _ARROWS["end"])
        fill = paint_on(shape, leaf, stroke["paint"])
        shape.line = Line(fill, stroke["width"], tuple(stroke["dashes"]), stroke["cap"], stroke["join"], arrows=arrows)
        shape.layer = layer
    return shape


def back_label(block: Block, layers: Layers) -> None:
    """Give a connector's label the white ground that keeps the line out of its words."""
    if _connector_layer(block.leaf.layer, layers) is not None:
        for run in block.runs:
            run.highlight = (255, 255, 255, 1)


def glue_connectors(drawn: Iterable[Drawn], layers: Layers) -> None:
    """Attach each connector to the shapes at its ends."""
    shapes = [each for each in drawn if isinstance(each, Shape) and isinstance(each.outline, Preset)]
    by_node = {layers[each.layer]["nodeId"]: each for each in reversed(shapes)}
    for shape in shapes:
        record = layers.record(shape.layer)
        if _ENDS[0] in record and shape.line:
            start, _, end, _ = shape.matrix.apply(corners(shape.rect))
            first, last = (by_node.get(record[field]) for field in _ENDS)
            shape.ends = _glue(first, start), _glue(last, end)


def _connector_layer(layer: int, layers: Layers) -> int | None:
    return next((each for each in layers.lineage(layer)[:2] if _ENDS[0] in layers.record(each)), None)


def _glue(shape: Shape | None, point: complex) -> Glue | None:
    if shape is None or not isinstance(shape.outline, Preset) or shape.outline.name not in _SITES:
        return None
    middle = centre(shape.rect)
    across, down = shape.rect[2] / 2, shape.rect[3] / 2 * 1j
    distances = [abs(shape.matrix(middle + step) - point) for step in (-down, across, down, -across)]
    side = distances.index(min(distances))
    return Glue(shape, _SITES[shape.outline.name][side]) if distances[side] < _MAX_DISTANCE else None
