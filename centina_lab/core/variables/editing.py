"""Creates, changes and deletes variables and their collections."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from centina_lab.core.model import variables
from centina_lab.core.model.document import Draft, Records
from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.messages import MessageType, name_some
from centina_lab.core.model.records import Record, group_of, patched
from centina_lab.core.model.shared_styles import is_style
from centina_lab.core.model.values import Strict, as_color, as_length, brief, did_you_mean
from centina_lab.core.model.variables import Value, VariableType, alias_in, collection_id, css_name, variable_id
from centina_lab.core.variables.retyping import detach_misfits
from centina_lab.core.variables.substitution import keep_values
from centina_lab.core.workspace.call import Call

MAX_VARIABLES = 10_000
_MAX_RATIO = 4
_TOKEN_REFERENCE = re.compile(r"\{(\w[^{}]*)\}")
_BARE_HEX = re.compile(r"[\da-f]{3,4}|[\da-f]{6}|[\da-f]{8}", re.IGNORECASE)
_WANTED = {
    "color": "a colour, such as 1a6cf0",
    "number": "a number or a length, such as 16",
    "boolean": "true or false",
    "string": "words",
}
_SETTINGS = frozenset({"name", "value", "values", "alias", "type", "description", "hidden", "unitless"})

NO_SUCH_VARIABLE = MessageType(
    "no-such-variable",
    agent="There is no variable {given}.",
    fix="{near}get_variables lists them.",
    person="The variable {given} is no longer in the design.",
)
NO_SUCH_MODE = MessageType(
    "no-such-mode",
    agent="There is no mode {given}.",
    fix="The modes are: {known}. set_variables with a new `mode` adds one.",
    person="There is no mode {given}. The modes are: {known}.",
)
IN_OTHER_COLLECTION = MessageType(
    "in-other-collection",
    agent="It is in the collection {collection!r}.",
    fix="Leave out `collection`, or rename it.",
    person="The collection “{collection}” has a variable “{name}” already. Choose another name.",
)
NEEDS_DEFAULT_VALUE = MessageType(
    "needs-default-value",
    agent="It needs a value in the mode {mode!r}.",
    fix="To remove it: delete_variables.",
    person="“{name}” needs a value in the mode “{mode}”. To remove the variable, choose Delete in its menu.",
)
WRONG_VALUE_TYPE = MessageType(
    "wrong-value-type",
    agent="It is a {type} variable, and {reason}",
    fix="Give such a value, or another `type`.",
    person="“{name}” takes {wanted}.",
)
BAD_NAME = MessageType(
    "bad-variable-name",
    agent="This cannot be a variable's name.",
    fix="Use up to 200 characters, such as 'color/text'.",
    person="This cannot be a variable's name. Use up to 200 characters with a letter in them, such as color/text.",
)
USERS_KEEP_VALUES = MessageType(
    "users-keep-values",
    agent="{users} used {names}, and now hold the value instead.",
    person="What used {names} keeps the value, and no longer follows a mode: {users}. Undo brings it back.",
)
LIBRARY_VARIABLE = MessageType(
    "library-variable",
    agent="{name!r} belongs to a library.",
    fix="Use disable_library.",
    person="“{name}” belongs to a library. Disable the library to remove its variables.",
)


class VariableSettings(Strict):
    """The long form of a variable in `set_variables`."""

    value: Any = None
    values: Annotated[dict[str, Any] | None, Field(description="By mode.")] = None
    alias: str | None = None
    type: VariableType | None = None
    description: str | None = None
    hidden: bool | None = None
    unitless: bool | None = None


def _long_form(given: Any) -> Any:
    """Turn a bare value, or values by mode, into the long form."""
    if not isinstance(given, dict) or {"r", "g", "b"} <= given.keys():
        return {"value": given}
    return given if given.keys() & _SETTINGS else {"values": given}


Setting = Annotated[VariableSettings, BeforeValidator(_long_form, json_schema_input_type=Any)]


def find_variable(records: Records, name: str, path: str) -> Record:
    """Find a variable by its name, or fail with the nearest name."""
    variable = records.get(variable_id(name))
    if variable and not is_style(variable):
        return variable
    names = [each["name"] for each in variables.variables(records)]
    near = did_you_mean(name, names)
    raise ToolError(NO_SUCH_VARIABLE(given=brief(name), near=near), path=path)


def find_collection(records: Records, name: str, path: str = "collection") -> Record:
    """Find a collection by its name, or fail with the names that exist."""
    if collection := records.get(collection_id(name)):
        return collection
    known = ", ".join(repr(each["name"]) for each in variables.collections(records)) or "none"
    raise ToolError(f"There is no collection {brief(name)}.", fix=f"The collections are: {known}.", path=path)


def default_collection(records: Records) -> str:
    """Name the collection that a new variable goes into: the first of the document's own."""
    own = (each["name"] for each in variables.collections(records) if "library" not in each)
    return next(own, variables.DEFAULT_COLLECTION)


