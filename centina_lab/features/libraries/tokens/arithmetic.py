"""Works out the sums that Tokens Studio allows in a value, such as `roundTo(16px * 1.25 ^ 2)`."""

from __future__ import annotations

import ast
import math
import operator
import re
from collections.abc import Callable
from typing import Any

from centina_lab.core.markup.css_text import split
from centina_lab.core.model.values import brief

_MAX_LENGTH = 500
_QUANTITY = re.compile(r"(?<![\w.])(\d+\.?\d*|\.\d+)([a-z]+|%)?(?![\w.])")
_PLAIN = re.compile(r"-?(\d+\.?\d*|\.\d+)([a-z]+|%)?")
_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}


def _rounded(number: float, digits: float = 0) -> float:
    """Round as JavaScript does, with halves going up."""
    scale = math.pow(10, digits)
    return math.floor(number * scale + 0.5) / scale


_FUNCTIONS: dict[str, Callable[..., float]] = {
    "round": _rounded,
    "roundTo": _rounded,
    "floor": math.floor,
    "ceil": math.ceil,
    "abs": abs,
    "sqrt": math.sqrt,
    "pow": math.pow,
    "min": min,
    "max": max,
}


def is_arithmetic(text: str) -> bool:
    """Whether a text is only numbers and sums, with at least one sum. CSS's own `calc()` is not."""
    rest = re.sub(rf"\b({'|'.join(_FUNCTIONS)})\(", "(", _QUANTITY.sub("", text))
    has_sum = not all(map(_PLAIN.fullmatch, text.split()))
    return has_sum and bool(re.fullmatch(r"[-+*/^(),\s]+", rest)) and len(split(text, ",")) == 1


def worked_out(text: str) -> str:
    """Return the result of each sum in a text, which may have several, as a padding does. Raises `ValueError`."""
    if len(text) > _MAX_LENGTH:
        raise ValueError("its arithmetic is too long")
    sums: list[str] = []
    for word in split(text):
        continues = sums and (sums[-1][-1] in "+-*/^" or word[0] in "+*/^" or word == "-")
        sums.append(f"{sums.pop()} {word}" if continues else word)
    return " ".join(map(_result, sums))


def _result(text: str) -> str:
    units = {quantity[2] for quantity in _QUANTITY.finditer(text)} - {None}
    if len(units) > 1:
        # Only a browser knows how many pixels the other unit is.
        return text if text.startswith(("min(", "max(")) else f"calc({text})"
    bare = _QUANTITY.sub(lambda quantity: repr(float(quantity[1])), text).replace("^", "**")
    try:
        number = _rounded(_evaluated(ast.parse(bare, mode="eval").body), 4)
    except ZeroDivisionError:
        raise ValueError(f"{brief(text)} divides by zero") from None
    except (SyntaxError, ArithmeticError, ValueError, TypeError, KeyError, RecursionError):
        raise ValueError(f"{brief(text)} cannot be worked out") from None
    return f"{number:.12g}{''.join(units)}"


def _evaluated(node: Any) -> float:
    match node:
        case ast.Constant(value=float(number)):
            return number
        case ast.BinOp():
            return _OPERATORS[type(node.op)](_evaluated(node.left), _evaluated(node.right))
        case ast.UnaryOp():
            return _OPERATORS[type(node.op)](_evaluated(node.operand))
        case ast.Call(func=ast.Name(id=name)):
            return float(_FUNCTIONS[name](*map(_evaluated, node.args)))
    raise ValueError
