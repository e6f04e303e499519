"""Tools that choose the document that a caller works on, and say what is in it."""

from __future__ import annotations

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any, NotRequired, cast

from pydantic import Field
from typing_extensions import TypedDict

from centina_lab.core.model.errors import DocumentError, ToolError
from centina_lab.core.model.geometry import WorldRect, rect_json
from centina_lab.core.model.instances import stored_records
from centina_lab.core.model.values import iso_time
from centina_lab.core.tools.paging import Offset, Paged, fit_reply, next_offset
from centina_lab.core.tools.registry import INTERNAL, Args, Effect, NoArgs, tool
from centina_lab.core.tools.results import EmptyResult
from centina_lab.core.workspace import branching
from centina_lab.core.workspace.call import Call, WrittenFile
from centina_lab.core.workspace.open_document import FileWarning, OpenDocument
from centina_lab.core.workspace.paths import SUFFIX, documents_in
from centina_lab.core.workspace.view import ViewportInfo

_MANUAL_SAVE = "Last manual save"


class NamedPage(TypedDict):
    """A page's id and name."""

    id: str
    name: str


class DocumentSummary(FileWarning):
    """A document with its pages and its number of nodes. `document` and `page` are null when there is none yet."""

    document: str | None
    page: str | None
    pages: list[NamedPage]
    nodes: int
    rev: int
    branch: NotRequired[str]


_NO_DOCUMENT: DocumentSummary = {"document": None, "page": None, "pages": [], "nodes": 0, "rev": 0}


def _summary(document: OpenDocument, page: str) -> DocumentSummary:
    records = document.stored.document
    summary: DocumentSummary = {
        "document": document.name,
        "page": page,
        "pages": [{"id": id, "name": records[id]["name"]} for id in records.pages()],
        "nodes": records.count("node"),
        "rev": document.rev,
    }
    if document.branch_id:
        summary["branch"] = document.branch
    return {**summary, **document.file_warning()}


@tool("core", Effect.READ)
async def ping(call: Call, args: NoArgs) -> DocumentSummary:
    """Check the connection: your document, the open page, all pages, the node count and the revision."""
    return _summary(call.opened, call.page()) if call.opened else _NO_DOCUMENT.copy()


class Listing(Args):
    """The arguments of a tool that only lists something."""

    offset: Offset = 0


class RootNode(TypedDict):
    """A top-level node."""

    id: str
    name: str
    type: str
    worldRect: WorldRect | None


class CanvasInfo(DocumentSummary, Paged):
    """A document, the top-level nodes of its open page, and what the person sees."""

    roots: list[RootNode]
    viewport: ViewportInfo | None
    documents: list[str]
    hint: NotRequired[str]


@tool("core", Effect.READ, follows_person=True)
async def get_canvas_info(call: Call, args: Listing) -> CanvasInfo:
    """Start here: the pages, the open page's top-level nodes with their rendered sizes, the person's viewport and
    the open documents.
    """
    open_documents = [document.name for document in call.workspace.documents.values()]
    summary = _summary(call.opened, call.page()) if call.opened else _NO_DOCUMENT
    reply = cast("CanvasInfo", {**summary, "roots": [], "viewport": None, "documents": open_documents})
    if call.opened is None:
        reply["hint"] = "The first write creates untitled.centina."
        return reply
    view = call.view()
    if view:
        reply["viewport"] = view.viewport()
    rects = await call.rects(call.draft.children(call.page())[args.offset :])
    roots: list[RootNode] = [
        {"id": id, "name": call.draft[id]["name"], "type": call.draft[id]["type"], "worldRect": rect_json(rect)}
        for id, rect in rects.items()
    ]
    reply["roots"], more = fit_reply(call, roots, next_offset(args.offset), beside=reply)
    return {**reply, **more}


class OpenDocumentArgs(Args):
    """The arguments of `open_document`."""

    path: Annotated[str, Field(min_length=1)]
    create: bool = False


class OpenedDocument(DocumentSummary):
    """The document that the caller now works on."""

    path: str


@tool("documents", Effect.OUTSIDE, needs_document=False)
async def open_document(call: Call, args: OpenDocumentArgs) -> OpenedDocument:
    """Work on a .centina file from now on. With `create`, a missing one is made."""
    path = call.workspace.document_path(call.workspace.folder_of(call.caller), args.path, path="path")
    if args.create:
        await call.workspace.forget_if_deleted(path)
    if not (args.create or path.exists() or path in call.workspace.documents):
        fix = "Pass create: true to make it; list_documents shows what there is."
        raise ToolError(f"There is no document {args.path!r}.", fix=fix, path="path")
    document = branching.of_caller(await switch_to(call, path), call.caller)
    return {**_summary(document, document.default_page()), "path": str(document.path)}


class CreateFile(Args):
    """The arguments of `create_file`."""

    name: Annotated[str, Field(min_length=1)]


class CreatedFile(WrittenFile):
    """A new document."""

    fileId: str
    rev: int


