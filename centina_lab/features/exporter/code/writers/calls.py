"""Works out what a call passes, and what a file imports, for a generated component and for the team's own."""

from __future__ import annotations

import posixpath
from dataclasses import replace

from centina_lab.features.exporter.code.model import CHILDREN, Choose, Node, Project, Prop, Ref, Unit, Value
from centina_lab.features.exporter.code.writers.javascript import imports, literal, relative


def props_of(call: Node) -> tuple[dict[str, Value], dict[str, Value]]:
    """Return the props that a call passes, and the attributes that it passes on to the component's root."""
    assert call.call
    props: dict[str, Value] = {}
    attrs: dict[str, Value] = {}
    for name, value in call.attrs.items():
        prop = call.call.prop(name)
        if prop is None:
            attrs[name] = value
        elif not _is_implied(call, prop, value):
            props[name] = value
    return props, attrs


def spread_row(call: Node, props: dict[str, Value]) -> str:
    """If a loop's rows are just props of its call, take those out of `props` and return the row's name."""
    loop = call.loop
    if not loop or len(loop.rows[0]) < 2 or any(props.get(name) != Ref(name, loop.row) for name in loop.rows[0]):
        return ""
    for name in loop.rows[0]:
        del props[name]
    return loop.row


def arguments_of(call: Node) -> tuple[list[Node], dict[str, list[Value]]]:
    """Return the content that a call passes for slots, and the classes that it passes for inner layers."""
    slots = [each for each in call.elements() if each.children or each.content is not None or each.slot]
    return slots, {each.argument: each.classes for each in call.elements() if each.classes}


def follow_links(unit: Unit) -> None:
    """Give the props of linked components the team's names."""
    for node in unit.root.walk():
        if node.call and node.call.link:
            _follow_link(node, node.call)


def _is_implied(call: Node, prop: Prop, value: Value) -> bool:
    """Words are passed even if they are the default, since a reader looks for them where they show."""
    is_words = prop.kind == "text" and bool(prop.title and value)
    return value == prop.default and not is_words and not (call.call and call.call.link)


def _follow_link(node: Node, unit: Unit) -> None:
    """The team's component has defaults of its own, so it is given every value. It has no props for overrides."""
    assert unit.link
    renamed = {prop.name: unit.link.props.get(prop.title, prop.name) if prop.title else None for prop in unit.props}
    attrs: dict[str, Value] = {}
    arguments: list[Node | str] = []
    for name, value in node.attrs.items():
        prop, target = unit.prop(name), renamed.get(name, name)
        if target == CHILDREN and value:
            words = Node("", argument=CHILDREN, spacing=node.spacing._replace(trims=True))
            words.set_words(value)
            arguments.append(words)
        elif target and (value or (prop and prop.default)):
            attrs[target] = _with_options(value, unit.link.options.get(prop.title, {})) if prop else value
    arguments += [replace(each, argument=slot) for each in node.elements() if (slot := renamed[each.argument])]
    node.attrs, node.children = attrs, arguments


def _with_options(value: Value, options: dict[str, str]) -> Value:
    if isinstance(value, str):
        return options.get(value, value)
    if isinstance(value, Choose):
        cases = tuple((condition, _with_options(case, options)) for condition, case in value.cases)
        return Choose(cases, _with_options(value.default, options))
    if isinstance(value, Ref) and options:
        return Choose(tuple((((value.name, ours),), theirs) for ours, theirs in options.items()), value)
    return value


def rename_linked_props(unit: Unit) -> None:
    """Give a linked component the props that its calls now pass."""
    assert unit.link
    renamed = ((prop, unit.link.props.get(prop.title, prop.name)) for prop in unit.props if prop.title)
    unit.props = [replace(prop, name=name) for prop, name in renamed if name]


def unit_imports(unit: Unit, project: Project, files: dict[str, str]) -> list[str]:
    """Write the imports of the components and the pictures that a unit shows."""
    lines = [import_of(each, unit.folder, project) for each in sorted(unit.calls(), key=lambda each: not each.link)]
    for address, variable in files.items():
        lines.append(f'import {variable} from "{relative(f"src/{address}", unit.folder)}";')
    return lines


def import_of(unit: Unit, folder: str, project: Project) -> str:
    """Write the import of a unit into a file in `folder`."""
    if not unit.link:
        suffix = ".vue" if project.target.framework == "vue" else ""
        return f'import {unit.name} from "{relative(f"{unit.folder}/{unit.name}{suffix}", folder)}";'
    source = unit.link.source
    if source.startswith("."):
        source = posixpath.normpath(posixpath.join(posixpath.relpath("/src", f"/{folder}"), source))
        source = source if source.startswith("../") else f"./{source}"
    if unit.link.name == "default":
        return f"import {unit.name} from {literal(source)};"
    return imports([unit.name if unit.link.name == unit.name else f"{unit.link.name} as {unit.name}"], source)
