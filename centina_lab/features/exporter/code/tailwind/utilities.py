"""Names the utility for each declaration."""

from __future__ import annotations

import re
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

from centina_lab.core.markup.css_text import Declaration, split
from centina_lab.core.markup.longhands import CORNER_RADII
from centina_lab.core.model.schema import SIDES
from centina_lab.core.model.variables import alias_in
from centina_lab.features.exporter.code.tailwind.defaults import comparable, scale, split_opacity, transition_of
from centina_lab.features.exporter.code.tailwind.theme import Theme

_WRITABLE = re.compile(r"[A-Za-z0-9 #%.,()+*/:-]+")
_WORDS_OF_CONTENT = re.compile(r"""(["'])([A-Za-z0-9 .,:/+*-]*)\1""")
_MAX_ARBITRARY = 72
"""A longer value reads better in a style sheet."""


def _keywords(prefix: str, values: str) -> dict[str, str]:
    """Read `value` or `value=word` into the utility for each value."""
    pairs = (each.partition("=") for each in values.split())
    return {value.replace("_", " "): prefix + (word or value) for value, _, word in pairs}


_PLACES = "flex-start=start flex-end=end center stretch baseline"
_SPREADS = "flex-start=start flex-end=end center space-between=between space-around=around space-evenly=evenly normal"
_OVERFLOWS = "auto hidden clip visible scroll"
_KEYWORDS = {
    "display": _keywords(
        "",
        """block inline-block inline flex inline-flex grid inline-grid flow-root contents list-item table inline-table
        table-row table-cell table-caption table-row-group table-header-group table-footer-group none=hidden""",
    ),
    "position": _keywords("", "static fixed absolute relative sticky"),
    "visibility": _keywords("", "visible hidden=invisible collapse"),
    "box-sizing": _keywords("box-", "border-box=border content-box=content"),
    "isolation": _keywords("", "isolate"),
    "float": _keywords("float-", "left right none"),
    "clear": _keywords("clear-", "left right both none"),
    "flex-direction": _keywords("flex-", "row row-reverse column=col column-reverse=col-reverse"),
    "flex-wrap": _keywords("flex-", "wrap nowrap wrap-reverse"),
    "flex": _keywords("flex-", "1 1_1_0%=1 1_1=1 auto 1_1_auto=auto none 0_0_auto=none 0_1_auto=initial"),
    "flex-grow": {"1": "grow"},
    "flex-shrink": {"1": "shrink"},
    "align-items": _keywords("items-", f"{_PLACES} start end"),
    "align-self": _keywords("self-", f"{_PLACES} auto start end"),
    "align-content": _keywords("content-", f"{_SPREADS} stretch start end"),
    "justify-content": _keywords("justify-", f"{_SPREADS} stretch start end"),
    "justify-items": _keywords("justify-items-", "start end center stretch normal"),
    "justify-self": _keywords("justify-self-", "start end center stretch auto"),
    "place-items": _keywords("place-items-", "start end center stretch baseline"),
    "grid-auto-flow": _keywords("grid-flow-", "row column=col dense row_dense=row-dense column_dense=col-dense"),
    "grid-column": {"1 / -1": "col-span-full", "1/-1": "col-span-full"},
    "grid-row": {"1 / -1": "row-span-full"},
    "overflow": _keywords("overflow-", _OVERFLOWS),
    "overflow-x": _keywords("overflow-x-", _OVERFLOWS),
    "overflow-y": _keywords("overflow-y-", _OVERFLOWS),
    "object-fit": _keywords("object-", "contain cover fill none scale-down"),
    "aspect-ratio": _keywords("aspect-", "1=square 1_/_1=square 1/1=square 16_/_9=video 16/9=video auto"),
    "font-style": _keywords("", "italic normal=not-italic"),
    "font-variant-numeric": _keywords("", "tabular-nums lining-nums oldstyle-nums normal=normal-nums"),
    "-webkit-font-smoothing": _keywords("", "antialiased"),
    "line-height": {"1": "leading-none"},
    "max-width": {"65ch": "max-w-prose"},
    "order": {"9999": "order-last", "-9999": "order-first"},
    "text-align": _keywords("text-", "left center right justify start end"),
    "text-transform": _keywords("", "uppercase lowercase capitalize none=normal-case"),
    "text-decoration-line": _keywords("", "underline overline line-through none=no-underline"),
    "text-overflow": _keywords("text-", "ellipsis clip"),
    "text-wrap": _keywords("text-", "wrap nowrap balance pretty"),
    "white-space": _keywords("whitespace-", "normal nowrap pre pre-line pre-wrap break-spaces"),
    "word-break": _keywords("break-", "break-all=all keep-all=keep"),
    "overflow-wrap": _keywords("wrap-", "break-word anywhere normal"),
    "hyphens": _keywords("hyphens-", "none manual auto"),
    "vertical-align": _keywords("align-", "baseline top middle bottom text-top text-bottom sub super"),
    "list-style-type": _keywords("list-", "none disc decimal"),
    "list-style-position": _keywords("list-", "inside outside"),
    "border-collapse": _keywords("border-", "collapse separate"),
    "border-style": _keywords("border-", "solid dashed dotted double hidden"),
    "outline-style": _keywords("outline-", "none solid dashed dotted double"),
    "table-layout": _keywords("table-", "auto fixed"),
    "background-image": {"none": "bg-none"},
    "background-clip": _keywords("bg-clip-", "text border-box=border padding-box=padding content-box=content"),
    "background-size": _keywords("bg-", "cover contain"),
    "background-position": _keywords("bg-", "center top bottom left right"),
    "background-repeat": _keywords("bg-", "no-repeat repeat repeat-x repeat-y"),
    "box-shadow": {"none": "shadow-none"},
    "mix-blend-mode": _keywords("mix-blend-", "normal multiply screen overlay darken lighten difference"),
    "cursor": _keywords("cursor-", "auto default pointer wait text move help not-allowed grab none"),
    "pointer-events": _keywords("pointer-events-", "none auto"),
    "user-select": _keywords("select-", "none text all auto"),
    "appearance": _keywords("appearance-", "none auto"),
    "resize": {"both": "resize", **_keywords("resize-", "none vertical=y horizontal=x")},
    "scroll-behavior": _keywords("scroll-", "smooth auto"),
    "break-inside": _keywords("break-inside-", "avoid auto"),
    "translate": _keywords("", "-50%_-50%=-translate-1/2 -50%_0=-translate-x-1/2 0_-50%=-translate-y-1/2"),
    "transition-property": _keywords("transition-", "all none opacity"),
    "transition-timing-function": {"linear": "ease-linear"},
    "fill": {"none": "fill-none"},
    "stroke": {"none": "stroke-none"},
}
_EDGES = {"": "", "-inline": "x", "-block": "y", "-inline-start": "s", "-inline-end": "e"}
_EDGES |= {f"-{side}": side[0] for side in SIDES}
_SPACED = {
    **{f"{box}{edge}": box[0] + letter for box in ("margin", "padding") for edge, letter in _EDGES.items()},
    **{side: side for side in (*SIDES, "inset")},
    "inset-inline": "inset-x",
    "inset-block": "inset-y",
    "gap": "gap",
    "row-gap": "gap-y",
    "column-gap": "gap-x",
    "text-indent": "indent",
    "border-spacing": "border-spacing",
}
_SIZED = {
    **{f"{limit}{axis}": limit + axis[0] for limit in ("", "min-", "max-") for axis in ("width", "height")},
    "size": "size",
    "flex-basis": "basis",
}
_SIZES = {"100%": "full", "fit-content": "fit", "min-content": "min", "max-content": "max"}
_BORDERS = {f"border{edge}": f"border-{letter}".strip("-") for edge, letter in _EDGES.items()}
_COLORED = {
    **{f"{name}-color": prefix for name, prefix in _BORDERS.items()},
    "color": "text",
    "background-color": "bg",
    "outline-color": "outline",
    "text-decoration-color": "decoration",
    "accent-color": "accent",
    "caret-color": "caret",
    "fill": "fill",
    "stroke": "stroke",
}
_LINES = {f"{name}-width": prefix for name, prefix in _BORDERS.items()} | {
    "outline-width": "outline",
    "outline-offset": "outline-offset",
    "text-underline-offset": "underline-offset",
}
_RADII = {"border-radius": "rounded"} | {
    name: f"rounded-{corner}" for name, corner in zip(CORNER_RADII, ("tl", "tr", "br", "bl"), strict=True)
}
_RADII |= {f"border-{side}-radius": f"rounded-{side[0]}" for side in SIDES}
_THEMED = {
    "font-size": ("text", "text", "length"),
    "font-weight": ("font", "font-weight", "number"),
    "font-family": ("font", "font", "family-name"),
    "letter-spacing": ("tracking", "tracking", ""),
    "line-height": ("leading", "leading", ""),
    "box-shadow": ("shadow", "shadow", ""),
}
"""Each property's prefix, its namespace in the theme, and the type that tells it from others with that prefix."""
_NUMBERED = {
    "z-index": "z",
    "order": "order",
    "flex-grow": "grow",
    "flex-shrink": "shrink",
    "flex": "flex",
    "grid-column-start": "col-start",
    "grid-column-end": "col-end",
    "grid-row-start": "row-start",
    "grid-row-end": "row-end",
    "grid-column": "col",
    "grid-row": "row",
}
_ARBITRARY = {
    "grid-template-columns": "grid-cols",
    "grid-template-rows": "grid-rows",
    "grid-auto-rows": "auto-rows",
    "grid-auto-columns": "auto-cols",
    "aspect-ratio": "aspect",
    "vertical-align": "align",
    "opacity": "opacity",
    "transition-property": "transition",
    "transition-timing-function": "ease",
    "transition-duration": "duration",
    "rotate": "rotate",
    "transform-origin": "origin",
    "transform": "transform",
    "animation": "animate",
    "list-style-type": "list",
    "cursor": "cursor",
    "object-position": "object",
    "filter": "filter",
    "backdrop-filter": "backdrop-filter",
}


