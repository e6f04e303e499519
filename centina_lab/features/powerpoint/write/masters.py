"""Writes the theme, the master and the layouts, so that a slide added in PowerPoint looks like the others."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from itertools import takewhile
from operator import attrgetter

from centina_lab.features.display_list.model import Area
from centina_lab.features.powerpoint.geometry import Affine
from centina_lab.features.powerpoint.model import RECTANGLE, Fill, Role, Shape, Slide
from centina_lab.features.powerpoint.theme import Theme
from centina_lab.features.powerpoint.write.paint import Painter
from centina_lab.features.powerpoint.write.shapes import ShapeWriter, outline_of, placeholder, placement, shape_tree
from centina_lab.features.powerpoint.write.text import SLIDE_NUMBER_FIELD, TextWriter
from centina_lab.features.powerpoint.write.xml import Element, within, xml

MASTER_ID = 2**31
"""The ids of masters and layouts start here, and no two are the same."""
_PROMPTS: dict[Role, str] = {
    "title": "Title",
    "subtitle": "Subtitle",
    "body": "Text",
    "footer": "Footer",
    "number": "‹#›",
}
_USUAL_PLACES: dict[Role, Area] = {
    "title": (0.06, 0.06, 0.88, 0.16),
    "body": (0.06, 0.25, 0.88, 0.62),
    "footer": (0.06, 0.91, 0.7, 0.05),
    "number": (0.8, 0.91, 0.14, 0.05),
}
"""In shares of the slide."""
_USUAL_HEIGHT = 540
"""In points. Sizes here are for a slide of this height, and grow with it."""
_LEVELS = range(1, 10)
_LOOK = attrgetter("rect", "matrix", "outline", "fill", "line", "shadow")
_CONTENT_ROLES: set[Role] = {"title", "subtitle", "body"}
_USUAL_LAYOUTS: dict[frozenset[Role], tuple[str, str]] = {
    frozenset({"title", "subtitle"}): ("Title Slide", "title"),
    frozenset({"title", "body"}): ("Title and Content", "tx"),
    frozenset({"title"}): ("Title Only", "titleOnly"),
    frozenset(): ("Blank", "blank"),
}


@dataclass
class Layout:
    """A layout. Each placeholder is modelled on a shape of a slide, with its slide's scale, or on the master's."""

    name: str
    kind: str | None
    models: dict[Role, tuple[Shape, Affine] | None] = field(default_factory=dict)
    background: Fill | None = None
    area: Area = (0, 0, 1, 1)
    ornaments: list[Shape] = field(default_factory=list)
    """The shapes that all of its slides start with. They are drawn here, and not on the slides."""
    page: Affine = field(default_factory=Affine)


def plan_layouts(slides: list[Slide], pages: list[Affine]) -> tuple[list[Layout], list[int]]:
    """Return the layouts, and which one each slide has. Instances of one component share a layout with its name."""
    layouts: dict[tuple[str, frozenset[Role]], Layout] = {}
    chosen = []
    for slide, page in zip(slides, pages, strict=True):
        shapes = slide.placeholders()
        roles = frozenset(shapes.keys() & _CONTENT_ROLES)
        name, kind = _USUAL_LAYOUTS.get(roles, ("Content", None))
        key = slide.layout, roles
        if key not in layouts:
            if slide.layout:
                is_taken = any(each.name == slide.layout for each in layouts.values())
                name, kind = f"{slide.layout} ({name})" if is_taken else slide.layout, None
            layouts[key] = Layout(name, kind, {}, slide.background, slide.area, slide.ornaments, page)
        layouts[key].ornaments = _shared_ornaments(layouts[key], slide)
        for role, shape in shapes.items():
            layouts[key].models.setdefault(role, (shape, page))
        chosen.append(list(layouts).index(key))
    for roles, (name, kind) in list(_USUAL_LAYOUTS.items())[1:]:
        layouts.setdefault(("", roles), Layout(name, kind, dict.fromkeys(sorted(roles, reverse=True))))
    return list(layouts.values()), chosen


def _shared_ornaments(layout: Layout, slide: Slide) -> list[Shape]:
    pairs = zip(layout.ornaments, slide.ornaments if slide.area == layout.area else (), strict=False)
    return [own for own, _ in takewhile(lambda pair: _LOOK(pair[0]) == _LOOK(pair[1]), pairs)]


def background_of(fill: Fill | None, area: Area, painter: Painter) -> Element:
    """Return the background of a slide or a layout, if it has one of its own."""
    return xml("p:bg", xml("p:bgPr", painter.fill(fill, area), xml("a:effectLst"))) if fill else None


def layout_element(layout: Layout, painter: Painter) -> Element:
    """Return a layout."""
    shapes = list(map(ShapeWriter(painter, layout.page).write, layout.ornaments))
    for id, (role, model) in enumerate(layout.models.items(), 2 + len(shapes)):
        if model is None:
            shapes.append(_placeholder(id, role, xml("p:spPr"), xml("a:bodyPr"), xml("a:lstStyle")))
        else:
            shapes.append(_modelled_placeholder(id, role, *model, painter))
    content = xml(
        "p:cSld", background_of(layout.background, layout.area, painter), shape_tree(shapes), name=layout.name
    )
    colors = xml("p:clrMapOvr", xml("a:masterClrMapping"))
    return xml("p:sldLayout", content, colors, type=layout.kind, preserve=1, userDrawn=None if layout.kind else 1)


def _modelled_placeholder(id: int, role: Role, shape: Shape, page: Affine, painter: Painter) -> Element:
    assert shape.body
    matrix = shape.matrix.then(page)
    writer = TextWriter(painter, matrix.scale)
    levels = []
    for level, paragraph in sorted({each.level: each for each in reversed(shape.body.paragraphs)}.items()):
        properties = writer.paragraph_properties(replace(paragraph, level=0), f"a:lvl{level + 1}pPr")
        usual = max(paragraph.runs, key=lambda run: len(run.text))
        properties.append(writer.run_properties(replace(usual, href=None, highlight=None), "a:defRPr"))
        levels.append(properties)
    place = xml("p:spPr", placement(shape.rect, matrix), outline_of(RECTANGLE, shape.rect, 1))
    return _placeholder(id, role, place, writer.body_properties(shape.body), xml("a:lstStyle", *levels))


def _placeholder(id: int, role: Role, place: Element, holding: Element, styles: Element) -> Element:
    locks = xml("p:cNvSpPr", xml("a:spLocks", noGrp=1))
    names = xml("p:nvSpPr", xml("p:cNvPr", id=id, name=role.capitalize()), locks, xml("p:nvPr", placeholder(role)))
    words = xml("a:t", _PROMPTS[role])
    run = xml("a:fld", words, id=SLIDE_NUMBER_FIELD, type="slidenum") if role == "number" else xml("a:r", words)
    return xml("p:sp", names, place, xml("p:txBody", holding, styles, xml("a:p", run)))


def master_children(theme: Theme, size: tuple[int, int], layout_ids: list[str]) -> list[Element]:
    """Return the content of the master. `layout_ids` are the ids of its relationships."""
    unit = min(size) / _USUAL_HEIGHT
    shapes = []
    for id, (role, shares) in enumerate(_USUAL_PLACES.items(), 2):
        place = xml("p:spPr", placement(shares, Affine(size[0], size[1] * 1j)), outline_of(RECTANGLE, shares, 1))
        holding = xml("a:bodyPr", xml("a:normAutofit"), lIns=0, rIns=0, anchor="t" if role == "body" else "ctr")
        small = xml("a:lvl1pPr", _text_style(12 * unit, "tx2"), algn="r" if role == "number" else "l")
        shapes.append(
            _placeholder(id, role, place, holding, xml("a:lstStyle", None if role in _CONTENT_ROLES else small))
        )
    background = xml("p:bg", xml("p:bgRef", xml("a:schemeClr", val="bg1"), idx=1001))
    paper, ink = ("dk", "lt") if theme.is_dark else ("lt", "dk")
    own = {slot: slot for slot in (*(f"accent{number}" for number in range(1, 7)), "hlink", "folHlink")}
    ids = (xml("p:sldLayoutId", id=MASTER_ID + number, r_id=id) for number, id in enumerate(layout_ids, 1))
    title = xml("a:lvl1pPr", xml("a:buNone"), _text_style(36 * unit, "tx1", "mj"), algn="l")
    body = (_list_level(level, unit) for level in _LEVELS)
    return [
        xml("p:cSld", background, shape_tree(shapes)),
        xml("p:clrMap", bg1=f"{paper}1", tx1=f"{ink}1", bg2=f"{paper}2", tx2=f"{ink}2", **own),
        xml("p:sldLayoutIdLst", *ids),
        xml(
            "p:txStyles",
            xml("p:titleStyle", title),
            xml("p:bodyStyle", *body),
            xml("p:otherStyle", *plain_levels(size)),
        ),
    ]


def plain_levels(size: tuple[int, int]) -> list[Element]:
    """Return the styles of text that is in no placeholder."""
    unit = min(size) / _USUAL_HEIGHT
    return [
        xml(f"a:lvl{level}pPr", _text_style(18 * unit, "tx1"), marL=round(36 * unit * (level - 1)), algn="l")
        for level in _LEVELS
    ]


def _list_level(level: int, unit: float) -> Element:
    return xml(
        f"a:lvl{level}pPr",
        xml("a:spcBef", xml("a:spcPct", val=30_000)),
        xml("a:buFont", typeface="Arial"),
        xml("a:buChar", char="•"),
        _text_style(max(24 - 2 * level, 16) * unit, "tx1"),
        marL=round(22 * unit * level),
        indent=round(-22 * unit),
        algn="l",
    )


def _text_style(size: float, color: str, font: str = "mn") -> Element:
    fonts = (xml(f"a:{tag}", typeface=f"+{font}-{key}") for tag, key in (("latin", "lt"), ("ea", "ea"), ("cs", "cs")))
    points = within(size / 12_700, 1, 4000)
    return xml("a:defRPr", xml("a:solidFill", xml("a:schemeClr", val=color)), *fonts, sz=points * 100, kern=100)


def theme_element(theme: Theme, name: str) -> Element:
    """Return a theme whose styles are flat, so that a new shape gets one colour and no effect."""
    dark, light = ("bg", "tx") if theme.is_dark else ("tx", "bg")
    slots = {"dk1": f"{dark}1", "lt1": f"{light}1", "dk2": f"{dark}2", "lt2": f"{light}2"}
    slots |= {f"accent{number}": f"accent{number}" for number in range(1, 7)} | {"hlink": "hlink", "folHlink": "hlink"}
    colors = (
        xml(f"a:{slot}", xml("a:srgbClr", val=bytes(theme.colors[key]).hex().upper())) for slot, key in slots.items()
    )
    fonts = (
        xml(tag, xml("a:latin", typeface=family), xml("a:ea", typeface=""), xml("a:cs", typeface=""))
        for tag, family in (("a:majorFont", theme.heading_font), ("a:minorFont", theme.body_font))
    )

    def plain_fill() -> Element:
        return xml("a:solidFill", xml("a:schemeClr", val="phClr"))

    styles = xml(
        "a:fmtScheme",
        xml("a:fillStyleLst", *(plain_fill() for _ in range(3))),
        xml("a:lnStyleLst", *(xml("a:ln", plain_fill(), w=width) for width in (9525, 19_050, 28_575))),
        xml("a:effectStyleLst", *(xml("a:effectStyle", xml("a:effectLst")) for _ in range(3))),
        xml("a:bgFillStyleLst", *(plain_fill() for _ in range(3))),
        name=name,
    )
    schemes = xml("a:clrScheme", *colors, name=name), xml("a:fontScheme", *fonts, name=name)
    return xml("a:theme", xml("a:themeElements", *schemes, styles), name=name)
