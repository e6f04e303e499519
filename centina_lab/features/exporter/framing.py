"""Takes a node out of its place on the canvas: as a component in someone's page, as a page, or as a replica."""

from __future__ import annotations

from dataclasses import dataclass, field

from centina_lab.core.markup import mapping
from centina_lab.core.markup.conditions import REM, VH, VW, at_rules, framed, measures_window, on_frame
from centina_lab.core.markup.css_text import Declaration, length, split
from centina_lab.core.markup.scaffold import PART, SCAFFOLD, WINDOW
from centina_lab.core.markup.sheet import REM_PROPERTY
from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.messages import MessageType
from centina_lab.core.model.records import Record
from centina_lab.core.workspace.call import Call
from centina_lab.features.assets.rules import rules_used
from centina_lab.features.exporter import themes
from centina_lab.features.exporter.detaching import VARIABLE, standing_alone
from centina_lab.features.exporter.nesting import is_table_part, make_plain, mend
from centina_lab.features.exporter.queries import PAGE_METRICS, PageMetrics
from centina_lab.features.exporter.styles import rule
from centina_lab.features.exporter.tree import Element, build, distinct

_ROOT = f'[{PART}="root"]'
_ISOLATION = [
    rule(_ROOT, [("direction", "ltr")]),
    rule(f"{_ROOT} :where(:not(svg, svg *)), {_ROOT} ::before, {_ROOT} ::after", [("all", "revert-layer")]),
]
"""Undoes the host page's reset. In a drawing it would undo the attributes as well."""


SHAPE_ALONE = MessageType(
    "shape-exported-alone",
    agent="A shape shows only inside its SVG.",
    fix="Export that: {id}.",
    person="A shape shows only inside its SVG. Export “{name}” instead.",
)


@dataclass
class Piece:
    """A tree of elements with the rules that it needs. Every export is written from one."""

    top: Element
    definitions: list[Record]
    """The font faces, keyframes and other named rules that it uses."""
    scaffold_rules: list[str] = field(default_factory=list)
    variable_rules: list[str] = field(default_factory=list)


async def component(call: Call, id: str) -> Piece:
    """Prepare a node for use inside another page. A whole page brings its window along; any other uses the host's."""
    if "viewport" in _exportable(call, id):
        return await replica(call, id)
    top = await standing_alone(call, id)
    return _piece(call, id, top)


async def page(call: Call, id: str) -> Piece:
    """Prepare a node as an `html` element, with ordinary units and media queries."""
    if "viewport" not in _exportable(call, id):
        top = await standing_alone(call, id)
        if is_table_part(top):
            make_plain(top)
            mend(top)
        return _piece(call, id, Element("html", children=[_body([top])]))
    frame = build(call.scene, id)
    html = _child_with_tag(frame, "html") or Element("html", children=frame.children)
    body = _child_with_tag(html, "body") or _body(html.children)
    body.children += [each for holder in (frame, html) for each in holder.elements() if _is_stray(each, html, body)]
    html.children = [body]
    window = ("position", "overflow", "width", "height")
    own = [each for each in html.css if each != ("display", "flow-root")]
    html.css = distinct([*(each for each in frame.css if each[0] not in window), *own])
    html.variants = frame.variants + html.variants
    mend(html)
    return _piece(call, id, html)


