"""A running page as data. The page itself wrote it, so nothing in it is trusted.

`widget/src/features/running_apps/snapshot/format.ts` describes each field.
"""

from __future__ import annotations

import re
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator
from pydantic.alias_generators import to_camel

from centina_lab.core.model.limits import MAX_COORDINATE, MAX_DEPTH
from centina_lab.plugins import MessageType, ToolError

MAX_ELEMENTS = 50_000
MAX_SNAPSHOT_BYTES = 96 * 1024 * 1024
"""Of its JSON, and again of its files."""
MAX_CSS_CHARACTERS = 16_000_000
_MAX_LEVELS = MAX_DEPTH - 16
"""Flattening adds a few levels."""
_HALF_CHARACTER = re.compile(r"(\\\\)|\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)", re.IGNORECASE)

TOO_LARGE = MessageType(
    "page-too-large",
    agent="The page is too large to capture: it has more than {limit}.",
    fix="Capture a part of it with selector.",
    person="The page is too large to capture: it has more than {limit}. Capture a part of it.",
)
NOT_A_SNAPSHOT = MessageType(
    "snapshot-damaged",
    agent="What the page gave is not a snapshot: {problem}.",
    fix="Its scripts may have changed the browser's own functions. Try again, or import its HTML.",
    person="The copy of the page is damaged or cut short. Take it again.",
)
ELEMENT_LIMIT = f"{MAX_ELEMENTS:,} elements"
DEPTH_LIMIT = f"{_MAX_LEVELS} levels of nesting"
SIZE_LIMIT = f"{MAX_SNAPSHOT_BYTES >> 20} MB of text, pictures and fonts"

Index = Annotated[int, Field(ge=0)]
Length = Annotated[float, Field(ge=-10 * MAX_COORDINATE, le=10 * MAX_COORDINATE)]
Size = Annotated[float, Field(ge=0, le=100_000)]
Facts = dict[str, Any]
LeftOut = Literal["picture", "frame", "font", "scroll", "mixed", "password"]


class _Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, val_json_bytes="base64", ser_json_bytes="base64")


class Row(_Part):
    """An element."""

    tag: Annotated[str, Field(min_length=1, max_length=200)]
    attrs: dict[str, str]
    children: list[Index | str]
    ns: Literal["svg", "math"] | None = None
    states: list[str] = Field(default_factory=list)
    css: str = ""
    inherited: str = ""
    picture: str | None = None
    scroll: tuple[Length, Length] | None = None
    unseen: bool = False
    facts: Facts = Field(default_factory=dict)


class TreeRow(_Part):
    """A document or a shadow root."""

    kind: Literal["page", "shadow", "frame"]
    host: int
    children: list[Index | str]
    sheets: list[Index]
    base: str
    quirks: bool = False
    window: tuple[Size, Size, Size] = (0, 0, 16)


class Sheet(_Part):
    """A style sheet."""

    text: str
    base: str
    media: str = ""
    facts: Facts = Field(default_factory=dict)


class Snapshot(_Part):
    """A page's trees, style sheets and files."""

    version: Literal[1]
    url: str
    title: str
    width: Annotated[Size, Field(ge=1)]
    height: Annotated[Size, Field(ge=1)]
    dark: bool
    elements: list[Row]
    trees: Annotated[list[TreeRow], Field(min_length=1)]
    sheets: list[Sheet]
    imports: dict[str, Sheet]
    files: dict[str, bytes]
    target: Index | None = None
    target_height: tuple[Length, bool] = (0, False)
    left_out: list[tuple[LeftOut, str]]
    unreachable: set[str] = Field(default_factory=set)
    """The files that the host has failed to fetch, so the canvas could not load them either."""
    facts: Facts = Field(default_factory=dict)

    @model_validator(mode="after")
    def _is_a_forest(self) -> Self:
        """Each element has one place, after its parent or its host, so no walk can loop."""
        count = len(self.elements)
        parents = [(index, row.children) for index, row in enumerate(self.elements)]
        parents += [(tree.host, tree.children) for tree in self.trees]
        edges = [(parent, child) for parent, children in parents for child in children if isinstance(child, int)]
        if sorted(child for _, child in edges) != list(range(count)) or any(parent >= child for parent, child in edges):
            raise ValueError("its elements do not form a tree")
        page, *others = self.trees
        hosts = {tree.host for tree in others if tree.kind != "page" and 0 <= tree.host < count}
        if page.kind != "page" or page.children != [0] or page.host != -1 or len(hosts) != len(others):
            raise ValueError("its shadow roots and frames do not each have a host")
        if any(tree.kind == "frame" and list(map(type, tree.children)) != [int] for tree in others):
            raise ValueError("a frame does not have one root")
        if (
            any(sheet >= len(self.sheets) for tree in self.trees for sheet in tree.sheets)
            or (self.target or 0) >= count
        ):
            raise ValueError("it refers to something that it lacks")
        return self

    def check_limits(self) -> None:
        """Refuse a snapshot that is past a limit."""
        if len(self.elements) > MAX_ELEMENTS:
            raise too_large(ELEMENT_LIMIT)
        if sum(map(len, self.files.values())) > MAX_SNAPSHOT_BYTES:
            raise too_large(SIZE_LIMIT)
        if sum(len(sheet.text) for sheet in (*self.sheets, *self.imports.values())) > MAX_CSS_CHARACTERS:
            raise too_large(f"{MAX_CSS_CHARACTERS:,} characters of CSS")
        hosted = {tree.host: tree.children for tree in self.trees}
        depths = [0] * len(self.elements)
        for index, row in enumerate(self.elements):
            for child in (*row.children, *hosted.get(index, ())):
                if isinstance(child, int):
                    depths[child] = depths[index] + 1
        if max(depths) > _MAX_LEVELS:
            raise too_large(DEPTH_LIMIT)


def too_large(limit: str) -> ToolError:
    """Return the refusal of a page that is past a limit."""
    return ToolError(TOO_LARGE(limit=limit), path="url")


def parse_snapshot(text: str) -> Snapshot:
    """Read a snapshot's JSON, and refuse it if it is damaged or past a limit."""
    if len(text) > MAX_SNAPSHOT_BYTES:
        raise too_large(SIZE_LIMIT)
    if "\\ud" in text:
        # A script that cuts a text short can leave half of an emoji.
        text = _HALF_CHARACTER.sub(lambda escape: "\ufffd" if escape[2] else escape[0], text)
    try:
        snapshot = Snapshot.model_validate_json(text)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        place = ".".join(map(str, first["loc"]))[:100]
        problem = first["msg"].removeprefix("Value error, ") + (f" at {place}" if place else "")
        raise ToolError(NOT_A_SNAPSHOT(problem=problem)) from None
    snapshot.check_limits()
    return snapshot
