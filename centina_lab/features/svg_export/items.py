"""Turns the items of a display list into elements."""

from __future__ import annotations

from typing import cast

from centina_lab.features.display_list.model import (
    BoxItem,
    DisplayItem,
    DrawingItem,
    GroupItem,
    ImageItem,
    PathItem,
    PictureItem,
    SvgElement,
)
from centina_lab.features.svg_export import drawings, filters, images, shapes, texts
from centina_lab.features.svg_export.boxes import box
from centina_lab.features.svg_export.file import SvgFile, images_of
from centina_lab.features.svg_export.links import linked, text_links
from centina_lab.features.svg_export.markup import Attributes, element, grouped, numbers, placed, transform
from centina_lab.features.svg_export.paints import painted

_EFFECTS = ("transform", "clip", "mask", "opacity", "blend", "filters")
_SHOWN_BY_PICTURE = ("clip", "mask", "filters")
_UNREADABLE = "an image in this format"


def has_effects(group: GroupItem) -> bool:
    """Return whether a group changes how its items look."""
    return any(name in group for name in _EFFECTS)


def _effects(file: SvgFile, group: GroupItem) -> Attributes:
    effects: dict[str, str | float | None] = {"opacity": group.get("opacity")}
    area = group["bounds"]
    if "transform" in group:
        effects["transform"] = transform(group["transform"])
    if "filters" in group:
        effects["filter"] = filters.css_filter(file, area, group["filters"])
    if clip := group.get("clip"):
        if "d" in clip:
            shape = element("path", {"d": clip["d"], "clip-rule": "evenodd" if clip["evenOdd"] else None})  # type: ignore[typeddict-item]
        else:
            shape = shapes.drawn(clip, {})
        effects["clip-path"] = file.clip(shape)
    if "mask" in group:
        layers = [part for layer in group["mask"] for part in images.background(file, layer, group)]
        white = grouped(layers, {"filter": filters.whitening(file, area)})
        effects["mask"] = file.define(element("mask", {"maskUnits": "userSpaceOnUse", **placed(area)}, white))
    if "blend" in group:
        effects["style"] = f"mix-blend-mode:{group['blend']}"
    elif group.get("isolated"):
        effects["style"] = "isolation:isolate"
    return effects


def _names(file: SvgFile, group: GroupItem, around: int | None) -> Attributes:
    """Return the name of a node's outermost group, in the attributes that editors read."""
    layer = file.found["layers"][group["layer"]]
    if not layer["nodeId"] or group["layer"] == around:
        return {}
    id = file.new_id(layer["name"])
    names = {"id": id, "data-name": None if id == layer["name"] else layer["name"]}
    return (
        {**names, "role": "img", "aria-label": layer["label"]} if "label" in layer and layer["tag"] == "img" else names
    )


def _lacks_an_image(file: SvgFile, item: DisplayItem) -> bool:
    return any(file.addresses.get(index, "") is None for index in images_of(item))


def _path(file: SvgFile, item: PathItem) -> SvgElement:
    attributes = {"d": item["d"], "fill-rule": "evenodd" if item["evenOdd"] else None}
    line: Attributes = {}
    if stroke := item.get("stroke"):
        pattern = numbers(*stroke["dashes"]) or None
        line = {
            **painted(file, "stroke", stroke["paint"]),
            "stroke-width": stroke["width"],
            "stroke-dasharray": pattern,
        }
    return element("path", {**attributes, **painted(file, "fill", item.get("fill")), **line})


def _leaf(file: SvgFile, item: BoxItem | ImageItem | PathItem | DrawingItem | PictureItem) -> list[SvgElement]:
    if item["kind"] == "picture":
        return [file.picture(item)]
    if _lacks_an_image(file, item):
        return [file.picture(item, _UNREADABLE)]
    if item["kind"] == "box":
        return box(file, item)
    if item["kind"] == "drawing":
        return drawings.drawing(file, item["svg"], item, item["rect"], clips=item["clips"])
    if item["kind"] == "path":
        return [_path(file, item)]
    image = images.image_in(file, item["image"], item["rect"], item["clip"], item)
    sharp = {"image-rendering": "optimizeSpeed", "style": "image-rendering:pixelated"}
    return grouped(image, sharp if item["pixelated"] else {})


def written(file: SvgFile, items: list[DisplayItem], around: int | None = None) -> list[SvgElement]:
    """Return the elements of some items, which lie in a group of the layer `around`."""
    parts: list[SvgElement] = []
    for item in items:
        if item["kind"] == "text":
            parts += [*texts.paragraph(file, item), *text_links(file.found, item)]
            continue
        if item["kind"] != "group":
            parts += linked(file.found, item["layer"], _leaf(file, item))
            continue
        names = _names(file, item, around)
        if _lacks_an_image(file, item):
            outer = cast(GroupItem, {key: value for key, value in item.items() if key not in _SHOWN_BY_PICTURE})
            parts += grouped([file.picture(item, _UNREADABLE)], {**names, **_effects(file, outer)})
        else:
            parts += grouped(written(file, item["items"], item["layer"]), {**names, **_effects(file, item)})
    return parts
