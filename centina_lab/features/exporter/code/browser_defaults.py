"""The styles that a browser gives an element by itself, and that a reset such as Tailwind's takes away."""

from __future__ import annotations

import re
from collections.abc import Sequence

from centina_lab.core.markup.allowlist import SVG_TAGS
from centina_lab.core.markup.css_text import Declaration
from centina_lab.core.model.schema import SIDES
from centina_lab.features.exporter.code.model import Node
from centina_lab.features.exporter.code.names import words

CONTROLS = words("button input select textarea optgroup")
MEDIA = words("img svg video canvas audio")
_LISTS = words("ul ol menu dir")
_BORDER_BOXES = words("button select table meter progress")
_PRESSED_INPUTS = words("button submit reset checkbox radio search color")
_NUMBERINGS = {"a": "lower-alpha", "A": "upper-alpha", "i": "lower-roman", "I": "upper-roman", "1": "decimal"}
_BULLETS = ("disc", "circle", "square")


def _margins(block: str, inline: str = "") -> list[Declaration]:
    sides = {"top": block, "bottom": block, "left": inline, "right": inline}
    return [(f"margin-{side}", size) for side, size in sides.items() if size]


def _heading(size: str, margin: str) -> list[Declaration]:
    return [("font-size", size), ("font-weight", "700"), *_margins(margin)]


def _reverted(names: str) -> list[Declaration]:
    """Browsers differ in these, and a control that is given any other value loses its native look."""
    return [(name, "revert") for name in names.split()]


_SCRIPT = [("font-size", "smaller"), ("line-height", "inherit"), ("position", "static")]
_BY_TAG: dict[str, list[Declaration]] = {
    "h1": _heading("2em", "0.67em"),
    "h2": _heading("1.5em", "0.83em"),
    "h3": _heading("1.17em", "1em"),
    "h4": _heading("1em", "1.33em"),
    "h5": _heading("0.83em", "1.67em"),
    "h6": _heading("0.67em", "2.33em"),
    "body": _margins("8px", "8px"),
    "p": _margins("1em"),
    "pre": [*_margins("1em"), ("font-family", "monospace")],
    "dd": [("margin-inline-start", "40px")],
    "small": [("font-size", "smaller")],
    "sub": [*_SCRIPT, ("vertical-align", "sub")],
    "sup": [*_SCRIPT, ("vertical-align", "super")],
    "fieldset": [*_margins("", "2px"), ("padding", "0.35em 0.75em 0.625em"), *_reverted("border")],
    "legend": [("padding-left", "2px"), ("padding-right", "2px")],
    "dialog": _reverted("margin padding border"),
    "progress": _reverted("border vertical-align"),
    "meter": _reverted("border"),
    **dict.fromkeys(("mtd", "mfrac"), _reverted("padding")),
    **dict.fromkeys(("blockquote", "figure"), _margins("1em", "40px")),
    **dict.fromkeys(("code", "kbd", "samp"), [("font-family", "monospace")]),  # noqa: RUF024
}
_DATE_PARTS = (
    "::-webkit-datetime-edit",
    "::-webkit-datetime-edit-fields-wrapper",
    "::-webkit-calendar-picker-indicator",
)
_CONTROL_PARTS = {
    "file": ("::file-selector-button",),
    **dict.fromkeys(("date", "time", "datetime-local", "month", "week"), _DATE_PARTS),
}


def defaults_of(node: Node, ancestors: Sequence[Node], is_item: bool) -> list[Declaration]:
    """Return a node's default styles. `is_item` says that its parent makes it a block, whatever its own display."""
    tag = node.tag
    css = list(_BY_TAG.get(tag, []))
    if tag in _LISTS or tag == "dl":
        css += _of_list(node, ancestors)
    elif tag in CONTROLS:
        css += _of_control(node, ancestors)
    elif tag in MEDIA and not any(each.tag == "svg" for each in ancestors):
        css += _of_media(node, is_item)
    elif tag in ("table", "td", "th"):
        css += _of_table_part(node, ancestors)
    elif tag == "option" and any(not each.attrs.keys().isdisjoint(("multiple", "size")) for each in ancestors):
        css += _reverted("padding")
    elif tag == "hr":
        css += _of_rule(node)
    elif tag == "a" and "href" in node.attrs and not (ancestors and ancestors[-1].tag in SVG_TAGS):
        css += [("color", "LinkText"), ("text-decoration-line", "underline")]
    return css


def reverted_parts(node: Node) -> tuple[str, ...]:
    """Return the pseudo-elements of a control that a reset changes."""
    return _CONTROL_PARTS.get(str(node.attrs.get("type")), ()) if node.tag == "input" else ()


