"""Keeps one document on disk. Each edit goes to the journal first, and the file follows."""

from __future__ import annotations

import asyncio
import os
import sqlite3
import time
import zlib
from collections.abc import Iterable
from contextlib import suppress
from itertools import tee
from pathlib import Path
from tempfile import TemporaryDirectory

from centina_lab.core.model.derived import complete
from centina_lab.core.model.document import Document, Draft
from centina_lab.core.model.errors import DocumentError
from centina_lab.core.model.instances import is_derived
from centina_lab.core.model.integrity import assemble
from centina_lab.core.model.messages import MessageType
from centina_lab.core.model.records import DOCUMENT, Record, holder_of
from centina_lab.core.store import disk
from centina_lab.core.store.asset_folders import assets_folder, copy_assets, fetch_missing
from centina_lab.core.store.file import Encoder, FileContent, Header, decode, hash_of, read, replace_file, staging
from centina_lab.core.store.inspection import OTHER_COPIES, Finding, inspect
from centina_lab.core.store.journal import DISK_FIX, Actor, Entry, Journal, Retry, is_disk_failure
from centina_lab.core.store.layout import Layout
from centina_lab.core.store.lock import state_folder
from centina_lab.core.store.moving import (
    Origin,
    adopt_moved_state,
    has_had_history,
    journal_path,
    move_journal,
    respell_state,
)
from centina_lab.core.store.versions import NO_REVISION

DISK = Actor("disk", "person", "the file on disk")
JOURNAL_DAMAGE = sqlite3.DatabaseError, zlib.error, ValueError, LookupError, TypeError
"""What reading a damaged journal raises."""
Stamp = tuple[int, int]
"""A file's time and size, which tell cheaply whether it has changed."""
_BEFORE_LOADING = "Before the file changed on disk"

EDITS_DISPLACED = MessageType(
    "edits-displaced",
    agent="{file} changed on disk before the last edits were in it, and has been loaded. The version {version!r} has"
    " those edits: see list_versions and restore_version.",
    person="{file} changed on disk before your last edits were in it, and has been loaded. The version “{version}” in"
    " History has those edits.",
)
_ASSETS_FETCHED = "The images and fonts of {file} were in {folder}/, and have been copied to a folder beside it."
_HISTORY_STAYED = (
    "The history, versions and branches of {file} have not come with it from {folder}/, where it had other content."
    " They come back if you move it there again with mv or git. After that, move it in JupyterLab, which takes them"
    " along."
)


