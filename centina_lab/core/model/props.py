"""A component's props, the values that an instance gives them, and the fields that are bound to them.

A main lists its props in `componentProps`, and an instance stores `props.<name>` for each that it sets. A layer of
the main stores `fromProp.<field>` to take a field from a prop.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple, NotRequired

from typing_extensions import TypedDict

from centina_lab.core.model.formatting import is_formatted, runs_for, spelt_out
from centina_lab.core.model.records import FROM_PROP, PROPS, Record

PropType = Literal["choice", "switch", "text", "image", "swap"]


class ImageValue(TypedDict):
    """A picture. It has the shape of an image fill, so that whatever looks for a design's files finds it."""

    type: Literal["image"]
    src: str


class SwapValue(TypedDict):
    """The main component that a nested instance shows."""

    component: str


Value = str | bool | ImageValue | SwapValue
Values = Mapping[str, Value]
"""Values by the names of their props."""


class Prop(TypedDict):
    """One prop. A choice's default is its first option, and a swap's is what the main's own nested instance shows."""

    name: str
    type: PropType
    options: NotRequired[list[str]]
    default: NotRequired[str | bool | ImageValue]
    formerNames: NotRequired[list[str]]
    """What was written elsewhere before a rename, as on a branch or in a library's user, goes on finding it."""
    formerOptions: NotRequired[dict[str, str]]
    """The present name of each option that was renamed."""


class Binding(NamedTuple):
    """Where a field comes from: a prop's value, or a test of it such as `!badge` or `tone=alert|warning`."""

    prop: str
    options: tuple[str, ...] = ()
    negated: bool = False

    @property
    def is_test(self) -> bool:
        """Whether it gives yes or no, whatever the prop's type."""
        return self.negated or bool(self.options)

    def holds(self, values: Values) -> bool:
        """Whether the test is passed. A switch passes while it is on, and a text or an image unless it is empty."""
        value = plain(values[self.prop]) if self.prop in values else True
        return (value in self.options if self.options else bool(value)) != self.negated

    def __str__(self) -> str:
        sign = "!" if self.negated else ""
        return f"{sign}{self.prop}={'|'.join(self.options)}" if self.options else sign + self.prop


@lru_cache(maxsize=4096)
def parse_binding(text: str) -> Binding:
    """Read a binding as markup and records spell it."""
    text = text.strip()
    name, equals, options = text.removeprefix("!").partition("=")
    is_negated = text.startswith("!") != name.endswith("!")
    listed = tuple(each.strip() for each in options.split("|")) if equals else ()
    return Binding(name.removesuffix("!").strip(), listed, is_negated)


def props_of(main: Record) -> list[Prop]:
    """A main's props, in order. Do not change the result."""
    props: list[Prop] = main.get("componentProps", [])
    return props


def prop_named(main: Record, name: str) -> Prop | None:
    """The prop of a main that has exactly this name."""
    return next((prop for prop in props_of(main) if prop["name"] == name), None)


def default_of(prop: Prop) -> Value | None:
    """What a prop is unless an instance sets it. A swap has no value then."""
    if prop["type"] == "choice":
        return next(iter(prop.get("options", ())), "")
    if prop["type"] == "swap":
        return None
    empty: Value = {"switch": False, "text": ""}.get(prop["type"], image_value(""))  # type: ignore[assignment]
    return prop["default"] if "default" in prop and fits(prop, prop["default"]) else empty


def choices_of(prop: Prop) -> list[str | bool]:
    """The options of a choice or a switch, the default first. Other props have none."""
    if prop["type"] == "switch":
        return [bool(default_of(prop)), not default_of(prop)]
    return [*prop.get("options", ())] if prop["type"] == "choice" else []


def fits(prop: Prop, value: Any) -> bool:
    """Whether a stored value is one that the prop can have. After a merge, an instance may hold another."""
    if prop["type"] == "choice":
        return isinstance(value, str) and value in prop.get("options", ())
    if prop["type"] in ("switch", "text"):
        return isinstance(value, bool if prop["type"] == "switch" else str)
    return isinstance(value, dict) and ("src" if prop["type"] == "image" else "component") in value


def values_of(main: Record, instance: Mapping[str, Any] | None = None) -> dict[str, Value]:
    """The value of each of a main's props in an instance, or else its default."""
    values: dict[str, Value] = {}
    for prop in props_of(main):
        value = given_value(main, prop, instance or {})
        value = default_of(prop) if value is None else value
        if value is not None:
            values[prop["name"]] = value
    return values


