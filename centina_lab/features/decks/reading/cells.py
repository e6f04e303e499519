"""Reads a notebook's cells and their outputs as blocks."""

from __future__ import annotations

import base64
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from html import unescape
from itertools import groupby
from urllib.parse import unquote

from centina_lab.core.model.messages import name_some
from centina_lab.features.charts.formulas import lift_formulas
from centina_lab.features.decks.reading.blocks import Block, code_blocks
from centina_lab.features.decks.reading.markdown import front_matter, markdown_blocks
from centina_lab.features.decks.reading.notebook_file import Bundle, Cell, Output
from centina_lab.features.decks.reading.raw_html import PLAYERS, is_player, shows_something, without_scripts
from centina_lab.features.decks.reading.titles import fitted
from centina_lab.plugins import Call, MessageType

LEFT_OUT = MessageType("deck-left-out", agent="Left out {what}: {where}.", person="Left out {what}: {where}.")
NOT_RUN = MessageType(
    "notebook-not-run",
    agent="The notebook has no saved outputs, so the deck has none. Run it and save it first.",
    person="The notebook has no saved outputs, so the deck has none. Run it and save it first.",
)

_SKIPPED = frozenset({"skip", "remove-cell", "hide-cell"})
_NO_OUTPUT = frozenset({"remove-output", "hide-output"})
_NO_INPUT = frozenset({"remove-input", "hide-input"})
_PICTURES = ("image/svg+xml", "image/png", "image/jpeg", "image/gif", "image/webp")
_CHART_TYPES = ("application/vnd.plotly.", "application/vnd.vega", "application/vnd.bokehjs_exec.")
_LOADERS = ("application/vnd.centina.", "application/vnd.bokehjs_load.")
_WIDGET = "application/vnd.jupyter.widget-view+json"
_RICH = '<pre style="white-space:pre;overflow-x:auto'
_CANVAS = re.compile(r"Canvas\(.+\.centina.\)")
_ANSI = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|\x08")
_OVERWRITTEN = re.compile(r"^.*\r(?!$)", re.MULTILINE)
_OBJECT = re.compile(
    r"[\s(\[]*(?:array\(\[+)?(?:<[\w.]+[ :>]|Text\(|Node\()|.*<(?:matplotlib\.|BarContainer )", re.DOTALL
)
"""What `repr` gives for an axes or the like, when a cell happens to end with one."""
_ATTACHED = re.compile(r"attachment:([^\"'<>]+)")
_POLARS_SHAPE = re.compile(r"<small>shape: [^<]*</small>")
_POLARS_TYPES = re.compile(r"<tr>(?:<td>[^<]*</td>)+</tr>(?=</thead>)")
_POLARS_QUOTES = re.compile(r"(?<=<td>)&quot;|&quot;(?=</td>)")
_MAX_PRINTED_LINES = 56
_KEPT_LINES = 6
_PLAIN_TABLE = re.compile(r'<table\b[^>]*(?:class="dataframe|id="T_)')


class CellReader:
    """Turns cells into blocks, and remembers what it has to leave out."""

    def __init__(self, call: Call, *, shows_code: bool) -> None:
        self._call = call
        self._shows_code = shows_code
        self._left_out: defaultdict[str, list[str]] = defaultdict(list)
        self._warnings: list[str] = []

    @property
    def warnings(self) -> list[str]:
        """What has been left out so far."""
        places = {what: name_some(dict.fromkeys(where), quotes="") for what, where in self._left_out.items()}
        return [*self._warnings, *(LEFT_OUT(what=what, where=where) for what, where in places.items())]

    async def read(self, cells: list[Cell]) -> list[Block]:
        """Give the blocks of all cells, in order."""
        code = [cell for cell in cells if cell.cell_type == "code" and cell.source.strip()]
        if code and not self._shows_code and not any(cell.outputs or cell.execution_count for cell in code):
            self._warnings.append(NOT_RUN())
        blocks: list[Block] = []
        if cells and cells[0].cell_type != "code":
            blocks, rest = front_matter(cells[0].source)
            cells = [cells[0].model_copy(update={"source": rest}), *cells[1:]]
        for number, cell in enumerate(cells, 1):
            origin = f"cell {number}" if len(cells) > 1 else "the Markdown"
            own = [] if cell.marks & _SKIPPED else await self._blocks_of(cell)
            if not own and cell.source.strip():
                own = [Block("omitted")]
            own = [part for block in own for part in (fitted(block) if block.kind == "heading" else [block])]
            for index, block in enumerate(each for each in own if each.kind in ("heading", "break")):
                block.key = f"{cell.id}/{index}" if cell.id else ""
            for block in own:
                block.origin = origin
                if block.kind == "omitted" and block.text:
                    self._left_out[block.text].append(f"{block.html} in {origin}" if block.html else origin)
            blocks += own
        return blocks

    async def _blocks_of(self, cell: Cell) -> list[Block]:
        if "notes" in cell.marks:
            printed = (output.text or output.data.get("text/plain", "") for output in cell.outputs)
            return [Block("notes", text="".join(map(str, printed)) if cell.cell_type == "code" else cell.source)]
        blocks = [Block("break")] if cell.marks & {"slide", "subslide"} else []
        if cell.cell_type == "markdown":
            return blocks + await self._markdown(cell.source, cell.attachments or {})
        if cell.cell_type != "code":
            return []
        if self._shows_code and not cell.marks & _NO_INPUT:
            blocks += code_blocks(cell.source)
        for output in () if cell.marks & _NO_OUTPUT else _gathered(cell.outputs):
            if "text/markdown" in output.data:
                blocks += await self._markdown(str(output.data["text/markdown"]), {})
                continue
            for block in _output_blocks(output):
                block.is_output = True
                blocks.append(block)
        return blocks

    async def _markdown(self, text: str, attachments: dict[str, Bundle]) -> list[Block]:
        def attached(found: re.Match[str]) -> str:
            name = unescape(found[1])
            bundle = attachments.get(name) or attachments.get(unquote(name)) or {}
            return next((f"data:{type};base64,{data}" for type, data in bundle.items()), found[0])

        lifted = await lift_formulas(self._call, text)
        self._warnings += lifted.warnings
        return [replace(block, html=_ATTACHED.sub(attached, block.html)) for block in markdown_blocks(lifted)]


