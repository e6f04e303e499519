"""Makes shared styles from what layers show: one from a layer, or all that a finished design repeats."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import count

import orjson
from typing_extensions import TypedDict

from centina_lab.core.markup.conditions import framed
from centina_lab.core.markup.lifting import Context, lift
from centina_lab.core.markup.longhands import overlaps
from centina_lab.core.markup.mapping import declarations, variants_of
from centina_lab.core.model import variables
from centina_lab.core.model.document import Records
from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.records import Record
from centina_lab.core.model.renames import id_of
from centina_lab.core.model.shared_styles import (
    SORTS,
    TEXT,
    StyleKind,
    StyleSort,
    shared_styles,
    style_fields,
    style_name,
    with_style_values,
)
from centina_lab.core.render.queries import COMPUTED, PropertyNames
from centina_lab.core.variables.extraction import editable_nodes
from centina_lab.core.variables.style_detaching import is_styled_by_browser, write_detached
from centina_lab.core.variables.style_editing import style_id, write_style_fields
from centina_lab.core.workspace.call import Call

_RAW = "style.rawCss"
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_MIN_HEADING_SIZE = 20
_MIN_BODY_SIZE = 14
_WEIGHT_NAMES = {"300": " Light", "500": " Medium", "600": " Semibold", "700": " Bold", "800": " Extra bold"}
_DEFAULTS = ("normal", "none")

Computed = Mapping[str, str]


class ExtractedStyle(TypedDict):
    """A style that some layers now use. `created` is false for one that existed."""

    kind: StyleKind
    name: str
    uses: int
    created: bool


async def _computed(call: Call, sort: StyleSort, ids: list[str]) -> dict[str, Computed]:
    names = [f"{name}-line" if name == "text-decoration" else name for name in sort.parts.values()]
    found = await call.ask_each(COMPUTED, ids, PropertyNames(properties=names))
    return {id: {name.removesuffix("-line"): value for name, value in (found[id] or {}).items()} for id in ids}


def _read(field: str, name: str, computed: Computed) -> Record:
    """The field for a measured property, or nothing if the field cannot hold it."""
    lifted = lift(((name, computed[name]),), Context()) if computed.get(name) else {}
    return {field: lifted[field]} if field in lifted else {}


def _can_share(records: Records, id: str, field: str, value: object) -> bool:
    """Whether a value means the same in a style. A custom property that a layer sets does not reach that far."""
    names = variables.names_in({field: value})
    local = (name for up in records.lineage(id) for name in records[up].get(_RAW, ()))
    return not names or (all(variables.variable_id(name) in records for name in names) and names.isdisjoint(local))


def _is_raw(node: Record, name: str) -> bool:
    return any(overlaps(name, each) for each in node.get(_RAW, ()))


async def values_shown(call: Call, sort: StyleSort, id: str) -> Record:
    """The values for a style that looks as a layer does, inherited ones too. Variables stay variables."""
    draft = call.draft
    computed = (await _computed(call, sort, [id]))[id]
    values: Record = {}
    for field, name in sort.parts.items():
        is_inherited = sort is TEXT and name != "text-decoration"
        for holder in draft.lineage(id)[:-1] if is_inherited else [id]:
            node = with_style_values(draft, draft[holder])
            is_relative = holder != id and name == "font-size" and "var(" not in str(node.get(field))
            if field in node and not (is_relative or _is_raw(node, name)) and _can_share(draft, id, field, node[field]):
                values[field] = node[field]
                break
            if field in node or _is_raw(node, name) or (sort.field not in node and is_styled_by_browser(node, name)):
                values |= {} if computed.get(name) in _DEFAULTS else _read(field, name, computed)
                break
    if sort is TEXT:
        for field in ("textStyle.fontSize", "textStyle.fontWeight"):
            values = _read(field, sort.parts[field], computed) | values
    return values


def _own_values(records: Records, sort: StyleSort, id: str, computed: Computed) -> Record:
    """What a layer sets itself, or has from its tag. What it inherits stays so, and follows its ancestors' states."""
    node = records[id]
    values = {}
    for field, name in sort.parts.items():
        if field in node and _can_share(records, id, field, node[field]):
            values[field] = node[field]
        elif field not in node and not _is_raw(node, name) and is_styled_by_browser(node, name):
            values |= _read(field, name, computed)
    return {field: value for field, value in values.items() if value != []}


