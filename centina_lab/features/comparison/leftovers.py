"""Reports what no cause explains: boxes that lie elsewhere, and pixels that differ."""

from __future__ import annotations

import asyncio

from centina_lab.core.model.geometry import Rect
from centina_lab.features.comparison.boxes import Box
from centina_lab.features.comparison.content import picture_finding
from centina_lab.features.comparison.edges import Break
from centina_lab.features.comparison.findings import Change, Finding, Rank, folded, style_finding
from centina_lab.features.comparison.pixels import Pictures, average_color, corners, grown
from centina_lab.features.comparison.probe import Probe
from centina_lab.features.comparison.properties import INK, LAYOUT, SUBTLE, TYPE
from centina_lab.features.comparison.styles import Pair, extent, follows_color
from centina_lab.features.comparison.values import px

_MAX_PLACES = 5
_MAX_REGIONS = 200
_MAX_PHOTOS = 20
_MAX_PHOTOS_OF_REGION = 5
_MAX_PHOTOS_OF_FAINT = 6
_OUTSIDE = 32
"""How far from its box a marker or a backdrop's blur may show."""
Shift = tuple[float, float]


def is_displaced(ours: Box, theirs: Box, shift: Shift, tolerance: float) -> bool:
    """Whether a box has another place or size on the page."""
    wanted = ours.rect.moved(*shift)
    return not ours.is_divided and any(abs(a - b) > tolerance for a, b in zip(wanted, theirs.rect, strict=True))


def place_findings(breaks: list[Break], shift: Shift, pictures: Pictures, tolerance: float) -> list[Finding]:
    """The first few boxes at which the page leaves the design. What merely follows them is left out."""
    findings: dict[Box, Finding] = {}
    for found in sorted(breaks, key=lambda each: (each.after.box.kind == "window", each.after.box.index)):
        ours, theirs = found.after.box, found.after.box.counterpart()
        wanted, got = ours.rect, theirs.rect.moved(-shift[0], -shift[1])
        column = found.after.side
        if ours in findings or abs(wanted[column] - got[column]) <= tolerance:
            continue
        is_unpictured = ours.kind == "window" or ours.is_scrolled_out
        if is_unpictured or pictures.differing_share(Rect.around([wanted, got]), shift) > 0:
            name = ("x", "y", "width", "height")[column]
            findings[ours] = Finding(ours, theirs, name, px(wanted[column]), px(got[column]), rank=Rank.PLACE)
        if len(findings) == _MAX_PLACES:
            break
    return list(findings.values())


def height_findings(top: Box, pictures: Pictures, explained: list[Rect], tolerance: float) -> list[Finding]:
    """The finding that one side is longer and shows something there, where the other has no pixels to compare."""
    ours, theirs = pictures.design.height, pictures.page.height
    if abs(ours - theirs) <= max(tolerance, 1) or not pictures.shows_more_below(explained):
        return []
    area = Rect(0, min(ours, theirs), pictures.page.width, abs(ours - theirs))
    return [Finding(top, top.counterpart(), "height", px(ours), px(theirs), area=area, rank=Rank.PLACE)]


