"""Filling the named layers of a design: once in place, or in one copy of a card for each record."""

from __future__ import annotations

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice

from centina_lab.core.components.names import loose
from centina_lab.core.components.values import checked_value
from centina_lab.core.editing.structure import name_for_text, text_fields
from centina_lab.core.markup.element_ids import renamed, with_suffix
from centina_lab.core.model.geometry import Rect, corner_of, rounded
from centina_lab.core.model.instances import as_plain, is_derived, is_layer_of, override, slots_of, stored_form
from centina_lab.core.model.limits import MAX_NODES
from centina_lab.core.model.main_edits import outside_main
from centina_lab.core.model.overriding import store_overrides
from centina_lab.core.model.props import Prop, props_of
from centina_lab.core.model.records import PROPS, patched
from centina_lab.core.model.values import brief, did_you_mean
from centina_lab.features.live.memory import REPEAT, generated_fields, original_names, roots_of, used_by_cells
from centina_lab.features.live.table_data import has_significant_space
from centina_lab.features.live.tables import is_right_to_left
from centina_lab.features.live.tree import DATA_KEY, GeneratedPart, without_place
from centina_lab.plugins import Draft, Record, Records, ToolError, new_id

_CARDS_IN_A_ROW = 4
_CARD_GAP = 24


class Names:
    """Nodes by the names that they have now, and by those that a cell gave them."""

    def __init__(self, records: Records, ids: Sequence[str]) -> None:
        self._records = records
        self._authored = original_names(records, ids)
        self._ids: defaultdict[str, list[str]] = defaultdict(list)
        for id in ids:
            for name in dict.fromkeys(self._names(id)):
                self._ids[name].append(id)

    def __iter__(self) -> Iterator[str]:
        return iter(self._ids)

    def __getitem__(self, name: str) -> list[str]:
        ids = self._ids.get(name) or [
            id for known in self if known.casefold() == name.casefold() for id in self._ids[known]
        ]
        # A label that reads "Revenue" is named after its words, and is not the layer "Revenue".
        return [id for id in ids if not self._is_guessed(id)] or ids

    def hint(self, name: str) -> str:
        """Suggest a known name that is like this one, as the start of a fix."""
        return did_you_mean(name, list(self)[:5000])

    def _names(self, id: str) -> list[str]:
        return [self._records[id]["name"], *filter(None, [self._authored.get(id)])]

    def _is_guessed(self, id: str) -> bool:
        record = self._records[id]
        return id not in self._authored and record["name"] == name_for_text(record.get("text", ""))


class Layers:
    """The layers of a subtree that can take a value."""

    def __init__(self, records: Records, root: str) -> None:
        self._records = records
        self._root = root
        self._names = Names(records, list(records.subtree(root)))

    def named(self, name: str) -> list[str]:
        """Return the texts and images that take the value for a name. A choice or a switch of that name comes first."""
        if any(prop["type"] not in ("text", "image") for _, prop in self._props.get(loose(name), ())):
            return []
        slots = (self._slot(id) for id in self._names[name])
        return list(dict.fromkeys(slot for slot in slots if slot))

    def props_named(self, name: str) -> list[tuple[str, Prop]]:
        """Return the instances whose prop takes the value for a name, each with that prop."""
        return [] if self.named(name) else self._props.get(loose(name), [])

    @cached_property
    def _props(self) -> dict[str, list[tuple[str, Prop]]]:
        records = self._records
        found: dict[str, list[tuple[str, Prop]]] = {}
        for id in (id for id in records.subtree(self._root) if "component" in records[id] and not is_derived(id)):
            for prop in props_of(records.get(records[id]["component"]) or {}):
                found.setdefault(loose(prop["name"]), []).append((id, prop))
        return found

    def missing(self, names: Sequence[str]) -> str:
        """Say why none of these names found a layer."""
        if held := next((name for name in names if self._names[name]), None):
            return f"{held!r} is not a text or an image, and does not hold exactly one."
        listing = ", ".join(map(brief, islice(filter(self.named, self._names), 30))) or "none"
        problem = f"{self._records[self._root]['name']!r} has no layer named {' or '.join(map(brief, names[:10]))}."
        return f"{problem} {self._names.hint(names[0])}Its layers are {listing}."

    def _slot(self, id: str) -> str | None:
        """The layer itself, or the one text or image in it, as in a button."""
        slots = [each for each in self._records.subtree(id) if self._records[each]["type"] in ("text", "image")]
        return slots[0] if len(slots) == 1 else None


