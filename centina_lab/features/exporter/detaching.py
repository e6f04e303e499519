"""Gives a node what it must take along to look the same away from its parent."""

from __future__ import annotations

import re

from centina_lab.core.markup import mapping
from centina_lab.core.markup.allowlist import INLINE_TAGS
from centina_lab.core.markup.css_text import Declaration, outside_literals
from centina_lab.core.markup.element_ids import painted_references
from centina_lab.core.markup.lifting import in_effect
from centina_lab.core.markup.longhands import is_inherited
from centina_lab.core.markup.scaffold import PART
from centina_lab.core.render.queries import COMPUTED, PropertyNames
from centina_lab.core.workspace.call import Call
from centina_lab.features.exporter.nesting import is_table_part, make_plain, mend
from centina_lab.features.exporter.tree import Element, build, distinct, own_style

_HAS_OWN_SIZE = frozenset(
    {"img", "svg", "video", "canvas", "audio", "table", "button", "input", "select", "textarea", "progress", "meter"}
)
_INHERITS_ALL = frozenset(
    {"div", "span", "p", "section", "header", "footer", "main", "nav", "aside", "article", "form", "svg", "img"}
)
_ABSOLUTE, _RELATIVE = ("position", "absolute"), ("position", "relative")
VARIABLE = re.compile(r"var\(\s*(--[\w-]+)")
_RELATIVE_SIZE = re.compile(r"\d(?:r?em|%|ex|ch|v\w+|cq\w+)|larger|smaller|var\(")
_REM = re.compile(r"(?<![\w#.-])(-?(?:\d*\.)?\d+)rem\b")


async def standing_alone(call: Call, id: str) -> Element:
    """Build a node with what its surroundings gave it: inherited styles, the room that it hugs, and shared drawings."""
    top = build(call.scene, id)
    if top.tag in ("html", "body"):
        make_plain(top)
    _hold_content(call, id, top)
    _add_shared_drawings(call, id, top)
    mend(top)
    return top if call.draft.is_root(id) else await _with_inherited(call, id, top)


def _hold_content(call: Call, id: str, top: Element) -> None:
    """Keep a free node as wide as its content, and keep the positions and margins inside it measured from it."""
    record = call.draft[id]
    own = dict(top.css)
    inside = [dict(each.declarations()).get("position") for each in top.walk() if each is not top]
    if "position" not in own and _places_content(top):
        top.css.append(("position", "relative"))
    if "fixed" in inside and call.draft.is_root(id):
        top.css.append(("contain", "layout"))
    if top.tag in _HAS_OWN_SIZE or not mapping.is_free_in(record, mapping.flow_of(call.draft[call.draft.parent(id)])):
        return
    if "display" not in own and top.tag in INLINE_TAGS:
        top.css.insert(0, ("display", "inline-block"))
    elif own.get("display", "block") == "block" and any(each.flow().block for each in top.elements()):
        top.css = [("display", "flow-root"), *(each for each in top.css if each[0] != "display")]
    if "breakpoints" in record and call.draft.is_root(id) and "componentKey" not in record:
        # The frame stands for the window, which is what its breakpoints measure in exported code.
        top.css = [each for each in top.css if each[0] != "width"]
    elif own.keys().isdisjoint(("width", "inline-size")) and top.flow().block:
        top.css.append(("width", "fit-content"))


def _places_content(top: Element) -> bool:
    """Return whether something in an element is absolute, with no positioned element between the two."""
    waiting = [top]
    for holder in waiting:
        if any("::" in on and _ABSOLUTE in css for on, _, css in holder.variants):
            return True
        for child in holder.elements():
            declared = child.declarations()
            if _ABSOLUTE in declared:
                return True
            is_holder = _RELATIVE in child.css and ("display", "contents") not in declared
            if not is_holder or any(each[0] == "position" and each != _RELATIVE for each in declared):
                waiting.append(child)
    return False


def _add_shared_drawings(call: Call, id: str, top: Element) -> None:
    """Bring along the symbols and gradients that the node draws with, but that are defined outside it."""
    records = call.draft
    inside = set(records.subtree(id))
    wanted = {name for each in inside for name in painted_references(records[each])}
    wanted -= {records[each].get("attrs.id") for each in inside}
    if not wanted:
        return
    known = {records[each].get("attrs.id"): each for each in records.subtree(records.page_of(id))}
    shared: list[Element | str] = []
    while wanted:
        source = known.get(wanted.pop())
        if source and source not in inside and mapping.is_shape(records[source]):
            shared.append(build(call.scene, source))
            members = list(records.subtree(source))
            inside.update(members)
            wanted |= {name for each in members for name in painted_references(records[each])}
    drawing = next((each for each in top.walk() if each.tag == "svg"), None)
    if drawing and shared:
        drawing.children.append(Element("defs", children=shared))


async def _with_inherited(call: Call, id: str, top: Element) -> Element:
    records = call.draft
    ancestors = records.lineage(id)[-2:0:-1]
    given = [each for up in ancestors for each in own_style(records[up], "block")[0] if is_inherited(each[0])]
    css = in_effect(each for each in given if each[1] not in ("inherit", "unset"))
    for name in ("lang", "dir"):
        field = f"attrs.{name}"
        value = next((records[up][field] for up in reversed(ancestors) if field in records[up]), "")
        if value:
            top.attrs.setdefault(name, value)
    html = next((up for up in ancestors if records[up].get("tag") == "html"), None)
    sizes = await call.ask_each(COMPUTED, filter(None, [ancestors[-1], html]), PropertyNames(properties=["font-size"]))
    if any(name in ("font", "font-size") and _RELATIVE_SIZE.search(value) for name, value in css):
        css = distinct([*css, *(sizes[ancestors[-1]] or {}).items()])
    around = Element("div", {PART: "stage"}, [("display", "contents"), *_without_unused(css, top)], children=[top])
    root_style = sizes[html] if html else None
    rem = float(root_style["font-size"].removesuffix("px")) if root_style else 16
    if rem != 16:
        for element in around.walk():
            element.change_values(lambda value: _rem_as_pixels(value, rem))
    own = [value for name, value in top.declarations() if is_inherited(name) and not name.startswith("--")]
    builds_on_parent = any(re.search(r"\d(em|%)|inherit|er$|currentcolor", value, re.IGNORECASE) for value in own)
    if len(around.css) > 1 and not is_table_part(top) and (top.tag not in _INHERITS_ALL or builds_on_parent):
        return around
    top.css = distinct([*around.css[1:], *top.css])
    return top


def _without_unused(css: list[Declaration], top: Element) -> list[Declaration]:
    values = [value for name, value in css if not name.startswith("--")]
    values += [value for each in top.walk() for _, value in (*each.declarations(), *each.attrs.items())]
    used: set[str] = set()
    while names := {name for value in values for name in VARIABLE.findall(value)} - used:
        used |= names
        values = [value for name, value in css if name in names]
    return [each for each in css if each[0] in used or not each[0].startswith("--")]


def _rem_as_pixels(value: str, rem: float) -> str:
    return outside_literals(value, lambda text: _REM.sub(lambda match: f"{float(match[1]) * rem:g}px", text))
