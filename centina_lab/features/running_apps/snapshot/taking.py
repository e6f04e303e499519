"""Runs the serialiser in an open page, and adds what the page itself may not read."""

from __future__ import annotations

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from urllib.parse import urlsplit

from playwright.async_api import ElementHandle, Frame, JSHandle
from playwright.async_api import Error as PlaywrightError
from pydantic import BaseModel, ValidationError
from tinycss2.bytes import decode_stylesheet_bytes

from centina_lab.core.render.site import STATIC
from centina_lab.features.running_apps.snapshot import format
from centina_lab.features.running_apps.snapshot.closed_roots import reveal_closed_roots
from centina_lab.features.running_apps.snapshot.format import Sheet, Snapshot, parse_snapshot, too_large
from centina_lab.features.running_apps.snapshot.hooks import snapshot_taken
from centina_lab.features.running_apps.visit import Visit
from centina_lab.plugins import ToolError, new_id

_MAX_FILES = 2000
_MAX_FRAMES = 20
_MAX_FRAME_DEPTH = 4
_MAX_PHOTOGRAPHS = 30
_FILES_AT_ONCE = 12
_PHOTOGRAPH_MS = 5000
_LIMITS = {"elements": format.ELEMENT_LIMIT, "depth": format.DEPTH_LIMIT}
_MARK = "data-centina-photographed"
_ALONE = f"""*, ::before, ::after, ::backdrop {{ visibility: hidden !important; transition: none !important }}
html, body {{ background: none !important }}
[{_MARK}], iframe {{ visibility: visible !important }}"""
_READ = """({ snapshot, missing, tooLarge }, limit) => {
  const text = JSON.stringify(snapshot) ?? "";
  return JSON.stringify({ ...missing, limit: text.length > limit ? "size" : tooLarge }) + "\\n" + text.slice(0, limit);
}"""


class _Missing(BaseModel):
    """What a page could not read: files and sheets by address, and frames and pictures by row."""

    limit: str | None = None
    """The limit that stopped it."""
    files: list[str] = []
    sheets: list[str] = []
    frames: list[format.Index] = []
    pictures: list[format.Index] = []


@cache
def init_scripts() -> tuple[str, ...]:
    """The scripts that have to run before the page's own."""
    return ((STATIC / "snapshot-recorder.js").read_text(encoding="utf-8"),)


@cache
def _serialiser() -> str:
    bundle = (STATIC / "snapshot.js").read_text(encoding="utf-8")
    return f"""async (options) => {{ {bundle}
      try {{ return await centinaSnapshot.serialise(options); }}
      catch (error) {{
        if (error instanceof centinaSnapshot.TooLarge) return {{ tooLarge: error.message }};
        throw error;
      }}
    }}"""


async def take_snapshot(visit: Visit) -> Snapshot:
    """Take the page, or the visit's target, with every file that it shows."""
    snapshot = await snapshot_of(visit, await serialise_in(visit))
    for hook in snapshot_taken:
        await hook(visit, snapshot)
    return snapshot


async def serialise_in(visit: Visit) -> JSHandle:
    """Run the serialiser. Its result stays in the page, and has the live element of each row in `elements`."""
    await reveal_closed_roots(visit)
    frame = await visit.target.owner_frame() if visit.target else None
    return await _serialise(visit, frame or visit.page.main_frame, visit.target)


async def snapshot_of(visit: Visit, taken: JSHandle) -> Snapshot:
    """Read the serialiser's result, and complete it."""
    snapshot = await _complete(visit, taken, _MAX_FRAME_DEPTH)
    snapshot.check_limits()
    return snapshot


async def _serialise(visit: Visit, frame: Frame, target: ElementHandle | None) -> JSHandle:
    origin = urlsplit(frame.url)[:2]
    own = [url for url, kind in visit.requested if kind == "stylesheet" and urlsplit(url)[:2] == origin]
    texts = {url: sheet.text for url, sheet in (await _sheets(visit, own)).items()}
    options = {"texts": texts, "maxElements": format.MAX_ELEMENTS}
    try:
        return await frame.evaluate_handle(_serialiser(), {**options, "element": target} if target else options)
    except PlaywrightError as error:
        if "eval at evaluate" not in error.message:
            raise
        problem = error.message.splitlines()[0].partition(": ")[2][:200]
        raise ToolError(format.NOT_A_SNAPSHOT(problem=problem), path="url") from error


