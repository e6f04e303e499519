"""A design system as a folder: DESIGN.md, tokens.css and components.html, with the manifest that OpenDesign reads."""

from __future__ import annotations

import hashlib
import re
from dataclasses import replace
from pathlib import Path

import orjson

from centina_lab.core.components.mains import mains, why_not_a_main
from centina_lab.core.model import variables
from centina_lab.core.model.document import Draft, Records
from centina_lab.core.model.instances import slots_of
from centina_lab.core.model.messages import MessageType, name_some
from centina_lab.core.model.props import props_of
from centina_lab.core.model.records import new_id, patched
from centina_lab.core.workspace.call import Call
from centina_lab.features.exporter import addresses, framing, themes
from centina_lab.features.exporter.cutouts import as_document, gathered
from centina_lab.features.exporter.styles import joined, slug
from centina_lab.features.exporter.tree import Element
from centina_lab.features.importer.html import read_markup
from centina_lab.features.importer.sources import decoded, read_file
from centina_lab.features.libraries import packaged_components
from centina_lab.features.libraries.sorts import DESIGN_TOKENS
from centina_lab.features.libraries.tokens.tree import EXTENSION
from centina_lab.features.libraries.tokens.writing import to_tokens
from centina_lab.features.live.memory import recall
from centina_lab.features.live.writing import write_imported
from centina_lab.plugins import ToolError

TOKENS_CSS = "tokens.css"
TOKENS_JSON = "design-tokens.json"
COMPONENTS = "components.html"
_MARK = "data-component"
_MARK_FIELD = f"attrs.{_MARK}"
_COMPONENTS_HASH = "org.centina-lab.components"
_SHEET_HASH = "org.centina-lab.sheet"
_SHEET = (
    "body { margin: 40px }\nbody > section { margin-bottom: 48px }\nbody > section > h2 { font: 600 13px sans-serif }\n"
)

PROPS_NOT_READ = MessageType(
    "package-props-not-read",
    agent="{file} was edited after the export, so it was read, and its components have no props or slots.",
    person="{file} was edited after the export, so it was read, and its components have no props or slots.",
)
COMPONENTS_UPDATED = MessageType(
    "package-components-updated",
    agent="The package was imported before, and these components and their instances were updated: {names}.",
    person="The package has updated {names}, and their instances. Undo brings the older ones back.",
)
COMPONENTS_TWICE = MessageType(
    "package-components-twice",
    agent="The document had components named {names} already. The package's are beside them, on the page {page!r}.",
    person="This design had components named {names} already. The package's are on the page “{page}”.",
)


