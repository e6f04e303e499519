"""Writes a node as one piece of HTML, with inline styles."""

from __future__ import annotations

import re

from centina_lab.core.markup.bundled_fonts import Face, faces_for
from centina_lab.core.markup.css_text import unquoted
from centina_lab.core.markup.scaffold import PART
from centina_lab.core.model.records import Record
from centina_lab.features.exporter import html, styles
from centina_lab.features.exporter.framing import Piece


def bundled_fonts(piece: Piece) -> list[Record]:
    """Return the bundled faces that the piece's text needs, as font records."""
    elements = list(piece.top.walk())
    values = {value for each in elements for _, value in (*each.declarations(), *each.attrs.items())}
    css = " ".join([*values, *piece.variable_rules, *(f"<{each.tag}>" for each in elements)])
    own = {each["family"] for each in piece.definitions if each["kind"] == "font"}
    # Generated text, such as the numbers of a list, is in no node.
    records = map(_font_record, faces_for(css, f"{piece.top.text()}{css}0"))
    return [record for record in records if record["family"] not in own]


def _font_record(face: Face) -> Record:
    return {"kind": "font", "family": unquoted(face["font-family"]), "css": face, "bundled": True}


def support_and_own(piece: Piece) -> tuple[list[str], list[str]]:
    """Return the rules that an import leaves out again, and those of the design's own fonts and keyframes."""
    bundled = [styles.definition(each) for each in piece.definitions if "bundled" in each]
    own = [styles.definition(each) for each in piece.definitions if "bundled" not in each]
    return [*piece.scaffold_rules, *bundled], own


def html_of(piece: Piece) -> str:
    """Write a piece as HTML. This changes the piece."""
    rules, own = support_and_own(piece)
    support = styles.joined(rules)
    sheet = styles.joined([*own, styles.take_variants(piece.top)])
    for element in piece.top.walk():
        if element.name:
            element.attrs = {"data-layer-name": element.name, **element.attrs}
    sheets = html.style_element(support, f' {PART}="support"') + html.style_element(sheet)
    sheets = html.style_element(styles.joined(piece.variable_rules), f' {PART}="variables"') + sheets
    return f"{sheets}{html.markup(piece.top)}\n"


def as_file(code: str, framework: str) -> bytes:
    """Encode code for a file. HTML that is not ASCII gets a <meta charset>, which a browser needs to open it."""
    declared = framework == "html" and re.search(r"[^\0-\x7f]", code)
    return (f'<meta charset="utf-8">\n{code}' if declared else code).encode()
