"""Creates, changes, renames and deletes shared styles."""

from __future__ import annotations

import re
from typing import Annotated, Any

from pydantic import Field

from centina_lab.core.editing.styling import check_support, without_nulls
from centina_lab.core.markup.editing import check_field
from centina_lab.core.markup.field_css import WRITERS
from centina_lab.core.markup.themes import can_declare
from centina_lab.core.model import variables
from centina_lab.core.model.document import Draft, Records
from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.messages import MessageType, name_some
from centina_lab.core.model.records import Record, patched
from centina_lab.core.model.renames import Renames, id_of
from centina_lab.core.model.schema import Shadow, TextDecoration, TextTransform, WeightOrVariable
from centina_lab.core.model.shared_styles import SORTS, StyleKind, StyleSort, is_style, sort_of, style_name
from centina_lab.core.model.values import CssText, Length, LineHeight, Strict, brief, did_you_mean
from centina_lab.core.model.variables import css_name, variable_id
from centina_lab.core.variables.editing import MAX_VARIABLES, NO_SUCH_VARIABLE, is_usable_name
from centina_lab.core.variables.renaming import BELONGS_TO_LIBRARY, NAME_TAKEN
from centina_lab.core.variables.style_detaching import detach_everywhere
from centina_lab.core.variables.substitution import in_pixels
from centina_lab.core.workspace.call import Call
from centina_lab.core.workspace.hooks import check_fields

_LENGTHS = ("textStyle.fontSize", "textStyle.letterSpacing", "style.blur", "style.backdropBlur")
_VARIABLE_TYPES = {
    "textStyle.fontFamily": ("string",),
    **dict.fromkeys((*_LENGTHS, "textStyle.fontWeight", "textStyle.lineHeight"), ("number", "string")),
}

BAD_STYLE_NAME = MessageType(
    "bad-style-name",
    agent="This cannot be a style's name.",
    fix="Use up to 180 characters, such as 'Heading/H1'.",
    person="This cannot be a style's name. Use up to 180 characters with a letter in them, such as Heading/H1.",
)
VARIABLE_DOES_NOT_FIT = MessageType(
    "variable-does-not-fit-style",
    agent="{name!r} is a {type} variable, and this takes a {wanted}.",
    person="“{name}” is a {type} variable. Choose a {wanted} variable for this field.",
)
WEIGHT_IN_PIXELS = MessageType(
    "weight-in-pixels",
    agent="{name!r} is in pixels, and a weight has no unit.",
    fix="Give it unitless: true with set_variables, or use another variable.",
    person="“{name}” is in use as a length, so it cannot be a weight. Make a new variable for that.",
)
USERS_KEEP_LOOK = MessageType(
    "users-keep-look",
    agent="{users} used {names}, and now hold the values instead.",
    person="What used {names} keeps its look, and follows no style: {users}. Undo brings it back.",
)


class TextValues(Strict):
    """What a text style leaves out is inherited. A number or the font may be a var(--variable)."""

    font_family: CssText | None = None
    font_size: Length | None = None
    font_weight: WeightOrVariable | None = None
    italic: bool | None = None
    line_height: LineHeight | None = None
    letter_spacing: Length | None = None
    decoration: TextDecoration | None = None
    transform: TextTransform | None = None
    description: Annotated[str | None, Field(max_length=2000)] = None


class EffectValues(Strict):
    """A length or a colour may be a var(--variable)."""

    shadows: list[Shadow] | None = None
    blur: Length | None = None
    backdrop_blur: Length | None = None
    description: Annotated[str | None, Field(max_length=2000)] = None


def style_id(kind: StyleKind, name: str) -> str:
    """The id of the record of a style."""
    return variable_id(SORTS[kind].reference(name))


def free_name(records: Records, sort: StyleSort, name: str, path: str, own_id: str | None = None) -> str:
    """Refuse a name that no style can have, or that another has. Returns the name of its record."""
    stored = sort.stored_name(name)
    if not re.search(r"\w", name) or not is_usable_name(stored) or variables.alias_in(name.strip()):
        raise ToolError(BAD_STYLE_NAME(), path=path)
    other = records.get(variable_id(stored))
    if other and id_of(other) != own_id:
        noun, known = (f"{sort.kind} style", style_name(other)) if is_style(other) else ("variable", other["name"])
        raise ToolError(NAME_TAKEN(noun=noun, name=known), path=path)
    return stored


def check_own(style: Record, path: str) -> None:
    """Refuse a style that belongs to a library."""
    if "library" in style:
        raise ToolError(BELONGS_TO_LIBRARY(noun="style", name=style_name(style)), path=path)


async def write_style(
    call: Call, kind: StyleKind, name: str, values: TextValues | EffectValues, path: str, *, replace: bool = False
) -> Record:
    """Create or change a style. With `replace`, it loses the values that are not given."""
    given = values.given()
    fields = {field: given[key] for field in SORTS[kind].parts if (key := field.partition(".")[2]) in given}
    if "description" in given:
        fields["description"] = given["description"] or None
    return await write_style_fields(call, SORTS[kind], name, fields, path, replace=replace)


