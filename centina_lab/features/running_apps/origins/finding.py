"""Adds to a snapshot what only the app's server can tell: the files and lines of its tags and rules."""

from __future__ import annotations

import asyncio

from centina_lab.features.running_apps.origins.facts import PageFacts, SheetFacts, read_facts
from centina_lab.features.running_apps.origins.project import Project, Served
from centina_lab.features.running_apps.origins.rule_lines import RuleFinder
from centina_lab.features.running_apps.origins.tag_lines import find_parsed, find_places, page_file
from centina_lab.features.running_apps.origins.tailwind import config_in_page, theme_sheets, version_of
from centina_lab.features.running_apps.snapshot.format import Snapshot
from centina_lab.features.running_apps.snapshot.hooks import snapshot_taken

_CONFIG_FILES = tuple(f"tailwind.config.{suffix}" for suffix in ("js", "ts", "cjs", "mjs"))


async def find_sources(visit: Served, snapshot: Snapshot) -> None:
    """Add the files and lines that can be found to a snapshot's facts."""
    root = snapshot.elements[0]
    facts = read_facts(PageFacts, root.facts)
    sheets = [(sheet, read_facts(SheetFacts, sheet.facts)) for sheet in snapshot.sheets]
    sheets += [(sheet, SheetFacts(href=sheet.base)) for sheet in snapshot.imports.values()]
    project = Project(visit)
    await project.find_folder([*(place.file for place in facts.places), *(own.vite_id for _, own in sheets)])

    facts.folder = project.folder or ""
    facts.found = await find_places(project, facts.places)
    page = await page_file(project, _document_url(visit))
    if page:
        facts.found_parsed = await asyncio.to_thread(find_parsed, facts, *page)
    finder = RuleFinder(project, page)
    for sheet, own in sheets:
        found = await finder.find(sheet.text, sheet.base, own)
        sheet.facts = {**sheet.facts, **found.model_dump(by_alias=True, exclude_defaults=True)}

    versions = {version_of(sheet.text) for sheet, _ in sheets}
    html = page[1] if page else ""
    if 4 in versions:
        facts.theme_sheets = theme_sheets(filter(None, finder.files.values()), html)
    elif 3 in versions:
        facts.tailwind_config = await _config_of(project, html)
    root.facts = {**root.facts, **facts.model_dump(by_alias=True, exclude={"places", "parsed_tags"})}


snapshot_taken(find_sources)


def _document_url(visit: Served) -> str:
    """Return the address that the page's HTML came from. A script may have changed the page's address since."""
    loaded = [each.url for each in visit.requested if each.kind == "document"]
    url = visit.url.partition("#")[0]
    return url if url in loaded or not loaded else loaded[0]


async def _config_of(project: Project, html: str) -> str:
    """Return the script that configures Tailwind 3: a file of the project, or a script in the page."""
    for name in _CONFIG_FILES:
        if text := await project.original(name):
            return text
    return config_in_page(html)
