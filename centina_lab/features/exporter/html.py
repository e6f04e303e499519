"""Writes the tree as HTML."""

from __future__ import annotations

import re

from centina_lab.core.markup.allowlist import SVG_TAGS, VOID_TAGS
from centina_lab.features.exporter.spacing import INDENT, is_short, rows_of
from centina_lab.features.exporter.tree import Element

_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\xa0": "&nbsp;"}
UNSEEN = "\r\xa0\xad\u200b-\u200f\u2028-\u202e\u2066-\u2069\ufeff"
"""Characters that an editor hides or changes, as the inside of a character class."""
_IN_TEXT = re.compile(f"[&<>{UNSEEN}]")
_IN_ATTRIBUTE = re.compile(f'[&<>"{UNSEEN}]')


def escaped(text: str, special: re.Pattern[str] = _IN_TEXT) -> str:
    """Write the characters that `special` matches as entities."""
    return special.sub(lambda match: _ENTITIES.get(match[0]) or f"&#{ord(match[0])};", text)


def opening_tag(element: Element) -> str:
    """Write an element's opening tag, with its inline style."""
    attrs = dict(element.attrs)
    if css := element.css:
        attrs["style"] = "; ".join(f"{name}: {_in_single_quotes(value)}" for name, value in css)
    written = (
        f' {name}="{escaped(value, _IN_ATTRIBUTE)}"' if value or name in ("alt", "value") else f" {name}"
        for name, value in attrs.items()
    )
    return f"<{element.tag}{''.join(written)}>"


def _in_single_quotes(value: str) -> str:
    return value if "'" in value or "\\" in value else value.replace('"', "'")


def markup(element: Element, indent: str = "", preserves: bool = False) -> str:
    """Write an element and its content. `indent` is that of the line on which the element starts."""
    element.children = element.content()
    opening = opening_tag(element)
    closing = f"</{element.tag}>"
    if element.tag in VOID_TAGS:
        return opening
    if not element.children:
        return f"{opening[:-1]} />" if element.tag in SVG_TAGS else opening + closing
    rows = rows_of(element, preserves)
    inner = indent + INDENT
    lines = []
    for line in rows.lines:
        lines.append("")
        for each in line:
            lines[-1] += escaped(each) if isinstance(each, str) else markup(each, inner, rows.preserves)
    content = f"\n{inner}".join(lines)
    if element.tag in ("pre", "textarea") and content.startswith("\n"):
        # A parser drops the first line break in these.
        content = f"\n{content}"
    if is_short(rows, indent + opening, content):
        return opening + content + closing
    if rows.opens:
        opening += f"\n{inner}"
    if rows.closes:
        closing = f"\n{indent}{closing}"
    return opening + content + closing


def style_element(css: str, attribute: str = "") -> str:
    """Write a <style> element, or nothing if there is no CSS."""
    return f"<style{attribute}>\n{indented(css)}\n</style>\n" if css else ""


def indented(text: str, levels: int = 1) -> str:
    """Indent each line. Use it only on text in which white space after a line break means nothing."""
    return re.sub(r"(?m)^(?=.)", INDENT * levels, text.rstrip("\n"))


def document(html: Element, title: str, head: str) -> str:
    """Write a whole file. `html` holds the body, and `head` is markup."""
    head = f"{indented(head, 2)}\n" if head else ""
    return (
        f"<!doctype html>\n{opening_tag(html)}\n"
        "  <head>\n"
        '    <meta charset="utf-8">\n'
        '    <meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"    <title>{escaped(title)}</title>\n"
        f"{head}  </head>\n"
        f"  {markup(html.elements()[0], INDENT, bool(html.flow().preserves))}\n"
        "</html>\n"
    )
