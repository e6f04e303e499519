"""Puts slides, layouts, notes and fonts together as one file, with python-pptx."""

from __future__ import annotations

import io
from collections import defaultdict
from datetime import UTC, datetime
from typing import Any

import pptx
from pptx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from pptx.opc.package import Part, XmlPart
from pptx.opc.packuri import PackURI
from pptx.parts.slide import SlideLayoutPart, SlidePart

from centina_lab.features.powerpoint.geometry import Affine
from centina_lab.features.powerpoint.model import CONTROL_CHARACTERS, Deck, Slide
from centina_lab.features.powerpoint.theme import Theme
from centina_lab.features.powerpoint.typefaces import Typefaces
from centina_lab.features.powerpoint.write import masters
from centina_lab.features.powerpoint.write.paint import Painter, Shared
from centina_lab.features.powerpoint.write.shapes import ShapeWriter, shape_tree
from centina_lab.features.powerpoint.write.xml import Element, xml

_FIRST_SLIDE_ID = 256
_MAX_TITLE_LENGTH = 255
_FONT_SLOTS = "p:regular", "p:bold", "p:italic", "p:boldItalic"
_LEFTOVERS = (
    RELATIONSHIP_TYPE.THUMBNAIL,
    RELATIONSHIP_TYPE.EXTENDED_PROPERTIES,
    RELATIONSHIP_TYPE.PRINTER_SETTINGS,
    RELATIONSHIP_TYPE.VIEW_PROPS,
    RELATIONSHIP_TYPE.SLIDE_LAYOUT,
    RELATIONSHIP_TYPE.THEME,
)
"""What python-pptx's template has for slides of another size and look."""


def pptx_file(deck: Deck, theme: Theme, typefaces: Typefaces) -> bytes:
    """Return the file for a deck whose pictures are made."""
    presentation: Any = pptx.Presentation()
    main, master = presentation.part, presentation.slide_master.part
    for holder in (main.package, main, master):
        relationships = holder._rels
        for id in [id for id, each in relationships.items() if each.reltype in _LEFTOVERS]:
            relationships.pop(id)
    view = XmlPart(PackURI("/ppt/viewProps.xml"), CONTENT_TYPE.PML_VIEW_PROPS, main.package, xml("p:viewPr"))
    main.relate_to(view, RELATIONSHIP_TYPE.VIEW_PROPS)  # It says nothing, but PowerPoint misses it.
    theme_name = PackURI("/ppt/theme/theme1.xml")
    theme_part = XmlPart(theme_name, CONTENT_TYPE.OFC_THEME, main.package, masters.theme_element(theme, deck.title))
    for part in (main, master):
        part.relate_to(theme_part, RELATIONSHIP_TYPE.THEME)

    shared = Shared(theme, typefaces, deck.slide_indices())
    pages = [_page(slide, deck.size) for slide in deck.slides]
    layouts, chosen = masters.plan_layouts(deck.slides, pages)
    layout_parts = [_add_layout(master, number, each, shared) for number, each in enumerate(layouts, 1)]
    layout_ids = [master.relate_to(part, RELATIONSHIP_TYPE.SLIDE_LAYOUT) for part in layout_parts]
    master._element[:] = masters.master_children(theme, deck.size, layout_ids)

    # A link may lead to a later slide, so all of them exist before any is filled.
    for number, index in enumerate(chosen, 1):
        name = PackURI(f"/ppt/slides/slide{number}.xml")
        part = SlidePart.new(name, main.package, layout_parts[index])  # type: ignore[no-untyped-call]
        shared.slide_parts.append(part)
    slide_ids = [main.relate_to(part, RELATIONSHIP_TYPE.SLIDE) for part in shared.slide_parts]
    for slide, index, page, part in zip(deck.slides, chosen, pages, shared.slide_parts, strict=True):
        _fill_slide(slide, layouts[index], page, Painter(shared, part))
    _describe(presentation, deck, slide_ids, typefaces)
    output = io.BytesIO()
    presentation.save(output)
    return output.getvalue()


def _page(slide: Slide, size: tuple[int, int]) -> Affine:
    x, y, width, _ = slide.area
    scale = size[0] / width
    return Affine(scale, scale * 1j, -scale * complex(x, y))


def _add_layout(master: Any, number: int, layout: masters.Layout, shared: Shared) -> Any:
    name = PackURI(f"/ppt/slideLayouts/slideLayout{number}.xml")
    part = SlideLayoutPart(name, CONTENT_TYPE.PML_SLIDE_LAYOUT, master.package, xml("p:sldLayout"))
    part.relate_to(master, RELATIONSHIP_TYPE.SLIDE_MASTER)
    part._element = masters.layout_element(layout, Painter(shared, part))
    return part


def _fill_slide(slide: Slide, layout: masters.Layout, page: Affine, painter: Painter) -> None:
    shapes = shape_tree(map(ShapeWriter(painter, page).write, slide.children[len(layout.ornaments) :]))
    content = xml("p:cSld", masters.background_of(slide.background, slide.area, painter), shapes, name=slide.name)
    painter.part._element[:] = [content, xml("p:clrMapOvr", xml("a:masterClrMapping"))]
    if slide.notes:
        painter.part.notes_slide.notes_text_frame.text = CONTROL_CHARACTERS.sub("", slide.notes)


def _describe(presentation: Any, deck: Deck, slide_ids: list[str], typefaces: Typefaces) -> None:
    """Write the part that lists all the others, in the order of its schema."""
    main = presentation.part
    notes_master = None
    if any(slide.notes for slide in deck.slides):
        id = main.relate_to(main.notes_master_part, RELATIONSHIP_TYPE.NOTES_MASTER)
        notes_master = xml("p:notesMasterIdLst", xml("p:notesMasterId", r_id=id))
    root = presentation.element
    children = [
        root.sldMasterIdLst,
        notes_master,
        xml(
            "p:sldIdLst", *(xml("p:sldId", id=number, r_id=id) for number, id in enumerate(slide_ids, _FIRST_SLIDE_ID))
        ),
        xml("p:sldSz", cx=deck.size[0], cy=deck.size[1]),
        xml("p:notesSz", cx=6_858_000, cy=9_144_000),
        _embed_fonts(main, typefaces),
        xml("p:defaultTextStyle", *masters.plain_levels(deck.size)),
    ]
    root[:] = [child for child in children if child is not None]
    del root.attrib["saveSubsetFonts"]
    if typefaces.embedded:
        root.set("embedTrueTypeFonts", "1")
    if deck.first_number != 1:
        root.set("firstSlideNum", str(deck.first_number))
    properties = presentation.core_properties
    properties.title = CONTROL_CHARACTERS.sub("", deck.title)[:_MAX_TITLE_LENGTH]
    properties.comments = properties.last_modified_by = ""
    properties.created = properties.modified = datetime.now(UTC)


def _embed_fonts(main: Any, typefaces: Typefaces) -> Element:
    families: dict[str, dict[int, str]] = defaultdict(dict)
    for number, (face, data) in enumerate(typefaces.embedded.items(), 1):
        part = Part(PackURI(f"/ppt/fonts/font{number}.fntdata"), CONTENT_TYPE.X_FONTDATA, main.package, data)
        families[face.family][face.is_bold + 2 * face.is_italic] = main.relate_to(part, RELATIONSHIP_TYPE.FONT)
    fonts = [
        xml(
            "p:embeddedFont",
            xml("p:font", typeface=family),
            *(xml(_FONT_SLOTS[at], r_id=ids[at]) for at in sorted(ids)),
        )
        for family, ids in families.items()
    ]
    return xml("p:embeddedFontLst", *fonts) if fonts else None
