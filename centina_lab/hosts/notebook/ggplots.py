"""Draws plotnine's plots. Each size gets a new figure, since plotnine lays one out only for the size in its theme."""

from __future__ import annotations

import copy
import re
from typing import Any

from matplotlib.colors import to_hex
from matplotlib.offsetbox import AnchoredOffsetbox
from plotnine import theme

from centina_lab.features.charts.source import Drawing, Look, Size
from centina_lab.hosts.notebook.figure_copies import has_user_code
from centina_lab.hosts.notebook.figure_layout import PIXELS_PER_INCH
from centina_lab.hosts.notebook.figure_parts import Part
from centina_lab.hosts.notebook.figures import draw_figure

_NAMES = {"plot_title": "title", "plot_subtitle": "subtitle", "plot_caption": "caption"}
_NAMES |= {"axis_title_x": "x label", "axis_title_y": "y label"}
_PLAIN_BAR = "#595959"
_CALL = re.compile(r"(?<![\w.])(?!(?:factor|reorder)\()[\w.]+\s*\(")


class Ggplot:
    """A copy of a plot, or of several that were put side by side."""

    def __init__(self, plot: Any) -> None:
        self._plot = copy.deepcopy(plot)
        self._members = _plots_in(self._plot)
        for member in self._members:
            # A copy shares its data, which the user may go on changing.
            member.data = copy.copy(member.data)
        width, height = self._members[-1].theme.getp("figure_size") if self._members[-1].theme else (6.4, 4.8)
        self.size: Size = round(width * PIXELS_PER_INCH), round(height * PIXELS_PER_INCH)

    def has_user_code(self) -> bool:
        """Say whether drawing would run the user's functions. A mapping may call them by name."""
        mappings = [each.mapping for member in self._members for each in (member, *member.layers)]
        calls = any(_CALL.search(value) for each in mappings for value in each.values() if isinstance(value, str))
        return calls or has_user_code(self._plot)

    def draw(self, look: Look) -> Drawing:
        """Draw the plot."""
        width, height = look["size"] or self.size
        inches = width / PIXELS_PER_INCH, height / PIXELS_PER_INCH
        plot = copy.deepcopy(self._plot) + theme(figure_size=inches)  # type: ignore[no-untyped-call]
        figure = plot.draw()
        for legend in figure.findobj(AnchoredOffsetbox):
            _draw_as_group(legend, "legend")
        members = _plots_in(plot)
        targets = [each.theme.targets for each in members]
        named = {getattr(each, target): Part(name) for each in targets for target, name in _NAMES.items()}
        return draw_figure(figure, look, _palette(members), named)


def _draw_as_group(artist: Any, name: str) -> None:
    draw = artist.draw

    def grouped(renderer: Any) -> None:
        renderer.open_group(name)
        draw(renderer)
        renderer.close_group(name)

    artist.draw = grouped


def _plots_in(plot: Any) -> list[Any]:
    return [plot] if hasattr(plot, "layers") else [each for item in plot for each in _plots_in(item)]


def _palette(plots: list[Any]) -> dict[str, int]:
    """Give the colours of the plots' default discrete scales."""
    palette: dict[str, int] = {}
    for scale in (scale for plot in plots for scale in plot.scales):
        if type(scale).__name__.endswith(("color_discrete", "fill_discrete", "color_hue", "fill_hue")):
            palette |= {to_hex(color): number for number, color in enumerate(scale.map(scale.final_limits))}
    return palette or {_PLAIN_BAR: 0}
