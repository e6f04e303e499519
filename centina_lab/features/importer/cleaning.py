"""Leaves only what the allowlist permits, and turns what a node cannot hold into CSS that looks the same."""

from __future__ import annotations

import re

from centina_lab.core.markup.allowlist import (
    HTML_TAGS,
    MATH_TAGS,
    OPEN_ATTRIBUTE,
    SVG_TAGS,
    URL_ATTRIBUTES,
    allows_attribute,
)
from centina_lab.core.markup.css_text import Declaration, outside_literals, quoted, url
from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.limits import MAX_DEPTH
from centina_lab.core.model.values import canonical_color
from centina_lab.features.importer.dom import Element
from centina_lab.features.importer.losses import Loss, Losses
from centina_lab.features.importer.pictures import choose_source

OWN_ATTRIBUTES = frozenset({"class", "layer-name"})
"""Read by the importer, and not kept."""

_ALREADY_READ = frozenset({"head", "style", "link", "meta", "base", "source", "track", "param", "metadata", "noembed"})
_ACTIVE = frozenset({"script", "template", "frameset", "frame", "noframes", "applet", "map", "area", "annotation-xml"})
_EMBEDDED = frozenset({"iframe", "embed"})
_STAND_INS = {"noscript": "span", "slot": "span", "marquee": "div", "xmp": "pre", "listing": "pre", "plaintext": "pre"}
_FORM_ATTRIBUTES = frozenset({"action", "formaction", "formmethod", "enctype", "novalidate"})
_WITHOUT_EFFECT = re.compile(r"style|xmlns.*|version|baseProfile|xml:.*|.*(sodipodi|inkscape).*|crossorigin|item.*")
_SYNONYMS = {"xlink:href": "href", "xml:lang": "lang", "data-layer-name": "layer-name"}
_ATTRIBUTE_MARGINS = {
    **dict.fromkeys(("topmargin", "marginheight"), ("top", "bottom")),
    **dict.fromkeys(("leftmargin", "marginwidth"), ("left", "right")),
}
_TABLE_PARTS = frozenset({"table", "thead", "tbody", "tfoot", "tr"})
_ATTR = re.compile(r"attr\(([\w-]+)\)")


def clean(html: Element, window: tuple[float, float], losses: Losses) -> None:
    """Clean a parsed document in place, and note what it loses."""
    for part in html.elements():
        if part.tag == "body":
            _style_body(part)
        else:
            _read_head(part, html, losses)
    _clean(html, window, losses, 0)


def _read_head(head: Element, html: Element, losses: Losses) -> None:
    for each in head.walk():
        if each.tag == "script":
            losses.add(Loss.ELEMENT, "<script>")
        elif each.tag == "meta" and each.attrs.get("name", "").lower() == "color-scheme":
            schemes = re.findall("light|dark", each.attrs.get("content", ""))
            html.css = (("color-scheme", " ".join(schemes) or "normal"), *html.css)


def _clean(element: Element, window: tuple[float, float], losses: Losses, depth: int) -> None:
    if depth > MAX_DEPTH:
        raise ToolError(f"The markup is nested more than {MAX_DEPTH} deep.", fix="Look for unclosed tags.", path="html")
    attrs = element.attrs
    attrs.pop("style", None)
    if element.variants:
        _spell_out_attributes(element)
    if attrs:
        _clean_attributes(element, losses)
    kept: list[Element | str] = []
    for child in element.children:
        if isinstance(child, str):
            kept.append(f"{kept.pop()}{child}" if kept and isinstance(kept[-1], str) else child)
            continue
        if child.tag == "form" and element.tag in _TABLE_PARTS and not child.children:
            continue  # The parser leaves such a form empty, and a browser hides it.
        if child.tag == "img":
            choose_source(child, element, window)
        elif child.tag == "video":
            _take_first_source(child)
        if child.tag == "template" and "shadowrootmode" in child.attrs:
            losses.add(Loss.SHADOW, f"<{element.tag}>")
        elif _admit(child, losses):
            _clean(child, window, losses, depth + 1)
            kept.append(child)
    element.children = kept


def _take_first_source(player: Element) -> None:
    """Give an element without a `src` that of its first <source>."""
    source = next((each for each in player.elements() if "src" in each.attrs), None)
    if source:
        player.attrs.setdefault("src", source.attrs["src"])


