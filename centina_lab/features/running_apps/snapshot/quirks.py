"""Reads the values that only a page in quirks mode may have. The serialiser sees to the quirks of its layout."""

from __future__ import annotations

import re

from centina_lab.core.markup.css_text import split
from centina_lab.features.importer.declarations import Authored

_LENGTHS = re.compile(
    r"(margin|padding)(-(top|right|bottom|left))?|border(-(top|right|bottom|left))?-width|(min-|max-)?(width|height)"
    r"|top|right|bottom|left|font-size|(border|letter|word)-spacing|text-indent|vertical-align|background-position"
)
_COLORS = re.compile(r"color|background-color|border(-(top|right|bottom|left))?-color")
_NUMBER = re.compile(r"[-+]?\d*\.?\d+")
_HEX = re.compile(r"[0-9a-f]{3}|[0-9a-f]{6}", re.IGNORECASE)


def in_standard_form(declaration: Authored) -> Authored:
    """Give a length its `px` and a colour its `#`."""
    words = split(declaration.value)
    if _LENGTHS.fullmatch(declaration.name):
        words = [f"{word}px" if _NUMBER.fullmatch(word) else word for word in words]
    elif _COLORS.fullmatch(declaration.name):
        words = [f"#{word}" if _HEX.fullmatch(word) else word for word in words]
    return declaration._replace(value=" ".join(words))
