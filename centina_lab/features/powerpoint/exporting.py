"""Exports frames as one presentation: it measures each, makes its slide and its pictures, and writes the file."""

from __future__ import annotations

import asyncio
import base64
import importlib.util
from collections import defaultdict
from collections.abc import Sequence

from centina_lab.core.extras import install_extra
from centina_lab.core.model.geometry import Rect
from centina_lab.core.model.messages import name_some
from centina_lab.features.decks.slides import is_layout
from centina_lab.features.display_list.measuring import list_with_fonts, pictures
from centina_lab.features.display_list.model import Area, DisplayList
from centina_lab.features.display_list.walking import picture_warnings
from centina_lab.features.exporter.cut_content import cut_warnings
from centina_lab.features.notes.model import notes_on
from centina_lab.features.powerpoint import messages
from centina_lab.features.powerpoint.convert.leaves import Losses
from centina_lab.features.powerpoint.convert.slide import slide_of
from centina_lab.features.powerpoint.links import link_target
from centina_lab.features.powerpoint.model import CONTROL_CHARACTERS, Bitmap, Deck, Shape, Slide
from centina_lab.features.powerpoint.pictures import image_file, slanted
from centina_lab.features.powerpoint.theme import color_variables, theme_of
from centina_lab.features.powerpoint.typefaces import Typefaces
from centina_lab.plugins import Call, Exported, Records, ToolError

MAX_SLIDES = 1000
EMU_PER_PIXEL = 9525
"""At 96 pixels to the inch."""
_MIN_SIDE, _MAX_SIDE = 96, 5376
"""From 1 to 56 inches."""
_MAX_FIRST_NUMBER = 9999


async def presentation_of(call: Call, ids: Sequence[str]) -> Exported:
    """Return a .pptx file with a slide for each node. A page stands for the frames that show on it."""
    if importlib.util.find_spec("pptx") is None:
        raise ToolError(messages.OFFICE_MISSING(command=install_extra("office")))
    frames = await _frames(call, ids)
    call.leave_queue()
    size, warnings = _slide_size(call.draft, frames)
    warnings += await cut_warnings(call, list(dict(frames)))
    slides = []
    typefaces = Typefaces()
    for position, (id, _) in enumerate(frames, 1):
        await call.progress(position - 1, len(frames) + 1, call.draft[id]["name"])
        found, fonts = await list_with_fonts(call, id, shapes=True)
        slide, losses = await asyncio.to_thread(slide_of, found, fonts, call.draft, _area(found, size), position)
        slide.notes = _speaker_notes(call.draft, id)
        _note_layout(slide, call.draft, id)
        await _make_pictures(call, id, slide.bitmaps())
        warnings += _loss_warnings(found, losses)
        await asyncio.to_thread(typefaces.add, slide.runs(), fonts)
        slides.append(slide)

    await call.progress(len(frames), len(frames) + 1, "Writing the file")
    width, height = (round(side * EMU_PER_PIXEL) for side in size)
    deck = Deck(_title(slides), (width, height), slides)
    _settle_numbers(deck)
    await asyncio.to_thread(typefaces.embed)
    theme = theme_of(slides, color_variables(call.draft, frames[0][0]), typefaces)

    def write() -> bytes:
        from centina_lab.features.powerpoint.write.package import pptx_file  # python-pptx is optional and slow.

        return pptx_file(deck, theme, typefaces)

    return Exported(await asyncio.to_thread(write), [*_deck_warnings(deck, typefaces), *warnings])


async def _frames(call: Call, ids: Sequence[str]) -> list[tuple[str, Rect]]:
    call.nodes(ids, pages=True)
    frames = []
    for index, id in enumerate(ids):
        is_page = call.draft[id]["kind"] == "page"
        rects = await call.rects(call.draft.children(id) if is_page else [id])
        shown = [(each, rect) for each, rect in rects.items() if rect and rect.width and rect.height]
        # An arrow between two frames is no slide.
        shown = [each for each in shown if not is_page or "connector.from" not in call.draft[each[0]]]
        if not shown:
            call.refuse(f"ids[{index}]", messages.NO_SLIDE(id=id, name=call.draft[id]["name"]))
        frames += shown
    if len(frames) > MAX_SLIDES:
        call.refuse("ids", messages.TOO_MANY_SLIDES(count=len(frames), limit=MAX_SLIDES))
    call.check()
    return frames


def _slide_size(records: Records, frames: list[tuple[str, Rect]]) -> tuple[tuple[float, float], list[str]]:
    """Return the size in pixels that most of the frames have, brought within PowerPoint's limits, and warnings."""
    by_size: dict[tuple[float, float], list[str]] = defaultdict(list)
    for id, rect in frames:
        by_size[round(rect.width, 1), round(rect.height, 1)].append(records[id]["name"])
    width, height = max(by_size, key=lambda size: len(by_size[size]))
    name = by_size.pop((width, height))[0]
    warnings: list[str] = []
    if by_size:
        others = name_some(each for names in by_size.values() for each in names)
        warnings.append(messages.SLIDES_DIFFER(first=name, width=width, height=height, names=others))
    scale = min(max(_MIN_SIDE / min(width, height), 1), _MAX_SIDE / max(width, height))
    new_width, new_height = (min(max(side * scale, _MIN_SIDE), _MAX_SIDE) for side in (width, height))
    if (new_width, new_height) != (width, height):
        sizes = {"width": width, "height": height, "new_width": round(new_width), "new_height": round(new_height)}
        warnings.append(messages.SLIDE_RESIZED(name=name, **sizes))
    return (new_width, new_height), warnings


