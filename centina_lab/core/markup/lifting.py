"""Turns declarations into typed fields wherever the mapping gives back CSS that means the same.

Each declaration is read into *slots*, one for each longhand that it sets. Slots that add up to a field become that
field; the rest go back to raw CSS, along with the declarations that could not be read.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from centina_lab.core.markup.css_text import Declaration, variables_in
from centina_lab.core.markup.editing import parts_of
from centina_lab.core.markup.field_css import (
    CONTAINER_FIELDS,
    CSS,
    FIELD_OF_PROPERTY,
    FOUR_PARTS,
    READERS,
    SHAPE_PROPERTIES,
)
from centina_lab.core.markup.longhands import LOGICAL, longhands, overlaps
from centina_lab.core.markup.mapping import OUT_OF_FLOW
from centina_lab.core.markup.shorthands import expand
from centina_lab.core.model.records import Record
from centina_lab.core.model.schema import SIDES
from centina_lab.core.model.shared_styles import STYLE_PROPERTIES

_ONE_SLOT_SHORTHANDS = frozenset({"gap", "background", *(CSS[field].property for field in FOUR_PARTS)})
"""Shorthands that can be one slot. What later changes a part of one stays raw."""
_STROKE_PARTS = ("width", "style", "color")
_INITIAL_STROKE = {"width": 3, "style": "none", "color": "currentcolor"}
_BACKGROUNDS = ("background", "background-color", "background-image")


class Context(NamedTuple):
    """The facts about an element and its page that decide whether two pieces of CSS mean the same."""

    shape: bool = False
    """Inside an SVG, where the fields for boxes mean something else."""
    replaced: bool = False
    """A picture, which two insets do not stretch."""
    prestyled: bool = False
    """The browser gives the element a border or background of its own, which a shorthand would reset."""
    left_to_right: bool = True
    plain_fonts: bool = True
    """Nothing sets the rarer properties that `font` resets."""
    odd_variables: frozenset[str] = frozenset()
    """Those that may hold several words or none, so that a shorthand cannot be split around them."""


Slots = dict[str, tuple[Any, str]]
"""By longhand: its typed value, and its text."""


def in_effect(css: Iterable[Declaration], *, left_to_right: bool = True) -> list[Declaration]:
    """Return the declarations that later ones do not wholly override."""
    kept = []
    covered: set[str] = set()
    for name, value in reversed(list(css)):
        parts = longhands(name) if left_to_right or name not in LOGICAL else {name}
        if not parts <= covered and ("all" not in covered or name.startswith(("--", "direction", "unicode-bidi"))):
            covered |= parts
            kept.append((name, value))
    return kept[::-1]


@lru_cache(maxsize=8192)
def lift(css: tuple[Declaration, ...], context: Context) -> Record:
    """Return the fields for declarations that are in cascade order. The result is shared: do not change it."""
    slots: Slots = {}
    raw: dict[str, str] = {}
    blocked: set[str] = set()
    for name, value in in_effect(_split_before_styles(css), left_to_right=context.left_to_right):
        parts = longhands(name)
        read = _read(name, value, context) if "all" not in blocked and blocked.isdisjoint(parts) else None
        if read:
            slots.update(read)
            if name in _ONE_SLOT_SHORTHANDS and name in read:
                blocked |= parts
        else:
            raw[name] = value
            blocked |= parts if context.left_to_right or name not in LOGICAL else _any_side(name)
    fields: Record = {}
    _take_layout(slots, fields)
    _take_insets(slots, fields, blocked, context)
    _take_sides(slots, fields)
    _take_border(slots, fields, context)
    _take_paint(slots, fields, context)
    for name in [name for name in slots if name in FIELD_OF_PROPERTY]:
        fields[FIELD_OF_PROPERTY[name]] = slots.pop(name)[0]
    # Nothing raw came before these and overlapped them, so they may go first.
    unused = {name: text for name, (_, text) in slots.items() if name not in raw}
    if unused or raw:
        fields["style.rawCss"] = unused | raw
    return fields


def _split_before_styles(css: tuple[Declaration, ...]) -> list[Declaration]:
    """Split each shorthand that a later shared style overrides in part, such as a reset's `font: inherit`."""
    split_up: list[Declaration] = []
    for name, value in css:
        if name in STYLE_PROPERTIES:
            earlier = ((overlaps(name, each[0]) and parts_of(*each)) or [each] for each in split_up)
            split_up = [part for parts in earlier for part in parts]
        split_up.append((name, value))
    return split_up


@lru_cache
def _any_side(logical: str) -> frozenset[str]:
    """Return the longhands that a logical property may stand for, in some direction of writing."""

    def family(name: str) -> list[str]:
        return [word for word in name.split("-") if word not in ("inline", "block", "start", "end")]

    return frozenset().union(*(longhands(name) for name in LOGICAL if family(name) == family(logical)))


