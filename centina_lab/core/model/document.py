"""The document, and drafts that lie over it without copying it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from centina_lab.core.model.diff import Diff, change_between
from centina_lab.core.model.instances import is_derived, stored_form
from centina_lab.core.model.kinds import INDEXED_FIELDS
from centina_lab.core.model.order import key_at, key_between
from centina_lab.core.model.records import DOCUMENT, TOPS, Record, new_id, patched

_REMEMBERED_STEPS = 200
_NODE = ("node",)
_INDEXES_OF_DERIVED_NODES = frozenset({"bound", "modal", "locked"})
"""Every other index lists stored nodes only."""


def indexes_of(id: str, record: Record) -> tuple[str, ...]:
    """A record's kind and, for a node, the index of each indexed field that it has."""
    if record["kind"] != "node":
        return (record["kind"],)
    # This runs for every node, so it tests for derived ids without a call.
    is_content = "~" not in id and "place" in record and "~" in record["place"][0]
    if INDEXED_FIELDS.keys().isdisjoint(record) and not is_content:
        return _NODE
    indexes = {index for field, index in INDEXED_FIELDS.items() if field in record}
    if is_derived(id):
        indexes &= _INDEXES_OF_DERIVED_NODES
    if is_content:
        indexes.add("slotted")
    return ("node", *indexes)


def _instance_filled(id: str, record: Record | None) -> str | None:
    """The instance in whose slot a stored node lies."""
    parent = record["place"][0] if record and "place" in record else ""
    return parent.partition("~")[0] if "~" in parent and "~" not in id else None


def _content_key(instance: str) -> str:
    """The key under which the index of children lists all that fills an instance's slots. No node has it as its id."""
    return f"{instance}~"


class Records(ABC):
    """A readable set of records. Pages and nodes form a tree through `place`: `[parent id, order key]`."""

    @abstractmethod
    def get(self, id: str) -> Record | None:
        """The record with this id, or `None`."""

    @abstractmethod
    def children(self, id: str) -> Sequence[str]:
        """The ids under a node, a page or the document, in order. Do not change the result."""

    @abstractmethod
    def ids(self, kind: str) -> Iterable[str]:
        """The ids of every record of a kind, such as `guide`, or in one of `indexes_of`."""

    @abstractmethod
    def count(self, kind: str) -> int:
        """How many ids `ids` would give."""

    def __getitem__(self, id: str) -> Record:
        record = self.get(id)
        if record is None:
            raise KeyError(id)
        return record

    def __contains__(self, id: str) -> bool:
        return self.get(id) is not None

    def pages(self) -> Sequence[str]:
        """The ids of the pages, in order."""
        return self.children(DOCUMENT)

    def parent(self, id: str) -> str:
        """The id of the node or page that holds a node. Where a slot is not worked out yet, it is the instance."""
        parent: str = self[id]["place"][0]
        return parent if "~" not in parent or parent in self else parent.partition("~")[0]

    def slot_content(self, instance: str) -> Sequence[str]:
        """The stored nodes that lie directly in an instance's slots. It needs none of the instance's layers."""
        return self.children(_content_key(instance))

    def lineage(self, id: str) -> list[str]:
        """The node, its ancestors, and last its page."""
        ids = [id]
        while (parent := self.parent(ids[-1])) not in TOPS:
            ids.append(parent)
        return ids

    def page_of(self, id: str) -> str:
        """The id of the page that a node is on."""
        return self.lineage(id)[-1]

    def root_of(self, id: str) -> str:
        """The top-level node that holds a node, or is it."""
        return self.lineage(id)[-2]

    def lock_on(self, id: str) -> str | None:
        """The nearest locked node that is this one or holds it."""
        return next((up for up in self.lineage(id) if self[up].get("locked")), None)

    def is_root(self, id: str) -> bool:
        """Whether a node is at the top level of its page."""
        return bool(self[self.parent(id)]["kind"] == "page")

    def subtree(self, id: str) -> Iterator[str]:
        """The id and all below it, parents first, in document order."""
        stack = [id]
        while stack:
            current = stack.pop()
            yield current
            stack.extend(reversed(self.children(current)))

    def outermost(self, ids: Iterable[str]) -> list[str]:
        """The ids, once each, without those that lie inside another of them."""
        chosen = dict.fromkeys(ids)
        return [id for id in chosen if chosen.keys().isdisjoint(self.lineage(id)[1:])]


