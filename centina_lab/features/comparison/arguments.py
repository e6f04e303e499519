"""The arguments of a comparison, and what they default to."""

from __future__ import annotations

import math
from typing import Annotated

from pydantic import Field

from centina_lab.core.editing.styling import restyle
from centina_lab.core.model.geometry import Rect
from centina_lab.core.model.values import Number
from centina_lab.features.comparison import messages
from centina_lab.features.running_apps.arguments import DEFAULT_WINDOW, PageArgs, Query
from centina_lab.features.running_apps.records import REQUEST, captured_frame, request_of
from centina_lab.plugins import Args, Call, Draft

DEFAULT_TOLERANCE = 0.5
_MAX_WINDOW_SIDE = 8192


class _OneNode(Args):
    node_id: str


class ComparePage(PageArgs, _OneNode):
    """The arguments of `compare_page`. The last base's come first."""

    mode: str | None = None
    tolerance: Annotated[Number, Field(ge=0, le=32, description="In px.")] = DEFAULT_TOLERANCE
    ignore: Annotated[list[Query], Field(max_length=100, description="Selectors or node ids.")] | None = None


def compared_root(draft: Draft, args: ComparePage) -> str:
    """The node that stands for the page, or for the element that `selector` finds."""
    frame = captured_frame(draft, args.node_id)
    if args.selector and not (frame and draft[frame][REQUEST].get("selector") == args.selector):
        return args.node_id
    return frame or draft.root_of(args.node_id)


async def show_in_window(call: Call, args: ComparePage, root: str) -> None:
    """Give a frame the size of the window that was asked for, if it is a whole page or has breakpoints."""
    draft = call.draft
    viewport = draft[root].get("viewport")
    if viewport and args.height:
        draft.update(root, {"viewport": {**viewport, "height": args.height}})
    if args.width and not args.selector:
        conditions = (variant.get("when") for id in draft.subtree(root) for variant in draft[id].get("variants", ()))
        if viewport or any(conditions):
            await restyle(call, root, {"layout": {"width": {"mode": "fixed", "value": args.width}}})


def with_defaults(draft: Draft, args: ComparePage, root: str, area: Rect) -> tuple[ComparePage, list[str]]:
    """Fill in the options that the frame was captured with, and the size of its window. Also gives any warning."""
    given = {name: getattr(args, name) for name in PageArgs.model_fields if getattr(args, name) is not None}
    request = request_of(draft, root)
    remembered = {name: getattr(request, name) for name in PageArgs.model_fields} if request else {}
    filled = args.model_copy(update=remembered | given)

    viewport = draft[root].get("viewport") or draft[draft.root_of(root)].get("viewport")
    if viewport and not filled.selector:
        width, height = area.width, viewport["height"]
    elif viewport:
        width, height = viewport["width"], viewport["height"]
    else:
        width, height = DEFAULT_WINDOW if filled.selector else (area.width, area.height)
    # A captured frame may have been made wider since, and then shows the page at that width.
    filled.width = args.width or (filled.selector and filled.width) or min(math.ceil(width), _MAX_WINDOW_SIDE)
    filled.height = filled.height or min(math.ceil(height), _MAX_WINDOW_SIDE)

    has_lost_steps = request is None and args.steps is None and captured_frame(draft, root) is not None
    return filled, [messages.STEPS_FORGOTTEN()] if has_lost_steps else []