def _sides(pattern: str, whole: str) -> list[tuple[str, tuple[str, ...]]]:
    top, right, bottom, left = (pattern.format(side) for side in SIDES)
    inline, block = (pattern.format(axis) if "-" in pattern else f"inset-{axis}" for axis in ("inline", "block"))
    return [(whole, (top, right, bottom, left)), (inline, (left, right)), (block, (top, bottom))]


_SHORTHANDS = [
    *_sides("margin-{}", "margin"),
    *_sides("padding-{}", "padding"),
    *_sides("{}", "inset"),
    *_sides("border-{}-width", "border-width"),
    *_sides("border-{}-color", "border-color"),
    _sides("border-{}-style", "border-style")[0],
    ("border-radius", CORNER_RADII),
    *((f"border-{side}-radius", (CORNER_RADII[at], CORNER_RADII[(at + 1) % 4])) for at, side in enumerate(SIDES)),
    ("gap", ("row-gap", "column-gap")),
    ("overflow", ("overflow-x", "overflow-y")),
    ("size", ("width", "height")),
]


def is_writable(name: str, value: str) -> bool:
    """Return whether a declaration can be a class that Tailwind finds in any source file, and that reads well."""
    if name == "content":
        return _WORDS_OF_CONTENT.fullmatch(value) is not None
    if value == "revert":
        return False
    if name == "font-family" or (name == "box-shadow" and comparable(value) in scale("shadow")):
        return True
    if name == "transition-property" and transition_of(value):
        return True
    is_plain = _WRITABLE.fullmatch(value) and re.fullmatch(r"-{0,2}[a-z][a-z0-9-]*", name)
    return bool(is_plain) and len(value) <= _MAX_ARBITRARY and not re.search(r"(url|theme)\(|--[\w-]+\(", value)


