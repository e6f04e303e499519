"""Reshapes the elements of a running page so that the canvas shows what its window showed."""

from __future__ import annotations

import re

from centina_lab.core.markup.allowlist import HTML_TAGS, MATH_TAGS, VOID_TAGS
from centina_lab.core.markup.css_text import Declaration, variables_in
from centina_lab.core.markup.lifting import in_effect
from centina_lab.core.markup.longhands import is_inherited, overlaps
from centina_lab.core.markup.names import default_name
from centina_lab.features.importer.conversion import Parsed
from centina_lab.features.importer.declarations import inline_declarations
from centina_lab.features.importer.dom import Element
from centina_lab.features.importer.flattening import make_plain, references_of
from centina_lab.features.importer.hooks import MarkupReader
from centina_lab.features.importer.sheets import Sheets
from centina_lab.features.importer.trees import Forest
from centina_lab.features.running_apps.snapshot import embedded, pruning, top_layer, windows
from centina_lab.features.running_apps.snapshot.format import Row, Snapshot
from centina_lab.plugins import Call

_KNOWN_TAGS = HTML_TAGS | MATH_TAGS | {"head", "meta", "title", "base", "marquee", "xmp", "listing", "plaintext"}
_GENERATED_ID = re.compile(r".*[\d:«_].*")
_WORDS = re.compile(r"[a-zA-Z][a-zA-Z_-]{2,30}")
_FOCUS_OFFSETS = {"a": "1px", "checkbox": "2px", "radio": "2px"}
_FOCUS_RING = ("outline", "auto 1px -webkit-focus-ring-color")


def _declarations(css: str) -> tuple[Declaration, ...]:
    return tuple((name, value) for name, value, _ in inline_declarations(css) if value)


