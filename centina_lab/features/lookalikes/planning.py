"""Works out the main that some matched nodes make, and the instance that each of them becomes.

Props take the differences that they can. Whatever an instance would still get wrong becomes an override, so each
has exactly the fields that its nodes had.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import orjson

from centina_lab.core.components.names import loose
from centina_lab.core.components.prop_editing import MAX_PROPS
from centina_lab.core.markup.element_ids import copy_fixups
from centina_lab.core.model import options, props
from centina_lab.core.model.derived import copies
from centina_lab.core.model.instances import is_own, override, stored_form
from centina_lab.core.model.main_edits import can_vary
from centina_lab.core.model.merge_units import same
from centina_lab.core.model.order import key_at
from centina_lab.core.model.props import Prop, PropType, Value
from centina_lab.core.model.records import CLEARED, FROM_PROP, OVERRIDES, PROPS, patched, stored_parent
from centina_lab.core.model.slots import DEFAULT_SLOT
from centina_lab.features.lookalikes import naming
from centina_lab.features.lookalikes.choices import Spread, find_choices
from centina_lab.features.lookalikes.matching import Layer
from centina_lab.features.lookalikes.outlines import UNSEEN, slot_filled
from centina_lab.plugins import Record, Records, new_id

_TEXT_ATTRIBUTES = ("href", "alt", "placeholder", "value", "aria-label", "datetime")
_SWITCH_ATTRIBUTES = ("disabled", "checked", "open", "required")
_LOOK_ATTRIBUTES = ("attrs.fill", "attrs.stroke", "attrs.aria-current", "attrs.aria-selected")
_RESERVED = ("id", "is", "key", "ref", "role", "slot", "style", "class", "children", "default")
"""Markup or exported code has its own use for these names."""


@dataclass
class Plan:
    """The records of a main, its top first, and the stored form of each instance."""

    top: Layer
    main: dict[str, Record]
    instances: dict[str, Record]


def plan(records: Records, top: Layer, name: str) -> Plan:
    """Plan a component with this name. Its main has no place yet."""
    return _Planner(records, top, name).plan()


class _Planner:
    def __init__(self, records: Records, top: Layer, name: str) -> None:
        self._records, self._top, self._name = records, top, name
        self._main: dict[str, Record] = {}
        self._props: list[Prop] = []
        self._given: dict[str, Record] = {id: {} for id in top.nodes}
        self._prop_names = set(_RESERVED)
        self._wanted = {layer.id: self._fields(layer) for layer in top.walk()}

    def plan(self) -> Plan:
        top = self._top
        layers = list(top.walk())
        self._add_layers(layers)
        self._add_choices([spread for layer in layers for spread in self._spreads(layer)])
        for layer in layers:
            self._bind(layer)
        self._add_slots([layer for layer in layers if layer.is_slot])
        self._main = copy_fixups(self._main)
        self._main[top.id] = patched(
            self._main[top.id], {"componentKey": new_id(), "componentProps": self._props or None}
        )
        return Plan(top, self._main, {id: self._instance(id) for id in top.nodes})

    def _fields(self, layer: Layer) -> dict[str, Record]:
        """What a layer has to be in each instance. The top's own fields, such as its position, are not the main's."""
        found = {}
        for root, id in layer.nodes.items():
            record = stored_form(self._records[id])
            names = (name for name in record if name not in UNSEEN)
            found[root] = {name: record[name] for name in names if layer is not self._top or not is_own(name)}
        return found

    def _add_layers(self, layers: list[Layer]) -> None:
        taken: set[str] = set()
        places = {}
        for layer in layers:
            nodes = [self._records[id] for id in layer.nodes.values()]
            name = self._name if layer is self._top else self._layer_name(layer, nodes)
            if not all(each["name"] == name and naming.has_given_name(each) for each in nodes):
                name = naming.free_name(name, taken, " ")
            taken.add(loose(name))
            for index, child in enumerate(layer.children):
                slot = slot_filled(self._records[child.first])
                places[child.id] = [f"{layer.id}~{slot}" if slot else layer.id, key_at(index)]
            about = {"kind": "node", "name": name, "place": places.get(layer.id), "source": _shared_source(nodes)}
            self._main[layer.id] = patched(_typical(list(self._wanted[layer.id].values())), about)

    def _layer_name(self, layer: Layer, nodes: list[Record]) -> str:
        if "component" in nodes[0] and len({each["name"] for each in nodes}) > 1:
            return str(self._records[nodes[0]["component"]]["name"])
        column = None if naming.has_given_name(nodes[0]) else naming.column_name(self._records, layer.first)
        return column or naming.layer_name(nodes, self._name)

    def _spreads(self, layer: Layer) -> Iterator[Spread]:
        """The fields of a layer's look that differ."""
        wanted = self._wanted[layer.id]
        has_pictures = len({_picture(each) for each in wanted.values()}) > 1
        for name in dict.fromkeys(name for each in wanted.values() for name in each):
            if _is_look(name) and not (name == "style.fills" and has_pictures):
                values = {root: orjson.dumps(each.get(name)) for root, each in wanted.items()}
                if len(set(values.values())) > 1:
                    yield layer, name, values

    def _add_choices(self, spreads: list[Spread]) -> None:
        for choice in find_choices(self._records, self._top, spreads):
            first = choice.fields[0][0]
            about = self._main[first.id]["name"] if self._props and first is not self._top else ""
            kind = naming.choice_name(field for _, field in choice.fields) if self._props else "variant"
            values = {id: option for option, ids in choice.options.items() for id in ids}
            name = self._add_prop(naming.prop_name(about, kind), "choice", values, list(choice.options))
            for layer, field in choice.fields:
                wanted = self._wanted[layer.id]
                by_option = {values[root]: fields.get(field) for root, fields in wanted.items()}
                base = by_option.get(next(iter(choice.options)), self._main[layer.id].get(field))
                differences = {
                    options.difference(((name, option),), field): CLEARED if value is None else value
                    for option, value in by_option.items()
                    if not same(value, base)
                }
                self._main[layer.id] = patched(self._main[layer.id], {field: base, **differences})

    def _add_prop(self, name: str, type: PropType, values: Mapping[str, Any], ranked: list[Any]) -> str:
        """Add a prop with each instance's value. `ranked` has each value once, and the default first."""
        name = naming.free_name(name, self._prop_names)
        self._prop_names.add(loose(name))
        prop: Prop = {"name": name, "type": type}
        if type == "choice":
            prop["options"] = ranked
        else:
            prop["default"] = ranked[0]
        self._props.append(prop)
        for root, value in values.items():
            # Words and pictures are an instance's own, even where they happen to be the default.
            if type in ("text", "image") or value != props.default_of(prop):
                self._given[root][PROPS + name] = value
        return name

    def _bind(self, layer: Layer) -> None:
        """Give a layer a prop for each part of its content that differs."""
        for field, name, type, values in self._contents(layer):
            distinct = list({orjson.dumps(value): value for value in values.values()}.values())
            if len(distinct) > 1 and len(self._props) < MAX_PROPS:
                usual = self._usual(layer, field, type)
                distinct = [usual] * (usual in distinct) + [each for each in distinct if each != usual]
                self._main[layer.id][FROM_PROP + field] = self._add_prop(name, type, values, distinct)

    def _usual(self, layer: Layer, field: str, type: PropType) -> Value | None:
        """The default for a state, if it has one, so that a first node that is disabled makes no disabled main."""
        if field.startswith(PROPS) and type in ("choice", "switch"):
            return props.values_of(self._records[self._main[layer.id]["component"]])[field.removeprefix(PROPS)]
        return False if type == "switch" and field != "visible" else None

    def _contents(self, layer: Layer) -> Iterator[tuple[str, str, PropType, Mapping[str, Any]]]:
        """Each field that a prop could give a layer, with that prop's name, type and values."""
        record, wanted = self._main[layer.id], self._wanted[layer.id]
        about = "" if layer is self._top else record["name"]
        is_drawing = record["type"] == "svg" and record.get("tag", "svg") != "svg"
        if layer.is_optional and not is_drawing:
            shown = {root: root in wanted for root in self._wanted[stored_parent(record)]}
            yield "visible", naming.prop_name("show", about), "switch", shown
        if "component" in record:
            main = self._records[record["component"]]
            for prop in (each for each in props.props_of(main) if each["type"] != "swap"):
                values = {root: props.values_of(main, each)[prop["name"]] for root, each in wanted.items()}
                yield PROPS + prop["name"], naming.prop_name(about, prop["name"]), prop["type"], values
            return
        if record["type"] == "text" and _takes_words(record, list(wanted.values())):
            words = {root: each.get("text", "") for root, each in wanted.items()}
            yield "text", naming.prop_name(about or "label"), "text", words
        pictures = {root: props.image_value(_picture(each)) for root, each in wanted.items()}
        field = "attrs.src" if record["type"] == "image" else "style.fills"
        yield field, naming.prop_name(about or "image"), "image", pictures
        for attribute in () if is_drawing else (*_TEXT_ATTRIBUTES, *_SWITCH_ATTRIBUTES):
            field, name = f"attrs.{attribute}", naming.prop_name(about, attribute)
            if attribute in _SWITCH_ATTRIBUTES:
                yield field, name, "switch", {root: field in each for root, each in wanted.items()}
            else:
                yield field, name, "text", {root: each.get(field, "") for root, each in wanted.items()}

    def _add_slots(self, slots: list[Layer]) -> None:
        taken = {DEFAULT_SLOT}
        for layer in slots:
            name = naming.free_name(naming.prop_name(self._main[layer.id]["name"]), taken | self._prop_names)
            taken.add(loose(name))
            self._main[layer.id]["slot"] = name if len(slots) > 1 else DEFAULT_SLOT
            # A fallback would show in an instance that has no content.
            if all(map(self._records.children, layer.nodes.values())):
                tops = self._records.children(layer.first)
                fallback, ids = copies(self._records, tops, self._records)
                for id in (ids[each] for each in tops):
                    fallback[id] = {**fallback[id], "place": [layer.id, fallback[id]["place"][1]]}
                self._main |= fallback

    def _instance(self, root: str) -> Record:
        node = self._records[root]
        instance = {name: value for name, value in node.items() if is_own(name)}
        instance |= {"type": "instance", "component": self._top.id, **self._given[root]}
        if not naming.has_given_name(node):
            instance["name"] = self._name
        values = props.values_of(self._main[self._top.id], instance)
        waiting = [self._top]
        while waiting:
            layer = waiting.pop()
            shown = options.resolved(self._main[layer.id], self._props, values)
            if root in layer.nodes:
                instance |= self._overrides(layer, root, shown)
                waiting += layer.children
            elif "visible" not in shown:
                instance[override(layer.id, "visible")] = False
        return instance

    def _overrides(self, layer: Layer, root: str, shown: Record) -> Record:
        """The overrides that make a layer what it was in one of the repeated nodes."""
        wanted, node = self._wanted[layer.id][root], self._records[layer.nodes[root]]
        is_top = layer is self._top
        if "component" in node:
            main = self._records[node["component"]]
            wanted, shown = (each | _all_props(main, each) for each in (wanted, shown))
        names = (name for name in {**shown, **wanted} if name not in UNSEEN)
        names = (name for name in names if not (is_top and (is_own(name) or name.startswith("component"))))
        changed = [name for name in names if not same(shown.get(name), wanted.get(name))]
        if "text" in changed or "runs" in changed:
            changed += ["text", "runs", *filter(options.describes_text, wanted)]
        fields = {name: wanted.get(name, CLEARED) for name in changed}
        is_named_after_main = "component" in node and node["name"] == self._records[node["component"]]["name"]
        if not (is_top or is_named_after_main) and node["name"] != shown["name"] and naming.has_given_name(node):
            fields["name"] = node["name"]
        return {_override_of("" if is_top else layer.id, name): value for name, value in fields.items()}


