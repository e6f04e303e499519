"""The `export` tool: it picks a format from the path, names the files, and writes all of them or none."""

from __future__ import annotations

import asyncio
import base64
import re
from collections.abc import AsyncIterator
from pathlib import Path, PurePath
from typing import NamedTuple, NotRequired

from typing_extensions import TypedDict

from centina_lab.core.model.errors import CentinaError, ToolError
from centina_lab.core.model.values import brief
from centina_lab.core.tools.export_formats import (
    FOLDER,
    ExportArgs,
    Exported,
    ExportFormat,
    export_format,
    formats_by_suffix,
)
from centina_lab.core.tools.paging import first_few
from centina_lab.core.tools.pictures import show_in_mode
from centina_lab.core.tools.registry import INTERNAL, LONG, Effect, NoArgs, tool
from centina_lab.core.workspace.call import Call
from centina_lab.core.workspace.staging import staged

_NAME_PLACEHOLDER = "{name}"
_MAX_NAME_LENGTH = 60
_MAX_LISTED_FILES = 40


class ExportOutputFile(TypedDict):
    """One file of an export."""

    path: str
    url: NotRequired[str]
    width: NotRequired[int]
    height: NotRequired[int]
    data: NotRequired[str]
    """With `save: false`, its bytes in base64."""


class ExportResult(TypedDict):
    """What `export` made."""

    path: str
    """The file, or the folder that holds all the code. Of several files, the first."""
    url: NotRequired[str]
    """Where to download that file, or the folder's first."""
    mimeType: str
    files: list[ExportOutputFile]
    """The first 40 files, or with `save: false` all of them."""
    fileCount: int
    warnings: list[str]


class _Output(NamedTuple):
    """One file or folder to make."""

    path: str
    ids: list[str]


class _File(NamedTuple):
    path: str
    data: bytes
    size: tuple[int, int] | None


@tool("core", Effect.OUTSIDE, seconds=LONG)
async def export(call: Call, args: ExportArgs) -> ExportResult:
    """Write nodes to a file, in the format of the path's suffix: .png, .jpg, .webp, .svg, .pdf, .pptx, .html (a page
    that stands alone), .jsx, .tsx, or with no suffix a folder of code (.zip packs it). Each node is a screen of the
    code, a slide, or a page of a PDF at 96 px to the inch. In other formats each gets a file, numbered, or named where
    the path has {name}.
    """
    format = format_for(call, args)
    check_options(format, args)
    call.nodes(args.ids, pages=True)
    ids = args.ids  # A node that is named twice gets two files.
    if args.mode is not None:
        for id in ids:
            show_in_mode(call, id, args.mode)
    if not format.takes_pages:
        ids = await with_frames_for_pages(call, ids)
    outputs = _name_outputs(call, format, args.path, ids)
    warnings: list[str] = []
    made = _make_files(call, format, outputs, args, warnings)
    if args.save:
        path = str(_check_paths(call, format, outputs, args.overwrite))
        files = await _save(call, made, Path(path), args.overwrite)
    else:
        path = outputs[0].path
        files = [{**_describe(file), "data": base64.b64encode(file.data).decode()} async for file in made]
    result: ExportResult = {
        "path": path,
        "mimeType": format.mime_type,
        "files": files[:_MAX_LISTED_FILES] if args.save else files,
        "fileCount": len(files),
        "warnings": first_few(warnings),
    }
    if "url" in files[0]:
        result["url"] = files[0]["url"]
    return result


def format_for(call: Call, args: ExportArgs) -> ExportFormat:
    """Return the format that the path asks for, or refuse the path."""
    formats = formats_by_suffix()
    suffix = PurePath(args.path).suffix.lower()
    is_folder = not suffix or args.path.endswith("/")
    if args.save and not is_folder and suffix not in formats:
        is_folder = call.path(args.path, None).is_dir()
    format = formats.get(FOLDER if is_folder else suffix)
    if format is None:
        known = ", ".join(each for each in formats if each != FOLDER)
        folder = ", or a folder of code, whose path has no suffix or ends in /" if FOLDER in formats else ""
        problem = f"Nothing is exported as {'a folder' if is_folder else brief(suffix)}."
        raise ToolError(problem, fix=f"The formats are {known}{folder}.", path="path")
    return format


def check_options(format: ExportFormat, args: ExportArgs) -> None:
    """Refuse an option that only other formats use, since it would have no effect."""
    for name, value in args.given().items():
        users = [each for each in export_format if name in each.options]
        if users and value is not None and name not in format.options:
            suffixes = ["a folder" if suffix == FOLDER else suffix for each in users for suffix in each.suffixes]
            raise ToolError(f"It is only for {', '.join(suffixes)}.", fix="Leave it out.", path=name)


async def with_frames_for_pages(call: Call, ids: list[str]) -> list[str]:
    nodes: list[str] = []
    for index, id in enumerate(ids):
        if call.draft[id]["kind"] != "page":
            nodes.append(id)
            continue
        rects = await call.rects(call.draft.children(id))
        frames = [frame for frame, rect in rects.items() if rect]
        if not frames:
            raise ToolError("The page has nothing to show.", path=f"ids[{index}]")
        nodes += frames
    return nodes


