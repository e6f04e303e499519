"""Turns the trees that the mapping gives into the nodes of a description."""

from __future__ import annotations

import re
import zlib

from centina_lab.core.markup.allowlist import INLINE_TAGS
from centina_lab.core.markup.css_text import Declaration, urls_in, with_urls
from centina_lab.core.markup.longhands import overlaps
from centina_lab.core.markup.sheet import Variants
from centina_lab.core.markup.style_css import css_of_style
from centina_lab.core.model import instances, props
from centina_lab.core.model.document import Records
from centina_lab.core.model.records import Record
from centina_lab.core.model.shared_styles import is_style, sort_of, style_name
from centina_lab.core.model.variables import css_name
from centina_lab.features.exporter.code import names
from centina_lab.features.exporter.code.mains import prop_names, source_of
from centina_lab.features.exporter.code.model import PICTURE, Node, Spacing, Style
from centina_lab.features.exporter.code.writers.attributes import FLAGS
from centina_lab.features.exporter.styles import slug
from centina_lab.features.exporter.tree import Element

_CLASS_PREFIXES = {"text": "type", "effect": "effect"}
_CLEAR = re.compile(r"#00000000\b")
_FLEX_PARTS = ("flex-grow", "flex-shrink", "flex-basis")
_FLEX_WORDS = {"0 0 auto": "none", "1 1 auto": "auto"}


class NamedStyles:
    """The shared styles of a project. Each becomes a class of the token sheet."""

    def __init__(self, used: list[Record]) -> None:
        self.css: dict[str, list[Declaration]] = {}
        """What each class sets."""
        self._parts: dict[str, tuple[str, str]] = {}
        self._whole: dict[str, list[str]] = {}
        for style in filter(is_style, used):
            sort = style["sharedStyle"]
            name = names.unused(f"{_CLASS_PREFIXES[sort]}-{slug(style_name(style), 48) or 'style'}", self.css, "-")
            # An element has no effect of its own to take back, but it may have a font.
            self.css[name] = css_of_style(style, whole=sort == "text")
            self._whole[name] = list(sort_of(style).parts.values())
            for part, value in css_of_style(style, whole=True):
                self._parts[f"var({css_name(style['name'])}--{part})"] = (name, value)

    def apply(self, node: Node) -> None:
        """Give a node the class of each style that it has. In a state or at a breakpoint, the values stand instead."""
        css = node.style.css
        for name in dict.fromkeys(self._parts[value][0] for _, value in css if value in self._parts):
            if all(any(overlaps(part, own) for own, _ in css) for part in self._whole[name]):
                node.text_styles.append(name)
                css = [each for each in css if self._parts.get(each[1], ("",))[0] != name]
        own = {name for name, _ in css}
        given = {each for name in node.text_styles for each in self.css[name] if each[0] not in own}
        # What no state or breakpoint changes needs no mention in one.
        spelt = [(on, when, self._spelt_out(each)) for on, when, each in node.style.variants]
        changed = {each[0] for _, _, block in spelt for each in block if each not in given}
        variants = [(on, when, [each for each in block if each[0] in changed]) for on, when, block in spelt]
        node.style = Style(self._spelt_out(css), variants)

    def _spelt_out(self, css: list[Declaration]) -> list[Declaration]:
        return [(name, self._parts[value][1] if value in self._parts else value) for name, value in css]


def read(element: Element, records: Records, styles: NamedStyles, *, has_components: bool) -> Node:
    """Return the node for an element, with all that is in it."""
    return _Reader(records, styles, has_components).node(element, Spacing(), "")