@lru_cache(maxsize=16384)
def _read(name: str, value: str, context: Context) -> Slots | None:
    """Return the slots that a declaration fills, or `None` if any part of it cannot be read."""
    if (name in LOGICAL and not context.left_to_right) or (name == "font" and not context.plain_fonts):
        return None
    if not context.odd_variables.isdisjoint(variables_in(value)) and expand(name, value):
        return None
    parts = expand(name, value)
    if parts is None and name in LOGICAL:
        if len(LOGICAL[name]) == 1:
            parts = [(LOGICAL[name][0], value)]
        elif value.startswith("var("):
            return None
    if parts is not None:
        read = [_read(*part, context) for part in parts]
        return {slot: each for one in read for slot, each in (one or {}).items()} if all(read) else None
    if name not in READERS or (context.shape and name not in SHAPE_PROPERTIES):
        return None
    typed = READERS[name](value)
    return None if typed is None else {name: (typed, value)}


def _take(slots: Slots, name: str) -> Any:
    return slots.pop(name)[0] if name in slots else None


def _take_layout(slots: Slots, fields: Record) -> None:
    if "display" in slots:
        fields.update(_take(slots, "display"))
    group = "grid" if fields.get("layout.mode") == "grid" else "flex"
    for name, field in CONTAINER_FIELDS[group].items():
        if name in slots and field in slots[name][0]:
            fields[field] = _take(slots, name)[field]
    if "gap" in slots:
        fields[f"{group}.gap"] = _take(slots, "gap")
    elif "row-gap" in slots and "column-gap" in slots:
        fields[f"{group}.gap"] = _take(slots, "column-gap")
    if "row-gap" in slots:
        row_gap = _take(slots, "row-gap")
        if row_gap != fields.get(f"{group}.gap"):
            fields[f"{group}.rowGap"] = row_gap
    if "overflow-x" in slots and slots["overflow-x"] == slots.get("overflow-y"):
        fields["clipsContent"] = _take(slots, "overflow-x")
        del slots["overflow-y"]


def _take_insets(slots: Slots, fields: Record, raw: set[str], context: Context) -> None:
    if "position" not in slots:
        return
    position, _ = slots["position"]
    anchors = {}
    for key, field, size, start, end in (("h", "x", "width", "left", "right"), ("v", "y", "height", "top", "bottom")):
        anchored = position in OUT_OF_FLOW and end in slots
        if anchored and start not in slots and start not in raw:
            anchors[key] = {"mode": end, "inset": _take(slots, end)}
        elif anchored and start in slots and size not in slots and not context.replaced:
            anchors[key] = {"mode": "both", "inset": _take(slots, start), "endInset": _take(slots, end)}
        elif start in slots:
            fields[f"layout.{field}"] = _take(slots, start)
    if anchors:
        fields["layout.constraints"] = anchors


def _take_sides(slots: Slots, fields: Record) -> None:
    for field, parts in FOUR_PARTS.items():
        sides = {key: slots.pop(name)[0] for key, name in parts.items() if name in slots}
        if len(sides) == 4 and len(set(sides.values())) == 1:
            fields[field] = next(iter(sides.values()))
        elif sides:
            fields[field] = sides


def _take_border(slots: Slots, fields: Record, context: Context) -> None:
    strokes = {}
    for side in SIDES:
        if f"border-{side}-style" not in slots:
            continue
        names = {part: f"border-{side}-{part}" for part in _STROKE_PARTS}
        if not context.prestyled or all(name in slots for name in names.values()):
            given = {part: _take(slots, name) for part, name in names.items() if name in slots}
            strokes[side] = _INITIAL_STROKE | given
    if not strokes:
        return
    all_strokes = list(strokes.values())
    shared = max(all_strokes, key=all_strokes.count) if len(all_strokes) == 4 else None
    border = _without_defaults(shared) if shared else {}
    for side, stroke in strokes.items():
        if stroke != shared:
            border[side] = stroke if shared else _without_defaults(stroke)
    fields["style.border"] = border


def _without_defaults(stroke: dict[str, Any]) -> dict[str, Any]:
    if stroke == _INITIAL_STROKE:
        return {"style": "none"}
    return {part: value for part, value in stroke.items() if value != "currentcolor"}


def _take_paint(slots: Slots, fields: Record, context: Context) -> None:
    """Take the fills. They are written as the `background` shorthand, so they must cover both colour and images."""
    if context.prestyled and "background" not in slots and "background-color" not in slots:
        return
    if not slots.keys().isdisjoint(_BACKGROUNDS):
        parts = (_take(slots, name) or [] for name in _BACKGROUNDS)
        fields["style.fills"] = [fill for part in parts for fill in part]