class PixelSearch:
    """Names the regions that differ: by a property, if the design's value mends them, and else by their boxes."""

    def __init__(self, probe: Probe, pictures: Pictures, shift: Shift, pairs: list[Pair]) -> None:
        self.probe, self.pictures, self.shift = probe, pictures, shift
        self.pairs = [pair for pair in pairs if not pair[0].has_words] or pairs
        self.photos_left = _MAX_PHOTOS

    async def run(self, area: Rect, explained: list[Rect], tolerance: float) -> list[Finding]:
        """The findings for an area, but for the parts that are explained already."""
        if await asyncio.to_thread(self.pictures.differing_part, area, self.shift, explained) is None:
            return []
        regions = await asyncio.to_thread(self.pictures.regions, area, self.shift, explained, tolerance)
        suspects = await asyncio.to_thread(lambda: [finding for pair in self.pairs for finding in _subtle(*pair)])
        suspects.sort(key=lambda finding: _size(finding.ours))
        findings = await self._name(regions, suspects)
        return findings + await self._prove_faint(suspects, [*explained, *(grown(each, 8) for each in regions)])

    async def _prove_faint(self, suspects: list[Finding], explained: list[Rect]) -> list[Finding]:
        """A few pixels count too, if a property explains them, as for a square bullet in place of a round one."""
        self.photos_left = min(self.photos_left, _MAX_PHOTOS_OF_FAINT)
        findings = []
        for group in folded(suspects)[:_MAX_REGIONS]:
            parts = ((each, self.pictures.differing_part(_reach(each), self.shift, explained)) for each in group)
            suspect, part = next(((each, part) for each, part in parts if part), (None, None))
            if suspect and part and await self._first_that_mends(part, [suspect]):
                findings += group
        return findings

    async def _name(self, regions: list[Rect], suspects: list[Finding]) -> list[Finding]:
        findings: dict[object, Finding] = {}
        proven: set[tuple[str, str, str]] = set()
        for region in regions[:_MAX_REGIONS]:
            near = [each for each in suspects if _reach(each).overlaps(region)]
            finding = next((each for each in near if (each.property, each.design, each.page) in proven), None)
            finding = finding or await self._first_that_mends(region, near[:_MAX_PHOTOS_OF_REGION])
            if finding:
                proven.add((finding.property, finding.design, finding.page))
            finding = finding or self._by_box(region)
            findings.setdefault((finding.ours, finding.property), finding)
        return list(findings.values())

    async def _first_that_mends(self, region: Rect, suspects: list[Finding]) -> Finding | None:
        before = self.pictures.differing_share(region, self.shift)
        wanted = self.pictures.design.crop(corners(region))

        async def mends(changes: list[Change]) -> bool:
            tried = await self.probe.photograph(region.moved(*map(round, self.shift)), changes)
            return Pictures(wanted, tried).differing_share(Rect(0, 0, *wanted.size), (0, 0)) < before / 2

        for suspect in suspects[: self.photos_left]:
            self.photos_left -= 1
            if await mends(suspect.changes):
                # Painting a curve again can by itself change its fringe.
                return None if await mends([]) else suspect
        return None

    def _by_box(self, region: Rect) -> Finding:
        holding = [pair for pair in self.pairs if pair[0].kind != "pseudo" and grown(pair[0].rect, 2).holds(region)]
        ours, theirs = min(reversed(holding), key=lambda pair: _size(pair[0]), default=self.pairs[0])
        picture = next((box for box in (ours, *ours.ancestors()) if box.kind == "picture" and box.partner), None)
        if picture:
            return picture_finding(picture, picture.counterpart())
        if "url(" in ours.style["background-image"]:
            return Finding(ours, theirs, "background-image", "the layer's picture", "another picture", area=region)
        where = f"{region.width:.0f}×{region.height:.0f} at {region.x:.0f}, {region.y:.0f}"
        design = f"{average_color(self.pictures.design, region)} on average"
        page = f"{average_color(self.pictures.page, region.moved(*self.shift))} on average, in {where}"
        return Finding(ours, theirs, "pixels", design, page, area=region, rank=Rank.PIXELS)


def _subtle(ours: Box, theirs: Box) -> list[Finding]:
    # What cannot be measured may be placed wrongly too.
    is_unmeasured = ours.kind in ("pseudo", "field", "shape")
    names = dict.fromkeys(
        (*SUBTLE, *LAYOUT, *(TYPE + INK if ours.kind == "field" else ())) if is_unmeasured else SUBTLE
    )
    findings = [
        each for name in names if not follows_color(ours, theirs, name) if (each := style_finding(ours, theirs, name))
    ]
    around = ours.parent and ours.parent.partner
    if not (findings and ours.parent and around):
        return findings
    # What is inherited is named where it is set.
    passed = (style_finding(ours.parent, around, name) for name in names)
    inherited = {(each.property, each.design, each.page) for each in passed if each}
    return [each for each in findings if (each.property, each.design, each.page) not in inherited]


def _size(box: Box) -> float:
    return extent(box).width * extent(box).height


def _reach(finding: Finding) -> Rect:
    spills = finding.property.startswith(("list-style", "outline", "overflow", "transform", "rotate", "scale"))
    return grown(extent(finding.ours), _OUTSIDE if spills else 2)
