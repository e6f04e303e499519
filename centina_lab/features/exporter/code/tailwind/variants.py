"""Names Tailwind's variant for a state and a condition, and knows which of two variants wins."""

from __future__ import annotations

import re
from functools import lru_cache
from math import ceil, floor, inf
from typing import NamedTuple

from centina_lab.core.markup.conditions import split_pseudo_element
from centina_lab.core.markup.variant_order import WidthRange, width_range
from centina_lab.features.exporter.code.css import without_double_negation
from centina_lab.features.exporter.code.situations import situation_of

_STATES = {
    **{f":{name}-child": name for name in ("first", "last", "only")},
    ":nth-child(odd)": "odd",
    ":nth-child(even)": "even",
    "[open]": "open",
    **{
        f":{name}": name
        for name in """visited target checked indeterminate placeholder-shown required valid invalid read-only empty
        focus-within hover focus focus-visible active enabled disabled""".split()  # noqa: SIM905
    },
}
"""In the order in which they win."""
_PSEUDO_ELEMENTS = {
    **{f"::{name}": name for name in ("before", "after", "placeholder", "first-letter", "first-line", "selection")},
    "::backdrop": "backdrop",
    "::file-selector-button": "file",
    "::marker": "[&::marker]",
}
_CONDITIONS = {
    "(prefers-reduced-motion:reduce)": "motion-reduce",
    "(prefers-reduced-motion:no-preference)": "motion-safe",
    "(prefers-color-scheme:dark)": "dark",
    "(forced-colors:active)": "forced-colors",
    "(orientation:portrait)": "portrait",
    "(orientation:landscape)": "landscape",
    "print": "print",
}
_BREAKPOINTS = {640: "sm", 768: "md", 1024: "lg", 1280: "xl", 1536: "2xl"}
_ATTRIBUTE = re.compile(r"""\[(aria|data)-([a-z-]+)(?:=["']?([A-Za-z0-9-]+)["']?)?\]""")
_OF_ANOTHER = re.compile(r"\.(group|peer)(:[a-z-]+|\[open\])(?: ~)? &")
_SELECTOR = re.compile(r"[A-Za-z0-9 :>+~*&(),-]+")


class Variant(NamedTuple):
    """A state and a condition, as Tailwind has them."""

    prefix: str
    state: str
    part: str
    """The pseudo-element."""
    condition: str
    widths: WidthRange | None


@lru_cache(maxsize=4096)
def variant_of(on: str, when: str) -> Variant | None:
    """Return the variant, or `None` if only a style sheet can say it plainly."""
    state, part = split_pseudo_element(on)
    widths = width_range(when)
    names = [
        *([_widths(widths) if widths else _CONDITIONS.get(re.sub(r"@media|\s", "", when))] if when else []),
        *([_state(state)] if state else []),
        *([_PSEUDO_ELEMENTS.get(part)] if part else []),
    ]
    if None in names:
        return None
    return Variant("".join(f"{name}:" for name in names), state, part, when and str(names[0]), widths)


def _widths(widths: WidthRange) -> str:
    """A window's width is a whole number of pixels, and Tailwind's upper limit is the first width that is too much."""
    names = []
    if widths.low:
        names.append(_BREAKPOINTS.get(ceil(widths.low)) or f"min-[{ceil(widths.low)}px]")
    if widths.high < inf:
        limit = floor(widths.high) + 1
        names.append(f"max-{_BREAKPOINTS.get(limit) or f'[{limit}px]'}")
    return ":".join(names)


def _state(state: str) -> str | None:
    if state in _STATES:
        return _STATES[state]
    if (other := _OF_ANOTHER.fullmatch(state)) and other[2] in _STATES:
        return f"{other[1]}-{_STATES[other[2]]}"
    if len(states := situation_of(state, "").states) > 1 and all(each in _STATES for each in states):
        return ":".join(_STATES[each] for each in states)
    if attribute := _ATTRIBUTE.fullmatch(state):
        kind, name, value = attribute.groups()
        is_short = value == "true" if kind == "aria" else value is None
        return f"{kind}-{name}" if is_short else f"{kind}-[{name}{f'={value}' if value else ''}]"
    if not _SELECTOR.fullmatch(state) or state.count("&") > 1 or len(state) > 40:
        return None
    selector = state if "&" in state else f"&{without_double_negation(state)}"
    return "[" + re.sub(r"\s+", "_", re.sub(r"\s*([>+~,])\s*", r"\1", selector)) + "]"


def wins_over(later: Variant, earlier: Variant) -> bool:
    """Return whether Tailwind lets the later of two different variants win wherever both hold."""
    if later.widths and earlier.widths and _are_apart(later.widths, earlier.widths):
        return True
    if later.state and not earlier.state and (later.state in _STATES or _ATTRIBUTE.fullmatch(later.state)):
        return True
    if {*situation_of(earlier.state, "").states} < {*situation_of(later.state, "").states} <= {*_STATES}:
        return True
    if _OF_ANOTHER.fullmatch(later.state) and not earlier.state:
        return True
    if later.state != earlier.state:
        order = list(_STATES)
        is_later = {later.state, earlier.state} <= {*order} and order.index(later.state) > order.index(earlier.state)
        return earlier.condition in ("", later.condition) and (is_later or not earlier.state)
    if not earlier.condition or not later.condition:
        return not earlier.condition
    # Tailwind sorts widths only among those of one unit, and its own are in rem.
    if not (later.widths and earlier.widths) or ("[" in later.condition) != ("[" in earlier.condition):
        return False
    if not later.widths.low and not earlier.widths.low:
        return later.widths.high < earlier.widths.high
    return later.widths.high == earlier.widths.high == inf and later.widths.low > earlier.widths.low


def _are_apart(first: WidthRange, second: WidthRange) -> bool:
    return first.high < second.low or second.high < first.low
