"""Mends the trees that the canvas can build but that an HTML parser would rearrange, such as a box in a paragraph."""

from __future__ import annotations

from itertools import groupby

from centina_lab.core.markup.allowlist import SVG_TAGS
from centina_lab.core.markup.css_text import Declaration
from centina_lab.features.exporter.tree import Element, distinct

_HEADINGS = {
    f"h{level}": [("font-size", f"{size}em"), ("font-weight", "bold"), ("margin", f"{margin}em 0")]
    for level, (size, margin) in enumerate(
        ((2, 0.67), (1.5, 0.83), (1.17, 1), (1, 1.33), (0.83, 1.67), (0.67, 2.33)), 1
    )
}
_END_A_PARAGRAPH = frozenset(
    """address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption figure footer form h1
    h2 h3 h4 h5 h6 header hgroup hr li main menu nav ol p pre search section summary table ul""".split()  # noqa: SIM905
)
_SECTIONS = ("thead", "tbody", "tfoot")
_TABLE_CHILDREN = {
    "table": (*_SECTIONS, "caption", "colgroup"),
    **dict.fromkeys(_SECTIONS, ("tr",)),
    "tr": ("td", "th"),
    "colgroup": ("col",),
}
_TABLE_PARTS = {
    "caption": "table-caption",
    "colgroup": "table-column-group",
    "col": "table-column",
    "thead": "table-header-group",
    "tbody": "table-row-group",
    "tfoot": "table-footer-group",
    "tr": "table-row",
    **dict.fromkeys(("td", "th"), "table-cell"),
}
_LOOKS: dict[str, list[Declaration]] = {
    **_HEADINGS,
    **{tag: [("display", display)] for tag, display in _TABLE_PARTS.items()},
    "p": [("margin", "1em 0")],
    "li": [("display", "list-item")],
    "dd": [("margin-inline-start", "40px")],
    "a": [("color", "LinkText"), ("text-decoration", "underline")],
    "nobr": [("white-space", "nowrap")],
    "button": [
        *(("display", "inline-block"), ("box-sizing", "border-box"), ("padding", "1px 6px"), ("text-align", "center")),
        *(("border", "2px outset ButtonBorder"), ("background", "ButtonFace"), ("font", "13.333px Arial")),
    ],
}
"""What a browser gives each tag, for the plain element that takes its place."""
_NEVER_NESTED = frozenset({"a", "button", "form", "nobr"})
_ITEMS = {"li": "li", "dd": "dd", "dt": "dd"}


def mend(element: Element, around: frozenset[str] = frozenset(), in_drawing: bool = False, parent: str = "") -> None:
    """Make the tree one that a parser gives back as it is. `around` holds the open tags that may not come again."""
    # What is in a bare slot will stand in the slot's parent.
    tag = parent if element.is_bare_slot else element.tag
    in_drawing = tag != "foreignObject" and (in_drawing or tag == "svg")
    if tag in ("textarea", "title", "desc"):
        text = element.text()
        element.children = [text] if text else []
    # Shapes outside a drawing, and boxes inside one, are not drawn.
    element.children = [each for each in element.children if isinstance(each, str) or _is_drawn(each, in_drawing)]
    if tag in _TABLE_CHILDREN:
        _fill_in_table(element, tag)
    if tag in _END_A_PARAGRAPH - {"address", "div", "p"} or tag == "button":
        around -= {"li", "dd"}
    around |= {_ITEMS[tag]} if tag in _ITEMS else {tag} & _NEVER_NESTED
    for child in element.elements():
        if not in_drawing and _is_misplaced(child.tag, tag, around):
            make_plain(child)
        mend(child, around, in_drawing, tag)
    if element.tag == "p" and any(
        each.tag in _END_A_PARAGRAPH for child in element.elements() for each in child.walk()
    ):
        make_plain(element)


def _is_misplaced(tag: str, parent: str, around: frozenset[str]) -> bool:
    """Return whether a parser would move or drop this element in this parent."""
    if tag in ("html", "body"):
        return (parent, tag) != ("html", "body")
    return (
        _ITEMS.get(tag, tag) in around
        or (tag in _TABLE_PARTS and tag not in _TABLE_CHILDREN.get(parent, ()))
        or (tag in _HEADINGS and parent in _HEADINGS)
    )


def make_plain(element: Element) -> None:
    """Turn an element into a `div` or a `span` that looks the same."""
    looks = _LOOKS.get(element.tag, []) if element.tag != "a" or "href" in element.attrs else []
    element.tag = "span" if element.tag in ("a", "button", "nobr") else "div"
    element.css = distinct([*looks, *element.css])
    element.attrs.pop("href", None)


def is_table_part(element: Element) -> bool:
    """Return whether an element can stand only inside a table."""
    return element.tag in _TABLE_PARTS


def _is_drawn(element: Element, in_drawing: bool) -> bool:
    return element.tag in ("svg", "a") or (element.tag in SVG_TAGS) == in_drawing


def _fill_in_table(holder: Element, tag: str) -> None:
    """Put what stands loose in a table into the row and the cell that layout imagines around it."""
    wanted = _TABLE_CHILDREN[tag]
    content = [each for each in holder.children if isinstance(each, Element) or each.strip()]
    holder.children = []
    for belongs, group in groupby(
        content, lambda each: isinstance(each, Element) and (each.tag in wanted or each.is_bare_slot)
    ):
        members = list(group)
        if belongs:
            holder.children += members
        elif tag == "tr":
            holder.children.append(Element("td", css=[("padding", "0")], children=members))
        elif tag != "colgroup":
            holder.children.append(Element("tbody" if tag == "table" else "tr", children=members))
