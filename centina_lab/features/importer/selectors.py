"""Takes a selector apart into what never changes, which is matched once, and the states that a variant waits for."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import tinycss2

from centina_lab.features.importer.declarations import Token, text_of

_CONTROL_STATES = frozenset(
    {"disabled", "enabled", "checked", "required", "optional", "valid", "invalid", "in-range", "out-of-range"}
    | {"placeholder-shown", "read-write", "user-valid", "user-invalid", "autofill", "-webkit-autofill"}
)
_CONTROLS = ":is(button, fieldset, form, input, optgroup, option, select, textarea)"
_STATES = _CONTROL_STATES | {
    *("hover", "active", "focus", "focus-visible", "focus-within", "visited", "target"),
    *("open", "popover-open", "read-only"),
}
_STATE_ATTRIBUTE = re.compile(
    r"open|disabled|checked|selected|readonly|required|aria-(?!label|describedby|controls|owns).+"
    r"|data-((headlessui-)?state|status|active|inactive|current|selected|checked|unchecked|pressed|open|closed"
    r"|expanded|collapsed|disabled|readonly|required|valid|invalid|error|loading|busy|highlighted|hover(ed)?"
    r"|focus(ed|-visible)?)"
)
_PASSING = re.compile(r":(hover|active|focus|visited|target|checked|open|popover-|user-|(-webkit-)?autofill)|\[open\]")
_IDENTIFYING_ATTRIBUTE = re.compile(r"data-(group|slot|key|id|test-?id|component|centina.*)")
_HIDDEN = ("[hidden]", ":not([hidden])")
_OLD_PSEUDO_ELEMENTS = frozenset({"before", "after", "first-line", "first-letter"})
_LISTS = frozenset({"is", "where", "not", "has"})
_LIMITED_BY = {"nth-child", "nth-last-child"}
TRIGGER = "\x01{}\x01"
"""Stands in `Selector.on` for a mark on the elements that the trigger with this index matches."""
SLOTTED, PART = "centina-slotted", "centina-part"
"""Made-up pseudo-classes that stand for `::slotted()` and `::part()`, and weigh as much."""

Specificity = tuple[int, int, int]
Piece = list[Token]
"""One simple selector."""


class Selector(NamedTuple):
    """A selector, split into the part that is matched once and the state that a variant waits for."""

    match: str
    """Matches every element that the selector could match, in any state."""
    specificity: Specificity
    on: str = ""
    triggers: tuple[str, ...] = ()
    """The other elements whose state it waits for."""
    as_it_stands: str = ""
    """Matches the elements that the selector matches now."""
    frozen: tuple[str, ...] = ()
    """The conditions that could change later, but are matched once."""
    unfrozen: str = ""
    """Like `match`, but without those conditions."""
    context: int = 0
    """Above 0 if it reaches into a shadow root, and below 0 if it reaches out of one."""
    as_captured: str = ""
    """Like `as_it_stands`, but with the pointer and the focus where they were in a running page."""


class _Compound(NamedTuple):
    combinator: str
    pieces: list[Piece]


def selector_list(tokens: list[Token]) -> list[list[Token]]:
    """Split a rule's prelude at its commas."""
    selectors: list[list[Token]] = [[]]
    for token in tokens:
        if token == ",":
            selectors.append([])
        else:
            selectors[-1].append(token)
    return selectors


def nested_in(parents: list[str], tokens: list[Token]) -> list[str]:
    """Return the selectors of a nested rule, written out in full."""
    full = []
    analysed = [analyse(parent) for parent in parents]
    if len({each.specificity for each in analysed}) > 1 and not any(each.on for each in analysed):
        # & weighs as much as the heaviest of its parents, whichever of them matches.
        parents = [f":is({', '.join(parents)})"]
    for selector in selector_list(tokens):
        text = text_of(selector)
        for parent in parents:
            if not _has_ampersand(selector):
                full.append(f"{parent} {text}")
            elif text.startswith("&") and not text[1:2].isalpha():
                full.append(parent + _with_parent(text[1:], parent))
            else:
                full.append(_with_parent(text, parent))
    return full


def _has_ampersand(tokens: list[Token]) -> bool:
    return any(token == "&" or (token.type == "function" and _has_ampersand(token.arguments)) for token in tokens)


def _with_parent(text: str, parent: str) -> str:
    def written(token: Token) -> str:
        if token.type == "function":
            return f"{token.name}({''.join(map(written, token.arguments))})"
        return f":is({parent})" if token == "&" else str(token.serialize())

    return "".join(map(written, tinycss2.parse_component_value_list(text)))