class _Layer(Records):
    """Keeps the children index in step with the records, sorting a list only when it is next read."""

    def __init__(self) -> None:
        self._members: dict[str, dict[str, None]] = {}
        self._sorted: dict[str, list[str]] = {}

    @abstractmethod
    def _inherited_children(self, id: str) -> Sequence[str]: ...

    def children(self, id: str) -> Sequence[str]:
        if (members := self._members.get(id)) is None:
            return self._inherited_children(id)
        if id not in self._sorted:
            self._sorted[id] = [*members] if len(members) < 2 else sorted(members, key=self._order)
        return self._sorted[id]

    def _order(self, id: str) -> tuple[str, str]:
        return self[id]["place"][1], id

    def _reindex(self, id: str, old: Record | None, new: Record | None) -> None:
        before, after = old and old.get("place"), new and new.get("place")
        if before == after:
            return
        if before:
            del self._own_members(before[0])[id]
        if after:
            self._own_members(after[0])[id] = None
        if "~" in id:  # A derived node fills no slot.
            return
        if instance := _instance_filled(id, old):
            del self._own_members(_content_key(instance))[id]
        if instance := _instance_filled(id, new):
            self._own_members(_content_key(instance))[id] = None

    def _own_members(self, parent: str) -> dict[str, None]:
        self._sorted.pop(parent, None)
        if (members := self._members.get(parent)) is None:
            members = self._members[parent] = dict.fromkeys(self._inherited_children(parent))
        return members


class Document(_Layer):
    """The committed state of a design."""

    def __init__(self, records: Mapping[str, Record]) -> None:
        super().__init__()
        self.records: dict[str, Record] = {}
        self._kinds: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self._recent: deque[tuple[str, ...]] = deque(maxlen=_REMEMBERED_STEPS)
        self.version = 0
        self.adopt(records)

    @classmethod
    def blank(cls) -> Document:
        """A new design, with one empty page."""
        page = {"kind": "page", "name": "Page 1", "place": [DOCUMENT, key_at(0)]}
        return cls({DOCUMENT: {"kind": "document"}, new_id(): page})

    def get(self, id: str) -> Record | None:
        return self.records.get(id)

    def ids(self, kind: str) -> Iterable[str]:
        return self._kinds[kind].keys()

    def count(self, kind: str) -> int:
        return len(self._kinds[kind])

    def adopt(self, records: Mapping[str, Record | None]) -> None:
        """Take a draft's records as they are, so that a view which showed the draft has nothing to repaint."""
        self.version += 1
        self._recent.appendleft(tuple(records))
        for id, record in records.items():
            if old := self.records.get(id):
                self._reindex(id, old, record)
                for index in indexes_of(id, old):
                    del self._kinds[index][id]
            elif record and (place := record.get("place")):
                self._own_members(place[0])[id] = None
                if "~" in place[0] and (instance := _instance_filled(id, record)):
                    self._own_members(_content_key(instance))[id] = None
            if record is None:
                self.records.pop(id, None)
                continue
            self.records[id] = record
            for index in indexes_of(id, record):
                self._kinds[index][id] = None
        for id, record in records.items():
            if record is None and not self._members.get(id):
                self._members.pop(id, None)
                self._sorted.pop(id, None)

    def changed_since(self, version: int) -> set[str] | None:
        """The ids that changed after `version`, or `None` when that is too long ago to say."""
        steps = self.version - version
        return {id for ids in islice(self._recent, steps) for id in ids} if steps <= len(self._recent) else None

    def replay(self, diff: Diff) -> None:
        """Apply a diff that was made against exactly this state."""
        self.adopt(
            {
                id: after if before is None or after is None else patched(self.records[id], after)
                for id, (before, after) in diff.items()
            }
        )

    def _inherited_children(self, id: str) -> Sequence[str]:
        return ()


