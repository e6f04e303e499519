"""Exporting the whole set of artboards."""

from __future__ import annotations

import asyncio
import base64
from collections.abc import AsyncGenerator
from contextlib import aclosing
from pathlib import Path
from typing import Annotated, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from centina_lab.core.model.values import Number
from centina_lab.core.render.photo import pixel_size
from centina_lab.core.tools.paging import first_few, fit_reply
from centina_lab.core.tools.registry import LONG
from centina_lab.core.workspace.staging import staged
from centina_lab.features.exporter.archive import zipped
from centina_lab.features.exporter.tools.packing import DeliveredFile, Saved
from centina_lab.features.locales.model import Locale, base_code, find_locale, locales
from centina_lab.features.storefront import boards, exporting, messages
from centina_lab.features.storefront.exporting import ImageFormat, PlannedShot
from centina_lab.features.storefront.folders import Layout
from centina_lab.features.storefront.presets import find_preset
from centina_lab.plugins import Args, Call, Effect, ImageResult, SubjectId, ToolError, tool

_MAX_FILES = 2000
_MAX_PREVIEWS = 24
_PREVIEW_SIDE = 784
_MAX_NAMED_LEFTOVERS = 5
_IMAGES = (".png", ".jpg", ".jpeg")


class ExportAll(Args):
    """The arguments of export_all."""

    dir: Annotated[str, Field(min_length=1, description="A folder, or a .zip file.")] = "screenshots"
    locales: Annotated[list[str], Field(min_length=1)] | None = Field(
        None, description="Default: the base and all others."
    )
    scale: Annotated[Number, Field(gt=0, le=16)] = 1
    format: ImageFormat = "png"
    save: bool = Field(
        True, description="false writes nothing: an agent gets small pictures, and a program a zip as `data`."
    )
    artboard_ids: Annotated[list[SubjectId], Field(min_length=1)] | None = Field(
        None, description="Default: every artboard."
    )
    page: str | None = Field(None, description="Only this page's artboards.")
    presets: Annotated[list[str], Field(min_length=1)] | None = Field(
        None, description="Only artboards of these sizes."
    )
    layout: Layout | None = Field(
        None,
        description="`fastlane`: `dir` is a project's fastlane folder, where deliver and supply find their files. "
        "`stores`: LOCALE/ for deliver and android/ for supply. `locales`: LOCALE/NN-board-name.png for all. "
        "Default: `stores` if the design has generated sets, else `locales`.",
    )
    overwrite: bool = False

    def name(self, shot: PlannedShot) -> str:
        """Return a picture's path in the export."""
        return f"{shot.stem}.{self.format}"


class ExportedScreenshot(TypedDict):
    """One artboard in one locale. It has a `path` if it was written to a folder."""

    name: str
    artboardId: str
    locale: str
    width: int
    height: int
    path: NotRequired[str]
    url: NotRequired[str]


class ExportedScreenshots(DeliveredFile):
    """The screenshots. They are in the folder `dir`, or else in one zip file."""

    count: int
    dir: NotRequired[str]
    warnings: list[str]
    files: list[ExportedScreenshot]
    truncated: NotRequired[bool]


