"""Writes an inline SVG or an SVG image into the file, with its own elements."""

from __future__ import annotations

import re

from centina_lab.features.display_list.model import Area, DisplayItem, Matrix, SvgElement
from centina_lab.features.display_list.walking import elements, leaves
from centina_lab.features.svg_export import bitmaps, filters, font_names, texts
from centina_lab.features.svg_export.file import SvgFile
from centina_lab.features.svg_export.markup import element, grouped, placed, transform

_OF_THE_VIEWPORT = ("width", "height", "viewBox", "preserveAspectRatio")
_OF_TEXT = re.compile(
    r"d?[xy]|rotate|textLength|lengthAdjust|font.*|text-.*|.*-spacing|.*baseline.*|direction|writing.*"
)
_OF_THEIR_SHAPE = {"stop": "", "linearGradient": "x2", "radialGradient": "r", "filter": "width", "mask": "width"}
"""Elements whose lengths are shares of a shape, unless they say otherwise. Each has one that is a share by default."""
_ID_LISTS = ("aria-labelledby", "aria-describedby")
_SUFFIX = re.compile(r"--[0-9a-f]{6}$")
"""What an import adds to an id, to keep it apart from those of other drawings."""
_ALIGNMENTS = {"Min": 0.0, "Mid": 0.5, "Max": 1.0}


class _Copier:
    """Copies a drawing, with ids that are unique in the file, and with its text in the file's way."""

    def __init__(self, file: SvgFile, svg: SvgElement, item: DisplayItem) -> None:
        self._file, self._item = file, item
        ids = dict.fromkeys(each["attributes"]["id"] for each in elements(svg) if "id" in each["attributes"])
        self._ids = {id: file.new_id(_SUFFIX.sub("", id)) for id in ids}

    def copy(self, svg: SvgElement, letters: dict[int, list[str]] | None = None) -> SvgElement:
        attributes = {name: self._value(name, value) for name, value in svg["attributes"].items()}
        attributes = {name: value for name, value in attributes.items() if value}
        if "picture" in svg:
            return element("g", attributes, [self._file.picture(svg["picture"])])
        if "filters" in svg:
            attributes["filter"] = filters.css_filter(self._file, svg["filters"][1], svg["filters"][0])
        if "items" in svg:
            if self._file.outlines:
                return self._outlined(svg, attributes)
            letters = _letters_by_style(svg["items"])
        if letters is not None and "style" in svg:
            style = self._file.found["styles"][svg["style"]]
            attributes["font-family"] = font_names.font_stack(self._file, style, letters.get(svg["style"], []))
            if "font-weight" in attributes:
                attributes["font-weight"] = font_names.weight_of(style)
            extras = ";".join(filter(None, (attributes.get("style"), font_names.font_css(style))))
            attributes |= {"style": extras} if extras else {}
        if svg["tag"] == "text" and texts.needs_spaces_kept(_words(svg)):
            attributes["xml:space"] = "preserve"
        children = [each if isinstance(each, str) else self.copy(each, letters) for each in svg["children"]]
        return element(svg["tag"], attributes, children)

    def _outlined(self, text: SvgElement, attributes: dict[str, str]) -> SvgElement:
        paths: list[SvgElement] = []
        for item, groups in leaves(text["items"]):
            if item["kind"] == "text":
                turn = transform(groups[0]["transform"]) if groups else None
                paths += grouped(texts.drawing_outlines(self._file, item, self._item), {"transform": turn})
        kept = {name: value for name, value in attributes.items() if not _OF_TEXT.fullmatch(name)}
        return element("g", {**kept, "role": "img", "aria-label": _words(text)}, paths)

    def _value(self, name: str, value: str) -> str:
        if name == "id" or name in _ID_LISTS:
            return self._ids.get(value) or " ".join(self._ids[id] for id in value.split() if id in self._ids)
        if name == "href" and value.startswith("data:"):
            return bitmaps.portable(value.partition(",")[2]) or value
        if name == "href":
            return f"#{self._ids.get(value[1:], value[1:])}"
        link = re.fullmatch(r"url\(#(.*)\)", value)
        return f"url(#{self._ids.get(link[1], link[1])})" if link else value