def pretty(value: object) -> bytes:
    """Return a value as indented JSON."""
    return orjson.dumps(value, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


async def files(call: Call, name: str) -> tuple[dict[str, bytes], list[str]]:
    """Return the files of the document's package by their names, and warnings."""
    records = call.draft
    body = Element("body")
    pieces = []
    for id in mains(records):
        piece = await framing.component(call, id)
        pieces.append(piece)
        next(each for each in piece.top.walk() if each.node == id).attrs[_MARK] = records[id]["name"]
        for element in (each for each in piece.top.walk() if each.name):
            element.attrs["data-layer-name"] = element.name
        body.children.append(Element("section", children=[Element("h2", children=[records[id]["name"]]), piece.top]))
    whole = gathered(body, pieces)
    warnings = addresses.drop_private(call, whole) + await addresses.inline_stored(call, whole)
    whole.variable_rules = []
    manifest = {
        "schemaVersion": "od-design-system-project/v1",
        "id": slug(name, 60) or "design-system",
        "name": name,
        "category": "Custom",
        "source": {"type": "local"},
        "files": {"design": "DESIGN.md", "tokens": TOKENS_CSS, "designTokens": TOKENS_JSON, "components": COMPONENTS},
    }
    texts = {
        "DESIGN.md": _guide(records, name),
        TOKENS_CSS: joined(themes.rules(records, variables.variables(records), root=":root,\n[data-theme]")),
        COMPONENTS: as_document(whole, name, _SHEET, f'<link rel="stylesheet" href="{TOKENS_CSS}">\n'),
    }
    # The sheet has the variables that the format has no type for, so they need no warning here.
    tokens, _ = to_tokens(records)
    tokens["$extensions"][_SHEET_HASH] = _hash_of(texts[TOKENS_CSS].encode())
    data = {}
    if packaged_components.is_needed(records):
        data[packaged_components.FILE] = await packaged_components.encoded(call, name)
        tokens["$extensions"][_COMPONENTS_HASH] = _hash_of(texts[COMPONENTS].encode())
    data |= {"manifest.json": pretty(manifest), TOKENS_JSON: pretty(tokens)}
    return {name: text.encode() for name, text in texts.items()} | data, warnings


def _hash_of(sheet: bytes) -> str:
    """Hash a style sheet without its white space, which git and formatters change."""
    return hashlib.sha256(b"".join(sheet.split())).hexdigest()[:16]


async def own_tokens_file(call: Call, folder: Path) -> Path | None:
    """Return a package's JSON file of tokens, if it has one that Centina wrote."""
    try:
        file = await call.file_of_sort(str(folder / TOKENS_JSON), None, DESIGN_TOKENS)
    except ToolError:
        return None
    return file if EXTENSION.encode() in await read_file(file) else None


async def unread_edits(call: Call, folder: Path) -> list[str]:
    """Warn if a package's style sheet was edited after the export.

    A package that Centina wrote is read from its JSON, which has all that the sheet cannot hold.
    """
    file = await own_tokens_file(call, folder)
    if file is None or not (folder / TOKENS_CSS).is_file():
        return []
    tokens = await read_file(file)
    sheet = await read_file(call.existing_file(str(folder / TOKENS_CSS), None))
    if _SHEET_HASH.encode() not in tokens or _hash_of(sheet).encode() in tokens:
        return []
    return [f"{TOKENS_CSS} was edited after the export, but {TOKENS_JSON} was read. Import the sheet by its path too."]


def _guide(records: Records, name: str) -> str:
    def row(*cells: object) -> str:
        return f"| {' | '.join(map(_plain, cells))} |"

    lines = [
        f"# {_plain(name)}",
        "",
        f"Link `{TOKENS_CSS}`, and set `data-theme` on any element to choose a mode there.",
        f"`{TOKENS_JSON}` has the same tokens, with those that are not CSS. Centina reads that file.",
    ]
    for collection in variables.collections(records):
        modes = collection["modes"]
        lines += [
            "",
            f"## {_plain(collection['name'])}",
            "",
            row("Token", *modes, "Use"),
            "|---" * (len(modes) + 2) + "|",
        ]
        for each in variables.variables(records):
            if each["collection"] == collection["name"] and not each.get("hidden"):
                values = (variables.value_in(records, each, {collection["name"]: mode}) for mode in modes)
                lines.append(row(variables.css_name(each["name"]), *values, each.get("description", "")))
    if components := mains(records):
        lines += [
            "",
            "## Components",
            "",
            f"`{COMPONENTS}` has the markup of each.",
            "",
            row("Name", "Use", "Props", "Slots"),
            "|---|---|---|---|",
        ]
        for id in components:
            props = (
                f"{each['name']} ({', '.join(each.get('options', [each['type']]))})" for each in props_of(records[id])
            )
            use = records[id].get("componentDescription", "")
            lines.append(row(records[id]["name"], use, "; ".join(props), ", ".join(slots_of(records, id))))
    return "\n".join(lines) + "\n"


def _plain(text: object) -> str:
    return re.sub(r"[\\`*_\[\]<>|&]", r"\\\g<0>", " ".join(str(text).split()))


async def import_components(call: Call, file: Path, name: str) -> tuple[list[str], list[str]]:
    """Put the file on a page of its own, where each element with `data-component` is a main.

    A second import is a rerun, so instances and what was changed by hand stay. Return the mains' ids, and warnings.
    """
    draft = call.draft
    key = f"package:{file.relative_to(call.workspace.root).as_posix()}"
    data = await read_file(file)
    library = file.with_name(packaged_components.FILE)
    if library.is_file():
        tokens = await own_tokens_file(call, file.parent)
        if tokens is None or _hash_of(data).encode() in await read_file(tokens):
            call.edited_page = page = _page_for(draft, key, name)
            return await packaged_components.read_into(call, call.existing_file(str(library), None), key, page)
        draft.warnings.append(PROPS_NOT_READ(file=file.name))
    html = decoded(data)
    imported = await read_markup(call, html, salt=key, width=1280, file=file, root_properties="bind")
    labels = {
        id: node[_MARK_FIELD].strip() or node["name"] for id, node in imported.nodes.items() if _MARK_FIELD in node
    }
    nodes = {id: patched(imported.nodes[id], {"name": label, _MARK_FIELD: None}) for id, label in labels.items()}
    imported = replace(imported, nodes=imported.nodes | nodes, named={**imported.named, **labels})
    earlier = {id: draft[id] for id in draft.ids("node")}
    others = set(draft.ids("component"))
    page = _page_for(draft, key, name)
    call.edited_page = page
    outcome = await write_imported(call, key, imported, page)
    marked = (outcome.ids.get(id) for id in labels)
    made = [id for id in marked if id and not why_not_a_main(draft, id)]
    for id in made:
        draft.update(id, {"componentKey": draft[id].get("componentKey") or new_id()})
    warnings = [*imported.warnings, *(each["message"] for each in outcome.conflicts)]
    changed = [
        id for id in made if id in earlier and any(draft[each] != earlier.get(each) for each in draft.subtree(id))
    ]
    if changed:
        warnings.append(COMPONENTS_UPDATED(names=name_some(draft[id]["name"] for id in changed)))
    taken = {draft[id]["name"] for id in others.difference(made) if id in draft}
    if twice := [draft[id]["name"] for id in made if id not in earlier and draft[id]["name"] in taken]:
        warnings.append(COMPONENTS_TWICE(names=name_some(twice), page=draft[page]["name"]))
    if made:
        return made, warnings
    hint = f"{file.name} marks no element with {_MARK}. Choose some on the new page for create_component."
    return [], [hint, *warnings]


def _page_for(draft: Draft, key: str, name: str) -> str:
    """Find the page that a package's components are on, or add one."""
    last = recall(draft, key)
    present = [part.id for part in last.roots if part.id in draft] if last else []
    if present:
        return draft.page_of(present[0])
    return draft.add_page(name)
