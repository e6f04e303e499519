"""The tools that export a design as code and as PDF."""

from __future__ import annotations

import asyncio
from typing import Literal, NotRequired

import orjson
from pydantic import Field

from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.messages import BAD_ARGUMENTS
from centina_lab.core.tools.export import with_frames_for_pages
from centina_lab.core.tools.paging import Offset, Paged
from centina_lab.core.tools.registry import LONG, Effect, Ids, ViewingArgs, tool
from centina_lab.core.workspace.call import Call
from centina_lab.features.exporter.archive import zipped
from centina_lab.features.exporter.code.model import Framework, Styling, Target
from centina_lab.features.exporter.code.names import component_name
from centina_lab.features.exporter.pdf import Pagination, print_nodes
from centina_lab.features.exporter.source_files import component_code, component_file, project_files
from centina_lab.features.exporter.styles import slug
from centina_lab.features.exporter.tools.packing import ExportedFile, Saved

OneFileFramework = Literal["html", "react", "solid"]

_SUFFIXES = {"html": (".html", ".htm"), "react": (".jsx", ".tsx"), "solid": (".jsx", ".tsx")}
_MIN_PART = 1000
_MAX_LISTED = 100


class ComponentCode(Paged):
    """A node as code: in `code`, or in the file at `path`."""

    framework: OneFileFramework
    componentName: str
    code: NotRequired[str]
    assets: NotRequired[list[str]]
    """The asset: references in the code."""
    fonts: NotRequired[list[str]]
    """The bundled font families that the code needs."""
    hint: NotRequired[str]
    path: NotRequired[str]
    url: NotRequired[str]
    warnings: NotRequired[list[str]]


class ExportedCode(ExportedFile):
    """A folder or a zip of source files."""

    framework: Framework
    files: list[str]
    """The names of the first hundred."""


class GetComponent(ViewingArgs):
    node_id: str
    framework: OneFileFramework = "html"
    path: str | None = Field(None, description="Write it to this .html, .jsx or .tsx (typed) file instead.")
    overwrite: bool = False
    offset: Offset = 0


@tool("core", Effect.OUTSIDE, seconds=LONG)
async def get_component(call: Call, args: GetComponent) -> ComponentCode:
    """A node as code, without its canvas position: HTML with inline styles, which write_html takes back, or a React
    or Solid function component. States, media queries and fonts go in a scoped <style>. In a reply, stored images are
    the asset: references listed in `assets`; a file stands alone, with them as data: URIs.
    """
    file = None if args.path is None else call.new_file(args.path, _SUFFIXES[args.framework], args.overwrite)
    name = component_name(call.node(args.node_id)["name"])
    reply: ComponentCode = {"framework": args.framework, "componentName": name}
    target = Target(args.framework, typescript=file is not None and file.suffix.lower() == ".tsx")
    if file:
        data, warnings = await component_file(call, args.node_id, target)
        return {**reply, **await call.write_file(file, data), "warnings": warnings}
    piece = await component_code(call, args.node_id, target, stands_alone=False)
    if piece.assets:
        reply["assets"] = piece.assets
    if piece.fonts:
        reply["fonts"] = piece.fonts
    if piece.warnings:
        reply["warnings"] = piece.warnings
    code = piece.code
    rest = code[args.offset :]
    room = call.reply_room - len(orjson.dumps(reply))
    part = _lines_that_fit(rest, room) if call.caller.actor.kind == "agent" else rest
    if part == rest:
        return {**reply, "code": rest}
    more = {**args.given(), "offset": args.offset + len(part)}
    return {**reply, "code": part, "truncated": True, "continueWith": more, "hint": "With path, a file gets it whole."}


def _lines_that_fit(code: str, room: int) -> str:
    """Return as many whole lines as take no more than `room` characters in JSON."""
    part = code[: max(room, _MIN_PART)]
    while len(part) > _MIN_PART:
        size = len(orjson.dumps(part))
        if size <= room:
            break
        part = part[: max(len(part) * room // size - 1, _MIN_PART)]
    if part == code:
        return code
    return part[: part.rfind("\n") + 1] or part


class ExportCode(Saved, ViewingArgs):
    node_id: str | None = Field(None, description="One screen. Give this or ids.")
    ids: Ids | None = Field(None, description="The screens. A page of the canvas stands for its frames.")
    framework: Framework = "html"
    styling: Styling = "css"
    typescript: bool = False
    path: str | None = Field(None, description="A folder, or a .zip file. Default: a folder with the node's name.")


@tool("assets", Effect.OUTSIDE, seconds=LONG, method_first="nodeId")
async def export_code(call: Call, args: ExportCode) -> ExportedCode:
    """Write screens as one project: HTML pages, or a React, Vue or Solid app for Vite, in plain CSS or Tailwind v4. It
    has one file for each component, a token sheet, and the images and fonts. A screen is at #/NAME, its layer name in
    lower case with hyphens, and the first is also at /.
    """
    if (args.node_id is None) == (args.ids is None):
        raise ToolError(BAD_ARGUMENTS(problem="Give exactly one of nodeId and ids."), path="ids")
    if args.node_id is not None:
        call.node(args.node_id)
    call.nodes(args.ids or [], pages=True)
    ids = await with_frames_for_pages(call, args.ids or [args.node_id or ""])
    title = call.draft[ids[0]]["name"] if len(ids) == 1 else call.document.path.stem
    stem = slug(title, 60) or "design"
    is_zip = not args.save or (args.path or "").lower().endswith(".zip")
    archive = args.file(call, f"{stem}.zip") if is_zip else None
    folder = None if is_zip else call.path(args.path or stem, None)
    files, warnings = await project_files(call, ids, Target(args.framework, args.styling, args.typescript))
    reply: ExportedCode = {"framework": args.framework, "files": list(files)[:_MAX_LISTED], "warnings": warnings}
    if folder is None:
        data = await asyncio.to_thread(zipped, files)
        return {**await args.deliver(call, archive, f"{stem}.zip", data), **reply}
    return {**await args.fill(call, folder, files, "index.html"), **reply}


class ExportPdf(Pagination, Saved, ViewingArgs):
    node_ids: Ids = Field(description="One for each page of the PDF. A page of the canvas stands for its frames.")
    path: str | None = Field(None, description="Default: the first node's name.")
    title: str | None = Field(None, description="What a reader shows as its title. Default: the first node's name.")


@tool("assets", Effect.OUTSIDE, seconds=LONG)
async def export_pdf(call: Call, args: ExportPdf) -> ExportedFile:
    """Print nodes to a PDF, one to a page, each at its own size: 96 px are an inch, so A4 is 794 × 1123. Text stays
    text, and fonts are embedded. With paginate, content that is taller than its frame continues on further pages,
    with table headers and running layers (see set_pagination) repeated. Content that is cut off is a warning.
    """
    title = call.node(args.node_ids[0], "nodeIds[0]", pages=True)["name"]
    name = f"{slug(title, 60) or 'design'}.pdf"
    file = args.file(call, name)
    data, warnings = await print_nodes(call, args.node_ids, args.title or title, args)
    return {**await args.deliver(call, file, name, data), "warnings": warnings}