@lru_cache(maxsize=16384)
def analyse(text: str) -> Selector:
    """Take one selector apart."""
    compounds = _compounds(tinycss2.parse_component_value_list(text, skip_comments=True))
    specificity = _specificity(compounds)
    pieces = compounds[-1].pieces
    start = next((index for index, piece in enumerate(pieces) if _is_pseudo_element(piece)), len(pieces))
    pseudo_element = "".join(map(text_of, pieces[start:]))
    if pseudo_element and not pseudo_element.startswith("::"):
        pseudo_element = f":{pseudo_element}"
    del pieces[start:]
    triggers: list[str] = []
    match, state = _separate(compounds, triggers)
    frozen = tuple(name for piece in _pieces(compounds) for name in _frozen_in(piece))
    if "checkbox" in text:
        # Only a script can make a checkbox indeterminate.
        frozen = tuple(name for name in frozen if name != ":indeterminate")
    unfrozen = ""
    if frozen:
        rest = [_Compound(join, [each for each in pieces if not _frozen_in(each)]) for join, pieces in compounds]
        unfrozen = _separate(rest, [])[0]
    written = _written(compounds) if state else match
    return Selector(match, specificity, state + pseudo_element, tuple(triggers), written, frozen, unfrozen)


def is_lasting(on: str) -> bool:
    """Return whether a variant's `on` is a state of the element that only an edit changes, and no pointer or key."""
    return bool(on) and "::" not in on and not _PASSING.search(on)


def _compounds(tokens: list[Token]) -> list[_Compound]:
    compounds = [_Compound("", [])]
    for token in tokens:
        pieces = compounds[-1].pieces
        if token.type == "whitespace" or (token.type == "literal" and token.value in ">+~"):
            written = " " if token.type == "whitespace" else f" {token.value} "
            if pieces:
                compounds.append(_Compound(written, []))
            elif written != " ":
                compounds[-1] = _Compound(written, [])
        elif pieces and pieces[-1][-1].type == "literal" and pieces[-1][-1].value in ":.|":
            pieces[-1].append(token)
        else:
            pieces.append([token])
    return compounds[:-1] if len(compounds) > 1 and not compounds[-1].pieces else compounds


def _written(compounds: list[_Compound]) -> str:
    return "".join(combinator + ("".join(map(tinycss2.serialize, pieces)) or "*") for combinator, pieces in compounds)


def _pseudo_class(piece: Piece) -> str:
    if len(piece) != 2 or piece[0] != ":":
        return ""
    return str(getattr(piece[1], "lower_name", None) or getattr(piece[1], "lower_value", ""))


def _is_pseudo_element(piece: Piece) -> bool:
    return (len(piece) > 2 and piece[0] == ":") or _pseudo_class(piece) in _OLD_PSEUDO_ELEMENTS


def _arguments(piece: Piece) -> list[list[_Compound]]:
    if _pseudo_class(piece) not in _LISTS or piece[1].type != "function":
        return []
    return [_compounds(selector) for selector in selector_list(piece[1].arguments)]


def _pieces(compounds: list[_Compound]) -> Iterator[Piece]:
    return (piece for compound in compounds for piece in compound.pieces)


def _specificity(compounds: list[_Compound]) -> Specificity:
    parts: list[Specificity] = [(0, 0, 0)]
    for piece in _pieces(compounds):
        name = _pseudo_class(piece)
        if name in _LISTS:
            parts.append(max(map(_specificity, _arguments(piece)), default=(0, 0, 0)) if name != "where" else (0, 0, 0))
        elif piece[0].type == "hash":
            parts.append((1, 0, 0))
        elif piece[0].type == "ident" or _is_pseudo_element(piece) or name in (SLOTTED, PART):
            parts.append((0, 0, 1))
        elif piece[0] != "*":
            parts.append((0, 1, 0))
        if name in ("host", "host-context") and piece[1].type == "function":
            parts.append(_specificity(_compounds(piece[1].arguments)))
        if name in _LIMITED_BY and piece[1].type == "function":
            parts.append(analyse(text_of(piece[1].arguments).partition(" of ")[2] or "*").specificity)
    ids, classes, types = map(sum, zip(*parts, strict=True))
    return ids, classes, types


def is_state_piece(piece: Piece) -> bool:
    """Return whether a variant would wait for this simple selector."""
    return _is_state(piece) or _is_hidden_test(piece)


def _is_state(piece: Piece) -> bool:
    """Return whether a piece is about state and nothing else, and so means the same on the canvas."""
    if arguments := _arguments(piece):
        return all(len(each) == 1 and each[0].pieces and all(map(_is_state, each[0].pieces)) for each in arguments)
    return _pseudo_class(piece) in _STATES or _is_state_attribute(_attribute(piece))


