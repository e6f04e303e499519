"""Pairs the elements of two captures of one app. Lines, generated names and positions may all have changed."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass

from centina_lab.features.live.tree import GeneratedPart, Pairs, walk
from centina_lab.features.running_apps.origins.records import origin_of
from centina_lab.features.running_apps.origins.rule_lines import as_written

Parts = Sequence[GeneratedPart]
Trait = Callable[[GeneratedPart], Hashable]
"""Gives what tells a part from others, or `None` if it has no such thing."""

_GENERATED_ID = re.compile(
    r"[:«_][rR][\w]*[:»_]|^(v|c|s|id|uid)-?\d+|(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{8}|\d{6}"
    r"|^(radix|reka|bits|headlessui|mui|mantine|react-aria|react-select|downshift|ember|el-id|rc[-_]|pv_id).*\d"
)
_GENERATED_CLASS = re.compile(
    r"(css|sc|jsx|jss|emotion|st-emotion-cache)-?\w*\d.*|sc-.*|.*[_-](?=\w*\d)(?=\w*[a-z])\w{5,}"
)
_NAMING_ATTRIBUTES = ("attrs.data-key", "attrs.data-testid", "attrs.data-id", "attrs.id")
_MAX_WORDS = 60
_MAX_WRAPPERS = 3
_MAX_COMPARISONS = 20_000
_ALIKE = 0.5


def is_generated_id(element_id: str) -> bool:
    """Return whether an element's id is one that a framework makes up, and so may differ at the next load."""
    return bool(_GENERATED_ID.search(element_id))


@dataclass(frozen=True)
class _Summary:
    """What a part and all that is in it come to."""

    maker: tuple[str, str, str]
    """Its tag, its component and its file."""
    classes: frozenset[str]
    name: str | None
    """An id, or the like, that its author gave it."""
    key: str | None
    words: tuple[str, ...]
    """The first of them."""
    text: int
    whole: int
    """These two are hashes: of all its words, and of those with its structure."""


def pair_captured(old: Parts, new: Parts) -> Pairs:
    """Pair each new part with the old one that it continues."""
    return _Pairing(old, new).run()


def words_of(part: GeneratedPart) -> list[str]:
    """Return the words in a part and in all that is in it."""
    return [word for each in walk([part]) for word in each.fields.get("text", "").split()]


