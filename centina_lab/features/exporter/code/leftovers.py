"""Takes out the parts of a style that do nothing, which Tailwind's variables and its reset leave behind."""

from __future__ import annotations

import re

from centina_lab.core.markup.css_text import Declaration, outside_literals, split
from centina_lab.core.markup.longhands import overlaps
from centina_lab.core.markup.shorthands import expand
from centina_lab.features.exporter.tree import Element

_NO_SHADOW = re.compile(r"(inset )?0 0 (#0000|0 0(px)? .*)")
_FULL_MIX = re.compile(r"color-mix\(in oklab, (.*) 100%, transparent\)")
_OPAQUE = re.compile(r"rgb\((\d{1,3}) (\d{1,3}) (\d{1,3}) / 1\)")
_NO_TRANSFORM = re.compile(r"translate\(0, 0\)|(rotate|skew[xy])\(0\)|scale[xy]\(1\)", re.IGNORECASE)
_UNSEEN_BORDER = re.compile(r"0(px)? solid (\S+|[a-z-]+\(.*\))")
_WIDTH = re.compile(r"border(-(top|right|bottom|left|inline|block)(-start|-end)?)?(-width)?")
_DATES = "date|datetime-local|month|week|time"
_PARTS_OF_INPUTS = {
    "::-webkit-datetime-edit": _DATES,
    "::-webkit-date-and-time-value": _DATES,
    "::-webkit-calendar-picker-indicator": f"{_DATES}|list",
    "::-webkit-inner-spin-button": f"{_DATES}|number",
    "::-webkit-outer-spin-button": f"{_DATES}|number",
    "::-webkit-search-": "search",
    "::file-selector-button": "file",
    "::-webkit-file-upload-button": "file",
}
"""How the name of a pseudo-element starts, and the types of input that have it."""


def has_part(element: Element, part: str, *, has_fixed_type: bool) -> bool:
    """Return whether an element can have a pseudo-element. A reset styles those of all controls on every element."""
    if part == "::placeholder":
        is_switch = has_fixed_type and element.attrs.get("type") in ("checkbox", "radio", "range", "color", "file")
        return element.tag in ("input", "textarea") and not is_switch
    types = next((types for start, types in _PARTS_OF_INPUTS.items() if part.startswith(start)), None)
    own = [element.attrs.get("type", "").lower(), *(["list"] * ("list" in element.attrs))]
    return not types or (element.tag == "input" and (not has_fixed_type or bool({*own} & {*types.split("|")})))


def plain_value(name: str, value: str) -> str:
    """Return a value in which variables have been replaced, as a person would write it."""
    value = outside_literals(value, lambda text: re.sub(r"(?<=\() | (?=[,)])", "", re.sub(r"\s+", " ", text))).strip()
    if name == "box-shadow":
        layers = (" ".join(map(_plain_color, split(each))) for each in split(value, ","))
        return ", ".join(each for each in layers if not _NO_SHADOW.fullmatch(each)) or "none"
    if name == "scale" and len(set(split(value))) == 1 and len(split(value)) == 2:
        return split(value)[0]
    if gradient := re.fullmatch(r"([a-z]+-gradient)\((.*)\)", value) if len(split(value)) == 1 else None:
        return f"{gradient[1]}({', '.join(_without_even_positions(split(gradient[2], ',')))})"
    return _plain_color(value)


def _plain_color(value: str) -> str:
    if mix := _FULL_MIX.fullmatch(value):
        return mix[1] if len(split(mix[1])) == 1 else value
    opaque = _OPAQUE.fullmatch(value)
    return "#" + "".join(f"{min(int(each), 255):02x}" for each in opaque.groups()) if opaque else value


def _without_even_positions(items: list[str]) -> list[str]:
    for even in ((" 0%", " 50%", " 100%"), (" 0%", " 100%")):
        stops = items[1:]
        if len(stops) == len(even) and all(map(str.endswith, stops, even)):
            return [items[0], *map(str.removesuffix, stops, even)]
    return items


def without_idle_transforms(blocks: list[list[Declaration]]) -> list[list[Declaration]]:
    """Drop the steps of a transform that no block uses. The rest stay in all, so a transition goes step by step."""
    steps = [step for css in blocks for name, value in css if name == "transform" for step in split(value)]
    used = {step.partition("(")[0] for step in steps if not _NO_TRANSFORM.fullmatch(step)}

    def shortened(value: str) -> str:
        return " ".join(each for each in split(value) if each.partition("(")[0] in used) or split(value)[0]

    return [[(name, shortened(value) if name == "transform" else value) for name, value in css] for css in blocks]


def without_repeated_borders(css: list[Declaration]) -> list[Declaration]:
    """Drop each declaration about a border that says what the block has said already."""
    said: dict[str, str] = {}
    kept = []
    for name, value in css:
        parts = {part: "0" if each == "0px" else each for part, each in expand(name, value) or [(name, value)]}
        if not name.startswith("border") or not parts.items() <= said.items():
            kept.append((name, value))
            said = {part: each for part, each in said.items() if not overlaps(part, name)} | parts
    return kept


def without_unseen_borders(blocks: list[list[Declaration]]) -> list[list[Declaration]]:
    """Drop the colour that a reset gives to every border, if no border of the element takes it."""
    widths = [(name, value) for css in blocks for name, value in css if _WIDTH.fullmatch(name)]
    drawn = [each for each in widths if each[1] not in ("0", "0px") and not _UNSEEN_BORDER.fullmatch(each[1])]
    if any(name.endswith("width") or len(split(value)) < 3 for name, value in drawn):
        return blocks
    has_none = not drawn and any(name in ("border", "border-width") for name, _ in blocks[0])
    return [
        [
            (name, "0 solid" if name == "border" and _UNSEEN_BORDER.fullmatch(value) else value)
            for name, value in css
            if not (has_none and name == "border-color")
        ]
        for css in blocks
    ]
