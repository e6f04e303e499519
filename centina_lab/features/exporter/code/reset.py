"""Makes a tree look the same with a reset such as Tailwind's and without one.

The canvas has no reset. So each node states the browser's defaults that it relies on, and loses the declarations that
change nothing either way.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping

from centina_lab.core.markup.allowlist import SVG_TAGS
from centina_lab.core.markup.conditions import split_pseudo_element
from centina_lab.core.markup.css_text import Declaration, split
from centina_lab.core.markup.longhands import longhands, overlaps
from centina_lab.core.markup.shorthands import expand
from centina_lab.core.model.schema import SIDES
from centina_lab.features.exporter.code import browser_defaults
from centina_lab.features.exporter.code.model import Node

SharedStyles = Mapping[str, list[Declaration]]
"""What the class of each shared style sets."""

_SIZE = re.compile(r"(min-|max-)?(width|height|inline-size|block-size)|flex|flex-basis|aspect-ratio")
_NO_SIZE = re.compile(r"auto|none|0(px|%)?|(fit|min|max)-content|[\d.]+( [\d.]+( (0|0%|0px|auto))?)?")
_EDGE = re.compile(r"padding.*|border(-(top|right|bottom|left|inline|block)(-start|-end)?)?(-width|-style)?")
_NOTHING = frozenset({"0", "0px", "none", "0 solid", "0px solid"})
_AS_IN_ANY_WINDOW = (
    *(("font-style", "normal"), ("font-weight", "400")),
    *(("font-feature-settings", "initial"), ("font-variation-settings", "initial")),
)
_WINDOW_TEXT = {"font-family": "initial", "line-height": "normal"}
_UNDONE_ATTRIBUTES = {
    "table": ("rules", "frame"),
    "hr": ("size", "color", "noshade"),
    "img": ("hspace", "vspace", "border"),
}


def undone_attributes(roots: Iterable[Node]) -> list[str]:
    """Return the attributes of old HTML in some trees whose look a reset undoes, and that no style here restates."""
    found = (
        f"{node.tag} {name}"
        for root in roots
        for node in root.walk()
        for name in _UNDONE_ATTRIBUTES.get(node.tag, ())
        if node.attrs.get(name, "0") != "0"
    )
    return list(dict.fromkeys(found))


def sized_mains(roots: Mapping[Node, str]) -> set[str]:
    """Return the mains that a sample or an instance gives a size. `roots` has the main of each sample."""
    found = [*roots.items(), *((node, node.main) for root in roots for node in root.walk() if node.main)]
    return {main for node, main in found if _has_size(node.style.declarations())}


def withstand_reset(root: Node, shared: SharedStyles, main: str, sized: set[str]) -> None:
    """Change the styles of a screen, or with `main` of a sample of that."""
    if not main:
        is_plain = root.tag in ("div", "main", "section") and not root.main and not root.text_styles
        root.style.css = [each for each in root.style.css if not (is_plain and each in _AS_IN_ANY_WINDOW)]
        _state_window_text(root, shared)
    stack: list[tuple[Node, list[Node], bool, str]] = [(root, [], False, "content-box")]
    while stack:
        node, ancestors, is_item, outer_sizing = stack.pop()
        sizing = outer_sizing
        if node.tag and (node.tag == "svg" or node.tag not in SVG_TAGS):
            # A component may be put anywhere, and its instances must agree with it.
            component = main if node is root else node.main
            sizing = _settle_sizing(node, outer_sizing)
            _state_defaults(node, ancestors, is_item and not component, shared)
            _state_box(node, sizing, bool(component) and (component in sized or sizing == "border-box"))
        display = dict(node.style.css).get("display", "")
        passes_on = not node.tag or display == "contents"
        holds_items = is_item if passes_on else node.spacing.spaceless and ("flex" in display or "grid" in display)
        inside = [*ancestors, node]
        stack += [(child, inside, holds_items, sizing) for child in node.elements()]


def _state_window_text(root: Node, shared: SharedStyles) -> None:
    """State at the root what a reset sets on the window, if some text inherits it from there."""
    wanted = dict(_WINDOW_TEXT)
    if "\t" in root.text():
        wanted["tab-size"] = "8"
    root.style.css[:0] = [each for each in wanted.items() if _inherits_from_window(root, each[0], shared)]


def _inherits_from_window(root: Node, name: str, shared: SharedStyles) -> bool:
    stack = [root]
    while stack:
        node = stack.pop()
        if any(overlaps(own, name) and value != "inherit" for own, value in _base_css(node, shared)):
            continue
        has_lines = any(
            each.strip() if isinstance(each, str) else not (each.spacing.block or node.spacing.spaceless)
            for each in node.children
        )
        if has_lines or any("::" in on for on, _, _ in node.style.variants) or node.tag in browser_defaults.CONTROLS:
            return True
        stack += node.elements()
    return False


def _base_css(node: Node, shared: SharedStyles) -> list[Declaration]:
    return [*(each for name in node.text_styles for each in shared[name]), *node.style.css]


def _set_by(css: Iterable[Declaration]) -> frozenset[str]:
    return frozenset().union(*(longhands(name) for name, _ in css))


def _settle_sizing(node: Node, outer: str) -> str:
    """Take `box-sizing` out of a node's style, and return the value that it has."""
    default = "border-box" if browser_defaults.is_border_box(node) else "content-box"
    own = dict(node.style.css).get("box-sizing", default)
    node.style.css = [each for each in node.style.css if each[0] != "box-sizing"]
    return outer if own == "inherit" else own


