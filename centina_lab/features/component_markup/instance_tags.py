"""Turns `x-` tags into instances. Attributes set props, and children fill slots."""

from __future__ import annotations

import re
from typing import Any

from centina_lab.core.components.mains import positions_its_layers
from centina_lab.core.components.names import TAG_PREFIX, loose, spelling_of, tag_for
from centina_lab.core.components.values import find_prop, find_slot, mains_by_name, stored_value
from centina_lab.core.markup import mapping
from centina_lab.core.markup.editing import hiding_declarations, without_hiding
from centina_lab.core.markup.field_css import CSS, WRITERS
from centina_lab.core.markup.flow import flow_of_element
from centina_lab.core.markup.longhands import longhands, overlaps
from centina_lab.core.model.instances import is_own, override, own_layers, resolved_layers, slots_of
from centina_lab.core.model.merge_units import same
from centina_lab.core.model.props import Prop, Value, bindings_of, props_of
from centina_lab.core.model.records import CLEARED, PROPS
from centina_lab.core.model.slots import DEFAULT_SLOT
from centina_lab.core.model.values import did_you_mean
from centina_lab.features.component_markup.hooks import unknown_tag_advice
from centina_lab.features.importer.cascade import Ask
from centina_lab.features.importer.dom import Element
from centina_lab.features.importer.hooks import MarkupReader
from centina_lab.features.importer.queries import CssAnswers, CssQuestions
from centina_lab.features.importer.sheets import Sheets
from centina_lab.plugins import Call, MessageType, Record

_SELF_CLOSED = re.compile(r"""<(x-[^\s/<>]++|slot)((?:\s(?:"[^"]*+"|'[^']*+'|[^"'<>/]|/(?!>))*+)?)/>""", re.IGNORECASE)
_FOR_ANY_ELEMENT = re.compile(r"style|class|slot|layer-name|id|role|lang|dir|hidden|tabindex|(aria|data)-.+")
ORIGIN = "origin"
"""Says which element a record was made from, while a component is being defined."""
_FILLS = "fillsSlot"
"""Marks the box that gathers one slot's content during an import, with the slot's layer."""
_WRITTEN = "writtenCss"
"""Holds the CSS properties that the markup gives the tag itself, during an import."""
_RAW = "style.rawCss"
_NOT_OVERRIDDEN = frozenset({"type", "tag", "source", "sourceFile", "inApp", "spaceAtEnd", _WRITTEN})
_MAX_UNKNOWN_TAGS = 8

UNKNOWN_TAG = MessageType(
    "unknown-component-tag",
    agent="<{tag}> names no component, so it is a plain element. {near}get_components lists them.",
    person="<{tag}> names no component, so it is a plain layer. {near}",
)


