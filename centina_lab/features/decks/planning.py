"""Shares a topic's pieces out among slides, by their measured sizes."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from centina_lab.features.decks.pieces import Piece, shrink_factor

MIN_SCALE = 0.55
"""Smaller words could not be read from a seat."""
_SPARSE = 0.6
_SPARSE_SCALE = 1.2
"""Words that leave that much of a slide empty are set this much larger."""
_LONG_TABLE_SCALE = 0.75
_WIDE_TABLE_SCALE = 0.67
_MAX_QUOTE = 220
_MAX_SHARE_OF_QUOTE = 0.4
_MIN_SHARE_FOR_ROWS = 0.45
"""A table or a list starts on a slide only if it has this much of it."""


class Room(NamedTuple):
    """The size of a layout's slots under one title."""

    width: float
    height: float
    gap: float
    column: float
    """The width of the words beside a figure."""
    figure: float
    """The width of that figure."""


@dataclass
class Plan:
    """What one slide holds."""

    layout: str
    pieces: list[Piece] = field(default_factory=list)
    figure: Piece | None = None


def plan_slides(pieces: list[Piece], room: Room) -> list[Plan]:
    """Plan the slides of one topic. A figure has a slide to itself, with the words around it that fit beside it."""
    if len(pieces) == 1 and pieces[0].block.kind == "numbers":
        return [Plan("Numbers", pieces)]
    if len(pieces) == 1 and _is_short_quote(pieces[0], room):
        return [Plan("Quote", pieces)]
    plans: list[Plan] = []
    run: list[Piece] = []
    for piece in pieces:
        if not piece.block.is_figure:
            run.append(piece)
        elif run and _fits_beside(run, room):
            plans.append(Plan("Columns", run, piece))
            run = []
        else:
            plans += [*_flowed(run, room), Plan("Content", figure=piece)]
            run = []
    if run and plans and _fits_beside(plans[-1].pieces + run, room):
        return [*plans[:-1], Plan("Columns", plans[-1].pieces + run, plans[-1].figure)]
    return plans + _flowed(run, room) or [Plan("Content")]


def _is_short_quote(piece: Piece, room: Room) -> bool:
    is_short = len(piece.block.text) <= _MAX_QUOTE and piece.height() <= room.height * _MAX_SHARE_OF_QUOTE
    return piece.block.kind == "quote" and is_short


def _fits_beside(run: list[Piece], room: Room) -> bool:
    are_words = all(piece.block.kind not in ("table", "html") and "<pre" not in piece.block.html for piece in run)
    height = sum(piece.height(narrow=True) + room.gap for piece in run) - room.gap
    return are_words and height <= room.height and all(piece.width(narrow=True) <= room.column + 1 for piece in run)


def _flowed(run: list[Piece], room: Room) -> list[Plan]:
    """Fill slides from the top. A list or a table that fits no slide goes on over several."""
    plans: list[Plan] = []
    left = 0.0
    for whole in (part for piece in run for part in _narrowed(piece, room)):
        for piece in _parts(whole, left, room):
            if piece.height() > room.height:
                piece = replace(piece, scale=max(shrink_factor(piece, room.height), MIN_SCALE))
            if not plans or piece.height() > left or (piece.rows and piece.rows.start):
                plans.append(Plan("Content"))
                left = room.height
            plans[-1].pieces.append(piece)
            left -= piece.height() + room.gap
    if len(plans) == 1 and left > room.height * _SPARSE and all(map(_is_prose, run)):
        return [Plan("Content", [replace(piece, scale=_SPARSE_SCALE) for piece in run])]
    return plans


def _narrowed(piece: Piece, room: Room) -> list[Piece]:
    """Shrink what is too wide. A table that would get too small is divided between its columns."""
    if piece.width() <= room.width + 1:
        return [piece]
    scale = room.width / piece.width() * 0.98
    if scale >= MIN_SCALE or piece.block.kind != "table":
        return [replace(piece, scale=max(scale, MIN_SCALE))]
    parts = piece.divided_across(room.width * 0.98 / _WIDE_TABLE_SCALE)
    return [replace(part, scale=_WIDE_TABLE_SCALE if len(parts) > 1 else MIN_SCALE) for part in parts]


def _is_prose(piece: Piece) -> bool:
    """Whether a piece is words that wrap, with no formula or picture."""
    block = piece.block
    return block.kind == "text" and piece.scale == 1 and not (block.bundle or re.search("<(pre|svg|img)", block.html))


def _parts(piece: Piece, left: float, room: Room) -> list[Piece]:
    if piece.height() <= left:
        return [piece]
    has_room_to_start = left >= room.height * _MIN_SHARE_FOR_ROWS
    # A little smaller is better than a second slide for a row or two, or one for the sentence that introduces it.
    for height in (left, room.height) if has_room_to_start else (room.height,):
        if piece.block.kind == "table" and piece.scale == 1 and _LONG_TABLE_SCALE <= height / piece.height() < 1:
            return [replace(piece, scale=shrink_factor(piece, height))]
    if piece.height() <= room.height:
        return [piece]
    if piece.block.kind == "table":
        piece = replace(piece, scale=min(piece.scale, _LONG_TABLE_SCALE))
    return piece.divided(left, room.height) if has_room_to_start else piece.evenly_divided(room.height)
