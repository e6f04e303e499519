"""Reads the markup of a component into one tree of layers, with the differences of each option.

The component is copied once for each combination that styles some element differently. The importer reads the copies
side by side, and each layer then keeps what differs between its own copies.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from centina_lab.core.components.binding import check_binding
from centina_lab.core.components.names import loose
from centina_lab.core.components.values import find_prop
from centina_lab.core.markup.flow import flow_of_element
from centina_lab.core.model.main_edits import can_vary
from centina_lab.core.model.options import Condition, combinations, condition_for, factored
from centina_lab.core.model.props import Binding, Prop, bound_fields, props_of, values_of
from centina_lab.core.model.records import FROM_PROP, PROPS, patched, stored_parent
from centina_lab.core.model.slots import is_bare_slot
from centina_lab.features.component_markup.declared_props import DeclaredProps
from centina_lab.features.component_markup.instance_tags import ORIGIN, InstanceTags
from centina_lab.features.component_markup.matching import OptionMatches, check_combinations
from centina_lab.features.component_markup.prop_attributes import (
    check_slots,
    is_slot,
    mark_slots,
    move_slot_inside,
    take_bindings,
    written_bindings,
)
from centina_lab.features.importer.cascade import Ask
from centina_lab.features.importer.dom import Element
from centina_lab.features.importer.html import HOLDER
from centina_lab.features.importer.queries import CssAnswers, CssQuestions
from centina_lab.features.importer.sheets import Sheets
from centina_lab.plugins import Call, MessageType, Record, ToolError

_NOT_SHOWN = frozenset({"style", "link", "meta", "script", "template", "title"})
_TABLE_PARTS = frozenset({"tr", "td", "th", "thead", "tbody", "tfoot"})
"""No box can go around these, and HTML allows no `<slot>` in most. As a root that is a slot, one gets that inside."""
_MAX_COPIED_ELEMENTS = 50_000

SLOTTED_RULES = MessageType(
    "slotted-rules",
    agent="::slotted() rules were left out. What fills a slot has its own styles, and inherits the slot's.",
    person="Rules for what fills a slot were left out. It has its own styles, and inherits the slot's.",
)


class Definition(InstanceTags):
    """Reads the markup of one component. Afterwards `main` has its name and its props."""

    makes_pages = False

    def __init__(self, call: Call, name: str, declared: DeclaredProps) -> None:
        super().__init__(call)
        self.main: Record = {"name": name}
        self._declared = declared
        self._bindings: dict[Element, dict[str, Binding]] = {}
        self._varying: dict[Element, list[Prop]] = {}
        self._copies: dict[Condition, dict[Element, Element]] = {}
        """For each combination, the copy of each element. The defaults have the elements themselves."""

    def closes_itself(self, tag: str) -> bool:
        return tag == "slot" or super().closes_itself(tag)

    async def prepare(self, elements: list[Element], sheets: Sheets) -> None:
        self._holder = next((each for each in elements if HOLDER in each.attrs), None) or elements[0].elements()[-1]
        self._root = self._only_root(elements)
        self._members = list(self._root.walk())
        check_slots(self._root)
        self.main["componentProps"] = await self._declared.props(self.call, self._uses())
        names = {loose(prop["name"]) for prop in props_of(self.main)}
        self._root.attrs = {
            name: value
            for name, value in self._root.attrs.items()
            if not (name.startswith("data-") and loose(name.removeprefix("data-")) in {*names, "key"} - {"prop", "if"})
        }
        for element in self._members:
            if bindings := take_bindings(element, self.main, is_instance=self.main_for(element) is not None):
                self._bindings[element] = bindings
        self._matches = OptionMatches(
            elements[0], self._root, props_of(self.main), values_of(self.main), self._bindings
        )
        self._matches.rename_attributes(sheets)
        self._copies[()] = {each: each for each in self._members}
        if any("::slotted" in selector for rule in sheets.rules for selector in rule.scope.selectors):
            self.warnings.append(SLOTTED_RULES())

    def _only_root(self, elements: list[Element]) -> Element:
        """The component's top element. A box goes around several, and around one that cannot be a main."""
        holder = self._holder
        shown = [
            each for each in holder.children if (each.strip() if isinstance(each, str) else each.tag not in _NOT_SHOWN)
        ]
        if not shown:
            raise ToolError("The markup has nothing to show.", fix="Write the component's element.", path="html")
        first = shown[0]
        if (
            len(shown) > 1
            or isinstance(first, str)
            or (is_slot(first) and first.tag not in _TABLE_PARTS)
            or self.main_for(first)
            or "data-if" in first.attrs
        ):
            first = Element("div", {}, children=holder.children)
            elements.append(first)
        holder.children = [first]
        return first

    def _uses(self) -> dict[str, str]:
        """What the markup uses each prop as, where that shows it to be more than words. The names are loose."""
        uses = {}
        for element in self._members:
            main = self.main_for(element)
            for _, field, binding in written_bindings(element, is_instance=main is not None):
                if main and field.startswith(PROPS):
                    use: str = find_prop(self.call.draft[main], field.removeprefix(PROPS), "html")["type"]
                elif field:
                    use = "image" if field in ("attrs.src", "attrs.poster") else ""
                else:
                    use = "swap" if main else "image" if element.tag == "img" else ""
                if use in ("image", "swap") and not binding.is_test:
                    uses[loose(binding.prop)] = use
        return uses

    def asking(self, elements: list[Element], sheets: Sheets, ask: Ask) -> Ask:
        lists = {",".join(rule.scope.selectors) for rule in sheets.rules if len(rule.scope.selectors) > 1}

        async def ask_for_each_copy(question: CssQuestions) -> CssAnswers:
            await self._matches.ask(self.call, question["selectors"], lists.__contains__)
            cases = self._add_copies(elements)
            position = {element: index for index, element in enumerate(elements)}

            def matched(selector: str) -> list[int] | None:
                if self._matches.matched(selector, {}) is None:
                    return None
                found = (
                    (self._copies[case], self._matches.matched(selector, values)) for case, values in cases.items()
                )
                return sorted({position[copy.get(each, each)] for copy, members in found for each in members or ()})

            answers = await ask({**question, "selectors": []})
            return {**answers, "selectors": [matched(selector) for selector in question["selectors"]]}

        return super().asking(elements, sheets, ask_for_each_copy)

    def _add_copies(self, elements: list[Element]) -> dict[Condition, dict[str, Any]]:
        """Copy the component for each combination that some element needs, and give the values of each."""
        self._varying = {each: props for each, props in self._matches.varying().items() if each in self._copies[()]}
        cases: dict[Condition, dict[str, Any]] = {(): {}}
        for props in self._varying.values():
            check_combinations(props)
            cases |= {condition_for(props, values): values for values in combinations(props)}
        if len(cases) * len(self._members) > _MAX_COPIED_ELEMENTS:
            problem = f"The component has {len(self._members):,} elements in each of {len(cases):,} combinations."
            raise ToolError(problem, fix="Split it into smaller components.", path="html")
        for case in [each for each in cases if each not in self._copies]:
            copies = self._copies[case] = {each: replace(each, attrs=dict(each.attrs)) for each in self._members}
            for copy in copies.values():
                copy.children = [each if isinstance(each, str) else copies[each] for each in copy.children]
            self._holder.children.append(copies[self._root])
            elements += copies.values()
        return cases

    async def restructure(self, elements: list[Element]) -> None:
        layers = self._own_layers()
        defaults = values_of(self.main)
        slots = (each for each in self._members if each.tag == "slot" and each not in layers)
        plain = [each for each in slots if each.attrs.keys() <= {"name"} and "display" not in dict(each.css)]
        for case, copies in self._copies.items():
            for index, element in enumerate(self._members):
                if element in layers:
                    copies[element].fields = {ORIGIN: (index, case)}
                if binding := self._bindings.get(element, {}).get("text"):
                    copies[element].children = [str(defaults.get(binding.prop, ""))]
                    copies[element].fields = {ORIGIN: (index, case), "type": "text"}
            if is_slot(copies[self._root]):
                elements.append(move_slot_inside(copies[self._root]))
            mark_slots(copies[self._root], {copies[each] for each in plain})
        await super().restructure(elements)

    def _own_layers(self) -> set[Element]:
        """The elements that must be layers of their own, and not spans in a text."""
        layers = {self._root, *self._bindings, *self._varying}
        for element in self._varying:
            copies = (each[element] for each in self._copies.values())
            if any(flow_of_element(each.tag, False, each.css, each.variants).may_itemise for each in copies):
                layers.update(element.elements())
        return layers

    def finish(self, records: dict[str, Record]) -> dict[str, Record]:
        records = super().finish(records)
        looks = {record[ORIGIN]: _with_flow(records, record) for record in records.values() if ORIGIN in record}
        layers: dict[str, Record] = {}
        for id, record in records.items():
            index, case = record.get(ORIGIN, (None, ()))
            if case or (record["place"][0] and stored_parent(record) not in layers):
                continue
            layer = patched(_with_flow(records, record), {ORIGIN: None})
            if index is not None:
                layer = self._bound(self._with_differences(layer, index, looks), self._members[index])
            layers[id] = layer
        return layers

    def _with_differences(self, layer: Record, index: int, looks: Mapping[tuple[int, Condition], Record]) -> Record:
        props = self._varying.get(self._members[index], [])
        fixed = {name: value for name, value in layer.items() if not _is_look(name)}

        def look(values: Mapping[str, Any]) -> Record:
            record = looks.get((index, condition_for(props, values)), layer)
            return fixed | {name: value for name, value in record.items() if _is_look(name)}

        return factored(((values, look(values)) for values in combinations(props)), props)

    def _bound(self, layer: Record, element: Element) -> Record:
        """A layer with its bindings, and with the fields that the defaults give it."""
        values = values_of(self.main) | self._declared.swaps
        for written, binding in self._bindings.get(element, {}).items():
            prop = find_prop(self.main, binding.prop, "html")
            field = check_binding(self.call.draft, layer, written, prop, binding, "html")
            layer = patched(layer, {**bound_fields(layer, field, binding, values), FROM_PROP + field: str(binding)})
        return layer


def _is_look(field: str) -> bool:
    return can_vary(field) and field not in ("text", "runs")


def _with_flow(records: Mapping[str, Record], record: Record) -> Record:
    """Give a slot with no box its parent's layout, so that its content is sized as the parent's children are."""
    parent = records.get(record["place"][0], {})
    if not is_bare_slot(record) or parent.get("layout.mode") not in ("flex", "grid"):
        return record
    return patched(record, {name: parent.get(name) for name in ("layout.mode", "flex.direction")})
