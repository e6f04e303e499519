"""Tunes the interpreter while the host is at work. It is Jupyter's too, so afterwards it is as it was."""

from __future__ import annotations

import gc
import sys
import threading

_SWITCH_SECONDS = 0.001
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


class _Tuning:
    """Counts the pieces of work that are running, as the settings belong to the whole process."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._running = 0

    def begin(self) -> None:
        with self._lock:
            self._running += 1
            if self._running > 1:
                return
            self._threshold, self._interval = gc.get_threshold()[0], sys.getswitchinterval()
            # Records hold no cycles, and with the default threshold a large import spends much of its time looking.
            if self._threshold:  # Zero turns the collector off.
                gc.set_threshold(max(self._threshold, _OBJECTS_BETWEEN_COLLECTIONS))
            # Jupyter's thread waits this long for the interpreter, several times a request, while a tool is at work.
            sys.setswitchinterval(min(self._interval, _SWITCH_SECONDS))

    def end(self) -> None:
        with self._lock:
            self._running -= 1
            if not self._running:
                gc.set_threshold(self._threshold)
                sys.setswitchinterval(self._interval)

    def __enter__(self) -> None:
        self.begin()

    def __exit__(self, *_: object) -> None:
        self.end()


tuning = _Tuning()
