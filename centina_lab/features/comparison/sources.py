"""Finds the file and line behind a difference."""

from __future__ import annotations

from centina_lab.features.comparison.boxes import Box
from centina_lab.features.comparison.findings import Finding
from centina_lab.features.comparison.probe import Probe
from centina_lab.features.handoff.selectors import source_of
from centina_lab.features.running_apps.visit import Visit
from centina_lab.plugins import Call


class Sources:
    """Where the elements of a page and their rules are written."""

    def __init__(self, call: Call) -> None:
        self.call = call

    @staticmethod
    def init_scripts() -> list[str]:
        return []

    @classmethod
    async def read(cls, call: Call, visit: Visit, probe: Probe) -> Sources:
        return cls(call)

    async def of(self, element: Box, finding: Finding) -> str | None:
        return source_of(self.call.draft, finding.ours.node)
