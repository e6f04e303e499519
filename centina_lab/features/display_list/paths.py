"""Rewrites any SVG path with only the commands that every format has."""

from __future__ import annotations

from fontTools.pens.basePen import BasePen
from fontTools.pens.transformPen import TransformPen
from fontTools.svgLib.path import parse_path

from centina_lab.features.display_list.model import Matrix, Point


class _CubicPen(BasePen):  # type: ignore[misc]
    """Writes M, L, C and Z. Its base class turns quadratic curves into cubic ones."""

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []

    def _write(self, command: str, *points: Point) -> None:
        self.parts += [command, *(f"{value:.3f}" for point in points for value in point)]

    def _moveTo(self, point: Point) -> None:
        self._write("M", point)

    def _lineTo(self, point: Point) -> None:
        self._write("L", point)

    def _curveToOne(self, *points: Point) -> None:
        self._write("C", *points)

    def _closePath(self) -> None:
        self._write("Z")


def plain_path(d: str, matrix: Matrix) -> str:
    """Return a path with a transform applied, in absolute M, L, C and Z."""
    pen = _CubicPen()
    parse_path(d, TransformPen(pen, matrix))
    return " ".join(pen.parts)
