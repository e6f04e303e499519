"""Sets paragraphs in one text body so that each baseline lies where the canvas has it.

Single spacing is 1.2 ems in every font, and a line's extra room lies above it. CSS puts half of that room below.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

from centina_lab.features.display_list.model import Area
from centina_lab.features.powerpoint.convert.blocks import Block
from centina_lab.features.powerpoint.geometry import around, corners, rounded_path
from centina_lab.features.powerpoint.model import Align, Anchor, Freeform, Paragraph, Preset, Shape, TextBody

SINGLE_SPACING = 1.2
_DESCENT = 0.2
_TIGHT_ASCENT = 0.8
"""The share of a line that lies above its baseline, when spacing is less than single."""
_NEAR = 1.5
_MAX_GAP = 4
"""In ems. Paragraphs that lie further apart are not one text."""
_SAFETY = 0.015
"""How much wider or narrower another program may set the same words."""
_LOOSENESS = 0.25
_CORNER_INSET = 1 - math.sqrt(0.5)


@dataclass
class Stack:
    """Paragraphs, and the rectangle that PowerPoint needs to set them in."""

    paragraphs: list[Paragraph]
    wraps: bool
    left: float
    right: float
    top: float
    bottom: float
    is_wrapped: bool
    """Whether any line depends on wrapping."""


def stack_of(blocks: list[Block], edges: tuple[float, float] | None = None, centres: bool = False) -> Stack | None:
    """Return paragraphs as one text between two edges, or `None` if they do not lie as the paragraphs of one would.

    One block without `edges` always makes a stack. With `centres`, a lone line that fills the width is centred.
    """
    if any(block.matrix != blocks[0].matrix for block in blocks):
        return None
    reach = [edge for block in blocks for edge in (block.left, block.right)]
    reach += [block.bullet_edge for block in blocks if block.bullet]
    left, right = edges or (min(reach), max(reach))
    is_one_line = len(blocks) == 1 and len(blocks[0].lines) == 1
    paragraphs: list[Paragraph] = []
    top = bottom = 0.0
    for block in blocks:
        paragraph = _paragraph(block, left, right, prefers_centre=is_one_line and centres)
        if paragraph is None:
            return None
        # With single spacing, programs agree best on where a line lies.
        paragraph.spacing = 1 if is_one_line else _spacing(block.pitch, block.size)
        first, last = block.lines[0], block.lines[-1]
        if not paragraphs:
            top = first.baseline - _ascent(paragraph.spacing, first.size)
        else:
            room = first.baseline - bottom
            if first is last and room < _ascent(paragraph.spacing, first.size):
                paragraph.spacing = max(_spacing(room + _DESCENT * first.size, first.size), min(paragraph.spacing, 0.9))
            gap = room - _ascent(paragraph.spacing, first.size)
            if not -_NEAR <= gap <= _MAX_GAP * max(each.size for each in blocks):
                return None
            paragraph.before = gap if gap > 0.5 else 0
        bottom = last.baseline + paragraph.spacing * SINGLE_SPACING * last.size - _ascent(paragraph.spacing, last.size)
        paragraphs.append(paragraph)
    stack = Stack(paragraphs, True, left, right, top, bottom, any(block.is_wrapped for block in blocks))
    return stack if _fit_width(stack, blocks) else None


def _spacing(pitch: float, size: float) -> float:
    return max(round(pitch / (SINGLE_SPACING * size), 2), 0.01)


def _ascent(spacing: float, size: float) -> float:
    height = spacing * SINGLE_SPACING * size
    return height - _DESCENT * size if spacing >= 1 else height * _TIGHT_ASCENT


def _paragraph(block: Block, left: float, right: float, prefers_centre: bool) -> Paragraph | None:
    """Choose the alignment and the margin that put a block's lines in their place between two edges."""
    rtl = block.item["rtl"]
    start: Align = "right" if rtl else "left"
    end: Align = "left" if rtl else "right"
    first = block.lines[0]
    align = block.item["align"]
    paragraph = Paragraph(block.runs, align, rtl, 1, level=block.level, bullet=block.bullet)

    def from_start(x: float) -> float:
        return right - x if rtl else x - left

    is_centred = all(abs(line.left + line.right - left - right) < 2 * _NEAR for line in block.lines)
    is_at_end = all(abs(line.left - left if rtl else right - line.right) < _NEAR for line in block.lines)
    first_start = from_start(first.right if rtl else first.left)
    if len(block.lines) == 1 and not block.bullet:
        if is_centred and (align == "center" or prefers_centre or first_start > _NEAR):
            return replace(paragraph, align="center")
        if is_at_end and (align == end or first_start > _NEAR):
            return replace(paragraph, align=end)
        paragraph.align = align if align == "justify" else start
        paragraph.margin = max(first_start, 0)
        return paragraph if first_start > -_NEAR else None
    if align in ("center", end):
        is_own_width = abs(block.left - left) < _NEAR and abs(block.right - right) < _NEAR
        return paragraph if is_own_width or (is_centred if align == "center" else is_at_end) else None
    paragraph.margin = from_start(block.right if rtl else block.left)
    indent = (from_start(block.bullet_edge) if block.bullet else first_start) - paragraph.margin
    paragraph.indent = indent if abs(indent) > _NEAR else 0
    if min(paragraph.margin, paragraph.margin + indent) < -_NEAR:
        return None
    paragraph.margin = max(paragraph.margin, -paragraph.indent, 0)
    return paragraph


