"""Flattens style sheets, with their imports, layers, conditions and nesting, into one list of plain rules."""

from __future__ import annotations

import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

import tinycss2

from centina_lab.core.markup.conditions import FRAME, is_condition
from centina_lab.core.markup.css_text import unquoted, urls_in, with_urls
from centina_lab.core.markup.sheet import NAMED_RULES
from centina_lab.features.importer.declarations import (
    Authored,
    Token,
    authored,
    declarations_in,
    text_of,
    without_surrogates,
)
from centina_lab.features.importer.losses import Loss, Losses
from centina_lab.features.importer.selectors import nested_in, selector_list
from centina_lab.features.importer.sources import absolute

_MAX_SHEETS = 100
_MAX_DEPTH = 32
_MAX_SELECTORS = 4096
_ALWAYS = re.compile(r"(only )?(screen|all)|\((any-)?hover: ?hover\)|", re.IGNORECASE)
_WITHOUT_EFFECT = frozenset({"charset", "namespace", "viewport", "-ms-viewport", "-moz-keyframes", "-o-keyframes"})


@dataclass(frozen=True)
class Scope:
    """Everything around a rule: its sheet's address, its layer, its conditions and its selectors."""

    base: str = ""
    layer: tuple[int, ...] = ()
    when: tuple[str, ...] = ()
    supports: tuple[str, ...] = ()
    selectors: tuple[str, ...] = ()
    depth: int = 0
    group: int = 0
    """The trees that its sheet styles, as an index into `Forest.groups`. The first is the page itself."""
    line: int = 0
    column: int = 0
    """Where its selectors stand in the sheet's text, counted from 1."""
    sheet: str = field(default="", compare=False, repr=False)
    """The text of its sheet."""
    facts: Mapping[str, Any] = field(default_factory=dict, compare=False)
    """What scripts in a running page have said of its sheet."""

    def under(self, rule: str, condition: str) -> Scope:
        """Return this scope inside one more `@media` or `@container` condition."""
        if rule == "media" and _ALWAYS.fullmatch(condition):
            return self
        return replace(self, when=(*self.when, f"@{rule} {condition}"))


class Rule(NamedTuple):
    """Some declarations, and where they apply."""

    scope: Scope
    declarations: list[Authored]


class Definition(NamedTuple):
    """An at-rule that gives something a name: a font face, keyframes, a counter style or a property."""

    scope: Scope
    at: str
    name: str
    blocks: list[tuple[str, list[Authored]]]


