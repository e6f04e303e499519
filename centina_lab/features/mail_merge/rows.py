"""The rows of a merge, from any source, as texts by column."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import IO

import orjson
from w3lib.encoding import html_to_unicode

from centina_lab.core.model.messages import name_some
from centina_lab.features.live.table_data import Table
from centina_lab.plugins import ToolError

Row = Mapping[str, str]

_DELIMITERS = ",;\t|"
_MAX_TITLE_ROWS = 20
_SAMPLE_ROWS = 200
_SAVE_AS = "Save it as “CSV UTF-8”."


@dataclass
class Rows:
    """A table that can be read more than once, without all of it being in memory."""

    columns: list[str]
    count: int
    read: Callable[[], Iterator[Row]]
    warnings: list[str] = field(default_factory=list)


def from_records(records: Sequence[Mapping[str, str | float | bool | None]]) -> Rows:
    """Read the rows that a call holds."""

    def text(value: str | float | bool | None) -> str:
        return value if isinstance(value, str) else "" if value is None else orjson.dumps(value).decode()

    columns = list(dict.fromkeys(name for record in records for name in record))
    return Rows(columns, len(records), lambda: ({name: text(each[name]) for name in each} for each in records))


def from_table(table: Table, name: str) -> Rows:
    """Read a table that a notebook offers."""
    columns = {each["name"]: each for each in table["columns"] if each["name"]}
    held = min((len(each["cells"]) for each in columns.values()), default=0)
    if held < table["totalRows"]:
        problem = f"The notebook offers only the first {held:,} of the {table['totalRows']:,} rows of {name!r}."
        raise ToolError(
            problem, fix="Ask the person to expose fewer columns, or to run canvas.export_rows.", path="data"
        )
    missing = {name: set(each.get("missing", ())) for name, each in columns.items()}
    records = [
        {name: None if row in missing[name] else each["cells"][row] for name, each in columns.items()}
        for row in range(held)
    ]
    return from_records(records)


def from_lines(file: IO[bytes]) -> Rows:
    """Read a file with a JSON object on each line. Its rows may hold pictures, so they stay on disk."""

    def read() -> Iterator[Row]:
        file.seek(0)
        return map(orjson.loads, file)

    columns: dict[str, None] = {}
    count = 0
    for row in read():
        columns |= dict.fromkeys(row)
        count += 1
    return Rows(list(columns), count, read)


def from_csv(data: bytes, name: str, encoding: str | None, is_wanted: Callable[[str], bool]) -> Rows:
    """Read a CSV file. Its header is the first row with the most cells that `is_wanted`, so a title may come first."""
    text = _decoded(data, name, encoding)
    # Excel reads the delimiter from such a line. A blank one in its place keeps the lines' numbers.
    text = re.sub(r'\A"?sep=."?[,;\t]*(?=[\r\n])', "", text, flags=re.IGNORECASE)
    delimiter, start = _find_header(text, is_wanted)
    [(_, header), *body] = list(_records(text, delimiter, name))[start:]
    while not header[-1]:
        header.pop()
    repeated = [each for each, count in Counter(header).items() if each and count > 1 and is_wanted(each)]
    if repeated:
        raise ToolError(f"{name} has more than one column called {name_some(repeated)}.", fix="Rename one of them.")
    body = [(line, cells) for line, cells in body if cells[: len(header)] != header]
    for line, cells in body:
        if any(cells[len(header) :]):
            problem = f"Line {line} of {name} has more values than its header has columns."
            raise ToolError(problem, fix=f"Put a value that has {delimiter!r} in it between quotation marks.")
    short = [str(line) for line, cells in body if len(cells) < len(header)]
    warnings = (
        [f"These lines of {name} end early, and the rest is left empty: {name_some(short, '')}."] if short else []
    )
    columns = [each for each in dict.fromkeys(header) if each]
    return Rows(columns, len(body), lambda: (dict(zip(header, cells, strict=False)) for _, cells in body), warnings)


def _decoded(data: bytes, name: str, encoding: str | None) -> str:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise ToolError(f"{name} is a workbook, not CSV.", fix=_SAVE_AS)
    _, text = html_to_unicode(f"charset={encoding or 'utf-8'}", data)
    if "\ufffd" in text or "\0" in text:
        raise ToolError(f"{name} is not in {encoding or 'UTF-8'}, so its letters would be guessed.", fix=_SAVE_AS)
    if not text.strip(f'{_DELIMITERS}" \r\n'):
        raise ToolError(f"{name} is empty.", fix="Give it a header, and a row for each file.")
    return text


def _records(text: str, delimiter: str, name: str = "", *, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    """Yield each row that is not blank, with the number of its first line."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            values = [cell.strip().replace("\r\n", "\n") for cell in cells]
            if any(values):
                yield line, values
            line = reader.line_num + 1
    except csv.Error as error:
        if strict:
            fix = "Check the quotation marks there: one inside a quoted value is written twice."
            raise ToolError(f"Line {line} of {name} cannot be read: {error}.", fix=fix) from None


def _find_header(text: str, is_wanted: Callable[[str], bool]) -> tuple[str, int]:
    """Return the delimiter, and the place of the header among the rows that are not blank."""
    scores: dict[tuple[str, int], tuple[int, int, int]] = {}
    for delimiter in _DELIMITERS:
        sample = [cells for _, cells in islice(_records(text, delimiter, strict=False), _SAMPLE_ROWS)]
        for place, cells in enumerate(sample[:_MAX_TITLE_ROWS]):
            named = {each for each in cells if each}
            wanted = sum(map(is_wanted, named))
            too_long = sum(any(row[len(cells) :]) for row in sample[place:])
            scores[delimiter, place] = wanted, len(named), -too_long
    return max(scores, key=scores.__getitem__, default=(",", 0))
