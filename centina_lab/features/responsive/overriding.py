"""Works out the CSS that a breakpoint must hold, so that a node looks as an edit has left it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Set

from centina_lab.core.markup import mapping
from centina_lab.core.markup.css_text import Declaration, split
from centina_lab.core.markup.field_css import CSS, FOUR_PARTS
from centina_lab.core.markup.lifting import in_effect
from centina_lab.core.markup.longhands import longhands
from centina_lab.core.markup.shorthands import GLOBAL_KEYWORDS, expand
from centina_lab.core.markup.variant_order import Variant, WidthRange, in_winning_order, width_range
from centina_lab.core.model.shared_styles import STYLE_PROPERTIES
from centina_lab.features.responsive.breakpoints import Breakpoint
from centina_lab.plugins import Record

RAW = "style.rawCss"
HIDDEN = ("display", "none")
STYLE_FIELDS = frozenset({*CSS, RAW, "visible"})
"""The fields that can have another value at a breakpoint."""

_UNSET = "revert"
"""Takes back what the base sets, so that the node looks as if it had no such field."""
DECIDE_CSS = STYLE_FIELDS | {"kind", "type", "tag", "text", "viewport"}
_SIDED = {CSS[field].property: tuple(parts.values()) for field, parts in FOUR_PARTS.items()}


def css_of(record: Record, flow: str) -> list[Declaration]:
    """Return the CSS of a node's style fields."""
    css = mapping.declarations({name: record[name] for name in record if name in DECIDE_CSS}, flow, named=True)
    return [*css, HIDDEN] if "visible" in record else css


def range_of(variant: Variant) -> WidthRange | None:
    """Return the range of a variant that is a plain breakpoint, with no state."""
    return None if variant.get("on") else width_range(variant.get("when"))


def css_at(record: Record, ranges: Set[WidthRange]) -> list[Declaration]:
    """Return what some breakpoints set on a node, in cascade order."""
    chosen = (variant for variant in record.get("variants", ()) if range_of(variant) in ranges)
    return [each for variant in chosen for each in mapping.allowed_declarations(variant["css"], named=True)]


def longhands_of(names: Iterable[str]) -> set[str]:
    """Return all that some properties set."""
    return {part for name in names for part in longhands(name)}


def resolved(css: Iterable[Declaration]) -> list[Declaration]:
    """Return the declarations that have an effect, with one for each side of a padding, a margin or a radius."""
    kept: list[Declaration] = []
    for name, value in in_effect(side for each in css for side in _sides(each)):
        if value != _UNSET or longhands(name) & longhands_of(dict(kept)):
            kept.append((name, value))
    return kept


def _sides(declaration: Declaration) -> list[Declaration]:
    return (expand(*declaration) if declaration[0] in _SIDED else None) or [declaration]


def _winners(css: Iterable[Declaration]) -> dict[str, Declaration]:
    last = {part: each for each in resolved(css) for part in longhands(each[0])}
    return {part: each for part, each in last.items() if each[1] != _UNSET}


def differences(before: Iterable[Declaration], after: Iterable[Declaration]) -> set[str]:
    """Return the longhands that two styles set differently."""
    old, new = _winners(before), _winners(after)
    return {part for part in old | new if old.get(part) != new.get(part)}


def overridden(
    own: Mapping[str, str], below: list[Declaration], before: list[Declaration], after: list[Declaration]
) -> dict[str, str]:
    """Return a breakpoint's `own` CSS once an edit has taken the whole style from `before` to `after`.

    It holds only what differs from the style `below` it, so that the rest goes on following that.
    """
    changed = differences(before, after)
    kept = without(own, changed)
    inherited, wanted = _winners([*below, *kept.items()]), _winners(after)
    needed = {part for part in changed if inherited.get(part) != wanted.get(part)}
    added = {inherited[part][0]: _UNSET for part in sorted(needed - wanted.keys())}
    for name, value in resolved(after):
        if name in STYLE_PROPERTIES and all(wanted.get(part) != (name, value) for part in needed):
            continue  # A value that overrides a shared style does not tie the breakpoint to that style.
        if longhands(name) & (needed | longhands_of(added)):
            added.pop(name, None)
            added[name] = value
    return dict(in_effect([*kept.items(), *_with_shorthands(added).items()]))


def without(css: Mapping[str, str], parts: Set[str]) -> dict[str, str]:
    """Return CSS without the declarations that set only these longhands."""
    split_up = (_sides(each) if longhands(each[0]) & parts else [each] for each in css.items())
    return {name: value for sides in split_up for name, value in sides if not longhands(name) <= parts}


def _with_shorthands(css: dict[str, str]) -> dict[str, str]:
    for shorthand, names in _SIDED.items():
        values = [css.get(name, "") for name in names]
        if len(set(values)) == 1:
            values = values[:1]
        elif GLOBAL_KEYWORDS.intersection(values):
            continue
        if all(len(split(value)) == 1 for value in values):
            css = {name: css[name] for name in css if name not in names} | {shorthand: " ".join(values)}
    return css


def with_css(record: Record, breakpoint: Breakpoint, css: Mapping[str, str]) -> list[Variant] | None:
    """Return a node's variants with this as all that a breakpoint sets."""
    old = record.get("variants", [])
    if list(css.items()) == own_css(record, breakpoint):
        return old or None
    own = [each for each in old if range_of(each) == breakpoint.widths]
    others = [each for each in old if range_of(each) != breakpoint.widths]
    new = [{"when": own[0]["when"] if own else breakpoint.when, "css": dict(css)}] if css else []
    return in_winning_order([*others, *new], old) or None


def own_css(record: Record, breakpoint: Breakpoint) -> list[Declaration]:
    """Return what one breakpoint sets on a node."""
    return in_effect(css_at(record, {breakpoint.widths}))
