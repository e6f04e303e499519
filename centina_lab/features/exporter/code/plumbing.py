"""Works out the `--tw-*` variables of a design that was written with Tailwind's classes.

Tailwind builds a shadow, a gradient or a transform from variables, so that a state can change one part of it. Here each
state gets the whole value, and so does each combination of states that would otherwise lose a part.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial
from itertools import chain, count

from centina_lab.core.markup.conditions import split_pseudo_element
from centina_lab.core.markup.css_text import LITERAL, Declaration, split, variables_in
from centina_lab.core.markup.longhands import overlaps
from centina_lab.core.markup.sheet import Variants
from centina_lab.core.model.records import Record
from centina_lab.core.model.variables import css_name
from centina_lab.features.exporter.code import leftovers
from centina_lab.features.exporter.code.arithmetic import folded
from centina_lab.features.exporter.code.differences import unset_value
from centina_lab.features.exporter.code.situations import Situation, combinations, situation_of
from centina_lab.features.exporter.tree import Element

_PREFIX = "--tw-"
_NAME = re.compile(r"--tw-[\w-]+")
_TOKEN = re.compile(rf"{LITERAL.pattern}|var\(\s*(?P<name>--tw-[\w-]+)\s*,?|[()]", re.IGNORECASE)
_TABLE_PARTS = ("table", "thead", "tbody", "tfoot")
"""A browser passes the colour of their borders down."""
_MOST_STEPS = 500
"""Tailwind's own values take a few dozen replacements. Variables that need more stay as they are."""

Values = Mapping[str, str | None]
"""The values of variables. One that is `None` or absent is not set."""


class _TangledError(Exception):
    """An element's variables cannot be replaced by plain rules."""


def work_out(top: Element, definitions: list[Record], variables: list[Record], *, keeps_fades: bool) -> list[Record]:
    """Rewrite the styles of a tree, and return the definitions that it still needs.

    `variables` are the design's own, which stay. With `keeps_fades`, so does one that a transition moves, since
    nothing else can fade a gradient.
    """
    registered = {each["name"]: dict(each["css"]) for each in definitions if _is_registration(each)}
    initial = {name: css.get("initial-value") for name, css in registered.items()}
    private = {name for name, css in registered.items() if css.get("inherits") == "false"}
    elsewhere = [each for each in definitions if not _is_registration(each)], [each.attrs for each in top.walk()]
    kept = {*_NAME.findall(repr((elsewhere, variables))), *_changing_from_above(top, private)}
    kept |= {css_name(each["name"]) for each in variables}
    stack: list[tuple[Element, Values, bool]] = [(top, initial, False)]
    while stack:
        element, given, in_component = stack.pop()
        in_component = in_component or bool(element.main)
        has_part = partial(leftovers.has_part, element, has_fixed_type=not in_component)
        element.variants = [each for each in element.variants if has_part(split_pseudo_element(each[0])[1])]
        own = _own_values(element.css, given, kept, private)
        passed = {**given, **own} if own else given
        _rewrite(element, given, passed, kept | (_faded(element) if keeps_fades else set()))
        stack += [(child, passed, in_component) for child in element.elements()]
    left = {*kept, *(name for each in top.walk() for name in _NAME.findall(repr(each.declarations())))}
    return [each for each in definitions if not _is_registration(each) or each["name"] in left]


def _is_registration(record: Record) -> bool:
    return bool(record["kind"] == "rule" and record["at"] == "property" and record["name"].startswith(_PREFIX))


