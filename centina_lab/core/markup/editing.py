"""Answers the editing tools' questions about the mapping. Each `check_*` returns a problem, or `None`."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from centina_lab.core.markup import allowlist, mapping, typed_css
from centina_lab.core.markup.conditions import is_condition, is_state
from centina_lab.core.markup.css_text import dashed, is_contained, split
from centina_lab.core.markup.element_ids import copy_fixups as copy_fixups
from centina_lab.core.markup.field_css import CSS, WRITERS
from centina_lab.core.markup.longhands import longhands, overlaps
from centina_lab.core.markup.shorthands import GLOBAL_KEYWORDS, expand
from centina_lab.core.model.messages import MessageType
from centina_lab.core.model.records import Record
from centina_lab.core.model.scene import Scene
from centina_lab.core.model.values import brief

_FLOWS = ("row", "column", "grid", "block")


BAD_ATTRIBUTE_ADDRESS = MessageType(
    "bad-attribute-address",
    agent="{value} is not allowed as the {name} of <{tag}>. Use an http(s) address or an asset:<id>.",
    person="{value} is not allowed as the {name} of <{tag}>. Use an address that starts with http:// or https://.",
)
STYLE_ATTRIBUTE = MessageType(
    "style-attribute",
    agent="The attribute {name!r} is not kept. Set styles with update_styles.",
    person="The attribute “{name}” is not kept. Add CSS under Other styles instead.",
)
BAD_CSS_ADDRESS = MessageType(
    "bad-css-address",
    agent="{value} has an address that is not allowed. Use http(s), data: or asset:<id>.",
    person="{value} has an address that is not allowed. Use one that starts with http:// or https://.",
)
EMPTY_VARIANT = MessageType(
    "empty-variant",
    agent="A variant needs `on`, such as ':hover', or `when`, such as '(max-width: 600px)'.",
    person="Give it a State, such as :hover, or a Breakpoint, such as (max-width: 600px).",
)


def is_free(scene: Scene, id: str) -> bool:
    """Return whether `x` and `y` place the node."""
    records = scene.records
    return mapping.is_free_in(records[id], mapping.flow_of(records[records.parent(id)]))


def field_for_css(name: str) -> str | None:
    """Return the typed field that stands for a CSS property, which may be spelt in camelCase."""
    name = dashed(name)
    exact = (field for field, css in CSS.items() if name == css.property)
    plain = {field: css.property for field, css in CSS.items() if css.syntax != "shared-style"}
    partial = (field for field, whole in plain.items() if name != "all" and overlaps(name, whole))
    return next(exact, None) or next(partial, None)


def _properties_written(record: Record, field: str) -> set[str]:
    """Return the properties through which the record's value of `field` shows."""
    if field in record and field in WRITERS:
        writers = mapping.writers_of(record)
        return {name for name, _ in writers[field](record[field])}
    names = {CSS[field].property} if field in CSS else set()
    if field in ("layout.width", "layout.height") and field in record:
        names.update(name for flow in _FLOWS for name, _ in typed_css.size(field[7:], record[field], flow))
    if field == "layout.constraints" and field in record:
        sides = {"h": ("left", "right"), "v": ("top", "bottom")}
        names = {side for axis in sides if record[field].get(axis) for side in sides[axis]}
    return names


def hiding_declarations(record: Record, field: str) -> list[str]:
    """Return the keys of `rawCss` that would hide a typed field. `record` already holds the field's new value."""
    written = _properties_written(record, field)
    return [key for key in record.get("style.rawCss", ()) if any(overlaps(key, name) for name in written)]


def without_hiding(record: Record, fields: Iterable[str]) -> tuple[dict[str, str], list[str]]:
    """Return `rawCss` without what would hide `fields`, and the keys that went. The rest of a shorthand stays."""
    fields = list(fields)
    dropped = list(dict.fromkeys(key for field in fields for key in hiding_declarations(record, field)))
    written = {part for field in fields for name in _properties_written(record, field) for part in longhands(name)}
    kept: dict[str, str] = {}
    for key, value in record.get("style.rawCss", {}).items():
        staying = [(key, value)]
        if key in dropped:
            staying = [(name, text) for name, text in parts_of(key, value) if written.isdisjoint(longhands(name))]
        for name, text in staying:
            kept.pop(name, None)
            kept[name] = text
    return kept, dropped


