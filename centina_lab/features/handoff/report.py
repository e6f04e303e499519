"""The person's edits as Markdown, in the terms of a code base: selectors, properties and words."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import Any

from centina_lab.core.history.changes import grouped
from centina_lab.core.markup import mapping
from centina_lab.core.markup.longhands import overlaps
from centina_lab.core.markup.shorthands import GLOBAL_KEYWORDS
from centina_lab.core.markup.style_css import css_of_style
from centina_lab.core.model.diff import Diff
from centina_lab.core.model.formatting import is_formatted
from centina_lab.core.model.instances import is_own, main_of, overrides_of, stored_form
from centina_lab.core.model.kinds import inner_name
from centina_lab.core.model.options import condition_text, differences_of, in_option, option_name
from centina_lab.core.model.props import bindings_of, default_of, plain, props_of, values_of
from centina_lab.core.model.records import CLEARED, OPTIONS, PROPS, group_of, patched
from centina_lab.core.model.shared_styles import is_style
from centina_lab.core.model.variables import css_name
from centina_lab.features.exporter.tree import own_style
from centina_lab.features.handoff.captures import is_from_code
from centina_lab.features.handoff.class_changes import TAILWIND, class_lines
from centina_lab.features.handoff.markdown import code, code_block, under
from centina_lab.features.handoff.new_markup import MarkupWriter, formatted_words
from centina_lab.features.handoff.rule_notes import rule_notes, variable_source
from centina_lab.features.handoff.selectors import selector_of, source_of
from centina_lab.features.running_apps.origins.records import origin_of, use_of
from centina_lab.features.running_apps.origins.values import Property, inherited_at, inherited_by_children, resolved
from centina_lab.features.running_apps.origins.values import plain as plain_value
from centina_lab.plugins import Record, Records


def sections(past: Records, now: Records, diff: Diff) -> list[str]:
    """Return a section for each element or variable that changed.

    `past` is the design before the edits, which is what the code has.
    """
    lines: dict[str, list[str]] = {}
    writer = MarkupWriter(past, now)
    pages = {id for id in diff if (now.get(id) or past.get(id) or {}).get("kind") == "page"}
    for id in grouped({id: change for id, change in diff.items() if id not in pages}):
        before, after = diff[id]
        record = now.get(id) or past.get(id) or {}
        if record.get("kind") == "annotation" and id in now and after and "text" in after:
            lines.setdefault(record["node"], []).append(f"Comment: {code(record['text'])}")
        elif record.get("kind") == "variable":
            lines[id] = list(_changed(*(_values_of(record, side or {}) for side in (before, after))))
        elif record.get("kind") == "node" and (id in now) == (after is not None):
            for node, line in _node_lines(past, now, id, before, after, writer):
                lines.setdefault(node, []).append(line)
    lines = {id: own for id, own in lines.items() if own and (id in past or id in now)}
    uses = _uses_of_lines(past, lines)
    headed = ((_heading(past, now, id, uses, is_for_all), own) for id, own, is_for_all in _merged(past, lines, uses))
    return [f"{heading}\n" + "".join(f"- {line}\n" for line in own) for heading, own in headed]


def _merged(
    past: Records, lines: dict[str, list[str]], uses: Counter[Hashable]
) -> Iterator[tuple[str, list[str], bool]]:
    """Yield each node's lines, and whether they hold for all the elements of its tag. Those take one edit."""
    by_tag: defaultdict[Hashable, list[str]] = defaultdict(list)
    for id in lines:
        by_tag[_tag_in_code(past, id) if id in past and origin_of(past[id]) else id].append(id)
    for tag, ids in by_tag.items():
        shared: set[str] = set()
        # A class may stand for several lines, so it cannot be split up.
        classes = {line for id in ids for line in lines[id] if line.startswith(TAILWIND)}
        if len(ids) == uses[tag] > 1 and len(classes) <= 1:
            shared = set(lines[ids[0]]).intersection(*(lines[id] for id in ids))
        if shared:
            yield ids[0], [line for line in lines[ids[0]] if line in shared], True
        for id in ids:
            if own := [line for line in lines[id] if line not in shared]:
                yield id, own, False


def _uses_of_lines(past: Records, ids: Iterable[str]) -> Counter[Hashable]:
    """Count the elements that each tag in a component makes, in the frames around some nodes."""
    frames = {past.lineage(id)[-2] for id in ids if id in past and origin_of(past[id])}
    return Counter(_tag_in_code(past, id) for frame in frames for id in past.subtree(frame))


def _tag_in_code(records: Records, id: str) -> Hashable:
    """Return what the nodes of one frame share if one tag made them all."""
    origin = origin_of(records[id])
    is_known = "component" in origin and ":" in origin.get("source", "") and not origin.get("inLibrary")
    return (records.lineage(id)[-2], origin["source"], records[id].get("tag")) if is_known else id


