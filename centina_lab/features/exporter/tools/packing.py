"""The tools that pack a whole design into one zip and restore it, and the arguments of any tool that makes a file."""

from __future__ import annotations

import asyncio
import base64
import itertools
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NotRequired, cast

from pydantic import Field
from typing_extensions import TypedDict

from centina_lab.core.model.errors import ToolError
from centina_lab.core.store.assets import MIME_TYPES
from centina_lab.core.tools.registry import INTERNAL, LONG, Args, Effect, tool
from centina_lab.core.workspace.call import Call, WrittenFile
from centina_lab.core.workspace.paths import SUFFIX
from centina_lab.features.assets.hooks import UploadLimit, upload_limit
from centina_lab.features.assets.uploads import read_data
from centina_lab.features.exporter.archive import MAX_PACK_BYTES, Pack, pack

_MIME_TYPES = {
    **MIME_TYPES,
    ".zip": "application/zip",
    ".pdf": "application/pdf",
    ".pptx": "application/vnd.openxmlformats-officedocument.presentationml.presentation",
    ".json": "application/json",
    ".csv": "text/csv",
    **dict.fromkeys((".xliff", ".xlf"), "application/xliff+xml"),
}


class DeliveredFile(TypedDict):
    """A file that a tool made. It has `path` and `url` if it was saved, or else `name`, `mimeType` and `data`."""

    path: NotRequired[str]
    url: NotRequired[str]
    name: NotRequired[str]
    mimeType: NotRequired[str]
    data: NotRequired[str]
    """The file's bytes in base64."""


class ExportedFile(DeliveredFile):
    """An exported file, and what it could not hold."""

    warnings: list[str]


class UnpackedDocument(WrittenFile):
    """The document that a zip became."""

    warnings: list[str]


class Saved(Args):
    """The arguments of a tool that makes a file."""

    path: str | None = None
    save: bool = Field(True, description="false returns the file as base64 `data` instead. For programs.")
    overwrite: bool = False

    def file(self, call: Call, name: str) -> Path | None:
        """Return the path to write, or `None` if the file goes in the reply.

        `name` is the default, and has the suffix that the path needs.
        """
        return call.file_to_save(self.path, name, save=self.save, overwrite=self.overwrite)

    async def deliver(self, call: Call, file: Path | None, name: str, data: bytes) -> DeliveredFile:
        """Write the data to `file`, or put it in the reply if there is none."""
        if file is None:
            return {"name": name, "mimeType": _MIME_TYPES[Path(name).suffix], "data": base64.b64encode(data).decode()}
        return cast(DeliveredFile, await call.write_file(file, data))

    async def fill(self, call: Call, folder: Path, files: Mapping[str, bytes], main: str) -> WrittenFile:
        """Write files into a folder. The reply's `url` is that of the one named `main`."""
        if folder.is_file():
            raise ToolError(f"{folder.name} is a file.", fix="Name a folder, or a .zip file.", path="path")
        targets = {call.new_file(str(folder / name), None, self.overwrite): data for name, data in files.items()}
        for done, (target, data) in enumerate(targets.items()):
            await call.progress(done, len(targets), target.name)
            await call.write_file(target, data)
        return {**call.file_reply(folder / main), "path": str(folder)}


class PackDocument(Saved):
    path: str | None = Field(None, description="Default: the document's name, as .zip.")


@tool("assets", Effect.OUTSIDE, seconds=LONG)
async def pack_document(call: Call, args: PackDocument) -> ExportedFile:
    """Make one zip of the design: the document, its assets, and an index.html that shows it without Centina."""
    name = f"{call.document.path.stem}.zip"
    file = args.file(call, name)
    data, warnings = await pack(call)
    return {**await args.deliver(call, file, name, data), "warnings": warnings}


upload_limit(UploadLimit("design", "a packed design", MAX_PACK_BYTES, "Unzip it, and import or open the design in it."))


class UnpackDocument(Args):
    path: str | None = Field(None, description="A zip from pack_document. Give this or data.")
    data: str | None = Field(None, description="Such a zip in base64.")
    name: str = Field("The file", description="What to call data in messages.")
    to: str | None = Field(None, description="The document to make. Default: its own name, numbered if that is taken.")
    overwrite: bool = False


@tool(INTERNAL, Effect.OUTSIDE, seconds=LONG, needs_document=False)
async def unpack_document(call: Call, args: UnpackDocument) -> UnpackedDocument:
    """Restore a packed design as a document. Its `path` in the reply counts from the root."""
    if (args.path is None) == (args.data is None):
        raise ToolError("Give exactly one of path and data.", path="path")
    workspace = call.workspace
    if call.caller.view and call.caller.document:
        folder = call.caller.document.parent
    else:
        folder = workspace.folder_of(call.caller)
    target = None if args.to is None else workspace.document_path(folder, args.to, path="to")
    if target:
        await workspace.forget_if_deleted(target)
    if target and _is_taken(call, target) and not args.overwrite:
        raise ToolError(f"{target.name} exists.", fix="Restore it under another name.", path="to")
    packed = await _read_pack(call, args)
    target = target or _unused_path(call, folder, packed.stem)
    try:
        warnings = await asyncio.to_thread(packed.restore, target)
    except OSError as error:
        raise ToolError(f"{target.name} cannot be written: {error.strerror}.", path="to") from error
    return {**call.file_reply(target), "path": target.relative_to(workspace.root).as_posix(), "warnings": warnings}


async def _read_pack(call: Call, args: UnpackDocument) -> Pack:
    if args.path is None:
        return await asyncio.to_thread(Pack, await read_data(call, args.data or "", MAX_PACK_BYTES), args.name)
    source = call.existing_file(args.path, [".zip"])
    if source.stat().st_size > MAX_PACK_BYTES:
        raise ToolError(f"{source.name} is past the limit of {MAX_PACK_BYTES >> 20} MiB.", path="path")
    return await asyncio.to_thread(lambda: Pack(source.read_bytes(), source.name))


def _unused_path(call: Call, folder: Path, stem: str) -> Path:
    """Return a path for a new document in `folder`, with a number if the plain name is taken."""
    stem = re.sub(r'[<>:"|?*\0-\x1f]', "-", stem)[:100]
    stems = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    paths = (call.workspace.document_path(folder, each + SUFFIX, path="to") for each in stems)
    return next(path for path in paths if not _is_taken(call, path))


def _is_taken(call: Call, path: Path) -> bool:
    return path.exists() or path in call.workspace.documents
