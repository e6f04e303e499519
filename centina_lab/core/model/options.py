"""How the layers of a main differ from one option to the next.

A layer stores `options.<condition>:<field>` for each field that differs. A condition names one option, as `tone=alert`
does, or a combination, as `size=s&tone=alert` does. Single options apply in the order of the props, and then
combinations, the shortest first.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations as subsets
from itertools import product
from math import prod
from typing import Any
from urllib.parse import quote, unquote

from centina_lab.core.model.kinds import field_named
from centina_lab.core.model.merge_units import same
from centina_lab.core.model.props import (
    Binding,
    Prop,
    Values,
    bindings_of,
    bound_fields,
    choices_of,
    names_of,
    present_option,
    prop_called,
)
from centina_lab.core.model.records import CLEARED, FROM_PROP, OPTIONS, OVERRIDES, Record, patched

Condition = tuple[tuple[str, str], ...]
"""Props with an option of each, by name. A switch's options are `true` and `false`."""

MAX_COMBINATIONS = 1024
"""How many looks one layer can have."""

_WITHOUT_OVERRIDE = "resets."
"""An option takes an override away from a nested instance under this prefix, since `CLEARED` is a value of one."""
_FIELDS_WITH_PARTS = frozenset(
    {"style.rawCss", "style.border", "style.radius", "layout.padding", "layout.margin", "variants"}
)
"""Two options that change different parts of one of these both take effect."""


def option_name(value: Any) -> str:
    """What a condition calls the value of a choice or a switch."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def condition_for(props: Sequence[Prop], values: Values) -> Condition:
    """The condition that names each of some values which is not its prop's default."""
    varied = (prop for prop in props if choices_of(prop) and prop["name"] in values)
    chosen = (prop["name"] for prop in varied if values[prop["name"]] != choices_of(prop)[0])
    return tuple(sorted((name, option_name(values[name])) for name in chosen))


def condition_text(condition: Condition) -> str:
    """A condition as field names and replies spell it."""
    return "&".join(f"{name}={quote(option, safe=' ')}" for name, option in condition)


@lru_cache(maxsize=16 * MAX_COMBINATIONS)
def _parse(difference: str) -> tuple[Condition, str]:
    """The condition and the field in the name of a difference."""
    text, _, field = difference.removeprefix(OPTIONS).partition(":")
    clauses = (clause.partition("=") for clause in text.split("&"))
    return tuple((name, unquote(option)) for name, _, option in clauses), field


def difference(condition: Condition, field: str) -> str:
    """The name under which a layer stores a field for a condition. With no condition, it is the field's own."""
    return f"{OPTIONS}{condition_text(condition)}:{field}" if condition else field


def differences_of(layer: Record) -> dict[Condition, dict[str, Any]]:
    """The fields in which a layer differs, for each condition."""
    found: dict[Condition, dict[str, Any]] = {}
    for name, value in layer.items():
        if name.startswith(OPTIONS):
            condition, field = _parse(name)
            found.setdefault(condition, {})[field] = value
    return found


def varied_by(layer: Record, props: Sequence[Prop]) -> list[Prop]:
    """The props that a layer's differences mention."""
    names = {name for condition in differences_of(layer) for name, _ in condition}
    return [prop for prop in props if not names.isdisjoint(names_of(props, prop)) and choices_of(prop)]


def count_combinations(props: Iterable[Prop]) -> int:
    """How many combinations the options of some props have."""
    return prod(len(choices_of(prop)) or 1 for prop in props)


def combinations(props: Sequence[Prop]) -> Iterator[dict[str, Any]]:
    """Every combination of some props' options: the defaults, then those that differ in one prop, and so on."""
    choices = {prop["name"]: choices_of(prop) for prop in props if choices_of(prop)}
    defaults = {name: options[0] for name, options in choices.items()}
    for size in range(len(choices) + 1):
        for names in subsets(choices, size):
            for chosen in product(*(choices[name][1:] for name in names)):
                yield defaults | dict(zip(names, chosen, strict=True))


def applying(layer: Record, props: Sequence[Prop], values: Values) -> list[tuple[Condition, dict[str, Any]]]:
    """The differences of a layer whose conditions hold, in the order that they apply."""
    differences = differences_of(layer)
    ranks: dict[tuple[str, str], int] = {}  # The position of the prop, for each clause that holds.
    for name, option in set().union(*differences):
        prop = prop_called(props, name)
        if prop and prop["name"] in values and option_name(values[prop["name"]]) == present_option(prop, option):
            ranks[name, option] = props.index(prop)
    holding = filter(set(ranks).issuperset, differences)
    in_order = sorted(holding, key=lambda each: (len(each), sorted(ranks[clause] for clause in each), each))
    return [(condition, differences[condition]) for condition in in_order]


