"""Makes a real table from a table's grid and the paragraphs in its cells."""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

from centina_lab.features.display_list.model import BorderSide, TableCell, TableGrid
from centina_lab.features.powerpoint.convert.blocks import Block
from centina_lab.features.powerpoint.convert.layers import Layers
from centina_lab.features.powerpoint.convert.leaves import Leaf, Losses, Setting
from centina_lab.features.powerpoint.convert.shapes import is_whole
from centina_lab.features.powerpoint.convert.stacks import body_within, stack_of
from centina_lab.features.powerpoint.geometry import overlap
from centina_lab.features.powerpoint.model import Cell, Solid, Table, TextBody, faded

MAX_TABLE_SIDE = 1000
"""The most rows or columns that a table in PowerPoint has."""


class TableParts(NamedTuple):
    """A table, and what becomes of the items within it. The others lie on top of it."""

    table: Table
    replaced: list[Leaf]
    beneath: list[Leaf]
    """Boxes with paint that a cell cannot have, such as a gradient or a shadow."""


def table_parts(
    layer: int, leaves: list[Leaf], blocks: dict[Leaf, Block], layers: Layers, losses: Losses
) -> TableParts | None:
    """Return the table for a layer, given the items within it. PowerPoint cannot turn a table."""
    grid = layers[layer]["table"]
    setting = _shared_setting(leaves)
    rows = _shown_rows(grid, setting)
    if not setting.matrix.is_upright or not rows or len(grid["columns"]) < 2:
        return None
    if max(len(rows), len(grid["columns"]) - 1) > MAX_TABLE_SIDE:
        return None
    sources = {cell["layer"]: cell for cell in grid["cells"]}
    frame = {each for cell in sources for each in layers.lineage(cell) if layer in layers.lineage(each)}
    boxes = [leaf for leaf in leaves if leaf.item["kind"] == "box" and leaf.layer in frame]
    beneath = [leaf for leaf in boxes if _needs_own_shape(leaf, is_table=leaf.layer == layer)]
    fills = {leaf.layer: leaf for leaf in boxes if leaf.item.get("backgrounds")}
    kept = set(beneath)
    replaced = [leaf for leaf in boxes if leaf not in kept]

    painted = {leaf.layer for leaf in leaves if _encloses_words(leaf)} - frame
    within: dict[int, list[Block]] = defaultdict(list)
    for leaf in leaves:
        lineage = layers.lineage(leaf.layer)
        cell = next((each for each in lineage if each in sources), None)
        is_plain = leaf in blocks and not leaf.setting.in_drawing and layers.nearest(leaf.layer, "table") == layer
        if cell is not None and is_plain and painted.isdisjoint(lineage):
            within[cell].append(blocks[leaf])

    opacity = max(leaf.setting.opacity for leaf in leaves)
    cells = []
    for source in grid["cells"]:
        if source["row"] not in rows:
            continue
        words = [block for block in within[source["layer"]] if block.matrix == setting.matrix]
        body = _body(grid, source, words, layers)
        replaced += [block.leaf for block in words] if body else []
        topmost = next((fills[each] for each in layers.lineage(source["layer"]) if each in fills), None)
        has_fill = source["background"][3] and topmost not in kept
        fill = Solid(faded(source["background"], opacity)) if has_fill else None
        top, right, bottom, left = (_faded_side(side, opacity) for side in source["borders"])
        spans = min(source["rowSpan"], rows.stop - source["row"]), source["columnSpan"]
        cells.append(Cell(source["row"] - rows.start, source["column"], *spans, fill, (top, right, bottom, left), body))
    if len(rows) < len(grid["rows"]) - 1:
        losses.cut.append(layer)
    first_row = [cell for cell in grid["cells"] if cell["row"] == rows.start]
    has_header = bool(first_row) and sum(cell["header"] for cell in first_row) * 2 > len(first_row)
    edges = grid["rows"][rows.start : rows.stop + 1]
    return TableParts(Table(layer, setting.matrix, grid["columns"], edges, cells, has_header), replaced, beneath)


def _encloses_words(leaf: Leaf) -> bool:
    """Whether an item is a box such as a badge. Words that only have a rule over or under them stay in their cell."""
    box = leaf.item
    if box["kind"] != "box":
        return False
    return bool(box["backgrounds"] or box["shadows"] or any(side["width"] for side in box.get("borders", ())[1::2]))


def _shared_setting(leaves: list[Leaf]) -> Setting:
    """Return the setting of the first item, with only the clips that all share."""
    setting = leaves[0].setting
    clips = (clip for clip in setting.clips if all(clip in leaf.setting.clips for leaf in leaves))
    return setting._replace(clips=tuple(clips))


def _shown_rows(grid: TableGrid, setting: Setting) -> range:
    def shows(row: int) -> bool:
        middle = (grid["rows"][row] + grid["rows"][row + 1]) / 2
        line = grid["columns"][0], middle, grid["columns"][-1] - grid["columns"][0], 0.1
        return all(overlap(line, clip.bounds) for clip in (*setting.clips, *setting.edge))

    shown = list(filter(shows, range(len(grid["rows"]) - 1)))
    return range(shown[0], shown[-1] + 1) if shown else range(0)


def _needs_own_shape(leaf: Leaf, is_table: bool) -> bool:
    box = leaf.item
    assert box["kind"] == "box"
    if box["role"] != "box":
        return box["role"] == "outline"
    is_round = any(rx and ry for rx, ry in box["shape"].get("radii", ()))
    is_round = is_round or (bool(box["backgrounds"]) and not is_whole(leaf, box["shape"]))
    has_gradient = any(layer["paint"]["kind"] != "solid" for layer in box["backgrounds"])
    return bool(has_gradient or box["shadows"] or is_round or (is_table and "borders" in box))


def _faded_side(side: BorderSide, opacity: float) -> BorderSide:
    return {**side, "color": faded(side["color"], opacity)}


def _body(grid: TableGrid, cell: TableCell, blocks: list[Block], layers: Layers) -> TextBody | None:
    if not blocks:
        return None
    x, y = grid["columns"][cell["column"]], grid["rows"][cell["row"]]
    width = grid["columns"][cell["column"] + cell["columnSpan"]] - x
    height = grid["rows"][cell["row"] + cell["rowSpan"]] - y
    left, _, room, _ = layers[cell["layer"]]["content"]
    stack = stack_of(blocks, (left, left + room))
    if stack is None:
        return None
    if not stack.wraps:
        # A cell always wraps, so words that fill it get its padding too.
        aligns = {paragraph.align for paragraph in stack.paragraphs}
        spare = min(stack.left - x, x + width - stack.right)
        stack.left -= spare if aligns <= {"right"} or aligns <= {"center"} else 0
        stack.right += spare if aligns <= {"left"} or aligns <= {"center"} else 0
        stack.wraps = True
    return body_within((x, y, width, height), stack, cell["verticalAlign"])
