"""Settles what a page asks of its window, where the top-level frame could not give the same answer."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import cache

from centina_lab.core.markup.conditions import REM, VH, VW, at_rules, framed, measures_window
from centina_lab.core.markup.css_text import Declaration
from centina_lab.core.markup.media import holds
from centina_lab.features.importer.dom import Element

Window = tuple[float, float, float]
"""Its width and height, and the font size of its root."""

_ALWAYS, _NEVER = "(color)", "(not (color))"
_DARK = {"(prefers-color-scheme:dark)": _ALWAYS, "(prefers-color-scheme:light)": _NEVER}
_SCRIPTED = {"(scripting:enabled)": _ALWAYS, "(scripting:none)": _NEVER, "(scripting)": _ALWAYS}
_FEATURE = re.compile(r"\([^()]*\)")
_IN_UNITS = re.compile(r"calc\(([-+.\de]+) \* (?:var\((--centina-\w+)\)|(min|max)\(var\([\w-]+\), var\([\w-]+\)\))\)")


def restyle(members: Iterable[Element], convert: Callable[[tuple[Declaration, ...]], tuple[Declaration, ...]]) -> None:
    """Pass each block of declarations through `convert`. Elements that shared a block still do."""
    converted = cache(convert)
    for element in members:
        element.css = converted(element.css)
        variants = ((on, when, list(converted(tuple(css)))) for on, when, css in element.variants)
        element.variants = [variant for variant in variants if variant[2]]


def settle_preferences(members: list[Element], *, dark: bool) -> None:
    """Answer the conditions on scripting, and on the colour scheme of a dark page, as the running page did."""
    answers = _SCRIPTED | _DARK if dark else _SCRIPTED

    @cache
    def settled(when: str) -> str | None:
        answered = _FEATURE.sub(lambda test: answers.get(test[0].replace(" ", "").lower(), test[0]), when)
        if answered == when:
            return when
        return _without(answered, lambda rule: rule.startswith("@media") and not measures_window(rule), (1, 1))

    _settle_variants(members, settled)
    if dark:
        restyle(members, lambda css: tuple(map(_in_the_dark, css)))


def _in_the_dark(declaration: Declaration) -> Declaration:
    name, value = declaration
    return (name, "dark") if name == "color-scheme" and "dark" in value.split() else declaration


def settle_window(members: list[Element], window: Window) -> None:
    """Answer media queries, and write viewport units and `rem` in pixels, for elements that leave their window."""
    width, height, rem = window
    sizes = {VW: width / 100, VH: height / 100, REM: rem, "min": min(width, height) / 100}
    sizes["max"] = max(width, height) / 100

    def in_pixels(value: str) -> str:
        def measured(length: re.Match[str]) -> str:
            size = sizes.get(length[2] or length[3])
            return length[0] if size is None else f"{round(float(length[1]) * size, 4):g}px"

        return _IN_UNITS.sub(measured, framed(value))

    _settle_variants(members, cache(lambda when: _without(when, measures_window, (width or 1, height or 1))))
    restyle(members, lambda css: tuple((name, in_pixels(value)) for name, value in css))


def _without(when: str, is_settled: Callable[[str], bool], size: tuple[float, float]) -> str | None:
    """Return what is left of a condition once some of its rules are answered, or `None` if one of those fails."""
    rules = [rule.strip() for rule in at_rules(when)]
    if not all(holds(rule, *size) for rule in rules if is_settled(rule)):
        return None
    return " ".join(rule for rule in rules if not is_settled(rule)).removeprefix("@media ")


def _settle_variants(members: list[Element], settled: Callable[[str], str | None]) -> None:
    for element in members:
        variants = []
        for on, written, css in element.variants:
            when = settled(written) if written else ""
            if when == "" and not on:
                element.css += tuple(css)
            elif when is not None:
                variants.append((on, when, css))
        element.variants = variants
