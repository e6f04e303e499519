"""Compares the pictures of a design and a page."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from functools import reduce

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from centina_lab.core.model.geometry import Rect

_FAINT = 2
"""Of 255, in any channel. A smaller difference is rounding."""
_CLEAR = 10
"""A difference that counts though no property explains it. A smaller one may come of resampling a picture."""
_CELL = 8
_MIN_IN_CELL = 3
_MIN_IN_REGION = 8
"""Fewer pixels than these are the fringe of a curve or a letter."""
_Corners = tuple[int, int, int, int]


def corners(rect: Rect) -> _Corners:
    """The whole pixels that a rectangle touches."""
    return math.floor(rect.x), math.floor(rect.y), math.ceil(rect.right), math.ceil(rect.bottom)


def grown(rect: Rect, by: float) -> Rect:
    return rect.resized_about_centre(rect.width + 2 * by, rect.height + 2 * by)


def _over(difference: Image.Image, threshold: int) -> Image.Image:
    """A mask of the pixels in which any channel is over a threshold."""
    strongest = reduce(ImageChops.lighter, difference.split())
    return strongest.point(lambda value: 255 if value > threshold else 0)


def _blank(mask: Image.Image, rects: Iterable[Rect]) -> None:
    pen = ImageDraw.Draw(mask)
    for rect in rects:
        left, top, right, bottom = corners(rect)
        if right > left and bottom > top:
            pen.rectangle((left, top, right - 1, bottom - 1), fill=0)


def _spread(image: Image.Image, choose: Callable[[Image.Image, Image.Image], Image.Image], radius: int) -> Image.Image:
    """Give each pixel the lightest or darkest value near it. Pillow's rank filters take many times as long."""
    for step in ((1, 0), (0, 1)) * radius:
        forward, back = ImageChops.offset(image, *step), ImageChops.offset(image, -step[0], -step[1])
        image = choose(image, choose(forward, back))
    return image


def _unlike_any_near(image: Image.Image, other: Image.Image, radius: int) -> Image.Image:
    lighter = ImageChops.subtract(image, _spread(other, ImageChops.lighter, radius))
    darker = ImageChops.subtract(_spread(other, ImageChops.darker, radius), image)
    return _over(ImageChops.lighter(lighter, darker), _CLEAR)


