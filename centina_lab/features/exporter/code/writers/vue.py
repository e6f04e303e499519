"""Writes screens and components as the single-file components of Vue."""

from __future__ import annotations

import re
from dataclasses import replace

from centina_lab.core.markup.allowlist import MATH_TAGS, SVG_TAGS, VOID_TAGS
from centina_lab.features.exporter.code import css, fields
from centina_lab.features.exporter.code.gaps import Gap, is_text, parts_of
from centina_lab.features.exporter.code.model import (
    CHILDREN,
    CLASS,
    PICTURE,
    STYLE,
    Node,
    Project,
    Prop,
    Ref,
    Unit,
    Value,
)
from centina_lab.features.exporter.code.names import words
from centina_lab.features.exporter.code.writers import calls, javascript
from centina_lab.features.exporter.code.writers.javascript import Expressions, merged_classes, module, relative
from centina_lab.features.exporter.code.writers.layout import (
    HARD,
    LINE,
    Doc,
    IfBroken,
    Indent,
    enclosed,
    listed,
    printed,
)
from centina_lab.features.exporter.code.writers.markup import Markup, attribute

_UNKNOWN_TAGS = words("acronym big center dir font nobr rb search strike tt") - MATH_TAGS - SVG_TAGS
"""Vue would look for components of these names."""
_PLAIN_TEXT = re.compile(r"[^ \t\n\r\f]+( [^ \t\n\r\f]+)*")


