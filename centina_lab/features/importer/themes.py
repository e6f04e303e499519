"""Finds the themes of a style sheet, and the value that the cascade gives each custom property in each of them.

Themes that set the same properties are the modes of one collection. Those that set others, as sizes beside colours do,
can be combined, and so get a collection of their own.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from math import inf
from typing import Any, NamedTuple, TypeVar

import tinycss2

from centina_lab.core.model.values import canonical_color
from centina_lab.core.model.variables import DEFAULT_MODE
from centina_lab.features.importer.declarations import Authored, Token, text_of
from centina_lab.features.importer.selectors import analyse, selector_list
from centina_lab.features.importer.sheets import Rule
from centina_lab.features.importer.switches import PREFERS_DARK, Condition, Switch, all_of, of_media, of_selector

Key = TypeVar("Key")

DARK = "Dark"
MAX_THEMES = 200
_SCHEME = "color-scheme"
_SCHEME_WORD = re.compile(r"\b(dark|light)\b", re.IGNORECASE)
_THEME_WORD = re.compile(r"\b(themes?|mode|scheme|appearance)\b", re.IGNORECASE)
_FILLER = frozenset({"theme", "mode", "scheme", "prefers", "data", "is", "auto", "system", "true", "active", "reduce"})
_PAGE_PROPERTY = re.compile(r"--|color|background|font|line-height|accent-color|-webkit-tap")
"""What a theme's own rule may set. A class that sets more belongs to a component."""
_MIN_PROPERTIES = 8
_MIN_PROPERTIES_OF_SCHEME = 3


class Themed(NamedTuple):
    """A custom property's values."""

    collection: str | None
    """`None` for the main one, which has the colour schemes and all that never changes."""
    values: dict[str, str]
    """By mode, the default first."""


class Themes(NamedTuple):
    """What a sheet's custom properties come to."""

    properties: dict[str, Themed]
    local: dict[str, str]
    """The properties that only components declare, each with a selector that does."""
    is_named: bool
    """Whether the sheet says which mode its main values are for."""
    excess: int
    """How many themes were left out, as there were too many."""


class _Block(NamedTuple):
    """A rule's declarations, with one way for them to apply."""

    condition: Condition
    rank: tuple[Any, ...]
    declarations: list[Authored]
    rule: int


@dataclass
class _Mode:
    name: str
    family: str
    """The attribute that chooses it, unless that is one for themes in general."""
    switches: set[Switch] = field(default_factory=set)
    declared: set[str] = field(default_factory=set)
    is_beside_root: bool = False
    """One of its rules also applies without it."""
    values: dict[str, str] = field(default_factory=dict)


def read_themes(rules: Sequence[Rule]) -> Themes:
    """Work out the themes in a sheet's rules. Their `@supports` conditions must all hold."""
    blocks = _theme_blocks(rules)
    always = _scopes(blocks)
    base = _cascade(blocks, always)
    modes = _modes(blocks, always)
    by_scheme = {name for block in blocks for name, value, _ in block.declarations if "light-dark(" in value}
    is_dark = base.get(_SCHEME, "").removeprefix("only ") == "dark"
    if by_scheme:
        other = DEFAULT_MODE if is_dark else DARK
        if not any(mode.name == other for mode in modes):
            modes.append(_Mode(other, ""))
        for mode in modes:
            if _SCHEME_WORD.search(mode.name) or _SCHEME in mode.declared:
                mode.declared |= by_scheme
    excess = len(modes[MAX_THEMES:])
    del modes[MAX_THEMES:]
    for mode in modes:
        values = _cascade(blocks, always | mode.switches)
        schemes = {"dark", "light"}.intersection(values.get(_SCHEME, "").split() if _SCHEME in mode.declared else ())
        word = _SCHEME_WORD.search(mode.name)
        scheme = schemes.pop() if len(schemes) == 1 else word and word[1].lower()
        mode.values = _in_scheme(values, scheme == "dark" if scheme else is_dark)
    base = _in_scheme(base, is_dark)

    groups = overlapping({at: {*mode.declared, mode.family} - {_SCHEME, ""} for at, mode in enumerate(modes)})
    axes = [[modes[at] for at in group] for group in groups]
    main = [mode for axis in axes if any(map(_is_scheme, axis)) for mode in axis]
    others = [axis for axis in axes if not any(map(_is_scheme, axis))]
    if not main and (palette := next(filter(_is_palette, others), None)):
        others.remove(palette)
        main = palette
    properties = _properties(None, main, base, is_dark)
    default = next((mode for each in properties.values() for mode in each.values), None)
    default = default or next((mode.name for mode in main if mode.is_beside_root), DEFAULT_MODE)
    titles = Counter[str]()
    for axis in others:
        title = _title(axis)
        titles[title] += 1
        properties |= _properties(title if titles[title] == 1 else f"{title} {titles[title]}", axis, base, is_dark)
    properties |= {name: Themed(None, {default: value}) for name, value in base.items() if name not in properties}
    local: dict[str, str] = {}
    for scope, declarations in rules:
        for name in (each.name for each in declarations if each.name.startswith("--") and each.name not in properties):
            local.setdefault(name, " ".join((*scope.when, *scope.selectors[:1])))
    return Themes(properties, local, bool(main), excess)


