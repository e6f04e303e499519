"""Reads the `props` argument of `define_component`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import WithJsonSchema

from centina_lab.core.components.names import loose
from centina_lab.core.components.prop_editing import check_props
from centina_lab.core.components.values import Given, as_text, make_prop, stored_value
from centina_lab.core.model.props import Prop, PropType, Value
from centina_lab.core.model.values import Strict
from centina_lab.plugins import Call


class DescribedProp(Strict):
    """A prop as `get_components` describes it."""

    type: PropType
    default: Given | None = None
    options: list[str] | None = None


Declaration = Annotated[
    list[str | int | float] | Given | DescribedProp,
    WithJsonSchema(
        {"anyOf": [{"type": "array", "items": {"type": "string"}}, {"type": "boolean"}, {"type": "string"}]}
    ),
]


class DeclaredProps:
    """The props that a caller has declared. A string's type depends on how the markup uses it."""

    def __init__(self, declarations: Mapping[str, Any]) -> None:
        self._declarations = declarations
        self.swaps: dict[str, Value] = {}
        """The default of each swap that has one. The layers that are bound to it store it."""

    async def props(self, call: Call, uses: Mapping[str, Any]) -> list[Prop]:
        """Check the declarations, and give the props. `uses` has the type of each string that is not a text."""
        props = []
        for name, given in self._declarations.items():
            if isinstance(given, list):
                given = DescribedProp(type="choice", options=[as_text(each) for each in given])
            elif not isinstance(given, DescribedProp):
                type = "switch" if isinstance(given, bool) else uses.get(loose(name), "text")
                given = DescribedProp(type=type, default=given)
            prop = await make_prop(call, name, given.type, given.options, given.default, f"props.{name}")
            if given.type == "swap" and given.default:
                self.swaps[name] = await stored_value(call, prop, given.default, f"props.{name}")
            props.append(prop)
        check_props(props, "props")
        return props
