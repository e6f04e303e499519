"""Declares what refers to variables, collections and modes."""

from __future__ import annotations

from collections.abc import Iterator

from centina_lab.core.model import variables
from centina_lab.core.model.document import Draft, Records
from centina_lab.core.model.records import Record, patched
from centina_lab.core.model.references import Link, OnDelete, Reference, declare_references
from centina_lab.core.model.shared_styles import is_style
from centina_lab.core.model.targets import COLLECTION, MODE, VARIABLE, mode_key
from centina_lab.core.variables.substitution import keep_values


def _variables_in(id: str, record: Record, field: str) -> Iterator[str]:
    return map(variables.variable_id, variables.names_in({field: record[field]}))


def _inline_values(draft: Draft, before: Records, links: list[Link]) -> None:
    gone = (before[key] for key in {link.key for link in links})
    keep_values(draft, {variables.css_name(each["name"]): each for each in gone})


def _chosen_modes(id: str, record: Record, field: str) -> Iterator[str]:
    return (mode_key(collection, mode) for collection, mode in record[field].items())


def _valued_mode(id: str, record: Record, field: str) -> list[str]:
    return [] if is_style(record) else [mode_key(record["collection"], field.removeprefix("values."))]


def _forget_choices(draft: Draft, before: Records, links: list[Link]) -> None:
    for link in links:
        chosen = draft[link.id][link.field]
        gone = {name: None for name, mode in chosen.items() if mode_key(name, mode) == link.key}
        draft.update(link.id, {link.field: patched(chosen, gone) or None})


def _use_of_variables(kind: str) -> Reference:
    signs = b"var(", b"bindings."
    return Reference(kind, "", VARIABLE, _inline_values, "it is in use", keys=_variables_in, signs=signs)


declare_references(
    *map(_use_of_variables, ("node", "variable", "keyframes")),
    Reference(
        "variable",
        "collection",
        COLLECTION,
        OnDelete.KEEP,
        "it has variables",
        keys=lambda id, record, field: [] if is_style(record) else [variables.collection_id(record[field])],
        required=True,
    ),
    Reference(
        "variable",
        "values.",
        MODE,
        OnDelete.CLEAR,
        "a variable has a value in one of its modes",
        keys=_valued_mode,
    ),
    Reference(
        "collection",
        "mode",
        MODE,
        OnDelete.CLEAR,
        "the design shows one of its modes",
        keys=lambda id, record, field: [mode_key(record["name"], record[field])],
    ),
    # No index lists the instances that pick a mode in an override.
    Reference(
        "node", "modes", MODE, _forget_choices, "a layer shows one of its modes", keys=_chosen_modes, signs=(b"modes",)
    ),
)
