"""Moves styles into plain CSS, with classes that are named after the layers: `stat-card` and `stat-card__title`."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from centina_lab.core.markup.css_text import quoted, variables_in
from centina_lab.features.exporter.code import names
from centina_lab.features.exporter.code.css import rules_of
from centina_lab.features.exporter.code.model import Choose, Condition, Node, Ref, Style, Unit
from centina_lab.features.exporter.code.values import props_used
from centina_lab.features.exporter.styles import slug

_UTILITY = re.compile(
    r"(block|border|collapse|container|contents|filter|fixed|flex|grid|hidden|inline|outline|ring|shadow|static|sticky"
    r"|table(-(row|cell|caption|column|header-group))?|list-item|text-(center|left|right)|select-(text|all)|blur)"
)
"""Names of components that Tailwind would take for utilities."""


class ClassNames:
    """Gives out the classes of a project, so that no two units share one."""

    def __init__(self, suffix: str = "") -> None:
        self._suffix = suffix
        self._taken: set[str] = set()
        self._blocks: dict[Unit, str] = {}
        self._numbers: dict[str, int] = {}

    def reserve(self, name: str) -> None:
        """Keep a name for something else."""
        self._taken.add(name)

    def of_unit(self, unit: Unit) -> str:
        """Return the class of a unit's root, with which its other classes start."""
        if unit not in self._blocks:
            stem = names.class_name(unit.name) + self._suffix
            self._blocks[unit] = self._claim([f"ui-{stem}" if _UTILITY.fullmatch(stem) else stem])
        return self._blocks[unit]

    def of_node(self, unit: Unit, node: Node, owner: str, *, is_shared: bool = False) -> str:
        """Return a new class for a node. `owner` is the label of the nearest node around it that has a name.

        Where its label is taken, its colour or its words tell it apart. A class that is shared takes no one's words.
        """
        block = self.of_unit(unit)
        if node is _main_node(unit):
            return block
        is_named = names.layer_label(node) or unit.is_component
        label = slug(node.argument.removesuffix("Class")) or names.label_of(node)
        if not is_named and label in ("text", "label"):
            label = names.kind_of([names.first_words(node).strip()]) or label
        label = label.removeprefix(f"{slug(unit.name)}-")
        within = f"{owner}-{label}" if owner and not owner.startswith(label) and label not in owner else label
        within = label if label.startswith(owner) else within
        stems = [label, within] if is_named else [within]
        words = slug(" ".join(names.first_words(node).split()[:2]), 20)
        if words[:1].isalpha() and words not in label and not is_shared:
            stems.insert(0 if node.call and not is_named else len(stems), f"{words}-{label}")
        colors = (value for name, value in node.style.css if name.startswith(("color", "background")))
        tones = (slug(name).removeprefix("color-") for value in colors for name in variables_in(value))
        stems += [f"{stems[0]}--{tone}" for tone in tones if tone]
        return self._claim([f"{block}__{stem}" for stem in stems])

    def _claim(self, wanted: list[str]) -> str:
        name = next((each for each in wanted if each not in self._taken), wanted[0])
        while name in self._taken:
            self._numbers[wanted[0]] = self._numbers.get(wanted[0], 1) + 1
            name = f"{wanted[0]}-{self._numbers[wanted[0]]}"
        self._taken.add(name)
        return name


def _main_node(unit: Unit) -> Node:
    """Return a unit's root. Of a whole HTML page, it is the frame, or else the body."""
    if unit.root.tag != "html":
        return unit.root
    [body] = unit.root.elements()
    return next((each for each in body.elements() if each.name == unit.title), body)


def with_owners(unit: Unit) -> Iterator[tuple[Node, str]]:
    """Yield each node of a unit, with the label of the nearest node around it that has a name or a telling tag."""
    main = _main_node(unit)
    stack = [(unit.root, "")]
    while stack:
        node, owner = stack.pop()
        yield node, owner
        if node not in (unit.root, main):
            is_landmark = node.call or node.tag in ("header", "footer", "nav", "aside", "form", "table", "figure")
            owner = names.layer_label(node) or (names.role_of(node) if is_landmark else owner)
        stack += [(child, owner.removeprefix(f"{slug(unit.name)}-")) for child in reversed(node.elements())]


def write_classes(unit: Unit, class_names: ClassNames, *, only_calls: bool = False) -> None:
    """Move a unit's styles into its rules. Nodes that look alike share a class.

    With `only_calls`, elements keep their styles, to be written inline.
    """
    known: dict[str, str] = {}
    looks = {node: repr((node.style, node.options, names.role_of(node), node.tag)) for node in unit.root.walk()}
    uses = Counter(looks.values())
    for node, owner in with_owners(unit):
        is_marker = node is unit.root and (unit.is_component or bool(unit.page))
        asks_root = _may_ask_root(unit, node)
        if (node.style or node.options or is_marker) and not (only_calls and node.tag):
            key = "" if node is unit.root else looks[node]
            if key not in known:
                known[key] = class_names.of_node(unit, node, owner, is_shared=uses[key] > 1)
                unit.rules += rules_for(unit, node, known[key], class_names.of_unit(unit) if asks_root else "")
            mark_options(unit, node, unit.root if asks_root else node)
            node.classes.insert(0, known[key])
            node.style, node.options = Style(), []
        node.classes += node.text_styles
    write_page(unit, class_names)
    mark_unused_props(unit)


def write_page(unit: Unit, class_names: ClassNames) -> None:
    """Add the rules by which a screen styles the window while it shows."""
    if unit.page:
        unit.rules[:0] = rules_of(f"html:has(.{class_names.of_unit(unit)})", unit.page)


def mark_unused_props(unit: Unit) -> None:
    """Put each choice and switch that changes nothing yet on the root, where a style sheet can find it."""
    used = props_used(unit.root)
    for prop in unit.props:
        if prop.attribute and prop.name not in used:
            _mark(unit, unit.root, prop.name)


def _may_ask_root(unit: Unit, node: Node) -> bool:
    """An inner node can ask the root about an option, unless a slot could put another such root between them."""
    return node is not unit.root and (node.is_bare() or not any(prop.kind == "slot" for prop in unit.props))


def rules_for(unit: Unit, node: Node, name: str, root: str = "") -> list[str]:
    """Write the rules of a node's class. Given the class of the `root`, they ask that about the options."""
    rules = rules_of(f".{name}", node.style)
    for condition, style in node.options:
        # An option weighs nothing, so that the class of an override wins over it.
        test = _as_selector(unit, condition)
        subject = f":where(.{root}{test}) .{name}" if root else f".{name}:where({test})"
        rules += rules_of(subject, style)
    return rules


def _as_selector(unit: Unit, condition: Condition) -> str:
    parts = []
    for name, wanted in condition:
        attribute = next(prop.attribute for prop in unit.props if prop.name == name)
        if isinstance(wanted, str):
            parts.append(f"[{attribute}={quoted(wanted)}]")
        else:
            parts.append(f"[{attribute}]" if wanted else f":not([{attribute}])")
    return "".join(parts)


def mark_options(unit: Unit, node: Node, holder: Node) -> None:
    """Give `holder` the attributes that the rules for a node's options ask about."""
    for name in dict.fromkeys(name for condition, _ in node.options for name, _ in condition):
        _mark(unit, holder, name)


def _mark(unit: Unit, node: Node, name: str) -> None:
    prop = next(prop for prop in unit.props if prop.name == name)
    node.attrs[prop.attribute] = Ref(name) if prop.kind == "choice" else Choose(((((name, True),), True),), None)
