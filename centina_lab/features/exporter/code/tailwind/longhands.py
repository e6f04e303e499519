"""Splits shorthands into the properties that utilities set, and drops what Tailwind's reset says already.

Utilities apply in Tailwind's order, not in the written one. So no two declarations of a block should overlap.
"""

from __future__ import annotations

import re
from collections.abc import Collection

from centina_lab.core.markup.conditions import split_pseudo_element
from centina_lab.core.markup.css_text import Declaration, split
from centina_lab.core.markup.longhands import CORNER_RADII, longhands, overlaps
from centina_lab.core.markup.shorthands import GLOBAL_KEYWORDS, LINE_STYLES, expand
from centina_lab.core.model.schema import SIDES
from centina_lab.core.model.variables import alias_in
from centina_lab.features.exporter.code import browser_defaults
from centina_lab.features.exporter.code.model import Node, Style
from centina_lab.features.exporter.code.reset import SharedStyles

_COLOR = re.compile(r"#[\da-f]+|[a-z]+|(rgb|hsl|hwb|oklch|oklab|lab|lch|color|color-mix|light-dark)a?\(.*\)", re.I)
_GRADIENT = re.compile(r"[a-z-]*gradient\(.*\)")
_TIME = re.compile(r"[\d.]+m?s")
_OF_ONE_VALUE = {
    **{box: tuple(f"{box}-{side}" for side in SIDES) for box in ("margin", "padding")},
    "border-radius": CORNER_RADII,
    "gap": ("row-gap", "column-gap"),
    "inset": SIDES,
}
_FLOW_SIDES = ("inline-start", "inline-end", "block-start", "block-end")
_RESET = re.compile(
    r"(margin|padding)-[a-z-]+:0(px)?|border-[a-z]+-(width:0(px)?|color:currentcolor|style:solid)|box-sizing:border-box"
    r"|border-[a-z-]+-radius:0(px)?|background-image:none|flex-direction:row|flex-wrap:nowrap|box-shadow:none",
    re.IGNORECASE,
)
_INHERITED = (
    *("font", "font-family", "font-size", "font-weight", "font-feature-settings", "font-variation-settings"),
    *("line-height", "letter-spacing", "color"),
)
_AS_BLOCK = ("display:block", "vertical-align:middle")
_OF_CONTROLS = ("background-color:transparent", "opacity:1", "font-size:100%")
_OF_PLACEHOLDERS = {
    ("::placeholder", "opacity", "1"),
    ("::placeholder", "color", "color-mix(in oklab, currentcolor 50%, transparent)"),
}
_RESET_BY_TAG = {
    **{f"h{level}": {"font-size:inherit", "font-weight:inherit"} for level in range(1, 7)},
    **{tag: {"list-style:none", "list-style-type:none"} for tag in ("ul", "ol", "menu")},
    **{tag: {*_AS_BLOCK, "max-width:100%", "height:auto"} for tag in ("img", "video")},
    **{tag: {*_OF_CONTROLS, *(f"{name}:inherit" for name in _INHERITED)} for tag in browser_defaults.CONTROLS},
    "a": {"color:inherit", "text-decoration:inherit", "-webkit-text-decoration:inherit", "text-decoration-line:none"},
    "svg": {*_AS_BLOCK},
    "table": {"border-collapse:collapse", "text-indent:0"},
    "summary": {"display:list-item"},
    **{tag: {"font-weight:bolder"} for tag in ("b", "strong")},
    "div": {"display:block"},
}


def split_shorthands(root: Node, shared: SharedStyles, colors: Collection[str], lengths: Collection[str]) -> None:
    """Rewrite the styles of a tree. `colors` and `lengths` are the variables that hold one such value."""
    for node in root.walk():
        blocks = [
            (on, when, [part for each in css for part in _parts(*each, colors, lengths)])
            for on, when, css in node.style.blocks()
        ]
        every = [each for _, _, css in blocks for each in css]
        blocks = [(on, when, _simplified(css, every)) for on, when, css in blocks]
        below = [name for each in node.text_styles for name, _ in shared[each]]
        blocks = [
            (on, when, _beyond_reset(css, "" if on else node.tag, below) if _is_first(on, when) else css)
            for on, when, css in blocks
        ]
        blocks = [(on, when, [x for x in css if when or (on, *x) not in _OF_PLACEHOLDERS]) for on, when, css in blocks]
        node.style = Style(blocks[0][2], [block for block in blocks[1:] if block[2]])


def _is_first(on: str, when: str) -> bool:
    return not when and not split_pseudo_element(on)[0] and on in ("", "::before", "::after")