class StoredDocument:
    """A document with its file and its journal. The caller holds the document's lock."""

    branch_id: str | None = None
    _spare_assets: TemporaryDirectory[str] | None = None

    def __init__(self, path: Path, other_folders: Iterable[Path] = ()) -> None:
        """Open the file, or create it. One that has no journal here may have come from one of `other_folders`."""
        self.path = path
        self.notice: str | None = None
        """Something that happened to the file or the journal, which the next caller should hear."""
        is_new = not path.exists() or not path.stat().st_size
        if is_new and path.exists() and has_had_history(path):
            self.notice = f"{path.name} was empty, so it starts as a new design. If it held one, restore a copy."
        if is_new:
            replace_file(path, Encoder().encode(Header.new(path), Document.blank().records))
        self._staged = path.with_name(f".{path.name}.part")
        with suppress(OSError):
            self._staged.unlink()  # A server that is killed while it saves leaves it.
        self._stamp = _stamp_of(path)
        data = path.read_bytes()
        content = read(data, path.name)
        self.header, self.document = content.header, content.document
        self._encoder = Encoder(Layout(data))
        self.findings: list[Finding] = inspect(content, data, path.name)
        """What was wrong with the file when it was last read, such as after a git merge."""
        other_versions = _with_other_copies(content)
        self._hash = hash_of(data)
        self._journal_path = journal_path(path, self.header.id)
        self._deleted_at_rev: int | None = None
        for_history, for_assets = tee(other_folders)
        respell_state(path, self.header.id)
        origin = None
        if not is_new and not self._journal_path.exists():
            origin = adopt_moved_state(path, self.header.id, self._hash, for_history)
        self._mend_move(origin, for_assets)
        recovered = None
        try:
            self._recover()
            recovered = self.document
            self.journal.check()
        except JOURNAL_DAMAGE as error:
            if recovered:
                self.journal.close()
            if is_disk_failure(error) or getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise
            self.document = decode(data, path.name)[1]
            self._start_new_journal(recovered)
        self._keep_versions(other_versions)

    @property
    def rev(self) -> int:
        return self.journal.rev

    @property
    def unsaved(self) -> bool:
        """Whether the journal has edits that the file lacks. Those from before it was deleted do not bring it back."""
        return self.rev not in (self._saved_rev, self._deleted_at_rev)

    @property
    def assets_path(self) -> Path:
        """The folder of its assets, which is a temporary one while the document is deleted."""
        if self._spare_assets and not self.has_file:
            return Path(self._spare_assets.name)
        return assets_folder(self.path, self.header)

    def keep_spare_assets(self) -> None:
        """Copy the assets to a temporary folder, because they are about to be deleted with the file."""
        self._spare_assets = self._spare_assets or TemporaryDirectory(prefix="centina-")
        copy_assets(self.assets_path, Path(self._spare_assets.name))

    def _put_assets_back(self) -> None:
        if self._spare_assets:
            copy_assets(Path(self._spare_assets.name), assets_folder(self.path, self.header))
            self._spare_assets.cleanup()
            self._spare_assets = None

    def _mend_move(self, origin: Origin | None, other_folders: Iterable[Path]) -> None:
        """Fetch the assets that stayed behind when the file was moved alone, and say what became of its history."""
        notices = []
        folder = self.assets_path
        with suppress(OSError):  # The warning about missing assets says the rest.
            source = None
            if origin and origin.has_history_come:
                former = assets_folder(origin.path, self.header)
                source = former if copy_assets(former, folder) else None  # All of them, as an undo may need any.
            source = fetch_missing(folder, self.document.ids("asset"), other_folders) or source
            if source:
                notices.append(_ASSETS_FETCHED.format(file=self.path.name, folder=self._way_to(source)))
        if origin and not origin.has_history_come:
            notices.append(_HISTORY_STAYED.format(file=self.path.name, folder=self._way_to(origin.path.parent)))
        self.notice = " ".join(notices) or self.notice

    def _way_to(self, folder: Path) -> str:
        return Path(os.path.relpath(folder, self.path.parent)).as_posix()

    @property
    def has_file(self) -> bool:
        return self._stamp is not None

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
        except sqlite3.OperationalError as error:
            problem = f"The edit was not applied, because the journal of {self.path.name} cannot be written: {error}."
            raise DocumentError(problem, fix=DISK_FIX) from error
        # A record that was written without a change keeps its identity, so that nothing repaints or encodes it again.
        self.document.adopt(
            {
                id: new
                for id, new in draft.changed.items()
                if id in entry.diff or is_derived(id) or "component" in (new or ()) or new != self.document.get(id)
            }
        )

    def changed_on_disk(self) -> bool:
        """Whether something else has written or deleted the file."""
        return _stamp_of(self.path) != self._stamp

    def reload(self) -> Entry | None:
        """Load a file that something else wrote, as one undoable step. A damaged one raises, and stays as it is."""
        stamp = _stamp_of(self.path)
        if stamp is None:
            self._stamp, self._deleted_at_rev = None, self.rev
            return None
        deleted_at_rev, self._deleted_at_rev = self._deleted_at_rev, None
        try:
            entry = self._load_if_changed(self.path.read_bytes())
        except BaseException:
            self._deleted_at_rev = deleted_at_rev
            raise
        self._put_assets_back()
        # Until the journal has it, the file must go on counting as changed, or a save would overwrite it.
        self._stamp = stamp
        return entry

    def _load_if_changed(self, data: bytes) -> Entry | None:
        hash, name = hash_of(data), self.path.name
        if hash == self._hash:
            return None
        content = read(data, name)
        if content.header.id != self.header.id:
            if self.unsaved:
                self.notice = (
                    f"{name} now holds another design. The last edits to the earlier one wait in .centina/, and come"
                    " back with its file."
                )
            raise ReplacedError(f"{name} has been replaced by another document.", fix="Call again.")
        findings = inspect(content, data, name, self.document)
        self._keep_versions(_with_other_copies(content))
        entry = self._load(content.document, hash)
        self.header, self._hash, self._encoder.layout = content.header, hash, Layout(data)
        self.findings = findings
        return entry

    def _keep_versions(self, states: list[dict[str, Record]]) -> None:
        """Keep the states that a file's repeated lines also stand for, unless an earlier reading of it has done so."""
        if not states:
            return
        versions = self.journal.versions
        kept = [versions.records(each.id) for each in versions.named() if each.name == OTHER_COPIES]
        for records in states:
            if records not in kept:
                versions.keep(OTHER_COPIES, NO_REVISION, records, DISK.name)

    def has_moved_to(self, file: Path) -> bool:
        """Whether the document's file is gone, and `file` is that same file under another path."""
        try:
            is_alike = self.has_file and _stamp_of(file) == self._stamp and not disk.exists_as_spelled(self.path)
            return is_alike and hash_of(file.read_bytes()) == self._hash
        except OSError:
            return False

    async def save(self) -> None:
        """Bring the file up to the journal, unless something else has written it."""
        rev = self.rev
        self.header = self.header._replace(assets=assets_folder(self.path, self.header).name)
        data = await asyncio.to_thread(self._encoder.encode, self.header, dict(self.document.records))
        hash = await asyncio.to_thread(hash_of, data)
        self.journal.expect_file(hash, rev)
        stamp = await asyncio.to_thread(self._write, data)
        if stamp:
            self._stamp, self._hash, self._saved_rev = stamp, hash, rev
            self._deleted_at_rev = None
            self.journal.confirm_file(hash, rev)
            self._compact(rev)

    def _write(self, data: bytes) -> Stamp | None:
        if not self.has_file:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._put_assets_back()
        with staging(self.path, self._staged, data) as staged:
            return disk.with_retries(lambda: self._replace_if_unchanged(staged))

    def _replace_if_unchanged(self, staged: Path) -> Stamp | None:
        # Flushing takes long enough for git to come between, so look only now.
        if self.changed_on_disk():
            return None
        stamp = _stamp_of(staged)
        staged.replace(self.path)
        return stamp

    def _compact(self, saved_rev: int) -> None:
        last_to_drop = self.journal.last_rev_to_drop()
        if last_to_drop:
            self.checkpoint()
            self.journal.forget(min(last_to_drop, saved_rev))

    def checkpoint(self) -> None:
        """Keep the whole state in the journal, so that a replay can start from here."""
        self.journal.versions.keep(None, self.rev, self.document.records)

    def close_journal(self) -> None:
        """Close the journal, and write its file again if that has been deleted."""
        try:
            if self.rev != self._opened_rev:
                self.checkpoint()
            if self.has_file and self.path.exists() and self.journal.is_unlinked():
                state_folder(self.path)
                self._journal_path.parent.mkdir(exist_ok=True)
                self.journal.write_back()
        finally:
            self.journal.close()
            if self._spare_assets:
                self._spare_assets.cleanup()

    def _recover(self) -> None:
        """Open the journal, and bring the document to the newest state that it and the file know."""
        self.journal = Journal(self._journal_path)
        try:
            self._saved_rev = self._opened_rev = self.rev
            known = self.journal.rev_of_file(self._hash)
            ours = self.journal.rebuild() if known is None else None
            if known is not None:
                self._saved_rev = known
                for entry in self.journal.since(known):
                    self.document.replay(entry.diff)
                complete(self.document)
            elif ours is not None:
                theirs, self.document, self._saved_rev = self.document, complete(ours), -1
                self._load(theirs, self._hash)
            else:
                self.checkpoint()
                self.journal.confirm_file(self._hash, self.rev)
                complete(self.document)
        except BaseException:
            self.journal.close()
            raise

    def _start_new_journal(self, recovered: Document | None) -> None:
        """Set a damaged journal aside. `recovered` is the newest state, if that could still be read."""
        move_journal(self._journal_path, self._journal_path.with_suffix(f".damaged-{time.time_ns()}"))
        self._recover()
        # The lost journal may have handed out any small revision, and none may repeat.
        now = int(time.time())
        self.journal.append(Entry(DISK, "Start a new journal", "redo", rev=now))
        self.journal.first_rev = self._saved_rev = now
        if recovered:
            draft, entry = self._step_to(recovered, "Recover the last edits")
            if entry.diff:
                self.commit(draft, entry)
        self.notice = (
            f"The journal of {self.path.name} was damaged and is set aside in .centina/. Undo, versions and branches"
            f" start anew.{'' if recovered else ' The design is as its file has it.'}"
        )

    def _load(self, theirs: Document, hash: str) -> Entry | None:
        draft, entry = self._step_to(complete(theirs), "Load the changed file")
        if entry.diff:
            displaces = self.unsaved and self.journal.last_saved_rev() < self.rev
            if self.unsaved:
                self.journal.versions.keep(_BEFORE_LOADING, self.rev, self.document.records, DISK.name)
            self.commit(draft, entry)
            if displaces:
                self.notice = EDITS_DISPLACED(file=self.path.name, version=_BEFORE_LOADING)
        self._saved_rev = self.rev
        with suppress(sqlite3.OperationalError):  # The step is made. The next opening would only compare again.
            self.journal.confirm_file(hash, self.rev)
        return entry if entry.diff else None

    def _step_to(self, other: Document, label: str) -> tuple[Draft, Entry]:
        draft = Draft(self.document)
        draft.adopt({**dict.fromkeys(self.document.records), **other.records})
        return draft, Entry(DISK, label, diff=draft.diff())


