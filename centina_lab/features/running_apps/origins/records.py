"""What a captured node knows of its place in the app's code."""

from __future__ import annotations

from typing import NotRequired

from typing_extensions import TypedDict

from centina_lab.core.markup.longhands import is_inherited, overlaps
from centina_lab.plugins import Record, RecordField, Records, declare, derived_fields

IN_APP = "inApp"
INLINE = "style attribute"
"""Stands for the selector of an element's inline style."""
MAX_TEXT = 300
"""How much of a path, a key or a selector is kept."""


class CssRule(TypedDict):
    """A rule that styles an element."""

    selector: str
    source: NotRequired[str]
    """Its file and line, if it is in the app's own files."""
    sets: list[str]
    """The properties that it decides for this element."""
    on: NotRequired[str]
    when: NotRequired[str]
    others: NotRequired[int]
    """How many other elements of the page it styles."""
    utility: NotRequired[str]
    """The Tailwind class that it stands for."""


class TailwindTheme(TypedDict):
    """The Tailwind of an app."""

    version: int
    theme: dict[str, str]
    """As variables of version 4. It has those that differ from that version's own, where `initial` takes some away."""
    prefix: NotRequired[str]


class Origin(TypedDict, total=False):
    """Where a captured element is in the app's code."""

    source: str
    """`file:line`, or only the file if the line is not certain."""
    component: str
    usedAt: str
    """The `file:line` that uses this instance of the component."""
    inLibrary: bool
    """A library draws it, and `source` is where the app uses that."""
    key: str
    """Its key in the framework."""
    tag: str
    """Its tag, if the node has another."""
    rules: list[CssRule]
    """The weakest comes first."""
    page: str
    """On the top node: the path of the page's address."""
    folder: str
    """On the top node: the folder that the paths start at, if it lies below the root."""
    tailwind: TailwindTheme


declare(RecordField(IN_APP, Origin))


@derived_fields
def _mirrors_of_code(records: Records, record: Record) -> tuple[str, ...]:
    """Nobody edits these on the canvas, so they follow the code even on a locked layer."""
    return (IN_APP, "source") if IN_APP in record else ()


def origin_of(record: Record) -> Origin:
    """Return what a node knows of its place in the code. It is empty for one that was not captured."""
    origin: Origin = record.get(IN_APP, {})
    return origin


def is_captured_top(record: Record) -> bool:
    """Return whether a node is the top of a capture."""
    return "page" in origin_of(record)


def use_of(record: Record, parent: Record) -> str | None:
    """Return the line that uses a node's component, if the node is the whole of it. That line decides its place."""
    origin = origin_of(record)
    is_whole = origin.get("component") == record["name"] != origin_of(parent).get("component")
    return origin.get("usedAt") if is_whole else None


def rule_behind(records: Records, id: str, name: str, on: str = "", when: str = "") -> tuple[str, CssRule] | None:
    """Return the strongest rule that sets a property, with its node: this one, or an ancestor that hands it down."""
    inherits = is_inherited(name) and not on and not when
    for each in records.lineage(id) if inherits else [id]:
        if rules := rules_setting(records[each], name, on, when):
            return each, rules[-1]
    return None


def rules_setting(record: Record, name: str, on: str = "", when: str = "") -> list[CssRule]:
    """Return the rules that decide a property of a node, or a part of one, in a state and under a condition."""
    rules = origin_of(record).get("rules", [])
    alike = (rule for rule in rules if (rule.get("on", ""), rule.get("when", "")) == (on, when))
    return [rule for rule in alike if any(overlaps(name, each) for each in rule["sets"])]
