"""Puts a variable's value where the variable was used, so that nothing changes its look."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import Any

from centina_lab.core.markup.field_css import FIELD_OF_PROPERTY
from centina_lab.core.markup.mode_inheritance import ModeInheritance
from centina_lab.core.markup.themes import as_css
from centina_lab.core.model import variables
from centina_lab.core.model.derived import derive
from centina_lab.core.model.document import Draft, Records
from centina_lab.core.model.instances import CLEARED, UNRESOLVED, is_derived, stored_form, with_stored_fields
from centina_lab.core.model.records import OPTIONS, OVERRIDES, Record, patched
from centina_lab.core.model.shared_styles import is_style, shared_styles, sort_of, style_fields, style_used
from centina_lab.core.model.values import as_number
from centina_lab.core.model.variables import Modes, css_name
from centina_lab.core.variables.style_detaching import detach_everywhere, without_styles, write_detached

_USE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,(?:[^()]|\((?:[^()]|\([^()]*\))*\))*)?\)")
_CONVERTED = re.compile(r"calc\((?:([-\d.]+) \* 1px|tan\(atan2\(([-\d.]+)px, 1px\)\))\)")
_CSS_TEXT = frozenset({"style.rawCss", "style.disabledCss", "css", "attrs", "grid.columns", "grid.rows"})
_WORDS = frozenset({"text", "name", "place", "description"})

Stays = Callable[[str, Record], bool]
"""Says whether a field of a record goes on using the variables. For another variable, the field is empty."""


def in_pixels(variable: Record) -> str:
    """Give the CSS that uses a number variable as a length."""
    use = variables.reference_to(variable)
    return f"calc({use} * 1px)" if variable.get("unitless") else use


def as_ratio(variable: Record) -> str:
    """Give the CSS that uses a number variable with no unit. The tangent divides by a pixel in every browser."""
    use = variables.reference_to(variable)
    return use if variable.get("unitless") else f"calc(tan(atan2({use}, 1px)))"


def with_values(records: Records, value: Any, gone: Mapping[str, Record], modes: Modes, field: str) -> Any:
    """Replace variables by their values in a field's value. They are in `gone`, by their CSS names."""

    def text_of(use: re.Match[str], depth: int = 0) -> str:
        variable = gone.get(use[1])
        if variable is None or depth > len(gone):
            return use[0]
        css = as_css(variable, variables.value_in(records, variable, modes))
        return _USE.sub(lambda inner: text_of(inner, depth + 1), css)

    def visit(part: Any, name: str, is_css: bool) -> Any:
        is_css = is_css or name in _CSS_TEXT or name.startswith("attrs.")
        if isinstance(part, dict):
            return {key: visit(each, key, is_css) for key, each in part.items()}
        if isinstance(part, list):
            return [visit(each, name, is_css) for each in part]
        if not isinstance(part, str) or (name in _WORDS and not is_css):
            return part
        text = _USE.sub(text_of, part)
        if text == part:
            return part
        if converted := _CONVERTED.fullmatch(text):
            text = f"{converted[1]}px" if converted[1] else converted[2]
        # In a line height, a small bare number would be a multiple.
        is_text = is_css or name == "textStyle.fontFamily" or (name == "textStyle.lineHeight" and text.endswith("px"))
        return as_number(text) if not is_text and re.fullmatch(r"-?\d{1,6}(\.\d+)?(px)?", text) else text

    return visit(value, field, False)


def keep_values(draft: Draft, gone: Mapping[str, Record], stays: Stays = lambda field, record: False) -> list[str]:
    """Replace some variables by their values everywhere in the document, and list the records that changed."""
    styles = {name: each for name, each in gone.items() if is_style(each)}
    detached = detach_everywhere(draft, styles) if styles else []
    gone = {name: each for name, each in gone.items() if name not in styles}
    if in_other_modes := _values_of_styles(draft, gone, stays):
        write_detached(draft, in_other_modes)
        derive(draft)
    changes: dict[str, Record] = {}
    for id in (id for kind in ("node", "keyframes") for id in draft.ids(kind) if not is_derived(id)):
        record = stored_form(draft[id])
        if _uses_any(record, gone):
            changes[id] = with_stored_fields(draft[id], patched(record, _unbound(draft, id, record, gone, stays)))
    inheritance = ModeInheritance(draft)
    for id in (id for id in draft.ids("modal") if not is_derived(id)):
        record = changes.get(id, draft[id])
        changes[id] = patched(record, _inherited_values(draft, id, record, inheritance, gone, stays))
    changes = {id: record for id, record in changes.items() if record != draft[id]}
    for variable in variables.variables(draft):
        if css_name(variable["name"]) not in gone and _uses_any(variable, gone) and not stays("", variable):
            values = {
                f"values.{mode}": _in_mode(draft, variable, gone, mode) for mode in variables.modes_of(draft, variable)
            }
            changes[variables.variable_id(variable["name"])] = variable | values
    for style in (each for each in shared_styles(draft) if _uses_any(each, gone)):
        id = variables.variable_id(style["name"])
        changes[id] = patched(style, _unbound(draft, id, style, gone, stays))
    in_instances = _values_in_instances(draft, gone, stays) if draft.count("modal") else {}
    draft.adopt(changes)
    # A main now has its own mode's values, so an instance in another mode needs overrides.
    for id, fields in in_instances.items():
        derive(draft)
        draft.update(id, {name: value for name, value in fields.items() if draft[id].get(name) != value})
    return list(dict.fromkeys([*detached, *changes]))


