"""Tells design tokens from any other JSON."""

from __future__ import annotations

import re
from pathlib import Path

from coloraide import Color

from centina_lab.core.store import lenient_json
from centina_lab.features.libraries.tokens.figma import from_rest
from centina_lab.features.libraries.tokens.tree import EXTENSION, Token, as_object, modes_in, tokens_in
from centina_lab.plugins import FileSort

_DESIGN_TYPE = re.compile(
    r"color|dimension|duration|cubicBezier|strokeStyle|border(Radius|Width)?|transition|(box)?shadow|gradient"
    r"|typography|font(Famil(y|ies)|Weights?|Sizes?)|lineHeights?|(letter|paragraph)?spacing|sizing|opacity",
    re.IGNORECASE,
)
_DESIGN_VALUE = re.compile(r"-?[\d.]+(px|r?em|m?s)|\{[^{}]+\}")
_NUMBER = re.compile(r"-?[\d.]+%?")
_NUMERIC_GROUP = re.compile(
    r"\b(sizes?|sizing|spaces?|spacings?|gaps?|paddings?|radius|radii|borders?|fonts?|typography|line heights?"
    r"|opacity|opacities|z index|breakpoints?|durations?|elevations?)\b"
)
_WORDED_GROUP = re.compile(r"\b(fonts?|typography|shadows?|easings?|gradients?)\b")
_NAMED_FOR_DESIGN = re.compile(r"\.tokens$|design[-_. ]?tokens", re.IGNORECASE)
"""A plain `tokens.json` may hold credentials, so its name alone does not open it."""


def is_design_token(token: Token) -> bool:
    """Whether an entry of a file is a design token, and not a setting or a piece of data in the same shape."""
    if not token.is_bare:
        # .NET also writes `$value`, beside a `$type` such as `System.String`.
        return "." not in str(token.kind) or str(token.kind).islower()
    if _DESIGN_TYPE.fullmatch(str(token.kind)):
        return True
    if "$value" not in token.content:
        return all(is_design_token(token._replace(content=each)) for each in modes_in(token.content).values())
    if "/token-types/" in str(token.content.get("$schema")):
        return True
    value = token.content["$value"]
    if isinstance(value, dict):
        return "$ref" in value or "colorSpace" in value
    if isinstance(value, str) and (_DESIGN_VALUE.fullmatch(value) or Color.match(value, fullmatch=True)):
        return True
    if token.kind in ("number", "boolean") and not isinstance(value, str):
        return True
    # A plain number or word could be anything, so its name has to say that it belongs to a design.
    words = re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", token.name).lower()
    group = _NUMERIC_GROUP if _NUMBER.fullmatch(str(value)) else _WORDED_GROUP
    return bool(group.search(words))


def _is_named_for_tokens(file: Path) -> bool:
    return bool(_NAMED_FOR_DESIGN.search(file.stem))


def _arranges_tokens(content: object) -> bool:
    """Whether a file is one that comes with tokens, and may have none: a resolver, or Tokens Studio's themes."""
    if isinstance(content, list):
        return bool(content) and all("selectedTokenSets" in as_object(each) for each in content)
    keys = as_object(content)
    return "resolutionOrder" in keys or "tokenSetOrder" in keys or EXTENSION in as_object(keys.get("$extensions"))


def _tokens_fault(data: bytes) -> str | None:
    try:
        content = lenient_json.loads(data)
        tokens = tokens_in(from_rest(as_object(content)) or content)
    except ValueError as error:
        return str(error)
    if _arranges_tokens(content):
        return None
    if not tokens:
        return "it holds no tokens"
    real = [each for each in tokens if is_design_token(each)]
    if all(each.is_bare for each in real) and 2 * len(real) <= len(tokens):
        return "most of its values are not colours, sizes or the like"
    return None


DESIGN_TOKENS = FileSort(
    "a file of design tokens",
    _tokens_fault,
    is_named=_is_named_for_tokens,
    fix="If it is one, rename it to NAME.tokens.json, or pass its content as data.",
)