def given_value(main: Record, prop: Prop, instance: Mapping[str, Any]) -> Value | None:
    """The value that an instance gives a prop, if it gives one that fits."""
    given: Any = next(
        (instance[PROPS + name] for name in names_of(props_of(main), prop) if PROPS + name in instance), None
    )
    given = present_option(prop, given) if isinstance(given, str) else given
    return given if fits(prop, given) else None


def names_of(props: Sequence[Prop], prop: Prop) -> list[str]:
    """A prop's name, and then its former ones that no other prop has taken, the latest first."""
    former = reversed(prop.get("formerNames", ()))
    return [prop["name"], *(name for name in former if all(name != each["name"] for each in props))]


def prop_called(props: Sequence[Prop], name: str) -> Prop | None:
    """The prop that has this name, or else had it."""
    return next((prop for prop in props if name in names_of(props, prop)), None)


def present_option(prop: Prop, name: str) -> str:
    """What an option is called now."""
    return name if name in prop.get("options", ()) else prop.get("formerOptions", {}).get(name, name)


def shown_on_canvas(main: Record) -> dict[str, Value]:
    """The values that a main itself shows: its defaults, and the options that someone has chosen to edit."""
    return values_of(main, {PROPS + name: value for name, value in main.get("componentShows", {}).items()})


def image_value(src: str) -> ImageValue:
    """The stored value of a picture."""
    return {"type": "image", "src": src}


def plain(value: Any) -> str | bool:
    """A stored value as callers give it: a picture's address, or a swapped-in main's id."""
    if isinstance(value, dict):
        return str(value.get("src", value.get("component", "")))
    return value if isinstance(value, bool) else str(value)


def bindings_of(layer: Record) -> dict[str, Binding]:
    """The fields that a main's layer takes from props."""
    bound = (name for name in layer if name.startswith(FROM_PROP))
    return {name.removeprefix(FROM_PROP): parse_binding(layer[name]) for name in bound}


def bound_fields(layer: Record, field: str, binding: Binding, values: Values) -> dict[str, Any]:
    """The fields that one binding gives a layer. `None` clears one."""
    if binding.prop not in values:
        return {}
    value = binding.holds(values) if binding.is_test else values[binding.prop]
    if field == "visible":
        return {"visible": None if binding.holds(values) else False}
    if field.startswith(PROPS):
        return {field: value}
    if field == "component":
        return {field: value["component"]} if isinstance(value, dict) and "component" in value else {}  # type: ignore[typeddict-item]
    shown = plain(value)
    if field.startswith("attrs."):
        return {field: _attribute(field.removeprefix("attrs."), shown)}
    if field == "style.fills" and isinstance(shown, str):
        return {field: _with_picture(layer.get(field, []), shown)}
    if field == "text" and layer["type"] == "text" and isinstance(shown, str) and shown != layer.get("text"):
        runs = runs_for(layer["runs"], shown) if is_formatted(layer.get("runs")) and "\n" not in shown else None
        return {"text": shown, "runs": runs or spelt_out(layer, shown)}
    return {}


def _attribute(name: str, value: str | bool) -> str | None:
    if isinstance(value, str):
        return value if value or name == "alt" else None
    if name.startswith("aria-"):
        return "true" if value else "false"
    return "" if value else None


def _with_picture(fills: list[Record], src: str) -> list[Record] | None:
    if not any(fill["type"] == "image" for fill in fills):
        fills = [*fills, {"type": "image", "fit": "cover"}]
    shown = [{**fill, "src": src} if fill["type"] == "image" else fill for fill in fills]
    return [fill for fill in shown if fill.get("src") != ""] or None


def value_behind(prop: Prop, binding: Binding, field: str, value: Any) -> Value | None:
    """The value of a prop that gives a bound field this value, or `None` if the field does not tell."""
    if binding.options:
        return None
    if field.startswith(PROPS):
        given = not value if binding.negated and isinstance(value, bool) else value
        return given if fits(prop, given) else None
    if prop["type"] == "switch":
        is_on = value is not False if field == "visible" else value not in (None, "false")
        return is_on != binding.negated
    if field == "visible" or binding.negated:
        return None
    if field == "style.fills":
        value = next((fill["src"] for fill in value or () if fill["type"] == "image"), "")
    if prop["type"] == "image":
        return image_value(value or "")
    if prop["type"] == "swap":
        return {"component": value}
    return value or "" if fits(prop, value or "") else None