def _state_defaults(node: Node, ancestors: list[Node], is_item: bool, shared: SharedStyles) -> None:
    own = _base_css(node, shared)
    if dict(own).get("display", "none") != "none" and node.attrs.get("hidden"):
        del node.attrs["hidden"]
    if "all" in dict(own):
        return
    covered = _set_by(own) | {"border-image-" + part for part in ("source", "slice", "width", "outset", "repeat")}
    is_right_to_left = any(each.attrs.get("dir") == "rtl" for each in (*ancestors, node))

    def is_covered(name: str) -> bool:
        physical = name.replace("inline-start", "right" if is_right_to_left else "left")
        return name in dict(own) or longhands(physical) <= covered

    missing = [each for each in browser_defaults.defaults_of(node, ancestors, is_item) if not is_covered(each[0])]
    margins = dict(missing)
    if margins.keys() & {"margin-top", "margin-bottom", "margin-left"} == {"margin-top", "margin-bottom"}:
        missing = [each for each in missing if each[0] not in ("margin-top", "margin-bottom")]
        missing.append(("margin-block", margins["margin-top"]))
    if node.tag in ("sub", "sup") and "position" in covered:
        missing += [(side, "auto") for side in ("top", "bottom") if side not in covered]
    kept = node.style.css if browser_defaults.has_default_box(node.tag) else _without_empty_edges(node.style.css)
    node.style.css = [*missing, *kept]
    node.style.css[:0] = _border_defaults(node.style.css, node.style.declarations())
    parts = [(part, "", [("all", "revert")]) for part in browser_defaults.reverted_parts(node)]
    placeholders = (name for on, _, css in node.style.variants if on == "::placeholder" for name, _ in css)
    if "placeholder" in node.attrs and "color" not in placeholders:
        parts.append(("::placeholder", "", [("color", "#757575")]))
    node.style.variants[:0] = parts


def _without_empty_edges(css: list[Declaration]) -> list[Declaration]:
    """Drop each margin, padding and border of nothing that overrides no other, and lends no other its style."""
    kept: list[Declaration] = []
    for at, (name, value) in enumerate(css):
        is_empty = (name.startswith("margin") or _EDGE.fullmatch(name)) and value in _NOTHING
        is_empty = is_empty and not (value.endswith("solid") and _has_width_without_style(css[at + 1 :]))
        is_whole = not name.endswith(("-width", "-style"))
        if not (is_empty and is_whole) or any(overlaps(name, earlier) for earlier, _ in kept):
            kept.append((name, value))
    return kept


def _has_width_without_style(css: list[Declaration]) -> bool:
    drawn, stated = _set_by(each for each in css if each[1] not in _NOTHING), _set_by(css)
    return any(f"border-{side}-width" in drawn and f"border-{side}-style" not in stated for side in SIDES)


def _border_defaults(base: list[Declaration], every: list[Declaration]) -> list[Declaration]:
    """A browser starts from a medium border with no style, and a reset from a solid one with no width."""
    in_base, anywhere = _set_by(base), _set_by(every)
    parts = dict(part for each in base for part in expand(*each) or [each])
    css = []
    for side in SIDES:
        width, style = f"border-{side}-width", f"border-{side}-style"
        if style in anywhere and width not in in_base and parts.get(style, "none") != "none":
            css.append((width, "3px"))
        elif width in in_base and style not in in_base and parts.get(width) not in _NOTHING:
            css.append((style, "none"))
    return css


def _state_box(node: Node, sizing: str, may_be_sized: bool) -> None:
    """State `box-sizing` on a node and its pseudo-elements, where it makes a difference."""
    parts: dict[str, list[Declaration]] = {}
    for on, _, css in node.style.blocks():
        parts.setdefault(split_pseudo_element(on)[1], []).extend(css)
    own = parts.pop("")
    is_sized = (
        may_be_sized or node.tag in ("input", "textarea") or not node.attrs.keys().isdisjoint(("width", "height"))
    )
    is_default = browser_defaults.is_border_box(node) and sizing == "border-box"
    if _has_edges(own) and (is_sized or _has_size(own)) and not is_default:
        node.style.css.insert(0, ("box-sizing", sizing))
    variants = []
    for on, when, css in node.style.variants:
        if part := split_pseudo_element(on)[1]:
            matters = _has_edges(parts[part]) and _has_size(parts[part])
            css = [(name, sizing if (name, value) == ("box-sizing", "inherit") else value) for name, value in css]
            if not matters:
                css = [each for each in css if each[0] != "box-sizing"]
            elif "box-sizing" not in dict(parts[part]):
                css = [("box-sizing", "content-box"), *css]
            if part.endswith(("before", "after")) and "content" not in dict(parts[part]):
                css = []
            elif part.endswith(("before", "after")) and on == part and not when:
                css = _without_empty_edges(css)
        if css:
            variants.append((on, when, css))
    node.style.variants = variants


def _has_edges(css: list[Declaration]) -> bool:
    return any(_EDGE.fullmatch(name) and not set(split(value)) <= _NOTHING for name, value in css)


def _has_size(css: list[Declaration]) -> bool:
    return any(
        _SIZE.fullmatch(name) and (name == "aspect-ratio" or not _NO_SIZE.fullmatch(value)) for name, value in css
    ) or any(name in ("width", "height") and value in ("0", "0px") for name, value in css)
