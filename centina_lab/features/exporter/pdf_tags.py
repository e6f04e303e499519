"""Completes the tags and the outline of a PDF that Chromium printed.

Chromium leaves backgrounds and running layers untagged, where a tagged PDF must call them artifacts. It also tags a
table's header again on each page, so that a screen reader would say it many times over.
"""

from __future__ import annotations

import io
import re
import zlib
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import Any

from pypdf import PdfReader
from pypdf.generic import ArrayObject, DictionaryObject, IndirectObject, NameObject, NullObject, TextStringObject

from centina_lab.features.exporter.pdf_objects import ObjectWriter, serialised

_MARK = re.compile(rb"/\w+ <</MCID (\d+) >>BDC")
_PAINTS = re.compile(rb"(?:^| )(?:f\*?|S|s|B\*?|b\*?|sh|Do|ET)$")
_ENDS_A_STEP = re.compile(rb"(?:^| )(?:q|Q|n|cm|gs|rg|RG|scn|SCN|EMC)$")
_ARTIFACT = b"/Artifact BMC"


def finished(data: bytes, headings: Sequence[str]) -> tuple[bytes, int]:
    """Return the completed PDF, and how many pages it has. `headings` are the true words for its outline."""
    pdf = _Pdf(data)
    repeats = pdf.untag_repeated_headers()
    for page in pdf.reader.pages:
        assert page.indirect_reference is not None
        pdf.mark_artifacts(page.raw_get("/Contents"), page, repeats[page.indirect_reference.idnum])
    pdf.mend_outline(headings)
    return pdf.written(), len(pdf.reader.pages)


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list) else [value]


def _with_artifacts(content: bytes, repeats: Collection[int], tagged_forms: Collection[bytes]) -> bytes:
    """Mark all that is painted outside a tag. Chromium writes one operator a line, but for those that set state."""
    lines: list[bytes] = []
    depth = 0
    start = 0  # Where the text, path or picture that is being read began.
    in_text = False
    for line in content.split(b"\n"):
        in_text = line == b"BT" or (in_text and line != b"ET")
        if line.endswith((b"BDC", b"BMC")):
            mark = _MARK.fullmatch(line)
            line = _ARTIFACT if mark and int(mark[1]) in repeats else line
            depth += 1
        elif line == b"EMC":
            depth -= 1
        paints = not in_text and _PAINTS.search(line) is not None
        if paints and not depth and line not in tagged_forms:
            lines.insert(start, _ARTIFACT)
            line += b"\nEMC"
        lines.append(line)
        if paints or (not in_text and _ENDS_A_STEP.search(line)):
            start = len(lines)
    return b"\n".join(lines)


class _Pdf:
    """A PDF of which only the objects that change are parsed."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self.reader = PdfReader(io.BytesIO(data))
        self._root: Any = self.reader.root_object
        self._changed: dict[int, bytes] = {}

    def _keep(self, value: Any) -> None:
        self._changed[value.indirect_reference.idnum] = serialised(value)

    def untag_repeated_headers(self) -> defaultdict[int, set[int]]:
        """Leave each column header the marks of its first page. Returns the others, by the number of their page."""
        repeats = defaultdict[int, set[int]](set)
        for header in self._column_headers():
            for element in self._elements_in(header):
                kids = _listed(element.get("/K", []))
                marks: list[Any] = [each for each in kids if isinstance(each, dict) and each.get("/Type") == "/MCR"]
                later = [each for each in marks if each.raw_get("/Pg") != element.get("/Pg") and "/Stm" not in each]
                if "/Pg" not in element or not later:
                    continue
                for each in later:
                    repeats[each.raw_get("/Pg").idnum].add(each["/MCID"])
                dropped = set(map(id, later))
                element[NameObject("/K")] = ArrayObject(each for each in kids if id(each) not in dropped)
                self._keep(element)
        if repeats:
            numbers = self._root["/StructTreeRoot"]["/ParentTree"]["/Nums"]
            owners = dict(zip(numbers[::2], numbers[1::2], strict=True))
            for page, untagged in repeats.items():
                parents = owners[self.reader.get_object(page)["/StructParents"]].get_object()  # type: ignore[index]
                for mark in untagged:
                    parents[mark] = NullObject()
                self._keep(parents)
        return repeats

    def _column_headers(self) -> Iterator[Any]:
        """Only header cells have ids, so the tree of ids finds them without a walk through every cell."""
        tags = self._root.get("/StructTreeRoot", DictionaryObject()).get_object()
        for leaf in tags["/IDTree"]["/Kids"] if "/IDTree" in tags else ():
            for each in leaf.get_object()["/Names"][1::2]:
                header = each.get_object()
                if any(part.get("/Scope") == "/Column" for part in _listed(header.get("/A", []))):
                    yield header

    def _elements_in(self, element: Any) -> Iterator[Any]:
        yield element
        for kid in _listed(element.get("/K", [])):
            if isinstance(kid, IndirectObject):
                yield from self._elements_in(kid.get_object())

    def mark_artifacts(self, content: Any, owner: Any, repeats: Collection[int]) -> None:
        """Mark the artifacts of a page, and of the groups in it that hold tags of their own."""
        forms = owner["/Resources"].get("/XObject", {})
        tagged = {name: form for name, form in forms.items() if "/StructParents" in form.get_object()}
        for form in tagged.values():
            self.mark_artifacts(form, form.get_object(), ())
        stream = content.get_object()
        marked = _with_artifacts(stream.get_data(), repeats, {f"{name} Do".encode() for name in tagged})
        packed = zlib.compress(marked)
        entries = DictionaryObject(
            {name: value for name, value in stream.items() if name not in ("/Length", "/Filter")}
        )
        head = b"<</Filter /FlateDecode /Length %d%b" % (len(packed), serialised(entries)[2:])
        self._changed[content.idnum] = b"%b\nstream\n%b\nendstream" % (head, packed)

    def mend_outline(self, headings: Sequence[str]) -> None:
        """Give the outline's entries the spaces that were lost where a heading wraps."""
        by_letters = {"".join(each.split()): each for each in headings}
        waiting = [self._root["/Outlines"]] if "/Outlines" in self._root else []
        for entry in waiting:
            waiting += [entry[name] for name in ("/First", "/Next") if name in entry]
            title = by_letters.get("".join(str(entry.get("/Title", "")).split()))
            if title:
                entry[NameObject("/Title")] = TextStringObject(title)
                self._keep(entry)

    def written(self) -> bytes:
        """Return the file, with the objects that did not change copied as they are."""
        file = io.BytesIO()
        writer = ObjectWriter(file)
        places = sorted((offset, number) for number, offset in self.reader.xref[0].items())
        table = int(self._data.rpartition(b"startxref")[2].split()[0])
        for (start, number), (end, _) in pairwise([*places, (table, 0)]):
            if number in self._changed:
                writer.write(number, self._changed[number])
            else:
                writer.copy(number, self._data[start:end])
        writer.close(self.reader.trailer)
        return file.getvalue()