async def write_style_fields(
    call: Call, sort: StyleSort, name: str, fields: Record, path: str, *, replace: bool = False
) -> Record:
    """Create or change a style from a node's fields. If it raises, it has written and refused nothing."""
    draft = call.draft
    old = draft.get(style_id(sort.kind, name))
    if old and is_style(old):
        check_own(old, path)
    elif draft.count("variable") >= MAX_VARIABLES:
        raise ToolError(f"A document holds {MAX_VARIABLES:,} variables and styles at most.", path=path)
    else:
        stored = free_name(draft, sort, name, path)
        old = {"kind": "variable", "name": stored, "sharedStyle": sort.kind, **variables.WITHOUT_COLLECTION}
    earlier = len(call.problems)
    values = {
        field: _with_units(call, field, without_nulls(value), f"{path}.{field.partition('.')[2]}")
        for field, value in fields.items()
        if field in sort.parts and value not in (None, [])
    }
    await _check_values(call, values, path)
    if problems := call.problems[earlier:]:
        del call.problems[earlier:]
        raise ToolError.of(problems)
    weight = draft.get(variable_id(variables.alias_in(values.get("textStyle.fontWeight")) or ""))
    if weight and weight["type"] == "number":
        draft.update(id_of(weight), {"unitless": True})  # A new variable of 700 is taken for pixels.
    cleared = dict.fromkeys(field for field in sort.parts if replace or field in fields)
    draft.put(id_of(old), patched(old, {**fields, **cleared, **values}))
    call.entry.on_every_page = True
    return draft[id_of(old)]


def _with_units(call: Call, field: str, value: Any, path: str) -> Any:
    """Check the variables in a value. Where one is the whole value, give it the unit that the field needs."""
    for name in sorted(variables.names_in({field: value})):
        used = call.draft.get(variable_id(name))
        if (used is None and f"{name}," not in str(value)) or is_style(used):
            known = (css_name(each["name"]) for each in variables.variables(call.draft))
            call.refuse(path, NO_SUCH_VARIABLE(given=name, near=did_you_mean(name, known, "var({})".format)))
    alias = variables.alias_in(value)
    variable = call.draft.get(variable_id(alias)) if alias else None
    if variable is None:
        return value
    wanted = _VARIABLE_TYPES[field]
    if variable["type"] not in wanted:
        call.refuse(path, VARIABLE_DOES_NOT_FIT(name=variable["name"], type=variable["type"], wanted=wanted[0]))
    elif variable["type"] == "number" and field == "textStyle.fontWeight":
        if not variable.get("unitless") and ("library" in variable or _is_in_use(call.draft, variable)):
            call.refuse(path, WEIGHT_IN_PIXELS(name=variable["name"]))
    elif variable["type"] == "number" and field in _LENGTHS:
        return in_pixels(variable)
    return value


def _is_in_use(records: Records, variable: Record) -> bool:
    """Whether anything depends on a variable's unit: what uses it, or the variable that it is an alias of."""
    name = css_name(variable["name"])
    holders = (records[id] for kind in ("node", "variable", "keyframes") for id in records.ids(kind))
    return bool(variables.names_in(variable)) or any(name in variables.names_in(each) for each in holders)


async def _check_values(call: Call, values: Record, path: str) -> None:
    declarations = []
    for field, value in values.items():
        at = f"{path}.{field.partition('.')[2]}"
        [(name, text)] = WRITERS[field](value)
        if problem := check_field(field, value):
            call.refuse(at, problem)
        elif not can_declare(text):
            call.refuse(at, f"{brief(text)} cannot be part of a style.", "Leave out addresses and backslashes.")
        else:
            declarations.append((at, name, text))
    await check_support(call, declarations)
    with call.under(lambda field: field.replace(".textStyle.", ".")):
        await check_fields(call, {**values, "type": "text"}, path)


def rename_style(draft: Draft, style: Record, name: str) -> int:
    """Rename a style, and count the layers that follow."""
    check_own(style, "name")
    stored = free_name(draft, sort_of(style), name, "newName", id_of(style))
    return Renames(variables={css_name(style["name"]): stored}).apply(draft)


def delete_styles(draft: Draft, styles: list[Record]) -> int:
    """Delete styles, and count the layers that now hold their values."""
    for style in styles:
        check_own(style, "names")
    users = detach_everywhere(draft, {css_name(each["name"]): each for each in styles})
    draft.adopt(dict.fromkeys(map(id_of, styles)))
    if users:
        names = name_some(map(style_name, styles))
        draft.warnings.append(USERS_KEEP_LOOK(names=names, users=name_some(draft[id]["name"] for id in users)))
    return len(users)
