"""Works out what must be added to one style to make it another: an option's rule, or an instance's override."""

from __future__ import annotations

import re
from collections.abc import Callable

from centina_lab.core.markup.allowlist import INLINE_TAGS
from centina_lab.core.markup.conditions import split_pseudo_element
from centina_lab.core.markup.css_text import Declaration
from centina_lab.core.markup.longhands import is_inherited, longhands, overlaps
from centina_lab.core.markup.shorthands import expand
from centina_lab.core.markup.variant_order import width_range
from centina_lab.features.exporter.code.model import Style
from centina_lab.features.exporter.tree import distinct

SIMPLE_STATE = re.compile(r":[a-z-]+|\[[^\[\]]+\]")
"""A state that weighs as much as one class."""

_PLAIN_BLOCKS = ("div", "p", "section", "article", "header", "footer", "nav", "aside", "form", "ul")
_INITIAL = {
    r"(min-)?(width|height)|top|right|bottom|left|inset|(align|justify)-self|z-index|aspect-ratio|flex-basis": "auto",
    r"(margin|padding).*|(row-|column-)?gap|border.*-(radius|width)|border(-top|-right|-bottom|-left)?": "0",
    r"flex-grow|order|outline-offset|outline-width": "0",
    r"max-.*|background(-image)?|box-shadow|(backdrop-)?filter|transform|translate|rotate|scale": "none",
    r"outline(-style)?|text-decoration(-line)?|grid-template-.*|animation|transition|content": "none",
    r"(border.*|outline)-color": "currentcolor",
    r"border.*-style": "solid",
    r"background-color": "transparent",
    r"opacity|flex-shrink": "1",
    r"flex": "0 1 auto",
    r"flex-direction": "row",
    r"flex-wrap": "nowrap",
    r"(align|justify)-(items|content)": "normal",
    r"overflow(-x|-y)?": "visible",
    r"position": "static",
    r"box-sizing": "border-box",
}


def unset_value(name: str, tag: str) -> str:
    """Return the value with which a property has no effect, in the words that a person would use."""
    if name == "display":
        return "inline" if tag in INLINE_TAGS else "block" if tag in _PLAIN_BLOCKS else "revert"
    if is_inherited(name):
        return "inherit"
    return next((value for names, value in _INITIAL.items() if re.fullmatch(names, name)), "unset")


def added(style: Style, more: Style) -> Style:
    """Return one style followed by another."""
    return Style(distinct([*style.css, *more.css]), [*style.variants, *more.variants])


def difference(old: Style, new: Style, tag: str, *, is_ordered: bool = True) -> Style:
    """Return the style that makes `old` look like `new` when it follows it.

    `is_ordered` says that a later rule wins over an earlier one for a breakpoint, as it does in a style sheet.
    """
    if old == new:
        return Style()
    css = _changed(old.css, new.css, lambda name: unset_value(name, tag))
    before, after = _by_state(old), _by_state(new)
    written = [("", "", css)]
    for on, when in {**after, **before}:
        state, part = split_pseudo_element(on)
        wanted = after.get((on, when), [])
        hiding = [
            name
            for other, _, earlier in written
            if is_ordered and split_pseudo_element(other)[1] == part and (other != part or not _outweighs(state))
            for name, _ in earlier
        ]
        if own := _changed(before.get((on, when), []), wanted, _restoring(_beneath(new, on, when), tag), hiding):
            written.append((on, when, own))
    return Style(css, written[1:])


def _outweighs(state: str) -> bool:
    return SIMPLE_STATE.fullmatch(state) is not None


def _beneath(style: Style, on: str, when: str) -> list[Declaration]:
    """Return the declarations that hold wherever a state and a condition do."""
    widths = width_range(when)

    def is_implied(other: str) -> bool:
        wider = width_range(other)
        return other in ("", when) or bool(widths and wider and wider.holds(widths.low) and wider.holds(widths.high))

    states = (on, split_pseudo_element(on)[1])
    return [each for state, other, css in style.blocks() if state in states and is_implied(other) for each in css]


def _restoring(beneath: list[Declaration], tag: str) -> Callable[[str], str]:
    """Return what gives the value that a property has where a variant does not set it."""

    def value_of(name: str) -> str:
        related = [each for each in beneath if overlaps(each[0], name)]
        if not related:
            return unset_value(name, tag)
        last, value = related[-1]
        parts = dict(part for each in related for part in expand(*each) or [each])
        found = {parts.get(part) for part in longhands(name)}
        if last != name and len(found) == 1 and None not in found:
            return str(found.pop())
        is_same = last == name or (last, name) == ("background", "background-color")
        return value if is_same else unset_value(name, tag)

    return value_of


def _by_state(style: Style) -> dict[tuple[str, str], list[Declaration]]:
    blocks: dict[tuple[str, str], list[Declaration]] = {}
    for on, when, css in style.variants:
        blocks[on, when] = distinct([*blocks.get((on, when), []), *css])
    return blocks


def _changed(
    old: list[Declaration], new: list[Declaration], unset: Callable[[str], str], hiding: list[str] | None = None
) -> list[Declaration]:
    """Return the declarations to add to a block. Those that a property in `hiding` would override are repeated."""
    before, after = ({part: each for each in css for part in longhands(each[0])} for css in (old, new))
    gone = {name: unset(name) for part, (name, value) in before.items() if part not in after and value != unset(name)}
    differing = {each for part, each in after.items() if before.get(part) != each}
    css = list(gone.items())
    for each in new:
        if each in differing or any(overlaps(each[0], name) for name in (*dict(css), *(hiding or ()))):
            css.append(each)
    return distinct(css)