class Draft(_Layer):
    """Uncommitted changes over a document or another draft. The base must not change while the draft is in use."""

    def __init__(self, base: Records) -> None:
        super().__init__()
        self.base = base
        self.changed: dict[str, Record | None] = {}
        self.written: dict[str, Record | None] = {}
        """What each record was before, for those written since the derived ones were last brought up to date."""
        self.warnings: list[str] = []
        """What the rules did beyond the writes themselves, for the caller to hear."""
        self.unlocked: set[str] = set()
        """The nodes that an earlier call of the same batch or transaction has unlocked."""
        self.resolved: set[Hashable] = set()
        """The dangling links that have been dealt with."""
        self.edited_mains: set[str] = set()
        """The mains with props whose look a tool has edited, in whichever option they show."""
        self.has_merged = False
        """Whether it holds a change that was made on another state, as after an undo or a merge."""
        self.sets_props: bool = base.sets_props if isinstance(base, Draft) else True
        """Whether an edit to a bound field in an instance sets the prop. Otherwise it is an override."""
        self._growth: Counter[str] = Counter()

    def get(self, id: str) -> Record | None:
        return self.changed[id] if id in self.changed else self.base.get(id)

    def ids(self, kind: str) -> Iterable[str]:
        kept = [id for id in self.base.ids(kind) if id not in self.changed]
        if len(kept) == self.count(kind):
            return kept
        return kept + [id for id, record in self.changed.items() if record and kind in indexes_of(id, record)]

    def count(self, kind: str) -> int:
        return self.base.count(kind) + self._growth[kind]

    def put(self, id: str, record: Record | None) -> None:
        """Create, replace or (with `None`) remove one record."""
        old = self.get(id)
        self._reindex(id, old, record)
        self.changed[id] = record
        self.written.setdefault(id, old)
        for index in indexes_of(id, old) if old else ():
            self._growth[index] -= 1
        for index in indexes_of(id, record) if record else ():
            self._growth[index] += 1

    def update(self, id: str, fields: Mapping[str, Any]) -> None:
        """Set fields of a record; `None` clears one."""
        self.put(id, patched(self[id], fields))

    def delete(self, id: str) -> None:
        """Remove a record and everything below it."""
        for member in list(self.subtree(id)):
            self.put(member, None)

    def adopt(self, records: Mapping[str, Record | None]) -> None:
        """Put several records, each as `put` does."""
        for id, record in records.items():
            self.put(id, record)

    def add_page(self, name: str) -> str:
        """Add an empty page after the others, and give its id."""
        id = new_id()
        self.put(id, {"kind": "page", "name": name, "place": self.places(DOCUMENT, None)[0]})
        return id

    def add_subtrees(self, records: Mapping[str, Record]) -> None:
        """Put nodes that are all new and come parents first. It is quicker than `adopt`."""
        members = self._members
        for id, record in records.items():
            if (parent := record["place"][0]) in records:
                members.setdefault(parent, {})[id] = None
            else:
                self._reindex(id, None, record)
        self._growth.update(index for id, record in records.items() for index in indexes_of(id, record))
        self.changed.update(records)
        self.written.update(dict.fromkeys(records))

    def absorb(self, other: Draft) -> None:
        """Take in a draft over the same state, whose derived records are up to date."""
        self.unlocked |= other.unlocked
        if self.count("locked"):
            locked = (id for id, record in other.changed.items() if record and "locked" in (self.get(id) or ()))
            self.unlocked.update(id for id in locked if "locked" not in other[id])
        self.adopt(other.changed)
        for id in other.changed:
            del self.written[id]

    def places(self, parent: str, index: int | None, count: int = 1, *, without: Iterable[str] = ()) -> list[list[str]]:
        """The `place` of each of `count` new children at `index` (default: the end), as if `without` had left."""
        leaving = set(without)
        siblings = [id for id in self.children(parent) if id not in leaving] if leaving else self.children(parent)
        index = len(siblings) if index is None else min(index, len(siblings))
        low = self[siblings[index - 1]]["place"][1] if index else None
        high = self[siblings[index]]["place"][1] if index < len(siblings) else None
        if low is not None and low == high:
            # Two merged inserts can share a key; spreading the list out makes room between them.
            for position, id in enumerate(list(siblings)):
                self.update(id, {"place": [parent, key_at(position)]})
            low, high = key_at(index - 1), key_at(index)
        return [[parent, key] for key in _keys_between(low, high, count)]

    def diff(self, ids: Iterable[str] | None = None) -> Diff:
        """The diff from the base, in stored records only. `ids` limits it to some records."""
        diff: Diff = {}
        for id in self.changed if ids is None else ids:
            if is_derived(id):
                continue
            old, new = self.base.get(id), self.get(id)
            change = change_between(old and stored_form(old), new and stored_form(new))
            if change:
                diff[id] = change
        return diff

    def _inherited_children(self, id: str) -> Sequence[str]:
        return self.base.children(id)


def _keys_between(low: str | None, high: str | None, count: int) -> list[str]:
    if high is None:
        keys = []
        for _ in range(count):
            low = key_between(low, None)
            keys.append(low)
        return keys
    if not count:
        return []
    middle, before = key_between(low, high), count // 2
    return [*_keys_between(low, middle, before), middle, *_keys_between(middle, high, count - before - 1)]
