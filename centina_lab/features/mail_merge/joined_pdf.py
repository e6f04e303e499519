"""Joins PDFs that Chromium printed, one at a time, with their tags and links, and a picture that repeats only once.

pypdf's own joining drops the tags, and holds every file in memory until the end.
"""

from __future__ import annotations

import copy
import hashlib
import io
from collections.abc import Iterable
from itertools import count
from typing import IO, Any

from pypdf import PdfReader
from pypdf.generic import (
    ArrayObject,
    BooleanObject,
    DictionaryObject,
    IndirectObject,
    NameObject,
    NumberObject,
    StreamObject,
    TextStringObject,
)

from centina_lab.features.exporter.pdf_objects import ObjectWriter, dictionary, reference, serialised

_CATALOG, _PAGES, _TAGS, _DOCUMENT, _OUTLINE, _INFO, _FIRST_FREE = range(1, 8)


def _references(numbers: Iterable[int]) -> ArrayObject:
    return ArrayObject(map(reference, numbers))


class JoinedPdf:
    """A PDF that grows on disk. Its outline has an entry for each file."""

    def __init__(self, file: IO[bytes]) -> None:
        self.writer = ObjectWriter(file)
        self.numbers = count(_FIRST_FREE)
        self.streams: dict[bytes, int] = {}
        """The number of each stream that has been written, by its hash."""
        self._pages: list[int] = []
        self._parts: list[int] = []
        self._owners: list[Any] = []
        """For each key that content has, the tags that own it."""
        self._ids: list[tuple[str, Any]] = []
        self._entries: list[tuple[str, int]] = []
        self._language: Any = None

    def add(self, title: str, data: bytes) -> None:
        """Append a file's pages."""
        reader = PdfReader(io.BytesIO(data))
        root: Any = reader.root_object
        tags = root["/StructTreeRoot"]
        source = _Source(self, root, len(self._owners), f"{len(self._parts)}-")
        self._language = self._language or root.get("/Lang")
        pages = [source.copied(page.indirect_reference).idnum for page in reader.pages]
        self._pages += pages
        self._entries.append((title, pages[0]))
        tags["/K"][NameObject("/S")] = NameObject("/Part")
        self._parts.append(source.copied(tags.raw_get("/K")).idnum)
        keyed = tags["/ParentTree"]["/Nums"]
        self._owners += [source.copied(each) for _, each in sorted(zip(keyed[::2], keyed[1::2], strict=True))]
        for leaf in tags["/IDTree"]["/Kids"] if "/IDTree" in tags else ():
            names = leaf.get_object()["/Names"]
            self._ids += zip(map(source.own_id, names[::2]), map(source.copied, names[1::2]), strict=True)
        source.write_waiting()

    def close(self, title: str) -> None:
        """End the file."""
        owners = ArrayObject(each for key, owner in enumerate(self._owners) for each in (NumberObject(key), owner))
        ids = ArrayObject(each for pair in sorted(self._ids, key=lambda pair: pair[0]) for each in pair)
        self._write(_PAGES, "Pages", Kids=_references(self._pages), Count=NumberObject(len(self._pages)))
        self._write(_DOCUMENT, "StructElem", S=NameObject("/Document"), P=reference(_TAGS), K=_references(self._parts))
        self._write(
            _TAGS,
            "StructTreeRoot",
            K=reference(_DOCUMENT),
            ParentTree=dictionary(Nums=owners),
            ParentTreeNextKey=NumberObject(len(self._owners)),
            IDTree=dictionary(Names=ids),
        )
        self._write_outline()
        self._write(
            _CATALOG,
            "Catalog",
            Pages=reference(_PAGES),
            StructTreeRoot=reference(_TAGS),
            Outlines=reference(_OUTLINE),
            MarkInfo=dictionary(Marked=BooleanObject(True)),
            ViewerPreferences=dictionary(DisplayDocTitle=BooleanObject(True)),
            Lang=TextStringObject(self._language or ""),
        )
        self.writer.write(_INFO, serialised(dictionary(Title=TextStringObject(title))))
        self.writer.close(dictionary(Root=reference(_CATALOG), Info=reference(_INFO)))

    def _write(self, number: int, type: str, **entries: Any) -> None:
        self.writer.write(number, serialised(dictionary(Type=NameObject(f"/{type}"), **entries)))

    def _write_outline(self) -> None:
        numbers = [next(self.numbers) for _ in self._entries]
        for index, (title, page) in enumerate(self._entries):
            target = ArrayObject([reference(page), NameObject("/Fit")])
            entry = dictionary(Title=TextStringObject(title), Parent=reference(_OUTLINE), Dest=target)
            for name, other in (("/Prev", index - 1), ("/Next", index + 1)):
                if 0 <= other < len(numbers):
                    entry[NameObject(name)] = reference(numbers[other])
            self.writer.write(numbers[index], serialised(entry))
        ends = {"First": reference(numbers[0]), "Last": reference(numbers[-1])}
        self._write(_OUTLINE, "Outlines", Count=NumberObject(len(numbers)), **ends)


class _Source:
    """Copies the objects of one file under new numbers."""

    def __init__(self, joined: JoinedPdf, root: Any, first_key: int, id_prefix: str) -> None:
        self._joined, self._root = joined, root
        self._first_key, self._id_prefix = first_key, id_prefix
        self._numbers = {root.raw_get("/StructTreeRoot").idnum: _DOCUMENT}
        self._waiting: list[IndirectObject] = []

    def own_id(self, id: Any) -> TextStringObject:
        """Return a tag's id, made distinct from those of other files."""
        return TextStringObject(f"{self._id_prefix}{id}")

    def copied(self, value: Any) -> Any:
        """Return a value as the joined file has it. What it refers to is written by `write_waiting`."""
        if isinstance(value, IndirectObject):
            return reference(self._number_of(value))
        if isinstance(value, ArrayObject):
            return ArrayObject(map(self.copied, value))
        if not isinstance(value, DictionaryObject):
            return value
        # A stream keeps its packed bytes this way.
        result = copy.copy(value)
        for name, each in value.items():
            result[name] = self._entry(name, each)
        return result

    def write_waiting(self) -> None:
        """Write every object that has been referred to."""
        while self._waiting:
            original = self._waiting.pop()
            self._joined.writer.write(self._numbers[original.idnum], serialised(self.copied(original.get_object())))

    def _entry(self, name: str, value: Any) -> Any:
        match name:
            case "/Parent":
                return reference(_PAGES)
            case "/StructParent" | "/StructParents":
                return NumberObject(value + self._first_key)
            case "/Dest" if isinstance(value, NameObject):
                return self.copied(self._root["/Dests"][value])
            case "/ID":
                return self.own_id(value)
            case "/Headers":
                return ArrayObject(map(self.own_id, value))
        return self.copied(value)

    def _number_of(self, original: IndirectObject) -> int:
        joined = self._joined
        if original.idnum in self._numbers:
            return self._numbers[original.idnum]
        target = original.get_object()
        if isinstance(target, StreamObject):
            body = serialised(self.copied(target))
            digest = hashlib.sha256(body).digest()
            if digest not in joined.streams:
                joined.streams[digest] = next(joined.numbers)
                joined.writer.write(joined.streams[digest], body)
            self._numbers[original.idnum] = joined.streams[digest]
        else:
            self._numbers[original.idnum] = next(joined.numbers)
            self._waiting.append(original)
        return self._numbers[original.idnum]
