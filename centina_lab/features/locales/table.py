"""Translations as CSV: a row for each string, and a column for each locale."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from w3lib.encoding import html_to_unicode

from centina_lab.core.model.values import brief
from centina_lab.features.locales import messages
from centina_lab.features.locales.exchange import TranslationUnit
from centina_lab.features.locales.fingerprints import read_fingerprints, write_fingerprints
from centina_lab.features.locales.language_names import LANGUAGES, code_of
from centina_lab.features.locales.model import base_code, matching_codes
from centina_lab.features.locales.strings import SourceString
from centina_lab.plugins import Records, ToolError

_FINGERPRINTS = "fingerprints"
_NOTES = ("frame", "layer", "stale", "context", "note", "notes", "comment", "comments", "key", "tag", _FINGERPRINTS)
_DELIMITERS = ",;\t"
_MAX_TITLE_LINES = 20
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_NOT_TEXT = re.compile(
    rf"'*(\s*[-=+@＝＋－＠].*|[\t\r\n].*|\s*(true|false)\s*|(?=.*\d)([\W\d]|e\b|(?<=\d)e|[ap]m\b|({_MONTHS})[a-z]{{0,6}})*+)",
    re.IGNORECASE | re.DOTALL,
)
"""What a spreadsheet would read as a formula, a number, a date or a truth value. An apostrophe keeps it text."""
_SPREADSHEET_ERROR = re.compile(r"#(NAME\?|N/A|(VALUE|REF|ERROR|NUM|DIV/0)!)|Err:5\d\d")


class NoRowsError(ToolError):
    """A sheet is empty, or has only its header."""


def is_known_language(code: str) -> bool:
    """Whether a tag names a widely used language. Short headings such as `sex` and `ssn` only look like tags."""
    return code.partition("-")[0] in LANGUAGES


def _guarded(text: str) -> str:
    """Put an apostrophe before a text that a spreadsheet would not keep as text."""
    return f"'{text}" if _NOT_TEXT.fullmatch(text) else text


def _unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _NOT_TEXT.fullmatch(cell) else cell


def write_table(strings: Sequence[SourceString], base: str, codes: Sequence[str]) -> bytes:
    """Return a CSV file of strings. It has a byte order mark, without which Excel does not read UTF-8."""
    file = io.StringIO()
    writer = csv.writer(file)
    # Indonesian's tag is `id`, which the first column must not be taken for.
    writer.writerow(["node", "frame", "layer", "stale", base, *codes, _FINGERPRINTS])
    for each in strings:
        stale = " ".join(code for code in codes if each.status(code) == "stale")
        cells = (each.frame, each.layer, stale, each.text, *(each.translation(code) or "" for code in codes))
        writer.writerow([each.id, *map(_guarded, cells), write_fingerprints(each, codes)])
    return file.getvalue().encode("utf-8-sig")


def _rows(data: bytes, name: str, records: Records) -> list[list[str]]:
    if data[:2] == b"PK":
        raise ToolError(f"{name} is a workbook, not CSV.", fix='Save it as "CSV UTF-8".')
    _, text = html_to_unicode("charset=utf-8", data)
    if "\ufffd" in text or "\0" in text:
        raise ToolError(f"{name} is not in UTF-8, so its letters would be guessed.", fix='Save it as "CSV UTF-8".')
    text = re.sub(r'\A\s*"?sep=."?[,;\t]*\r?\n', "", text, flags=re.IGNORECASE)
    lines = io.StringIO(text, newline="").readlines()
    titles = next((at for at, line in enumerate(lines[:_MAX_TITLE_LINES]) if _is_header(line, records)), 0)
    lines[:titles] = ["\n"] * titles  # Blank lines in place of a title keep the rows' numbers.
    header = next((line for line in lines if line.strip(f" \r\n{_DELIMITERS}")), "")
    reader = csv.reader(lines, delimiter=max(_DELIMITERS, key=header.count), strict=True)
    try:
        return list(reader)
    except csv.Error as error:
        fix = "Check the quotation marks there: one inside a quoted cell is written twice."
        raise ToolError(f"Line {reader.line_num} of {name} cannot be read: {error}.", fix=fix) from None


def _is_header(line: str, records: Records) -> bool:
    stripped = (cell.strip(' "\r\n') for cell in re.split(f"[{_DELIMITERS}]", line))
    cells = [cell for cell in stripped if cell]
    if len(cells) < 2:
        return False
    if cells[0].lower() == "id" or "node" in map(str.lower, cells):
        return True
    return any(code and _is_base(records, code) for code in map(code_of, cells))


def _is_base(records: Records, code: str) -> bool:
    return matching_codes(records, code) == [base_code(records)]


class _Columns(NamedTuple):
    """What a table's columns hold, by their indexes."""

    id: int | None
    base: int | None
    codes: dict[int, str]
    fingerprints: int | None


