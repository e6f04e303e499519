"""Works out each `calc()` that has one answer, such as `calc(0.25rem * 4)`."""

from __future__ import annotations

import re
from fractions import Fraction
from math import ceil

from centina_lab.core.markup.css_text import outside_literals

_INNERMOST = re.compile(r"(?<![\w-])calc\(([^()]{1,200})\)")
_QUANTITY = re.compile(r"(-?\d*\.?\d+)([a-z]*|%)")
_MAY_BE_NEGATIVE = re.compile(
    r"--.*|(scroll-)?margin.*|inset.*|top|right|bottom|left|translate|rotate|scale|transform|order|z-index"
    r"|.*-(offset|indent|position|delay)|(letter|word)-spacing|background(-image)?"
)
"""Elsewhere `calc()` may turn a negative result into zero, where the bare number would be an error."""
_TAKES_BARE_ZERO = re.compile(r"(margin|padding|inset|border).*|top|right|bottom|left|.*gap")
_TAKES_FRACTIONS = ("line-height", "opacity", "scale", "flex-grow", "flex-shrink")


def folded(name: str, value: str) -> str:
    """Return the value of a property without its constant arithmetic."""
    if "calc(" not in value:
        return value

    def fold(text: str) -> str:
        while (shorter := _INNERMOST.sub(lambda match: _written(name, match[1]) or match[0], text)) != text:
            text = shorter
        return text

    value = outside_literals(value, lambda text: fold(text.replace("calc(infinity * 1px)", "9999px")))
    return "0" if value in ("0px", "0rem") and _TAKES_BARE_ZERO.fullmatch(name) else value


def _written(name: str, expression: str) -> str | None:
    terms = [_product(each) for each in re.split(r"\s\+\s|\s(?=-\s)", expression)]
    known = [each for each in terms if each]
    if len(known) < len(terms) or len({unit for _, unit in known}) > 1:
        return None
    amount, unit = sum(amount for amount, _ in known), known[0][1]
    if amount < 0 and not _MAY_BE_NEGATIVE.fullmatch(name):
        return None
    if not unit and amount % 1 and name not in _TAKES_FRACTIONS:
        return None
    if name == "line-height" and not unit:
        # A browser rounds a line down, so a ratio that is a little too small would make it shorter.
        amount = Fraction(ceil(amount * 10_000), 10_000)
    return f"{float(amount):.6f}".rstrip("0").rstrip(".") + unit


def _product(term: str) -> tuple[Fraction, str] | None:
    unsigned = re.sub(r"^\s*-\s", "", term)
    amount, unit = Fraction(1 if unsigned == term else -1), ""
    pieces = re.split(r"([*/])", f"*{unsigned}")[1:]
    for operator, factor in zip(pieces[::2], pieces[1::2], strict=True):
        quantity = _QUANTITY.fullmatch(factor.strip())
        if not quantity or (quantity[2] and (unit or operator == "/")):
            return None
        number = Fraction(quantity[1])
        if operator == "/" and not number:
            return None
        amount = amount * number if operator == "*" else amount / number
        unit = unit or quantity[2]
    return amount, unit
