"""Works out every token of one tree, which is a design system in one choice of modes."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from typing import Any

from centina_lab.core.markup.themes import as_css
from centina_lab.core.model import variables
from centina_lab.core.model.document import Records
from centina_lab.core.model.variables import css_name, variable_id
from centina_lab.features.libraries.tokens import figma
from centina_lab.features.libraries.tokens.settings import CYCLE, in_order
from centina_lab.features.libraries.tokens.systems import for_mode
from centina_lab.features.libraries.tokens.tree import EXTENSION, MAX_DEPTH, REFERENCE, Token, as_object, modes_in
from centina_lab.features.libraries.tokens.values import (
    SLANT,
    Converter,
    Resolved,
    kind_named,
    modifier_of,
    references_in,
)

_PROPERTY = re.compile(r"var\((--[\w-]+)")
_PART_KINDS = {"fill": "color", "borderColor": "color", "itemSpacing": "dimension"}


class Evaluation:
    """The values of some tokens. References that they do not answer go to the document's variables."""

    def __init__(self, tokens: list[Token], modes: Collection[str], sets: tuple[str, ...], records: Records) -> None:
        self._records = records
        self._sets = sets
        self._user = ""
        names = {each.name for each in tokens}
        self.tokens = {each.name: figma.as_exported(_in_modes(each, modes), names, records) for each in tokens}
        self.values: dict[str, Resolved] = {}
        self.faults: dict[str, str] = {}
        self.composites: dict[str, Token] = {}
        """The typography tokens, each with the names of its parts as its value."""
        self._index()
        self._split_composites()
        self._index()
        self.converter = Converter(self._find)
        self._work_out()

    def _index(self) -> None:
        self._by_reference = {name.replace("/", "."): name for name in self.tokens}
        self._by_css_name = {css_name(name): name for name in self.tokens}
        ranks = {name: rank for rank, name in enumerate(self._sets)}
        in_sets = sorted(
            (each for each in self.tokens.values() if each.path[:1] and each.path[0] in ranks),
            key=lambda each: ranks[each.path[0]],
        )
        self._without_set = {".".join(each.path[1:]): each.name for each in in_sets}
        # Open Props names its tokens as custom properties, which other values use, in groups that they do not name.
        self._properties = {each.path[-1]: each.name for each in self.tokens.values() if "/--" in each.name}

    def _named(self, reference: str, user: str) -> str | None:
        """Return the name of the token that a reference means, where the token called `user` has it."""
        reference = reference.strip().removesuffix(".$root")
        for each in (reference, re.sub(r"\.\$?value$", "", reference)):
            key = each.replace("/", ".")
            own_set = f"{'.'.join(self.tokens[user].path[:1]).replace('/', '.')}.{key}" if self._sets and user else ""
            found = (self._by_reference.get(key), self._by_reference.get(own_set), self._without_set.get(each))
            name = next((name for name in found if name and name != user), None) or found[0]
            if name or (name := self._by_css_name.get(css_name(each))):
                return name
        return None

    def _split_composites(self) -> None:
        """Make a token of each part of a typography token, since no variable can hold it whole."""
        targets = {}
        for name, token in self.tokens.items():
            value = token.content.get("$value")
            value = as_object(value).get("typography", value)
            alias = REFERENCE.fullmatch(value) if isinstance(value, str) else None
            targets[name] = [target] if alias and (target := self._named(alias[1], name)) else []
        for name in list(in_order(targets)):
            token = self.tokens[name]
            parts = as_object(token.content.get("$value"))
            if targets[name] and targets[name][0] in self.composites:
                others = self.composites[targets[name][0]].content["$value"]
                # Tokens Studio's compositions have a typography token as one of their parts.
                own = {part: each for part, each in parts.items() if part != "typography"}
                parts = {part: f"{{{other}}}" for part, other in others.items()} | own
            elif not (parts and (kind_named(token.kind) == "typography" or {"fontFamily", "fontSize"} & parts.keys())):
                continue
            made = dict(self._parts(token, parts))
            self.tokens |= {each.name: each for each in made.values() if each.name not in self.tokens}
            value = {part: each.name for part, each in made.items()}
            self.composites[name] = token._replace(content=token.content | {"$value": value})
        for name in self.composites:
            del self.tokens[name]

    def _parts(self, token: Token, parts: dict[str, Any]) -> Iterator[tuple[str, Token]]:
        weight = parts.get("fontWeight")
        if isinstance(weight, str) and REFERENCE.fullmatch(weight) and (name := self._named(weight[1:-1], token.name)):
            weight = self.tokens[name].content.get("$value")
        if isinstance(weight, str) and "{" not in weight and SLANT.search(weight):
            parts = {"fontStyle": "italic"} | parts
        for part, value in parts.items():
            if value not in ("", None):
                yield part, Token((*token.path, part), _PART_KINDS.get(part, part), {"$value": value})

    def _work_out(self) -> None:
        needs = {}
        for name, token in self.tokens.items():
            given = token.content.get("$value")
            references = () if self.is_words(token, given) else references_in([given, modifier_of(token)])
            needs[name] = [other for each in references if (other := self._named(each, name))]
        self.faults = dict.fromkeys(self.tokens, CYCLE)
        for name in in_order(needs):
            token = self.tokens[name]
            self._user = name
            try:
                if token.fault:
                    raise ValueError(token.fault)
                own = token.extension(EXTENSION)
                given = token.content.get("$value")
                if self.is_words(token, given):
                    value = Resolved(str(given), str(given), kind_named(token.kind) or "string")
                else:
                    value = self.converter.token(token._replace(kind=token.kind or own.get("type")) if own else token)
                self.values[name] = value._replace(css=_PROPERTY.sub(self._in_group, value.css))
                del self.faults[name]
            except ValueError as error:
                self.faults[name] = str(error)
        self._user = ""

    def is_words(self, token: Token, value: Any) -> bool:
        """Whether a value is a string as Centina's first release wrote it: with no type, and its braces as they are."""
        if token.kind or token.extension(EXTENSION).get("type") != "string" or not isinstance(value, str):
            return False
        alias = REFERENCE.fullmatch(value)
        return not alias or not (self._named(alias[1], token.name) or variable_id(alias[1]) in self._records)

    def _in_group(self, use: re.Match[str]) -> str:
        is_elsewhere = use[1] in self._properties and use[1] not in self._by_css_name
        return f"var({css_name(self._properties[use[1]])}" if is_elsewhere else use[0]

    def _find(self, reference: str) -> tuple[str, Resolved]:
        name = self._named(reference, self._user)
        if name in self.values:
            return f"var({css_name(self.name_of(name))})", self.values[name]
        if name:
            raise ValueError(f"it uses {name}, which was left out")
        variable = self._records.get(variable_id(reference.removesuffix(".$root")))
        if variable is None or "sharedStyle" in variable:
            raise ValueError(f"it uses {{{reference[:80]}}}, which is no variable here or in the file")
        literal = as_css(variable, variables.resolved(self._records, variable, {}))
        kind = "number" if variable.get("unitless") else {"color": "color"}.get(variable["type"])
        return variables.reference_to(variable), Resolved(literal, literal, kind)

    def name_of(self, name: str) -> str:
        """Return the name of a token's variable. Centina notes one that the format does not allow."""
        token = self.tokens.get(name) or self.composites[name]
        return str(token.extension(EXTENSION).get("name", name))


def _in_modes(token: Token, modes: Collection[str]) -> Token:
    """Return a token with the value that it gives itself for some modes."""
    content = token.content
    for _ in range(MAX_DEPTH):
        options = modes_in(content)
        fitting = for_mode(options, modes)
        if not options or (not fitting and "$value" in content):
            break
        extensions = {key: value for key, value in as_object(content.get("$extensions")).items() if "studio" in key}
        kept = {key: content[key] for key in ("$type", "$description", "alpha") if key in content}
        content = kept | {"$extensions": extensions} | (fitting or list(options.values())[:1])[-1]
    return (
        token
        if content is token.content
        else token._replace(content=content, kind=kind_named(content.get("$type")) or token.kind)
    )
