"""Registers the SVG export: the tool `export_svg`, and `.svg` as a format of `export`."""

from __future__ import annotations

from typing import Annotated, Any, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from centina_lab.core.tools.paging import first_few
from centina_lab.core.tools.pictures import show_in_mode
from centina_lab.core.tools.registry import LONG, ViewingArgs
from centina_lab.features.exporter.styles import slug
from centina_lab.plugins import (
    Args,
    Call,
    Effect,
    ExportArgs,
    Exported,
    ExportFormat,
    ToolError,
    add_arguments,
    export_format,
    tool,
    tool_keywords,
)


class SvgOptions(Args):
    outline_text: Annotated[bool | None, Field(description="Of an .svg.")] = None


add_arguments(ExportArgs, SvgOptions)


class ExportSvg(ViewingArgs):
    node_id: str
    path: str | None = Field(None, description="Default: the node's name.")
    outline_text: bool = Field(False, description="Draw text as paths, which look the same without its fonts.")
    mode: str | None = Field(None, description="A variable mode to show.")
    save: bool = Field(True, description="false returns the markup as `svg` instead.")
    overwrite: bool = False


class ExportedSvg(TypedDict):
    """An SVG file, or its markup, and what it could not hold as shapes and text."""

    path: NotRequired[str]
    url: NotRequired[str]
    svg: NotRequired[str]
    width: int
    height: int
    warnings: list[str]


async def _export(call: Call, id: str, outlines: bool) -> Exported:
    # HarfBuzz and the writer are loaded only when they are needed.
    from centina_lab.features.svg_export.writer import write_svg

    return await write_svg(call, id, outlines=outlines)


@tool("assets", Effect.OUTSIDE, seconds=LONG)
async def export_svg(call: Call, args: ExportSvg) -> ExportedSvg:
    """Write a node as an SVG file that other programs open: shapes and text in groups named after the layers, with
    images and fonts inside. A drawing alone keeps its own paths and viewBox. What SVG cannot say becomes a picture of
    that layer, with a warning.
    """
    name = slug(call.node(args.node_id)["name"], 60) or "design"
    file = call.file_to_save(args.path, f"{name}.svg", save=args.save, overwrite=args.overwrite)
    if args.mode is not None:
        show_in_mode(call, args.node_id, args.mode)
    made = await _export(call, args.node_id, args.outline_text)
    assert isinstance(made.content, bytes) and made.size
    reply: ExportedSvg = {"width": made.size[0], "height": made.size[1], "warnings": first_few(list(made.warnings))}
    if file:
        return {**await call.write_file(file, made.content), **reply}
    if call.caller.actor.kind == "agent" and len(made.content) > call.reply_room:
        problem = f"The SVG has {len(made.content):,} bytes, which is more than a reply holds."
        raise ToolError(problem, fix="Leave out save: false, to get a file.", path="save")
    return {**reply, "svg": made.content.decode()}


async def _write(call: Call, ids: list[str], args: Any) -> Exported:
    return await _export(call, ids[0], bool(args.outline_text))


export_format(ExportFormat("SVG", (".svg",), "image/svg+xml", _write, options=("outlineText",)))
tool_keywords(export_svg="vector logo icon outlines figma illustrator inkscape")
