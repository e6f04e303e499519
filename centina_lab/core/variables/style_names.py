"""Finds shared styles by name, and checks the names that callers give."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from centina_lab.core.model.document import Records
from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.messages import MessageType
from centina_lab.core.model.records import Record
from centina_lab.core.model.shared_styles import (
    SORTS,
    StyleKind,
    StyleSort,
    shared_styles,
    style_name,
    style_used,
    styles_named_in,
)
from centina_lab.core.model.values import brief, did_you_mean
from centina_lab.core.model.variables import alias_in
from centina_lab.core.workspace.call import Call
from centina_lab.core.workspace.hooks import field_check

_MAX_LISTED = 40

NO_SUCH_STYLE = MessageType(
    "no-such-style",
    agent="There is no {noun} {given}.",
    fix="{near}The {noun}s are: {known}. set_shared_styles adds one.",
    person="There is no {noun} {given} in this design. Its {noun}s are: {known}.",
)


def find_style(records: Records, name: str, kind: StyleKind | None, path: str) -> Record:
    """Find a style by its name. Without a `kind`, only one kind may have that name."""
    found = [style for sort in SORTS.values() if kind in (None, sort.kind) and (style := _named(records, sort, name))]
    if len(found) > 1:
        problem = f"A text style and an effect style are both called {brief(name)}."
        raise ToolError(problem, fix="Give `kind`.", path=path)
    if not found:
        raise ToolError(_no_such_style(records, kind, name), path=path)
    return found[0]


def check_styles_exist(call: Call, uses: Iterable[tuple[StyleSort, str]], path: str) -> None:
    """Refuse each reference to a style that the design lacks."""
    for sort, reference in dict.fromkeys((sort.kind, reference) for sort, reference in uses):
        if not _named(call.draft, SORTS[sort], reference):
            given = (alias_in(reference) or reference).removeprefix(f"--{SORTS[sort].shorthand}-")
            call.refuse(path, _no_such_style(call.draft, sort, given))


@field_check
async def _check_fields(call: Call, fields: Mapping[str, Any], path: str) -> None:
    check_styles_exist(call, styles_named_in(fields), path)


def _named(records: Records, sort: StyleSort, name: str) -> Record | None:
    style = style_used(records, sort.reference(name))
    return style if style and style["sharedStyle"] == sort.kind else None


def _no_such_style(records: Records, kind: StyleKind | None, given: str) -> str:
    names = [style_name(each) for each in shared_styles(records, kind)]
    known = ", ".join(map(repr, names[:_MAX_LISTED])) + (" and more" if len(names) > _MAX_LISTED else "")
    noun = f"{kind or 'shared'} style"
    return NO_SUCH_STYLE(noun=noun, given=brief(given), near=did_you_mean(given, names), known=known or "none")
