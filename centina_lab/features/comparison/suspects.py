"""The changes to a page that might put its boxes where the design has them. `causes.py` tries them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator

from centina_lab.features.comparison.boxes import Box
from centina_lab.features.comparison.content import picture_finding
from centina_lab.features.comparison.edges import Break, boxes_between
from centina_lab.features.comparison.findings import Finding, style_finding
from centina_lab.features.comparison.properties import INHERITED_LAYOUT, LAYOUT, longhands
from centina_lab.features.comparison.styles import Pair
from centina_lab.features.comparison.values import alike, pixels, px, shorthand

Suspect = list[Finding]
"""Findings that are tried together, since one rule would cause them all."""

_ENDS = (("left", "right"), ("top", "bottom"))
_MAX_INVENTED = 200
"""A longer margin than this, where the page has none, would hide the true cause."""


def _signature(box: Box) -> Hashable:
    return box.tag, box.classes, box.parent and (box.parent.tag, box.parent.classes) if not box.classes else None


def from_design(pairs: list[Pair]) -> list[Suspect]:
    """Each layout property in which a pair differs."""
    groups: dict[Hashable, Suspect] = defaultdict(list)
    for ours, theirs in pairs:
        if ours.has_words or ours.kind in ("window", "shape"):
            continue
        # A row or a column uses only one of its gaps, and a page may set only that.
        gaps = ("gap",) if theirs.style["row-gap"] == theirs.style["column-gap"] else longhands("gap")
        for name in (each for group in LAYOUT for each in (gaps if group == "gap" else (group,))):
            finding = style_finding(ours, theirs, name)
            if finding and not _is_inherited(ours, theirs, name):
                _complete(finding, name)
                groups[finding.property, finding.design, finding.page, _signature(theirs)].append(finding)
        if ours.kind == "picture" and ours.fingerprint != theirs.fingerprint:
            finding = picture_finding(ours, theirs)
            finding.changes = [{"box": theirs.index, "css": size_css(ours)}]
            groups[theirs].append(finding)
    # A picture's own size is the last thing to blame.
    return sorted(groups.values(), key=lambda group: group[0].property == "picture")


def size_css(box: Box) -> dict[str, str]:
    """The declarations that give an element the size of a box."""
    size = {"width": px(box.rect.width), "height": px(box.rect.height)}
    return size | {"box-sizing": "border-box", "flex": "none", "max-width": "none", "max-height": "none"}


def _is_inherited(ours: Box, theirs: Box, name: str) -> bool:
    around = theirs.matched_ancestor()
    if name not in INHERITED_LAYOUT or around.kind == "window":
        return False
    return around.style[name] == theirs.style[name] and around.counterpart().style[name] == ours.style[name]


def _complete(finding: Finding, name: str) -> None:
    """A border's width has no effect without a style."""
    if name == "border-width":
        css = finding.changes[0]["css"]
        for width in list(css):
            if finding.theirs.style[width] == "0px":
                for part in ("style", "color"):
                    css[width.replace("width", part)] = finding.ours.style[width.replace("width", part)]


def _lengths(box: Box, axis: int) -> Iterator[tuple[str, tuple[str, ...], float]]:
    """The lengths of an element along an axis: each with a name, its longhands, and its share of a distance."""
    first, last = _ENDS[axis]
    for name in ("padding", "margin"):
        for share in (1, 0.5):
            yield name, longhands(name), share
            yield name, (f"{name}-{first}", f"{name}-{last}"), share
        for side in (first, last):
            yield f"{name}-{side}", (f"{name}-{side}",), 1
    if "flex" in box.style["display"] or "grid" in box.style["display"]:
        gap = ("column-gap", "row-gap")[axis]
        yield "gap", longhands("gap"), 1
        yield gap, (gap,), 1
    size = ("width", "height")[axis]
    for name in (size, f"max-{size}", f"min-{size}", "flex-basis", first, last, *["line-height"][:axis]):
        yield name, (name,), 1
        yield name, (name,), 2


def _length(box: Box, names: tuple[str, ...]) -> float | None:
    values = {box.style[name] for name in names}
    if len(values) > 1:
        return None
    value = values.pop()
    return 0 if value == "normal" and names[0].endswith("gap") else pixels(value)


class Lengths:
    """Suspects the page's own lengths. They are all there is to go by where it is laid out by other means."""

    def __init__(self, page: list[Box]) -> None:
        self.alike: dict[Hashable, list[Box]] = defaultdict(list)
        for box in page:
            if box.kind in ("element", "picture", "field"):
                self.alike[_signature(box)].append(box)

    def at(self, found: Break) -> list[Suspect]:
        """Each length near a break, changed by as much as the page is off there. Those that are set come first."""
        suspects: list[tuple[bool, Suspect]] = []
        for box in boxes_between(found):
            for name, names, share in _lengths(box, found.axis):
                length = _length(box, names)
                if length is None or (not length and (share == 2 or abs(found.excess) > _MAX_INVENTED)):
                    continue
                if not length and not name.startswith(("padding", "margin")) and not name.endswith("gap"):
                    continue
                peers = [each for each in self.alike[_signature(box)] if _length(each, names) == length]
                for wanted in (length - found.excess * share, length + found.excess * share):
                    if wanted >= 0:
                        groups = [peers, [box]] if len(peers) > 1 else [[box]]
                        suspects += (
                            (not length, [_set(each, name, names, wanted) for each in group]) for group in groups
                        )
        return [suspect for _, suspect in sorted(suspects, key=lambda each: each[0])]


def _set(box: Box, name: str, names: tuple[str, ...], length: float) -> Finding:
    css = dict.fromkeys(names, px(length))
    design = shorthand([css.get(each, box.style[each]) for each in longhands(name)])
    page = shorthand([box.style[each] for each in longhands(name)])
    return Finding(_layer_for(box, name, design), box, name, design, page, [{"box": box.index, "css": css}])


def _layer_for(box: Box, name: str, value: str) -> Box:
    """The design's box that has a length: one nearby with that very value, or else the nearest."""
    nearest = box.counterpart()
    inner = next((each.counterpart() for each in box.walk() if each.partner), nearest)
    near = [nearest, inner, *list(nearest.ancestors())[:2]]
    same = (each for each in near if alike(shorthand([each.style[part] for part in longhands(name)]), value))
    return next(same, nearest)
