"""Gives captured nodes the names of the app's components, and their places in its code."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from urllib.parse import urlsplit

from centina_lab.core.markup.longhands import longhands
from centina_lab.core.markup.mapping import tag_of
from centina_lab.features.importer.declarations import Authored, inline_declarations
from centina_lab.features.importer.dom import Element, Match
from centina_lab.features.running_apps.origins import tailwind
from centina_lab.features.running_apps.origins.facts import ElementFacts, Found, Made, PageFacts, SheetFacts, read_facts
from centina_lab.features.running_apps.origins.records import IN_APP, INLINE, CssRule, Origin, origin_of
from centina_lab.features.running_apps.origins.rule_lines import as_written
from centina_lab.features.running_apps.snapshot.hooks import Captured, captured_nodes

_COMPONENT_NAME = re.compile(r"[^\W\d_][\w.$-]{0,79}|[+_][\w-]{1,40}")
_WRAPPED_NAME = re.compile(r"(?:\w+\()+([\w.$]+)\)+")
_MAX_TEXT = 300
_MINIFIED_LENGTH = 2


@captured_nodes
async def _note_origins(captured: Captured) -> None:
    rows = captured.snapshot.elements
    page = read_facts(PageFacts, rows[0].facts)
    elements = {id: each for id, each in captured.elements.items() if each.row is not None and id in captured.nodes}
    rules = _Rules(captured, elements)
    made: dict[str, Made] = {}
    for id, element in elements.items():
        row = rows[element.row or 0]
        record = captured.nodes[id]
        facts = read_facts(ElementFacts, row.facts)
        made[id] = facts.made
        classes = row.attrs.get("class", "").split()
        origin = _origin(facts, page)
        if row.tag != tag_of(record):
            origin["tag"] = row.tag
        if own := rules.of(element, classes, row.attrs.get("style", "")):
            origin["rules"] = own
        line = origin.get("source", "").rpartition(":")[2]
        classes = [name for name in classes if as_written(f".{name}") != "*"]
        fields = {"source": [int(line) if line.isdecimal() else 0, *classes], **({IN_APP: origin} if origin else {})}
        captured.nodes[id] = record | fields
    _name_layers(captured, made, page)

    about: Origin = {"page": urlsplit(captured.snapshot.url).path[:_MAX_TEXT] or "/"}
    if rules.tailwind_version:
        about["tailwind"] = await tailwind.read_theme(captured.call, rules.tailwind_version, page, rules.described())
    for id in [id for id, record in captured.nodes.items() if not record["place"][0]]:
        captured.nodes[id] = captured.nodes[id] | {IN_APP: {**origin_of(captured.nodes[id]), **about}}


def _found(page: PageFacts, index: int | None) -> Found:
    return page.found.get(-1 if index is None else index) or Found()


def _component_name(name: str | None) -> str:
    """Return a component's name without the wrappers that React shows around it, or nothing if it is none."""
    inner = _WRAPPED_NAME.sub(r"\1", name or "")
    return inner if _COMPONENT_NAME.fullmatch(inner) else ""


def _origin(facts: ElementFacts, page: PageFacts) -> Origin:
    made = facts.made
    origin: Origin = {}
    if source := _found(page, made.at).source or page.found_parsed.get(-1 if facts.parsed is None else facts.parsed):
        origin["source"] = source[:_MAX_TEXT]
    used = _found(page, made.used_at)
    component = _component_name(made.component) if made.at is not None else ""
    if len(component) > (0 if source else _MINIFIED_LENGTH):
        # A compiler numbers the inner one of two things with one name, as in `const Card = memo(function Card…)`.
        origin["component"] = used.tag if used.tag == component.rstrip("0123456789") else component
    if used.source:
        origin["usedAt"] = used.source[:_MAX_TEXT]
    if made.in_library and "source" in origin:
        origin["inLibrary"] = True
    if made.key:
        origin["key"] = made.key[:_MAX_TEXT]
    return origin


def _name_layers(captured: Captured, made: dict[str, Made], page: PageFacts) -> None:
    """Name each layer that is the whole of a component, or that holds the several top elements of one and no more."""
    nodes = captured.nodes
    tops: defaultdict[tuple[str, int], list[str]] = defaultdict(list)
    names = {}
    for id, own in made.items():
        if own.top_of is not None:
            tops[nodes[id]["place"][0], own.top_of].append(id)
        if own.is_library_top:
            names[id] = _component_name(_found(page, own.at).tag)
    with_other_content = {record["place"][0] for id, record in nodes.items() if not _is_top(made.get(id))}
    instances_in = Counter((parent, origin_of(nodes[ids[0]]).get("component")) for (parent, _), ids in tops.items())
    seen = set()
    for (parent, instance), ids in tops.items():
        # What a component shows in a portal comes later in the page, and is not the component.
        component = "" if instance in seen else origin_of(nodes[ids[0]]).get("component", "")
        seen.add(instance)
        is_alone = instances_in[parent, component] == 1
        if len(ids) == 1:
            names[ids[0]] = component or names.get(ids[0], "")
        elif parent in made and parent not in with_other_content and not _is_top(made[parent]) and is_alone:
            names.setdefault(parent, "" if nodes[parent].get("tag") == "body" else component)
    for id, name in names.items():
        if name and id not in captured.named:
            nodes[id] = nodes[id] | {"name": name}
            captured.named[id] = name


def _is_top(made: Made | None) -> bool:
    return made is not None and (made.top_of is not None or made.is_library_top)


class _Rules:
    """Describes the rules that decide something for each element."""

    def __init__(self, captured: Captured, elements: dict[str, Element]) -> None:
        sheets = [*captured.snapshot.sheets, *captured.snapshot.imports.values()]
        versions = {id(sheet.facts): tailwind.version_of(sheet.text) for sheet in sheets}
        self.tailwind_version = max(filter(None, versions.values()), default=None)
        self._sheets = {id(sheet.facts): read_facts(SheetFacts, sheet.facts) for sheet in sheets}
        self._tailwind_sheets = {key for key, version in versions.items() if version}
        inside = {inner for element in elements.values() for inner in (element, *_in_text(element))}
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
        sheet = self._sheets.get(id(scope.facts)) or SheetFacts()
        source = sheet.source_at(scope.line, scope.column)
        rule: CssRule = {"selector": as_written(match.selector)[:_MAX_TEXT], "sets": []}
        name = tailwind.class_of(match, classes) if id(scope.facts) in self._tailwind_sheets else None
        if name and (not source if sheet.vite_id else tailwind.looks_like_utility(name, match)):
            rule["utility"] = name
        else:
            if source:
                rule["source"] = source[:_MAX_TEXT]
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