def _changing_from_above(top: Element, private: Collection[str]) -> set[str]:
    """Return the variables that an element inherits from one whose states or breakpoints change them."""
    found: set[str] = set()
    stack: list[tuple[Element, set[str]]] = [(top, set())]
    while stack:
        element, changing = stack.pop()
        changing = changing - dict(element.css).keys()
        found |= changing & _read_by(element.declarations())
        own = {name for on, _, css in element.variants if "::" not in on for name, _ in css if name.startswith(_PREFIX)}
        own |= {name for name, value in element.css if name.startswith(_PREFIX) and own & {*variables_in(value)}}
        changing |= {name for name in own if name not in private}
        for part, blocks in _by_part(element).items():
            if part:
                base = {name for on, when, css in blocks if on == part and not when for name, _ in css}
                found |= (changing - base) & _read_by(each for _, _, css in blocks for each in css)
        stack += [(child, changing) for child in element.elements()]
    return found


def _read_by(css: Iterable[Declaration]) -> set[str]:
    return {name for _, value in css for name in variables_in(value) if name.startswith(_PREFIX)}


def _faded(element: Element) -> set[str]:
    moved = {each for name, value in element.declarations() if name == "transition-property" for each in _items(value)}
    return {name for on, _, css in element.variants for name, _ in css if name.startswith(_PREFIX) and on} & moved


def _items(value: str) -> list[str]:
    return split(value, ",")


def _own_values(css: list[Declaration], given: Values, kept: Collection[str], private: Collection[str]) -> Values:
    """Return the variables that an element sets for its children."""
    own = [name for name, _ in css if name.startswith(_PREFIX) and name not in private]
    try:
        return {name: _resolved(f"var({name})", dict(css), given, kept) for name in own}
    except _TangledError:
        return {name: f"var({name})" for name in own}


def _by_part(element: Element) -> dict[str, Variants]:
    parts: dict[str, Variants] = {}
    for block in [("", "", element.css), *element.variants]:
        parts.setdefault(split_pseudo_element(block[0])[1], []).append(block)
    return parts


def _rewrite(element: Element, given: Values, passed: Values, kept: set[str]) -> None:
    inside = (each for child in element.elements() for each in child.declarations())
    lends_color = element.tag in _TABLE_PARTS or any(
        each[0].startswith("border") and "inherit" in each for each in inside
    )
    written: dict[str, Variants] = {}
    for part, blocks in _by_part(element).items():
        if any(_PREFIX in name or _PREFIX in value for _, _, css in blocks for name, value in css):
            try:
                blocks = _without_variables(blocks, passed if part else given, kept, element.tag)
            except _TangledError:
                blocks = _with_inherited(blocks, part, passed if part else given)
        lists = [[(name, folded(name, value)) for name, value in css] for _, _, css in blocks]
        lists = lists if lends_color else leftovers.without_unseen_borders(lists)
        written[part] = [(on, when, css) for (on, when, _), css in zip(blocks, lists, strict=True)]
    element.css = written[""].pop(0)[2]
    in_order = [written[split_pseudo_element(on)[1]].pop(0) for on, _, _ in element.variants]
    element.variants = [each for each in chain(in_order, *written.values()) if each[2]]


def _with_inherited(blocks: Variants, part: str, given: Values) -> Variants:
    """Let blocks that keep their variables declare those that they inherit, which are gone from above."""
    read = _read_by(each for _, _, css in blocks for each in css)
    css = [(name, value) for name, value in given.items() if name in read and value and name not in value]
    if blocks[0][:2] != (part, ""):
        return [(part, "", css), *blocks]
    return [(part, "", list((dict(css) | dict(blocks[0][2])).items())), *blocks[1:]]


def _without_variables(blocks: Variants, given: Values, kept: set[str], tag: str) -> Variants:
    """Rewrite the blocks of an element, or of one of its pseudo-elements."""
    written = [
        (on, when, [_without_fades(each, kept) for each in css if not each[0].startswith(_PREFIX) or each[0] in kept])
        for on, when, css in blocks
    ]

    def value_in(situation: Situation, name: str) -> str | None:
        declared = _declared_in(blocks, situation)
        if name not in declared or _PREFIX not in declared[name]:
            return declared.get(name)
        value = _resolved(declared[name], declared, given, kept)
        if not value or value.isspace():
            return "initial" if name.startswith("--") else unset_value(name, tag)
        return leftovers.plain_value(name, folded(name, value))

    for name in dict.fromkeys(each[0] for _, _, css in written for each in css if _read_by([each])):
        _spell_out(name, blocks, written, value_in)
    lists = leftovers.without_idle_transforms([leftovers.without_repeated_borders(css) for _, _, css in written])
    return [(on, when, css) for (on, when, _), css in zip(written, lists, strict=True)]


