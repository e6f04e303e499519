"""Generated content as a tree that lies outside the document, and how two such trees correspond."""

from __future__ import annotations

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from centina_lab.core.model.instances import override
from centina_lab.core.model.records import patched
from centina_lab.plugins import Record

DATA_KEY = "attrs.data-key"


@dataclass(eq=False)
class GeneratedPart:
    """One generated node."""

    id: str
    fields: Record
    """Its record, without `place`."""
    layer: str | None = None
    """The name that its author gave it. A guessed name follows the content, so it says nothing about identity."""
    children: list[GeneratedPart] = field(default_factory=list)
    slot: str = ""
    """Where its parent is an instance, the main's layer for the slot that it fills."""

    @property
    def key(self) -> str | None:
        """The key of the row of data that it shows, if it shows one."""
        return self.fields.get(DATA_KEY, self.fields.get(override("", DATA_KEY)))


Pairs = dict[GeneratedPart, GeneratedPart]
"""The old part that each new one continues."""


def walk(parts: Sequence[GeneratedPart]) -> Iterator[GeneratedPart]:
    """Yield every part of some trees, parents first."""
    stack = list(reversed(parts))
    while stack:
        part = stack.pop()
        yield part
        stack.extend(reversed(part.children))


def parts_of(records: Mapping[str, Record], named: Collection[str]) -> list[GeneratedPart]:
    """Return the trees that node records form. `named` holds the ids of those that their author named."""
    nodes = {id: record for id, record in records.items() if record["kind"] == "node"}
    parts = {
        id: GeneratedPart(id, without_place(record), record.get("name") if id in named else None)
        for id, record in nodes.items()
    }
    roots: list[GeneratedPart] = []
    for id in sorted(nodes, key=lambda id: nodes[id]["place"][1]):
        holder, _, parts[id].slot = nodes[id]["place"][0].partition("~")
        parent = parts.get(holder)
        (parent.children if parent else roots).append(parts[id])
    return roots


def without_place(record: Record) -> Record:
    """Return a record without its parent and its position among its siblings."""
    return {name: value for name, value in record.items() if name != "place"}


def match(old: Sequence[GeneratedPart], new: Sequence[GeneratedPart]) -> Pairs:
    """Pair each new part with the old one that it continues: by `data-key`, then layer name, then order."""
    by_label = _unique_labels(old, new)
    reserved = set(by_label.values())
    pairs: Pairs = {}
    pending = [(old, new)]
    while pending:
        before, after = pending.pop()
        pairs.update({part: by_label[part] for part in after if part in by_label})
        free = [part for part in before if part not in reserved]
        pairs.update(match_siblings(free, [part for part in after if part not in by_label]))
        pending.extend((pairs[part].children if part in pairs else [], part.children) for part in after)
    return pairs


def match_siblings(old: Sequence[GeneratedPart], new: Sequence[GeneratedPart]) -> Pairs:
    """Pair new parts with old ones among the children of one parent: by key, name, tag and then type."""
    pairs: Pairs = {}
    for trait in _TRAITS:
        taken = set(pairs.values())
        waiting: defaultdict[Hashable, deque[GeneratedPart]] = defaultdict(deque)
        for part in old:
            value = None if part in taken else trait(part)
            if value is not None:
                waiting[value].append(part)
        for part in new:
            queue = None if part in pairs else waiting.get(trait(part))
            if queue:
                pairs[part] = queue.popleft()
    if old and all(part.key is None and part.fields["type"] == "svg" for part in old):
        taken = set(pairs.values())
        pairs |= _match_newly_keyed([part for part in old if part not in taken], new)
    return pairs


def _match_newly_keyed(old: list[GeneratedPart], new: Sequence[GeneratedPart]) -> dict[GeneratedPart, GeneratedPart]:
    """Pair the keyed parts of a drawing with those of one that had no keys, such as a series that has got a name."""
    without_key = {replace(part, fields=patched(part.fields, {DATA_KEY: None})): part for part in new if part.key}
    pairs = match_siblings(old, list(without_key)) if old and without_key else {}
    return {without_key[part]: earlier for part, earlier in pairs.items()}


# A keyed part stands for one record of the data, so it never continues a part with another key.
_TRAITS: tuple[Callable[[GeneratedPart], Hashable], ...] = (
    lambda part: part.key,
    lambda part: part.layer if part.key is None else None,
    lambda part: (part.fields.get("tag"), part.fields.get("component")) if part.key is None else None,
    lambda part: part.fields["type"] if part.key is None else None,
)


def _unique_labels(old: Sequence[GeneratedPart], new: Sequence[GeneratedPart]) -> Pairs:
    """Parts whose key or layer name occurs once in each tree. They match wherever they are, so wrapping is free."""
    before = _by_label(old)
    after = _by_label(new)
    return {part: before[label] for label, part in after.items() if label in before}


def _by_label(roots: Sequence[GeneratedPart]) -> dict[Hashable, GeneratedPart]:
    labelled: list[tuple[Hashable, GeneratedPart]] = []
    # A label counts within the nearest keyed ancestor: the price of one row is not the price of the next.
    stack: list[tuple[tuple[str, ...], GeneratedPart]] = [((), part) for part in roots]
    while stack:
        scope, part = stack.pop()
        if part.key is not None:
            scope = (*scope, part.key)
            labelled.append((scope, part))
        elif part.layer is not None:
            labelled.append(((scope, part.layer), part))
        stack.extend((scope, child) for child in part.children)
    counts = Counter(label for label, _ in labelled)
    return {label: part for label, part in labelled if counts[label] == 1}
