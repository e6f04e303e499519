"""Reads a rule's selectors and media queries as switches: what has to be on, and off, for the rule to apply."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice, product
from typing import Literal, NamedTuple

from centina_lab.core.markup.css_text import split

_MAX_ALTERNATIVES = 64
_SIMPLE = re.compile(r"(?P<mark>::?|[.#]|)(?P<name>(?:[\w-]|\\.)+|\*)(?P<opens>\()?")
_ATTRIBUTE = re.compile(r"""\[\s*([\w-]+)\s*(?:[~|*^$]?=\s*(?:"([^"]*)"|'([^']*)'|([^\s\]]+))\s*[is]?\s*)?\]""")
_BRACKET = re.compile(r""""[^"]*"|'[^']*'|[()]""")
_SCREEN = re.compile(r"(only )?(screen|all)( and |$)")
_WIDTH = re.compile(r"(min|max)-width:([\d.]+)(px|r?em)")
_OPPOSITES = {
    "prefers-color-scheme:light": "prefers-color-scheme:dark",
    "prefers-reduced-motion:no-preference": "prefers-reduced-motion:reduce",
    "prefers-reduced-transparency:no-preference": "prefers-reduced-transparency:reduce",
    "prefers-contrast:no-preference": "prefers-contrast:more",
    "forced-colors:none": "forced-colors:active",
    "pointer:fine": "pointer:coarse",
    "hover:hover": "hover:none",
}


class Switch(NamedTuple):
    """A class, an attribute or a media feature that can turn a theme on."""

    kind: Literal["class", "attribute", "media"]
    name: str
    value: str = ""


PREFERS_DARK = Switch("media", "prefers-color-scheme:dark")


class Condition(NamedTuple):
    """One way for a rule to apply."""

    on: tuple[Switch, ...] = ()
    off: tuple[Condition, ...] = ()
    names_root: bool = False
    """It says `:root`, `html`, `body` or `:host`."""
    is_inner: bool = False
    """It selects an element inside the root, whose values hide those that it inherits."""

    def holds(self, switches: frozenset[Switch]) -> bool:
        """Whether it applies while these switches are on."""
        return all(_is_on(each, switches) for each in self.on) and not any(each.holds(switches) for each in self.off)


def _is_on(switch: Switch, switches: frozenset[Switch]) -> bool:
    if switch in switches:
        return True
    if switch.kind == "attribute" and not switch.value:
        return any(each[:2] == switch[:2] for each in switches)
    # A window that is at least 900 pixels wide is also at least 600 wide.
    limit = _width_limit(switch)
    others = filter(None, map(_width_limit, switches))
    return limit is not None and any(bound == limit[0] and width >= limit[1] for bound, width in others)


def _width_limit(switch: Switch) -> tuple[str, float] | None:
    """Return the bound that a switch sets on the width, and a number that grows as it gets stricter."""
    match = _WIDTH.fullmatch(switch.name) if switch.kind == "media" else None
    if not match or match[2].count(".") > 1 or match[2] == ".":
        return None
    return match[1], float(match[2]) * (1 if match[3] == "px" else 16) * (1 if match[1] == "min" else -1)


def all_of(choices: Iterable[Iterable[Condition]]) -> list[Condition]:
    """Return the ways to meet one condition out of each list."""
    return [
        Condition(
            tuple(dict.fromkeys(switch for each in parts for switch in each.on)),
            tuple(other for each in parts for other in each.off),
            any(each.names_root for each in parts),
            any(each.is_inner for each in parts),
        )
        for parts in islice(product(*choices), _MAX_ALTERNATIVES)
    ]


@lru_cache(maxsize=4096)
def of_selector(selector: str, depth: int = 0) -> list[Condition]:
    """Return the ways in which a selector applies. One that selects a kind of element or a state has none."""
    compounds = [each for each in split(selector.strip()) if each and each != ">"]
    choices = [_of_compound(each, depth) for each in compounds]
    return all_of([*choices, [Condition(is_inner=len(compounds) > 1)]]) if depth < 8 else []


def _of_compound(text: str, depth: int) -> list[Condition]:
    choices: list[list[Condition]] = []
    at = 0
    while at < len(text):
        if attribute := _ATTRIBUTE.match(text, at):
            value = attribute[2] or attribute[3] or attribute[4] or ""
            switch = Switch("class", value) if attribute[1] == "class" else Switch("attribute", attribute[1], value)
            is_never = "=" in attribute[0] and not value
            choices.append([] if is_never else [Condition((switch,))])
            at = attribute.end()
        elif text[at] == ">":
            choices.append([Condition(is_inner=True)])
            at += 1
        elif simple := _SIMPLE.match(text, at):
            end = _closing(text, simple.end()) if simple["opens"] else simple.end() - 1
            choices.append(_of_simple(simple["mark"], simple["name"], text[simple.end() : end], depth))
            at = end + 1
        else:
            return []
    return all_of(choices)


def _closing(text: str, start: int) -> int:
    depth = 1
    for bracket in _BRACKET.finditer(text, start):
        depth += {"(": 1, ")": -1}.get(bracket[0], 0)
        if not depth:
            return bracket.start()
    return len(text)


def _of_simple(mark: str, name: str, argument: str, depth: int) -> list[Condition]:
    if mark in (".", "#"):
        is_app = mark == "#" and name in ("root", "app", "__next")
        return [Condition(names_root=True, is_inner=True) if is_app else Condition((Switch("class", name),))]
    written = mark + name.lower()
    inner = [each for part in split(argument, ",") if part for each in of_selector(part, depth + 1)]
    if written in (":root", "html", "body", ":host", ":host-context", "*"):
        root = Condition(names_root=True, is_inner=written == "body")
        return all_of([[root], inner]) if argument else [root]
    if written == ":not":
        return [Condition(off=tuple(inner))]
    if written == ":has":
        # A theme that a checkbox or a menu turns on.
        chosen = re.search(r"""(?:value=["']?|#)([\w-]+)""", argument)
        return inner or ([Condition((Switch("attribute", "theme", chosen[1]),))] if chosen else [])
    return inner if written in (":is", ":where") else []


@lru_cache(maxsize=1024)
def of_media(rule: str) -> list[Condition]:
    """Return the ways in which an at-rule applies. A container query has none."""
    if not rule.startswith("@media "):
        return []
    queries = split(rule.removeprefix("@media ").lower(), ",")
    return [_of_query(each.strip()) for query in queries for each in query.split(" or ")]


def _of_query(query: str) -> Condition:
    if query.startswith("not "):
        return Condition(off=(_of_query(re.sub(r"^(not )+", "", query)),))
    features = [re.sub(r"[\s()]", "", each) for each in _SCREEN.sub("", query).split(" and ") if each]
    features = [re.sub(r"^width<=?", "max-width:", re.sub(r"^width>=?", "min-width:", each)) for each in features]
    features = [f"{each}:reduce" if re.fullmatch(r"prefers-reduced-\w+", each) else each for each in features]
    return Condition(
        tuple(Switch("media", each) for each in features if each not in _OPPOSITES),
        tuple(Condition((Switch("media", _OPPOSITES[each]),)) for each in features if each in _OPPOSITES),
    )
