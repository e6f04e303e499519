"""Names components, layers, props and options, from layer names, classes and tags."""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Sequence
from itertools import count

from centina_lab.core.components.names import hyphenated, loose
from centina_lab.core.editing.structure import name_for_text
from centina_lab.core.markup.mapping import tag_of
from centina_lab.core.markup.names import default_name
from centina_lab.plugins import Record, Records

_MAX_WORDS = 3
_MAX_LENGTH = 24
_MAX_OWN_CLASSES = 4
"""An element with more classes than this is styled by utilities, which say nothing of what it is."""
_WORD = re.compile(r"[^\W\d_][^\W_]*")
_UTILITY = re.compile(
    r"(?:[mp][trblxyse]?|[whz]|bg|text|font|gap|space|items|justify|rounded|border|shadow|leading|tracking|min|max"
    r"|overflow|col|self|inline|flex|grid|shrink)-.*|.*[\d:\[/].*|.{1,2}"
    r"|flex|grid|block|inline|hidden|relative|absolute|border|rounded|shadow|group|truncate|uppercase|italic|mono"
)
_SURFACES = ("style.fills", "style.border", "style.shadows", "style.effectStyle")
_LAYERS_BY_TAG = {
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6", "summary"), "Title"),
    **dict.fromkeys(("b", "strong"), "Lead"),
    **dict.fromkeys(("small", "figcaption"), "Caption"),
    "p": "Description",
    "time": "Date",
    "dt": "Term",
    "dd": "Value",
    "svg": "Icon",
    "blockquote": "Quote",
}
_LAYERS_BY_TEXT = {"Price": re.compile(r"[$€£¥]\s?\d"), "Value": re.compile(r"[-+−]?\d[\d.,]*\s?\S{0,3}$")}
_CHOICES = {"tone": re.compile(r"fill|color|stroke"), "size": re.compile(r"fontSize|padding|width|height|gap")}
_COMPONENTS_BY_TAG = {"li": "List item", "tr": "Table row", "svg": "Icon", "div": "Item", "span": "Item"}


def has_surface(record: Record) -> bool:
    """Whether a node has a fill, a border or a shadow."""
    return any(map(record.get, _SURFACES))


def all_classes(record: Record) -> list[str]:
    """The classes that an imported node had."""
    return list(record.get("source", ())[1:])


def classes_of(record: Record) -> list[str]:
    """The classes of an imported node that say what it is."""
    classes = all_classes(record)
    return [name for name in classes if not _UTILITY.fullmatch(name)] if len(classes) <= _MAX_OWN_CLASSES else []


def has_given_name(record: Record) -> bool:
    """Whether someone named a node. Otherwise its name repeats its words, an attribute, a class or its tag."""
    sources = (record.get(field) for field in ("text", "attrs.aria-label", "attrs.alt", "attrs.id"))
    guesses = [name_for_text(each) for each in (*sources, *all_classes(record)) if each]
    return record["name"] not in (*guesses, default_name(tag_of(record)))


def _given(nodes: Sequence[Record]) -> str | None:
    """The name that someone gave all of some nodes, or a class that they all have."""
    stems = {re.sub(r"[\W\d]+$", "", each["name"]) for each in nodes}
    if len(stems) == 1 and all(map(has_given_name, nodes)) and _words(stem := stems.pop()):
        return stem
    shared = (name for name in classes_of(nodes[0]) if all(name in all_classes(each) for each in nodes))
    return " ".join(_words(next(shared, "").rpartition("__")[2])).capitalize() or None


def component_name(records: Records, ids: Sequence[str]) -> str:
    """A name for the component that some nodes make."""
    nodes = [records[id] for id in ids]
    first, tag = nodes[0], tag_of(nodes[0])
    if given := _given(nodes):
        return given[0].upper() + given[1:]
    if has_surface(first) and tag in ("a", "div", "span", "p", "article", "section"):
        return "Card" if first["type"] != "text" else "Button" if tag == "a" else "Badge"
    holders = [records[each] for each in dict.fromkeys(map(records.parent, ids))]
    is_in_list = tag in ("div", "span", "li") and all(each["kind"] == "node" for each in holders)
    if is_in_list and (holder := _given(holders)):
        return f"{holder[0].upper()}{holder[1:]} item"
    return _COMPONENTS_BY_TAG.get(tag) or default_name(tag)


def column_name(records: Records, id: str) -> str | None:
    """The heading of the column that a table's cell is in, if it has one."""
    if records[id].get("tag") != "td":
        return None
    row, *around = records.lineage(id)[1:4]
    top = next((each for each in around if records[each].get("tag") == "table"), row)
    head = records.children(next((each for each in records.subtree(top) if records[each].get("tag") == "tr"), row))
    cells = records.children(row)
    heading = records[head[cells.index(id)]] if len(head) == len(cells) else {}
    return " ".join(_words(heading.get("text", ""))).capitalize() or None if heading.get("tag") == "th" else None


def choice_name(fields: Iterable[str]) -> str:
    """What to call a choice, by the fields that it changes."""
    kinds = {next((kind for kind, form in _CHOICES.items() if form.search(field)), "variant") for field in fields}
    return kinds.pop() if len(kinds) == 1 else "variant"


def layer_name(nodes: Sequence[Record], component: str) -> str:
    """A name for the layer that stands for some nodes."""
    first, tag = nodes[0], tag_of(nodes[0])
    if given := _given(nodes):
        is_from_class = not has_given_name(first)
        return given.removeprefix(f"{component.split()[0]} ").capitalize() if is_from_class else given
    if tag in ("div", "span", "p", "td") and first["type"] == "text":
        texts = [each.get("text", "") for each in nodes]
        if name := next((name for name, form in _LAYERS_BY_TEXT.items() if all(map(form.match, texts))), None):
            return name
    if first["type"] == "text" and tag in ("div", "span"):
        return "Badge" if has_surface(first) else "Text"
    return _LAYERS_BY_TAG.get(tag) or default_name(tag)


def _words(name: str) -> list[str]:
    return _WORD.findall(hyphenated(name))[:_MAX_WORDS]


def prop_name(*names: str) -> str:
    """Join some names in camel case, which markup, Python and exported code can all spell."""
    words = dict.fromkeys(word[:_MAX_LENGTH] for name in names for word in _words(name.rstrip("0123456789")))
    first, *rest = words or ["value"]
    return (first + "".join(word.capitalize() for word in rest))[: 2 * _MAX_LENGTH]


def option_name(modifier: str) -> str:
    """What a class such as `button--primary` or `bg-red-500` calls a look."""
    return (_words(modifier.rpartition(":")[2]) or [""])[-1][:_MAX_LENGTH]


def free_name(name: str, taken: Container[str], separator: str = "") -> str:
    """The name, with a number if it needs one. `taken` holds the loose forms of the names in use."""
    names = (f"{name}{separator}{number}" if number > 1 else name for number in count(1))
    return next(each for each in names if loose(each) not in taken)
