"""A node's CSS in one spelling, so that `24px` set by hand and an app's `calc(var(--spacing) * 6)` are the same."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from coloraide import Color

from centina_lab.core.markup import themes
from centina_lab.core.markup.css_text import Declaration, split
from centina_lab.core.markup.longhands import LOGICAL, is_inherited
from centina_lab.core.markup.shorthands import expand
from centina_lab.core.model.variables import modes_at, variables_and_styles
from centina_lab.features.exporter.code.arithmetic import folded
from centina_lab.features.exporter.code.tailwind.defaults import comparable, split_opacity
from centina_lab.features.exporter.tree import own_style
from centina_lab.plugins import Record, Records

Property = tuple[str, str, str]
"""A state, a condition and a longhand."""
Inherited = Mapping[str, str]
"""The custom properties and the other values that a node gets from above."""

_INNERMOST_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,((?:(?!var\()[^()]|(?<!var)\([^()]*\))*))?\)")
_MAX_REPLACEMENTS = 20
_MAX_LENGTH = 10_000
_UNSEEN_SHADOW = re.compile(r"(inset )?0 0( 0)* #00000000")
_WEIGHTS = {"normal": "400", "bold": "700"}


def resolved(name: str, value: str, variables: Inherited) -> str:
    """Return a value with the variables that are known filled in, and its arithmetic done."""
    for _ in range(_MAX_REPLACEMENTS):
        filled = _INNERMOST_VARIABLE.sub(lambda use: _value_of(use, variables), value)
        if filled == value or len(filled) > _MAX_LENGTH:
            break
        value = filled
    return folded(name, value.strip())


def _value_of(use: re.Match[str], variables: Inherited) -> str:
    value = variables.get(use[1], "initial")
    if value != "initial":
        return value
    return use[0] if use[2] is None else use[2].strip()


@lru_cache(maxsize=8192)
def plain(name: str, value: str) -> str:
    """Return one spelling for all the ways to write a value that has no variables."""
    if name == "font-weight":
        return _WEIGHTS.get(value, value)
    layers = [" ".join(map(_plain_word, split(layer))) for layer in split(value, ",")]
    if name == "box-shadow":
        layers = [re.sub(r"( 0)+(?= #|$)", "", each) for each in layers if not _UNSEEN_SHADOW.fullmatch(each)]
    return ",".join(layers) or "none"


def _plain_word(word: str) -> str:
    opaque, opacity = split_opacity(word)
    match = Color.match(opaque, fullmatch=True)
    if match is None:
        return comparable(word)
    color = match.color.convert("srgb")
    if opacity:
        color["alpha"] = int(opacity[1:]) / 100
    return color.to_string(hex=True, fit="clip")


def longhand_values(css: Iterable[Declaration], variables: Inherited) -> dict[str, str]:
    """Split declarations into longhands. A variable stays as it is written, unless it is in the way."""
    values: dict[str, str] = {}
    for name, value in css:
        filled = resolved(name, value, variables)
        words = split(filled)
        if name == "background" and len(words) == 1 and (Color.match(filled, fullmatch=True) or "color-mix" in filled):
            values["background-color"] = value
        elif parts := expand(name, value) or expand(name, filled):
            values |= longhand_values(parts, variables)
        else:
            physical = LOGICAL.get(name, ())
            values[physical[0] if len(physical) == 1 else name] = value
    return values


def inherited_by_children(record: Record, inherited: Inherited) -> Inherited:
    """Return what a node hands down, given what it inherits."""
    own = [each for each in own_style(record, "block")[0] if is_inherited(each[0]) and each[1] != "inherit"]
    return {**inherited, **dict(own)} if own else inherited


def inherited_at(records: Records, id: str) -> Inherited:
    """Return what a node or a page inherits: the design's variables, and what its ancestors hand down."""
    registered = (records[each] for each in records.ids("rule") if records[each]["at"] == "property")
    inherited: Inherited = {each["name"]: each["css"].get("initial-value", "initial") for each in registered}
    variables = themes.declarations(records, variables_and_styles(records), modes_at(records, id))
    inherited = {**inherited, **dict(variables)}
    for ancestor in reversed(records.lineage(id)[1:-1]):
        inherited = inherited_by_children(records[ancestor], inherited)
    return inherited


def written_css(record: Record, flow: str, inherited: Inherited) -> dict[Property, str]:
    """Return each longhand that a node sets, in each state and condition."""
    css, variants = own_style(record, flow)
    if "visible" in record:
        css = [*css, ("display", "none")]
    variables = inherited_by_children(record, inherited)
    return {
        (on, when, name): value
        for on, when, block in [("", "", css), *variants]
        for name, value in longhand_values(block, variables).items()
    }


def plain_css(record: Record, flow: str, inherited: Inherited) -> dict[Property, str]:
    """Return the same in one spelling, with what the node inherits."""
    variables = inherited_by_children(record, inherited)
    from_above = {("", "", name): value for name, value in inherited.items() if not name.startswith("--")}
    own = {key: value for key, value in written_css(record, flow, inherited).items() if value != "inherit"}
    return {key: plain(key[2], resolved(key[2], value, variables)) for key, value in (from_above | own).items()}


def differing(one: Mapping[Property, str], other: Mapping[Property, str]) -> set[Property]:
    """Return the properties that two nodes' CSS differ in."""
    return {key for key in {*one, *other} if one.get(key) != other.get(key)}
