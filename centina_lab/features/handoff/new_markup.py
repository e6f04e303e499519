"""Writes an added element as markup to paste into the app: with its classes where it has any, and little else."""

from __future__ import annotations

import re

from centina_lab.core.markup import themes
from centina_lab.core.markup.css_text import Declaration, variables_in
from centina_lab.core.markup.longhands import overlaps
from centina_lab.core.markup.mapping import flow_of
from centina_lab.core.markup.sheet import Variants
from centina_lab.core.model.scene import Scene
from centina_lab.core.model.variables import modes_at, variables_behind
from centina_lab.features.exporter import html, styles
from centina_lab.features.exporter.code.model import Node, Style
from centina_lab.features.exporter.code.tailwind.longhands import split_shorthands
from centina_lab.features.exporter.tree import Element, build, own_style
from centina_lab.features.handoff.app_theme import AppTheme, theme_at
from centina_lab.features.running_apps.origins.records import IN_APP, INLINE, origin_of
from centina_lab.features.running_apps.origins.rule_lines import as_written
from centina_lab.features.running_apps.origins.values import longhand_values
from centina_lab.plugins import Record, Records

_OWN_ATTRIBUTE = re.compile(r"data-(centina.*|v-\w+|layer-name)")


class MarkupWriter:
    """Writes the markup of the nodes that some edits added."""

    def __init__(self, past: Records, now: Records) -> None:
        self._past, self._now = past, now
        self._originals: dict[str, Record] | None = None

    def markup(self, id: str) -> str:
        """Return a node's HTML. What was moved into it from elsewhere in the code is only named."""
        now = self._now
        top = build(Scene(now), id)
        if not now.is_root(id):
            top.css = own_style(now[id], flow_of(now[now.parent(id)]))[0]
        theme = theme_at(now, id)
        rules: list[str] = []
        waiting = [top]
        for element in waiting:
            record = now[element.node] if element.node else {}
            if element is not top and "source" in record and str(element.node) in self._past:
                element.children = ["…"] if element.children else []
            element.attrs = {name: each for name, each in element.attrs.items() if not _OWN_ATTRIBUTE.fullmatch(name)}
            self._restyle(element, record, theme, rules)
            waiting += element.elements()
        used = {name for each in top.walk() for _, value in each.css for name in variables_in(value)}
        own = [each for each in variables_behind(now, used | {*variables_in("".join(rules))}) if "imported" not in each]
        if own:
            rules.insert(0, styles.rule(":root", themes.declarations(now, own, modes_at(now, id))))
        return html.style_element(styles.joined(rules)) + html.markup(top)

    def original_of(self, record: Record) -> Record | None:
        """Return the node in the code that a node is a copy of."""
        if "source" not in record:
            return None
        if self._originals is None:
            nodes = (self._past[id] for id in self._past.ids("node"))
            self._originals = {_identity(each): each for each in nodes if "source" in each}
        return self._originals.get(_identity(record))

    def _restyle(self, element: Element, record: Record, theme: AppTheme | None, rules: list[str]) -> None:
        classes = []
        original = self.original_of(record)
        if original:
            classes = [as_written(f".{name}")[1:] for name in record["source"][1:]]
            element.attrs.pop("data-group", None)
            element.tag = origin_of(record).get("tag", element.tag)
            _drop_styles_of(original, record, element, flow_of(self._now[record["place"][0]]))
        if theme:
            classes += _take_classes(element, theme, has_reset=not original)
        if element.variants:
            name = f"{styles.slug(element.name) or element.tag}-{styles.fingerprint(element.variants)}"
            blocks = [("", "", element.css), *element.variants]
            selectors = {on: (on if "&" in on else f"&{on}").replace("&", f".{name}") for on, _, _ in blocks}
            written = ((when, styles.rule(selectors[on], css)) for on, when, css in blocks if css)
            rules += styles.in_conditions(written)
            classes.append(name)
            element.css = []
        if classes:
            element.attrs = {"class": " ".join(dict.fromkeys(classes)), **element.attrs}


def formatted_words(records: Records, id: str) -> str:
    """Return the content of a text node as HTML."""
    content = build(Scene(records), id).children
    return "".join(html.escaped(each) if isinstance(each, str) else html.markup(each) for each in content)


def _identity(record: Record) -> str:
    return repr((record.get("tag"), record["source"], record.get(IN_APP)))


def _drop_styles_of(original: Record, record: Record, element: Element, flow: str) -> None:
    """Take from a copy the styles that its classes give it. An inline style of the original stays."""
    css, variants = own_style(original, flow)
    inline = [
        name for rule in origin_of(record).get("rules", ()) if rule["selector"] == INLINE for name in rule["sets"]
    ]
    element.css = [each for each in element.css if each not in css or any(overlaps(each[0], name) for name in inline)]
    given = {(on, when, each) for on, when, block in variants for each in block}
    own = ((on, when, [x for x in block if (on, when, x) not in given]) for on, when, block in element.variants)
    element.variants = [variant for variant in own if variant[2]]


def _take_classes(element: Element, theme: AppTheme, *, has_reset: bool) -> list[str]:
    """Move the styles that Tailwind can say into classes. With `has_reset`, leave out what its reset says already."""
    node = Node(element.tag, style=Style(element.css, element.variants))
    if has_reset:
        split_shorthands(node, {}, (), ())
    classes = []
    left: Variants = []
    for on, when, css in node.style.blocks():
        variants = theme.variants(on, when)
        rest: list[Declaration] = css
        if variants is not None:
            own, rest = theme.classes(longhand_values(css, {}), variants)
            classes += own
        left.append((on, when, rest))
    element.css = left[0][2]
    element.variants = [variant for variant in left[1:] if variant[2]]
    return classes
