"""Pairs each box of a design with the same thing on the page.

The two may share no tag, class or wrapper. So words and pictures that occur once are paired first, then the boxes that
hold the same of those, and then what is left, by its place among them.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache
from itertools import accumulate, takewhile

from centina_lab.core.model.geometry import Rect
from centina_lab.features.comparison.boxes import Box

_Key = Callable[[Box], Hashable]
_MAX_NEIGHBOURS = 30
"""How many boxes above and below its expected place are weighed as a box's partner."""
_NEAR = 48
"""How far from its expected place, in pixels, something that has changed is still the same thing."""
_MAX_WRAPPERS = 40
_MAX_PIECES = 12
_TELLING = (
    *("background-color", "background-image", "border-top-width", "border-bottom-width", "border-top-left-radius"),
    *("box-shadow", "padding-top", "padding-left", "display", "opacity"),
)


def match(design: list[Box], page: list[Box]) -> None:
    """Set the `partner` of the boxes of two trees."""
    _pair(design[0], page[0])
    _pair_unique([box for box in design if box.seen], [box for box in page if box.seen], _content)
    _pair_unique(design, page, _content)
    _pair_pieces(design, page)
    _pair_pieces(page, design)
    _pair_holders(design, page)
    _pair_tops(design, page)
    _pair_subtrees(design, page)
    _pair_by_place(design, page)
    _pair_holders(design, page)
    _pair_subtrees(design, page)
    for box in design:
        if box.partner:
            _pair_in_order(box, box.partner, lambda each: (each.kind, each.tag), _are_near)


def _pair(ours: Box, theirs: Box) -> None:
    ours.partner, theirs.partner = theirs, ours


def _grouped(boxes: Iterable[Box], key: _Key) -> dict[Hashable, list[Box]]:
    groups: dict[Hashable, list[Box]] = defaultdict(list)
    for box in boxes:
        if box.partner is None and (value := key(box)) is not None:
            groups[value].append(box)
    return groups


def _content(box: Box) -> str | None:
    """What tells a text or a picture from others."""
    return box.words.casefold() if box.has_words else box.fingerprint or None


def _sort(box: Box) -> str:
    """Boxes of one sort can stand for each other. A field can be drawn as a plain box."""
    return {"value": "text", "field": "element", "pseudo": box.tag}.get(box.kind, box.kind)


def _pair_unique(design: Iterable[Box], page: Iterable[Box], key: _Key) -> None:
    theirs = _grouped(page, key)
    for value, ours in _grouped(design, key).items():
        if len(ours) == 1 == len(theirs.get(value, ())):
            _pair(ours[0], theirs[value][0])


def _pair_pieces(wholes: list[Box], others: list[Box]) -> None:
    """Pair each text with the texts that together say the same, as "$5 a month" with "$5" and "a month"."""

    def letters(box: Box) -> str:
        return "".join(box.words.casefold().split())

    texts = [box for box in others if box.kind == "text" and box.can_be_seen]
    known = {letters(box) for box in texts}
    waiting = _grouped((box for box in wholes if box.kind == "text" and box.can_be_seen), letters)
    waiting = {words: boxes for words, boxes in waiting.items() if words not in known}
    for start in range(len(texts) if waiting else 0):
        pieces = list(takewhile(lambda box: box.partner is None, texts[start : start + _MAX_PIECES]))
        for count, words in enumerate(accumulate(map(letters, pieces)), 1):
            if waiting.get(words):
                whole = waiting[words].pop(0)
                whole.pieces = pieces[:count]
                for piece in reversed(whole.pieces):
                    _pair(whole, piece)
                break


def _held(boxes: list[Box], number: Callable[[Box], int]) -> dict[Box, int]:
    """For each box that holds paired leaves, a number that stands for the set of them."""
    sums: dict[Box, int] = defaultdict(int)
    for box in reversed(boxes):
        if box.partner and box.partner.partner is box and not any(child in sums for child in box.children):
            sums[box] = hash((number(box), "leaf"))
        if box.parent and box in sums:
            sums[box.parent] += sums[box]
    return sums


