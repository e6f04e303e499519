"""Takes apart the selectors of a page that has shadow roots, or that was running.

`widget/src/features/importer/forest.ts` matches what comes out.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache

import tinycss2

from centina_lab.features.importer.declarations import Token
from centina_lab.features.importer.selectors import PART, SLOTTED, Piece, Selector, analyse, is_state_piece

STATES = "centina-states"
"""While selectors are matched, this attribute lists the states that an element had in the running page."""

_POINTER = frozenset({"hover", "active", "focus", "focus-visible", "focus-within"})
_RECORDED = frozenset(
    {"target", "modal", "popover-open", "open", "indeterminate", "disabled", "valid", "invalid", "user-valid"}
    | {"user-invalid", "autofill"}
)
_ONCE = "centina-once"
"""A made-up pseudo-class around a state. It hides the state from `analyse`, which so has it matched once."""
_NESTING = frozenset({"is", "where", "not", "has", "host", "host-context", "slotted", "nth-child", "nth-last-child"})
_NEXT_TO = re.compile(r"[>+~]|:has\(")
_HOST_IS_SUBJECT = re.compile(r":host[^ >+~]*$")
_INNERMOST = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")

Change = Callable[[Piece], str]


@lru_cache(maxsize=16384)
def analyse_in_trees(text: str, *, captured: bool) -> Selector:
    """Take one selector apart. In a `captured` page, only the states of the pointer and the focus stay live."""
    if ":" not in text and "[" not in text:
        return analyse(text)
    tokens = tinycss2.parse_component_value_list(text, skip_comments=True)
    # Flattening changes which elements are next to each other.
    live = _recorded if captured else _once if _NEXT_TO.search(text) else tinycss2.serialize
    found = analyse(_written(tokens, live, hoists=True))
    has_pointer = captured and any(f":{name}" in text for name in _POINTER)
    as_captured = analyse(_written(tokens, _with_pointer, hoists=False)).match if has_pointer else ""
    return Selector(
        _plain(found.match),
        found.specificity,
        found.on,
        tuple(map(_plain, found.triggers)),
        _plain(found.as_it_stands),
        () if captured else found.frozen,
        "" if captured else _plain(found.unfrozen),
        _context(found.match),
        _plain(as_captured),
    )


def _plain(selector: str) -> str:
    return selector.replace(f":{_ONCE}(", ":is(")


def _context(match: str) -> int:
    """Rank the tree that a rule comes from against the element's own. The outer one wins."""
    bare = match
    while _INNERMOST.search(bare):
        bare = _INNERMOST.sub("", bare)
    if f":{PART}" in bare:
        return 0 if bare.startswith(f":host :{PART}") else 1
    if f":{SLOTTED}" in bare:
        return -1
    return -2 if _HOST_IS_SUBJECT.search(bare) else 0


def _name(piece: Piece) -> str:
    return str(getattr(piece[-1], "lower_name", None) or getattr(piece[-1], "lower_value", ""))


def _once(piece: Piece) -> str:
    text: str = tinycss2.serialize(piece)
    return f":{_ONCE}({text})" if is_state_piece(piece) and _name(piece) not in _POINTER else text


def _recorded(piece: Piece) -> str:
    name = _name(piece).removeprefix("-webkit-")
    if name == "defined":
        return f":not([{STATES}~=undefined])"
    if name == "enabled":
        return f":not([{STATES}~=disabled]):where(:{_ONCE}(:enabled, :disabled))"
    if name == "state" and piece[-1].type == "function":
        custom = re.sub(r"[^\w-]", "", tinycss2.serialize(piece[-1].arguments))
        return f'[{STATES}~="state({custom})"]'
    return f"[{STATES}~={name}]" if name in _RECORDED else _once(piece)


def _with_pointer(piece: Piece) -> str:
    return f"[{STATES}~={_name(piece)}]" if _name(piece) in _POINTER else _recorded(piece)


def _written(tokens: list[Token], change: Change, *, hoists: bool) -> str:
    """Write a selector with each pseudo-class and attribute test changed, and with `::slotted` and `::part` as steps.

    With `hoists`, `:host(:hover)` becomes `:host:hover`, whose state `analyse` can see.
    """
    text = ""
    colons: list[Token] = []
    in_pseudo_element = False
    for token in tokens:
        if token == ":":
            colons.append(token)
            continue
        piece = [*colons, token]
        name = _name(piece)
        is_function = token.type == "function"
        if len(colons) == 2 and is_function and name in ("slotted", "part"):
            text += " " if text and not text.endswith((" ", ">", "+", "~")) else "* "
            inner = _written(token.arguments, change, hoists=hoists)
            text += f":{PART}({inner})" if name == "part" else f":{SLOTTED}():is({inner})"
        elif len(colons) == 2 or in_pseudo_element:
            in_pseudo_element = True
            text += tinycss2.serialize(piece)
        elif colons and is_function and name == "host" and hoists:
            text += _host(token.arguments, change)
        elif colons and is_function and name in _NESTING:
            text += f":{name}({_written(token.arguments, change, hoists=False)})"
        else:
            text += change(piece) if colons or token.type == "[] block" else token.serialize()
        colons = []
    return text


def _host(arguments: list[Token], change: Change) -> str:
    rest: list[Token] = []
    states = ""
    for token in arguments:
        if rest and rest[-1] == ":" and token.type == "ident" and token.lower_value in _POINTER:
            rest.pop()
            states += f":{token.lower_value}"
        else:
            rest.append(token)
    inner = _written(rest, change, hoists=False).strip()
    return f":host({inner}){states}" if inner else f":host{states}"
