"""Makes instances of slide layouts, outside the document."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from html import escape

from centina_lab.core.components.names import hyphenated, tag_for
from centina_lab.core.components.values import find_slot
from centina_lab.core.model.props import props_of
from centina_lab.features.decks.theming import main_named
from centina_lab.features.importer.html import read_markup
from centina_lab.features.live.tree import GeneratedPart, parts_of
from centina_lab.plugins import Call

_OPTIONAL_PROPS = ("footer", "split", "size")
"""A layout that has been edited may do without these."""


@dataclass
class Instance:
    """An instance to make of one of the theme's components, with what fills its slots."""

    component: str
    props: Mapping[str, str]
    slots: Mapping[str, Sequence[GeneratedPart]] = field(default_factory=dict)


async def instances(call: Call, wanted: Sequence[Instance]) -> list[GeneratedPart]:
    """Give the layers of some instances. They are read as markup, which checks their props."""
    draft = call.draft
    mains = {name: main_named(draft, name) or "" for name in {each.component for each in wanted}}
    tags = []
    for each in wanted:
        main = draft[mains[each.component]]
        known = {prop["name"] for prop in props_of(main)}
        given = {name: value for name, value in each.props.items() if name in known or name not in _OPTIONAL_PROPS}
        attributes = "".join(f' {hyphenated(name)}="{escape(value)}"' for name, value in given.items())
        tags.append(f"<{tag_for(main['name'])}{attributes}></{tag_for(main['name'])}>")
    imported = await read_markup(call, "".join(tags), salt="slides")
    call.check()
    parts = parts_of(imported.nodes, ())
    for part, each in zip(parts, wanted, strict=True):
        for name, content in each.slots.items():
            for child in content:
                child.slot = find_slot(draft, mains[each.component], name, "theme")
            part.children += content
    return parts
