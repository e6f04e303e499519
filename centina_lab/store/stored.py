"""One document on disk: the journal leads, and the file follows."""

from __future__ import annotations

import asyncio
import hashlib
import sqlite3
import time
import zlib
from pathlib import Path

from centina_lab.model.derived import complete
from centina_lab.model.document import Document, Draft
from centina_lab.model.errors import DocumentError
from centina_lab.model.instances import is_derived
from centina_lab.model.merge import holder_of
from centina_lab.model.records import DOCUMENT
from centina_lab.store.file import Encoder, Header, decode, replace_file
from centina_lab.store.journal import Actor, Entry, Journal, Retry
from centina_lab.store.lock import state_folder

DISK = Actor("disk", "person", "the file on disk")


class StoredDocument:
    """Opens the file, or creates it. The caller holds the document's lock."""

    branch_id: str | None = None

    def __init__(self, path: Path) -> None:
        self.path = path
        self.notice: str | None = None
        """Something that happened on opening, which the next caller should hear."""
        self._encoder = Encoder()
        if path.exists() and not path.stat().st_size:
            self.notice = f"{path.name} was empty, so it starts as a new design. If it held one, restore a copy."
        if not path.exists() or not path.stat().st_size:
            replace_file(path, self._encoder.encode(Header.new(path), Document.blank().records))
        self._stamp = self._stamp_now()
        data = path.read_bytes()
        self.header, self.document = decode(data, path.name)
        self._hash = _hash_of(data)
        journal_path = self._journal_path()
        try:
            self._recover(journal_path)
        except (sqlite3.DatabaseError, zlib.error, ValueError, KeyError) as error:
            if isinstance(error, sqlite3.OperationalError):
                raise
            _move_journal(journal_path, journal_path.with_suffix(f".damaged-{time.time_ns()}"))
            self.notice = f"The journal of {path.name} was damaged and is set aside in .centina/. Undo starts anew."
            self.document = decode(data, path.name)[1]
            self._recover(journal_path)
            # The lost journal may have handed out any small revision, and none may repeat.
            self.journal.append(Entry(DISK, "Start a new journal", "redo", rev=(now := int(time.time()))))
            self.journal.first_rev = self._saved_rev = now

    @property
    def rev(self) -> int:
        return self.journal.rev

    @property
    def unsaved(self) -> bool:
        return self._saved_rev != self.rev

    def commit(self, draft: Draft, entry: Entry, retry: Retry | None = None) -> None:
        """Journal the draft, whose diff the entry holds, and make it the document."""
        entry.rev = self.rev + 1
        entry.step = entry.step or entry.rev
        entry.touched = _ids_by_page(draft, entry)
        kinds = {(self.document.get(id) or draft[id])["kind"] for id in entry.touched.get(DOCUMENT, ())}
        if "page" not in kinds and not entry.on_every_page:
            entry.pages = entry.pages or [page for page in entry.touched if page != DOCUMENT]
        try:
            self.journal.append(entry, retry)
        except sqlite3.Error as error:
            problem = f"The edit was not applied, because the journal of {self.path.name} cannot be written: {error}."
            raise DocumentError(problem, fix="Free some space, or make the folder writable.") from error
        self.document.adopt(
            {
                id: new
                for id, new in draft.changed.items()
                if id in entry.diff or is_derived(id) or "component" in (new or ())
            }
        )

    def changed_on_disk(self) -> bool:
        return self._stamp_now() != self._stamp

    def reload(self) -> Entry | None:
        """Take in a file that something else wrote, as one undoable step. A damaged one raises, and is kept."""
        stamp = self._stamp_now()
        data = self.path.read_bytes() if stamp else None
        entry = None
        if data is not None and (hash := _hash_of(data)) != self._hash:
            header, theirs = decode(data, self.path.name)
            if header.id != self.header.id:
                raise ReplacedError(f"{self.path.name} has been replaced by another document.", fix="Call again.")
            self.header, self._hash = header, hash
            entry = self._load(theirs)
        self._stamp = stamp
        return entry

    def renamed_to(self) -> Path | None:
        """Where the file went, if it is gone and its twin lies beside it."""
        if self.path.exists() or self._stamp is None:
            return None
        for file in self.path.parent.glob(f"?*{self.path.suffix}"):
            if (file.stat().st_mtime_ns, file.stat().st_size) == self._stamp and _hash_of(
                file.read_bytes()
            ) == self._hash:
                return file
        return None

    async def save(self) -> None:
        """Bring the file up to the journal, unless something else has written it."""
        rev = self.rev
        data = await asyncio.to_thread(self._encoder.encode, self.header, dict(self.document.records))
        hash = await asyncio.to_thread(_hash_of, data)
        if self.changed_on_disk():
            return
        self.journal.expect_file(hash, rev)
        await asyncio.to_thread(replace_file, self.path, data)
        self._stamp, self._hash, self._saved_rev = self._stamp_now(), hash, rev
        self.journal.confirm_file(hash, rev)
        self._compact(rev)

    def _compact(self, saved_rev: int) -> None:
        if excess := self.journal.excess():
            self.checkpoint()
            self.journal.forget(min(excess, saved_rev))

    def checkpoint(self) -> None:
        self.journal.versions.keep(None, self.rev, self.document.records)

    def close_journal(self) -> None:
        try:
            if self.rev != self._opened_rev:
                self.checkpoint()
        finally:
            self.journal.close()

    def _recover(self, journal_path: Path) -> None:
        self.journal = Journal(journal_path)
        try:
            self._saved_rev = self._opened_rev = self.rev
            if (known := self.journal.rev_of_file(self._hash)) is not None:
                self._saved_rev = known
                for entry in self.journal.since(known):
                    self.document.replay(entry.diff)
                complete(self.document)
            elif (ours := self.journal.rebuild()) is not None:
                theirs, self.document, self._saved_rev = self.document, complete(ours), -1
                self._load(theirs)
            else:
                self.checkpoint()
                self.journal.confirm_file(self._hash, self.rev)
                complete(self.document)
        except BaseException:
            self.journal.close()
            raise

    def _load(self, theirs: Document) -> Entry | None:
        draft = Draft(self.document)
        draft.adopt({**dict.fromkeys(self.document.records), **complete(theirs).records})
        entry = Entry(DISK, "Load the changed file", diff=draft.diff())
        if entry.diff:
            if self.unsaved:
                self.journal.versions.keep(
                    "Before the file changed on disk", self.rev, self.document.records, DISK.name
                )
            self.commit(draft, entry)
        self._saved_rev = self.rev
        self.journal.confirm_file(self._hash, self.rev)
        return entry if entry.diff else None

    def _stamp_now(self) -> tuple[int, int] | None:
        try:
            status = self.path.stat()
        except FileNotFoundError:
            return None
        return status.st_mtime_ns, status.st_size

    def _journal_path(self) -> Path:
        """A journal is named by id and file. One whose file is gone follows a rename; a copy starts its own."""
        folder, prefix = state_folder(self.path), f"{self.header.id}."
        own = folder / f"{prefix}{self.path.name}.sqlite"
        for other in () if own.exists() else folder.glob(f"{prefix}*.sqlite"):
            if not self.path.with_name(other.stem.removeprefix(prefix)).exists():
                _move_journal(other, own)
                break
        return own


class ReplacedError(DocumentError):
    """The file now holds a document with another id, which has a journal of its own."""


def _move_journal(source: Path, target: Path) -> None:
    for suffix in ("-wal", ""):
        if (file := source.with_name(source.name + suffix)).exists():
            file.replace(target.with_name(target.name + suffix))


def _hash_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _ids_by_page(draft: Draft, entry: Entry) -> dict[str, list[str]]:
    touched: dict[str, list[str]] = {}
    for side, records in enumerate((draft.base, draft)):
        pages: dict[str, str] = {}
        for id, change in entry.diff.items():
            fields = change[side]
            if fields is None or (side == 0 and change[1] is not None and "place" not in fields):
                continue
            holder = holder_of(records[id]) or DOCUMENT
            if (page := pages.get(holder)) is None:
                page = pages[holder] = holder if holder == DOCUMENT else records.page_of(holder)
            if page != DOCUMENT:
                pages[id] = page
            touched.setdefault(page, []).append(id)
    return {page: list(dict.fromkeys(ids)) for page, ids in touched.items()}
