"""Turns siblings that differ only in their words, pictures and props into data and a loop."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import groupby

from centina_lab.features.exporter.code import names
from centina_lab.features.exporter.code.gaps import Gap, parts_of
from centina_lab.features.exporter.code.model import CHILDREN, Loop, Node, Ref, Unit, Value
from centina_lab.features.exporter.styles import slug

_MIN_ROWS = 3
_MAX_FIELDS = 12
_MAX_CLASS_FIELDS = 3
_PLAIN_ROWS = ("li", "option", "a")
"""The tags that are worth a loop even when each holds only words."""
_TELLING_ROLES = ("title", "summary", "term", "detail", "time", "code", "caption", "quote", "heading")
_NAMES_OF_ATTRIBUTES = {"src": "image", "aria-label": "label", "aria-current": "current", "for": "input-id"}


def fold_rows(unit: Unit, taken: set[str]) -> None:
    """Replace the repeated rows in a unit with loops. `taken` holds the names that its module already has."""
    taken |= {prop.name for prop in unit.props}
    uses = Counter(filter(None, map(names.layer_label, unit.root.walk())))
    stack: list[tuple[Node, str, list[str]]] = [(unit.root, "", [])]
    while stack:
        node, owner, columns = stack.pop()
        if node.tag == "svg":
            continue
        label = names.layer_label(node)
        # Of several cards with one name, the title tells which this is.
        owner = (uses[label] > 1 and _title_of(node)) or label or owner
        if node.tag == "table" or (node.call and any(each.tag == "table" for each in node.call.root.walk())):
            columns = [names.first_words(each) for each in node.walk() if _tag_of(each) == "th"]
        parts, gaps = parts_of(node)
        has_only_blocks = all(isinstance(each, Node) for each in parts) and Gap.SPACE not in gaps
        if len(node.elements()) >= _MIN_ROWS and has_only_blocks and not node.call:
            runs = [list(run) for _, run in groupby(node.elements(), _shape)]
            node.children = [each for run in runs for each in _folded(run, node, owner, columns, taken)]
        stack += [(each, owner, columns) for each in reversed(node.elements()) if not each.loop]


def _title_of(node: Node) -> str:
    title = next((slug(each.text(), 20) for each in node.elements() if names.role_of(each) == "title"), "")
    return title if title[:1].isalpha() else ""


def _tag_of(node: Node) -> str:
    return node.call.root.tag if node.call else node.tag


def _shape(node: Node) -> object:
    """Return what rows must have in common. Drawings must be the same throughout."""
    if node.tag == "svg":
        return [(each.tag, each.attrs, each.classes, each.style, each.text()) for each in node.walk()]
    fixed = (node.tag, node.call, node.argument, node.slot, node.content, node.shown, node.spacing, node.style)
    rules = {name: value for name, value in node.attrs.items() if not isinstance(value, str | bool | None)}
    rule_classes = [each for each in node.classes if not isinstance(each, str)]
    inside = [_shape(each) if isinstance(each, Node) else bool(each.strip()) for each in node.children]
    return fixed, rules, rule_classes, inside


def _folded(run: list[Node], parent: Node, owner: str, columns: list[str], taken: set[str]) -> list[Node]:
    first = run[0]
    is_worth_it = first.call or first.elements() or first.tag in _PLAIN_ROWS
    if len(run) < _MIN_ROWS or not is_worth_it or _tag_of(first) in ("td", "th", "svg", "p") or first.shown is not True:
        return run
    if any("selected" in each.attrs for row in run for each in row.walk()):
        return run
    stem = _row_name(run, parent, owner)
    table = _Table(names.unused(names.variable_name(stem.rpartition("-")[2], "item"), taken), [{} for _ in run])
    template = table.template(run, columns if _tag_of(first) == "tr" else [])
    fields = table.rows[0]
    if not table.class_fields < len(fields) <= _MAX_FIELDS or table.class_fields > _MAX_CLASS_FIELDS:
        return run
    if len({tuple(row.values()) for row in table.rows}) < len(run):
        return run
    data = names.variable_name(names.plural(stem), "list")
    if data in taken and owner and owner not in stem:
        data = names.variable_name(f"{owner} {names.plural(stem)}")
    data = names.unused(data, {*taken, table.row})
    taken.add(data)
    keys = (name for name in table.words if len({row[name] for row in table.rows} - {None}) == len(run))
    template.loop = Loop(data, table.row, table.rows, next(keys, ""))
    return [template]


def _row_name(run: list[Node], parent: Node, owner: str) -> str:
    """Name a row after what the layers' names share, or else after the layer that holds them."""
    labels = {re.sub(r"-?\d+$", "", names.layer_label(each)) for each in run}
    label = labels.pop() if len(labels) == 1 else ""
    if label and not label.endswith("s"):
        return label
    if run[0].call:
        return names.role_of(run[0])
    if re.search(r"[^su]s$", owner):
        return re.sub(r"ies$", "y", owner).removesuffix("s")
    role = {"tr": "row", "a": "link", "option": "option"}.get(run[0].tag, "item")
    return f"{owner}-{role}" if owner and owner != role else role