def joined_sides(css: list[Declaration], *, is_horizontal: bool) -> list[Declaration]:
    """Join the sides that have the same value. Tailwind's `x` and `y` follow the lines of text, so those may not be."""
    block = {name: "0" if value == "0px" and name in _SPACED else value for name, value in css}
    for whole, parts in _SHORTHANDS:
        values = {block.get(part) for part in parts}
        value = values.pop()
        is_axis = "-inline" in whole or "-block" in whole
        if values or value is None or whole in block or (is_axis and not is_horizontal):
            continue
        if whole != "size" or not re.search(r"v[wh]|auto", value):
            block = {whole if name in parts else name: each for name, each in block.items()}
    return list(block.items())


def utility(name: str, value: str, theme: Theme) -> str:
    """Return the class for a declaration."""
    if value in _KEYWORDS.get(name, ()):
        return _KEYWORDS[name][value]
    if name == "transition-property" and (transition := transition_of(value)):
        return transition
    if name == "transition-timing-function" and (key := theme.own_key("ease", value)):
        return f"ease-{key}"
    for table, write in _WRITERS:
        if name in table and (written := write(table[name], value, theme)):
            return written
    if name in _THEMED and value not in ("inherit", "initial", "revert", "unset"):
        return _themed(*_THEMED[name], value, theme)
    if name in _THEMED and name != "box-shadow":
        return _arbitrary(_THEMED[name][0], value, _THEMED[name][2])
    if name == "content":
        return f"content-['{value[1:-1].replace(' ', '_')}']"
    if name == "background-image":
        return _arbitrary("bg", value, "" if "gradient(" in value else "image")
    return f"[{name}:{_escaped(value)}]"


