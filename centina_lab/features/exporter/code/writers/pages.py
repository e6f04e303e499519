"""Writes screens as plain HTML pages, in which each component is spelt out."""

from __future__ import annotations

from dataclasses import replace

from centina_lab.features.exporter.code.model import CLASS, Choose, Node, Project, Ref, Unit, Value
from centina_lab.features.exporter.code.values import Given, worked_out
from centina_lab.features.exporter.code.writers.javascript import entry, key, literal
from centina_lab.features.exporter.code.writers.layout import HARD, Doc, Indent, joined, listed, printed
from centina_lab.features.exporter.code.writers.markup import Markup
from centina_lab.features.exporter.html import escaped

_Slots = dict[str, list[Node | str]]


def file_names(routes: list[str]) -> dict[str, str]:
    """Return the file of each route. The first is index.html."""
    return {route: f"{'index-page' if route == 'index' else route}.html" for route in routes} | {
        routes[0]: "index.html"
    }


def page(screen: Unit, project: Project) -> str:
    """Write the file of a screen, whose root is its `html` element."""
    [root] = _spelt_out(screen.root, {}, {})
    assert isinstance(root, Node)
    head: list[Doc] = ['<link rel="stylesheet" href="styles.css" />']
    if len(project.screens) > 1 and screen is project.screens[0]:
        head.append(_redirect(file_names([each.route for each in project.screens])))
    return document(root, screen.title, head, Markup().element(root.elements()[0]))


def document(root: Node, title: str, head: list[Doc], body: Doc) -> str:
    """Write a whole file, with the attributes of `root` on its `html` element."""
    lines: list[Doc] = [
        '<meta charset="utf-8" />',
        '<meta name="viewport" content="width=device-width, initial-scale=1" />',
        f"<title>{escaped(title)}</title>",
        *head,
    ]
    start: Doc = ["<html", [[" ", each] for each in Markup().attributes(root)], ">"]
    inside: Doc = [HARD, "<head>", Indent([HARD, joined(HARD, lines)]), HARD, "</head>", HARD, body]
    return printed(["<!doctype html>", HARD, start, Indent(inside), HARD, "</html>", HARD])


def _redirect(files: dict[str, str]) -> Doc:
    """Write the script that takes `#/NAME` to that screen's file, as in the projects of the frameworks."""
    others = [entry(key(f"#/{route}"), literal(name)) for route, name in files.items() if name != "index.html"]
    lines: list[Doc] = [
        ["const pages = ", listed("{", others, "}", broken=True), ";"],
        "function follow() {",
        "  const page = pages[decodeURI(location.hash)];",
        "  if (page) location.replace(page);",
        "}",
        'addEventListener("hashchange", follow);',
        "follow();",
    ]
    return ["<script>", Indent([HARD, joined(HARD, lines)]), HARD, "</script>"]


def _spelt_out(node: Node | str, given: Given, slots: _Slots) -> list[Node | str]:
    """Return what a node shows for the props and the slot content of the component that it is in."""
    if isinstance(node, str):
        return [node]
    if not worked_out(node.shown, given):
        return []
    attrs = {name: _attribute(name, value, given) for name, value in node.attrs.items()}
    classes: list[Value] = [worked_out(each, given) or "" for each in node.classes]
    if node.call:
        return _spelt_out_call(node, attrs, classes, given, slots)
    if node.slot in slots:
        children = slots[node.slot]
    elif node.content is not None:
        children = [str(worked_out(node.content, given) or "")]
    else:
        children = [each for child in node.children for each in _spelt_out(child, given, slots)]
    if node.is_bare():
        return children
    return [replace(node, attrs=attrs, classes=classes, children=children, content=None, slot="", shown=True)]


def _attribute(name: str, value: Value, given: Given) -> Value:
    known = worked_out(value, given)
    is_test = isinstance(value, Choose | Ref) and isinstance(known, bool)
    return str(known).lower() if is_test and name.startswith("aria-") else known


def _spelt_out_call(
    call: Node, attrs: dict[str, Value], classes: list[Value], given: Given, slots: _Slots
) -> list[Node | str]:
    unit = call.call
    assert unit
    props = {prop.name: prop.default for prop in unit.props}
    props |= {name: value for name, value in attrs.items() if name in props and value is not None}
    props[CLASS] = " ".join(filter(None, map(str, classes)))
    filled: _Slots = {}
    for argument in call.elements():
        props[argument.argument] = " ".join(str(worked_out(each, given) or "") for each in argument.classes).strip()
        if content := _spelt_out(argument, given, slots):
            filled[argument.argument] = content
    [root] = _spelt_out(unit.root, props, filled)
    assert isinstance(root, Node)
    root.attrs |= {name: value for name, value in attrs.items() if name not in props and value is not None}
    root.spacing = root.spacing._replace(block=call.spacing.block, unplaced=call.spacing.unplaced)
    return [root]
