"""Changes the list of a main's props, so that its layers and its instances follow."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from centina_lab.core.components.names import loose
from centina_lab.core.model import options
from centina_lab.core.model.document import Draft, Records
from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.instances import overridden_layer, own_layers, stored_form, with_stored_fields
from centina_lab.core.model.kinds import inner_name
from centina_lab.core.model.main_edits import with_default_words
from centina_lab.core.model.messages import MessageType, name_some
from centina_lab.core.model.props import (
    Binding,
    Prop,
    bindings_of,
    bound_fields,
    choices_of,
    fits,
    given_value,
    prop_called,
    props_of,
    values_of,
)
from centina_lab.core.model.records import FROM_PROP, OPTIONS, OVERRIDES, PROPS, Record, patched
from centina_lab.core.model.values import brief

MAX_PROPS = 64
MAX_OPTIONS = 256
_NAME = re.compile(r"[^\W\d_][\w -]{0,59}")
_MAX_OPTION_LENGTH = 100

BAD_NAME = MessageType(
    "bad-prop-name",
    agent="{given} cannot be the name of a {noun}.",
    fix="Start with a letter, and use up to 60 letters, digits, spaces and hyphens.",
    person="{given} cannot be the name of a {noun}. Start with a letter, and use letters, digits, spaces and hyphens.",
)
NAME_TAKEN = MessageType(
    "prop-name-taken",
    agent="There is a {noun} named {name!r} already.",
    fix="Choose another name.",
    person="There is a {noun} named “{name}” already. Choose another name.",
)
BAD_OPTIONS = MessageType(
    "bad-options",
    agent="The choice {prop!r} needs 1 to {limit} options, each with a name of up to 100 characters and no |.",
    person="The choice “{prop}” needs 1 to {limit} options, each with a name of up to 100 characters and no |.",
)
TOO_MANY_PROPS = MessageType(
    "too-many-props",
    agent="A component has {limit} props at most.",
    fix="Split it into several.",
    person="A component has {limit} props at most. Split it into several.",
)
VALUES_DROPPED = MessageType(
    "prop-values-dropped",
    agent="These instances had a value of {prop!r} that is gone, and show the default now: {names}.",
    person="{names} had a value of “{prop}” that is gone, and now shows the default. Undo brings it back.",
)


def check_name(name: str, noun: str, path: str) -> None:
    """Refuse a name of a prop or a slot that markup and code could not spell."""
    if not _NAME.fullmatch(name) or name != name.strip():
        raise ToolError(BAD_NAME(given=brief(name), noun=noun), path=path)


def check_props(props: Sequence[Prop], path: str) -> None:
    """Refuse a list of props with a bad or a repeated name."""
    if len(props) > MAX_PROPS:
        raise ToolError(TOO_MANY_PROPS(limit=MAX_PROPS), path=path)
    _check_distinct([prop["name"] for prop in props], loose, "prop", path)
    for prop in props:
        check_name(prop["name"], "prop", path)
        listed = prop.get("options", [])
        are_named = all(each == each.strip() and 0 < len(each) <= _MAX_OPTION_LENGTH for each in listed)
        if prop["type"] == "choice" and not (
            are_named and 0 < len(listed) <= MAX_OPTIONS and "|" not in "".join(listed)
        ):
            raise ToolError(BAD_OPTIONS(prop=prop["name"], limit=MAX_OPTIONS), path=path)
        _check_distinct(listed, str, "option", path)


def _check_distinct(names: Sequence[str], key: Callable[[str], str], noun: str, path: str) -> None:
    seen: dict[str, str] = {}
    for name in names:
        if key(name) in seen:
            raise ToolError(NAME_TAKEN(noun=noun, name=seen[key(name)]), path=path)
        seen[key(name)] = name


def write_stored(draft: Draft, id: str, stored: Record) -> None:
    """Give a node a stored form, if it has another."""
    if stored != stored_form(draft[id]):
        draft.put(id, with_stored_fields(draft[id], stored))


@dataclass(frozen=True)
class PropChange:
    """One prop that becomes another, or that goes if `new` is `None`."""

    old: Prop
    new: Prop | None
    renamed: Mapping[str, str] = field(default_factory=dict)
    """New names of options, by their old ones."""

    def value(self, old: Any) -> Any:
        """What a value of the old prop becomes, or `None` if the new one has nothing like it."""
        if self.new is None:
            return None
        if not isinstance(old, str | bool):
            return old if fits(self.new, old) else None
        name = self.renamed.get(options.option_name(old), options.option_name(old))
        if self.new["type"] == "switch":
            return {"true": True, "false": False}.get(name)
        return name if fits(self.new, name) else None

    def option(self, name: str) -> str | None:
        """What a condition calls an option from now on, or `None` if it is gone."""
        value = self.value(name) if self.new and choices_of(self.new) else None
        return None if value is None else options.option_name(value)

    def binding(self, field: str, old: Binding) -> Binding | None:
        """What a binding to the old prop becomes, or `None` if the new one cannot give the field."""
        if self.new is None:
            return None
        listed = old.options or (("true",) if self.old["type"] == "switch" else ())
        if not listed:
            return old._replace(prop=self.new["name"]) if _are_alike(self.old, self.new, field) else None
        kept = tuple(filter(None, map(self.option, listed)))
        if self.new["type"] == "switch" and len(kept) == 1:
            return Binding(self.new["name"], (), old.negated == (kept == ("true",)))
        return Binding(self.new["name"], kept, old.negated) if kept and self.new["type"] == "choice" else None


def _are_alike(old: Prop, new: Prop, field: str) -> bool:
    types = {old["type"], new["type"]}
    return len(types) == 1 or types == {"text", "choice"} or (field == "visible" and "swap" not in types)


def with_past(new: Prop, old: Prop, renamed: Mapping[str, str]) -> Prop:
    """A changed prop that remembers the names which it and its options have had."""
    names = [name for name in dict.fromkeys([*old.get("formerNames", ()), old["name"]]) if name != new["name"]]
    earlier = {former: renamed.get(name, name) for former, name in old.get("formerOptions", {}).items()}
    listed = new.get("options", [])
    former = {name: now for name, now in {**earlier, **renamed}.items() if now in listed and name not in listed}
    new = new.copy()
    if names:
        new["formerNames"] = names
    if former:
        new["formerOptions"] = former
    return new


def warn_of_lost_values(draft: Draft, earlier: Records) -> None:
    """Name the instances whose values fitted their mains earlier, as before a merge, and no longer do."""
    lost: dict[str, list[str]] = {}
    for id in draft.ids("instance"):
        old, new = (records.get(draft[id]["component"]) or {} for records in (earlier, draft))
        for prop in props_of(old):
            now = prop_called(props_of(new), prop["name"])
            if given_value(old, prop, draft[id]) is not None and (not now or given_value(new, now, draft[id]) is None):
                lost.setdefault(prop["name"], []).append(draft[id]["name"])
    draft.warnings += (VALUES_DROPPED(prop=name, names=name_some(names)) for name, names in lost.items())


def change_prop(draft: Draft, main: str, change: PropChange) -> None:
    """Change or remove a prop. The main keeps the look of its defaults, and instances whatever still has a meaning."""
    name = change.old["name"]
    defaults = values_of(draft[main])
    follow_in_instances(draft, main, change)
    for id in own_layers(draft, main):
        layer = _with_conditions(stored_form(draft[id]), change)
        for bound, binding in bindings_of(layer).items():
            if binding.prop == name:
                new = change.binding(bound, binding)
                kept = {} if new else bound_fields(layer, bound, binding, defaults)
                layer = patched(layer, {**kept, FROM_PROP + bound: new and str(new)})
        write_stored(draft, id, layer)
    listed = [change.new if prop["name"] == name else prop for prop in props_of(draft[main])]
    shows = dict(draft[main].get("componentShows", {}))
    shown = change.value(shows.pop(name)) if name in shows else None
    if change.new and shown is not None and choices_of(change.new):
        shows[change.new["name"]] = shown
    fields = {"componentProps": [*filter(None, listed)] or None, "componentShows": shows or None}
    write_stored(draft, main, patched(stored_form(draft[main]), fields))
    for id in own_layers(draft, main):
        write_stored(draft, id, with_default_words(stored_form(draft[id]), draft[main]))


def _with_conditions(layer: Record, change: PropChange) -> Record:
    """A layer whose differences follow a change. If the prop has options no more, its default's hold always."""
    name = change.old["name"]
    is_flattened = not (change.new and choices_of(change.new))
    default = [options.option_name(each) for each in choices_of(change.old)[:1]]
    result = {field: value for field, value in layer.items() if not field.startswith(OPTIONS)}
    for condition, fields in sorted(options.differences_of(layer).items(), key=lambda each: len(each[0])):
        clauses = dict(condition)
        if name in clauses:
            old = clauses.pop(name)
            if change.new and (new := change.option(old)):
                clauses[change.new["name"]] = new
            elif not (is_flattened and [old] == default):
                continue
        result = patched(result, options.restated(fields, tuple(sorted(clauses.items()))))
    return result