def _without_fades(declaration: Declaration, kept: Collection[str]) -> Declaration:
    name, value = declaration
    if name != "transition-property":
        return declaration
    return name, ", ".join(each for each in _items(value) if not each.startswith(_PREFIX) or each in kept) or "none"


def _declared_in(blocks: Variants, situation: Situation) -> dict[str, str]:
    return dict(each for on, when, css in blocks if situation.implies(situation_of(on, when)) for each in css)


def _spell_out(
    name: str, blocks: Variants, written: Variants, value_in: Callable[[Situation, str], str | None]
) -> None:
    """Give a property its whole value in each block of `written`, and add it wherever a part of it changes."""
    every = [each for _, _, css in blocks for each in css]
    inputs = {name}
    while more := _read_by(each for each in every if each[0] in inputs) - inputs:
        inputs |= more
    situations = combinations(situation_of(on, when) for on, when, css in blocks if inputs & dict(css).keys())
    if situations is None:
        raise _TangledError
    for on, when, css in written:
        css[:] = [(own, value_in(situation_of(on, when), name) or old if own == name else old) for own, old in css]
    has_rival = any(own != name and overlaps(own, name) for on, when, css in blocks if on or when for own, _ in css)
    part = split_pseudo_element(blocks[0][0])[1]
    for situation in situations:
        value = value_in(situation, name)
        if value is None or value == _declared_in(written, situation)[name]:
            continue
        state = situation.selector()
        if state is None or has_rival:
            raise _TangledError
        places = [at for at, (on, when, _) in enumerate(written) if situation_of(on, when) == situation]
        if places and name not in _declared_in(written[places[-1] :], situation):
            written[places[-1]][2].append((name, value))
        else:
            written.append((state + part, " ".join(situation.conditions), [(name, value)]))


def _resolved(value: str, declared: Mapping[str, str], given: Values, kept: Collection[str]) -> str | None:
    """Replace the variables in a value, as a browser does. The result is `None` if one is missing."""
    steps = count()

    def value_of(name: str, around: tuple[str, ...]) -> str | None:
        if next(steps) > _MOST_STEPS or len(around) > 20 or name in around:
            raise _TangledError
        own = declared.get(name, "inherit")
        if own in ("inherit", "unset"):
            return given.get(name)
        return None if own == "initial" else replaced(own, (*around, name))

    def replaced(text: str, around: tuple[str, ...]) -> str | None:
        pieces, end = [], 0
        for name, start, fallback, stop in _uses(text):
            if name in kept:
                rest = "" if fallback is None else f", {replaced(fallback, around) or ''}"
                found: str | None = f"var({name}{rest})"
            else:
                found = value_of(name, around)
            if found is None and fallback is not None:
                found = replaced(fallback, around)
            if found is None:
                return None
            pieces += [text[end:start], found]
            end = stop
        return "".join([*pieces, text[end:]])

    return replaced(value, ())


def _uses(text: str) -> Iterable[tuple[str, int, str | None, int]]:
    """Yield the name, the start, the fallback and the end of each outermost use of a variable."""
    opening, depth = None, 0
    for token in _TOKEN.finditer(text):
        if opening is None:
            opening, depth = (token, 1) if token["name"] else (None, 0)
            continue
        depth += -1 if token[0] == ")" else token[0] == "(" or bool(token["name"])
        if not depth:
            fallback = text[opening.end() : token.start()].strip() if opening[0].endswith(",") else None
            yield opening["name"], opening.start(), fallback, token.end()
            opening = None
