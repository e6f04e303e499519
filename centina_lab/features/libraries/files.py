"""Reads, finds and writes the files of libraries."""

from __future__ import annotations

import asyncio
import json
from pathlib import Path
from typing import Literal

import orjson
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from typing_extensions import TypedDict

from centina_lab.core.markup.sheet import RULE_KINDS
from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.instances import is_derived, stored_members
from centina_lab.core.model.integrity import assemble, record_fault
from centina_lab.core.model.messages import MessageType
from centina_lab.core.model.order import key_at
from centina_lab.core.model.records import DOCUMENT, LIBRARIES, Record
from centina_lab.core.model.values import brief
from centina_lab.core.store import lenient_json
from centina_lab.core.workspace.call import Call
from centina_lab.features.clipboard.clips import CarriedAsset
from centina_lab.features.exporter.styles import slug
from centina_lab.features.importer.sources import read_file

SUFFIX = ".centinalib"
FOLDER = "libraries"
PAGE = "library"
"""The parent of the top nodes in a file."""

SEVERAL_OF_ONE_NAME = MessageType(
    "libraries-of-one-name",
    agent="Several libraries are named {name!r}: {paths}.",
    fix="Give the id that list_libraries has for one.",
    person="Several libraries are named “{name}”: {paths}. Choose one under Libraries.",
)


class LibrarySummary(TypedDict):
    """A library's name and version, and how much it holds."""

    name: str
    version: int
    components: int
    variables: int


class Publisher(BaseModel):
    """The document that published a library."""

    model_config = ConfigDict(defer_build=True)

    id: str
    path: str
    """Its file, from the library's folder."""
    rev: int = Field(ge=0, lt=1 << 62)
    time: float | None
    """When it made that revision, which tells its log from that of a copy."""


class Library(BaseModel):
    """The content of a library's file."""

    model_config = ConfigDict(defer_build=True)

    centinaLibrary: Literal[1]
    id: str
    publisher: Publisher | None = None
    name: str
    version: int
    nodes: dict[str, Record]
    variables: list[Record]
    collections: list[Record]
    rules: list[Record]
    assets: list[CarriedAsset]

    @property
    def document_id(self) -> str:
        """The id of the document that published it. A library that names no publisher has that id as its own."""
        return self.publisher.id if self.publisher else self.id

    def has_content_of(self, other: Library) -> bool:
        """Whether two libraries would give a document the same."""
        ours, theirs = (orjson.loads(encoded(each)) | {"publisher": None} for each in (self, other))
        return bool(ours == theirs)

    def summary(self) -> LibrarySummary:
        """Return what a reply says of the library."""
        components = sum("componentKey" in each for each in self.nodes.values())
        return {"name": self.name, "version": self.version, "components": components, "variables": len(self.variables)}


async def read(file: Path) -> Library:
    """Read and check a library's file."""
    try:
        library = Library.model_validate(await asyncio.to_thread(_parsed, await read_file(file)))
        groups = (library.nodes.values(), ("node",)), (library.variables, ("variable",)), (library.rules, RULE_KINDS)
        for records, kinds in (*groups, (library.collections, ("collection",))):
            for record in records:
                if fault := record_fault(record) or (record["kind"] not in kinds and "it is of the wrong kind"):
                    raise ValueError(f"a record is damaged: {fault}")
        page = {"kind": "page", "name": library.name, "place": [DOCUMENT, key_at(0)]}
        whole = assemble({**{id: node for id, node in library.nodes.items() if not is_derived(id)}, PAGE: page})
        library.nodes = {id: whole[id] for id in stored_members(whole, PAGE) if id != PAGE}
    except ValueError as error:
        unreadable = isinstance(error, ValidationError | orjson.JSONDecodeError)
        cause = "it is damaged, or is from a newer release" if unreadable else error
        raise ToolError(f"{file.name} cannot be read: {cause}.", fix="Publish it again.", path="library") from None
    return library


def _parsed(data: bytes) -> object:
    try:
        return orjson.loads(data)
    except orjson.JSONDecodeError:
        try:
            content = lenient_json.loads(data)
        except ValueError as error:
            raise ValueError(f"it is damaged: {error}") from None
        # This refuses what a document cannot store, such as half a character.
        return orjson.loads(json.dumps(content))


def _as_enabled(call: Call, file: Path, library: Library) -> Library:
    """Give a library the id under which the document has enabled it.

    A library that named no publisher gets another id when its file is deleted and published again.
    """
    pages = (call.draft[id] for id in call.draft.children(LIBRARIES))
    enabled = {page["library"]: call.workspace.root / str(page.get("libraryPath")) for page in pages}
    if library.id not in enabled and enabled.get(library.document_id) == file:
        library.id = library.document_id
    return library


async def published(call: Call) -> dict[Path, Library | ToolError]:
    """Return the libraries in the root's folder for them, and in the files that enabled ones came from."""
    root = call.workspace.root
    found: dict[Path, Library | ToolError] = {}
    paths = [str(file) for file in sorted((root / FOLDER).glob(f"*{SUFFIX}"))]
    paths += [str(root / str(call.draft[id].get("libraryPath"))) for id in call.draft.children(LIBRARIES)]
    for path in paths:
        try:
            file = call.existing_file(path, [SUFFIX])
        except ToolError:
            continue
        try:
            found[file] = found.get(file) or _as_enabled(call, file, await read(file))
        except ToolError as error:
            found[file] = error
    return found


async def find(call: Call, name: str) -> tuple[Path, Library]:
    """Return the published library with this name, id or path, and its file."""
    if name.endswith(SUFFIX):
        file = call.existing_file(name, [SUFFIX], "library")
        return file, _as_enabled(call, file, await read(file))
    known = await published(call)
    readable = {file: each for file, each in known.items() if isinstance(each, Library)}
    found = {file: each for file, each in readable.items() if name.casefold() in (each.name.casefold(), each.id)}
    enabled = {call.draft[id]["library"] for id in call.draft.children(LIBRARIES)}
    found = {file: each for file, each in found.items() if each.id in enabled} or found
    if len({each.id for each in found.values()}) > 1:
        paths = ", ".join(file.relative_to(call.workspace.root).as_posix() for file in found)
        raise ToolError(SEVERAL_OF_ONE_NAME(name=name, paths=paths), path="library")
    if found:
        return next(iter(found.items()))
    for file, library in known.items():
        if isinstance(library, ToolError) and file.stem == slug(name, 60):
            raise library
    names = ", ".join(repr(each.name) for each in readable.values()) or "none"
    fix = f"The published ones are: {names}. A document keeps the copy that it has."
    raise ToolError(f"There is no library {brief(name)} in {FOLDER}/.", fix=fix, path="library")


def encoded(library: Library) -> bytes:
    """Return the bytes of a library's file."""
    return orjson.dumps(library.model_dump(), option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)
