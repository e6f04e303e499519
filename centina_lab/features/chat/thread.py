"""A chat's entries, and the thread of a document, which keeps them in a file and sends them to views."""

from __future__ import annotations

import asyncio
from pathlib import Path
from typing import Any

import orjson
from pydantic import TypeAdapter, ValidationError

from centina_lab.core.store.file import replace_file
from centina_lab.core.store.lock import state_folder
from centina_lab.core.workspace.open_document import OpenDocument
from centina_lab.features.chat.protocol import ChatEntry, ChatNews

MAX_ENTRIES = 500
_MAX_DETAIL = 4000
_MAX_RECAP = 20_000
_NEWS_SECONDS = 0.04
_SUFFIX = ".chat.json"


def detail_of(value: Any) -> str:
    """Return a value as text for an entry's detail, shortened if it is long."""
    text = value if isinstance(value, str) else orjson.dumps(value, option=orjson.OPT_INDENT_2).decode()
    return text if len(text) <= _MAX_DETAIL else f"{text[:_MAX_DETAIL]}… ({len(text) - _MAX_DETAIL} more characters)"


class Transcript:
    """Collects what an agent says and does. It hides the API's key, which an agent or a gateway may quote."""

    def __init__(self, key: str) -> None:
        self.busy = False
        self.entries: list[ChatEntry] = []
        self._key = key
        self._half_character = ""
        self._next_id = 1

    def add(self, role: str, text: str, **fields: Any) -> ChatEntry:
        """Add an entry and return it. The oldest goes if there are too many."""
        entry: Any = {"id": self._next_id, "role": role, "text": text, **fields}
        self._next_id += 1
        self.entries = [*self.entries[1 - MAX_ENTRIES :], entry]
        self.change(entry)
        return self.entries[-1]

    def change(self, entry: ChatEntry, **fields: Any) -> None:
        """Change fields of an entry."""
        texts = {name: self._safe(value) for name, value in {**entry, **fields}.items() if isinstance(value, str)}
        entry.update(fields | texts)  # type: ignore[typeddict-item]

    def say(self, text: str) -> None:
        """Add a piece to the agent's reply."""
        text = self._half_character + text
        # An agent that is written in JavaScript may split an emoji between two pieces.
        self._half_character = text[-1:] if "\ud800" <= text[-1:] <= "\udbff" else ""
        text = text.removesuffix(self._half_character)
        last = self.entries[-1] if self.entries else None
        if last and last["role"] == "agent":
            self.change(last, text=last["text"] + text)
        elif text.strip():
            self.add("agent", text)

    def _safe(self, text: str) -> str:
        """Return a text as valid Unicode, without the key."""
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return text.replace(self._key, "[the key]") if self._key else text


class Thread(Transcript):
    """A document's transcript, which is kept in a file and shown in its views."""

    def __init__(self, document: OpenDocument, key: str) -> None:
        super().__init__(key)
        self._document = document
        self._file = _file_of(document)
        self._cleared: list[ChatEntry] = []
        self._unsent: dict[int, ChatEntry] = {}
        self._timer: asyncio.TimerHandle | None = None
        try:
            self.entries = TypeAdapter(list[ChatEntry]).validate_json(self._file.read_bytes())
        except FileNotFoundError:
            pass
        except (OSError, ValidationError):
            self.add("error", f"The earlier thread in {self._file.name} cannot be read. A new message replaces it.")
        self._next_id = max((entry["id"] for entry in self.entries), default=0) + 1
        self.close_open_entries()

    def change(self, entry: ChatEntry, **fields: Any) -> None:
        """Change fields of an entry, and tell the views soon."""
        super().change(entry, **fields)
        self._unsent[entry["id"]] = entry
        # Text comes a few letters at a time, which would be a message and a paint each.
        self._timer = self._timer or asyncio.get_running_loop().call_later(_NEWS_SECONDS, self._tell_views)

    def close_open_entries(self) -> None:
        """Mark the tool calls and permission requests that are still open as stopped."""
        for entry in self.entries:
            if entry.get("status") == "open":
                self.change(entry, status="stopped")

    def clear(self) -> None:
        """Empty the thread and its file. The entries stay in memory, for `restore`."""
        self._cleared, self.entries = self.entries or self._cleared, []
        self.save()

    def restore(self) -> bool:
        """Put the entries that were last cleared in front of any newer ones. Returns whether there were any."""
        cleared, self._cleared = self._cleared, []
        self.entries = [*cleared, *self.entries][-MAX_ENTRIES:]
        self._unsent |= {entry["id"]: entry for entry in cleared}
        self.save()
        return bool(cleared)

    def recap(self) -> str:
        """Return what was said before the newest message, for an agent that was not there."""
        said = [f"{each['role']}: {each['text']}" for each in self.entries if each["role"] in ("person", "agent")]
        return "\n\n".join(said[:-1])[-_MAX_RECAP:]

    def save(self) -> None:
        """Tell the views at once, and then write the file, for which a busy disk can take seconds."""
        self._tell_views()
        try:
            replace_file(self._file, orjson.dumps(self.entries))
        except OSError as error:
            self.add("error", f"The thread cannot be saved: {error.strerror}. Check the folder's space and rights.")

    def _tell_views(self) -> None:
        if self._timer:
            self._timer.cancel()
        first = self.entries[0]["id"] if self.entries else self._next_id
        news: ChatNews = {"type": "chat", "busy": self.busy, "first": first, "entries": list(self._unsent.values())}
        self._unsent = {}
        self._timer = None
        self._document.tell_all_views(news)


def _file_of(document: OpenDocument) -> Path:
    """Return the file of a document's thread. Like the journal, it follows a rename, and a copy starts its own."""
    path = document.path
    prefix = f"{document.stored.header.id}."
    own = state_folder(path) / f"{prefix}{path.name}{_SUFFIX}"
    if own.exists():
        return own
    for other in own.parent.glob(f"{prefix}*{_SUFFIX}"):
        old_name = other.name.removeprefix(prefix).removesuffix(_SUFFIX)
        if not path.with_name(old_name).exists():
            return other.replace(own)
    return own
