"""Turns a page's `:root` custom properties into variables, and its themes into modes."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from graphlib import CycleError, TopologicalSorter
from itertools import count
from typing import Any, NamedTuple

from centina_lab.core.markup.css_text import Declaration, outside_literals, variables_in
from centina_lab.core.markup.themes import as_css, can_declare
from centina_lab.core.model import variables
from centina_lab.core.model.document import Draft
from centina_lab.core.model.records import Record
from centina_lab.core.model.renames import from_former_names
from centina_lab.core.model.values import as_length, canonical_color, tidy
from centina_lab.core.model.variables import DEFAULT_MODE, variable_id
from centina_lab.features.importer.dom import Element, declarations_of
from centina_lab.features.importer.losses import Loss, Losses
from centina_lab.features.importer.sheets import Definition, Rule
from centina_lab.features.importer.themes import DARK, Themed, read_themes

COLLECTION = "Imported"
_MAX_VARIABLES = 5000
_IS_DARK = re.compile(r"(screen and )?\(prefers-color-scheme: ?dark\)", re.IGNORECASE)
_NAME = re.compile(r"--(?!centina-)\w[\w-]*", re.ASCII)
_ANY_NAME = re.compile(r"(?<![\w-])--[\w-]+")
_WINDOW_UNIT = re.compile(r"\d[sld]?v(w|h|i|b|min|max)\b|\dcq|\drlh")
_KEYWORDS = ("initial", "inherit", "unset", "revert", "revert-layer")
_PLAIN = Themed(None, {})


class Lifted(NamedTuple):
    """What became of a page's custom properties."""

    names: set[str]
    """Those that the root no longer needs, as they now stand in its CSS."""
    modes: dict[str, str]
    """The modes in which the page shows, by collection, where they are not the first."""


def lift_variables(
    draft: Draft,
    elements: list[Element],
    definitions: list[Definition],
    rules: Sequence[Rule],
    losses: Losses,
    *,
    exported: bool,
) -> Lifted:
    """Add the variables, with a mode for each theme in `rules`.

    `exported` markup came from a document such as this one, so a variable with the same light value is the same.
    """
    root = elements[0]
    css = declarations_of(elements)
    referenced = {name for _, value in css for name in variables_in(value)}
    light = {name: value for name, value in root.css if name.startswith("--")}
    _keep_others_out(draft, root, referenced - light.keys())
    follows_scheme = any(_IS_DARK.search(when) for each in elements for _, when, _ in each.variants)
    if follows_scheme:
        variables.ensure_collection(draft, COLLECTION, [DEFAULT_MODE, DARK])
    dark = dict(each for on, when, block in root.variants if not on and _IS_DARK.fullmatch(when) for each in block)
    liftable = _liftable(root, light, dark, {each.name for each in definitions})
    if draft.count("variable") + len(liftable) > _MAX_VARIABLES:
        return Lifted(set(), {})
    themed, shown = _themed(() if exported else rules, {name: light[name] for name in liftable}, follows_scheme)
    needs = {
        name: variables_in(" ".join([light[name], dark.get(name, ""), *themed.get(name, _PLAIN).values.values()]))
        for name in liftable
    }
    try:
        liftable = list(TopologicalSorter(needs).static_order())
    except CycleError:
        themed = {}
    modes = {}
    own = {name for name, _ in css if name.startswith("--")} | referenced
    # A new variable would fill in a custom property that another frame leaves to its fallback.
    in_use = cache(lambda: {name for id in draft.ids("node") for name in variables.names_in(draft[id])})
    names: dict[str, str] = {}
    for name in liftable:
        title, by_mode = themed.get(name) or Themed(None, {DEFAULT_MODE: light[name]})
        home = f"{COLLECTION} {title.lower()}" if title else COLLECTION
        if title is None:
            by_mode = (
                {DEFAULT_MODE: next(iter(by_mode.values()))} | by_mode | ({DARK: dark[name]} if name in dark else {})
            )
        values = {mode: _renamed(text, names) for mode, text in by_mode.items()}
        for candidate in (name if number == 1 else f"{name}-{number}" for number in count(1)):
            if (candidate != name and candidate in own) or candidate in names.values():
                continue
            old = draft.get(variable_id(candidate))
            if old and _is_same(draft, old, values, exported):
                break
            if not old and candidate not in in_use():
                draft.put(variable_id(candidate), _record(draft, candidate, home, values))
                break
        names[name] = candidate
        collection = draft[variables.collection_id(draft[variable_id(candidate)]["collection"])]
        mode = variables.mode_named(collection, shown[title]) if name in themed else None
        if mode and mode != collection["modes"][0]:
            modes[collection["name"]] = mode
    if renames := {old: new for old, new in names.items() if old != new}:
        rename_properties(elements, definitions, renames)
        for name, new in renames.items():
            losses.add(Loss.RENAMED, f"{name} to {new}")
    return Lifted(set(names.values()), modes)