def choose_modes(records: Records, mode: str, collection: str | None = None) -> dict[str, str]:
    """Find a mode in one collection, or else in each that has it. Gives its exact name by collection."""
    among = variables.collections(records) if collection is None else [find_collection(records, collection)]
    spellings = {each["name"]: variables.mode_named(each, mode) for each in among}
    chosen = {name: spelling for name, spelling in spellings.items() if spelling}
    if chosen:
        return chosen
    known = ", ".join(dict.fromkeys(repr(name) for each in among for name in each["modes"])) or "none"
    raise ToolError(NO_SUCH_MODE(given=brief(mode), known=known), path="mode")


def pick_modes(draft: Draft, node: str | None, modes: Mapping[str, str | None]) -> None:
    """Set the modes of a node, or else of the document. `None` leaves the choice to what is around it."""
    if node:
        draft.update(node, {"modes": patched(draft[node].get("modes", {}), modes) or None})
        return
    for name, mode in modes.items():
        id = collection_id(name)
        is_default = mode == draft[id]["modes"][0]
        draft.update(id, {"mode": None if is_default else mode})


def write(
    call: Call, settings: Mapping[str, VariableSettings], collection: str | None = None, mode: str | None = None
) -> list[Record]:
    """Create or change variables. A collection or a mode that does not exist yet is created."""
    before = _existing(call.draft, settings)
    _write(call, settings, dict.fromkeys(settings, collection), mode)
    _detach_from_retyped(call, call.draft, before)
    return [call.draft[variable_id(name)] for name in settings]


def write_all(
    call: Call, homes: Mapping[str | None, Mapping[str, VariableSettings]], collection: str | None, mode: str | None
) -> tuple[int, list[str]]:
    """Write variables by collection, skipping those that are refused. One that exists stays in its collection.

    Returns how many were written, and the names of the others with the reasons.
    """
    settings = {name: setting for group in homes.values() for name, setting in group.items()}
    new = {
        name: home or collection
        for home, group in homes.items()
        for name in group
        if variable_id(name) not in call.draft
    }
    draft = call.draft
    before = _existing(draft, settings)
    skipped: list[str] = []
    while True:
        call.draft = Draft(draft)
        try:
            _write(call, settings, new, mode)
            draft.adopt(call.draft.changed)
            _detach_from_retyped(call, draft, before)
            return len(settings), skipped
        except ToolError as error:
            causes = {each.path: each.problem for each in error.problems}
            refused = [name for name in settings if _path_of(name) in causes]
            if not refused:
                raise
            skipped += [f"{name} ({causes[_path_of(name)].rstrip('.')})" for name in refused]
            settings = {name: each for name, each in settings.items() if _path_of(name) not in causes}
            call.problems.clear()
        finally:
            call.draft = draft


def tidy_name(name: str) -> str:
    """Give a variable's name as it is stored: without the dashes of CSS, or spaces around its parts."""
    return "/".join(filter(None, (part.strip() for part in name.removeprefix("--").split("/"))))


def is_usable_name(name: str) -> bool:
    """Say whether a variable can have this name."""
    return bool(re.search(r"\w", name)) and len(name) <= 200 and not css_name(name).startswith("--centina-")


def _path_of(name: str) -> str:
    return f"variables.{name[:80]}"


def _write(
    call: Call, settings: Mapping[str, VariableSettings], homes: Mapping[str, str | None], mode: str | None
) -> None:
    draft = call.draft
    given = {}
    added = sum(variable_id(name) not in draft for name in settings)
    if draft.count("variable") + added > MAX_VARIABLES:
        raise ToolError(f"A document holds {MAX_VARIABLES:,} variables at most.", path="variables")
    for name, setting in settings.items():
        if values := _store_raw(call, name, setting, homes.get(name), mode):
            given[name] = values
    call.check()
    for name in _aliased_first(draft, given):
        _apply_type(call, name, given[name], settings[name])
    call.check()


