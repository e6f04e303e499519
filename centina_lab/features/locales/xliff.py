"""Translations as XLIFF. Version 1.2 is written, since every translation tool reads it; 1.2 and 2 are read."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element, ParseError, fromstring
from xml.sax.saxutils import escape, quoteattr

from centina_lab.features.locales.exchange import TranslationUnit
from centina_lab.features.locales.fingerprints import read_fingerprints, write_fingerprints
from centina_lab.features.locales.inline_codes import Piece, local_name, pieces_of, tagged_pair
from centina_lab.features.locales.model import canonical_code
from centina_lab.features.locales.strings import SourceString
from centina_lab.features.locales.tagged_text import TAG, has_tags, tag_fault
from centina_lab.plugins import ToolError

_STATES = {"done": "translated", "stale": "needs-review-translation"}
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_UNITS = ("trans-unit", "unit")
_UNTRANSLATED = ("new", "needs-translation", "initial")


def _inline(string: SourceString, text: str) -> str:
    """Return a tagged text as XLIFF's inline markup."""
    pieces = TAG.split(text) if has_tags(string.record) and not tag_fault(string.record, text) else [text]
    written = escape(pieces[0])
    for at in range(1, len(pieces), 4):
        closes, number, is_void, after = pieces[at : at + 4]
        if closes:
            written += "</g>"
        else:
            written += f'<x id="{number}"/>' if is_void else f'<g id="{number}">'
        written += escape(after)
    return written


def write_xliff(strings: Sequence[SourceString], base: str, codes: Sequence[str], original: str) -> bytes:
    """Return an XLIFF 1.2 file with one `<file>` for each locale. `original` is the document's name."""
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">',
    ]
    for code in codes:
        languages = f'source-language="{base}" target-language="{code}"'
        lines.append(f'  <file original={quoteattr(original)} datatype="plaintext" {languages}>')
        lines.append("    <body>")
        for each in strings:
            names = f"id={quoteattr(each.id)} extradata={quoteattr(write_fingerprints(each, [code]))}"
            lines.append(f'      <trans-unit {names} xml:space="preserve">')
            lines.append(f"        <source>{_inline(each, each.text)}</source>")
            text = each.translation(code)
            if text is not None:
                lines.append(f'        <target state="{_STATES[each.status(code)]}">{_inline(each, text)}</target>')
            lines += [f"        <note>{escape(f'{each.frame} › {each.layer}')}</note>", "      </trans-unit>"]
        lines += ["    </body>", "  </file>"]
    return _NOT_IN_XML.sub("", "\n".join([*lines, "</xliff>\n"])).encode()


def _unit(unit: Element, code: str, keeps_space: bool, warnings: list[str]) -> TranslationUnit | None:
    where = f"unit {unit.get('id')}"
    codes = {each.get("id", ""): each.text or "" for each in unit.iter() if local_name(each) == "data"}
    keeps_space = keeps_space or any(each.get(_SPACE) == "preserve" for each in unit.iter())
    # In version 2 the text is in segments. Other children, such as suggestions, have sources of their own.
    parts = [each for each in unit if local_name(each) in ("segment", "ignorable")] or [unit]
    sources: list[Piece] = []
    targets: list[tuple[int, list[Piece]]] = []
    states = set()
    untranslated = 0
    for place, part in enumerate(parts, 1):
        children = {local_name(child): child for child in part}
        source = list(pieces_of(children["source"], codes)) if "source" in children else []
        sources += source
        element = children.get("target")
        target = source if element is None else list(pieces_of(element, codes))
        attributes = {} if element is None else element.attrib
        targets.append((int(attributes.get("order", place)), target))
        if local_name(part) == "ignorable" or (source and not _has_content(source)):
            continue
        state = attributes.get("state") or part.get("state") or ("final" if unit.get("approved") == "yes" else None)
        # Tools copy the source into a target that nobody has translated yet.
        if element is None or not _has_content(target) or (target == source and state in _UNTRANSLATED):
            untranslated += 1
        else:
            states.add(state)
            untranslated += _has_empty_segment(element, codes)
    if not states:
        return None
    if untranslated:
        warnings.append(f"Only a part of {where} is translated into {code}, so it was left out.")
        return None
    in_order = (piece for _, target in sorted(targets, key=lambda each: each[0]) for piece in target)
    source_text, text = tagged_pair(sources, in_order, keeps_space=keeps_space)
    confirmed = states <= {"translated", "reviewed", "final", "signed-off"}
    fingerprints = read_fingerprints(unit.get("extradata", ""))
    return TranslationUnit(where, unit.get("id"), source_text, code, text, fingerprints, confirmed)


def _has_empty_segment(target: Element, codes: dict[str, str]) -> bool:
    """Version 1.2 marks segments inside the target, and leaves those that nobody has translated empty."""
    segments = (each for each in target.iter() if each.get("mtype") == "seg")
    return not all(any(value for _, value in pieces_of(each, codes)) for each in segments)


def _has_content(pieces: list[Piece]) -> bool:
    return any(kind == "empty" or (kind == "text" and value.strip()) for kind, value in pieces)


def read_xliff(data: bytes, name: str, warnings: list[str]) -> Iterator[TranslationUnit]:
    """Yield the translations in an XLIFF file. `name` is for messages."""
    try:
        root = fromstring(data.lstrip())
        if local_name(root) != "xliff":
            raise ValueError("it is another kind of XML")
        for file in (each for each in root if local_name(each) == "file"):
            language = file.get("target-language") or root.get("trgLang")
            if not language:
                raise ValueError("it does not say which language it is translated into")
            code = canonical_code(language)
            keeps_space = "preserve" in (root.get(_SPACE), file.get(_SPACE))
            units = (each for each in file.iter() if local_name(each) in _UNITS)
            yield from filter(None, (_unit(each, code, keeps_space, warnings) for each in units))
    except (ParseError, ValueError, LookupError, OverflowError, RecursionError) as error:
        problem = f"{name} cannot be read as XLIFF: {str(error).rstrip('.')}."
        raise ToolError(problem, fix="Export it again as XLIFF 1.2 or 2, in UTF-8.") from None
