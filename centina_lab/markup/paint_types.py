"""What the painter is sent."""

from __future__ import annotations

from typing import Literal, NotRequired

from typing_extensions import TypedDict


class PaintNode(TypedDict):
    """One node, ready to draw. It replaces whatever the view held under its id."""

    id: str
    parent: str
    """A node's id, or the page's."""
    order: str
    """Siblings sort by this, then by id, comparing code units."""
    type: Literal["box", "text", "image", "svg", "video", "instance"]
    name: str
    tag: str
    css: str
    attrs: NotRequired[dict[str, str]]
    text: NotRequired[str]
    mode: NotRequired[Literal["block", "flex", "grid", "absolute"]]
    free: NotRequired[bool]
    """Placed by x and y rather than by its parent's flow."""
    hidden: NotRequired[bool]
    locked: NotRequired[bool]


class PaintUpdate(TypedDict):
    """A step from what a view shows to what it should show."""

    reset: NotRequired[bool]
    """Forget everything first: this is a snapshot."""
    page: str
    put: list[PaintNode]
    drop: list[str]
    sheet: NotRequired[str]
    """The rules that belong to no node, such as font faces and keyframes, when they changed."""
