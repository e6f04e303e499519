"""Makes a frame a screen: as wide as the window, and with one root that can stand in any app."""

from __future__ import annotations

import re
from collections.abc import Callable

from centina_lab.core.markup.css_text import Declaration, variables_in
from centina_lab.core.markup.longhands import is_inherited
from centina_lab.core.markup.mapping import DEFAULT_WINDOW
from centina_lab.core.markup.shorthands import expand
from centina_lab.features.exporter.code.differences import added
from centina_lab.features.exporter.code.model import Node, Spacing, Style
from centina_lab.features.exporter.code.tailwind.defaults import pixels
from centina_lab.features.exporter.tree import Element, distinct

_NARROWEST_DESKTOP = 768
_SHORTEST_PHONE = 560
_OF_WINDOW = re.compile(r"background.*|overflow.*|overscroll.*|scroll.*|color-scheme|font|font-size")
"""What works on the `html` element as on no other."""
_PLAIN_COLOR = re.compile(r"#[\da-f]{3}|#[\da-f]{6}|(?!transparent|none)[a-z]+|var\(--[\w-]+\)|rgb\([\d, ]+\)", re.I)
_NOTHING = re.compile(r"(margin|padding|border).*:0(px)?( solid)?|box-sizing:.*|width:100%|display:(block|flow-root)")


def make_fluid(top: Element, *, is_screen: bool) -> None:
    """Let a top-level frame take the window's width. One that is too small for a screen only shrinks to it."""
    own = dict(top.css)
    width, height = (pixels(own.get(axis, "auto")) or 0 for axis in ("width", "height"))
    if not width or top.main == top.node or not top.flow().block:
        return
    if not (is_screen or width >= _NARROWEST_DESKTOP or height >= _SHORTEST_PHONE):
        top.css += [] if "max-width" in own else [("max-width", "100%")]
        return
    top.css = [each for each in top.css if each[0] != "width"]
    if own.get("min-height") == f"{DEFAULT_WINDOW[1]}px":
        top.css = distinct([*top.css, ("min-height", "100vh")])
    if height >= DEFAULT_WINDOW[1] and "min-height" not in own:
        top.css.append(("min-height", "100vh"))


def as_one_root(html: Node) -> tuple[Node, Style]:
    """Return one root for the content of a page, and the style that the window itself must have."""
    [body] = html.elements()
    html.style = _with_font_split(html.style)
    has_height = dict(html.style.css).get("height") in ("100%", "100vh")
    page = _take(html, _OF_WINDOW.fullmatch)
    for group in ("background", "overflow"):
        # A browser gives these of the body to the window, unless that has its own.
        if not any(name.startswith(group) for name, _ in page.css):
            page = added(page, _take(body, lambda name, group=group: name.startswith(group)))  # type: ignore[misc]
    height = _take(html, lambda name: name in ("height", "min-height"))
    inherited = _take(html, is_inherited)
    html.style.css = [each for each in html.style.css if not _NOTHING.fullmatch(":".join(each))]
    _settle_body(body, inherited, has_height=has_height and not html.style)
    root = body
    if html.style:
        sizes = [(name, value.replace("100%", "100vh")) for name, value in height.css]
        html.style.css = distinct([("display", "flow-root"), *sizes, *html.style.css])
        root, html.tag, html.spacing = html, "div", Spacing(block=True, trims=True)
        root.style = added(inherited, root.style)
    else:
        root.style = added(inherited, root.style)
        root.attrs = html.attrs | root.attrs
    if any("(" in value and not _PLAIN_COLOR.fullmatch(value) for _, value in page.declarations()):
        page = added(page, height)
    page = _with_own_variables(_without_covered(page, root), inherited, root)
    parts = [each for each in root.children if each != " "]
    if not root.style and not root.attrs.keys() - {"lang", "dir", "data-theme"} and len(parts) == 1:
        [only] = parts
        if isinstance(only, Node) and only.shown is True and not (page and only.main):
            only.attrs = root.attrs | only.attrs
            return only, page
    return root, page


def _with_font_split(style: Style) -> Style:
    return Style(
        [part for each in style.css for part in (each[0] == "font" and expand(*each)) or [each]], style.variants
    )


def _take(node: Node, is_wanted: Callable[[str], object]) -> Style:
    """Take some properties out of a node's style, and return them. What is about a state or a part stays."""
    taken, kept = Style(), Style()
    for on, when, css in node.style.blocks():
        for target, own in ((taken, True), (kept, False)):
            part = [each for each in css if bool(not on and is_wanted(each[0])) is own]
            if not on and not when:
                target.css += part
            elif part:
                target.variants.append((on, when, part))
    node.style = kept
    return taken


def _settle_body(body: Node, inherited: Style, *, has_height: bool) -> None:
    """Make the body a `div` that looks the same, although no `html` element of its own is around it."""
    given = dict(inherited.css)
    css: list[Declaration] = []
    for name, value in body.style.css:
        if name.endswith("height") and name != "line-height" and value == "100%":
            css += [(name, "100vh")] * has_height
        elif not (value == "inherit" and name in given):
            css.append((name, value))
    if "margin" not in dict(css):
        css.insert(0, ("margin", "8px"))
    body.tag, body.name = "div", ""
    body.style.css = [each for each in css if each not in (("margin", "0"), ("margin", "0px"))]


def _without_covered(page: Style, root: Node) -> Style:
    """Move a plain background from the window to the root, if the root can cover the window."""
    backgrounds = [each for each in page.declarations() if each[0].startswith("background")]
    own = dict(root.style.declarations())
    is_plain = len(backgrounds) == 1 and backgrounds[0] in page.css and _PLAIN_COLOR.fullmatch(backgrounds[0][1])
    is_limited = any(re.match("margin|(max-)?width|height|background|border|opacity", name) for name in own)
    is_behind = any(
        value[0] == "-" for each in root.walk() for name, value in each.style.declarations() if name == "z-index"
    )
    is_tall = dict(root.style.css).get("min-height") in ("100vh", "100dvh")
    is_block = own.get("display", "block") == "block"
    if not is_plain or is_limited or is_behind or not (is_tall or (is_block and "min-height" not in own)):
        return page
    # The margins of its children must stay inside it.
    more = [("display", "flow-root")] * is_block + [("min-height", "100vh"), ("box-sizing", "border-box")] * (
        not is_tall
    )
    if is_tall and is_block and not any(name.startswith("padding") for name in own):
        return page
    root.style.css = distinct([*root.style.css, *more, *backgrounds])
    return Style([each for each in page.css if each not in backgrounds], page.variants)


def _with_own_variables(page: Style, inherited: Style, root: Node) -> Style:
    """The window cannot inherit from the root, so it declares the custom properties that it reads."""
    known = {name: value for name, value in (*inherited.css, *root.style.css) if name.startswith("--")}
    wanted = [name for _, value in page.declarations() for name in variables_in(value)]
    for name in wanted:
        wanted += [each for each in variables_in(known.get(name, "")) if each not in wanted]
    return added(Style([(name, known[name]) for name in wanted if name in known]), page)
