"""Where other features join in an import."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from centina_lab.core.model.hooks import Hook
from centina_lab.features.importer.cascade import Ask
from centina_lab.features.importer.dom import Element
from centina_lab.features.importer.sheets import Sheets
from centina_lab.plugins import Call, Record


@dataclass(frozen=True)
class NodeFinisher:
    """Completes the imported nodes of one type, once write_html has put them in the draft."""

    node_type: str
    finish: Callable[[Call, list[str]], Awaitable[None]]
    """Is given the ids of those nodes."""


node_finisher: Hook[NodeFinisher] = Hook()


@dataclass(frozen=True)
class ImportedPage:
    """The records that an HTML file became. They are not in the draft yet, and a hook may replace any of them."""

    call: Call
    name: str
    """The file's path from the root."""
    html: str
    nodes: dict[str, Record]
    elements: dict[str, Element]
    """The element that each node was made of. Bare text has none."""
    inline_styles: dict[Element, str]
    """The `style` attributes, which the elements have lost by now."""


page_imported: Hook[Callable[[ImportedPage], Awaitable[None]]] = Hook()


class MarkupReader:
    """Gives some markup a meaning beyond HTML's. It takes part in one import, at each of these steps in turn."""

    makes_pages = True
    """Whether a whole page becomes a frame. Otherwise only the content of its body counts."""

    def __init__(self, call: Call) -> None:
        self.call = call
        self.warnings: list[str] = []

    def rewrite(self, html: str) -> str:
        """Return the markup for the browser to parse."""
        return html

    async def prepare(self, elements: list[Element], sheets: Sheets) -> None:
        """Change the elements and the sheets before the cascade."""

    def asking(self, elements: list[Element], sheets: Sheets, ask: Ask) -> Ask:
        """Return what answers the cascade's questions. It may add to `elements` before it answers."""
        return ask

    def flattened(self, root: Element) -> None:
        """Change the styled elements of a page that had several trees, once those have become one."""

    async def restructure(self, elements: list[Element]) -> None:
        """Change the elements, which have their styles by now, before they become nodes."""

    def finish(self, records: dict[str, Record]) -> dict[str, Record]:
        """Return the final records, parents first."""
        return records


markup_reader: Hook[Callable[[Call], MarkupReader]] = Hook()
"""Makes the reader of each import that brings none of its own. The first one is used."""
