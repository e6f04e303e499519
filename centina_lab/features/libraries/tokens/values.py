"""Turns the values of tokens into CSS, with their aliases, sums and modifiers."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from centina_lab.core.markup.css_text import quoted, split
from centina_lab.core.model.values import brief
from centina_lab.features.libraries.tokens import colors
from centina_lab.features.libraries.tokens.arithmetic import is_arithmetic, worked_out
from centina_lab.features.libraries.tokens.tree import MAX_DEPTH, REFERENCE, Json, Token, as_object

_MAX_LENGTH = 20_000
_NUMBER = re.compile(r"-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?")
_GENERIC_FAMILY = re.compile(r"-?[a-z][a-z-]*")
_WITH_ALPHA = re.compile(r"rgba\(\s*(#\w+|[a-z]+(?:\([^()]*\))?)\s*,\s*([\d.]+)(%?)\s*\)")
_UNITLESS_NAME = re.compile(
    r"weight|opacity|alpha|z.?index|layer|ratio|multipl|stop|angle|rotat|count|columns|scale$", re.I
)
_KINDS = {
    spelling: kind
    for kind, spellings in {
        "color": "color",
        "dimension": "dimension spacing space sizing size borderradius radius borderwidth fontsize fontsizes "
        "paragraphspacing paragraphindent",
        "letterSpacing": "letterspacing",
        "lineHeight": "lineheight lineheights",
        "opacity": "opacity",
        "number": "number multiplier gradientstop angle",
        "duration": "duration time",
        "fontWeight": "fontweight fontweights",
        "fontFamily": "fontfamily fontfamilies",
        "cubicBezier": "cubicbezier",
        "shadow": "shadow boxshadow dropshadow",
        "border": "border",
        "strokeStyle": "strokestyle",
        "transition": "transition",
        "gradient": "gradient",
        "typography": "typography composition",
        "boolean": "boolean",
        "string": "string text content textcase textdecoration fontstyle asset",
    }.items()
    for spelling in spellings.split()
}
WEIGHTS = {
    name: weight
    for weight, names in {
        100: "thin hairline",
        200: "extralight ultralight extraleicht",
        300: "light leicht",
        400: "normal regular book buch roman",
        500: "medium kraeftig kräftig",
        600: "semibold demibold halbfett",
        700: "bold dreiviertelfett",
        800: "extrabold ultrabold fett",
        900: "black heavy super extrafett",
        950: "extrablack ultrablack ultra",
    }.items()
    for name in names.split()
}
SLANT = re.compile(r"italic|oblique", re.IGNORECASE)
NUMERIC_KINDS = ("dimension", "letterSpacing", "lineHeight", "opacity", "number", "duration", "fontWeight")


class Resolved(NamedTuple):
    """What a token comes to."""

    css: str
    """With `var()` for the tokens that it refers to."""
    literal: str
    """With aliases followed. A bare number has no unit, so that sums can use it."""
    kind: str | None


Find = Callable[[str], tuple[str, Resolved]]
"""Gives the `var()` and the value of the token that a reference names, or raises `ValueError` with the cause."""


def kind_named(spelling: Any) -> str | None:
    """Return our name for a type, in any program's spelling."""
    return _KINDS.get(re.sub(r"[-_ ]|^custom-", "", str(spelling).lower()))


def references_in(value: Any, depth: int = 0) -> Iterator[str]:
    """Yield what stands between the braces of each reference in a value."""
    if isinstance(value, str):
        yield from REFERENCE.findall(value)
    elif isinstance(value, dict | list) and depth < MAX_DEPTH:
        for each in value.values() if isinstance(value, dict) else value:
            yield from references_in(each, depth + 1)


def modifier_of(token: Token) -> Json:
    """Return the change that a token makes to its colour."""
    if "alpha" in token.content and token.content["alpha"] is not None:
        return {"type": "alpha", "value": token.content["alpha"]}
    return as_object(token.extension("studio.tokens").get("modify"))


