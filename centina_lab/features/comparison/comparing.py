"""The steps of a comparison.

The page is repaired as its faults are found: first its words and type, then whatever moves its boxes. What those pushed
aside goes back to its place, and is never reported. Paint and pixels are compared last, on the repaired page.
"""

from __future__ import annotations

import asyncio
from collections.abc import Iterable

from centina_lab.core.model.geometry import Rect
from centina_lab.features.comparison.boxes import Box, update_boxes
from centina_lab.features.comparison.causes import Search
from centina_lab.features.comparison.content import lone_findings, lone_ones_that_show, order_findings, word_findings
from centina_lab.features.comparison.findings import Change, Finding, folded
from centina_lab.features.comparison.leftovers import PixelSearch, height_findings, is_displaced, place_findings
from centina_lab.features.comparison.matching import match
from centina_lab.features.comparison.pixels import Pictures, fingerprint, grown
from centina_lab.features.comparison.probe import Probe
from centina_lab.features.comparison.styles import Pair, extent, outermost, paint_findings, type_findings
from centina_lab.features.comparison.suspects import Lengths, from_design, size_css

_TYPE_ROUNDS = 3
_MAX_MEASURED_REPAIRS = 40


class Comparison:
    """One design and one page, while they are compared."""

    def __init__(self, design: list[Box], page: list[Box], pictures: Pictures, probe: Probe, tolerance: float) -> None:
        self.design, self.page, self.probe, self.tolerance = design, page, probe, tolerance
        self.first_pictures = self.pictures = pictures
        self.scope = design[0]
        """The part of the design that is asked about."""
        self.findings: list[Finding] = []
        self.is_repaired = False
        self.lacks_a_font = False

    async def run(self, node: str | None) -> list[list[Finding]]:
        """The differences in all of the design, or in one of its nodes, in groups that say the same."""
        await asyncio.to_thread(self._match)
        self.scope = next((box for box in self.design[1:] if box.node == node), self.design[0])
        await self.probe.aim_at(self.scope, self.tolerance)
        await self._repair_words()
        await self._repair_type()
        unproven = await self._repair_layout()
        if self.is_repaired:
            self.pictures = Pictures(self.pictures.design, await self.probe.photograph())
        breaks = await self.probe.breaks()
        await asyncio.to_thread(self._compare_paint, unproven)
        if not self.lacks_a_font:
            self.findings += place_findings(breaks, self._shift(), self.pictures, self.tolerance)
        await self._compare_pixels()
        return folded(each for each in self.findings if not each.is_ignored())

    def count_unseen_pictures(self) -> int:
        """How many pictures are scrolled out of view, so that what they show was not compared."""
        pictures = (theirs for _, theirs in self._pairs() if theirs.kind == "picture" and not theirs.is_ignored)
        return sum(box.is_scrolled_out for box in pictures)

    def _match(self) -> None:
        for boxes, image in ((self.design, self.pictures.design), (self.page, self.pictures.page)):
            for box in boxes:
                if box.kind == "picture" and box.seen and min(box.seen.width, box.seen.height) >= 1:
                    box.fingerprint = fingerprint(image, box.seen)
        match(self.design, self.page)
        for box in (*self.design, *self.page, *self.design):
            around = (box.partner, box.parent)
            # A capture has no password, so a field's dots differ.
            box.is_ignored |= box.detail == "secret" or any(each.is_ignored for each in around if each)

    def _pairs(self, root: Box | None = None) -> list[Pair]:
        """The pairs that can be seen on either side, in the part that is asked about or under `root`."""
        paired = (box for box in (root or self.scope).walk() if box.partner)
        pairs = ((box, each) for box in paired for each in box.pieces or [box.counterpart()])
        return [(ours, theirs) for ours, theirs in pairs if ours.can_be_seen or theirs.can_be_seen or ours.children]

    def _in_scope(self, findings: Iterable[Finding]) -> list[Finding]:
        inside, around = set(self.scope.walk()), set(self.scope.ancestors())
        return [
            each for each in findings if each.ours in inside or (each.ours in around and each.property == "missing")
        ]

    def _shift(self) -> tuple[float, float]:
        """How far the part that is asked about lies from its place. Where a part lies is not its own fault."""
        if self.scope is self.design[0]:
            return 0, 0
        across, down = (next(iter(edges), None) for edges in self.probe.tours)
        if across is None or down is None:
            return 0, 0
        return across.box.counterpart().rect.x - across.box.rect.x, down.box.counterpart().rect.y - down.box.rect.y

    async def _read_again(self) -> None:
        self.is_repaired = True
        update_boxes(self.page, await self.probe.read())

    async def _repair(self, findings: list[Finding], more: Iterable[Change] = ()) -> None:
        """Make the page agree in what certainly differs."""
        self.findings += findings
        groups = folded(findings)
        sets = [[change for each in group for change in each.changes] for group in groups]
        rest = [*(change for changes in sets[_MAX_MEASURED_REPAIRS:] for change in changes), *more]
        if any(sets) or rest:
            moved = await self.probe.keep([*sets[:_MAX_MEASURED_REPAIRS], rest])
            for group, count in zip(groups, moved[:-1], strict=False):
                group[0].moved = count
            await self._read_again()

    async def _repair_words(self) -> None:
        pairs = self._pairs()
        # What is ignored may have any size, and must push nothing aside.
        sizes: list[Change] = [
            {"box": theirs.index, "css": size_css(ours)}
            for ours, theirs in pairs
            if ours.is_ignored and ours.parent and not ours.parent.is_ignored and not ours.has_words
            if (ours.rect.width, ours.rect.height) != (theirs.rect.width, theirs.rect.height)
            if ours.is_mark or ours.style["display"] != "inline"
        ]
        await self._repair(word_findings(pairs), sizes)

    async def _repair_type(self) -> None:
        repaired: set[tuple[Box, str]] = set()
        for rounds_left in reversed(range(_TYPE_ROUNDS)):
            found = await asyncio.to_thread(type_findings, self._pairs(), self.first_pictures)
            new = [each for each in found if (each.theirs, each.property) not in repaired]
            unmended = (each for each in found if each not in new and not each.is_ignored())
            self.lacks_a_font = any(each.property == "font-family" for each in unmended)
            if not new:
                return
            new = outermost(new) if rounds_left else new
            repaired.update((each.theirs, each.property) for each in new)
            await self._repair(new)

    async def _repair_layout(self) -> list[Finding]:
        """Find what moves boxes. Gives what is missing or extra and moves none, which only the pictures can prove."""
        lone = self._in_scope(lone_findings(self.design, self.page))
        if not await self.probe.breaks():
            return lone
        certain = [[each] for each in (*lone, *order_findings(self.page)) if each.changes]
        lists = [group for group in folded(each for [each] in certain) if len(group) > 1]
        styled = await asyncio.to_thread(from_design, self._pairs(self.design[0]))
        if self.lacks_a_font:
            # Words of another width would be taken for wrong lengths.
            styled = [each for each in styled if not each[0].property.endswith(("width", "height"))]
        found = await Search(self.probe).run(
            [*lists, *certain, *styled], None if self.lacks_a_font else Lengths(self.page)
        )
        self.findings += dict.fromkeys(found)
        if found:
            await self._read_again()
        return [each for each in lone if each not in found]

    def _compare_paint(self, unproven: list[Finding]) -> None:
        self.findings += lone_ones_that_show(unproven, self.pictures, self._shift())
        self.findings += paint_findings(self._pairs(), self.pictures, self.tolerance)

    async def _compare_pixels(self) -> None:
        shift = self._shift()
        pairs = self._pairs()
        ours = set(self.design)

        def in_design(box: Box, reach: float) -> Rect:
            return grown(extent(box) if box in ours else extent(box).moved(-shift[0], -shift[1]), reach)

        showing = ((box, each.reach) for each in self.findings for box in each.shows_in)
        explained = [in_design(box, reach) for box, reach in showing if box.seen or not box.is_scrolled_out]
        explained += [in_design(box, 2) for box in (*self.design, *self.page) if box.is_ignored and box.seen]
        explained += [in_design(box, 4) for box in self.page if box.is_touched]
        if any(not each.is_ignored() for each in self.findings):
            displaced = (pair for pair in pairs if pair[0].is_mark and is_displaced(*pair, shift, self.tolerance))
            explained += [in_design(box, 24) for pair in displaced for box in pair]
        area = extent(self.scope)
        if self.scope is self.design[0]:
            area = Rect(0, 0, *map(min, self.pictures.design.size, self.pictures.page.size))
        search = PixelSearch(self.probe, self.pictures, shift, pairs or [(self.scope, self.scope.counterpart())])
        self.findings += await search.run(area, explained, self.tolerance)
        if self.scope is self.design[0] and all(each.is_ignored() for each in self.findings):
            top = self.scope if self.scope.fills_window else self.design[1]
            self.findings += await asyncio.to_thread(height_findings, top, self.pictures, explained, self.tolerance)
