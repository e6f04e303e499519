"""The tools that share a design system: libraries between documents, and tokens and packages with other programs."""

from __future__ import annotations

import asyncio
from pathlib import Path
from typing import Annotated, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.messages import MessageType, name_some
from centina_lab.core.model.records import LIBRARIES, Record, group_of
from centina_lab.core.model.shared_styles import is_style, style_values
from centina_lab.core.tools.registry import LONG, Args, Effect, NoArgs, tool
from centina_lab.core.tools.variables import Label
from centina_lab.core.workspace.call import Call, WrittenFile
from centina_lab.features.assets.uploads import decode_base64
from centina_lab.features.exporter.archive import zipped
from centina_lab.features.exporter.tools.packing import DeliveredFile, Saved
from centina_lab.features.libraries import files, libraries, package, publishing
from centina_lab.features.libraries.files import Library, LibrarySummary
from centina_lab.features.libraries.tokens import loading
from centina_lab.features.libraries.tokens.applying import write_variables
from centina_lab.features.libraries.tokens.settings import Reading
from centina_lab.features.libraries.tokens.styles import write_styles
from centina_lab.features.libraries.tokens.writing import to_tokens

_TOKEN_SUFFIXES = (".json", ".tokens")


_MAX_LISTED_COMPONENTS = 200

OLDER_VERSION_ENABLED = MessageType(
    "older-library-enabled",
    agent="An older version of it is enabled.",
    fix="Use update_library.",
    person="An older version of “{name}” is enabled. Update that one instead.",
)
NOT_ENABLED = MessageType(
    "library-not-enabled",
    agent="No library {name!r} from that file is enabled here.",
    fix="Use enable_library.",
    person="“{name}” is not enabled in this design. Enable it first.",
)
VALUES_REPLACED = MessageType(
    "values-replaced",
    agent="The tokens replaced the values of {count} variables: {names}.",
    person="The tokens replaced this design's values of {names}. Undo brings them back.",
)
NO_SYSTEM = MessageType(
    "no-design-system",
    agent="The document has no variables and no components.",
    fix="extract_variables makes a start.",
    person="The design has no variables and no components to export. Create some first.",
)


class PublishedLibrary(LibrarySummary, WrittenFile):
    """A library, and the file that it was written to."""


class LibraryRow(TypedDict):
    """A library that is published, enabled, or both."""

    name: str
    enabled: bool
    id: NotRequired[str]
    path: NotRequired[str]
    version: NotRequired[int]
    components: NotRequired[int]
    variables: NotRequired[int]
    enabledVersion: NotRequired[int | None]
    updateAvailable: NotRequired[bool]
    own: NotRequired[bool]
    """This document published it."""
    missing: NotRequired[bool]
    """Its file is gone."""
    problem: NotRequired[str]
    """Why its file cannot be read."""


class LibraryList(TypedDict):
    """The libraries that the document has or could enable."""

    libraries: list[LibraryRow]


class EnabledLibrary(LibrarySummary):
    """The version of a library that the document now has."""

    warnings: list[str]


class DisabledLibrary(TypedDict):
    """A library that the document no longer has."""

    name: str
    enabled: Literal[False]


class ExportedSystem(DeliveredFile):
    """A file of tokens, or a package as a zip or a folder."""

    files: NotRequired[list[str]]
    """The names in the folder."""
    warnings: NotRequired[list[str]]


class ImportedComponent(TypedDict):
    """A component that came with a package."""

    id: str
    name: str


class ImportedSystem(TypedDict):
    """What design tokens or a package added to the document."""

    variables: int
    styles: int
    components: list[ImportedComponent]
    ids: list[str]
    """The ids of those components."""
    warnings: list[str]


class PublishLibrary(Args):
    name: Annotated[Label | None, Field(description="Default: the document's.")] = None
    path: Annotated[str | None, Field(description="Default: libraries/NAME.centinalib in the root.")] = None
    overwrite: Annotated[bool, Field(description="Replace a library that another document published.")] = False


