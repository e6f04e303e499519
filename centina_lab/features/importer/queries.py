"""What the importer asks the headless browser. `widget/src/features/importer/headless.ts` answers."""

from __future__ import annotations

from typing import NotRequired

from typing_extensions import TypedDict

from centina_lab.plugins import Query


class MarkupSource(TypedDict):
    """Markup for the browser to parse."""

    html: str
    xml: bool
    """Read it as an SVG file if it is well formed, since only XML knows entities and prefixes."""
    most: NotRequired[int]
    """The largest number of elements to accept."""
    shadows: NotRequired[bool]
    """Give each `<template shadowrootmode>` its content as children."""


ElementRow = tuple[str, dict[str, str], list[int | str], int]
"""An element's tag, attributes and children, and 1 if it is in an SVG. A child is text, or the index of a row."""

PARSE_MARKUP = Query[MarkupSource, list[ElementRow] | None]("parseMarkup")
"""Every element in document order, or `None` if there are too many."""


class TreeRow(TypedDict):
    """A document, or the shadow root of the element with the index `host`."""

    host: int | None
    children: list[int | str]
    quirks: bool


class ForestRows(TypedDict):
    """A page with its shadow roots and frames, for the browser to build node by node."""

    elements: list[ElementRow]
    trees: list[TreeRow]
    groups: list[list[int]]
    """Sets of trees, by their indices."""


class CssQuestions(TypedDict):
    """The selectors, `@supports` conditions and declarations of some style sheets."""

    source: NotRequired[MarkupSource]
    """The markup to try the selectors on."""
    forest: NotRequired[ForestRows]
    """The trees to try them on, in place of markup."""
    selectors: list[str]
    groups: NotRequired[list[int]]
    """For each selector, the group of the forest's trees in which it applies."""
    conditions: list[str]
    declarations: list[tuple[str, str]]


class CssAnswers(TypedDict):
    """What the browser makes of each selector, condition and declaration."""

    selectors: list[list[int] | None]
    """The indices of the elements that each matches, or `None` if it is not valid."""
    conditions: list[bool]
    declarations: list[bool]


MATCH_MARKUP = Query[CssQuestions, CssAnswers]("matchMarkup")


class Tailwind3Source(TypedDict):
    """What a page gives Tailwind 3."""

    classes: list[str]
    css: str
    """The sheet with the directives."""
    scripts: list[str]
    """The scripts that may hold the config. They are parsed, and never run."""
    plugins: list[str]


class Tailwind3Sheet(TypedDict):
    """The style sheet that Tailwind 3 made, or else why it could not."""

    css: str
    skipped: list[str]
    """The parts of the config that are not data."""
    error: NotRequired[str]


TAILWIND_3 = Query[Tailwind3Source, Tailwind3Sheet]("tailwind3")
