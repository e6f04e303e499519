"""Finds which elements of a component each selector matches, in each combination of options.

The browser is asked once for each combination of the props that one selector mentions, which are few. An element then
depends only on the props of the selectors that can match it, so most combinations of all props never come up.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from html import escape
from typing import Any

from centina_lab.core.components.names import loose
from centina_lab.core.markup.allowlist import VOID_TAGS
from centina_lab.core.model.options import MAX_COMBINATIONS, Condition, combinations, condition_for, count_combinations
from centina_lab.core.model.props import Binding, Prop, Values, bound_fields, choices_of
from centina_lab.features.importer.dom import Element
from centina_lab.features.importer.queries import MATCH_MARKUP, CssQuestions, MarkupSource
from centina_lab.features.importer.sheets import Sheets
from centina_lab.plugins import Call, MessageType, ToolError

Bindings = Mapping[Element, Mapping[str, Binding]]

_DATA_SELECTOR = re.compile(r"(?<!\\)\[\s*data-([\w-]+)", re.IGNORECASE)
_OWN_SELECTOR = re.compile(r"\[centina-prop-(\d+)")
_FORM_STATE = re.compile(r":(enabled|read-|optional|valid|invalid|placeholder-shown|link|any-link|default|lang|dir)")
_EMPTY_TAGS = VOID_TAGS | {"area", "base", "embed", "link", "meta", "param", "source", "track"}
_RAW_TEXT_TAGS = frozenset({"style", "script", "iframe", "xmp", "noembed", "noframes"})

TOO_MANY_COMBINATIONS = MessageType(
    "too-many-combinations",
    agent="One element is styled by the props {names}, which have {count:,} combinations. The limit is {limit:,}.",
    fix="Style different elements by different props, or split the component.",
    person="One layer is styled by {names}, which have {count:,} combinations. The limit is {limit:,}.",
)


def check_combinations(props: Sequence[Prop]) -> None:
    """Refuse props that have more combinations than one layer can have looks."""
    if (count := count_combinations(props)) > MAX_COMBINATIONS:
        names = ", ".join(prop["name"] for prop in props)
        raise ToolError(TOO_MANY_COMBINATIONS(names=names, count=count, limit=MAX_COMBINATIONS), path="html")


class OptionMatches:
    """The matches of selectors in a page whose element `root` is a component with some props."""

    def __init__(self, page: Element, root: Element, props: list[Prop], defaults: Values, bindings: Bindings) -> None:
        self._page = page
        self._root = root
        self._props = props
        self._defaults = defaults
        self._bindings = bindings
        self._attributes = {loose(prop["name"]): f"centina-prop-{index}" for index, prop in enumerate(props)}
        self._mentioned: dict[str, list[Prop]] = {}
        self._matches: dict[tuple[str, Condition], list[Element] | None] = {}

    def rename_attributes(self, sheets: Sheets) -> None:
        """Give props attributes of their own in selectors. The importer would take `data-state` for a state."""

        def renamed(selector: re.Match[str]) -> str:
            name = self._attributes.get(loose(selector[1]))
            return f"[{name}" if name else selector[0]

        for index, rule in enumerate(sheets.rules):
            selectors = tuple(_DATA_SELECTOR.sub(renamed, each) for each in rule.scope.selectors)
            sheets.rules[index] = rule._replace(scope=replace(rule.scope, selectors=selectors))

    async def ask(self, call: Call, selectors: Iterable[str], is_only_checked: Callable[[str], bool]) -> None:
        """Match some selectors in every case that makes a difference to them."""
        cases: dict[Condition, tuple[dict[str, Any], list[str]]] = {}
        for selector in selectors:
            mentioned = self._mentioned[selector] = [] if is_only_checked(selector) else self._props_in(selector)
            check_combinations(mentioned)
            for values in combinations(mentioned):
                cases.setdefault(condition_for(mentioned, values), (values, []))[1].append(selector)
        in_order = list(self._page.walk())
        for condition, (values, asked) in cases.items():
            html = self._markup(self._page, {**self._defaults, **values})
            source: MarkupSource = {"html": html, "xml": False}
            question: CssQuestions = {"source": source, "selectors": asked, "conditions": [], "declarations": []}
            answers = await call.ask(MATCH_MARKUP, question)
            for selector, found in zip(asked, answers["selectors"], strict=True):
                known = None if found is None else [in_order[index] for index in found if index < len(in_order)]
                self._matches[selector, condition] = known

    def matched(self, selector: str, values: Values) -> list[Element] | None:
        """The elements that a selector matches for some values, or `None` if it is not valid."""
        return self._matches[selector, condition_for(self._mentioned[selector], values)]

    def varying(self) -> dict[Element, list[Prop]]:
        """The props that can change each element's styles, for the elements that have any."""
        names: dict[Element, set[str]] = {}
        for selector, mentioned in self._mentioned.items():
            cases = [set(self.matched(selector, values) or ()) for values in combinations(mentioned)]
            for element in set.union(*cases) - set.intersection(*cases):
                names.setdefault(element, set()).update(prop["name"] for prop in mentioned)
        return {each: [prop for prop in self._props if prop["name"] in found] for each, found in names.items()}

    def _props_in(self, selector: str) -> list[Prop]:
        names = {self._props[int(index)]["name"] for index in _OWN_SELECTOR.findall(selector)}
        for field, binding in (each for bound in self._bindings.values() for each in bound.items()):
            attribute = field.removeprefix("attrs.")
            if attribute != field and (
                re.search(rf"[\[:]{re.escape(attribute)}\b", selector) or _FORM_STATE.search(selector)
            ):
                names.add(binding.prop)
        return [prop for prop in self._props if prop["name"] in names and choices_of(prop)]

    def _markup(self, element: Element | str, values: Values) -> str:
        """Write the page out again, with the attributes and the words that some values give it."""
        if isinstance(element, str):
            return escape(element)
        attrs: dict[str, str | None] = dict(element.attrs)
        for name, value in element.attrs.items():
            if name.startswith("data-") and (own := self._attributes.get(loose(name.removeprefix("data-")))):
                attrs[own] = value
        if element is self._root:
            shown = {prop["name"]: values[prop["name"]] for prop in self._props if choices_of(prop)}
            attrs |= {self._attributes[loose(name)]: _as_attribute(value) for name, value in shown.items()}
        inside = [] if element.tag in _RAW_TEXT_TAGS else element.children
        for field, binding in self._bindings.get(element, {}).items():
            if field.startswith("attrs."):
                attrs[field.removeprefix("attrs.")] = bound_fields({}, field, binding, values).get(field)
            elif field == "text":
                inside = [str(values.get(binding.prop, ""))]
        written = "".join(f' {name}="{escape(value)}"' for name, value in attrs.items() if value is not None)
        end = "" if element.tag in _EMPTY_TAGS and not element.svg else f"</{element.tag}>"
        return f"<{element.tag}{written}>{''.join(self._markup(child, values) for child in inside)}{end}"


def _as_attribute(value: object) -> str | None:
    """A switch that is on says `true`, so that `[data-open]` and `[data-open=true]` both match."""
    return {True: "true", False: None}[value] if isinstance(value, bool) else str(value)
