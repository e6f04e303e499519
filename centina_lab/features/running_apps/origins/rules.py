"""Says which CSS rules decide an element's styles, and where they are written."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from centina_lab.core.markup.longhands import longhands
from centina_lab.features.importer.declarations import Authored, inline_declarations
from centina_lab.features.importer.dom import Element, Match
from centina_lab.features.importer.sheets import Scope
from centina_lab.features.running_apps.origins import tailwind
from centina_lab.features.running_apps.origins.facts import SheetFacts
from centina_lab.features.running_apps.origins.records import INLINE, MAX_TEXT, CssRule
from centina_lab.features.running_apps.origins.rule_lines import as_written


class Sheet(NamedTuple):
    """What is known of a style sheet."""

    facts: SheetFacts
    tailwind: int | None = None
    """The version of Tailwind that wrote it, if one did."""


class Rules:
    """Describes the rules that decide something for each element."""

    def __init__(self, elements: Iterable[Element], sheet_at: Callable[[Scope], Sheet]) -> None:
        self._sheet_at = sheet_at
        inside = {inner for element in elements for inner in (element, *_in_text(element))}
        self._counts = Counter(key for each in inside for key in {id(match.rule) for match in each.rules})
        self._known: dict[tuple[int, str], list[CssRule]] = {}
        self._described: dict[int, tuple[Match, CssRule]] = {}

    def of(self, element: Element, classes: list[str], style: str) -> list[CssRule]:
        """Return an element's rules, without those that lose all that they set, and without a library's resets."""
        key = id(element.rules), style
        if key not in self._known:
            inline = inline_declarations(style)
            ranked: list[tuple[CssRule, list[Authored]]] = []
            for important in (False, True):
                for match in (each for each in element.rules if each.important == important):
                    own = [each for each in match.rule.declarations if each.important == important]
                    ranked.append((self._describe(match, classes), own))
                ranked.append(({"selector": INLINE, "sets": []}, [x for x in inline if x.important == important]))
            self._known[key] = [rule for rule in _deciding(ranked) if _says_something(rule)]
        return self._known[key]

    def described(self) -> list[tuple[Match, CssRule]]:
        """Return each rule that an element has had, with its description."""
        return list(self._described.values())

    def _describe(self, match: Match, classes: list[str]) -> CssRule:
        if id(match) in self._described:
            return self._described[id(match)][1]
        scope = match.rule.scope
        sheet = self._sheet_at(scope)
        source = sheet.facts.source_at(scope.line, scope.column)
        rule: CssRule = {"selector": as_written(match.selector)[:MAX_TEXT], "sets": []}
        name = tailwind.class_of(match, classes) if sheet.tailwind else None
        if name and (not source if sheet.facts.vite_id else tailwind.looks_like_utility(name, match)):
            rule["utility"] = name
        else:
            if source:
                rule["source"] = source[:MAX_TEXT]
            if others := self._counts[id(match.rule)] - 1:
                rule["others"] = others
        if match.on:
            rule["on"] = match.on
        if match.when:
            rule["when"] = match.when
        self._described[id(match)] = match, rule
        return rule


def _in_text(element: Element) -> list[Element]:
    """Return an element's inline elements, which have no nodes of their own."""
    has_words = any(isinstance(child, str) and child.strip() for child in element.children)
    return list(element.walk()) if has_words else []


def _deciding(ranked: list[tuple[CssRule, list[Authored]]]) -> list[CssRule]:
    """Return the rules with the properties that no stronger rule sets in the same state and condition."""
    decided: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    kept: list[CssRule] = []
    for rule, declarations in reversed(ranked):
        covered = decided[rule.get("on", ""), rule.get("when", "")]
        own = [each.name for each in declarations if not each.name.startswith("--tw-")]
        names = [name for name in dict.fromkeys(own) if not longhands(name) <= covered]
        covered.update(*map(longhands, names))
        if names:
            kept.append({**rule, "sets": names})
    return kept[::-1]


def _says_something(rule: CssRule) -> bool:
    """Return whether a rule is the app's own, or is meant for some elements and not for all of a sort."""
    return "source" in rule or rule["selector"] == INLINE or bool(re.search(r"[.#][\w\\-]", rule["selector"]))
