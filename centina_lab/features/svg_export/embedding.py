"""Embeds the fonts of a file, each cut down to the letters that the file has."""

from __future__ import annotations

import io
from collections.abc import Iterable, Mapping
from itertools import groupby

import uharfbuzz as hb
from fontTools.ttLib import TTFont

from centina_lab.core.markup.css_text import block
from centina_lab.core.model.messages import MessageType, name_some
from centina_lab.features.display_list.font_files import Face
from centina_lab.features.svg_export.bitmaps import data_address
from centina_lab.features.svg_export.font_names import quoted_family
from centina_lab.features.svg_export.glyphs import opened

_PERMISSIONS = 0xF
_RESTRICTED = 0x2
_NO_SUBSETS_OR_OUTLINES = 0x300
_KEPT_DESCRIPTORS = ("font-stretch", "font-feature-settings", "font-variation-settings", "size-adjust")

NOT_EMBEDDED = MessageType(
    "font-not-embedded",
    agent="The font {names} is not embedded, because {reason}. Where it is not installed, another takes its place."
    " outlineText keeps the look.",
    person="The font {names} is not embedded, because {reason}. Where it is not installed, another takes its place."
    " Export it as SVG with outlined text to keep the look.",
)


def _obstacle(face: Face) -> str | None:
    if face.source is None:
        return "its file cannot be found"
    table = opened(face).reference_table("OS/2").data
    flags = int.from_bytes(table[8:10])
    return (
        "its licence forbids that" if flags & _PERMISSIONS == _RESTRICTED or flags & _NO_SUBSETS_OR_OUTLINES else None
    )


def _subset(face: Face, codes: Iterable[int]) -> bytes:
    request = hb.SubsetInput()
    request.unicode_set.update(hb.Set(codes))
    request.layout_feature_tag_set.clear()
    request.layout_feature_tag_set.invert()
    request.flags = hb.SubsetFlags.NOTDEF_OUTLINE
    font = TTFont(io.BytesIO(request.subset(opened(face)).blob.data), recalcTimestamp=False)
    font.flavor = "woff2"
    file = io.BytesIO()
    font.save(file)
    return file.getvalue()


def _ranges(codes: list[int]) -> str:
    runs = ([code for _, code in run] for _, run in groupby(enumerate(codes), lambda pair: pair[1] - pair[0]))
    return ",".join(f"U+{run[0]:X}" if len(run) == 1 else f"U+{run[0]:X}-{run[-1]:X}" for run in runs)


def _rule(face: Face, letters: set[str]) -> str:
    # Small capitals that a font lacks are made from its capitals.
    codes = sorted({ord(character) for letter in letters for character in letter + letter.upper()})
    lightest, boldest = face.weights
    descriptors = {
        "font-family": quoted_family(face.family),
        "font-weight": f"{lightest:g}" if lightest == boldest else f"{lightest:g} {boldest:g}",
        "font-style": "italic" if face.italic else "normal",
        **{name: face.descriptors[name] for name in _KEPT_DESCRIPTORS if name in face.descriptors},
        "unicode-range": _ranges(codes),
        "src": f"url({data_address('font/woff2', _subset(face, codes))})",
    }
    return f"@font-face{{{block(descriptors.items())}}}"


def font_rules(letters: Mapping[Face, set[str]]) -> tuple[str, list[str]]:
    """Return the `@font-face` rules for some letters, and warnings about the fonts that cannot be embedded."""
    rules = []
    left_out: dict[str, list[str]] = {}
    for face, own in letters.items():
        reason = _obstacle(face)
        if reason is None:
            try:
                rules.append(_rule(face, own))
                continue
            except RuntimeError:
                reason = "its file is damaged"
        left_out.setdefault(reason, []).append(face.family)
    return "".join(rules), [NOT_EMBEDDED(names=name_some(names), reason=reason) for reason, names in left_out.items()]
