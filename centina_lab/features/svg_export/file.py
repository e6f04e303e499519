"""What the parts of one SVG file share: ids, definitions, fonts, and the pictures that are still to be taken."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from centina_lab.features.display_list.font_files import Face
from centina_lab.features.display_list.fonts import Fonts
from centina_lab.features.display_list.model import DisplayItem, DisplayList, RunStyle, SvgElement
from centina_lab.features.svg_export.bitmaps import portable
from centina_lab.features.svg_export.markup import as_xml, element

_MAX_ID_LENGTH = 60


class LetterPicture(NamedTuple):
    """A letter that has no outline, with the `image` that waits for its picture."""

    image: SvgElement
    style: RunStyle
    letter: str
    item: DisplayItem
    cause: str


def images_of(item: DisplayItem) -> list[int]:
    """Return the images that an item itself uses."""
    if item["kind"] == "image":
        return [item["image"]]
    layers = item["backgrounds"] if item["kind"] == "box" else item.get("mask", []) if item["kind"] == "group" else []
    return [layer["paint"]["image"] for layer in layers if layer["paint"]["kind"] == "image"]


def _images_within(items: list[DisplayItem]) -> Iterator[int]:
    for item in items:
        yield from images_of(item)
        if item["kind"] == "group":
            yield from _images_within(item["items"])


class SvgFile:
    """One file while it is being written."""

    def __init__(self, found: DisplayList, fonts: Fonts, outlines: bool) -> None:
        self.found, self.fonts, self.outlines = found, fonts, outlines
        self.definitions: list[SvgElement] = []
        self.letters: dict[Face, set[str]] = {}
        """The letters that each font has to be embedded for."""
        self.pictures: list[tuple[SvgElement, DisplayItem, str | None]] = []
        """Each `image` that waits for the picture of an item, with the cause."""
        self.letter_pictures: list[LetterPicture] = []
        self.addresses = {
            index: portable(each["data"]) for index, each in enumerate(found["images"]) if "svg" not in each
        }
        """The `data:` address of each bitmap of the list, or `None` for one that cannot be read here."""
        self.image_uses = Counter(_images_within(found["items"]))
        self.shared_images: dict[int, str] = {}
        self._ids: set[str] = set()
        self._counts: Counter[str] = Counter()
        self._defined: dict[str, str] = {}

    def new_id(self, name: str) -> str:
        """Return an id that is as like a name as XML allows, and that nothing else in the file has."""
        stem = re.sub(r"[^\w.-]+", "_", name)[:_MAX_ID_LENGTH]
        stem = stem if re.match(r"[^\W\d]", stem) else f"_{stem}"
        id = stem
        while id in self._ids:
            self._counts[stem] += 1
            id = f"{stem}_{self._counts[stem] + 1}"
        self._ids.add(id)
        return id

    def define(self, definition: SvgElement) -> str:
        """Add a definition, unless the file has the same already, and return a `url()` of it."""
        key = as_xml(definition)
        if key not in self._defined:
            self._defined[key] = self.new_id(f"{definition['tag']}{len(self._defined) + 1}")
            definition["attributes"] = {"id": self._defined[key], **definition["attributes"]}
            self.definitions.append(definition)
        return f"url(#{self._defined[key]})"

    def clip(self, shape: SvgElement) -> str:
        """Define a clip path, and return a `url()` of it."""
        return self.define(element("clipPath", {}, [shape]))

    def picture(self, item: DisplayItem, cause: str | None = None) -> SvgElement:
        """Return an `image` that will show an item."""
        image = element("image")
        self.pictures.append((image, item, cause))
        return image
