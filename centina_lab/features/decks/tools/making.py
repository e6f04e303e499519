"""The tools that make a deck and give it a theme."""

from __future__ import annotations

import asyncio
import base64
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from pydantic import Field

from centina_lab.core.model.messages import name_some
from centina_lab.core.tools.nodes import Name
from centina_lab.core.tools.registry import LONG
from centina_lab.features.decks.outline import outline
from centina_lab.features.decks.reading.cells import LEFT_OUT, CellReader
from centina_lab.features.decks.reading.notebook_file import Cell, cells_of
from centina_lab.features.decks.theming import THEME_FIELD, Theme, Theming
from centina_lab.features.decks.tools.listing import SlideLayouts, describe_layouts
from centina_lab.features.decks.writing import DeckWriter, check_slide_count
from centina_lab.features.importer.sources import decoded, read_file
from centina_lab.features.live.memory import recall
from centina_lab.features.live.rerun import Outcome, RerunConflicts
from centina_lab.plugins import Args, Call, Draft, Effect, MessageType, ToolError, tool

_MARKDOWN = (".md", ".markdown")
_MAX_BLOCKS_A_SLIDE = 10

NOTHING_FOR_SLIDES = MessageType(
    "nothing-for-slides",
    agent="There is no Markdown and no output to make slides of.",
    fix="Run the notebook and save it, or add a Markdown cell.",
    person="There is no Markdown and no output to make slides of. Run the notebook and save it first.",
)


class MakeDeck(Args):
    """The arguments of `make_deck`."""

    path: Annotated[str | None, Field(description="An .ipynb or .md file. Agents may not read those.")] = None
    markdown: Annotated[str | None, Field(description="Instead of a file.")] = None
    data: Annotated[str | None, Field(description="The bytes of the file that `path` names, in base64.")] = None
    name: Annotated[Name | None, Field(description="Of the deck's page. Default: the file's, or Slides.")] = None
    theme: Annotated[Theme | None, Field(description="Default: the design's, or studio.")] = None
    code: Annotated[bool, Field(description="Also show the cells' code.")] = False


class MadeDeck(RerunConflicts):
    """The slides, in order, and their page."""

    ids: list[str]
    pageId: str
    warnings: list[str]


@tool("decks", Effect.WRITE, seconds=LONG, method_first="path", method_returns="nodes")
async def make_deck(call: Call, args: MakeDeck) -> MadeDeck:
    """Make slides from Markdown, or from a notebook's Markdown and saved outputs, on a page of their own. A heading or
    `---` starts a slide, a <!-- comment --> is a speaker note, and what is too long goes on over further slides. The
    same name again updates the deck, and keeps edits made since.
    """
    draft = call.draft
    cells, file = await _cells(call, args)
    name = args.name or (Path(args.path).stem[:200] if args.path else "Slides")
    reader = CellReader(call, shows_code=args.code)
    topics, empty = outline(await reader.read(cells), name)
    if not topics:
        raise ToolError(NOTHING_FOR_SLIDES())
    check_slide_count(max(len(topics), sum(len(topic.blocks) for topic in topics) // _MAX_BLOCKS_A_SLIDE))
    key = f"deck:{name}"
    page = _page_of_deck(draft, key, name)
    call.edits_page(page, "name")
    theming = Theming(call)
    # A theme that a person has chosen since stays, unless the caller has changed its own choice too.
    await theming.apply(args.theme if args.theme != draft[page].get(THEME_FIELD) else None)
    draft.update(page, {THEME_FIELD: args.theme})
    writer = DeckWriter(call, page, file)
    outcome = await writer.write(key, topics)
    outcome.conflicts += theming.conflicts
    warnings = [*theming.warnings, *reader.warnings, *writer.warnings]
    if empty:
        warnings.append(LEFT_OUT(what="headings with nothing to show", where=name_some(empty)))
    return {"ids": outcome.roots, "pageId": page, "warnings": warnings, **outcome.conflicts_json()}


async def _cells(call: Call, args: MakeDeck) -> tuple[list[Cell], Path | None]:
    """Return the cells to make slides of, and the file beside which their pictures lie."""
    if (args.markdown is None) == (args.path is None):
        raise ToolError("Give exactly one of path and markdown.", path="path")
    if args.path is None:
        cell = Cell(cell_type="markdown", source=(args.markdown or "").removeprefix("\ufeff"))
        return [cell], _place_of(call, "slides.md")
    file: Path | None
    if args.data is None:
        file = call.existing_file(args.path, (".ipynb", *_MARKDOWN))
        data = await read_file(file)
    else:
        file = _place_of(call, args.path)
        try:
            data = base64.b64decode(args.data, validate=True)
        except ValueError:
            raise ToolError("This is not base64.", fix="Pass Markdown as markdown.", path="data") from None
    if Path(args.path).suffix.lower() in _MARKDOWN:
        return [Cell(cell_type="markdown", source=decoded(data))], file
    return await asyncio.to_thread(cells_of, data, Path(args.path).name), file


def _place_of(call: Call, name: str) -> Path | None:
    """Where a file that was sent would lie. That only says where its pictures are looked for."""
    with suppress(ToolError):
        return call.path(name, None)
    return None


def _page_of_deck(draft: Draft, key: str, name: str) -> str:
    """The page that has the deck, or else an empty one with its name. A blank design's only page will do."""
    last = recall(draft, key)
    for part in last.roots if last else ():
        if part.id in draft:
            return draft.page_of(part.id)
    pages = draft.pages()
    empty = (id for id in pages if not draft.children(id) and (draft[id]["name"] == name or len(pages) == 1))
    page = next(empty, None)
    if page is None:
        page = draft.add_page(name)
    taken = {draft[id]["name"].casefold() for id in pages if id != page}
    names = (name, *(f"{name} {number}" for number in range(2, len(taken) + 2)))
    draft.update(page, {"name": next(each for each in names if each.casefold() not in taken)})
    return page


class SetSlideTheme(Args):
    """The arguments of `set_slide_theme`."""

    theme: Theme


class ThemedSlides(SlideLayouts, RerunConflicts):
    """The layouts that the design has now."""

    warnings: list[str]


@tool("decks", Effect.WRITE, seconds=LONG)
async def set_slide_theme(call: Call, args: SetSlideTheme) -> ThemedSlides:
    """Add the slide layouts, or give all slides another theme: studio (white and blue), paper (cream, serif) or night
    (dark). That replaces the variables slide/… and chart/1 to chart/6. Edits to slides and layouts stay.
    """
    theming = Theming(call)
    await theming.apply(args.theme)
    conflicts = Outcome(conflicts=theming.conflicts).conflicts_json()
    return {**describe_layouts(call.draft), "warnings": theming.warnings, **conflicts}
