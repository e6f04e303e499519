"""The tree that every export is printed from. It holds what the mapping gives, and nothing of any one language."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from centina_lab.core.editing.structure import name_for_text
from centina_lab.core.markup import mapping
from centina_lab.core.markup.allowlist import VOID_TAGS
from centina_lab.core.markup.css_text import Declaration
from centina_lab.core.markup.flow import Flow, flow_of_element
from centina_lab.core.markup.longhands import is_inherited
from centina_lab.core.markup.mixed_content import MixedContent
from centina_lab.core.markup.mode_inheritance import Inherited, ModeInheritance
from centina_lab.core.markup.names import default_name
from centina_lab.core.markup.sheet import Variants
from centina_lab.core.model.records import FROM_PROP, Record
from centina_lab.core.model.scene import Scene
from centina_lab.core.model.slots import is_bare_slot
from centina_lab.features.exporter.hooks import exported_attributes


@dataclass(eq=False)
class Element(MixedContent):
    """An element of exported code."""

    tag: str
    attrs: dict[str, str] = field(default_factory=dict)
    css: list[Declaration] = field(default_factory=list)
    variants: Variants = field(default_factory=list)
    children: list[Element | str] = field(default_factory=list)
    node: str | None = None
    """The node that it stands for; `None` for a run of text and for a box that the export added."""
    name: str = ""
    """The layer's name, if that says more than its tag and its words do."""
    main: str | None = None
    """The component that it is, or is an instance of."""
    is_bare_slot: bool = False
    """It is a slot that adds nothing to its content, which can stand in its place."""
    displays: Variants | None = None
    """For a hidden layer, the values of `display` that it has when it shows."""

    def content(self) -> list[Element | str]:
        """Return its children, with what is in a bare slot in the place of that."""
        inside = (
            each.content() if isinstance(each, Element) and each.is_bare_slot else [each] for each in self.children
        )
        return _joined([each for part in inside for each in part])

    def hide(self) -> None:
        """Make it take no room, in any variant."""
        blocks = [("", "", self.css), *self.variants]
        self.displays = [(on, when, [each]) for on, when, css in blocks for each in css if each[0] == "display"]
        self.css = distinct([*self.css, ("display", "none")])
        shown = ((on, when, [each for each in css if each[0] != "display"]) for on, when, css in self.variants)
        self.variants = [variant for variant in shown if variant[2]]

    def show(self) -> None:
        """Undo `hide`, if it is hidden."""
        if self.displays is not None:
            own = [each for on, when, css in self.displays if not on and not when for each in css]
            self.css = [*own, *(each for each in self.css if each[0] != "display")]
            self.variants += [each for each in self.displays if each[0] or each[1]]
            self.displays = None

    def declarations(self) -> list[Declaration]:
        """Return its own declarations and those of its variants."""
        return [*self.css, *(each for _, _, css in self.variants for each in css)]

    def flow(self) -> Flow:
        """Return how it takes part in lines of text."""
        return flow_of_element(self.tag, "hidden" in self.attrs, self.css, self.variants)

    def change_values(self, change: Callable[[str], str]) -> None:
        """Pass each of its CSS values through `change`."""
        self.css = [(name, change(value)) for name, value in self.css]
        self.variants = [(on, when, [(name, change(value)) for name, value in css]) for on, when, css in self.variants]


def build(scene: Scene, id: str) -> Element:
    """Build the tree of a node, without its place in its parent. It shows even if the node is hidden."""
    return _element(scene, id, "page")


def own_style(record: Record, flow: str) -> tuple[list[Declaration], Variants]:
    """Return a node's CSS and its variants, as exported code has them."""
    return distinct(mapping.declarations(record, flow)), mapping.variants_of(record, exported=True)


def distinct(css: Iterable[Declaration]) -> list[Declaration]:
    """Return the last declaration of each property, in order."""
    last: dict[str, str] = {}
    for name, value in css:
        last.pop(name, None)
        last[name] = value
    return list(last.items())


def _element(scene: Scene, id: str, flow: str) -> Element:
    record = scene.records[id]
    element = Element(mapping.tag_of(record), mapping.attributes(record), *own_style(record, flow), node=id)
    element.name = _chosen_name(record, element)
    if "modes" in record and flow != "page":
        _repeat_inherited(element, ModeInheritance(scene.records).to_repeat(id))
    for attributes_of in exported_attributes:
        element.attrs.update(attributes_of(record))
    main = id if "componentKey" in record else record.get("component")
    if main and main in scene.records:
        element.main = main
    if "visible" in record and flow != "page":
        element.hide()
    source = scene.records.get(id.rpartition("~")[2]) or {}
    if flow != "page" and is_bare_slot(source) and not (element.attrs or element.variants or "visible" in record):
        element.is_bare_slot = not any(is_inherited(name) for name, _ in element.css)
    if element.tag in VOID_TAGS:
        return element
    if record["type"] == "text":
        element.children = _content(record)
        return element
    inner = mapping.flow_of(record)
    ids = scene.records.children(id)
    keeps_spans = len(ids) == 1 or element.flow().may_itemise
    for child_id in ids:
        if "spaceBefore" in scene.records[child_id]:
            element.children.append(" ")
        child = _element(scene, child_id, inner)
        is_loose_text = scene.records[child_id]["type"] == "text" and _is_bare_span(child) and not keeps_spans
        is_bound = f"{FROM_PROP}text" in (scene.records.get(child_id.rpartition("~")[2]) or ())
        element.children += child.children if is_loose_text and not is_bound else [child]
    if "spaceAtEnd" in record:
        element.children.append(" ")
    element.children = _joined(element.children)
    return element


def _repeat_inherited(element: Element, inherited: list[Inherited]) -> None:
    """Declare again what an element inherits, so that its variables are filled in with the element's own mode."""
    element.css = distinct([*element.css, *((name, value) for when, name, value in inherited if not when)])
    element.variants = [*(("", when, [(name, value)]) for when, name, value in inherited if when), *element.variants]


def _is_bare_span(element: Element) -> bool:
    return element.tag == "span" and not (
        element.attrs or element.css or element.variants or element.name or element.main
    )


def _content(holder: Mapping[str, Any]) -> list[Element | str]:
    if not holder.get("runs"):
        return _joined([holder.get("text") or ""])
    content: list[Element | str] = []
    for run in holder["runs"]:
        if tag := mapping.tag_of_run(run):
            attrs = mapping.allowed_attributes(tag, run.get("attrs") or {})
            css = mapping.allowed_declarations(run.get("css") or {})
            inner = [] if tag in VOID_TAGS else _content(run)
            content.append(Element(tag, attrs, css, mapping.variants_of(run), inner))
        else:
            content += _content(run)
    return _joined(content)


def _joined(children: list[Element | str]) -> list[Element | str]:
    joined: list[Element | str] = []
    for child in children:
        if isinstance(child, str) and joined and isinstance(joined[-1], str):
            joined[-1] += child
        elif child:
            joined.append(child)
    return joined


def _chosen_name(record: Record, element: Element) -> str:
    """Return the layer's name, or nothing if it is one that an import would give it anyway."""
    name: str = record.get("name", "")
    labels = (record.get("text", ""), element.attrs.get("alt", ""), element.attrs.get("aria-label", ""))
    guessed = name in (default_name(element.tag), element.tag, "Text", *map(name_for_text, labels))
    return "" if guessed else name
