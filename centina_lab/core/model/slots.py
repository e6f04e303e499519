"""Slots, and what becomes of their content when they go.

A slot is a box of a main with a `slot` name. Its content in an instance is ordinary stored nodes, whose parent is the
instance's layer `<instance>~<slot>`.
"""

from __future__ import annotations

from collections.abc import Iterable

from centina_lab.core.model.document import Draft, Records
from centina_lab.core.model.instances import is_derived, is_main, slots_of
from centina_lab.core.model.messages import MessageType, name_some
from centina_lab.core.model.records import Record, patched, stored_parent
from centina_lab.core.model.references import Link
from centina_lab.core.model.targets import NODE

DEFAULT_SLOT = "default"
_BESIDE = 40
"""How far from a top-level instance its content lands, in pixels."""

CONTENT_MOVED_OUT = MessageType(
    "slot-content-moved-out",
    agent="A slot went, and its content is beside the instance now: {names}.",
    person="{names} lost its slot, and is now beside the instance that held it. Undo puts it back.",
)


def is_bare_slot(record: Record) -> bool:
    """Whether a slot has no box of its own, so that its content is laid out by the slot's parent."""
    return "slot" in record and record.get("style.rawCss", {}).get("display") == "contents"


def shown_instead(records: Records, id: str) -> str:
    """A node, or the slot around it if it is part of a fallback that content has displaced."""
    if id in records or not is_derived(id) or NODE.supports(records, id) is None:
        return id
    while id not in records:
        owner, _, layer = id.rpartition("~")
        parent = stored_parent(records[layer])
        id = owner if is_main(records[parent]) else f"{owner}~{parent}"
    return id


def rehome_content(draft: Draft, before: Records, links: list[Link]) -> None:
    """Move content whose slot has gone into the instance's slot of the same name, or else out beside the instance."""
    homeless = []
    for link in links:
        root, _, layer = link.key.partition("~")
        main = (draft.get(root) or {}).get("component", "")
        name = (before.get(layer) or {}).get("slot", "")
        successor = slots_of(draft, main).get(name) if is_main(draft.get(main)) else None
        if successor:
            draft.update(link.id, {"place": [f"{root}~{successor}", draft[link.id]["place"][1]]})
        else:
            homeless.append(link.id)
    move_out(draft, before, homeless)


def move_out(draft: Draft, before: Records, ids: Iterable[str]) -> None:
    """Put slot content after its instance, or after the nearest node around that which takes nodes, and say so."""
    names = []
    for id in sorted(ids, key=lambda id: draft[id]["place"], reverse=True):
        root = draft[id]["place"][0].partition("~")[0]
        source = draft if root in draft else before
        around = source.lineage(root) if root in source else []
        anchor = next((each for each in around if each in draft and not is_derived(each)), draft.pages()[0])
        if draft[anchor]["kind"] == "page":
            parent, index = anchor, None
        else:
            parent = draft[anchor]["place"][0]
            index = draft.children(parent).index(anchor) + 1
        record = {**draft[id], "place": draft.places(parent, index)[0]}
        if (draft.get(parent) or {}).get("kind") == "page":
            record = patched(record, _beside(draft[anchor]))
        draft.put(id, record)
        names.append(record["name"])
    if names:
        draft.warnings.append(CONTENT_MOVED_OUT(names=name_some(reversed(names))))


def _beside(instance: Record) -> dict[str, float]:
    corner = {name: instance.get(name, 0) for name in ("layout.x", "layout.y")}
    return {name: _BESIDE + (0 if isinstance(value, str) else value) for name, value in corner.items()}