def _values_of(variable: Record, fields: Record) -> dict[str, Any]:
    """Return the values by mode among some fields of a variable, or the declarations among those of a shared style."""
    if is_style(variable):
        return dict(css_of_style({**fields, "sharedStyle": variable["sharedStyle"]}))
    return group_of(fields, "values")


def _heading(past: Records, now: Records, id: str, uses: Counter[Hashable], is_for_all: bool) -> str:
    records = past if id in past else now
    if records[id]["kind"] == "variable":
        name = css_name(records[id]["name"])
        source = variable_source(now, name)
        return f"## {code(name)}" + (f"\nSource: {code(source)}\n" if source else "")
    # What is new goes into the code of what it replaces, or else of its parent.
    written = id if id in past else _replaced(past, now, id) or now.parent(id)
    source = source_of(past, written) if written in past and past[written]["kind"] == "node" else None
    about = f"Node: {code(id)} {code(records[id]['name'])}"
    if source:
        about = f"Source: {code(source)} · {about}"
    context = "".join(f"{line}\n" for line in _context(past, id, source, uses, is_for_all)) if id in past else ""
    return f"## {code(selector_of(records, id))}\n{about}\n{context}"


def _context(past: Records, id: str, source: str | None, uses: Counter[Hashable], is_for_all: bool) -> Iterator[str]:
    """Yield what else helps to find a captured element in the code, and to see what a change there reaches."""
    origin = origin_of(past[id])
    if "component" in origin:
        used = f", used at {code(origin['usedAt'])}" if "usedAt" in origin else ""
        yield f"Component: {code(origin['component'])}{used}"
    if origin.get("inLibrary"):
        yield "A library draws it, for the component on that line."
    elif (count := uses[_tag_in_code(past, id)]) > 1:
        yield f"That line makes {count} elements of the page." + " They all change in this way." * is_for_all
    around = (origin_of(past[each]).get("source") for each in past.lineage(id))
    if not source and (outer := next(filter(None, around), None)):
        yield f"Its own source is not known. It lies in the element at {code(outer)}."


def _node_lines(
    past: Records, now: Records, id: str, before: Record | None, after: Record | None, writer: MarkupWriter
) -> Iterator[tuple[str, str]]:
    """Yield the lines about one node's change, each with the id of the layer that it is about."""
    if after is None:
        yield id, "Removed"
    elif before is None:
        yield id, _added(past, now, id, writer)
    else:
        old, new = patched(now[id], before), patched(now[id], after)
        yield from ((id, line) for line in _differences(now, id, old, new))
        if "place" in after and not (now.is_root(id) and before["place"][0] == after["place"][0]):
            is_new_here = "source" not in now[id] and id in past and _is_in_code(now, id) and not _is_in_code(past, id)
            yield id, f"Moved {_where(past, now, id)}" + (code_block(writer.markup(id)) if is_new_here else "")
        yield from _override_lines(past, now, id, after)
        yield from ((id, line) for line in _component_lines(now, id, before, after))


def _is_in_code(records: Records, id: str) -> bool:
    return any(is_from_code(records[each]) for each in records.lineage(id))


def _added(past: Records, now: Records, id: str, writer: MarkupWriter) -> str:
    text = f"Added {_where(past, now, id)}"
    if replaced := _replaced(past, now, id):
        text += f", in place of {_named(past, replaced)}"
    original = writer.original_of(now[id])
    if original and (source := origin_of(original).get("source")):
        text += f". It is a copy of the element at {code(source)}"
    if main := now.get(now[id].get("component", "")):
        text += f". It is an instance of {code(main['name'])}"
    return f"{text}:{code_block(writer.markup(id))}"


def _replaced(past: Records, now: Records, id: str) -> str | None:
    """Return the removed node that stood where an added one stands."""
    parent = now.parent(id)
    if parent not in past or now.is_root(id):
        return None
    previous = _previous_in(past, now, id)
    gone = (each for each in past.children(parent) if each not in now)
    return next((each for each in gone if _previous_in(now, past, each) == previous), None)


def _previous_in(other: Records, records: Records, id: str) -> str | None:
    """Return the nearest sibling before a node that is in another state of the design too."""
    siblings = records.children(records.parent(id))
    return next((each for each in reversed(siblings[: siblings.index(id)]) if each in other), None)


def _named(past: Records, id: str) -> str:
    """Return how a node is written among its siblings, and where: as a component, or as its selector's last step."""
    if use := use_of(past[id], past[past.parent(id)]):
        return f"{code(past[id]['name'])} at {code(use)}"
    source = source_of(past, id)
    return code(selector_of(past, id).rpartition(" > ")[2]) + (f" at {code(source)}" if source else "")


def _component_lines(now: Records, id: str, before: Record, after: Record) -> Iterator[str]:
    """Yield the lines about an instance's props, and about a main's props, options and slots."""
    old, new = (stored_form(patched(stored_form(now[id]), side)) for side in (before, after))
    yield from _changed(_as_component(now, old), _as_component(now, new))
    main = None if "component" in new else main_of(now, id)
    props = props_of(now[main]) if main else []
    for condition in differences_of(after):
        chosen = {name: {"true": True, "false": False}.get(option, option) for name, option in condition}
        values = values_of(now[main or id]) | chosen
        looks = (in_option(side, props, values) for side in (old, new))
        yield from (f"With {code(condition_text(condition))}, {line}" for line in _differences(now, id, *looks))


