"""Reading a translator's file, in whichever format it is."""

from __future__ import annotations

from functools import partial

from centina_lab.features.locales.exchange import TranslationUnit
from centina_lab.features.locales.fingerprints import plain_text
from centina_lab.features.locales.model import base_code
from centina_lab.features.locales.strings import strings_in
from centina_lab.features.locales.table import NoRowsError, is_known_language, read_table
from centina_lab.features.locales.xliff import read_xliff
from centina_lab.plugins import FileSort, Records, ToolError

_BYTE_ORDER_MARKS_AND_NUL = b"\0\xef\xbb\xbf\xfe\xff"


def read_units(data: bytes, name: str, records: Records, warnings: list[str]) -> list[TranslationUnit]:
    """Read the translations in a CSV or XLIFF file. `name` is for messages."""
    if _is_xml(data):
        return list(read_xliff(data, name, warnings))
    return list(read_table(data, name, records, warnings))


def translations_for(records: Records) -> FileSort:
    """Return the sort of file that holds translations of this design."""
    return FileSort("a sheet of translations for this design", partial(_fault, records))


def _is_xml(data: bytes) -> bool:
    return data[:200].translate(None, _BYTE_ORDER_MARKS_AND_NUL).lstrip().startswith(b"<")


def _fault(records: Records, data: bytes) -> str | None:
    try:
        units = read_units(data, "", records, [])
    except NoRowsError:
        return "it is empty, or has only its header"
    except ToolError:
        return "it is neither XLIFF nor well-formed CSV in UTF-8 with a column for each language"
    if _is_xml(data):
        return None
    strings = list(strings_in(records, records.pages()))
    ids = {string.id for string in strings}
    if any(unit.id in ids for unit in units):
        return None
    # A caller can name the design's languages after the columns of a data file, so only real languages count.
    texts = {plain_text(string.text) for string in strings} if is_known_language(base_code(records)) else set()
    if any(is_known_language(unit.code) and plain_text(unit.source or "") in texts for unit in units):
        return None
    return "no row translates one of the design's texts"
