"""Cuts shapes to the boxes that clip them, since nothing in PowerPoint clips."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, cast

from centina_lab.features.display_list.model import Area, PathClip, Point, RoundedRect
from centina_lab.features.display_list.paths import plain_path
from centina_lab.features.powerpoint.geometry import (
    SQUARE,
    Affine,
    Contour,
    Path,
    around,
    corners,
    cross,
    overlap,
    parse_path,
    rounded_path,
    signed_area,
    transformed,
)

_SLACK = 0.4
"""So little may stand out of a clip that it is not cut."""
_TINY = 1e-6


class Clip(NamedTuple):
    """The region that a layer lets its content show in."""

    path: Path
    polygon: list[complex] | None
    """Its corners, clockwise, if it is convex."""
    bounds: Area
    shape: RoundedRect | None = None

    @classmethod
    def of(cls, clip: RoundedRect | PathClip) -> Clip:
        """Make one from the clip of a group."""
        outline = clip.get("d")
        if isinstance(outline, str):
            return cls.along(parse_path(plain_path(outline, (1, 0, 0, 1, 0, 0))))
        shape = cast(RoundedRect, clip)
        return cls.along(rounded_path(shape))._replace(shape=shape)

    @classmethod
    def along(cls, path: Path) -> Clip:
        """Make one from its outline."""
        points = [point for contour in path for point in contour.points()]
        return cls(path, _convex(path), around(points or [0j]))

    def moved(self, matrix: Affine) -> Clip:
        """Return the same region in another space."""
        return Clip.along(transformed(self.path, matrix))

    def holds(self, points: Sequence[complex]) -> bool:
        """Whether all the points are known to be inside."""
        return self.polygon is not None and all(
            cross(way, point - start) >= -_SLACK for start, way in _edges(self.polygon) for point in points
        )


def clip_rounded(shape: RoundedRect, clips: Sequence[Clip]) -> RoundedRect | Path:
    """Return what shows of a rounded rectangle: as one again where it can be, or else as a path, which may be empty."""
    for index, clip in enumerate(clips):
        if clip.holds(rounded_path(shape)[0].points()):
            continue
        shared = clip.shape and _shared_part(shape, clip)
        if not shared:
            return clip_area(rounded_path(shape), clips[index:])
        shape = shared
    return shape


def _shared_part(shape: RoundedRect, clip: Clip) -> RoundedRect | None:
    assert clip.shape
    rect = overlap(shape["rect"], clip.shape["rect"])
    if rect is None:
        return None
    both = shape, clip.shape

    def radius(corner: int) -> Point:
        there = (each for each in both if abs(corners(each["rect"])[corner] - corners(rect)[corner]) < _SLACK)
        return max((each.get("radii", SQUARE)[corner] for each in there), key=sum, default=(0, 0))

    a, b, c, d = map(radius, range(4))
    fits = max(a[0] + b[0], c[0] + d[0]) <= rect[2] + _SLACK and max(a[1] + d[1], b[1] + c[1]) <= rect[3] + _SLACK
    shared: RoundedRect = {"rect": rect, "radii": (a, b, c, d)}
    points = rounded_path(shared)[0].points()
    return shared if fits and clip.holds(points) and Clip.of(shape).holds(points) else None


def clip_area(path: Path, clips: Sequence[Clip]) -> Path:
    """Return what shows of a filled path, which is the path itself if all of it does.

    Of a clip that is not convex only its bounds count, unless the path is convex.
    """
    for clip in clips:
        if clip.holds([point for contour in path for point in contour.points()]):
            continue
        own = None if clip.polygon else _convex(path)
        subject, window = (clip.path, own) if own else (path, clip.polygon or corners(clip.bounds))
        if own and all(map(Clip.along(path).holds, (contour.points() for contour in subject))):
            path = subject
            continue
        parts = (_cut_polygon(contour.points(), window) for contour in subject)
        path = [Contour.through(points) for points in parts if abs(signed_area(points)) > _TINY]
    return path


def clip_line(path: Path, clips: Sequence[Clip]) -> Path:
    """Return what shows of a stroked path, which is the path itself if all of it does."""
    for clip in clips:
        if not clip.holds([point for contour in path for point in contour.points()]):
            window = clip.polygon or corners(clip.bounds)
            path = [part for contour in path for part in _cut_line(contour, window)]
    return path


def _convex(path: Path) -> list[complex] | None:
    if len(path) != 1:
        return None
    points = path[0].points()
    if abs(signed_area(points)) < _TINY:
        return None
    if signed_area(points) < 0:
        points.reverse()
    ways = [way for _, way in _edges(points)]
    return points if all(cross(a, b) > -0.01 for a, b in pairwise([*ways, *ways[:1]])) else None


def _edges(polygon: list[complex]) -> Iterator[tuple[complex, complex]]:
    """Yield the start and the direction of each edge."""
    for start, end in pairwise([*polygon, polygon[0]]):
        if abs(end - start) > 0.01:
            yield start, (end - start) / abs(end - start)


def _cut_polygon(points: list[complex], window: list[complex]) -> list[complex]:
    """Clip by the method of Sutherland and Hodgman."""
    for start, way in _edges(window):
        kept = []
        for here, there in pairwise([*points, *points[:1]]):
            depth_here, depth_there = cross(way, here - start), cross(way, there - start)
            if depth_here >= 0:
                kept.append(here)
            if (depth_here >= 0) != (depth_there >= 0):
                kept.append(here + (there - here) * depth_here / (depth_here - depth_there))
        points = kept
    return points


def _cut_line(contour: Contour, window: list[complex]) -> list[Contour]:
    points = contour.points() + ([contour.start] if contour.closed else [])
    edges = list(_edges(window))
    parts: list[list[complex]] = []
    for here, there in pairwise(points):
        enter, leave = 0.0, 1.0
        for start, way in edges:
            depth_here, depth_there = (cross(way, each - start) + _SLACK for each in (here, there))
            if depth_here < 0 and depth_there < 0:
                leave = -1
            elif depth_here < 0:
                enter = max(enter, depth_here / (depth_here - depth_there))
            elif depth_there < 0:
                leave = min(leave, depth_here / (depth_here - depth_there))
        if enter >= leave:
            continue
        first, last = (here + (there - here) * share for share in (enter, leave))
        if parts and abs(parts[-1][-1] - first) < _TINY:
            parts[-1].append(last)
        else:
            parts.append([first, last])
    return [Contour.through(part, closed=False) for part in parts]
