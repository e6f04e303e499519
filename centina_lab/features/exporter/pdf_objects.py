"""Writes a PDF file object by object. pypdf's own writer would parse and hold all of a long document."""

from __future__ import annotations

import io
from typing import IO

from pypdf.generic import DictionaryObject, IndirectObject, NameObject, NumberObject, PdfObject


def serialised(value: PdfObject) -> bytes:
    """Return an object as a file holds it."""
    file = io.BytesIO()
    value.write_to_stream(file)
    return file.getvalue()


def reference(number: int) -> IndirectObject:
    """Return a reference to the object with this number."""
    return IndirectObject(number, 0, None)


def dictionary(**entries: PdfObject) -> DictionaryObject:
    """Return a dictionary whose keys are the arguments' names."""
    return DictionaryObject({NameObject(f"/{name}"): value for name, value in entries.items()})


class ObjectWriter:
    """Writes numbered objects in any order, and then the table of where they are."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._offsets: dict[int, int] = {}
        file.write(b"%PDF-1.4\n%\xd3\xeb\xe9\xe1\n")

    def write(self, number: int, body: bytes) -> None:
        """Write an object."""
        self.copy(number, b"%d 0 obj\n%b\nendobj\n" % (number, body))

    def copy(self, number: int, whole: bytes) -> None:
        """Write an object as another file has it, with its number."""
        self._offsets[number] = self._file.tell()
        self._file.write(whole)

    def close(self, trailer: DictionaryObject) -> None:
        """End the file."""
        start, size = self._file.tell(), max(self._offsets) + 1
        self._file.write(b"xref\n0 %d\n" % size)
        for number in range(size):
            offset = self._offsets.get(number)
            self._file.write(b"0000000000 65535 f \n" if offset is None else b"%010d 00000 n \n" % offset)
        trailer[NameObject("/Size")] = NumberObject(size)
        self._file.write(b"trailer\n%b\nstartxref\n%d\n%%%%EOF\n" % (serialised(trailer), start))