def _admit(element: Element, losses: Losses) -> bool:
    """Return whether the element stays. It may be given another tag."""
    tag = element.tag
    if (tag in SVG_TAGS or tag == "a") if element.svg else (tag in HTML_TAGS or tag in MATH_TAGS):
        return True
    if tag in _ALREADY_READ or tag == "title" or tag.startswith(("sodipodi:", "inkscape:")):
        return False
    if tag in _ACTIVE or element.svg:
        losses.add(Loss.ELEMENT, f"<{tag}>")
        return False
    if tag in _EMBEDDED or tag == "object":
        losses.add(Loss.ELEMENT, f"<{tag}>")
        _leave_room(element)
    elif tag not in _STAND_INS:
        losses.add(Loss.UNKNOWN_ELEMENT, f"<{tag}>")
    element.tag = _STAND_INS.get(tag, "span")
    return True


def _leave_room(element: Element) -> None:
    """Turn an embedded page into an empty box of its size. An <object> shows its fallback instead."""
    attrs = element.attrs
    element.attrs = {"layer-name": f"Removed {element.tag}"}
    if element.tag == "object" and (element.elements() or element.text().strip()):
        return
    element.children = []
    room = [("display", "inline-block")]
    for axis, default in (("width", "300px"), ("height", "150px")):
        size = re.match(r"\s*(\d+)(%?)", attrs.get(axis, ""))
        room.append((axis, size[1] + (size[2] or "px") if size else default))
    if element.tag == "iframe" and attrs.get("frameborder") not in ("0", "no"):
        room.append(("border", "2px inset #eeeeee"))
    element.css = (*room, *element.css)


def _spell_out_attributes(element: Element) -> None:
    """Replace `attr()` in generated content with its text, where the canvas does not keep that attribute as written."""

    def written(call: re.Match[str]) -> str:
        stays = OPEN_ATTRIBUTE.fullmatch(call[1]) or call[1] in ("title", "alt", "value", "placeholder")
        return call[0] if stays else quoted(element.attrs.get(call[1], ""))

    def spelt(value: str) -> str:
        return outside_literals(value, lambda text: _ATTR.sub(written, text))

    if any(name == "content" and "attr(" in value for _, _, css in element.variants for name, value in css):
        element.variants = [
            (on, when, [(name, spelt(value) if name == "content" else value) for name, value in css])
            for on, when, css in element.variants
        ]


def _clean_attributes(element: Element, losses: Losses) -> None:
    attrs = element.attrs
    for old in attrs.keys() & _SYNONYMS.keys():
        attrs.setdefault(_SYNONYMS[old], attrs.pop(old))
    if attrs.get("contenteditable", "false") != "false" and not element.children:
        element.css = (("min-height", "1lh"), *element.css)
    if attrs.get("xml:space") == "preserve":
        element.css = (("white-space", "pre"), *element.css)
    picture = attrs.pop("background", "").strip()
    if picture and element.tag in ("body", "table", "tr", "td", "th"):
        element.css = (("background-image", url(picture)), *element.css)
    for name, value in list(attrs.items()):
        if name in OWN_ATTRIBUTES or allows_attribute(element.tag, name, value):
            continue
        del attrs[name]
        if name.startswith("on"):
            losses.add(Loss.HANDLER, name)
        elif name in URL_ATTRIBUTES or "(" in value:
            losses.add(Loss.ADDRESS, f"<{element.tag} {name}>")
            if element.tag == "a" and name == "href":
                attrs[name] = "#"
        elif name in _FORM_ATTRIBUTES:
            losses.add(Loss.FORM, name)
        elif not _WITHOUT_EFFECT.fullmatch(name):
            losses.add(Loss.ATTRIBUTE, name)


def _style_body(body: Element) -> None:
    """Turn the body's old attributes into CSS, since they mean nothing on the box that stands for it."""
    hints: list[Declaration] = [("margin", "8px")]
    for name, sides in _ATTRIBUTE_MARGINS.items():
        if size := re.match(r"\s*(\d+)", body.attrs.pop(name, "")):
            hints += [(f"margin-{side}", f"{size[1]}px") for side in sides]
    for name, css_name in (("bgcolor", "background-color"), ("text", "color")):
        if color := _old_color(body.attrs.pop(name, "")):
            hints.append((css_name, color))
    body.css = (*hints, *body.css)
    if color := _old_color(body.attrs.pop("link", "")):
        for link in (each for each in body.walk() if each.tag == "a" and "href" in each.attrs):
            link.css = (("color", color), *link.css)


def _old_color(text: str) -> str | None:
    text = text.strip().lower()
    return (canonical_color(text) or canonical_color(f"#{text}")) if text else None