def _override_of(layer: str, field: str) -> str:
    """The override of a layer's field. Where that is a nested instance's override, it reaches into that instance."""
    if not field.startswith(OVERRIDES):
        return override(layer, field)
    path, _, inner = field.removeprefix(OVERRIDES).partition(":")
    return override(f"{layer}~{path}" if path else layer, inner)


def _all_props(main: Record, instance: Record) -> dict[str, Value]:
    return {PROPS + name: value for name, value in props.values_of(main, instance).items()}


def _is_content(field: str) -> bool:
    return field in ("text", "runs", "crop") or options.describes_text(field)


def _is_look(field: str) -> bool:
    if field.startswith("attrs."):
        return field in _LOOK_ATTRIBUTES
    return can_vary(field) and not _is_content(field) and (not is_own(field) or field in ("visible", "modes"))


def _typical(nodes: list[Record]) -> Record:
    """The content of the first node, with the most common value of each other field."""
    typical = {}
    for name in dict.fromkeys(name for each in nodes for name in each):
        counts = Counter(orjson.dumps(each.get(name)) for each in nodes)
        if name.startswith(OVERRIDES):
            # An outer instance can add an override to a nested one, but cannot take one away.
            typical[name] = nodes[0][name] if len(counts) == 1 else None
        elif _is_content(name) or name.startswith(("attrs.", PROPS)):
            typical[name] = nodes[0].get(name)
        else:
            typical[name] = orjson.loads(counts.most_common(1)[0][0])
    if len({each.get("attrs.data-key") for each in nodes}) > 1:
        typical["attrs.data-key"] = None
    return patched({}, typical)


def _shared_source(nodes: list[Record]) -> list[Any] | None:
    """The classes that some imported nodes have in common, with no line, since they came from several."""
    shared = (name for name in naming.all_classes(nodes[0]) if all(name in naming.all_classes(each) for each in nodes))
    return [0, *shared] if "source" in nodes[0] else None


def _picture(record: Record) -> str:
    if record["type"] == "image":
        return str(record.get("attrs.src", ""))
    return str(next((fill.get("src", "") for fill in record.get("style.fills", ()) if fill["type"] == "image"), ""))


def _takes_words(layer: Record, nodes: list[Record]) -> bool:
    """Whether a text prop gives most of some texts their formatting too."""
    if any("bindings.text" in each for each in nodes):
        return False
    binding = props.Binding("words")
    shown = (layer | props.bound_fields(layer, "text", binding, {"words": each.get("text", "")}) for each in nodes)
    return 2 * sum(one.get("runs") == other.get("runs") for one, other in zip(shown, nodes, strict=True)) > len(nodes)
