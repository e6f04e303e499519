"""Turns blocks into layers in the look of the theme."""

from __future__ import annotations

import re
import unicodedata
from html import escape
from pathlib import Path
from typing import Any

from centina_lab.core.model.records import patched
from centina_lab.core.model.variables import variable_id
from centina_lab.features.assets.library import store_asset
from centina_lab.features.assets.resources import decode_data_uri
from centina_lab.features.charts.outputs import bundle_markup
from centina_lab.features.charts.theme import ChartTheme
from centina_lab.features.decks import theming
from centina_lab.features.decks.pieces import Piece
from centina_lab.features.decks.reading.blocks import Block
from centina_lab.features.decks.reading.raw_html import words_in
from centina_lab.features.decks.tables import tidy_table
from centina_lab.features.importer.html import read_markup
from centina_lab.features.importer.losses import Loss
from centina_lab.features.live.tree import GeneratedPart, parts_of, walk
from centina_lab.features.live.writing import as_one_frame
from centina_lab.plugins import Call, MessageType, ToolError

IN_CELL = MessageType("deck-block-warning", agent="In {origin}: {problem}", person="In {origin}: {problem}")

_CHART_TEXT_SCALE = 1.4
_SOURCE_FIELDS = ("source", "sourceFile", "inApp")
_BODY_FONT = "slide/body-font"
_NOT_WORTH_TELLING = (Loss.RAW, Loss.ATTRIBUTE)
_OWN_COLOURS = re.compile(r"""[\s;{"'](?:color|background(?:-color)?|bgcolor)\s*[:=]""", re.IGNORECASE)
_VARIABLE = re.compile(r"var\(--slide-(\w+)\)")
_PAPER = "padding: 0.4em; border-radius: 8px; background-color: #ffffff; color: #1a1a1a"
_GREAT_TABLE = ".gt_table { font-size: 22px !important; min-width: 70% }"
_NAMES = {"table": "Table", "html": "Output", "picture": "Figure", "chart": "Chart"}


class Content:
    """Makes the layers of one deck. `file` is the notebook, beside which its pictures are looked for."""

    def __init__(self, call: Call, file: Path | None) -> None:
        self._call = call
        self._file = file
        self.warnings: list[str] = []

    async def piece(self, block: Block) -> Piece:
        """Make a block's layers, unless it is a figure."""
        if block.is_figure:
            return Piece(block)
        html = block.html
        if block.bundle:
            html = await self._drawn(block) or f"<pre>{escape(block.text)}</pre>"
            html = f'<div layer-name="Formula" style="text-align: center; font-size: 1.2em">{html}</div>'
        top = await self.layers(block, html)
        for part in walk([top] if top and block.kind == "table" else []):
            if part.fields.get("tag") == "table":
                tidy_table(part)
        return Piece(block, top)

    async def figure(self, block: Block, width: float, height: float) -> GeneratedPart | None:
        """Make the layers of a chart or a picture that fill a size."""
        # It is drawn before it lies on its slide, and its words must be measured in the font that they will have.
        font = _BODY_FONT if variable_id(_BODY_FONT) in self._call.draft else None
        theme = ChartTheme(font=font, scale=_CHART_TEXT_SCALE)
        chart = await self._drawn(block, width=width, height=height, theme=theme) if block.kind == "chart" else None
        if chart or not block.html:
            return await self.layers(block, chart) if chart else None
        try:
            address = await self._stored(block.html)
        except ToolError as error:
            self._warn(block, error.problem)
            return None
        style = "display: block; flex: 1; min-height: 0; width: 100%; object-fit: contain"
        if block.is_output:
            # A saved plot is drawn for white paper.
            style += "; box-sizing: border-box; padding: 12px; border-radius: 8px; background-color: #ffffff"
        return await self.layers(block, f'<img src="{escape(address)}" alt="{escape(block.text)}" style="{style}">')

    async def layers(self, block: Block, html: str) -> GeneratedPart | None:
        """Import one block by itself, so that its style sheets and its stray tags reach no other."""
        sheets = theming.read("content.css") + (_GREAT_TABLE if "gt_table" in html else theming.read("table.css"))
        if block.kind in ("html", "table") and _OWN_COLOURS.search(html):
            # Its colours were chosen for white paper, and the theme may be or become dark.
            light = theming.settings_of(theming.DEFAULT_THEME)["variables"]
            sheets = _VARIABLE.sub(lambda found: light[f"slide/{found[1]}"], sheets)
            html = f'<div style="{_PAPER}">{html}</div>'
        elif block.kind in ("text", "quote") and _reads_leftwards(words_in(html)):
            html = re.sub(r"^<(p|ul|ol|blockquote)\b", r'<\1 dir="rtl"', html)
        imported = await read_markup(self._call, f"<style>{sheets}</style>{html}", salt=block.origin, file=self._file)
        self._call.check()
        for warning in imported.warnings:
            if not warning.startswith(_NOT_WORTH_TELLING):
                self._warn(block, warning)
        if not imported.roots:
            return None
        name = _NAMES.get(block.kind) or imported.nodes[imported.roots[0]]["name"]
        imported = as_one_frame(imported, name)
        # The lines of a block say nothing about the notebook's file.
        nodes = {id: patched(node, dict.fromkeys(_SOURCE_FIELDS)) for id, node in imported.nodes.items()}
        [top] = parts_of(nodes, imported.named)
        top.layer = None
        if block.kind != "picture":
            top.fields = patched(top.fields, {"layout.shrink": 0})
        return top

    async def _drawn(self, block: Block, **options: Any) -> str | None:
        try:
            markup = await bundle_markup(self._call, block.bundle, **options)
        except ToolError as error:
            self._warn(block, f"{error.problem} {error.fix}".strip())
            return None
        if markup is None:
            self._warn(block, "A chart could not be read from what the notebook has saved.")
            return None
        for warning in markup.warnings:
            self._warn(block, warning)
        return markup.html

    async def _stored(self, address: str) -> str:
        if not address.startswith("data:"):
            return address
        return await store_asset(self._call, decode_data_uri(address)[1], "The picture", ["image"])

    def _warn(self, block: Block, problem: str) -> None:
        self.warnings.append(IN_CELL(origin=block.origin, problem=getattr(problem, "for_person", problem)))


def _reads_leftwards(text: str) -> bool:
    """Whether a text's first letter is of a script such as Arabic or Hebrew."""
    directions = (unicodedata.bidirectional(each) for each in text)
    return next((each for each in directions if each in ("L", "R", "AL")), "L") != "L"