def _pair_holders(design: list[Box], page: list[Box]) -> None:
    """Pair the boxes that hold the same paired things. Of several wrappers, those that are most alike are chosen."""
    our_sets = _held(design, lambda box: box.index)
    their_sets = _held(page, lambda box: box.counterpart().index)
    theirs = _grouped(page, their_sets.get)
    for held, ours in _grouped(design, our_sets.get).items():
        for pair in _aligned(ours[-_MAX_WRAPPERS:], theirs.get(held, [])[-_MAX_WRAPPERS:]):
            _pair(*pair)


def _pair_tops(design: list[Box], page: list[Box]) -> None:
    """A frame stands for the page's body, or for the chosen element, even if they have nothing in common."""
    if len(design) > 1 and len(page) > 1 and not design[0].fills_window:
        top = next((box for box in page if box.fills_window), page[1])
        if design[1].partner is None and top.partner is None:
            _pair(design[1], top)


def _size_gap(a: Rect, b: Rect) -> float:
    return abs(a.width - b.width) + abs(a.height - b.height)


def _likeness(ours: Box, theirs: Box) -> float:
    if _sort(ours) != _sort(theirs):
        return -1
    same_style = sum(ours.style[name] == theirs.style[name] for name in _TELLING) / len(_TELLING)
    same_size = 1 / (1 + _size_gap(ours.rect, theirs.rect) / 16)
    both_paint = ours.is_mark and theirs.is_mark
    same_names = (ours.tag == theirs.tag) + (ours.classes == theirs.classes != "")
    return 4 * both_paint + 2 * same_style + same_size + same_names / 2


def _aligned(ours: Sequence[Box], theirs: Sequence[Box]) -> tuple[tuple[Box, Box], ...]:
    """The pairs, in order, whose likeness adds up to the most."""

    @cache
    def best(i: int, j: int) -> tuple[float, tuple[tuple[Box, Box], ...]]:
        if i == len(ours) or j == len(theirs):
            return 0, ()
        score, pairs = best(i + 1, j + 1)
        taken = score + _likeness(ours[i], theirs[j]), ((ours[i], theirs[j]), *pairs)
        return max(taken, best(i + 1, j), best(i, j + 1), key=lambda choice: choice[0])

    return best(0, 0)[1]


def _digests(boxes: Iterable[Box], own: _Key) -> dict[Box, int]:
    """A number for each subtree that is equal for equal subtrees."""
    digests: dict[Box, int] = {}
    for box in reversed(list(boxes)):
        inside = tuple(digests[child] for child in box.children if child.kind != "hidden")
        digests[box] = hash((own(box), inside))
    return digests


def _look(box: Box) -> Hashable:
    if box.has_words or box.kind == "shape":
        return _sort(box), _content(box) or box.detail
    size = None if box.children or box.kind == "pseudo" else (round(box.rect.width), round(box.rect.height))
    return _sort(box), _content(box), size, box.style["background-color"]


def _pair_subtrees(design: list[Box], page: list[Box]) -> None:
    """Under each pair, pair the children that look the same, and then those that are built the same."""
    looks = _digests([*design, *page], _look)
    builds = _digests([*design, *page], _sort)
    for box in design:
        if box.partner:
            ours, theirs = _drawn(box), _drawn(box.partner)
            _pair_unique(ours, theirs, looks.get)
            _pair_in_order(box, box.partner, looks.get, lambda *_: True)
            _pair_in_order(box, box.partner, builds.get, _are_near)


def _drawn(parent: Box) -> list[Box]:
    return [child for child in parent.children if child.kind != "hidden"]


def _pair_in_order(ours: Box, theirs: Box, key: _Key, may_pair: Callable[[Box, Box], bool]) -> None:
    """Pair the children with equal keys that lie between the same paired siblings."""
    first, second = _drawn(ours), _drawn(theirs)
    if all(box.partner for box in first) or all(box.partner for box in second):
        return
    our_keys = [box if box.partner else key(box) for box in first]
    their_keys = [box.partner or key(box) for box in second]
    is_same_build = our_keys == their_keys
    for i, j in _common(our_keys, their_keys):
        if first[i].partner is None and (is_same_build or may_pair(first[i], second[j])):
            _pair(first[i], second[j])


