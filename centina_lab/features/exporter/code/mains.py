"""Reads what a design says about its components: their props, what is bound to those, and a sample of each option."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from itertools import islice

from centina_lab.core.model import instances, options, props
from centina_lab.core.model.derived import derive
from centina_lab.core.model.document import Draft, Records
from centina_lab.core.model.order import key_at
from centina_lab.core.model.records import PROPS, Record
from centina_lab.core.model.scene import LensRecords, Scene
from centina_lab.core.model.slots import DEFAULT_SLOT
from centina_lab.features.exporter.code import names
from centina_lab.features.exporter.code.components import SHOWN, SLOT, SWAP, TEXT, Main
from centina_lab.features.exporter.code.model import CHILDREN, PICTURE, Choose, Condition, Node, Prop, Ref, Value
from centina_lab.features.exporter.code.writers.attributes import FLAGS
from centina_lab.features.exporter.links import link_of
from centina_lab.features.exporter.nesting import mend
from centina_lab.features.exporter.styles import slug
from centina_lab.features.exporter.tree import Element, build

_MAX_SAMPLES = 256
"""For one component. They start with the single options, and an instance that shows a later one gets an override."""
_HOLDER = "sample"
_KINDS = {"choice": "choice", "switch": "switch", "text": "text", "image": "text", "swap": "slot"}


@dataclass
class Samples:
    """The trees of the mains that some screens show, in each combination of their options."""

    records: Records
    """The design, with an instance for each sample."""
    trees: dict[str, list[tuple[Condition, Element]]] = field(default_factory=dict)

    def tops(self) -> list[Element]:
        """Return every tree."""
        return [top for trees in self.trees.values() for _, top in trees]


def take_samples(scene: Scene, screens: Iterable[Element]) -> Samples:
    """Show each main that is in the screens, or in another such main, in a draft that is thrown away."""
    below = scene.records
    while scene.lens and isinstance(below, Draft | LensRecords):
        below, was_lens = below.base, isinstance(below, LensRecords)
        if was_lens:
            break
    draft = Draft(below)
    draft.put(_HOLDER, {"kind": "node", "type": "box", "name": "", "place": [draft.pages()[0], key_at(0)]})
    samples = Samples(draft)
    waiting = list(_mains_in(screens))
    for main in waiting:
        if main in samples.trees:
            continue
        shown = {f"{_HOLDER}{len(samples.trees)}-{at}": each for at, each in enumerate(_combinations(draft, main))}
        for id, values in shown.items():
            instance = {"kind": "node", "type": "instance", "name": draft[main]["name"], "component": main}
            given = {PROPS + name: value for name, value in values.items()}
            draft.put(id, {**instance, **given, "place": [_HOLDER, key_at(0)]})
        derive(draft, edited=False)
        seen = Scene(draft).through(scene.lens)
        spelt = prop_names(draft, main)
        trees = [(tuple((spelt[name], value) for name, value in shown[id].items()), build(seen, id)) for id in shown]
        for _, top in trees:
            top.main = None
            mend(top)
        samples.trees[main] = trees
        samples.records = seen.records
        waiting += _mains_in(top for _, top in trees)
    return samples


def _mains_in(tops: Iterable[Element]) -> Iterator[str]:
    return (each.main for top in tops for each in top.walk() if each.main)


def _combinations(records: Records, main: str) -> Iterator[dict[str, str | bool]]:
    """Yield the props that are not at their defaults, for each look that a main has."""
    declared = props.props_of(records[main])
    layers = (instances.stored_form(records[id]) for id in instances.own_layers(records, main))
    varied = {prop["name"] for layer in layers for prop in options.varied_by(layer, declared)}
    defaults = props.values_of(records[main])
    for values in islice(options.combinations([each for each in declared if each["name"] in varied]), _MAX_SAMPLES):
        yield {name: value for name, value in values.items() if value != defaults[name]}


def inner_first(samples: Samples) -> list[str]:
    """Return the mains, each after those that it holds. One that could come to hold itself is left out."""
    graph = {main: dict.fromkeys(_mains_in(top for _, top in trees)) for main, trees in samples.trees.items()}
    while True:
        try:
            return list(TopologicalSorter(graph).static_order())
        except CycleError as error:
            gone = error.args[1][0]
            graph = {
                main: {each: None for each in inner if each != gone} for main, inner in graph.items() if main != gone
            }


def source_of(records: Records, id: str) -> Record:
    """Return the stored layer that a node has its look from, which holds the bindings. For an instance, the main."""
    return records.get(records[id].get("component") or id.rpartition("~")[2]) or {}


def prop_names(records: Records, main: str) -> dict[str, str]:
    """Return the name in code of each of a main's props, and of each slot under `<name>`."""
    spelt: dict[str, str] = {}
    for prop in props.props_of(records[main]):
        spelt[prop["name"]] = names.unused(names.prop_name(prop["name"], "prop"), spelt.values())
    for slot in instances.slots_of(records, main):
        name = CHILDREN if slot == DEFAULT_SLOT else names.prop_name(slot, "slot")
        spelt[f"<{slot}>"] = names.unused(f"{name}Slot" if name in spelt.values() else name, spelt.values())
    return spelt