def value_fields(record: Record, value: str, path: str) -> Record:
    """Return the fields that make a text or an image layer show a value."""
    if record["type"] == "image":
        if not value:
            return {}
        if not value.startswith(("asset:", "https://", "http://", "data:image/")):
            fix = "Give a Pillow image, the Path of a file, or an http(s) address."
            raise ToolError(f"{record['name']!r} is an image, and {brief(value)} is not one.", fix=fix, path=path)
        return {"attrs.src": value}
    fields = {**text_fields(record, value), "name": record["name"]}
    if is_right_to_left(value) and "attrs.dir" not in record:
        fields["attrs.dir"] = "auto"
    if has_significant_space(value) and "textStyle.whiteSpace" not in record:
        fields["textStyle.whiteSpace"] = "pre-wrap"
    return fields


def repeat_key(template: str) -> str:
    """Return the key under which the copies of a node are generated."""
    return f"{REPEAT}{template}"


def originals(records: Records, ids: Sequence[str]) -> Sequence[str]:
    """Of some nodes with one name, return those that a cell means by it.

    A copy has its original's name. The name goes on meaning the template of repeated cards, then what a cell has
    generated, and then what a cell has worked on before.
    """
    cards = roots_of(records, REPEAT)
    ids = [id for id in ids if cards.isdisjoint(records.lineage(id))] or ids
    if len(ids) < 2:
        return ids
    generated = generated_fields(records, ids)
    used = used_by_cells(records)
    return [id for id in ids if id in generated] or [id for id in ids if id in used] or ids


def copies(
    records: Records, template: str, keys: Sequence[str], columns: Mapping[str, Sequence[str]]
) -> list[GeneratedPart]:
    """Return a copy of a card for each key, with the layers that are named after columns filled."""
    layers = Layers(records, template)
    slots = {id: name for name in columns for id in layers.named(name)}
    count = len(keys) * sum(1 for _ in records.subtree(template))
    if count > MAX_NODES:
        problem = f"{len(keys):,} copies would be {count:,} nodes, and a document holds {MAX_NODES:,}."
        raise ToolError(problem, fix="Repeat fewer rows, or a simpler card.", path="rows")
    element_ids = [records[id]["attrs.id"] for id in records.subtree(template) if "attrs.id" in records[id]]

    props = {name: layers.props_named(name) for name in columns}

    def copy_instance(id: str, row: int) -> GeneratedPart:
        trial = Draft(records)
        for layer, name in slots.items():
            if layer == id or is_layer_of(layer, id):
                trial.update(layer, value_fields(records[layer], columns[name][row], f"rows[{row}].{name}"))
        store_overrides(trial, dict(trial.written))
        for name, takers in props.items():
            for prop in (prop for instance, prop in takers if instance == id and columns[name][row]):
                value = checked_value(records, prop, columns[name][row], f"rows[{row}].{name}")
                trial.update(id, {PROPS + prop["name"]: value})
        content = [copy(each, row) for each in records.slot_content(id)]
        for part, original in zip(content, records.slot_content(id), strict=True):
            part.slot = records[original]["place"][0].partition("~")[2]
        fields = without_place(outside_main(stored_form(trial[id])))
        return GeneratedPart(new_id(), fields, fields["name"], content)

    def copy(id: str, row: int) -> GeneratedPart:
        if _takes_values(records, id):
            return copy_instance(id, row)
        fields = without_place(outside_main(as_plain(records[id])))
        if element_ids:
            suffix = hashlib.sha256(f"{template} {keys[row]}".encode()).hexdigest()[:6]
            fields = renamed(fields, {name: with_suffix(name, suffix) for name in element_ids})
        if name := slots.get(id):
            fields = patched(fields, value_fields(fields, columns[name][row], f"rows[{row}].{name}"))
        return GeneratedPart(new_id(), fields, fields["name"], [copy(child, row) for child in records.children(id)])

    cards = [copy(template, row) for row in range(len(keys))]
    for card, key in zip(cards, keys, strict=True):
        card.layer = f"{records[template]['name']} · {key}"[:120]
        key_field = override("", DATA_KEY) if "component" in card.fields else DATA_KEY
        card.fields = patched(card.fields, {key_field: key, "name": card.layer, "visible": None, "locked": None})
    return cards


def _takes_values(records: Records, id: str) -> bool:
    """Whether a node is an instance with props or slots. Its copies are instances too, and any other's are plain."""
    main = records[id].get("component", "")
    return not is_derived(id) and main in records and bool(props_of(records[main]) or slots_of(records, main))


def lay_out(cards: Sequence[GeneratedPart], template: Record, size: Rect) -> None:
    """Put the copies of a freely placed card in a grid below it."""
    x, y = corner_of(template)
    for number, card in enumerate(cards):
        row, column = divmod(number, _CARDS_IN_A_ROW)
        card.fields["layout.x"] = rounded(x + column * (size.width + _CARD_GAP))
        card.fields["layout.y"] = rounded(y + (row + 1) * (size.height + _CARD_GAP))
