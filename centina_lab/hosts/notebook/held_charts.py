"""The charts that a kernel draws itself, and keeps so as to draw them again when their nodes are resized."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from centina_lab.features.charts.source import OWN_LOOK, ChartSource
from centina_lab.hosts.notebook.charts import Chart


class HeldCharts:
    """The charts of one canvas that the host cannot draw."""

    def __init__(self, call: Callable[[str, dict[str, Any]], Any]) -> None:
        self._call = call
        self._charts: dict[str, tuple[str, Chart]] = {}
        """Each with its digest, by what it was placed or exposed as."""

    def source_for(self, chart: Chart, placing: dict[str, Any] | None = None) -> ChartSource:
        """Give what the host needs of a chart: its spec, or else a drawing for the place that it goes to."""
        if chart.spec and self._call("can_draw_chart", {"library": chart.library, "version": chart.version})["canDraw"]:
            return chart.spec
        if placing is None:
            return chart.drawn()
        if chart.size is None:
            chart.size = chart.draw(OWN_LOOK)["size"]
        outline = {"library": chart.library, "digest": "", "size": chart.size}
        given = {name: value for name, value in placing.items() if value is not None}
        return chart.drawn(self._call("plan_content", {**given, "content": {"chart": outline}})["look"])

    def hold(self, name: str, chart: Chart, source: ChartSource) -> None:
        """Keep a chart in place of the last one of that name, unless the host can draw it."""
        before = self.offer()
        self._charts.pop(name, None)
        if "drawing" in source:
            self._charts[name] = source["digest"], chart
        if self.offer() != before:
            self._call("hold_charts", self.offer())

    def offer(self) -> dict[str, dict[str, bool]]:
        """Give the arguments that tell the host which charts are held."""
        return {"charts": {digest: chart.is_safe for digest, chart in self._charts.values()}}

    def redraw_waiting(self, event: Mapping[str, Any]) -> None:
        """Draw the charts that an edit has left waiting. The host lists none that an agent may not have drawn."""
        is_news = event["type"] in ("changed", "chart-waiting") and event.get("tool") != "put_chart_drawing"
        if not (self._charts and is_news):
            return
        charts = dict(self._charts.values())
        for waiting in self._call("take_waiting_charts", {})["charts"]:
            drawing = charts[waiting["digest"]].draw(waiting["look"])
            self._call("put_chart_drawing", {"nodeId": waiting["id"], "digest": waiting["digest"], "drawing": drawing})