async def replica(call: Call, id: str) -> Piece:
    """Put a top-level node in the boxes that the canvas puts around it, so that no host changes how it looks."""
    record = call.draft[id]
    frame = build(call.scene, id)
    width, height = mapping.window_of(record)
    for element in frame.walk():
        if element.tag in ("html", "body"):
            element.attrs[PART] = element.tag
    mend(frame)
    rules = list(_ISOLATION)
    needs_stage = any(measures_window(each) for _, when, _ in frame.variants if when for each in at_rules(when))
    used = measure_on_frame(frame)
    definitions = [_framed(each) for each in _definitions(call, id)]
    used |= set(VARIABLE.findall(repr(definitions)))
    units = [each for each in mapping.window_units(record) if used & {VW, VH}]
    if REM in used:
        rules.append(f"{REM_PROPERTY}\n")
        for html in (each for each in frame.walk() if each.attrs.get(PART) == "html"):
            html.css.append((REM, "1em"))
    stage = _part("stage", [("position", "relative"), ("width", length(width)), ("height", length(height)), *units])
    stage.css = [
        ("all", "initial"),
        ("display", "block"),
        *(each for each in stage.css if each[0] not in ("left", "top")),
    ]
    stage.children = [frame]
    if "viewport" not in record:
        frame.css = distinct([*frame.css, ("position", "absolute"), ("inset", "0 auto auto 0"), ("margin", "0")])
        stage.attrs[PART] = "root"
        return _piece(call, id, stage, definitions, rules)
    metrics = (await call.ask_each(PAGE_METRICS, [id]))[id] or {"height": height, "margins": [0]}
    frame.children = [_window(frame.children, height, metrics)]
    frame.attrs |= {PART: "root", WINDOW: f"{width:g}x{height:g}"}
    frame.css = [("all", "initial"), *distinct([("display", "block"), *frame.css, *units])]
    stage.css.append(("margin-bottom", length(max(metrics["height"] - height, 0))))
    return _piece(call, id, stage if needs_stage else frame, definitions, rules)


def _piece(
    call: Call, id: str, top: Element, definitions: list[Record] | None = None, rules: list[str] | None = None
) -> Piece:
    definitions = _definitions(call, id) if definitions is None else definitions
    return Piece(top, definitions, rules or [], themes.apply(call.draft, top, id, definitions))


def _exportable(call: Call, id: str) -> Record:
    record = call.node(id)
    if mapping.is_shape(record):
        drawing = next(up for up in call.draft.lineage(id) if not mapping.is_shape(call.draft[up]))
        raise ToolError(SHAPE_ALONE(id=drawing, name=call.draft[drawing]["name"]), path="nodeId")
    return record


def _definitions(call: Call, id: str) -> list[Record]:
    records = call.draft
    return rules_used(records, [records[each] for each in (*records.subtree(id), *records.lineage(id)[1:-1])])


def _child_with_tag(holder: Element, tag: str) -> Element | None:
    return next((each for each in holder.elements() if each.tag == tag), None)


def _body(children: list[Element | str]) -> Element:
    return Element("body", css=[("margin", "0")], children=list(children))


def _is_stray(element: Element, html: Element, body: Element) -> bool:
    return element not in (html, body) and element not in body.children


def _part(name: str, css: list[Declaration], children: list[Element | str] | None = None) -> Element:
    pairs = (each.split(":", 1) for each in split(SCAFFOLD[name], ";"))
    fixed = [(key, value) for key, value in pairs]
    return Element("div", {PART: name}, distinct([*fixed, *css]), children=children or [])


def _window(content: list[Element | str], height: float, metrics: PageMetrics) -> Element:
    tall = ("height", length(metrics["height"]))
    margins = ("border-width", " ".join(map(length, metrics["margins"])))
    window = _part("window", [], [_part("paper", [tall]), _part("backdrop", [tall, margins]), *content])
    below = length(max(metrics["height"] - height, 0))
    return _part("scroller", [("height", length(height)), ("padding-bottom", below)], [window])


def measure_on_frame(top: Element) -> set[str]:
    """Make units and size conditions refer to the frame. Return the variables that the values then use."""
    used: set[str] = set()
    for element in top.walk():
        element.change_values(framed)
        element.variants = [(on, when and _on_frame(when), css) for on, when, css in element.variants]
        used.update(name for _, value in element.declarations() for name in VARIABLE.findall(value))
    return used


def _on_frame(when: str) -> str:
    return " ".join(on_frame(each, "light") if measures_window(each) else each for each in at_rules(when))


def _framed(definition: Record) -> Record:
    if definition["kind"] != "keyframes":
        return definition
    steps = [
        {**step, "css": {name: framed(value) for name, value in step["css"].items()}} for step in definition["steps"]
    ]
    return {**definition, "steps": steps}