def _themed(
    rules: Sequence[Rule], page: Mapping[str, str], follows_scheme: bool
) -> tuple[dict[str, Themed], dict[str | None, str]]:
    """Return the values that themes give some properties, and the mode of each collection that the page is in.

    A collection with no mode in which the properties are as `page` has them is left out, to keep the page's look.
    """
    found = read_themes([rule for rule in rules if not rule.scope.supports]).properties if page else {}
    by_collection: dict[str | None, dict[str, dict[str, str]]] = {}
    for name in (each for each in page if each in found and len(found[each].values) > 1):
        title, values = found[name]
        if all(_is_portable(text) and all(map(page.__contains__, variables_in(text))) for text in values.values()):
            by_collection.setdefault(title, {})[name] = values
    themed: dict[str, Themed] = {}
    shown = {}
    for title, properties in by_collection.items():
        compared = [name for name in properties if "light-dark(" not in page[name]]
        modes = dict.fromkeys(mode for values in properties.values() for mode in values)
        mode = next(
            (mode for mode in modes if all(properties[name].get(mode) == page[name] for name in compared)), None
        )
        # A dark mode would also turn on the page's rules for a dark colour scheme.
        if mode and not (follows_scheme and "dark" in mode.casefold()):
            shown[title] = mode
            themed |= {name: Themed(title, values) for name, values in properties.items()}
    return themed, shown


def _is_portable(value: str) -> bool:
    return can_declare(value) and value not in _KEYWORDS and not _WINDOW_UNIT.search(value)


def follow_renamed_variables(draft: Draft, elements: list[Element], definitions: list[Definition]) -> None:
    """Let markup that is written again go on using the old names of variables that have been renamed since."""
    renames = from_former_names(draft).variables
    if renames:
        declared = {name for name, _ in declarations_of(elements)}
        names = {old: variables.css_name(new) for old, new in renames.items()}
        rename_properties(elements, definitions, {old: new for old, new in names.items() if new not in declared})


def drop_lifted(root: Element, names: set[str]) -> None:
    """Remove from the root the custom properties that are variables now."""
    root.css = tuple(each for each in root.css if each[0] not in names)
    root.variants = [
        (on, when, [each for each in css if on or each[0] not in names]) for on, when, css in root.variants
    ]


def already_variables(draft: Draft, root: Element) -> set[str]:
    """Return the root's custom properties for which the document has a variable."""
    return {name for name, _ in root.css if name.startswith("--") and variable_id(name) in draft}


def _keep_others_out(draft: Draft, root: Element, undeclared: set[str]) -> None:
    """Reset the custom properties that this page leaves to their fallbacks, and that another page brought along."""
    foreign = sorted(name for name in undeclared if (draft.get(variable_id(name)) or {}).get("imported"))
    root.css = (*((name, "initial") for name in foreign), *root.css)


