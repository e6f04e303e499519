"""Flattens a display list, since PowerPoint's groups have no opacity, clip or effect of their own."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from centina_lab.features.display_list.model import Area, CastShadow, DisplayItem, DisplayList, DrawingItem, GroupItem
from centina_lab.features.display_list.walking import leaves
from centina_lab.features.powerpoint.convert.clipping import Clip
from centina_lab.features.powerpoint.geometry import Affine, around, corners, overlap

MAX_DRAWING_SHAPES = 5000
"""A drawing with more parts than this would make PowerPoint slow."""
_MAX_PICTURED_SHARE = 0.5
"""A layer that has words and covers more of the slide than this loses its effect, so that it stays editable."""


class Setting(NamedTuple):
    """What the groups around an item do to it. `clips` are in the item's own space."""

    matrix: Affine
    opacity: float = 1
    clips: tuple[Clip, ...] = ()
    shadow: CastShadow | None = None
    in_drawing: bool = False
    edge: tuple[Clip, ...] = ()
    """The frame's own clip. Shapes are not cut to it, since the edge of the slide hides the same."""


@dataclass(eq=False)
class Leaf:
    """An item that is not taken apart further."""

    item: DisplayItem
    setting: Setting
    cause: str | None = None
    """Why it has to become a picture."""

    @property
    def layer(self) -> int:
        """The index of its layer."""
        return self.item["layer"]

    @cached_property
    def bounds(self) -> Area:
        """Where it paints on the slide."""
        return around(self.setting.matrix.apply(corners(self.item["bounds"])))


@dataclass
class Losses:
    """What a slide could not keep as the canvas has it."""

    pictured: list[tuple[DisplayItem, str | None]] = field(default_factory=list)
    """The items that became pictures, each with the cause."""
    simplified: list[tuple[int, str]] = field(default_factory=list)
    """Layers, each with what it lost."""
    cut: list[int] = field(default_factory=list)
    """The layers whose hidden words were left out."""


class Flattener:
    """Walks the groups of one display list."""

    def __init__(self, found: DisplayList, losses: Losses) -> None:
        self._found = found
        self._losses = losses

    def leaves(self, items: list[DisplayItem], setting: Setting) -> Iterator[Leaf]:
        """Yield what some items paint, from the bottom up."""
        for item in items:
            if item["kind"] == "group":
                yield from self._group(item, setting)
            elif item["kind"] == "drawing":
                yield from self._drawing(item, setting)
            else:
                yield Leaf(item, setting)

    def _drawing(self, drawing: DrawingItem, setting: Setting) -> Iterator[Leaf]:
        if sum(1 for _ in leaves(drawing.get("items", []))) > MAX_DRAWING_SHAPES:
            yield Leaf(drawing, setting, f"more than {MAX_DRAWING_SHAPES:,} shapes")
        else:
            yield from self.leaves(drawing.get("items", []), setting._replace(in_drawing=True))

    def _group(self, group: GroupItem, setting: Setting) -> Iterator[Leaf]:
        if "transform" in group:
            matrix = Affine.of(group["transform"])
            if matrix.scale < 1e-6:
                return
            clips = tuple(clip.moved(matrix.inverse()) for clip in setting.clips)
            setting = setting._replace(matrix=matrix.then(setting.matrix), clips=clips, edge=())
        setting = setting._replace(opacity=setting.opacity * group.get("opacity", 1))
        if not setting.opacity:
            return
        clip = Clip.of(group["clip"]) if "clip" in group else None
        if clip and clip.shape and not (group["layer"] or setting.in_drawing):
            setting, clip = setting._replace(edge=(clip,)), None
        shadow = _plain_shadow(group)
        cause = _effect_of(group, clip, shadow)
        if cause and not self._must_stay_editable(group):
            yield Leaf(group, setting, cause)
            return
        if cause:
            self._losses.simplified.append((group["layer"], cause))
        if clip:
            setting = setting._replace(clips=(*setting.clips, clip))
        yield from self.leaves(group["items"], setting._replace(shadow=shadow or setting.shadow))

    def _must_stay_editable(self, group: GroupItem) -> bool:
        width, height = self._found["width"], self._found["height"]
        _, _, shown_width, shown_height = overlap(group["bounds"], (0, 0, width, height)) or (0, 0, 0, 0)
        is_large = shown_width * shown_height > width * height * _MAX_PICTURED_SHARE
        return is_large and any(item["kind"] == "text" for item, _ in leaves(group["items"]))


def _plain_shadow(group: GroupItem) -> CastShadow | None:
    """Return the drop shadow of a group that has no other filter and paints one thing, which can take it over."""
    filters = group.get("filters", [])
    if len(filters) != 1 or "shadow" not in filters[0]:
        return None
    items = [item for item, _ in leaves(group["items"])]
    if len(items) == 1 and items[0]["kind"] == "drawing":
        items = [item for item, _ in leaves(items[0].get("items", []))]
    return filters[0]["shadow"] if len(items) == 1 else None


def _effect_of(group: GroupItem, clip: Clip | None, shadow: CastShadow | None) -> str | None:
    if group.get("mask"):
        return "a mask"
    if group.get("filters") and not shadow:
        return "a blur" if all(step["name"] == "blur" for step in group["filters"]) else "a filter"
    if group.get("blend", "normal") != "normal":
        return "a blend mode"
    is_intricate = clip is not None and clip.polygon is None and clip.bounds[2] * clip.bounds[3] > 0
    if is_intricate and any(item["kind"] in ("path", "drawing") for item, _ in leaves(group["items"])):
        return "a clip path"
    return None