def unit_file(unit: Unit, project: Project, sheets: list[str]) -> str:
    """Write the file of a unit. `sheets` are the paths of the shared style sheets that it imports."""
    files = javascript.asset_variables(unit, project.assets)
    template = _Template(project, unit, Expressions(files, {CLASS: "className"}, "'"))
    markup = printed(["<template>", Indent([HARD, template.element(unit.root)]), HARD, "</template>"])
    lines = [
        *[javascript.imports(["type StyleValue"], "vue")] * bool(unit.control and project.target.typescript),
        *(f'import "{relative(each, unit.folder)}";' for each in sheets),
        *calls.unit_imports(unit, project, files),
    ]
    if template.uses_cn:
        lines.append(javascript.imports(["cn"], relative("src/cn", unit.folder)))
    values = Expressions(files)
    options = ["defineOptions({ inheritAttrs: false });"] if unit.control else []
    blocks = [
        *options,
        *_props(unit, project, values),
        *_declared_model(unit, project, values),
        *values.constants(unit, project.target.typescript),
    ]
    script = module(lines, javascript.comment(unit.description).strip(), *blocks).strip()
    language = ' lang="ts"' * project.target.typescript
    parts = [
        f"<script setup{language}>\n{script}\n</script>" if script else "",
        markup,
        f"<style>\n{css.sheet(unit.rules)}</style>" if unit.rules else "",
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def _model(unit: Unit) -> tuple[Node, str, Prop] | None:
    """Return the control that is bound both ways. With `:value`, each render would wipe what was typed."""
    found = fields.state_prop(unit)
    return None if found and found[0].attrs.get("type") in ("radio", "file") else found


def _declared_model(unit: Unit, project: Project, values: Expressions) -> list[str]:
    if not (model := _model(unit)):
        return []
    control, _, prop = model
    static, checked = ("boolean", "Boolean") if prop.kind == "switch" else ("string", "String")
    kind = control.attrs.get("type", "")
    if prop.kind != "switch" and (kind == "number" or not isinstance(kind, str)):
        # An input for numbers gives numbers.
        static, checked = "string | number", "[String, Number]"
    typed = project.target.typescript
    settings: list[Doc] = [*[f"type: {checked}"] * (not typed), ["default: ", values.of(prop.default)]]
    call = f"const {prop.name} = defineModel{f'<{static}>' * typed}({javascript.literal(prop.name)}, "
    return [printed([call, listed("{", settings, "}"), ");"])]


def _props(unit: Unit, project: Project, values: Expressions) -> list[str]:
    """Write the declaration of the props. Vue passes all other attributes to the root, unless a control takes them."""
    model = _model(unit)
    props = [prop for prop in unit.props if prop.kind != "slot" and not (model and prop is model[2])]
    takes_class = unit.is_component and (project.target.styling == "tailwind" or bool(unit.control))
    if not props and not takes_class:
        return []
    # Without a default, Vue makes a switch that is not given false.
    items: list[Doc] = [
        prop.name if prop.default is None and prop.kind != "switch" else [prop.name, " = ", values.of(prop.default)]
        for prop in props
    ]
    takes_style = bool(unit.control)
    target = listed("{", [*items, *["class: className"] * takes_class, *[STYLE] * takes_style], "}")
    if not project.target.typescript:
        types = [f"{prop.name}: {'Boolean' if prop.kind == 'switch' else 'String'}" for prop in props]
        types += [*["class: String"] * takes_class, *["style: [String, Object]"] * takes_style]
        declared = listed("{", types, "}", broken=True)
        return [printed(["const ", target, " = defineProps(", declared, ");"])]
    rows = [*(javascript.type_of(prop, "") for prop in props), *["class?: string;"] * takes_class]
    rows += ["style?: StyleValue;"] * takes_style
    interface = printed(["interface Props {", Indent([[HARD, row] for row in rows]), HARD, "}"])
    return [interface, printed(["const ", target, " = defineProps<Props>();"])]


class _Template(Markup):
    """Writes the template of one unit."""

    def __init__(self, project: Project, unit: Unit, values: Expressions) -> None:
        self.project, self.unit, self.values = project, unit, values
        self.uses_cn = False
        self.model = _model(unit)

    def element(self, node: Node) -> Doc:
        directives: list[Doc] = []
        if node.loop:
            row, key = node.loop.row, node.loop.key
            directives.append(f'v-for="{row if key else f"({row}, index)"} in {node.loop.data}"')
            directives.append(f':key="{f"{row}.{key}" if key else "index"}"')
        if node.shown is not True:
            directives.append(["v-if=", enclosed('"', self.values.of(node.shown), '"')])
        if node.call:
            return self._call(node, directives)
        is_control = node.tag == self.unit.control != ""
        if self.model and node is self.model[0]:
            _, state, prop = self.model
            directives.append(f'v-model="{prop.name}"')
            node = replace(node, attrs={**node.attrs, state: None}, content=None)
        if is_control:
            node = replace(node, attrs={**node.attrs, "v-bind": "$attrs"})
        if node.tag == "textarea" and node.content is not None:
            return self.tagged(
                "textarea", [*directives, *self.attributes(node), self._bound("value", node.content)], Node("")
            )
        if node.tag in _UNKNOWN_TAGS:
            return self.tagged("component", [f":is=\"'{node.tag}'\"", *directives, *self.attributes(node)], node)
        if node.tag:
            return self.tagged(node.tag, [*directives, *self.attributes(node)], node)
        if node.slot:
            named = [] if node.slot == CHILDREN else [attribute("name", node.slot)]
            return self.tagged("slot", [*directives, *named], replace(node, slot="", argument=node.slot))
        if directives:
            return self.tagged("template", directives, replace(node, argument=CHILDREN))
        # An expression in the text is read as markup first.
        return enclosed("{{", _as_text(printed(Expressions(props=self.values.props).of(node.content))), "}}", LINE)

    def _call(self, node: Node, directives: list[Doc]) -> Doc:
        assert node.call
        props, attrs = calls.props_of(node)
        slots, classes = calls.arguments_of(node)
        row = calls.spread_row(node, props)
        written = [
            *directives,
            *[f'v-bind="{row}"'] * bool(row),
            *(self._bound(_hyphenated(name), value) for name, value in props.items()),
        ]
        written += self.attributes(replace(node, attrs=attrs))
        written += [each for name, parts in classes.items() for each in self._classes(_hyphenated(name), parts)]
        slots = [_with_content(each) for each in slots]
        if [each.argument for each in slots] == [CHILDREN]:
            return self.tagged(node.call.name, written, slots[0])
        templates: list[Node | str] = [
            replace(each, tag="template", attrs={f"#{'default' if each.argument == CHILDREN else each.argument}": True})
            for each in slots
        ]
        holder = Node("", children=templates, spacing=node.spacing._replace(spaceless=True, collapses=True))
        return self.tagged(node.call.name, written, holder)

    def attributes(self, node: Node) -> list[Doc]:
        written = self._classes("class", node.classes)
        styles = []
        for name, value in node.attrs.items():
            if name == PICTURE:
                address = printed(self.values.of(value))
                styles.append(f"{{ backgroundImage: `url('${{{address}}}')` }}")
            elif value is not None:
                written.append(self._bound(name, value))
        if self.unit.control and node is self.unit.root:
            styles.append(STYLE)
        if styles:
            written.append(f':style="{styles[0]}"' if len(styles) == 1 else f':style="[{", ".join(styles)}]"')
        return written

    def _bound(self, name: str, value: Value) -> Doc:
        if value is True:
            return name
        # Vite would import any other relative address, and fail on a file that is not there.
        is_address = name in ("src", "poster") and isinstance(value, str) and not re.match(r"\w+:|#", value)
        if isinstance(value, str) and value not in self.values.files and not is_address:
            return attribute(name, value)
        written = self.values.of(value)
        return (
            attribute(f":{name}", written) if isinstance(written, str) else [f":{name}=", enclosed('"', written, '"')]
        )

    def _classes(self, name: str, classes: list[Value]) -> list[Doc]:
        parts = merged_classes(classes)
        if self.project.target.styling == "css" and not self.unit.control:
            parts = [each for each in parts if each != Ref(CLASS)]
        if len(parts) < 2 and all(isinstance(each, str | Ref) for each in parts):
            return [self._bound(name, each) for each in parts]
        if self.project.target.styling == "tailwind":
            self.uses_cn = True
            return [[f":{name}=", enclosed('"', listed("cn(", self.values.classes(parts), ")"), '"')]]
        if name == "class" and len(parts) == 2 and isinstance(parts[0], str):
            return [self._bound(name, each) for each in parts]
        if name == "class":
            return [[':class="', listed("[", self.values.classes(parts), "]"), '"']]
        return [[f':{name}="', listed("[", self.values.classes(parts), "]"), ".join(' ')\""]]

    def closes_itself(self, tag: str) -> bool:
        return tag in VOID_TAGS or tag in SVG_TAGS or tag == "slot" or tag[0].isupper()

    def word(self, text: str, holder: Node) -> Doc:
        return re.sub(r"\{(?=\{|$)", "&#123;", str(super().word(text, holder)))

    def space(self, before: Node | str, after: Node | str) -> Doc:
        """Vue drops white space that holds a line break and stands between two tags."""
        return LINE if is_text(before) or is_text(after) else IfBroken(['{{ " " }}', HARD], " ")

    def parts(self, holder: Node) -> tuple[list[Node | str], list[Gap]]:
        """Vue also drops white space between a tag and its parent's, and condenses the rest. Expressions keep it."""
        parts, gaps = parts_of(holder)
        parts = [each if _is_kept(each) else Node("", content=str(each)) for each in parts]
        if gaps[0] is Gap.SPACE and not (parts and isinstance(parts[0], str)):
            parts, gaps = [Node("", content=" "), *parts], [Gap.NONE, Gap.NONE, *gaps[1:]]
        if gaps[-1] is Gap.SPACE and not isinstance(parts[-1], str):
            parts, gaps = [*parts, Node("", content=" ")], [*gaps[:-1], Gap.NONE, Gap.NONE]
        for at, (before, after) in enumerate(zip([None, *parts], [*parts, None], strict=True)):
            if gaps[at] is Gap.NONE and holder.spacing.collapses and not is_text(before) and not is_text(after):
                gaps[at] = Gap.FREE
        return parts, gaps


def _is_kept(part: Node | str) -> bool:
    return not isinstance(part, str) or _PLAIN_TEXT.fullmatch(part) is not None


def _as_text(expression: str) -> str:
    return re.sub(r"[{}<]|&(?=[#\w])", lambda match: f"\\u{ord(match[0]):04x}", expression)


def _with_content(argument: Node) -> Node:
    """A slot that is passed on, and content of nothing, need a child to stand for them."""
    if argument.slot:
        return Node("", children=[replace(argument, argument="")], argument=argument.argument, spacing=argument.spacing)
    return replace(argument, children=[], content="") if argument.children == [""] else argument


def _hyphenated(name: str) -> str:
    return re.sub(r"[A-Z]", lambda capital: f"-{capital[0].lower()}", name)