def parts_of(name: str, value: str) -> list[tuple[str, str]]:
    """Split a shorthand into smaller declarations. There are none if it cannot be split."""
    if value in GLOBAL_KEYWORDS and name != "all":
        return [(longhand, value) for longhand in sorted(longhands(name))]
    return expand(name, value) or []


def plain_text(runs: Iterable[Mapping[str, Any]]) -> str:
    """Return the `text` that goes with `runs`."""
    return "".join(
        "\n" if run.get("tag") == "br" else run.get("text") or plain_text(run.get("runs") or ()) for run in runs
    )


def _nearest(word: str, words: Iterable[str]) -> str:
    return "".join(f" Did you mean {match!r}?" for match in difflib.get_close_matches(word, list(words), 1, 0.75))


def check_tag(tag: str) -> str | None:
    """Check that a tag is allowed."""
    if tag in allowlist.TAGS:
        return None
    return f"The tag {brief(tag)} is not allowed on the canvas.{_nearest(tag, allowlist.TAGS)}"


def check_attrs(tag: str, attrs: Mapping[str, str | None]) -> str | None:
    """Check that attributes are allowed on an element. A value of `None` removes one, and always is."""
    for name, value in attrs.items():
        if value is None or allowlist.allows_attribute(tag, name, value):
            continue
        if name in allowlist.URL_ATTRIBUTES:
            return BAD_ATTRIBUTE_ADDRESS(value=brief(value), name=name, tag=tag)
        if name in ("style", "class"):
            return STYLE_ATTRIBUTE(name=name)
        return f"The attribute {brief(name)} is not allowed on the canvas.{_nearest(name, allowlist.ATTRIBUTES)}"
    return None


def check_declaration(name: str, value: str) -> str | None:
    """Check that a declaration is allowed, and that its value is one value."""
    if allowlist.allows_declaration(name, value):
        return None
    if not allowlist.allows_property(name):
        return f"{brief(name)} is not a CSS property that may be used. Write it in lower case, with dashes."
    if re.search(r"!\s*important\s*$", value):
        return f"Leave !important out of {brief(value)}: raw CSS is applied last anyway."
    if not is_contained(value):
        return f"{brief(value)} is not one CSS value: it has a semicolon, brace, comment or unclosed bracket or quote."
    return BAD_CSS_ADDRESS(value=brief(value))


def check_field(field: str, value: Any) -> str | None:
    """Check the CSS that a typed field gives. Some fields take CSS text, which has to be one value too."""
    if value is None or field not in WRITERS:
        return None
    return _first(check_declaration(*declaration) for declaration in WRITERS[field](value))


def check_variant(variant: Mapping[str, Any]) -> str | None:
    """Check a variant's state, condition and CSS."""
    on = variant.get("on") or ""
    when = variant.get("when") or ""
    if not on and not when:
        return EMPTY_VARIANT()
    if not is_state(on) or (len(split(on)) > 1 and "&" not in on):
        return f"{brief(on)} is not a state. Write ':hover', '::before', or ':hover > &' for the parent's state."
    if when and not is_condition(when):
        return f"{brief(when)} is not a condition. Write '(max-width: 600px)' or '@container (min-width: 20em)'."
    return _first(check_declaration(name, value) for name, value in variant["css"].items())


def check_runs(runs: Iterable[Mapping[str, Any]]) -> str | None:
    """Check the tags, attributes and CSS of some runs, and of the runs inside them."""
    return _first(problem for run in runs for problem in _run_problems(run))


def _run_problems(run: Mapping[str, Any]) -> Iterator[str | None]:
    tag = run.get("tag") or "span"
    if tag not in allowlist.RUN_TAGS:
        yield f"{brief(tag)} is not an inline tag, such as 'b', 'a', 'br' or 'span'."
    if run.get("text") and run.get("runs"):
        yield "A run has `text` or `runs`, not both."
    yield check_attrs(tag, run.get("attrs") or {})
    yield from (check_declaration(name, value) for name, value in (run.get("css") or {}).items())
    yield from map(check_variant, run.get("variants") or ())
    yield check_runs(run.get("runs") or ())


def _first(problems: Iterable[str | None]) -> str | None:
    return next(filter(None, problems), None)
