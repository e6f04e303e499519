"""A page of several trees: itself, its shadow roots and the documents in its frames."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Literal

from centina_lab.core.markup.css_text import outside_literals
from centina_lab.features.importer.declarations import Authored
from centina_lab.features.importer.dom import Element
from centina_lab.features.importer.queries import ForestRows
from centina_lab.features.importer.sheets import Rule, Sheets
from centina_lab.features.importer.tree_selectors import STATES

_HOSTS = frozenset(
    {"article", "aside", "blockquote", "body", "div", "footer", "h1", "h2", "h3", "h4", "h5", "h6", "header", "main"}
    | {"nav", "p", "section", "span"}
)
_LONG_ATTRIBUTES = frozenset({"d", "points"})
"""No selector tests these, and they are most of a drawing."""


@dataclass(eq=False)
class Tree:
    """A document or a shadow root. Its elements are not among its host's children."""

    kind: Literal["page", "shadow", "frame"]
    host: Element | None
    children: list[Element | str]
    quirks: bool = False

    def members(self) -> list[Element]:
        """Return its elements, in document order."""
        return [each for child in self.children if isinstance(child, Element) for each in child.walk()]


@dataclass
class Forest:
    """The trees of a page, hosts first, and which of them each style sheet reaches."""

    trees: list[Tree]
    captured: bool = False
    """The page was running."""
    states: dict[Element, list[str]] = field(default_factory=dict)
    groups: list[list[int]] = field(default_factory=lambda: [[0]])
    """Sets of trees that share sheets, by their indices. The first has only the page."""

    def add_group(self, trees: list[int]) -> int:
        """Return the index of a new group."""
        self.groups.append(trees)
        return len(self.groups) - 1

    def as_json(self, elements: list[Element]) -> ForestRows:
        """Return the forest for the browser to build. Of a text, selectors see only that it is there."""
        index = {element: number for number, element in enumerate(elements)}

        def children(content: list[Element | str]) -> list[int | str]:
            return [child[:20] if isinstance(child, str) else index[child] for child in content]

        def attributes(element: Element) -> dict[str, str]:
            attrs = {name: value for name, value in element.attrs.items() if name not in _LONG_ATTRIBUTES}
            return {**attrs, STATES: " ".join(self.states[element])} if element in self.states else attrs

        return {
            "elements": [(each.tag, attributes(each), children(each.children), int(each.svg)) for each in elements],
            "trees": [
                {
                    "host": index[tree.host] if tree.host and tree.kind == "shadow" else None,
                    "children": children(tree.children),
                    "quirks": tree.quirks,
                }
                for tree in self.trees
            ],
            "groups": self.groups,
        }

    def scope_definitions(self, sheets: Sheets) -> None:
        """Keep each tree's keyframes its own, and drop the fonts and properties of shadow roots, as browsers do."""
        in_shadows = [all(self.trees[each].kind == "shadow" for each in group) for group in self.groups]
        kept = []
        versions: dict[str, list[object]] = {}
        renamed: dict[int, dict[str, str]] = {}
        for definition in sheets.definitions:
            group = definition.scope.group
            if definition.at == "keyframes":
                known = versions.setdefault(definition.name, [])
                if group == 0:
                    known[:] = [definition.blocks]
                elif definition.blocks not in known:
                    known.append(definition.blocks)
                if number := known.index(definition.blocks):
                    name = f"{definition.name}-in-{number + 1}"
                    for tree in self.groups[group]:
                        renamed.setdefault(tree, {})[definition.name] = name
                    definition = definition._replace(name=name)
            if definition.at not in ("font-face", "property") or not in_shadows[group]:
                kept.append(definition)
        sheets.definitions = kept
        for position, (scope, declarations) in enumerate(sheets.rules):
            if names := renamed.get(self.groups[scope.group][0]):
                sheets.rules[position] = Rule(scope, [_with_names(each, names) for each in declarations])


def _with_names(declaration: Authored, names: dict[str, str]) -> Authored:
    if "animation" not in declaration.name:
        return declaration

    def follow(text: str) -> str:
        return re.sub(r"[\w-]+", lambda word: names.get(word[0], word[0]), text)

    return declaration._replace(value=outside_literals(declaration.value, follow))


def declared_forest(elements: list[Element]) -> Forest | None:
    """Make a shadow root of each `<template shadowrootmode>` that a browser would. `None` if there is no such tag."""
    if not any(map(_declares_root, elements)):
        return None
    trees = [Tree("page", None, [elements[0]])]
    # The list grows, since a shadow root may declare others.
    for tree in trees:
        pending = [child for child in reversed(tree.children) if isinstance(child, Element)]
        while pending:
            host = pending.pop()
            templates = [child for child in host.elements() if _declares_root(child)]
            valid = [each for each in templates if each.attrs["shadowrootmode"].lower() in ("open", "closed")]
            if valid and not host.svg and (host.tag in _HOSTS or "-" in host.tag):
                host.children.remove(valid[0])
                trees.append(Tree("shadow", host, valid[0].children))
            if _declares_root(host):
                host.children = []
            for template in templates:
                template.children = []
            pending += reversed(host.elements())
    return Forest(trees)


def _declares_root(element: Element) -> bool:
    return element.tag == "template" and "shadowrootmode" in element.attrs