class Converter:
    """Converts values that may refer to other tokens. Its methods raise `ValueError` with the cause."""

    def __init__(self, find: Find) -> None:
        self._find = find

    def token(self, token: Token) -> Resolved:
        """Convert a token."""
        value = token.content.get("$value")
        kind = kind_named(token.kind) or _kind_by_shape(token, value)
        modifier = modifier_of(token)
        try:
            if modifier:
                color = self._modified(value, modifier)
                return Resolved(color, color, "color")
            if isinstance(value, str) and REFERENCE.fullmatch(value.strip()):
                return self._alias(kind, value.strip())
            css = self.css(kind, value)
            is_composite = isinstance(value, dict | list) and "unit" not in value
            literal = css if is_composite or not isinstance(value, str) else self._literal(value)
        except KeyError as error:
            raise ValueError(f"it is a {kind or 'token'} with no {error.args[0]}") from None
        except (TypeError, AttributeError, OverflowError, RecursionError):
            raise ValueError(f"{brief(value)} is not a {kind or 'value'} of the format") from None
        if not _NUMBER.fullmatch(str(value)) and "var(" not in css and not _NUMBER.fullmatch(literal):
            literal = css
        if _NUMBER.fullmatch(str(value)):
            literal = str(value)
        if kind is None and _NUMBER.fullmatch(css) and _is_pixels(token.name, float(css)):
            css += "px"
        return Resolved(css, literal, kind)

    def _alias(self, kind: str | None, value: str) -> Resolved:
        reference, target = self._find(value[1:-1])
        if kind in NUMERIC_KINDS and target.kind != kind and "var(" not in target.literal:
            # The type of the alias says how to read its target: 16 as a size, or `Bold` as a weight.
            with suppress(ValueError):
                own = self.css(kind, target.literal)
                is_same_pixels = own == f"{target.literal}px" and target.kind not in ("number", "string")
                if own != target.literal and not is_same_pixels:
                    if own == f"{target.literal}px" and target.kind == "number":
                        return Resolved(f"calc({reference} * 1px)", target.literal, kind)
                    return Resolved(own, own, kind)
        return Resolved(reference, target.literal, kind or target.kind)

    def _modified(self, value: Any, modifier: Json) -> str:
        amount = self._literal(str(modifier["value"]))
        if not _NUMBER.fullmatch(amount):
            raise ValueError(f"the amount of its modifier, {brief(amount)}, is not a number")
        other = self._literal(str(modifier.get("color", "")))
        base = self._literal(value) if isinstance(value, str) else self.css("color", value)
        return colors.modified(base, modifier["type"], float(amount), modifier.get("space", "srgb"), other)

    def _literal(self, text: str) -> str:
        """Return a text with the values of its references in their place, and its sums worked out."""
        text = REFERENCE.sub(lambda reference: self._literal_of(reference[1]), text.strip())
        if len(text) > _MAX_LENGTH:
            raise ValueError("its references make it too long")
        text = _WITH_ALPHA.sub(_with_alpha, text)
        return worked_out(text) if is_arithmetic(text) else text

    def _literal_of(self, reference: str) -> str:
        literal = self._find(reference)[1].literal
        if len(literal) > _MAX_LENGTH:
            raise ValueError("its references make it too long")
        return literal

    def css(self, kind: str | None, value: Any) -> str:
        """Convert a value of some type, or a part of one."""
        if value is None:
            raise ValueError("it has no value")
        if isinstance(value, bool):
            return str(value).lower()
        if isinstance(value, list):
            return self._list(kind, value)
        if isinstance(value, dict):
            return self._object(kind, value)
        text = str(value)
        if REFERENCE.fullmatch(text.strip()):
            return self._alias(kind, text.strip()).css
        if kind == "string":
            return REFERENCE.sub(self._words, text)
        literal = self._literal(text) if "{" in text or kind in NUMERIC_KINDS or "rgba(" in text else text.strip()
        plain = REFERENCE.sub(lambda reference: self._literal_of(reference[1]), text.strip())
        # CSS cannot join a variable to a unit, or work out a sum outside `calc()`.
        if "{" in text and literal == plain and not re.search(r"\}[\w%]|[-#\w]\{", text):
            literal = REFERENCE.sub(lambda reference: self._find(reference[1])[0], text.strip())
        return _in_units(kind, literal)

    def _words(self, reference: re.Match[str]) -> str:
        try:
            return self._literal_of(reference[1])
        except ValueError:
            return reference[0]  # Words may have braces of their own.

    def _list(self, kind: str | None, items: list[Any]) -> str:
        if not items:
            raise ValueError("it is an empty list")
        if kind == "fontFamily":
            return ", ".join(self.css(kind, each) if "{" in each else family_name(each) for each in items)
        if kind == "cubicBezier" and len(items) == 4:
            return f"cubic-bezier({', '.join(self.css('number', each) for each in items)})"
        if kind == "gradient":
            return f"linear-gradient({', '.join(map(self._stop, items))})"
        if kind in ("shadow", "transition"):
            return ", ".join(self.css(kind, each) for each in items)
        if kind == "dimension":
            return " ".join(self.css(kind, each) for each in items)
        raise ValueError(f"{brief(items)} is not a {kind or 'value'} of the format")

    def _stop(self, stop: Any) -> str:
        if isinstance(stop, str):
            return self._literal(stop).removeprefix("linear-gradient(")[:-1]
        position = self._literal(str(stop["position"]))
        place = f"{min(1, max(0, float(position))) * 100:.6g}%" if _NUMBER.fullmatch(position) else position
        return f"{self.css('color', stop['color'])} {place}"

    def _object(self, kind: str | None, value: Json) -> str:
        if "colorSpace" in value:
            given = (self._literal(str(each)) for each in (*value["components"], value.get("alpha", 1)))
            *components, alpha = (0.0 if each == "none" else float(each) for each in given)
            return colors.from_components(value["colorSpace"], tuple(components), alpha)
        if {"r", "g", "b"} <= value.keys():
            channels = [float(value[each]) for each in "rgb"]
            scale = 1 if max(channels) <= 1 else 255
            return colors.from_components("srgb", tuple(each / scale for each in channels), float(value.get("a", 1)))
        if "unit" in value:
            return f"{self._literal(str(value['value']))}{value['unit']}"
        if kind == "shadow":
            sizes = (value.get("offsetX", value.get("x")), value.get("offsetY", value.get("y")))
            if None in sizes:
                raise KeyError("offsetX or offsetY")
            parts = [self.css("dimension", each or 0) for each in (*sizes, value.get("blur"), value.get("spread"))]
            is_inset = value.get("inset") or value.get("type") == "innerShadow"
            if "alpha" in value:
                color = self._modified(value["color"], {"type": "alpha", "value": value["alpha"]})
            else:
                color = self.css("color", value["color"])
            return " ".join([*(["inset"] if is_inset else []), *parts, color])
        if kind == "border":
            style = self.css("strokeStyle", value.get("style", "solid"))
            return f"{self.css('dimension', value['width'])} {style} {self.css('color', value['color'])}"
        if kind == "transition":
            curve = self.css("cubicBezier", value["timingFunction"])
            return f"{self.css('duration', value['duration'])} {curve} {self.css('duration', value.get('delay', '0s'))}"
        if kind == "strokeStyle" and "dashArray" in value:
            return "dashed"
        raise ValueError(f"{brief(value)} is not a {kind or 'value'} of the format")