def _common(a: Sequence[Hashable], b: Sequence[Hashable]) -> Iterator[tuple[int, int]]:
    """The places of what two lists have in common. Equal ends are taken first, which keeps long lists quick."""
    shorter = min(len(a), len(b))
    start = next((i for i in range(shorter) if a[i] != b[i]), shorter)
    end = next((i for i in range(shorter - start) if a[-1 - i] != b[-1 - i]), shorter - start)
    yield from ((i, i) for i in range(start))
    for i, j, length in SequenceMatcher(None, a[start : len(a) - end], b[start : len(b) - end]).get_matching_blocks():
        yield from ((start + i + step, start + j + step) for step in range(length))
    yield from ((len(a) - i, len(b) - i) for i in range(end, 0, -1))


def _distance(a: Rect, b: Rect) -> float:
    """How far apart two boxes are, by whichever of their starts, middles and ends are closest."""
    across = min(abs(a.x - b.x), abs(a.centre[0] - b.centre[0]), abs(a.right - b.right))
    down = min(abs(a.y - b.y), abs(a.centre[1] - b.centre[1]), abs(a.bottom - b.bottom))
    return across + down


def _moved_like(box: Box, guide: Box) -> Rect:
    """Where a box would be on the other side, had it moved as a paired one did."""
    theirs = guide.counterpart().rect
    return box.rect.moved(theirs.x - guide.rect.x, theirs.y - guide.rect.y)


def _are_near(ours: Box, theirs: Box) -> bool:
    expected = _moved_like(ours, ours.matched_ancestor())
    is_like = ours.has_words or ours.is_mark == theirs.is_mark or _size_gap(ours.rect, theirs.rect) <= _NEAR
    return is_like and _distance(expected, theirs.rect) <= _NEAR


def _pair_by_place(design: list[Box], page: list[Box]) -> None:
    """Pair the marks that are left: first those that lie in the same pair, then those that lie in the same place."""
    expected: dict[Box, list[Rect]] = {}
    guide = design[0]
    for box in design:
        if box.partner and box.is_mark:
            guide = box
        elif box.partner is None and box.is_mark and box.kind not in ("shape", "pseudo"):
            expected[box] = [_moved_like(box, guide), _moved_like(box, box.matched_ancestor())]
    left = [box for box in page if box.is_mark and box.can_be_seen]
    steps: list[tuple[_Key, bool]] = [
        (lambda box: (_scope(box), _content(box)) if _content(box) else None, True),
        (_content, False),
        (lambda box: (_scope(box), _sort(box)), False),
        (_sort, False),
    ]
    for key, is_sure in steps:
        theirs = _grouped(left, key)
        for value, ours in _grouped((box for box in expected if box.can_be_seen), key).items():
            if is_sure and len(ours) == len(theirs.get(value, ())):
                for pair in zip(_as_read(ours), _as_read(theirs[value]), strict=True):
                    _pair(*pair)
            else:
                _pair_nearest(ours, theirs.get(value, []), expected)


def _scope(box: Box) -> frozenset[Box]:
    """The nearest pair that a box lies in, which is the same from both sides."""
    around = box.matched_ancestor()
    return frozenset((around, around.counterpart()))


def _as_read(boxes: list[Box]) -> list[Box]:
    return sorted(boxes, key=lambda box: (round(box.rect.y), box.rect.x))


def _pair_nearest(ours: list[Box], theirs: list[Box], expected: dict[Box, list[Rect]]) -> None:
    theirs = _as_read(theirs)
    tops = [box.rect.y for box in theirs]
    choices: list[tuple[float, Box, Box]] = []
    for box in ours:
        middle = bisect_left(tops, expected[box][0].y)
        for other in theirs[max(middle - _MAX_NEIGHBOURS, 0) : middle + _MAX_NEIGHBOURS]:
            distance = min(_distance(rect, other.rect) for rect in expected[box])
            size_gap = _size_gap(box.rect, other.rect)
            is_like = box.has_words or size_gap <= max(_NEAR, (box.rect.width + box.rect.height) / 3)
            if distance <= _NEAR and is_like:
                choices.append((distance + size_gap / 8, box, other))
    for _, box, other in sorted(choices, key=lambda choice: choice[0]):
        if box.partner is None and other.partner is None:
            _pair(box, other)
