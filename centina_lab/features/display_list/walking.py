"""Goes through a display list, and words the warnings about what had to become a picture."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from centina_lab.core.model.messages import MessageType, name_some
from centina_lab.features.display_list.model import Cause, DisplayItem, DisplayList, GroupItem, SvgElement

CAUSES: dict[Cause, str] = {
    "backdrop-filter": "a background blur",
    "background": "a conic gradient or another such background",
    "border-image": "a border image",
    "clip-path": "this kind of clip path",
    "control": "this kind of form control",
    "corner-shape": "shaped corners",
    "filter": "an SVG filter on a box",
    "foreign-object": "HTML or CSS effects inside a drawing",
    "mask": "this kind of mask",
    "math": "a MathML formula",
    "media": "a video or a sound",
    "missing-image": "an image that did not load",
    "shape": "a pattern, marker, mask or filter in a drawing",
    "text": "this kind of text effect or numbering",
    "transform": "perspective, a motion path, or zoom on a field or an image",
}

BECAME_PICTURE = MessageType(
    "became-picture",
    agent="{format} cannot hold {cause}, so that part of {layers} is a picture.",
    person="{format} cannot hold {cause}, so that part of {names} is a picture.",
)
IMAGE_MISSING = MessageType(
    "exported-image-missing",
    agent="The image of {layers} did not load, so the file has a picture of its placeholder.",
    person="The image of {names} did not load, so the file has a picture of its placeholder.",
)


def leaves(
    items: Sequence[DisplayItem], groups: tuple[GroupItem, ...] = ()
) -> Iterator[tuple[DisplayItem, tuple[GroupItem, ...]]]:
    """Yield each item that is no group, in paint order, with the groups around it from the outside in."""
    for item in items:
        if item["kind"] == "group":
            yield from leaves(item["items"], (*groups, item))
        else:
            yield item, groups


def elements(svg: SvgElement) -> Iterator[SvgElement]:
    """Yield an SVG element and all the elements in it."""
    yield svg
    for child in svg["children"]:
        if not isinstance(child, str):
            yield from elements(child)


def node_of(found: DisplayList, index: int) -> str:
    """Return the id of the node that a layer is, or is part of."""
    layer = found["layers"][index]
    if layer["nodeId"] is None and layer["parent"] is not None:
        return node_of(found, layer["parent"])
    return layer["nodeId"] or ""


def picture_warnings(found: DisplayList, pictured: Iterable[tuple[DisplayItem, str | None]], format: str) -> list[str]:
    """Return one warning for each cause, which names its layers. A `PictureItem` has a cause of its own."""
    by_cause: dict[str, dict[str, str]] = {}
    for item, given in pictured:
        cause = given or (CAUSES[item["cause"]] if item["kind"] == "picture" else "this paint")
        by_cause.setdefault(cause, {})[node_of(found, item["layer"])] = found["layers"][item["layer"]]["name"]
    warnings: list[str] = []
    for cause, names in by_cause.items():
        message = IMAGE_MISSING if cause == CAUSES["missing-image"] else BECAME_PICTURE
        layers = name_some((f"{name!r} ({id})" for id, name in names.items()), quotes="")
        first = next(iter(names))
        warnings.append(message(format=format, cause=cause, layers=layers, names=name_some(names.values()), id=first))
    return warnings
