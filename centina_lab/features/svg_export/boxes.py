"""A box: its shadows, its backgrounds and its border."""

from __future__ import annotations

from centina_lab.features.display_list.model import BoxItem, CastShadow, RoundedRect, SvgElement
from centina_lab.features.svg_export import filters, shapes
from centina_lab.features.svg_export.borders import border
from centina_lab.features.svg_export.file import SvgFile
from centina_lab.features.svg_export.images import background
from centina_lab.features.svg_export.markup import colored, grouped


def _is_opaque(box: BoxItem) -> bool:
    """Return whether a box hides all that lies under it."""
    for layer in box["backgrounds"]:
        paint = layer["paint"]
        if paint["kind"] == "solid" and paint["color"][3] == 1 and layer["area"] == box["shape"]:
            return True
    return False


def _outer_shadow(file: SvgFile, shape: RoundedRect, shadow: CastShadow) -> SvgElement:
    cast = shapes.spread(shape, shadow["spread"], shadow["x"], shadow["y"])
    blur = filters.blur(file, cast["rect"], shadow["blur"])
    return shapes.drawn(cast, {**colored("fill", shadow["color"]), "filter": blur})


def _inner_shadow(file: SvgFile, shape: RoundedRect, shadow: CastShadow) -> SvgElement:
    hole = shapes.spread(shape, -shadow["spread"], shadow["x"], shadow["y"])
    reach = 1.5 * shadow["blur"] + abs(shadow["spread"]) + max(abs(shadow["x"]), abs(shadow["y"])) + 1
    around = shapes.grown(shape["rect"], reach)
    blur = filters.blur(file, shape["rect"], shadow["blur"])
    return shapes.ring({"rect": around}, hole, {**colored("fill", shadow["color"]), "filter": blur})


def _is_one_shape(item: BoxItem, edge: list[SvgElement]) -> bool:
    """Return whether a box is one colour within a stroke that hides its edge. Editors then get one shape for both."""
    if len(edge) != 1 or len(item["backgrounds"]) != 1:
        return False
    layer, stroke = item["backgrounds"][0], edge[0]["attributes"]
    is_covered = stroke.get("fill") == "none" and not stroke.keys() & {"stroke-opacity", "stroke-dasharray"}
    return is_covered and layer["paint"]["kind"] == "solid" and layer["area"] == item["shape"]


def box(file: SvgFile, item: BoxItem) -> list[SvgElement]:
    """Return all that a box paints."""
    shape = item["shape"]
    sides = item.get("borders")
    outer = [_outer_shadow(file, shape, shadow) for shadow in item["shadows"] if not shadow["inset"]]
    if outer and not _is_opaque(item):
        outside = shapes.ring({"rect": shapes.grown(item["bounds"], 2)}, shape, {}, "clip-rule")
        outer = grouped(outer, {"clip-path": file.clip(outside)})
    layers = [part for layer in item["backgrounds"] for part in background(file, layer, item)]
    if any("blend" in layer for layer in item["backgrounds"]):
        layers = grouped(layers, {"style": "isolation:isolate"})
    padding = shapes.inset(shape, [side["width"] for side in sides]) if sides else shape
    inner = [_inner_shadow(file, padding, shadow) for shadow in item["shadows"] if shadow["inset"]]
    if inner:
        inner = grouped(inner, {"clip-path": file.clip(shapes.drawn(padding, {}))})
    edge = border(file, shape, sides) if sides else []
    if not inner and _is_one_shape(item, edge):
        edge[0]["attributes"] |= {name: value for name, value in layers[0]["attributes"].items() if "fill" in name}
        return [*outer, *edge]
    return [*outer, *layers, *inner, *edge]
