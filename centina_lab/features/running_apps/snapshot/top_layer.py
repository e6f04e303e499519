"""Lifts open dialogs and popovers over the rest of a page, with their backdrops."""

from __future__ import annotations

from collections.abc import Sequence

from centina_lab.core.markup.conditions import split_pseudo_element
from centina_lab.core.markup.css_text import Declaration
from centina_lab.features.importer.dom import Element
from centina_lab.features.importer.flattening import pass_over

_ON_TOP = ("z-index", "2147483647")
_ROOM = "calc(100% - 6px - 2em)"
_MODAL = (("position", "fixed"), ("top", "0"), ("bottom", "0"), ("max-width", _ROOM), ("max-height", _ROOM))
_POPOVER = (
    *(("position", "fixed"), ("inset", "0"), ("width", "fit-content"), ("height", "fit-content"), ("margin", "auto")),
    *(("border", "solid"), ("padding", "0.25em"), ("color", "CanvasText"), ("background-color", "Canvas")),
)


def own_style(states: Sequence[str]) -> tuple[Declaration, ...]:
    """Return what the browser's own sheet gives an element in the top layer."""
    if "modal" in states:
        return *_MODAL, ("overflow", "auto")
    return (*_POPOVER, ("overflow", "auto")) if "popover-open" in states else ()


def parents_in(top: Element) -> dict[Element, Element]:
    """Return the parent of each element below `top`."""
    return {child: parent for parent in top.walk() for child in parent.elements()}


def leave_ancestors(element: Element, parents: dict[Element, Element]) -> None:
    """Write out what an element takes from its ancestors with `inherit`."""
    ancestor = element
    while ancestor in parents:
        ancestor = parents[ancestor]
        pass_over(element, ancestor)


def lift(holder: Element, states: dict[Element, list[str]]) -> None:
    """Move what is in the top layer to the end of `holder`, where no ancestor clips, moves or covers it."""
    parents = parents_in(holder)
    found = [each for each in holder.walk() if each in parents and own_style(states.get(each, ()))]
    for element in found:
        leave_ancestors(element, parents)
    for element in sorted(found, key=lambda each: "modal" not in states[each]):
        parents[element].children.remove(element)
        backdrop = _backdrop(element, modal="modal" in states.pop(element))
        if dict(element.css).get("position") not in ("fixed", "absolute"):
            element.css += (("position", "absolute"),)
        element.css += (_ON_TOP,)
        holder.children += [backdrop, element] if backdrop else [element]


def _backdrop(element: Element, *, modal: bool) -> Element | None:
    """Make an element of `::backdrop`, which only the real top layer has."""
    own = [variant for variant in element.variants if split_pseudo_element(variant[0])[1] == "::backdrop"]
    element.variants = [variant for variant in element.variants if variant not in own]
    css = [each for on, when, block in own if on == "::backdrop" and not when for each in block]
    if not modal and not any(name.startswith(("background", "backdrop")) for name, _ in css):
        return None
    usual = [("position", "fixed"), ("inset", "0"), *([("background", "rgba(0, 0, 0, 0.1)")] if modal else [])]
    variables = [each for each in element.css if each[0].startswith("--")]
    variants = [("", when, block) for on, when, block in own if on == "::backdrop" and when]
    return Element("div", {}, css=(*variables, *usual, *css, _ON_TOP), variants=variants, name="Backdrop")
