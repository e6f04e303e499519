"""Sets: a page's artboards again at another size, each set on a page of its own.

A set remembers what it was last given. An update applies only what has changed since, by the three-way apply, so what
was done in the set by hand stays.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from hashlib import blake2b
from itertools import count

import orjson

from centina_lab.core.markup.element_ids import renamed, with_suffix
from centina_lab.core.model.derived import derive
from centina_lab.core.model.diff import Diff, change_between
from centina_lab.core.model.instances import as_plain, stored_form, stored_members
from centina_lab.core.model.invariants import derived_in
from centina_lab.core.model.main_edits import outside_main
from centina_lab.core.model.merge import Conflict, apply
from centina_lab.core.model.messages import name_some
from centina_lab.core.model.records import DOCUMENT, group_of, patched, stored_parent
from centina_lab.core.model.references import repointed
from centina_lab.core.workspace.voice import field_label
from centina_lab.features.locales.model import TRANSLATIONS
from centina_lab.features.locales.strings import TRANSLATED_WORDS
from centina_lab.features.storefront import boards, devices, messages
from centina_lab.features.storefront.boards import BoardFormat
from centina_lab.features.storefront.fitting.resizing import crops_a_screenshot, fit_board, screen_shapes
from centina_lab.features.storefront.presets import FEATURE_GRAPHIC, PRESETS, Preset, full_name
from centina_lab.plugins import Call, Draft, Record, Records, as_set, new_id

KIND = "artboard-set"
BEHIND = ""
"""The fingerprint of a set that still lacks something of its design, as when a lock kept that out."""
_ON_PAGE = dict.fromkeys(("layout.x", "layout.y"))


def sets_of(records: Records, source: str) -> list[Record]:
    """Return the sets that were made from a page, in the order of their own pages."""
    by_page = {records[id]["page"]: records[id] for id in records.ids(KIND) if records[id]["original"] == source}
    return [by_page[page] for page in records.pages() if page in by_page]


def source_of(records: Records, page: str) -> str:
    """Return the page that a set's page was made from. Any other page is its own source."""
    source: str = (records.get(_record_id(page)) or {}).get("original", page)
    return source if source in records.pages() else page


def is_outdated(records: Records, page: str) -> bool:
    """Whether a page has a set whose design has changed since the set's last update."""
    source = source_of(records, page)
    return source != page and records[_record_id(page)]["fingerprint"] != _fingerprint(records, source)


def _record_id(page: str) -> str:
    return f"set-{page}"


def _fingerprint(records: Records, source: str) -> str:
    digest = blake2b(digest_size=8)
    for board in boards.boards_on(records, source):
        for id in stored_members(records, board):
            record = patched(stored_form(records[id]), {"locked": None, **(_ON_PAGE if id == board else {})})
            record = patched(
                record, {name: _without_words(record[name]) for name in record if name.startswith(TRANSLATIONS)}
            )
            digest.update(orjson.dumps(record, option=orjson.OPT_SORT_KEYS))
    return digest.hexdigest()


def _without_words(translation: Record) -> Record | None:
    """Translated words reach the sets at once, so they do not make one outdated."""
    return patched(translation, dict.fromkeys(TRANSLATED_WORDS)) or None


def add_set(draft: Draft, source: str, preset: Preset) -> str:
    """Add the page of a new set, after the source and its other sets, and return its id."""
    taken = {draft[id]["name"] for id in draft.pages()}
    names = (f"{full_name(preset)} {number}" if number > 1 else full_name(preset) for number in count(1))
    last = max(draft.pages().index(page) for page in (source, *(each["page"] for each in sets_of(draft, source))))
    page = new_id()
    name = next(name for name in names if name not in taken)
    draft.put(page, {"kind": "page", "name": name, "place": draft.places(DOCUMENT, last + 1)[0]})
    record = {"kind": KIND, "page": page, "original": source, "preset": preset.id, "fingerprint": BEHIND, "row": []}
    draft.put(_record_id(page), record)
    return page


