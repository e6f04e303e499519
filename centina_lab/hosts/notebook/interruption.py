"""Lets code that runs between cells be interrupted. A kernel ignores interrupts there."""

from __future__ import annotations

import _thread
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


class Interruption:
    """Interrupts one block of code on the main thread, and nothing that comes before or after it."""

    def __init__(self) -> None:
        self._is_requested = False
        self._outer_handler: Any = None
        self._lock = threading.Lock()
        self._is_running = False

    @contextmanager
    def allowed(self) -> Iterator[None]:
        """Within this block, `request` or Jupyter's Interrupt raises `KeyboardInterrupt`."""
        if threading.current_thread() is not threading.main_thread():
            yield  # Python gives signals to no other thread.
            return
        self._outer_handler = signal.signal(signal.SIGINT, self._on_signal)
        try:
            self._is_running = True
            if self._is_requested:
                raise KeyboardInterrupt
            yield
        finally:
            self._is_running = False
            with self._lock:  # A signal that is on its way still meets this handler.
                signal.signal(signal.SIGINT, self._outer_handler)

    def request(self) -> None:
        """Interrupt the block if it is running. Any thread may call this."""
        with self._lock:
            self._is_requested = True
            if not self._is_running:
                return
            if hasattr(signal, "pthread_kill"):  # It also ends a sleep or a wait for the network.
                signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
            else:
                _thread.interrupt_main()

    def pass_on(self) -> None:
        """Give a person's interrupt to the cell that is running too, if there is one.

        Its own handler knows how: an exception would end the kernel's loop while that cell awaits something.
        """
        if not self._is_requested and callable(self._outer_handler):
            self._outer_handler(signal.SIGINT, None)

    def _on_signal(self, *_: object) -> None:
        if self._is_running:
            self._is_running = False
            raise KeyboardInterrupt