@dataclass
class Sheets:
    """Collects the rules and definitions of an import's style sheets, in order."""

    read: Callable[[str], Awaitable[tuple[str, str] | None]]
    """Gives the text of the sheet at an address, and the address that it was found at."""
    losses: Losses
    max_linked: int = _MAX_SHEETS
    facts: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """The facts of the sheet at each address."""
    rules: list[Rule] = field(default_factory=list)
    definitions: list[Definition] = field(default_factory=list)
    _layers: dict[tuple[tuple[int, ...], str], int] = field(default_factory=dict)
    _opened: int = 0

    async def add(self, text: str, scope: Scope) -> None:
        """Add the text of a sheet, with the sheets that it imports."""
        scope = replace(scope, sheet=text)
        in_preamble = True
        for node in _parsed(text):
            keyword = node.lower_at_keyword if node.type == "at-rule" else ""
            if keyword == "import" and in_preamble:
                await self._import(node, scope)
            else:
                in_preamble &= keyword in ("charset", "layer") and node.content is None
                self._node(node, scope)

    async def link(self, address: str, scope: Scope) -> None:
        """Load and add the sheet at an address."""
        self._opened += 1
        if self._opened > self.max_linked or scope.depth > _MAX_DEPTH // 4:
            self.losses.add(Loss.UNLOADED, f"{address} (too many imports)")
        elif found := await self.read(absolute(scope.base, address)):
            facts = self.facts.get(found[1], {})
            await self.add(found[0], replace(scope, base=found[1], depth=scope.depth + 1, facts=facts))

    async def _import(self, node: Token, scope: Scope) -> None:
        tokens = [token for token in node.prelude if token.type != "whitespace"]
        target = text_of(tokens[:1])
        rest = tokens[1:]
        while rest:
            name = text_of(rest[:1]).partition("(")[0].lower()
            if name not in ("layer", "supports"):
                break
            argument = text_of(getattr(rest.pop(0), "arguments", ()))
            supported = replace(scope, supports=(*scope.supports, f"({argument})"))
            scope = self._in_layer(scope, argument) if name == "layer" else supported
        media = " ".join(text_of([token]) for token in rest)
        await self.link(next(iter(urls_in(target)), unquoted(target)), scope.under("media", media))

    def _in_layer(self, scope: Scope, name: str) -> Scope:
        layer = scope.layer
        for part in (name or f" {len(self._layers)}").split("."):
            layer = (*layer, self._layers.setdefault((layer, part), len(self._layers)))
        return replace(scope, layer=layer)

    def _node(self, node: Token, scope: Scope) -> None:
        if node.type == "at-rule":
            self._at_rule(node, node.lower_at_keyword, text_of(node.prelude), scope)
        elif node.type == "qualified-rule":
            if scope.selectors:
                selectors = nested_in(list(scope.selectors), node.prelude)
            else:
                selectors = [tinycss2.serialize(each).strip() for each in selector_list(node.prelude)]
            inner = replace(scope, selectors=tuple(selectors), line=node.source_line, column=node.source_column)
            self._block(node.content, inner)

    def _block(self, content: list[Token] | None, scope: Scope) -> None:
        if scope.depth > _MAX_DEPTH or len(scope.selectors) > _MAX_SELECTORS or len("".join(scope.selectors)) > 10**6:
            self.losses.add(Loss.RULE, "rules nested too deeply")
            return
        scope = replace(scope, depth=scope.depth + 1)
        parse = tinycss2.parse_blocks_contents if scope.selectors else tinycss2.parse_rule_list
        nodes = parse(content or [], skip_comments=True, skip_whitespace=True)
        for plain, group in groupby(nodes, lambda node: node.type == "declaration"):
            if plain:
                self.rules.append(Rule(scope, _located([authored(node) for node in group], scope)))
            else:
                for node in group:
                    self._node(node, scope)

    def _at_rule(self, node: Token, keyword: str, prelude: str, scope: Scope) -> None:
        if keyword == "container" and prelude.startswith(f"{FRAME} "):
            keyword = "media"
            prelude = prelude.removeprefix(f"{FRAME} ")
        if keyword in ("media", "container") and (not prelude or is_condition(f"@{keyword} {prelude}")):
            self._block(node.content, scope.under(keyword, prelude))
        elif keyword == "supports":
            self._block(node.content, replace(scope, supports=(*scope.supports, prelude)))
        elif keyword == "layer" and node.content is None:
            for name in prelude.split(","):
                self._in_layer(scope, name.strip())
        elif keyword == "layer":
            self._block(node.content, self._in_layer(scope, prelude))
        elif keyword == "scope" and _bounds_of(node):
            self._scope(node, _bounds_of(node), scope)
        elif keyword in ("keyframes", "-webkit-keyframes"):
            steps = tinycss2.parse_rule_list(node.content or [], skip_comments=True, skip_whitespace=True)
            blocks = [
                (text_of(step.prelude), _located(declarations_in(step.content), scope))
                for step in steps
                if step.type == "qualified-rule"
            ]
            self.definitions.append(Definition(scope, "keyframes", unquoted(prelude), blocks))
        elif keyword == "font-face" or keyword in NAMED_RULES:
            descriptors = _located(declarations_in(node.content), scope)
            self.definitions.append(Definition(scope, keyword, prelude, [("", descriptors)]))
        elif keyword not in _WITHOUT_EFFECT:
            self.losses.add(Loss.RULE, f"@{keyword}")

    def _scope(self, node: Token, bounds: list[str], scope: Scope) -> None:
        root = f":where({bounds[0]})"
        first = len(self.rules)
        # The padding keeps each rule on its line.
        content = "\n" * (node.source_line - 1) + tinycss2.serialize(node.content or []).replace(":scope", "&")
        self._block(tinycss2.parse_component_value_list(content), replace(scope, selectors=(root,)))
        if len(bounds) > 1:
            outside = f":where(:not({root} :is({bounds[1]}), {root} :is({bounds[1]}) *))"
            for index, (inner, declarations) in enumerate(self.rules[first:], first):
                limited = tuple(
                    re.sub(r"(::[\w-]+)?$", lambda end: outside + end[0], s, count=1) for s in inner.selectors
                )
                self.rules[index] = Rule(replace(inner, selectors=limited), declarations)


def _bounds_of(node: Token) -> list[str]:
    """Return the selectors at which an `@scope` rule starts and ends."""
    return [text_of(token.content) for token in node.prelude if token.type == "() block"]


@lru_cache(maxsize=8)
def _parsed(text: str) -> list[Token]:
    return list(tinycss2.parse_stylesheet(without_surrogates(text), skip_comments=True, skip_whitespace=True))


def _located(declarations: list[Authored], scope: Scope) -> list[Authored]:
    """Resolve the addresses in some declarations. They start from the sheet, not from the page."""
    return [each._replace(value=with_urls(each.value, lambda url: absolute(scope.base, url))) for each in declarations]
