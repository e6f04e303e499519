"""Brings in the variables that some nodes use, when the nodes come from another design or an earlier state."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count

from centina_lab.core.model import variables
from centina_lab.core.model.document import Draft
from centina_lab.core.model.messages import MessageType, name_some
from centina_lab.core.model.records import Record, group_of, patched
from centina_lab.core.model.renames import Renames, as_new, from_former_names
from centina_lab.core.model.shared_styles import is_style, style_name
from centina_lab.core.model.variables import css_name, definition_of, variable_id
from centina_lab.core.variables.retyping import type_label

CAME_IN_RENAMED = MessageType(
    "variable-came-in-renamed",
    agent="{name!r} is a {type} here, so the pasted nodes' variable of that name is {new!r}.",
    person="“{name}” is a {type} variable in this design, so the pasted layers use “{new}” in its place.",
)
TAKES_OWN_VALUES = MessageType(
    "takes-own-values",
    agent="The pasted nodes take this document's values of {names}, which differ from those that they had.",
    person="The pasted layers take this design's values of {names}, so they may look different.",
)


def is_same_type(first: Record, second: Record) -> bool:
    """Whether one variable can stand in for another. A ratio cannot stand in for a length."""
    return all(first.get(name) == second.get(name) for name in ("type", "unitless", "sharedStyle"))


def adopt_variables(draft: Draft, carried: Sequence[Record], collections: Sequence[Record]) -> Renames:
    """Add the variables that the design lacks, and return the renames that the nodes must follow.

    Where the design has a variable of the same name and type, the nodes take that one.
    """
    renames = Renames(_new_names(draft, carried))
    modes = {each["name"]: each["modes"] for each in collections}
    differing = []
    for variable in map(renames.record, carried):
        own = draft.get(variable_id(variable["name"]))
        if own is None and is_style(variable):
            draft.put(variable_id(variable["name"]), patched(as_new(variable), {"library": None}))
        elif own is None:
            home = variables.ensure_collection(draft, variable["collection"], modes.get(variable["collection"], ()))
            draft.put(variable_id(variable["name"]), patched(moved_into(home, as_new(variable)), {"library": None}))
        elif is_style(own):
            differing += [style_name(own)] if definition_of(own) != definition_of(variable) else []
        elif variables.value_in(draft, own, {}) not in group_of(variable, "values").values():
            differing.append(own["name"])
    if differing:
        draft.warnings.append(TAKES_OWN_VALUES(names=name_some(differing)))
    return renames


def moved_into(collection: Record, variable: Record) -> Record:
    """A variable from another design, with this design's spelling of its collection and its modes."""
    own = group_of(variable, "values")
    values = {f"values.{variables.mode_named(collection, mode) or mode}": value for mode, value in own.items()}
    rest = {name: value for name, value in variable.items() if not name.startswith("values.")}
    return {**rest, **values, "collection": collection["name"]}


def _new_names(draft: Draft, carried: Sequence[Record]) -> dict[str, str]:
    """The name in this design of each variable that was renamed since, or whose name stands for another type."""
    former = from_former_names(draft).variables
    taken = {variable_id(each["name"]) for each in carried}
    names = {}
    for variable in carried:
        name = variable["name"]
        own = draft.get(variable_id(name))
        renamed = former.get(css_name(name))
        if renamed and is_same_type(draft[variable_id(renamed)], variable):
            names[css_name(name)] = renamed
        elif own and not is_same_type(own, variable):
            options = (f"{name}-{number}" for number in count(2))
            free = next(each for each in options if variable_id(each) not in taken and _takes(draft, each, variable))
            taken.add(variable_id(free))
            names[css_name(name)] = free
            kind = "ratio" if own.get("unitless") else type_label(own["type"])
            draft.warnings.append(CAME_IN_RENAMED(name=own["name"], type=kind, new=free))
    return names


def _takes(draft: Draft, name: str, variable: Record) -> bool:
    """Whether a name is free, or is held by the same variable from an earlier paste."""
    held = draft.get(variable_id(name))
    return held is None or (is_same_type(held, variable) and definition_of(held) == definition_of(variable))