@tool("storefront", Effect.OUTSIDE, seconds=LONG, method_first="dir")
async def export_all(call: Call, args: ExportAll) -> ImageResult[ExportedScreenshots]:
    """Write every artboard in every locale, at exactly its pixels and with no alpha channel, in the folders that
    fastlane's uploaders expect. All files appear, or none. Read `warnings` for missing translations, screenshots,
    glyphs and images, and for words that do not fit.
    """
    if args.layout == "fastlane" and "dir" not in args.given():
        args = args.model_copy(update={"dir": "fastlane"})
    warnings: list[str] = []
    ids = _chosen_boards(call, args)
    languages = _chosen_locales(call, args)
    count = len(ids) * len(languages)
    if count > _MAX_FILES:
        problem = f"That is {count:,} files, and the limit is {_MAX_FILES:,}."
        raise ToolError(problem, fix="Export some locales at a time.")
    codes = [each.code if each else base_code(call.draft) for each in languages]
    folders = await exporting.folders_for(call, ids, args.layout, args.scale)
    shots = await exporting.plan_shots(call, ids, codes, args.scale, folders, warnings)
    if not shots:
        raise ToolError("There is nothing to export.", fix=" ".join(warnings[:3]))

    is_agent = call.caller.actor.kind == "agent"
    reply: ExportedScreenshots = {"count": len(shots), "warnings": [], "files": []}
    files: dict[PlannedShot, Path] = {}
    images: list[tuple[str, str]] = []
    if args.save and not args.dir.lower().endswith(".zip"):
        folder = call.path(args.dir, None, "dir")
        files = {shot: call.new_file(f"{args.dir}/{args.name(shot)}", None, args.overwrite, "dir") for shot in shots}
        # Another set's pictures are no leftovers.
        stems = (folders.stem(id, code) for id in boards.all_boards(call.draft) for code in codes)
        current = {*files.values(), *(folder / f"{stem}.{args.format}" for stem in stems)}
        call.leave_queue()
        await _write_folder(
            exporting.take_shots(call, shots, languages, args.scale, args.format, warnings), folder, files
        )
        reply["dir"] = str(folder)
        warnings += _leftover_warnings({file.parent for file in files.values()}, current)
    elif args.save or not is_agent:
        archive = call.new_file(args.dir, [".zip"], args.overwrite, "dir") if args.save else None
        call.leave_queue()
        pictures = await _collect(exporting.take_shots(call, shots, languages, args.scale, args.format, warnings))
        data = await asyncio.to_thread(zipped, {args.name(shot): picture for shot, picture in pictures.items()})
        reply = {**reply, **await Saved().deliver(call, archive, f"{call.document.path.stem}-screenshots.zip", data)}
    else:
        call.leave_queue()
        shown = shots[:_MAX_PREVIEWS]
        longest = max(max(shot.area.width, shot.area.height) for shot in shown)
        scale = min(args.scale, _PREVIEW_SIDE / longest)
        pictures = await _collect(exporting.take_shots(call, shown, languages, scale, "jpg", warnings))
        images = [("image/jpeg", base64.b64encode(data).decode()) for data in pictures.values()]

    reply["warnings"] = first_few(warnings) if is_agent else list(dict.fromkeys(warnings))
    rows = [_row(call, shot, args, files.get(shot)) for shot in shots]
    if is_agent:
        rows, more = fit_reply(call, rows, lambda count: None, beside=reply)
        if more:
            reply["truncated"] = True
    reply["files"] = rows
    return ImageResult(reply, images)


def _chosen_boards(call: Call, args: ExportAll) -> list[str]:
    draft = call.draft
    if args.artboard_ids:
        named = enumerate(args.artboard_ids)
        ids = list(dict.fromkeys(boards.target_board(call, id, f"artboardIds[{n}]", edit=False) for n, id in named))
    else:
        ids = boards.all_boards(draft) if args.page is None else boards.boards_on(draft, call.page(args.page))
    if not ids:
        raise ToolError(messages.NOTHING_TO_EXPORT())
    if args.presets:
        wanted = {find_preset(text, f"presets[{n}]").id for n, text in enumerate(args.presets)}
        used = sorted({draft[id].get("artboard", "custom") for id in ids})
        ids = [id for id in ids if draft[id].get("artboard") in wanted]
        if not ids:
            raise ToolError("No artboard has that size.", fix=f"They are {', '.join(used)}.", path="presets")
    return ids


def _chosen_locales(call: Call, args: ExportAll) -> list[Locale | None]:
    """Return the locales to export. `None` stands for the base language."""
    if not args.locales:
        return [None, *locales(call.draft)]
    return list(dict.fromkeys(find_locale(call.draft, text, f"locales[{n}]") for n, text in enumerate(args.locales)))


async def _collect(pictures: AsyncGenerator[tuple[PlannedShot, bytes]]) -> dict[PlannedShot, bytes]:
    async with aclosing(pictures):
        return {shot: data async for shot, data in pictures}


async def _write_folder(
    pictures: AsyncGenerator[tuple[PlannedShot, bytes]], folder: Path, files: dict[PlannedShot, Path]
) -> None:
    async with aclosing(pictures):
        with staged(folder, "dir") as stand_in:
            async for shot, data in pictures:
                await asyncio.to_thread(stand_in(files[shot]).write_bytes, data)


def _row(call: Call, shot: PlannedShot, args: ExportAll, file: Path | None) -> ExportedScreenshot:
    width, height = pixel_size(shot.area, args.scale)
    row: ExportedScreenshot = {
        "name": args.name(shot),
        "artboardId": shot.board,
        "locale": shot.code,
        "width": width,
        "height": height,
    }
    return {**row, **call.file_reply(file)} if file else row


def _leftover_warnings(folders: set[Path], current: set[Path]) -> list[str]:
    """Warn of pictures in the folders that were written to, which no artboard would give."""
    files = (file for folder in sorted(folders) for file in sorted(folder.iterdir()))
    leftovers = [file for file in files if file.suffix.lower() in _IMAGES and file not in current]
    if not leftovers:
        return []
    names = ", ".join(f"{file.parent.name}/{file.name}" for file in leftovers[:_MAX_NAMED_LEFTOVERS])
    if len(leftovers) > _MAX_NAMED_LEFTOVERS:
        names += " …"
    return [f"The folder also holds pictures that this export did not write, which fastlane would upload too: {names}."]
