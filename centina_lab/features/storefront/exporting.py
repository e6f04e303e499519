"""Taking a picture of every board in every locale, as the files that app stores take."""

from __future__ import annotations

import asyncio
import io
from collections import Counter
from collections.abc import AsyncGenerator, Iterator, Sequence
from functools import partial
from typing import Literal, NamedTuple

from centina_lab.core.model.geometry import Rect
from centina_lab.core.render.photo import Photo, photograph, pixel_size
from centina_lab.features.lint import geometry, language
from centina_lab.features.lint.facts import Is, survey
from centina_lab.features.lint.rules import RULES, is_silenced
from centina_lab.features.locales.model import Locale, base_code, locales, picture_of
from centina_lab.features.locales.strings import stale_pictures, strings_in
from centina_lab.features.storefront import devices, messages
from centina_lab.features.storefront.boards import BoardFormat, all_boards, check_pixels, format_of
from centina_lab.features.storefront.folders import Board, Folders, Layout
from centina_lab.features.storefront.gestures import is_gesture
from centina_lab.features.storefront.presets import CUSTOM, PRESETS, full_name
from centina_lab.features.storefront.sets import is_outdated, source_of
from centina_lab.features.storefront.templating import PLACEHOLDERS
from centina_lab.plugins import Call, Records

ImageFormat = Literal["png", "jpg", "jpeg"]

_PNG_COLOR_TYPE_OFFSET = 25
_PNG_RGB = 2


class PlannedShot(NamedTuple):
    """One picture to take: a board in a locale."""

    stem: str
    """Its path in the export, without the suffix."""
    board: str
    code: str
    area: Rect


async def folders_for(call: Call, boards: Sequence[str], layout: Layout | None, scale: float) -> Folders:
    """Name the pictures of every artboard, and of these frames if they are none."""
    draft = call.draft
    every = {}
    for id in [*all_boards(draft), *boards]:
        format = await format_of(call, id)
        every[id] = Board(draft[id]["name"], format.preset, pixel_size(Rect(0, 0, format.width, format.height), scale))
    # Generated sets are for several stores. Any other design keeps the folders that programs count on.
    has_sets = any(source_of(draft, page) != page for page in draft.pages())
    return Folders(every, all_codes(draft), layout or ("stores" if has_sets else "locales"))


def all_codes(records: Records) -> list[str]:
    """Return the tag of the base language, and of each locale."""
    return [base_code(records), *(each.code for each in locales(records))]


async def plan_shots(
    call: Call, boards: Sequence[str], codes: Sequence[str], scale: float, folders: Folders, warnings: list[str]
) -> list[PlannedShot]:
    """List the pictures to take, and add to `warnings` what is wrong with the boards in every language."""
    draft = call.draft
    areas = {}
    for id, rect in (await call.rects(boards)).items():
        name = draft[id]["name"]
        format = await format_of(call, id)
        if rect is None or not (rect.width and rect.height):
            warnings.append(f"{_label(draft, id)} is hidden or empty, and was left out.")
            continue
        areas[id] = Rect(rect.x, rect.y, format.width, format.height)
        width, height = pixel_size(areas[id], scale)
        check_pixels(width, height, f"{name!r} would be {width}×{height}, and", "Lower the scale.", "scale")
        warnings += _board_warnings(draft, id, format)
    pages = dict.fromkeys(map(draft.parent, areas))
    warnings += [messages.SET_IS_OUTDATED(set=draft[page]["name"]) for page in pages if is_outdated(draft, page)]
    warnings += folders.warnings(areas, codes)
    return [PlannedShot(folders.stem(id, code), id, code, area) for code in codes for id, area in areas.items()]


def _label(records: Records, board: str) -> str:
    """Name a board in a warning. The sets of one design have boards of the same names, so their pages count too."""
    page = f" ({records[records.parent(board)]['name']})" if len(records.pages()) > 1 else ""
    return f"“{records[board]['name']}”{page}"


