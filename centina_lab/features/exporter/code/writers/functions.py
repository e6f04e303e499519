"""Writes screens and components as the functions of React or Solid, and the modules that hold them."""

from __future__ import annotations

from centina_lab.features.exporter.code.model import CHILDREN, CLASS, STYLE, Project, Prop, Unit
from centina_lab.features.exporter.code.names import unused
from centina_lab.features.exporter.code.writers import attributes, calls, javascript
from centina_lab.features.exporter.code.writers.javascript import Expressions, literal, module, relative
from centina_lab.features.exporter.code.writers.jsx import Jsx
from centina_lab.features.exporter.code.writers.layout import (
    HARD,
    LINE,
    Doc,
    Group,
    Indent,
    enclosed,
    joined,
    listed,
    printed,
)

_PACKAGES = {"react": "react", "solid": "solid-js"}


def unit_module(unit: Unit, project: Project, sheets: list[str]) -> str:
    """Write the file of a unit. `sheets` are the paths of the style sheets that it imports."""
    files = javascript.asset_variables(unit, project.assets)
    needs: set[str] = set()
    blocks = _blocks(unit, project, files, needs, "export default ")
    lines = _package_imports(project, needs)
    own = [f'import "{relative(each, unit.folder)}";' for each in sheets]
    # Of two rules that weigh the same the later wins, so the unit's own sheet comes after those of its components.
    shared = own[: len(own) - bool(unit.rules)]
    lines += [*shared, *calls.unit_imports(unit, project, files)]
    if "cn" in needs:
        lines.append(javascript.imports(["cn"], relative("src/cn", unit.folder)))
    return module([*lines, *own[len(shared) :]], *blocks)


def single_module(project: Project, sheet: str) -> str:
    """Write a screen and its components as one file, with their style sheet inside."""
    [screen] = project.screens
    needs: set[str] = set()
    blocks = [f"const css = `\n{javascript.template_text(sheet)}`;"] if sheet else []
    if project.target.typescript:
        blocks.append(untyped_elements(project))
    for unit in project.units():
        is_top = unit is screen
        blocks += _blocks(unit, project, {}, needs, "export default " * is_top, "css" * (is_top and bool(sheet)))
    linked = [calls.import_of(each, "src", project) for each in project.components if each.link]
    return module([*_package_imports(project, needs), *linked], *blocks)


def untyped_elements(project: Project) -> str:
    """Declare the elements that the framework's types lack, such as those of MathML. It is empty if there are none."""
    tags = {node.tag for unit in project.units() for node in unit.root.walk()} & attributes.UNTYPED_TAGS
    if project.target.framework == "react":
        tags -= {"big", "center"}
    if not tags:
        return ""
    rows = "".join(f"      {tag}: Record<string, unknown>;\n" for tag in sorted(tags))
    inside = f"  namespace JSX {{\n    interface IntrinsicElements {{\n{rows}    }}\n  }}\n"
    return f'declare module "{_PACKAGES[project.target.framework]}" {{\n{inside}}}'


def _package_imports(project: Project, needs: set[str]) -> list[str]:
    names = sorted(needs - {"cn"}, key=lambda name: (name.startswith("type "), name.lower()))
    return [javascript.imports(names, _PACKAGES[project.target.framework])] if names else []


def _blocks(
    unit: Unit, project: Project, files: dict[str, str], needs: set[str], export: str, sheet: str = ""
) -> list[str]:
    """Write a unit's types, its constants and its function."""
    target = project.target
    is_react = target.framework == "react"
    reads = {CLASS: "className"} if is_react else {name: f"local.{name}" for name in _names(unit)}
    values = Expressions(files, reads)
    body: list[Doc] = [["return ", Jsx(target, unit, values, needs).body(sheet), ";"]]
    blocks = values.constants(unit, target.typescript)
    parameter: Doc = ""
    if unit.is_component:
        annotation = f": {unit.name}Props" * target.typescript
        if target.typescript:
            blocks.insert(0, _props_type(unit, is_react, needs, exported=bool(export)))
        defaults = _defaults(unit, project, values)
        if is_react:
            parameter = [_destructured(unit, defaults), annotation]
            body[:0] = _kept_state(unit, needs)
        else:
            parameter = f"props{annotation}"
            body[:0] = _split_props(unit, defaults, target.typescript, needs)
    head = [javascript.comment(unit.description), f"{export}function {unit.name}(", parameter, ") {"]
    return [*blocks, printed([head, Indent([HARD, joined(HARD, body)]), HARD, "}"])]


