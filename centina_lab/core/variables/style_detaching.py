"""Puts a shared style's values where the style was used, so that nothing changes its look."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, cast

from centina_lab.core.markup.lifting import in_effect
from centina_lab.core.markup.longhands import overlaps
from centina_lab.core.markup.mode_inheritance import browser_styles
from centina_lab.core.markup.style_css import css_of_style
from centina_lab.core.model import options
from centina_lab.core.model.derived import derive, derive_stored
from centina_lab.core.model.document import Draft
from centina_lab.core.model.instances import (
    UNRESOLVED,
    is_derived,
    main_of,
    override,
    overrides_of,
    stored_form,
    with_stored_fields,
)
from centina_lab.core.model.props import Prop, props_of
from centina_lab.core.model.records import CLEARED, OPTIONS, OVERRIDES, Record, patched
from centina_lab.core.model.shared_styles import SORTS, STYLE_PROPERTIES, TEXT, sort_of, style_fields
from centina_lab.core.model.variables import alias_in, names_in

Styles = Mapping[str, Record]
"""Styles by their CSS names."""

_RAW = "style.rawCss"
_DECORATED_TAGS = ("u", "s", "ins", "del", "abbr")


def detach_everywhere(draft: Draft, gone: Styles) -> list[str]:
    """Replace some styles by their values in the whole document, and list the records that changed."""
    ids = (id for kind in ("node", "keyframes") for id in draft.ids(kind))
    users = [id for id in ids if not gone.keys().isdisjoint(names_in(draft[id]))]
    shown = {id: _shown(draft[id]) for id in users}
    wanted = _wanted_in_instances(
        draft, {id: _differences(old, without_styles(old, gone)) for id, old in shown.items()}
    )
    stored = [id for id in users if not is_derived(id)]
    draft.adopt({id: with_stored_fields(draft[id], _stored_without(draft, id, gone)) for id in stored})
    derive_stored(draft)
    _write_in_instances(draft, wanted)
    return stored


def _stored_without(draft: Draft, id: str, gone: Styles) -> Record:
    """The stored form of a record without some styles, in each option of its component."""
    layer = stored_form(draft[id])
    props = _varying_props(draft, id)
    if not props:
        # An instance's overrides follow later, from what its layers show.
        return layer if "component" in layer else cast(Record, without_styles(layer, gone))
    looks = ((values, options.in_option(layer, props, values)) for values in options.combinations(props))
    return options.factored(((values, _look_without(draft, look, gone)) for values, look in looks), props)


def _varying_props(draft: Draft, id: str) -> list[Prop]:
    """The props of its component in whose options a layer differs."""
    main = main_of(draft, id) if options.differences_of(draft[id]) else None
    return options.varied_by(draft[id], props_of(draft[main])) if main else []


def _look_without(draft: Draft, look: Record, gone: Styles) -> Record:
    """A layer in one option without some styles. A nested instance has them in its overrides."""
    if "component" not in look:
        return cast(Record, without_styles(look, gone))
    by_path: defaultdict[str, Record] = defaultdict(dict)
    for path, field, value in overrides_of(look):
        by_path[path][field] = None if value == CLEARED else value
    for path, fields in by_path.items():
        if not gone.keys().isdisjoint(names_in(fields)):
            old = patched(_shown(draft.get(path or look["component"]) or {}), fields)
            changes = _differences(old, without_styles(old, gone))
            look = look | {override(path, name): CLEARED if new is None else new for name, new in changes.items()}
    return look


def detach(draft: Draft, ids: Iterable[str], styles: Styles) -> None:
    """Detach some nodes and their runs from these styles. Their states and breakpoints keep theirs."""
    changes = {}
    for id in ids:
        shown = patched(_shown(draft[id]), {"variants": None})
        changes[id] = _differences(shown, without_styles(shown, styles))
    write_detached(draft, changes)


def write_detached(draft: Draft, changes: Mapping[str, Record]) -> None:
    """Write fields to some nodes. They do not reach the options and the instances that have picked another style."""
    wanted = _wanted_in_instances(draft, changes)
    before = {id: draft[id] for id in changes if id not in wanted}
    for id in before:
        draft.update(id, changes[id])
    with_options = [id for id in before if _varying_props(draft, id)]
    if with_options:
        derive(draft)
        draft.adopt({id: _keeping_other_options(draft, id, before[id]) for id in with_options})
        derive_stored(draft)
    _write_in_instances(draft, wanted)


def _keeping_other_options(draft: Draft, id: str, old: Record) -> Record:
    """The stored form of an edited layer, with the old values in each option that has another style than it showed."""
    layer, props = stored_form(draft[id]), _varying_props(draft, id)
    for values in options.combinations(props):
        old_look = options.in_option(stored_form(old), props, values)
        others = (sort for sort in SORTS.values() if old_look.get(sort.field) != old.get(sort.field))
        kept = {name: old_look.get(name) for sort in others for name in (_RAW, *sort.parts)}
        layer = options.with_look(layer, props, values, patched(options.in_option(layer, props, values), kept))
    return layer


def _wanted_in_instances(draft: Draft, changes: Mapping[str, Record]) -> dict[str, Record]:
    """The fields that each instance and each of its layers must have after some changes."""
    ids = (id for id in draft.ids("node") if is_derived(id) or "component" in draft[id])
    wanted = {id: dict(changes.get(id, {})) for id in ids}
    for id, fields in wanted.items():
        for sort in SORTS.values():
            if _picks_own_style(draft, id, sort.field):
                fields |= {name: fields.get(name, draft[id].get(name)) for name in (_RAW, *sort.parts)}
    return wanted


def _write_in_instances(draft: Draft, wanted: Mapping[str, Record]) -> None:
    # An instance inside a main comes before the instances of that main, which then need no override.
    for depth in sorted({id.count("~") for id in wanted if wanted[id]}):
        derive(draft)
        for id in (id for id in wanted if id.count("~") == depth):
            if fields := {name: value for name, value in wanted[id].items() if draft[id].get(name) != value}:
                draft.update(id, fields)


def _picks_own_style(draft: Draft, id: str, field: str) -> bool:
    """Whether a layer of an instance has another style than the layer of the main that it shows."""
    source = draft.get(id.partition("~")[2] or draft[id].get("component", ""))
    return source is not None and source.get(field) != draft[id].get(field)


def _shown(record: Record) -> Record:
    return {name: value for name, value in record.items() if not name.startswith((OVERRIDES, OPTIONS, UNRESOLVED))}


def _differences(old: Record, new: Record) -> Record:
    return {name: new.get(name) for name in old | new if old.get(name) != new.get(name)}


def without_styles(value: Any, gone: Styles, *, is_plain: bool = False) -> Any:
    """Return a record, or a value in one, with the values of some styles in their place.

    `is_plain` says that CSS in it stands on an element that nothing else styles.
    """
    if isinstance(value, list):
        return [without_styles(each, gone) for each in value]
    if not isinstance(value, dict):
        return value
    if not STYLE_PROPERTIES.keys().isdisjoint(value):
        return _css_without(value, gone, is_plain)
    is_span = value.get("tag") == "span"
    holder = {name: without_styles(each, gone, is_plain=is_span and name == "css") for name, each in value.items()}
    for sort in SORTS.values():
        if style := gone.get(alias_in(holder.get(sort.field)) or ""):
            holder = _fields_without(holder, style)
    return holder


def _css_without(css: Mapping[str, str], gone: Styles, is_plain: bool) -> dict[str, str]:
    written = []
    for name, value in in_effect(css.items()):
        style = gone.get(alias_in(value) or "") if name in STYLE_PROPERTIES else None
        written += css_of_style(style, whole=not is_plain) if style else [(name, value)]
    return dict(in_effect(written))


def _fields_without(node: Record, style: Record) -> Record:
    sort = sort_of(style)
    values, css = style_fields(style), dict(css_of_style(style, whole=True))
    own_raw = node.get(_RAW, {})
    fields, raw = {}, {}
    for field, name in sort.parts.items():
        if field in node or any(overlaps(name, each) for each in own_raw):
            continue
        if field in values:
            fields[field] = values[field]
        elif sort is TEXT and is_styled_by_browser(node, name):
            raw[name] = css[name]
    return patched(node, {**fields, sort.field: None, _RAW: {**raw, **own_raw} or None})


def is_styled_by_browser(node: Record, name: str) -> bool:
    """Whether a browser gives an element this text property by itself, as it makes a heading bold."""
    if name == "text-decoration":
        return "attrs.href" in node or node.get("tag") in _DECORATED_TAGS
    return any(overlaps(name, each) for each in browser_styles(node))
