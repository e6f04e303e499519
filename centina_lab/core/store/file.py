"""Reads and writes the `.centina` file, which is JSON with one record a line."""

from __future__ import annotations

import hashlib
import re
import shutil
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from centina_lab.core.model.document import Document
from centina_lab.core.model.errors import DocumentError
from centina_lab.core.model.instances import is_derived, stored_form
from centina_lab.core.model.integrity import assemble, record_fault
from centina_lab.core.model.limits import MAX_NODES
from centina_lab.core.model.records import DOCUMENT, Record, new_id
from centina_lab.core.store import disk
from centina_lab.core.store.layout import Layout, padded
from centina_lab.core.store.lenient_json import readings

FORMAT = 1
_HEADER_BYTES = 4096
_LINES_BETWEEN_PAUSES = 50
_ID = re.compile(r"[0-9a-z]{1,40}")
_ASSETS_FOLDER = re.compile(r"[^./\\:\0][^/\\\0]*\.assets")
_HEADER_FIELDS = [re.compile(rb'("%s"\s*:\s*)("(?:[^"\\]|\\.)*")' % name) for name in (b"id", b"assets")]
_NODE_LINE = re.compile(rb'\n"\w+":\{"kind":"node"')
_CONFLICT_MARKER = re.compile(rb"^<{7} ", re.MULTILINE)
_REPAIR = "Repair it in a text editor, or restore it from git."
_RESOLVE = "Resolve the conflict in a text editor, or with `centina git resolve`."


class Header(NamedTuple):
    """What a file says about itself before its records."""

    id: str
    assets: str
    """The name of the assets folder, beside the file."""

    @classmethod
    def new(cls, path: Path) -> Header:
        return cls(new_id(), f"{path.stem}.assets")


class FileContent(NamedTuple):
    """A file that has been read, and what had to be repaired to read it."""

    header: Header
    document: Document
    orphans: list[str]
    """The records that had lost their parent or page, or were in a cycle, and are now on the first page."""
    other_copies: list[dict[str, Record]]
    """The records that the file has more than once with different values. `document` has the last of each."""


class Encoder:
    """Turns records into a file. It remembers each record's lines, so saving again costs little more than a join."""

    def __init__(self, layout: Layout | None = None) -> None:
        self.layout = layout or Layout()
        self._cache: dict[str, tuple[Record, bytes]] = {}

    def encode(self, header: Header, records: Mapping[str, Record]) -> bytes:
        previous, self._cache = self._cache, {}
        parts: list[bytes] = []
        for ids, section_end in self.layout.sections(records):
            for id in ids:
                if len(parts) % _LINES_BETWEEN_PAUSES == 0:
                    time.sleep(0)  # Saving runs on a thread, and would hold the interpreter while edits wait for it.
                record, cached = records[id], previous.get(id)
                if cached is None or cached[0] is not record:
                    cached = record, encode_record(id, record)
                self._cache[id] = cached
                parts.append(cached[1])
            parts.append(section_end)
        parts.append(encode_record(DOCUMENT, records[DOCUMENT]))
        return enclose(header, parts)


def encode_record(id: str, record: Record) -> bytes:
    """A record's lines. The document's own record is always last, so no other line ever gains or loses its comma."""
    line = orjson.dumps({id: {"kind": None, **dict(sorted(stored_form(record).items()))}})[1:-1]
    return line + b"\n" if id == DOCUMENT else padded(id, line + b",")


def enclose(header: Header, parts: Iterable[bytes]) -> bytes:
    """A whole file, from the lines of its records."""
    opening = orjson.dumps({"centina": FORMAT, **header._asdict()})[:-1]
    return b"".join([opening, b',"records":{\n', *parts, b"}}\n"])


def peek_header(file: Path) -> Header | None:
    """Read only the header of a file, which works even while its records are damaged. `None` if it has none."""
    try:
        with file.open("rb") as stream:
            start = stream.read(_HEADER_BYTES)
        id, assets = (orjson.loads(found[2]) if (found := field.search(start)) else "" for field in _HEADER_FIELDS)
    except (OSError, ValueError):
        return None
    return Header(id, assets) if _ID.fullmatch(id) and _ASSETS_FOLDER.fullmatch(assets) else None


