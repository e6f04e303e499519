"""The bridge between a widget's comm and the host: one socket for each view, served off the kernel's main thread.

Both ways, a message is `{view, id, part, parts}` with one buffer: a piece of UTF-8 text that holds protocol messages,
one to a line. `view` names one connection of a view, and `id` counts that connection's messages from 0, so either end
sees when one is lost. `{view, closed: true}` ends the connection, and the view then opens another.
"""

from __future__ import annotations

import json
import math
import queue
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from centina_lab.core.model.errors import CentinaError
from centina_lab.hosts.client.client import Client
from centina_lab.hosts.client.link import Link

PART_BYTES = 1_000_000
VS_CODE_PART_BYTES = 60_000
"""VS Code passes each byte of a buffer as an argument of one call, and a much larger part overflows its stack."""
_FRAME_SECONDS = 1 / 60
"""Jupyter silently drops what exceeds its message rate, so a view gets at most one message a frame."""
_MAX_SILENT_SWEEPS = 3

Send = Callable[[dict[str, Any], list[bytes]], None]


@dataclass(eq=False)
class _View:
    """One connection of a view: its link to the host, and the messages on their way in each direction."""

    id: str
    link: Link | None = None
    parts: list[bytes] = field(default_factory=list)
    outbox: list[str] = field(default_factory=list)
    sent: int = 0
    received: int = 0
    silent_sweeps: int = 0


class Relay:
    """Passes messages between views and the host. All but `receive`, `sweep` and `close` runs on its own thread."""

    def __init__(self, client: Client, send: Send, notebook: str | None, part_bytes: int = PART_BYTES) -> None:
        self._client, self._send, self._notebook = client, send, notebook
        self._part_bytes = part_bytes
        self._views: dict[str, _View] = {}
        self._tasks: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._next_flush = 0.0
        threading.Thread(target=self._run, name="centina-relay", daemon=True).start()

    def receive(self, envelope: dict[str, Any], buffers: Sequence[bytes | memoryview]) -> None:
        """Take a message from a view."""
        self._tasks.put(partial(self._from_view, envelope, b"".join(buffers)))

    def sweep(self) -> None:
        """Drop the views that have said nothing over several sweeps. A tab that reloads does not say goodbye."""
        self._tasks.put(self._sweep)

    def close(self) -> None:
        """End every connection, and stop the thread."""
        self._tasks.put(None)

    def _run(self) -> None:
        while True:
            waiting = any(view.outbox for view in self._views.values())
            if waiting and time.monotonic() >= self._next_flush:
                for view in self._views.values():
                    self._flush(view)
                self._next_flush = time.monotonic() + _FRAME_SECONDS
                continue
            try:
                task = self._tasks.get(timeout=max(self._next_flush - time.monotonic(), 0) if waiting else None)
            except queue.Empty:
                continue
            if task is None:
                break
            task()
        for view in list(self._views.values()):
            self._end(view)

    def _from_view(self, envelope: dict[str, Any], piece: bytes) -> None:
        view = self._views.setdefault(envelope["view"], _View(envelope["view"]))
        view.silent_sweeps = 0
        if envelope.get("closed"):
            self._end(view, tell=False)
            return
        if (envelope["id"], envelope["part"]) != (view.received, len(view.parts)):
            self._end(view)
            return
        view.parts.append(piece)
        if len(view.parts) == envelope["parts"]:
            view.received += 1
            text, view.parts = b"".join(view.parts), []
            for line in text.split(b"\n"):
                self._to_host(view, line)

    def _to_host(self, view: _View, line: bytes) -> None:
        if self._views.get(view.id) is not view:
            return
        # Most lines are passed on without being parsed.
        message = json.loads(line) if b'"hello"' in line[:2000] else None
        if message and message["type"] == "hello":
            self._greet(view, message)
        elif view.link:
            view.link.send(line)
        else:
            self._end(view)

    def _greet(self, view: _View, hello: dict[str, Any]) -> None:
        if view.link is None:
            try:
                view.link = self._client.open_link(
                    lambda text: self._tasks.put(partial(view.outbox.append, text)),
                    lambda *_: self._tasks.put(partial(self._end, view)),
                )
            except CentinaError as error:
                view.outbox.append(json.dumps({"type": "failure", "error": error.to_json()}))
                self._end(view)
                return
        known = {"document": self._client.document, "notebook": self._notebook}
        view.link.send(json.dumps(hello | {name: value for name, value in known.items() if value}))

    def _flush(self, view: _View) -> None:
        if not view.outbox:
            return
        data = "\n".join(view.outbox).encode()
        view.outbox.clear()
        number = view.sent
        parts = math.ceil(len(data) / self._part_bytes)
        view.sent += 1
        for part in range(parts):
            piece = data[part * self._part_bytes : (part + 1) * self._part_bytes]
            self._send({"view": view.id, "id": number, "part": part, "parts": parts}, [piece])

    def _sweep(self) -> None:
        for view in list(self._views.values()):
            view.silent_sweeps += 1
            if view.silent_sweeps >= _MAX_SILENT_SWEEPS:
                self._end(view)

    def _end(self, view: _View, *, tell: bool = True) -> None:
        if self._views.get(view.id) is not view:
            return
        del self._views[view.id]
        if view.link:
            view.link.close()
        if tell:
            self._flush(view)
            self._send({"view": view.id, "closed": True}, [])
