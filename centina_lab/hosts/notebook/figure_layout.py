"""Lays a copy of a Matplotlib figure out for a size, so that nothing of it is cut off."""

from __future__ import annotations

import warnings
from typing import Any

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.layout_engine import ConstrainedLayoutEngine, PlaceHolderLayoutEngine, TightLayoutEngine

from centina_lab.features.charts.source import Size

PIXELS_PER_INCH = 96
_TOLERANCE = 0.02
"""In inches."""
_MAX_RESERVED = 0.5


def lay_out(figure: Any, size: Size | None) -> None:
    """Give a figure a size, and settle its layout and its ticks."""
    FigureCanvasAgg(figure)
    own = figure.get_size_inches()
    wanted = own if size is None else [side / PIXELS_PER_INCH for side in size]
    is_resized = any(abs(a - b) > _TOLERANCE for a, b in zip(own, wanted, strict=True))
    # The tight layout knows nothing of a figure's own legends, so it is done here like none.
    engine = figure.get_layout_engine()
    has_engine = engine is not None and not isinstance(engine, TightLayoutEngine | PlaceHolderLayoutEngine)
    with warnings.catch_warnings():
        # They are about Matplotlib's fonts, which the canvas does not use, and about layouts that it gives up on.
        warnings.simplefilter("ignore", UserWarning)
        figure.draw_without_rendering()
        is_constrained = isinstance(engine, ConstrainedLayoutEngine)
        needs_layout = (is_resized and not has_engine) or ((is_constrained or not has_engine) and _overflows(figure))
        bystanders = _bystanders(figure) if needs_layout else []
        if is_resized:
            figure.set_size_inches(wanted, forward=False)
        if needs_layout:
            _make_room(figure, bystanders)
        if is_resized or needs_layout:
            figure.draw_without_rendering()
    figure.set_layout_engine("none")


def _overflows(figure: Any) -> bool:
    """Say whether something lies outside the figure. A notebook shows it all the same, as it widens the picture."""
    box = figure.get_tightbbox()
    width, height = figure.get_size_inches()
    return bool(max(-box.x0, -box.y0, box.x1 - width, box.y1 - height) > _TOLERANCE)


def _bystanders(figure: Any) -> list[tuple[Any, str]]:
    """List the figure's own legends and texts that lie beside all of its plots, each with its side."""
    plots = [axes.get_window_extent() for axes in figure.axes]
    titles = [getattr(figure, name, None) for name in ("_suptitle", "_supxlabel", "_supylabel")]
    found = []
    for artist in (*figure.legends, *figure.texts) if plots else ():
        box = artist.get_window_extent()
        x, y = (box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2
        sides = {
            "right": all(x > plot.x1 for plot in plots),
            "left": all(x < plot.x0 for plot in plots),
            "bottom": all(y < plot.y0 for plot in plots),
            "top": all(y > plot.y1 for plot in plots),
        }
        is_beside = [side for side, holds in sides.items() if holds]
        if is_beside and artist not in titles:
            found.append((artist, is_beside[-1]))
    return found


def _make_room(figure: Any, bystanders: list[tuple[Any, str]]) -> None:
    room = {"left": 0.0, "bottom": 0.0, "right": 0.0, "top": 0.0}
    for artist, side in bystanders:
        if artist in figure.legends:
            artist.set_bbox_to_anchor(None)
            artist.set_loc({"top": "upper center", "bottom": "lower center"}.get(side, f"center {side}"))
        box = artist.get_window_extent().transformed(figure.transFigure.inverted())
        reach = {"left": box.x1, "bottom": box.y1, "right": 1 - box.x0, "top": 1 - box.y0}[side]
        room[side] = max(room[side], min(reach, _MAX_RESERVED))
    left, bottom, right, top = room.values()
    engine = figure.get_layout_engine()
    if isinstance(engine, ConstrainedLayoutEngine):
        engine.set(rect=(left, bottom, 1 - left - right, 1 - bottom - top))
    else:
        figure.tight_layout(rect=(left, bottom, 1 - right, 1 - top))
