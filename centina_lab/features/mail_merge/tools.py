"""The tools that make a file for each row: from rows in the call or in a notebook, and from a file that was sent."""

from __future__ import annotations

import asyncio
from typing import Annotated, Literal

from pydantic import Field

from centina_lab.core.model.limits import MAX_REQUEST_BYTES
from centina_lab.core.tools.registry import INTERNAL, Ids
from centina_lab.features.assets.hooks import UploadLimit, upload_limit
from centina_lab.features.assets.transfers import take_transfer
from centina_lab.features.assets.uploads import read_data
from centina_lab.features.live.tools.data import offered
from centina_lab.features.mail_merge import rows
from centina_lab.features.mail_merge.merging import Merge, MergedRows
from centina_lab.plugins import Call, Effect, ExportArgs, ToolError, tool

_SECONDS = 6 * 3600
_MAX_RECORD_BYTES = 4 * 2**30

upload_limit(UploadLimit("csv", "a table", MAX_REQUEST_BYTES, "Leave out the columns that fill no layer."))
upload_limit(UploadLimit("records", "a table with its pictures", _MAX_RECORD_BYTES, "Export it in parts."))


class MergeArgs(ExportArgs):
    """The arguments of `export`, with a pattern as the path."""

    ids: Annotated[Ids, Field(description="The template. A PDF may have several frames, such as a front and a back.")]
    path: Annotated[
        str,
        Field(
            min_length=1,
            description="out/{Name}.pdf: a file each, named by columns or {row}. all.pdf: one PDF."
            " all.zip/{Name}.png: one zip.",
        ),
    ]


class ExportRows(MergeArgs):
    rows: list[dict[str, str | int | float | bool | None]] | None = Field(
        None, description="Values by layer or prop name. A picture is a file's path, an asset or an address."
    )
    data: str | None = Field(None, description="Instead of rows, a table from list_notebook_data.")


@tool("assets", Effect.OUTSIDE, seconds=_SECONDS)
async def export_rows(call: Call, args: ExportRows) -> MergedRows:
    """Make a file from a template for each row of a table, in any format of export: certificates, cards, social images.
    Each column fills the layers and props of its name, and the design does not change. All files are written, or
    none. Words that do not fit are a warning that names the row.
    """
    if (args.rows is None) == (args.data is None):
        raise ToolError("Give exactly one of rows and data.", path="rows")
    if not args.save:
        raise ToolError("So many files do not fit in a reply.", fix="Leave it out, and name a .zip.", path="save")
    if args.data is None:
        table = rows.from_records(args.rows or [])
    elif found := offered(call, args.data, "data").table:
        table = rows.from_table(found, args.data)
    else:
        raise ToolError(f"{args.data!r} is not a table.", path="data")
    merge = Merge(call, args)
    await merge.open_template("")
    return await merge.run(table)


class ExportSentRows(MergeArgs):
    data: str = Field(description="A CSV file in base64, or the reference of an upload.")
    kind: Literal["csv", "records"] = Field("csv", description="records: an upload with a JSON object on each line.")
    name: str = Field("The file", description="What to call it in messages.")
    encoding: str | None = None
    folder: str = Field("", description="Where the paths of pictures start. Default: the caller's folder.")


@tool(INTERNAL, Effect.OUTSIDE, seconds=_SECONDS)
async def export_sent_rows(call: Call, args: ExportSentRows) -> MergedRows:
    """As export_rows, for a file that a cell, a command or the editor sends. With save: false it is a download."""
    merge = Merge(call, args)
    await merge.open_template(args.folder)
    if args.kind == "records":
        with take_transfer(call, args.data) as file:
            return await merge.run(await asyncio.to_thread(rows.from_lines, file))
    data = await read_data(call, args.data, MAX_REQUEST_BYTES)
    return await merge.run(await asyncio.to_thread(rows.from_csv, data, args.name, args.encoding, merge.is_wanted))
