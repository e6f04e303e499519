"""Keeps the look of a main's instances when an instance that is nested in that main is detached.

The main's props and options, and each instance's own overrides, can have set the nested instance's props. Those mean
nothing to ordinary layers, so what they did becomes bindings and overrides of these.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from centina_lab.core.model.document import Draft
from centina_lab.core.model.instances import is_bookkeeping, layers_shown, main_of, override
from centina_lab.core.model.merge_units import same
from centina_lab.core.model.messages import MessageType
from centina_lab.core.model.options import differences_of
from centina_lab.core.model.props import Binding, bindings_of
from centina_lab.core.model.records import CLEARED, FROM_PROP, OVERRIDES, PROPS, Record, group_of

_NOT_A_LOOK = frozenset({"place", "slot", "type", "component"})

OPTIONS_DETACHED = MessageType(
    "options-detached",
    agent="{name!r} was detached, so the options of {main!r} no longer change it. Existing instances keep their look.",
    person="“{name}” was detached, so the options of “{main}” no longer change it. Existing instances keep their look.",
)


def what_props_did(draft: Draft, nested: str, id_map: Mapping[str, str]) -> dict[str, dict[str, Any]]:
    """The fields to write once an instance in a main is detached, by node. `id_map` has its layers' new ids."""
    main = main_of(draft, nested)
    if main is None:
        return {}
    new_ids = {nested: nested, **id_map}
    writes: dict[str, dict[str, Any]] = {}
    for layer, field, binding in _forwarded(draft, nested, new_ids):
        writes.setdefault(new_ids[layer], {})[FROM_PROP + field] = str(binding)
    has_options = any(
        ":" in field or field.startswith(PROPS) for each in differences_of(draft[nested]).values() for field in each
    )
    if has_options:
        draft.warnings.append(OPTIONS_DETACHED(name=draft[nested]["name"], main=draft[main]["name"]))
    for root, prefix in _copies_of(draft, nested):
        shown = draft[f"{root}~{prefix}{nested}"]
        if not has_options and group_of(shown, "props") == group_of(draft[nested], "props"):
            continue
        set_by_hand = [name for name in draft[root] if name.startswith(f"{OVERRIDES}{prefix}{nested}:{PROPS}")]
        fields: dict[str, Any] = dict.fromkeys(set_by_hand)
        for old, new in new_ids.items():
            look = draft.get(f"{root}~{prefix}{old}") or draft[old]
            for name in _differences(draft[old], look, is_top=old == nested):
                if set_by_hand or FROM_PROP + name not in writes.get(new, ()):
                    fields[override(prefix + new, name)] = look.get(name, CLEARED)
        writes.setdefault(root, {}).update(fields)
    return writes


def _forwarded(draft: Draft, nested: str, new_ids: Mapping[str, str]) -> Iterator[tuple[str, str, Binding]]:
    """The layers of a nested instance that show a prop of the main around it, each with the field and its binding."""
    outer = bindings_of(draft[nested])
    for layer in (each for each in new_ids if each == nested or each.rpartition("~")[0] == nested):
        source = draft[nested]["component"] if layer == nested else layer.rpartition("~")[2]
        # The main may be the one that is being deleted.
        for field, inner in bindings_of(draft.get(source) or draft.base.get(source) or {}).items():
            given = outer.get(PROPS + inner.prop)
            if given and not (given.options and inner.options):
                yield layer, field, Binding(given.prop, given.options or inner.options, given.negated != inner.negated)


def _copies_of(draft: Draft, nested: str) -> Iterator[tuple[str, str]]:
    """Each stored instance that shows a nested one, with the part of the path that leads to it."""
    for root in draft.ids("instance"):
        for layer in layers_shown(draft, root):
            if layer.endswith(f"~{nested}"):
                yield root, layer.removeprefix(f"{root}~").removesuffix(nested)


def _differences(own: Record, shown: Record, *, is_top: bool) -> Iterator[str]:
    for name in {**own, **shown}:
        is_look = name not in _NOT_A_LOOK and not is_bookkeeping(name) and not name.startswith(FROM_PROP)
        if is_look and not (is_top and name.startswith(PROPS)) and not same(own.get(name), shown.get(name)):
            yield name