def _parts(name: str, value: str, colors: Collection[str], lengths: Collection[str]) -> list[Declaration]:
    words = split(value)
    if name in _OF_ONE_VALUE and alias_in(value) in lengths:
        return [(part, value) for part in _OF_ONE_VALUE[name]]
    if name == "background":
        return _background(value, colors)
    if name == "outline" and value in ("none", "0"):
        return [("outline-style", "none")]
    if name == "outline" and len(words) == 3 and words[1] in LINE_STYLES:
        return list(zip(("outline-width", "outline-style", "outline-color"), words, strict=True))
    if name == "text-decoration" and value in ("none", "underline", "line-through", "overline"):
        return [("text-decoration-line", value)]
    if name == "list-style" and value in ("none", "disc", "decimal", "circle", "square"):
        return [("list-style-type", value)]
    if name == "transition":
        return _transition(value)
    is_directional = re.search(r"-(inline|block)", name) and (len(words) > 1 or name.endswith(("start", "end")))
    if name == "flex" or is_directional:
        return [(name, value)]
    return expand(name, value) or [(name, value)]


def _background(value: str, colors: Collection[str]) -> list[Declaration]:
    layers = split(value, ",")
    if value == "none":
        return [("background-color", "transparent"), ("background-image", "none")]
    if (
        value not in GLOBAL_KEYWORDS
        and len(split(value)) == 1
        and (alias_in(value) in colors or _COLOR.fullmatch(value))
    ):
        return [("background-color", value), ("background-image", "none")]
    if all(len(split(each)) == 1 and _GRADIENT.fullmatch(each) for each in layers):
        return [("background-color", "transparent"), ("background-image", value)]
    return [("background", value)]


def _transition(value: str) -> list[Declaration]:
    """Split a transition whose properties all take the same time."""
    items = [split(each) for each in split(value, ",")]
    timings = {tuple(each[1:]) for each in items}
    timing = next(iter(timings), ())
    is_plain = len(timings) == 1 and len(timing) in (1, 2) and _TIME.fullmatch(timing[0])
    if not is_plain or _TIME.fullmatch(items[0][0]) or (len(timing) == 2 and _TIME.fullmatch(timing[1])):
        return [("transition", value)]
    return [
        ("transition-property", ",".join(each[0] for each in items)),
        ("transition-duration", timing[0]),
        ("transition-timing-function", timing[1] if len(timing) == 2 else "ease"),
    ]


def _simplified(css: list[Declaration], every: list[Declaration]) -> list[Declaration]:
    """Keep what takes effect in a block, and say "no border" as Tailwind does: with no width."""
    kept: list[Declaration] = []
    hidden: set[str] = set()
    for name, value in reversed(css):
        if not longhands(name) <= hidden:
            kept.append((name, value))
            hidden |= longhands(name)
    block = dict(reversed(kept))
    for side in SIDES:
        if block.get(f"border-{side}-style") == "none" and "border" not in block:
            block = {name: value for name, value in block.items() if not re.match(f"border-{side}-(s|c)", name)}
            block[f"border-{side}-width"] = "0"
    has_picture = any(name in ("background", "background-image") and value != "none" for name, value in every)
    has_color = any(name == "background" or (name == "background-color" and v != "transparent") for name, v in every)
    has_pattern = any(re.fullmatch(r"border.*-style", name) and v not in ("solid", "none") for name, v in every)
    needless = {
        *([] if has_picture else [("background-image", "none")]),
        *([] if has_color else [("background-color", "transparent")]),
        *([] if has_pattern else [(f"border-{side}-style", "solid") for side in (*SIDES, *_FLOW_SIDES)]),
        *([] if ("outline-style", "none") in every else [("outline-style", "solid")] * ("outline-width" in block)),
    }
    is_overriding = any(name == "border" for name, _ in every)
    return [each for each in block.items() if each not in needless or (is_overriding and each[1] == "solid")]


def _beyond_reset(css: list[Declaration], tag: str, below: list[str]) -> list[Declaration]:
    """Drop what an element has anyway. `below` are the properties that its shared styles set."""
    kept: list[Declaration] = []
    for name, value in css:
        text = f"{name}:{value}"
        is_given = _RESET.fullmatch(text) or text in _RESET_BY_TAG.get(tag, ())
        is_given = is_given or (tag == "button" and text.removeprefix("-webkit-") == "appearance:button")
        if tag == "hr" and name == "border-top-width":
            is_given = value == "1px"
        if not is_given or any(overlaps(name, other) for other in (*below, *dict(kept))):
            kept.append((name, value))
    return kept
