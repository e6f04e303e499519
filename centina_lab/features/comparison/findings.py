"""One difference between a design and a page, and how many of them become a short list."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from centina_lab.core.model.geometry import Rect
from centina_lab.features.comparison.boxes import Box
from centina_lab.features.comparison.properties import longhands
from centina_lab.features.comparison.values import alike, shorthand


class Change(TypedDict):
    """A change to a box of the page."""

    box: int
    css: NotRequired[dict[str, str]]
    pseudo: NotRequired[str]
    """The `css` is for this pseudo-element of the box."""
    words: NotRequired[str]
    order: NotRequired[list[int]]
    """Its children, in the order that they are to take."""
    insert: NotRequired[Literal["before", "after", "inside"]]
    """Puts a stand-in there, with the `css` and the `words`, and leaves the box itself alone."""


class Rank(IntEnum):
    """How well a finding explains. The list of differences has the lower ones first."""

    CAUSE = 0
    PLACE = 1
    """Something lies elsewhere, and no property was found that puts it there."""
    PIXELS = 2


@dataclass(eq=False)
class Finding:
    """A property in which a box of the page differs from its box of the design."""

    ours: Box
    """In the design. For something extra, the box that it would lie in."""
    theirs: Box
    """On the page. For something missing, the box that it would lie in."""
    property: str
    design: str
    page: str
    changes: list[Change] = field(default_factory=list)
    """What would make the page agree."""
    shows_in: list[Box] = field(default_factory=list)
    """The boxes, of either side, whose pixels it explains."""
    reach: float = 2
    """How far outside those it may show."""
    area: Rect | None = None
    """Where it is in the design, if that is not simply its box."""
    rank: Rank = Rank.CAUSE
    moved: int = 0
    """How many things it moved or resized."""

    def is_ignored(self) -> bool:
        boxes = self.shows_in or [self.ours, self.theirs]
        return all(box.is_ignored for box in boxes)


def style_finding(ours: Box, theirs: Box, name: str, tolerance: float = 0.02) -> Finding | None:
    """The finding for a property, or for the longhands of a shorthand, if the two boxes differ in it."""
    names = longhands(name)
    differing = [each for each in names if not alike(ours.style[each], theirs.style[each], tolerance)]
    if not differing:
        return None
    changes: list[Change] = [{"box": theirs.index, "css": {each: ours.style[each] for each in differing}}]
    if len(differing) == 1:
        name, names = differing[0], (differing[0],)
    design, page = (shorthand([box.style[each] for each in names]) for box in (ours, theirs))
    return Finding(ours, theirs, name, design, page, changes)


def folded(findings: Iterable[Finding]) -> list[list[Finding]]:
    """Group the findings that say the same of several elements, and put the groups with the most effect first."""
    findings = list(findings)
    counts = Counter((each.property, each.design, each.page) for each in findings)
    groups: dict[Hashable, list[Finding]] = {}
    for finding in findings:
        said = finding.property, finding.design, finding.page
        sameness: Hashable = said
        if finding.property in ("missing", "extra") and counts[said] == 1:
            # Rows that one list lacks are one finding, whatever their words.
            gone, around = (finding.ours, finding.theirs)[:: 1 if finding.property == "missing" else -1]
            build = tuple((box.tag, box.classes) for box in gone.walk())
            sameness = finding.property, around, build, gone.style["font-size"], round(gone.first_rect.height)
        groups.setdefault(sameness, []).append(finding)

    def order(group: list[Finding]) -> tuple[int, int, int]:
        return group[0].rank, -sum(each.moved for each in group), min(each.ours.index for each in group)

    return sorted(groups.values(), key=order)
