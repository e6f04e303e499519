"""Has Matplotlib draw a figure's dense marks as a picture."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

import numpy
from matplotlib.collections import Collection, QuadMesh
from matplotlib.colors import to_rgb, to_rgba_array
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from centina_lab.features.charts.source import MAX_MARKS, MAX_VERTICES
from centina_lab.hosts.notebook.figure_parts import series_of


def rasterize_dense(figure: Any) -> int:
    """Mark the largest series as pictures, until the rest are few enough to edit. Returns how many marks that is."""
    groups: defaultdict[object, list[Any]] = defaultdict(list)
    for axes in figure.axes:
        for artist in series_of(axes):
            if artist.get_visible() and not artist.get_rasterized():
                # Each bar is an artist of its own, and all of them are one series.
                groups[axes if isinstance(artist, Patch) else artist].append(artist)
    weighed = sorted(((sum(map(_weight, each)), each) for each in groups.values()), key=lambda pair: -pair[0])
    left = sum(weight for weight, _ in weighed)
    smallest = float("inf")
    count = 0
    for weight, artists in weighed:
        # Series of about one size are treated alike.
        if left <= MAX_MARKS and weight < smallest / 2:
            break
        smallest = weight if left > MAX_MARKS else smallest
        left -= weight
        for artist in artists:
            artist.set_rasterized(True)
            count += max(_marks(artist), _vertices(artist) if isinstance(artist, Line2D) else 0)
    return count


def _weight(artist: Any) -> float:
    return max(_marks(artist), _vertices(artist) * MAX_MARKS / MAX_VERTICES)


def _marks(artist: Any) -> int:
    if isinstance(artist, QuadMesh):
        return int(numpy.prod(numpy.array(numpy.shape(artist.get_coordinates())[:2]) - 1))
    if isinstance(artist, Collection):
        return max(len(artist.get_offsets()), len(artist.get_paths()))  # type: ignore[arg-type]
    if isinstance(artist, Line2D) and artist.get_marker() not in ("None", "none", "", " ", None):
        return _vertices(artist) if artist.get_markevery() is None else 1
    return 1


def _vertices(artist: Any) -> int:
    if isinstance(artist, Line2D):
        return len(artist.get_xydata())  # type: ignore[arg-type]
    if isinstance(artist, Collection) and not isinstance(artist, QuadMesh):
        return sum(len(path) for path in artist.get_paths())
    return len(artist.get_path()) if isinstance(artist, Patch) else 0


def recolor_pictures(figure: Any, palette: dict[str, int], colors: list[str]) -> bool:
    """Give the marks that become pictures their theme's colours. Returns whether there are such marks."""
    artists = [each for axes in figure.axes for each in series_of(axes) if each.get_rasterized()]
    artists = [each for each in artists if getattr(each, "get_array", lambda: None)() is None]
    changes = [(to_rgb(old), to_rgb(colors[index])) for old, index in palette.items() if index < len(colors)]
    for artist in artists if changes else ():
        is_line = isinstance(artist, Line2D)
        for name in ("color", "markerfacecolor", "markeredgecolor") if is_line else ("facecolor", "edgecolor"):
            before = to_rgba_array(getattr(artist, f"get_{name}")())
            after = before.copy()
            for old, new in changes:
                after[(abs(before[:, :3] - old) < 0.003).all(axis=1), :3] = new
            if (after != before).any():
                getattr(artist, f"set_{name}")(after if isinstance(artist, Collection) else tuple(after[0]))
    return bool(artists)