def _output_blocks(output: Output) -> Iterator[Block]:
    data = output.data
    html = str(data.get("text/html", ""))
    text = str(data.get("text/plain", ""))
    if output.output_type == "error":
        yield Block("omitted", output.ename, "errors")
    elif output.output_type == "stream":
        yield from _printed_blocks(output.text) if output.name == "stdout" else ()
    elif any(type.startswith(_LOADERS) for type in data) or "bk-notebook-logo" in html or _CANVAS.match(text):
        return
    elif _WIDGET in data:
        yield Block("omitted", text="widgets, which a notebook does not save")
    elif any(type.startswith(_CHART_TYPES) for type in data) or "vegaEmbed" in html:
        yield Block("chart", picture_in(data), bundle=data)
    elif (html.startswith(_RICH) or "sk-top-container" in html) and text and not _OBJECT.match(text):
        # Rich's and scikit-learn's HTML says no more than their text, which takes the theme and can be divided.
        yield from _printed_blocks(text)
    elif shows_something(html) and not is_player(html):
        yield _html_block(html)
    elif picture := picture_in(data):
        yield Block("picture", picture)
    elif "text/latex" in data:
        yield Block("text", bundle={"text/latex": data["text/latex"]}, text=text)
    elif is_player(html):
        yield Block("omitted", text=PLAYERS)
    elif "<script" in html and "<div" in without_scripts(html):
        yield Block("omitted", text="outputs that a script draws")
    elif not html and not _OBJECT.match(text):
        yield from _printed_blocks(text)


def _printed_blocks(text: str) -> Iterator[Block]:
    """Of a long log, only the start and the end."""
    lines = _as_shown(text).strip("\n").split("\n")
    if len(lines) > _MAX_PRINTED_LINES:
        lines[_KEPT_LINES:-_KEPT_LINES] = [f"… {len(lines) - 2 * _KEPT_LINES:,} more lines"]
        yield Block("omitted", text=f"the middle of printed text of over {_MAX_PRINTED_LINES} lines")
    yield from code_blocks("\n".join(lines))


def picture_in(data: Bundle) -> str:
    """The best picture of an output as a `data:` address, or nothing."""
    type = next((each for each in _PICTURES if isinstance(data.get(each), str)), None)
    if type is None:
        return ""
    encoded = base64.b64encode(data[type].encode(errors="replace")).decode() if "svg" in type else data[type]
    return f"data:{type};base64,{''.join(encoded.split())}"


def _html_block(html: str) -> Block:
    """A data frame takes the theme's look in place of its own style sheet. A Styler keeps its colours."""
    visible = without_scripts(html)
    if not _PLAIN_TABLE.search(visible):
        return Block("html", html)
    if _POLARS_SHAPE.search(visible):
        visible = _POLARS_QUOTES.sub("", _POLARS_TYPES.sub("", visible))
        # Its shape is worth saying only where rows or columns are left out.
        visible = visible if "&hellip;" in visible else _POLARS_SHAPE.sub("", visible)
    return Block("table", html if 'id="T_' in visible else visible)


def _gathered(outputs: list[Output]) -> list[Output]:
    """Join the parts of a stream, as a notebook shows them."""
    gathered: list[Output] = []
    for stream, group in groupby(outputs, key=lambda output: output.output_type == "stream" and output.name):
        parts = list(group)
        gathered += [parts[0].model_copy(update={"text": "".join(each.text for each in parts)})] if stream else parts
    return gathered


def _as_shown(text: str) -> str:
    """Text for a terminal, without its colours and what a progress bar has written over."""
    return _OVERWRITTEN.sub("", _ANSI.sub("", text).replace("\r\n", "\n")).replace("\r", "")
