"""Registers the PowerPoint feature: the tool `export_pptx`, and .pptx as a format of `export`."""

from __future__ import annotations

from pydantic import Field

from centina_lab.core.tools.paging import first_few
from centina_lab.core.tools.pictures import show_in_mode
from centina_lab.core.tools.registry import LONG, Ids
from centina_lab.features.exporter.styles import slug
from centina_lab.features.exporter.tools.packing import ExportedFile, Saved
from centina_lab.features.powerpoint import messages
from centina_lab.plugins import (
    Call,
    Effect,
    ExportArgs,
    Exported,
    ExportFormat,
    ViewingArgs,
    export_format,
    tool,
    tool_keywords,
)

MIME_TYPE = "application/vnd.openxmlformats-officedocument.presentationml.presentation"


class ExportPptx(Saved, ViewingArgs):
    ids: Ids = Field(description="A frame for each slide, in order. A page of the canvas stands for its frames.")
    path: str | None = Field(None, description="A .pptx file. Default: the first node's name.")
    mode: str | None = Field(None, description="A variable mode to show.")


@tool("assets", Effect.OUTSIDE, seconds=LONG)
async def export_pptx(call: Call, args: ExportPptx) -> ExportedFile:
    """Write frames as PowerPoint slides with real text boxes, shapes, tables and pictures. Notes on a frame become its
    speaker notes. What PowerPoint cannot draw, such as a blur, becomes a picture of that layer, with a warning.
    """
    call.nodes(args.ids, pages=True)
    name = f"{slug(call.draft[args.ids[0]]['name'], 60) or 'slides'}.pptx"
    file = args.file(call, name)
    if args.mode is not None:
        for id in args.ids:
            show_in_mode(call, id, args.mode)
    exported = await _write(call, args.ids, args)
    assert isinstance(exported.content, bytes)
    return {**await args.deliver(call, file, name, exported.content), "warnings": first_few(exported.warnings)}


async def _write(call: Call, ids: list[str], args: ExportArgs | ExportPptx) -> Exported:
    from centina_lab.features.powerpoint.exporting import presentation_of  # It would slow the server's start.

    return await presentation_of(call, ids)


export_format(ExportFormat("PowerPoint", (".pptx",), MIME_TYPE, _write, joins_nodes=True, takes_pages=True))
tool_keywords(export_pptx="powerpoint slides deck presentation keynote office speaker notes")
