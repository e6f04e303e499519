"""Blanks out the rules for classes that a page does not have. They are most of a library's sheet, and slow to parse."""

from __future__ import annotations

import re
from collections.abc import Container

_STRING = r""""(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?"""
_OPAQUE = rf"""/\*.*?(?:\*/|\Z)|{_STRING}|url\([^"'()]*+\)|\\."""
_PLAIN_RULE = rf"""(?:(?<![^{{}};])|(?<=\*/))((?:[^{{}};/@"'\\]|{_STRING})*+)\{{((?:{_OPAQUE}|[^{{}}])*+)\}}"""
_RULE_OR_OPAQUE = re.compile(f"{_PLAIN_RULE}|{_OPAQUE}", re.DOTALL)
_INNERMOST = re.compile(rf"{_STRING}|\([^()\"']*\)|\[[^\[\]\"']*\]")
_CLASS = re.compile(r"\.((?![\d.])[-\w\x80-\U0010ffff]+)")
_SETS_THEME = re.compile(r"(?<![^;\s/])(--|color-scheme)")
_MAX_NESTING = 5


def without_unused_rules(css: str, classes: Container[str]) -> str:
    """Blank out each rule that cannot match. The others keep their line and column.

    `classes` are in lower case. A rule that sets custom properties stays, since it may be a theme.
    """

    def blanked(found: re.Match[str]) -> str:
        text, selectors = found[0], found[1]
        if selectors is None or _may_match(selectors, classes) or _SETS_THEME.search(found[2]):
            return text
        width = len(text.rpartition("\n")[2])
        # A comment is read at once, where spaces are read one by one.
        last_line = f"/*{' ' * (width - 4)}*/" if width >= 4 else " " * width
        return "\n" * text.count("\n") + last_line

    return _RULE_OR_OPAQUE.sub(blanked, css)


def _may_match(selectors: str, classes: Container[str]) -> bool:
    for _ in range(_MAX_NESTING):
        selectors, count = _INNERMOST.subn(" ", selectors)
        if not count:
            required = (_CLASS.findall(each) for each in selectors.lower().split(","))
            return "(" in selectors or any(all(name in classes for name in names) for names in required)
    return True