def preset_of(records: Records, stored: Record) -> Preset | None:
    """Return a set's size. It follows the set's boards if they have all been given another."""
    used = {records[id]["artboard"] for id in boards.boards_on(records, stored["page"])}
    return PRESETS.get(used.pop() if len(used) == 1 and used <= PRESETS.keys() else stored["preset"])


async def update_set(call: Call, page: str, preset: Preset) -> bool:
    """Bring a set up to date with its source. Return whether it has new screens that crop their screenshots."""
    draft = call.draft
    stored = draft[_record_id(page)]
    # A set whose boards have all been deleted starts again.
    old_row = stored["row"] if any(id in draft for id in stored["row"]) else []
    old = group_of(stored, "nodes") if old_row else {}
    originals = boards.boards_on(draft, stored["original"])
    if preset.id == FEATURE_GRAPHIC:
        originals = originals[:1]
    new: dict[str, Record] = {}
    is_cropped = False
    for board in originals:
        copy = copy_id(page, board)
        is_there = copy in draft and draft.is_root(copy)
        format = await boards.format_of(call, copy) if is_there else BoardFormat(preset.id, preset.width, preset.height)
        shapes = screen_shapes(draft, board)
        with call.trial() as fitted:
            await fit_board(call, board, format)
            derive(fitted)
            new |= _copies(fitted, board, page)
            is_cropped |= copy not in old and crops_a_screenshot(shapes, screen_shapes(fitted, board))

    row_before = boards.boards_on(draft, page)
    given = _apply_changes(draft, page, old, new)
    row = [copy_id(page, board) for board in originals]
    on_page = boards.boards_on(draft, page)
    wanted = as_set(old_row, row_before, row)[0] or []
    order = [id for id in dict.fromkeys([*wanted, *row_before, *on_page]) if id in on_page]
    if order != row_before:
        await boards.line_up(call, order, row_before or order)
    fingerprint = _fingerprint(draft, stored["original"]) if given == new else BEHIND
    fields = {"preset": preset.id, "fingerprint": fingerprint, "row": row}
    forgotten = dict.fromkeys(name for name in stored if name.startswith("nodes."))
    draft.update(_record_id(page), fields | forgotten | {f"nodes.{id}": record for id, record in given.items()})
    return is_cropped


def copy_id(page: str, key: str) -> str:
    """Return the id of a node's copy in a set. It is always the same, also when two branches each update the set."""
    return f"s{blake2b(f'{page}/{key}'.encode(), digest_size=5).hexdigest()[:9]}"


def _copies(records: Records, board: str, page: str) -> dict[str, Record]:
    """Return a board's stored nodes as a set has them, by their ids there. They are neither locked nor mains."""
    members = stored_members(records, board)
    frames = devices.frame_nodes(records, board)
    ids = {records.parent(board): page}
    for id in members:
        parent = records.parent(id)
        # The shapes of a frame get new ids whenever it is drawn, so they go by their places.
        ids[id] = copy_id(page, f"{ids[parent]}/{records.children(parent).index(id)}" if id in frames else id)

    def copy_of(id: str) -> str:
        root, tilde, path = id.partition("~")
        return ids.get(root, root) + tilde + path

    element_ids = (records[id]["attrs.id"] for id in members if "attrs.id" in records[id])
    names = {name: with_suffix(name, ids[board][-6:]) for name in element_ids}
    copies = {}
    for id in members:
        record = stored_form(records[id]) if "component" in records[id] else as_plain(records[id])
        record = outside_main(record)
        parent, key = record["place"]
        record = patched(record, {"place": [copy_of(parent), key], "locked": None, **(_ON_PAGE if id == board else {})})
        copies[ids[id]] = repointed(renamed(record, names) if names else record, copy_of)
    return copies


