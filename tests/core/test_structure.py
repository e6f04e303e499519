"""The core names no feature, and every field that the code spells out is declared. import-linter checks the imports."""

import ast
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import centina_lab
from centina_lab.core.model.kinds import FIELDS, KINDS, NODE_TYPES, field_named
from centina_lab.core.tools.registry import all_tools

PACKAGE = Path(centina_lab.__file__).parent
CORE_ALONE = """
import json, centina_lab.core.plugin
from centina_lab.core.model.kinds import FIELDS, KINDS, NODE_TYPES
from centina_lab.core.tools.registry import all_tools
print(json.dumps([*KINDS, *NODE_TYPES, *(name for _, name in FIELDS), *all_tools()]))
"""
ALSO_PLAIN_WORDS = {
    "assets",
    "comparison",
    "libraries",
    "live",
    "clip",
    "duration",
    "source",
    "template",
    "instructions",
}
"""Features have these names, and so do things that are no feature's: a folder, a CSS value, a key of a reply."""
ALSO_PLAIN_IN_NAMES = {"annotation", "generated"}
"""A type has an annotation, and CSS has generated content. As texts they would be kinds of record."""


def modules(folder):
    return [(file.relative_to(PACKAGE).as_posix(), ast.parse(file.read_bytes())) for file in folder.rglob("*.py")]


def words_in_code(tree):
    """Each word of a name, and each text that is one word. Sentences are for readers, and do not count."""
    for node in ast.walk(tree):
        for attribute in ("id", "attr", "name", "arg"):
            if isinstance(name := getattr(node, attribute, None), str):
                yield node, name
                yield from ((node, word.lower()) for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name))
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node, node.value


def names_of_features():
    """The features' folders, and the kinds, node types, fields and tools that are there only with them."""
    core = json.loads(subprocess.run([sys.executable, "-c", CORE_ALONE], capture_output=True, check=True).stdout)
    folders = {each.parent.name for each in PACKAGE.glob("features/*/plugin.py")}
    declared = {
        *KINDS,
        *NODE_TYPES,
        *(name for kind, name in FIELDS if kind in ("node", "page", "document")),
        *all_tools(),
    }
    return (folders | declared.difference(core) | {name.partition(".")[0] for name in declared.difference(core)}) - {
        name.partition(".")[0] for name in core
    }


def test_the_core_names_no_feature():
    names = names_of_features() - ALSO_PLAIN_WORDS
    assert {"motion", "connector", "connector.from", "video", "locale", "write_html"} <= names
    found = [
        f"{file}:{node.lineno} {word}"
        for file, tree in modules(PACKAGE / "core")
        for node, word in words_in_code(tree)
        if word in names and (isinstance(node, ast.Constant) or word not in ALSO_PLAIN_IN_NAMES)
    ]
    assert not found, "\n".join(found)


class FieldLiterals(ast.NodeVisitor):
    """Finds the texts that a module uses as the names of a record's fields."""

    HOLDERS = re.compile(r"\b(draft|records|_draft|work|base)$")

    def __init__(self):
        self.found, self.records = [], set()

    def is_record(self, node):
        match node:
            case ast.Name(id=name):
                return name in self.records
            case ast.NamedExpr(value=value) | ast.BoolOp(values=[value, *_]):
                return self.is_record(value)
            case ast.Subscript(value=holder) | ast.Call(func=ast.Attribute(value=holder, attr="get")):
                return bool(self.HOLDERS.search(ast.unparse(holder)))
            case ast.Call(func=ast.Attribute(value=ast.Name(id="call"), attr="node" | "find")):
                return True
        return False

    def note(self, key):
        if isinstance(key, ast.Constant) and isinstance(key.value, str):
            self.found.append(key)

    def visit_FunctionDef(self, node):
        outer = self.records
        typed = (each for each in ast.walk(node.args) if isinstance(each, ast.arg) and each.annotation)
        self.records = outer | {
            each.arg for each in typed if ast.unparse(each.annotation) in ("Record", "Record | None")
        }
        self.generic_visit(node)
        self.records = outer

    visit_AsyncFunctionDef = visit_FunctionDef

    def bind(self, target, value):
        if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
            for pair in zip(target.elts, value.elts, strict=False):
                self.bind(*pair)
        elif isinstance(target, ast.Name):
            self.records = self.records | {target.id} if self.is_record(value) else self.records - {target.id}

    def generic_visit(self, node):
        match node:
            case ast.Subscript(value=record, slice=key) if self.is_record(record):
                self.note(key)
            case ast.Call(func=ast.Attribute(value=record, attr="get"), args=[key, *_]) if self.is_record(record):
                self.note(key)
            case ast.Compare(left=key, ops=[ast.In() | ast.NotIn()], comparators=[record]) if self.is_record(record):
                self.note(key)
            case ast.Call(func=ast.Attribute(value=holder, attr="update" | "put"), args=[_, ast.Dict(keys=keys)]):
                for key in keys if self.HOLDERS.search(ast.unparse(holder)) else ():
                    self.note(key)
        super().generic_visit(node)
        match node:
            case ast.Assign(targets=[target], value=value) | ast.NamedExpr(target=target, value=value):
                self.bind(target, value)


def undeclared_fields(tree):
    """Texts that are used as a record's field, or that start with a group such as `layout.`, and name no field."""
    in_shapes = {name for kind in KINDS.values() if kind.shape for name in kind.shape.model_fields}
    groups = "|".join({name.partition(".")[0] for kind, name in FIELDS if re.fullmatch(r"\w+\.\w+", name)})
    literals = FieldLiterals()
    literals.visit(tree)
    texts = (node for node in ast.walk(tree) if isinstance(node, ast.Constant) and isinstance(node.value, str))
    pieces = {id(each) for node in ast.walk(tree) if isinstance(node, ast.JoinedStr) for each in node.values}
    dotted = [node for node in texts if id(node) not in pieces and re.fullmatch(rf"({groups})\.\w+", node.value)]
    for node in {*literals.found, *dotted}:
        if node.value not in {"kind", "place", *in_shapes} and not any(field_named(kind, node.value) for kind in KINDS):
            yield node


def test_every_field_that_the_code_spells_out_is_declared():
    found = [
        f"{file}:{node.lineno} {node.value}" for file, tree in modules(PACKAGE) for node in undeclared_fields(tree)
    ]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    "line",
    [
        "call.draft[id]['lokced']",
        "record.get('componentkey')",
        "'vissible' in call.node(id)",
        "node = draft.get(id) or {}; node['nmae']",
        "call.draft.update(id, {'txt': 1})",
        "fields = {'layout.widht': 1}",
    ],
)
def test_a_misspelt_field_is_found(line):
    assert len(list(undeclared_fields(ast.parse(f"def f(record: Record): {line}")))) == 1
