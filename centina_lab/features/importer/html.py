"""Turns markup into records, without changing the document's nodes."""

from __future__ import annotations

import asyncio
import re
from itertools import islice
from pathlib import Path
from typing import Literal

from centina_lab.core.markup.mapping import DEFAULT_WINDOW
from centina_lab.core.markup.scaffold import PART
from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.limits import MAX_NODES
from centina_lab.core.workspace.call import Call
from centina_lab.features.assets.tailwind import compile_tailwind
from centina_lab.features.importer.conversion import HOLDER, Imported, Parsed, RootProperties, convert
from centina_lab.features.importer.dom import Element, elements_from
from centina_lab.features.importer.drawings import is_svg_file
from centina_lab.features.importer.hooks import ImportedPage, MarkupReader, markup_reader, page_imported
from centina_lab.features.importer.lines import note_sources
from centina_lab.features.importer.losses import Loss, Losses
from centina_lab.features.importer.queries import PARSE_MARKUP, MarkupSource
from centina_lab.features.importer.sheets import Scope, Sheets
from centina_lab.features.importer.sources import Sources, absolute
from centina_lab.features.importer.tailwind3 import (
    compile_version_3,
    is_for_version_3,
)
from centina_lab.features.importer.trees import Forest, declared_forest
from centina_lab.features.importer.utilities import NOT_COMPILED, UNDEFINED_UTILITIES, undefined_utilities

__all__ = ["HOLDER", "Imported", "TailwindChoice", "read_markup"]

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_WHOLE_PAGE = re.compile(r"<(?:!doctype\s+html|html|head|body)[\s>]", re.IGNORECASE)
_FIRST_TAG = re.compile(r"<(?!style|link|meta)([a-zA-Z]+)")
_TAG_OR_RAW_TEXT = re.compile(r"<(script|style|textarea|template)\b.*?(?:</\1|\Z)|<[a-z]", re.IGNORECASE | re.DOTALL)
_UNREADABLE = re.compile(r"\w{0,20}\ufffd\w{0,20}")
_PAGE_SUFFIXES = (".html", ".htm", ".xhtml")
_TABLE_CONTEXTS = {
    **dict.fromkeys(("td", "th"), "<table><tbody><tr"),
    **dict.fromkeys(("thead", "tbody", "tfoot", "caption", "colgroup"), "<table"),
    "tr": "<table><tbody",
    "col": "<table><colgroup",
}


TailwindChoice = bool | Literal["auto", "v3"]


async def read_markup(
    call: Call,
    html: str,
    *,
    salt: str,
    width: float | None = None,
    height: float | None = None,
    tailwind: TailwindChoice | None = None,
    file: Path | None = None,
    in_drawing: bool = False,
    root_properties: RootProperties = "keep",
    reader: MarkupReader | None = None,
) -> Imported:
    """Turn markup into records.

    The same markup and `salt` give the same field values; element ids that paint refers to depend on the salt.

    Definitions, and assets from beside `file`, are added to the draft. The custom properties of a page's root stay its
    own, become variables (`lift`), or give way to the variables that have their names (`bind`). With no choice of
    `tailwind`, only markup that says it is for Tailwind 3 is compiled.
    """
    losses = Losses()
    reader = reader or next(iter(markup_reader), MarkupReader)(call)
    html = reader.rewrite(html)
    window = (width or DEFAULT_WINDOW[0], height or DEFAULT_WINDOW[1])
    bare = _COMMENT.sub("", html)
    if "\ufffd" in bare:
        for word in _UNREADABLE.findall(bare):
            losses.add(Loss.ENCODING, word)
    is_svg = is_svg_file(bare)
    whole = bool(width or height or (_WHOLE_PAGE.search(bare) and not is_svg))
    source: MarkupSource = {"html": html if whole or is_svg else _in_context(html, bare, in_drawing), "xml": is_svg}
    limited: MarkupSource = {**source, "most": MAX_NODES, "shadows": reader.makes_pages}
    rows = None if _has_too_many_tags(bare) else await call.ask(PARSE_MARKUP, limited)
    if rows is None:
        problem = f"The markup has more than {MAX_NODES:,} elements, which is the most that a document holds."
        raise ToolError(problem, fix="Import a part of it.", path="html")
    elements = elements_from(rows)
    del rows
    whole = whole and reader.makes_pages
    if file:
        await asyncio.to_thread(note_sources, elements, html)
    forest = declared_forest(elements) if reader.makes_pages else None
    in_page = forest.trees[0].members() if forest else elements
    title = next((" ".join(each.text().split()) for each in in_page if each.tag == "title" and not each.svg), "")

    sources = Sources(call, file, losses)
    sheets = Sheets(sources.sheet, losses)
    says_version_3 = is_for_version_3(in_page, by_directive=whole or tailwind is not True)
    if tailwind == "v3" or (tailwind is not False and says_version_3):
        version, notes = await _gather_for_version_3(call, in_page, sheets, sources, tailwind)
    else:
        version, notes = await _gather_for_version_4(call, html, in_page, sheets, sources, tailwind)
    if forest:
        await _gather_shadow_sheets(forest, sheets, sources)
    parsed = Parsed(
        elements=elements,
        source=forest or source,
        sheets=sheets,
        sources=sources,
        window=window,
        whole=whole,
        title=title or (file.stem if file else ""),
        asked_size=(width, height),
        bundled_fonts=is_svg or not whole,
        tailwind=version,
        has_scaffold=PART in html,
        has_variables=f'{PART}="variables"' in html,
    )
    inline_styles = {each: each.attrs["style"] for each in elements if "style" in each.attrs}
    imported = await convert(call, parsed, reader, salt=salt, root_properties=root_properties)
    imported.warnings[:0] = notes
    if file:
        name = file.relative_to(call.workspace.root).as_posix()
        imported.nodes.update({id: {**imported.nodes[id], "sourceFile": name} for id in imported.roots})
        # An export is nobody's source: it is written again from the design.
        if file.suffix.lower() in _PAGE_SUFFIXES and not parsed.has_scaffold:
            for hook in page_imported:
                await hook(ImportedPage(call, name, html, imported.nodes, imported.elements, inline_styles))
    return imported


