"""Makes a heading fit a slide's title, which is plain words of a few lines."""

from __future__ import annotations

import re
import textwrap
import unicodedata
from contextlib import suppress
from html import escape

from centina_lab.features.decks.reading.blocks import Block

_MAX_TITLE = 110
_CUT_TITLE = 80
_COMMAND = re.compile(r"\\([A-Za-z]+)")
_SCRIPT = re.compile(r"([_^])(?:\{([-+\d]+)\}|(\d))")
_DIGITS = {"^": str.maketrans("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"), "_": str.maketrans("0123456789+-", "₀₁₂₃₄₅₆₇₈₉₊₋")}
_SIGNS = {"lambda": "λ", "Lambda": "Λ", "times": "×", "pm": "±", "leq": "≤", "geq": "≥", "to": "→", "infty": "∞"}


def fitted(heading: Block) -> list[Block]:
    """A heading, and a paragraph with the rest of it if it is too long."""
    if len(heading.text) <= _MAX_TITLE:
        return [heading]
    start, colon, rest = heading.text.partition(": ")
    if not colon or len(start) > _MAX_TITLE:
        start = textwrap.wrap(heading.text, _CUT_TITLE)[0]
        start, rest = f"{start}…", f"…{heading.text.removeprefix(start).strip()}"
    return [Block("heading", text=start, level=heading.level), Block("text", f"<p>{escape(rest)}</p>", rest)]


def in_letters(source: str) -> str:
    r"""Write a formula such as `$\chi^2$` as χ². One that needs more than letters and digits stays as it is."""
    text = _COMMAND.sub(_sign, source.strip("$"))
    text = _SCRIPT.sub(lambda found: (found[2] or found[3]).translate(_DIGITS[found[1]]), text)
    return source if set(text) & set("\\^_{}") else text


def _sign(command: re.Match[str]) -> str:
    name = command[1]
    with suppress(KeyError):
        return unicodedata.lookup(f"GREEK {'SMALL' if name.islower() else 'CAPITAL'} LETTER {name}")
    return _SIGNS.get(name, command[0])