async def _complete(visit: Visit, taken: JSHandle, frame_depth: int) -> Snapshot:
    first_line, _, text = str(await taken.evaluate(_READ, format.MAX_SNAPSHOT_BYTES)).partition("\n")
    try:
        missing = _Missing.model_validate_json(first_line)
    except ValidationError:
        raise ToolError(format.NOT_A_SNAPSHOT(problem="it is not JSON"), path="url") from None
    if missing.limit:
        raise too_large(_LIMITS.get(missing.limit, format.SIZE_LIMIT))
    snapshot = await asyncio.to_thread(parse_snapshot, text)
    count = len(snapshot.elements)
    if missing.sheets:
        # The page could not see what those sheets import and use.
        missing.sheets += [url for url, kind in visit.requested if kind == "stylesheet" and url not in snapshot.imports]
        missing.files += [url for url, kind in visit.requested if kind == "font"]
        missing.files += [url for url, kind in visit.requested if kind == "image" and snapshot.target is None]
    snapshot.imports |= await _sheets(visit, missing.sheets)
    await _add_files(visit, snapshot, missing.files)
    pictures = [row for row in missing.pictures if row < count]
    frames = [row for row in dict.fromkeys(missing.frames) if row < count]
    for number, row in enumerate(frames):
        may_enter = frame_depth > 0 and number < _MAX_FRAMES
        inner = await _frame_snapshot(visit, await _element(taken, row), frame_depth - 1) if may_enter else None
        if inner:
            _graft(snapshot, inner, row)
            snapshot.check_limits()
        else:
            pictures.append(row)
    for number, row in enumerate(pictures):
        png = await _photograph(await _element(taken, row)) if number < _MAX_PHOTOGRAPHS else None
        element = snapshot.elements[row]
        if png:
            element.picture = f"blob:photograph/{new_id()}"
            snapshot.files[element.picture] = png
        elif not element.picture:
            snapshot.left_out.append(("frame" if row in frames else "picture", f"<{element.tag}>"))
    return snapshot


async def _sheets(visit: Visit, addresses: Iterable[str]) -> dict[str, Sheet]:
    wanted = list(dict.fromkeys(addresses))[:_MAX_FILES]
    bodies = await asyncio.gather(*map(visit.resource, wanted))
    return {
        address: Sheet(text=decode_stylesheet_bytes(body.data, body.charset)[0], base=body.url)
        for address, body in zip(wanted, bodies, strict=True)
        if body
    }


async def _add_files(visit: Visit, snapshot: Snapshot, addresses: list[str]) -> None:
    pending = iter([each for each in dict.fromkeys(addresses) if each.startswith("http")][:_MAX_FILES])
    size = 0

    async def load() -> None:
        nonlocal size
        for address in pending:
            if size <= format.MAX_SNAPSHOT_BYTES and (body := await visit.resource(address)):
                snapshot.files[address] = body.data
                size += len(body.data)

    await asyncio.gather(*(load() for _ in range(_FILES_AT_ONCE)))


async def _element(taken: JSHandle, row: int) -> ElementHandle | None:
    return (await taken.evaluate_handle("({ elements }, row) => elements[row]", row)).as_element()


async def _frame_snapshot(visit: Visit, element: ElementHandle | None, depth: int) -> Snapshot | None:
    """Take the document of a frame from another origin. It may have left, or never have loaded."""
    with suppress(PlaywrightError):
        frame = await element.content_frame() if element else None
        if frame and frame.url and not frame.url.startswith("chrome-error:"):
            return await _complete(visit, await _serialise(visit, frame, None), depth)
    return None


async def _photograph(element: ElementHandle | None) -> bytes | None:
    """Photograph an element without what lies over and under it."""
    with suppress(PlaywrightError):
        if element:
            await element.evaluate("(element, mark) => element.toggleAttribute(mark)", _MARK)
            try:
                return await element.screenshot(style=_ALONE, omit_background=True, timeout=_PHOTOGRAPH_MS)
            finally:
                await element.evaluate("(element, mark) => element.toggleAttribute(mark)", _MARK)
    return None


def _graft(snapshot: Snapshot, inner: Snapshot, host: int) -> None:
    """Add the snapshot of a frame's document to that of its page."""
    rows, sheets = len(snapshot.elements), len(snapshot.sheets)
    holders: list[format.Row | format.TreeRow] = [*inner.elements, *inner.trees]
    for holder in holders:
        holder.children = [child + rows if isinstance(child, int) else child for child in holder.children]
    for tree in inner.trees:
        tree.host += rows
        tree.sheets = [sheet + sheets for sheet in tree.sheets]
    inner.trees[0].kind = "frame"
    inner.trees[0].host = host
    snapshot.elements += inner.elements
    snapshot.trees += inner.trees
    snapshot.sheets += inner.sheets
    snapshot.imports |= inner.imports
    snapshot.files |= inner.files
    snapshot.left_out += inner.left_out
