"""The tool that turns HTML into nodes."""

from __future__ import annotations

import base64
from itertools import islice
from pathlib import Path
from typing import Annotated, Literal, NamedTuple, NotRequired

from pydantic import Field

from centina_lab.core.editing.structure import destination, is_drawing
from centina_lab.core.markup.editing import is_free
from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.geometry import WorldRect, rect_json
from centina_lab.core.model.messages import BAD_ARGUMENTS, MessageType
from centina_lab.core.model.records import new_id
from centina_lab.core.model.values import Number
from centina_lab.core.tools.registry import LONG, Args, Effect, Index, PageArg, tool
from centina_lab.core.workspace.call import Call
from centina_lab.features.importer.hooks import node_finisher
from centina_lab.features.importer.html import Imported, TailwindChoice, read_markup
from centina_lab.features.importer.insertion import insert
from centina_lab.features.importer.sources import SUFFIXES, decoded, read_file
from centina_lab.features.live.rerun import RerunConflicts
from centina_lab.features.live.writing import write_imported

_MAX_NAMED = 400
WindowSize = Annotated[Number, Field(ge=1, le=100_000)]


NOTHING_TO_SHOW = MessageType(
    "nothing-to-show",
    agent="The markup has nothing to show.",
    fix="Write at least one element or some text.{losses}",
    person="That HTML has no element or text to show.{losses}",
)


class WrittenHtml(RerunConflicts):
    """The nodes that some markup became."""

    ids: list[str]
    """The top nodes."""
    worldRects: list[WorldRect | None]
    nodes: int
    """How many nodes there are in all."""
    named: dict[str, str]
    """The id for each layer-name."""
    moreNamed: NotRequired[int]
    """How many names `named` leaves out."""
    tailwind: NotRequired[bool]
    """With tailwind `auto`, whether the markup was taken for Tailwind's."""
    tailwindVersion: NotRequired[int]
    """3 or 4, if Tailwind compiled the classes."""
    warnings: list[str]


class _Spot(NamedTuple):
    """Where the new nodes go, and the nodes that they replace."""

    parent: str
    position: int | None
    """Their index among the parent's children."""
    x: float | None
    y: float | None
    replaced: list[str]


class WriteHtml(Args):
    html: str | None = None
    path: str | None = Field(None, description="An .html or .svg file, instead of html.")
    data: str | None = Field(None, description="Such a file's bytes in base64, instead of html.")
    mode: Literal["insert-children", "replace", "replace-node"] = "insert-children"
    target_id: str | None = Field(
        None, description="The box to write into, or the node to replace. Default: the canvas."
    )
    index: Index | None = None
    x: Number | None = None
    y: Number | None = None
    page: PageArg = None
    width: WindowSize | None = Field(None, description="Show the markup as a page in a window this wide.")
    height: WindowSize | None = None
    tailwind: TailwindChoice = Field(False, description="Compile Tailwind classes: v4, unless the page says v3.")
    key: Annotated[str, Field(min_length=1, max_length=200)] | None = Field(
        None, description="Writing again with this key updates what it wrote, and keeps edits made since."
    )


@tool("core", Effect.WRITE, seconds=LONG, method_returns="nodes", method_first="html")
async def write_html(call: Call, args: WriteHtml) -> WrittenHtml:
    """Turn HTML or SVG into editable nodes. Inline styles and style sheets work as in a browser; nothing runs.

    Name layers with a layer-name attribute, and get their ids back in `named`. `replace` swaps the target's children,
    and `replace-node` the target itself. On the canvas, an element with no width fits its content up to 1280 px, and a
    section, header, main, nav or footer takes 1280. A whole page, or markup given a `width`, becomes one frame that
    shows it as a `width` × `height` window would (1280 × 800). Read `warnings` for what was not kept.
    """
    if args.key and args.mode != "insert-children":
        raise ToolError(f"A key updates what it wrote, so it cannot {args.mode}.", fix="Leave out one.", path="mode")
    html, file = await _markup(call, args)
    parent, index, x, y, replaced = _find_spot(call, args)
    imported = await read_markup(
        call,
        html,
        salt=args.key or new_id(),
        width=args.width,
        height=args.height,
        tailwind=args.tailwind if "tailwind" in args.model_fields_set else None,
        file=file,
        in_drawing=is_drawing(call.draft[parent]),
        # Each rerun with another value would add a variable.
        root_properties="keep" if args.key else "lift",
    )
    if not imported.roots and not (args.mode == "replace" and not html.strip()):
        losses = "".join(f" {warning}" for warning in imported.warnings)
        raise ToolError(NOTHING_TO_SHOW(losses=losses), path="html")
    call.check()
    for id in replaced:
        call.draft.delete(id)
    asked = args.target_id is not None or args.page is not None
    reply = await write_nodes(call, imported, args.key, parent, index, x, y, asked=asked)
    if args.tailwind == "auto":
        reply["tailwind"] = imported.tailwind is not None
    return reply