def _existing(draft: Draft, names: Iterable[str]) -> list[Record]:
    return [draft[id] for id in map(variable_id, names) if id in draft]


def _detach_from_retyped(call: Call, draft: Draft, before: list[Record]) -> None:
    for old in before:
        new = draft[variable_id(old["name"])]
        if new["type"] != old["type"]:
            call.entry.on_every_page = True
            detach_misfits(draft, old, new, is_converted=_is_converted(old, new))


def _is_converted(old: Record, new: Record) -> bool:
    """Say whether a variable's new values are its old ones, read as its new type."""
    try:
        values = {mode: typed(new["type"], value) for mode, value in group_of(old, "values").items()}
    except ValueError:
        return False
    return values == group_of(new, "values")


def _store_raw(call: Call, name: str, setting: VariableSettings, collection: str | None, mode: str | None) -> list[str]:
    """Store the values as they were given, and give the fields that hold them."""
    draft = call.draft
    path = _path_of(name)
    id = variable_id(name)
    old = draft.get(id)
    own_name = tidy_name(name)
    if not is_usable_name(name):
        call.refuse(path, BAD_NAME())
        return []
    if is_style(old):
        call.refuse(path, "A shared style has that name.", "Change it with set_shared_styles, or choose another name.")
        return []
    if old and old["name"] != own_name and not name.startswith(("--", "var(")) and id in draft.changed:
        call.refuse(path, f"It has the same CSS name as {old['name']!r}: {css_name(name)}.", "Rename one of them.")
    elif old and "library" in old:
        call.refuse(path, "It belongs to a library.", "Change it there, then publish and update the library.")
    elif old and collection and collection_id(collection) != collection_id(old["collection"]):
        call.refuse(path, IN_OTHER_COLLECTION(name=old["name"], collection=old["collection"]))
    values = dict(setting.values or {})
    home_name = old["collection"] if old else collection or default_collection(draft)
    if mode or not values:
        variables.ensure_collection(draft, home_name)
    home = variables.ensure_collection(draft, home_name, [*values, *filter(None, [mode])])
    if setting.alias is not None or "value" in setting.model_fields_set:
        values[mode or home["modes"][0]] = {"alias": setting.alias} if setting.alias else setting.value
    if setting.type != "string" or setting.alias:
        values = {key: _with_alias(value) for key, value in values.items()}
    fields = {f"values.{variables.mode_named(home, key)}": value for key, value in values.items()}
    record = patched(old or {"kind": "variable", "name": own_name, "collection": home["name"]}, fields)
    default = f"values.{home['modes'][0]}"
    if default not in record:
        if old or not group_of(record, "values"):
            call.refuse(path, NEEDS_DEFAULT_VALUE(name=record["name"], mode=home["modes"][0]))
            return []
        record[default] = next(iter(group_of(record, "values").values()))
    draft.put(id, record)
    return [f"values.{each}" for each in group_of(record, "values")]


def _with_alias(value: Any) -> Any:
    """Turn `{color.ink}`, as design tokens write an alias, and `{"alias": …}` into `var(--color-ink)`."""
    if isinstance(value, dict) and value.keys() == {"alias"}:
        return f"var({css_name(str(value['alias']))})"
    match = _TOKEN_REFERENCE.fullmatch(value) if isinstance(value, str) else None
    return f"var({css_name(match[1])})" if match else value


def _aliased_first(draft: Draft, names: Iterable[str]) -> list[str]:
    """Sort variables so that each comes after those that it is an alias of."""
    given = {variable_id(name): name for name in names}
    graph = {
        variable_id(each["name"]): [variable_id(name) for name in variables.names_in(each)]
        for each in variables.variables_behind(draft, given.values())
    }
    try:
        return [given[id] for id in TopologicalSorter(graph).static_order() if id in given]
    except CycleError as error:
        chain = " → ".join(draft[id]["name"] for id in reversed(error.args[1]))
        raise ToolError(f"The aliases form a cycle: {chain}.", fix="Give one a value.", path="variables") from None


