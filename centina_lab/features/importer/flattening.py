"""Makes one tree of a page and its shadow roots, as a browser does to draw it. Call it after the cascade."""

from __future__ import annotations

from collections import defaultdict
from urllib.parse import unquote

from centina_lab.core.markup.conditions import split_pseudo_element
from centina_lab.core.markup.css_text import Declaration, urls_in
from centina_lab.core.markup.element_ids import renamed
from centina_lab.core.markup.lifting import in_effect
from centina_lab.core.markup.longhands import is_inherited, overlaps
from centina_lab.features.importer.dom import Element
from centina_lab.features.importer.trees import Forest

_WIRING = ("slot", "part", "exportparts")


def flatten(forest: Forest) -> None:
    """Put each shadow root's content into its host, and the host's own children into their slots."""
    members = [tree.members() for tree in forest.trees]
    _separate_ids(members)
    slots: set[Element] = set()
    filled: defaultdict[Element, list[Element | str]] = defaultdict(list)
    shadows = [(tree, own) for tree, own in zip(forest.trees, members, strict=True) if tree.kind == "shadow"]
    for tree, own in shadows:
        own_slots = [each for each in own if each.tag == "slot"]
        slots.update(own_slots)
        by_name = {slot.attrs.get("name", ""): slot for slot in reversed(own_slots)}
        for child in tree.host.children if tree.host else ():
            if slot := by_name.get("" if isinstance(child, str) else child.attrs.get("slot", "")):
                filled[slot].append(child)
    for slot, content in filled.items():
        slot.children = content
    for tree, _ in shadows:
        if tree.host:
            tree.host.children = tree.children
            if "-" in tree.host.tag:
                make_plain(tree.host)
    for tree in forest.trees:
        # Children first, since a slot may fill another.
        for element in reversed(tree.members() if tree.kind != "shadow" else []):
            if not slots.isdisjoint(element.elements()):
                element.children = [each for child in element.children for each in _in_place_of(child, slots)]
            for name in _WIRING:
                element.attrs.pop(name, None)


def make_plain(element: Element) -> None:
    """Turn a custom element into a `div` or a `span` that has its name."""
    display = dict(element.css).get("display", "inline")
    element.name = element.name or element.tag
    element.tag = "span" if display.startswith(("inline", "contents")) else "div"


def _in_place_of(child: Element | str, slots: set[Element]) -> list[Element | str]:
    """Return what stands for a child. A slot stays only if it gives its content a box or a style."""
    if isinstance(child, str) or child not in slots:
        return [child]
    child.name = f"{child.attrs.pop('name', '')} slot".strip().capitalize()
    if not any(name == "display" for name, _ in child.css):
        child.css = (("display", "none" if "hidden" in child.attrs else "contents"), *child.css)
    make_plain(child)
    changing = {name for _, _, css in child.variants for name, _ in css}
    if dict(child.css)["display"] != "contents" or changing & {"display", "content"}:
        return [child]
    css = tuple(each for each in child.css if _is_handed_down(each[0]) and each[1] != "inherit")
    own = ((on, when, block) for on, when, block in child.variants if not split_pseudo_element(on)[1])
    variants = [(on, when, [each for each in block if _is_handed_down(each[0])]) for on, when, block in own]
    variants = [variant for variant in variants if variant[2]]
    has_words = any(isinstance(each, str) and each.strip() for each in child.children)
    if not (css or variants) or not (has_words or child.elements()):
        for each in child.elements():
            pass_over(each, child)
        return child.children
    if not child.elements():
        # Words need a box of their own to be picked and measured.
        child.css, child.variants = css, variants
    return [child]


def pass_over(element: Element, parent: Element) -> None:
    """Write out what an element takes from a parent with `inherit`, before it leaves that parent."""
    if not any(value == "inherit" for _, value in element.css):
        return
    css: list[Declaration] = []
    for name, value in in_effect(element.css):
        if value != "inherit" or _is_handed_down(name):
            css.append((name, value))
        else:
            css += [each for each in in_effect(parent.css) if overlaps(name, each[0])] or [(name, "initial")]
    element.css = tuple(css)


def _is_handed_down(name: str) -> bool:
    return is_inherited(name) or name == "visibility"


def references_of(element: Element) -> set[str]:
    """Return the ids of the elements that an element is drawn with."""
    blocks = (element.css, *(css for _, _, css in element.variants))
    values = [value for css in blocks for _, value in css if "url(" in value]
    addresses = []
    if element.svg:
        values += element.attrs.values()
        addresses = [element.attrs.get(name, "") for name in ("href", "xlink:href")]
    addresses += [address for value in values for address in urls_in(value)]
    return {unquote(address[1:]) for address in addresses if address.startswith("#")}


def _separate_ids(trees: list[list[Element]]) -> None:
    """Rename the ids in drawings that an earlier tree has too. Each tree's references mean its own."""
    taken: set[str] = set()
    for number, members in enumerate(trees):
        drawn = {each.attrs["id"] for each in members if each.svg and "id" in each.attrs}
        names = {id: f"{id}-in-{number}" for id in drawn & taken}
        taken.update(each.attrs["id"] for each in members if "id" in each.attrs)
        for element in members if names else ():
            if element.svg and element.attrs.get("id") in names:
                element.attrs["id"] = names[element.attrs["id"]]
            if not references_of(element).isdisjoint(names):
                _follow(element, names)


def _follow(element: Element, names: dict[str, str]) -> None:
    for name, value in element.attrs.items():
        if name != "id":
            element.attrs[name] = renamed(value, names, name.removeprefix("xlink:"))
    element.css = tuple((name, renamed(value, names)) for name, value in element.css)
    element.variants = [
        (on, when, [(name, renamed(value, names)) for name, value in css]) for on, when, css in element.variants
    ]
