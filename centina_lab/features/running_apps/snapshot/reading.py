"""Turns a snapshot into records, through the importer."""

from __future__ import annotations

import re

from centina_lab.core.markup.css_text import with_urls
from centina_lab.features.importer.conversion import Imported, Parsed, convert
from centina_lab.features.importer.declarations import inline_declarations
from centina_lab.features.importer.dom import Element
from centina_lab.features.importer.losses import Loss, Losses
from centina_lab.features.importer.sheets import Rule, Scope, Sheets
from centina_lab.features.importer.sources import absolute
from centina_lab.features.importer.trees import Forest, Tree
from centina_lab.features.running_apps.snapshot.files import SnapshotFiles
from centina_lab.features.running_apps.snapshot.format import Snapshot
from centina_lab.features.running_apps.snapshot.hooks import Captured, captured_nodes
from centina_lab.features.running_apps.snapshot.quirks import in_standard_form
from centina_lab.features.running_apps.snapshot.reader import SnapshotReader
from centina_lab.plugins import Call

_MAX_IMPORTS = 1000
_HARMLESS_SORTS = frozenset({Loss.HANDLER, Loss.ADDRESS, Loss.FORM, Loss.ATTRIBUTE, Loss.INVALID, Loss.STATE, Loss.RAW})
_HARMLESS = re.compile(r"<script>|@(starting-style|page|view-transition|custom-\w+|tailwind|import|-\w+-[\w-]+)")
_LEFT_OUT = {
    "picture": Loss.PICTURE,
    "frame": Loss.FRAME,
    "font": Loss.FONT,
    "scroll": Loss.SCROLL,
    "mixed": Loss.MIXED,
    "password": Loss.PASSWORD,
}


async def read_snapshot(
    call: Call, snapshot: Snapshot, *, salt: str, keyed: bool = False, stores_files: bool = True
) -> Imported:
    """Turn a snapshot into records. Its definitions and files are added to the draft, and it is not changed.

    The root's custom properties become variables, unless the capture is `keyed`: each rerun would add more.
    Without `stores_files` nothing is written to disk, and the records lack their pictures and fonts.
    """
    losses = Losses(_is_harmless)
    for sort, what in snapshot.left_out:
        losses.add(_LEFT_OUT[sort], what)
    elements, forest = _build(snapshot)
    files = SnapshotFiles(call, snapshot, losses, stores=stores_files)
    sheets = Sheets(files.sheet, losses, _MAX_IMPORTS, {each.base: each.facts for each in snapshot.imports.values()})
    await _add_sheets(snapshot, forest, sheets, files)
    forest.scope_definitions(sheets)
    sheets.definitions = files.with_own_fonts(sheets.definitions)
    parsed = Parsed(
        elements=elements,
        source=forest,
        sheets=sheets,
        sources=files,
        window=(round(snapshot.width), round(snapshot.height)),
        whole=snapshot.target is None,
        title=" ".join(snapshot.title.split())[:200],
    )
    reader = SnapshotReader(call, snapshot, forest, parsed)
    imported = await convert(call, parsed, reader, salt=salt, root_properties="keep" if keyed else "lift")
    captured = Captured(call, snapshot, imported.nodes, imported.elements, imported.named, imported.warnings)
    for hook in captured_nodes:
        await hook(captured)
    return imported


def _is_harmless(loss: Loss, what: str) -> bool:
    """Return whether a loss is one that every app has, and that does not change how it looks."""
    return loss in _HARMLESS_SORTS or (loss in (Loss.ELEMENT, Loss.RULE) and _HARMLESS.fullmatch(what) is not None)


def _build(snapshot: Snapshot) -> tuple[list[Element], Forest]:
    elements = [
        Element(row.tag, dict(row.attrs), row.ns == "svg", row=index, facts=row.facts)
        for index, row in enumerate(snapshot.elements)
    ]

    def content(children: list[int | str]) -> list[Element | str]:
        return [elements[child] if isinstance(child, int) else child for child in children]

    states = {}
    for element, row in zip(elements, snapshot.elements, strict=True):
        element.children = content(row.children)
        if row.states:
            states[element] = row.states
    trees: list[Tree] = []
    for each in snapshot.trees:
        tree = Tree(each.kind, elements[each.host] if trees else None, content(each.children), each.quirks)
        trees.append(tree)
        if each.quirks or each.base != snapshot.trees[0].base:
            _respell_styles(tree, each.base)
    if elements[0].tag != "html" or not any(each.tag == "body" for each in elements[0].elements()):
        _wrap_in_page(elements)
    return elements, Forest(trees, captured=True, states=states)


def _wrap_in_page(elements: list[Element]) -> None:
    """Give a document without a body, such as an SVG file, the root and the body that a frame needs."""
    root = elements[0]
    content: list[Element | str] = [Element(root.tag, root.attrs, root.svg, root.children)]
    if root.tag == "html":
        content = root.children
    body = Element("body", {"style": "margin: 0"}, children=content)
    elements += [body, *(each for each in body.elements() if each.row is None)]
    root.tag, root.attrs, root.svg, root.children = "html", {}, False, [body]


def _respell_styles(tree: Tree, base: str) -> None:
    """Write a tree's inline styles so that they mean the same in a page in standards mode with another address."""
    for element in (each for each in tree.members() if "style" in each.attrs):
        written = []
        for declaration in inline_declarations(element.attrs["style"]):
            name, value, important = in_standard_form(declaration) if tree.quirks else declaration
            value = with_urls(value, lambda address: absolute(base, address))
            written.append(f"{name}: {value}{' !important' if important else ''}")
        element.attrs["style"] = "; ".join(written)


async def _add_sheets(snapshot: Snapshot, forest: Forest, sheets: Sheets, files: SnapshotFiles) -> None:
    """Add each sheet once for all the trees that have it in the same position, which keeps every tree's order."""
    users: dict[tuple[bool, int, int, bool], list[int]] = {}
    for number, tree in enumerate(snapshot.trees):
        for position, index in enumerate(tree.sheets):
            users.setdefault((number > 0, position, index, tree.quirks), []).append(number)
    for (is_inner, _, index, quirks), trees in sorted(users.items()):
        sheet = snapshot.sheets[index]
        first = len(sheets.rules)
        scope = Scope(sheet.base, group=forest.add_group(trees) if is_inner else 0, facts=sheet.facts)
        await sheets.add(files.text_of(sheet), scope.under("media", sheet.media.strip()))
        if quirks:
            own = sheets.rules[first:]
            sheets.rules[first:] = [Rule(rule.scope, list(map(in_standard_form, rule.declarations))) for rule in own]
