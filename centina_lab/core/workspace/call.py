"""What a tool works on: a scene with a draft on top, the browser, and a list of what is wrong with the call."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NotRequired, TypeVar, overload
from urllib.parse import quote

from typing_extensions import TypedDict

from centina_lab.core.model.derived import derive
from centina_lab.core.model.document import Draft, Records
from centina_lab.core.model.errors import Problem, ToolError
from centina_lab.core.model.geometry import Rect
from centina_lab.core.model.limits import MAX_REPLY_CHARACTERS, MAX_REQUEST_BYTES
from centina_lab.core.model.messages import BAD_ARGUMENTS, MessageType
from centina_lab.core.model.records import Record, is_random_id, new_id
from centina_lab.core.model.scene import Lens, Scene
from centina_lab.core.model.values import brief, did_you_mean
from centina_lab.core.render.query import NodeQuery, Query
from centina_lab.core.render.tab import Tab
from centina_lab.core.store.file import replace_file
from centina_lab.core.store.journal import Entry
from centina_lab.core.workspace.callers import PERSON, Caller
from centina_lab.core.workspace.gate import UNLOCK, LockPass
from centina_lab.core.workspace.hooks import resource_loader
from centina_lab.core.workspace.open_document import OpenDocument
from centina_lab.core.workspace.paths import FileSort, checked_path, is_design_file, is_download
from centina_lab.core.workspace.placement import clear_spot
from centina_lab.core.workspace.view import View
from centina_lab.core.workspace.workspace import Workspace

_MAX_NEARBY_NODES = 8
_T = TypeVar("_T")
_Params = TypeVar("_Params")
Progress = Callable[[float, float, str], None]

NO_SUCH_NODE = MessageType(
    "no-such-node", agent="No node has the id {given}.", person="That layer is no longer in the design."
)
NO_SUCH_PAGE = MessageType(
    "no-such-page", agent="No page has the id or name {given}.", person="That page is no longer in the design."
)
IS_LOCKED = MessageType(
    "is-locked",
    agent="{name!r} ({id}) is locked.",
    fix=UNLOCK,
    person="“{name}” is locked. Unlock it in Layers first.",
)
IS_IN_LOCKED = MessageType(
    "is-in-locked",
    agent="{name!r} ({id}) is locked, and {inside} is inside it.",
    fix=UNLOCK,
    person="That layer is inside “{name}”, which is locked. Unlock it in Layers first.",
)


def no_document_error() -> ToolError:
    """The refusal of a call that needs a document before there is one."""
    return ToolError("There is no document yet.", fix="Call open_document or create_file, or write something.")


class WrittenFile(TypedDict):
    """A file that a tool wrote."""

    path: str
    url: NotRequired[str]
    """Where to download it, if its sort of file is served."""


@dataclass(frozen=True)
class Request:
    """One call as it arrived."""

    tool: str
    args: Any
    key: str | None = None
    transaction: str | None = None
    merge: str | None = None
    progress: Progress = lambda done, total, message: None
    room_taken: int = 0
    """The characters of the reply that the earlier results of a batch have taken."""
    saw: int | None = None
    """The revision that the caller saw when it made the call."""
    saw_branch: str | None = None
    """The name of the branch that has that revision, if the caller said."""
    saw_design: str | None = None
    """The id of the design that has that revision, if the caller said."""
    made_in: str | None = None
    """The view in which the person made the call. That may have closed since, and left it to the caller's."""
    new_ids: Mapping[str, str] = field(default_factory=dict)
    """The ids that a view has chosen for the nodes that the call makes."""


