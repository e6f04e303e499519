"""The tool that gives the bookmarklet."""

from __future__ import annotations

from functools import cache
from typing import NotRequired
from urllib.parse import quote

from pydantic import Field
from typing_extensions import TypedDict

from centina_lab.core.render.site import STATIC
from centina_lab.features.running_apps.consent import is_person
from centina_lab.plugins import Args, Call, Effect, tool

NAME = "Copy to Centina"
_STEPS = (
    f"Drag “{NAME}” to your browser’s bookmarks bar.",
    "Click that bookmark on any page, and copy the page or pick an element.",
    "Paste on the canvas.",
)
_WHERE = "“Copy from your browser…” in the editor's palette, canvas.bookmarklet() in a cell, or `centina bookmarklet`."
_UNESCAPED = "!$&'()*+,/:;=@[]^`{|}"
"""A browser stores these as they are. Escaping them too would make the link longer than a bookmark may be."""


class GetBookmarklet(Args):
    link: bool | None = Field(None, description="Include the link, of some 60,000 characters. Default: not for agents.")


class Bookmarklet(TypedDict):
    """The bookmarklet, and how to use it."""

    name: str
    where: str
    """Where the person finds the link."""
    steps: list[str]
    link: NotRequired[str]
    """The bookmark's address. It is the whole program, and holds no address or token."""


@tool("handoff", Effect.READ, needs_document=False)
async def get_bookmarklet(call: Call, args: GetBookmarklet) -> Bookmarklet:
    """The bookmarklet with which the person copies a page behind a sign-in from their own browser to the canvas."""
    reply: Bookmarklet = {"name": NAME, "where": _WHERE, "steps": list(_STEPS)}
    wants_link = is_person(call) if args.link is None else args.link
    if wants_link:
        reply["link"] = _link()
    return reply


@cache
def _link() -> str:
    program = (STATIC / "bookmarklet.js").read_text(encoding="utf-8").strip()
    return f"javascript:{quote(program, safe=_UNESCAPED)}"