def is_border_box(node: Node) -> bool:
    """Return whether a node's size includes its padding by default."""
    return node.tag in _BORDER_BOXES or (node.tag == "input" and node.attrs.get("type") in _PRESSED_INPUTS)


def has_default_box(tag: str) -> bool:
    """Return whether a browser may give a tag a margin, a padding or a border."""
    return tag in _BY_TAG or tag in _LISTS or tag in CONTROLS or tag in ("dl", "hr", "table", "td", "th")


def _of_list(node: Node, ancestors: Sequence[Node]) -> list[Declaration]:
    css = [] if any(each.tag in _LISTS or each.tag == "dl" for each in ancestors) else _margins("1em")
    if node.tag == "dl":
        return css
    kind = str(node.attrs.get("type", ""))
    depth = sum(each.tag in _LISTS for each in ancestors)
    bullet = kind.lower() if kind.lower() in _BULLETS else _BULLETS[min(depth, 2)]
    marker = _NUMBERINGS.get(kind, "decimal") if node.tag == "ol" else bullet
    return [*css, ("padding-inline-start", "40px"), ("list-style-type", marker)]


def _of_control(node: Node, ancestors: Sequence[Node]) -> list[Declaration]:
    if node.tag == "optgroup":
        return _reverted("font-weight")
    css = _reverted("font-family font-size color background-color padding border")
    css += [("font-weight", "400"), ("line-height", "normal")]
    own = {name for name, _ in node.style.css}
    if node.attrs.get("type") in ("checkbox", "radio") and not re.search(r"\d(em|lh|ch)", repr(node.style)):
        css = [each for each in css if not each[0].startswith(("font", "line"))]
    if not own & {"border", "background", "background-color"}:
        css += _reverted("border-radius")
    given = {name for each in ancestors for name, _ in each.style.declarations()}
    css += [(name, "normal") for name in ("font-style", "letter-spacing", "font-feature-settings") if name in given]
    if node.attrs.get("type") in ("checkbox", "radio", "range"):
        css += _reverted("margin")
    if "disabled" in node.attrs and node.tag == "select":
        css += _reverted("opacity")
    return css


def _of_media(node: Node, is_item: bool) -> list[Declaration]:
    own = dict(node.style.css)
    css: list[Declaration] = []
    if not is_item and own.get("display") != "block" and not node.spacing.unplaced and node.tag != "audio":
        css += [("display", "inline"), *[("vertical-align", "baseline")] * ("align" not in node.attrs)]
    elif node.tag == "audio":
        css += _reverted("display vertical-align")
    if node.tag in ("img", "video"):
        if own.get("width") != "100%":
            css.append(("max-width", "none"))
        if height := _attribute_length(node, "height"):
            css.append(("height", height))
    return css


def _of_table_part(node: Node, ancestors: Sequence[Node]) -> list[Declaration]:
    table = next((each for each in reversed([*ancestors, node]) if each.tag == "table"), node)
    border = "1px" if table.attrs.get("border") == "" else _attribute_length(table, "border")
    # With `rules` or `frame`, a browser draws only some of the lines, and is left to do that.
    has_border = border not in ("", "0px") and table.attrs.keys().isdisjoint(("rules", "frame"))
    color = str(table.attrs.get("bordercolor", ""))
    color = color if re.fullmatch(r"#?\w+", color) else ""
    if node.tag == "table":
        css = [] if "rules" in node.attrs else [("border-collapse", "separate")]
        css += _margins("", "auto") if node.attrs.get("align") == "center" else []
        line = [("border-width", border), ("border-style", "solid" if color else "outset")]
        return [*css, *line, *[("border-color", color)] * bool(color)] if has_border else css
    padding = _attribute_length(table, "cellpadding") or "1px"
    css = [(f"padding-{side}", padding) for side in SIDES]
    line = [("border-width", "1px"), ("border-style", "solid" if color else "inset")]
    return [*css, *line, ("border-color", color or "inherit")] if has_border else css


def _of_rule(node: Node) -> list[Declaration]:
    sides = {"left": ("0", "auto"), "right": ("auto", "0")}.get(str(node.attrs.get("align")).lower(), ("auto", "auto"))
    css = [*_margins("0.5em"), *zip(("margin-left", "margin-right"), sides, strict=True)]
    if node.attrs.keys().isdisjoint(("size", "color", "noshade")):
        css += [("color", "gray"), ("border", "1px inset")]
    return css


def _attribute_length(node: Node, name: str) -> str:
    match = re.match(r"\s*(\d+(?:\.\d+)?)(%?)", str(node.attrs.get(name, "")))
    return f"{match[1]}{match[2] or 'px'}" if match else ""
