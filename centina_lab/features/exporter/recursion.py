"""Lets the writers, which recurse, reach the deepest nesting that a design may have."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable
from typing import TypeVar

from centina_lab.features.exporter.tree import Element

_Written = TypeVar("_Written")
_CALLS_PER_LEVEL = 12
_CALLS_BESIDES = 200
_limit_lock = threading.Lock()


def with_room(top: Element, write: Callable[[], _Written]) -> _Written:
    """Run a writer of a tree. The process may be Jupyter's, so its limit rises only while a deep tree needs that."""
    needed = _CALLS_BESIDES + _depth_of(top) * _CALLS_PER_LEVEL
    with _limit_lock:
        limit = sys.getrecursionlimit()
        if needed > limit:
            sys.setrecursionlimit(needed)
            try:
                return write()
            finally:
                sys.setrecursionlimit(limit)
    return write()


def _depth_of(top: Element) -> int:
    depth, level = 0, [top]
    while level:
        depth, level = depth + 1, [child for each in level for child in each.elements()]
    return depth