def _values_of_styles(draft: Draft, gone: Mapping[str, Record], stays: Stays) -> dict[str, Record]:
    """Give the overrides that keep the look of a style's users in other modes, since a style has one set of values."""
    styles = {css_name(each["name"]): each for each in shared_styles(draft) if _uses_any(each, gone)}
    if not styles or not draft.count("modal"):
        return {}

    def in_modes(style: Record, modes: Modes) -> Record:
        fields = (each for each in style_fields(style) if not stays(each, style))
        return style | {field: with_values(draft, style[field], gone, modes, field) for field in fields}

    kept = {name: in_modes(style, variables.modes_at(draft)) for name, style in styles.items()}
    inheritance = ModeInheritance(draft)
    changes: dict[str, Record] = {}
    for id in draft.ids("node"):
        node = draft[id]
        inherited = {each.value for each in inheritance.to_repeat(id) if not each.when} if "modes" in node else set()
        if not inherited and not _uses_any(node, styles):
            continue
        here, around = variables.modes_at(draft, id), variables.modes_at(draft, draft.parent(id))
        fields: Record = {}
        for name, style in styles.items():
            sort, wanted, outer = sort_of(style), in_modes(style, here), in_modes(style, around)
            is_user = style_used(draft, node.get(sort.field)) is style
            for field in (each for each in style_fields(style) if each not in node):
                if is_user:
                    # `None` keeps the layer of an instance from taking an override that its main gets.
                    fields[field] = wanted[field] if wanted[field] != kept[name][field] else None
                elif f"var({name}--{sort.parts[field]})" in inherited and wanted[field] != outer[field]:
                    fields[field] = wanted[field]
            for field in ("runs", "variants") if wanted != kept[name] else ():
                if name in variables.names_in({field: node.get(field)}):
                    fields[field] = without_styles(fields.get(field, node[field]), {name: wanted})
        if any(value is not None for value in fields.values()) or (fields and (is_derived(id) or "component" in node)):
            changes[id] = fields
    return changes


def _inherited_values(
    draft: Draft, id: str, record: Record, inheritance: ModeInheritance, gone: Mapping[str, Record], stays: Stays
) -> dict[str, Any]:
    """Give a node that picks a mode the values that it inherits in that mode, where its parent's are others."""
    modes, around = (variables.modes_at(draft, each) for each in (id, draft.parent(id)))
    above = [draft[each] for each in draft.lineage(id)[1:-1]]
    fields: dict[str, Any] = {}
    for when, name, value in inheritance.to_repeat(id):
        css = with_values(draft, value, gone, modes, "css")
        field = FIELD_OF_PROPERTY.get(name, "")
        if when or css == with_values(draft, value, gone, around, "css") or stays(field, record):
            continue
        typed = next((each[field] for each in above if field in each), None)
        if variables.names_in({field: typed}):
            fields[field] = with_values(draft, typed, gone, modes, field)
        else:
            fields["style.rawCss"] = {**record.get("style.rawCss", {}), **fields.get("style.rawCss", {}), name: css}
    return fields


def _uses_any(record: Record, gone: Mapping[str, Record]) -> bool:
    return not gone.keys().isdisjoint(variables.names_in(record))


def _values_in_instances(draft: Draft, gone: Mapping[str, Record], stays: Stays) -> dict[str, dict[str, Any]]:
    """Give the fields of the layers in instances that use these variables, with the values that they have there."""
    layers = {
        id: {name: value for name, value in draft[id].items() if not name.startswith((OVERRIDES, OPTIONS, UNRESOLVED))}
        for instance in draft.ids("instance")
        for id in draft.subtree(instance)
    }
    return {id: _unbound(draft, id, record, gone, stays) for id, record in layers.items() if _uses_any(record, gone)}


def _in_mode(draft: Draft, variable: Record, gone: Mapping[str, Record], mode: str) -> Any:
    """Give a variable's value in one mode, without the variables in `gone`."""
    modes = {
        **variables.modes_at(draft),
        **{each["name"]: mode for each in variables.collections(draft) if mode in each["modes"]},
    }
    value = variables.value_in(draft, variable, modes)
    for _ in gone:
        if target := gone.get(variables.alias_in(value) or ""):
            value = variables.value_in(draft, target, modes)
    return with_values(draft, value, gone, modes, "css")


def _unbound(draft: Draft, id: str, record: Record, gone: Mapping[str, Record], stays: Stays) -> dict[str, Any]:
    """Give a record's fields without the variables in `gone`. A custom property set further up hides a variable."""
    lineage = draft.lineage(id) if record["kind"] == "node" else []
    shadowed = {name for up in lineage for name in draft[up].get("style.rawCss", ())}
    gone = {name: variable for name, variable in gone.items() if name not in shadowed}
    modes = variables.modes_at(draft, id if lineage else None)
    fields: dict[str, Any] = {}
    for name, value in record.items():
        head, _, field = name.rpartition(":") if name.startswith((OVERRIDES, OPTIONS)) else ("", "", name)
        if stays(field, record):
            continue
        if not field.startswith("bindings."):
            fields.setdefault(name, with_values(draft, value, gone, modes, field))
        elif isinstance(value, str) and css_name(value) in gone:
            fields[name] = CLEARED if head else None
            if head.startswith(OVERRIDES):
                bound = field.removeprefix("bindings.")
                shown = draft.get("~".join(filter(None, (id, head.removeprefix(OVERRIDES))))) or {}
                fields[f"{head}:{bound}"] = shown.get(bound, CLEARED)
                if bound == "text":
                    fields[f"{head}:runs"] = shown.get("runs", CLEARED)
    return fields
