"""Adds the kit's variables and shared styles. What the design has under their names stays as it is."""

from __future__ import annotations

from pydantic import TypeAdapter

from centina_lab.core.markup.themes import is_dark
from centina_lab.core.model import variables
from centina_lab.core.model.messages import name_some
from centina_lab.core.model.renames import from_former_names
from centina_lab.core.model.shared_styles import SORTS, StyleKind, style_name
from centina_lab.core.variables import editing
from centina_lab.core.variables.style_editing import EffectValues, TextValues, write_style
from centina_lab.features.starter_kit.contents import theme
from centina_lab.plugins import Call, Draft, MessageType, Record, Records, ToolError

COLLECTION = "Starter kit"
_MODES = ("Light", "Dark")
_ACCENT = "color/accent"
_TYPES = {"color": "color", "space": "number", "radius": "number", "font": "string"}
"""The type of the variables in each group."""
_SETTINGS = TypeAdapter(dict[str, editing.Setting])
_STYLE_VALUES: dict[StyleKind, type[TextValues | EffectValues]] = {"text": TextValues, "effect": EffectValues}

OWN_VALUES_KEPT = MessageType(
    "kit-uses-own-values",
    agent="The design has its own {names}. They are unchanged and the kit uses them, so check it with lint_design.",
    person="The design has its own {names}. They are unchanged and the kit uses them, so check its contrast in Lint.",
)
OWN_ACCENT_KEPT = MessageType(
    "kit-own-accent",
    agent="The accent was not applied, since {name!r} is the design's own. Change that with set_variables.",
    person="The accent was not applied, since “{name}” is the design's own. Change that in the System tab.",
)
NO_ACCENT = MessageType(
    "kit-has-no-accent",
    agent="The kit's variable {name!r} has been deleted.",
    fix="Pass restore: true to bring it back.",
    person="The kit's variable “{name}” has been deleted. Add a colour of that name in the System tab.",
)
OTHER_TYPE = MessageType(
    "kit-variable-of-other-type",
    agent="The design's {name!r} is a {type}, and the kit needs that name for a {wanted}.",
    fix="Rename yours with rename_variable.",
    person="The variable “{name}” is a {type}, and the kit needs that name for a {wanted}. Rename yours first.",
)


def found(records: Records, name: str) -> Record | None:
    """The variable or the style that has this stored name. One of the kit's is still found after a rename."""
    record = records.get(variables.variable_id(name))
    new_name = from_former_names(records).variables.get(variables.css_name(name))
    if record is None and new_name and _is_of_kit(renamed := records[variables.variable_id(new_name)]):
        return renamed
    return record


def _is_of_kit(record: Record) -> bool:
    return "sharedStyle" in record or record["collection"] == COLLECTION


async def add_theme(call: Call, *, is_first: bool) -> list[str]:
    """Add the variables and the styles that the design lacks. The first time, warn of those that it has."""
    kept = _add_variables(call)
    for kind, values in _STYLE_VALUES.items():
        for name, given in theme()[kind].items():
            if style := found(call.draft, SORTS[kind].stored_name(name)):
                kept.append(style_name(style))
            else:
                await write_style(call, kind, name, values.model_validate(given), kind)
    return [OWN_VALUES_KEPT(names=name_some(kept))] if kept and is_first else []


def _add_variables(call: Call) -> list[str]:
    """Add the missing variables, and name the design's own that stand in for others."""
    missing = {}
    own = []
    for name, setting in _SETTINGS.validate_python(theme()["variables"]).items():
        variable = found(call.draft, name)
        wanted = _TYPES[name.partition("/")[0]]
        if variable is None:
            missing[name] = setting
        elif variable["type"] != wanted:
            raise ToolError(OTHER_TYPE(name=variable["name"], type=variable["type"], wanted=wanted))
        elif not _is_of_kit(variable):
            own.append(variable["name"])
    if missing:
        _add_collection(call.draft)
        editing.write(call, missing, COLLECTION)
    return own


def _add_collection(draft: Draft) -> None:
    """Add the kit's collection if it is missing. It starts in Dark if the design shows a dark mode."""
    starts_dark = variables.collection_id(COLLECTION) not in draft and is_dark(variables.modes_at(draft))
    variables.ensure_collection(draft, COLLECTION, _MODES)
    if starts_dark:
        editing.pick_modes(draft, None, {COLLECTION: "Dark"})


def set_accent(call: Call, accent: str) -> list[str]:
    """Give the kit's accent a colour in every mode, or warn that the accent is the design's own."""
    variable = found(call.draft, _ACCENT)
    if variable is None:
        raise ToolError(NO_ACCENT(name=_ACCENT), path="accent")
    if not _is_of_kit(variable) or "library" in variable:
        return [OWN_ACCENT_KEPT(name=variable["name"])]
    values = dict.fromkeys(variables.definition_of(variable), accent)
    editing.write(call, {variable["name"]: editing.VariableSettings(values=values)})
    return []
