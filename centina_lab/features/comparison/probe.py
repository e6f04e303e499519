"""Calls the script that measures a running page, `widget/src/features/comparison/probe.ts`."""

from __future__ import annotations

import asyncio
import base64
import io
import math
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import orjson
from PIL import Image

from centina_lab.core.model.geometry import Rect
from centina_lab.core.render.photo import flattened
from centina_lab.features.comparison.boxes import Box
from centina_lab.features.comparison.edges import Break, Edge, tour
from centina_lab.features.comparison.findings import Change
from centina_lab.features.comparison.properties import SURVEYED
from centina_lab.features.comparison.queries import Surveyed, SurveyProperties

if TYPE_CHECKING:
    from playwright.async_api import CDPSession, JSHandle

    from centina_lab.features.running_apps.visit import Visit

# Playwright passes a large structure many times more slowly than its JSON.
_CALL = "(probe, [method, argument]) => JSON.stringify(probe[method](JSON.parse(argument)) ?? null)"

_TRIALS_AT_ONCE = 40
"""A page that is busy for longer would be taken to spin."""


@cache
def _script() -> str:
    bundle = (Path(__file__).parents[2] / "static" / "comparison-probe.js").read_text(encoding="utf-8")
    return f"(root) => {{ {bundle}; return new comparison.Probe(root); }}"


class Probe:
    """Reads, photographs and changes a page, or one element of it."""

    def __init__(self, devtools: CDPSession, handle: JSHandle) -> None:
        self.devtools, self.handle = devtools, handle
        self.tours: list[list[Edge]] = []
        self.marks = 0
        """How many boxes a trial measures."""

    @classmethod
    async def start(cls, visit: Visit) -> Probe:
        # After a screenshot, a session puts back the window that it has set, and so it must have set this one.
        width, height = visit.window
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        await visit.devtools.send("Emulation.setDeviceMetricsOverride", metrics)
        return cls(visit.devtools, await visit.page.evaluate_handle(_script(), visit.target))

    async def _call(self, method: str, argument: object = None) -> Any:
        return orjson.loads(await self.handle.evaluate(_CALL, [method, orjson.dumps(argument).decode()]))

    async def area(self) -> tuple[float, float, float, float]:
        """The root's place on the whole page, and its size."""
        x, y, width, height = await self._call("area")
        return x, y, width, height

    async def size(self) -> int:
        """How many boxes the page has."""
        return int(await self._call("size"))

    async def read(self, properties: SurveyProperties = SURVEYED) -> Surveyed:
        surveyed: Surveyed = await self._call("read", properties)
        return surveyed

    async def photograph(self, part: Rect | None = None, changes: Sequence[Change] = ()) -> Image.Image:
        """A picture of the root, or of a part of it, with some changes that are then taken back."""
        x, y, width, height = await self.area()
        if part:
            x, y, width, height = x + part.x, y + part.y, part.width, part.height
        await self._call("hold", changes)
        clip = {"x": round(x), "y": round(y), "width": math.ceil(width - 0.02), "height": math.ceil(height - 0.02)}
        shot = await self.devtools.send(
            "Page.captureScreenshot", {"clip": clip | {"scale": 1}, "optimizeForSpeed": True}
        )
        await self._call("hold", [])
        return await asyncio.to_thread(flattened, Image.open(io.BytesIO(base64.b64decode(shot["data"]))))

    async def matching(self, selector: str) -> list[int] | None:
        """The numbers of the boxes that a selector finds, or `None` if it is not a selector."""
        found: list[int] | None = await self._call("matching", selector)
        return found

    async def selectors(self, groups: list[list[Box]]) -> list[str]:
        """A selector for each group of boxes: for all of them if there is a plain one, and else for the first."""
        found: list[str] = await self._call("selectors", [[box.index for box in group] for group in groups])
        return found

    async def places_among(self, serialised: JSHandle, groups: list[list[Box]]) -> list[list[int]]:
        """The row of each box's element in a snapshot, or -1."""
        indexes = [[box.index for box in group] for group in groups]
        script = "(probe, [{ elements }, groups]) => probe.placesAmong(elements ?? [], groups)"
        rows: list[list[int]] = await self.handle.evaluate(script, [serialised, indexes])
        return rows

    async def aim_at(self, root: Box, tolerance: float) -> None:
        """Set the part of the design whose edges the page's are measured against."""
        self.tours = [tour(root, axis) for axis in (0, 1)]
        self.marks = len({edge.box for edges in self.tours for edge in edges})
        tours = [[(edge.box.counterpart().index, edge.side, edge.position) for edge in edges] for edges in self.tours]
        await self._call("aimAt", {"tours": tours, "tolerance": tolerance})

    async def breaks(self) -> list[Break]:
        return [
            Break(axis, self.tours[axis][place - 1], self.tours[axis][place], excess)
            for axis, place, excess in await self._call("breaks")
        ]

    async def attempt(self, trials: list[list[Change]]) -> list[int]:
        """How many breaks each set of changes would leave."""
        counts: list[int] = []
        for start in range(0, len(trials), _TRIALS_AT_ONCE):
            counts += await self._call("attempt", trials[start : start + _TRIALS_AT_ONCE])
        return counts

    async def keep(self, sets: list[list[Change]]) -> list[int]:
        """Make each set of changes, and tell how many marks it moved."""
        counts: list[int] = await self._call("keep", sets)
        return counts
