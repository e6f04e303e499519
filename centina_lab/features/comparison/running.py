"""Opens the page, takes both pictures, and puts the differences into words."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass, field
from typing import NotRequired

from PIL import Image
from typing_extensions import TypedDict

from centina_lab.core.model.geometry import Rect
from centina_lab.core.model.values import brief
from centina_lab.core.render.photo import flattened
from centina_lab.core.tools.pictures import Subject, find_subject, show_in_mode, take_full_size
from centina_lab.features.comparison import messages
from centina_lab.features.comparison.arguments import ComparePage, compared_root, show_in_window, with_defaults
from centina_lab.features.comparison.boxes import Box, read_boxes
from centina_lab.features.comparison.comparing import Comparison
from centina_lab.features.comparison.findings import Finding
from centina_lab.features.comparison.marking import areas_of
from centina_lab.features.comparison.pixels import Pictures
from centina_lab.features.comparison.probe import Probe
from centina_lab.features.comparison.properties import SURVEYED
from centina_lab.features.comparison.queries import SURVEY_DESIGN, SurveyProperties
from centina_lab.features.comparison.sources import find_sources
from centina_lab.features.running_apps.snapshot.taking import init_scripts, serialise_in
from centina_lab.features.running_apps.visit import Visit, visit_page
from centina_lab.plugins import Call, ToolError

MAX_BOXES = 40_000
MAX_MEGAPIXELS = 64
_MAX_VALUE_CHARACTERS = 160
_NO_STYLES: SurveyProperties = {"resolved": [], "computed": []}


class Difference(TypedDict):
    """One way in which the page differs from the design."""

    nodeId: str
    """For something extra, the node that it lies in."""
    selector: str
    """For something missing, the element that should hold it."""
    source: NotRequired[str]
    """The file and line of the CSS rule, or else of the element."""
    property: str
    """A CSS property, or `text`, `picture`, `checked`, `missing`, `extra`, `order`, `x`, `y` or `pixels`."""
    design: str
    page: str
    count: NotRequired[int]
    """How many elements differ in this way, if several do."""
    moved: NotRequired[int]
    """How many things it moves or resizes. They are not listed."""


@dataclass
class Outcome:
    """What a comparison found."""

    root: str
    """The node whose corner is that of the picture."""
    picture: Image.Image
    """Of the page, as it was found."""
    warnings: list[str]
    differences: list[Difference] = field(default_factory=list)
    areas: list[list[Rect]] = field(default_factory=list)
    """Where the picture shows each difference."""
    unlisted: int = 0


async def compare(call: Call, args: ComparePage, limit: int) -> Outcome:
    """Compare a node with a page, and list at most `limit` differences."""
    call.node(args.node_id)
    if args.mode is not None:
        show_in_mode(call, args.node_id, args.mode)
    await find_subject(call, args.node_id)
    root = compared_root(call.draft, args)
    await show_in_window(call, args, root)
    subject = await find_subject(call, root)
    _check_area("The frame", subject.area.width, subject.area.height)
    args, warnings = with_defaults(call.draft, args, root, subject.area)
    call.leave_queue()

    async with visit_page(call, args, init_scripts=init_scripts()) as visit:
        probe = await _start_probe(visit)
        ignored = await _ignored_on_page(call, probe, args.ignore or [], warnings)
        pictures = Pictures(
            await _photograph(call, subject, root, probe if args.selector else None), await probe.photograph()
        )
        outcome = Outcome(root, pictures.page, warnings)
        if not await asyncio.to_thread(pictures.are_same) or await _has_more_than_shows(call, root, probe):
            serialised = await serialise_in(visit)
            design, page = await _read_both(call, root, probe, is_whole_page=not args.selector)
            for box in (*(page[index] for index in ignored), *(b for b in design if b.node in (args.ignore or ()))):
                box.is_ignored = True
            comparison = Comparison(design, page, pictures, probe, args.tolerance)
            groups = await comparison.run(None if args.node_id == root else args.node_id)
            listed = [sorted(group, key=lambda each: each.ours.index) for group in groups[:limit]]
            asked = [(_element_of(group[0]), group[0].property) for group in listed]
            sources = await find_sources(call, visit, probe, serialised, asked)
            outcome.differences = await _described(listed, probe, sources)
            outcome.areas = [areas_of(group) for group in listed]
            outcome.unlisted = len(groups[limit:])
            if count := comparison.count_unseen_pictures():
                warnings.append(messages.PICTURES_SCROLLED_OUT(count=count))
        warnings += visit.warnings
    return outcome


def _check_area(what: str, width: float, height: float) -> None:
    if width * height > MAX_MEGAPIXELS * 10**6:
        size = f"{width:.0f}×{height:.0f} pixels"
        raise ToolError(messages.TOO_LARGE(what=what, size=size, limit=f"{MAX_MEGAPIXELS} megapixels"))


def _check_count(what: str, count: int) -> None:
    if count > MAX_BOXES:
        raise ToolError(messages.TOO_LARGE(what=what, size=f"{count:,} elements and texts", limit=f"{MAX_BOXES:,}"))


async def _start_probe(visit: Visit) -> Probe:
    probe = await Probe.start(visit)
    _, _, width, height = await probe.area()
    if min(width, height) < 1:
        raise ToolError(messages.NOT_DRAWN(), path="selector")
    _check_area("The page", width, height)
    _check_count("The page", await probe.size())
    return probe


async def _ignored_on_page(call: Call, probe: Probe, ignore: list[str], warnings: list[str]) -> list[int]:
    boxes = []
    for index, query in enumerate(ignore):
        if query not in call.draft or call.draft[query]["kind"] != "node":
            found = await probe.matching(query)
            if found is None:
                raise ToolError(messages.BAD_IGNORE(given=brief(query)), path=f"ignore[{index}]")
            if not found:
                warnings.append(messages.IGNORES_NOTHING(given=brief(query)))
            boxes += found
    return boxes


async def _photograph(call: Call, subject: Subject, root: str, probe: Probe | None) -> Image.Image:
    """The design's picture. With the probe of one element, it lies on what is behind that element on the page."""
    if probe is None:
        photo = await take_full_size(call, subject, 1, "#fff")
        return await asyncio.to_thread(flattened, photo.image())
    photo = await take_full_size(call, subject._replace(options={"only": root}), 1, "transparent")
    behind = await probe.photograph(Rect(0, 0, photo.width, photo.height), [{"box": 1, "css": {"opacity": "0"}}])
    return await asyncio.to_thread(
        flattened, Image.alpha_composite(behind.convert("RGBA"), photo.image().convert("RGBA"))
    )