def _words(svg: SvgElement) -> str:
    shown = (each for each in svg["children"] if isinstance(each, str) or each["tag"] not in ("title", "desc"))
    return "".join(each if isinstance(each, str) else _words(each) for each in shown)


def _letters_by_style(items: list[DisplayItem]) -> dict[int, list[str]]:
    letters: dict[int, list[str]] = {}
    for item, _ in leaves(items):
        if item["kind"] == "text":
            for span in (span for line in item["lines"] for span in line):
                style = item["runs"][span["run"]]["style"]
                letters.setdefault(style, []).extend(letter for letter, _ in span["letters"])
    return letters


def copied(file: SvgFile, svg: SvgElement, item: DisplayItem) -> SvgElement:
    """Return a drawing's `svg` element for this file. `item` is what shows it."""
    return _Copier(file, svg, item).copy(svg)


def view_box(svg: SvgElement) -> Area | None:
    """Return a drawing's `viewBox`, if it has a valid one."""
    try:
        x, y, width, height = map(float, svg["attributes"].get("viewBox", "").replace(",", " ").split())
    except ValueError:
        return None
    return (x, y, width, height) if width > 0 and height > 0 else None


def _fit(svg: SvgElement, rect: Area) -> Matrix:
    """Return the transform that lays a drawing's `viewBox` in a rectangle."""
    left, top, width, height = rect
    box = view_box(svg)
    if box is None:
        own_width, own_height = (float(svg["attributes"][name]) for name in ("width", "height"))
        return width / own_width if own_width else 1, 0, 0, height / own_height if own_height else 1, left, top
    across, down = width / box[2], height / box[3]
    ratio = svg["attributes"].get("preserveAspectRatio", "")
    if "none" not in ratio:
        across = down = max(across, down) if "slice" in ratio else min(across, down)
    named = re.search(r"x(Min|Mid|Max)Y(Min|Mid|Max)", ratio)
    along_x, along_y = (_ALIGNMENTS[each] for each in (named.groups() if named else ("Mid", "Mid")))
    left += along_x * (width - box[2] * across) - box[0] * across
    top += along_y * (height - box[3] * down) - box[1] * down
    return across, 0, 0, down, left, top


def _needs_viewport(svg: SvgElement) -> bool:
    """Return whether some length is a share of the viewport, as it is written or by default."""
    _, *inner = elements(svg)
    has_symbols = any(each["tag"] == "symbol" for each in inner)
    for each in inner:
        tag, attributes = each["tag"], each["attributes"]
        if tag in _OF_THEIR_SHAPE or tag.startswith("fe"):
            if "userSpaceOnUse" not in attributes.values():
                continue
            if _OF_THEIR_SHAPE.get(tag, "") not in (*attributes, ""):
                return True
        is_viewport = tag == "svg" or (tag == "use" and has_symbols)
        if is_viewport and not attributes.keys() >= {"width", "height"}:
            return True
        if any(value.endswith("%") for value in attributes.values()):
            return True
    return False


def drawing(file: SvgFile, svg: SvgElement, item: DisplayItem, rect: Area, *, clips: bool) -> list[SvgElement]:
    """Return a drawing in a rectangle. It is a group where it can be, since editors take a nested `svg` badly."""
    copy = copied(file, svg, item)
    attributes = copy["attributes"]
    if _needs_viewport(svg):
        box = attributes.get("viewBox", f"0 0 {attributes['width']} {attributes['height']}")
        viewport = {**placed(rect), "viewBox": box, "overflow": None if clips else "visible"}
        return [element("svg", {**attributes, **viewport}, copy["children"])]
    kept = {name: value for name, value in attributes.items() if name not in _OF_THE_VIEWPORT}
    group = element("g", {**kept, "transform": transform(_fit(svg, rect))}, copy["children"])
    return grouped([group], {"clip-path": file.clip(element("rect", placed(rect))) if clips else None})