class SnapshotReader(MarkupReader):
    """Takes part in the import of one snapshot."""

    def __init__(self, call: Call, snapshot: Snapshot, forest: Forest, parsed: Parsed) -> None:
        super().__init__(call)
        self._snapshot, self._forest = snapshot, forest
        self._elements, self._files, self._losses = parsed.elements, parsed.sources, parsed.sheets.losses
        self._read_by_keyframes: set[str] = set()

    async def prepare(self, elements: list[Element], sheets: Sheets) -> None:
        steps = (block for definition in sheets.definitions for _, block in definition.blocks)
        self._read_by_keyframes = {name for block in steps for each in block for name in variables_in(each.value)}

    def flattened(self, root: Element) -> None:
        snapshot, elements, states = self._snapshot, self._elements, self._forest.states
        windows.settle_preferences(elements, dark=snapshot.dark)
        for element, row in zip(elements, snapshot.elements, strict=False):
            self._add_live_styles(element, row)
        target = None if snapshot.target is None else elements[snapshot.target]
        for tree in reversed(snapshot.trees):
            if tree.kind == "frame" and isinstance(tree.children[0], int):
                html = elements[tree.children[0]]
                top_layer.lift(embedded.body_of(html), states)
                embedded.fill_frame(elements[tree.host], html, tree.window, dark=snapshot.dark)
        body = embedded.body_of(root)
        top_layer.lift(target or body, states)
        if target:
            self._keep_only(target, root, body)
        unseen = {each for each, row in zip(elements, snapshot.elements, strict=False) if row.unseen}
        pruning.drop_hidden(target or root, unseen, self._losses)
        for element in root.walk():
            self._settle_tag(element)
        pruning.drop_unused_variables(root, self._read_by_keyframes)

    async def restructure(self, elements: list[Element]) -> None:
        """Store the pictures that exist only in the page now, since cleaning allows no `blob:` address."""
        for attrs in (each.attrs for each in elements):
            for name in attrs.keys() & {"src", "href", "xlink:href"}:
                if attrs[name].startswith("blob:"):
                    attrs[name] = await self._files.kept(attrs[name])

    def _add_live_styles(self, element: Element, row: Row) -> None:
        """Add what the running page knew of an element's look, around the page's own styles."""
        own = top_layer.own_style(row.states)
        if "popover-open" in row.states:
            element.attrs.pop("popover", None)
            if element.tag == "dialog":
                element.attrs["open"] = ""
        if "focus-visible" in row.states and element.tag not in ("html", "body"):
            offset = _FOCUS_OFFSETS.get(element.attrs.get("type", "") if element.tag == "input" else element.tag, "0")
            own += (_FOCUS_RING, ("outline-offset", offset))
        if row.inherited:
            css = in_effect(element.css)
            inheriting = [each for each in css if each[1] in ("inherit", "unset") and is_inherited(each[0])]
            rest = [each for each in css if each not in inheriting]
            element.css = (*inheriting, *_declarations(row.inherited), *rest)
        if own:
            element.css = (*own, *element.css)
        if row.css:
            held = _declarations(row.css)
            element.css = (*element.css, *held)
            element.variants = [
                (on, when, css if "::" in on else [each for each in css if not _is_covered(each[0], held)])
                for on, when, css in element.variants
            ]
        if row.scroll:
            _hold_scroll(element, *row.scroll)
        if row.picture:
            embedded.as_picture(element, row.picture, self._losses)
        if element.tag == "meta" and self._snapshot.dark and "dark" in element.attrs.get("content", ""):
            element.attrs["content"] = "dark"

    def _keep_only(self, target: Element, root: Element, body: Element) -> None:
        """Leave one element in the page, with the drawings that it refers to."""
        top_layer.leave_ancestors(target, top_layer.parents_in(root))
        inside = set(target.walk())
        drawn = {each.attrs["id"]: each for each in root.walk() if each.svg and "id" in each.attrs}
        borrowed: list[Element | str] = []
        pending = list(target.walk())
        while pending:
            for other in (drawn[id] for id in sorted(references_of(pending.pop())) if id in drawn):
                if inside.isdisjoint(other.walk()):
                    borrowed.append(other)
                    pending += other.walk()
                    inside.update(other.walk())
        if borrowed:
            definitions = Element("defs", {}, svg=True, children=borrowed)
            nowhere = (("position", "absolute"), ("width", "0"), ("height", "0"))
            drawing = Element("svg", {}, svg=True, children=[definitions], css=nowhere, name="Definitions")
            target.children.append(definitions if target.svg else drawing)
        windows.settle_window(list(target.walk()), self._snapshot.trees[0].window)
        height, is_stretched = self._snapshot.target_height
        css = dict(target.css)
        has_own_height = css.get("height", "auto") != "auto" or "max-height" in css or target.tag in ("img", "svg")
        if has_own_height or (is_stretched and any(name.startswith("overflow") for name in css)):
            target.css += (("height", f"{height:g}px"), *([("max-height", "none")] if "max-height" in css else []))
        elif is_stretched or "min-height" in css:
            target.css += (("min-height", f"{height:g}px"),)
        root.children, body.children = [body], [target]
        for holder in (root, body):
            holder.css, holder.variants, holder.attrs = (), [], {}

    def _settle_tag(self, element: Element) -> None:
        if element.svg:
            return
        if element.tag in embedded.EMBEDDED:
            embedded.as_box(element)
        elif element.tag in ("video", "audio"):
            element.attrs.pop("src", None)
        elif element.tag in VOID_TAGS:
            element.children = []
        elif element.tag == "slot" and "display" not in dict(element.css):
            element.css = (("display", "contents"), *element.css)
        if element.tag not in _KNOWN_TAGS:
            make_plain(element)
        if not element.name and _GENERATED_ID.fullmatch(element.attrs.get("id", "")):
            classes = element.attrs.get("class", "").split()
            element.name = next(filter(_WORDS.fullmatch, classes), None) or default_name(element.tag)


def _is_covered(name: str, held: tuple[Declaration, ...]) -> bool:
    return any(name == other or (overlaps(name, other) and name.startswith(other)) for other, _ in held)


def _hold_scroll(element: Element, x: float, y: float) -> None:
    """Wrap the content of a scrolled box in a child that the box snaps to."""
    snap = (("scroll-snap-align", "start"), ("scroll-margin", f"{-y:g}px {x:g}px {y:g}px {-x:g}px"))
    element.children = [Element("div", {}, children=element.children, css=snap, name="Scrolled content")]
    element.css += (("scroll-snap-type", "both mandatory"), ("scroll-behavior", "auto"))
