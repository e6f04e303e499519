"""Writes colours, fills, lines and shadows, and relates a part to the pictures and links that it uses."""

from __future__ import annotations

import cmath
import math
from dataclasses import dataclass, field
from typing import Any

from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.opc.packuri import PackURI
from pptx.parts.image import ImagePart

from centina_lab.features.display_list.model import Area, CastShadow, Rgba
from centina_lab.features.powerpoint.geometry import Affine
from centina_lab.features.powerpoint.links import link_target
from centina_lab.features.powerpoint.model import Bitmap, Fill, Gradient, Line, Solid, rgb_of
from centina_lab.features.powerpoint.theme import Theme
from centina_lab.features.powerpoint.typefaces import Typefaces
from centina_lab.features.powerpoint.write.xml import Element, within, xml

WHOLE = 100_000
"""One hundred percent."""
MAX_LENGTH = 2**31 - 1
_MAX_LINE_WIDTH = 20_116_800
_CAPS = {"butt": "flat", "round": "rnd", "square": "sq"}
_IMAGE_TYPES = {b"\x89P": "png", b"\xff\xd8": "jpeg", b"GI": "gif"}


@dataclass
class Shared:
    """What all the parts of one presentation use."""

    theme: Theme
    typefaces: Typefaces
    slide_indices: dict[str, int]
    """By the slides' names in lower case."""
    slide_parts: list[Any] = field(default_factory=list)
    image_parts: dict[bytes, ImagePart] = field(default_factory=dict)


def angle(degrees: float) -> int:
    """Return an angle in the file's unit, within one turn."""
    return round(degrees * 60_000) % (360 * 60_000)


