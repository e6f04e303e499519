"""The three-way merge of one node, in which the cell decides the content and the person the style."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple

from centina_lab.core.editing.structure import text_fields
from centina_lab.core.model.formatting import is_formatted, runs_for
from centina_lab.core.model.kinds import field_named, inner_name
from centina_lab.core.model.merge_units import same
from centina_lab.core.model.schema import SIDES
from centina_lab.plugins import Record, RecordField

_TEXT = ("text", "runs")
_DECLARATIONS = ("style.rawCss", "style.disabledCss")
_STYLING_ATTRIBUTES = ("fill", "stroke", "opacity", "color", "bgcolor", "font", "align", "valign", "stop-", "class")
_STATE = ("name", "visible", "locked")


class FieldConflict(NamedTuple):
    """A field that both the cell and a person changed, with each value, and whose was kept."""

    field: str
    cell: Any
    canvas: Any
    kept: Literal["cell", "canvas"]


def is_content(name: str) -> bool:
    """Whether a field is content, which the cell decides, and not style, which the person decides."""
    name = inner_name(name)
    group, _, leaf = name.partition(".")
    if group == "attrs":
        return not leaf.startswith(_STYLING_ATTRIBUTES)
    return group in ("props", "fromProp") or name in (*_TEXT, "type", "tag", "kind", "place", "component", "slot")


def merge_fields(
    base: Record, fresh: Record, current: Record, *, by_parts: bool = False
) -> tuple[Record, list[FieldConflict]]:
    """Merge one node. Return the fields to write over `current`, and the fields that both sides changed.

    `base` is what the cell generated last time, and `fresh` what it generated now. With `by_parts`, a style that
    both changed takes the new parts that were not set by hand.
    """
    changes: Record = {}
    conflicts: list[FieldConflict] = []
    for name in {**base, **fresh}:
        old = base.get(name)
        new = fresh.get(name)
        now = current.get(name)
        if name in _TEXT or same(old, new) or same(new, now):
            continue
        if same(old, now):
            changes[name] = new
        elif name in _DECLARATIONS:
            changes[name] = _merge_declarations(name, old or {}, new or {}, now or {}, conflicts) or None
        elif is_content(name):
            changes[name] = new
            conflicts.append(FieldConflict(name, new, now, "cell"))
        elif by_parts and (declared := field_named("node", name)) and name != "name":
            changes[name], has_clashed = _merge_parts(declared, old, now, new)
            if has_clashed:
                conflicts.append(FieldConflict(name, new, now, "canvas"))
        elif name not in ("name", "source", "inApp"):
            conflicts.append(FieldConflict(name, new, now, "canvas"))
    changes.update(_merge_text(base, fresh, current, conflicts))
    return changes, conflicts


def _merge_parts(declared: RecordField, *values: Any) -> tuple[Any, bool]:
    """Merge the old, the present and the new value of a field. One length stands for four equal sides or corners."""
    sides = next((value for value in values if isinstance(value, dict) and len(value) == len(SIDES)), None)
    if sides and any(isinstance(value, int | float | str) for value in values):
        values = tuple(dict.fromkeys(sides, each) if isinstance(each, int | float | str) else each for each in values)
    return declared.merge(*values)


def hand_styling(base: Record, current: Record) -> Record:
    """Return `base` with the styling that was done to it by hand, but no change of its content, state or position."""
    styled = {name: value for name, value in current.items() if _is_style(name)}
    return {name: value for name, value in base.items() if not _is_style(name)} | styled


def _is_style(name: str) -> bool:
    return not is_content(name) and name not in (*_STATE, "layout.x", "layout.y")


def _merge_text(base: Record, fresh: Record, current: Record, conflicts: list[FieldConflict]) -> Record:
    """Merge a text and its spans as one, since the spans spell the text out."""
    old, new, now = ([record.get(name) for name in _TEXT] for record in (base, fresh, current))
    if new in (old, now):
        return {}
    text, spans = new
    old_text, old_spans = old
    current_text, current_spans = now
    if current_text not in (old_text, text):
        conflicts.append(FieldConflict("text", text, current_text, "cell"))
    elif current_spans != old_spans:
        # The words were formatted by hand.
        keeps_formatting = False
        if text is not None and not is_formatted(spans):
            words, keeps_formatting = new_words(current, text)
            spans = words["runs"] if is_formatted(words["runs"]) else spans
        if not keeps_formatting:
            conflicts.append(FieldConflict("runs", text, current_text, "cell"))
    return {"text": text, "runs": spans}


def new_words(record: Record, text: str) -> tuple[Record, bool]:
    """Return the `text` and `runs` that give a node new words, and whether all of its formatting is still in them."""
    plain = {name: value for name, value in text_fields(record, text).items() if name in _TEXT}
    if not is_formatted(record.get("runs")):
        return plain, True
    # A line break needs a run of its own, which `text_fields` makes.
    runs = None if "\n" in text else runs_for(record["runs"], text)
    if runs:
        return {"text": text, "runs": runs}, True
    return plain, len(record["runs"]) == 1 and not is_formatted(record["runs"][0].get("runs"))


def _merge_declarations(
    name: str, base: Record, fresh: Record, current: Record, conflicts: list[FieldConflict]
) -> Record:
    merged = {}
    for property in {**fresh, **current}:
        old = base.get(property)
        new = fresh.get(property)
        now = current.get(property)
        if old != new and now not in (old, new):
            conflicts.append(FieldConflict(f"{name}.{property}", new, now, "canvas"))
        value = new if now == old else now
        if value is not None:
            merged[property] = value
    return merged