@tool("documents", Effect.OUTSIDE, needs_document=False)
async def create_file(call: Call, args: CreateFile) -> CreatedFile:
    """Make a new, empty document and work on it from now on."""
    name = args.name.removesuffix(SUFFIX) + SUFFIX
    path = call.workspace.document_path(call.workspace.folder_of(call.caller), name, path="name")
    if path.exists():
        raise ToolError(f"{name} exists.", fix="Use open_document, or choose another name.", path="name")
    await call.workspace.forget_if_deleted(path)
    document = await switch_to(call, path)
    return {"fileId": document.stored.header.id, **call.file_reply(path), "rev": document.rev}


async def switch_to(call: Call, path: Path) -> OpenDocument:
    """Make a document the caller's own, creating it if need be."""
    caller = call.caller
    if caller.view and path != caller.document:
        raise ToolError("An editor stays on its document.", fix="Open the other one in a new tab or cell.")
    document = await call.workspace.enter(path)
    document.queue.release()
    caller.session.leave_for(document.path)
    caller.document = document.path
    caller.session.opened = caller.session.current = document.path
    return document


class DocumentRow(TypedDict):
    """A document on disk, and who has it open."""

    path: str
    modified: str
    open: bool
    current: bool
    views: int
    notebooks: list[str]


class DocumentList(Paged):
    """The documents under the server's root."""

    root: str
    documents: list[DocumentRow]


@tool("documents", Effect.READ, needs_document=False)
async def list_documents(call: Call, args: Listing) -> DocumentList:
    """The documents under the root, newest first, with the notebooks that have each open."""
    workspace = call.workspace
    modified = {path: path.stat().st_mtime for path in documents_in(workspace.root)}
    current = workspace.usual_document(call.caller)

    def describe(path: Path) -> DocumentRow:
        document = workspace.documents.get(path)
        callers = [caller for caller in workspace.callers if caller.document == path]
        return {
            "path": path.relative_to(workspace.root).as_posix(),
            "modified": datetime.fromtimestamp(modified[path], UTC).isoformat(timespec="seconds"),
            "open": document is not None,
            "current": path == current,
            "views": sum(1 for _ in document.views(on_any_branch=True)) if document else 0,
            "notebooks": sorted({caller.notebook for caller in callers if caller.notebook}),
        }

    paths = sorted(modified, key=modified.__getitem__, reverse=True)[args.offset :]
    root = str(workspace.root)
    rows, more = fit_reply(call, map(describe, paths), next_offset(args.offset), beside={"root": root})
    return {"root": root, "documents": rows, **more}


class YieldDocument(Args):
    """The arguments of `yield_document`."""

    path: str


@tool(INTERNAL, Effect.OUTSIDE, needs_document=False)
async def yield_document(call: Call, args: YieldDocument) -> EmptyResult:
    """A full Jupyter server asks a private one for a document."""
    if not call.settings.private:
        raise ToolError("Only a private server gives a document up.", fix="Stop this server instead.")
    await call.workspace.give_up(call.workspace.document_path(call.workspace.root, args.path, path="path"))
    return {}


@tool(INTERNAL, Effect.OUTSIDE)
async def save_document(call: Call, args: NoArgs) -> WrittenFile:
    """Bring the file up to date now."""
    main = call.document.main
    await main.save()
    if main.save_problem:
        raise DocumentError(main.save_problem)
    return {"path": str(call.document.path)}


class ManualSaveVersion(TypedDict):
    """The id of a version, and when it was kept."""

    id: int
    time: str


class ManualSave(TypedDict):
    """The last manual save on the caller's branch, if there has been one."""

    version: NotRequired[ManualSaveVersion]


@tool(INTERNAL, Effect.OUTSIDE)
async def keep_manual_save(call: Call, args: NoArgs) -> EmptyResult:
    """Keep the design as a version, in place of that of the last manual save. JupyterLab reverts to it."""
    stored = call.document.stored
    stored.journal.versions.replace(_MANUAL_SAVE, stored.rev, stored.document.records, call.caller.actor.name)
    call.document.tell_views({"type": "history"})
    return {}


@tool(INTERNAL, Effect.READ)
async def get_manual_save(call: Call, args: NoArgs) -> ManualSave:
    """The version of the last manual save."""
    for version in call.document.stored.journal.versions.named():
        if version.name == _MANUAL_SAVE:
            return {"version": {"id": version.id, "time": iso_time(version.time)}}
    return {}


class DocumentDump(TypedDict):
    """Every record by its id, at a revision."""

    records: dict[str, dict[str, Any]]
    rev: int


@tool(INTERNAL, Effect.READ)
async def dump_document(call: Call, args: NoArgs) -> DocumentDump:
    """Every record, as stored."""
    ids = call.scene.document().records.keys() | call.scene.overlay_ids()
    records = stored_records({id: call.draft[id] for id in sorted(ids) if id in call.draft})
    return {"records": records, "rev": call.document.rev}
