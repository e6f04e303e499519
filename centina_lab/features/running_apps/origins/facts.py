"""What the page says of its elements. `widget/src/features/running_apps/origins/facts.ts` describes each field."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic.alias_generators import to_camel


class _Facts(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, defer_build=True)


class Place(_Facts):
    """Where a tag is written, in its framework's terms."""

    kind: Literal["script", "svelte", "vue"]
    file: str
    tags: list[str]
    line: int = 0
    column: int = 0
    may_be_stale: bool = False
    parent: int | None = None
    instance: int = 0
    is_component: bool = False
    attrs: dict[str, str] = {}
    text: str | None = None


class Made(_Facts):
    """What a framework knows of an element."""

    at: int | None = None
    component: str | None = None
    used_at: int | None = None
    top_of: int | None = None
    in_library: bool = False
    is_library_top: bool = False
    key: str | None = None


class Found(_Facts):
    """A place in the project's own terms."""

    source: str = ""
    """`file:line`, or only the file."""
    tag: str = ""
    """The tag as it is written there."""


class ElementFacts(_Facts):
    """The facts of one row."""

    made: Made = Made()
    parsed: int | None = None
    """Its index among the elements that the parser made."""


class PageFacts(_Facts):
    """The facts of the first row, which are about the whole page."""

    places: list[Place] = []
    parsed_tags: list[tuple[str, str | None, str | None]] = []
    found: dict[int, Found] = {}
    """By the index of a place. This and the rest are added while the page is still open."""
    found_parsed: dict[int, str] = {}
    folder: str = ""
    """The whole path of the project's folder."""
    theme_sheets: list[str] = []
    """The app's style sheets that have a Tailwind `@theme`."""
    tailwind_config: str = ""


class SheetFacts(_Facts):
    """The facts of one style sheet."""

    vite_id: str = ""
    href: str = ""
    in_page: bool = False
    rule_sources: dict[str, str] = {}
    """By `line:column` of a rule in the sheet as it was served."""
    file: str = ""
    """The file that has the sheet as it was served, in `line_count` lines after the first `lines_before`."""
    lines_before: int = 0
    line_count: int = 0

    def source_at(self, line: int, column: int) -> str | None:
        """Return `file:line` for the rule at a position."""
        if source := self.rule_sources.get(f"{line}:{column}"):
            return source
        return f"{self.file}:{self.lines_before + line}" if 0 < line <= self.line_count else None


Model = TypeVar("Model", bound=_Facts)


def read_facts(model: type[Model], facts: Mapping[str, Any] | None) -> Model:
    """Read some facts. A page can say anything, and what has the wrong shape only means that its source is unknown."""
    try:
        return model.model_validate(facts or {})
    except ValidationError:
        return model()
