"""Gives the nodes of a page that is imported by its path what captured ones have: their rules, and its Tailwind."""

from __future__ import annotations

from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from centina_lab.features.importer.hooks import ImportedPage, page_imported
from centina_lab.features.importer.sheets import Scope
from centina_lab.features.running_apps.origins import tailwind
from centina_lab.features.running_apps.origins.facts import PageFacts, SheetFacts
from centina_lab.features.running_apps.origins.project import is_built, is_library, plain_lines
from centina_lab.features.running_apps.origins.records import IN_APP, Origin, origin_of
from centina_lab.features.running_apps.origins.rule_lines import is_minified, place_in_page
from centina_lab.features.running_apps.origins.rules import Rules, Sheet


@page_imported
async def _note_origins(page: ImportedPage) -> None:
    html = plain_lines(page.html)
    sheets: dict[tuple[str, str], Sheet] = {}

    def sheet_at(scope: Scope) -> Sheet:
        key = scope.base, scope.sheet
        if key not in sheets:
            sheets[key] = Sheet(_facts_of(page, html, scope), tailwind.version_of(scope.sheet))
        return sheets[key]

    elements = {id: each for id, each in page.elements.items() if each.source and "source" in page.nodes.get(id, {})}
    rules = Rules(elements.values(), sheet_at)
    for id, element in elements.items():
        line, *classes = page.nodes[id]["source"]
        if own := rules.of(element, classes, page.inline_styles.get(element, "")):
            origin: Origin = {"source": f"{page.name}:{line}" if line else page.name, "rules": own}
            page.nodes[id] = page.nodes[id] | {IN_APP: origin}

    if version := max(filter(None, (sheet.tailwind for sheet in sheets.values())), default=None):
        facts = PageFacts()
        facts.theme_sheets = tailwind.theme_sheets((), html)
        facts.tailwind_config = tailwind.config_in_page(html)
        theme = await tailwind.read_theme(page.call, version, facts, rules.described())
        for id in [id for id, record in page.nodes.items() if not record["place"][0]]:
            page.nodes[id] = page.nodes[id] | {IN_APP: {**origin_of(page.nodes[id]), "tailwind": theme}}


def _facts_of(page: ImportedPage, html: str, scope: Scope) -> SheetFacts:
    """Return where a sheet is written: in a file of the project, in the page, or nowhere that is known."""
    facts = SheetFacts()
    text = plain_lines(scope.sheet)
    address = urlsplit(scope.base)
    if address.scheme != "file" or not address.path.lower().endswith(".css"):
        place_in_page(facts, text, page.name, html)
        return facts
    file = Path(url2pathname(address.path))
    root = page.call.workspace.root
    name = file.relative_to(root).as_posix() if file.is_relative_to(root) else ""
    if name and not (is_library(name) or is_built(f"/{name}") or is_minified(text)):
        facts.file = name
        facts.line_count = text.count("\n") + 1
    return facts
