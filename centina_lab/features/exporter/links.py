"""What a main stores about the team's own component, which exported code imports in its place."""

from __future__ import annotations

from typing import NotRequired

from typing_extensions import TypedDict

from centina_lab.core.model.props import props_of
from centina_lab.features.exporter.code.model import Link
from centina_lab.features.exporter.code.names import function_name
from centina_lab.plugins import Record, RecordField, declare


class RenamedChoice(TypedDict):
    """The team's names for a choice and for its options."""

    name: NotRequired[str]
    options: dict[str, str]


class CodeLink(TypedDict):
    """Where the team's own component is, and what it calls things."""

    importFrom: str
    name: NotRequired[str]
    """The name of its export, or `default`."""
    props: NotRequired[dict[str, str | RenamedChoice]]
    """Their name for each of our props and slots. It is empty for one that is left out."""


LINK = "componentLink"
OWN_LINK = "componentOwnLink"
"""The link that a design gives to a main of a library. It wins over the library's, and outlasts an update."""

declare(RecordField(LINK, CodeLink), RecordField(OWN_LINK, CodeLink))


def stored_link(main: Record) -> CodeLink | None:
    """Return a main's link, as it was given."""
    link: CodeLink | None = main.get(OWN_LINK) or main.get(LINK)
    return link


def with_own_link(new: Record, old: Record | None) -> Record:
    """Return the new version of a library's node, with the link that this design gave to the old one."""
    return {**new, OWN_LINK: old[OWN_LINK]} if old and OWN_LINK in old and "componentKey" in new else new


def link_of(main: Record) -> Link | None:
    """Return a main's link, with what it leaves out filled in. It follows props and options that were renamed."""
    stored = stored_link(main)
    if not stored:
        return None
    usual = "default" if stored["importFrom"].endswith(".vue") else function_name(main["name"])
    link = Link(stored["importFrom"], stored.get("name", usual), {}, {})
    given = stored.get("props", {})
    link.props.update(
        {name: each.get("name", name) if isinstance(each, dict) else each for name, each in given.items()}
    )
    for prop in props_of(main):
        known = next((name for name in (prop["name"], *prop.get("formerNames", ())) if name in given), None)
        if known is None:
            continue
        link.props[prop["name"]] = link.props[known]
        if isinstance(choice := given[known], dict):
            now = prop.get("formerOptions", {})
            link.options[prop["name"]] = {now.get(ours, ours): theirs for ours, theirs in choice["options"].items()}
    return link
