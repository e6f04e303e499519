"""Writes style sheets for exported code: rules for what cannot be inline."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from itertools import groupby
from zlib import crc32

from centina_lab.core.markup import sheet
from centina_lab.core.markup.conditions import at_rules
from centina_lab.core.markup.css_text import Declaration, is_contained
from centina_lab.core.markup.mapping import allowed_declarations
from centina_lab.core.markup.names import default_name
from centina_lab.core.model.records import Record
from centina_lab.features.exporter.html import indented
from centina_lab.features.exporter.tree import Element

_ROLES = {"span": "text", "svg": "icon", "b": "bold", "i": "italic", "p": "text", "div": "box"}


def slug(name: str, longest: int = 32) -> str:
    """Return a name in lower-case ASCII words, joined by hyphens. It is empty if the name has none."""
    plain = unicodedata.normalize("NFKD", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)).encode("ascii", "ignore").decode()
    words = "-".join(re.findall(r"[a-z0-9]+", plain.lower()))
    return words if len(words) <= longest else words[: longest + 1].rsplit("-", 1)[0][:longest]


def rule(head: str, css: Iterable[Declaration]) -> str:
    """Write one rule, with a line for each declaration."""
    # `<\/` reads as `</` in a string and in a URL, and cannot end the <style> that the rule may stand in.
    lines = "".join(f"  {name}: {_on_one_line(value)};\n" for name, value in css)
    return f"{head} {{\n{lines}}}\n".replace("</", "<\\/")


def nested(head: str, rules: Iterable[str]) -> str:
    """Write an at-rule around other rules."""
    return f"{head} {{\n{indented(joined(rules))}\n}}\n".replace("</", "<\\/")


def joined(rules: Iterable[str]) -> str:
    """Join rules, with a blank line between them."""
    return "\n".join(filter(None, rules))


def _on_one_line(value: str) -> str:
    return re.sub(r"\s*\n\s*", " ", value.replace("\\\n", ""))


def definition(record: Record) -> str:
    """Write a font face, keyframes or another named rule. The result is empty if that cannot be done safely."""
    if not sheet.at_rule(record):
        return ""
    if record["kind"] == "font":
        face = sheet.face(record)
        return rule("@font-face", {"font-family": face["font-family"], **face}.items())
    if record["kind"] == "rule":
        return rule(f"@{record['at']} {record['name']}", allowed_declarations(record["css"]))
    steps = (
        rule(step["at"], allowed_declarations(step["css"])) for step in record["steps"] if is_contained(step["at"])
    )
    return nested(f"@keyframes {record['name']}", steps)


def take_variants(top: Element) -> str:
    """Move the variants into rules that outrank the inline styles, and return those.

    A class is named for its rules too, so the code of several exports can share a page.
    """
    classes: dict[str, str] = {}
    rules: list[str] = []
    for element, label in _labelled(top):
        if not element.variants:
            continue
        key = repr(element.variants)
        if key not in classes:
            classes[key], own = variant_class(label, element.variants)
            rules += own
        element.attrs = {"class": classes[key], **element.attrs}
    return joined(rules)


def variant_class(label: str, variants: sheet.Variants) -> tuple[str, list[str]]:
    """Return a class for some variants, and its rules, which outrank inline styles."""
    name = f"{label}-{fingerprint(variants)}"
    return name, in_conditions((when, rule(*sheet.variant_rule(f".{name}", on, css))) for on, when, css in variants)


def fingerprint(value: object) -> str:
    """Return six digits that stand for a value."""
    return f"{crc32(repr(value).encode()) % 10**6:06}"


def in_conditions(variants: Iterable[tuple[str, str]]) -> list[str]:
    """Put each rule inside the at-rules of its condition. Neighbours with the same condition share them."""
    rules = []
    for when, group in groupby(variants, lambda variant: variant[0]):
        text = joined(written for _, written in group)
        for condition in reversed(at_rules(when) if when else []):
            text = nested(condition, [text])
        rules.append(text)
    return rules


def _labelled(top: Element) -> Iterable[tuple[Element, str]]:
    """Yield each element with its layer's name, or else with its role in the nearest named layer."""
    stack = [(top, "")]
    while stack:
        element, owner = stack.pop()
        label = slug(element.name)
        if label[:1].isalpha():
            owner = label
        else:
            is_text = element.tag == "div" and any(isinstance(each, str) and each.strip() for each in element.children)
            role = "text" if is_text else _ROLES.get(element.tag) or slug(default_name(element.tag))
            label = f"{owner}-{role}" if owner else role
        yield element, label
        stack += [(child, owner) for child in reversed(element.elements())]
