"""Checks the style fields that a caller gave, and writes them so that the node shows them."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from centina_lab.core.editing.layout import apply_layout, take_layout
from centina_lab.core.editing.positioning import write_fields
from centina_lab.core.markup import typed_css
from centina_lab.core.markup.css_text import as_probe
from centina_lab.core.markup.editing import check_declaration, check_field, check_variant
from centina_lab.core.markup.field_css import FOUR_PARTS, WRITERS
from centina_lab.core.markup.variant_order import in_winning_order
from centina_lab.core.model.messages import MessageType
from centina_lab.core.model.records import Record, patched
from centina_lab.core.model.schema import GROUPS, SIDES
from centina_lab.core.model.shared_styles import EFFECT, SORTS, STYLE_PROPERTIES, TEXT
from centina_lab.core.model.values import brief, did_you_mean
from centina_lab.core.model.variables import css_name, variable_id, variables
from centina_lab.core.render.queries import SUPPORTS
from centina_lab.core.workspace.call import Call
from centina_lab.core.workspace.hooks import before_restyle, check_fields

_RAW = "style.rawCss"
_DISABLED = "style.disabledCss"

_WITHOUT_FALLBACK = re.compile(r"var\(\s*(--[\w-]+)\s*\)")
_MAX_REMEMBERED = 20_000
_supported: set[tuple[str, str]] = set()


WRONG_LAYOUT_MODE = MessageType(
    "wrong-layout-mode",
    agent="It does nothing while layout.mode is {mode!r}.",
    fix="Set layout.mode to {needed!r}.",
    person="That setting belongs to a {needed} layout. Change the Layout mode of “{name}” first.",
)
NO_SUCH_CSS_VARIABLE = MessageType(
    "no-such-css-variable",
    agent="There is no variable {variable}.",
    fix="{suggestion}set_variables creates one.",
    person="There is no variable {variable}. {suggestion}New variable, under Variables, creates one.",
)


async def restyle(call: Call, id: str, given: Mapping[str, Any], path: str = "") -> list[str]:
    """Apply a `Styling` as its caller gave it, and return the raw properties that had to go. `path` ends in a dot."""
    record = call.draft[id]
    earlier_problems = len(call.problems)
    fields = _flat(record, given)
    for sort in SORTS.values():
        if fields.get(sort.field):
            # Applying a style resets its overrides, but for those that come with it.
            fields = dict.fromkeys(part for part in sort.parts if part in record) | fields
    raw = {name: fields.pop(name) for name in (_RAW, _DISABLED) if name in fields}
    fields = {name: _merged(name, record.get(name), value) for name, value in fields.items()}
    _choose_mode(call, record, fields, path)
    if fields.get("textStyle.minFontSize") and record["type"] != "text":
        call.refuse(f"{path}textStyle.minFontSize", "Only a text shrinks to fit.", "Set it on the text inside.")
    await _check(call, record, fields, raw, path)
    _check_variables(call, id, fields, raw, path)
    if len(call.problems) > earlier_problems:
        return []
    for prepare in before_restyle:
        await prepare(call, id, fields.keys())
    # Declarations that the same call sets are meant to win, so they are added after the hiding ones have gone.
    _merge_raw(call, id, {name: edits and dict.fromkeys(edits) for name, edits in raw.items()})
    layout = take_layout(fields)
    dropped = write_fields(call, id, fields) + await apply_layout(call, id, layout, path)
    _merge_raw(call, id, raw, order=record)
    return list(dict.fromkeys(dropped))


def _flat(record: Record, given: Mapping[str, Any]) -> dict[str, Any]:
    """Turn groups of fields into a record's flat fields. A group that is `None` clears all of its fields."""
    fields: dict[str, Any] = {}
    for name, value in given.items():
        if name not in GROUPS:
            fields[name] = value if value != [] else None
        elif value is None:
            fields |= {field: None for field in record if field.startswith(f"{name}.")}
        else:
            fields |= {f"{name}.{leaf}": each for leaf, each in value.items()}
    return fields


def _merged(name: str, old: Any, new: Any) -> Any:
    """Return a field's new value. One that is given in parts, such as a side of the padding, changes only those."""
    if name == "variants" and new:
        return in_winning_order(without_nulls(new), old or [])
    if not isinstance(new, dict) or name == "layout.constraints":
        return without_nulls(new) if isinstance(new, list) else new
    if parts := FOUR_PARTS.get(name):
        return patched(old if isinstance(old, dict) else dict.fromkeys(parts, old), new) or None
    if name == "style.border":
        # What is set for the whole border replaces what a side had of its own.
        whole = dict.fromkeys(new.keys() - SIDES)
        sides = {side: {**(old or {}).get(side, {}), **whole, **(new.get(side) or {})} for side in SIDES}
        cleared = {side for side in SIDES if side in new and not new[side]}
        kept = {side: None if side in cleared else without_nulls(own) or None for side, own in sides.items()}
        return patched(old or {}, {**new, **kept}) or None
    return without_nulls(new)


def without_nulls(value: Any) -> Any:
    """Return a value without the keys that are `None`, at any depth."""
    if isinstance(value, dict):
        return {name: without_nulls(each) for name, each in value.items() if each is not None}
    return [without_nulls(each) for each in value] if isinstance(value, list) else value


