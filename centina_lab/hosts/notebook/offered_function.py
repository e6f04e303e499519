"""A function that a notebook offers: the schema of its arguments, and how it is called with JSON."""

from __future__ import annotations

import inspect
import json
import zlib
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, get_type_hints

from pydantic import BaseModel, ConfigDict, Field, PydanticUserError, ValidationError, create_model

from centina_lab.core.model.errors import ToolError

_PLAIN_TYPES = "Use str, int, float, bool, date, Literal, or lists, dicts and dataclasses of those."
_MAX_LABEL = 90


class WrongArgumentsError(Exception):
    """The arguments do not fit a function's types, so it was not called."""


class OfferedFunction:
    """Checks a function when it is offered, and its arguments when it is called."""

    def __init__(self, function: Callable[..., Any], name: str | None, seconds: float) -> None:
        self.name = name or getattr(function, "__name__", "")
        if not self.name.isidentifier():
            raise ToolError(
                f"{self.name!r} cannot be a function's name.", fix='Give one: canvas.tool(f, name="sales").'
            )
        self._written = inspect.unwrap(function.func if isinstance(function, partial) else function)
        description = inspect.getdoc(self._written if isinstance(function, partial) else function)
        if not description:
            raise ToolError(f"{self.name} has no docstring.", fix="Add one. It tells agents what the function is for.")
        self.is_async = inspect.iscoroutinefunction(function)
        self._function = function
        self._signature = inspect.signature(function)
        try:
            self._model = self._arguments_model()
            schema = self._model.model_json_schema()
        except (PydanticUserError, NameError) as error:
            cause = str(error).partition("\n")[0].partition(". ")[0]
            raise ToolError(
                f"The arguments of {self.name} cannot be sent as JSON: {cause}.", fix=_PLAIN_TYPES
            ) from None
        for part in (schema, *schema["properties"].values()):
            part.pop("title", None)
        self.offer = {"name": self.name, "description": description, "inputSchema": schema, "seconds": seconds}

    def call(self, given: dict[str, Any]) -> Any:
        """Check JSON arguments, convert them to the types that the function names, and call it."""
        try:
            checked = self._model.model_validate_json(json.dumps(given))
        except ValidationError as error:
            problems = (f"{'.'.join(map(str, each['loc']))}: {each['msg']}." for each in error.errors())
            names = ", ".join(self._signature.parameters) or "no arguments"
            raise WrongArgumentsError(f"{' '.join(problems)} It takes {names}.") from None
        bound = self._signature.bind_partial()
        for field, name in enumerate(self._signature.parameters):
            bound.arguments[name] = getattr(checked, f"argument{field}")
        return self._function(*bound.args, **bound.kwargs)

    def label(self, given: dict[str, Any]) -> str:
        """Name a call's result, such as `sales(Q3)`. Only the same call has the same name, so placing it updates it."""
        parts: list[str] = []
        for position, name in enumerate(self._signature.parameters):
            if name in given:
                text = given[name] if isinstance(given[name], str) else json.dumps(given[name], ensure_ascii=False)
                parts.append(text if position == len(parts) else f"{name}={text}")
        listed = ", ".join(parts)
        if len(listed) > _MAX_LABEL:
            listed = f"{listed[:_MAX_LABEL]}… {zlib.crc32(listed.encode()):08x}"
        return f"{self.name}({listed})"

    async def awaited(self, given: dict[str, Any]) -> Any:
        """As `call`, for an async function."""
        try:
            return await self.call(given)
        except SystemExit as error:  # From a task, it would end the kernel's loop.
            raise RuntimeError(f"SystemExit: {error}") from None

    def _arguments_model(self) -> type[BaseModel]:
        # Only the arguments' hints are resolved. That of the result may name a library that is imported later.
        hinted = {name: each.annotation for name, each in self._signature.parameters.items()}
        holder = type("Arguments", (), {"__annotations__": hinted})
        scope = getattr(self._written, "__globals__", {})
        hints = get_type_hints(holder, dict(scope), dict(scope), include_extras=True)
        fields: dict[str, Any] = {}
        for index, (name, parameter) in enumerate(self._signature.parameters.items()):
            if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
                raise ToolError(f"{self.name} takes any arguments, as {parameter}.", fix="Name each, with its type.")
            if parameter.annotation is parameter.empty:
                raise ToolError(f"The argument {name} of {self.name} has no type.", fix=f"Write it as in {name}: str.")
            default = ... if parameter.default is parameter.empty else parameter.default
            # Under its own name, an argument such as `schema` or `_from` would clash with pydantic's.
            fields[f"argument{index}"] = (Annotated[hints[name], Field(alias=name)], default)
        return create_model(self.name, __config__=ConfigDict(extra="forbid"), **fields)
