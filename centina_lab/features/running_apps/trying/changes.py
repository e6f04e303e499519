"""Turns what a look does to the design into changes that a running page can make to itself.

All markup and CSS is printed from nodes, so it has passed the allowlist, and an agent runs no script in the app.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from centina_lab.core.markup import mapping
from centina_lab.core.markup.conditions import selector
from centina_lab.core.markup.css_text import Declaration
from centina_lab.core.model.derived import derive
from centina_lab.features.assets.rules import rules_used
from centina_lab.features.exporter import addresses, html, styles, themes
from centina_lab.features.exporter.component import bundled_fonts
from centina_lab.features.exporter.framing import Piece
from centina_lab.features.exporter.tree import Element, build, own_style
from centina_lab.features.importer.lines import start_tags
from centina_lab.plugins import Call, Draft, Record, Records

_MARK = "data-centina-tried"
"""The attribute by which a style rule finds its element. widget/src/features/running_apps/trying.ts sets it."""


class Change(TypedDict):
    """One change to the element of a node."""

    id: str
    css: NotRequired[str]
    """Rules for the tree that the element is in."""
    text: NotRequired[str]
    remove: NotRequired[bool]
    html: NotRequired[str]
    position: NotRequired[Literal["afterend", "beforebegin", "beforeend"]]


class PageLook(TypedDict):
    """All that a look changes."""

    label: str
    changes: list[Change]
    definitions: str
    """The design's variables, fonts and keyframes that the changes use."""


async def page_look(call: Call, base: Draft, label: str, given_markup: Sequence[str] = ()) -> PageLook:
    """Describe how the call's trial draft differs from `base`. `given_markup` is what its new nodes were made from."""
    draft = call.draft
    derive(draft)
    ids = [id for id in draft.changed if (draft.get(id) or base.get(id) or {}).get("kind") == "node"]
    added = [id for id in ids if id not in base and draft.parent(id) in base]
    added.sort(key=lambda id: draft[id]["place"])
    kept = [id for id in ids if id in base and id in draft]
    removed = [id for id in ids if id not in draft and base.parent(id) in draft]

    trees = {id: build(call.scene, id) for id in added}
    restyled = {id: _changed_style(base, draft, id) for id in kept}
    top = Element("div", children=[*trees.values(), *restyled.values()])
    new_nodes = [draft[each] for id in added for each in draft.subtree(id)]
    piece = Piece(top, rules_used(draft, [*new_nodes, *(draft[id] for id in kept)]))
    piece.variable_rules = themes.rules(draft, themes.used_by(draft, top, piece.definitions))
    piece.definitions += bundled_fonts(piece)
    base.warnings += await addresses.inline_stored(call, piece)
    _give_classes(list(trees.values()), given_markup)

    changes: list[Change] = []
    for id in kept:
        change: Change = {"id": id}
        if css := _rules(id, restyled[id]):
            change["css"] = css
        if draft[id].get("text") != base[id].get("text"):
            change["text"] = draft[id].get("text", "")
        if len(change) > 1:
            changes.append(change)
    changes += (_insertion(base, draft[id], tree) for id, tree in trees.items())
    changes += ({"id": id, "remove": True} for id in removed)
    definitions = styles.joined([*piece.variable_rules, *map(styles.definition, piece.definitions)])
    return {"label": label, "changes": changes, "definitions": definitions}


def _changed_style(base: Records, draft: Records, id: str) -> Element:
    """An element with only the declarations that differ, so that the app's own go on applying to the rest."""
    flow = mapping.flow_of(draft[draft.parent(id)])
    (old, old_variants), (new, variants) = (own_style(records[id], flow) for records in (base, draft))
    before = {(on, when, each) for on, when, css in old_variants for each in css}
    changed = ((on, when, [each for each in css if (on, when, each) not in before]) for on, when, css in variants)
    # Resets go first, since a new shorthand may be what took their place.
    resets = [(name, "revert") for name, _ in old if name not in dict(new)]
    families = {name.partition("-")[0] for name, _ in resets}
    css = [*resets, *(each for each in new if each not in old or each[0].partition("-")[0] in families)]
    return Element("div", css=css, variants=[variant for variant in changed if variant[2]])


def _rules(id: str, style: Element) -> str:
    """Write the rules for a changed element. They have to outrank all of the app's."""

    def important(css: list[Declaration]) -> Iterator[Declaration]:
        return ((name, f"{value} !important") for name, value in css)

    subject = f'[{_MARK}="{id}"]'
    blocks = [(on, when, css) for on, when, css in [("", "", style.css), *style.variants] if css]
    rules = ((when, styles.rule(selector(subject, on), important(css))) for on, when, css in blocks)
    return styles.joined(styles.in_conditions(rules))


def _insertion(base: Records, record: Record, tree: Element) -> Change:
    """Put new markup beside a sibling that the page has, or else into the parent."""
    parent = record["place"][0]
    siblings = base.children(parent)
    earlier = [id for id in siblings if base[id]["place"] < record["place"]]
    change: Change = {"id": parent, "position": "beforeend"}
    if earlier:
        change = {"id": earlier[-1], "position": "afterend"}
    elif siblings:
        change = {"id": siblings[0], "position": "beforebegin"}
    classes = {each: each.attrs.pop("class", "") for each in tree.walk()}
    change["css"] = styles.take_variants(tree)
    for element, names in classes.items():
        if names:
            element.attrs["class"] = f"{element.attrs.get('class', '')} {names}".strip()
    change["html"] = html.markup(tree)
    return change


def _give_classes(trees: list[Element], given_markup: Sequence[str]) -> None:
    """Give new elements the classes that they were written with. Nodes have none, but the app may style them."""
    written, made = defaultdict(list), defaultdict(list)
    for tag, attrs, _ in (each for markup in given_markup for each in start_tags(markup)):
        written[tag].append(attrs.get("class"))
    for element in (each for tree in trees for each in tree.walk()):
        made[element.tag].append(element)
    for tag, elements in made.items():
        if len(elements) == len(written[tag]):
            for element, names in zip(elements, written[tag], strict=True):
                if names:
                    element.attrs["class"] = names