def _as_component(records: Records, record: Record) -> dict[str, Any]:
    """Return what a node says of props and slots, by the names that the report uses."""
    said: dict[str, Any] = {"slot": record.get("slot")}
    for name, value in record.items():
        if inner_name(name).startswith(PROPS) and value != CLEARED and not name.startswith(OPTIONS):
            shown = records.get(value.get("component", "")) if isinstance(value, dict) else None
            said[f"prop {inner_name(name).removeprefix(PROPS)}"] = shown["name"] if shown else option_name(plain(value))
    said |= {f"{field} from the prop": str(binding) for field, binding in bindings_of(record).items()}
    for prop in props_of(record):
        default = option_name(plain(default_of(prop) or ""))
        said[f"prop {prop['name']}"] = " | ".join(prop.get("options", ())) or f"{prop['type']} {default}".strip()
    return said


def _override_lines(past: Records, now: Records, instance: str, changed: Record) -> Iterator[tuple[str, str]]:
    for path in dict.fromkeys(path for path, _, _ in overrides_of(changed)):
        layer = f"{instance}~{path}" if path else instance
        if layer not in now:
            continue
        fields = [field for own, field, _ in overrides_of(changed) if own == path and (path or not is_own(field))]
        old_values = {field: (past.get(layer) or {}).get(field) for field in fields}
        for line in _differences(now, layer, patched(now[layer], old_values), now[layer]):
            yield layer, line


def _where(past: Records, records: Records, id: str) -> str:
    if records.is_root(id):
        return "as a frame of its own"
    parent = records.parent(id)
    where = f"as child {records.children(parent).index(id) + 1} of {code(selector_of(records, parent))}"
    previous = _previous_in(past, records, id)
    return f"{where}, after {_named(past, previous)}" if previous and origin_of(past[previous]) else where


def _differences(records: Records, id: str, old: Record, new: Record) -> Iterator[str]:
    flow = mapping.flow_of(records[records.parent(id)])
    yield from _changed(_content_of(old), _content_of(new))
    is_formatted_now = is_formatted(old.get("runs")) or is_formatted(new.get("runs"))
    if old.get("runs") != new.get("runs") and is_formatted_now:
        change = (
            "The formatting within its text changed"
            if old.get("text") == new.get("text")
            else "Its text has formatting"
        )
        yield f"{change}. It reads:{code_block(formatted_words(records, id))}"
    before, after = _css_of(old, flow), _css_of(new, flow)
    for key in {**before, **after}:
        if before.get(key) != after.get(key) and not _is_only_split(key, before, after):
            on, when, name = key
            label = name + (f" on {on}" if on else "") + (f" when {when}" if when else "")
            was, becomes = (
                _shown(records, id, side, name, css.get(key)) for side, css in ((old, before), (new, after))
            )
            line = f"{code(label)}: {code(was)} → {code(becomes)}"
            yield under(line, rule_notes(records, id, name, on, when))
    if before != after:
        yield from class_lines(records, id, old, new)


def _is_only_split(key: Property, before: Mapping[Property, str], after: Mapping[Property, str]) -> bool:
    """Return whether a property only comes or goes since an edit has split a shorthand such as `font: inherit`."""
    if key in before and key in after:
        return False
    value, other = (before[key], after) if key in before else (after[key], before)
    alike = (name for (on, when, name), each in other.items() if (on, when, each) == (*key[:2], value))
    return value in GLOBAL_KEYWORDS and any(overlaps(key[2], name) for name in alike)


def _shown(records: Records, id: str, record: Record, name: str, value: str | None) -> str | None:
    """Return a value without the variables that Tailwind builds it from, which nobody wrote."""
    if value is None or not origin_of(record) or not ("var(--tw-" in value or "var(--spacing)" in value):
        return value
    return plain_value(name, resolved(name, value, inherited_by_children(record, inherited_at(records, id))))


def _content_of(record: Record) -> dict[str, Any]:
    """Return a node's tag, text and attributes, by the names that the report uses."""
    attributes = {f"attribute {name}": value for name, value in mapping.attributes(record).items()}
    return {"tag": mapping.tag_of(record), "text": record.get("text"), **attributes}


def _css_of(record: Record, flow: str) -> dict[Property, str]:
    """Return a node's values by state, condition and property."""
    css, variants = own_style(record, flow)
    if "visible" in record:
        css = [*css, ("display", "none")]
    return {(on, when, name): value for on, when, block in [("", "", css), *variants] for name, value in block}


def _changed(old: Mapping[str, Any], new: Mapping[str, Any]) -> Iterator[str]:
    for name in {**old, **new}:
        if old.get(name) != new.get(name):
            yield f"{code(name)}: {code(old.get(name))} → {code(new.get(name))}"