async def _gather_for_version_3(
    call: Call, elements: list[Element], sheets: Sheets, sources: Sources, tailwind: TailwindChoice | None
) -> tuple[int | None, list[str]]:
    """Add the markup's sheets and Tailwind 3's. Return the version if it compiled, and warnings."""
    try:
        compiled = await compile_version_3(call, elements, sources, sheets.losses)
    except ToolError as error:
        if tailwind in (True, "v3"):
            raise
        await _gather_sheets(elements, sheets, sources)
        return None, [NOT_COMPILED(problem=str(error.problem))]
    await _gather_sheets(compiled, sheets, sources)
    return 3, []


async def _gather_for_version_4(
    call: Call, html: str, elements: list[Element], sheets: Sheets, sources: Sources, tailwind: TailwindChoice | None
) -> tuple[int | None, list[str]]:
    """Add the markup's sheets, and Tailwind 4's if that is wanted. Return the version if it compiled, and warnings."""
    if tailwind is True:
        await sheets.add(await compile_tailwind(call, html), Scope())
    await _gather_sheets(elements, sheets, sources)
    if tailwind is True:
        return 4, []
    utilities = undefined_utilities(elements, sheets)
    if not utilities:
        return None, []
    if not tailwind:
        return None, [UNDEFINED_UTILITIES(classes=", ".join(utilities[:3]))]
    try:
        css = await compile_tailwind(call, html)
    except ToolError as error:
        return None, [NOT_COMPILED(problem=str(error.problem))]
    # All of it is in layers, so the markup's own rules win although they came first.
    await sheets.add(css, Scope())
    return 4, []


def _has_too_many_tags(bare: str) -> bool:
    """Count tags roughly, since millions of them would crash the browser before it could."""
    return bare.count("<") > MAX_NODES and any(islice(_TAG_OR_RAW_TEXT.finditer(bare), MAX_NODES, None))


def _in_context(html: str, bare: str, in_drawing: bool) -> str:
    """Put rows, cells and shapes inside a table or a drawing, since they are only parsed there."""
    first = _FIRST_TAG.search(bare)
    opening = "<svg" if in_drawing else _TABLE_CONTEXTS.get(first[1].lower() if first else "")
    return f"{opening} {HOLDER}>{html}" if opening else html


async def _gather_shadow_sheets(forest: Forest, sheets: Sheets, sources: Sources) -> None:
    """Add the sheets of the shadow roots. Those of a component are read once, however many instances it has."""
    groups: dict[str, tuple[list[Element], list[int]]] = {}
    for number, tree in enumerate(forest.trees[1:], 1):
        own = [each for each in tree.members() if each.tag in ("style", "link")]
        groups.setdefault(repr([(each.attrs, each.children) for each in own]), (own, []))[1].append(number)
    for own, numbers in groups.values():
        await _gather_sheets(own, sheets, sources, forest.add_group(numbers))
    forest.scope_definitions(sheets)


async def _gather_sheets(elements: list[Element], sheets: Sheets, sources: Sources, group: int = 0) -> None:
    for element in elements:
        attrs = element.attrs
        if element.tag == "base" and attrs.get("href", "").startswith(("http", "//")):
            sources.base = absolute("", attrs["href"])
        if element.tag not in ("style", "link") or attrs.get("type", "").lower() not in ("", "text/css"):
            continue
        scope = Scope(sources.base, group=group).under("media", attrs.get("media", "").strip())
        kinds = attrs.get("rel", "").lower().split()
        if element.tag == "style":
            await sheets.add(element.text(), scope)
        elif "stylesheet" in kinds and "alternate" not in kinds and "disabled" not in attrs and attrs.get("href"):
            await sheets.link(attrs["href"], scope)