def describe(records: Records, main: str, samples: list[tuple[Condition, Node]]) -> Main:
    """Return what a component is made from."""
    record = records[main]
    spelt = prop_names(records, main)
    declared: list[Prop] = []
    for prop in props.props_of(record):
        name, default = spelt[prop["name"]], props.default_of(prop)
        own = Prop(name, _KINDS[prop["type"]], None if default is None else props.plain(default), title=prop["name"])  # type: ignore[arg-type]
        own.options = tuple(prop.get("options", ())) if prop["type"] == "choice" else ()
        if props.choices_of(prop):
            # `data-theme` picks a mode.
            stem = "theme-option" if name == "theme" else slug(name, 64) or "option"
            own.attribute = names.unused(f"data-{stem}", {each.attribute for each in declared}, "-")
        declared.append(own)
    slots = instances.slots_of(records, main)
    declared += [Prop(spelt[f"<{slot}>"], "slot", title=CHILDREN if slot == DEFAULT_SLOT else slot) for slot in slots]
    by_layer = {
        id: _bindings(records, id, spelt, {each.title: each for each in declared if each.kind != "slot"})
        for id in instances.own_layers(records, main)
    }
    for slot, id in slots.items():
        by_layer[id][SLOT] = Ref(spelt[f"<{slot}>"])
    bindings = {}
    for _, root in samples:
        for node in root.walk():
            bindings[node.layer] = by_layer.get(main if node is root else node.layer.partition("~")[2], {})
    return Main(record["name"], declared, samples, bindings, record.get("componentDescription", ""), link_of(record))


def _bindings(records: Records, id: str, spelt: dict[str, str], declared: dict[str, Prop]) -> dict[str, Value]:
    layer = records[id]
    inner = prop_names(records, layer["component"]) if layer.get("component", "") in records else {}
    bound: dict[str, Value] = {}
    for name, binding in props.bindings_of(layer).items():
        prop = declared.get(binding.prop)
        attribute = name.removeprefix("attrs.")
        if name == "component" and binding.prop in spelt:
            bound[SWAP] = Ref(spelt[binding.prop])
        elif prop is None:
            continue
        elif name == "visible":
            bound[SHOWN] = _test(prop, binding)
        elif name.startswith(PROPS) and name.removeprefix(PROPS) in inner:
            bound[inner[name.removeprefix(PROPS)]] = _test(prop, binding) if binding.is_test else Ref(prop.name)
        elif name in ("text", "style.fills"):
            bound[TEXT if name == "text" else PICTURE] = Ref(prop.name)
        elif attribute != name and prop.kind != "switch" and not binding.is_test:
            bound[attribute] = Ref(prop.name)
        elif attribute != name:
            is_yes_or_no = attribute in FLAGS or attribute.startswith("aria-")
            bound[attribute] = _test(prop, binding) if is_yes_or_no else _test(prop, binding, "", None)
    return bound


def _test(prop: Prop, binding: props.Binding, yes: Value = True, no: Value = False) -> Value:
    if not binding.is_test and yes is True and prop.kind == "switch":
        return Ref(prop.name)
    if binding.negated:
        yes, no = no, yes
    wanted: tuple[str | bool, ...] = binding.options or (True,)
    return Choose(tuple((((prop.name, option),), yes) for option in wanted), no)
