"""Tools that read nodes: outlines, fields and search."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Annotated, Any, NotRequired

import orjson
from pydantic import AfterValidator, Field

from centina_lab.core.model.document import Records
from centina_lab.core.model.geometry import Rect, rounded
from centina_lab.core.model.kinds import NODE_TYPES
from centina_lab.core.model.options import option_name
from centina_lab.core.model.props import given_value, props_of
from centina_lab.core.tools.documents import Listing
from centina_lab.core.tools.node_info import NodeInfo, OtherPage, describe_nodes, other_page, shown_type
from centina_lab.core.tools.paging import Offset, Paged, fit_reply, next_offset
from centina_lab.core.tools.registry import Effect, Ids, PageArg, ViewingArgs, tool
from centina_lab.core.workspace.call import Call
from centina_lab.core.workspace.view import ViewportInfo

_MAX_ROWS = 2000
_MAX_EXCERPT_CHARACTERS = 60
_MAX_FOUND_CHARACTERS = 500
_DEFAULT_DEPTH = 4


def _shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit - 1]}…"


class GetNodeInfo(ViewingArgs):
    """The arguments of `get_node_info`."""

    ids: Ids
    offset: Offset = 0


class NodeInfoList(Paged):
    """Some nodes in full, at a revision."""

    rev: int
    nodes: list[NodeInfo]


@tool("core", Effect.READ)
async def get_node_info(call: Call, args: GetNodeInfo) -> NodeInfoList:
    """Every field of some nodes, their children's ids, and the measured worldRect (null when hidden)."""
    described = await describe_nodes(call, call.nodes(args.ids)[args.offset :])
    rev = call.document.rev
    nodes, more = fit_reply(call, described, next_offset(args.offset), beside={"rev": rev})
    return {"rev": rev, "nodes": nodes, **more}


class SelectedNodes(NodeInfoList):
    """The person's selection, and what they see."""

    document: str
    viewport: ViewportInfo


@tool("core", Effect.READ, follows_person=True)
async def get_selection(call: Call, args: Listing) -> SelectedNodes:
    """The nodes that the person has selected, in full, and the part of the page that they see."""
    view, document = call.needed_view(), call.document
    ids = [id for id in view.selection if (call.draft.get(id) or {}).get("kind") == "node"]
    reply: SelectedNodes = {"document": document.name, "viewport": view.viewport(), "rev": document.rev, "nodes": []}
    described = await describe_nodes(call, ids[args.offset :])
    reply["nodes"], more = fit_reply(call, described, next_offset(args.offset), beside=reply)
    return {**reply, **more}


class TreeSummary(ViewingArgs):
    """The arguments of `get_tree_summary`."""

    node_id: str | None = None
    max_depth: Annotated[int, Field(ge=0)] = _DEFAULT_DEPTH
    page: PageArg = None
    full_text: bool = False
    offset: Offset = 0


