"""PDF, HTML and code, as formats of `export`."""

from __future__ import annotations

import asyncio
from typing import Annotated, Any

from pydantic import Field

from centina_lab.features.exporter import addresses, framing
from centina_lab.features.exporter.archive import zipped
from centina_lab.features.exporter.code.model import Framework, Styling, Target
from centina_lab.features.exporter.component import bundled_fonts
from centina_lab.features.exporter.cutouts import as_document
from centina_lab.features.exporter.pdf import Pagination, print_nodes
from centina_lab.features.exporter.shrunk import fix_shrunk_sizes
from centina_lab.features.exporter.source_files import component_file, project_files
from centina_lab.plugins import (
    FOLDER,
    Args,
    Call,
    ExportArgs,
    Exported,
    ExportFormat,
    ToolError,
    add_arguments,
    export_format,
)


class CodeOptions(Args):
    framework: Annotated[Framework | None, Field(description="Of code. Default: html, or react for .jsx.")] = None
    styling: Annotated[Styling | None, Field(description="Of a folder of code. Default: css.")] = None
    typescript: Annotated[bool | None, Field(description="Of a folder of code.")] = None


add_arguments(ExportArgs, CodeOptions)
add_arguments(ExportArgs, Pagination)


async def _write_pdf(call: Call, ids: list[str], args: Pagination) -> Exported:
    return Exported(*await print_nodes(call, ids, call.draft[ids[0]]["name"], args))


async def _write_page(call: Call, ids: list[str], args: ExportArgs) -> Exported:
    await fix_shrunk_sizes(call, ids)
    piece = await framing.page(call, ids[0])
    piece.definitions += bundled_fonts(piece)
    warnings = addresses.drop_private(call, piece) + await addresses.inline_stored(call, piece)
    markup = await asyncio.to_thread(as_document, piece, call.draft[ids[0]]["name"], "")
    return Exported(markup.encode(), warnings)


async def _write_component(call: Call, ids: list[str], args: Any) -> Exported:
    if args.framework in ("html", "vue"):
        fix = "For html, use .html." if args.framework == "html" else "For vue, name a folder."
        raise ToolError("A .jsx or .tsx file holds react or solid.", fix=fix, path="framework")
    target = Target(args.framework or "react", typescript=args.path.lower().endswith(".tsx"))
    return Exported(*await component_file(call, ids[0], target))


async def _write_folder(call: Call, ids: list[str], args: CodeOptions) -> Exported:
    target = Target(args.framework or "html", args.styling or "css", bool(args.typescript))
    return Exported(*await project_files(call, ids, target))


async def _write_zip(call: Call, ids: list[str], args: CodeOptions) -> Exported:
    folder = await _write_folder(call, ids, args)
    assert not isinstance(folder.content, bytes)
    return Exported(await asyncio.to_thread(zipped, folder.content), folder.warnings)


_CODE = ("framework", "styling", "typescript")
_APPS = {label: {"framework": label.lower()} for label in ("HTML", "React", "Vue", "Solid")}

export_format(
    ExportFormat("PDF", (".pdf",), "application/pdf", _write_pdf, options=("paginate", "paper"), joins_nodes=True)
)
export_format(
    ExportFormat("Code", (".zip",), "application/zip", _write_zip, options=_CODE, joins_nodes=True, choices=_APPS)
)
export_format(ExportFormat("Code", (FOLDER,), "inode/directory", _write_folder, options=_CODE, joins_nodes=True))
export_format(ExportFormat("One HTML file", (".html", ".htm"), "text/html", _write_page))
export_format(ExportFormat("One JSX file", (".jsx", ".tsx"), "text/jsx", _write_component, options=("framework",)))
