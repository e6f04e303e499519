"""Turns elements into node records. Text and the inline elements within it become one text node."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any

from centina_lab.core.editing.structure import name_for_text
from centina_lab.core.markup.allowlist import INLINE_TAGS, SVG_TEXT_TAGS
from centina_lab.core.markup.css_text import Declaration
from centina_lab.core.markup.editing import plain_text
from centina_lab.core.markup.flow import Flow, flow_of_element
from centina_lab.core.markup.lifting import Context, in_effect, lift
from centina_lab.core.markup.names import default_name
from centina_lab.core.markup.sheet import Variants
from centina_lab.core.model.kinds import NODE_TYPES
from centina_lab.core.model.order import key_at
from centina_lab.core.model.records import Record, new_id
from centina_lab.features.importer.cleaning import OWN_ATTRIBUTES
from centina_lab.features.importer.dom import Element
from centina_lab.features.importer.losses import Loss, Losses

Content = list[Element | str]

_SPACE = " \t\n\r\f"
_SPACES = re.compile(rf"[{_SPACE}]+")
_UNSEEN_BREAK = re.compile(rf"(?<=\u200b)[ \t]*\n[{_SPACE}]*|[ \t]*\n[{_SPACE}]*(?=\u200b)")
_ALWAYS_TEXT = frozenset({"textarea", "option", "text", "title", "desc"})
_PROSE = frozenset({"p", "h1", "h2", "h3", "h4", "h5", "h6", "pre", "ruby"})
_REPLACED = frozenset({"img", "svg", "video", "canvas", "input", "select", "textarea", "button", "table"})
_PRESTYLED = frozenset(
    {"button", "input", "select", "textarea", "option", "mark", "dialog", "hr", "fieldset", "progress", "meter"}
    | {"table", "thead", "tbody", "tfoot", "tr", "td", "th", "col", "colgroup"}
)
_PLAIN_CLASS = re.compile(r"[a-zA-Z][a-zA-Z_-]{2,30}")
_key_at = lru_cache(maxsize=4096)(key_at)


class Nodes:
    """Collects the records of one import, parents first."""

    def __init__(self, context: Context, losses: Losses, *, class_names: bool) -> None:
        self.records: dict[str, Record] = {}
        self.named: dict[str, str] = {}
        """The name of each node whose markup gave it one."""
        self.elements: dict[str, Element] = {}
        """The element that each node was made of."""
        self._context = context
        self._losses = losses
        self._class_names = class_names
        self._styles: dict[tuple[Any, ...], Record] = {}
        self._flows: dict[tuple[Any, ...], Flow] = {}
        self._media_types = {each.tag: each.name for each in NODE_TYPES.values() if each.media}
        """The type of node for each element that shows a file."""

    def add_children(self, parent: str, holder: Element, preserves: bool = False) -> list[str]:
        """Add a node for each child of `holder`, and return their ids.

        `preserves` says that white space shows as written.
        """
        flow = self._flow(holder)
        has_text = str in map(type, holder.children) or any(child.tag == "br" for child in holder.elements())
        items: Sequence[Element | Content] = self._items(holder, flow, preserves) if has_text else holder.elements()
        ids: list[str] = []
        space = False
        for index, item in enumerate(items):
            if isinstance(item, Element):
                ids.append(self._add(item, [parent, _key_at(len(ids))], preserves, space))
                space = False
                continue
            opens = self._ends_line(items[index - 1] if index > 0 else None, flow)
            closes = self._ends_line(items[index + 1] if index + 1 < len(items) else None, flow)
            if not _is_blank(item) or (preserves and not flow.spaceless):
                id = new_id()
                place = [parent, _key_at(len(ids))]
                ids.append(id)
                record = {"kind": "node", "type": "text", "place": place, "tag": "span"}
                self.records[id] = record | self._text(item, preserves, opens, closes)
                self.records[id]["name"] = name_for_text(self.records[id]["text"])
            elif not (opens or closes):
                space = True
        if space and parent in self.records:
            self.records[parent]["spaceAtEnd"] = True
        return ids

    def _items(self, holder: Element, flow: Flow, preserves: bool) -> list[Element | Content]:
        """Return the children that are nodes of their own, and between them the stretches of text."""
        items: list[Element | Content] = []
        for is_text, group in groupby(holder.children, lambda child: self._is_run(child, flow.may_itemise)):
            content = list(group)
            if is_text and any(isinstance(each, str) and each.strip(_SPACE) for each in content):
                if not holder.svg or holder.tag == "foreignObject":
                    items.append(content)
            else:
                items += [each if isinstance(each, Element) else [each] for each in content]
        return items

    def _ends_line(self, neighbour: Element | Content | None, holder: Flow) -> bool:
        if neighbour is None or holder.spaceless:
            return holder.trims or holder.spaceless
        return isinstance(neighbour, Element) and self._flow(neighbour).block

    def _add(self, element: Element, place: list[str], preserves: bool, space: bool) -> str:
        tag = element.tag
        flow = self._flow(element)
        preserves = preserves if flow.preserves is None else flow.preserves
        given_type = (element.fields or {}).get("type")
        is_text = given_type == "text" if given_type else self._is_text(element, flow, preserves)
        if is_text:
            kind = "text"
        elif element.svg:
            kind = "svg"
        else:
            kind = self._media_types.get(tag, "box")
        record: Record = {"kind": "node", "type": kind, "name": "", "place": place, "tag": tag}
        id = new_id()
        self.records[id] = record
        self.elements[id] = element
        if space:
            record["spaceBefore"] = True
        for name, value in element.attrs.items():
            if name not in OWN_ATTRIBUTES:
                record[f"attrs.{name}"] = value
        if element.source:
            record["source"] = element.source
        record |= self._style(element)
        if is_text:
            record |= self._text(element.children, preserves, flow.trims, flow.trims)
        record["name"] = self._name(element, record)
        if element.fields:
            record |= element.fields
        if name := element.attrs.get("layer-name", "").strip():
            record["name"] = self.named[id] = name
        if kind in ("box", "svg") and element.children:
            self.add_children(id, element, preserves)
        return id

    def _name(self, element: Element, record: Record) -> str:
        if record["type"] == "text" and record["text"].strip():
            return name_for_text(record["text"])
        attrs = element.attrs
        label = attrs.get("aria-label") or attrs.get("alt") or element.name or attrs.get("id")
        if not label and self._class_names and "class" in attrs:
            label = next(filter(_PLAIN_CLASS.fullmatch, attrs["class"].split()), None)
        return name_for_text(label) if label and label.strip() else default_name(element.tag)

    def _flow(self, element: Element) -> Flow:
        # Elements that the same rules match share their declarations, and hashing those is slower than their ids.
        key = (element.tag, "hidden" in element.attrs, id(element.css), id(element.variants) if element.variants else 0)
        flow = self._flows.get(key)
        if flow is None:
            flow = self._flows[key] = flow_of_element(element.tag, key[1], element.css, element.variants)
        return flow

    def _is_run(self, child: Element | str, in_items: bool = False) -> bool:
        if isinstance(child, str) or child.tag == "br":
            return True
        if in_items or child.fields or (child.tag not in INLINE_TAGS and child.tag not in ("tspan", "textPath")):
            return False
        flow = self._flow(child)
        if not child.svg and (not flow.inline or child.attrs.keys() & {"layer-name", "data-key"}):
            return False
        return all(self._is_run(each, flow.may_itemise) for each in child.children)

    def _is_text(self, element: Element, flow: Flow, preserves: bool) -> bool:
        if element.tag in _ALWAYS_TEXT or element.tag in SVG_TEXT_TAGS:
            return True
        if element.svg and element.tag != "foreignObject":
            return False
        if element.tag in self._media_types or element.tag in ("html", "body"):
            return False
        children = element.children
        if len(children) == 1 and isinstance(children[0], str):
            return bool(children[0].strip(_SPACE))
        if not all(self._is_run(child, flow.may_itemise) for child in children):
            return False
        if any(isinstance(child, str) and child.strip(_SPACE) for child in children):
            return True
        prose = preserves or element.tag in _PROSE or any(child.tag == "br" for child in element.elements())
        return prose and bool(element.text().strip(_SPACE))

    def _text(self, content: Content, preserves: bool, trim_start: bool, trim_end: bool) -> Record:
        if len(content) == 1 and isinstance(content[0], str) and not preserves:
            text = _collapsed(content[0])
            text = text.lstrip(" ") if trim_start else text
            return {"text": text.rstrip(" ") if trim_end else text}
        runs = self._runs(content, preserves)
        if runs and not preserves:
            if trim_start and len(runs[0]) == 1 and "text" in runs[0]:
                runs[0]["text"] = runs[0]["text"].lstrip(" ")
            if trim_end and len(runs[-1]) == 1 and "text" in runs[-1]:
                runs[-1]["text"] = runs[-1]["text"].rstrip(" ")
            runs = [run for run in runs if run != {"text": ""}]
        if len(runs) == 1 and "tag" not in runs[0]:
            return runs[0]
        return {"text": plain_text(runs), "runs": runs} if runs else {"text": ""}

    def _runs(self, content: Content, preserves: bool) -> list[dict[str, Any]]:
        runs: list[dict[str, Any]] = []
        for child in content:
            if isinstance(child, str):
                runs.append({"text": child if preserves else _collapsed(child)})
                continue
            own = self._flow(child).preserves
            inner = self._runs(child.children, preserves if own is None else own)
            run = {
                "tag": child.tag,
                "attrs": {name: value for name, value in child.attrs.items() if name not in OWN_ATTRIBUTES},
                "css": dict(in_effect(child.css, left_to_right=self._context.left_to_right)),
                "variants": _stored(child.variants),
                **(inner[0] if len(inner) == 1 and "tag" not in inner[0] else {"runs": inner}),
            }
            runs.append({name: value for name, value in run.items() if value})
        return runs

    def _style(self, element: Element) -> Record:
        tag = element.tag
        key = (tag, element.svg, id(element.css))
        fields = self._styles.get(key)
        if fields is None:
            context = self._context
            if element.svg or tag in _REPLACED or tag in _PRESTYLED:
                shape = element.svg and tag != "svg"
                context = context._replace(shape=shape, replaced=tag in _REPLACED, prestyled=tag in _PRESTYLED)
            fields = self._styles[key] = lift(element.css, context)
        if not ("style.rawCss" in fields or element.variants):
            return fields
        raw = fields.get("style.rawCss", {})
        if raw.get("display") == "none" and not any("display" in dict(css) for _, _, css in element.variants):
            raw = {name: value for name, value in raw.items() if name != "display"}
            fields = {name: value for name, value in {**fields, "style.rawCss": raw}.items() if value != {}}
            fields["visible"] = False
        for name in raw:
            if not name.startswith("--"):
                self._losses.add(Loss.RAW, name)
        return {**fields, "variants": _stored(element.variants)} if element.variants else fields


def _collapsed(text: str) -> str:
    return _SPACES.sub(" ", _UNSEEN_BREAK.sub("", text) if "\u200b" in text else text)


def _is_blank(content: Content) -> bool:
    return all(isinstance(each, str) and not each.strip(_SPACE) for each in content)


def _stored(variants: Variants) -> list[dict[str, Any]]:
    def one(on: str, when: str, css: list[Declaration]) -> dict[str, Any]:
        return {name: value for name, value in (("on", on), ("when", when)) if value} | {"css": dict(css)}

    return [one(*variant) for variant in variants if variant[2]]
