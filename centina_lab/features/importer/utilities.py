"""Recognises markup that is written for Tailwind, and whose styles did not come with it."""

from __future__ import annotations

import re
from collections.abc import Sequence

from centina_lab.features.importer.dom import Element
from centina_lab.features.importer.sheets import Sheets
from centina_lab.plugins import MessageType

_COLOR = r"([a-z]+-(50|[1-9]00|950)|\[.+\]|\(.+\))(/\d+)?"
_DISTINCTIVE = re.compile(
    rf"(bg|text|border(-[xytrbl])?|divide|from|via|to|ring|shadow|outline|fill|stroke|placeholder)-{_COLOR}"
    r"|(text|rounded(-[trbl]{1,2})?|max-w)-(xs|sm|base|md|lg|\d?xl)|rounded-full|shadow-(md|\d?xl)"
    r"|font-(light|medium|semibold|bold|extrabold|sans|serif|mono)|(tracking|leading)-[a-z]+"
    r"|flex-(col|1)|inline-flex|items-(start|center|end|baseline)|justify-(start|center|end|between|around)"
    r"|(space-[xy]|gap-[xy]|grid-cols|col-span|size|inset(-[xy])?)-\d+|(min-|max-)?[wh]-(full|screen)"
    r"|[a-z-]+-\[.+\]"
)
"""Utilities that other frameworks and hand-written pages hardly use."""
_COMMON = re.compile(
    r"flex|grid|block|inline-block|hidden|relative|absolute|fixed|sticky|border|rounded|shadow|container"
    r"|uppercase|italic|underline|truncate|transition|antialiased|sr-only|shrink-0|grow|flex-(row|wrap)"
    r"|([mp][xytrblse]?|[wh]|gap|top|right|bottom|left|z|(min|max)-[wh]|opacity|duration|border|ring)-([\d./]+|auto|px)"
    r"|(bg|text|border)-(white|black|transparent)(/\d+)?|text-(left|center|right)|shadow-(sm|lg)|border-[trbl]"
    r"|(overflow|object|cursor)-[a-z-]+"
)
"""Utilities that Bootstrap, or anyone, may have too."""
_VARIANT = re.compile(r"(sm|md|lg|2?xl|dark|hover|focus(-\w+)?|active|disabled|first|last|(group|peer)-\w+):")
_BOOTSTRAP = re.compile(r"btn|d-(\w+-)?(flex|none|block)|col-\w+-\d+|form-control|card-body|fw-\w+|align-items-\w+")
_OWN_SCRIPT = re.compile(r"cdn\.tailwindcss\.com|@tailwindcss/browser")
_DIRECTIVE = re.compile(r"""@tailwind\s|@import\s+["']tailwindcss|@apply\s""")
_CLASS_SELECTOR = re.compile(r"\.((?:[\w-]|\\.)+)")
_MIN_COMMON = 3
_MAX_CLASS_LENGTH = 200

UNDEFINED_UTILITIES = MessageType(
    "undefined-utilities",
    agent="The markup is full of utility classes ({classes}, …) that no <style> defines."
    " If they are Tailwind's, write it again with tailwind: true, or 'v3' for version 3.",
    person="This HTML uses classes ({classes}, …) whose styles did not come with it, so it looks plain."
    " Include its style sheet, or choose “Import again with Tailwind” in the palette.",
)
NOT_COMPILED = MessageType(
    "tailwind-not-compiled",
    agent="The markup was imported without Tailwind. {problem}",
    person="This HTML looks plain, because it came in without its Tailwind styles. {problem}",
)


def undefined_utilities(elements: Sequence[Element], sheets: Sheets) -> list[str]:
    """Return the classes that only Tailwind would style, or none if the markup is not written for it."""
    classed = [each for each in elements if each.attrs.get("class", "").strip()]
    classes = {name for each in classed for name in each.attrs["class"].split() if len(name) < _MAX_CLASS_LENGTH}
    if not classes:
        return []
    selectors = {selector for rule in sheets.rules for selector in rule.scope.selectors}
    defined = classes & {name.replace("\\", "") for each in selectors for name in _CLASS_SELECTOR.findall(each)}
    utilities = {name for name in classes if is_utility(name)}
    undefined = utilities - defined
    if any(map(_asks_for_tailwind, elements)):
        return sorted(undefined or classes)
    # What is copied from a page in a browser keeps its classes, but has their styles written into each element.
    styled_inline = sum("style" in each.attrs for each in classed) * 2 > len(classed)
    if styled_inline or len(undefined) * 2 <= len(utilities):
        return []
    distinctive = sum(map(_is_distinctive, undefined))
    if distinctive > sum(bool(_BOOTSTRAP.fullmatch(name)) for name in classes):
        is_written_for_it = len(undefined) * 3 >= len(classes) and len(undefined) > len(defined)
    else:
        has_sheet = any(each.tag == "style" or "stylesheet" in each.attrs.get("rel", "") for each in elements)
        is_written_for_it = not has_sheet and undefined == classes and len(undefined) >= _MIN_COMMON
    return sorted(undefined) if is_written_for_it else []


def is_utility(name: str) -> bool:
    """Return whether a class has the name of one of Tailwind's usual utilities."""
    return _is_distinctive(name) or bool(_COMMON.fullmatch(_bare(name)))


def _bare(name: str) -> str:
    """Return a utility without its variants and its signs."""
    return name.rpartition(":")[2].strip("!").removeprefix("-")


def _is_distinctive(name: str) -> bool:
    return bool(_VARIANT.match(name) or _DISTINCTIVE.fullmatch(_bare(name)))


def _asks_for_tailwind(element: Element) -> bool:
    if element.tag == "script":
        return bool(_OWN_SCRIPT.search(element.attrs.get("src", "")))
    if element.tag == "style":
        return element.attrs.get("type") == "text/tailwindcss" or bool(_DIRECTIVE.search(element.text()))
    return False
