"""Turns what a client sent into a tool's argument model, and names every mistake."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any

import orjson
from pydantic import ValidationError
from pydantic.alias_generators import to_camel

from centina_lab.core.model.addresses import Reference, parse_reference
from centina_lab.core.model.errors import CentinaError, Problem, ToolError
from centina_lab.core.model.schema import GROUPS, Styling
from centina_lab.core.model.values import Strict, brief
from centina_lab.core.tools.catalog import shared_arguments
from centina_lab.core.tools.registry import Tool
from centina_lab.core.tools.signatures import branches
from centina_lab.core.tools.styles import move_css_out_of_style, styling_hint
from centina_lab.core.tools.validation import problems_of
from centina_lab.core.tools.vocabulary import (
    ONE_NODE,
    SEVERAL_NODES,
    SHORT_FORM_KEYS,
    Role,
    Schema,
    is_list,
    listed_names,
    role_of,
)

_FOR_ONE_NODE = (SEVERAL_NODES, ONE_NODE, "id", "targetId", "target")
_ALIASES: dict[str, tuple[str, ...]] = {
    "targetNodeId": ("targetId",),
    "pageId": ("page",),
    "zoom": ("reveal",),
    **dict.fromkeys((SEVERAL_NODES, "nodeIds"), (SEVERAL_NODES, ONE_NODE)),
    **dict.fromkeys(("instanceId", "elementId"), _FOR_ONE_NODE),
    **dict.fromkeys(("id", ONE_NODE), (*_FOR_ONE_NODE, "componentId")),
}
"""For a name that a tool does not have, the listed names that it may mean. The first that the tool has is taken."""
_ENTRY_ALIASES: dict[str, tuple[str, ...]] = {ONE_NODE: ("id",), "id": (ONE_NODE,)}
"""The same for the entries of a list, such as `nodes` or `moves`."""
_FOR_STYLES = ("css", "style", "styles")
"""Each means the argument that takes CSS, whatever that is called."""
_STYLING_SHAPES = {Styling.__name__, *(model.__name__ for model in GROUPS.values())}
_ID_ROLES = (Role.SUBJECT, Role.NODE)
_EARLIER_RESULT = re.compile(r"\$\d+(\.[^.]+)*")
_DIGIT_BESIDE_UNDERSCORE = re.compile(r"_\d|\d_")
_MAX_DEPTH = 200
_MAX_INTEGER = 2**53
"""Neither a browser, SQLite nor a slice could take a larger whole number."""

EarlierResult = Callable[[str, str], Any]
"""Gives the value that `$0.ids.0` stands for in a batch. Its second argument is the path, for an error."""


class Shared(Strict):
    """The arguments that every tool, or every write, takes."""

    document: str | None = None
    instance: str | None = None
    """The server."""
    branch: str | None = None
    idempotency_key: str | None = None
    if_rev: int | None = None


class Arguments:
    """One call's checked arguments: the tool's `own`, the `shared` ones, and the node `references` among them."""

    def __init__(self, tool: Tool, sent: Any, earlier: EarlierResult | None = None) -> None:
        self.references: list[Reference] = []
        self._earlier = earlier
        self._definitions: Schema = tool.schema.get("$defs", {})
        self._problems: list[Problem] = []
        self._listed_paths: dict[str, str] = {}
        shared = shared_arguments(tool)
        schema = {**tool.schema, "properties": {**tool.schema.get("properties", {}), **shared}}
        cleaned = self._clean({} if sent is None else sent, schema, "", None, 0)
        if not isinstance(cleaned, dict):
            raise ToolError(f"The arguments of {tool.name} must be an object, not {brief(sent)}.")
        common = self._validate(Shared, {name: cleaned.pop(name) for name in shared if name in cleaned})
        own = self._validate(tool.args, cleaned)
        if self._problems:
            raise ToolError.of(dict.fromkeys(map(self._with_listed_path, self._problems)))
        self.shared: Shared = common
        self.own: Strict = own

    @contextmanager
    def naming_errors(self) -> Iterator[None]:
        """Make the errors that a tool raises name its arguments as they are listed, unless the caller did otherwise."""
        try:
            yield
        except CentinaError as error:
            error.problems = [self._with_listed_path(each) for each in error.problems]
            error.path = error.problems[0].path
            raise

    def _with_listed_path(self, problem: Problem) -> Problem:
        argument = re.sub(r"\[\d+\]$", "", problem.path)
        if argument not in self._listed_paths:
            return problem
        return problem._replace(path=self._listed_paths[argument] + problem.path.removeprefix(argument))

    def _clean(self, value: Any, schema: Schema, path: str, role: Role | None, depth: int) -> Any:
        """A value as the model takes it: parsed if it came as text, with plain ids and the model's own names."""
        if not isinstance(value, str | list | dict):
            return self._check_range(value, schema, path)
        if depth > _MAX_DEPTH:
            raise ToolError(f"It is nested more than {_MAX_DEPTH} deep.", fix="Flatten it.", path=path[:100])
        options = {each.get("type"): each for each in branches(schema, self._definitions)}
        if isinstance(value, str):
            value = self._read_text(value, options, path, role)
        if isinstance(value, str) and role in _ID_ROLES:
            if "array" in options and "string" not in options:
                value = [value]
            else:
                reference = parse_reference(value)
                self.references.append(reference)
                return reference.id
        items = options.get("array", {}).get("items")
        if isinstance(value, list) and items:
            return [self._clean(item, items, f"{path}[{n}]", role, depth + 1) for n, item in enumerate(value)]
        if isinstance(value, dict) and "properties" in options.get("object", {}):
            return self._clean_object(value, options["object"], path, depth)
        return self._check_range(value, schema, path)

    def _read_text(self, text: str, options: dict[Any, Schema], path: str, role: Role | None) -> Any:
        """What text stands for: an earlier result, or JSON, since some clients send numbers and lists as text."""
        if self._earlier and role in (*_ID_ROLES, Role.RESULT) and _EARLIER_RESULT.fullmatch(text):
            return self._earlier(text, path)
        takes_anything = None in options
        may_be_container = text[:1] in "{[" and ("object" in options or "array" in options)
        if takes_anything or ("string" in options and not may_be_container):
            return text
        return _parse_json(text, takes_numbers="integer" in options or "number" in options)

    def _check_range(self, value: Any, schema: Schema, path: str) -> Any:
        is_huge = isinstance(value, int | float) and abs(value) > _MAX_INTEGER
        if is_huge and any(each.get("type") == "integer" for each in branches(schema, self._definitions)):
            self._problems.append(Problem(path, f"{brief(value)} is out of range.", "Use a smaller number."))
        return value

    def _clean_object(self, value: dict[str, Any], schema: Schema, path: str, depth: int) -> dict[str, Any]:
        if not value.keys().isdisjoint(schema.get(SHORT_FORM_KEYS, ())):
            return value
        properties = schema["properties"]
        own_names = {listed: own for own, listed in listed_names(properties).items()}
        for listed, own in own_names.items():
            if listed != own and own not in value:
                self._listed_paths[_join(path, own)] = _join(path, listed)
        if "style" in properties and role_of("css", properties.get("css", {})) is Role.STYLES:
            value = move_css_out_of_style(value)
        aliases = _aliases_for(properties, is_entry=depth > 0)
        cleaned, taken = {}, value.keys() & properties.keys()
        for sent, item in value.items():
            where = _join(path, sent[:80])
            name = sent if sent in properties else _own_name(sent, own_names, aliases)
            if name is None:
                self._problems.append(_unknown_argument(where, sent, list(own_names), schema))
                continue
            if name != sent and name in taken:
                self._problems.append(Problem(where, "Another argument says the same thing.", "Give one of them."))
                continue
            taken.add(name)
            field = properties[name]
            if sent in (SEVERAL_NODES, "nodeIds") and name != sent and not is_list(field):
                item = self._only_id(item, where)
            # A null for an argument that has a default means the default.
            if item is not None or name in schema.get("required", ()) or "anyOf" in field:
                cleaned[name] = self._clean(item, field, where, role_of(name, field), depth + 1)
        return cleaned

    def _only_id(self, ids: Any, path: str) -> Any:
        """The one id in a list, for a tool that works on one node."""
        if isinstance(ids, str):
            ids = self._read_text(ids, {"array": {}}, path, Role.NODE)
        if not isinstance(ids, list):
            return ids
        if len(ids) != 1:
            fix = f"Give one as {ONE_NODE}, or use batch for a call each."
            raise ToolError(f"This tool works on one node, and these are {len(ids)}.", fix=fix, path=path)
        return ids[0]

    def _validate(self, model: type[Strict], values: dict[str, Any]) -> Any:
        try:
            return model.model_validate(values)
        except ValidationError as error:
            self._problems += problems_of(error, values)
            return None


