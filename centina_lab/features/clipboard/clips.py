"""Writes and reads clips: nodes as text, with the assets and rules that they need in any other document."""

from __future__ import annotations

import asyncio
import base64
from collections.abc import Iterable, Sequence
from typing import Any, Literal

import orjson
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from centina_lab.core.editing.groups import frame_around
from centina_lab.core.editing.inheriting import inherited_by
from centina_lab.core.editing.structure import attachments_of
from centina_lab.core.markup.mapping import flow_of
from centina_lab.core.markup.sheet import RULE_KINDS
from centina_lab.core.model import variables
from centina_lab.core.model.document import Document
from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.geometry import Rect
from centina_lab.core.model.integrity import assemble, record_fault
from centina_lab.core.model.limits import MAX_REQUEST_BYTES
from centina_lab.core.model.order import key_at
from centina_lab.core.model.records import DOCUMENT, Record
from centina_lab.core.model.references import is_attached
from centina_lab.core.model.values import Number
from centina_lab.core.workspace.call import Call
from centina_lab.features.assets.library import folder_of
from centina_lab.features.assets.references import asset_ids
from centina_lab.features.assets.rules import rules_used
from centina_lab.features.clipboard.components import carried_components
from centina_lab.features.clipboard.landing import Origin

_PAGE = "clip"
MAX_ASSET_BYTES = MAX_REQUEST_BYTES // 2
"""What a clip may carry and, as base64, still fit in the request that pastes it."""


class _Part(BaseModel):
    model_config = ConfigDict(defer_build=True)


class _Root(_Part):
    id: str
    rect: tuple[Number, Number, Number, Number]
    inherited: dict[str, Any]
    """The fields that its ancestors gave it."""
    flow: str = "page"
    offset: tuple[Number, Number] | None = None


class CarriedAsset(_Part):
    """A stored file that travels with some nodes, in base64."""

    name: str
    data: str


class Clip(_Part):
    """Some nodes, and all that they need."""

    centinaClip: Literal[1]
    roots: list[_Root]
    nodes: dict[str, Record]
    rules: list[Record]
    assets: list[CarriedAsset]
    variables: list[Record]
    collections: list[Record]
    attached: list[Record] = Field(default_factory=list)
    """What hangs on the nodes without being a node."""
    components: dict[str, Record] = Field(default_factory=dict)
    """The stored layers of the mains that the nodes show."""

    def origins(self) -> list[Origin]:
        """Return where each top node was."""
        parents = {root.id: self.nodes[root.id]["place"][0] for root in self.roots}
        return [Origin(root.id, Rect(*root.rect), parents[root.id], root.flow, root.offset) for root in self.roots]


async def copy(call: Call, ids: Sequence[str]) -> str:
    """Return a clip of these nodes."""
    records = call.draft
    roots = sorted(records.outermost(ids), key=lambda id: [records[up]["place"][1] for up in records.lineage(id)[::-1]])
    frames = {id: frame_around(records, records.parent(id)) for id in roots}
    rects = await call.rects([*roots, *(frame for frame in frames.values() if records[frame]["kind"] == "node")])
    nodes = {id: records[id] for root in roots for id in records.subtree(root)}
    inherited = {id: inherited_by(records, id) for id in roots}
    components = carried_components(records, nodes)
    looks = [*nodes.values(), *inherited.values(), *components.values()]
    rules = rules_used(records, looks)
    assets = await carried_assets(call, [*looks, *rules])
    names = {name for each in looks for name in variables.names_in(each)}
    used = variables.variables_behind(records, names)
    homes = [each for each in variables.collections(records) if any(v["collection"] == each["name"] for v in used)]
    tops = []
    for id in roots:
        rect, frame = rects[id] or Rect(0, 0, 0, 0), rects.get(frames[id])
        offset = frame and (rect.x - frame.x, rect.y - frame.y)
        flow = flow_of(records[records.parent(id)])
        tops.append({"id": id, "rect": list(rect), "inherited": inherited[id], "flow": flow, "offset": offset})
    parts = {"rules": rules, "assets": [each.model_dump() for each in assets], "variables": used, "collections": homes}
    parts["attached"] = list(attachments_of(records, nodes).values())
    return orjson.dumps({"centinaClip": 1, "roots": tops, "nodes": nodes, "components": components, **parts}).decode()


async def carried_assets(call: Call, records: Iterable[Record], *, whole: bool = False) -> list[CarriedAsset]:
    """Return the files that the records use, as far as they fit. With `whole`, they all must."""
    assets = []
    room = MAX_ASSET_BYTES
    for id in dict.fromkeys(asset_ids(records)):
        file = folder_of(call).find(id)
        if file is None:
            continue
        size = file.stat().st_size
        if size <= room:
            room -= size
            data = base64.b64encode(await asyncio.to_thread(file.read_bytes)).decode()
            assets.append(CarriedAsset(name=(call.draft.get(id) or {}).get("name", file.name), data=data))
        elif whole:
            raise ToolError(
                f"Its images and fonts pass the limit of {MAX_ASSET_BYTES >> 20} MiB.", fix="Use smaller ones."
            )
    return assets


def read_clip(text: str) -> tuple[Clip, Document]:
    """Parse and check a clip. Return it with a document that holds its nodes."""
    try:
        clip = Clip.model_validate(orjson.loads(text))
        ids = [root.id for root in clip.roots]
        has_each_root_once = len(set(ids)) == len(ids) and clip.nodes.keys() >= set(ids)
        if not ids or not has_each_root_once or {_PAGE, DOCUMENT} & {*clip.nodes, *clip.components}:
            raise ValueError("its top nodes are missing")
        kinds: list[tuple[Record, tuple[str, ...]]] = [(record, ("node",)) for record in clip.nodes.values()]
        kinds += [(record, ("node",)) for record in clip.components.values()]
        kinds += [({**clip.nodes[root.id], **root.inherited}, ("node",)) for root in clip.roots]
        kinds += [(each, ("variable",)) for each in clip.variables] + [(c, ("collection",)) for c in clip.collections]
        kinds += [(each, (each.get("kind", ""),) if _is_attachment(each) else ()) for each in clip.attached]
        for record, wanted in (*kinds, *((rule, RULE_KINDS) for rule in clip.rules)):
            if fault := record_fault(record) or (record["kind"] not in wanted and "it is of the wrong kind"):
                raise ValueError(f"one record is damaged: {fault}")
        tops = {id: {**clip.nodes[id], "place": [_PAGE, key_at(number)]} for number, id in enumerate(ids)}
        return clip, on_a_page({**clip.nodes, **tops})
    except ValueError as error:
        cause = "it is not a clip" if isinstance(error, ValidationError | orjson.JSONDecodeError) else str(error)
        raise ToolError(f"This cannot be pasted: {cause}.", fix="Copy the nodes again.", path="clip") from None


def on_a_page(nodes: dict[str, Record]) -> Document:
    """Return a document of some nodes. Those whose parent is not among them are on its page."""
    return assemble({**nodes, _PAGE: {"kind": "page", "name": "Clip", "place": [DOCUMENT, key_at(0)]}})


def _is_attachment(record: Record) -> bool:
    return isinstance(record.get("kind"), str) and record["kind"] != "node" and is_attached(record)
