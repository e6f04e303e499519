"""Reads an exported PDF as other programs do."""

import base64
import io
import re

import pypdfium2
from pypdf import PdfReader
from pypdf.generic import IndirectObject

_PIXELS_PER_POINT = 96 / 72


class Pdf:
    def __init__(self, data, warnings=()):
        self.data, self.warnings = data, list(warnings)
        self.reader = PdfReader(io.BytesIO(data), strict=True)
        self.document = pypdfium2.PdfDocument(data)
        self.texts = [" ".join(page.get_textpage().get_text_range().split()) for page in self.document]

    @classmethod
    def of(cls, design, *ids, **args):
        reply = design.call("export_pdf", ids=list(ids), save=False, **args)
        return cls(base64.b64decode(reply["data"]), reply["warnings"])

    @property
    def sizes(self):
        return [tuple(side * _PIXELS_PER_POINT for side in page.get_size()) for page in self.document]

    def pages_with(self, words):
        """The numbers of the pages that have these words, once for each time."""
        pattern = re.compile(rf"\b{re.escape(words)}\b")
        return [number for number, text in enumerate(self.texts, 1) for _ in pattern.finditer(text)]

    def box(self, number, words=""):
        """The left, top, right and bottom in pixels of some words on a page, or of all its words."""
        page = self.document[number - 1]
        text = page.get_textpage()
        span = text.search(words).get_next() if words else (0, -1)
        left, bottom, right, top = zip(*map(text.get_rect, range(text.count_rects(*span))), strict=True)
        height = page.get_height()
        edges = min(left), height - max(top), max(right), height - min(bottom)
        return tuple(each * _PIXELS_PER_POINT for each in edges)

    def picture(self, number):
        return self.document[number - 1].render(scale=_PIXELS_PER_POINT).to_pil().convert("RGB")

    def marked_texts(self, number):
        """A page's words by the id of their mark, with those of artifacts under `artifact` and others under `None`."""
        texts, marks = {}, []

        def before(operator, operands, *_):
            if operator in (b"BDC", b"BMC"):
                own = operands[1].get("/MCID") if len(operands) > 1 else None
                marks.append("artifact" if operands[0] == "/Artifact" else own)
            elif operator == b"EMC":
                marks.pop()

        def read(text, *_):
            mark = next((each for each in marks if each is not None), None)
            if text.strip():
                texts[mark] = f"{texts.get(mark, '')} {text.strip()}".strip()

        self.reader.pages[number - 1].extract_text(visitor_operand_before=before, visitor_text=read)
        return texts

    def tags(self):
        """What a screen reader meets, in order: each piece of text, with the tags around it."""
        pages = {page.indirect_reference.idnum: self.marked_texts(n) for n, page in enumerate(self.reader.pages, 1)}

        def walk(element, path):
            kids = element.get("/K", [])
            for kid in kids if isinstance(kids, list) else [kids]:
                if isinstance(kid, IndirectObject):
                    yield from walk(kid.get_object(), (*path, kid.get_object()["/S"]))
                elif isinstance(kid, int):
                    yield path, pages[element.raw_get("/Pg").idnum].get(kid)
                elif kid["/Type"] == "/MCR":
                    yield path, pages[kid.raw_get("/Pg").idnum].get(kid["/MCID"])

        return [(path, text) for path, text in walk(self.reader.root_object["/StructTreeRoot"], ()) if text]
