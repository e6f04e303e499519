"""Works with the values of a description: finds the rule behind what samples show, and works a rule out."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from centina_lab.features.exporter.code.model import Choose, Condition, Fallback, Lookup, Node, Ref, Value

Given = Mapping[str, Value]
"""The value of each prop."""


def holds(condition: Condition, given: Given) -> bool:
    """Return whether props meet a condition. A text counts as on while it is not empty."""
    return all(
        bool(given.get(name)) == wanted if isinstance(wanted, bool) else given.get(name) == wanted
        for name, wanted in condition
    )


def worked_out(value: Value, given: Given) -> Value:
    """Return what a value is for some props."""
    match value:
        case Ref():
            return given.get(value.name)
        case Fallback():
            own = given.get(value.ref.name)
            return worked_out(value.default, given) if own is None else own
        case Choose():
            case = next((each for condition, each in value.cases if holds(condition, given)), value.default)
            return worked_out(case, given)
    return value


def rule_behind(seen: Iterable[tuple[Condition, Given, Value]]) -> Value:
    """Return a value that gives what each sample shows. The samples start with the defaults, and get more special."""
    (_, _, default), *others = seen
    rule = Choose((), default)
    for condition, given, value in others:
        if worked_out(rule, given) != value:
            rule = Choose(((condition, value), *rule.cases), default)
    if not rule.cases:
        return default
    # The options of one choice exclude each other, so they may stand in their own order.
    is_one_choice = len({tuple(name for name, _ in condition) for condition, _ in rule.cases}) == 1
    return Choose(rule.cases[::-1], default) if is_one_choice else rule


def unless_empty(prop: str) -> Choose:
    """Return the value that is a text prop, and is left out while that is empty."""
    return Choose(((((prop, True),), Ref(prop)),), None)


def optional_text(value: Value) -> Ref | None:
    """Return the prop of a value that `unless_empty` made."""
    given = value.cases[0][1] if isinstance(value, Choose) and value.cases else None
    return given if isinstance(given, Ref) and value == unless_empty(given.name) else None


def props_in(value: Value) -> Iterator[str]:
    """Yield the props that a value depends on."""
    match value:
        case Ref(row=""):
            yield value.name
        case Lookup():
            yield value.prop
        case Fallback():
            yield value.ref.name
            yield from props_in(value.default)
        case Choose():
            yield from props_in(value.default)
            for condition, case in value.cases:
                yield from (name for name, _ in condition)
                yield from props_in(case)


def values_of(node: Node) -> list[Value]:
    """Return every value that a node has."""
    rows = [value for row in node.loop.rows for value in row.values()] if node.loop else []
    return [*node.attrs.values(), *node.classes, node.content, node.shown, *rows]


def texts_in(value: Value) -> Iterator[str]:
    """Yield the texts that a value can give."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, Choose | Fallback):
        yield from texts_in(value.default)
        for _, case in value.cases if isinstance(value, Choose) else ():
            yield from texts_in(case)


def props_used(root: Node) -> set[str]:
    """Return the props that a tree reads."""
    used = {name for node in root.walk() for value in values_of(node) for name in props_in(value)}
    return used | {node.slot for node in root.walk() if node.slot}