@tool("core", Effect.READ, method_first="nodeId")
async def get_tree_summary(call: Call, args: TreeSummary) -> str:
    """An outline of a page or a node, as text. Each row reads ID NAME TYPE W×H, then a text node's words."""
    draft = call.draft
    top = args.node_id or call.page(args.page)
    is_page = call.node(top, pages=True)["kind"] == "page"
    page = draft.page_of(top)
    outline = _walk(draft, draft.children(top) if is_page else [top], args.max_depth)
    entries = list(islice(outline, args.offset, args.offset + _MAX_ROWS + 1))
    rects = await call.rects(id for id, _ in entries)
    lines = [f"Page {_quoted(draft[page]['name'])} ({page}) of {call.document.name}, rev {call.document.rev}"]
    room = call.reply_room - len(lines[0])
    for count, (id, depth) in enumerate(entries):
        row = "  " * depth + _row(call, id, rects[id], room // 2 if args.full_text else _MAX_EXCERPT_CHARACTERS)
        if depth == args.max_depth and draft.children(id):
            descendants = sum(1 for _ in draft.subtree(id)) - 1
            row += f"\n{'  ' * (depth + 1)}… +{descendants} descendants"
        cut_text = args.full_text and len(draft[id].get("text", "")) > room // 2
        if count and (count == _MAX_ROWS or len(row) >= room or cut_text):
            lines.append(f'truncated; continueWith {{"offset": {args.offset + count}}}')
            break
        room -= len(row) + 1
        lines.append(row)
    return "\n".join(lines if entries else [*lines, "(empty)"])


def _walk(records: Records, tops: Sequence[str], max_depth: int) -> Iterator[tuple[str, int]]:
    """Yield each node of some subtrees with its depth, in the order of an outline."""
    stack = [(id, 0) for id in reversed(tops)]
    while stack:
        id, depth = stack.pop()
        yield id, depth
        if depth < max_depth:
            stack += ((child, depth + 1) for child in reversed(records.children(id)))


def _quoted(text: str) -> str:
    return orjson.dumps(text).decode()


def _row(call: Call, id: str, rect: Rect | None, max_text: int) -> str:
    node = call.draft[id]
    size = f"{rounded(rect.width):g}×{rounded(rect.height):g}" if rect else "hidden"
    words = [id, _shortened(" ".join(node["name"].split()), 100), shown_type(node), size]
    if "componentKey" in node:
        words.append("component")
    if "slot" in node:
        words.append(f"slot={node['slot']}")
    main = call.draft.get(node.get("component", "")) or {}
    given = ((prop["name"], given_value(main, prop, node)) for prop in props_of(main))
    chosen = ((name, value) for name, value in given if isinstance(value, str | bool))
    words += (
        f"{name}={_quoted(_shortened(value, max_text)) if isinstance(value, str) else option_name(value)}"
        for name, value in chosen
    )
    if node.get("locked"):
        words.append("locked")
    if text := node.get("text"):
        words.append(_quoted(_shortened(text, max_text)))
    return " ".join(words)


def _known_type(name: str) -> str:
    if name not in NODE_TYPES:
        raise ValueError(f"It should be one of {', '.join(NODE_TYPES)} (got {name[:80]!r}).")
    return name


def _list_types(schema: dict[str, Any]) -> None:
    schema["enum"] = list(NODE_TYPES)


NodeTypeName = Annotated[str, AfterValidator(_known_type), Field(json_schema_extra=_list_types)]


class FindNodes(ViewingArgs):
    """The arguments of `find_nodes`."""

    text_value: str | None = None
    name: str | None = None
    type: NodeTypeName | None = None
    page: Annotated[str | None, Field(description="Search only this page.")] = None
    offset: Offset = 0


class FoundNode(OtherPage):
    """A node that a search found."""

    id: str
    name: str
    type: str
    text: NotRequired[str]


class FoundNodes(Paged):
    """The nodes that a search found, page by page and in the order of the layers."""

    nodes: list[FoundNode]


@tool("core", Effect.READ)
async def find_nodes(call: Call, args: FindNodes) -> FoundNodes:
    """Search all pages by text, name and type, ignoring case and line breaks. A value matches any part; with a *
    wildcard in it, the whole must match.
    """
    draft = call.draft
    text_matches, name_matches = _matcher(args.text_value), _matcher(args.name)

    def found() -> Iterator[FoundNode]:
        pages = draft.pages() if args.page is None else [call.page(args.page)]
        for page in pages:
            for id in islice(draft.subtree(page), 1, None):
                node = draft[id]
                is_of_type = args.type in (None, node["type"], shown_type(node))
                if is_of_type and name_matches(node["name"]) and text_matches(node.get("text")):
                    yield _found_node(call, id)

    nodes, more = fit_reply(call, islice(found(), args.offset, None), next_offset(args.offset))
    return {"nodes": nodes, **more}


def _found_node(call: Call, id: str) -> FoundNode:
    node = call.draft[id]
    row: FoundNode = {"id": id, "name": _shortened(node["name"], _MAX_FOUND_CHARACTERS), "type": shown_type(node)}
    if "text" in node:
        row["text"] = _shortened(node["text"], _MAX_FOUND_CHARACTERS)
    return {**row, **other_page(call, id)}


def _matcher(wanted: str | None) -> Callable[[str | None], bool]:
    """Make the test for one search value, in which `*` stands for any characters."""
    if wanted is None:
        return lambda value: True
    first, *rest = re.split(r"\*+", _normalised(wanted))

    def matches(value: str | None) -> bool:
        if value is None:
            return False
        text = _normalised(value)
        if not rest:
            return first in text
        if not text.startswith(first):
            return False
        # Finding each piece in turn takes linear time, where a regular expression could take very long.
        position = len(first)
        for piece in rest[:-1]:
            start = text.find(piece, position)
            if start < 0:
                return False
            position = start + len(piece)
        return text.endswith(rest[-1], position)

    return matches


def _normalised(text: str) -> str:
    return " ".join(text.split()).casefold()
