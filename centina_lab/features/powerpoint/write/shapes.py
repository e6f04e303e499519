"""Writes the shapes, pictures, connectors, tables and groups of a slide."""

from __future__ import annotations

import cmath
import itertools
import math
from collections import defaultdict
from collections.abc import Iterable

from centina_lab.features.display_list.model import Area
from centina_lab.features.powerpoint.geometry import Affine, Path, around, centre, corners
from centina_lab.features.powerpoint.model import Bitmap, Freeform, Group, Preset, Role, Shape, Table, drawn_in
from centina_lab.features.powerpoint.write.paint import MAX_LENGTH, WHOLE, Painter, angle
from centina_lab.features.powerpoint.write.tables import table_graphic
from centina_lab.features.powerpoint.write.text import TextWriter
from centina_lab.features.powerpoint.write.xml import Element, within, xml

_CONNECTORS = ("line", "straightConnector1", "curvedConnector3")
_PLACEHOLDERS: dict[Role, tuple[str, int | None]] = {
    "title": ("title", None),
    "subtitle": ("subTitle", 1),
    "body": ("body", 1),
    "footer": ("ftr", 11),
    "number": ("sldNum", 12),
}
_MAX_NAME_LENGTH = 200


def placeholder(role: Role) -> Element:
    """Return the mark that ties a shape to the one with the same role in its layout."""
    kind, index = _PLACEHOLDERS[role]
    return xml("p:ph", type=kind, idx=index)


def shape_tree(shapes: Iterable[Element]) -> Element:
    """Return the root of a slide's shapes, which has the id 1."""
    names = xml("p:nvGrpSpPr", xml("p:cNvPr", id=1, name=""), xml("p:cNvGrpSpPr"), xml("p:nvPr"))
    return xml("p:spTree", names, xml("p:grpSpPr"), *shapes)


def placement(rect: Area, matrix: Affine, tag: str = "a:xfrm") -> Element:
    """Return the place, size, rotation and flip of a rectangle."""
    middle = matrix(centre(rect))
    width, height = rect[2] * abs(matrix.across), rect[3] * abs(matrix.down)
    turn = angle(math.degrees(cmath.phase(matrix.across)))
    is_mirrored = matrix.determinant < 0
    is_flipped_across = is_mirrored and turn == angle(180)
    return xml(
        tag,
        *_extent((middle.real - width / 2, middle.imag - height / 2, width, height)),
        rot=None if is_flipped_across else turn or None,
        flipH=is_flipped_across or None,
        flipV=(is_mirrored and not is_flipped_across) or None,
    )


def _extent(rect: Area, offset: str = "a:off", size: str = "a:ext") -> tuple[Element, Element]:
    x, y = (within(each, -MAX_LENGTH, MAX_LENGTH) for each in rect[:2])
    width, height = (within(each, 0, MAX_LENGTH) for each in rect[2:])
    return xml(offset, x=x, y=y), xml(size, cx=width, cy=height)


def outline_of(outline: Preset | Freeform, rect: Area, scale: float) -> Element:
    """Return the geometry of a shape."""
    if isinstance(outline, Preset):
        handles = (xml("a:gd", name=name, fmla=f"val {round(share * WHOLE)}") for name, share in outline.handles)
        return xml("a:prstGeom", xml("a:avLst", *handles), prst=outline.name)
    lists = (xml(tag) for tag in ("a:avLst", "a:gdLst", "a:ahLst", "a:cxnLst"))
    paths = xml("a:pathLst", *(_path(path, rect, scale) for path in outline.paths))
    return xml("a:custGeom", *lists, xml("a:rect", l="l", t="t", r="r", b="b"), paths)


def _path(path: Path, rect: Area, scale: float) -> Element:
    def point(at: complex) -> Element:
        x, y = (within(each * scale, -MAX_LENGTH, MAX_LENGTH) for each in (at.real - rect[0], at.imag - rect[1]))
        return xml("a:pt", x=x, y=y)

    element = xml("a:path", w=within(rect[2] * scale, 1, MAX_LENGTH), h=within(rect[3] * scale, 1, MAX_LENGTH))
    for start, segments, closed in path:
        element.append(xml("a:moveTo", point(start)))
        element.extend(xml("a:lnTo" if len(each) == 1 else "a:cubicBezTo", *map(point, each)) for each in segments)
        if closed:
            element.append(xml("a:close"))
    return element