async def extract_styles(call: Call, top: str, min_uses: int) -> list[ExtractedStyle]:
    """Give the layers of a subtree that share their values one style, and the style that has them if there is one."""
    ids = [id for id in editable_nodes(call.draft, top) if "component" not in call.draft[id]]
    return [row for sort in SORTS.values() for row in await _extract(call, sort, ids, min_uses)]


async def _extract(call: Call, sort: StyleSort, among: list[str], min_uses: int) -> list[ExtractedStyle]:
    draft = call.draft
    ids = [id for id in among if sort.field not in draft[id] and _may_have_style(sort, draft[id])]
    ids = [id for id in ids if sort is not TEXT or not _follows_changing_size(draft, id)]
    before = await _computed(call, sort, ids)
    values = {id: _own_values(draft, sort, id, before[id]) for id in ids}
    groups = defaultdict(list)
    for id in filter(values.get, ids):
        groups[values_key(values[id])].append(id)
    known = {values_key(style_fields(each)): each for each in shared_styles(draft, sort.kind)}
    styles = {}
    for key, members in sorted(groups.items(), key=lambda group: -len(group[1])):
        first = members[0]
        if key in known:
            styles[key] = known[key]
        elif len(members) >= min_uses:
            name = _free_name(draft, sort, [draft[id] for id in members], before[first])
            try:
                styles[key] = await write_style_fields(call, sort, name, values[first], "nodeId")
            except ToolError as error:
                draft.warnings.append(f"No style was made from {draft[first]['name']!r} ({first}). {error.problem}")
    edits = {
        id: {**dict.fromkeys(values[id]), sort.field: variables.reference_to(style)}
        for key, style in styles.items()
        for id in groups[key]
    }
    # A value can mean something else in a style than on its layer, so a layer that would change is left alone.
    with call.trial() as trial:
        write_detached(trial, edits)
        after = await _computed(call, sort, list(edits))
    write_detached(draft, {id: fields for id, fields in edits.items() if after[id] == before[id]})
    rows: list[ExtractedStyle] = []
    for key, style in styles.items():
        if uses := sum(after[id] == before[id] for id in groups[key]):
            rows.append({"kind": sort.kind, "name": style_name(style), "uses": uses, "created": key not in known})
        elif key not in known:
            draft.put(id_of(style), None)
    return rows


def _follows_changing_size(records: Records, id: str) -> bool:
    """Whether a browser sizes a text, as it does a heading, by a font size that changes with the width or a mode.

    A style would hold that size in pixels, and so fix it.
    """
    is_sized_by_browser = "textStyle.fontSize" not in records[id] and is_styled_by_browser(records[id], "font-size")
    return is_sized_by_browser and any(_has_changing_size(records[up]) for up in records.lineage(id)[1:-1])


def _has_changing_size(node: Record) -> bool:
    sizes = [value for name, value in declarations(node, "block") if overlaps("font-size", name)]
    is_varied = any(overlaps("font-size", name) for _, _, css in variants_of(node) for name, _ in css)
    return is_varied or any("var(" in framed(size, rem=False) for size in sizes)


def _may_have_style(sort: StyleSort, node: Record) -> bool:
    return node["type"] == "text" if sort is TEXT else not node.keys().isdisjoint(sort.parts)


def values_key(values: Record) -> bytes:
    """A key that is equal for equal values."""
    return orjson.dumps(values, option=orjson.OPT_SORT_KEYS)


def _free_name(records: Records, sort: StyleSort, members: list[Record], computed: Computed) -> str:
    """Make up a name from what a style's layers are, such as `Heading/32` or `Shadow/12`."""
    if sort is TEXT:
        size = float(computed.get("font-size", "").removesuffix("px") or _MIN_BODY_SIZE)
        [(tag, _)] = Counter(each.get("tag") for each in members).most_common(1)
        if tag in _HEADINGS or size >= _MIN_HEADING_SIZE:
            stem = f"Heading/{round(size)}"
        else:
            group = "Body" if size >= _MIN_BODY_SIZE else "Caption"
            stem = f"{group}/{round(size)}{_WEIGHT_NAMES.get(computed.get('font-weight', ''), '')}"
    else:
        shadows = members[0].get("style.shadows")
        blur = (
            shadows[0].get("blur", 0) if shadows else members[0].get("style.blur", members[0].get("style.backdropBlur"))
        )
        group = "Shadow" if shadows else "Blur"
        stem = f"{group}/{blur:g}" if isinstance(blur, int | float) else group
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(name for name in names if style_id(sort.kind, name) not in records)