async def _has_more_than_shows(call: Call, root: str, probe: Probe) -> bool:
    """Whether either side has something scrolled out of view, in which two equal pictures may yet differ."""
    surveys = (await call.ask_each(SURVEY_DESIGN, [root], _NO_STYLES))[root], await probe.read(_NO_STYLES)
    return any(box["isScrolledOut"] for survey in surveys if survey for box in survey["boxes"])


async def _read_both(call: Call, root: str, probe: Probe, *, is_whole_page: bool) -> tuple[list[Box], list[Box]]:
    ours = (await call.ask_each(SURVEY_DESIGN, [root], SURVEYED))[root]
    assert ours is not None
    _check_count("The frame", len(ours["boxes"]))
    is_whole_page = is_whole_page and "viewport" in call.draft[root]
    design = await asyncio.to_thread(read_boxes, ours, is_whole_page=is_whole_page)
    return design, await asyncio.to_thread(read_boxes, await probe.read(), is_whole_page=is_whole_page)


def _element_of(finding: Finding) -> Box:
    """The page's element that a finding is about. The window's background is that of `html` or `body`."""
    box = finding.theirs
    if box.kind == "window":
        return next((each for each in box.walk() if each.fills_window and each is not box), box)
    return box


def _short(value: str) -> str:
    return value if len(value) <= _MAX_VALUE_CHARACTERS else f"{value[: _MAX_VALUE_CHARACTERS - 1]}…"


async def _described(groups: list[list[Finding]], probe: Probe, sources: list[str | None]) -> list[Difference]:
    selectors = await probe.selectors([[_element_of(each) for each in group] for group in groups])
    differences = []
    for group, selector, source in zip(groups, selectors, sources, strict=True):
        first = group[0]
        difference: Difference = {
            "nodeId": first.ours.node,
            "selector": selector,
            "property": first.property,
            "design": _short(first.design),
            "page": _short(first.page),
        }
        count = len({(each.ours, each.theirs) for each in group})
        moved = sum(each.moved for each in group)
        if source:
            difference["source"] = source
        if count > 1:
            difference["count"] = count
        if moved:
            difference["moved"] = moved
        differences.append(difference)
    return differences
