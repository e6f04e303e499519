"""Lists the ways in which an element's states and conditions can hold together."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from centina_lab.core.markup.conditions import at_rules, split_pseudo_element
from centina_lab.core.markup.variant_order import WidthRange, width_range
from centina_lab.features.exporter.code.differences import SIMPLE_STATE

_MOST = 128


class Situation(NamedTuple):
    """States and conditions that all hold."""

    states: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()

    def implies(self, other: Situation) -> bool:
        """Return whether the other holds wherever this does."""
        return _implies(self, other)

    def widths(self) -> WidthRange:
        """Return the widths of the window at which it holds."""
        ranges = [WidthRange(), *filter(None, map(width_range, self.conditions))]
        return WidthRange(max(each.low for each in ranges), min(each.high for each in ranges))

    def joined(self, other: Situation) -> Situation:
        """Return the situation in which both hold."""
        mine = [each for each in self.conditions if not other.implies(Situation((), (each,)))]
        theirs = [each for each in other.conditions if not Situation((), (*mine,)).implies(Situation((), (each,)))]
        return Situation(tuple(dict.fromkeys((*self.states, *other.states))), (*mine, *theirs))

    def selector(self) -> str | None:
        """Return its states as one, or `None` if they are about several other elements."""
        around = [each for each in self.states if "&" in each]
        if len(self.states) > 1 and (len(around) > 1 or any("," in each for each in self.states)):
            return None
        own = "".join(each for each in self.states if each not in around)
        return around[0].replace("&", f"&{own}") if around else own


@lru_cache(maxsize=4096)
def situation_of(on: str, when: str) -> Situation:
    """Return what must hold for a variant to apply."""
    state = split_pseudo_element(on)[0]
    simple = SIMPLE_STATE.findall(state)
    return Situation(tuple(simple) if "".join(simple) == state else (state,), tuple(at_rules(when)) if when else ())


@lru_cache(maxsize=16384)
def _implies(known: Situation, asked: Situation) -> bool:
    widths = known.widths()

    def holds(condition: str) -> bool:
        wider = width_range(condition)
        return condition in known.conditions or bool(wider and wider.holds(widths.low) and wider.holds(widths.high))

    return {*asked.states} <= {*known.states} and all(map(holds, asked.conditions))


def combinations(situations: Iterable[Situation]) -> list[Situation] | None:
    """Return each way in which some of them can hold together, the simplest first, or `None` if there are too many."""
    given = list(dict.fromkeys(situations))
    found = [Situation()]
    for situation in given:
        for both in [each.joined(situation) for each in found]:
            is_known = any(both.implies(each) and each.implies(both) for each in found)
            if both.widths().low <= both.widths().high and not is_known:
                found.append(both)
        if len(found) > _MOST:
            return None
    return sorted(found, key=lambda each: sum(map(each.implies, given)))
