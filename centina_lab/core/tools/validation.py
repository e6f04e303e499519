"""Turns pydantic's validation errors into problems that name the argument as its caller wrote it."""

from __future__ import annotations

import re
from typing import Any

from pydantic import ValidationError

from centina_lab.core.model.errors import Problem
from centina_lab.core.model.values import brief

_EXPECTED = {
    "model_type": "an object",
    "dict_type": "an object",
    "list_type": "a list",
    "string_type": "text",
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "a whole number"),
    **dict.fromkeys(("float_type", "float_parsing", "finite_number"), "a number"),
    **dict.fromkeys(("bool_type", "bool_parsing"), "true or false"),
}


def problems_of(error: ValidationError, values: Any) -> list[Problem]:
    """One problem for each path. A union reports all its branches, and only the deepest is worth reading."""
    found: dict[str, Problem] = {}
    for each in error.errors(include_url=False):
        path = _path_in(values, each["loc"], missing=each["type"] == "missing")
        if each["type"] == "missing":
            problem = "It is required."
        elif each["type"] in _EXPECTED:
            problem = f"{brief(each['input'])} is not {_EXPECTED[each['type']]}."
        elif each["type"] == "value_error":
            problem = str(each["ctx"]["error"])
        else:
            problem = f"{each['msg'].replace('Input', 'It')} (got {brief(each['input'])})."
        found.setdefault(path, Problem(path, problem))
    outer = {path[: match.start()] for path in found for match in re.finditer(r"[.\[]", path)}
    return [problem for path, problem in found.items() if path not in outer]


def _path_in(value: Any, location: tuple[int | str, ...], *, missing: bool) -> str:
    """A validation error's location, without the names that pydantic gives to a union's branches."""
    path = ""
    for position, step in enumerate(location, 1):
        if isinstance(step, int) and isinstance(value, list):
            path, value = f"{path}[{step}]", value[step] if step < len(value) else None
        elif isinstance(value, dict) and (step in value or (missing and position == len(location))):
            path, value = f"{path}.{str(step)[:80]}", value.get(step)
    return path.lstrip(".")
