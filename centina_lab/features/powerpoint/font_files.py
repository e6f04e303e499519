"""Makes the font files that a presentation embeds: static TrueType, in the wrapper of Embedded OpenType.

The wrapper is version 2.2 of https://www.w3.org/submissions/EOT/, with no compression.
"""

from __future__ import annotations

import io
import re
import struct
from functools import lru_cache
from typing import Any, NamedTuple

import uharfbuzz as hb
from fontTools.ttLib import TTFont

_MAX_NAME_LENGTH = 31
"""Windows cuts the name of a family here."""
_MAX_BYTES = 30_000_000
_RESTRICTED_OR_READ_ONLY, _EDITABLE, _BITMAPS_ONLY = 0x0006, 0x0008, 0x0200
"""Bits of `fsType`. Leave to edit outweighs the first, but not the last."""
_ITALIC, _BOLD, _REGULAR = 0x01, 0x20, 0x40
_FAMILY, _STYLE, _UNIQUE, _FULL, _VERSION, _POSTSCRIPT = range(1, 7)
_OTHER_NAMES = (16, 17, 21, 22, 25)
_WINDOWS_ENGLISH = 3, 1, 0x409
_EOT_VERSION = 0x00020002
_EOT_MAGIC = 0x504C
_EMPTY_ROOT_CHECKSUM = 0x50475342
_DEFAULT_CHARSET = 1
_WESTERN_CODE_PAGE = 1252


class NotEmbeddable(Exception):
    """Raised for a font whose licence bits forbid editing with it, or whose file PowerPoint would not take."""


class FaceName(NamedTuple):
    """One of the four faces that a family has in PowerPoint."""

    family: str
    weight: int
    is_bold: bool
    is_italic: bool

    @property
    def style(self) -> str:
        """Its name within the family."""
        return f"{'Bold' if self.is_bold else ''} {'Italic' if self.is_italic else ''}".strip() or "Regular"


@lru_cache(maxsize=32)
def embeddable_font(files: tuple[bytes, ...], name: FaceName) -> bytes:
    """Return one embeddable font with all the glyphs of some TrueType files, at one weight."""
    from fontTools.merge import Merger  # It is slow to import.

    if len(name.family) > _MAX_NAME_LENGTH or sum(map(len, files)) > _MAX_BYTES:
        raise NotEmbeddable
    try:
        parts = [_static(data, name.weight) for data in files]
        font = parts[0] if len(parts) == 1 else Merger().merge([io.BytesIO(_saved(part)) for part in parts])
        _rename(font, name)
        return _wrapped(_saved(font))
    except Exception as error:  # fontTools meets an unusual file with errors of every kind.
        raise NotEmbeddable from error


def _static(data: bytes, weight: int) -> Any:
    font = _opened(data)
    rights = font["OS/2"].fsType
    if "glyf" not in font or rights & _BITMAPS_ONLY or (rights & _RESTRICTED_OR_READ_ONLY and not rights & _EDITABLE):
        raise NotEmbeddable
    if "fvar" in font:
        font = _opened(_instance(data, weight))
    for table in ("STAT", "DSIG"):
        if table in font:
            del font[table]
    return font


def _opened(data: bytes) -> Any:
    return TTFont(io.BytesIO(data), recalcBBoxes=False, recalcTimestamp=False)


def _instance(data: bytes, weight: int) -> bytes:
    """Return a variable font at one weight. HarfBuzz does in milliseconds what takes fontTools seconds."""
    face = hb.Face(data)
    request = hb.SubsetInput()
    request.keep_everything()
    request.flags |= hb.SubsetFlags.SET_OVERLAPS_FLAG
    for axis in face.axis_infos:
        wanted = weight if axis.tag == "wght" else axis.default_value
        request.pin_axis_location(face, axis.tag, min(max(wanted, axis.min_value), axis.max_value))
    return bytes(request.subset(face).blob.data)


def _rename(font: Any, name: FaceName) -> None:
    full = name.family if name.style == "Regular" else f"{name.family} {name.style}"
    postscript = re.sub(r"[^A-Za-z0-9-]", "", f"{name.family}-{name.style}")
    version = font["name"].getDebugName(_VERSION) or "Version 1.0"
    texts = {_FAMILY: name.family, _STYLE: name.style, _UNIQUE: f"{postscript};{version}", _FULL: full}
    texts |= {_VERSION: version, _POSTSCRIPT: postscript}
    for id in (*texts, *_OTHER_NAMES):
        font["name"].removeNames(nameID=id)
    for id, text in texts.items():
        font["name"].setName(text, id, *_WINDOWS_ENGLISH)
    metrics = font["OS/2"]
    selection = (_BOLD if name.is_bold else 0) | (_ITALIC if name.is_italic else 0) or _REGULAR
    metrics.fsSelection = metrics.fsSelection & ~(_ITALIC | _BOLD | _REGULAR) | selection
    # A lighter weight in the bold face would be made bolder still.
    metrics.usWeightClass = max(name.weight, 700) if name.is_bold else name.weight
    metrics.version = max(metrics.version, 1)
    metrics.recalcUnicodeRanges(font)
    metrics.recalcCodePageRanges(font)
    font["head"].macStyle = font["head"].macStyle & ~3 | name.is_bold | name.is_italic << 1


def _saved(font: Any) -> bytes:
    output = io.BytesIO()
    font.save(output)
    return output.getvalue()


def _wrapped(data: bytes) -> bytes:
    font = TTFont(io.BytesIO(data), lazy=True)
    metrics = font["OS/2"]
    panose: bytes = font.reader["OS/2"][32:42]
    header = struct.pack("<III", len(data), _EOT_VERSION, 0) + panose
    header += struct.pack("<BBI", _DEFAULT_CHARSET, metrics.fsSelection & _ITALIC, metrics.usWeightClass)
    header += struct.pack("<HH", metrics.fsType, _EOT_MAGIC)
    header += struct.pack("<4I", *(getattr(metrics, f"ulUnicodeRange{number}") for number in (1, 2, 3, 4)))
    header += struct.pack(
        "<III16x", metrics.ulCodePageRange1, metrics.ulCodePageRange2, font["head"].checkSumAdjustment
    )
    for id in (_FAMILY, _STYLE, _VERSION, _FULL):
        text = f"{font['name'].getDebugName(id)}\0".encode("utf-16-le")
        header += struct.pack("<2xH", len(text)) + text
    # There is no list of allowed sites, no signature and no font of private characters.
    header += struct.pack("<4xII12x", _EMPTY_ROOT_CHECKSUM, _WESTERN_CODE_PAGE)
    return struct.pack("<I", 4 + len(header) + len(data)) + header + data
