"""Knows how frameworks spell and type the attributes of elements."""

from __future__ import annotations

import re

from centina_lab.core.markup.allowlist import ATTRIBUTES, MATH_TAGS, SVG_TAGS
from centina_lab.features.exporter.code.fields import BUTTON_TYPES
from centina_lab.features.exporter.code.model import Prop
from centina_lab.features.exporter.code.names import words

FLAGS = words(
    "checked controls disabled hidden loop multiple muted open playsinline readonly required reversed selected"
)
"""The attributes that are either there or not."""
NUMBERS = words(
    """colspan rowspan tabindex rows cols size span start maxlength minlength high low optimum border aria-level
    aria-valuemin aria-valuemax aria-valuenow aria-colcount aria-colindex aria-colspan aria-rowcount aria-rowindex
    aria-rowspan aria-posinset aria-setsize"""
)
"""The attributes that React's types want as numbers."""
UNTYPED_TAGS = MATH_TAGS | words("acronym big center dir font nobr rb strike tt")
"""The elements that some framework's types do not know."""

_REACT_NAMES = {
    **{
        name.lower(): name
        for name in words(
            """autoComplete cellPadding cellSpacing colSpan dateTime hrefLang inputMode maxLength minLength playsInline
            readOnly rowSpan tabIndex"""
        )
    },
    "class": "className",
    "for": "htmlFor",
}
_EVERYWHERE = words("class dir hidden id inputmode lang popover role style tabindex title translate")
_CELL = "abbr colspan headers rowspan scope"
_MEDIA = "controls loop muted src"
_OWN = {
    tag: words(names)
    for tag, names in {
        "a": "download href hreflang rel target type",
        "audio": _MEDIA,
        "blockquote": "cite",
        "button": "disabled name type value",
        "canvas": "height width",
        "col": "span",
        "colgroup": "span",
        "data": "value",
        "del": "cite datetime",
        "details": "name open",
        "dialog": "open",
        "fieldset": "disabled name",
        "form": "autocomplete method name target",
        "img": "alt decoding height loading src width",
        "input": """accept alt autocomplete checked disabled height list max maxlength min minlength multiple name
            pattern placeholder readonly required size src step type value width""",
        "ins": "cite datetime",
        "label": "for",
        "li": "value",
        "meter": "high low max min optimum value",
        "ol": "reversed start type",
        "optgroup": "disabled label",
        "option": "disabled label selected value",
        "output": "for name",
        "progress": "max value",
        "q": "cite",
        "select": "autocomplete disabled multiple name required size",
        "td": _CELL,
        "textarea": "autocomplete cols disabled maxlength minlength name placeholder readonly required rows value wrap",
        "th": _CELL,
        "time": "datetime",
        "video": f"{_MEDIA} height playsinline poster width",
    }.items()
}
_ON_ANY_ELEMENT = words(
    """about color content defaultChecked defaultValue draggable form is prefix property rel resource results rev
    security slot vocab"""
)
"""Further props that React's types give every element."""
_TEXTS = words("alt color content href id label name placeholder src title value")
_OLD_IN_REACT = {
    "table": words("align bgcolor border cellpadding cellspacing summary width"),
    "td": words("align height valign width"),
    "th": words("align"),
}


def camel_case(name: str) -> str:
    """Turn a name with dashes into camelCase."""
    return re.sub(r"-(.)", lambda match: match[1].upper(), name)


def react_name(name: str, tag: str, input_type: object = None) -> str:
    """Return React's name for an attribute."""
    if name.startswith(("data-", "aria-")):
        return name
    is_field = tag == "textarea" or (tag == "input" and input_type not in BUTTON_TYPES)
    if name == "checked" or (name == "value" and is_field):
        return f"default{name.title()}"
    return _REACT_NAMES.get(name) or camel_case(name)


def is_typed(name: str, tag: str, is_react: bool) -> bool:
    """Return whether a framework's types allow an attribute on a tag. They lack most of those of old HTML."""
    if "-" in name or tag in SVG_TAGS or tag in UNTYPED_TAGS:
        return True
    return name in _EVERYWHERE or name in _OWN.get(tag, ()) or (is_react and name in _OLD_IN_REACT.get(tag, ()))


def clashes(prop: Prop, tag: str) -> bool:
    """Return whether an element has an attribute with a prop's name, whose type may not allow the prop's values."""
    own = ATTRIBUTES if tag in SVG_TAGS else _OWN.get(tag, frozenset()) | _OLD_IN_REACT.get(tag, frozenset())
    has_it = prop.name in _ON_ANY_ELEMENT or prop.name.lower() in _EVERYWHERE or prop.name.lower() in own
    return has_it and not (prop.kind == "text" and prop.name in _TEXTS)
