"""Finds the looks that recur among repeated nodes, to make them the options of a choice."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field

from centina_lab.core.components.names import loose
from centina_lab.features.lookalikes.matching import Layer
from centina_lab.features.lookalikes.naming import all_classes, free_name, option_name
from centina_lab.plugins import Records

_MAX_CHOICES = 3
_MAX_OPTIONS = 8

Spread = tuple[Layer, str, Mapping[str, Hashable]]
"""A layer, one of its fields, and a key for the value that this has in each of the repeated nodes."""


@dataclass
class Choice:
    """Fields that change together."""

    options: dict[str, list[str]]
    """The repeated nodes that have each option, the most common option first."""
    fields: list[tuple[Layer, str]] = field(default_factory=list)

    def explains(self, values: Mapping[str, Hashable]) -> bool:
        """Whether the option that a node has tells its value of a field."""
        return all(len({values[id] for id in ids if id in values}) <= 1 for ids in self.options.values())


def find_choices(records: Records, top: Layer, spreads: list[Spread]) -> list[Choice]:
    """Sort the fields that differ into choices. A field in none differs by chance, or shows data as a bar does."""
    choices: list[Choice] = []
    divisions = Counter(_division(values) for _, _, values in spreads)
    # The finest division comes first, since it may explain the coarser ones.
    for layer, name, values in sorted(spreads, key=lambda each: -len(set(each[2].values()))):
        choice = next((each for each in choices if each.explains(values)), None)
        if choice is None and len(choices) < _MAX_CHOICES:
            options = _options(records, top, layer, values, is_whole_look=divisions[_division(values)] > 1)
            if options:
                choices.append(choice := Choice(options))
        if choice:
            choice.fields.append((layer, name))
    return choices


def _division(values: Mapping[str, Hashable]) -> tuple[str, ...]:
    """A key that is equal for two fields if they divide the nodes alike."""
    firsts: dict[Hashable, str] = {}
    return tuple(firsts.setdefault(value, id) for id, value in values.items())


def _options(
    records: Records, top: Layer, layer: Layer, values: Mapping[str, Hashable], *, is_whole_look: bool
) -> dict[str, list[str]] | None:
    """The options that a field's values make, if a second value recurs or each has a class of its own.

    One node that stands out from the rest is an option too, if it `is_whole_look` and not just this field.
    """
    by_value = defaultdict[Hashable, list[str]](list)
    for id, value in values.items():
        by_value[value].append(id)
    if len(by_value) > _MAX_OPTIONS:
        return None
    groups = sorted(by_value.values(), key=lambda ids: -len(ids))
    classes = {id: [*all_classes(records[id]), *all_classes(records[layer.nodes[id]])] for id in values}
    uses = Counter(name for names in classes.values() for name in set(names))

    def modifier(ids: list[str]) -> str:
        own = (name for name in classes[ids[0]] if uses[name] == len(ids) and all(name in classes[id] for id in ids))
        return next(filter(None, map(option_name, own)), "")

    names = [modifier(ids) for ids in groups]
    if not names[-1] and "" not in names[:-1] and len(groups[-1]) == len(groups[0]):
        groups.reverse()  # Of looks that are as common, the one with no class of its own is the default.
        names.reverse()
    is_recurring = len(groups[1]) > 1 and 2 * len(groups) <= len(values) + 1
    stands_out = is_whole_look and len(groups) == 2 and len(groups[0]) > 1
    if not (is_recurring or stands_out or all(names[1:])):
        return None
    options: dict[str, list[str]] = {}
    for name, ids in zip(names, groups, strict=True):
        options[free_name(name or ("other" if options else "default"), set(map(loose, options)))] = ids
    next(iter(options.values())).extend(id for id in top.nodes if id not in values)
    return options