def _name_outputs(call: Call, format: ExportFormat, path: str, ids: list[str]) -> list[_Output]:
    """Give each file its path. Several are numbered, unless the path says where their names go."""
    names = _distinct_names(call, ids)
    is_folder_each = FOLDER in format.suffixes and _NAME_PLACEHOLDER in path
    if (format.joins_nodes and not is_folder_each) or len(ids) == 1:
        return [_Output(path.replace(_NAME_PLACEHOLDER, names[0]), ids)]
    if _NAME_PLACEHOLDER in path:
        paths = [path.replace(_NAME_PLACEHOLDER, name) for name in names]
    else:
        file = PurePath(path)
        paths = [str(file.with_stem(f"{file.stem}-{number}")) for number in range(1, len(ids) + 1)]
    return [_Output(each, [id]) for each, id in zip(paths, ids, strict=True)]


def _distinct_names(call: Call, ids: list[str]) -> list[str]:
    """Layer names as file names. They are in lower case, because some disks ignore case."""
    names: dict[str, None] = {}
    counts: dict[str, int] = {}
    for id in ids:
        stem = re.sub(r"[\W_]+", "-", call.draft[id]["name"].lower())[:_MAX_NAME_LENGTH].strip("-") or id
        name = stem
        while name in names:
            counts[stem] = counts.get(stem, 1) + 1
            name = f"{stem}-{counts[stem]}"
        names[name] = None
    return list(names)


def _check_paths(call: Call, format: ExportFormat, outputs: list[_Output], overwrite: bool) -> Path:
    """Refuse a bad path before any work is done. Returns the first path, resolved."""
    is_folder = FOLDER in format.suffixes
    paths = [call.new_file(each.path, None, overwrite or is_folder) for each in outputs]
    for path in paths:
        if is_folder and path.is_file():
            raise ToolError(f"{path.name} is a file.", fix="Name a folder, or a .zip file.", path="path")
        if not is_folder and path.is_dir():
            raise ToolError(f"{path.name} is a folder.", fix="Choose another name.", path="path")
    return paths[0]


async def _make_files(
    call: Call, format: ExportFormat, outputs: list[_Output], args: ExportArgs, warnings: list[str]
) -> AsyncIterator[_File]:
    """Make one file at a time, so that a long export holds no more than that in memory."""
    for done, output in enumerate(outputs):
        if len(outputs) > 1:
            await call.progress(done, len(outputs), PurePath(output.path).name)
        exported = await _write(call, format, output, args)
        warnings += exported.warnings
        if isinstance(exported.content, bytes):
            yield _File(output.path, exported.content, exported.size)
            continue
        for name, data in exported.content.items():
            yield _File(f"{output.path.rstrip('/')}/{name}", data, None)


async def _write(call: Call, format: ExportFormat, output: _Output, args: ExportArgs) -> Exported:
    """Run a format. Formats share code with tools of one node, so an error about `nodeId` is given its place here."""
    first = output.ids[0]
    place = f"ids[{args.ids.index(first)}]" if first in args.ids else "ids"
    try:
        return await format.write(call, output.ids, args)
    except CentinaError as error:
        paths = (place if each.path == "nodeId" else each.path.replace("nodeIds", "ids") for each in error.problems)
        problems = [each._replace(path=path) for each, path in zip(error.problems, paths, strict=True)]
        raise type(error).of(problems) from error


async def _save(call: Call, made: AsyncIterator[_File], first: Path, overwrite: bool) -> list[ExportOutputFile]:
    files: list[ExportOutputFile] = []
    with staged(first if first.is_dir() else first.parent, "path") as stand_in:
        async for file in made:
            target = call.new_file(file.path, None, overwrite)
            await asyncio.to_thread(stand_in(target).write_bytes, file.data)
            files.append({**_describe(file), **call.file_reply(target)})
    return files


def _describe(file: _File) -> ExportOutputFile:
    if file.size is None:
        return {"path": file.path}
    return {"path": file.path, "width": file.size[0], "height": file.size[1]}


class ExportChoice(TypedDict):
    """One entry of the editor's Export menu."""

    label: str
    suffix: str
    args: dict[str, str]
    takesScale: bool
    joinsNodes: bool
    options: list[str]
    """The arguments that this format takes and others may not."""


class ExportChoices(TypedDict):
    """What the editor offers to export."""

    choices: list[ExportChoice]


@tool(INTERNAL, Effect.READ, needs_document=False)
async def list_export_choices(call: Call, args: NoArgs) -> ExportChoices:
    """List the formats that are one file, and so can be downloaded."""
    choices: list[ExportChoice] = []
    for suffix, format in formats_by_suffix().items():
        if suffix == FOLDER or suffix != format.suffixes[0]:
            continue
        for label, fixed in (format.choices or {format.label: {}}).items():
            choices.append(
                {
                    "label": label,
                    "suffix": suffix,
                    "args": dict(fixed),
                    "takesScale": "scale" in format.options,
                    "joinsNodes": format.joins_nodes,
                    "options": list(format.options),
                }
            )
    return {"choices": choices}
