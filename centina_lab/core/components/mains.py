"""Finds main components, and changes what an instance shows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any, NotRequired

from typing_extensions import TypedDict

from centina_lab.core.components.names import loose, tag_for
from centina_lab.core.components.prop_editing import VALUES_DROPPED
from centina_lab.core.components.values import PropInfo, describe_props, main_called
from centina_lab.core.markup.mapping import DEFAULT_WINDOW, OUT_OF_FLOW
from centina_lab.core.model.document import Draft, Records
from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.instances import components_shown, is_derived, is_main, override, overrides_of, slots_of
from centina_lab.core.model.messages import BAD_ARGUMENTS, MessageType, name_some
from centina_lab.core.model.overriding import prop_field
from centina_lab.core.model.props import bindings_of, fits, prop_named
from centina_lab.core.model.records import PROPS, group_of
from centina_lab.core.model.references import is_attached
from centina_lab.core.model.successors import counterparts, hand_over
from centina_lab.core.model.values import brief

_TEXT_FIELDS = ("text", "runs", "bindings.text")
_WINDOW_HEIGHTS = ("100vh", "100dvh", "100svh", "100lvh")

NOT_A_MAIN = MessageType(
    "not-a-main",
    agent="{given} is not a main component.",
    fix="{hint}get_components lists them.",
    person="That component is no longer in the design.",
)
NOT_AN_INSTANCE = MessageType(
    "not-an-instance",
    agent="{name!r} is not an instance.",
    fix="{fix}",
    person="“{name}” is not an instance of a component. Select a whole instance.",
)
INSTANCE_AS_MAIN = MessageType(
    "instance-as-main",
    agent="It is an instance, or part of one. Detach it first, or wrap it with group_nodes.",
    person="“{name}” is an instance, or part of one. Detach it first, or group it and make the group a component.",
)

NAMESAKES = MessageType(
    "components-added-twice",
    agent="Each side added its own {names}, and the design has both. A tag names only one of them: move instances "
    "over with swap_instance and delete the spare mains, or rename them.",
    person="Each side added its own {names}, and the design has both. Swap the instances over and delete the spare "
    "mains, or rename them.",
)


class ComponentRow(TypedDict):
    """A main component, which is on a `page` of the document or in a `library`."""

    id: str
    componentKey: str
    name: str
    instances: int
    library: NotRequired[str]
    page: NotRequired[str]
    description: NotRequired[str]
    tag: str
    """What makes an instance of it in markup."""
    props: dict[str, PropInfo]
    slots: list[str]


def mains(records: Records) -> list[str]:
    """List the ids of the main components, by name."""
    return sorted(records.ids("component"), key=lambda id: (records[id]["name"].casefold(), id))


def find_main(records: Records, id: str | None, key: str | None) -> str:
    """Find a main component by its id or its key. A key may also be a name, if only one component has it."""
    if (id is None) == (key is None):
        raise ToolError(BAD_ARGUMENTS(problem="Give exactly one of componentId and componentKey."), path="componentId")
    fix = "get_components lists them."
    if id is not None:
        record = records.get(id)
        if not is_main(record):
            hint = f"It is an instance of {record['component']}. " if record and "component" in record else ""
            raise ToolError(NOT_A_MAIN(given=brief(id), hint=hint), path="componentId")
        return id
    known = mains(records)
    for field in ("componentKey", "name"):
        found = [each for each in known if records[each][field] == key]
        if len(found) > 1 and field == "name":
            raise ToolError(f"{len(found)} components are named {brief(key)}.", fix=fix, path="componentKey")
        if found:
            return found[0]
    if called := main_called(records, str(key)):
        return called
    near = get_close_matches(str(key)[:200], [records[each]["name"] for each in known], 1)
    hint = "".join(f"Did you mean {name!r}? " for name in near)
    raise ToolError(f"No component has the key {brief(key)}.", fix=hint + fix, path="componentKey")


def warn_of_namesakes(draft: Draft, branch: Records) -> None:
    """Name the components that share a name after a merge, and did not on either side."""
    doubled = _shared_names(draft) - _shared_names(draft.base) - _shared_names(branch)
    if doubled:
        names = (draft[id]["name"] for id in mains(draft))
        draft.warnings.append(NAMESAKES(names=name_some(name for name in names if loose(name) in doubled)))


def _shared_names(records: Records) -> set[str]:
    own = (id for id in records.ids("component") if "library" not in records[records.page_of(id)])
    return {name for name, count in Counter(loose(records[id]["name"]) for id in own).items() if count > 1}


def screen_width(records: Records, id: str) -> dict[str, Any]:
    """The width field for a top-level instance of a shell, which has slots and fills the window. It would else hug."""
    main = records[id]
    heights = main.get("layout.height", {}).get("value"), main.get("layout.minHeight")
    fills_window = any(height in _WINDOW_HEIGHTS for height in heights)
    width = {"mode": "fixed", "value": DEFAULT_WINDOW[0]}
    return {"layout.width": width} if fills_window and "layout.width" not in main and slots_of(records, id) else {}


def describe_mains(records: Records) -> Iterator[ComponentRow]:
    """Describe each main component for a reply."""
    uses = Counter(main for id in records.ids("instance") for main in components_shown(records[id]))
    for id in mains(records):
        record = records[id]
        page = records.page_of(id)
        row: ComponentRow = {
            "id": id,
            "componentKey": record["componentKey"],
            "name": record["name"],
            "instances": uses[id],
            "tag": tag_for(record["name"]),
            "props": describe_props(records, id),
            "slots": list(slots_of(records, id)),
        }
        if "library" in records[page]:
            row["library"] = records[page]["name"]
        else:
            row["page"] = page
        if "componentDescription" in record:
            row["description"] = record["componentDescription"]
        yield row


def swap(draft: Draft, id: str, main: str) -> None:
    """Make an instance show another main component. Its overrides move to the layers that correspond."""
    root, _, path = id.partition("~")
    old = draft[id]["component"]
    prefix = f"{path}~" if path else ""
    layers, texts = _counterparts(draft, old, main)
    fields: dict[str, Any] = {}
    for inner, field, value in overrides_of(draft[root]):
        if inner != path and not inner.startswith(prefix):
            continue
        source = old if inner == path else inner.removeprefix(prefix)
        target = texts.get(source) if field in _TEXT_FIELDS else layers.get(source)
        if target and field != "component":
            fields.setdefault(override(inner, field), None)
            fields[override(path if target == main else prefix + target, field)] = value
    if draft[id]["name"] == draft[old]["name"] and not path:
        fields["name"] = draft[main]["name"]
    fields |= _without_unknown_props(draft, id, main)
    owner, _, layer = id.rpartition("~")
    binding = bindings_of(draft[layer]).get("component") if path else None
    if binding and prop_named(draft[draft[owner]["component"]], binding.prop):
        fields |= {override(path, "component"): None, prop_field(draft, owner, binding.prop): {"component": main}}
    else:
        fields[override(path, "component") if path else "component"] = main
    draft.update(root, fields)
    successors = {
        f"{id}~{source}": id if target == main else f"{id}~{target}"
        for source, target in (layers | texts).items()
        if source != old
    }
    hand_over(draft, successors)


def _without_unknown_props(draft: Draft, id: str, main: str) -> dict[str, None]:
    """The fields that take from an instance the values which mean nothing to another main. It warns of them."""
    root, _, path = id.partition("~")
    fields: dict[str, None] = {}
    for name, value in group_of(draft[id], "props").items():
        prop = prop_named(draft[main], name)
        stored = override(path, PROPS + name) if path else PROPS + name
        if stored in draft[root] and not (prop and fits(prop, value)):
            fields[stored] = None
            draft.warnings.append(VALUES_DROPPED(prop=name, names=name_some([draft[id]["name"]])))
    return fields


def _counterparts(records: Records, old: str, new: str) -> tuple[dict[str, str], dict[str, str]]:
    """Pair the layers of two main components, and their texts. Texts pair apart, since a top node may be one."""
    trees = [{id: records[id] for id in records.subtree(top)} for top in (old, new)]
    below_top = [dict(list(tree.items())[1:]) for tree in trees]
    texts = [{id: node for id, node in tree.items() if node["type"] == "text"} for tree in trees]
    return {old: new, **counterparts(*below_top)}, counterparts(*texts)


def reset(draft: Draft, id: str, fields: list[str] | None) -> int:
    """Drop the overrides of a node in an instance and of all in it, and count them."""
    root, _, path = id.partition("~")
    paths = {member.partition("~")[2] for member in draft.subtree(id) if member.partition("~")[0] == root}
    wanted = set(fields or ())
    if "text" in wanted:
        wanted.add("runs")
    gone = [
        override(inner, field)
        for inner, field, _ in overrides_of(draft[root])
        if (inner in paths or not path or inner.startswith(f"{path}~")) and (not wanted or field in wanted)
    ]
    draft.update(root, dict.fromkeys(gone))
    return len(gone)


def positions_its_layers(records: Records, main: str) -> bool:
    """Whether an instance in the flow must be `relative`, so that what is positioned inside it stays inside it."""
    positions = {records[each].get("layout.position") for each in records.subtree(main)}
    return not positions.isdisjoint(OUT_OF_FLOW) or records[main].get("layout.position") == "relative"


def why_not_an_instance(records: Records, id: str) -> str | None:
    """Say that a node is not an instance, if it is not."""
    if "component" in records[id]:
        return None
    hint = f"Its instance is {id.partition('~')[0]}." if is_derived(id) else "create_instance makes one."
    return NOT_AN_INSTANCE(id=id, name=records[id]["name"], fix=hint)


def why_not_a_main(records: Records, id: str) -> str | None:
    """Say why a node cannot become a main component, if it cannot."""
    record = records[id]
    if is_derived(id) or "component" in record:
        return INSTANCE_AS_MAIN(id=id, name=record["name"])
    if records[records.parent(id)].get("type") == "svg":
        return "It is a shape in an SVG. Make the whole SVG the component."
    if is_attached(record) or record.get("tag") in ("html", "body"):
        return "It cannot stand on its own. Choose the frame around it."
    return None
