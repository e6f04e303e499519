"""Blocks as layers, and how a list or a table is divided between slides."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from centina_lab.core.model.geometry import Rect
from centina_lab.core.model.records import patched
from centina_lab.features.decks.reading.blocks import Block
from centina_lab.features.live.tree import GeneratedPart, walk
from centina_lab.plugins import new_id

Rects = Mapping[str, Rect]
_RIGID = re.compile(r"<(?:br|img|svg|li|pre|table)\b")


@dataclass
class Piece:
    """A block with its layers. A figure gets those once its room is known."""

    block: Block
    top: GeneratedPart | None = None
    wide: Rects = field(default_factory=dict)
    """Where its layers lie in a slide's whole width."""
    narrow: Rects = field(default_factory=dict)
    """Where they lie in the column beside a figure."""
    scale: float = 1
    """How much it is shrunk to fit."""
    rows: slice | None = None
    """Which of its rows or items it shows, if not all."""
    columns: list[int] | None = None
    """Which of a table's columns it shows, if not all."""

    @property
    def holder(self) -> GeneratedPart | None:
        """The list, or the body of the one table, whose children can go on different slides."""
        if self.top is None:
            return None
        if self.top.fields.get("tag") in ("ul", "ol"):
            return self.top
        bodies = [part for part in walk([self.top]) if part.fields.get("tag") == "tbody"]
        return bodies[0] if len(bodies) == 1 else None

    @property
    def wraps(self) -> bool:
        """Whether it is running text, which takes fewer lines as it gets smaller."""
        return self.block.kind in ("text", "quote") and not self.block.bundle and not _RIGID.search(self.block.html)

    def height(self, *, narrow: bool = False) -> float:
        """Its height on a slide."""
        rects = self.narrow if narrow else self.wide
        if self.top is None or self.top.id not in rects:
            return 0
        whole = rects[self.top.id].height
        if self.rows is None:
            return whole * self.scale * (min(self.scale, 1) if self.wraps else 1)
        rows = self._row_rects()
        shown = rows[self.rows]
        around = whole - (rows[-1].bottom - rows[0].y)
        return (around + shown[-1].bottom - shown[0].y) * self.scale

    def width(self, *, narrow: bool = False) -> float:
        """The width that its layers take, which is more than it was given if they cannot wrap."""
        if self.columns is not None:
            widths = self._column_widths()
            return sum(widths[column] for column in self.columns)
        rects = list((self.narrow if narrow else self.wide).values())
        return Rect.around(rects).width if rects else 0

    def divided_across(self, room: float) -> list[Piece]:
        """Divide a table between its columns into parts of a width, each with the labels of its rows."""
        widths = self._column_widths()
        holder = self.holder
        if not widths or not holder or not holder.children:
            return [self]
        cells = holder.children[0].children
        labels = [index for index, cell in enumerate(cells[:-1]) if cell.fields.get("tag") == "th"]

        def within(width: float) -> list[list[int]]:
            parts: list[list[int]] = []
            for column in (index for index in range(len(cells)) if index not in labels):
                if not parts or sum(widths[each] for each in [*parts[-1], column]) > width:
                    parts.append(list(labels))
                parts[-1].append(column)
            return parts

        fewest = within(room)
        share = sum(widths[each] for part in fewest for each in part) / len(fewest) + max(widths)
        even = within(min(share, room))
        return [replace(self, columns=part) for part in (even if len(even) == len(fewest) else fewest)]

    def divided(self, first: float, later: float) -> list[Piece]:
        """Divide it between its rows: what fits a height of `first`, and then of `later` each."""
        stops = self._stops()
        pieces: list[Piece] = []
        start = 0
        for stop, following in zip_longest(stops, stops[1:]):
            room = later if pieces else first
            if following is None or replace(self, rows=slice(start, following)).height() > room:
                pieces.append(replace(self, rows=slice(start, stop)))
                start = stop
        return pieces if len(pieces) > 1 else [self]

    def evenly_divided(self, room: float) -> list[Piece]:
        """As `divided`, into as few parts, but of about one height, so that no last row stands alone."""
        fewest = self.divided(room, room)
        step = self.height() / max(len(self._stops()), 1)
        share = sum(piece.height() for piece in fewest) / len(fewest) + step
        even = self.divided(min(share, room), min(share, room))
        return even if len(even) == len(fewest) else fewest

    def layers(self) -> GeneratedPart:
        """Its layers, with only its own rows, and ids that no other piece has."""
        assert self.top is not None
        holder = self.holder

        def copy(part: GeneratedPart) -> GeneratedPart:
            fields = part.fields
            children = part.children
            if self.columns is not None and fields.get("tag") == "tr":
                children = [children[column] for column in self.columns]
            if part is holder and self.rows is not None:
                children = children[self.rows]
                if fields.get("tag") == "ol" and self.rows.start:
                    fields = patched(fields, {"attrs.start": str(int(fields.get("attrs.start", 1)) + self.rows.start)})
            return GeneratedPart(new_id(), fields, part.layer, [copy(child) for child in children], part.slot)

        return copy(self.top)

    def _column_widths(self) -> list[float]:
        """The widths of a table's columns, or none if a cell spans several."""
        rows = [part.children for part in walk([self.top] if self.top else []) if part.fields.get("tag") == "tr"]
        if len({len(row) for row in rows}) != 1 or not all(cell.id in self.wide for cell in rows[0]):
            return []
        return [self.wide[cell.id].width for cell in rows[0]]

    def _row_rects(self) -> list[Rect]:
        holder = self.holder
        rows = holder.children if holder else []
        return [self.wide[row.id] for row in rows] if all(row.id in self.wide for row in rows) else []

    def _stops(self) -> list[int]:
        """The numbers of rows after which a slide may end. It never ends inside a cell that spans several."""
        holder = self.holder
        return list(_ends_of_spans(holder.children)) if holder and self._row_rects() else []


def _ends_of_spans(rows: list[GeneratedPart]) -> Iterator[int]:
    reach = 0
    for count, row in enumerate(rows, 1):
        spans = (str(cell.fields.get("attrs.rowspan", "")) for cell in row.children)
        reach = max([reach, *(count - 1 + int(span) for span in spans if span.isdecimal())])
        if count >= min(reach, len(rows)):
            yield count


def shrink_factor(piece: Piece, height: float) -> float:
    """The scale at which a piece that cannot be divided fits a height."""
    factor = height / piece.height()
    return piece.scale * (math.sqrt(factor) * 0.95 if piece.wraps else factor * 0.98)
