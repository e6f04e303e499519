"""Makes the elements of an SVG file, and writes them as XML."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from xml.sax.saxutils import escape

from centina_lab.features.display_list.model import Area, Matrix, Rgba, SvgElement

Attributes = Mapping[str, str | float | None]

NOT_IN_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
_RENAMED = {"href": "xlink:href"}


def number(value: float, digits: int = 3) -> str:
    """Write a number with no more digits than it needs."""
    text = f"{value:.{digits}f}".rstrip("0").rstrip(".")
    return "0" if text == "-0" else text


def numbers(*values: float) -> str:
    """Write numbers with spaces between them."""
    return " ".join(map(number, values))


def element(tag: str, attributes: Attributes | None = None, children: Iterable[SvgElement | str] = ()) -> SvgElement:
    """Make an element. An attribute whose value is `None` is left out."""
    given = {name: value for name, value in (attributes or {}).items() if value is not None}
    written = {name: value if isinstance(value, str) else number(value) for name, value in given.items()}
    return {"tag": tag, "attributes": written, "children": list(children)}


def grouped(children: list[SvgElement], attributes: Attributes) -> list[SvgElement]:
    """Put elements into a group, unless that would have no attributes or no content."""
    group = element("g", attributes, children)
    return [group] if children and group["attributes"] else children


def placed(area: Area) -> Attributes:
    """Return the attributes of a rectangle."""
    return dict(zip(("x", "y", "width", "height"), area, strict=True))


def colored(name: str, color: Rgba) -> Attributes:
    """Return a colour as the attribute `name` and its opacity, since SVG 1.1 has no colours with an alpha."""
    opacity = f"{name.removesuffix('-color')}-opacity"
    return {name: "#{:02x}{:02x}{:02x}".format(*color[:3]), opacity: None if color[3] == 1 else color[3]}


def transform(matrix: Matrix) -> str | None:
    """Write a matrix in its simplest form, or return `None` if it changes nothing."""
    a, b, c, d = (number(value, 6) for value in matrix[:4])
    shift = numbers(*matrix[4:])
    if (b, c) != ("0", "0"):
        return f"matrix({a} {b} {c} {d} {shift})"
    steps = []
    if shift != "0 0":
        steps.append(f"translate({shift})")
    if (a, d) != ("1", "1"):
        steps.append(f"scale({a})" if a == d else f"scale({a} {d})")
    return " ".join(steps) or None


def _escaped(text: str) -> str:
    return escape(NOT_IN_XML.sub("", text), {'"': "&quot;", "\n": "&#10;"})


def as_xml(svg: SvgElement, indent: str | None = "") -> str:
    """Write an element. Its children get lines of their own, except where white space would be text."""
    tag, children = svg["tag"], svg["children"]
    attributes = "".join(
        f' {_RENAMED.get(name, name)}="{_escaped(value)}"' for name, value in svg["attributes"].items()
    )
    if not children:
        return f"<{tag}{attributes}/>"
    is_text = indent is None or tag in ("text", "title", "desc", "style")
    inner = None if is_text else f"{indent} "
    parts = [f"<{tag}{attributes}>"]
    for child in children:
        parts.append("" if is_text else f"\n{inner}")
        parts.append(_escaped(child) if isinstance(child, str) else as_xml(child, inner))
    return "".join([*parts, "" if is_text else f"\n{indent}", f"</{tag}>"])
