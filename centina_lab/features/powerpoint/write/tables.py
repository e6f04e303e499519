"""Writes a table. Every row has an element for every column, also where a merged cell covers it."""

from __future__ import annotations

from itertools import pairwise, product

from centina_lab.features.display_list.model import BorderSide
from centina_lab.features.powerpoint.convert.boxes import border_line
from centina_lab.features.powerpoint.model import Cell, Run, Table
from centina_lab.features.powerpoint.write.paint import MAX_LENGTH, Painter
from centina_lab.features.powerpoint.write.text import ANCHORS, TextWriter
from centina_lab.features.powerpoint.write.xml import Element, within, xml

_TABLE = "http://schemas.openxmlformats.org/drawingml/2006/table"
_SIDES = {"a:lnL": 3, "a:lnR": 1, "a:lnT": 0, "a:lnB": 2}
_EMPTY_TEXT_SHARE = 0.7
"""Of a row's height. A larger font in an empty cell would make the row taller."""


def table_graphic(table: Table, painter: Painter, scale: float) -> Element:
    """Return a table's grid and cells. `scale` is the length of a pixel."""
    widths, heights = ([end - start for start, end in pairwise(edges)] for edges in (table.columns, table.rows))
    grid = xml("a:tblGrid", *(xml("a:gridCol", w=within(width * scale, 1, MAX_LENGTH)) for width in widths))
    element = xml("a:tbl", xml("a:tblPr", firstRow=table.has_header or None), grid)
    owners = _owners(table.cells, len(heights), len(widths))
    writer = TextWriter(painter, scale)
    sample = next((cell.body.paragraphs[0].runs[0] for cell in reversed(table.cells) if cell.body), None)
    for row, height in enumerate(heights):
        cells = (_cell(owners.get((row, at)), row, at, writer, sample, height) for at in range(len(widths)))
        element.append(xml("a:tr", *cells, h=within(height * scale, 1, MAX_LENGTH)))
    return xml("a:graphic", xml("a:graphicData", element, uri=_TABLE))


def _owners(cells: list[Cell], rows: int, columns: int) -> dict[tuple[int, int], Cell]:
    """Return the cell that covers each place. HTML lets spans overlap, so a later one is narrowed."""
    owners: dict[tuple[int, int], Cell] = {}
    for cell in cells:
        cell.row_span = min(cell.row_span, rows - cell.row)
        reach = range(cell.column, min(cell.column + cell.column_span, columns))
        cell.column_span = next((at - cell.column for at in reach if (cell.row, at) in owners), len(reach))
        places = product(range(cell.row, cell.row + cell.row_span), reach[: cell.column_span])
        owners |= dict.fromkeys(places, cell)
    return owners


def _cell(cell: Cell | None, row: int, column: int, writer: TextWriter, sample: Run | None, height: float) -> Element:
    is_top = cell is not None and cell.row == row
    is_left = cell is not None and cell.column == column
    body = cell.body if cell and is_top and is_left else None
    paragraphs = list(writer.paragraphs(body)) if body else [_empty_paragraph(writer, sample, height)]
    top, right, bottom, left = (
        within(each * writer.scale, 0, MAX_LENGTH) for each in (body.insets if body else [0] * 4)
    )
    properties = xml(
        "a:tcPr",
        *(_border(cell.borders[side] if cell else None, tag, writer) for tag, side in _SIDES.items()),
        writer.painter.fill(cell.fill if cell else None),
        marL=left,
        marR=right,
        marT=top,
        marB=bottom,
        anchor=ANCHORS[body.anchor if body else "middle"],
    )
    return xml(
        "a:tc",
        xml("a:txBody", xml("a:bodyPr"), xml("a:lstStyle"), *paragraphs),
        properties,
        rowSpan=cell.row_span if cell and is_top and cell.row_span > 1 else None,
        gridSpan=cell.column_span if cell and is_left and cell.column_span > 1 else None,
        hMerge=1 if cell and not is_left else None,
        vMerge=1 if cell and not is_top else None,
    )


def _empty_paragraph(writer: TextWriter, sample: Run | None, height: float) -> Element:
    if sample is None:
        return xml("a:p", xml("a:endParaRPr", sz=100))
    size = min(sample.style["size"], height * _EMPTY_TEXT_SHARE)
    return xml("a:p", writer.run_properties(Run("", {**sample.style, "size": size}), "a:endParaRPr"))


def _border(side: BorderSide | None, tag: str, writer: TextWriter) -> Element:
    line = border_line(side, 1) if side and side["width"] and side["color"][3] else None
    return writer.painter.line(line, writer.scale, tag)