def _fit_width(stack: Stack, blocks: list[Block]) -> bool:
    """Give a stack a width at which its lines break as they did, with some safety. Return whether there is one."""
    width = stack.right - stack.left
    least, most = 0.0, math.inf
    for block, paragraph in zip(blocks, stack.paragraphs, strict=True):
        lengths = [line.right - line.left for line in block.lines]
        lengths[0] += 0 if block.bullet else paragraph.indent
        least = max(least, paragraph.margin + max(lengths))
        most = min(most, paragraph.margin + block.too_wide)
    safety = _SAFETY * least + 0.5
    wrapped = [paragraph for block, paragraph in zip(blocks, stack.paragraphs, strict=True) if block.is_wrapped]
    if not wrapped:
        stack.wraps = least + safety < width and all(block.item["wraps"] for block in blocks)
        return True
    if most < least - safety and len(blocks) > 1:
        return False
    if wrapped[0].align == "justify":
        fitted = least + 0.5
    elif least + safety > most - safety:
        fitted = max((least + most) / 2, least + 1)
    else:
        fitted = min(max(width, least + safety), most - safety)
    if abs(fitted - width) > 2 * safety and len({paragraph.align for paragraph in stack.paragraphs}) > 1:
        return False
    side = ("right" if wrapped[0].rtl else "left") if wrapped[0].align == "justify" else wrapped[0].align
    stack.left -= (fitted - width) * {"left": 0, "center": 0.5, "right": 1}[side]
    stack.right = stack.left + fitted
    return True


def text_box(layer: int, blocks: list[Block], stack: Stack) -> Shape:
    """Return a shape that is nothing but a text."""
    rect = stack.left, stack.top, stack.right - stack.left, stack.bottom - stack.top
    shape = Shape(layer, rect, blocks[0].matrix, body=TextBody(stack.paragraphs, stack.wraps))
    if any(span.get("upright") for line in blocks[0].lines for span in line.spans):
        shape.matrix = blocks[0].leaf.setting.matrix
        shape.rect = around(corner * 1j for corner in corners(rect))
        shape.body = TextBody(stack.paragraphs, stack.wraps, is_vertical=True)
    return shape


def loosen(shape: Shape, frame_width: float) -> None:
    """Widen a text box that its one line fills, within the frame. Some programs wrap every placeholder."""
    assert shape.body
    x, y, width, height = shape.rect
    extra = _LOOSENESS * width + height
    align = shape.body.paragraphs[0].align
    before, after = max(min(extra, x), 0), max(min(extra, frame_width - x - width), 0)
    if align == "center":
        before = after = min(before, after)
    else:
        before, after = (before, 0) if align == "right" else (0, after)
    shape.rect = x - before, y, width + before + after, height


def body_within(rect: Area, stack: Stack, anchor: Anchor | None = None) -> TextBody | None:
    """Return the body that puts a stack in its place within a rectangle, if there is one."""
    x, y, width, height = rect
    top, bottom = stack.top - y, y + height - stack.bottom
    left, right = stack.left - x, x + width - stack.right
    size = stack.paragraphs[0].runs[0].style["size"]
    if anchor is None:
        anchor = "middle" if abs(top - bottom) < max(size / 3, 3) else "top"
    if min(top, bottom) < 0:
        anchor = "top" if top >= 0 and anchor == "top" else "middle"
    if anchor == "middle":
        top, bottom = max(top - bottom, 0), max(bottom - top, 0)
    elif anchor == "top":
        bottom = max(min(top, bottom) - 1, 0)
    else:
        top = 0
    aligns = {paragraph.align for paragraph in stack.paragraphs}
    if not stack.wraps and aligns == {"center"}:
        left, right = max(left - right, 0), max(right - left, 0)
    elif not stack.wraps and len(aligns) == 1:
        left, right = (left, max(right, 0)) if aligns == {"left"} else (max(left, 0), right)
    if min(left, right) < -_NEAR - _SAFETY * width or top + bottom > height:
        return None
    return TextBody(stack.paragraphs, stack.wraps, (top, max(right, 0), bottom, max(left, 0)), anchor)


def put_into(shape: Shape, stack: Stack) -> bool:
    """Make a stack the text of a shape. Return whether it fits."""
    x, y, width, height = shape.rect
    across = above = below = 0.0
    # A round shape keeps its text away from the curves.
    if isinstance(shape.outline, Preset) and shape.outline.name == "ellipse":
        across, above, below = (side / 2 * _CORNER_INSET for side in (width, height, height))
    elif isinstance(shape.outline, Preset) and shape.outline.handles:
        radii = [share * min(width, height) * _CORNER_INSET for _, share in shape.outline.handles]
        across, above, below = max(radii), radii[0], radii[-1]
    room = x + across, y + above, width - 2 * across, height - above - below
    shape.body = body_within(room, stack)
    if shape.body is None and not stack.is_wrapped:
        shape.body = body_within(room, replace(stack, wraps=False))
    if shape.body is None and across and (body := body_within(shape.rect, stack)):
        top, bottom = ((across / _CORNER_INSET, each / _CORNER_INSET) for each in (above, below))
        if isinstance(shape.outline, Preset) and len(shape.outline.handles) > 1:
            top, bottom = (top[1], top[1]), (bottom[1], bottom[1])
        shape.outline = Freeform([rounded_path({"rect": shape.rect, "radii": (top, top, bottom, bottom)})])
        shape.body = body
    return shape.body is not None
