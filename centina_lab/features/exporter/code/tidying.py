"""Takes out of a unit what a person would not have written, and points its links at the routes."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from centina_lab.features.exporter.code.model import Node, Ref, Style, Unit
from centina_lab.features.exporter.code.names import route_name
from centina_lab.features.exporter.tree import distinct


def tidy(unit: Unit) -> None:
    """Remove the spans that only hold words, and turn layers that are always hidden into a style."""
    for node in reversed(list(unit.root.walk())):
        if node.shown is False and not node.is_bare():
            shown = (
                (on, when, [each for each in css if each[0] != "display"]) for on, when, css in node.style.variants
            )
            node.style = Style(distinct([*node.style.css, ("display", "none")]), [each for each in shown if each[2]])
            node.shown = True
            node.spacing = node.spacing._replace(block=False, unplaced=True)
        if not node.call:
            node.children = _unwrapped(node)
    _pass_on_disabled(unit)


def _unwrapped(parent: Node) -> list[Node | str]:
    children: list[Node | str] = []
    has_neighbours = sum(_holds_words(each) for each in parent.children) > 1
    for child in parent.children:
        inside: list[Node | str] = [child]
        if isinstance(child, Node) and child.shown is False:
            continue
        if isinstance(child, Node):
            # Among flex items, words that stand side by side would become one item.
            if _is_plain_span(child) and not has_neighbours and (parent.spacing.spaceless or len(parent.children) == 1):
                child = replace(child, tag="", spacing=parent.spacing._replace(block=False))
            is_only_content = child.is_bare() and not child.slot and child.content is None and child.shown is True
            inside = child.children if is_only_content else [child]
        for each in inside:
            if isinstance(each, str) and children and isinstance(children[-1], str):
                children[-1] += each
            else:
                children.append(each)
    return children


def _holds_words(child: Node | str) -> bool:
    return bool(child.strip()) if isinstance(child, str) else child.is_bare() or _is_plain_span(child)


def _is_plain_span(node: Node) -> bool:
    is_plain = not (node.attrs or node.style or node.options or node.classes or node.text_styles or node.elements())
    return node.tag == "span" and is_plain and node.shown is True and not node.slot


def _pass_on_disabled(unit: Unit) -> None:
    """A prop hides the attribute of its name from callers, so a control is given it."""
    prop = unit.prop("disabled")
    if prop and prop.kind == "switch" and unit.root.tag == "button":
        unit.root.attrs.setdefault("disabled", Ref(prop.name))


def link_screens(root: Node, addresses: Mapping[str, str]) -> None:
    """Point each link such as `#Settings` at the screen of that name, unless an element has that id."""
    ids = {node.attrs.get("id") for node in root.walk()}
    for node in root.walk():
        href = node.attrs.get("href")
        if node.tag == "a" and isinstance(href, str) and href[:1] == "#" and href[1:] not in (*ids, ""):
            node.attrs["href"] = addresses.get(route_name(href.replace("%20", " ")), href)