class ReplacedError(DocumentError):
    """The file now holds a document with another id, which has a journal of its own."""


def _with_other_copies(content: FileContent) -> list[dict[str, Record]]:
    """The states that a file would give if each repeated record had one of its other copies."""
    states = []
    for copies in content.other_copies:
        with suppress(ValueError):  # A state past the limits could not be restored. The warning still has its values.
            states.append(assemble(content.document.records | copies).records)
    return states


def _stamp_of(file: Path) -> Stamp | None:
    try:
        status = file.stat()
    except FileNotFoundError:
        return None
    return status.st_mtime_ns, status.st_size


def _ids_by_page(draft: Draft, entry: Entry) -> dict[str, list[str]]:
    """The ids that an entry changes, under each page that has them before or after it."""
    touched: dict[str, list[str]] = {}
    for side, records in enumerate((draft.base, draft)):
        pages: dict[str, str] = {}
        for id, change in entry.diff.items():
            fields = change[side]
            if fields is None or (side == 0 and change[1] is not None and "place" not in fields):
                continue
            holder = holder_of(records[id]) or DOCUMENT
            if holder not in pages:
                pages[holder] = records.page_of(holder) if holder != DOCUMENT and holder in records else DOCUMENT
            page = pages[holder]
            if page != DOCUMENT:
                pages[id] = page
            touched.setdefault(page, []).append(id)
    return {page: list(dict.fromkeys(ids)) for page, ids in touched.items()}