class Pictures:
    """A picture of a design and one of a page, each from its root's corner."""

    def __init__(self, design: Image.Image, page: Image.Image) -> None:
        self.design, self.page = design, page

    def are_same(self) -> bool:
        if self.design.size != self.page.size:
            return False
        return _over(ImageChops.difference(self.design, self.page), _FAINT).getbbox() is None

    def shows_more_below(self, without: Iterable[Rect]) -> bool:
        """Whether the taller picture has something below the other's end, and does not merely go on as it was there."""
        end = min(self.design.height, self.page.height)
        taller = max(self.design, self.page, key=lambda image: image.height)
        if taller.height == end:
            return False
        rest = taller.crop((0, end, taller.width, taller.height))
        going_on = taller.crop((0, end - 1, taller.width, end)).resize(rest.size, Image.Resampling.NEAREST)
        differing = _over(ImageChops.difference(rest, going_on), _FAINT)
        _blank(differing, (rect.moved(0, -end) for rect in without))
        return differing.getbbox() is not None

    def _crops(self, area: Rect, shift: tuple[float, float]) -> tuple[Image.Image, Image.Image]:
        left, top, right, bottom = corners(area)
        dx, dy = round(shift[0]), round(shift[1])
        ours = self.design.crop((left, top, right, bottom))
        return ours, self.page.crop((left + dx, top + dy, right + dx, bottom + dy))

    def _within(self, area: Rect) -> Rect | None:
        width, height = map(max, self.design.size, self.page.size)
        left, top = max(area.x, 0), max(area.y, 0)
        right, bottom = min(area.right, width), min(area.bottom, height)
        return Rect(left, top, right - left, bottom - top) if right > left and bottom > top else None

    def differing_share(self, area: Rect, shift: tuple[float, float], without: Iterable[Rect] = ()) -> float:
        """The share of an area's pixels that differ at all. On the page the area lies `shift` further."""
        inside = self._within(area)
        if inside is None:
            return 0
        differing = _over(ImageChops.difference(*self._crops(inside, shift)), _FAINT)
        counted = Image.new("L", differing.size, 255)
        _blank(counted, (rect.moved(-math.floor(inside.x), -math.floor(inside.y)) for rect in without))
        return ImageChops.darker(differing, counted).histogram()[255] / max(counted.histogram()[255], 1)

    def differing_part(self, area: Rect, shift: tuple[float, float], without: Iterable[Rect]) -> Rect | None:
        """The rectangle around all of an area's pixels that differ at all."""
        inside = self._within(area)
        if inside is None:
            return None
        left, top, _, _ = corners(inside)
        differing = _over(ImageChops.difference(*self._crops(inside, shift)), _FAINT)
        _blank(differing, (rect.moved(-left, -top) for rect in without))
        bounds = differing.getbbox()
        return bounds and Rect(left + bounds[0], top + bounds[1], bounds[2] - bounds[0], bounds[3] - bounds[1])

    def regions(self, area: Rect, shift: tuple[float, float], without: Iterable[Rect], tolerance: float) -> list[Rect]:
        """The parts of an area that clearly differ, even when they are allowed to lie `tolerance` pixels apart."""
        ours, theirs = self._crops(area, shift)
        left, top, _, _ = corners(area)
        counted = _over(ImageChops.difference(ours, theirs), _CLEAR)
        _blank(counted, (rect.moved(-left, -top) for rect in without))
        bounds = counted.getbbox()
        if bounds is None:
            return []
        radius = max(math.ceil(tolerance), 1)
        margin = radius + 3
        part = (
            max(bounds[0] - margin, 0),
            max(bounds[1] - margin, 0),
            min(bounds[2] + margin, ours.width),
            min(bounds[3] + margin, ours.height),
        )
        # A thin stroke that lies a part of a pixel further has other greys, but the same amount of ink.
        ours, theirs = (image.crop(part).filter(ImageFilter.GaussianBlur(1)) for image in (ours, theirs))
        unlike = ImageChops.lighter(_unlike_any_near(ours, theirs, radius), _unlike_any_near(theirs, ours, radius))
        found = _clusters(ImageChops.darker(unlike, counted.crop(part)))
        return [rect.moved(left + part[0], top + part[1]) for rect in found]


def _clusters(mask: Image.Image) -> list[Rect]:
    """The rectangles around the groups of a mask's pixels, from the top."""
    cells = mask.reduce(_CELL)
    per_pixel = 255 / _CELL**2
    counts = {
        divmod(place, cells.width): round(value / per_pixel)
        for place, value in enumerate(cells.tobytes())
        if value >= (_MIN_IN_CELL - 0.5) * per_pixel
    }
    found = []
    for start in list(counts):
        if start not in counts:
            continue
        members, total = [start], counts.pop(start)
        for row, column in members:
            for near in ((row + down, column + across) for down in (-1, 0, 1) for across in range(-2, 3)):
                if near in counts:
                    total += counts.pop(near)
                    members.append(near)
        if total >= _MIN_IN_REGION:
            around = Rect.around(Rect(column * _CELL, row * _CELL, _CELL, _CELL) for row, column in members)
            left, top, right, bottom = mask.crop(corners(around)).getbbox() or (0, 0, 0, 0)
            found.append(Rect(around.x + left, around.y + top, right - left, bottom - top))
    return found


def fingerprint(image: Image.Image, area: Rect) -> str:
    """A short text that is the same for areas that show much the same."""
    small = image.crop(corners(area)).resize((4, 4), Image.Resampling.BOX)
    return f"{round(area.width / area.height, 1)} {bytes(value >> 4 for value in small.tobytes()).hex()}"


def average_color(image: Image.Image, area: Rect) -> str:
    return "#" + image.crop(corners(area)).resize((1, 1), Image.Resampling.BOX).tobytes().hex()