def _apply_changes(draft: Draft, page: str, old: dict[str, Record], new: dict[str, Record]) -> dict[str, Record]:
    """Apply what differs between two generations of a set. Return what the set now counts as having been given."""
    name = draft[page]["name"]
    given = dict(new)
    diff: Diff = {}
    locked = []
    detached: set[str] = set()
    for id, record in new.items():
        if _is_detached_twice(draft, id, old, new):
            draft.warnings.append(messages.SET_KEEPS_DETACHED(id=id, name=draft[id]["name"], set=name))
            detached.add(id)
        elif stored_parent(record) in detached:
            detached.add(id)
        change = None if id in detached else change_between(old.get(id), record)
        if change is None or _is_replaced_by_hand(draft, id, old, new):
            continue
        if lock := _lock_in_the_way(draft, id, new):
            locked.append(draft[lock]["name"])
            given.pop(id)
            given |= {id: old[id]} if id in old else {}
        else:
            diff[id] = change
    derive(draft)
    _report(draft, name, apply(draft, diff))

    for id in draft.outermost(id for id in old if id not in new and id in draft):
        if lock := draft.lock_on(id):
            locked.append(draft[lock]["name"])
            given |= {member: old[member] for member in stored_members(draft, id) if member in old}
        elif _is_as_given(draft, stored_members(draft, id), old):
            draft.delete(id)
        else:
            draft.warnings.append(messages.SET_KEEPS_LAYER(id=id, name=draft[id]["name"], set=name))
    if locked:
        draft.warnings.append(messages.SET_HAS_LOCKED(names=name_some(locked), set=name))
    return given


def _is_detached_twice(records: Records, id: str, old: Mapping[str, Record], new: Mapping[str, Record]) -> bool:
    """Whether an instance has become plain in both the design and the set, which then has its own layers for it."""
    was_instance = "component" in old.get(id, ())
    return was_instance and "component" not in new[id] and id in records and "component" not in records[id]


def _lock_in_the_way(records: Records, id: str, new: Mapping[str, Record]) -> str | None:
    """Return the lock on a node, or on the nearest existing node that it would go into."""
    holder = stored_parent(new[id])
    while holder not in records and holder in new:
        holder = stored_parent(new[holder])
    return next(filter(None, (records.lock_on(each) for each in (id, holder) if each in records)), None)


def _is_replaced_by_hand(records: Records, id: str, old: Mapping[str, Record], new: Mapping[str, Record]) -> bool:
    """Whether a node is a part of a device for which the set has its own: a screenshot, or a frame."""
    parent = new[id]["place"][0]
    if new[id].get(devices.PART) == "content":
        return id not in records and parent in records and devices.part_of(records, parent, "content") is not None
    if new[id].get(devices.PART) not in ("frame", "screen", "shadow") and new[id]["type"] != "svg":
        return False
    device = new[parent]["place"][0] if new.get(parent, {}).get(devices.PART) == "frame" else parent
    if device not in old or device not in records or "device" not in old[device]:
        return False
    return bool(records[device].get("device") != old[device]["device"])


def _is_as_given(records: Records, ids: Iterable[str], given: Mapping[str, Record]) -> bool:
    def is_same(id: str) -> bool:
        ignored = dict.fromkeys(derived_in(records, records[id])) | (_ON_PAGE if records.is_root(id) else {})
        return id in given and patched(stored_form(records[id]), ignored) == patched(given[id], ignored)

    return all(map(is_same, ids))


def _report(draft: Draft, name: str, conflicts: Iterable[Conflict]) -> None:
    """Name the layers that keep a change of their own, where the design has changed the same thing."""
    fields = defaultdict[str, list[str]](list)
    for conflict in conflicts:
        if conflict.field and conflict.id in draft and draft[conflict.id]["kind"] == "node":
            fields[conflict.id].append("picture" if conflict.field == "attrs.src" else field_label(conflict.field))
    for id, labels in fields.items():
        board = draft[draft.root_of(id)]["name"]
        facts = {"id": id, "name": draft[id]["name"], "board": board, "set": name}
        draft.warnings.append(messages.SET_KEEPS_CHANGE(**facts, fields=name_some(labels, quotes="")))
