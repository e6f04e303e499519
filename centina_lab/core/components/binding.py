"""Binds the fields of a main's layers to its props."""

from __future__ import annotations

from centina_lab.core.components.prop_editing import write_stored
from centina_lab.core.components.values import find_prop
from centina_lab.core.markup.allowlist import allows_attribute
from centina_lab.core.model.document import Draft, Records
from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.instances import stored_form
from centina_lab.core.model.main_edits import set_default
from centina_lab.core.model.messages import MessageType
from centina_lab.core.model.props import (
    Binding,
    Prop,
    bindings_of,
    bound_fields,
    fits,
    value_behind,
    values_of,
)
from centina_lab.core.model.records import FROM_PROP, PROPS, Record, patched

CANNOT_BIND = MessageType(
    "cannot-bind-prop",
    agent="{name!r} cannot take {field} from the {type} {prop!r}.",
    fix="A text gives words or an attribute, an image a picture, a switch visibility or an attribute, and a swap the"
    " component of a nested instance. A nested instance's prop needs one of its own type, with options that it has.",
    person="“{name}” cannot follow the {type} “{prop}” in that way. Choose another layer, or a prop of another type.",
)


def field_for(layer: Record, prop: Prop) -> str:
    """The field that a layer usually takes from a prop of this type."""
    if prop["type"] in ("switch", "swap"):
        return "visible" if prop["type"] == "switch" else "component"
    if prop["type"] == "image":
        return "attrs.src" if layer["type"] == "image" else "style.fills"
    return "attrs.value" if layer.get("tag") == "input" else "text"


def check_binding(records: Records, layer: Record, field: str, prop: Prop, binding: Binding, path: str) -> str:
    """Refuse a binding that cannot give a layer the field. Returns the field in its own spelling."""
    type = "switch" if binding.is_test else prop["type"]
    is_nested = "component" in layer
    if field.startswith(PROPS) and is_nested:
        inner = find_prop(records[layer["component"]], field.removeprefix(PROPS), path)
        field = PROPS + inner["name"]
        has_options = type == "choice" and all(fits(inner, option) for option in prop["options"])
        is_possible = has_options or type == inner["type"] != "choice"
    elif field.startswith("attrs."):
        is_allowed = allows_attribute(layer.get("tag", "div"), field.removeprefix("attrs."), "#")
        is_possible = is_allowed and not is_nested and type != "swap"
    else:
        is_possible = {
            "visible": "componentKey" not in layer and (binding.is_test or type not in ("swap", "choice")),
            "text": layer["type"] == "text" and not is_nested and type in ("text", "choice"),
            "style.fills": not is_nested and type == "image",
            "component": is_nested and type == "swap",
        }.get(field, False)
    if not is_possible:
        raise ToolError(CANNOT_BIND(name=layer["name"], field=field, type=prop["type"], prop=prop["name"]), path=path)
    return field


def bind(
    draft: Draft, main: str, id: str, field: str | None, binding: Binding | None, *, as_default: bool = False
) -> None:
    """Bind a field of a main's layer. With `as_default`, the prop takes what the layer shows as its default.

    With no binding, unbind that field or all, and the layer keeps what it shows by default.
    """
    if binding is None or field is None:
        layer, defaults = stored_form(draft[id]), values_of(draft[main])
        for bound, old in bindings_of(layer).items():
            if field in (None, bound):
                layer = patched(layer, {**bound_fields(layer, bound, old, defaults), FROM_PROP + bound: None})
        write_stored(draft, id, layer)
        return
    prop = find_prop(draft[main], binding.prop, "prop")
    field = check_binding(draft, draft[id], field, prop, binding, "field")
    value = value_behind(prop, binding, field, draft[id].get(field))
    if as_default and value is not None and prop["type"] != "choice":
        set_default(draft, main, prop, value)
    # A variable would write over the prop's value.
    write_stored(
        draft, id, patched(stored_form(draft[id]), {FROM_PROP + field: str(binding), f"bindings.{field}": None})
    )
