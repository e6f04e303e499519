"""Finds the components that are form fields, and the props that give their control what its user changes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from centina_lab.features.exporter.code.model import Node, Project, Prop, Ref, State, Unit
from centina_lab.features.exporter.code.names import unused, words
from centina_lab.features.exporter.code.values import props_in, values_of

CONTROLS = words("input select textarea")
BUTTON_TYPES = words("button submit reset checkbox radio hidden")
"""The inputs whose value nobody types."""
_WRAPPERS = words("label div span p")
_BEYOND_A_FIELD = words("a button form h1 h2 h3 h4 h5 h6")


def control_of(samples: Sequence[Node], slots: set[str]) -> str:
    """Return the tag of the one control that a component wraps with its label, or nothing. `slots` are layers."""
    tags = {_control_in(root, slots) for root in samples}
    return tags.pop() if len(tags) == 1 else ""


def _control_in(root: Node, slots: set[str]) -> str:
    tags = [node.tag for node in root.walk()]
    controls = [tag for tag in tags if tag in CONTROLS]
    if len(controls) != 1 or root.tag not in _WRAPPERS or "label" not in tags:
        return ""
    holders = [node for node in root.walk() if node.layer in slots and node.tag not in CONTROLS]
    is_replaceable = any(each.tag in CONTROLS for holder in holders for each in holder.walk())
    is_more = root.tag != "label" and (holders or _BEYOND_A_FIELD.intersection(tags))
    return "" if is_replaceable or is_more else controls[0]


def state_of(node: Node) -> tuple[str, Ref] | None:
    """Return the attribute of a control that its user changes, and the prop that gives it, if one does."""
    kind = node.attrs.get("type")
    if node.tag == "textarea":
        name, value = "value", node.content
    elif node.tag == "input" and kind in ("checkbox", "radio"):
        name, value = "checked", node.attrs.get("checked")
    elif node.tag == "input" and kind not in BUTTON_TYPES:
        name, value = "value", node.attrs.get("value")
    else:
        return None
    return (name, value) if isinstance(value, Ref) and not value.row else None


def state_prop(unit: Unit) -> tuple[Node, str, Prop] | None:
    """Return a component's control, the attribute that its user changes, and the prop that gives it."""
    controls = [node for node in unit.root.walk() if unit.takes_rest(node)]
    state = state_of(controls[0]) if len(controls) == 1 else None
    prop = state and unit.prop(state[1].name)
    return (controls[0], state[0], prop) if state and prop and prop.kind != "choice" else None


def _changes_look(unit: Unit, prop: Prop) -> bool:
    """Return whether anything besides its control reads a prop."""
    reads = [name for node in unit.root.walk() for value in values_of(node) for name in props_in(value)]
    reads += [name for node in unit.root.walk() for condition, _ in node.options for name, _ in condition]
    return reads.count(prop.name) > 1


def name_as_in_react(project: Project) -> None:
    """Call such a prop `defaultValue` or `defaultChecked`. That frees `value` and `checked` to control the field."""
    renamed: dict[Unit, tuple[str, str]] = {}
    for unit in project.units():
        if not (found := state_prop(unit)):
            continue
        control, attribute, given = found
        if _changes_look(unit, given):
            unit.state = _add_state(unit, control, attribute, given)
            continue
        name = f"default{attribute.title()}"
        if given.name != attribute or unit.prop(name):
            continue
        renamed[unit] = (attribute, name)
        # React warns of a control that has both a value and a default.
        given.name, given.default = name, given.default or None
        if control.tag == "textarea":
            control.content = Ref(name)
        else:
            control.attrs[attribute] = Ref(name)
    for node in (each for unit in project.units() for each in unit.root.walk()):
        state = node.call and node.call.state
        if state and state.first and isinstance(node.attrs.get(state.prop), str | bool):
            node.attrs[state.first], node.attrs[state.prop] = node.attrs[state.prop], None
        if node.call and node.call in renamed:
            old, new = renamed[node.call]
            if (prop := node.call.prop(new)) and prop.default is None:
                node.attrs[old] = node.attrs.get(old) or None
            node.attrs = {new if name == old else name: value for name, value in node.attrs.items()}


def _add_state(unit: Unit, control: Node, attribute: str, given: Prop) -> State:
    """Let a component keep what is entered, unless its caller does, so that its look and its control agree."""
    if control.attrs.get("type") == "radio":
        return State(attribute, given.name, "")
    name = unused(f"default{given.name[0].upper()}{given.name[1:]}", {each.name for each in unit.props})
    unit.props.insert(unit.props.index(given) + 1, replace(given, name=name, attribute=""))
    given.default = None
    return State(attribute, given.name, name)