def _names(unit: Unit) -> list[str]:
    """Return the props that a component does not pass on with the rest."""
    return [*(prop.name for prop in unit.props), CLASS, *[STYLE] * bool(unit.control)]


def _controlled(unit: Unit) -> str:
    """Return the variable for the value that a caller gives."""
    return unused("controlled", _names(unit))


def _kept_state(unit: Unit, needs: set[str]) -> list[Doc]:
    state = unit.state
    if not state or not state.first:
        return []
    needs.add("useState")
    entered = unused("entered", _names(unit))
    return [
        f"const [{entered}, setEntered] = useState({state.first});",
        f"const {state.prop} = {_controlled(unit)} ?? {entered};",
    ]


def _defaults(unit: Unit, project: Project, values: Expressions) -> dict[str, Doc]:
    """Return the default of each prop that has one. Plain classes are joined as text, so theirs is the empty text."""
    defaults = {prop.name: values.of(prop.default) for prop in unit.props if prop.default is not None}
    if project.target.styling == "css":
        classes = [prop.name for prop in unit.props if prop.kind == "class"]
        defaults |= dict.fromkeys([*classes, CLASS], '""')
    return defaults


def _destructured(unit: Unit, defaults: dict[str, Doc]) -> Doc:
    items: list[Doc] = []
    for name in _names(unit):
        spelt = "className" if name == CLASS else name
        if unit.state and unit.state.first and name == unit.state.prop:
            spelt += f": {_controlled(unit)}"
        items.append([spelt, " = ", defaults[name]] if name in defaults else spelt)
    return enclosed("{", joined([",", LINE], [*items, "...rest"]), "}", LINE)


def _split_props(unit: Unit, defaults: dict[str, Doc], typescript: bool, needs: set[str]) -> list[Doc]:
    """Solid's props stay reactive only while they are read from the object."""
    lines: list[Doc] = []
    needs.add("splitProps")
    if defaults:
        needs.add("mergeProps")
        is_exact = typescript and any(prop.kind == "choice" for prop in unit.props)
        given = listed("{", [javascript.entry(name, value) for name, value in defaults.items()], "}")
        lines.append(["const merged = ", listed("mergeProps(", [[given, " as const" * is_exact], "props"], ")"), ";"])
    own = listed("[", [literal(name) for name in _names(unit)], "]")
    lines.append([f"const [local, rest] = splitProps({'merged' if defaults else 'props'}, ", own, ");"])
    return lines


def _props_type(unit: Unit, is_react: bool, needs: set[str], *, exported: bool) -> str:
    needs.add("type ComponentProps")
    tag = unit.control or (unit.root.tag if unit.root.tag not in attributes.UNTYPED_TAGS else "span")
    own = [prop for prop in unit.props if prop.name != CHILDREN]
    if any(prop.kind == "slot" for prop in own):
        needs.add("type ReactNode" if is_react else "type JSX")
    left_out = [literal(prop.name) for prop in own if attributes.clashes(prop, tag)]
    base: Doc = f'ComponentProps<"{tag}">'
    if not _has_children(unit.props):
        left_out.append('"children"')
    if left_out:
        base = enclosed("Omit<", [base, ",", LINE, " | ".join(left_out)], ">")
    start = "export " * exported
    if not own:
        return printed([f"{start}type {unit.name}Props = ", base, ";"])
    rows = [[HARD, javascript.type_of(prop, "ReactNode" if is_react else "JSX.Element")] for prop in own]
    head = Group([f"{start}interface {unit.name}Props extends ", base, " {"])
    return printed([head, Indent(list(rows)), HARD, "}"])


def _has_children(props: list[Prop]) -> bool:
    return any(prop.name == CHILDREN for prop in props)
