"""Questions about the layers of a display list, and the nodes behind them."""

from __future__ import annotations

from functools import cache

from centina_lab.features.display_list.model import DisplayLayer
from centina_lab.plugins import Record, Records


class Layers:
    """The tree of layers. A layer is known by its index."""

    def __init__(self, layers: list[DisplayLayer], records: Records) -> None:
        self._layers = layers
        self._records = records
        self.lineage = cache(self._lineage)

    def __getitem__(self, index: int) -> DisplayLayer:
        return self._layers[index]

    def __len__(self) -> int:
        return len(self._layers)

    def _lineage(self, index: int) -> tuple[int, ...]:
        """Return a layer and those around it, from the inside out."""
        parent = self._layers[index]["parent"]
        return (index,) if parent is None else (index, *self.lineage(parent))

    def record(self, index: int) -> Record:
        """Return the record of a layer's own node, which is empty if it has none."""
        id = self._layers[index]["nodeId"]
        return (self._records.get(id) if id else None) or {}

    def nearest(self, index: int, key: str) -> int | None:
        """Return the innermost layer that has a key, from this one outward."""
        return next((each for each in self.lineage(index) if self._layers[each].get(key)), None)

    def list_items(self, index: int) -> list[int]:
        """Return the list items that a layer is or lies in, from the inside out."""
        return [each for each in self.lineage(index) if self[each]["tag"] == "li" or self[each].get("listEntry")]

    def link(self, index: int) -> str | None:
        """Return the address that a click on a layer leads to."""
        link = self.nearest(index, "href")
        return None if link is None else self[link]["href"]
