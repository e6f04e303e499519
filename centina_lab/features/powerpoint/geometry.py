"""Transforms, paths and rectangles. Points are complex numbers, with y as the imaginary part."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from typing import NamedTuple

from centina_lab.features.display_list.model import Area, Matrix, Radii, RoundedRect

SQUARE: Radii = ((0, 0), (0, 0), (0, 0), (0, 0))
CURVE_STEPS = 8
"""How many straight lines stand for a curve."""
_KAPPA = 0.5523
"""Where the control points of a cubic curve lie when it is a quarter of a circle."""
_EXACT = 0.002


class Affine(NamedTuple):
    """A transform: where a step across and a step down lead, and where the origin goes."""

    across: complex = 1
    down: complex = 1j
    shift: complex = 0

    @classmethod
    def of(cls, matrix: Matrix) -> Affine:
        """Make one from the six numbers of CSS."""
        return cls(complex(*matrix[:2]), complex(*matrix[2:4]), complex(*matrix[4:]))

    def __call__(self, point: complex) -> complex:
        return self.vector(point) + self.shift

    def apply(self, points: Iterable[complex]) -> list[complex]:
        """Transform several points."""
        return [self(point) for point in points]

    def vector(self, step: complex) -> complex:
        """Transform a direction, which no shift changes."""
        return self.across * step.real + self.down * step.imag

    def then(self, outer: Affine) -> Affine:
        """Return the transform that applies this one first."""
        return Affine(outer.vector(self.across), outer.vector(self.down), outer(self.shift))

    def inverse(self) -> Affine:
        """Return the transform that undoes this one."""
        across = complex(self.down.imag, -self.across.imag) / self.determinant
        down = complex(-self.down.real, self.across.real) / self.determinant
        return Affine(across, down, -Affine(across, down).vector(self.shift))

    @property
    def determinant(self) -> float:
        """How much areas grow. It is negative for a mirror image."""
        return cross(self.across, self.down)

    @property
    def scale(self) -> float:
        """How much lengths grow, on average."""
        return math.sqrt(abs(self.determinant))

    @property
    def is_skewed(self) -> bool:
        """Whether right angles are lost."""
        return abs((self.across.conjugate() * self.down).real) > _EXACT * abs(self.determinant)

    @property
    def keeps_shape(self) -> bool:
        """Whether it only moves, turns and scales evenly."""
        return abs(self.across * 1j - self.down) < 10 * _EXACT * abs(self.across)

    @property
    def is_upright(self) -> bool:
        """Whether it only moves and scales evenly."""
        return self.keeps_shape and abs(self.across.imag) < _EXACT * self.across.real


class Contour(NamedTuple):
    """A connected part of a path. A segment is the end of a line, or the three further points of a cubic curve."""

    start: complex
    segments: list[tuple[complex, ...]]
    closed: bool

    @classmethod
    def through(cls, points: list[complex], closed: bool = True) -> Contour:
        """Make one of straight lines."""
        return cls(points[0], [(point,) for point in points[1:]], closed)

    def points(self) -> list[complex]:
        """Return the corners of straight lines that follow the contour."""
        points = [self.start]
        for segment in self.segments:
            if len(segment) == 3:
                a, (b, c, d) = points[-1], segment
                shares = (step / CURVE_STEPS for step in range(1, CURVE_STEPS))
                points += [a * (1 - t) ** 3 + 3 * (b * (1 - t) + c * t) * t * (1 - t) + d * t**3 for t in shares]
            points.append(segment[-1])
        return points


Path = list[Contour]


def cross(a: complex, b: complex) -> float:
    """Return the cross product, which is positive when `b` points clockwise of `a` on screen."""
    return a.real * b.imag - a.imag * b.real


def signed_area(points: list[complex]) -> float:
    """Return the area of a polygon, which is negative when it runs anticlockwise."""
    return sum(map(cross, points, [*points[1:], *points[:1]])) / 2


def parse_path(data: str) -> Path:
    """Read a path of the display list."""
    path: Path = []
    for command, text in re.findall(r"([MLCZ])([^MLCZ]*)", data):
        numbers = [float(each) for each in text.split()]
        points = tuple(map(complex, numbers[::2], numbers[1::2]))
        if command == "M":
            path.append(Contour(points[0], [], False))
        elif command == "Z":
            path[-1] = path[-1]._replace(closed=True)
        elif path[-1].closed:
            path.append(Contour(path[-1].start, [points], False))
        else:
            path[-1].segments.append(points)
    return [contour for contour in path if contour.segments]


def transformed(path: Path, matrix: Affine) -> Path:
    """Return a path with every point transformed."""
    return [
        Contour(matrix(start), [tuple(matrix.apply(segment)) for segment in segments], closed)
        for start, segments, closed in path
    ]


def corners(rect: Area) -> list[complex]:
    """Return the corners of a rectangle, clockwise from the top left."""
    x, y, width, height = rect
    return [complex(x, y), complex(x + width, y), complex(x + width, y + height), complex(x, y + height)]


def centre(rect: Area) -> complex:
    """Return the middle of a rectangle."""
    return complex(rect[0] + rect[2] / 2, rect[1] + rect[3] / 2)


def around(points: Iterable[complex]) -> Area:
    """Return the smallest rectangle that holds the points."""
    xs, ys = zip(*((point.real, point.imag) for point in points), strict=True)
    return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)


def path_bounds(path: Path) -> Area:
    """Return the smallest rectangle that holds a path."""
    return around(point for contour in path for point in contour.points())


def overlap(a: Area, b: Area) -> Area | None:
    """Return what two rectangles share, if it has an area."""
    x, y = max(a[0], b[0]), max(a[1], b[1])
    width = min(a[0] + a[2], b[0] + b[2]) - x
    height = min(a[1] + a[3], b[1] + b[3]) - y
    return (x, y, width, height) if width > 0 and height > 0 else None


def holds(outer: Area, inner: Area, slack: float = 0.5) -> bool:
    """Whether one rectangle lies within another."""
    return all(
        inner[axis] >= outer[axis] - slack and inner[axis] + inner[axis + 2] <= outer[axis] + outer[axis + 2] + slack
        for axis in (0, 1)
    )


def inset(shape: RoundedRect, top: float, right: float, bottom: float, left: float) -> RoundedRect:
    """Return a rounded rectangle with its sides moved inward, as the inner edge of a border is."""
    x, y, width, height = shape["rect"]
    steps = (left, top), (right, top), (right, bottom), (left, bottom)
    a, b, c, d = (
        (max(rx - dx, 0), max(ry - dy, 0)) if rx and ry else (0, 0)
        for (rx, ry), (dx, dy) in zip(shape.get("radii", SQUARE), steps, strict=True)
    )
    rect = x + left, y + top, max(width - left - right, 0), max(height - top - bottom, 0)
    return {"rect": rect, "radii": (a, b, c, d)}


def corner_curves(shape: RoundedRect) -> list[Contour]:
    """Return each corner of a rounded rectangle as a curve, clockwise from the top left."""
    curves = []
    arrivals = -1j, 1, 1j, -1
    for corner, (rx, ry), arrival in zip(corners(shape["rect"]), shape.get("radii", SQUARE), arrivals, strict=True):
        size = Affine(rx, ry * 1j) if rx and ry else Affine(0, 0)
        start, end = corner - size(arrival), corner + size(arrival * 1j)
        curve = start + (corner - start) * _KAPPA, end + (corner - end) * _KAPPA, end
        curves.append(Contour(start, [curve], False))
    return curves


def rounded_path(shape: RoundedRect) -> Path:
    """Return the outline of a rounded rectangle."""
    segments: list[tuple[complex, ...]] = []
    for start, [curve], _ in corner_curves(shape):
        segments += [(start,)] if start == curve[-1] else [(start,), curve]
    return [Contour(segments[0][0], segments[1:], True)]
