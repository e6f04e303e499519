"""The person's edits as Markdown, in the terms of a code base: selectors, properties and words."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any

from centina_lab.core.history.changes import grouped
from centina_lab.core.markup import mapping
from centina_lab.core.markup.style_css import css_of_style
from centina_lab.core.model.diff import Diff
from centina_lab.core.model.instances import is_own, main_of, overrides_of, stored_form
from centina_lab.core.model.kinds import inner_name
from centina_lab.core.model.options import condition_text, differences_of, in_option, option_name
from centina_lab.core.model.props import bindings_of, default_of, plain, props_of, values_of
from centina_lab.core.model.records import CLEARED, OPTIONS, PROPS, group_of, patched
from centina_lab.core.model.shared_styles import is_style
from centina_lab.core.model.variables import css_name
from centina_lab.features.exporter.tree import own_style
from centina_lab.features.handoff.selectors import selector_of, source_of
from centina_lab.plugins import Record, Records

_MAX_VALUE_CHARACTERS = 2000


def sections(past: Records, now: Records, diff: Diff) -> list[str]:
    """Return a section for each element or variable that changed.

    `past` is the design before the edits, which is what the code has.
    """
    lines: dict[str, list[str]] = {}
    pages = {id for id in diff if (now.get(id) or past.get(id) or {}).get("kind") == "page"}
    for id in grouped({id: change for id, change in diff.items() if id not in pages}):
        before, after = diff[id]
        record = now.get(id) or past.get(id) or {}
        if record.get("kind") == "annotation" and id in now and after and "text" in after:
            lines.setdefault(record["node"], []).append(f"Comment: {_code(record['text'])}")
        elif record.get("kind") == "variable":
            lines[id] = list(_changed(*(_values_of(record, side or {}) for side in (before, after))))
        elif record.get("kind") == "node" and (id in now) == (after is not None):
            for node, line in _node_lines(past, now, id, before, after):
                lines.setdefault(node, []).append(line)
    return [f"{_heading(past, now, id)}\n" + "".join(f"- {line}\n" for line in own) for id, own in lines.items() if own]


def _values_of(variable: Record, fields: Record) -> dict[str, Any]:
    """Return the values by mode among some fields of a variable, or the declarations among those of a shared style."""
    if is_style(variable):
        return dict(css_of_style({**fields, "sharedStyle": variable["sharedStyle"]}))
    return group_of(fields, "values")


def _heading(past: Records, now: Records, id: str) -> str:
    records = past if id in past else now
    if records[id]["kind"] == "variable":
        return f"## {_code(css_name(records[id]['name']))}"
    source = source_of(records, id) if id in past else None
    origin = f"Node: {_code(id)} {_code(records[id]['name'])}"
    if source:
        origin = f"Source: {_code(source)} · {origin}"
    return f"## {_code(selector_of(records, id))}\n{origin}\n"


def _node_lines(
    past: Records, now: Records, id: str, before: Record | None, after: Record | None
) -> Iterator[tuple[str, str]]:
    """Yield the lines about one node's change, each with the id of the layer that it is about."""
    if after is None:
        yield id, "Removed"
    elif before is None:
        yield id, f"Added {_where(now, id)}. get_component gives its code."
    else:
        yield from ((id, line) for line in _differences(now, id, patched(now[id], before), patched(now[id], after)))
        if "place" in after and not (now.is_root(id) and before["place"][0] == after["place"][0]):
            yield id, f"Moved {_where(now, id)}"
        yield from _override_lines(past, now, id, after)
        yield from ((id, line) for line in _component_lines(now, id, before, after))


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
        yield from (f"With {_code(condition_text(condition))}, {line}" for line in _differences(now, id, *looks))


def _as_component(records: Records, record: Record) -> dict[str, Any]:
    """Return what a node says of props and slots, by the names that the report uses."""
    code: dict[str, Any] = {"slot": record.get("slot")}
    for name, value in record.items():
        if inner_name(name).startswith(PROPS) and value != CLEARED and not name.startswith(OPTIONS):
            shown = records.get(value.get("component", "")) if isinstance(value, dict) else None
            code[f"prop {inner_name(name).removeprefix(PROPS)}"] = shown["name"] if shown else option_name(plain(value))
    code |= {f"{field} from the prop": str(binding) for field, binding in bindings_of(record).items()}
    for prop in props_of(record):
        default = option_name(plain(default_of(prop) or ""))
        code[f"prop {prop['name']}"] = " | ".join(prop.get("options", ())) or f"{prop['type']} {default}".strip()
    return code


def _override_lines(past: Records, now: Records, instance: str, changed: Record) -> Iterator[tuple[str, str]]:
    for path in dict.fromkeys(path for path, _, _ in overrides_of(changed)):
        layer = f"{instance}~{path}" if path else instance
        if layer not in now:
            continue
        fields = [field for own, field, _ in overrides_of(changed) if own == path and (path or not is_own(field))]
        old_values = {field: (past.get(layer) or {}).get(field) for field in fields}
        for line in _differences(now, layer, patched(now[layer], old_values), now[layer]):
            yield layer, line


def _where(records: Records, id: str) -> str:
    if records.is_root(id):
        return "as a frame of its own"
    parent = records.parent(id)
    return f"as child {records.children(parent).index(id) + 1} of {_code(selector_of(records, parent))}"


def _differences(records: Records, id: str, old: Record, new: Record) -> Iterator[str]:
    flow = mapping.flow_of(records[records.parent(id)])
    yield from _changed(_as_code(old, flow), _as_code(new, flow))
    if old.get("runs") != new.get("runs") and old.get("text") == new.get("text"):
        yield "The formatting within its text changed. get_component gives it."


def _as_code(record: Record, flow: str) -> dict[str, Any]:
    """Return what a node is in code, by the names that the report uses: its tag, text, CSS and attributes."""
    css, variants = own_style(record, flow)
    code: dict[str, Any] = {"tag": mapping.tag_of(record), "text": record.get("text"), **dict(css)}
    if "visible" in record:
        code["display"] = "none"
    code |= {f"attribute {name}": value for name, value in mapping.attributes(record).items()}
    for on, when, block in variants:
        state = f" on {on}" if on else ""
        condition = f" when {when}" if when else ""
        code |= {f"{name}{state}{condition}": value for name, value in block}
    return code


def _changed(old: Mapping[str, Any], new: Mapping[str, Any]) -> Iterator[str]:
    for name in {**old, **new}:
        if old.get(name) != new.get(name):
            yield f"{_code(name)}: {_code(old.get(name))} → {_code(new.get(name))}"


def _code(value: Any) -> str:
    """Return a value as a Markdown code span, so that nothing in the person's words is read as Markdown."""
    if value is None:
        return "not set"
    text = str(value).replace("\n", "\\n")
    text = (
        text if len(text) <= _MAX_VALUE_CHARACTERS else f"{text[:_MAX_VALUE_CHARACTERS]}… (get_node_info has the rest)"
    )
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{fence} {text} {fence}" if "`" in text or not text else f"{fence}{text}{fence}"
