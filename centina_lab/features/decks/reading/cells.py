"""Reads a notebook's cells and their outputs as blocks."""

from __future__ import annotations

import base64
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from urllib.parse import unquote

from centina_lab.core.model.messages import name_some
from centina_lab.features.charts.formulas import lift_formulas
from centina_lab.features.decks.reading.blocks import Block, code_blocks
from centina_lab.features.decks.reading.markdown import front_matter, markdown_blocks
from centina_lab.features.decks.reading.notebook_file import Bundle, Cell, Output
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
_CANVAS = re.compile(r"Canvas\(.+\.centina.\)")
_ANSI = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_OVERWRITTEN = re.compile(r"^.*\r(?!$)", re.MULTILINE)
_OBJECT = re.compile(r"[\s(\[]*(?:array\(\[+)?(?:<[\w.]+[ :>]|Text\(|Node\()")
"""What `repr` gives for an axes or the like, when a cell happens to end with one."""
_SCRIPT = re.compile(r"<(script|style)\b.*?(?:</\1>|\Z)", re.IGNORECASE | re.DOTALL)
_SHOWS_SOMETHING = re.compile(r"<(?:img|svg|table)\b|(?:^|>)\s*[^<\s]", re.IGNORECASE)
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
            own = [] if cell.marks & _SKIPPED else await self._blocks_of(cell, origin)
            for index, block in enumerate(each for each in own if each.kind in ("heading", "break")):
                block.key = f"{cell.id}/{index}" if cell.id else ""
            for block in own:
                block.origin = origin
            blocks += own
        return blocks

    async def _blocks_of(self, cell: Cell, origin: str) -> list[Block]:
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
            for block in self._output_blocks(output, origin):
                block.is_output = True
                blocks.append(block)
        return blocks

    async def _markdown(self, text: str, attachments: dict[str, Bundle]) -> list[Block]:
        def address(given: str) -> str:
            name = given.removeprefix("attachment:")
            bundle = attachments.get(name) or attachments.get(unquote(name)) or {}
            return next((f"data:{type};base64,{data}" for type, data in bundle.items()), given)

        lifted = await lift_formulas(self._call, text)
        self._warnings += lifted.warnings
        return list(markdown_blocks(lifted, address))

    def _output_blocks(self, output: Output, origin: str) -> Iterator[Block]:
        data = output.data
        html = str(data.get("text/html", ""))
        text = str(data.get("text/plain", ""))
        visible = _SCRIPT.sub("", html)
        if output.output_type == "error":
            self._left_out["errors"].append(f"{output.ename} in {origin}")
        elif output.output_type == "stream":
            yield from code_blocks(_as_shown(output.text)) if output.name == "stdout" else ()
        elif any(type.startswith(_LOADERS) for type in data) or "bk-notebook-logo" in html or _CANVAS.match(text):
            return
        elif _WIDGET in data:
            self._left_out["widgets, which a notebook does not save"].append(origin)
        elif any(type.startswith(_CHART_TYPES) for type in data) or "vegaEmbed" in html:
            yield Block("chart", picture_in(data), bundle=data)
        elif _SHOWS_SOMETHING.search(visible):
            yield _html_block(html, visible)
        elif picture := picture_in(data):
            yield Block("picture", picture)
        elif "text/latex" in data:
            yield Block("text", bundle={"text/latex": data["text/latex"]}, text=text)
        elif "<iframe" in html or ("<script" in html and "<div" in visible):
            self._left_out["outputs that a script draws"].append(origin)
        elif not html and not _OBJECT.match(text):
            yield from code_blocks(_as_shown(text))


def picture_in(data: Bundle) -> str:
    """The best picture of an output as a `data:` address, or nothing."""
    type = next((each for each in _PICTURES if isinstance(data.get(each), str)), None)
    if type is None:
        return ""
    encoded = base64.b64encode(data[type].encode(errors="replace")).decode() if "svg" in type else data[type]
    return f"data:{type};base64,{''.join(encoded.split())}"


def _html_block(html: str, visible: str) -> Block:
    """A data frame takes the theme's look in place of its own style sheet. A Styler keeps its colours."""
    if not _PLAIN_TABLE.search(visible):
        return Block("html", html)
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