def _board_warnings(records: Records, id: str, format: BoardFormat) -> Iterator[str]:
    board = _label(records, id)
    placeholder = next((each.id for each in strings_in(records, [id]) if each.text in PLACEHOLDERS.values()), None)
    if placeholder:
        yield messages.HAS_PLACEHOLDER(id=placeholder, board=board)
    for device in _empty_devices(records, id):
        yield messages.EMPTY_SCREEN(id=device, name=records[device]["name"], board=board)
    preset = PRESETS.get(records[id].get("artboard", ""))
    if preset and format.preset == CUSTOM:
        sizes = {"size": f"{format.width}×{format.height}", "wanted": f"{preset.width}×{preset.height}"}
        yield messages.LOST_PRESET(id=id, board=board, preset=preset.id, label=full_name(preset), **sizes)


def _empty_devices(records: Records, id: str) -> Iterator[str]:
    """Yield the devices that show, and have nothing on their screens but tap marks."""
    if "visible" in records[id]:
        return
    screen = devices.part_of(records, id, "screen") if "device" in records[id] else None
    if screen is None:
        for child in records.children(id):
            yield from _empty_devices(records, child)
        return
    shown = (records[child] for child in records.children(screen) if "visible" not in records[child])
    if all(map(is_gesture, shown)) and picture_of(records[screen]) is None:
        yield id


def _without_alpha(photo: Photo, format: ImageFormat) -> bytes:
    file = io.BytesIO()
    if format == "png":
        png = photo.png()
        if png[_PNG_COLOR_TYPE_OFFSET] == _PNG_RGB:
            return png
        photo.image().convert("RGB").save(file, "PNG", compress_level=2)
    else:
        photo.image().convert("RGB").save(file, "JPEG", quality=95, subsampling=0)
    return file.getvalue()


async def take_shots(
    call: Call,
    shots: Sequence[PlannedShot],
    languages: Sequence[Locale | None],
    scale: float,
    format: ImageFormat,
    warnings: list[str],
) -> AsyncGenerator[tuple[PlannedShot, bytes]]:
    """Take the pictures one by one, and add to `warnings` what is wrong in them."""
    done = 0
    for locale in languages:
        code = locale.code if locale else base_code(call.draft)
        in_locale = [shot for shot in shots if shot.code == code]
        boards = [shot.board for shot in in_locale]
        if locale:
            warnings += _translation_warnings(call.draft, boards, code)
        with call.trial(locale):
            warnings += await _faults(call, boards, code)
            for shot in in_locale:
                await call.progress(done, len(shots), shot.stem)
                work = partial(photograph, area=shot.area, scale=scale, root=shot.board, background="#fff")
                photo = await call.in_tab(call.draft.page_of(shot.board), work)
                yield shot, await asyncio.to_thread(_without_alpha, photo, format)
                done += 1
    await call.progress(done, len(shots), "Done")


def _translation_warnings(records: Records, boards: Sequence[str], code: str) -> Iterator[str]:
    counts = Counter(each.status(code) for each in strings_in(records, boards))
    lacking = [f"{counts[status]} {status}" for status in ("missing", "stale") if counts[status]]
    if lacking:
        yield messages.UNTRANSLATED(code=code, counts=" and ".join(lacking))
    for board in boards:
        if stale_pictures(records, records.subtree(board), code):
            yield f"{code}: the picture in {_label(records, board)} was chosen for another base picture."


async def _faults(call: Call, boards: Sequence[str], code: str) -> list[str]:
    """Find the text that does not fit, the glyphs that are missing and the images that do not load."""
    draft = call.draft
    faults: list[str] = []
    for board in boards:
        ids = list(draft.subtree(board))
        facts = await survey(call, draft.page_of(board), ids)
        texts = [id for id in ids if draft[id]["type"] == "text"]
        findings = [each for each in geometry.check(facts, texts, RULES) if each.rule in ("overflow", "clipped-text")]
        findings += await language.missing_glyphs(call, facts, texts)
        found = [(each.node, each.message) for each in findings if not is_silenced(draft, each)]
        found += [
            (id, f"The image of {facts.name(id)} does not load.")
            for id, fact in facts.facts.items()
            if fact.flags & Is.BROKEN
        ]
        for id, fault in found:
            voices = {"fault": str(fault), "in_plain_words": getattr(fault, "for_person", fault)}
            faults.append(messages.FAULT_IN_PICTURE(id=id, code=code, board=_label(draft, board), **voices))
    return faults
