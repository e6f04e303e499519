"""Finds the file and the line of each tag that made an element. Where a line is not certain, none is given."""

from __future__ import annotations

import asyncio
import re
from collections import defaultdict
from collections.abc import Mapping
from urllib.parse import urljoin, urlsplit

from centina_lab.features.importer.lines import start_tags
from centina_lab.features.running_apps.origins.facts import Found, PageFacts, Place
from centina_lab.features.running_apps.origins.project import Project, is_built
from centina_lab.features.running_apps.origins.vue_templates import find_tags

_TAG = re.compile(r"<([A-Za-z_$][\w$.:-]*)")
_MAX_FILES = 500


async def find_places(project: Project, places: list[Place]) -> dict[int, Found]:
    """Return what each place is in the project, by its index."""
    by_file: defaultdict[tuple[str, str], dict[int, Place]] = defaultdict(dict)
    for index, place in enumerate(places):
        by_file[place.kind, place.file][index] = place
    readers = {"script": _in_script, "svelte": _in_svelte_file, "vue": _in_vue_file}
    files = list(by_file.items())[:_MAX_FILES]
    found = await asyncio.gather(*(readers[kind](project, file, own) for (kind, file), own in files))
    return {index: each for own in found for index, each in own.items()}


async def _in_script(project: Project, url: str, places: Mapping[int, Place]) -> dict[int, Found]:
    """Follow the calls that made React's elements back through the script's source map."""
    source_map = await project.map_of(url, await project.text(url) or "")
    found = {}
    for index, place in places.items():
        original = source_map.original(place.line, place.column) if source_map else None
        path = project.path_in_map(url, original.source) if original else None
        if original is None or path is None:
            continue
        text = original.text or ""
        tag = _TAG.match(text, original.column)
        # A tag in capitals may be a variable that holds an element's name.
        is_right = (tag[1] in place.tags or not place.tags or not tag[1].islower()) if tag else "(" in text
        is_sure = is_right and not place.may_be_stale
        found[index] = Found(source=f"{path}:{original.line}" if is_sure else path, tag=tag[1] if tag else "")
    return found


async def _in_svelte_file(project: Project, file: str, places: Mapping[int, Place]) -> dict[int, Found]:
    """Check Svelte's own lines, which a preprocessor may have shifted."""
    path = project.path_of_file(file)
    if path is None:
        return {}
    lines = (await project.original(path) or "").split("\n")
    found = {}
    for index, place in places.items():
        tag = _TAG.match(lines[place.line - 1], place.column) if 0 < place.line <= len(lines) else None
        is_right = tag and (tag[1] in place.tags or tag[1].startswith("svelte:"))
        found[index] = Found(source=f"{path}:{place.line}" if is_right else path, tag="".join(place.tags[:1]))
    return found


async def _in_vue_file(project: Project, file: str, places: Mapping[int, Place]) -> dict[int, Found]:
    path = project.path_of_file(file)
    if path is None:
        return {}
    text = await project.original(path) if path.endswith(".vue") else None
    tags = await asyncio.to_thread(find_tags, text or "", places)
    unsure = {index: Found(source=path, tag="".join(place.tags[:1])) for index, place in places.items()}
    return unsure | {index: Found(source=f"{path}:{tag.line}", tag=tag.name) for index, tag in tags.items()}


async def page_file(project: Project, url: str) -> tuple[str, str] | None:
    """Return the name and the text of the HTML that a page was made from, unless a build wrote that."""
    url = url.partition("#")[0]
    path = project.path_of_url(url)
    if path is None or any(map(is_built, project.scripts)):
        return None
    is_folder = not path or path.endswith("/")
    if project.is_vite:
        # Vite adds lines to the page, and answers every other route with the first page.
        own = [path] if path.endswith(".html") else [f"{path}index.html"] * is_folder + ["index.html"]
        for name in own:
            if text := await project.original(name):
                return name, text
        return None
    served = await project.text(url)
    if served is None:
        return None
    if path.endswith((".html", ".htm")):
        return path, served
    if is_folder and await project.text(urljoin(url, "index.html")) == served:
        return f"{path}index.html", served
    return f"the HTML served at {urlsplit(url).path}", served


def find_parsed(facts: PageFacts, name: str, html: str) -> dict[int, str]:
    """Return `file:line` for the elements that the parser made, by pairing those that look alike with tags in order."""
    lines = defaultdict(list)
    for tag, attrs, line in start_tags(html):
        lines[tag, attrs.get("id"), attrs.get("class")].append(line)
    parsed = defaultdict(list)
    for index, likeness in enumerate(facts.parsed_tags):
        parsed[likeness].append(index)
    sure = [likeness for likeness, own in parsed.items() if len(own) == len(lines[likeness])]
    return {index: f"{name}:{line}" for each in sure for index, line in zip(parsed[each], lines[each], strict=True)}