def overlapping(members: Mapping[Key, Iterable[object]]) -> list[list[Key]]:
    """Group the keys that have a member in common, directly or through others. Their order is kept."""
    leaders = {key: key for key in members}

    def leader_of(key: Key) -> Key:
        while leaders[key] != key:
            leaders[key] = leaders[leaders[key]]
            key = leaders[key]
        return key

    owners: dict[object, Key] = {}
    for key, items in members.items():
        for item in items:
            leaders[leader_of(key)] = leader_of(owners.setdefault(item, key))
    groups = defaultdict[Key, list[Key]](list)
    for key in members:
        groups[leader_of(key)].append(key)
    return list(groups.values())


def usual_first(mode: str) -> int:
    """Sort modes so that the one which is most likely the default comes first."""
    usual = ("default", "base", "light", "white", "medium", "desktop", "100%")
    return usual.index(mode.lower()) if mode.lower() in usual else len(usual)


def _words(text: str) -> str:
    return re.sub(r"[-_:\\\s]+|(?<=[a-z])(?=[A-Z])", " ", text).strip()


def _theme_blocks(rules: Sequence[Rule]) -> list[_Block]:
    """Return the blocks of the root and of themes, in the order of the cascade. Those of components are left out."""
    components = set[str]()
    blocks = []
    for order, (scope, declarations) in enumerate(rules):
        own = [each for each in declarations if each.name.startswith("--") or each.name == _SCHEME]
        # `--a: var(--a)` is how Tailwind makes a utility for a property that is declared elsewhere.
        own = [each for each in own if each.value != f"var({each.name})"]
        is_styled = not all(_PAGE_PROPERTY.match(each.name) for each in declarations)
        for selector in scope.selectors:
            if is_styled and (subject := re.fullmatch(r"\.([\w-]+)(:[\w:-]+)?", selector)):
                components.add(subject[1])
            for condition in all_of([of_selector(selector), *map(of_media, scope.when)]) if own else ():
                rank = ((*scope.layer, inf), analyse(selector).specificity, order)
                blocks.append(_Block(condition, rank, own, order))
    names = defaultdict[Switch, set[str]](set)
    for block in blocks:
        for switch in block.condition.on:
            names[switch].update(each.name for each in block.declarations)

    def is_theme(switch: Switch, condition: Condition) -> bool:
        words = _words(switch.name)
        if switch.kind == "media" or _THEME_WORD.search(words) or _SCHEME_WORD.fullmatch(words):
            return True
        if condition.names_root and not condition.is_inner:
            return True
        if switch.kind == "attribute":
            is_state = re.match(r"aria-|(type|role|disabled|hidden|open|data-(state|tooltip|placement))$", switch.name)
            return not is_state and (switch.name.startswith("data-") or switch.name == "dir" or not components)
        stems = (switch.name[: end.start()] for end in re.finditer(r"[-_]|$", switch.name))
        if not components.isdisjoint(stems):
            return False
        enough = _MIN_PROPERTIES_OF_SCHEME if _SCHEME_WORD.search(words) else _MIN_PROPERTIES
        return condition.names_root or not components or len(names[switch]) >= enough

    kept = [each for each in blocks if all(is_theme(switch, each.condition) for switch in each.condition.on)]
    # A selector such as `:not(pre)` names neither the root nor a theme.
    kept = [each for each in kept if each.condition.names_root or any(on.kind != "media" for on in each.condition.on)]
    return sorted(kept, key=lambda each: (_may_be_inner(each.condition), each.rank))