class Call:
    """One running call: its caller, its document, its draft, and the ways to measure, refuse and write files."""

    def __init__(self, workspace: Workspace, caller: Caller, request: Request) -> None:
        self.workspace, self.caller, self.settings = workspace, caller, workspace.settings
        view = (request.made_in or caller.view.id) if caller.view else None
        self.entry = Entry(caller.actor, request.tool, merge=request.merge, view=view)
        """How the log will describe the write."""
        self.sender = f"{PERSON.id}:view {view}" if view and request.made_in else caller.actor.id
        """Whose keys the call's are. A tab's outlast its user, since Jupyter can make up another at a new login."""
        self.problems: list[Problem] = []
        self.edited_page: str | None = None
        self.opened: OpenDocument | None = None
        self.in_queue = False
        self.will_write = False
        """It commits when it ends, or is part of a batch that does."""
        self.after_commit: Callable[[], None] = lambda: None
        self.passes_lock: LockPass = lambda id: False
        self.restores_state = False
        """Its draft is an earlier state exactly, with all that was measured for it, so nothing is measured again."""
        self.prepared: Any = None
        """What the tool's `prepare` returned."""
        self.request = request
        self.room_taken = request.room_taken

    # `begin` puts the real scene and draft in place of these two.
    @cached_property
    def scene(self) -> Scene:
        """The draft, with all that is derived from it. With no document, asking for it refuses the call."""
        raise no_document_error()

    @cached_property
    def draft(self) -> Draft:
        """The document's records, with the call's own changes. With no document, asking for it refuses the call."""
        raise no_document_error()

    def begin(self, base: Records) -> None:
        """Start a new, empty draft over some records."""
        self.scene, self.draft = Scene(base).drafted()

    @property
    def document(self) -> OpenDocument:
        """The open document, or the branch of it, that the call works on."""
        if self.opened is None:
            raise no_document_error()
        return self.opened

    @property
    def reply_room(self) -> int:
        """The characters that a reply's list may take. The editor has no context window to spare."""
        return 1 << 30 if self.caller.view else max(MAX_REPLY_CHARACTERS - 1000 - self.room_taken, 200)

    def leave_queue(self) -> None:
        """Let other calls run. From here on the scene stays at this revision, and the call must not write."""
        if self.in_queue and not self.will_write:
            derive(self.draft)
            self.scene, self.draft = self.scene.pinned().drafted()
            self.release()

    @contextmanager
    def trial(self, lens: Lens | None = None) -> Iterator[Draft]:
        """A draft to change and measure, perhaps through a lens, of which nothing is kept."""
        derive(self.draft)
        kept = self.scene, self.draft
        self.scene, self.draft = self.scene.through(lens).drafted()
        try:
            yield self.draft
        finally:
            self.scene, self.draft = kept

    def release(self) -> None:
        """Give up the call's turn in the document's queue."""
        if self.in_queue:
            self.in_queue = False
            self.document.queue.release()

    async def progress(self, done: float, total: float, message: str = "") -> None:
        """Report progress, and give a cancellation its chance."""
        self.request.progress(done, total, message)
        await asyncio.sleep(0)

    def new_node_id(self, original: str = "") -> str:
        """The id for a new node, or for the copy of `original`. A view may have chosen it, to show the node at once."""
        chosen = self.request.new_ids.get(original, "")
        return chosen if is_random_id(chosen) and chosen not in self.draft else new_id()

    def refuse(self, path: str, problem: str, fix: str = "") -> None:
        """Record a problem and go on looking for more. The call will not commit."""
        self.problems.append(Problem(path, problem, fix or getattr(problem, "fix", "")))

    @contextmanager
    def under(self, path_for: Callable[[str], str]) -> Iterator[None]:
        """Rename the paths of what is refused meanwhile, so that a shared check names the caller's own argument."""
        before = len(self.problems)
        yield
        self.problems[before:] = [each._replace(path=path_for(each.path)) for each in self.problems[before:]]

    def check(self) -> None:
        """Stop here if anything has been refused."""
        if self.problems:
            raise ToolError.of(dict.fromkeys(self.problems))

    def find(self, id: str, path: str, *, edit: bool = False, pages: bool = False) -> Record | None:
        """Find a node (with `pages`, a page too), or refuse it and give `None`. To `edit` it, it must be unlocked."""
        record = self.draft.get(id)
        if record is None or record["kind"] not in (("node", "page") if pages else ("node",)):
            problem = f"{brief(id)} is a {record['kind']}, not a node." if record else NO_SUCH_NODE(given=brief(id))
            self.refuse(path, problem, f"get_tree_summary and find_nodes list the ids in {self.document.name}.")
            return None
        return record if not edit or self._may_edit(id, path) else None

    def node(self, id: str, path: str = "nodeId", *, edit: bool = False, pages: bool = False) -> Record:
        """Find a node as `find` does, but stop the call at once without it."""
        record = self.find(id, path, edit=edit, pages=pages)
        if record is None:
            self.check()
        assert record is not None
        return record

    def nodes(self, ids: Sequence[str], path: str = "ids", *, edit: bool = False, pages: bool = False) -> list[str]:
        """Check some ids and give each once. The call stops if any is wrong, naming them all."""
        for index, id in enumerate(ids):
            self.find(id, f"{path}[{index}]", edit=edit, pages=pages)
        self.check()
        return list(dict.fromkeys(ids))

    def let_person_pass_locks(self) -> None:
        """Let a person's decision about a whole set of changes, such as a merge, reach locked nodes too."""
        if self.caller.actor.kind == "person":
            self.passes_lock = lambda id: True

    def edits_page(self, page: str, path: str) -> bool:
        """Record the page that the call edits, and refuse a second. Returns whether it is the first."""
        self.edited_page = self.edited_page or page
        if page != self.edited_page:
            names = " and ".join(repr(self.draft[id]["name"]) for id in (self.edited_page, page))
            self.refuse(path, f"One call edits one page, and this one reaches {names}.", "Make a call for each page.")
        return page == self.edited_page

    def page(self, text: str | None = None, path: str = "page") -> str:
        """The id of the page with that id or name; by default the person's."""
        pages = self.draft.pages()
        if text is None:
            page = self.caller.view.page if self.caller.view else self.document.default_page()
            return page if page in pages else pages[0]
        if text in pages:
            return text
        names = {id: self.draft[id]["name"] for id in pages}
        exact = [id for id, name in names.items() if name == text]
        found = exact or [id for id, name in names.items() if name.casefold() == text.casefold()]
        if len(found) == 1:
            return found[0]
        if found:
            raise ToolError(
                BAD_ARGUMENTS(problem=f"{len(found)} pages are named {brief(text)}."),
                fix=f"Use an id: {', '.join(found)}.",
                path=path,
            )
        near = did_you_mean(text, names.values())
        listing = ", ".join(f"{name!r} ({id})" for id, name in list(names.items())[:30])
        raise ToolError(NO_SUCH_PAGE(given=brief(text)), fix=f"{near}The pages are {listing}.", path=path)

    def view(self) -> View | None:
        """The person's view of the document, if there is one."""
        return self.caller.view or self.document.person()

    def check_persons_branch(self) -> None:
        """Refuse the call if the person is looking at another branch."""
        if (view := self.view()) and view.branch != self.document.branch:
            problem = f"The person is looking at the branch {view.branch!r}, and you are on {self.document.branch!r}."
            raise ToolError(problem, fix="Pass `branch` to reach theirs, or ask them to choose yours in the top bar.")

    def needed_view(self) -> View:
        """The person's view of the document. The call is refused if there is none."""
        if (view := self.view()) is None:
            address = f"{self.settings.url}centina/edit/{quote(self.document.name)}"
            raise ToolError(f"No editor tab is open at {address}.", fix="Ask the person to open it or show the canvas.")
        return view

    def path(self, text: str, suffixes: Collection[str] | None, path: str = "path") -> Path:
        """A file that the caller may read or write."""
        return checked_path(self.workspace.root, self.workspace.folder_of(self.caller), text, suffixes, path=path)

    def existing_file(self, text: str, suffixes: Collection[str] | None, path: str = "path") -> Path:
        """A file to read. An agent gets only those whose name shows that they belong to a design."""
        file = self._file_on_disk(text, suffixes, path)
        if not self.may_read(file):
            raise ToolError(f"An agent may not read {file.name}.", fix="Ask the person to import it.", path=path)
        return file

    async def file_of_sort(
        self, text: str, suffixes: Collection[str] | None, sort: FileSort, path: str = "path"
    ) -> Path:
        """As `existing_file`, but an agent also gets a file of any other name if its content is of this sort.

        So no error, warning or import can show an agent the notebooks, code and data that lie beside a design.
        """
        file = self._file_on_disk(text, suffixes, path)
        if self.may_read(file, sort):
            return file
        try:
            is_small = file.stat().st_size <= MAX_REQUEST_BYTES
            content = await asyncio.to_thread(file.read_bytes) if is_small else None
        except OSError as error:
            raise ToolError(f"{file.name} cannot be read: {error.strerror}.", path=path) from error
        fault = "it is too large" if content is None else await asyncio.to_thread(sort.fault, content)
        if fault:
            raise ToolError(f"{file.name} is not {sort.name}: {fault}.", fix=sort.fix, path=path)
        return file

    def _file_on_disk(self, text: str, suffixes: Collection[str] | None, path: str) -> Path:
        file = self.path(text, suffixes, path)
        if not file.is_file():
            raise ToolError(f"There is no file {brief(text)}.", fix=f"It was looked for in {file.parent}.", path=path)
        return file

    def may_read(self, file: Path, sort: FileSort | None = None) -> bool:
        """Whether the caller may see all of a file, whatever is in it."""
        return self.caller.may_read_files or is_design_file(file) or (sort is not None and sort.is_named(file))

    def file_to_save(self, path: str | None, default: str, *, save: bool, overwrite: bool) -> Path | None:
        """The file for an export, with the suffix of its default name, or `None` if the reply is to carry it."""
        if path and not save:
            problem = BAD_ARGUMENTS(problem="With save: false no file is written.")
            raise ToolError(problem, fix="Leave out one of them.", path="path")
        return self.new_file(path or default, [Path(default).suffix], overwrite) if save else None

    def new_file(self, text: str, suffixes: Collection[str] | None, overwrite: bool, path: str = "path") -> Path:
        """A file to write. Ask for it before the work, so that a refusal is quick."""
        if (file := self.path(text, suffixes, path)).exists() and not overwrite:
            raise ToolError(f"{brief(text)} exists.", fix="Pass overwrite: true, or choose another name.", path=path)
        return file

    async def write_file(self, file: Path, data: bytes) -> WrittenFile:
        """Write a file whole, and give the `path` and `url` for the reply."""
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            await asyncio.to_thread(replace_file, file, data)
        except OSError as error:
            raise ToolError(f"{file.name} cannot be written: {error.strerror}.", path="path") from error
        return self.file_reply(file)

    def file_reply(self, file: Path) -> WrittenFile:
        """The `path` and `url` of a file, for a reply."""
        url = f"{self.settings.url}centina/files/{quote(file.relative_to(self.workspace.root).as_posix())}"
        return {"path": str(file), "url": url} if is_download(file) else {"path": str(file)}

    async def in_tab(self, page: str, work: Callable[[Tab], Awaitable[_T]], scene: Scene | None = None) -> _T:
        """Run `work` on a headless tab that shows a page of the draft, or of another scene."""
        derive(self.draft)
        load = partial(next(iter(resource_loader)), self.settings, self.document)
        return await self.workspace.browser.use(scene or self.scene, page, load, work)

    async def ask(self, query: Query[_Params, _T], params: _Params, *, page: str | None = None) -> _T:
        """Ask the headless browser a question about the draft."""
        return await self.in_tab(page or self.edited_page or self.page(), lambda tab: tab.ask(query, params))

    @overload
    async def ask_each(self, query: NodeQuery[None, _T], ids: Iterable[str]) -> dict[str, _T | None]: ...
    @overload
    async def ask_each(
        self, query: NodeQuery[_Params, _T], ids: Iterable[str], params: _Params
    ) -> dict[str, _T | None]: ...
    async def ask_each(self, query: NodeQuery[Any, _T], ids: Iterable[str], params: Any = None) -> dict[str, _T | None]:
        """Ask the headless browser about each of some nodes, with one round trip per page."""
        for_page: Query[dict[str, Any], list[_T | None]] = Query(query.name)
        return await self._each(ids, lambda members, tab: tab.ask(for_page, {"ids": members, **(params or {})}))

    async def rects(self, ids: Iterable[str]) -> dict[str, Rect | None]:
        """Where the draft draws each node; `None` when it does not. `geometry.rect_json` makes a `worldRect`."""
        boxes = await self._each(ids, lambda members, tab: tab.rects(members, self._around(members)))
        return {id: box and Rect(*box) for id, box in boxes.items()}

    async def place_roots(self, ids: Sequence[str], *, x: float | None = None, y: float | None = None) -> None:
        """Line new top-level nodes up in the person's view, clear of the rest, unless `x` and `y` say where."""
        page = self.draft.parent(ids[0])
        rects = await self.rects(self.draft.children(page))
        sizes = [rects.pop(id) or Rect(0, 0, 0, 0) for id in ids]
        view = self.view()
        seen = view.rect if view and view.page == page else None
        spots = clear_spot(sizes, [rect for rect in rects.values() if rect], seen, x, y)
        for id, (left, top) in zip(ids, spots, strict=True):
            self.draft.update(id, {"layout.x": left, "layout.y": top})

    async def spot_for_any_size(self, page: str, x: float | None, y: float | None) -> tuple[float, float] | None:
        """Where `place_roots` will put one new node, if that does not depend on its size. It saves measuring twice."""
        if None in (x, y) and (view := self.view()) and view.page == page and view.rect:
            return None
        taken = await self.rects(self.draft.children(page) if None in (x, y) else ())
        return clear_spot([Rect(0, 0, 0, 0)], [rect for rect in taken.values() if rect], None, x, y)[0]

    async def _each(self, ids: Iterable[str], ask: Callable[[list[str], Tab], Awaitable[list[Any]]]) -> dict[str, Any]:
        derive(self.draft)
        by_page: dict[str, list[str]] = {}
        answers = dict.fromkeys(ids)
        for id in answers:
            if id in self.draft:  # It may have gone just now, with what it was attached to.
                by_page.setdefault(self.draft.page_of(id), []).append(id)
        for page, members in by_page.items():
            answers.update(zip(members, await self.in_tab(page, partial(ask, members)), strict=True))
        return answers

    def _around(self, ids: Sequence[str]) -> Iterator[str]:
        """What a caller tends to read or photograph next: a node's ancestors, and its first children."""
        for id in ids[:_MAX_NEARBY_NODES]:
            yield from self.draft.lineage(id)[1:-1]
            yield from self.draft.children(id)[:_MAX_NEARBY_NODES]

    def _may_edit(self, id: str, path: str) -> bool:
        if "library" in self.draft[page := self.draft.page_of(id)]:
            problem = f"{self.draft[id]['name']!r} belongs to the library {self.draft[page]['name']!r}."
            self.refuse(path, problem, "Change it in the library's own document, then publish and update the library.")
            return False
        if holder := self.draft.lock_on(id):
            name = self.draft[holder]["name"]
            message = IS_LOCKED(id=id, name=name) if holder == id else IS_IN_LOCKED(id=holder, name=name, inside=id)
            self.refuse(path, message)
            return False
        return self.edits_page(page, path)
