"""Names the parts of a Matplotlib figure, and gives them keys that hold from one drawing to the next."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from matplotlib.collections import PolyCollection, QuadMesh
from matplotlib.colors import to_hex
from matplotlib.container import BarContainer
from matplotlib.dates import AutoDateFormatter, DateFormatter
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, Wedge
from matplotlib.ticker import ScalarFormatter

_CORNERS_OF_A_BAR = 5


class Part(NamedTuple):
    """What the layer of an artist is called, and what it is."""

    name: str = ""
    key: str = ""
    role: str = ""
    marks: tuple[str, ...] = ()
    """For a collection of bars, the category of each."""


def series_of(axes: Any) -> list[Any]:
    """List the artists that show data."""
    return [*axes.lines, *axes.collections, *axes.patches, *axes.images]


def parts_of(figure: Any) -> dict[Any, Part]:
    """Describe the artists of a figure that has been laid out."""
    parts = {figure.patch: Part("figure background", role="background")}
    legends = [*figure.legends, *filter(None, (axes.get_legend() for axes in figure.axes))]
    names: dict[str | None, str] = {}
    for legend in legends:
        parts[legend.get_frame()] = Part("legend background", role="legend")
        for handle, text in zip(legend.legend_handles, legend.get_texts(), strict=False):
            names.setdefault(_color_of(handle), text.get_text())
            parts[text] = Part(key=f"entry:{text.get_text()}")
            parts[handle] = Part("swatch", f"swatch:{text.get_text()}", "series")
    names.pop(None, None)
    for number, axes in enumerate(figure.axes):
        parts.update(_frame_parts(axes, number))
        parts.update(_series_parts(axes, number, names))
    if figure.get_suptitle():
        parts[figure._suptitle] = Part("figure title")
    return parts


def _frame_parts(axes: Any, number: int) -> Iterator[tuple[Any, Part]]:
    yield axes.patch, Part("plot background", role="background")
    for title in (axes.title, axes._left_title, axes._right_title):
        yield title, Part("title")
    for side, spine in axes.spines.items():
        yield spine, Part(f"{side} spine")
    for letter, axis in (("x", axes.xaxis), ("y", axes.yaxis)):
        yield axis, Part(f"{letter} axis")
        yield axis.label, Part(f"{letter} label")
        for sort, ticks, categories in (("tick", axis.majorTicks, _ticks_of(axis)), ("minor", axis.minorTicks, {})):
            for tick in ticks:
                yield (
                    tick,
                    Part(f"{letter}tick", f"{letter}{sort}:{number}/{_category(categories, tick.get_loc() or 0)}"),
                )
                yield tick.gridline, Part("grid line", role="grid")
    # On a heat map their colours were chosen to be read on the cells.
    has_cells = axes.images or any(isinstance(each, QuadMesh) for each in axes.collections)
    for text in axes.texts:
        yield text, Part(role="fixed" if has_cells else "series")


def _series_parts(axes: Any, number: int, names: dict[Any, str]) -> Iterator[tuple[Any, Part]]:
    for artist in series_of(axes):
        label = _label_of(artist) or names.get(_color_of(artist), "")
        has_scale = isinstance(artist, QuadMesh) or getattr(artist, "get_array", lambda: None)() is not None
        role = "fixed" if has_scale else "series"
        if isinstance(artist, Wedge) and label:
            yield artist, Part(f"Slice: {label}", f"mark:{number}/{label}", role)
        elif isinstance(artist, Patch):
            yield artist, Part(role=role)
        else:
            yield artist, Part(label, label and f"series:{number}/{label}", role, _categories_of(axes, artist))
    bar_series = [each for each in axes.containers if isinstance(each, BarContainer) and len(each)]
    for position, bars in enumerate(bar_series):
        has_groups = len(bar_series) > 1 or len({_color_of(bar) for bar in bars}) > 1
        is_upright = bars.orientation != "horizontal"
        ticks = _ticks_of(axes.xaxis if is_upright else axes.yaxis)
        for bar in bars:
            series = _label_of(bars) or (names.get(_color_of(bar), "") if has_groups else "")
            category = _category(ticks, bar.get_center()[0 if is_upright else 1])
            name = " · ".join(dict.fromkeys(filter(None, (series, category))))
            # One series for each category is a way to colour bars, and its number says nothing.
            key = f"mark:{number}/{series or (position if len(bars) > 1 else 0)}/{category}"
            yield bar, Part(f"Bar: {name}", key, "series")


def _categories_of(axes: Any, artist: Any) -> tuple[str, ...]:
    """Name the bars that plotnine draws as one collection."""
    paths: Any = artist.get_paths() if isinstance(artist, PolyCollection) else []
    if not paths or any(len(path) != _CORNERS_OF_A_BAR for path in paths) or artist.get_rasterized():
        return ()
    side = int(_is_categorical(axes.yaxis) and not _is_categorical(axes.xaxis))
    ticks = _ticks_of((axes.xaxis, axes.yaxis)[side])
    return tuple(_category(ticks, path.vertices[:4, side].mean()) for path in paths)


def _is_categorical(axis: Any) -> bool:
    """Say whether an axis has one tick for each of some categories."""
    positions = axis.get_majorticklocs()
    is_numeric = isinstance(axis.get_major_formatter(), ScalarFormatter | DateFormatter | AutoDateFormatter)
    return not is_numeric and all(after - before == 1 for before, after in pairwise(positions))


def _ticks_of(axis: Any) -> dict[float, str]:
    """Give the categories of an axis by their positions."""
    if not _is_categorical(axis):
        return {}
    positions = axis.get_majorticklocs()
    return dict(zip(map(round, positions), axis.get_major_formatter().format_ticks(positions), strict=True))


def _category(ticks: dict[float, str], position: float) -> str:
    named = ticks.get(round(position)) if math.isfinite(position) else None
    return named or f"{position:.9g}"


def _label_of(artist: Any) -> str:
    label = str(artist.get_label() or "")
    return "" if label.startswith("_") else label


def _color_of(artist: Any) -> str | None:
    """Give an artist's colour, if it has only one."""
    if isinstance(artist, Line2D):
        return to_hex(artist.get_color())
    colors = artist.get_facecolor() if hasattr(artist, "get_facecolor") else ()
    if isinstance(colors, tuple):
        return to_hex(colors) if colors else None
    return to_hex(colors[0]) if len(colors) and (colors == colors[0]).all() else None