def _may_be_inner(condition: Condition) -> bool:
    """Whether a block may apply inside the root. There it hides the root's values, whatever their rank."""
    return condition.is_inner or any(each.kind != "media" for each in condition.on)


def _scopes(blocks: list[_Block]) -> frozenset[Switch]:
    """Return the switches that stand for the root, as `.spectrum` does: most of what they set has no other value."""
    alone = defaultdict[Switch, set[str]](set)
    declarers = defaultdict[str, list[_Block]](list)
    rules = defaultdict[Switch, set[int]](set)
    for block in blocks:
        for each in block.declarations:
            declarers[each.name].append(block)
        for switch in block.condition.on:
            rules[switch].add(block.rule)
            may_be_scope = switch.kind != "media" and not (switch.value or _SCHEME_WORD.search(_words(switch.name)))
            if may_be_scope and len(block.condition.on) == 1:
                alone[switch].update(each.name for each in block.declarations)

    def is_scope(switch: Switch) -> bool:
        rivalled = sum(any(each.rule not in rules[switch] for each in declarers[name]) for name in alone[switch])
        return 2 * rivalled < len(alone[switch])

    return frozenset(filter(is_scope, alone))


def _cascade(blocks: list[_Block], switches: frozenset[Switch]) -> dict[str, str]:
    applying = [each for each in blocks if each.condition.holds(switches)]
    values = {name: value for block in applying for name, value, _ in block.declarations}
    # Among important declarations, the earliest layer wins.
    applying.sort(key=lambda each: (_may_be_inner(each.condition), [-place for place in each.rank[0]]))
    return values | {name: value for block in applying for name, value, important in block.declarations if important}


def _modes(blocks: list[_Block], always: frozenset[Switch]) -> list[_Mode]:
    at_root = {block.rule for block in blocks if block.condition.holds(always)}
    classes = sorted({each.name for block in blocks for each in block.condition.on if each.kind == "class"})
    prefixes = _shared_prefixes(classes)
    modes: dict[tuple[str, str], _Mode] = {}
    for block in sorted(blocks, key=lambda each: each.rule):
        switches = [each for each in block.condition.on if each not in always]
        name = _mode_name(switches, prefixes)
        is_bare = all(each.kind == "attribute" and not each.value for each in switches)
        if not name or (block.rule in at_root and is_bare and not _SCHEME_WORD.search(name)):
            continue
        attributes = (_words(each.name) for each in switches if each.value)
        family = next((each.removeprefix("data ") for each in attributes if not _THEME_WORD.search(each)), "")
        mode = modes.setdefault((family, name), _Mode(name, family))
        mode.switches.update(switches)
        mode.declared.update(each.name for each in block.declarations)
        mode.is_beside_root |= block.rule in at_root
    return list(modes.values())


def _shared_prefixes(classes: list[str]) -> dict[str, str]:
    """Return what each class starts with that only names its design system, as `cds--` does."""
    families = defaultdict[str, list[str]](list)
    for name in classes:
        families[name.partition("-")[0]].append(name)
    prefixes = {}
    for first, names in families.items():
        columns = zip(*(name.split("-") for name in names), strict=False)
        shared = (
            "-".join(each[0] for each in takewhile(lambda each: len(set(each)) == 1, columns)) if len(names) > 1 else ""
        )
        for name in names:
            marked = re.match(r".+?--|.+?-theme-", name)
            prefixes[name] = "" if _SCHEME_WORD.match(first) else marked[0] if marked else shared
    return prefixes