class ShapeWriter:
    """Writes the shapes of one part. `page` maps the frame's pixels to the slide."""

    def __init__(self, painter: Painter, page: Affine) -> None:
        self._painter = painter
        self._page = page
        self._ids: dict[Shape | Table | Group, int] = defaultdict(itertools.count(2).__next__)

    def write(self, child: Shape | Table | Group) -> Element:
        """Return the element for a shape, a table or a group."""
        if isinstance(child, Group):
            return self._group(child)
        if isinstance(child, Table):
            return self._table(child)
        if isinstance(child.fill, Bitmap):
            return self._picture(child, child.fill)
        if isinstance(child.outline, Preset) and child.outline.name in _CONNECTORS:
            return self._connector(child)
        return self._shape(child)

    def _names(self, child: Shape | Table | Group) -> Element:
        link = self._painter.link(child.href) if isinstance(child, Shape) else None
        name = " ".join(child.name.split())[:_MAX_NAME_LENGTH]
        return xml("p:cNvPr", link, id=self._ids[child], name=name, descr=child.description or None)

    def _properties(self, shape: Shape, has_fill: bool = True) -> Element:
        matrix = shape.matrix.then(self._page)
        return xml(
            "p:spPr",
            placement(shape.rect, matrix),
            outline_of(shape.outline, shape.rect, matrix.scale),
            self._painter.fill(shape.fill) if has_fill else None,
            self._painter.line(shape.line, matrix.scale),
            self._painter.shadow(shape.shadow, matrix, shape.rect),
        )

    def _shape(self, shape: Shape) -> Element:
        is_only_text = shape.body is not None and not (shape.fill or shape.line)
        locks = xml("a:spLocks", noGrp=1) if shape.role else None
        names = xml(
            "p:nvSpPr",
            self._names(shape),
            xml("p:cNvSpPr", locks, txBox=(is_only_text and not shape.role) or None),
            xml("p:nvPr", placeholder(shape.role) if shape.role else None),
        )
        element = xml("p:sp", names, self._properties(shape))
        if shape.body:
            writer = TextWriter(self._painter, shape.matrix.then(self._page).scale)
            holding = writer.body_properties(shape.body, grows=is_only_text and shape.body.wraps)
            paragraphs = writer.paragraphs(shape.body, is_title=shape.role == "title")
            element.append(xml("p:txBody", holding, xml("a:lstStyle"), *paragraphs))
        return element

    def _picture(self, shape: Shape, bitmap: Bitmap) -> Element:
        locks = xml("p:cNvPicPr", xml("a:picLocks", noChangeAspect=1))
        names = xml("p:nvPicPr", self._names(shape), locks, xml("p:nvPr"))
        fill = xml("p:blipFill", *self._painter.picture(bitmap, shape.rect))
        return xml("p:pic", names, fill, self._properties(shape, has_fill=False))

    def _connector(self, shape: Shape) -> Element:
        ends = zip(("a:stCxn", "a:endCxn"), shape.ends, strict=True)
        glue = (xml(tag, id=self._ids[end.shape], idx=end.site) for tag, end in ends if end)
        names = xml("p:nvCxnSpPr", self._names(shape), xml("p:cNvCxnSpPr", *glue), xml("p:nvPr"))
        return xml("p:cxnSp", names, self._properties(shape, has_fill=False))

    def _table(self, table: Table) -> Element:
        matrix = table.matrix.then(self._page)
        locks = xml("p:cNvGraphicFramePr", xml("a:graphicFrameLocks", noGrp=1))
        names = xml("p:nvGraphicFramePr", self._names(table), locks, xml("p:nvPr"))
        left, top = table.columns[0], table.rows[0]
        place = placement((left, top, table.columns[-1] - left, table.rows[-1] - top), matrix, "p:xfrm")
        return xml("p:graphicFrame", names, place, table_graphic(table, self._painter, matrix.scale))

    def _group(self, group: Group) -> Element:
        shapes = (each for each in drawn_in(group.children) if isinstance(each, Shape))
        rect = around(self._page(each.matrix(corner)) for each in shapes for corner in corners(each.rect))
        names = xml("p:nvGrpSpPr", self._names(group), xml("p:cNvGrpSpPr"), xml("p:nvPr"))
        # The children keep the slide's coordinates.
        place = xml("a:xfrm", *_extent(rect), *_extent(rect, "a:chOff", "a:chExt"))
        return xml("p:grpSp", names, xml("p:grpSpPr", place), *map(self.write, group.children))