def _escaped(value: str) -> str:
    return re.sub(r"\s+", "_", re.sub(r",\s+", ",", value.strip()))


def _arbitrary(prefix: str, value: str, kind: str = "") -> str:
    hint = f"{kind}:" if kind else ""
    variable = alias_in(value)
    return f"{prefix}-({hint}{variable})" if variable else f"{prefix}-[{hint}{_escaped(value)}]"


def _signed(prefix: str, value: str, key_of: Callable[[str], str | None]) -> str | None:
    key = key_of(value.removeprefix("-"))
    return key and f"{'-' * value.startswith('-')}{prefix}-{key}"


def _fraction(value: str) -> str | None:
    if not re.fullmatch(r"[\d.]+%", value):
        return None
    exact = Fraction(value[:-1]) / 100
    part = exact.limit_denominator(12)
    if abs(part - exact) > 1e-7:
        return None
    return "full" if part == 1 else str(part) if 0 < part < 1 and part.denominator in (2, 3, 4, 5, 6, 12) else None


def _spaced(prefix: str, value: str, theme: Theme) -> str | None:
    if len(split(value)) > 1:
        return None if prefix == "border-spacing" else _arbitrary(prefix, value)
    return spacing_utility(prefix, value, theme)


def spacing_utility(prefix: str, value: str, theme: Theme) -> str:
    """Return the class for one length, such as `-mt-2`."""
    is_inset = prefix.startswith((*SIDES, "inset", "translate"))
    if value == "auto" and (is_inset or prefix[0] == "m"):
        return f"{prefix}-auto"
    step = _signed(prefix, value, lambda size: theme.key_of("spacing", size) or (_fraction(size) if is_inset else None))
    return step or _arbitrary(prefix, value)


def _sized(prefix: str, value: str, theme: Theme) -> str:
    is_wide = prefix.endswith("w")
    named = {
        **_SIZES,
        **({"none": "none"} if prefix.startswith("max") else {"auto": "auto"}),
        **({"100vw": "screen"} if is_wide else {"100vh": "screen", "100dvh": "dvh"} if prefix[-1] == "h" else {}),
    }
    key = named.get(value) if prefix != "basis" or value in ("100%", "auto") else None
    key = key or _fraction(value) or (theme.key_of("container", value) if is_wide else None)
    key = key or theme.key_of("spacing", value)
    return f"{prefix}-{key}" if key else _arbitrary(prefix, value)


def _colored(prefix: str, value: str, theme: Theme) -> str | None:
    return None if len(split(value)) > 1 else color_utility(prefix, value, theme)


def color_utility(prefix: str, value: str, theme: Theme) -> str:
    """Return the class for one colour, such as `bg-sky-500/40`."""
    named = {"transparent": "transparent", "currentcolor": "current", "inherit": "inherit"}
    opaque, opacity = split_opacity(value)
    if key := named.get(opaque.lower()) or theme.key_of("color", opaque):
        return f"{prefix}-{key}{opacity}"
    return _arbitrary(prefix, value, "" if re.match(r"#|[a-zA-Z]+$|rgb|hsl|okl|var\(--[\w-]+\)$", value) else "color")


def _line(prefix: str, value: str, theme: Theme) -> str | None:
    if value == "1px" and prefix.startswith("border"):
        return prefix
    if whole := re.fullmatch(r"(-?)(\d+)px|()(0)", value):
        return f"{whole[1] or ''}{prefix}-{whole[2] or whole[4]}"
    if len(split(value)) > 1:
        return None
    return _arbitrary(prefix, value, "" if value[0].isdigit() or "offset" in prefix else "length")


