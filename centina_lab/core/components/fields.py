"""Declares the fields of props, options and slots."""

from __future__ import annotations

from centina_lab.core.model.kinds import RecordField, declare
from centina_lab.core.model.merge_units import as_set, by_element, by_key
from centina_lab.core.model.props import Prop, Value
from centina_lab.core.model.records import FROM_PROP, PROPS

merge_props = by_element(by_key({"options": as_set}, tag="type"), key=lambda prop: prop["name"])
"""Merges two lists of props by name, and a choice's options one by one."""

declare(
    RecordField("componentProps", list[Prop], merge=merge_props, index="with props"),
    RecordField("componentShows", dict[str, str | bool], merge=by_key()),
    RecordField(PROPS, Value),
    RecordField(FROM_PROP, str),
    RecordField("slot", str),
    RecordField("optionGrid", str, index="option grid"),
)
