"""Detaches the uses of a variable that its new type does not fit, so that they keep their look."""

from __future__ import annotations

from centina_lab.core.markup.themes import as_css
from centina_lab.core.model.document import Draft
from centina_lab.core.model.messages import MessageType, name_some
from centina_lab.core.model.records import Record, group_of
from centina_lab.core.model.shared_styles import is_style
from centina_lab.core.model.variables import alias_in, css_name
from centina_lab.core.variables.bindings import TARGETS
from centina_lab.core.variables.substitution import keep_values

_TYPES_TAKEN = {target.field: target.types for target in TARGETS.values()}

USES_DO_NOT_FIT = MessageType(
    "uses-do-not-fit",
    agent="{name!r} is now a {type}, which does not fit its uses in {users}. They keep its old value.",
    person="“{name}” is now a {type} variable, which does not fit its uses in {users}. They keep its old value. "
    "Undo joins them again.",
)


def detach_misfits(draft: Draft, old: Record, new: Record, *, is_converted: bool = False) -> None:
    """Put a variable's old value wherever its new type cannot be used.

    `is_converted` says that the new values are the old ones, read as the new type.
    """
    if old["type"] == new["type"]:
        return
    name = css_name(old["name"])
    # A string may have stood for anything, so CSS that used it meant what it has now become.
    fits_css = (is_converted and old["type"] == "string") or _css_of(old) == _css_of(new)

    def fits(field: str, record: Record) -> bool:
        if "library" in new and _is_from_library(draft, record):
            return True  # It came with the new type.
        if record["kind"] == "variable" and not is_style(record):
            is_alias = any(alias_in(value) == name for value in group_of(record, "values").values())
            return record["type"] == new["type"] if is_alias else fits_css
        return new["type"] in _TYPES_TAKEN[field] if field in _TYPES_TAKEN else fits_css

    if users := keep_values(draft, {name: old}, fits):
        names = name_some(draft[id]["name"] for id in users)
        draft.warnings.append(USES_DO_NOT_FIT(name=new["name"], type=type_label(new["type"]), users=names))


def _is_from_library(draft: Draft, record: Record) -> bool:
    return "library" in (draft[draft.page_of(record["place"][0])] if "place" in record else record)


def type_label(kind: str) -> str:
    """What the editor calls a type of variable."""
    return "colour" if kind == "color" else kind


def _css_of(variable: Record) -> dict[str, str]:
    return {mode: as_css(variable, value) for mode, value in group_of(variable, "values").items()}