def family_name(name: str) -> str:
    """Write one font family as CSS. A name that is CSS already stays as it is."""
    return name if _GENERIC_FAMILY.fullmatch(name) or name[:1] in "\"'" or "," in name else quoted(name)


def _with_alpha(call: re.Match[str]) -> str:
    return colors.modified(call[1], "alpha", float(call[2]) / (100 if call[3] else 1))


def _is_pixels(name: str, number: float) -> bool:
    """Guess whether a number with no type is a size."""
    is_ratio = abs(number) <= 4 and (number != int(number) or bool(re.search(r"line.?height", name, re.IGNORECASE)))
    return not is_ratio and not _UNITLESS_NAME.search(name)


def _kind_by_shape(token: Token, value: Any) -> str | None:
    first = value[0] if isinstance(value, list) and value else value
    if isinstance(value, bool):
        return "boolean"
    if isinstance(first, dict):
        marks = {"blur": "shadow", "position": "gradient", "timingFunction": "transition", "style": "border"}
        return next((kind for key, kind in marks.items() if key in first), None)
    if isinstance(value, list):
        return "fontFamily" if isinstance(first, str) else "cubicBezier"
    is_weight = re.search(r"font.?weight", token.name, re.IGNORECASE) and _weight(str(value))
    return "fontWeight" if is_weight else None


def _weight(text: str) -> int | None:
    return WEIGHTS.get(re.sub(r"[-_ ]", "", SLANT.sub("", text).lower()) or "normal") if text else None


def _in_units(kind: str | None, text: str) -> str:
    """Give a value the unit that its type implies, and turn Figma's percentages into what CSS takes."""
    percent = float(text[:-1]) / 100 if text.endswith("%") and _NUMBER.fullmatch(text[:-1]) else None
    if percent is not None and kind in ("opacity", "lineHeight", "letterSpacing"):
        return f"{percent:.6g}{'em' if kind == 'letterSpacing' else ''}"
    if kind == "lineHeight":
        is_pixels = _NUMBER.fullmatch(text) and float(text) >= 5
        return "normal" if text.lower() == "auto" else f"{text}px" if is_pixels else text
    if kind in ("dimension", "letterSpacing") and "/" not in text:
        return " ".join(f"{each}px" if _NUMBER.fullmatch(each) else each for each in split(text))
    if kind == "duration" and _NUMBER.fullmatch(text):
        return f"{text}ms"
    if kind == "fontWeight" and "(" not in text:
        number = SLANT.sub("", text).strip()
        weight = number if _NUMBER.fullmatch(number) else _weight(text)
        if not weight:
            raise ValueError(f"{brief(text)} is not a font weight")
        return str(weight)
    # Unquoted, a family such as Source Serif 4 is not valid CSS.
    if kind == "fontFamily" and "(" not in text and re.search(r"(^|\s)\d", re.sub(r"\".*?\"|'.*?'", "", text)):
        return ", ".join(map(family_name, split(text, ",")))
    return text