async def write_nodes(
    call: Call,
    imported: Imported,
    key: str | None,
    parent: str,
    index: int | None = None,
    x: float | None = None,
    y: float | None = None,
    *,
    asked: bool = False,
) -> WrittenHtml:
    """Put imported nodes into the draft, or merge them with those of a `key`, and give the reply.

    `asked` says that the caller chose the parent, so what the key wrote before moves there.
    """
    conflicts: RerunConflicts = {}
    if key:
        outcome = await write_imported(call, key, imported, parent, index, x, y, asked=asked)
        ids = outcome.roots
        count = outcome.nodes
        named = outcome.named
        conflicts = outcome.conflicts_json()
    else:
        await insert(call, imported, parent, index, x, y)
        ids = imported.roots
        count = len(imported.nodes)
        named = _ids_by_name(imported)
    await _finish_nodes(call, imported, ids)
    rects = await call.rects(ids)
    reply: WrittenHtml = {
        "ids": ids,
        "worldRects": [rect_json(rect) for rect in rects.values()],
        "nodes": count,
        "named": named,
        "warnings": imported.warnings,
    }
    if imported.tailwind:
        reply["tailwindVersion"] = imported.tailwind
    if call.caller.actor.kind == "agent" and len(named) > _MAX_NAMED:
        reply["named"] = dict(islice(named.items(), _MAX_NAMED))
        reply["moreNamed"] = len(named) - _MAX_NAMED
    return {**reply, **conflicts}


def _ids_by_name(imported: Imported) -> dict[str, str]:
    """Return the first node with each layer-name."""
    ids: dict[str, str] = {}
    for id, name in imported.named.items():
        ids.setdefault(name, id)
    return ids


async def _finish_nodes(call: Call, imported: Imported, roots: list[str]) -> None:
    """Let other features complete the written nodes of their own types."""
    types = {record["type"] for record in imported.nodes.values()}
    for finisher in node_finisher:
        if finisher.node_type in types:
            written = [id for root in roots for id in call.draft.subtree(root)]
            await finisher.finish(call, [id for id in written if call.draft[id]["type"] == finisher.node_type])


async def _markup(call: Call, args: WriteHtml) -> tuple[str, Path | None]:
    """Return the markup that the arguments give, and its file if it has one."""
    if sum(each is not None for each in (args.html, args.path, args.data)) != 1:
        raise ToolError("Give exactly one of html, path and data.", path="html")
    if args.path is not None:
        file = call.existing_file(args.path, SUFFIXES)
        return decoded(await read_file(file)), file
    if args.html is not None:
        return args.html.removeprefix("\ufeff"), None
    try:
        return decoded(base64.b64decode(args.data or "", validate=True)), None
    except ValueError:
        raise ToolError("This is not base64.", fix="Pass markup as html.", path="data") from None


def content_box(call: Call, parent: str) -> str:
    """Return the box that takes what is written into a parent. That of a whole page is its body."""
    draft = call.draft
    if "viewport" not in draft[parent]:
        return parent
    return next((id for id in draft.subtree(parent) if draft[id].get("tag") == "body"), parent)


def _find_spot(call: Call, args: WriteHtml) -> _Spot:
    draft = call.draft
    target = args.target_id
    if target is None and args.mode != "insert-children":
        raise ToolError(
            BAD_ARGUMENTS(problem=f"Mode {args.mode!r} needs a targetId."),
            fix="Name the node to replace.",
            path="targetId",
        )
    if target is not None and args.mode == "replace-node":
        old = call.node(target, "targetId", edit=True)
        parent = draft.parent(target)
        index = draft.children(parent).index(target) if args.index is None else args.index
        keeps_place = is_free(call.scene, target) and "layout.constraints" not in old

        def coordinate(given: float | None, field: str) -> float | None:
            if given is not None or not keeps_place:
                return given
            value: float | str = old.get(field, 0)
            return None if isinstance(value, str) else value

        return _Spot(parent, index, coordinate(args.x, "layout.x"), coordinate(args.y, "layout.y"), [target])
    parent = content_box(call, destination(call, target, args.page, "targetId"))
    replaced = call.nodes(list(draft.children(parent)), "targetId", edit=True) if args.mode == "replace" else []
    return _Spot(parent, args.index, args.x, args.y, replaced)
