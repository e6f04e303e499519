"""Draws the differences on the page's picture."""

from __future__ import annotations

from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

from centina_lab.core.model.geometry import Rect
from centina_lab.core.render.photo import Photo, squeezed
from centina_lab.features.comparison.findings import Finding
from centina_lab.features.comparison.pixels import corners, grown
from centina_lab.features.comparison.styles import extent

_COLOR = "#e11d48"
_MAX_AREAS = 50
_LABEL = 18
_MAX_SIDE = 1568
_MAX_BASE64_CHARACTERS = 900_000


def areas_of(group: Sequence[Finding]) -> list[Rect]:
    """Where the page showed a group of findings before it was repaired. What is missing has its place in the design."""

    def area(finding: Finding) -> Rect:
        box = finding.ours if finding.property == "missing" else finding.theirs
        return finding.area or (
            extent(box) if box.fills_window and "background" in finding.property else box.first_rect
        )

    return [area(finding) for finding in group[:_MAX_AREAS]]


def marked(page: Image.Image, areas: Sequence[Sequence[Rect]]) -> Image.Image:
    """A copy of a picture with each difference outlined, and numbered as in the list."""
    height = max([page.height, *(corners(rect)[3] for rects in areas for rect in rects if rect.y < 2 * page.height)])
    image = Image.new("RGB", (page.width, min(height, 2 * page.height)), "white")
    image.paste(page)
    pen = ImageDraw.Draw(image)
    for rect in (rect for rects in areas for rect in rects):
        left, top, right, bottom = corners(grown(rect, 2))
        left, top = max(left, 0), max(top, 0)
        pen.rectangle(
            (left, top, max(min(right, image.width - 1), left), max(min(bottom, image.height - 1), top)),
            None,
            _COLOR,
            2,
        )
    font = ImageFont.load_default(13)
    taken: list[Rect] = []
    for number, rects in enumerate(areas, 1):
        label = Rect(max(rects[0].x - 2, 0), max(rects[0].y - 2 - _LABEL, 0), _LABEL + 4, _LABEL)
        while any(label.overlaps(other) for other in taken):
            label = label.moved(label.width + 2, 0)
        taken.append(label)
        pen.rectangle(corners(label), _COLOR)
        pen.text(label.centre, str(number), "white", font, "mm")
    return image


def for_reply(image: Image.Image, areas: Sequence[Sequence[Rect]]) -> Photo:
    """A picture of a size that clients take. Of a long page, it is the part that has the first differences."""
    height = max(_MAX_SIDE, image.width)
    if image.height > height:
        first = areas[0][0].y if areas else 0
        tops = [rects[0].y for rects in areas if first - height / 2 < rects[0].y <= first]
        top = round(min(max(min(tops, default=0) - height / 4, 0), image.height - height))
        image = image.crop((0, top, image.width, top + height))
    image.thumbnail((_MAX_SIDE, _MAX_SIDE))
    return squeezed(Photo.of(image), _MAX_BASE64_CHARACTERS)