def _attribute(piece: Piece) -> str:
    """Return the name of the attribute that a piece tests, if it does."""
    tokens = piece[0].content if piece[0].type == "[] block" else ()
    return next((str(token.lower_value) for token in tokens if token.type == "ident"), "")


def _is_state_attribute(name: str) -> bool:
    """Return whether an attribute comes and goes. Others say what an element is, and their styles become fields."""
    return _STATE_ATTRIBUTE.fullmatch(name) is not None


def _frozen_in(piece: Piece) -> list[str]:
    """Return the conditions in a piece that an edit could change, but that no variant waits for."""
    if arguments := _arguments(piece):
        return [name for argument in arguments for each in _pieces(argument) for name in _frozen_in(each)]
    name = _pseudo_class(piece)
    # These two depend on forms and on the names of radio buttons, which the canvas does not have.
    if name in ("default", "indeterminate"):
        return [f":{name}"]
    if name in _LIMITED_BY and piece[1].type == "function":
        return [text_of(piece)] if analyse(text_of(piece[1].arguments).partition(" of ")[2] or "*").on else []
    name = _attribute(piece)
    if not name.startswith("data-") or _is_state_attribute(name) or _IDENTIFYING_ATTRIBUTE.fullmatch(name):
        return []
    # With no value it is a mark, such as those that scope a framework's styles.
    return [f"[{name}]"] if "=" in text_of(piece) else []


def _has_state(piece: Piece) -> bool:
    return _is_state(piece) or any(_has_state(each) for argument in _arguments(piece) for each in _pieces(argument))


def _separate(compounds: list[_Compound], triggers: list[str]) -> tuple[str, str]:
    """Return the selector without its states, and the states as a condition on the element that it selects."""
    match = path = state = ""
    for index, (combinator, pieces) in enumerate(compounds):
        fixed = state = ""
        # Resets test `hidden` on every element, where the browser's own rule is enough.
        is_named = any(piece[0].type in ("ident", "hash") or piece[0] == "." for piece in pieces)
        for piece in pieces:
            if is_named and _is_hidden_test(piece):
                state += text_of(piece)
            elif not _has_state(piece):
                fixed += tinycss2.serialize(piece)
            elif _is_state(piece):
                state += text_of(piece)
            elif _pseudo_class(piece) in ("is", "where") and len(_arguments(piece)) == 1:
                inner_match, inner_state = _separate(_arguments(piece)[0], triggers)
                fixed += f":is({inner_match})"
                state += f":is({inner_state.replace('&', '*')})" if "&" in inner_state else inner_state
            else:
                fixed += _without_states(piece)
                state += _on_marks(piece, triggers)
        if not fixed and any(_pseudo_class(piece) in _CONTROL_STATES for piece in pieces):
            fixed = _CONTROLS
        match += combinator + (fixed or "*")
        if index == len(compounds) - 1:
            return match, f"{path}{combinator}&{state}" if path else state
        if state:
            path += (combinator if path else "") + TRIGGER.format(len(triggers)) + state
            triggers.append(match)
        elif path:
            path += f"{combinator}*"
    return match, state


def _is_hidden_test(piece: Piece) -> bool:
    return (piece[0].type == "[] block" or _pseudo_class(piece) == "not") and text_of(piece) in _HIDDEN


def _without_states(piece: Piece) -> str:
    """Return what matches wherever a piece could match, in any state."""
    if not _has_state(piece):
        return str(tinycss2.serialize(piece))
    if _is_state(piece) or _pseudo_class(piece) == "not":
        return ""
    arguments = (
        "".join(combinator + ("".join(map(_without_states, pieces)) or "*") for combinator, pieces in argument)
        for argument in _arguments(piece)
    )
    return f":{_pseudo_class(piece)}({', '.join(arguments)})"


def _on_marks(piece: Piece, triggers: list[str]) -> str:
    """Write a piece such as `:has(.box:checked)` for the canvas, with a mark for each part that never changes."""
    if _is_state(piece):
        return text_of(piece)

    def written(compound: _Compound) -> str:
        fixed = "".join(tinycss2.serialize(each) for each in compound.pieces if not _has_state(each))
        mark = TRIGGER.format(len(triggers))
        triggers.append(fixed or "*")
        states = "".join(_on_marks(each, triggers) for each in compound.pieces if _has_state(each))
        return compound.combinator + mark + states

    arguments = ("".join(map(written, argument)).strip() for argument in _arguments(piece))
    return f":{_pseudo_class(piece)}({', '.join(arguments)})"
