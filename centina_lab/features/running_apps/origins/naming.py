"""Gives captured nodes the names of the app's components, and their places in its code."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from pathlib import Path
from urllib.parse import urlsplit

from centina_lab.core.markup.mapping import tag_of
from centina_lab.core.markup.names import default_name
from centina_lab.features.importer.utilities import is_utility
from centina_lab.features.running_apps.origins import tailwind
from centina_lab.features.running_apps.origins.facts import ElementFacts, Found, Made, PageFacts, SheetFacts, read_facts
from centina_lab.features.running_apps.origins.records import IN_APP, MAX_TEXT, Origin, origin_of
from centina_lab.features.running_apps.origins.rule_lines import as_written
from centina_lab.features.running_apps.origins.rules import Rules, Sheet
from centina_lab.features.running_apps.snapshot.hooks import Captured, captured_nodes
from centina_lab.plugins import Record

_COMPONENT_NAME = re.compile(r"[^\W\d_][\w.$-]{0,79}|[+_][\w-]{1,40}")
_WRAPPED_NAME = re.compile(r"(?:\w+\()+([\w.$]+)\)+")
_READABLE_CLASS = re.compile(r"[a-zA-Z][a-zA-Z_-]{2,30}")
_MINIFIED_LENGTH = 2


@captured_nodes
async def _note_origins(captured: Captured) -> None:
    rows = captured.snapshot.elements
    page = read_facts(PageFacts, rows[0].facts)
    elements = {
        node: each for node, each in captured.elements.items() if each.row is not None and node in captured.nodes
    }
    sheets = {
        id(sheet.facts): Sheet(read_facts(SheetFacts, sheet.facts), tailwind.version_of(sheet.text))
        for sheet in (*captured.snapshot.sheets, *captured.snapshot.imports.values())
    }
    version = max(filter(None, (sheet.tailwind for sheet in sheets.values())), default=None)
    rules = Rules(elements.values(), lambda scope: sheets.get(id(scope.facts)) or Sheet(SheetFacts()))
    made: dict[str, Made] = {}
    for node, element in elements.items():
        row = rows[element.row or 0]
        record = captured.nodes[node]
        facts = read_facts(ElementFacts, row.facts)
        made[node] = facts.made
        classes = row.attrs.get("class", "").split()
        origin = _origin(facts, page)
        if row.tag != tag_of(record):
            origin["tag"] = row.tag
        if own := rules.of(element, classes, row.attrs.get("style", "")):
            origin["rules"] = own
        line = origin.get("source", "").rpartition(":")[2]
        classes = [name for name in classes if as_written(f".{name}") != "*"]
        fields = {"source": [int(line) if line.isdecimal() else 0, *classes], **({IN_APP: origin} if origin else {})}
        captured.nodes[node] = record | fields
        if node not in captured.named and record["type"] != "text":
            captured.nodes[node]["name"] = _name_by_class(captured.nodes[node], has_tailwind=bool(version))
    _name_layers(captured, made, page)

    about: Origin = {"page": urlsplit(captured.snapshot.url).path[:MAX_TEXT] or "/"}
    root = captured.call.workspace.root
    if root in Path(page.folder).parents:
        about["folder"] = Path(page.folder).relative_to(root).as_posix()[:MAX_TEXT]
    if version:
        about["tailwind"] = await tailwind.read_theme(captured.call, version, page, rules.described())
    for node in [node for node, record in captured.nodes.items() if not record["place"][0]]:
        captured.nodes[node] = captured.nodes[node] | {IN_APP: {**origin_of(captured.nodes[node]), **about}}


def _name_by_class(record: Record, *, has_tailwind: bool) -> str:
    """Return a layer's name, with a class that says what it is in place of one such as `flex`."""
    classes = record["source"][1:]
    by_tag = default_name(tag_of(record))
    if record["name"] not in (by_tag, *classes) or record["name"] == record.get("attrs.id"):
        return str(record["name"])
    utilities = {rule.get("utility") for rule in origin_of(record).get("rules", ())}
    own = (name for name in classes if not (has_tailwind and (name in utilities or is_utility(name))))
    return next(filter(_READABLE_CLASS.fullmatch, (as_written(f".{name}")[1:] for name in own)), by_tag)


def _found(page: PageFacts, index: int | None) -> Found:
    return page.found.get(-1 if index is None else index) or Found()


def _component_name(name: str | None) -> str:
    """Return a component's name without the wrappers that React shows around it, or nothing if it is none."""
    inner = _WRAPPED_NAME.sub(r"\1", name or "")
    return inner if _COMPONENT_NAME.fullmatch(inner) else ""


def _origin(facts: ElementFacts, page: PageFacts) -> Origin:
    made = facts.made
    origin: Origin = {}
    if source := _found(page, made.at).source or page.found_parsed.get(-1 if facts.parsed is None else facts.parsed):
        origin["source"] = source[:MAX_TEXT]
    used = _found(page, made.used_at)
    component = _component_name(made.component) if made.at is not None else ""
    if len(component) > (0 if source else _MINIFIED_LENGTH):
        # A compiler numbers the inner one of two things with one name, as in `const Card = memo(function Card…)`.
        origin["component"] = used.tag if used.tag == component.rstrip("0123456789") else component
    if used.source:
        origin["usedAt"] = used.source[:MAX_TEXT]
    if made.in_library and "source" in origin:
        origin["inLibrary"] = True
    if made.key:
        origin["key"] = made.key[:MAX_TEXT]
    return origin


def _name_layers(captured: Captured, made: dict[str, Made], page: PageFacts) -> None:
    """Name each layer that is the whole of a component, or that holds the several top elements of one and no more."""
    nodes = captured.nodes
    tops: defaultdict[tuple[str, int], list[str]] = defaultdict(list)
    names = {}
    for id, own in made.items():
        if own.top_of is not None:
            tops[nodes[id]["place"][0], own.top_of].append(id)
        if own.is_library_top:
            names[id] = _component_name(_found(page, own.at).tag)
    with_other_content = {record["place"][0] for id, record in nodes.items() if not _is_top(made.get(id))}
    instances_in = Counter((parent, origin_of(nodes[ids[0]]).get("component")) for (parent, _), ids in tops.items())
    seen = set()
    for (parent, instance), ids in tops.items():
        # What a component shows in a portal comes later in the page, and is not the component.
        component = "" if instance in seen else origin_of(nodes[ids[0]]).get("component", "")
        seen.add(instance)
        is_alone = instances_in[parent, component] == 1
        if len(ids) == 1:
            names[ids[0]] = component or names.get(ids[0], "")
        elif parent in made and parent not in with_other_content and not _is_top(made[parent]) and is_alone:
            names.setdefault(parent, "" if nodes[parent].get("tag") == "body" else component)
    for id, name in names.items():
        if name and id not in captured.named:
            nodes[id] = nodes[id] | {"name": name}
            captured.named[id] = name


def _is_top(made: Made | None) -> bool:
    return made is not None and (made.top_of is not None or made.is_library_top)
