"""Finds the words that differ, and what is missing, extra or in another order."""

from __future__ import annotations

from collections.abc import Iterator
from difflib import SequenceMatcher

from centina_lab.features.comparison.boxes import Box, quoted
from centina_lab.features.comparison.findings import Change, Finding
from centina_lab.features.comparison.pixels import Pictures, grown
from centina_lab.features.comparison.properties import longhands
from centina_lab.features.comparison.styles import Pair, background_differs, extent, shift_of
from centina_lab.features.comparison.values import TRANSPARENT, px, reach

NOTHING = "nothing"
_CONTEXT = 20
_PLACING = (
    *longhands("margin"),
    *("position", "float", "clear", "vertical-align", "order", "align-self", "grid-column", "grid-row"),
)
_MIN_SHARE = 0.01
"""Less of an area than this differs only by the fringes of what lies around it."""


def word_findings(pairs: list[Pair]) -> list[Finding]:
    """The texts that say something else, and the fields that are set otherwise."""
    findings = []
    for ours, theirs in pairs:
        if ours.is_divided:
            continue
        if ours.has_words and ours.shown_words != theirs.shown_words and ours.words != theirs.words:
            if ours.words.casefold() == theirs.words.casefold() and _transforms_differ(ours, theirs):
                continue
            design, page = _around_first_difference(ours.words, theirs.words)
            finding = Finding(ours, theirs, "text", design, page, shows_in=[ours, theirs])
            if theirs.kind == "text":
                finding.changes = [{"box": theirs.index, "words": _spaced_like(ours.raw_words, theirs.raw_words)}]
            findings.append(finding)
        elif ours.kind == theirs.kind == "field" and ours.detail != theirs.detail and "checked" in ours.detail:
            findings.append(Finding(ours, theirs, "checked", ours.detail, theirs.detail, shows_in=[ours, theirs]))
    return findings


def _transforms_differ(ours: Box, theirs: Box) -> bool:
    return ours.style["text-transform"] != theirs.style["text-transform"]


def _spaced_like(words: str, model: str) -> str:
    return model[: len(model) - len(model.lstrip())] + words.strip() + model[len(model.rstrip()) :]


def _around_first_difference(a: str, b: str) -> tuple[str, str]:
    same = next((place for place, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))
    start = same - _CONTEXT if same > 3 * _CONTEXT else 0

    def part(words: str) -> str:
        end = start + 5 * _CONTEXT
        return ("…" if start else "") + words[start:end] + ("…" if len(words) > end else "")

    return part(a), part(b)


def _with_pairs_inside(boxes: list[Box]) -> set[Box]:
    holding: set[Box] = set()
    for box in reversed(boxes):
        if box.parent and (box.partner or box.fills_window or box in holding):
            holding.add(box.parent)
    return holding


def _alone(boxes: list[Box]) -> Iterator[tuple[Box, bool]]:
    """The outermost boxes with no partner, but for bare wrappers. Each comes with whether all in it lacks one."""
    holding = _with_pairs_inside(boxes)
    for box in boxes:
        if box.partner or box.parent is None or box.kind in ("hidden", "shape") or box.fills_window:
            continue
        if box in holding:
            if box.is_mark and box.can_be_seen:
                yield box, False
        elif (box.parent.partner or box.parent in holding) and any(each.can_be_seen for each in box.walk()):
            yield box, True


def lone_findings(design: list[Box], page: list[Box]) -> list[Finding]:
    """What only one side has. The other may draw the same in another way, so each has yet to be checked."""
    findings = []
    for box, is_whole in _alone(design):
        about = box.description() if is_whole else f"a box around {box.description()}"
        finding = Finding(box, box.counterpart(), "missing", about, NOTHING, shows_in=_drawn_by(box, is_whole))
        if is_whole:
            finding.changes = [_stand_in(box)]
            _name_hidden(finding)
        findings.append(finding)
    for box, is_whole in _alone(page):
        about = box.description() if is_whole else f"a box around {box.description()}"
        finding = Finding(box.counterpart(), box, "extra", NOTHING, about, shows_in=_drawn_by(box, is_whole))
        if is_whole and box.kind == "text":
            finding.changes = [{"box": box.index, "words": ""}]
        elif is_whole and box.kind != "value":
            finding.changes = [{"box": box.index, "css": {"display": "none"}}]
        findings.append(finding)
    for finding in findings:
        finding.reach += max((reach(box.style["box-shadow"]) for box in finding.shows_in), default=0)
    return findings


def _drawn_by(box: Box, is_whole: bool) -> list[Box]:
    marks = [each for each in box.walk() if each.is_mark and each.can_be_seen] if is_whole else [box]
    return marks or [box]


def _name_hidden(finding: Finding) -> None:
    """Say so if the page has what is missing, and hides it."""
    box = finding.ours
    words = "".join("".join(each.words for each in box.walk() if each.kind == "text").split())
    for other in finding.theirs.children:
        is_same = "".join(other.raw_words.split()) == words and (words or other.classes == box.classes != "")
        if other.kind == "hidden" and box.kind not in ("text", "pseudo") and is_same:
            finding.theirs, finding.page = other, "hidden"
            finding.changes = [{"box": other.index, "css": {"display": box.style["display"]}}]
            return