def _choose_mode(call: Call, record: Record, fields: dict[str, Any], path: str) -> None:
    """Switch a plain box to flex or grid when it is given such fields, and refuse them in any other mode."""
    for group in ("flex", "grid"):
        if not any(name.startswith(f"{group}.") and value is not None for name, value in fields.items()):
            continue
        mode = fields.get("layout.mode", record.get("layout.mode"))
        if mode in (None, "block") and "layout.mode" not in fields:
            if group not in record.get(_RAW, {}).get("display", ""):
                fields["layout.mode"] = group
        elif mode != group:
            call.refuse(path + group, WRONG_LAYOUT_MODE(name=record["name"], mode=mode, needed=group))


def _merge_raw(call: Call, id: str, raw: Mapping[str, Any], order: Record | None = None) -> None:
    """Apply edits to the raw and the switched-off CSS. What comes out as in the record `order` keeps its order."""
    for name, edits in raw.items():
        record = call.draft[id]
        other = _DISABLED if name == _RAW else _RAW
        merged = {} if edits is None else patched(record.get(name, {}), edits)
        if order and merged == order.get(name):
            merged = order[name]
        leaving = {key: None for key, value in (edits or {}).items() if value is not None}
        call.draft.update(id, {name: merged or None, other: patched(record.get(other, {}), leaving) or None})


async def _check(call: Call, record: Record, fields: Mapping[str, Any], raw: Mapping[str, Any], path: str) -> None:
    declarations: list[tuple[str, str, str]] = []
    for name, value in fields.items():
        if problem := check_field(name, value):
            call.refuse(path + name, problem)
        elif value is not None:
            declarations += ((path + name, *each) for each in _declarations_of(name, value))
    for name, edits in raw.items():
        for key, value in (edits or {}).items():
            if value is None:
                continue
            if problem := check_declaration(key, value):
                call.refuse(f"{path}{name}.{key}", problem)
            elif name == _DISABLED and (raw.get(_RAW) or {}).get(key):
                call.refuse(f"{path}{name}.{key}", "This style is both on and off.", "Give it here or in rawCss.")
            else:
                declarations.append((f"{path}{name}.{key}", key, value))
    for index, variant in enumerate(fields.get("variants") or ()):
        if problem := check_variant(variant):
            call.refuse(f"{path}variants[{index}]", problem)
        else:
            declarations += (
                (f"{path}variants[{index}].css.{key}", key, value) for key, value in variant["css"].items()
            )
    await check_support(call, declarations)
    set_now = {**fields, **{name: without_nulls(edits) for name, edits in raw.items()}}
    set_now = {name: value for name, value in set_now.items() if value is not None}
    await check_fields(call, {**set_now, "type": record["type"]}, path.rstrip("."))


def _check_variables(call: Call, id: str, fields: Mapping[str, Any], raw: Mapping[str, Any], path: str) -> None:
    """Refuse a variable that does not exist, since it would leave the field with no value at all."""
    for field, value in fields.items():
        text = str(value)
        if field in ("variants", TEXT.field, EFFECT.field) or "var(" not in text:
            continue
        around = str([raw, *(call.draft[up] for up in call.draft.lineage(id))])
        for name in _WITHOUT_FALLBACK.findall(text):
            if variable_id(name) not in call.draft and not re.search(rf"{name}(?![\w-])", around):
                known = [css_name(each["name"]) for each in variables(call.draft)]
                near = did_you_mean(name, known, "var({})".format)
                call.refuse(path + field, NO_SUCH_CSS_VARIABLE(variable=name, suggestion=near))


def _declarations_of(name: str, value: Any) -> list[tuple[str, str]]:
    if name in WRITERS:
        return WRITERS[name](value)
    if name in ("layout.width", "layout.height"):
        return typed_css.size("width", value, "block") if isinstance(value.get("value"), str) else []
    if name == "layout.constraints":
        insets = (anchor.get(key) for anchor in value.values() if anchor for key in ("inset", "endInset"))
        return [("left", inset) for inset in insets if isinstance(inset, str)]
    return [("left", value)] if name in ("layout.x", "layout.y") and isinstance(value, str) else []


async def check_support(call: Call, declarations: list[tuple[str, str, str]]) -> None:
    """Refuse each `(path, property, value)` that the browser would ignore. Custom properties take anything."""
    declarations = [each for each in declarations if each[1] not in STYLE_PROPERTIES]
    probes = [(name, as_probe(value)) for _, name, value in declarations]
    if unknown := [each for each in dict.fromkeys(probes) if each not in _supported and not each[0].startswith("--")]:
        answers = dict(zip(unknown, await call.ask(SUPPORTS, unknown), strict=True))
        if len(_supported) > _MAX_REMEMBERED:
            _supported.clear()
        _supported.update(probe for probe, known in answers.items() if known and len(probe[1]) < 200)
        for (path, name, value), probe in zip(declarations, probes, strict=True):
            if not answers.get(probe, True):
                call.refuse(
                    path, f"The browser does not accept {name}: {brief(value)}.", "Check the value and its unit."
                )
