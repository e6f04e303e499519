"""CSS selectors for nodes, and nodes for selectors. A node that came from a file has that file's classes."""

from __future__ import annotations

import re

from tinycss2.serializer import serialize_identifier

from centina_lab.core.markup import mapping
from centina_lab.core.model.values import brief
from centina_lab.features.handoff.queries import MATCH_NODES, SelectorSearch
from centina_lab.features.running_apps.origins.pairing import is_generated_id
from centina_lab.features.running_apps.origins.records import origin_of
from centina_lab.plugins import Call, Record, Records, ToolError

_MAX_CLASSES = 2


def classes_of(record: Record) -> list[str]:
    """Return the classes that a node has in the code."""
    return list(record.get("source", ())[1:])


def tag_in_code(record: Record) -> str:
    """Return a node's tag in the code. A custom element has another on the canvas."""
    return origin_of(record).get("tag") or mapping.tag_of(record)


def selector_of(records: Records, id: str) -> str:
    """Return a CSS selector for a node. It starts at the nearest ancestor with an id, or else at the top."""
    steps = []
    lineage = records.lineage(id)[:-1]
    if len(lineage) > 1 and "source" not in records[id] and is_loose_text(records, id):
        lineage = lineage[1:]
    for each in lineage:
        record = records[each]
        tag = tag_in_code(record)
        name = record.get("attrs.id")
        if name and not (origin_of(record) and is_generated_id(name)):
            steps.append(f"#{serialize_identifier(name)}")
            break
        classes = classes_of(record)[:_MAX_CLASSES]
        step = tag + "".join(f".{serialize_identifier(name)}" for name in classes)
        siblings = () if records.is_root(each) else records.children(records.parent(each))
        alike = [one for one in siblings if tag_in_code(records[one]) == tag and not is_loose_text(records, one)]
        if each in alike and sum(set(classes) <= set(classes_of(records[one])) for one in alike) > 1:
            step += f":nth-of-type({alike.index(each) + 1})"
        steps.append(step)
        if tag in ("body", "html"):
            break
    return " > ".join(reversed(steps))


def is_loose_text(records: Records, id: str) -> bool:
    """Whether a node is words between the elements of a file, which have no element of their own there."""
    record = records[id]
    return record.get("tag") == "span" and "source" not in record and "source" in records[records.parent(id)]


def source_of(records: Records, id: str) -> str | None:
    """Return where an imported or captured node came from, as `file:line`, or as only the file."""
    record = records[records.parent(id) if is_loose_text(records, id) else id]
    if source := origin_of(record).get("source"):
        return source
    file = next((records[up]["sourceFile"] for up in records.lineage(id) if "sourceFile" in records[up]), None)
    own = record.get("source")
    if not (file and own):
        return None
    line = own[0]
    return f"{file}:{line}" if line else str(file)


async def node_for(call: Call, target: str, path: str) -> str:
    """Return the node with an id, or the one node on the person's page that a selector matches."""
    draft = call.draft
    # A copied reference has the id after its last #.
    id = re.split(r"[\s\]]", target.rpartition("#")[2].strip())[0]
    if id in draft:
        call.node(id, path, pages=path == "anchor")
        return id
    ids = [id for id in draft.subtree(call.page()) if draft[id]["kind"] == "node" and not is_loose_text(draft, id)]
    rows = [
        (id, draft.parent(id), tag_in_code(draft[id]), mapping.attributes(draft[id]), classes_of(draft[id]))
        for id in ids
    ]
    found = await call.ask(MATCH_NODES, SelectorSearch(rows=rows, selector=target), page=call.page())
    if len(found) != 1:
        fix = f"Use one of the ids {', '.join(found[:10])}." if found else "Use an id from get_tree_summary."
        raise ToolError(f"{brief(target)} matches {len(found) or 'no'} nodes on the page.", fix=fix, path=path)
    return found[0]
