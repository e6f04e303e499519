"""Reads what a component's markup says of props and slots: `data-prop`, `data-prop-*`, `data-if` and `<slot>`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from centina_lab.core.components.binding import field_for
from centina_lab.core.components.prop_editing import NAME_TAKEN, check_name
from centina_lab.core.components.values import find_binding, find_prop
from centina_lab.core.model.props import Binding, parse_binding
from centina_lab.core.model.records import PROPS
from centina_lab.core.model.slots import DEFAULT_SLOT
from centina_lab.features.importer.dom import Element
from centina_lab.plugins import Record, ToolError

_CONTENT = "data-prop"
_ATTRIBUTE = "data-prop-"
_CONDITION = "data-if"
_SLOT_NAME = "slot-name"


def written_bindings(element: Element, *, is_instance: bool) -> Iterator[tuple[str, str, Binding]]:
    """Each attribute that names a prop, with the field that it binds. The field of `data-prop` is empty."""
    for attribute, text in element.attrs.items():
        if attribute == _CONTENT:
            yield attribute, "", parse_binding(text)
        elif attribute == _CONDITION:
            yield attribute, "visible", parse_binding(text)
        elif attribute.startswith(_ATTRIBUTE):
            group = PROPS if is_instance else "attrs."
            yield attribute, group + attribute.removeprefix(_ATTRIBUTE), parse_binding(text)


def take_bindings(element: Element, main: Record, *, is_instance: bool) -> dict[str, Binding]:
    """Check an element's bindings against a main's props, and take their attributes off it."""
    bindings = {}
    for attribute, field, written in list(written_bindings(element, is_instance=is_instance)):
        del element.attrs[attribute]
        binding = find_binding(main, written, "html")
        if not field:
            prop = find_prop(main, binding.prop, "html")
            layer = {"type": "image" if element.tag == "img" else "text", "tag": element.tag}
            field = "text" if prop["type"] == "switch" else field_for(layer, prop)
            element.attrs.setdefault("layer-name", binding.prop)
        bindings[field] = binding
    return bindings


def is_slot(element: Element) -> bool:
    """Whether an element takes content."""
    return not element.svg and (element.tag == "slot" or _SLOT_NAME in element.attrs)


def move_slot_inside(element: Element) -> Element:
    """Replace an element's `slot-name` by a `<slot>` around its children, and give that."""
    slot = Element("slot", {"name": element.attrs.pop(_SLOT_NAME)}, children=element.children)
    element.children = [slot]
    return slot


def check_slots(root: Element) -> None:
    """Refuse a bad or a repeated name of a slot."""
    seen = set()
    for name in map(_name_of, filter(is_slot, root.walk())):
        check_name(name, "slot", "html")
        if name in seen:
            raise ToolError(NAME_TAKEN(noun="slot", name=name), path="html")
        seen.add(name)


def _name_of(slot: Element) -> str:
    return slot.attrs.get("name" if slot.tag == "slot" else _SLOT_NAME, "").strip() or DEFAULT_SLOT


def mark_slots(root: Element, plain: set[Element]) -> None:
    """Make each slot a box that says so.

    A `<slot>` in `plain` that is all of its parent's content makes the parent the slot, which is easier to drop into.
    """
    for parent in list(root.walk()):
        content = [each for each in parent.children if not isinstance(each, str) or each.strip()]
        for slot in filter(is_slot, parent.elements()):
            marks: dict[str, Any] = {"type": "box", "slot": _name_of(slot)}
            is_free = parent is not root and "slot" not in (parent.fields or ()) and parent.tag.isalnum()
            if content == [slot] and slot in plain and is_free and "is" not in parent.attrs and not parent.svg:
                parent.children = slot.children
                slot = parent
            elif slot.tag == "slot":
                slot.attrs.pop("name", None)
                slot.tag = "span"
                slot.css = (("display", "contents"), *slot.css)
                if parent.tag in ("tr", "thead", "tbody", "tfoot"):
                    # Cells take their alignment from their row, and the slot must not come between.
                    slot.css = (("vertical-align", "inherit"), *slot.css)
            slot.attrs.pop(_SLOT_NAME, None)
            slot.attrs.setdefault("layer-name", "Content" if marks["slot"] == DEFAULT_SLOT else marks["slot"])
            slot.fields = {**(slot.fields or {}), **marks}
