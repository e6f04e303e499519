"""The method of `Canvas` that shows the bookmarklet."""

from __future__ import annotations

from html import escape

from centina_lab.hosts.notebook.generated_tools import ToolMethods

_STYLE = "display:inline-block;padding:6px 12px;border-radius:6px;background:#2563eb;color:#fff;cursor:grab"


class BookmarkletLink(str):
    """The bookmarklet's address. A notebook shows it as a link to drag."""

    name: str
    steps: list[str]

    def __repr__(self) -> str:
        return f"<{self.name}: print it, and make a bookmark with that as its address>"

    def _repr_html_(self) -> str:
        link = f'<a href="{escape(self)}" style="{_STYLE}" onclick="return false">{escape(self.name)}</a>'
        steps = "".join(f"<li>{escape(step)}</li>" for step in self.steps)
        return f"<p>{link}</p><ol>{steps}</ol>"


class BookmarkletMethods(ToolMethods):
    """The part of `Canvas` that offers the bookmarklet."""

    def bookmarklet(self) -> BookmarkletLink:
        """Show the link to drag to the bookmarks bar. It copies a page that you are signed in to, to paste here."""
        reply = self._call_given("get_bookmarklet", link=True)
        link = BookmarkletLink(reply["link"])
        link.name, link.steps = reply["name"], reply["steps"]
        return link
