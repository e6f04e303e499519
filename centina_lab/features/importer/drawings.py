"""Reads SVG as drawing programs save it: with alternatives, private data and fonts in attributes."""

from __future__ import annotations

import re

from centina_lab.core.markup.allowlist import SVG_TAGS
from centina_lab.core.markup.bundled_fonts import quoted_stack
from centina_lab.features.importer.dom import Element
from centina_lab.features.importer.losses import Loss, Losses

_PROLOGUE = re.compile(r"(?:\s|<\?[^>]*>|<!doctype\s+svg(?:[^\[>]*\[.*?\])?[^>]*>)*+", re.IGNORECASE | re.DOTALL)
_ROOT = re.compile(r"<(\w+:)?svg[\s>/]")
_NEEDS_XML = re.compile(r"""xmlns(:\w+)?=["']http://www\.w3\.org/1999/xhtml|xmlns:(?!xlink)\w+=""")
_KNOWN_EXTENSIONS = frozenset({"http://www.w3.org/1999/xhtml", "http://www.w3.org/1998/Math/MathML"})
_LANGUAGE = "en"
_CONDITIONS = ("requiredExtensions", "requiredFeatures", "systemLanguage")
_DRAWN = frozenset(
    {"a", "circle", "ellipse", "foreignObject", "g", "image", "line", "path", "polygon", "polyline", "rect", "svg"}
    | {"switch", "text", "use", "tspan", "textPath"}
)
"""The elements that can have conditions."""
_HOLDS_HTML = frozenset({"foreignObject", "desc", "title"})
_HANDLED_LATER = frozenset({"a", "style", "metadata", "script", "set", "animate", "animateMotion", "animateTransform"})
_LAYER_NAMES = ("inkscape:label", "serif:id", "vectornator:layerName", "vectornator:layername", "data-name")
_USEFUL_PREFIXED = frozenset({"xlink:href", "xml:space", "xml:lang"})
_WITHOUT_EFFECT = frozenset(
    {"enable-background", "pointer-events", "content", "host", "agent", "zoomAndPan", "contentScriptType"}
    | {"contentStyleType", "color-rendering", "color-profile", "kerning", "externalResourcesRequired"}
)


def is_svg_file(bare: str) -> bool:
    """Return whether markup without its comments is a drawing that was written as XML."""
    prologue = _PROLOGUE.match(bare)
    start = prologue.end() if prologue else 0
    if not _ROOT.match(bare, start):
        return False
    return bool(bare[:start].strip() or _NEEDS_XML.search(bare))


def settle_drawings(elements: list[Element], losses: Losses) -> None:
    """Leave in each drawing what a browser draws of it. Call it after the cascade."""
    members = [each for each in elements if each.svg]
    linked = {each.attrs.get(name) for each in members for name in ("href", "xlink:href")}
    for element in members:
        if element.children and element.tag not in _HOLDS_HTML:
            _choose_children(element, linked, losses)
        if element.attrs:
            _read_attributes(element)


def _choose_children(parent: Element, linked: set[str | None], losses: Losses) -> None:
    """Settle the conditions now. Left in, `systemLanguage` would show each viewer another drawing."""
    kept: list[Element | str] = []
    has_chosen = False
    for child in parent.children:
        if isinstance(child, str):
            kept.append(child)
        elif not child.svg or ":" in child.tag:
            continue  # A program's own data.
        elif child.tag not in SVG_TAGS and child.tag not in _HANDLED_LATER:
            hint = " (convert flowed text to ordinary text in Inkscape)" if child.tag.lower() == "flowroot" else ""
            losses.add(Loss.SVG_ELEMENT, f"<{child.tag}>{hint}")
        elif child.tag not in _DRAWN:
            kept.append(child)
        elif _holds(child, losses) and not has_chosen:
            has_chosen = parent.tag == "switch"
            kept.append(child)
        elif any(f"#{each.attrs['id']}" in linked for each in child.walk() if "id" in each.attrs):
            kept.append(Element("defs", {}, svg=True, children=[child]))
    parent.children = kept
    if parent.tag == "switch":
        # A switch would hide whatever is put into it later.
        parent.tag = "g"


def _holds(element: Element, losses: Losses) -> bool:
    """Return whether an element's conditions hold. Browsers take every `requiredFeatures` as met."""
    extensions = element.attrs.get("requiredExtensions")
    if extensions is not None and not (extensions.strip() and _KNOWN_EXTENSIONS.issuperset(extensions.split())):
        return False
    languages = element.attrs.get("systemLanguage")
    if languages is None or any(each.strip().lower().partition("-")[0] == _LANGUAGE for each in languages.split(",")):
        return True
    losses.add(Loss.SVG_LANGUAGE, languages)
    return False


def _read_attributes(element: Element) -> None:
    attrs = element.attrs
    if name := next(filter(None, (attrs.get(each, "").strip() for each in _LAYER_NAMES)), None):
        element.fields = {"name": name}
    for each in list(attrs):
        if each in _CONDITIONS or each in _WITHOUT_EFFECT or (":" in each and each not in _USEFUL_PREFIXED):
            del attrs[each]
    if stack := attrs.pop("font-family", "").strip():
        # Fonts are looked for in CSS. An attribute ranks below every rule.
        element.css = (("font-family", quoted_stack(stack)), *element.css)