def _apply_type(call: Call, name: str, fields: list[str], setting: VariableSettings) -> None:
    """Work out a variable's type, convert its values to it, and apply its other settings."""
    draft = call.draft
    path = _path_of(name)
    id = variable_id(name)
    record = draft[id]
    given = setting.given()
    aliases = {field: alias_in(record[field]) for field in fields}
    targets = {field: draft.get(variable_id(alias)) for field, alias in aliases.items() if alias}
    missing = next((record[field] for field, target in targets.items() if not target or is_style(target)), None)
    if missing and not record.get("imported"):
        call.refuse(path, f"It is an alias of {missing}, which is no variable.", "Create that one too.")
        return
    target = next(filter(None, targets.values()), None)
    kind = setting.type or record.get("type") or (target.get("type") if target else None) or type_of(record[fields[0]])
    changes: dict[str, Any] = {"type": kind}
    for field in fields:
        try:
            other = targets.get(field)
            if field not in targets:
                changes[field] = typed(kind, record[field])
            elif other and other.get("type", kind) != kind:
                raise ValueError(f"{other['name']!r} is a {other['type']}.")
        except ValueError as error:
            call.refuse(path, WRONG_VALUE_TYPE(name=record["name"], type=kind, reason=str(error), wanted=_WANTED[kind]))
    if kind != "number":
        changes["unitless"] = None
    elif record.get("type") != "number":
        numbers = [value for value in changes.values() if isinstance(value, float)]
        is_ratio = any(abs(each) <= _MAX_RATIO for each in numbers) and "px" not in str(group_of(record, "values"))
        changes["unitless"] = (target.get("unitless") if target else is_ratio) or None
    for key in ("description", "hidden", "unitless"):
        if key in given:
            changes[key] = given[key] or None
    draft.update(id, changes)


def type_of(value: Any) -> VariableType:
    """Work out a variable's type from a value."""
    if isinstance(value, bool):
        return "boolean"
    with suppress(ValueError):
        typed("number", value)
        return "number"
    with suppress(ValueError):
        as_color(value)  # Without its #, a colour cannot be told from a word.
        return "color"
    return "string"


def type_of_typed(text: str) -> VariableType:
    """Work out a variable's type from what a person has typed, where a colour needs no #."""
    if text.lower() in ("true", "false"):
        return "boolean"
    return "color" if len(text) >= len("rrggbb") and _BARE_HEX.fullmatch(text) else type_of(text)


def typed(kind: str, value: Any) -> Value:
    """Convert a value to a variable type, or raise `ValueError`."""
    if kind == "color":
        is_bare_hex = isinstance(value, str) and _BARE_HEX.fullmatch(value.strip())
        return as_color(f"#{value.strip()}" if is_bare_hex else value)
    if kind == "number":
        number = as_length(value)
        if isinstance(number, str) and not re.search(r"[\d(]", number):
            raise ValueError(f"{brief(value)} is not a number.")
        return number
    if kind == "boolean" and str(value).lower() in ("true", "false"):
        return str(value).lower() == "true"
    if kind == "boolean" or isinstance(value, dict | list):
        raise ValueError(f"{brief(value)} is not {'true or false' if kind == 'boolean' else 'text'}.")
    return str(value).lower() if isinstance(value, bool) else str(value)


def delete(call: Call, names: list[str], *, force: bool) -> int:
    """Delete variables, and count the nodes and variables that now hold a value in their place."""
    draft = call.draft
    deleted = {css_name(name): find_variable(draft, name, f"names[{index}]") for index, name in enumerate(names)}
    for variable in deleted.values():
        if "library" in variable:
            raise ToolError(LIBRARY_VARIABLE(name=variable["name"]), path="names")
    others = (each for each in variables.variables(draft) if css_name(each["name"]) not in deleted)
    aliases = [] if force else [each["name"] for each in others if deleted.keys() & variables.names_in(each)]
    if aliases:
        problem = f"These variables are aliases of it: {', '.join(map(repr, aliases[:10]))}."
        raise ToolError(problem, fix="Pass force: true to give them its value.", path="names")
    call.entry.on_every_page = True
    users = keep_values(draft, deleted)
    draft.adopt(dict.fromkeys(map(variable_id, deleted)))
    if users:
        gone = name_some(each["name"] for each in deleted.values())
        draft.warnings.append(USERS_KEEP_VALUES(names=gone, users=name_some(draft[id]["name"] for id in users)))
    return len(users)