@tool("system", Effect.OUTSIDE, seconds=LONG, method_first="name")
async def publish_library(call: Call, args: PublishLibrary) -> PublishedLibrary:
    """Write this document's variables and components to a library, or to its next version."""
    known = {file: each for file, each in (await files.published(call)).items() if isinstance(each, Library)}
    to = await publishing.destination(call, known, args.name, args.path, overwrite=args.overwrite)
    library = await libraries.build(call, to)
    if to.old and not library.has_content_of(to.old):
        library.version += 1
    if call.document.branch_id:
        call.draft.warnings.append(publishing.FROM_BRANCH(name=to.name, branch=call.document.branch))
    return {**library.summary(), **await call.write_file(to.file, files.encoded(library))}


@tool("system", Effect.READ)
async def list_libraries(call: Call, args: NoArgs) -> LibraryList:
    """The published libraries, and which this document has enabled. `missing` ones still work from its copy."""
    pages = {call.draft[id]["library"]: call.draft[id] for id in call.draft.children(LIBRARIES)}
    rows: list[LibraryRow] = []
    published = await files.published(call)
    own = publishing.own_files(call, {file: each for file, each in published.items() if isinstance(each, Library)})
    for file, library in published.items():
        path = file.relative_to(call.workspace.root).as_posix()
        if isinstance(library, ToolError):
            rows.append({"name": file.stem, "path": path, "enabled": False, "problem": library.problem})
            continue
        page = pages.pop(library.id, None)
        row: LibraryRow = {"name": library.name, "id": library.id, "path": path, "enabled": page is not None}
        if page:
            row["enabledVersion"] = page.get("libraryVersion")
            row["updateAvailable"] = row["enabledVersion"] != library.version
        elif file in own:
            row["own"] = True
        rows.append({**row, **library.summary()})
    for page in pages.values():
        row = {"name": page["name"], "id": page["library"], "enabled": True}
        rows.append({**row, "enabledVersion": page.get("libraryVersion"), "missing": True})
    return {"libraries": rows}


class OfLibrary(Args):
    library: Annotated[str, Field(min_length=1, description="Its name or its id, or the path of its file.")]


@tool("system", Effect.WRITE, seconds=LONG)
async def enable_library(call: Call, args: OfLibrary) -> EnabledLibrary:
    """Copy a library's variables and components into this document, where they can be used but not edited."""
    file, library = await files.find(call, args.library)
    page = call.draft.get(libraries.page_of(library.id))
    if page and page.get("libraryVersion") != library.version:
        raise ToolError(OLDER_VERSION_ENABLED(name=library.name), path="library")
    await libraries.adopt(call, file, library)
    return {**library.summary(), "warnings": []}


@tool("system", Effect.WRITE, seconds=LONG)
async def update_library(call: Call, args: OfLibrary) -> EnabledLibrary:
    """Take an enabled library's newest version. Overrides stay; instances of a component that is gone are detached."""
    file, library = await files.find(call, args.library)
    if libraries.page_of(library.id) not in call.draft:
        raise ToolError(NOT_ENABLED(name=library.name), path="library")
    await libraries.adopt(call, file, library)
    return {**library.summary(), "warnings": []}


@tool("system", Effect.WRITE, destructive=True)
async def disable_library(call: Call, args: OfLibrary) -> DisabledLibrary:
    """Remove a library. The design keeps its look: instances are detached, and variables in use become its own."""
    name_or_id = args.library
    if args.library.endswith(files.SUFFIX):
        _, library = await files.find(call, args.library)
        name_or_id = library.id
    page = libraries.enabled_page(call.draft, name_or_id)
    name = call.draft[page]["name"]
    libraries.remove(call.draft, page)
    return {"name": name, "enabled": False}


class ExportDesignSystem(Saved):
    path: Annotated[str | None, Field(description="A .json file for tokens; a folder or a .zip for a package.")] = None
    format: Annotated[Literal["tokens", "package"] | None, Field(description="Default: as the path says.")] = None


