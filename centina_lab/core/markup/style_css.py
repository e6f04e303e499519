"""Writes shared styles as CSS: a custom property for each value, and declarations that read them.

So an edit to a style changes one rule, and no layer has to be painted again.
"""

from __future__ import annotations

from centina_lab.core.markup.css_text import Declaration
from centina_lab.core.markup.field_css import WRITERS
from centina_lab.core.model.records import Record
from centina_lab.core.model.shared_styles import STYLE_PROPERTIES, sort_of
from centina_lab.core.model.variables import alias_in, css_name


def css_of_style(style: Record, *, whole: bool = False) -> list[Declaration]:
    """Return what a style sets. `whole` also takes back what a browser or another rule says of the rest."""
    sort = sort_of(style)
    css = []
    for field, name in sort.parts.items():
        if field in style:
            css += WRITERS[field](style[field])
        elif whole:
            css.append((name, "none" if name == "text-decoration" else sort.unset))
    return css


def custom_properties(style: Record) -> list[Declaration]:
    """Return the custom properties that hold a style's values."""
    return [(f"{css_name(style['name'])}--{name}", value) for name, value in css_of_style(style)]


def expanded(css: list[Declaration]) -> list[Declaration]:
    """Replace each declaration that names a style by those that read its values.

    A value that the style leaves out has no custom property, so the browser treats that declaration as `unset`.
    """
    written: list[Declaration] = []
    for name, value in css:
        if name not in STYLE_PROPERTIES:
            written.append((name, value))
            continue
        style = alias_in(value)
        parts = STYLE_PROPERTIES[name].parts.values()
        written += ((part, f"var({style}--{part})" if style else value) for part in parts)
    return written