class _Reader:
    def __init__(self, records: Records, styles: NamedStyles, has_components: bool) -> None:
        self.records, self.styles, self.has_components = records, styles, has_components

    def node(self, element: Element, around: Spacing, id_suffix: str) -> Node:
        record = self.records[element.node] if element.node else {}
        node = Node(element.tag, name=element.name, layer=element.node or "", shown=element.displays is None)
        element.show()
        node.style = Style(_plainly(element.css), _in_effect(element.variants))
        node.attrs = {name: True if name in FLAGS else value for name, value in element.attrs.items()}
        node.spacing = _spacing(element, around)
        self.styles.apply(node)
        if element.main and self.has_components:
            self._read_instance(node, record, element.main)
            id_suffix = self._suffix_of_ids(node.layer)
        if id_suffix:
            _drop_suffix(node, id_suffix)
        if element.node:
            self._read_layer(node, around, element.is_bare_slot)
        node.children = [
            each if isinstance(each, str) else self.node(each, node.spacing, id_suffix) for each in element.children
        ]
        return node

    def _read_instance(self, node: Node, record: Record, main: str) -> None:
        definition = self.records[main]
        values = props.shown_on_canvas(record) if main == node.layer else props.values_of(definition, record)
        spelt = prop_names(self.records, main)
        node.main = main
        node.given = {
            spelt[prop["name"]]: props.plain(values[prop["name"]])
            for prop in props.props_of(definition)
            if prop["type"] != "swap"
        }

    def _read_layer(self, node: Node, around: Spacing, is_bare_slot: bool) -> None:
        source = source_of(self.records, node.layer)
        instance = node.layer.rpartition("~")[0]
        inside = self.records.children(node.layer)
        node.is_filled = bool(instance and inside) and not instances.is_layer_of(inside[0], instance)
        if is_bare_slot:
            node.tag, node.style = "", Style()
            node.spacing = Spacing(trims=around.spaceless, spaceless=around.spaceless, collapses=around.collapses)
        if "style.fills" in props.bindings_of(source) and self.has_components:
            _take_picture(node)

    def _suffix_of_ids(self, instance: str) -> str:
        """On the canvas, each instance has ids of its own for its gradients. In code they share them, if they can."""
        root = instance.partition("~")[0]
        changed = (f"{root}~{path}" for path, _, _ in instances.overrides_of(self.records[root]))
        if any((self.records.get(each) or {}).get("type") == "svg" for each in changed):
            return ""
        return f"-{zlib.crc32(instance.encode()):08x}"


def _spacing(element: Element, around: Spacing) -> Spacing:
    flow = element.flow()
    css = dict(element.css)
    changes = {name for on, _, each in element.variants if "::" not in on for name, _ in each}
    is_taken_out = css.get("position") in ("absolute", "fixed") and "position" not in changes
    collapses = around.collapses if flow.preserves is None else not flow.preserves
    # A flex or grid item is a block, whatever its own display.
    is_item = around.spaceless and element.tag in INLINE_TAGS and not element.main and css.get("display") != "contents"
    trims = flow.trims or (is_item and not any("::" in on for on, _, _ in element.variants))
    return Spacing(flow.block, is_taken_out, trims, flow.spaceless, collapses)


def _in_effect(variants: Variants) -> Variants:
    """Drop each declaration that a later variant for the same state and condition has again."""
    kept: Variants = []
    later: set[tuple[str, str, str]] = set()
    for on, when, css in reversed(variants):
        own = [each for each in _plainly(css) if (on, when, each[0]) not in later]
        later |= {(on, when, name) for name, _ in own}
        kept += [(on, when, own)] * bool(own)
    return kept[::-1]


def _plainly(css: list[Declaration]) -> list[Declaration]:
    """Spell as people do what a design stores in another form."""
    block = {name: _CLEAR.sub("transparent", value) if '"' not in value else value for name, value in css}
    parts = [block.get(name, "") for name in _FLEX_PARTS]
    if not all(parts) or "flex" in block:
        return list(block.items())
    flex = _FLEX_WORDS.get(" ".join(parts)) or " ".join(parts).removesuffix(" 1 0%")
    return list(dict(("flex", flex) if name in _FLEX_PARTS else (name, value) for name, value in block.items()).items())


def _drop_suffix(node: Node, suffix: str) -> None:
    node.attrs = {
        name: each.replace(suffix, "") if isinstance(each, str) else each for name, each in node.attrs.items()
    }
    node.style.css = [(name, value.replace(suffix, "")) for name, value in node.style.css]


def _take_picture(node: Node) -> None:
    """Move a background picture that a prop gives out of the style, which then only says how it fits."""
    for index, (name, value) in enumerate(node.style.css):
        if name == "background" and len(addresses := urls_in(value)) == 1 and "gradient(" not in value:
            node.attrs[PICTURE] = addresses[0]
            node.style.css[index] = (name, re.sub(r"url\(\)", "none", with_urls(value, lambda address: "")))
