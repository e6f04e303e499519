"""What the hand-off and previews ask the headless browser. `widget/src/features/handoff/headless.ts` answers."""

from __future__ import annotations

from typing_extensions import TypedDict

from centina_lab.plugins import Query

SkeletonRow = tuple[str, str, str, dict[str, str], list[str]]
"""A node's id, parent, tag, attributes and classes."""


class SelectorSearch(TypedDict):
    """A CSS selector, and the nodes to try it on."""

    rows: list[SkeletonRow]
    selector: str


MATCH_NODES = Query[SelectorSearch, list[str]]("matchNodes")
"""The ids of the nodes that the selector matches."""


class Tailwind3Config(TypedDict):
    """The script that configures an app's Tailwind 3. It is parsed, and never run."""

    script: str


class Tailwind3Theme(TypedDict):
    """What a config comes to."""

    theme: dict[str, str]
    """As variables of version 4, without the colours of the usual palette."""
    prefix: str


TAILWIND_3_THEME = Query[Tailwind3Config, Tailwind3Theme]("tailwind3Theme")