@dataclass
class _Table:
    """Collects what differs between rows."""

    row: str
    rows: list[dict[str, Value]]
    words: list[str] = field(default_factory=list)
    """The fields that hold texts, and so could be keys."""
    class_fields: int = 0

    def template(self, same: list[Node], columns: list[str], column: str = "") -> Node:
        """Return the node that stands for the same node in each row. `column` is the heading that it stands under."""
        first = same[0]
        is_named = len({each.name for each in same}) == 1 and names.layer_label(first)
        label = column or (names.layer_label(first) if is_named else "")
        node = replace(first, attrs={}, children=[])
        for name in dict.fromkeys(name for each in same for name in each.attrs):
            values = [each.attrs.get(name) for each in same]
            is_prop = first.call and first.call.prop(name)
            stem = name if is_prop else _NAMES_OF_ATTRIBUTES.get(name, name.removeprefix("data-"))
            stems = [column, stem] if name in ("label", "text") else [stem]
            node.attrs[name] = self._field(values, [*stems, f"{label or names.role_of(first)} {name}"])
        node.classes = self._classes(same, label)
        for index, child in enumerate(first.children):
            others = [each.children[index] for each in same]
            if isinstance(child, Node):
                heading = slug(columns[index], 24) if len(columns) == len(first.children) and not first.call else ""
                inherited = column if len(first.elements()) == 1 or first.call else ""
                nodes = [each for each in others if isinstance(each, Node)]
                node.children.append(self.template(nodes, columns if first.call else [], heading or inherited))
                continue
            texts = [each for each in others if isinstance(each, str)]
            node.children += self._text(texts, first, label)
        return node

    def _text(self, texts: list[str], holder: Node, label: str) -> list[Node | str]:
        """The spaces that all rows have around their words stay in the markup."""
        if len(set(texts)) == 1:
            return [texts[0]]
        before = " " * all(each.startswith(" ") for each in texts) * holder.spacing.collapses
        after = " " * all(each.endswith(" ") for each in texts) * holder.spacing.collapses
        texts = [each.removeprefix(before).removesuffix(after) for each in texts]
        role = holder.argument if holder.argument not in ("", CHILDREN) else names.role_of(holder)
        if role not in _TELLING_ROLES and not holder.argument:
            role = "description" if max(map(len, texts)) > 40 else "label"
        stems = ["" if label == self.row else label, names.kind_of(texts), role, "detail", "note"]
        return [each for each in (before, Node("", content=self._field(list(texts), stems)), after) if each]

    def _classes(self, same: list[Node], label: str) -> list[Value]:
        lists = [[word for part in each.classes if isinstance(part, str) for word in part.split()] for each in same]
        shared = [word for word in lists[0] if all(word in each for each in lists)]
        own: list[Value] = [" ".join(word for word in each if word not in shared) for each in lists]
        if not any(own):
            return same[0].classes
        self.class_fields += 1
        rules = [each for each in same[0].classes if not isinstance(each, str)]
        stem = f"{label or same[0].argument.removesuffix('Class') or names.role_of(same[0])} class"
        return [*([" ".join(shared)] if shared else []), self._field(own, [stem], is_key=False), *rules]

    def _field(self, values: list[Value], stems: list[str], *, is_key: bool = True) -> Value:
        """Return the value that all rows have, or else a field with the first of the names that is free."""
        if len(set(values)) == 1:
            return values[0]
        name = next((name for name in self.rows[0] if [row[name] for row in self.rows] == values), "")
        if not name:
            wanted = [names.variable_name(stem) for stem in stems if stem[:1].isalpha()]
            name = next((each for each in wanted if each not in self.rows[0]), "") or names.unused(
                wanted[0], self.rows[0]
            )
            for row, value in zip(self.rows, values, strict=True):
                row[name] = value
            if is_key and all(isinstance(each, str) and len(each) < 80 for each in values):
                self.words.append(name)
        return Ref(name, self.row)