def in_option(layer: Record, props: Sequence[Prop], values: Values) -> Record:
    """A stored layer as it is for some values. It keeps its bindings, which are not applied."""
    record = {name: value for name, value in layer.items() if not name.startswith(OPTIONS)}
    if len(record) == len(layer):
        return layer
    for condition, stored in applying(layer, props, values):
        fields = dict(_as_change(name, value) for name, value in stored.items())
        if len(condition) == 1:
            for name in _FIELDS_WITH_PARTS & fields.keys():
                fields[name] = _merged(name, layer.get(name), fields[name], record.get(name))
        record = with_changes(record, fields)
    return record


def resolved(layer: Record, props: Sequence[Prop], values: Values) -> Record:
    """A stored layer as it is for some values, with its bindings applied too."""
    record = in_option(layer, props, values)
    for field, binding in bindings_of(layer).items():
        if prop := prop_called(props, binding.prop):
            binding = Binding(
                prop["name"], tuple(present_option(prop, each) for each in binding.options), binding.negated
            )
        # A merge can bind one field to a prop and to a variable. The variable wins.
        fields = {} if f"bindings.{field}" in record else bound_fields(record, field, binding, values)
        record = with_changes(record, {**fields, FROM_PROP + field: None})
    return record


def with_changes(record: Record, fields: Mapping[str, Any]) -> Record:
    """A record with some fields set, or cleared by `None`. With other words, it loses what described the old ones."""
    if "text" in fields:
        fields = dict.fromkeys(filter(describes_text, record)) | dict(fields)
    return patched(record, fields)


def describes_text(name: str) -> bool:
    """Whether a field holds only for the node's own words."""
    declared = field_named("node", name)
    return declared is not None and declared.describes_text and not name.startswith((OPTIONS, OVERRIDES))


def _as_change(name: str, value: Any) -> tuple[str, Any]:
    if name.startswith(_WITHOUT_OVERRIDE):
        return OVERRIDES + name.removeprefix(_WITHOUT_OVERRIDE), None
    return name, None if value == CLEARED and not name.startswith(OVERRIDES) else value


def _as_stored(condition: Condition, field: str, value: Any) -> dict[str, Any]:
    """The fields that make a layer have a value, or `None` for none, under a condition."""
    if not condition:
        return {field: value}
    if not field.startswith(OVERRIDES):
        return {difference(condition, field): CLEARED if value is None else value}
    reset = difference(condition, _WITHOUT_OVERRIDE + field.removeprefix(OVERRIDES))
    return {difference(condition, field): value, reset: True if value is None else None}


def _merged(name: str, base: Any, ours: Any, theirs: Any) -> Any:
    """Combine two changes to the parts of a field. Ours wins where both change one part."""
    declared = field_named("node", name)
    return declared.merge(base, ours, theirs)[0] if declared else ours


def with_edit(layer: Record, props: Sequence[Prop], values: Values, fields: Mapping[str, Any]) -> Record:
    """A stored layer that has these fields when it shows these values. At the defaults, every option follows."""
    condition = condition_for(props, values)
    for field, value in fields.items():
        if condition:
            layer = patched(layer, dict.fromkeys(_as_stored(condition, field, value)))
        # An option of a default, or of a later prop, may hide what the condition itself says.
        later = (each for each, held in reversed(applying(layer, props, values)) if field in held)
        for target in (condition, *later):
            if same(in_option(layer, props, values).get(field), value):
                break
            if not target:
                layer = patched(layer, _carried_over(layer, field, value))
            layer = patched(layer, _as_stored(target, field, value))
    return layer


def _carried_over(layer: Record, field: str, value: Any) -> dict[str, Any]:
    """The differences in a field, with the parts that they leave alone changed as the layer's own value is."""
    if field not in _FIELDS_WITH_PARTS:
        return {}
    held = ((condition, fields[field]) for condition, fields in differences_of(layer).items() if field in fields)
    return {
        difference(condition, field): _merged(field, layer.get(field), own, value) or CLEARED
        for condition, own in held
        if own != CLEARED
    }


def factored(looks: Iterable[tuple[Values, Record]], props: Sequence[Prop]) -> Record:
    """The stored layer that has each of some looks, with few differences. Give them in the order of `combinations`."""
    (_, layer), *others = looks
    for values, look in others:
        layer = with_look(layer, props, values, look)
    return layer


def with_look(layer: Record, props: Sequence[Prop], values: Values, look: Record) -> Record:
    """A stored layer with whatever further differences it needs to have a look for these values."""
    condition = condition_for(props, values)
    shown = in_option(layer, props, values)
    changed = {name for name in shown.keys() | look.keys() if not same(shown.get(name), look.get(name))}
    if "text" in changed:
        changed.add("runs")
    for field in sorted(changed):
        layer = patched(layer, _as_stored(condition, field, look.get(field)))
    return layer


def restated(fields: Mapping[str, Any], condition: Condition) -> dict[str, Any]:
    """The fields that store some differences under another condition, or as the layer's own with none."""
    changes = (_as_change(name, value) for name, value in fields.items())
    return {name: stored for field, value in changes for name, stored in _as_stored(condition, field, value).items()}