@tool("system", Effect.OUTSIDE, seconds=LONG, method_first="path")
async def export_design_system(call: Call, args: ExportDesignSystem) -> ExportedSystem:
    """Write variables and styles as W3C design tokens, or a package: DESIGN.md, tokens.css and components.html."""
    if not call.draft.count("variable") and not call.draft.count("component"):
        raise ToolError(NO_SYSTEM())
    stem = call.document.path.stem
    suffix = Path(args.path or "").suffix.lower()
    as_tokens = args.format == "tokens" if args.format else suffix in _TOKEN_SUFFIXES
    reply: ExportedSystem = {}
    if as_tokens:
        name = f"{stem}.tokens" if suffix == ".tokens" else f"{stem}.tokens.json"
        file = args.file(call, name)
        tokens, warnings = to_tokens(call.draft)
        if warnings:
            reply["warnings"] = warnings
        return {**reply, **await args.deliver(call, file, name, package.pretty(tokens))}
    if suffix == ".zip" or not args.save:
        name = f"{stem}-system.zip"
        file = args.file(call, name)
        contents, reply["warnings"] = await package.files(call, stem)
        data = await asyncio.to_thread(zipped, contents)
        return {**reply, **await args.deliver(call, file, name, data)}
    folder = call.path(args.path or f"{stem}-system", None)
    contents, reply["warnings"] = await package.files(call, folder.name)
    return {**reply, **await args.fill(call, folder, contents, "DESIGN.md"), "files": list(contents)}


class ImportDesignSystem(Args):
    path: Annotated[str | None, Field(description="Design tokens, a style sheet, or a folder of them.")] = None
    data: Annotated[str | None, Field(description="Tokens or a style sheet in base64, instead of path.")] = None
    collection: Annotated[Label | None, Field(description="For the tokens that name none.")] = None
    mode: Annotated[Label | None, Field(description="For tokens that have one value, as in a file for each theme.")] = (
        None
    )


@tool("system", Effect.WRITE, seconds=LONG, method_first="path")
async def import_design_system(call: Call, args: ImportDesignSystem) -> ImportedSystem:
    """Read design tokens, a style sheet or a package into variables and styles, replacing those of the same names.
    Themes become modes. A package's components come on a page of their own, where importing it again updates them.
    """
    if (args.path is None) == (args.data is None):
        raise ToolError("Give exactly one of path and data.", path="path")
    source = call.path(args.path or ".", None)
    folder = source if args.path and source.is_dir() else None
    reading = await _read_tokens(call, args, folder)
    before = {id: call.draft[id] for id in call.draft.ids("variable")}
    count = write_variables(call, reading, args.collection, args.mode)
    styles = await write_styles(call, reading)
    warnings = reading.warnings
    if replaced := [old["name"] for id, old in before.items() if _has_other_values(old, call.draft[id])]:
        warnings.append(VALUES_REPLACED(count=len(replaced), names=name_some(sorted(replaced))))
    if folder:
        warnings += await package.unread_edits(call, folder)
    made: list[str] = []
    if folder and (folder / package.COMPONENTS).is_file():
        file = call.existing_file(str(folder / package.COMPONENTS), None)
        made, more = await package.import_components(call, file, folder.name)
        warnings += more
    if not (count or styles or made):
        if reading.skipped:
            raise ToolError("None of its tokens can be read.", fix=" ".join(warnings), path="path")
        fix = " ".join(["A token has a $value, and a style sheet declares custom properties on :root.", *warnings])
        raise ToolError("It holds no tokens.", fix=fix, path="path")
    listed = made[:_MAX_LISTED_COMPONENTS]
    return {
        "variables": count,
        "styles": styles,
        "components": [{"id": id, "name": call.draft[id]["name"]} for id in listed],
        "ids": listed,
        "warnings": warnings,
    }


def _has_other_values(old: Record, new: Record) -> bool:
    """Whether a variable has lost a value. Gaining one for another mode loses nothing."""
    if is_style(old):
        return style_values(old) != style_values(new)
    return any(new.get(f"values.{mode}") != value for mode, value in group_of(old, "values").items())


async def _read_tokens(call: Call, args: ImportDesignSystem, folder: Path | None) -> Reading:
    """Read the tokens that the arguments give."""
    if args.path is None:
        return await loading.read_upload(call, decode_base64(args.data or ""))
    if folder is None:
        return await loading.read_path(call, args.path)
    if own := await package.own_tokens_file(call, folder):
        return await loading.read_path(call, str(own))
    if (folder / package.TOKENS_CSS).exists():
        file = call.existing_file(str(folder / package.TOKENS_CSS), None)
        return await loading.read_path(call, str(file))
    return await loading.read_folder(call, folder)