@dataclass
class Painter:
    """Writes paint for one part: a slide, a layout or the master."""

    shared: Shared
    part: Any

    def color(self, color: Rgba) -> Element:
        """Return a colour, by its name in the theme if it is a variable of the design."""
        alpha = xml("a:alpha", val=within(color[3] * WHOLE, 0, WHOLE)) if color[3] < 1 else None
        slot = self.shared.theme.bound.get(rgb_of(color))
        if slot:
            return xml("a:schemeClr", alpha, val=slot)
        return xml("a:srgbClr", alpha, val=bytes(within(each, 0, 255) for each in color[:3]).hex().upper())

    def fill(self, fill: Fill | None, rect: Area = (0, 0, 1, 1)) -> Element:
        """Return the fill of a shape. A picture is cropped to `rect`."""
        if fill is None:
            return xml("a:noFill")
        if isinstance(fill, Solid):
            return xml("a:solidFill", self.color(fill.color))
        if isinstance(fill, Gradient):
            return self._gradient(fill)
        return xml("a:blipFill", *self.picture(fill, rect), rotWithShape=1)

    def _gradient(self, gradient: Gradient) -> Element:
        stops = (
            xml("a:gs", self.color(stop["color"]), pos=within(stop["offset"] * WHOLE, 0, WHOLE))
            for stop in gradient.stops
        )
        if gradient.focus is None:
            course = xml("a:lin", ang=angle(gradient.angle), scaled=0)
        else:
            x, y = (within(each * WHOLE, 0, WHOLE) for each in (gradient.focus.real, gradient.focus.imag))
            course = xml("a:path", xml("a:fillToRect", l=x, t=y, r=WHOLE - x, b=WHOLE - y), path="circle")
        return xml("a:gradFill", xml("a:gsLst", *stops), course, rotWithShape=1)

    def picture(self, bitmap: Bitmap, rect: Area) -> list[Element]:
        """Return the content of a picture fill that shows the part `rect` of a bitmap."""
        parts = self.shared.image_parts
        if bitmap.data not in parts:
            kind = _IMAGE_TYPES[bitmap.data[:2]]
            name = PackURI(f"/ppt/media/image{len(parts) + 1}.{kind}")
            parts[bitmap.data] = ImagePart(name, f"image/{kind}", self.part.package, bitmap.data)
        id = self.part.relate_to(parts[bitmap.data], RELATIONSHIP_TYPE.IMAGE)
        fading = xml("a:alphaModFix", amt=within(bitmap.opacity * WHOLE, 0, WHOLE)) if bitmap.opacity < 1 else None
        x, y, width, height = bitmap.rect
        left, top = (rect[0] - x) / width, (rect[1] - y) / height
        shares = {"l": left, "t": top, "r": 1 - left - rect[2] / width, "b": 1 - top - rect[3] / height}
        crop = {side: within(share * WHOLE, -WHOLE, WHOLE) or None for side, share in shares.items()}
        return [xml("a:blip", fading, r_embed=id), xml("a:srcRect", **crop), xml("a:stretch", xml("a:fillRect"))]

    def line(self, line: Line | None, scale: float, tag: str = "a:ln") -> Element:
        """Return an outline. `scale` is the length of a pixel."""
        if line is None:
            return xml(tag, xml("a:noFill"))
        joins = {"round": "a:round", "bevel": "a:bevel"}
        join = xml(joins[line.join]) if line.join in joins else xml("a:miter", lim=4 * WHOLE)
        ends = (xml(end, type="arrow") for end, has in zip(("a:headEnd", "a:tailEnd"), line.arrows, strict=True) if has)
        return xml(
            tag,
            self.fill(line.fill),
            _dashes(line),
            join,
            *ends,
            w=within(line.width * scale, 0, _MAX_LINE_WIDTH),
            cap=_CAPS.get(line.cap, "flat"),
            cmpd="dbl" if line.is_double else None,
        )

    def shadow(self, shadow: CastShadow | None, matrix: Affine, rect: Area | None, opacity: float = 1) -> Element:
        """Return the effects of a shape with these bounds, or of a text."""
        if shadow is None:
            return None
        offset = matrix.vector(complex(shadow["x"], shadow["y"]))
        red, green, blue, alpha = shadow["color"]
        color = self.color((red, green, blue, alpha * opacity))
        blur = within(shadow["blur"] * matrix.scale, 0, MAX_LENGTH)
        distance = within(abs(offset), 0, MAX_LENGTH)
        if rect is None and shadow["spread"] > 0:
            # Only the halo of a label spreads around letters.
            return xml("a:effectLst", xml("a:glow", color, rad=within(shadow["spread"] * matrix.scale, 0, MAX_LENGTH)))
        if shadow["inset"]:
            # The direction of an inner shadow names the side that it lies on.
            direction = angle(math.degrees(cmath.phase(-offset)))
            return xml("a:effectLst", xml("a:innerShdw", color, blurRad=blur, dist=distance, dir=direction))
        effect = xml("a:outerShdw", color, blurRad=blur, dist=distance, dir=angle(math.degrees(cmath.phase(offset))))
        if rect and shadow["spread"]:
            for name, side in (("sx", rect[2]), ("sy", rect[3])):
                effect.set(name, str(within((1 + 2 * shadow["spread"] / max(side, 1)) * WHOLE, 1000, 2 * WHOLE)))
        effect.set("algn", "ctr")
        effect.set("rotWithShape", "0")
        return xml("a:effectLst", effect)

    def link(self, href: str | None) -> Element:
        """Return what a click does, if the address is one that a presentation can follow."""
        target = link_target(href, self.shared.slide_indices) if href else None
        if isinstance(target, int):
            id = self.part.relate_to(self.shared.slide_parts[target], RELATIONSHIP_TYPE.SLIDE)
            return xml("a:hlinkClick", r_id=id, action="ppaction://hlinksldjump")
        if target is None:
            return None
        return xml("a:hlinkClick", r_id=self.part.relate_to(target, RELATIONSHIP_TYPE.HYPERLINK, is_external=True))


def _dashes(line: Line) -> Element:
    if not any(line.dashes):
        return xml("a:prstDash", val="solid")
    if line.dashes == (line.width, line.width):
        return xml("a:prstDash", val="sysDot")
    lengths = [length / line.width for length in line.dashes * (1 + len(line.dashes) % 2)]
    # Here a dash includes its caps. In SVG they reach into the gap.
    caps = 0 if line.cap == "butt" else 1
    stops = (
        xml("a:ds", d=within((dash + caps) * WHOLE, 1000, MAX_LENGTH), sp=within((gap - caps) * WHOLE, 0, MAX_LENGTH))
        for dash, gap in zip(lengths[::2], lengths[1::2], strict=True)
    )
    return xml("a:custDash", *stops)