def _columns(headings: list[str], body: list[list[str]], name: str, records: Records, warnings: list[str]) -> _Columns:
    folded = [each.lower() for each in headings]
    id_column = None
    if "node" in folded:
        id_column = folded.index("node")
    elif folded[:1] == ["id"]:
        id_column = 0
    with_letters = {at for row in body for at, cell in enumerate(row) if any(map(str.isalpha, cell))}
    filled = {at for row in body for at, cell in enumerate(row) if cell.strip()}
    codes = {}
    for at, heading in enumerate(headings):
        if at == id_column or not heading or heading.lower() in _NOTES:
            continue
        code = code_of(heading)
        # Columns such as `No` and `Max` only look like tags.
        may_be_words = at in with_letters or at not in filled
        if code and (matching_codes(records, code) or (may_be_words and ("-" in code or code in LANGUAGES))):
            codes[at] = code
        else:
            warnings.append(f"The column {brief(heading)} holds no language that is known, and was left out.")
    for code, count in Counter(codes.values()).items():
        if count > 1:
            raise ToolError(f"{name} has two columns for {code}.", fix="Delete one.")
    base = next((at for at, code in codes.items() if _is_base(records, code)), None)
    if (id_column is None and base is None) or not codes.keys() - {base}:
        raise ToolError(messages.NO_LANGUAGE_COLUMNS(file=name, headings=brief(headings)))
    return _Columns(id_column, base, codes, folded.index(_FINGERPRINTS) if _FINGERPRINTS in folded else None)


def read_table(data: bytes, name: str, records: Records, warnings: list[str]) -> Iterator[TranslationUnit]:
    """Yield the translations in a CSV file. `name` is for messages."""
    rows = [(number, row) for number, row in enumerate(_rows(data, name, records), 1) if "".join(row).strip()]
    if not rows:
        raise NoRowsError(f"{name} is empty.", fix="Save the sheet again, with its rows.")
    if len(rows) == 1:
        raise NoRowsError(f"{name} has only its header, and no rows.", fix="Save the sheet again, with its rows.")
    headings = [cell.strip() for cell in rows[0][1]]
    columns = _columns(headings, [row for _, row in rows[1:]], name, records, warnings)
    for number, row in rows[1:]:
        if any(cell.strip() for cell in row[len(headings) :]):
            fix = "Put quotation marks around a cell that has the separator in it."
            raise ToolError(f"Row {number} of {name} has more cells than the first row.", fix=fix)
        cells = [_unguarded(re.sub(r"\r\n?", "\n", cell.lstrip(" "))) for cell in row] + [""] * len(headings)
        id = None if columns.id is None else cells[columns.id].strip() or None
        source = None if columns.base is None else cells[columns.base] or None
        fingerprints = {} if columns.fingerprints is None else read_fingerprints(cells[columns.fingerprints])
        for at, code in columns.codes.items():
            if _SPREADSHEET_ERROR.fullmatch(cells[at]):
                warnings.append(f"Row {number} has the spreadsheet's {cells[at]} for {code}, which was left out.")
            elif at != columns.base and cells[at].strip():
                yield TranslationUnit(f"row {number}", id, source, code, cells[at], fingerprints)
