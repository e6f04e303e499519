"""Adds, copies and rewords nodes."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Any

from centina_lab.core.markup.allowlist import VOID_TAGS
from centina_lab.core.markup.editing import copy_fixups
from centina_lab.core.model.derived import IdForCopy, copies, derive
from centina_lab.core.model.document import Draft, Records
from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.formatting import spelt_out
from centina_lab.core.model.instances import is_derived, is_main, slots_of
from centina_lab.core.model.kinds import type_of
from centina_lab.core.model.limits import MAX_NODES
from centina_lab.core.model.messages import MessageType
from centina_lab.core.model.records import Record, new_id
from centina_lab.core.model.references import REFERENCES, OnDelete, links_in
from centina_lab.core.model.slots import DEFAULT_SLOT
from centina_lab.core.workspace.call import Call

_MAX_NAME_LENGTH = 40


HOLDS_NO_OTHERS = MessageType(
    "holds-no-others",
    agent="{name!r} is a node of type {type}, which holds no others.",
    fix="Use a box, such as its parent {parent}.",
    person="“{name}” cannot hold other layers. Choose a box instead.",
)


def holds_children(record: Record) -> bool:
    """Return whether nodes can be put into this node or page."""
    return record["kind"] == "page" or (type_of(record).holds_children and record.get("tag") not in VOID_TAGS)


def is_drawing(record: Record) -> bool:
    """Return whether a node's children are SVG shapes."""
    return record["kind"] == "node" and (record["type"] == "svg" and record.get("tag") != "foreignObject")


def has_own_children(records: Records, id: str) -> bool:
    """Return whether a node's children are its own to add to and arrange. In an instance, only a slot's are."""
    return "slot" in records[id] or not (is_derived(id) or "component" in records[id])


def default_slot(records: Records, id: str) -> str | None:
    """Return the layer that takes what is put into an instance, if its component has a slot without a name."""
    main = records[id].get("component", "")
    layer = slots_of(records, main).get(DEFAULT_SLOT) if is_main(records.get(main)) else None
    return f"{id}~{layer}" if f"{id}~{layer}" in records else None


def destination(call: Call, parent_id: str | None, page: str | None, path: str = "parentId") -> str:
    """Return the box or the page that a new node goes into, after checking that it can."""
    if parent_id is None:
        page_id = call.page(page)
        call.edits_page(page_id, "page")
        return page_id
    parent = call.node(parent_id, path, edit=True, pages=True)
    if slot := default_slot(call.draft, parent_id):
        parent_id, parent = slot, call.draft[slot]
    if not holds_children(parent):
        above = call.draft.parent(parent_id)
        raise ToolError(
            HOLDS_NO_OTHERS(id=parent_id, name=parent["name"], type=parent["type"], parent=above), path=path
        )
    if page is not None and call.page(page) != call.draft.page_of(parent_id):
        raise ToolError(f"{path} is on another page.", fix="Leave out page.", path="page")
    return parent_id


def copy_subtrees(
    source: Records, ids: Sequence[str], draft: Draft, parent: str, index: int | None, id_for: IdForCopy | None = None
) -> dict[str, str]:
    """Copy nodes with all below them to `index` of `parent`. Return each copy's id by its original's."""
    records, id_map = copies(source, ids, draft, id_for)
    if len(id_map) > MAX_NODES:
        raise ToolError(f"That is {len(id_map):,} nodes, and a document holds {MAX_NODES:,}.")
    for id, place in zip(ids, draft.places(parent, index, len(ids)), strict=True):
        records[id_map[id]]["place"] = place
    draft.adopt(copy_fixups(records))
    derive(draft)
    return id_map


def attachments_of(records: Records, ids: Container[str]) -> dict[str, Record]:
    """Return the records that are not nodes, and that would go with one of these nodes or pages."""
    attaching = (each for each in REFERENCES if each.on_delete is OnDelete.CASCADE and each.kind != "node")
    links = (link for each in attaching for id in records.ids(each.holders) for link in links_in(each, id, records[id]))
    return {link.id: records[link.id] for link in links if link.key in ids}


def copy_attachments(draft: Draft, attachments: Iterable[Record], id_map: Mapping[str, str]) -> None:
    """Give the copies of some nodes or pages copies of what is attached to the originals."""
    for record in attachments:
        fields = (each.field for each in REFERENCES if each.kind == record["kind"] and each.keys is None)
        draft.put(new_id(), record | {name: id_map[record[name]] for name in fields if record.get(name) in id_map})


def name_for_text(text: str) -> str:
    """Return the name that a node takes from its words."""
    return " ".join(text.split())[:_MAX_NAME_LENGTH].strip() or "Text"


def text_fields(record: Record, text: str) -> dict[str, Any]:
    """Return the fields that give a text node new words. Formatting that covered all the old ones covers the new."""
    return {"text": text, "runs": spelt_out(record, text), **renamed_with(record, text)}


def renamed_with(record: Record, text: str) -> dict[str, str]:
    """Return the new name of a node that was named after its words, as a field. Any other keeps its name."""
    return {"name": name_for_text(text)} if record["name"] == name_for_text(record.get("text", "")) else {}
