"""Leaves out what a running page has but does not show, so that its layers are pleasant to edit."""

from __future__ import annotations

import re
from collections.abc import Container

from centina_lab.core.markup.conditions import split_pseudo_element
from centina_lab.core.markup.css_text import variables_in
from centina_lab.features.importer.dom import Element, declarations_of
from centina_lab.features.importer.flattening import references_of
from centina_lab.features.importer.losses import Loss, Losses
from centina_lab.features.running_apps.snapshot.windows import restyle

_NEVER_SHOWN = frozenset({"script", "style", "link", "noscript", "template", "source", "track", "map", "datalist"})
_REVEALING = frozenset({"display", "visibility", "opacity", "width", "height", "max-height", "all"})
_NAMED_LENGTH = 24


def drop_hidden(top: Element, unseen: Container[Element], losses: Losses) -> None:
    """Drop the elements that show in no state and at no width, unless a drawing refers to them."""
    used = {id for each in top.walk() for id in references_of(each)}

    lost: list[str] = []

    def is_needed(element: Element) -> bool:
        return bool(used) and any(each.svg and each.attrs.get("id") in used for each in element.walk())

    def stays(child: Element, parent: Element) -> bool:
        if child.tag in _NEVER_SHOWN:
            return False
        if parent.tag in ("html", "head", "select", "optgroup") or (parent.svg and child.tag != "symbol"):
            return True
        is_hidden = child.tag == "symbol" or _is_not_displayed(child)
        if not (is_hidden or (child in unseen and not _may_appear(child))) or is_needed(child):
            return True
        if not child.svg:
            lost.append(" ".join(_words(child)))
        return False

    for element in top.walk():
        element.children = [each for each in element.children if isinstance(each, str) or stays(each, element)]
    # Libraries keep hidden copies of their labels, to measure them.
    shown = {"", *_words(top)}
    for words in (each for each in lost if each not in shown):
        losses.add(Loss.HIDDEN, f"“{words[:_NAMED_LENGTH]}{'…' if len(words) > _NAMED_LENGTH else ''}”")


def _words(top: Element) -> list[str]:
    texts = (child for each in top.walk() for child in each.children if isinstance(child, str))
    return [" ".join(text.split()) for text in texts if text.strip()]


def _is_not_displayed(element: Element) -> bool:
    attrs = element.attrs
    if element.tag == "input" and attrs.get("type", "").lower() == "hidden":
        return True
    is_closed = "hidden" in attrs or "popover" in attrs or (element.tag == "dialog" and "open" not in attrs)
    displays = [dict(css).get("display", "none") for on, _, css in element.variants if not split_pseudo_element(on)[1]]
    return {dict(element.css).get("display", "none" if is_closed else ""), *displays} == {"none"}


def _may_appear(element: Element) -> bool:
    """Return whether the pointer or another width could show an element that paints nothing now."""
    return any(name in _REVEALING for _, _, css in element.variants for name, _ in css)


def drop_unused_variables(root: Element, also_read: set[str]) -> None:
    """Drop the custom properties that nothing reads. Those of the root are the app's tokens and stay."""
    members = list(root.walk())
    reads: dict[str, set[str]] = {}
    for name, value in declarations_of(members):
        reads.setdefault(name if name.startswith("--") else "", set()).update(variables_in(value))
    conditions = {when for each in members for _, when, _ in each.variants}
    pending = {*also_read, *reads.get("", ()), *(name for when in conditions for name in re.findall(r"--[\w-]+", when))}
    used: set[str] = set()
    while pending:
        used |= pending
        pending = {other for name in pending for other in reads.get(name, ())} - used
    restyle(members[1:], lambda css: tuple(each for each in css if each[0] in used or not each[0].startswith("--")))
