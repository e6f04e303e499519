"""Turns the marks that an import gives to elements whose state others wait for back into `group` and `peer`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from centina_lab.core.markup.conditions import split_pseudo_element
from centina_lab.features.exporter.code.model import Node, Style, Unit

_MARK = "data-group"
_OPEN = ":is([open], :popover-open, :open)"
_NAME = re.compile(rf'\[{_MARK}~="?([\w-]+)')
_WAITING = re.compile(rf'(?::is\()?\[{_MARK}~="?([\w-]+)"?\](:[a-z-]+|\[open\])( ~)? (?:\*\)|&)')


def name_groups(units: list[Unit]) -> None:
    """Change each mark that is only waited for in the usual ways, and that no other mark could be taken for."""
    nodes = [node for unit in units for node in unit.root.walk()]
    if not all(isinstance(node.attrs.get(_MARK, ""), str) for node in nodes):
        return
    kinds: dict[str, set[str]] = {}
    for on in (on for node in nodes for style in _styles(node) for on, _, _ in style.variants):
        waiting = _waiting(on)
        for name in _NAME.findall(on):
            kinds.setdefault(name, set()).add(("peer" if waiting[3] else "group") if waiting else "")
    usual = {name: min(found) for name, found in kinds.items() if len(found) == 1 and "" not in found}
    mistakable = {name for node in nodes for name in _mistakable(node, usual)} if usual else set()
    plain = {name: kind for name, kind in usual.items() if name not in mistakable}
    for node in nodes if plain else ():
        marks = _marks(node)
        node.classes += sorted({plain[name] for name in marks if name in plain})
        if marks:
            node.attrs[_MARK] = " ".join(name for name in marks if name not in plain)
            node.attrs = {name: value for name, value in node.attrs.items() if (name, value) != (_MARK, "")}
        for style in _styles(node):
            style.variants = [(_by_class(on, plain), when, css) for on, when, css in style.variants]


def _styles(node: Node) -> list[Style]:
    return [node.style, *(style for _, style in node.options)]


def _marks(node: Node) -> list[str]:
    return str(node.attrs.get(_MARK, "")).split()


def _waiting(on: str) -> re.Match[str] | None:
    return _WAITING.fullmatch(split_pseudo_element(on)[0].replace(_OPEN, "[open]"))


def _by_class(on: str, plain: dict[str, str]) -> str:
    waiting = _waiting(on)
    if not waiting or waiting[1] not in plain:
        return on
    return f".{plain[waiting[1]]}{waiting[2]}{waiting[3] or ''} &{split_pseudo_element(on)[1]}"


def _mistakable(node: Node, usual: dict[str, str]) -> set[str]:
    """Return the groups that meet in a node, and the peers that meet among its children."""
    inside = _with_components(node.walk()) if _marks(node) or node.call else []
    children = (each for child in node.elements() for each in (child, *([child.call.root] if child.call else [])))
    found = set()
    for kind, nodes in (("group", inside), ("peer", children)):
        names = {name for each in nodes for name in _mentioned(each) if usual.get(name) == kind}
        found |= names if len(names) > 1 else set()
    return found


def _with_components(nodes: Iterable[Node]) -> Iterator[Node]:
    found, seen = list(nodes), set()
    for node in found:
        yield node
        if node.call and node.call not in seen:
            seen.add(node.call)
            found.extend(node.call.root.walk())


def _mentioned(node: Node) -> list[str]:
    waited_for = (name for style in _styles(node) for on, _, _ in style.variants for name in _NAME.findall(on))
    return [*_marks(node), *waited_for]