def with_header(data: bytes, header: Header) -> bytes:
    """A file's bytes with another header. All else stays as it is, so git sees one changed line."""
    for field, value in zip(_HEADER_FIELDS, header, strict=True):
        found = field.search(data)
        if found:
            data = data[: found.end(1)] + orjson.dumps(value) + data[found.end() :]
    return data


def hash_of(data: bytes) -> str:
    """What a journal knows a file by."""
    return hashlib.sha256(data).hexdigest()


def decode(data: bytes, name: str) -> tuple[Header, Document]:
    """Read a file's header and design. `name` is for messages."""
    content = read(data, name)
    return content.header, content.document


def read(data: bytes, name: str) -> FileContent:
    """Read a file's bytes, or raise a `DocumentError` that says why they are not a design. `name` is for messages."""
    try:
        # Parsing takes many times the file's size in memory, so the nodes are counted first.
        if data.count(b"\n") > MAX_NODES and any(islice(_NODE_LINE.finditer(data), MAX_NODES, None)):
            raise ValueError(f"it has more than {MAX_NODES:,} nodes")
        content, *others = readings(data)
        header, records = _header_of(content, name), _records_of(content)
        other_copies = [_differing(records, _records_of(other)) for other in others]
        for copies in other_copies:
            records = copies | records
        document = assemble(records)
    except ValueError as error:
        marker = _CONFLICT_MARKER.search(data)
        if marker is None:
            raise _refusal(name, str(error), _REPAIR) from None
        line = data.count(b"\n", 0, marker.start()) + 1
        raise _refusal(name, f"line {line} has a merge conflict marker", _RESOLVE) from None
    orphans = [id for id, record in records.items() if document.records[id] is not record]
    return FileContent(header, document, orphans, [copies for copies in other_copies if copies])


def _refusal(name: str, cause: str, fix: str) -> DocumentError:
    return DocumentError(f"{name} cannot be opened: {cause}.", fix=f"{fix} The file was left as it is.")


def _header_of(content: Any, name: str) -> Header:
    version = content.get("centina") if isinstance(content, dict) else None
    if type(version) is not int:
        raise _refusal(name, "it is not a Centina document", "Name another file.")
    if version > FORMAT:
        raise _refusal(name, f"it has format {version}, and this release reads up to {FORMAT}", "Upgrade centina-lab.")
    id, assets = content.get("id"), content.get("assets")
    if not (isinstance(id, str) and _ID.fullmatch(id)):
        raise ValueError("its identifier or its records are missing")
    if not (isinstance(assets, str) and _ASSETS_FOLDER.fullmatch(assets)):
        raise ValueError("its assets folder is not a plain name that ends in .assets")
    return Header(id, assets)


def _records_of(content: Any) -> dict[str, Record]:
    records = content.get("records")
    if not isinstance(records, dict):
        raise ValueError("its identifier or its records are missing")
    for id, record in records.items():
        fault = "its id has a ~" if is_derived(id) else record_fault(record)
        if fault:
            raise ValueError(f"record {id!r} is damaged: {fault}")
    return records


def _differing(records: Mapping[str, Record], others: Mapping[str, Record]) -> dict[str, Record]:
    return {id: record for id, record in others.items() if records.get(id) != record}


def replace_file(path: Path, data: bytes) -> None:
    """Write a file whole or not at all, even across a power cut."""
    with staging(path, path.with_name(f".{new_id()}.part"), data) as staged:
        disk.replace(staged, path)


@contextmanager
def staging(path: Path, staged: Path, data: bytes) -> Iterator[Path]:
    """Write `staged` safely to the disk, ready to replace `path`. It is deleted afterwards if it has not done so."""
    try:
        with staged.open("xb") as file:
            file.write(data)
            file.flush()
            disk.flush(file.fileno())
        if path.exists() and not disk.IS_WINDOWS:  # Its only mode is read-only, which would keep `staged` for good.
            shutil.copymode(path, staged)
        yield staged
        disk.flush_folder(path.parent)  # The journal is about to count on the new file.
    finally:
        staged.unlink(missing_ok=True)