class _Pairing:
    def __init__(self, old: Parts, new: Parts) -> None:
        self._old, self._new = old, new
        self._pairs: Pairs = {}
        self._taken: set[GeneratedPart] = set()
        self._waiting: list[GeneratedPart] = []
        """New parts that have a pair, and whose children have none yet."""
        self._of: dict[GeneratedPart, _Summary] = {}
        for part in reversed([*walk(old), *walk(new)]):
            self._of[part] = self._summary(part)
        traits: tuple[Trait, ...] = (self._whole, self._name, self._look)
        self._anywhere = [_unique_pairs([*walk(old)], [*walk(new)], trait) for trait in traits]
        """Pairs of parts that are the only ones of their sort in each tree."""

    def run(self) -> Pairs:
        """Pair the trees from the top down, and then what has moved further."""
        if len(self._old) == len(self._new) == 1:
            self._pair(self._new[0], self._old[0])
        self._pair_siblings(self._old, self._new)
        self._descend()
        for part in walk(self._new):
            earlier = next((pairs[part] for pairs in self._anywhere if part in pairs), None)
            if earlier and self._is_same_content(earlier, part) and not self._is_row_apart(earlier, part):
                self._pair(part, earlier)
                self._descend()
        return self._pairs

    def _summary(self, part: GeneratedPart) -> _Summary:
        fields = part.fields
        origin = origin_of(fields)
        inner = [self._of[child] for child in part.children]
        written = (as_written(f".{name}")[1:] for name in fields.get("source", ())[1:])
        classes = frozenset(name for name in written if name and not _GENERATED_CLASS.fullmatch(name))
        names = (fields[name] for name in _NAMING_ATTRIBUTES if name in fields)
        own = [*fields.get("text", "").split(), *filter(None, (fields.get("attrs.alt"), fields.get("attrs.src")))]
        maker = (fields.get("tag", ""), origin.get("component", ""), origin.get("source", "").partition(":")[0])
        return _Summary(
            maker=maker,
            classes=classes,
            name=next((name for name in names if not is_generated_id(name)), None),
            key=origin.get("key"),
            words=(*own, *(word for each in inner[:_MAX_WORDS] for word in each.words))[:_MAX_WORDS],
            text=hash((*own, *(each.text for each in inner if each.words))),
            whole=hash((maker[0], classes, *own, fields.get("attrs.d"), *(each.whole for each in inner))),
        )

    def _whole(self, part: GeneratedPart) -> Hashable:
        return self._of[part].whole

    def _name(self, part: GeneratedPart) -> Hashable:
        return self._of[part].name

    def _look(self, part: GeneratedPart) -> Hashable:
        return self._of[part].maker, self._of[part].classes

    def _text(self, part: GeneratedPart) -> Hashable:
        summary = self._of[part]
        return (summary.maker[0], summary.text) if summary.words else None

    def _pair(self, part: GeneratedPart, earlier: GeneratedPart) -> None:
        if part not in self._pairs and earlier not in self._taken:
            self._pairs[part] = earlier
            self._taken.add(earlier)
            self._waiting.append(part)

    def _descend(self) -> None:
        while self._waiting:
            part = self._waiting.pop()
            self._pair_siblings(self._pairs[part].children, part.children)

    def _free(self, old: Parts, new: Parts) -> tuple[Parts, Parts]:
        return [each for each in old if each not in self._taken], [each for each in new if each not in self._pairs]

    def _pair_siblings(self, old: Parts, new: Parts) -> None:
        def key(part: GeneratedPart) -> Hashable:
            """A small number may be a position in a list, which says nothing about what is there."""
            own = self._of[part].key
            numbers = re.fullmatch(r"[.:$/]*(\d{1,9})(/.*)?", own or "")
            return None if numbers and int(numbers[1]) <= max(len(old), len(new)) + 1 else own

        # Keys that are made up at each load have nothing in common.
        has_keys = not ({*map(key, old)} - {None}).isdisjoint(map(key, new))

        def is_apart(earlier: GeneratedPart, part: GeneratedPart) -> bool:
            return has_keys and None not in (key(earlier), key(part)) and key(earlier) != key(part)

        def pair_unique(*traits: Trait) -> None:
            for trait in traits:
                for part, earlier in _unique_pairs(*self._free(old, new), trait).items():
                    self._pair(part, earlier)

        pair_unique(key, self._name, self._whole)
        if all(self._free(old, new)):
            self._pair_through_wrappers(*self._free(old, new))
            pair_unique(self._text)
            self._pair_by_likeness(old, new, is_apart)

    def _pair_through_wrappers(self, old: Parts, new: Parts) -> None:
        """Pair what the app has put into a new element, or has taken out of one."""
        inside = {*_near(old)}
        outside = {*old, *new}
        for pairs in self._anywhere:
            for part in _near(new):
                earlier = pairs.get(part)
                is_wrapped = earlier in inside and (earlier in outside) != (part in outside)
                if earlier and is_wrapped and self._is_same_content(earlier, part):
                    self._pair(part, earlier)

    def _is_same_content(self, earlier: GeneratedPart, part: GeneratedPart) -> bool:
        before, after = self._of[earlier], self._of[part]
        return before.whole == after.whole or _overlap({*before.words}, {*after.words}) >= _ALIKE

    def _is_row_apart(self, earlier: GeneratedPart, part: GeneratedPart) -> bool:
        return self._of[earlier].key != self._of[part].key

    def _pair_by_likeness(
        self, old: Parts, new: Parts, is_apart: Callable[[GeneratedPart, GeneratedPart], bool]
    ) -> None:
        """Pair the siblings that have changed, the most alike first. Those with little alike must not have moved."""
        # Words that all the rows of a list have do not tell one from another.
        counts = Counter(word for each in old for word in {*self._of[each].words})
        common = {word for word, count in counts.items() if count > 1}
        before = _neighbours(old, {each: each for each in old if each in self._taken})
        after = _neighbours(new, self._pairs)
        left, right = self._free(old, new)
        reach = max(2, _MAX_COMPARISONS // max(len(right), 1) // 2)
        scored = []
        for position, part in enumerate(right):
            start = max(0, position - reach)
            for earlier_position, earlier in enumerate(left[start : position + reach], start):
                is_in_place = any(one is other for one, other in zip(before[earlier], after[part], strict=True))
                score = 0 if is_apart(earlier, part) else self._score(earlier, part, common, is_in_place)
                if score:
                    scored.append((-score, abs(position - earlier_position), position, earlier_position))
        for *_, position, earlier_position in sorted(scored):
            self._pair(right[position], left[earlier_position])

    def _score(self, earlier: GeneratedPart, part: GeneratedPart, common: set[str], is_in_place: bool) -> float:
        """Return how alike two siblings are, or 0 if they cannot be one element."""
        one, other = self._of[earlier], self._of[part]
        words = 1 if one.whole == other.whole else _overlap({*one.words} - common, {*other.words} - common)
        classes = 1 if one.classes == other.classes else _overlap(one.classes, other.classes)
        has_same_key = one.key is not None and one.key == other.key
        marks = zip((one.key, one.name, one.maker[1]), (other.key, other.name, other.maker[1]), strict=True)
        is_marked_apart = any(first and second and first != second for first, second in marks)
        has_same_tag = one.maker[0] == other.maker[0]
        is_only_one = self._anywhere[-1].get(part) is earlier
        could_be = has_same_tag and not is_marked_apart and (is_in_place or has_same_key or is_only_one)
        if words < _ALIKE and not could_be:
            return 0
        has_same_line = origin_of(earlier.fields).get("source") == origin_of(part.fields).get("source")
        signs = (has_same_tag, one.maker == other.maker, is_in_place, has_same_key)
        return 4 * words + 2 * classes + sum(signs) + has_same_line / 4


def _unique_pairs(old: Parts, new: Parts, trait: Trait) -> Pairs:
    """Pair the parts that are the only ones with their trait on each side."""
    sides: defaultdict[Hashable, tuple[list[GeneratedPart], list[GeneratedPart]]] = defaultdict(lambda: ([], []))
    for side, parts in enumerate((old, new)):
        for part in parts:
            sides[trait(part)][side].append(part)
    sides.pop(None, None)
    return {after[0]: before[0] for before, after in sides.values() if len(before) == len(after) == 1}


def _near(parts: Parts) -> Iterator[GeneratedPart]:
    """Yield some parts, and those a few levels inside them."""
    for _ in range(_MAX_WRAPPERS + 1):
        yield from parts
        parts = [child for part in parts for child in part.children]


def _neighbours(parts: Parts, paired: Pairs) -> dict[GeneratedPart, list[GeneratedPart | None]]:
    """Return for each part the old parts that its nearest paired siblings stand for, on each side."""
    found: dict[GeneratedPart, list[GeneratedPart | None]] = {part: [] for part in parts}
    for ordered in (parts, parts[::-1]):
        nearest = None
        for part in ordered:
            found[part].append(nearest)
            nearest = paired.get(part, nearest)
    return found


def _overlap(one: set[str] | frozenset[str], other: set[str] | frozenset[str]) -> float:
    """Return the share of two sets that they have in common, from 0 to 1."""
    return 2 * len(one & other) / (len(one) + len(other)) if one and other else 0
