"""Images, and the layers of backgrounds and masks."""

from __future__ import annotations

from centina_lab.features.display_list.model import Area, BackgroundLayer, DisplayItem, RoundedRect, SvgElement
from centina_lab.features.svg_export import drawings, shapes
from centina_lab.features.svg_export.file import SvgFile
from centina_lab.features.svg_export.markup import element, grouped, placed, transform
from centina_lab.features.svg_export.paints import painted


def _image(file: SvgFile, index: int, rect: Area, item: DisplayItem) -> list[SvgElement]:
    """Return an image that is stretched over a rectangle. One that is used several times is embedded once."""
    image = file.found["images"][index]
    if "svg" in image:
        return drawings.drawing(file, image["svg"], item, rect, clips=True)
    x, y, width, height = rect
    stretched = {"preserveAspectRatio": "none", "href": file.addresses[index]}
    if file.image_uses[index] == 1:
        return [element("image", {**placed(rect), **stretched})]
    if index not in file.shared_images:
        whole = element("image", {"width": image["width"], "height": image["height"], **stretched})
        file.shared_images[index] = file.define(whole).removeprefix("url(").removesuffix(")")
    move = transform((width / image["width"], 0, 0, height / image["height"], x, y))
    return [element("use", {"href": file.shared_images[index], "transform": move})]


def _within(file: SvgFile, content: list[SvgElement], area: Area, clip: RoundedRect) -> list[SvgElement]:
    """Clip what covers an area, unless that cuts nothing off."""
    (x, y, width, height), (left, top, room_across, room_down) = area, clip["rect"]
    fits = x >= left and y >= top and x + width <= left + room_across and y + height <= top + room_down
    return (
        content if fits and "radii" not in clip else grouped(content, {"clip-path": file.clip(shapes.drawn(clip, {}))})
    )


def image_in(file: SvgFile, index: int, rect: Area, clip: RoundedRect, item: DisplayItem) -> list[SvgElement]:
    """Return the part of an image that shows within a shape."""
    return _within(file, _image(file, index, rect, item), rect, clip)


def background(file: SvgFile, layer: BackgroundLayer, item: DisplayItem) -> list[SvgElement]:
    """Return one layer of a background or a mask."""
    paint, area = layer["paint"], layer["area"]
    tile = layer.get("tile")
    if paint["kind"] == "image" and not tile:
        content = image_in(file, paint["image"], paint["rect"], area, item)
    else:
        fill = painted(file, "fill", paint)
        if tile:
            if paint["kind"] == "image":
                once = _image(file, paint["image"], tile, item)
            else:
                once = [element("rect", {**placed(tile), **fill})]
            moved = grouped(once, {"transform": transform((1, 0, 0, 1, -tile[0], -tile[1]))})
            fill = {"fill": file.define(element("pattern", {"patternUnits": "userSpaceOnUse", **placed(tile)}, moved))}
        extent = layer.get("extent")
        part = extent and _within(file, [element("rect", {**placed(extent), **fill})], extent, area)
        content = part or [shapes.drawn(area, fill)]
    return grouped(content, {"style": f"mix-blend-mode:{layer['blend']}" if "blend" in layer else None})
