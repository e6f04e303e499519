"""Gives frames, canvases and videos the boxes and images that stand for them."""

from __future__ import annotations

import re

from centina_lab.core.markup.css_text import Declaration
from centina_lab.features.importer import roots
from centina_lab.features.importer.dom import Element
from centina_lab.features.importer.losses import Loss, Losses
from centina_lab.features.running_apps.snapshot.windows import Window, settle_window

EMBEDDED = frozenset({"iframe", "frame", "embed", "object"})
_OWN_ATTRIBUTES = re.compile(r"id|title|hidden|(aria|data)-.*")


def body_of(html: Element) -> Element:
    """Return a document's body. What scripts have put beside it is moved into it."""
    body = next((each for each in html.elements() if each.tag == "body"), None) or Element("body", {})
    heads = [each for each in html.elements() if each.tag == "head"]
    content = [each for each in html.elements() if each not in heads]
    position = content.index(body) if body in content else 0
    body.children = [*content[:position], *body.children, *(each for each in content[position:] if each is not body)]
    html.children = [*heads, body]
    return body


def _size(element: Element) -> list[Declaration]:
    css = []
    for axis, default in (("width", "300px"), ("height", "150px")):
        size = re.match(r"\s*(\d+(?:\.\d+)?)(%?)", element.attrs.get(axis, ""))
        css.append((axis, size[1] + (size[2] or "px") if size else default))
    return css


def _keep_own_attributes(element: Element, *others: str) -> None:
    attrs = element.attrs
    element.attrs = {name: attrs[name] for name in attrs if name in others or _OWN_ATTRIBUTES.fullmatch(name)}


def as_box(frame: Element) -> None:
    """Turn a frame or another embedded file into an empty box of its size."""
    css = [("display", "inline-block"), *_size(frame)]
    if frame.tag == "iframe" and frame.attrs.get("frameborder") not in ("0", "no"):
        css.append(("border", "2px inset #eeeeee"))
    own = [(name, "inline-block" if (name, value) == ("display", "inline") else value) for name, value in frame.css]
    frame.css = (*css, *own, ("overflow", "hidden"))
    frame.name = frame.attrs.get("title") or "Frame"
    frame.tag = "div"
    _keep_own_attributes(frame)


def fill_frame(frame: Element, html: Element, window: Window, *, dark: bool) -> None:
    """Put a document into its frame, in a box that stands for its window and lets nothing be inherited."""
    body = body_of(html)
    is_dark = dark and any("dark" in each.attrs.get("content", "") for each in html.walk() if each.tag == "meta")
    body.css = (("margin", "8px"), *body.css)
    inner = roots.page_frame(html, body, window[:2], "")
    for part in (html, body):
        part.fields, part.name, part.tag = None, part.tag, "div"
    html.css = (("display", "flow-root"), *html.css)
    if is_dark:
        inner.css = (("color-scheme", "dark"), ("color", "CanvasText"), *inner.css)
    inner.fields, inner.name = None, "Window"
    settle_window(list(inner.walk()), window)
    as_box(frame)
    # An iframe's size does not depend on its content, so a size that the page leaves open stays as it was.
    box = [("width", "100%"), ("height", "100%"), ("contain", "strict")]
    box.append(("contain-intrinsic-size", f"{window[0]:g}px {window[1]:g}px"))
    inner.css = (("all", "initial"), ("display", "block"), *box, *inner.css)
    frame.children = [inner]


def as_picture(element: Element, address: str, losses: Losses) -> None:
    """Turn an element into an image of what it showed."""
    tag = element.tag
    is_photograph = address.startswith("blob:photograph/")
    if tag != "canvas":
        losses.add(Loss.STILL, f"<{tag}>")
    if tag == "video" and not is_photograph:
        element.css = (("object-fit", "contain"), *element.css)
    elif tag in EMBEDDED:
        element.css = (*_size(element), *element.css)
    # A canvas's attributes give its pixels, which the picture has too, unless that is a photograph.
    _keep_own_attributes(element, *(("width", "height") if tag == "video" or is_photograph else ()))
    element.name = tag.capitalize()
    element.tag = "img"
    element.attrs["src"] = address
