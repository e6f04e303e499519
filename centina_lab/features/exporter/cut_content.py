"""Warns of the words, rows and pictures that an export loses to an edge. Any format can ask."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from centina_lab.core.model.messages import name_some
from centina_lab.features.exporter.queries import CUTS, Cut, CutOptions
from centina_lab.plugins import Call, MessageType, Records

_WHAT = "{layers} {verb} cut off at the {side} of “{frame}”, by up to {pixels:,} px. Lost in whole or in part: {lost}."

CONTENT_CUT = MessageType(
    "content-cut",
    agent=_WHAT + " Give {by} more room, or {id} less content.",
    person=_WHAT + " Make “{frame}” larger, or its content smaller.",
)
CONTENT_CUT_AT_FOOT = MessageType(
    "content-cut-at-foot",
    agent=_WHAT + " Pass paginate: true to continue {id} on further pages, or make {by} taller.",
    person=_WHAT + " Turn on “Continue on further pages”, or make “{frame}” taller.",
)


async def cut_warnings(
    call: Call, ids: Sequence[str], *, at_edge: bool = True, at_ellipsis: bool = True, could_paginate: bool = False
) -> list[str]:
    """Return a warning for each loss of content in an export of these nodes. Decoration that bleeds is none.

    Args:
        at_edge: The file ends at each node's box, even where the node does not clip.
        at_ellipsis: Words that give way to an ellipsis count as lost.
        could_paginate: The format can continue on further pages, so a warning may advise that.
    """
    found = await call.ask_each(CUTS, ids, CutOptions(atEdge=at_edge, atEllipsis=at_ellipsis))
    return [
        warning
        for id, cuts in found.items()
        for warning in describe_cuts(call.draft, cuts or (), id if could_paginate else None)
    ]


def describe_cuts(records: Records, cuts: Iterable[Cut], paginable: str | None = None) -> list[str]:
    """Put cuts into words. What the foot of the node `paginable` cuts could go on further pages."""
    warnings: list[str] = []
    for cut in cuts:
        ids = [_named_layer(records, id, cut["by"]) for id in cut["ids"]]
        names = list(dict.fromkeys(records[id]["name"] for id in ids))
        could_flow = cut["side"] == "bottom" and cut["by"] == paginable
        warnings.append(
            (CONTENT_CUT_AT_FOOT if could_flow else CONTENT_CUT)(
                id=ids[0],
                layers=name_some(names),
                verb="is" if len(names) == 1 else "are",
                by=cut["by"],
                frame=records[cut["by"]]["name"],
                side=cut["side"],
                pixels=cut["pixels"],
                lost=_amount(cut),
            )
        )
    return warnings


def _named_layer(records: Records, id: str, frame: str) -> str:
    """Return the layer that people know a table or a picture by. One with no name of its own goes by its wrapper."""
    parent = records.parent(id)
    is_unnamed = records[id]["name"].lower() in ("table", "image", "svg")
    is_wrapped = frame not in (id, parent) and records[parent]["kind"] == "node" and len(records.children(parent)) == 1
    return parent if is_unnamed and is_wrapped else id


def _amount(cut: Cut) -> str:
    if cut["rows"]:
        return f"{cut['rows']:,} of {cut['totalRows']:,} rows"
    counts = (("word", cut["words"]), ("picture", cut["pictures"]))
    return " and ".join(f"{count:,} {noun}{'' if count == 1 else 's'}" for noun, count in counts if count)
