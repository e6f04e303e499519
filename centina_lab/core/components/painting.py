"""Tells a view which nodes are slots, and which option a main shows, so that it knows both without asking."""

from __future__ import annotations

from typing import NotRequired

from typing_extensions import TypedDict

from centina_lab.core.components.values import PropInfo
from centina_lab.core.markup.hooks import NodePainter, node_painter
from centina_lab.core.markup.paint_types import PaintNode
from centina_lab.core.model import options
from centina_lab.core.model.instances import UNRESOLVED
from centina_lab.core.model.props import choices_of, default_of, plain, props_of, shown_on_canvas
from centina_lab.core.model.records import Record
from centina_lab.core.workspace.protocol import declare_keys


class PaintComponentParts(TypedDict):
    """What a painted node has to do with props, options and slots."""

    slot: NotRequired[str]
    """The name of the slot that the node is."""
    props: NotRequired[dict[str, PropInfo]]
    """A main's props, in order. A swap has no default here."""
    shows: NotRequired[dict[str, str | bool]]
    """The options that a main shows in place of its defaults. Edits to it go to those."""
    condition: NotRequired[str]
    """What `options` in a reply calls that combination."""
    differs: NotRequired[dict[str, list[str]]]
    """The fields in which a main's layer differs, for each combination. Given while the main shows an option."""
    optionGrid: NotRequired[str]
    """On a grid of options and on its cells: the main."""


def _paint_props(main: Record, node: PaintNode) -> PaintComponentParts:
    props: dict[str, PropInfo] = {}
    for prop in props_of(main):
        default = default_of(prop)
        props[prop["name"]] = {"type": prop["type"], "default": "" if default is None else plain(default)}
        if "options" in prop:
            props[prop["name"]]["options"] = prop["options"]
    values = shown_on_canvas(main)
    condition = options.condition_for(props_of(main), values)
    if not condition:
        return {"props": props}
    varied = (prop["name"] for prop in props_of(main) if choices_of(prop))
    shows = {name: plain(values[name]) for name in varied if name in dict(condition)}
    return {"props": props, "shows": shows, "condition": options.condition_text(condition)}


def _paint_differences(layer: Record, node: PaintNode) -> PaintComponentParts:
    differences = options.differences_of(layer).items()
    return (
        {"differs": {options.condition_text(each): list(fields) for each, fields in differences}} if differences else {}
    )


declare_keys(PaintNode, PaintComponentParts)
node_painter(NodePainter(frozenset({"componentProps"}), _paint_props))
node_painter(NodePainter(frozenset({UNRESOLVED}), _paint_differences))
node_painter(NodePainter(frozenset({"slot"}), lambda record, node: {"slot": record["slot"]}))
node_painter(NodePainter(frozenset({"optionGrid"}), lambda record, node: {"optionGrid": record["optionGrid"]}))
