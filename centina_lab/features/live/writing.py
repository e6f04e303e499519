"""A rerun as part of a call."""

from __future__ import annotations

from dataclasses import replace

from centina_lab.core.components.shown_options import at_defaults
from centina_lab.core.markup.mapping import OUT_OF_FLOW
from centina_lab.core.model.instances import is_derived
from centina_lab.core.model.records import patched
from centina_lab.features.importer.html import Imported
from centina_lab.features.importer.insertion import as_top_level
from centina_lab.features.live.outgrown import detach_outgrown
from centina_lab.features.live.rerun import Generator, Outcome, generator_of, regenerate
from centina_lab.features.live.tree import GeneratedPart, parts_of
from centina_lab.plugins import Call, Draft, Record, new_id


def as_one_frame(imported: Imported, name: str) -> Imported:
    """Give the markup one top node with this name: its only one, or a new box around its several."""
    nodes = dict(imported.nodes)
    if len(imported.roots) == 1:
        [root] = imported.roots
    else:
        root = new_id()
        box = {"kind": "node", "type": "box", "tag": "div", "place": nodes[imported.roots[0]]["place"]}
        nodes = {root: box, **nodes}
        nodes |= {id: {**nodes[id], "place": [root, nodes[id]["place"][1]]} for id in imported.roots}
    nodes[root] = {**nodes[root], "name": name}
    return replace(imported, roots=[root], nodes=nodes, named={**imported.named, root: name})


async def write_imported(
    call: Call,
    key: str,
    imported: Imported,
    parent: str,
    index: int | None = None,
    x: float | None = None,
    y: float | None = None,
    *,
    asked: bool = False,
) -> Outcome:
    """Write imported markup under a key. `x` and `y` merge like any other field, so a move by hand outlasts them."""
    draft = call.draft
    roots = parts_of(imported.nodes, imported.named)
    on_page = draft[parent]["kind"] == "page"
    position = {f"layout.{axis}": value for axis, value in (("x", x), ("y", y)) if value is not None}
    is_anchor = False
    for part in roots:
        if on_page:
            own = {} if position else _own_position(part.fields)
            part.fields = as_top_level(part.fields) | own | (position if len(roots) == 1 else {})
        elif position:
            part.fields = patched(part.fields, {**position, "layout.constraints": None})
            if draft[parent].get("layout.mode") != "absolute" and part.fields.get("layout.position") not in OUT_OF_FLOW:
                part.fields["layout.position"] = "absolute"
                is_anchor = True
    with at_defaults(draft):
        if is_anchor and draft[parent].get("layout.position", "flow") == "flow":
            draft.update(parent, {"layout.position": "relative"})
        outcome = write_keyed(call, key, roots, parent, index, asked=asked)
    arrived = [id for id in outcome.roots if id in outcome.created or id in outcome.moved]
    unplaced = [id for id in arrived if draft.is_root(id) and not {"layout.x", "layout.y"} <= draft[id].keys()]
    if unplaced:
        await call.place_roots(unplaced, x=x, y=y)
    return outcome


def _own_position(fields: Record) -> Record:
    """Return the x and y of a node that its markup places absolutely, in pixels."""
    position = {name: fields.get(name) for name in ("layout.x", "layout.y")}
    in_pixels = all(type(each) in (int, float) for each in position.values())
    return position if in_pixels and fields.get("layout.position") == "absolute" else {}


def write_keyed(
    call: Call, key: str, fresh: list[GeneratedPart], parent: str, index: int | None = None, *, asked: bool = False
) -> Outcome:
    """As `regenerate`, on the call's draft. A record that comes out the same is not written again."""
    generator = next(filter(None, (recognise(fresh) for recognise in generator_of)), Generator())
    detached = detach_outgrown(call.draft, key, fresh, generator)
    work = Draft(call.draft)
    generator.prepare(work, key, fresh)
    outcome = regenerate(work, key, fresh, parent, index, asked=asked, generator=generator)
    generator.finish(work, outcome)
    call.check()
    # A diff leaves out what an instance takes from its main. A write to that becomes a prop's value or an override.
    in_instances = (id for id, record in work.changed.items() if record and (is_derived(id) or "component" in record))
    edited = [id for id in in_instances if work[id] != call.draft.get(id)]
    call.draft.adopt({id: work.get(id) for id in (*work.diff(), *edited)})
    outcome.conflicts += detached
    return outcome