def _rounded(prefix: str, value: str, theme: Theme) -> str:
    is_pill = re.fullmatch(r"(999|\d{4,})px", value)
    key = "none" if value in ("0", "0px") else "full" if is_pill else theme.key_of("radius", value)
    return f"{prefix}-{key}" if key else _arbitrary(prefix, value)


def _numbered(prefix: str, value: str, theme: Theme) -> str:
    if span := re.fullmatch(r"(?:auto / )?span (\d+)(?: / span \1)?", value):
        return f"{prefix}-span-{span[1]}" if prefix in ("col", "row") else _arbitrary(prefix, value)
    return _signed(prefix, value, lambda number: number if number.isdigit() else None) or _arbitrary(prefix, value)


def _stepped(prefix: str, value: str, theme: Theme) -> str:
    """Write a value that has a plain number for some cases, such as `opacity-50` and `grid-cols-3`."""
    number = re.fullmatch(r"(-?)(\d*\.?\d+)(|deg|ms|s|%)", value)
    factor = (
        {"opacity": 100, "opacity%": 1, "durationms": 1, "durations": 1000, "rotatedeg": 1}.get(prefix + number[3])
        if number
        else 0
    )
    if number and factor and (amount := round(float(number[2]) * factor, 6)).is_integer():
        return f"{number[1]}{prefix}-{amount:.0f}"
    if prefix.startswith("grid-") and (even := re.fullmatch(r"repeat\((\d+), ?minmax\(0(?:px)?, ?1fr\)\)", value)):
        return f"{prefix}-{even[1]}"
    if prefix.startswith("grid-") and re.fullmatch(r"minmax\(0(px)?, ?1fr\)", value):
        return f"{prefix}-1"
    if prefix.endswith("filter") and (blur := re.fullmatch(r"blur\((\d+px)\)", value)):
        key = theme.key_of("blur", blur[1]) or f"[{blur[1]}]"
        return f"{prefix.removesuffix('filter')}blur-{key}"
    return f"{prefix}-none" if value == "none" and prefix != "align" else _arbitrary(prefix, value)


def _themed(prefix: str, namespace: str, kind: str, value: str, theme: Theme) -> str:
    key = theme.key_of(namespace, value)
    if key is None and namespace == "leading" and value.endswith(("px", "rem")) and value != "1px":
        key = theme.key_of("spacing", value)
    is_evident = re.match(r"[\d.]|clamp\(", value)
    return f"{prefix}-{key}" if key else _arbitrary(prefix, value, "" if is_evident else kind)


_WRITERS: list[tuple[dict[str, str], Callable[[str, str, Theme], str | None]]] = [
    (_SPACED, _spaced),
    (_SIZED, _sized),
    (_COLORED, _colored),
    (_LINES, _line),
    (_RADII, _rounded),
    (_NUMBERED, _numbered),
    (_ARBITRARY, _stepped),
]

_ORDER = [
    re.compile(each)
    for each in """pointer-events|visibility position inset.*|top|right|bottom|left isolation|z-index
    order|grid-(column|row).* float|clear margin.* box-sizing display aspect-ratio size (max-|min-)?height
    (max-|min-)?width flex(-shrink|-grow|-basis)? table-layout|border-(collapse|spacing)
    transform.*|translate|scale|rotate animation cursor resize list-style.* appearance grid-.* flex-.*
    (place|align)-(content|items) justify-(content|items) .*gap .*-self overflow(-.)? border.*-radius border.*-width
    border.*-style border.* background.* fill|stroke.* object-.* padding.* text-(align|indent)|vertical-align
    font-family font-size line-height font-weight letter-spacing text-(wrap|overflow)|overflow-wrap|word-break
    white-space color text-transform font-.* text-.* opacity box-shadow outline.* .*filter transition.*
    .*""".split()  # noqa: SIM905
]


@lru_cache(maxsize=4096)
def rank(declaration: Declaration) -> int:
    """Return a declaration's place in a list of classes, which follows Tailwind's own order."""
    return next(index for index, names in enumerate(_ORDER) if names.fullmatch(declaration[0]))