def _stand_in(box: Box) -> Change:
    """A change that gives the page something of the size of a missing box, at its place."""
    assert box.parent is not None
    around = box.counterpart()
    style = box.style
    if box.kind == "pseudo":
        kept = {name: value for name, value in style.items() if "url(" not in value}
        return {"box": around.index, "css": kept, "pseudo": box.tag}
    change: Change = {"box": around.index, "insert": "inside"}
    place = box.parent.children.index(box)
    for where, siblings in (("after", reversed(box.parent.children[:place])), ("before", box.parent.children[place:])):
        neighbour = next((each.partner for each in siblings if each.partner and each.kind != "pseudo"), None)
        if neighbour and change["insert"] == "inside":
            change = {"box": neighbour.index, "insert": "after" if where == "after" else "before"}
    if box.has_words:
        return change | {"words": box.raw_words}
    css = {name: style[name] for name in _PLACING}
    if style["display"] == "inline" and box.kind == "element":
        words = "".join(each.raw_words for each in box.walk() if each.has_words)
        spacing = (*longhands("padding"), "font-size", "font-family", "font-weight", "font-style", "letter-spacing")
        return change | {"words": words, "css": css | {name: style[name] for name in spacing} | {"opacity": "0"}}
    display = "inline-block" if style["display"].startswith("inline") else style["display"]
    size = {"width": px(box.rect.width), "height": px(box.rect.height), "box-sizing": "border-box", "flex": "none"}
    return change | {"css": css | size | {"display": display if display.startswith(("table", "inline")) else "block"}}


def lone_ones_that_show(findings: list[Finding], pictures: Pictures, shift: tuple[float, float]) -> list[Finding]:
    """Leave out what the other side draws in another way, such as a dot that is a pseudo-element there."""
    showing = {each for each in findings if _shows(each, pictures, shift)}
    drawn_otherwise = [each for each in findings if each not in showing and each.shows_in[0].is_mark]

    def stands_for_another(finding: Finding) -> bool:
        box = finding.shows_in[0]
        others = (each.shows_in[0] for each in drawn_otherwise if each.property != finding.property)
        return box.kind == "pseudo" and any(extent(box).overlaps(other.rect) for other in others)

    return [each for each in findings if each in showing and not stands_for_another(each)]


def _shows(finding: Finding, pictures: Pictures, shift: tuple[float, float]) -> bool:
    """Whether the pictures differ where something is missing or extra. Scrolled-out content needs no such proof."""
    if any(each.is_scrolled_out and (each.has_words or each.kind == "picture") for each in finding.shows_in):
        return True
    is_ours = finding.property == "missing"
    box = finding.ours if is_ours else finding.theirs
    around = box.matched_ancestor()
    if around.is_mark and around.counterpart().is_mark:
        shift = shift_of(around, around.counterpart()) if is_ours else shift_of(around.counterpart(), around)
    back = (0.0, 0.0) if is_ours else (-shift[0], -shift[1])
    if not finding.changes and box.children:
        return background_differs(box, shift, pictures, is_ours=is_ours)
    for mark in (each for each in finding.shows_in if each.is_mark):
        area = extent(mark).moved(*back)
        if mark.kind == "element" and mark.style["background-color"] != TRANSPARENT and not mark.children:
            # Its corners may be round, and show what is behind.
            area = grown(area, -(min(area.width, area.height) // 5))
        if pictures.differing_share(area, shift) > (0 if mark.kind == "pseudo" else _MIN_SHARE):
            return True
    return False


def order_findings(page: list[Box]) -> list[Finding]:
    """The parents whose children come in another order. That may be only in the markup, so each has yet to be tried."""
    first: dict[Box, Box] = {}
    """For each box of the page, the first of the design's that it is or holds."""
    for box in reversed(page):
        if box.partner and box.kind != "pseudo" and (box not in first or box.partner.index < first[box].index):
            first[box] = box.partner
        parent = box.parent
        if parent and box in first and (parent not in first or first[box].index < first[parent].index):
            first[parent] = first[box]
    findings = []
    for box in page:
        now = [child for child in box.children if child in first]
        wanted = sorted(now, key=lambda child: first[child].index)
        if wanted != now:
            blocks = SequenceMatcher(None, wanted, now, autojunk=False).get_matching_blocks()
            stays = {child for start, _, length in blocks for child in wanted[start : start + length]}
            moved = next(child for child in wanted if child not in stays)
            finding = Finding(first[moved], moved, "order", _place_in(wanted, moved), _place_in(now, moved))
            finding.changes = [{"box": box.index, "order": [child.index for child in wanted]}]
            findings.append(finding)
    return findings


def _place_in(siblings: list[Box], box: Box) -> str:
    place = siblings.index(box)
    where = f"after {siblings[place - 1].description()}" if place else "first"
    return f"{box.description()} comes {where}"


def picture_finding(ours: Box, theirs: Box) -> Finding:
    """The finding that a picture, or a drawing such as an icon, shows something else."""
    sort = "drawing" if theirs.tag == "svg" else "picture"
    name = theirs.detail.rpartition("/")[2] if theirs.detail.startswith("http") else ""
    page = f"another {sort}, {quoted(name)}" if name else f"another {sort}"
    design = f"the {sort} {quoted(ours.words)}" if ours.words else f"the layer's {sort}"
    return Finding(ours, theirs, "picture", design, page, shows_in=[ours, theirs])
