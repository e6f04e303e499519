"""The tools that mark what flows and repeats, and that say where pages break."""

from __future__ import annotations

from typing import Literal

from pydantic import Field
from typing_extensions import TypedDict

from centina_lab.core.tools.paging import Offset, Paged, first_few, fit_reply
from centina_lab.core.tools.registry import LONG, Ids
from centina_lab.features.exporter.pdf import Pagination, measure_pages
from centina_lab.features.locales.viewing import locale_of
from centina_lab.features.pagination import marks
from centina_lab.features.pagination.layout import PageStart
from centina_lab.plugins import Args, Call, Effect, MessageType, NodeId, Record, ViewingArgs, tool

RUNS_INSIDE = MessageType(
    "runs-inside-a-frame",
    agent="{name!r} is a top-level frame, and only a layer inside one can repeat.",
    fix="Mark a layer inside it.",
    person="“{name}” is a whole frame. Choose a layer inside it to repeat on each page.",
)


class SetPagination(Args):
    ids: Ids
    paginate: bool | None = Field(None, description="Of a frame: it continues on further pages of a PDF.")
    paper: str | None = Field(None, description="Of a frame: A4, Letter landscape, 148x210mm…, or none for its size.")
    running: marks.RunningKind | Literal["auto", "none"] | None = Field(
        None, description="The layer repeats on each page. auto: if it is a header or a footer by its tag or name."
    )
    pages: Literal["auto", "all", "first", "rest"] | None = Field(
        None, description="Of a running layer. auto: all, unless another of its kind is for the first."
    )
    break_before: bool | None = Field(None, description="The layer starts a new page.")
    keep_together: bool | None = Field(None, description="No page break falls inside the layer.")


class MarkedForPages(TypedDict):
    """The nodes that were marked."""

    ids: list[str]


@tool("assets", Effect.WRITE)
async def set_pagination(call: Call, args: SetPagination) -> MarkedForPages:
    """Say how frames and layers go onto the pages of a PDF. In a running layer's text, {page} and {pages} become
    numbers. Markup says the same with data-paginate, data-paper, data-running, data-pages, and CSS's break-before: page
    and break-inside: avoid.
    """
    ids = call.nodes(args.ids, edit=True)
    if args.paper not in (None, "none"):
        marks.paper_size(args.paper)
    for index, id in enumerate(ids):
        record = call.draft[id]
        if args.running in marks.RUNNING_KINDS and call.draft.is_root(id):
            call.refuse(f"ids[{index}]", RUNS_INSIDE(id=id, name=record["name"]))
        attributes = {f"attrs.{name}": value for name, value in _attributes(args).items()}
        call.draft.update(id, attributes | _break_rules(record, args))
    return {"ids": ids}


def _attributes(args: SetPagination) -> dict[str, str | None]:
    attributes: dict[str, str | None] = {}
    if args.paper is not None:
        attributes[marks.PAPER] = None if args.paper == "none" else args.paper.strip()
    if args.paginate or attributes.get(marks.PAPER):
        attributes[marks.PAGINATE] = ""
    if args.paginate is False:
        attributes |= {marks.PAGINATE: None, marks.PAPER: None}
    if args.pages is not None:
        attributes[marks.PAGES] = None if args.pages == "auto" else args.pages
    if args.running is not None:
        attributes[marks.RUNNING] = None if args.running == "auto" else args.running
    if args.running in ("auto", "none"):
        attributes[marks.PAGES] = None
    return attributes


def _break_rules(record: Record, args: SetPagination) -> Record:
    css = dict(record.get("style.rawCss") or {})
    rules = (("break-before", "page", args.break_before), ("break-inside", "avoid", args.keep_together))
    for name, value, is_wanted in rules:
        if is_wanted is not None:
            css.pop(f"page-{name}", None)
            css.pop(name, None)
        if is_wanted:
            css[name] = value
    return {"style.rawCss": css or None}


class GetPageBreaks(ViewingArgs):
    node_id: NodeId
    paper: str | None = Field(None, description="As in export_pdf.")
    offset: Offset = 0


class PageBreaks(Paged):
    """A frame's pages, as `export_pdf` with `paginate` prints them."""

    pages: int
    width: int
    height: int
    breaks: list[PageStart]
    warnings: list[str]


@tool("assets", Effect.READ, seconds=LONG)
async def get_page_breaks(call: Call, args: GetPageBreaks) -> PageBreaks:
    """How many pages a frame has when it is paginated, where each starts, and what would be cut. It writes no file."""
    call.node(args.node_id)
    # The editor marks the breaks of the language that it shows.
    shown = locale_of(call) if call.caller.view and not call.scene.lens else None
    with call.trial(shown):
        job, outcome, warnings = await measure_pages(call, args.node_id, Pagination(paginate=True, paper=args.paper))
    breaks, more = fit_reply(call, outcome["starts"][args.offset :], lambda count: {"offset": args.offset + count})
    return {
        "pages": outcome["pages"],
        "width": job["width"],
        "height": job["height"],
        "breaks": breaks,
        "warnings": first_few(warnings),
        **more,
    }