def _mode_name(switches: list[Switch], prefixes: Mapping[str, str]) -> str:
    """Name a theme, so that `.dark-theme`, `[data-mode=dark]` and a preference for dark are all Dark."""
    labels = [
        each.value or each.name.removeprefix(prefixes.get(each.name, "")) or each.name
        for each in switches
        if each.kind != "media"
    ]
    labels += [each.name for each in switches if each.value == "true"]
    if PREFERS_DARK in switches and not _SCHEME_WORD.search(_words(" ".join(labels))):
        labels.insert(0, DARK)
    labels += [each.name for each in switches if each.kind == "media" and each != PREFERS_DARK]
    values = [each.value for each in switches if each.value]
    if len(switches) == len(values) == 1 and values[0] not in _FILLER:
        return values[0].capitalize()[:100]
    words = [word for word in _words(" ".join(labels)).lower().split() if word not in _FILLER]
    return " ".join(dict.fromkeys(words)).capitalize()[:100]


def _is_scheme(mode: _Mode) -> bool:
    is_for_themes = any(_THEME_WORD.search(_words(each.name)) for each in mode.switches)
    return not mode.family and (is_for_themes or bool(_SCHEME_WORD.search(mode.name)))


def _is_palette(axis: list[_Mode]) -> bool:
    """Whether modes are chosen by a class and mostly set colours, which makes them colour schemes."""
    values = [mode.values.get(name, "") for mode in axis for name in mode.declared]
    is_by_class = all(each.kind == "class" for mode in axis for each in mode.switches)
    return is_by_class and 2 * sum(bool(canonical_color(each)) for each in values) > len(values)


def _title(axis: list[_Mode]) -> str:
    """Name a collection after the attribute or the media feature that chooses among its modes."""
    if family := next((mode.family for mode in axis if mode.family), None):
        return family.capitalize()
    first = min(axis[0].switches)
    if first.kind == "media":
        return _words(re.sub(r"^(min|max|prefers)-", "", first.name.partition(":")[0])).capitalize() or "Media"
    return " or ".join(mode.name for mode in axis[:2])


def _properties(title: str | None, axis: list[_Mode], base: dict[str, str], is_dark: bool) -> dict[str, Themed]:
    """Return the properties that some modes change, each with its value in all of them."""
    changed = [{name for name, value in mode.values.items() if base.get(name) != value} for mode in axis]
    changed += [base.keys() - mode.values.keys() for mode in axis]
    names = set[str]().union(*changed)
    counts = Counter(mode.name for mode in axis)
    columns = {(f"{m.name} {m.family}".strip() if counts[m.name] > 1 else m.name): m.values for m in axis}
    same = [name for name, values in columns.items() if all(values.get(each) == base.get(each) for each in names)]
    if same:
        beside_root = {mode.name for mode in axis if mode.is_beside_root}
        default = min(same, key=lambda name: (name not in beside_root, usual_first(name)))
    elif 2 * len(names & base.keys()) < len(names) or not names:
        default = min(columns, key=usual_first, default=DEFAULT_MODE)
    else:
        schemes = [DARK] if is_dark else [DEFAULT_MODE, DARK]
        default = next(
            name for name in [*(() if title else schemes), "Default", "Root", ":root"] if name not in columns
        )
        columns[default] = base
    columns = {mode: columns[mode] for mode in sorted(columns, key=lambda mode: (mode != default, usual_first(mode)))}
    in_order = dict.fromkeys(name for values in columns.values() for name in values if name in names)
    return {
        name: Themed(title, {mode: values[name] for mode, values in columns.items() if name in values})
        for name in in_order
    }


def _in_scheme(values: Mapping[str, str], is_dark: bool) -> dict[str, str]:
    """Return the custom properties, with one side of each `light-dark()`."""
    return {
        name: _picked(tinycss2.parse_component_value_list(value), is_dark) if "light-dark(" in value else value
        for name, value in values.items()
        if name != _SCHEME
    }


def _picked(tokens: list[Token], is_dark: bool) -> str:
    parts = []
    for token in tokens:
        if token.type != "function":
            parts.append(text_of([token]) or " ")
        elif token.lower_name == "light-dark" and len(sides := selector_list(token.arguments)) == 2:
            parts.append(_picked(sides[is_dark], is_dark))
        else:
            parts.append(f"{token.name}({_picked(token.arguments, is_dark)})")
    return "".join(parts).strip()
