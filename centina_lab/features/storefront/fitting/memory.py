"""The lengths that a board had at its earlier sizes. Going back to one restores them, so nothing drifts."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import orjson

from centina_lab.core.model.instances import is_bookkeeping
from centina_lab.core.model.records import group_of, patched
from centina_lab.features.storefront import devices
from centina_lab.features.storefront.boards import BoardFormat
from centina_lab.features.storefront.fitting.lengths import scaled_fields
from centina_lab.plugins import Draft, Record, Records

_Path = list[str | int]
"""A field's name, and then the keys that lead to one part of its value."""

_CORNER = ("layout.x", "layout.y")


def _record_id(board: str) -> str:
    return f"fit-{board}"


def forget_sizes(draft: Draft, board: str) -> None:
    """Drop what a board remembers, because it has another design now."""
    if _record_id(board) in draft:
        draft.put(_record_id(board), None)


class SizeMemory:
    """One board's memory during one change of size. It leaves out whatever has been changed by hand since the last."""

    def __init__(self, draft: Draft, board: str, current: BoardFormat) -> None:
        self._draft = draft
        self._board = board
        self._before = {id: draft[id] for id in _members(draft, board)}
        self._values: dict[str, dict[str, dict[str, Any]]] = {}
        """By node, by path, and then by size."""
        self._size = _key(current)
        stored = draft.get(_record_id(board)) or {}
        remembered = group_of(stored, "values")
        is_untouched = bool(stored)
        for id, record in self._before.items():
            known = remembered.get(id, {})
            kept = {path: at for path, at in known.items() if self._still_holds(record, path, at)}
            lengths = set(self._lengths_of(id))
            is_untouched &= kept.keys() == known.keys() >= lengths
            self._values[id] = {path: {self._size: _read(record, path)} for path in sorted(lengths)} | kept
        self._earlier = {size for at in self._values[board].values() for size in at} if is_untouched else {self._size}
        """The sizes at which a value that no fit has changed yet was as it is now."""
        self.origin = BoardFormat(*stored["origin"]) if is_untouched else current
        """The size at which the board was last changed by hand. Fitting from there adds up no errors."""

    def _still_holds(self, record: Record, path: str, by_size: dict[str, Any]) -> bool:
        return self._size in by_size and by_size[self._size] == _read(record, path)

    def _lengths_of(self, id: str) -> Iterator[str]:
        record = self._before[id]
        yield from self._differences(id, patched(record, scaled_fields(record, 2)))
        if self._draft.parent(id) == self._board:
            yield from (_text([name]) for name in _CORNER)

    def _differences(self, id: str, other: Record) -> Iterator[str]:
        for path in _differing_paths(self._before[id], other, []):
            name = str(path[0])
            # A device's proportions and the places of its parts are drawn from its kind.
            is_drawn = devices.PART in other and name.startswith(("layout.", "style.rawCss"))
            is_drawn |= "device" in other and name == "layout.aspectRatio"
            is_on_page = id == self._board and name in _CORNER
            if not (is_drawn or is_on_page or is_bookkeeping(name) or name == "place"):
                yield _text(path)

    def restore(self, format: BoardFormat) -> None:
        """Write the values that are remembered for a size."""
        size = _key(format)
        for id, values in self._values.items():
            old = new = self._draft[id]
            for path, by_size in values.items():
                if size in by_size:
                    new = _written(new, orjson.loads(path), by_size[size])
            if new != old:
                self._draft.put(id, new)
            if new.get("device") != old.get("device"):
                devices.draw_device(self._draft, id, new["device"])

    def store(self, format: BoardFormat) -> None:
        """Remember the board as it was, and as it is now at this size."""
        record: Record = {"kind": "artboard-sizes", "board": self._board, "origin": list(self.origin)}
        for id, values in self._values.items():
            now = self._draft[id]
            changed = {path: _read(self._before[id], path) for path in self._differences(id, now)}
            paths = {path: dict.fromkeys(sorted(self._earlier), old) for path, old in changed.items()} | values
            if paths:
                record[f"values.{id}"] = {path: {**at, _key(format): _read(now, path)} for path, at in paths.items()}
        self._draft.put(_record_id(self._board), record)


def _members(records: Records, board: str) -> Iterator[str]:
    """A board's nodes without the frames of its devices, which are drawn anew."""
    frames = devices.frame_nodes(records, board)
    return (id for id in records.subtree(board) if id not in frames)


def _key(format: BoardFormat) -> str:
    return f"{format.preset} {format.width:g}x{format.height:g}"


def _text(path: _Path) -> str:
    return orjson.dumps(path).decode()


def _differing_paths(first: Any, second: Any, path: _Path) -> Iterator[_Path]:
    if first == second:
        return
    if isinstance(first, dict) and isinstance(second, dict):
        for key in {**first, **second}:
            yield from _differing_paths(first.get(key), second.get(key), [*path, key])
    elif isinstance(first, list) and isinstance(second, list) and len(first) == len(second):
        for index, pair in enumerate(zip(first, second, strict=True)):
            yield from _differing_paths(pair[0], pair[1], [*path, index])
    else:
        yield path


def _part(value: Any, key: str | int) -> Any:
    if isinstance(key, int):
        return value[key] if isinstance(value, list) and key < len(value) else None
    return value.get(key) if isinstance(value, dict) else None


def _read(record: Record, path: str) -> Any:
    value: Any = record
    for key in orjson.loads(path):
        value = _part(value, key)
    return value


def _written(holder: Any, path: _Path, value: Any) -> Any:
    """Return a copy of a value with one part replaced. If the way to that part is gone, nothing changes."""
    key, *rest = path
    if rest:
        value = _written(_part(holder, key), rest, value)
    if isinstance(key, str):
        return patched(holder, {key: value}) if isinstance(holder, dict) else holder
    return holder if _part(holder, key) is None else [*holder[:key], value, *holder[key + 1 :]]