class InstanceTags(MarkupReader):
    """Reads the `x-` tags of one piece of markup."""

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self._mains = mains_by_name(call.draft)
        self._values: dict[tuple[str, str, str], Value] = {}
        self._has_instances = False

    def main_for(self, element: Element) -> str | None:
        """The main that an element is an instance of, if it is one."""
        return None if element.svg else self._main_named(_tag_of(element))

    def _main_named(self, tag: str) -> str | None:
        return self._mains.get(loose(tag.removeprefix(TAG_PREFIX))) if tag.startswith(TAG_PREFIX) else None

    def closes_itself(self, tag: str) -> bool:
        """Whether `<tag />` is an empty element. HTML would put all that follows inside it."""
        return self._main_named(tag) is not None

    def rewrite(self, html: str) -> str:
        def closed(tag: re.Match[str]) -> str:
            return f"<{tag[1]}{tag[2]}></{tag[1]}>" if self.closes_itself(tag[1].lower()) else tag[0]

        return _SELF_CLOSED.sub(closed, html) if self._mains or "<slot" in html else html

    def asking(self, elements: list[Element], sheets: Sheets, ask: Ask) -> Ask:
        """Keep the rules for `*` off instances, since a reset would undo the component's own padding and border."""

        async def ask_without_resets(question: CssQuestions) -> CssAnswers:
            answers = await ask(question)
            if "*" in question["selectors"]:
                position = question["selectors"].index("*")
                matched = answers["selectors"][position] or ()
                answers["selectors"][position] = [index for index in matched if not self.main_for(elements[index])]
            return answers

        return ask_without_resets if self._mains else ask

    async def restructure(self, elements: list[Element]) -> None:
        unknown: dict[str, None] = {}
        for element in elements:
            if main := self.main_for(element):
                await self._make_instance(element, main)
            elif _tag_of(element).startswith(TAG_PREFIX):
                unknown[_tag_of(element)] = None
        tags = [tag_for(self.call.draft[id]["name"]) for id in self._mains.values()]
        for tag in list(unknown)[:_MAX_UNKNOWN_TAGS]:
            advice = next(filter(None, (advise(self.call.draft, tag) for advise in unknown_tag_advice)), None)
            near = did_you_mean(tag, tags, "<{}>".format, cutoff=0)
            self.warnings.append(advice or UNKNOWN_TAG(tag=tag[:80], near=near))

    async def _make_instance(self, element: Element, main: str) -> None:
        record = self.call.draft[main]
        element.attrs.pop("is", None)
        fields: dict[str, Any] = {"type": "box", "name": record["name"], "component": main}
        names = [prop["name"] for prop in props_of(record)]
        for attribute in list(element.attrs):
            if _FOR_ANY_ELEMENT.fullmatch(attribute):
                is_reserved = attribute in ("style", "class", "slot", "layer-name", "data-key", "data-group")
                name = None if is_reserved else spelling_of(attribute.removeprefix("data-"), names)
            else:
                name = attribute
            if name is not None:
                prop = find_prop(record, name, "html")
                fields[PROPS + prop["name"]] = await self._value(main, prop, element.attrs.pop(attribute))
        fields |= self._fill_slots(element, main)
        flow = flow_of_element(mapping.tag_of(record), False, mapping.declarations(record, "block"), ())
        element.tag = "div" if flow.block else "span"
        element.fields = {**fields, _WRITTEN: [name for name, _ in element.css], **(element.fields or {})}
        self._has_instances = True

    async def _value(self, main: str, prop: Prop, text: str) -> Value:
        key = main, prop["name"], text
        if key not in self._values:
            is_on = prop["type"] == "switch" and loose(text) in ("", loose(prop["name"]))
            self._values[key] = True if is_on else await stored_value(self.call, prop, text, "html")
        return self._values[key]

    def _fill_slots(self, element: Element, main: str) -> dict[str, str]:
        """Gather an element's children by slot. Returns the prop that takes bare words, if no slot does."""
        draft = self.call.draft
        groups: dict[str, list[Element | str]] = {}
        for child in element.children:
            name = "" if isinstance(child, str) else child.attrs.pop("slot", "")
            if isinstance(child, str) or child.tag not in ("style", "link"):
                groups.setdefault(name or DEFAULT_SLOT, []).append(child)
        element.children = []
        fields = {}
        for name, content in groups.items():
            words = "".join(each for each in content if isinstance(each, str))
            is_words = all(isinstance(each, str) for each in content)
            if is_words and not words.strip():
                continue
            if is_words and DEFAULT_SLOT not in slots_of(draft, main) and (prop := self._prop_for_words(main)):
                fields[PROPS + prop] = " ".join(words.split())
                continue
            slot = find_slot(draft, main, name, "html")
            display = "flex" if draft[slot].get("layout.mode") in ("flex", "grid") else "block"
            marks = {"type": "box", _FILLS: slot}
            element.children.append(Element("div", {}, children=content, css=(("display", display),), fields=marks))
        return fields

    def _prop_for_words(self, main: str) -> str | None:
        draft = self.call.draft
        bindings = (bindings_of(draft[id]) for id in own_layers(draft, main))
        shown = {each.prop for bound in bindings for field, each in bound.items() if not field.startswith("attrs.")}
        return next(
            (each["name"] for each in props_of(draft[main]) if each["type"] == "text" and each["name"] in shown), None
        )

    def finish(self, records: dict[str, Record]) -> dict[str, Record]:
        if not self._has_instances:
            return records
        finished = {}
        for id, record in records.items():
            parent, key = record["place"]
            if _FILLS in (holder := records.get(parent, {})):
                record = {**record, "place": [f"{holder['place'][0]}~{holder[_FILLS]}", key]}
            if _FILLS not in record:
                finished[id] = self._stored_instance(record) if "component" in record else record
        return finished

    def _stored_instance(self, record: Record) -> Record:
        """Turn the record of an `x-` element into an instance, whose styles and attributes are overrides."""
        main = record["component"]
        look = resolved_layers(self.call.draft, record, [main])[main]
        instance = {name: value for name, value in record.items() if is_own(name) or name == ORIGIN}
        raw = look.get(_RAW, {})
        for name, value in record.items():
            is_inherited = name in CSS and not any(overlaps(each, CSS[name].property) for each in record[_WRITTEN])
            if (
                name in instance
                or name == _RAW
                or name in _NOT_OVERRIDDEN
                or (name.startswith("textStyle.") and is_inherited and name in look)
            ):
                continue
            if not is_inherited:
                raw = _showing(raw, name, value)
            value = _over(look.get(name), value, name)
            if not same(value, look.get(name)):
                instance[override("", name)] = value
        raw = raw | record.get(_RAW, {})
        if not same(raw, look.get(_RAW, {})):
            instance[override("", _RAW)] = raw or CLEARED
        if "layout.position" not in instance and positions_its_layers(self.call.draft, main):
            instance["layout.position"] = "relative"
        return {**instance, "type": "instance"}


def _tag_of(element: Element) -> str:
    """An element's tag, or the one in its `is`. The parser keeps only rows and cells in a table."""
    named = element.attrs.get("is", "").lower()
    return named if named.startswith(TAG_PREFIX) else element.tag


def _showing(raw: dict[str, str], field: str, value: Any) -> dict[str, str]:
    """Change a main's raw CSS so that a field shows. It is applied last, so a reset's `font: inherit` hides a size."""
    record = {field: value, _RAW: raw}
    if field in WRITERS and any(len(longhands(name)) > 1 for name in hiding_declarations(record, field)):
        # A shorthand stays whole, with the value after it. Not every one can be split.
        own = dict(WRITERS[field](value))
        return {name: text for name, text in raw.items() if name not in own} | own
    return without_hiding(record, [field])[0]


def _over(own: Any, value: Any, field: str) -> Any:
    """The value of an override, which replaces a whole field. As in CSS, the parts that it does not name stay."""
    if field == "variants":
        return [*(own or ()), *value]
    if field in ("layout.padding", "layout.margin") and isinstance(value, dict) and not isinstance(own, dict | None):
        own = dict.fromkeys(("top", "right", "bottom", "left"), own)
    has_parts = field in ("style.border", "style.radius", "layout.padding", "layout.margin")
    return own | value if has_parts and isinstance(own, dict) and isinstance(value, dict) else value