def _area(found: DisplayList, size: tuple[float, float]) -> Area:
    """Return the smallest rectangle of the slide's proportions that has the frame in its middle."""
    scale = max(found["width"] / size[0], found["height"] / size[1])
    width, height = size[0] * scale, size[1] * scale
    return (found["width"] - width) / 2, (found["height"] - height) / 2, width, height


def _speaker_notes(records: Records, id: str) -> str:
    notes = (records[each] for each in notes_on(records, records.page_of(id)))
    return "\n\n".join(note["text"].strip() for note in notes if note["node"] == id)


def _note_layout(slide: Slide, records: Records, id: str) -> None:
    """Name the layout after the frame's component. Only a deck's layout takes shapes over, which locks them."""
    main = records.get(records[id].get("component", ""))
    if main:
        slide.layout = str(main["name"]).rpartition("/")[2].strip()
    if not (main and is_layout(main)):
        slide.ornaments = []


def _title(slides: list[Slide]) -> str:
    title = slides[0].placeholders().get("title")
    return " ".join(title.body.words.split()) if title and title.body else slides[0].name


async def _make_pictures(call: Call, id: str, bitmaps: list[Bitmap]) -> None:
    wanted = [(bitmap, bitmap.item) for bitmap in bitmaps if bitmap.item]
    photos = await pictures(call, id, [item for _, item in wanted], scale=2)
    for (bitmap, _), photo in zip(wanted, photos, strict=True):
        bitmap.data = base64.b64decode(photo.data)
    files: dict[str, bytes] = {}
    for bitmap in bitmaps:
        if bitmap.image:
            source = bitmap.image["data"]
            data = files.get(source) or await asyncio.to_thread(image_file, bitmap.image)
            if data is None:
                raise ToolError(messages.IMAGE_UNREADABLE(id=id, name=call.draft[id]["name"]))
            bitmap.data = files[source] = data
        if bitmap.skew:
            bitmap.data = await asyncio.to_thread(slanted, bitmap.data, bitmap.skew)
        bitmap.image = bitmap.item = None  # A long deck need not keep them in memory.


def _settle_numbers(deck: Deck) -> None:
    """Start the numbering where the slides do. A number that is out of step stays plain text, so it does not change."""
    numbers = [(at, run) for at, slide in enumerate(deck.slides) for run in slide.runs() if run.is_slide_number]
    starts = [int(run.text) - at for at, run in numbers]
    usable = [start for start in starts if 0 <= start <= _MAX_FIRST_NUMBER]
    deck.first_number = max(usable, key=usable.count, default=1)
    for (_, run), start in zip(numbers, starts, strict=True):
        run.is_slide_number = start == deck.first_number


def _loss_warnings(found: DisplayList, losses: Losses) -> list[str]:
    def names(layers: list[int]) -> str:
        return name_some(found["layers"][layer]["name"] for layer in layers)

    warnings = list(picture_warnings(found, losses.pictured, "PowerPoint"))
    by_loss = defaultdict(list)
    for layer, loss in losses.simplified:
        by_loss[loss].append(layer)
    warnings += [messages.LOOK_SIMPLIFIED(names=names(layers), loss=loss) for loss, layers in by_loss.items()]
    if losses.cut:
        warnings.append(messages.HIDDEN_WORDS_DROPPED(names=names(losses.cut)))
    return warnings


def _deck_warnings(deck: Deck, typefaces: Typefaces) -> list[str]:
    warnings: list[str] = []
    if lacking := typefaces.lacking():
        warnings.append(messages.FONTS_LACKING(names=name_some(lacking)))
    if typefaces.unmeasured:
        warnings.append(messages.FONTS_UNMEASURED(names=name_some(typefaces.unmeasured)))
    controlled = []
    links: list[str | None] = []
    for slide in deck.slides:
        runs = list(slide.runs())
        if any(map(CONTROL_CHARACTERS.search, (slide.notes.replace("\r", ""), *(run.text for run in runs)))):
            controlled.append(slide.name)
        links += [run.href for run in runs] + [each.href for each in slide.drawn() if isinstance(each, Shape)]
    if controlled:
        warnings.append(messages.CONTROL_CHARACTERS_DROPPED(names=name_some(controlled)))
    indices = deck.slide_indices()
    dropped = [href[:80] for href in links if href and href != "#" and link_target(href, indices) is None]
    if dropped:
        warnings.append(messages.LINKS_DROPPED(names=name_some(dropped)))
    return warnings