def _join(path: str, name: str) -> str:
    return f"{path}.{name}" if path else name


def _aliases_for(properties: Schema, *, is_entry: bool) -> dict[str, tuple[str, ...]]:
    for_styles = [name for name, field in properties.items() if name == "css" or role_of(name, field) is Role.STYLES]
    return {**(_ENTRY_ALIASES if is_entry else _ALIASES), **dict.fromkeys(_FOR_STYLES, tuple(for_styles))}


def _own_name(sent: str, own_names: dict[str, str], aliases: dict[str, tuple[str, ...]]) -> str | None:
    """The model's name for a listed name, or for another spelling of one."""
    spellings = [sent, *aliases.get(sent, ())]
    if _DIGIT_BESIDE_UNDERSCORE.search(sent):
        # `Canvas` leaves `line_1` as it is, since it could be a key of the user's data.
        spellings += [name for name in own_names if name.lower() == sent.replace("_", "").lower()]
    return next((own_names[name] for name in spellings if name in own_names), None)


def _unknown_argument(path: str, name: str, valid: list[str], schema: Schema) -> Problem:
    is_styling = schema.get("title") in _STYLING_SHAPES or "layout" in valid
    hint = styling_hint(name) if is_styling else ""
    near = get_close_matches(to_camel(name[:80].replace("-", "_")), valid, 1, 0.5)
    if name in (ONE_NODE, "id") and "parentId" in valid:
        near = ["parentId"]
    if near and not hint:
        hint = f"Did you mean {near[0]!r}? "
    other_css = " CSS of any kind goes in css." if is_styling else ""
    return Problem(path, f"Unknown argument {brief(name)}.", f"{hint}Valid here: {', '.join(valid)}.{other_css}")


def _parse_json(text: str, *, takes_numbers: bool) -> Any:
    """The value that text holds as JSON, or else the text."""
    try:
        value = orjson.loads(text)
    except orjson.JSONDecodeError:
        return text
    return value if takes_numbers or not isinstance(value, int | float) else text