def _liftable(root: Element, light: Mapping[str, str], dark: Mapping[str, str], registered: set[str]) -> list[str]:
    """Return the custom properties that mean the same when declared further out, each after those that it uses."""
    varying = {
        name
        for on, when, css in root.variants
        if not on.startswith("::") and (on or not _IS_DARK.fullmatch(when))
        for name, _ in css
    }
    rem_differs = any(
        name in ("font", "font-size") and value not in ("100%", "16px", "1rem", "1em") for name, value in root.css
    ) or bool(varying & {"font", "font-size"})

    def is_portable(value: str) -> bool:
        return _is_portable(value) and not (rem_differs and "rem" in value)

    needs = {
        name: set(variables_in(f"{value} {dark.get(name, '')}"))
        for name, value in light.items()
        if _NAME.fullmatch(name)
        and name not in varying | registered
        and is_portable(value)
        and is_portable(dark.get(name, value))
    }
    while stuck := [name for name, others in needs.items() if not others <= needs.keys()]:
        for name in stuck:
            del needs[name]
    try:
        return list(TopologicalSorter(needs).static_order())
    except CycleError:
        return []


def _typed(text: str) -> tuple[str, Any]:
    """Return the type and the value of the variable that a custom property's text stands for."""
    color = None if text.startswith("color(") or variables_in(text) else canonical_color(text)
    if color:
        return "color", color
    if re.fullmatch(r"-?(\d{0,6}\.)?\d{1,6}", text):
        return "unitless", tidy(float(text))
    try:
        return ("number", as_length(text)) if re.fullmatch(r"-?[\d.]+[a-z%]+", text) else ("string", text)
    except ValueError:
        return "string", text


def _record(draft: Draft, name: str, collection: str, values: Mapping[str, str]) -> Record:
    default = next(iter(values))
    first = variables.ensure_collection(draft, collection, [default])["modes"][0]
    fallback = values.get(first, values[default])
    values = {first: fallback} | {mode: text for mode, text in values.items() if text != fallback}
    home = variables.ensure_collection(draft, collection, values)
    typed = {}
    for mode, text in values.items():
        alias = variables.alias_in(text)
        typed[mode] = (draft[variable_id(alias)]["type"], text) if alias else _typed(text)
    kinds = {kind for kind, _ in typed.values()}
    kind = kinds.pop() if len(kinds) == 1 else "string"
    fields = {
        f"values.{variables.mode_named(home, mode)}": values[mode] if kind == "string" else typed[mode][1]
        for mode in values
    }
    about = {"type": "number", "unitless": True} if kind == "unitless" else {"type": kind}
    return {"kind": "variable", "name": name[2:], "collection": home["name"], "imported": True, **about, **fields}


def _is_same(draft: Draft, variable: Record, values: Mapping[str, str], exported: bool) -> bool:
    modes = variables.modes_of(draft, variable)
    default = next(iter(values.values()))
    given = {mode.casefold(): text for mode, text in values.items()}
    for mode in modes[:1] if exported else modes:
        own = as_css(variable, variables.value_in(draft, variable, {variable["collection"]: mode}))
        wanted = given.get(mode.casefold()) or (values.get(DARK) if "dark" in mode.casefold() else None)
        if _typed(own) != _typed(default if exported else wanted or default):
            return False
    return exported or all(text == default or _has_mode(modes, mode) for mode, text in values.items())


def _has_mode(modes: Collection[str], wanted: str) -> bool:
    return any(each.casefold() == wanted.casefold() or (wanted == DARK and "dark" in each.casefold()) for each in modes)


def _renamed(text: str, names: Mapping[str, str]) -> str:
    if "--" not in text:
        return text
    return outside_literals(text, lambda part: _ANY_NAME.sub(lambda name: names.get(name[0], name[0]), part))


def rename_properties(elements: list[Element], definitions: list[Definition], names: Mapping[str, str]) -> None:
    """Give custom properties other names, wherever they are declared or used."""

    @cache
    def block(css: tuple[Declaration, ...]) -> tuple[Declaration, ...]:
        return tuple((names.get(name, name), _renamed(value, names)) for name, value in css)

    for element in elements:
        element.css = block(element.css)
        element.variants = [(on, _renamed(when, names), list(block(tuple(css)))) for on, when, css in element.variants]
        element.attrs |= {name: _renamed(value, names) for name, value in element.attrs.items() if "var(" in value}
    for index, definition in enumerate(definitions):
        blocks = [
            (at, [each._replace(name=n, value=v) for each in css for n, v in block((each[:2],))])
            for at, css in definition.blocks
        ]
        definitions[index] = definition._replace(blocks=blocks)
