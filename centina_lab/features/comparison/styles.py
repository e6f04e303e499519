"""Finds the differences in type and paint, each at the element that sets it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from centina_lab.core.markup.bundled_fonts import without_bundled
from centina_lab.core.model.geometry import Rect
from centina_lab.features.comparison.boxes import Box
from centina_lab.features.comparison.findings import Finding, style_finding
from centina_lab.features.comparison.pixels import Pictures, grown
from centina_lab.features.comparison.properties import INK, PAINT, SHAPE_INK, SIDES, TYPE, longhands
from centina_lab.features.comparison.values import alike, pixels, reach

Pair = tuple[Box, Box]
_PSEUDO_REACH = 24
"""A pseudo-element cannot be measured. It is taken to lie this near to its element."""
_MIN_BACKGROUND_SHARE = 0.2
"""Less of a box than this differs for another reason than its background."""

_MIN_BORDER_SHARE = 0.05


def shift_of(ours: Box, theirs: Box) -> tuple[float, float]:
    """How much further a box lies on the page than in the design."""
    return theirs.rect.x - ours.rect.x, theirs.rect.y - ours.rect.y


def extent(box: Box) -> Rect:
    """The area in which a box paints, without its shadows."""
    if box.fills_window:
        return [box, *box.ancestors()][-1].rect
    return grown(box.rect, _PSEUDO_REACH) if box.kind == "pseudo" else box.seen or box.rect


def _is_scrolled_out(ours: Box, theirs: Box) -> bool:
    """Whether a pair must be judged by its values alone."""
    return ours.is_scrolled_out or theirs.is_scrolled_out


def looks_different(ours: Box, theirs: Box, pictures: Pictures, margin: float = 2) -> bool:
    """Whether any pixel differs, when each box is taken where it lies."""
    dx, dy = shift_of(ours, theirs)
    area = Rect.around([extent(ours), extent(theirs).moved(-dx, -dy)])
    return _is_scrolled_out(ours, theirs) or pictures.differing_share(grown(area, margin), (dx, dy)) > 0


def _is_worded(box: Box) -> bool:
    return box.has_words or (box.kind == "pseudo" and box.style["content"] != '""')


def _is_drawn(box: Box) -> bool:
    return box.kind == "shape" or (box.has_words and box.holder.tag in ("text", "tspan", "textPath"))


def _first_family(stack: str) -> str:
    return without_bundled(stack).split(",")[0].strip("\"' ").casefold()


def _type_differs(ours: Box, theirs: Box, name: str) -> bool:
    if name == "font-family":
        if ours.has_words and all(ours.style[each] == theirs.style[each] for each in ("font-weight", "font-style")):
            return ours.detail != theirs.detail
        return _first_family(ours.style[name]) != _first_family(theirs.style[name])
    if name == "text-transform" and ours.has_words:
        shorter, longer = sorted((ours.shown_words, theirs.shown_words), key=len)
        if shorter in longer or shorter.casefold() not in longer.casefold():
            return False
    return not alike(ours.style[name], theirs.style[name])


def type_findings(pairs: list[Pair], pictures: Pictures) -> list[Finding]:
    """The differences in how words are set. `pictures` show the page before any change."""
    worded = [(ours, theirs) for ours, theirs in pairs if _is_worded(ours) and _is_worded(theirs)]
    findings = []
    for name in TYPE:
        differing = [pair for pair in worded if _type_differs(*pair, name) and _first_looked_different(*pair, pictures)]
        findings += _where_set(name, differing, worded)
    for finding in findings:
        if finding.property == "font-family":
            finding.design, finding.page = without_bundled(finding.design), without_bundled(finding.page)
            if _first_family(finding.design) == _first_family(finding.page):
                finding.page += " (drawn in another font: the page does not load the design's)"
    return findings


def _first_looked_different(ours: Box, theirs: Box, pictures: Pictures) -> bool:
    a, b = ours.first_rect, theirs.first_rect
    area = Rect(a.x, a.y, max(a.width, b.width), max(a.height, b.height))
    return _is_scrolled_out(ours, theirs) or pictures.differing_share(area, (b.x - a.x, b.y - a.y)) > 0


def paint_findings(pairs: list[Pair], pictures: Pictures, tolerance: float) -> list[Finding]:
    """The differences in colours, borders, shadows and the like that can be seen in the pictures."""
    findings: list[Finding] = []
    users: dict[str, list[Pair]] = defaultdict(list)
    for pair in pairs:
        ours, theirs = pair
        names: tuple[str, ...] = ("visibility",) if ours.is_mark else ()
        names += SHAPE_INK if _is_drawn(ours) else INK if _is_worded(ours) else ()
        for name in names:
            users["color" if follows_color(ours, theirs, name) else name].append(pair)
        if not ours.has_words and ours.style["visibility"] == theirs.style["visibility"]:
            for name, finding in _painted(ours, theirs, pictures, tolerance):
                if follows_color(ours, theirs, name):
                    users["color"].append(pair)
                else:
                    findings.append(finding)
    for name, using in users.items():
        unlike = (pair for pair in using if not alike(pair[0].style[name], pair[1].style[name]))
        findings += _where_set(name, [pair for pair in unlike if looks_different(*pair, pictures)], using)
    return findings


def follows_color(ours: Box, theirs: Box, name: str) -> bool:
    """Whether a property differs only because it uses `currentColor`."""
    if ours.style["color"] == theirs.style["color"]:
        return False
    return all(
        ours.style[each].replace(ours.style["color"], "") == theirs.style[each].replace(theirs.style["color"], "")
        and (ours.style[each] != theirs.style[each] or len(longhands(name)) > 1)
        for each in longhands(name)
    )


def _painted(ours: Box, theirs: Box, pictures: Pictures, tolerance: float) -> Iterator[tuple[str, Finding]]:
    if ours.kind == "window":
        names: Iterable[str] = ("background-color", "background-image")
    else:
        names = (*PAINT, "content") if ours.kind == "pseudo" else PAINT
    for name in names:
        finding = style_finding(ours, theirs, name, tolerance if name == "border-radius" else 0.02)
        # A border that comes or goes is told by its width.
        if finding is None or (name in ("border-style", "border-color") and _has_other_sides(ours, theirs)):
            continue
        if name == "border-radius" and _is_pill(ours) and _is_pill(theirs):
            continue
        finding.shows_in = [ours, theirs]
        if name in ("box-shadow", "outline", "filter"):
            finding.reach += max(reach(finding.design), reach(finding.page), 4)
        if name in ("opacity", "filter"):
            finding.shows_in = [*ours.walk(), *theirs.walk()]
        if _shows(finding, name, pictures):
            yield name, finding


def _is_pill(box: Box) -> bool:
    """Whether a box is as round as it can be, so that a larger radius would look the same."""
    radius, *others = {box.style[name] for name in longhands("border-radius")}
    half = min(box.rect.width, box.rect.height) / 2
    return box.kind != "pseudo" and not others and (pixels(radius) or 0) >= half


def _has_other_sides(ours: Box, theirs: Box) -> bool:
    widths = longhands("border-width")
    return any((ours.style[name] == "0px") != (theirs.style[name] == "0px") for name in widths)


def _shows(finding: Finding, name: str, pictures: Pictures) -> bool:
    """Whether the pictures differ in the part of a box that a property paints."""
    ours, theirs = finding.ours, finding.theirs
    if _is_scrolled_out(ours, theirs) and _would_show(ours, theirs, name):
        return True
    shift = shift_of(ours, theirs)
    if name == "background-color" and ours.kind != "pseudo":
        return background_differs(ours, shift, pictures) or background_differs(theirs, shift, pictures, is_ours=False)
    if name.startswith("border") and ours.kind != "pseudo":
        if name == "border-radius":
            return pictures.differing_share(ours.rect, shift, [grown(ours.rect, -2)]) > 0
        return any(
            pictures.differing_share(strip, shift) > _MIN_BORDER_SHARE for strip in _border_strips(ours, theirs, name)
        )
    return looks_different(ours, theirs, pictures, finding.reach)


def _would_show(ours: Box, theirs: Box, name: str) -> bool:
    """Whether a background or a border that differs would show, were it in view."""
    if name == "background-color":
        return ours.is_filled or theirs.is_filled
    if name == "border-radius":
        return ours.is_mark and theirs.is_mark
    # A border that only one side has may be a divider on the other.
    is_border = name.startswith("border") and not _has_other_sides(ours, theirs)
    return is_border and any(_border_strips(ours, theirs, name))


def _border_strips(ours: Box, theirs: Box, name: str) -> Iterator[Rect]:
    """The areas, in the design, of the borders in which a property differs."""
    for side, longhand in zip(SIDES, longhands(name), strict=True):
        thickness, size = max((pixels(box.style[f"border-{side}-width"]) or 0, box.rect[2:]) for box in (ours, theirs))
        x, y, width, height = *ours.rect[:2], *size
        if thickness and ours.style[longhand] != theirs.style[longhand]:
            strip = {
                "top": (x, y, width, thickness),
                "right": (x + width - thickness, y, thickness, height),
                "bottom": (x, y + height - thickness, width, thickness),
                "left": (x, y, thickness, height),
            }
            yield Rect(*map(round, strip[side]))


def background_differs(box: Box, shift: tuple[float, float], pictures: Pictures, *, is_ours: bool = True) -> bool:
    """Whether the pictures differ where nothing inside a box covers it."""
    back = (0.0, 0.0) if is_ours else (-shift[0], -shift[1])
    covers = [each.rect.moved(*back) for each in box.walk() if each is not box and _covers(each)]
    area = extent(box).moved(*back)
    return pictures.differing_share(area, shift, covers) >= _MIN_BACKGROUND_SHARE


def _covers(box: Box) -> bool:
    is_opaque = len(box.style["background-color"]) == len("#rrggbb")
    return (
        box.seen is not None and box.kind != "pseudo" and (box.kind == "picture" or (is_opaque and not box.has_words))
    )


def _where_set(name: str, differing: list[Pair], users: list[Pair]) -> list[Finding]:
    """Report an inherited property once for each element that passes the wrong value down."""
    wrong = {theirs for _, theirs in differing}
    # An element cannot be the cause if some words that inherit its value are right.
    innocent: set[Box] = set()
    for ours, theirs in users if differing else ():
        if theirs not in wrong and alike(ours.style[name], theirs.style[name]):
            innocent.update(_passing_down(theirs, name))
    findings: dict[tuple[Box, str], Finding] = {}
    for ours, theirs in differing:
        design, page = ours.style[name], theirs.style[name]
        setter, source = _setter(ours, theirs, name, innocent)
        finding = findings.get((source, design))
        if finding is None:
            finding = findings[source, design] = Finding(setter, source, name, design, page, reach=4)
            finding.changes = [{"box": source.index, "css": {name: design}}]
        finding.shows_in += [ours, theirs]
        if name == "text-shadow":
            finding.reach = max(reach(design), reach(page), 4)
    return list(findings.values())


def _passing_down(box: Box, name: str) -> list[Box]:
    """A box's element, and those around it for as long as they have the same value."""
    chain = [box.holder]
    for ancestor in box.holder.ancestors():
        if ancestor.style[name] != box.style[name] or ancestor.kind == "window":
            break
        chain.append(ancestor)
    return chain


