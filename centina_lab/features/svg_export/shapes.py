"""Rounded rectangles as SVG shapes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import cast

from centina_lab.features.display_list.model import Area, Radii, RoundedRect, SvgElement
from centina_lab.features.svg_export.markup import Attributes, element, number, numbers, placed

_SQUARE: Radii = ((0, 0), (0, 0), (0, 0), (0, 0))


def grown(area: Area, by: float) -> Area:
    """Return a rectangle with each side moved out."""
    x, y, width, height = area
    return x - by, y - by, max(width + 2 * by, 0), max(height + 2 * by, 0)


def radii_of(shape: RoundedRect) -> Radii:
    """Return the radii of a shape, which are 0 if it has none."""
    return shape.get("radii", _SQUARE)


def _fitted(rect: Area, radii: Sequence[tuple[float, float]]) -> RoundedRect:
    a, b, c, d = corners = [(x, y) if x > 0 and y > 0 else (0, 0) for x, y in radii]
    across, down = max(a[0] + b[0], c[0] + d[0]), max(a[1] + d[1], b[1] + c[1])
    if not across:
        return {"rect": rect}
    scale = min(1, rect[2] / across, rect[3] / down)
    return {"rect": rect, "radii": cast(Radii, tuple((x * scale, y * scale) for x, y in corners))}


def inset(shape: RoundedRect, widths: Sequence[float]) -> RoundedRect:
    """Move the top, right, bottom and left sides of a shape in. Its corners keep their centres."""
    top, right, bottom, left = widths
    x, y, width, height = shape["rect"]
    rect = x + left, y + top, max(width - left - right, 0), max(height - top - bottom, 0)
    moves = (left, top), (right, top), (right, bottom), (left, bottom)
    radii = [(rx - dx, ry - dy) if rx else (0, 0) for (rx, ry), (dx, dy) in zip(radii_of(shape), moves, strict=True)]
    return _fitted(rect, radii)


def spread(shape: RoundedRect, by: float, dx: float, dy: float) -> RoundedRect:
    """Return the shape of a shadow. A small radius grows less than the spread, so a sharp corner stays sharp."""

    def larger(radius: float) -> float:
        return radius + by * (1 + (radius / by - 1) ** 3) if radius < by else radius + by

    x, y, width, height = grown(shape["rect"], by)
    radii = [(larger(rx), larger(ry)) if rx else (0, 0) for rx, ry in radii_of(shape)]
    return _fitted((x + dx, y + dy, width, height), radii)


def outline(shape: RoundedRect) -> str:
    """Return the path around a shape, clockwise from the end of its top left corner."""
    x, y, width, height = shape["rect"]
    a, b, c, d = radii_of(shape)

    def arc(radius: tuple[float, float], *to: float) -> str:
        return f"A{numbers(*radius)} 0 0 1 {numbers(*to)}" if radius[0] else ""

    right, bottom = x + width, y + height
    return (
        f"M{numbers(x + a[0], y)}H{number(right - b[0])}{arc(b, right, y + b[1])}"
        f"V{number(bottom - c[1])}{arc(c, right - c[0], bottom)}"
        f"H{number(x + d[0])}{arc(d, x, bottom - d[1])}V{number(y + a[1])}{arc(a, x + a[0], y)}Z"
    )


def drawn(shape: RoundedRect, attributes: Attributes) -> SvgElement:
    """Return a shape as a `rect` if its corners are alike, so that an editor offers its radius, and else as a path."""
    first, *others = (numbers(*radius) for radius in radii_of(shape))
    if any(other != first for other in others):
        return element("path", {"d": outline(shape), **attributes})
    rx, ry = first.split()
    corners = {"rx": None if rx == "0" else rx, "ry": None if ry == rx else ry}
    return element("rect", {**placed(shape["rect"]), **corners, **attributes})


def ring(outer: RoundedRect, inner: RoundedRect, attributes: Attributes, rule: str = "fill-rule") -> SvgElement:
    """Return what lies between two shapes."""
    return element("path", {"d": outline(outer) + outline(inner), rule: "evenodd", **attributes})