def follow_in_instances(draft: Draft, main: str, change: PropChange) -> None:
    """Make every value that was given to a prop follow a change, and warn of those that are lost."""
    lost = []
    for id in list(draft.ids("instance")):
        stored = stored_form(draft[id])
        fields: dict[str, Any] = {}
        for name in _fields_that_set(draft, id, main, change.old["name"]):
            value = stored[name] if name.startswith(FROM_PROP) and change.new else change.value(stored[name])
            fields[name] = None
            if change.new and value is not None:
                fields[name.removesuffix(change.old["name"]) + change.new["name"]] = value
            elif name.startswith(FROM_PROP) or fits(change.old, stored[name]):
                lost.append(stored["name"])
        write_stored(draft, id, patched(stored, fields))
    if lost:
        draft.warnings.append(VALUES_DROPPED(prop=change.old["name"], names=name_some(lost)))


def _fields_that_set(records: Records, id: str, main: str, prop: str) -> Iterator[str]:
    """The stored fields by which an instance sets a main's prop, on itself or on an instance nested in it."""
    for name in stored_form(records[id]):
        if inner_name(name).removeprefix(FROM_PROP) != PROPS + prop:
            continue
        own = name.partition(":")[2] if name.startswith(OPTIONS) else name
        layer = overridden_layer(id, own) if own.startswith(OVERRIDES) else id
        # A layer in a slot's fallback may not show, and then its main tells what it is.
        shown = records.get(layer) or records.get(layer.rpartition("~")[2]) or {}
        if shown.get("component") == main:
            yield name


def reorder_props(draft: Draft, main: str, listed: list[Prop]) -> None:
    """Give a main's props another order. Later props win, so combinations keep the looks that would change."""
    before = props_of(draft[main])
    for id in own_layers(draft, main):
        layer = original = stored_form(draft[id])
        varied = options.varied_by(layer, listed)
        if len(varied) > 1 and options.count_combinations(varied) <= options.MAX_COMBINATIONS:
            for values in options.combinations(varied):
                wanted = options.in_option(original, before, values)
                layer = options.with_look(layer, listed, values, wanted)
        write_stored(draft, id, layer)
    write_stored(draft, main, {**stored_form(draft[main]), "componentProps": listed})


def reset_differences(draft: Draft, id: str, condition: options.Condition, fields: Sequence[str] | None) -> int:
    """Drop a layer's differences for a condition, or only those in some fields, and count them."""
    layer = stored_form(draft[id])
    wanted = {*fields, *(["runs"] if "text" in fields else [])} if fields else None
    held = options.differences_of(layer).get(condition, {})
    gone = [options.difference(condition, name) for name in held if wanted is None or {name, inner_name(name)} & wanted]
    write_stored(draft, id, patched(layer, dict.fromkeys(gone)))
    return len(gone)