def _setter(ours: Box, theirs: Box, name: str, innocent: set[Box]) -> Pair:
    """The box that sets an inherited value in the design, and the one that sets it, or should, on the page."""
    our_chain, their_chain = _passing_down(ours, name), _passing_down(theirs, name)
    found = ours.holder, theirs.holder
    for box in their_chain:
        if box.partner in our_chain:
            found = box.counterpart(), box
        elif box.partner and alike(box.partner.style[name], theirs.style[name]):
            return found
    # A design often gives each text its own value, where the page sets one for all.
    return found if their_chain[-1] in innocent else (found[0], their_chain[-1])


def outermost(findings: list[Finding]) -> list[Finding]:
    """Leave out the sizes that may follow from another finding, as those in `em` do from a font size further out."""
    # A browser has a smaller default size for the bare family `monospace`.
    resizing = [each for each in findings if each.property == "font-size" or "monospace" in (each.design, each.page)]
    at: dict[Box, list[Finding]] = defaultdict(list)
    for finding in resizing:
        at[finding.theirs].append(finding)

    def may_follow(finding: Finding) -> bool:
        around = (finding.theirs, *finding.theirs.ancestors())
        return any(other is not finding for box in around for other in at.get(box, ()))

    sizes = ("font-size", "letter-spacing", "word-spacing")
    return [each for each in findings if each.property not in sizes or not may_follow(each)] or findings
